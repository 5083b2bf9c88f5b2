//! One generation of a dense window of states, a byte for each cell, under a rule of any family.
//!
//! Each method computes a short run of cells at once, as arrays that the compiler turns into vectors. Everything
//! below [`WindowStep::step`] is `#[inline(always)]`, because only inlined code gets the instruction set chosen there.
//!
//! Rules of range 1 walk a decision diagram. Super, Investigator, and tables whose diagram would be too large have their
//! own answers cached. Larger than Life takes running sums along up to four directions, which leave a few terms for
//! most shapes at any range.

mod cache;
mod column_sums;
mod lookup;
mod running_sums;
mod sum_plan;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::Level;

use self::cache::Cache;
use self::column_sums::ColumnSums;
use self::lookup::Lookup;
use self::running_sums::RunningSums;
use crate::Rule;
use crate::rule::{BOUNDARY, Compiled, Family, Overlay};

/// A rectangle of cells to step, inside a margin as wide as the rule's range. Rows run upward.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    /// From the bottom-left cell of the margin. Every byte is a state that the rule has.
    pub(crate) cells: &'a [u8],
    /// How far apart in `cells` a cell and the one above it are.
    pub(crate) row_length: usize,
    /// The size without the margin.
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) odd_generation: bool,
    /// [`Rule::is_flipped_at`] the bottom-left cell inside the margin.
    pub(crate) starts_flipped: bool,
}

impl Window<'_> {
    /// How far in `cells` the place `(dx, dy)` is from a cell.
    #[inline(always)]
    fn distance(&self, (dx, dy): (i64, i64)) -> isize {
        dy as isize * self.row_length as isize + dx as isize
    }

    /// How far the place `(dx, dy)` is from the bottom-left corner of a cell's 3×3 square, for each of `inputs`.
    #[inline(always)]
    fn distances_in_square(&self, inputs: &[(i64, i64)]) -> [usize; 9] {
        let mut distances = [0; 9];
        for (distance, &(dx, dy)) in distances.iter_mut().zip(inputs) {
            *distance = self.distance((dx + 1, dy + 1)) as usize;
        }
        distances
    }
}

/// Some rows of a window. Bit `b` of `mask` stands for the `height` rows from `b * height` up.
#[derive(Clone, Copy)]
pub(crate) struct Bands {
    pub(crate) mask: u64,
    pub(crate) height: usize,
}

impl Bands {
    /// The number of each band, from the bottom up.
    #[inline(always)]
    pub(crate) fn numbers(self) -> impl Iterator<Item = usize> {
        let mut mask = self.mask;
        std::iter::from_fn(move || {
            let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
            mask &= mask.wrapping_sub(1);
            lowest
        })
    }

    #[inline(always)]
    pub(crate) fn rows(self, band: usize) -> Range<usize> {
        band * self.height..(band + 1) * self.height
    }

    /// The rows from the lowest band to the highest.
    #[inline(always)]
    pub(crate) fn span(self) -> Range<usize> {
        let end = (u64::BITS - self.mask.leading_zeros()) as usize;
        (self.mask.trailing_zeros() as usize).min(end) * self.height..end * self.height
    }
}

/// Where a step writes: `height` rows of `width` cells, of which only the `bands` are wanted.
struct Target<'a> {
    cells: &'a mut [u8],
    bands: Bands,
}

/// Memory that one thread reuses from step to step. Only Larger than Life needs any.
#[derive(Default)]
pub(crate) struct Scratch {
    sums: Vec<u32>,
    terms: Vec<running_sums::PlacedTerms>,
}

/// A rule, made ready to step windows on this processor.
pub(crate) struct WindowStep {
    instructions: Level,
    /// One method, or under an alternating rule one for even generations and one for odd.
    methods: Vec<Method>,
}

enum Method {
    Lookup(Lookup),
    Cache(Cache),
    /// Column sums, if they suit the rule, take the windows that are wide enough for them.
    RunningSums(RunningSums, Option<ColumnSums>),
}

