//! Assigns variables, draws what the constraints' tables say follows, and takes assignments back.

use crate::network::{Implication, Literal, Network};

#[derive(Clone)]
pub(crate) struct Propagator<'a> {
    pub network: &'a Network,
    /// For each constraint, its place in [`Network::implications`]. It always reflects the whole trail.
    states: Vec<u32>,
    /// For each literal, whether it is on the trail.
    is_true: Vec<bool>,
    /// The assignments, the earliest first.
    pub trail: Vec<Literal>,
    /// The constraints that may imply something are `pending[..pending_end]`.
    pending: Vec<u32>,
    pending_end: usize,
    /// The bits of the implications of those, or-ed together.
    pending_bits: u8,
    /// The weight of the live variables.
    pub population: u32,
    /// How many assignments there have been, which is the measure of work.
    pub assignments: u64,
}

/// Some constraint cannot be met, whatever the unknown variables are.
pub(crate) struct Conflict;

impl<'a> Propagator<'a> {
    /// With nothing assigned, and every constraint pending.
    pub fn new(network: &'a Network) -> Self {
        let states: Vec<u32> = network.constraints.iter().map(|constraint| constraint.start).collect();
        let mut pending: Vec<u32> = (0..states.len() as u32).collect();
        pending.resize(states.len() + network.occurrences.len() + 1, 0);
        Self {
            network,
            is_true: vec![false; 2 * network.variables()],
            trail: Vec::with_capacity(network.variables()),
            pending,
            pending_end: states.len(),
            pending_bits: states.iter().fold(0, |bits, &state| bits | network.implications[state as usize].0),
            states,
            population: 0,
            assignments: 0,
        }
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    #[inline]
    pub fn is_live(&self, variable: usize) -> bool {
        self.is_true(Literal::new(variable, true))
    }

    #[inline]
    pub fn is_known(&self, variable: usize) -> bool {
        self.is_live(variable) | self.is_true(Literal::new(variable, false))
    }

    /// The weight of the live variables before this one.
    pub fn population_before(&self, variable: usize) -> u32 {
        if self.population == 0 {
            return 0;
        }
        let earlier = self.trail.iter().filter(|literal| literal.variable() < variable);
        earlier.map(|&literal| weight(self.network, literal)).sum()
    }

    /// The variable must be unknown. Nothing follows until [`propagate`](Self::propagate).
    #[inline(always)]
    pub fn assign(&mut self, literal: Literal) {
        let network = self.network;
        self.is_true[literal.index()] = true;
        self.trail.push(literal);
        self.assignments += 1;
        self.population += weight(network, literal);
        let (states, pending) = (&mut self.states[..], &mut self.pending[..]);
        let (mut end, mut bits) = (self.pending_end, self.pending_bits);
        for occurrence in network.occurrences(literal.variable()) {
            let state = &mut states[occurrence.constraint as usize];
            *state += occurrence.weight << u32::from(literal.is_live());
            let implication = network.implications[*state as usize];
            // A branch here could not be predicted.
            pending[end] = occurrence.constraint;
            end += usize::from(implication != Implication::NOTHING);
            bits |= implication.0;
        }
        (self.pending_end, self.pending_bits) = (end, bits);
    }

    /// Assigns all that is forced. `forced` gets each literal, its place on the trail, and the constraint behind it.
    #[inline(always)]
    pub fn propagate(&mut self, mut forced: impl FnMut(Literal, usize, u32)) -> Result<(), Conflict> {
        let mut next = 0;
        while self.pending_bits & Implication::CONFLICT.0 == 0 {
            if next == self.pending_end {
                self.pending_end = 0;
                return Ok(());
            }
            let constraint = self.pending[next];
            next += 1;
            if let Some((digit, is_live)) = self.implication(constraint).forced() {
                let variable = self.network.constraints[constraint as usize].variables[digit];
                let literal = Literal::new(variable as usize, is_live);
                forced(literal, self.trail.len(), constraint);
                self.assign(literal);
            }
        }
        Err(Conflict)
    }

    /// The constraint at which [`propagate`](Self::propagate) has just failed.
    pub fn broken_constraint(&self) -> u32 {
        let pending = &self.pending[..self.pending_end];
        let broken = pending.iter().rev().find(|&&constraint| self.implication(constraint) == Implication::CONFLICT);
        *broken.expect("propagation has failed")
    }

    /// Takes back all but the first `kept` assignments, from which nothing more may follow.
    #[inline(always)]
    pub fn undo(&mut self, kept: usize) {
        let (network, states) = (self.network, &mut self.states[..]);
        for &literal in &self.trail[kept..] {
            self.is_true[literal.index()] = false;
            self.population -= weight(network, literal);
            for occurrence in network.occurrences(literal.variable()) {
                states[occurrence.constraint as usize] -= occurrence.weight << u32::from(literal.is_live());
            }
        }
        self.trail.truncate(kept);
        (self.pending_end, self.pending_bits) = (0, 0);
    }

    #[inline(always)]
    fn implication(&self, constraint: u32) -> Implication {
        self.network.implications[self.states[constraint as usize] as usize]
    }
}

#[inline(always)]
fn weight(network: &Network, literal: Literal) -> u32 {
    u32::from(network.weights[literal.variable()]) * u32::from(literal.is_live())
}
