//! Conflict-driven clause learning. The rule is never written as clauses: reasons come from its table on demand.
//!
//! A fork searches the whole task from another place and with other restarts, and trades its best clauses with the others.

mod activity;
mod analysis;
mod clauses;
mod exchange;
mod phases;
mod schedule;

use self::activity::Activities;
use self::analysis::{Analysis, Assignment, Reason};
use self::clauses::{Clauses, PERMANENT, Reduction};
use self::exchange::Exchange;
use self::phases::Phases;
use self::schedule::Schedule;
use crate::encode::Encoding;
use crate::network::Literal;
use crate::propagator::Propagator;
use crate::search::{Partial, Pause, Search};

/// The most glue of a clause that is passed to the forks.
const SHARED_GLUE: u32 = 5;
const REDUCTIONS_PER_TARGET: u64 = 8;
/// Analyzing a conflict takes as long as so many assignments, and one assignment as looking at so many watches.
const WORK_PER_CONFLICT: u64 = 100;
const WATCHES_PER_WORK: u64 = 2;

pub(crate) struct Learner<'a> {
    encoding: &'a Encoding,
    propagator: Propagator<'a>,
    /// For each decision, its place on the trail.
    decisions: Vec<u32>,
    assignments: Vec<Assignment>,
    clauses: Clauses,
    /// The assignments before this place on the trail have been shown to the clauses.
    watched: usize,
    analysis: Analysis,
    activities: Activities,
    phases: Phases,
    schedule: Schedule,
    exchange: Exchange,
    /// The most that the clauses may take.
    memory: u64,
    is_exhausted: bool,
    partial: Partial,
}

impl<'a> Learner<'a> {
    /// It and each of its forks learn up to `memory` bytes.
    pub fn new(encoding: &'a Encoding, memory: u64) -> Self {
        Self::trading(encoding, memory.min(Clauses::MOST_BYTES), Exchange::new())
    }

    fn trading(encoding: &'a Encoding, memory: u64, exchange: Exchange) -> Self {
        let variables = encoding.network.variables();
        // Forks start at places that are spread evenly over the sweep, however many there will be.
        let start = f64::from((exchange.number as u32).reverse_bits()) / f64::from(u32::MAX) * variables as f64;
        Self {
            encoding,
            propagator: Propagator::new(&encoding.network),
            decisions: Vec::new(),
            assignments: vec![Assignment { level: 0, place: 0, reason: Reason::Decision }; variables],
            clauses: Clauses::new(variables),
            watched: 0,
            analysis: Analysis::new(variables),
            activities: Activities::new(variables, start as usize),
            phases: Phases::new(variables),
            schedule: Schedule::new(exchange.number),
            exchange,
            memory,
            is_exhausted: false,
            partial: Partial::default(),
        }
    }

    fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    fn level_of(&self, literal: Literal) -> u32 {
        self.assignments[literal.variable()].level
    }

    fn assign(&mut self, literal: Literal, reason: Reason) {
        let place = self.propagator.trail.len() as u32;
        self.assignments[literal.variable()] = Assignment { level: self.level(), place, reason };
        self.propagator.assign(literal);
    }

    /// Draws all that follows. At a conflict it gives `false`, and leaves its causes for the analysis.
    fn propagate(&mut self, most_cells: u32) -> bool {
        let level = self.level();
        loop {
            let assignments = &mut self.assignments;
            let mut note = |literal: Literal, place: usize, reason| {
                assignments[literal.variable()] = Assignment { level, place: place as u32, reason };
            };
            if self.propagator.propagate(|literal, place, by| note(literal, place, Reason::Constraint(by))).is_err() {
                self.blame_constraint(self.propagator.broken_constraint());
                return false;
            }
            let Some(&literal) = self.propagator.trail.get(self.watched) else { break };
            self.watched += 1;
            let forced = |literal, place, by| note(literal, place, Reason::Clause(by));
            if let Err(clause) = self.clauses.propagate(!literal, &mut self.propagator, forced) {
                self.blame_clause(clause);
                return false;
            }
        }
        let is_too_populous = self.propagator.population > most_cells;
        if is_too_populous {
            self.blame_population(most_cells);
        }
        !is_too_populous
    }

    fn backjump(&mut self, level: u32) {
        let Some(&kept) = self.decisions.get(level as usize) else { return };
        for &literal in &self.propagator.trail[kept as usize..] {
            self.phases.save(literal);
            self.activities.push(literal.variable());
        }
        self.propagator.undo(kept as usize);
        self.decisions.truncate(level as usize);
        self.watched = kept as usize;
    }

