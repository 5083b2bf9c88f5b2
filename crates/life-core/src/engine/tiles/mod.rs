//! The engine for chaos: steps only those tiles whose surroundings have changed.
//!
//! A tile is 24×24 cells. With eight columns and rows from three neighbors it fills a 32×32 window, whose middle
//! 24×24 is known four generations later. That middle lies four cells north-east of the tile, so the next step
//! takes its neighbors from the south-west, and the grid moves back.
//!
//! The two grids are two layers, and a step overwrites what the step before last left there. A tile whose window
//! is as it was then would get what it already has, so it sleeps: still lifes and blinkers cost nothing.
//!
//! Windows go through the kernel in batches, one in each lane, so no cell crosses lanes; in a batch that is half empty,
//! each is spread over two. Once enough tiles are awake they are split among threads, each of which notes the next
//! step's tiles in a set of its own. There is no tree: drawing looks up the tiles in view, or passes once over them all.

mod map;
mod planes;
mod step;
mod tile;
mod view;
mod waking;

use std::sync::Mutex;

use self::map::{TileId, TileMap};
use self::step::{Piece, Step};
use self::tile::{Direction, LINKS};
use self::waking::{GROUP, Group, Waking, tiles_in};
use super::{Context, Request, Stepper, View};
use crate::kernel::batch::{MARGIN, MOST_LANES};
use crate::{Error, Int, Pattern};

/// Several pieces for each thread let the others help one that falls behind.
const PIECES_PER_THREAD: usize = 4;

/// What a step does to a window. A tile may sleep only through steps of one kind.
#[derive(Clone, Copy, PartialEq, Eq)]
struct StepKind {
    generations: usize,
    /// Whether it starts at an odd generation of a rule that alternates.
    odd: bool,
}

pub(super) struct Tiles {
    map: TileMap,
    /// Of the next step, which reads the layer that holds the present generation.
    direction: Direction,
    /// The tiles of the latest step.
    awake: Vec<Group>,
    /// The tiles of the next step.
    waking: Waking,
    /// For each thread of the pool, its additions to those.
    thread_wakings: Vec<Mutex<Waking>>,
    /// For each direction, its last complete step.
    last_step: [Option<StepKind>; 2],
    /// The number of tiles at which to look for empty ones again.
    next_sweep: usize,
}

impl Tiles {
    pub(super) fn new(pattern: &Pattern, request: &mut Request) -> Result<Self, Error> {
        let mut map = TileMap::new(request.context.kernel.states().planes(), request.context.memory);
        view::lay_out(pattern, &mut map, request.poll)?;
        Ok(Self {
            map,
            direction: Direction::NorthEast,
            awake: Vec::new(),
            waking: Waking::default(),
            thread_wakings: Vec::new(),
            last_step: [None; 2],
            next_sweep: 0,
        })
    }

    /// Steps until `most` generations or the work of one advance are done, counting the former in `done`.
    fn run(&mut self, most: u64, done: &mut u64, request: &mut Request, threads: usize) -> Result<(), Error> {
        let context = request.context;
        let work_between_polls = context.tuning().tiles.work_between_polls * threads as f64;
        let tiles_between_polls = (work_between_polls / context.kernel.relative_cost()) as usize;
        let groups_between_polls = tiles_between_polls.div_ceil(GROUP);
        let tiles_per_advance = context.work_per_advance(tiles_between_polls as f64);
        let mut tiles_stepped = 0;
        while *done < most && (tiles_stepped as f64) < tiles_per_advance {
            let kind = StepKind::new(most - *done, request);
            // Until this step is complete, neither `waking` nor the layer that it writes tells what may sleep.
            let mut last_step = std::mem::take(&mut self.last_step);
            self.choose_tiles(last_step[self.direction as usize] == Some(kind), context)?;
            if threads > 1 {
                self.prepare_threads(threads)?;
            }
            for start in (0..self.awake.len()).step_by(groups_between_polls) {
                if start > 0 && *done == 0 {
                    (request.poll)(self)?;
                }
                self.step_groups(start, groups_between_polls, kind, context, threads);
            }
            last_step[self.direction as usize] = Some(kind);
            self.last_step = last_step;
            self.direction = self.direction.opposite();
            *done += kind.generations as u64;
            // A step also fills up its last batch, and looks over the bits of the tiles that sleep.
            tiles_stepped += tiles_in(&self.awake) + MOST_LANES + self.map.end() / (64 * GROUP);
        }
        Ok(())
    }

