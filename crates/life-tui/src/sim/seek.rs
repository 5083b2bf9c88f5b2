//! The universe on its way to the present, and what may cut that short.

use std::time::{Duration, Instant};

use super::history::Moment;
use super::inbox::Inbox;

/// A quit or an open waits for a jump until the jump has taken this long in all.
const LONGEST_WAIT_FOR_JUMP: Duration = Duration::from_secs(1);

/// A jump shorter than this shows only its end, so that a replay does not flicker.
const UNSEEN_JUMP: Duration = Duration::from_millis(150);
/// A tick shorter than this leaves the last line of the screen to the hints.
const UNREPORTED_TICK: Duration = Duration::from_millis(600);

#[derive(Debug, Clone)]
pub struct Seek {
    pub kind: SeekKind,
    /// The last present that the universe reached.
    pub from: Moment,
    pub began: Instant,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeekKind {
    /// One tick of a run. It gives way to any command, which then acts on the generation reached.
    Tick,
    /// What a [`Move`](super::Move) asked for.
    Jump,
    /// Back to `from`, after a jump was abandoned at a moment that the user never asked for. It cannot be abandoned.
    Return,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interruption {
    /// Take the next commands, which may choose another present.
    Redirect,
    /// Stop trying to reach the present.
    Abandon,
}

impl Seek {
    pub fn interruption(&self, inbox: &Inbox, now: Instant) -> Option<Interruption> {
        let is_overdue = now - self.began >= LONGEST_WAIT_FOR_JUMP && inbox.is_leaving_pattern();
        match self.kind {
            SeekKind::Tick if !inbox.is_empty() => Some(Interruption::Abandon),
            SeekKind::Jump if inbox.has_cancel() || is_overdue => Some(Interruption::Abandon),
            _ if inbox.has_urgent() => Some(Interruption::Redirect),
            _ => None,
        }
    }

    /// Where to end up instead of at `goal`, with the universe at `reached`.
    pub fn fallback(&self, reached: Moment, goal: &Moment) -> Moment {
        let is_on_the_way = self.from.leads_to(&reached) && reached.generation <= goal.generation;
        // A return that fails has no other moment left to try.
        if is_on_the_way || self.kind == SeekKind::Return { reached } else { self.from.clone() }
    }

    /// Whether to draw the generations on the way.
    pub fn is_visible(&self, now: Instant) -> bool {
        self.kind == SeekKind::Tick || now - self.began >= UNSEEN_JUMP
    }

    /// Whether to say how far it has got, once it is visible.
    pub fn reports_progress(&self, now: Instant) -> bool {
        self.kind != SeekKind::Tick || now - self.began >= UNREPORTED_TICK
    }
}
