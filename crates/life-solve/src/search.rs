//! What the portfolio asks of each way to search.

use life_core::Cell;

use crate::encode::Encoding;
use crate::propagator::Propagator;

/// Why a search has paused.
pub(crate) enum Pause {
    /// It has done the work that it was given.
    OutOfWork,
    /// It has a solution that it has not given before: these are the live cells of generation 0.
    Found(Vec<Cell>),
    /// It and its forks have given every solution.
    Exhausted,
    /// It has no more to do, or no memory to do it in. That proves nothing.
    Retired,
}

/// A complete search of one encoding. Its work is counted in assignments, or in what takes as long.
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
    /// How many assignments the next attempt must have to replace it.
    threshold: usize,
}

impl Partial {
    /// Takes the present attempt if its first `assigned` assignments come clearly further.
    #[inline]
    pub fn update(&mut self, assigned: usize, encoding: &Encoding, propagator: &Propagator) {
        if assigned > self.threshold {
            let variables = encoding.network.variables();
            let extent = assigned as f32 / variables as f32;
            *self = Self { extent, cells: encoding.live_cells(propagator), threshold: assigned + variables / 64 };
        }
    }
}

pub(crate) fn knob(_name: &str, default: i64) -> i64 {
    default
}