    /// Steps up to `count` groups of awake tiles, from the one at `start`.
    fn step_groups(&mut self, start: usize, count: usize, kind: StepKind, context: &Context, threads: usize) {
        let groups = &self.awake[start..self.awake.len().min(start + count)];
        let (source, target) = self.map.source_and_target(self.direction);
        let step = Step {
            kernel: &context.kernel,
            direction: self.direction,
            generations: kind.generations,
            odd: kind.odd,
            prefetches: tiles_in(&self.awake) > context.tuning().tiles.tiles_in_cache,
            source: &source.cells,
            links: &source.links,
        };
        let whole = Piece { step: &step, groups, target, target_start: 0 };
        if threads == 1 {
            return whole.run(&mut self.waking);
        }
        let fewest_tiles = (context.tuning().tiles.tiles_worth_sharing / 2) as f64 / context.kernel.relative_cost();
        let most_tiles = (tiles_in(groups) / (PIECES_PER_THREAD * threads)).max(fewest_tiles as usize);
        whole.run_shared(most_tiles, &self.thread_wakings);
        for waking in &mut self.thread_wakings {
            self.waking.take_from(waking.get_mut().expect("no thread panics with the lock"));
        }
    }

    /// Lists the tiles that the next step must compute, and makes those that are missing.
    fn choose_tiles(&mut self, may_sleep: bool, context: &Context) -> Result<(), Error> {
        if may_sleep {
            while let Some((tile, link)) = self.waking.missing_neighbors.pop() {
                self.wake_neighbor(tile, link)?;
            }
        } else {
            self.wake_all()?;
        }
        if self.map.len() >= self.next_sweep {
            self.map.free_empty(|tile| self.waking.contains(tile));
            let growth = (self.map.len() / 4).max(context.tuning().tiles.tiles_between_sweeps);
            self.next_sweep = self.map.len() + growth;
        }
        self.waking.drain_into(&mut self.awake);
        Ok(())
    }

    /// Wakes every tile, and every missing one whose window is not empty.
    fn wake_all(&mut self) -> Result<(), Error> {
        self.waking.missing_neighbors.clear();
        self.waking.cover(self.map.end())?;
        for tile in 0..self.map.end() as TileId {
            if self.map.exists(tile) {
                self.waking.insert(tile);
                let reached = self.map.tile(tile, self.direction).reached_links(self.direction.opposite());
                (0..LINKS).filter(|&link| reached[link]).try_for_each(|link| self.wake_neighbor(tile, link))?;
            }
        }
        Ok(())
    }

    /// Wakes a neighbor that sees this tile in the next step, after making it if it is missing.
    fn wake_neighbor(&mut self, tile: TileId, link: usize) -> Result<(), Error> {
        let neighbor = self.map.neighbor_or_add(tile, self.direction.opposite(), link)?;
        self.waking.cover(self.map.end())?;
        self.waking.insert(neighbor);
        Ok(())
    }

    fn work_per_step(&self, context: &Context) -> f64 {
        let tiles = if self.last_step[0].is_some() { tiles_in(&self.awake) } else { self.map.len() };
        tiles as f64 * context.kernel.relative_cost()
    }

    fn prepare_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.thread_wakings.resize_with(threads, Mutex::default);
        for waking in &mut self.thread_wakings {
            waking.get_mut().expect("no thread panics with the lock").cover(self.map.end())?;
        }
        Ok(())
    }
}

impl StepKind {
    /// The longest step of at most this many generations. Only a request's last step can be an odd number.
    fn new(most: u64, request: &Request) -> Self {
        Self { generations: most.min(MARGIN as u64) as usize, odd: request.odd && request.context.kernel.alternates() }
    }
}

impl Stepper for Tiles {
    fn view(&self) -> &dyn View {
        self
    }

    fn shareable_work(&self, context: &Context) -> f64 {
        self.work_per_step(context) / context.tuning().tiles.tiles_worth_sharing as f64
    }

    fn advance(&mut self, request: &mut Request) -> Result<Int, Error> {
        let context = request.context;
        self.map.memory = context.memory;
        let most = request.most.to_u64().unwrap_or(u64::MAX);
        let is_asleep = self.awake.is_empty() && self.last_step == [Some(StepKind::new(u64::MAX, request)); 2];
        if is_asleep && most >= 2 * MARGIN as u64 {
            // Each two steps, of eight generations, change nothing.
            return Ok(request.most >> 3 << 3);
        }

        let is_worth_waking = self.work_per_step(context) * most as f64 >= context.tuning().tiles.work_worth_waking;
        let is_worth_sharing = self.shareable_work(context) >= 1.0 && is_worth_waking;
        let mut done = 0;
        let outcome = match is_worth_sharing.then(|| context.workers().pool()).flatten() {
            Some(pool) => pool.install(|| self.run(most, &mut done, request, pool.current_num_threads())),
            None => self.run(most, &mut done, request, 1),
        };
        match outcome {
            // An error after some progress comes again on the next advance.
            Err(error) if done == 0 => Err(error),
            _ => Ok(done.into()),
        }
    }
}
