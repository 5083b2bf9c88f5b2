//! Tries both states of each cell, in the order of the sweep.
//!
//! It remembers the layers from which nothing followed, and after a failure it first tests the cell that failed, so as
//! not to try every change to a part that had nothing to do with it. A fork takes over the earliest open decision.

mod dead_ends;

use std::sync::{Arc, Mutex};

use self::dead_ends::DeadEnds;
use crate::encode::Encoding;
use crate::lock::locked;
use crate::network::Literal;
use crate::propagator::Propagator;
use crate::search::{Partial, Pause, Search};

/// How many of the latest cells that could be neither dead nor live are tested again.
const CULPRITS: usize = 3;

pub(crate) struct Backtracker<'a> {
    encoding: &'a Encoding,
    propagator: Propagator<'a>,
    /// Whether the trail can lead to no further solution.
    is_refuted: bool,
    /// For each decision whose other state is yet to be tried, its place on the trail.
    decisions: Vec<usize>,
    /// So many of the first decisions have gone to forks.
    given_away: usize,
    /// Every variable before this is known.
    cursor: usize,
    tries_live_first: bool,
    /// The variables of which both states have failed, the latest last.
    culprits: Vec<usize>,
    dead_ends: DeadEnds,
    partial: Partial,
    /// The dead ends of forks that have finished, for the next forks.
    spare_dead_ends: Arc<Mutex<Vec<DeadEnds>>>,
}

impl<'a> Backtracker<'a> {
    /// It and each of its forks learn up to `memory` bytes.
    pub fn new(encoding: &'a Encoding, memory: u64) -> Self {
        let mut propagator = Propagator::new(&encoding.network);
        Self {
            encoding,
            is_refuted: propagator.propagate(|_, _, _| ()).is_err(),
            propagator,
            decisions: Vec::new(),
            given_away: 0,
            cursor: 0,
            tries_live_first: false,
            culprits: Vec::new(),
            dead_ends: DeadEnds::new(encoding, memory),
            partial: Partial::default(),
            spare_dead_ends: Arc::default(),
        }
    }

    /// Assigns the literal and all that follows, and says whether that is free of conflict.
    #[inline(never)]
    fn holds(&mut self, literal: Literal, most_cells: u32) -> bool {
        self.propagator.assign(literal);
        self.propagator.propagate(|_, _, _| ()).is_ok() && self.propagator.population <= most_cells
    }

    /// Takes back the decision at this place on the trail, and assigns its other state.
    fn reverse(&mut self, place: usize, most_cells: u32) {
        let decision = self.propagator.trail[place];
        self.propagator.undo(place);
        self.cursor = decision.variable();
        self.dead_ends.retreat(self.cursor, self.decisions.len(), most_cells);
        self.is_refuted = !self.holds(!decision, most_cells);
        if self.is_refuted && self.culprits.last() != Some(&decision.variable()) {
            if self.culprits.len() == CULPRITS {
                self.culprits.remove(0);
            }
            self.culprits.push(decision.variable());
        }
    }

    /// The state that a culprit must have, because its other one still fails. Those that are free again are dropped.
    fn forced_culprit(&mut self, most_cells: u32) -> Option<Literal> {
        while let Some(&culprit) = self.culprits.last() {
            if culprit != self.cursor && !self.propagator.is_known(culprit) {
                let kept = self.propagator.trail.len();
                for literal in [Literal::new(culprit, false), Literal::new(culprit, true)] {
                    let holds = self.holds(literal, most_cells);
                    self.propagator.undo(kept);
                    if !holds {
                        return Some(!literal);
                    }
                }
            }
            self.culprits.pop();
        }
        None
    }

    /// Assigns one more variable, where the one at the cursor is unknown.
    fn descend(&mut self, most_cells: u32) {
        if self.dead_ends.is_reached(self.cursor, self.decisions.len(), &self.propagator, most_cells) {
            self.is_refuted = true;
            return;
        }
        let cells = || self.encoding.live_cells(&self.propagator);
        self.partial.update(self.cursor, self.encoding.cell_variables, cells);
        let literal = self.forced_culprit(most_cells).unwrap_or_else(|| {
            self.decisions.push(self.propagator.trail.len());
            Literal::new(self.cursor, self.tries_live_first)
        });
        self.is_refuted = !self.holds(literal, most_cells);
    }

    fn finish(&mut self) -> Pause {
        let emptied = self.dead_ends.emptied();
        locked(&self.spare_dead_ends).push(std::mem::replace(&mut self.dead_ends, emptied));
        Pause::FinishedPart
    }
}

impl<'a> Search<'a> for Backtracker<'a> {
    fn advance(&mut self, work: u64, most_cells: u32) -> Pause {
        let end = self.work() + work;
        while self.work() < end {
            if self.is_refuted {
                let Some(&place) = self.decisions[self.given_away..].last() else { return self.finish() };
                self.decisions.pop();
                self.reverse(place, most_cells);
            } else if self.cursor == self.encoding.cell_variables {
                self.dead_ends.abandon();
                self.is_refuted = true;
                return Pause::Found(self.encoding.live_cells(&self.propagator));
            } else if self.propagator.is_known(self.cursor) {
                self.cursor += 1;
            } else {
                self.descend(most_cells);
            }
        }
        Pause::OutOfWork
    }

    fn work(&self) -> u64 {
        self.propagator.assignments
    }

    fn fork(&mut self) -> Option<Box<dyn Search<'a> + 'a>> {
        let place = *self.decisions.get(self.given_away)?;
        self.given_away += 1;
        let mut dead_ends = locked(&self.spare_dead_ends).pop().unwrap_or_else(|| self.dead_ends.emptied());
        dead_ends.abandon();
        Some(Box::new(Self {
            propagator: self.propagator.clone(),
            is_refuted: true,
            decisions: vec![place],
            given_away: 0,
            // That costs a proof nothing, and either way can be the lucky one.
            tries_live_first: !self.tries_live_first,
            culprits: Vec::new(),
            dead_ends,
            partial: Partial::default(),
            spare_dead_ends: Arc::clone(&self.spare_dead_ends),
            ..*self
        }))
    }

    fn partial(&self) -> &Partial {
        &self.partial
    }
}
