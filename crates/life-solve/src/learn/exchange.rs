//! The good clauses that a learner and its forks pass to each other.

use std::sync::{Arc, Mutex};

use crate::lock::locked;
use crate::network::Literal;

/// The most clauses that wait to be sent, or to be read by one learner.
const MOST_WAITING: usize = 4096;

/// A clause and its glue.
type Shared = (Arc<[Literal]>, u32);

pub(super) struct Exchange {
    /// One for each learner.
    inboxes: Arc<Mutex<Vec<Vec<Shared>>>>,
    /// This learner's, counting from 0 in the order of forking.
    pub number: usize,
    outbox: Vec<Shared>,
}

impl Exchange {
    pub fn new() -> Self {
        Self { inboxes: Arc::new(Mutex::new(vec![Vec::new()])), number: 0, outbox: Vec::new() }
    }

    pub fn fork(&self) -> Self {
        let mut inboxes = locked(&self.inboxes);
        inboxes.push(Vec::new());
        Self { inboxes: Arc::clone(&self.inboxes), number: inboxes.len() - 1, outbox: Vec::new() }
    }

    pub fn offer(&mut self, literals: &[Literal], glue: u32) {
        if self.outbox.len() < MOST_WAITING {
            self.outbox.push((literals.into(), glue));
        }
    }

    /// Sends what was offered, and gives what the others have sent.
    pub fn trade(&mut self) -> Vec<Shared> {
        let mut inboxes = locked(&self.inboxes);
        for (number, inbox) in inboxes.iter_mut().enumerate() {
            if number != self.number && inbox.len() < MOST_WAITING {
                inbox.extend(self.outbox.iter().cloned());
            }
        }
        self.outbox.clear();
        std::mem::take(&mut inboxes[self.number])
    }
}
