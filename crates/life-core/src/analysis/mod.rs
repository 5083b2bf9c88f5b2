//! Says what a pattern does: what it is, when it settles and what is left.
//!
//! Every answer is proved by comparing cells. Heuristics choose only where to look for a proof, so a poor choice
//! costs time or gives `Unknown`, never a wrong answer. Only [`Growth`] is an estimate.
//!
//! ```
//! use life_core::analysis::{Analyzer, Limits};
//! use life_core::{Cell, Control, Resources, Snapshot};
//!
//! let glider = [(1, 2), (2, 1), (0, 0), (1, 0), (2, 0)].map(|(x, y)| Cell::new(x, y));
//! let snapshot = Snapshot { pattern: glider.into_iter().collect(), ..Snapshot::default() };
//! let analyzer = Analyzer::new(&Resources::default(), Limits::default());
//! let fate = analyzer.identify(&snapshot, &Control::default())?;
//! assert_eq!(fate.to_string(), "spaceship, period 4, c/4 diagonal");
//! # Ok::<(), life_core::Error>(())
//! ```

// `proof` finds a pattern's fate, `objects` takes apart and names what repeats, and both run cells in `simulation`.
mod analyzer;
mod diff;
mod fast_path;
mod fate;
mod find;
pub(crate) mod isometry;
mod limits;
mod motion;
mod namer;
mod objects;
mod population;
mod present;
mod proof;
mod rewind;
mod simulation;
#[cfg(test)]
mod tests;
mod wording;

pub use self::analyzer::Analyzer;
pub use self::diff::{Alignment, Diff};
pub use self::fate::{Emitter, Fate, Growth, Object, Stream};
pub use self::find::{Found, Match};
pub use self::isometry::Isometry;
pub use self::limits::{Limit, Limits};
pub use self::motion::{Direction, Motion};
pub(crate) use self::namer::Namer;
pub use self::objects::{Form, Pose, Position, RuleRange, Statistics, Volatility};
pub use self::population::{Populations, Span};
pub use self::present::{ActiveRegion, PresentCensus};
pub use self::rewind::RewindError;
pub(crate) use self::simulation::{list, pattern_of};
