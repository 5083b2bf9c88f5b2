//! Starts tiles, and runs them until their speed shows.

use super::stopwatch::{Clock, timed_advance};
use crate::engine::lazy::LazyEngine;
use crate::engine::{Request, View};
use crate::{Error, Int};

/// Tiles sleep through whole multiples of this many generations, and not at all during the first.
const TILE_CYCLE: u64 = 8;
/// A shorter advance, in seconds, says more about the caches than about the tiles.
const SHORTEST_MEASUREMENT: f64 = 50e-6;
/// In their second cycle, tiles are still making their neighbors, and run on one thread.
const SECOND_CYCLE_SLOWNESS: f64 = 2.0;

pub(super) struct Trial {
    pub(super) tiles: LazyEngine,
    /// How far the tiles are ahead of the present generation.
    pub(super) generations: Int,
    pub(super) seconds: f64,
    /// `None` if the request was too short to tell.
    pub(super) seconds_per_generation: Option<f64>,
}

impl Trial {
    /// The caller goes on seeing `present`, since the trial may be thrown away.
    pub(super) fn run(tiles: LazyEngine, present: &dyn View, request: &mut Request, now: Clock) -> Result<Self, Error> {
        let mut trial = Self { tiles, generations: Int::default(), seconds: 0.0, seconds_per_generation: None };
        loop {
            let before = trial.generations.clone();
            let doubling = before.clone().max(TILE_CYCLE.into());
            let most = &doubling.min(request.most - &before);
            let poll = &mut |_: &dyn View| (request.poll)(present);
            let part = &mut Request { most, odd: request.odd != before.is_odd(), context: request.context, poll };
            let (done, seconds) = timed_advance(&mut trial.tiles, part, now);
            trial.seconds += seconds;
            let done = done?;
            trial.generations += &done;

            let shows_speed = before >= TILE_CYCLE.into() && *most >= TILE_CYCLE.into();
            if shows_speed {
                let slowness = if before < (2 * TILE_CYCLE).into() { SECOND_CYCLE_SLOWNESS } else { 1.0 };
                trial.seconds_per_generation = Some(seconds / slowness / done.to_f64());
            }
            if trial.generations == *request.most || shows_speed && seconds >= SHORTEST_MEASUREMENT {
                return Ok(trial);
            }
            (request.poll)(present)?;
        }
    }
}
