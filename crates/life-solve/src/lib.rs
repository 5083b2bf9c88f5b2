//! Finds patterns that do what is asked: still lifes, oscillators, spaceships and predecessors.
//!
//! ```
//! use life_core::analysis::Motion;
//! use life_core::{Control, Resources};
//! use life_solve::{Goal, Problem, Wanted, solve};
//!
//! let goal = Goal::Periodic { motion: Motion { period: 4, dx: 1, dy: 1 }, size: None };
//! let problem = Problem { wanted: Wanted::Smallest, ..Problem::from(goal) };
//! let outcome = solve(&problem, &Resources::default(), &Control::default(), |_| ())?;
//! assert_eq!(outcome.patterns[0].population(), 5.into());
//! # Ok::<(), life_solve::SolveError>(())
//! ```
//!
//! A [`Problem`] becomes one `Task` for each box and symmetry that is tried. A task is encoded as a `Network` of small
//! constraints, each with a table of what it implies, and one `Propagator` applies those tables. Backtracking and
//! clause learning search over it, side by side in a portfolio, where narrow ships also get a search by rows. Each of
//! them is complete, so the first to run out of candidates has proved that there are no more. Whatever they find is
//! checked with [`life_core::step`].

mod backtrack;
mod encode;
mod error;
mod finds;
mod growth;
mod learn;
mod lock;
mod network;
mod outcome;
mod portfolio;
mod problem;
mod propagator;
mod question;
mod rows;
mod search;
mod session;
mod solver;
mod speed_limit;
mod symmetry;
mod task;
#[cfg(test)]
mod tests;

pub use error::SolveError;
pub use outcome::{Answer, Event, Outcome, Scope};
pub use problem::{Goal, Problem, Shard, Size, Wanted};
pub use solver::solve;
pub use symmetry::{ParseSymmetryError, Symmetry};
