//! From a conflict to the clause that forbids its cause: the first unique implication point, and then minimized.

use super::Learner;
use super::clauses::ClauseId;
use crate::network::{ARITY, Implication, Literal, POWERS_OF_THREE};

/// The deepest that minimizing follows reasons.
const MOST_DEPTH: u32 = 100;

#[derive(Debug, Clone, Copy)]
pub(super) enum Reason {
    /// Also that of a fact at level 0, which is never asked for one.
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

/// The scratch space of an analysis, and its result.
#[derive(Default)]
pub(super) struct Analysis {
    pub learned: Vec<Literal>,
    /// The variables that are yet to be looked at.
    causes: Vec<u32>,
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// For each level, the first place on the trail that the learned clause has, or `u32::MAX`.
    earliest: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, or follows from what is.
    Implied,
    NotImplied,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::None; variables], earliest: vec![u32::MAX; variables + 1], ..Self::default() }
    }

    fn mark(&mut self, variable: usize, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable as u32);
    }
}

impl Learner<'_> {
    pub(super) fn blame_constraint(&mut self, constraint: u32) {
        self.push_digits(constraint, self.needed_digits(constraint, None));
    }

    pub(super) fn blame_clause(&mut self, clause: ClauseId) {
        self.clauses.mark_used(clause);
        self.analysis.causes.extend(self.clauses.literals(clause).iter().map(|literal| literal.variable() as u32));
    }

    /// The causes are the first live cells that are too many.
    pub(super) fn blame_population(&mut self, most_cells: u32) {
        let weight = |literal: &Literal| u32::from(self.encoding.network.weights[literal.variable()]);
        let mut population = 0;
        for literal in self.propagator.trail.iter().filter(|literal| literal.is_live() && weight(literal) > 0) {
            self.analysis.causes.push(literal.variable() as u32);
            population += weight(literal);
            if population > most_cells {
                return;
            }
        }
    }

    pub(super) fn conflict_level(&self) -> u32 {
        self.analysis.causes.iter().map(|&variable| self.assignments[variable as usize].level).max().unwrap_or(0)
    }

    /// Adds the variables that forced this one to the causes.
    #[inline]
    fn explain(&mut self, variable: usize) {
        match self.assignments[variable].reason {
            Reason::Decision => {}
            Reason::Clause(clause) => {
                let variables = self.clauses.literals(clause).iter().map(|literal| literal.variable() as u32);
                self.analysis.causes.extend(variables.filter(|&other| other as usize != variable));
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
            self.analysis.causes.push(variables[digits.trailing_zeros() as usize]);
            digits &= digits - 1;
        }
    }

    /// A few digits that break the constraint, or that would if the variable `forced` had its other state.
    ///
    /// It drops each that it can, and the latest first, which lets the search jump further back.
    fn needed_digits(&self, constraint: u32, forced: Option<usize>) -> u16 {
        let network = &self.encoding.network;
        let constraint = &network.constraints[constraint as usize];
        let forced_place = forced.map_or(u32::MAX, |variable| self.assignments[variable].place);
        let mut state = constraint.start;
        // Each is a place on the trail, from 1, above four bits of digit and one of state; or 0 for one that stays.
        let mut droppable = [0; ARITY];
        for (digit, &variable) in constraint.variables().iter().enumerate() {
            let Assignment { level, place, .. } = self.assignments[variable as usize];
            let is_live = self.propagator.is_live(variable as usize);
            let counts = self.propagator.is_known(variable as usize) & (place <= forced_place);
            let is_forced = place == forced_place;
            state += u32::from(counts) * (POWERS_OF_THREE[digit] << u32::from(is_live ^ is_forced));
            let entry = (place + 1) << 5 | (digit as u32) << 1 | u32::from(is_live);
            droppable[digit] = entry * u32::from(counts & !is_forced & (level > 0));
        }
        // Sorting by counting has no branches.
        let mut latest_first = [0; ARITY];
        for entry in droppable {
            latest_first[droppable.iter().filter(|&&other| other > entry).count()] = entry;
        }
        let mut needed = 0;
        for entry in latest_first.into_iter().take_while(|&entry| entry != 0) {
            let digit = (entry >> 1 & 15) as usize;
            let weight = POWERS_OF_THREE[digit] << (entry & 1);
            let is_needed = network.implications[(state - weight) as usize] != Implication::CONFLICT;
            needed |= u16::from(is_needed) << digit;
            state -= weight * u32::from(!is_needed);
        }
        needed
    }

    /// Resolves the causes, some of which are of the present level, into the learned clause, and gives its glue.
    /// Its first literal is the only one of that level, and its second is of the highest level among the rest.
    pub(super) fn analyze(&mut self) -> u32 {
        self.analysis.learned.clear();
        let unique = self.resolve_present_level();
        let mut learned = std::mem::take(&mut self.analysis.learned);
        learned.push(unique);
        let glue = self.minimize(&mut learned);
        for first in 0..learned.len().min(2) {
            let highest = (first..learned.len()).max_by_key(|&index| self.level_of(learned[index]));
            learned.swap(first, highest.unwrap_or(first));
        }
        self.analysis.learned = learned;
        for variable in self.analysis.marked.drain(..) {
            self.analysis.marks[variable as usize] = Mark::None;
        }
        glue
    }

    /// Replaces causes of the present level by their own, until one is left. Gives its negation, and puts those of
    /// the earlier levels in the learned clause.
    fn resolve_present_level(&mut self) -> Literal {
        let mut unresolved = 0;
        let mut place = self.propagator.trail.len();
        loop {
            while let Some(variable) = self.analysis.causes.pop() {
                let (variable, level) = (variable as usize, self.assignments[variable as usize].level);
                if self.analysis.marks[variable] == Mark::None && level > 0 {
                    self.analysis.mark(variable, Mark::Implied);
                    self.activities.bump(variable);
                    if level == self.level() {
                        unresolved += 1;
                    } else {
                        self.analysis.learned.push(Literal::new(variable, !self.propagator.is_live(variable)));
                    }
                }
            }
            let is_marked = |literal: &Literal| self.analysis.marks[literal.variable()] != Mark::None;
            place = self.propagator.trail[..place].iter().rposition(is_marked).expect("a cause is unresolved");
            let latest = self.propagator.trail[place];
            unresolved -= 1;
            if unresolved == 0 {
                return !latest;
            }
            if let Reason::Clause(clause) = self.assignments[latest.variable()].reason {
                self.clauses.mark_used(clause);
            }
            self.explain(latest.variable());
        }
    }

    /// Leaves out each literal that the others imply, and gives the number of levels.
    fn minimize(&mut self, learned: &mut Vec<Literal>) -> u32 {
        let mut glue = 0;
        for literal in learned.iter() {
            let Assignment { level, place, .. } = self.assignments[literal.variable()];
            let earliest = &mut self.analysis.earliest[level as usize];
            glue += u32::from(*earliest == u32::MAX);
            *earliest = place.min(*earliest);
        }
        learned.retain(|literal| !self.follows_from_clause(literal.variable(), 0));
        for literal in learned.iter() {
            self.analysis.earliest[self.assignments[literal.variable()].level as usize] = u32::MAX;
        }
        glue
    }

    fn follows_from_clause(&mut self, variable: usize, depth: u32) -> bool {
        let Assignment { level, place, .. } = self.assignments[variable];
        // It could only follow from an earlier literal of its own level. That also stops at decisions.
        if place <= self.analysis.earliest[level as usize] || depth > MOST_DEPTH {
            return false;
        }
        let start = self.analysis.causes.len();
        self.explain(variable);
        let follows = (start..self.analysis.causes.len()).all(|index| {
            let cause = self.analysis.causes[index] as usize;
            if self.analysis.marks[cause] == Mark::None && self.assignments[cause].level > 0 {
                let mark = if self.follows_from_clause(cause, depth + 1) { Mark::Implied } else { Mark::NotImplied };
                self.analysis.mark(cause, mark);
            }
            self.analysis.marks[cause] != Mark::NotImplied
        });
        self.analysis.causes.truncate(start);
        follows
    }
}
