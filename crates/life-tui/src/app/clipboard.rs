//! The cells that were last copied, and a copy that is on its way from the simulation.

use life_core::Orientation;

use crate::jobs::JobId;
use crate::view::{Point, Stamp};

#[derive(Default)]
pub struct Clipboard {
    pub stamp: Option<Stamp>,
    copying: Option<Copying>,
    /// That of the newest copy. An earlier one is dropped when it arrives.
    id: JobId,
}

pub struct Copying {
    /// Where the cursor was, if the cells were chosen with it.
    pub cursor: Option<Point>,
    pub then: AfterCopy,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterCopy {
    Nothing,
    Paste,
    /// Float the cells in place of the originals, perhaps turned.
    Move(Option<Orientation>),
}

impl Clipboard {
    pub fn start_copy(&mut self, copying: Copying) -> JobId {
        self.copying = Some(copying);
        self.id += 1;
        self.id
    }

    /// Returns whether there is a copy under way, whose cells will then float.
    pub fn paste_after_copy(&mut self) -> bool {
        if let Some(copying) = &mut self.copying {
            copying.then = AfterCopy::Paste;
        }
        self.copying.is_some()
    }

    /// Lets a copy under way only fill the clipboard. Returns whether its cells were to float.
    pub fn detach_copy(&mut self) -> bool {
        let Some(copying) = &mut self.copying else { return false };
        let was_to_float = copying.then != AfterCopy::Nothing;
        *copying = Copying { cursor: None, then: AfterCopy::Nothing };
        was_to_float
    }

    pub fn end_copy(&mut self, id: JobId) -> Option<Copying> {
        self.copying.take_if(|_| id == self.id)
    }
}
