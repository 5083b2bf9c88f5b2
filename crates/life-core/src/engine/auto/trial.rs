//! Starts tiles, and runs them until their speed shows.

use super::stopwatch::{Clock, timed_advance};
use crate::engine::lazy::LazyEngine;
use crate::engine::{Request, View};
use crate::{Error, Int};

/// Tiles sleep through whole multiples of this many generations.
const TILE_CYCLE: u64 = 8;
/// They do not sleep at all in their first cycle, and in the second they still make neighbors and start threads.
const WARM_UP: u64 = 2 * TILE_CYCLE;
/// Caches warm up too, so a measurement takes at least this share of the trial.
const SHARE_MEASURED: f64 = 1.0 / 3.0;
/// Tiles wake their threads only for a long advance, so a measurement also takes this many generations or seconds.
const AMPLE_GENERATIONS: u64 = 256;
const AMPLE_SECONDS: f64 = 2e-3;

pub(super) struct Trial {
    pub(super) tiles: LazyEngine,
    /// How far the tiles are ahead of the present generation.
    pub(super) generations: Int,
    pub(super) seconds: f64,
    /// The least seen. `None` if the request was too short to tell.
    pub(super) seconds_per_generation: Option<f64>,
}

impl Trial {
    /// The caller goes on seeing `present`, since the trial may be thrown away.
    pub(super) fn run(tiles: LazyEngine, present: &dyn View, request: &mut Request, now: Clock) -> Result<Self, Error> {
        let mut trial = Self { tiles, generations: Int::default(), seconds: 0.0, seconds_per_generation: None };
        let mut seconds_measured = 0.0;
        loop {
            let before = trial.generations.clone();
            let doubling = before.clone().max(WARM_UP.into());
            let most = &doubling.min(request.most - &before);
            let poll = &mut |_: &dyn View| (request.poll)(present);
            let part = &mut Request { most, odd: request.odd != before.is_odd(), context: request.context, poll };
            let (done, seconds) = timed_advance(&mut trial.tiles, part, now);
            trial.seconds += seconds;
            let done = done?;
            trial.generations += &done;

            if before >= WARM_UP.into() && *most >= TILE_CYCLE.into() {
                seconds_measured += seconds;
                let cost = seconds / done.to_f64();
                trial.seconds_per_generation = Some(trial.seconds_per_generation.map_or(cost, |least| least.min(cost)));
            }
            let is_ample = trial.generations >= AMPLE_GENERATIONS.into() || seconds_measured >= AMPLE_SECONDS;
            let is_measured = is_ample && seconds_measured >= SHARE_MEASURED * trial.seconds;
            if is_measured || trial.generations == *request.most {
                return Ok(trial);
            }
            (request.poll)(present)?;
        }
    }
}