    /// Learns from a conflict, and jumps back to where the new clause forces a literal.
    fn resolve(&mut self) {
        // A lower limit on the population can put the conflict below the present level.
        self.backjump(self.conflict_level());
        let Some(&before_conflict) = self.decisions.last() else {
            self.is_exhausted = true;
            return;
        };
        self.phases.aim_at(&self.propagator.trail[..before_conflict as usize]);
        let cells = || self.encoding.live_cells(&self.propagator);
        self.partial.update(before_conflict as usize, self.assignments.len(), cells);
        self.schedule.conflicts += 1;
        let glue = self.analyze();
        self.activities.decay();
        if glue <= SHARED_GLUE {
            self.exchange.offer(&self.analysis.learned, glue);
        }
        self.assert_learned(glue);
    }

    /// The learned clause is false. Its first literal must be of the highest level, and its second of the next.
    fn assert_learned(&mut self, glue: u32) {
        match self.analysis.learned[..] {
            [] => self.is_exhausted = true,
            [only] => {
                self.backjump(0);
                self.assign(only, Reason::Decision);
            }
            [first, second, ..] => {
                self.backjump(self.level_of(second));
                let clause = self.clauses.add(&self.analysis.learned, glue);
                self.assign(first, Reason::Clause(clause));
            }
        }
    }

    /// Forbids the solution on the trail, which its decisions determine.
    fn exclude_solution(&mut self) {
        let reversed = self.decisions.iter().rev().map(|&place| !self.propagator.trail[place as usize]);
        self.analysis.learned = reversed.collect();
        self.assert_learned(PERMANENT);
    }

    fn next_unknown(&mut self) -> Option<usize> {
        while self.propagator.is_known(self.activities.first()?) {
            self.activities.remove_first();
        }
        self.activities.first()
    }

    /// Goes back to the first decision that would now be on another variable, and further to take in clauses.
    fn restart(&mut self, next: usize) {
        let shared = self.exchange.trade();
        let decided = |place: u32| self.propagator.trail[place as usize].variable();
        let would_stay = |&&place: &&u32| shared.is_empty() && !self.activities.is_more_active(next, decided(place));
        self.backjump(self.decisions.iter().take_while(would_stay).count() as u32);
        for (literals, glue) in shared {
            self.adopt(&literals, glue);
        }
    }

    /// Takes in another learner's clause, while no decision is open.
    fn adopt(&mut self, literals: &[Literal], glue: u32) {
        let open: Vec<Literal> =
            literals.iter().copied().filter(|&literal| !self.propagator.is_true(!literal)).collect();
        match open[..] {
            _ if open.iter().any(|&literal| self.propagator.is_true(literal)) => {}
            [] => self.is_exhausted = true,
            [only] => self.assign(only, Reason::Decision),
            _ => _ = self.clauses.add(&open, glue),
        }
    }

    fn reduce(&mut self, reduction: Reduction) {
        self.backjump(0);
        self.clauses.reduce(&self.propagator, reduction);
        if self.schedule.reductions.is_multiple_of(REDUCTIONS_PER_TARGET) {
            self.phases.lower_aim();
        }
    }
}

impl<'a> Search<'a> for Learner<'a> {
    fn advance(&mut self, work: u64, most_cells: u32) -> Pause {
        let end = self.work() + work;
        while !self.is_exhausted {
            if !self.propagate(most_cells) {
                self.resolve();
            } else if self.work() >= end {
                return Pause::OutOfWork;
            } else if self.clauses.bytes() > self.memory {
                self.reduce(Reduction::Half);
                if self.clauses.bytes() > self.memory / 4 * 3 {
                    return Pause::OutOfMemory;
                }
            } else if self.schedule.take_reduction() {
                self.reduce(Reduction::Idle);
            } else if let Some(variable) = self.next_unknown() {
                if self.schedule.take_restart() {
                    self.restart(variable);
                } else {
                    self.decisions.push(self.propagator.trail.len() as u32);
                    self.assign(self.phases.literal(variable), Reason::Decision);
                }
            } else {
                let cells = self.encoding.live_cells(&self.propagator);
                self.exclude_solution();
                return Pause::Found(cells);
            }
        }
        Pause::Exhausted
    }

    fn work(&self) -> u64 {
        let analyses = WORK_PER_CONFLICT * self.schedule.conflicts;
        2 * self.propagator.assignments + self.clauses.visits / WATCHES_PER_WORK + analyses
    }

    fn fork(&mut self) -> Option<Box<dyn Search<'a> + 'a>> {
        Some(Box::new(Self::trading(self.encoding, self.memory, self.exchange.fork())))
    }

    fn partial(&self) -> &Partial {
        &self.partial
    }
}
