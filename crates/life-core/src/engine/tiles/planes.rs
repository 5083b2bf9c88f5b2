//! The bit planes of a layer: on the heap while they are few, since a mapping of their own costs microseconds.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use super::tile::BitPlane;
use crate::Error;
use crate::engine::pages::Pages;

pub(super) const MOST_ON_HEAP: usize = 256;

pub(super) enum Planes {
    Few(Vec<BitPlane>),
    Many(Pages<BitPlane>),
}

impl Planes {
    /// At most [`MOST_ON_HEAP`] empty planes.
    pub(super) fn new(len: usize) -> Self {
        Self::Few(vec![BitPlane::zeroed(); len])
    }

    /// Adds empty planes.
    pub(super) fn grow(&mut self, len: usize) -> Result<(), Error> {
        match self {
            Self::Few(planes) if len <= MOST_ON_HEAP => planes.resize(len, BitPlane::zeroed()),
            Self::Few(planes) => {
                let mut pages = Pages::new(len).or(Err(Error::MemoryRefused))?;
                pages[..planes.len()].copy_from_slice(planes);
                *self = Self::Many(pages);
            }
            Self::Many(pages) => pages.grow(len).or(Err(Error::MemoryRefused))?,
        }
        Ok(())
    }
}

impl Deref for Planes {
    type Target = [BitPlane];

    #[inline]
    fn deref(&self) -> &[BitPlane] {
        match self {
            Self::Few(planes) => planes,
            Self::Many(pages) => pages,
        }
    }
}

impl DerefMut for Planes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [BitPlane] {
        match self {
            Self::Few(planes) => planes,
            Self::Many(pages) => pages,
        }
    }
}
