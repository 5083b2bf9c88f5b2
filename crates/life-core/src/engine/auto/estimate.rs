//! Estimates the cost of running a pattern from its size, until there are measurements.

use crate::Pattern;
use crate::engine::Context;
use crate::kernel::states::States;

// Seconds under Conway's rule, to within a factor of two or three on any recent processor.
const TILES_START: f64 = 100e-6;
const SQUARE_INTO_TILES: f64 = 1.5e-6;
const SQUARE_GENERATION: f64 = 20e-9;
const HASHLIFE_START: f64 = 300e-6;
const NODE_OF_BITS: f64 = 700e-9;
/// Under a rule that is not Life-like, HashLife has smaller leaves, of bytes.
const NODE_OF_BYTES: f64 = 10e-6;

/// The generations that an engine runs before its speed shows.
const FIRST_GENERATIONS: f64 = 16.0;
/// In a typical large pattern, this share of the tiles is awake.
const AWAKE: f64 = 1.0 / 8.0;
/// No tile engine takes less for a square.
const LEAST_BYTES_PER_SQUARE: f64 = 128.0;
const CELLS_IN_SQUARE: f64 = 32.0 * 32.0;

/// In seconds.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Estimate {
    /// To load the pattern and run its first generations. Infinite for tiles that cannot fit in the memory.
    pub(super) tiles_start_up: f64,
    pub(super) hashlife_start_up: f64,
    /// For a generation.
    pub(super) tile_cost: f64,
}

impl Estimate {
    pub(super) fn tiles_fit(self) -> bool {
        self.tiles_start_up.is_finite()
    }
}

pub(super) fn estimate(pattern: &Pattern, context: &Context) -> Estimate {
    // Tiles hold every copy of a square, and HashLife only one.
    let squares = pattern.occupied_squares().clamp(1.0, f64::MAX);
    let nodes = pattern.nodes().len() as f64;
    let square_generation = if States::of(&context.rule).is_some() {
        SQUARE_GENERATION * context.kernel.relative_cost()
    } else {
        CELLS_IN_SQUARE * context.resources.window_step(&context.rule).cost() * 1e-9
    };
    let first_steps = FIRST_GENERATIONS * square_generation;
    let tiles_fit = squares * LEAST_BYTES_PER_SQUARE <= context.memory as f64;
    let tiles_start_up = TILES_START + squares * (SQUARE_INTO_TILES + first_steps);

    let node = if context.rule.is_life_like() { NODE_OF_BITS } else { NODE_OF_BYTES };
    let nodes_in_square = 4.0;
    // The squares that HashLife steps grow with the range.
    let area = f64::from(context.rule.range()).powi(2);
    Estimate {
        tiles_start_up: if tiles_fit { tiles_start_up } else { f64::INFINITY },
        hashlife_start_up: HASHLIFE_START + nodes * (node + first_steps / nodes_in_square) * area,
        tile_cost: AWAKE * squares * square_generation,
    }
}
