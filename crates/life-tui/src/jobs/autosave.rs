//! Keeps each autosave until it has been written, so that one that fails is tried again.

use std::mem::take;

use super::Outcome;
use crate::notice::Notice;
use crate::sim::Autosave;
use crate::{Host, HostError};

pub struct Unsaved {
    /// The bytes that autosaves may take while they wait, besides the newest.
    memory: u64,
    /// The oldest first, so that the newest file is the present's.
    waiting: Vec<Autosave>,
    /// Why the last attempt failed, if it did.
    failure: Option<HostError>,
    /// Whether an autosave has come since that attempt, and how many quits wait for an answer.
    has_new: bool,
    answers_due: usize,
    /// Whether the app was last told that those that wait take more than `memory`.
    is_full: bool,
}

impl Unsaved {
    pub fn new(memory: u64) -> Self {
        Self { memory, waiting: Vec::new(), failure: None, has_new: false, answers_due: 0, is_full: false }
    }

    /// Replaces any autosave that still waits for the same slot.
    pub fn add(&mut self, autosave: Autosave) {
        self.waiting.retain(|waiting| waiting.slot != autosave.slot);
        self.answers_due += usize::from(autosave.is_awaited);
        self.has_new = true;
        self.waiting.push(autosave);
    }

    pub fn failure(&self) -> Option<String> {
        self.failure.as_ref().map(|error| format!("Autosave failed: {error}"))
    }

    /// Tries to write every autosave, and returns what the app should hear. A retry that fails again is no news.
    pub fn write(&mut self, host: &dyn Host) -> Vec<Outcome> {
        let had_failed = self.failure.take().is_some();
        self.waiting.retain(|Autosave { slot, session, .. }| match host.autosave(*slot, session) {
            Ok(()) => false,
            Err(error) => {
                self.failure = Some(error);
                true
            }
        });
        let notice = match (self.failure(), take(&mut self.has_new)) {
            (Some(failure), true) => Some(Notice::warning(format!("{failure}; it will be tried again"))),
            (Some(_), false) => None,
            (None, _) => had_failed.then(|| Notice::info("The autosave that failed has now been written")),
        };
        let mut outcomes = Vec::from_iter(notice.map(Outcome::Notice));
        if self.is_full != self.exceeds_memory() {
            self.is_full = !self.is_full;
            outcomes.push(Outcome::AutosavesPiledUp(self.failure().filter(|_| self.is_full)));
        }
        outcomes.extend((0..take(&mut self.answers_due)).map(|_| Outcome::Autosaved(self.answer())));
        outcomes
    }

    fn answer(&self) -> Result<(), String> {
        let earlier = if self.waiting.len() > 1 { ". Earlier work is unsaved too, and u goes back to it" } else { "" };
        self.failure().map_or(Ok(()), |failure| Err(failure + earlier))
    }

    fn exceeds_memory(&self) -> bool {
        let snapshots = self.waiting.iter().rev().skip(1).flat_map(|autosave| autosave.session.snapshots());
        snapshots.map(|snapshot| snapshot.pattern.bytes()).sum::<u64>() > self.memory
    }
}
