//! The saves that are under way, and a quit that waits for them.

use crate::notice::Notice;

#[derive(Default)]
pub struct Saves {
    /// How many saves, exports and awaited autosaves have not ended yet.
    unfinished: usize,
    /// Whether a save under a new name is being written, with no command since. A held key then starts no more.
    is_saving_unnamed: bool,
    quit: Quit,
    /// A save that has failed since the screen was last drawn.
    unshown_failure: Option<Notice>,
    /// Why autosaves fail, while those that wait fill their memory.
    pile_up: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Quit {
    #[default]
    NotAsked,
    Waiting,
    /// Its autosave failed, and there has been no work since.
    Refused,
}

/// What a quit leads to.
pub enum Quitting {
    Now,
    /// Once an autosave, which is to be asked for, and every earlier save have been written.
    AfterAutosave,
    /// The user has yet to see that a save failed.
    CalledOff,
}

impl Saves {
    pub fn begin(&mut self) {
        self.unfinished += 1;
    }

    /// Returns whether the save is to be made.
    pub fn allow_unnamed(&mut self) -> bool {
        !std::mem::replace(&mut self.is_saving_unnamed, true)
    }

    /// Returns whether the viewer is now to quit.
    pub fn end_well(&mut self) -> bool {
        self.unfinished -= 1;
        self.is_saving_unnamed = false;
        self.is_quitting() && self.unfinished == 0
    }

    /// A save that was not made calls the quit off, so that the user can try another place.
    pub fn end_badly(&mut self, failure: Option<Notice>) {
        self.unfinished -= 1;
        self.is_saving_unnamed = false;
        self.unshown_failure = failure.or(self.unshown_failure.take());
        if self.is_quitting() {
            self.quit = Quit::NotAsked;
        }
    }

    /// The autosave for a quit has failed. The next quit does not wait for another.
    pub fn refuse_quit(&mut self, failure: Notice) {
        self.end_badly(Some(failure));
        self.quit = Quit::Refused;
    }

    pub fn ask_to_quit(&mut self) -> Quitting {
        if self.unshown_failure.take().is_some() {
            return Quitting::CalledOff;
        }
        match self.quit {
            Quit::Waiting => Quitting::Now,
            Quit::Refused if self.unfinished == 0 => Quitting::Now,
            Quit::Refused | Quit::NotAsked => {
                self.quit = Quit::Waiting;
                self.begin();
                Quitting::AfterAutosave
            }
        }
    }

    pub fn cancel_quit(&mut self) {
        self.quit = Quit::NotAsked;
    }

    pub fn is_quitting(&self) -> bool {
        self.quit == Quit::Waiting
    }

    /// The universe is about to change, so no earlier save or refusal speaks for it.
    pub fn note_change(&mut self) {
        self.is_saving_unnamed = false;
        if self.quit == Quit::Refused {
            self.quit = Quit::NotAsked;
        }
    }

    pub fn unshown_failure(&self) -> Option<&Notice> {
        self.unshown_failure.as_ref()
    }

    /// The screen has been drawn.
    pub fn note_shown(&mut self) {
        self.unshown_failure = None;
    }

    pub fn set_pile_up(&mut self, cause: Option<String>) {
        self.pile_up = cause;
    }

    /// Why no other pattern may take the place of this one, if that is so.
    pub fn refusal_to_open(&self) -> Option<Notice> {
        let cause = self.pile_up.as_ref()?;
        Some(Notice::error(format!("Not opened: unsaved patterns fill the memory for them. {cause}")))
    }
}
