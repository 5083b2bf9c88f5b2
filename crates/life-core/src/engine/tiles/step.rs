//! The vector loop that steps the tiles that are awake, a batch at a time, and wakes those for the next step.

use std::sync::Mutex;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::map::{Links, NO_TILE, TileId};
use super::tile::{BitPlane, COLUMNS, Direction, LINKS, Reach, SIDE};
use super::waking::{Group, Waking, tiles_in};
use crate::engine::pages::prefetch;
use crate::kernel::batch::{self, MOST_LANES, Middles, Rows, StepRows};
use crate::kernel::states::{MOST_PLANES, States};
use crate::kernel::{Circuit, Job, Kernel, Lanes, vectorize};

/// What all threads share during one step.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) direction: Direction,
    pub(super) generations: usize,
    pub(super) odd: bool,
    /// Whether there are too many tiles for the cache.
    pub(super) prefetches: bool,
    pub(super) source: &'a [BitPlane],
    pub(super) links: &'a [Links],
}

/// Some of a step's tiles.
pub(super) struct Piece<'a> {
    pub(super) step: &'a Step<'a>,
    /// In rising order, so that a piece splits into two with separate targets.
    pub(super) groups: &'a [Group],
    pub(super) target: &'a mut [BitPlane],
    /// The place of `target[0]` in its layer.
    pub(super) target_start: usize,
}

impl Piece<'_> {
    /// Steps the tiles, and adds to `waking` those that the next step must compute.
    pub(super) fn run(self, waking: &mut Waking) {
        self.step.kernel.run(Stepping { piece: self, waking });
    }

    /// Runs in the current pool, halved until the parts have about `most_tiles`. There is a set for each thread.
    pub(super) fn run_shared(self, most_tiles: usize, wakings: &[Mutex<Waking>]) {
        let tiles = tiles_in(self.groups);
        if tiles <= most_tiles || self.groups.len() == 1 {
            let thread = rayon::current_thread_index().expect("shared steps run in the pool");
            return self.run(&mut wakings[thread].lock().expect("no thread panics with the lock"));
        }
        let Self { step, groups, target, target_start } = self;
        let middle = groups[0].tiles_before + tiles / 2;
        let first_count = groups.partition_point(|group| group.tiles_before + group.len() / 2 < middle);
        let (first_groups, second_groups) = groups.split_at(first_count.clamp(1, groups.len() - 1));
        let boundary = second_groups[0].first_tile as usize * step.kernel.states().planes();
        let (first_target, second_target) = target.split_at_mut(boundary - target_start);
        rayon::join(
            || Piece { step, groups: first_groups, target: first_target, target_start }.run_shared(most_tiles, wakings),
            || {
                Piece { step, groups: second_groups, target: second_target, target_start: boundary }
                    .run_shared(most_tiles, wakings)
            },
        );
    }
}

struct Stepping<'a> {
    piece: Piece<'a>,
    waking: &'a mut Waking,
}

impl Job for Stepping<'_> {
    type Vector<S: Simd> = S::u32s;

    /// Only the circuit's own loop is compiled for each circuit, which keeps the build short.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut circuit: impl Circuit<S::u32s>) {
        let step_rows = &mut |rows: &mut Rows<S::u32s>, needed, odd| {
            vectorize(
                simd,
                #[inline(always)]
                || batch::step(rows, &mut circuit, needed, odd),
            );
        };
        match self.piece.step.kernel.states() {
            States::Two => self.run_with_planes::<S, 1>(simd, step_rows),
            _ => self.run_with_planes::<S, MOST_PLANES>(simd, step_rows),
        }
    }
}

