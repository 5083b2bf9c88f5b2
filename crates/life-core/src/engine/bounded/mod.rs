//! The engine for bounded grids: steps every cell of a rectangle, with a border fetched from across the edges.
//!
//! The rectangle is the whole grid, unless the cells keep far from its edges. Then, and along the endless side of a
//! tube, it is the cells' bounding box with a margin, and is laid out afresh before they can cross that.
//!
//! The border is 32 generations deep on a torus, and one elsewhere. A grid that comes back to an earlier state skips
//! whole cycles.

mod band;
mod bitmap;
mod cycle;

use rayon::prelude::*;

use self::band::{Pass, Scratch};
use self::bitmap::{Bitmap, WORD};
use self::cycle::CycleFinder;
use super::{Context, Request, Stepper, View, check_system_has};
use crate::geometry::Rect;
use crate::{Bounds, Cell, Error, Grid, Int, Pattern, budget};

/// The rows in a band when memory is short.
const FEW_ROWS: usize = 16;

pub(super) struct Bounded {
    grid: Grid,
    bitmap: Bitmap,
    /// The words that a step writes.
    next: Vec<u32>,
    cover: Cover,
}

/// How much of the grid the bitmap covers.
enum Cover {
    /// Cycles are looked for if memory allows.
    Whole(Option<CycleFinder<Vec<u32>>>),
    Part {
        /// The generations until a cell could reach the end of the margin.
        margin_left: u64,
        cycles: CycleFinder<Pattern>,
    },
}

/// The rows that are stepped together, and the depth of the border around them.
#[derive(Clone, Copy)]
struct BandSize {
    rows: usize,
    depth: usize,
}

impl Bounded {
    pub(super) fn new(pattern: &Pattern, grid: Grid, context: &Context) -> Result<Self, Error> {
        let margin = context.tuning().bounded.margin;
        let (area, is_whole) = area_to_step(pattern, grid, margin)?;
        let bytes = Bitmap::bytes_for(area);
        if bytes > budget::BITMAP.of(context.memory) {
            return Err(Error::OutOfMemory { limit: context.memory });
        }
        // Two bitmaps, a copy to find cycles, and as much again for the scratch space and the pattern.
        check_system_has(4 * bytes)?;
        let bitmap = Bitmap::new(area, pattern)?;
        let cover = if is_whole {
            let copy_fits = bytes <= budget::BITMAP_WITH_COPY.of(context.memory);
            Cover::Whole(copy_fits.then(|| CycleFinder::new(bitmap.words.clone())))
        } else {
            Cover::Part { margin_left: margin, cycles: CycleFinder::new(pattern.clone()) }
        };
        Ok(Self { grid, next: vec![0; bitmap.words.len()], bitmap, cover })
    }

    /// Lays the bitmap out afresh if its margin is used up. Gives the generations that can be skipped, if any.
    fn renew_margin(&mut self, request: &Request) -> Result<Option<Int>, Error> {
        let Cover::Part { margin_left: 0, cycles } = &mut self.cover else { return Ok(None) };
        let pattern = self.bitmap.pattern();
        let mut fresh = Self::new(&pattern, self.grid, request.context)?;
        let skipped = cycles.skippable(&pattern, request.context.tuning().bounded.margin, request.most);
        if let Cover::Part { cycles: fresh_cycles, .. } = &mut fresh.cover {
            std::mem::swap(fresh_cycles, cycles);
        }
        *self = fresh;
        Ok(skipped)
    }

    /// The fastest bands whose scratch space fits in memory.
    fn band_size(&self, context: &Context, threads: usize) -> Result<BandSize, Error> {
        let rows = self.bitmap.height.div_ceil(threads).min(context.tuning().bounded.rows_in_band);
        // Only on a torus is a deep border a true picture of the other side.
        let fastest = BandSize { rows, depth: if self.grid.is_torus() { WORD } else { 1 } };
        let smallest = BandSize { rows: rows.min(FEW_ROWS), depth: 1 };
        let bytes_per_thread = budget::BAND_SCRATCH.of(context.memory) / threads as u64;
        let fits = |size: &BandSize| Pass::scratch_bytes(&self.bitmap, size.rows, size.depth) <= bytes_per_thread;
        [fastest, smallest].into_iter().find(fits).ok_or(Error::OutOfMemory { limit: context.memory })
    }

