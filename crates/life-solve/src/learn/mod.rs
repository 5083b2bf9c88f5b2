//! Conflict-driven clause learning. The rule is never written as clauses: reasons come from its table on demand.

mod activity;
mod analysis;
mod clauses;
mod exchange;

use self::activity::Activities;
use self::analysis::{Assignment, Mark, Reason};
use self::clauses::{Clauses, PERMANENT};
use self::exchange::Exchange;
use crate::encode::Encoding;
use crate::network::Literal;
use crate::propagator::Propagator;
use crate::search::{Partial, Pause, Search, knob};

#[derive(Clone)]
struct Knobs {
    share: u32,
    prefer: u32,
    tier: u32,
    luby: u64,
    decay: f32,
    target: u32,
    reduce: u64,
    glue: u32,
    percent: usize,
    rephase: u64,
    save: u32,
    init: u32,
}

pub(crate) struct Learner<'a> {
    knobs: Knobs,
    encoding: &'a Encoding,
    propagator: Propagator<'a>,
    clauses: Clauses,
    /// The assignments before this place on the trail have been shown to the clauses.
    watched: usize,
    /// For each decision, its place on the trail.
    decisions: Vec<u32>,
    assignments: Vec<Assignment>,
    activities: Activities,
    /// For each variable, the state that it last had.
    saved_phases: Vec<bool>,
    /// The state that it had in the longest trail without a conflict.
    best_phases: Vec<Option<bool>>,
    best_length: usize,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    reductions: u64,
    next_reduction: u64,
    rephases: u64,
    next_rephase: u64,
    memory: u64,
    is_exhausted: bool,
    partial: Partial,
    exchange: Exchange,
    // The scratch of an analysis.
    causes: Vec<u32>,
    learned: Vec<Literal>,
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// For each level, the first place on the trail that the learned clause has.
    earliest_in_clause: Vec<u32>,
    random: u64,
}

impl Drop for Learner<'_> {
    fn drop(&mut self) {
        if knob("V", 0) > 0 {
            eprintln!(
                "conflicts {} assignments {} visits {} clauses {}",
                self.conflicts, self.propagator.assignments, self.clauses.visits, self.clauses.count
            );
        }
    }
}

impl<'a> Learner<'a> {
    pub fn new(encoding: &'a Encoding, memory: u64) -> Self {
        let seed = knob("SEED", 0) as u64;
        let variables = encoding.network.variables();
        let knobs = Knobs {
            share: knob("SHARE", 6) as u32,
            prefer: knob("PREFER", 0) as u32,
            tier: knob("TIER", 6) as u32,
            luby: knob("LUBY", 100) as u64,
            decay: knob("DECAY", 950) as f32 / 1000.0,
            target: knob("TARGET", 1) as u32,
            reduce: knob("REDUCE", 300) as u64,
            glue: knob("GLUE", 2) as u32,
            percent: knob("PERCENT", 75) as usize,
            rephase: knob("REPHASE", 1000) as u64,
            save: knob("SAVE", 1) as u32,
            init: knob("INIT", 0) as u32,
        };
        let mut this = Self {
            encoding,
            propagator: Propagator::new(&encoding.network),
            clauses: Clauses::new(variables),
            watched: 0,
            decisions: Vec::new(),
            assignments: vec![Assignment { level: 0, place: 0, reason: Reason::Decision }; variables],
            activities: Activities::new(variables),
            saved_phases: vec![knobs.init == 1; variables],
            best_phases: vec![None; variables],
            best_length: 0,
            conflicts: 0,
            restarts: 0,
            next_restart: knobs.luby,
            reductions: 0,
            next_reduction: 1000,
            rephases: 0,
            next_rephase: knobs.rephase,
            memory,
            is_exhausted: false,
            partial: Partial::default(),
            exchange: Exchange::new(),
            causes: Vec::new(),
            learned: Vec::new(),
            marks: vec![Mark::None; variables],
            marked: Vec::new(),
            earliest_in_clause: Vec::new(),
            random: seed.wrapping_mul(0x9e3779b97f4a7c15) | 1,
            knobs,
        };
        if seed > 0 {
            for _ in 0..4 {
                let v = this.rand() as usize % variables.max(1);
                if variables > 0 {
                    this.activities.bump(v);
                }
            }
        }
        this
    }

