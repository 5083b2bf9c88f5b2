//! Conway's Game of Life, and other cellular automata, on an infinite universe. No files, no terminal.
//!
//! A [`Pattern`] is a finite set of cells, as a plain value. A [`Universe`] advances one under a [`Rule`] by any number
//! of generations, with whichever engine is faster. [`step`] is the same thing in a dozen lines, one generation at a
//! time, and [`analysis`] tells what a pattern does. x grows rightward and y upward.
//!
//! ```
//! use life_core::{Cell, Control, Int, Pattern, Resources, Universe};
//!
//! let glider: Pattern = [(1, 2), (2, 1), (0, 0), (1, 0), (2, 0)].into_iter().map(|(x, y)| Cell::new(x, y)).collect();
//! let mut universe = Universe::new(glider.clone().into(), &Resources::default());
//! universe.advance(&Int::parse_count("4e30")?, &Control::default())?;
//!
//! let distance = Int::parse_count("1e30")?;
//! assert_eq!(universe.pattern(), glider.translated(&distance, &-&distance, 1 << 20)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod analysis;
pub mod budget;
mod control;
mod document;
mod draw;
mod engine;
mod error;
mod geometry;
mod int;
mod kernel;
mod pattern;
#[cfg(test)]
mod pictures;
mod printable;
mod quadtree;
mod resources;
mod rule;
mod rule_change;
#[cfg(test)]
mod sample_rules;
pub mod script;
pub mod search;
mod session;
mod small;
mod snapshot;
mod step;
mod symbol;
mod transform;
mod tuning;
mod universe;
mod window_step;
mod workers;

pub use control::{Control, Pool, Progress};
pub use document::{About, Camera, Document, Origin};
pub use draw::{Area, Bitmap, Ink, Palette, Raster, theme};
pub use error::Error;
pub use geometry::{Bounds, Cell, Orientation, Rect, StateCell, Viewport};
pub use int::{Int, ParseIntError};
pub use pattern::{Congruence, Leaves, Pattern, PatternBuilder, QuadtreeBuilder, QuadtreeError, Run, Square, apgcode};
pub use printable::{is_printable, printable};
pub use resources::{Engine, Options, Resources};
pub use rule::truth_table::TruthTable;
pub use rule::{Grid, Overlay, Rule, RuleError, RuleFileError};
pub use rule_change::Losses;
pub use session::{ListedFile, ListedSession, Session};
pub use snapshot::Snapshot;
pub use step::{NeighborCount, step, step_states};
pub use symbol::state_symbol;
pub use transform::{CombineError, SetOperation, Step, StepError};
pub use universe::{Advancing, Universe};
