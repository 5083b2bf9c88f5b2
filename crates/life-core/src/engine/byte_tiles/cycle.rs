//! Notices when a long run comes back to an earlier pattern, in place or moved, by Brent's method.
//!
//! Unlike a bitmap, tiles are costly to compare, so this checks only now and then, and only in a long run.

use super::tile_map::TileMap;
use crate::engine::{Request, View};
use crate::{Bounds, Error, Int, Pattern, Rule, budget};

/// The fewest generations between two checks. It is even, because a rule may alternate.
const LEAST_INTERVAL: u64 = 16;
/// About the nanoseconds in which a check reads a cell.
const CELL_CHECK: f64 = 0.1;
const FIRST_LIFETIME: u64 = 256;
/// A run too short for this many lifetimes gains little from a cycle, and is spared the search.
const LIFETIMES_IN_RUN: u64 = 16;

/// Whole cycles that need not be computed.
pub(super) struct Jump {
    pub(super) generations: Int,
    /// The pattern after them, unless it is where it was.
    pub(super) moved: Option<Pattern>,
}

#[derive(Default)]
pub(super) struct CycleFinder(Option<Earlier>);

/// An earlier generation, replaced at doubling intervals. Meeting it again proves a cycle.
struct Earlier {
    pattern: Pattern,
    /// Far cheaper to compare than the pattern, and the same after a move.
    sum_of_states: u64,
    /// The generations since then.
    age: u64,
    /// The age at which it is replaced.
    lifetime: u64,
    /// The generations between two checks.
    interval: u64,
    /// The same once the sum has matched in vain, after which any check may have to copy the pattern out.
    wary_interval: u64,
}

impl CycleFinder {
    /// How far the engine may go before the next check.
    pub(super) fn generations_until_due(&self) -> u64 {
        self.0.as_ref().map_or(u64::MAX, |earlier| earlier.interval - earlier.age % earlier.interval)
    }

    pub(super) fn note_elapsed(&mut self, generations: u64) {
        if let Some(earlier) = &mut self.0 {
            earlier.age += generations;
        }
    }

    /// Compares the present generation with the earlier one, if that is due. `changed` tiles are awake, and each takes
    /// `tile_cost` nanoseconds.
    pub(super) fn check(
        &mut self,
        map: &TileMap,
        rule: &Rule,
        changed: usize,
        tile_cost: f64,
        request: &mut Request,
    ) -> Result<Option<Jump>, Error> {
        let lifetime = match &mut self.0 {
            None => FIRST_LIFETIME,
            Some(earlier) if earlier.age == 0 || earlier.age % earlier.interval != 0 => return Ok(None),
            Some(earlier) => {
                if let Some(jump) = earlier.jump(map, rule, request)? {
                    // What is left of the run is shorter than the cycle.
                    self.0 = None;
                    return Ok(Some(jump).filter(|jump| !jump.generations.is_zero()));
                } else if earlier.age < earlier.lifetime {
                    return Ok(None);
                }
                earlier.lifetime.saturating_mul(2)
            }
        };
        self.0 = None;
        // A check reads every tile, so the more of them sleep, the rarer it has to be.
        let tiles_for_each_awake = map.len() as f64 / changed.max(1) as f64;
        let check_as_share_of_step = map.layout.cells_in_tile() as f64 * CELL_CHECK / tile_cost;
        let interval_for = |steps: f64| LEAST_INTERVAL * (steps as u64).next_power_of_two();
        let interval = interval_for(tiles_for_each_awake * check_as_share_of_step);
        let wary_interval = interval_for(tiles_for_each_awake).max(interval);
        let is_long_run = *request.most >= lifetime.max(interval).saturating_mul(LIFETIMES_IN_RUN).into();
        if is_long_run && map.bytes() <= budget::BYTE_TILES_WITH_COPY.of(request.context.memory) {
            let pattern = map.export(request.poll)?;
            let sum_of_states = sum_of_states(map);
            self.0 = Some(Earlier { pattern, sum_of_states, age: 0, lifetime, interval, wary_interval });
        }
        Ok(None)
    }
}

impl Earlier {
    /// The whole cycles within the request, if the map holds this pattern again.
    fn jump(&mut self, map: &TileMap, rule: &Rule, request: &mut Request) -> Result<Option<Jump>, Error> {
        if sum_of_states(map) != self.sum_of_states {
            return Ok(None);
        }
        let shift = self.pattern.bounds().zip(map.bounds()).map_or(Some(Default::default()), |(then, now)| {
            shift_between(&then, &now).filter(|(dx, dy)| is_symmetry(rule, dx, dy))
        });
        let Some((dx, dy)) = shift else { return Ok(None) };
        let pattern = map.export(request.poll)?;
        if pattern != self.pattern.translated(&dx, &dy, u64::MAX)? {
            self.interval = self.wary_interval;
            return Ok(None);
        }
        let (cycles, rest) = request.most.div_mod_floor(&self.age.into()).expect("some generations have passed");
        let has_moved = !(dx.is_zero() && dy.is_zero());
        let moved = has_moved.then(|| pattern.translated(&(&dx * &cycles), &(&dy * &cycles), u64::MAX)).transpose()?;
        Ok(Some(Jump { generations: request.most - rest, moved }))
    }
}

fn sum_of_states(map: &TileMap) -> u64 {
    map.total(|state| state)
}

/// The move that takes one rectangle to the other, if they have the same size.
fn shift_between(then: &Bounds, now: &Bounds) -> Option<(Int, Int)> {
    let is_same_size = then.width() == now.width() && then.height() == now.height();
    is_same_size.then(|| (&now.left - &then.left, &now.bottom - &then.bottom))
}

/// Whether a pattern acts the same after this move.
fn is_symmetry(rule: &Rule, dx: &Int, dy: &Int) -> bool {
    let (width, height) = rule.grid().map_or((0, 0), |grid| (grid.width(), grid.height()));
    let is_along_open_sides = (width == 0 || dx.is_zero()) && (height == 0 || dy.is_zero());
    is_along_open_sides && !(rule.is_triangular() && (dx + dy).is_odd())
}
