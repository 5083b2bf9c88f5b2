//! The frontiers from which no solution follows.
//!
//! At a *cut*, the variables of all earlier layers are known. Its *frontier* is those of them that share a constraint
//! with a later one, so nothing else bears on the rest of the search. Frontiers are kept whole: a hash only says where.

use std::ops::Range;
use std::sync::Arc;

use crate::encode::Encoding;
use crate::propagator::Propagator;

/// Wider frontiers do not recur.
const MOST_WORDS: usize = 4;
const FIRST_SLOTS: usize = 1 << 8;
const GROWTH: usize = 4;
/// A cut is looked up so many times on trust, and so many more for each time that it proves a dead end.
const CREDIT: i64 = 2048;
const CREDIT_PER_HIT: i64 = 128;

struct Cut {
    /// The first variable after it.
    variable: usize,
    frontier: Vec<u32>,
}

/// A cut that the search has passed, and not yet come back to.
struct Visit {
    cut: usize,
    /// How many decisions were open.
    depth: usize,
    key: [u64; MOST_WORDS],
    /// That of the layers before the cut.
    population: u32,
}

pub(super) struct DeadEnds {
    cuts: Arc<[Cut]>,
    /// For each variable, how many cuts are before it.
    cuts_before: Arc<[u32]>,
    /// For each cut, how many more lookups it gets. Most frontiers of ships never recur.
    credits: Vec<i64>,
    /// How many cuts the search has passed. Only on passing one has it assumed nothing of what follows.
    passed: usize,
    visits: Vec<Visit>,
    /// The length of a key.
    words: usize,
    /// A slot's first word has the cut's number, from 1, above the cells that were left to spend. The key follows.
    slots: Vec<u64>,
    recorded: usize,
    memory: u64,
}

impl DeadEnds {
    pub fn new(encoding: &Encoding, memory: u64) -> Self {
        let cuts = cuts(encoding);
        let words = cuts.iter().map(|cut| cut.frontier.len().div_ceil(64)).max().unwrap_or(0);
        let count_before = |variable| cuts.partition_point(|cut| cut.variable <= variable) as u32;
        let cuts_before = (0..encoding.cell_variables).map(count_before).collect();
        Self::with_cuts(cuts.into(), cuts_before, words, memory)
    }

    /// One for the same cuts that knows nothing yet.
    pub fn emptied(&self) -> Self {
        Self::with_cuts(Arc::clone(&self.cuts), Arc::clone(&self.cuts_before), self.words, self.memory)
    }

    fn with_cuts(cuts: Arc<[Cut]>, cuts_before: Arc<[u32]>, words: usize, memory: u64) -> Self {
        let (credits, slots) = (vec![CREDIT; cuts.len()], vec![0; FIRST_SLOTS * (words + 1)]);
        Self { cuts, cuts_before, credits, passed: 0, visits: Vec::new(), words, slots, recorded: 0, memory }
    }

    /// Whether the search, about to decide this variable with `depth` decisions open, is at a known dead end.
    #[inline]
    pub fn is_reached(&mut self, variable: usize, depth: usize, propagator: &Propagator, most_cells: u32) -> bool {
        let cuts = self.cuts_before[variable] as usize;
        let is_new = std::mem::replace(&mut self.passed, cuts) < cuts;
        is_new && self.credits[cuts - 1] > 0 && self.visit(cuts - 1, depth, propagator, most_cells)
    }

    fn visit(&mut self, cut: usize, depth: usize, propagator: &Propagator, most_cells: u32) -> bool {
        let is_live = |variable: &u32| propagator.is_live(*variable as usize);
        let mut key = [0; MOST_WORDS];
        for (word, variables) in key.iter_mut().zip(self.cuts[cut].frontier.chunks(64)) {
            *word = variables.iter().fold(0, |bits, variable| bits << 1 | u64::from(is_live(variable)));
        }
        let population = propagator.population_before(self.cuts[cut].variable);
        let slot = &self.slots[self.slot(cut, &key[..self.words])];
        let is_same = slot[0] >> 32 == cut as u64 + 1 && slot[1..].iter().eq(&key[..self.words]);
        let is_dead_end = is_same && most_cells.saturating_sub(population) <= slot[0] as u32;
        if is_dead_end {
            self.credits[cut] += CREDIT_PER_HIT;
        } else {
            self.credits[cut] -= 1;
            self.visits.push(Visit { cut, depth, key, population });
        }
        is_dead_end
    }

    /// The search goes back to its decision on this variable, which leaves `depth` open. All that follows the cuts that
    /// it has passed since has failed.
    #[inline]
    pub fn retreat(&mut self, variable: usize, depth: usize, most_cells: u32) {
        self.passed = self.cuts_before[variable] as usize;
        while let Some(visit) = self.visits.pop_if(|visit| visit.depth > depth) {
            if let Some(cells_left) = most_cells.checked_sub(visit.population) {
                self.store((visit.cut as u64 + 1) << 32 | u64::from(cells_left), &visit.key[..self.words]);
                self.recorded += 1;
                self.grow_if_crowded();
            }
        }
    }

    /// Makes sure that none of the cuts passed so far is recorded.
    pub fn abandon(&mut self) {
        self.visits.clear();
    }

    /// It takes the place of any other in its slot.
    fn store(&mut self, header: u64, key: &[u64]) {
        let slot = self.slot((header >> 32) as usize - 1, key);
        let slot = &mut self.slots[slot];
        slot[0] = header;
        slot[1..].copy_from_slice(key);
    }

    fn grow_if_crowded(&mut self) {
        let is_crowded = self.recorded * (self.words + 1) > self.slots.len();
        if is_crowded && (1 + GROWTH) as u64 * size_of_val(&self.slots[..]) as u64 <= self.memory {
            let larger = vec![0; GROWTH * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, larger).chunks_exact(self.words + 1) {
                if slot[0] != 0 {
                    self.store(slot[0], &slot[1..]);
                }
            }
        }
    }

    fn slot(&self, cut: usize, key: &[u64]) -> Range<usize> {
        let mix = |hash: u64, word: &u64| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = mix(key.iter().fold(cut as u64, mix), &0);
        let slots = self.slots.len() / (self.words + 1);
        let start = ((u128::from(hash) * slots as u128) >> 64) as usize * (self.words + 1);
        start..start + self.words + 1
    }
}

/// The cuts between layers whose frontiers are narrow enough.
fn cuts(encoding: &Encoding) -> Vec<Cut> {
    let position = |variable: &u32| encoding.positions[*variable as usize];
    let mut last_needed = encoding.positions.clone();
    for constraint in &encoding.network.constraints {
        let last = constraint.variables().iter().map(position).max().unwrap_or(0);
        for &variable in constraint.variables() {
            last_needed[variable as usize] = last.max(last_needed[variable as usize]);
        }
    }
    let is_narrow = |cut: &Cut| cut.frontier.len() <= 64 * MOST_WORDS;
    let cuts_up_to = |position: u32| encoding.layers.partition_point(|&first| first <= position);
    let cut_before = |&first: &u32| Cut { variable: first as usize, frontier: Vec::new() };
    let mut cuts: Vec<Cut> = encoding.layers.iter().map(cut_before).collect();
    for (variable, &last) in (0..).zip(&last_needed) {
        let crossed = &mut cuts[cuts_up_to(position(&variable))..cuts_up_to(last)];
        crossed.iter_mut().filter(|cut| is_narrow(cut)).for_each(|cut| cut.frontier.push(variable));
    }
    cuts.retain(is_narrow);
    cuts
}