    fn rand(&mut self) -> u64 {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 7;
        self.random ^= self.random << 17;
        self.random >> 20
    }

    fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    fn assign(&mut self, literal: Literal, reason: Reason) {
        let place = self.propagator.trail.len() as u32;
        self.assignments[literal.variable()] = Assignment { level: self.level(), place, reason };
        self.propagator.assign(literal);
    }

    /// Draws all that follows. At a conflict it gives `false`, and leaves the variables at fault in `causes`.
    fn propagate(&mut self, most_cells: u32) -> bool {
        let level = self.level();
        loop {
            let assignments = &mut self.assignments;
            let mut note = |literal: Literal, place: usize, reason| {
                assignments[literal.variable()] = Assignment { level, place: place as u32, reason };
            };
            if self.propagator.propagate(|literal, place, by| note(literal, place, Reason::Constraint(by))).is_err() {
                self.explain_conflict(self.propagator.broken_constraint());
                return false;
            }
            let Some(&literal) = self.propagator.trail.get(self.watched) else { break };
            self.watched += 1;
            let forced = |literal, place, by| note(literal, place, Reason::Clause(by));
            if let Err(clause) = self.clauses.propagate(!literal, &mut self.propagator, forced) {
                self.clauses.mark_used(clause, self.knobs.tier);
                self.causes.extend(self.clauses.literals(clause).iter().map(|literal| literal.variable() as u32));
                return false;
            }
        }
        if self.propagator.population > most_cells {
            self.explain_population(most_cells);
        }
        self.propagator.population <= most_cells
    }

    /// Puts in `causes` the first live cells that are too many.
    fn explain_population(&mut self, most_cells: u32) {
        let weight = |literal: &Literal| u32::from(self.encoding.network.weights[literal.variable()]);
        let mut population = 0;
        for literal in self.propagator.trail.iter().filter(|literal| literal.is_live() && weight(literal) > 0) {
            self.causes.push(literal.variable() as u32);
            population += weight(literal);
            if population > most_cells {
                return;
            }
        }
    }

    fn backjump(&mut self, level: u32) {
        let Some(&kept) = self.decisions.get(level as usize) else { return };
        for literal in &self.propagator.trail[kept as usize..] {
            if self.knobs.save > 0 {
                self.saved_phases[literal.variable()] = literal.is_live();
            }
            self.activities.push(literal.variable());
        }
        self.propagator.undo(kept as usize);
        self.decisions.truncate(level as usize);
        self.watched = kept as usize;
    }

    /// Learns from the conflict in `causes`, and jumps back to where the new clause forces a literal.
    fn resolve(&mut self) {
        // A lower limit on the population, or a constraint's early cells, can put the conflict below the present level.
        let level = self.causes.iter().map(|&variable| self.assignments[variable as usize].level).max().unwrap_or(0);
        if level == 0 {
            self.is_exhausted = true;
            return;
        }
        self.backjump(level);
        self.note_best();
        self.conflicts += 1;
        let glue = self.analyze();
        self.activities.decay(self.knobs.decay);
        if glue <= self.knobs.share {
            self.exchange.offer(&self.learned, glue);
        }
        self.assert_learned(glue);
    }

    fn assert_learned(&mut self, glue: u32) {
        let second = self.learned.get(1).map(|literal| self.assignments[literal.variable()].level);
        self.backjump(second.unwrap_or(0));
        let reason = second.map_or(Reason::Decision, |_| Reason::Clause(self.clauses.add(&self.learned, glue)));
        self.assign(self.learned[0], reason);
    }

    /// Forbids the solution on the trail, which its decisions determine.
    fn exclude_solution(&mut self) {
        self.learned.clear();
        self.learned.extend(self.decisions.iter().rev().map(|&place| !self.propagator.trail[place as usize]));
        if self.learned.is_empty() {
            self.is_exhausted = true;
        } else {
            self.assert_learned(PERMANENT);
        }
    }

    /// Takes in another learner's clause, while no decision is open.
    fn adopt(&mut self, literals: &[Literal], glue: u32) {
        if literals.iter().any(|&literal| self.propagator.is_true(literal)) {
            return;
        }
        self.learned.clear();
        self.learned.extend(literals.iter().filter(|&&literal| !self.propagator.is_true(!literal)));
        match self.learned[..] {
            [] => self.is_exhausted = true,
            [literal] => self.assign(literal, Reason::Decision),
            _ => drop(self.clauses.add(&self.learned, glue)),
        }
    }

