//! Finds the isolated copies of an object in a pattern.

mod edges;
mod tree;
mod variant;

use std::ops::ControlFlow;

use self::edges::Edges;
use self::variant::{Variant, Variants};
use super::simulation::Simulator;
use super::{Isometry, Limit};
use crate::{Error, Int, Pattern, Snapshot, budget};

/// About what a match needs if its coordinates fit in 64 bits, in a list that doubles as it grows.
const BYTES_PER_MATCH: u64 = 2 * size_of::<Match>() as u64 + 64;

/// The copies of an object in a pattern.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Found {
    /// How many there are.
    pub count: Int,
    /// As many of them as were asked for and fit in memory, from top to bottom and then from left to right.
    pub matches: Vec<Match>,
    /// The object's period, if it has one. If not, only the phase given was looked for.
    pub period: Option<u64>,
}

/// One copy of an object.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match {
    /// The left edge of its cells. On a bounded grid, those that are then past an edge lie across it.
    pub x: Int,
    /// Their top edge.
    pub y: Int,
    /// How the object is turned to make it. Of several ways, this is the one with the least phase.
    pub orientation: Isometry,
    /// By how many generations the object is advanced.
    pub phase: u64,
}

/// The inner error is a limit that the object passes.
pub(super) fn find(
    simulator: &mut Simulator,
    object: &Snapshot,
    pattern: &Pattern,
    max_matches: usize,
) -> Result<Result<Found, Limit>, Error> {
    let is_odd = object.generation.is_odd();
    let variants = match simulator.unbounded(|simulator| Variants::of(simulator, &object.pattern, is_odd))? {
        Ok(variants) => variants,
        Err(limit) => return Ok(Err(limit)),
    };
    let rule = simulator.space.rule.clone();
    let max_matches = max_matches.min(matches_that_fit(pattern, simulator.memory()));
    let (mut count, mut matches) = (Int::default(), Vec::new());
    if let Some(grid) = rule.grid() {
        // The count from the tree is for the plane, and so is wrong about what reaches an edge.
        let edges = Edges::new(grid, &variants, pattern, simulator.memory())?;
        matches = edges.copies(simulator)?;
        count = Int::from(matches.len()) - edges.count_on_plane(simulator)?;
        matches.truncate(max_matches);
    }
    let mut list = |variant: &Variant, x: Int, y: Int| {
        if matches.len() == max_matches {
            return ControlFlow::Break(());
        }
        if !rule.grid().is_some_and(|grid| edges::are_reached(&grid, variant, &x, &y)) {
            matches.push(variant.at(x + variant.rect.low.x, y + variant.rect.high.y));
        }
        ControlFlow::Continue(())
    };
    count += simulator.unbounded(|simulator| tree::copies(simulator, &rule, &variants, pattern, &mut list))?;
    matches.sort_unstable_by(|a, b| b.y.cmp(&a.y).then_with(|| a.x.cmp(&b.x)));
    Ok(Ok(Found { count, matches, period: variants.period }))
}

fn matches_that_fit(pattern: &Pattern, memory: u64) -> usize {
    let bytes_of_digits = 2 * u64::from(pattern.root().level / 8);
    usize::try_from(budget::MATCHES.of(memory) / (BYTES_PER_MATCH + bytes_of_digits)).unwrap_or(usize::MAX)
}
