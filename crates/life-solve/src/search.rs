//! What the portfolio asks of each way to search.

use life_core::Cell;

/// Why a search has paused.
pub(crate) enum Pause {
    /// It has done the work that it was given.
    OutOfWork,
    /// It has a solution that it has not given before: these are the live cells of generation 0.
    Found(Vec<Cell>),
    /// It has given every solution.
    Exhausted,
    /// It has given every solution of its part. The other parts are with searches of the same recipe.
    FinishedPart,
    /// It cannot go on within its memory.
    OutOfMemory,
}

/// A complete search of one task. Its work is counted in assignments, or in what takes as long.
pub(crate) trait Search<'a>: Send {
    /// Goes on for about so much more work. Solutions of more than `most_cells`, which never grows, are passed over.
    fn advance(&mut self, work: u64, most_cells: u32) -> Pause;

    /// All the work that it has done.
    fn work(&self) -> u64;

    /// A search that helps this one, if there is a way to help now.
    fn fork(&mut self) -> Option<Box<dyn Search<'a> + 'a>>;

    fn partial(&self) -> &Partial;
}

/// The attempt that has come furthest without a conflict.
#[derive(Clone, Default)]
pub(crate) struct Partial {
    /// The part of the variables that it had assigned, from 0 to 1.
    pub extent: f32,
    /// The live cells of its generation 0.
    pub cells: Vec<Cell>,
    /// How many steps the next attempt must pass to replace it.
    threshold: usize,
}

impl Partial {
    /// Takes an attempt that has come clearly further, in steps out of `all`.
    #[inline]
    pub fn update(&mut self, steps: usize, all: usize, cells: impl FnOnce() -> Vec<Cell>) {
        if steps > self.threshold {
            *self = Self { extent: steps as f32 / all as f32, cells: cells(), threshold: steps + all / 64 };
        }
    }
}