    /// Advances by up to `most` generations, as many as one border allows. `done` is how many the request has had.
    fn pass(&mut self, most: u64, done: u64, request: &mut Request, threads: usize) -> Result<u64, Error> {
        let context = request.context;
        let BandSize { rows, depth } = self.band_size(context, threads)?;
        let generations = most.min(depth as u64);
        let pass = Pass {
            bitmap: &self.bitmap,
            grid: self.grid,
            kernel: &context.kernel,
            generations: generations as usize,
            odd: request.odd != (done % 2 == 1),
        };

        let words_in_band = rows * self.bitmap.words_per_row();
        let work_between_polls = context.tuning().bounded.work_between_polls / context.kernel.relative_cost();
        let bands_between_polls = work_between_polls as usize / (words_in_band * pass.generations);
        let bands_at_once = bands_between_polls.max(1).next_multiple_of(threads);
        let targets = self.next.chunks_mut(bands_at_once * words_in_band);
        for (first_band, target) in (0..).step_by(bands_at_once).zip(targets) {
            // A poll must be shown the generation that the request started from.
            if first_band > 0 && done == 0 {
                (request.poll)(&self.bitmap)?;
            }
            let step =
                |scratch: &mut Scratch, (index, target)| pass.step_band((first_band + index) * rows, target, scratch);
            if threads > 1 {
                target.par_chunks_mut(words_in_band).enumerate().for_each_init(Scratch::default, step);
            } else {
                let mut scratch = Scratch::default();
                target.chunks_mut(words_in_band).enumerate().for_each(|band| step(&mut scratch, band));
            }
        }
        std::mem::swap(&mut self.bitmap.words, &mut self.next);
        Ok(generations)
    }

    /// Makes passes until the request is met, a cycle is found, or it is time to poll.
    fn run(&mut self, request: &mut Request, threads: usize) -> Result<Int, Error> {
        let mut most = request.most.to_u64().unwrap_or(u64::MAX);
        if let Cover::Part { margin_left, .. } = self.cover {
            most = most.min(margin_left);
        }
        let work_between_polls = request.context.tuning().bounded.work_between_polls;
        let generations_between_polls = work_between_polls / self.work_per_generation(request.context);
        let mut done = 0;
        while done < most && (done as f64) < generations_between_polls {
            let elapsed = self.pass(most - done, done, request, threads)?;
            done += elapsed;
            match &mut self.cover {
                Cover::Part { margin_left, .. } => *margin_left -= elapsed,
                Cover::Whole(None) => {}
                Cover::Whole(Some(cycles)) => {
                    if let Some(skipped) = cycles.skippable(&self.bitmap.words, elapsed, &(request.most - done)) {
                        return Ok(skipped + done);
                    }
                }
            }
        }
        Ok(done.into())
    }

    /// In words under Conway's rule.
    fn work_per_generation(&self, context: &Context) -> f64 {
        let Bitmap { width, height, words, .. } = &self.bitmap;
        // A torus fetches its border by the word, once in many generations. Other grids fetch it cell by cell.
        let border = if self.grid.is_torus() { 8 * height } else { 32 * (height + width) };
        words.len() as f64 * context.kernel.relative_cost() + border as f64
    }
}

impl Stepper for Bounded {
    fn view(&self) -> &dyn View {
        &self.bitmap
    }

    fn advance(&mut self, request: &mut Request) -> Result<Int, Error> {
        if let Some(skipped) = self.renew_margin(request)? {
            return Ok(skipped);
        }
        let context = request.context;
        let work_per_pass = self.work_per_generation(context) * request.most.to_f64().min(WORD as f64);
        let is_worth_sharing = work_per_pass >= context.tuning().bounded.work_worth_sharing;
        match is_worth_sharing.then(|| context.workers().pool()).flatten() {
            Some(pool) => pool.install(|| self.run(request, pool.current_num_threads())),
            None => self.run(request, 1),
        }
    }
}

/// The cells that the bitmap for this pattern covers, and whether those are the whole grid.
fn area_to_step(pattern: &Pattern, grid: Grid, margin: u64) -> Result<(Rect, bool), Error> {
    let Bounds { left, right, bottom, top } = pattern.bounds().unwrap_or(Bounds::square(1));
    let widened =
        |by: u64| Bounds::new(&left - by, &right + by, &bottom - by, &top + by).to_rect().ok_or(Error::OutOfRange);
    // The border reaches further still, and has to stay within 64 bits too.
    widened(margin + 2 * WORD as u64)?;
    let Rect { low, high } = widened(margin)?;
    if grid.contains(low) && grid.contains(high) {
        return Ok((Rect { low, high }, false));
    }
    let columns = grid.columns().unwrap_or(low.x..=high.x);
    let rows = grid.rows().unwrap_or(low.y..=high.y);
    let area = Rect { low: Cell::new(*columns.start(), *rows.start()), high: Cell::new(*columns.end(), *rows.end()) };
    Ok((area, grid.width() > 0 && grid.height() > 0))
}
