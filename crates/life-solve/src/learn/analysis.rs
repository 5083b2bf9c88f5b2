//! From a conflict to the clause that forbids its cause: the first unique implication point, and then minimized.

use super::Learner;
use super::clauses::ClauseId;
use crate::network::{ARITY, Implication, Literal, POWERS_OF_THREE};

/// The deepest that minimizing follows reasons.
const MOST_DEPTH: u32 = 100;

#[derive(Debug, Clone, Copy)]
pub(super) enum Reason {
    Decision,
    Clause(ClauseId),
    Constraint(u32),
    /// A constraint, with a bit for each of its digits that is needed. Finding those is put off until they are.
    Explained(u32, u16),
}

/// When and why a variable got its state.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub level: u32,
    /// Its place on the trail.
    pub place: u32,
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    None,
    /// It is in the clause, or follows from what is.
    Implied,
    NotImplied,
}

impl Learner<'_> {
    /// Adds to `causes` a few variables of a constraint whose states are enough to break it. The latest are left out
    /// first, which lets the search jump further back.
    pub(super) fn explain_conflict(&mut self, constraint: u32) {
        let digits = self.needed_digits(constraint, None);
        self.push_digits(constraint, digits);
    }

    /// Adds to `causes` the variables that forced this one.
    #[inline]
    fn explain(&mut self, variable: usize) {
        match self.assignments[variable].reason {
            Reason::Decision => {}
            Reason::Clause(clause) => {
                let others = self.clauses.literals(clause).iter().map(|literal| literal.variable() as u32);
                self.causes.extend(others.filter(|&other| other as usize != variable));
            }
            Reason::Constraint(constraint) => {
                let digits = self.needed_digits(constraint, Some(variable));
                self.assignments[variable].reason = Reason::Explained(constraint, digits);
                self.push_digits(constraint, digits);
            }
            Reason::Explained(constraint, digits) => self.push_digits(constraint, digits),
        }
    }

    #[inline]
    fn push_digits(&mut self, constraint: u32, mut digits: u16) {
        let variables = &self.encoding.network.constraints[constraint as usize].variables;
        while digits != 0 {
            self.causes.push(variables[digits.trailing_zeros() as usize]);
            digits &= digits - 1;
        }
    }

    /// The digits that break the constraint, or that would if the variable `forced` had its other state.
    fn needed_digits(&self, constraint: u32, forced: Option<usize>) -> u16 {
        let network = &self.encoding.network;
        let constraint = &network.constraints[constraint as usize];
        let before = forced.map_or(u32::MAX, |variable| self.assignments[variable].place);
        let mut state = constraint.start;
        // Each is a place on the trail above a digit and a state.
        let mut droppable = [0u64; ARITY];
        let mut count = 0;
        for (digit, &variable) in constraint.variables().iter().enumerate() {
            let Assignment { level, place, .. } = self.assignments[variable as usize];
            let is_live = self.propagator.is_live(variable as usize);
            let counts = self.propagator.is_known(variable as usize) & (place <= before);
            let is_forced = place == before;
            state += u32::from(counts) * (POWERS_OF_THREE[digit] << u32::from(is_live ^ is_forced));
            let fresh =
                if self.knobs.prefer > 0 { u64::from(self.marks[variable as usize] != Mark::Implied) } else { 0 };
            droppable[count] = fresh << 40 | u64::from(place) << 5 | (digit as u64) << 1 | u64::from(is_live);
            count += usize::from(counts & !is_forced & (level > 0));
            count = count.min(ARITY - 1 + usize::from(digit == ARITY - 1));
        }
        let droppable = &mut droppable[..count];
        droppable.sort_unstable();
        let mut needed = 0;
        for &entry in droppable.iter().rev() {
            let digit = (entry >> 1 & 15) as usize;
            let without = state - (POWERS_OF_THREE[digit] << (entry & 1));
            let is_needed = network.implications[without as usize] != Implication::CONFLICT;
            needed |= u16::from(is_needed) << digit;
            state = if is_needed { state } else { without };
        }
        needed
    }

    /// Resolves the conflict among `causes`, some of which are of the present level, into `learned`. Its first literal
    /// is the only one of that level, and its second is of the highest level among the rest. Gives its glue.
    pub(super) fn analyze(&mut self) -> u32 {
        let level = self.level();
        self.learned.clear();
        self.learned.push(Literal(0));
        let mut unresolved = 0;
        let mut place = self.propagator.trail.len();
        self.learned[0] = loop {
            while let Some(variable) = self.causes.pop() {
                let variable = variable as usize;
                if self.marks[variable] == Mark::None && self.assignments[variable].level > 0 {
                    self.mark(variable, Mark::Implied);
                    self.activities.bump(variable);
                    if self.assignments[variable].level == level {
                        unresolved += 1;
                    } else {
                        self.learned.push(Literal::new(variable, !self.propagator.is_live(variable)));
                    }
                }
            }
            let is_marked = |literal: &Literal| self.marks[literal.variable()] != Mark::None;
            place = self.propagator.trail[..place].iter().rposition(is_marked).expect("a cause is unresolved");
            let latest = self.propagator.trail[place];
            unresolved -= 1;
            if unresolved == 0 {
                break !latest;
            }
            if let Reason::Clause(clause) = self.assignments[latest.variable()].reason {
                self.clauses.mark_used(clause, self.knobs.tier);
            }
            self.explain(latest.variable());
        };
        let glue = self.minimize();
        for variable in self.marked.drain(..) {
            self.marks[variable as usize] = Mark::None;
        }
        let highest =
            (1..self.learned.len()).max_by_key(|&index| self.assignments[self.learned[index].variable()].level);
        self.learned.swap(highest.map_or(0, |_| 1), highest.unwrap_or(0));
        glue
    }

    /// Leaves out each literal that the others imply, and gives the number of levels.
    fn minimize(&mut self) -> u32 {
        let mut learned = std::mem::take(&mut self.learned);
        self.earliest_in_clause.resize(self.level() as usize + 1, u32::MAX);
        let mut glue = 0;
        for literal in &learned {
            let Assignment { level, place, .. } = self.assignments[literal.variable()];
            let earliest = &mut self.earliest_in_clause[level as usize];
            glue += u32::from(*earliest == u32::MAX);
            *earliest = place.min(*earliest);
        }
        learned.retain(|literal| !self.follows_from_clause(literal.variable(), 0));
        for literal in &learned {
            self.earliest_in_clause[self.assignments[literal.variable()].level as usize] = u32::MAX;
        }
        self.learned = learned;
        glue
    }

    fn follows_from_clause(&mut self, variable: usize, depth: u32) -> bool {
        let Assignment { level, place, .. } = self.assignments[variable];
        // It could only follow from an earlier literal of its own level. That also stops at decisions.
        if place <= self.earliest_in_clause[level as usize] || depth > MOST_DEPTH {
            return false;
        }
        let start = self.causes.len();
        self.explain(variable);
        let mut follows = true;
        while follows && self.causes.len() > start {
            let cause = self.causes.pop().unwrap_or_default() as usize;
            if self.marks[cause] == Mark::None && self.assignments[cause].level > 0 {
                let mark = if self.follows_from_clause(cause, depth + 1) { Mark::Implied } else { Mark::NotImplied };
                self.mark(cause, mark);
            }
            follows = self.marks[cause] != Mark::NotImplied;
        }
        self.causes.truncate(start);
        follows
    }

    fn mark(&mut self, variable: usize, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable as u32);
    }
}
