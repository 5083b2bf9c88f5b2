//! Asks the rule itself about each new neighborhood, and remembers the answer. For rules too rich for a diagram.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{RunStep, Target, Window, run_at};
use crate::Rule;
use crate::rule::SievedTable;
use crate::rule::truth_table::{Arrangement, offsets};

const SLOT_BITS: u32 = 17;
/// Odd, so that multiplying by it loses nothing.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// What answers for a neighborhood that is not in the cache.
enum Source {
    Rule(Rule),
    Table(SievedTable),
}

pub(super) struct Cache {
    source: Source,
    /// The `(dx, dy)` of up to eight neighbors.
    neighbors: Vec<(i64, i64)>,
    /// From the top: the 47 low bits of a hash, a 1, the cell's state and its next state. The hash's other bits
    /// pick the slot. A hash and a state tell the neighbors exactly, and one word is never torn, so threads share it.
    slots: Vec<AtomicU64>,
}

impl Cache {
    pub(super) fn of_rule(rule: Rule, neighbors: Arrangement) -> Self {
        Self::new(Source::Rule(rule), offsets(neighbors).collect())
    }

    pub(super) fn of_table(table: SievedTable) -> Self {
        let neighbors = table.neighbors().to_vec();
        Self::new(Source::Table(table), neighbors)
    }

    fn new(source: Source, neighbors: Vec<(i64, i64)>) -> Self {
        Self { source, neighbors, slots: (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect() }
    }

    /// A miss takes longer in a longer table. Taking misses as common keeps polls frequent when they are.
    pub(super) fn cost(&self) -> f64 {
        match &self.source {
            Source::Rule(_) => 4.0,
            Source::Table(table) => 50.0 + table.transition_count() as f64 / 50.0,
        }
    }

    pub(super) fn step(&self, window: Window, target: Target) {
        let distances = window.distances_in_square(&self.neighbors);
        Probe { cache: self, window, distances: &distances[..self.neighbors.len()] }.fill(window, target);
    }
}

struct Probe<'a> {
    cache: &'a Cache,
    window: Window<'a>,
    distances: &'a [usize],
}

impl Probe<'_> {
    #[cold]
    fn ask_rule(&self, center: usize) -> u8 {
        let window = &self.window;
        let seen = |dx, dy| window.cells[center.wrapping_add_signed(window.distance((dx, dy)))];
        match &self.cache.source {
            Source::Rule(rule) => rule.next_state(&seen),
            Source::Table(table) => table.next_state(&seen),
        }
    }
}

impl RunStep for Probe<'_> {
    #[inline(always)]
    fn next<const N: usize>(&self, start: usize, _: bool) -> [u8; N] {
        let cells = self.window.cells;
        let first_center = start + self.window.row_length + 1;
        let mut neighbors = [0_u64; N];
        for distance in self.distances {
            let states = run_at::<_, N>(cells, start + distance);
            for lane in 0..N {
                neighbors[lane] = neighbors[lane] << 8 | u64::from(states[lane]);
            }
        }
        let mut states = *run_at::<_, N>(cells, first_center);
        for lane in 0..N {
            let state = u64::from(states[lane]);
            let hash = (neighbors[lane] ^ state.wrapping_mul(MIXER)).wrapping_mul(MIXER);
            let slot = &self.cache.slots[(hash >> (64 - SLOT_BITS)) as usize];
            let question = hash << SLOT_BITS | 1 << 16 | state << 8;
            let mut entry = slot.load(Ordering::Relaxed);
            if entry & !0xff != question {
                entry = question | u64::from(self.ask_rule(first_center + lane));
                slot.store(entry, Ordering::Relaxed);
            }
            states[lane] = entry as u8;
        }
        states
    }
}