impl Method {
    fn new(rule: Rule) -> Self {
        // Each family tells only a few kinds of neighbor apart, and one state stands for each kind.
        let by_kind = |stand_in: fn(u8) -> u8| Self::Lookup(Lookup::new(&rule.sampled_diagram(stand_in)));
        match rule.family() {
            Family::LifeLike | Family::Generations { .. } => by_kind(|state| (state == 1).into()),
            Family::Overlay { overlay: Overlay::History, .. } => {
                by_kind(|state| if state == BOUNDARY { BOUNDARY } else { state % 2 })
            }
            Family::Overlay { neighbors, .. } | Family::Investigator { neighbors } => {
                Self::Cache(Cache::of_rule(rule.clone(), *neighbors))
            }
            Family::LargerThanLife(rule) => Self::RunningSums(RunningSums::new(rule), ColumnSums::new(rule)),
            Family::VonNeumann(rule) => Self::Lookup(Lookup::new(&rule.diagram())),
            Family::File(file) => match file.compiled() {
                Compiled::Diagram(diagram) => Self::Lookup(Lookup::new(diagram)),
                Compiled::Sieved(table) => Self::Cache(Cache::of_table(table)),
            },
        }
    }
}

impl WindowStep {
    /// It can take a moment, so get it from [`Resources::window_step`](crate::Resources::window_step).
    pub(crate) fn new(rule: &Rule) -> Self {
        let mut rules = vec![rule.at_parity(false), rule.at_parity(true)];
        rules.dedup();
        Self { instructions: Level::new(), methods: rules.into_iter().map(Method::new).collect() }
    }

    /// Writes the next generation of the window, without its margin, to `target`: `height` rows of `width` cells.
    pub(crate) fn step(&self, window: Window, target: &mut [u8], scratch: &mut Scratch) {
        self.step_bands(window, Bands { mask: 1, height: window.height }, target, scratch);
    }

    /// The same for these `bands` alone. The other rows of `target` stay as they are.
    pub(crate) fn step_bands(&self, window: Window, bands: Bands, target: &mut [u8], scratch: &mut Scratch) {
        let target = Target { cells: target, bands };
        let method = &self.methods[usize::from(window.odd_generation) & (self.methods.len() - 1)];
        match method {
            Method::Lookup(lookup) => fearless_simd::dispatch!(self.instructions, _ => lookup.step(window, target)),
            Method::Cache(cache) => cache.step(window, target),
            Method::RunningSums(_, Some(columns)) if window.width >= ColumnSums::LEAST_WIDTH => {
                fearless_simd::dispatch!(self.instructions, simd => columns.step(simd, window, target, scratch))
            }
            Method::RunningSums(sums, _) => {
                fearless_simd::dispatch!(self.instructions, _ => sums.step(window, target, scratch))
            }
        }
    }

    pub(crate) fn instructions(&self) -> Level {
        self.instructions
    }

    /// About how long one cell takes, in nanoseconds.
    pub(crate) fn cost(&self) -> f64 {
        match &self.methods[0] {
            Method::Lookup(lookup) => lookup.cost(),
            Method::Cache(cache) => cache.cost(),
            Method::RunningSums(_, Some(_)) => 0.4,
            Method::RunningSums(sums, None) => sums.cost(),
        }
    }
}

/// A method, bound to one window, that steps a run of cells at a time.
trait RunStep {
    /// The next states of `N` cells in a row. `start` is where the first one's margin starts in the window's cells.
    fn next<const N: usize>(&self, start: usize, is_flipped: bool) -> [u8; N];

    #[inline(always)]
    fn fill(&self, window: Window, target: Target) {
        match window.width {
            32.. => self.fill_by::<32>(window, target),
            16.. => self.fill_by::<16>(window, target),
            _ => self.fill_by::<1>(window, target),
        }
    }

    /// The window must be `N` cells wide at least.
    #[inline(always)]
    fn fill_by<const N: usize>(&self, window: Window, Target { cells, bands }: Target) {
        for band in bands.numbers() {
            for y in bands.rows(band) {
                for x in runs_across(window.width, N) {
                    let is_flipped = window.starts_flipped != ((x + y) % 2 == 1);
                    let states = self.next::<N>(y * window.row_length + x, is_flipped);
                    cells[y * window.width + x..][..N].copy_from_slice(&states);
                }
            }
        }
    }
}

/// Where each run of `length` starts, to cover a row that is no shorter. The last may overlap the one before.
#[inline(always)]
fn runs_across(width: usize, length: usize) -> impl Iterator<Item = usize> {
    (0..width.div_ceil(length)).map(move |run| (run * length).min(width - length))
}

/// The `N` items from `start`.
#[inline(always)]
fn run_at<T, const N: usize>(items: &[T], start: usize) -> &[T; N] {
    items[start..start + N].try_into().expect("the slice has N items")
}
