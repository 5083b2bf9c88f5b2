//! The bottom of HashLife's recursion, where squares are stepped cell by cell.

use std::sync::Arc;

use super::bit_leaves::StepLeaves;
use super::byte_leaves;
use super::store::{LeafFormat, LeafKey, Store};
use crate::budget;
use crate::engine::Context;
use crate::kernel::Kernel;
use crate::quadtree::Quad;
use crate::window_step::{self, Window, WindowStep};

pub(super) struct BaseCase {
    method: Method,
    /// The rule's range is at most `2^range_bits`. Each doubling of it halves how far ahead a square can see.
    range_bits: u32,
    /// Whether odd and even generations follow different rules, as under most rules with B0.
    pub(super) alternates: bool,
}

enum Method {
    Bits(Arc<Kernel>),
    Bytes { step: Arc<WindowStep>, range: usize },
}

/// What one thread reuses from batch to batch.
#[derive(Default)]
pub(super) struct Buffers {
    leaf_quads: Vec<[LeafKey; 4]>,
    cells: Vec<u8>,
    next_cells: Vec<u8>,
    window: window_step::Scratch,
    /// The leaves of each middle in turn, siblings next to each other.
    pub(super) middles: Vec<LeafKey>,
}

/// The squares to find the middles of, and when.
pub(super) struct Batch<'a> {
    pub(super) quads: &'a [Quad],
    pub(super) level: u32,
    pub(super) generations: u32,
    pub(super) from_odd: bool,
}

impl BaseCase {
    pub(super) fn new(context: &Context) -> Self {
        let rule = &context.rule;
        let method = match LeafFormat::for_rule(rule) {
            LeafFormat::Bits => Method::Bits(Arc::clone(&context.kernel)),
            LeafFormat::Bytes => {
                Method::Bytes { step: context.resources.window_step(rule), range: rule.range() as usize }
            }
        };
        let range_bits = rule.range().next_power_of_two().ilog2();
        Self { method, range_bits, alternates: rule.at_parity(false) != rule.at_parity(true) }
    }

    /// The level of the squares that are stepped here. They see at least two generations ahead, so that every
    /// larger step can start from an even one.
    pub(super) fn level(&self) -> u32 {
        match self.method {
            Method::Bits(_) => LeafFormat::Bits.level() + 1,
            Method::Bytes { .. } => self.level_for_step(1),
        }
    }

    /// The smallest level whose middle is known `2^exponent` generations ahead.
    pub(super) fn level_for_step(&self, exponent: u32) -> u32 {
        exponent + 2 + self.range_bits
    }

    /// The reverse of [`level_for_step`](Self::level_for_step).
    pub(super) fn longest_exponent(&self, level: u32) -> u32 {
        level - self.level_for_step(0)
    }

    /// How many ordinary squares take as long as one of these, which may have more cells or a costlier rule.
    pub(super) fn weight(&self) -> usize {
        const ORDINARY_NANOSECONDS_FOR_A_CELL: f64 = 4.0;
        let slowness = match &self.method {
            Method::Bits(_) => 1.0,
            Method::Bytes { step, .. } => (step.cost() / ORDINARY_NANOSECONDS_FOR_A_CELL).max(1.0),
        };
        (slowness as usize) << (2 * self.range_bits)
    }

    /// The time of a square, as a multiple of that under Conway's rule.
    pub(super) fn relative_cost(&self) -> f64 {
        match &self.method {
            Method::Bits(kernel) => kernel.relative_cost(),
            Method::Bytes { .. } => self.weight() as f64,
        }
    }

    /// Whether so many threads can each hold a square. Only under a long range is that much.
    pub(super) fn buffers_fit(&self, threads: usize, memory: u64) -> bool {
        // Two generations, the running sums, and the leaves of the middle.
        const BYTES_FOR_EACH_CELL: u64 = 8;
        let bytes = BYTES_FOR_EACH_CELL << (2 * self.level());
        self.range_bits == 0 || bytes * threads as u64 <= budget::BASE_CASE.of(memory)
    }

    /// Leaves the middle of each square, some generations later, in `buffers.middles`.
    pub(super) fn find_middles(&self, store: &Store, batch: Batch, buffers: &mut Buffers) {
        match &self.method {
            Method::Bits(kernel) => step_bits(kernel, store, batch, buffers),
            Method::Bytes { step, range } => step_bytes(step, *range, store, batch, buffers),
        }
    }
}

fn step_bits(kernel: &Kernel, store: &Store, batch: Batch, Buffers { leaf_quads, middles, .. }: &mut Buffers) {
    let keys =
        |&[sw, se, nw, ne]: &Quad| [store.leaf_key(sw), store.leaf_key(se), store.leaf_key(nw), store.leaf_key(ne)];
    leaf_quads.clear();
    leaf_quads.extend(batch.quads.iter().map(keys));
    middles.resize(batch.quads.len(), LeafKey::default());
    kernel.run(StepLeaves { quads: leaf_quads, middles, generations: batch.generations, odd: batch.from_odd });
}

/// Lays the squares side by side and steps them as one long window. They spoil each other only near their edges.
fn step_bytes(step: &WindowStep, range: usize, store: &Store, batch: Batch, buffers: &mut Buffers) {
    let Batch { quads, level, generations, from_odd } = batch;
    let Buffers { cells, next_cells, window: scratch, middles, .. } = buffers;
    let side = 1 << level;
    let mut row_length = side * quads.len();
    cells.clear();
    cells.resize(side * row_length, 0);
    for (index, quad) in quads.iter().enumerate() {
        store.copy_states(*quad, level, &mut cells[index * side..], row_length);
    }

    // Only the cells that can reach a middle in time are stepped, so the margin shrinks with each generation.
    let unused = side / 4 - generations as usize * range;
    let mut start = unused * row_length + unused;
    let mut width = row_length - 2 * unused;
    let mut height = side - 2 * unused;
    for generation in 0..generations {
        width -= 2 * range;
        height -= 2 * range;
        let odd_generation = from_odd != (generation % 2 == 1);
        let window =
            Window { cells: &cells[start..], row_length, width, height, odd_generation, starts_flipped: false };
        next_cells.resize(width * height, 0);
        step.step(window, next_cells, scratch);
        std::mem::swap(cells, next_cells);
        start = 0;
        row_length = width;
    }

    middles.clear();
    for index in 0..quads.len() {
        byte_leaves::cut(&cells[start + index * side..], row_length, level - 1, middles);
    }
}