impl Stepping<'_> {
    /// With space for up to `PLANES` bit planes. Two-state rules get a loop of their own, free of the others' cost.
    #[inline(never)]
    fn run_with_planes<S: Simd, const PLANES: usize>(self, simd: S, step_rows: &mut StepRows<S::u32s>) {
        vectorize(
            simd,
            #[inline(always)]
            || self.run_batches::<S, S::u32s, PLANES>(simd, step_rows),
        );
    }

    #[inline(always)]
    fn run_batches<S: Simd, V: Lanes<S>, const PLANES: usize>(self, simd: S, step_rows: &mut StepRows<V>) {
        let Piece { step, groups, target, target_start } = self.piece;
        // A copy, which the compiler can keep in registers.
        let step = *step;
        let states = if PLANES == 1 { States::Two } else { step.kernel.states() };
        let planes = states.planes();
        let mut rows = [[V::splat(simd, 0); _]; PLANES];
        let mut windows = [[u32x8::splat(simd, 0); 4]; MOST_LANES];
        let mut tiles = groups.iter().flat_map(Group::tiles);
        let mut next_batch = Batch::take(&mut tiles, V::LEN);

        while next_batch.len > 0 {
            let batch = std::mem::replace(&mut next_batch, Batch::take(&mut tiles, V::LEN));
            let batch = batch.tiles();
            for (plane, rows) in rows[..planes].iter_mut().enumerate() {
                for (window, &tile) in windows.iter_mut().zip(batch) {
                    *window = step.window(simd, tile, planes, plane);
                }
                batch::fill(simd, rows, &windows);
            }
            if step.prefetches {
                for &tile in next_batch.tiles() {
                    let [_, end, _] = step.links[tile as usize];
                    prefetch_plane(step.source, tile as usize * planes);
                    prefetch_plane(step.source, end as usize * planes);
                    prefetch_plane(target, tile as usize * planes - target_start);
                }
            }
            if batch.len() > V::LEN / 2 {
                states.advance(&mut rows, step_rows, batch::HEIGHT, step.generations, step.odd);
            } else {
                for rows in &mut rows[..planes] {
                    batch::fold(rows);
                }
                states.advance(&mut rows, step_rows, batch::FOLDED_HEIGHT, step.generations, step.odd);
                for rows in &mut rows[..planes] {
                    batch::unfold(rows);
                }
            }
            const { assert!(LINKS * MOST_LANES <= u64::BITS as usize) };
            let mut missing_links = 0;
            for (plane, rows) in rows[..planes].iter_mut().enumerate() {
                let middles = Middles::new(simd, rows);
                for (lane, &tile) in (0..V::LEN).zip(batch) {
                    let stored = &mut target[tile as usize * planes + plane - target_start];
                    let reach = Reach::of_vectors(replace(simd, stored, &middles, lane), step.direction);
                    missing_links |= self.waking.add_reached(tile, step.links[tile as usize], reach) << (LINKS * lane);
                }
            }
            self.waking.add_missing(batch, missing_links);
        }
    }
}

/// The tiles in the lanes of a vector.
struct Batch {
    lanes: [TileId; MOST_LANES],
    len: usize,
}

impl Batch {
    #[inline(always)]
    fn take(tiles: &mut impl Iterator<Item = TileId>, most: usize) -> Self {
        let mut batch = Self { lanes: [NO_TILE; MOST_LANES], len: 0 };
        for (lane, tile) in batch.lanes[..most].iter_mut().zip(tiles) {
            *lane = tile;
            batch.len += 1;
        }
        batch
    }

    #[inline(always)]
    fn tiles(&self) -> &[TileId] {
        &self.lanes[..self.len]
    }
}

/// A plane lies on two cache lines, one with its first third and one with its last.
#[inline(always)]
fn prefetch_plane(planes: &[BitPlane], index: usize) {
    prefetch(&planes[index].0, 0);
    prefetch(&planes[index].0, 2);
}

/// Stores the middle of one lane's window, and gives the bits that this changes.
#[inline(always)]
fn replace<S: Simd, V: Lanes<S>>(simd: S, stored: &mut BitPlane, middles: &Middles<V>, lane: usize) -> [u32x8<S>; 3] {
    let mut changes = [u32x8::splat(simd, 0); 3];
    for (third, stored) in stored.0.iter_mut().enumerate() {
        let rows = middles.eight_rows(simd, lane, third) & COLUMNS;
        changes[third] = rows ^ u32x8::load_array_ref(simd, stored);
        rows.store_array(stored);
    }
    changes
}

impl Step<'_> {
    /// One plane of a tile, with the nearest eight columns and rows of its three neighbors.
    #[inline(always)]
    fn window<S: Simd>(&self, simd: S, tile: TileId, planes: usize, plane: usize) -> [u32x8<S>; 4] {
        let thirds_of = |tile: TileId| &self.source[tile as usize * planes + plane].0;
        let [side, end, corner] = self.links[tile as usize];
        let [own, side, end, corner] = [thirds_of(tile), thirds_of(side), thirds_of(end), thirds_of(corner)];
        match self.direction {
            Direction::NorthEast => [
                joined::<S, 4>(simd, &own[0], &side[0]),
                joined::<S, 4>(simd, &own[1], &side[1]),
                joined::<S, 4>(simd, &own[2], &side[2]),
                joined::<S, 4>(simd, &end[0], &corner[0]),
            ],
            Direction::SouthWest => [
                joined::<S, 20>(simd, &corner[2], &end[2]),
                joined::<S, 20>(simd, &side[0], &own[0]),
                joined::<S, 20>(simd, &side[1], &own[1]),
                joined::<S, 20>(simd, &side[2], &own[2]),
            ],
        }
    }
}

/// Eight rows of two tiles that lie side by side, from bit `FIRST` of the western one on.
#[inline(always)]
fn joined<S: Simd, const FIRST: u32>(simd: S, west: &[u32; 8], east: &[u32; 8]) -> u32x8<S> {
    u32x8::load_array_ref(simd, west) >> FIRST | u32x8::load_array_ref(simd, east) << (SIDE as u32 - FIRST)
}
