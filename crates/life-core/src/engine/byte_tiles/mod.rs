//! The engine for every rule and every grid: square tiles with a byte for each cell, stepped one generation at a time.
//!
//! A tile keeps its even and its odd generation. If nothing within range of a row differs from two generations ago,
//! the row's next generation is the one that the tile still holds, so it sleeps. Still lifes and blinkers thus cost
//! nothing, even under a rule that alternates.
//!
//! A tile is 32 to 512 cells a side, by the rule's range. A long run that comes back to an earlier pattern, even a moved
//! one, skips whole cycles.

mod cycle;
mod gather;
mod layout;
#[cfg(test)]
mod tests;
mod tile_map;
mod view;

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use self::cycle::{CycleFinder, Jump};
use self::gather::{Scratch, TileStep};
use self::layout::{Change, Layout};
use self::tile_map::{TileId, TileMap};
use super::{Context, Request, Stepper, View};
use crate::window_step::WindowStep;
use crate::{Error, Int, Pattern, Rule, budget};

/// A thread that finishes early takes over pieces of another's tiles.
const PIECES_FOR_THREAD: usize = 8;

pub(super) struct ByteTiles {
    rule: Rule,
    step: Arc<WindowStep>,
    map: TileMap,
    /// The tiles that differ from two generations ago, and where.
    changed: Vec<(TileId, Change)>,
    /// The same for the generation being computed. A cancelled step leaves its part here, since the tiles that it
    /// has overwritten will not seem changed to the next attempt.
    next_changed: Vec<(TileId, Change)>,
    /// One for each thread.
    scratch: Vec<Mutex<Scratch>>,
    cycles: CycleFinder,
}

/// An awake tile. Its cells of the next generation are out of the map while they are written.
struct Task {
    tile: TileId,
    cells: Vec<u8>,
    changed: Change,
}

impl ByteTiles {
    pub(super) fn new(pattern: &Pattern, rule: &Rule, request: &mut Request) -> Result<Self, Error> {
        let context = request.context;
        let mut map = TileMap::new(Layout::new(rule, context.tuning().byte_tiles.least_side), context.memory)?;
        view::lay_out(pattern, rule, &mut map, request.poll)?;
        // The generation before the first is unknown, so neither of the first two steps can rely on it.
        let changed: Vec<_> = map.tiles().map(|tile| (tile, Change::across(map.layout.all_bands()))).collect();
        Ok(Self {
            rule: rule.clone(),
            step: context.resources.window_step(rule),
            map,
            next_changed: changed.clone(),
            changed,
            scratch: Vec::new(),
            cycles: CycleFinder::default(),
        })
    }

    /// About how many nanoseconds one tile takes.
    fn tile_cost(&self) -> f64 {
        self.map.layout.cells_in_tile() as f64 * self.step.cost()
    }

    fn generation_cost(&self) -> f64 {
        self.changed.len() as f64 * self.tile_cost()
    }

    /// Steps until it is time to poll. Every generation but the first is short enough to need no poll within it.
    fn run(&mut self, request: &mut Request, threads: usize) -> Result<u64, Error> {
        let tuning = request.context.tuning().byte_tiles;
        let most = request.most.to_u64().unwrap_or(u64::MAX).min(self.cycles.generations_until_due());
        let tiles_between_polls = (tuning.nanoseconds_between_polls / self.tile_cost()) as usize + 1;
        let mut tiles_left = request.context.work_per_advance((tiles_between_polls * threads) as f64) as usize;
        self.scratch.resize_with(threads, Mutex::default);
        // Tiles wake in about this order, so each thread gets one region and keeps it in its cache.
        self.changed.sort_by_key(|&(tile, _)| self.map.tile(tile).place);
        for done in 0..most {
            let awake = match self.wake() {
                Ok(awake) if done == 0 || (1..=tiles_left).contains(&awake.len()) => awake,
                Err(error) if done == 0 => return Err(error),
                _ => return Ok(done),
            };
            let odd_generation = request.odd != (done % 2 == 1);
            for (index, tiles) in awake.chunks(tiles_between_polls * threads).enumerate() {
                if index > 0 {
                    (request.poll)(&self.map)?;
                }
                let is_shared =
                    threads > 1 && tiles.len() as f64 * self.tile_cost() >= tuning.nanoseconds_worth_sharing;
                self.step_tiles(tiles, odd_generation, is_shared);
            }
            tiles_left = tiles_left.saturating_sub(awake.len());
            self.map.flip();
            std::mem::swap(&mut self.changed, &mut self.next_changed);
            self.next_changed.clear();
        }
        Ok(most)
    }

