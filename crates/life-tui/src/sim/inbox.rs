//! The commands that wait for the worker, in the order sent.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::{Command, Move};
use crate::view::View;

pub struct Inbox {
    receiver: Receiver<Command>,
    waiting: VecDeque<Command>,
}

impl Inbox {
    pub fn new(receiver: Receiver<Command>) -> Self {
        Self { receiver, waiting: VecDeque::new() }
    }

    /// Takes in what has arrived, and returns the newest view if there is one.
    ///
    /// A view overtakes every command but an `Open`: one sent after that is a view of the other pattern.
    pub fn receive(&mut self) -> Option<View> {
        self.waiting.extend(self.receiver.try_iter());
        let (mut newest, mut is_past_open) = (None, false);
        self.waiting.retain(|command| match command {
            Command::View(view) if !is_past_open => {
                newest = Some(view.clone());
                false
            }
            // It has done its job by waking the worker.
            Command::Prefetched => false,
            _ => {
                is_past_open |= matches!(command, Command::Open(_));
                true
            }
        });
        newest
    }

    /// Blocks until a command arrives or the time is up.
    pub fn wait(&mut self, timeout: Option<Duration>) {
        match self.receiver.recv_timeout(timeout.unwrap_or(Duration::MAX)) {
            Ok(command) => self.waiting.push_back(command),
            Err(RecvTimeoutError::Disconnected) => self.waiting.push_back(Command::Finish),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }

    pub fn pop(&mut self) -> Option<Command> {
        self.waiting.pop_front()
    }

    /// Makes this the next command.
    pub fn push_front(&mut self, command: Command) {
        self.waiting.push_front(command);
    }

    /// The next command, unless it has to wait until the universe is at the present.
    pub fn pop_if_immediate(&mut self) -> Option<Command> {
        if self.waiting.front().is_some_and(is_immediate) { self.pop() } else { None }
    }

    pub fn discard_cancels(&mut self) {
        self.waiting.retain(|command| !matches!(command, Command::Cancel));
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn has_cancel(&self) -> bool {
        self.waiting.iter().any(|command| matches!(command, Command::Cancel))
    }

    /// Whether the user has quit, or gone on to another pattern.
    pub fn is_leaving_pattern(&self) -> bool {
        self.waiting.iter().any(|command| matches!(command, Command::Autosave | Command::Finish | Command::Open(_)))
    }

    /// Whether the next commands are worth interrupting a jump for. Steps alone are not: each waits for the step before
    /// it to be shown, or a held key would never let a frame through.
    pub fn has_urgent(&self) -> bool {
        let mut next = self.waiting.iter().take_while(|command| !needs_the_cells(command));
        next.any(|command| !matches!(command, Command::Move(Move::Step(_))))
    }
}

fn is_immediate(command: &Command) -> bool {
    matches!(command, Command::Move(_) | Command::Playback(_))
}

fn needs_the_cells(command: &Command) -> bool {
    use Command::{Autosave, Capture, Edit, Finish, Open, RewindObjects};
    matches!(command, Edit(_) | RewindObjects(_) | Capture(_) | Open(_) | Autosave | Finish)
}