    fn note_best(&mut self) {
        let length = self.decisions.last().map_or(0, |&place| place as usize);
        if length > self.best_length && self.knobs.target > 0 {
            self.best_length = length;
            for literal in &self.propagator.trail[..length] {
                self.best_phases[literal.variable()] = Some(literal.is_live());
            }
        }
        self.partial.update(length, self.encoding, &self.propagator);
    }

    fn next_unknown(&mut self) -> Option<usize> {
        while self.propagator.is_known(self.activities.first()?) {
            self.activities.remove_first();
        }
        self.activities.first()
    }

    fn restart(&mut self, next: usize) {
        self.restarts += 1;
        self.next_restart = self.conflicts + self.knobs.luby * luby(self.restarts);
        if self.knobs.target == 2 {
            self.best_length = 0;
        }
        let shared = self.exchange.trade();
        if !shared.is_empty() {
            self.backjump(0);
            shared.iter().for_each(|(literals, glue)| self.adopt(literals, *glue));
        }
        // Decisions that would be made again at once are kept.
        let would_change =
            |&place: &u32| self.activities.is_more_active(next, self.propagator.trail[place as usize].variable());
        if let Some(level) = self.decisions.iter().position(would_change) {
            self.backjump(level as u32);
        }
    }
}

impl<'a> Search<'a> for Learner<'a> {
    fn advance(&mut self, work: u64, most_cells: u32) -> Pause {
        let end = self.work() + work;
        while !self.is_exhausted {
            if !self.propagate(most_cells) {
                self.resolve();
                continue;
            }
            if self.work() >= end {
                return Pause::OutOfWork;
            }
            let Some(variable) = self.next_unknown() else {
                let cells = self.encoding.live_cells(&self.propagator);
                self.exclude_solution();
                return Pause::Found(cells);
            };
            if self.conflicts >= self.next_reduction {
                self.backjump(0);
                self.clauses.reduce(&self.propagator, self.knobs.glue, self.knobs.percent);
                self.reductions += 1;
                self.next_reduction =
                    self.conflicts + 1000 + (self.knobs.reduce as f64 * (self.reductions as f64).sqrt()) as u64;
                let _ = (self.memory, self.clauses.bytes());
            } else if self.conflicts >= self.next_rephase && self.knobs.rephase > 0 {
                self.backjump(0);
                self.rephases += 1;
                self.next_rephase = self.conflicts + self.knobs.rephase * (self.rephases + 1);
                self.best_length = 0;
                for variable in 0..self.saved_phases.len() {
                    let best = self.best_phases[variable].take();
                    self.saved_phases[variable] = match (self.knobs.init, self.rephases % 4) {
                        (2, 2) => true,
                        (3, 2) => self.rand() % 3 == 0,
                        (4, _) => best.unwrap_or(self.saved_phases[variable]),
                        (_, 1 | 3) => best.unwrap_or(self.saved_phases[variable]),
                        (init, _) => init == 1,
                    };
                }
            } else if self.conflicts >= self.next_restart {
                self.restart(variable);
            } else {
                self.decisions.push(self.propagator.trail.len() as u32);
                let is_live = self.best_phases[variable].unwrap_or(self.saved_phases[variable]);
                self.assign(Literal::new(variable, is_live), Reason::Decision);
            }
        }
        Pause::Exhausted
    }

    fn work(&self) -> u64 {
        2 * self.propagator.assignments + self.clauses.visits / 4 + 100 * self.conflicts
    }

    fn fork(&mut self) -> Option<Box<dyn Search<'a> + 'a>> {
        let mut fork = Self::new(self.encoding, self.memory);
        fork.exchange = self.exchange.fork();
        fork.knobs.luby = knob("LUBY2", 30) as u64;
        fork.knobs.target = knob("TARGET2", 0) as u32;
        fork.knobs.decay = knob("DECAY2", 900) as f32 / 1000.0;
        Some(Box::new(fork))
    }

    fn partial(&self) -> &Partial {
        &self.partial
    }
}

/// The terms 1, 1, 2, 1, 1, 2, 4, 1 and so on, from index 1.
fn luby(index: u64) -> u64 {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { luby(index - half + 1) }
}
