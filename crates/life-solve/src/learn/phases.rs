//! Which state to try first for each variable: the one that it had in the longest trail without a conflict.

use crate::network::Literal;

pub(super) struct Phases {
    /// For a variable that has been in no such trail, the state that it last had; dead at first.
    saved: Vec<bool>,
    target: Vec<Option<bool>>,
    target_length: usize,
}

impl Phases {
    pub fn new(variables: usize) -> Self {
        Self { saved: vec![false; variables], target: vec![None; variables], target_length: 0 }
    }

    pub fn literal(&self, variable: usize) -> Literal {
        Literal::new(variable, self.target[variable].unwrap_or(self.saved[variable]))
    }

    #[inline]
    pub fn save(&mut self, literal: Literal) {
        self.saved[literal.variable()] = literal.is_live();
    }

    /// Makes this trail the target if it is longer.
    pub fn aim_at(&mut self, trail: &[Literal]) {
        if trail.len() > self.target_length {
            trail.iter().for_each(|literal| self.target[literal.variable()] = Some(literal.is_live()));
            self.target_length = trail.len();
        }
    }

    /// Lets any trail become the target, in case this one leads nowhere.
    pub fn lower_aim(&mut self) {
        self.target_length = 0;
    }
}