    /// The tiles to step. Empty tiles are freed first, now and then or if memory runs short.
    fn wake(&mut self) -> Result<Vec<TileId>, Error> {
        if !self.map.is_due_for_sweep()
            && let Ok(awake) = self.map.wake_around(&self.changed)
        {
            return Ok(awake);
        }
        self.map.sweep(self.changed.iter().chain(&self.next_changed).map(|&(tile, _)| tile));
        self.map.wake_around(&self.changed)
    }

    fn step_tiles(&mut self, tiles: &[TileId], odd_generation: bool, is_shared: bool) {
        let take =
            |&tile: &TileId| Task { tile, cells: std::mem::take(self.map.next_mut(tile)), changed: Change::default() };
        let mut tasks: Vec<Task> = tiles.iter().map(take).collect();

        let step = TileStep { map: &self.map, rule: &self.rule, step: &self.step, odd_generation };
        let run = |tasks: &mut [Task], thread: usize| {
            let scratch = &mut self.scratch[thread].lock().unwrap_or_else(PoisonError::into_inner);
            tasks.iter_mut().for_each(|task| task.changed = step.run(task.tile, &mut task.cells, scratch));
        };
        if is_shared {
            let piece = tasks.len().div_ceil(PIECES_FOR_THREAD * self.scratch.len());
            let pieces = tasks.par_chunks_mut(piece).with_max_len(1);
            pieces.for_each(|tasks| run(tasks, rayon::current_thread_index().unwrap_or(0)));
        } else {
            run(&mut tasks, 0);
        }

        for Task { tile, cells, changed } in tasks {
            *self.map.next_mut(tile) = cells;
            self.next_changed.extend((changed.anywhere != 0).then_some((tile, changed)));
        }
    }

    /// The generations that can be passed over because the pattern repeats, if any.
    fn skip_cycles(&mut self, request: &mut Request) -> Result<Option<Int>, Error> {
        if self.changed.is_empty() {
            let pairs = request.most - u64::from(request.most.is_odd());
            return Ok(Some(pairs).filter(|pairs| !pairs.is_zero()));
        }
        match self.cycles.check(&self.map, &self.rule, self.changed.len(), self.tile_cost(), request)? {
            None => Ok(None),
            Some(Jump { generations, moved }) => {
                if let Some(pattern) = moved {
                    let Request { most, odd, context, .. } = *request;
                    let poll = &mut |_: &dyn View| (request.poll)(&self.map);
                    *self = Self::new(&pattern, &self.rule, &mut Request { most, odd, context, poll })?;
                }
                Ok(Some(generations))
            }
        }
    }
}

impl Stepper for ByteTiles {
    fn view(&self) -> &dyn View {
        &self.map
    }

    fn shareable_work(&self, context: &Context) -> f64 {
        self.generation_cost() / context.tuning().byte_tiles.nanoseconds_worth_sharing
    }

    fn advance(&mut self, request: &mut Request) -> Result<Int, Error> {
        self.map.memory = request.context.memory;
        if let Some(skipped) = self.skip_cycles(request)? {
            return Ok(skipped);
        }
        let context = request.context;
        let tuning = context.tuning().byte_tiles;
        let generation_cost = self.generation_cost();
        let is_worth_sharing = generation_cost >= tuning.nanoseconds_worth_sharing
            && generation_cost * request.most.to_f64() >= tuning.nanoseconds_worth_waking;
        let has_room = |threads: usize| {
            self.map.layout.scratch_bytes() * (threads as u64 - 1) <= budget::WINDOW_SCRATCH.of(context.memory)
        };
        let pool = is_worth_sharing.then(|| context.workers().pool()).flatten();
        let done = match pool.filter(|pool| has_room(pool.current_num_threads())) {
            Some(pool) => pool.install(|| self.run(request, pool.current_num_threads())),
            None => self.run(request, 1),
        }?;
        self.cycles.note_elapsed(done);
        Ok(done.into())
    }
}
