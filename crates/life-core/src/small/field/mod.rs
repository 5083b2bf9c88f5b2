//! A bitmap of fixed size on which one soup after another runs, and where only the parts that change cost time.
//!
//! The field is cut into upright *strips* 24 cells wide, and each strip into *lanes* of four rows. A *run* of lanes,
//! with four more cells on every side, tells what it is four generations later. Only the runs that are awake are
//! stepped, and they fit a patch of activity more closely than tiles would.
//!
//! There are two layers, and a step overwrites what the step before last left. A lane whose surroundings are as they
//! were then would get what it already has, so it sleeps: anything of period 1, 2, 4 or 8 costs nothing.

mod batch;
mod checkpoint;
mod dying;
mod lane_set;
mod step;

use std::ops::Range;
use std::sync::Arc;

pub(super) use self::checkpoint::Checkpoint;
pub(crate) use self::dying::bytes_for_dying;
use self::lane_set::{BAND, LaneSet, Run};
use self::step::{Scratch, Steps};
use super::shape::{Shape, countdown_planes};
use crate::geometry::Rect;
use crate::kernel::Kernel;
use crate::kernel::states::States;
use crate::{Cell, StateCell};

const STRIPS: usize = 64;
const BANDS: usize = 7;
const LANES: usize = BANDS * BAND;
const STRIP_WIDTH: u32 = 24;
const LANE_HEIGHT: usize = 4;
/// The generations in a full step, and so the columns that a strip needs on each side.
const MARGIN: u32 = 4;
/// The bits of a word that hold its strip's cells.
const COLUMNS: u32 = ((1 << STRIP_WIDTH) - 1) << MARGIN;

pub(super) const WIDTH: usize = STRIPS * STRIP_WIDTH as usize;
pub(super) const HEIGHT: usize = LANES * LANE_HEIGHT;
/// Where a soup's origin goes: the middle of a band, and with 16 columns in the middle of a strip.
pub(super) const CENTER: Cell = Cell::new(WIDTH as i64 / 2 + 4, HEIGHT as i64 / 2);
/// Two full steps, after which a sleeping field is as it was.
pub(super) const SLEEP_PERIOD: u64 = 2 * MARGIN as u64;
/// The most generations in one advance.
pub(super) const LONGEST_ADVANCE: u64 = 32;
/// While the cells keep within this, the longest advance reads nothing past the edge.
pub(super) const ROOM: Rect = Rect { low: Cell::new(96, 96), high: Cell::new(WIDTH as i64 - 97, HEIGHT as i64 - 97) };

/// Bit `MARGIN + i` of `layer[s][r][l]` is cell `(24 * s + i, 4 * l + r)`. The spare lanes are read with the last run, and
/// keep its rows from competing for the same places in the processor's cache.
type Layer = [[[u32; LANES + 24]; LANE_HEIGHT]; STRIPS];

/// The cells `(x + i, y)` for each bit `i`, where `x` is the left edge of a strip.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Word {
    pub x: u16,
    pub y: u16,
    pub bits: u32,
}

pub(super) struct Field {
    kernel: Arc<Kernel>,
    /// The present generation, and that of one step before.
    layers: [Box<Layer>; 2],
    /// The same for each plane of the [`dying`] cells, under a rule of this many states.
    countdowns: Vec<[Box<Layer>; 2]>,
    states: u16,
    /// The lanes to compute in the next step, and in the one after.
    awake: [Box<LaneSet>; 2],
    /// Every lane that has been awake, which covers all live cells and their surroundings.
    used: LaneSet,
    /// The union of `used.lanes` over all strips.
    used_lanes: [u64; BANDS],
    time: u64,
    scratch: Scratch,
}

impl Field {
    pub fn new(kernel: Arc<Kernel>) -> Self {
        let states = if let States::Generations { count } = kernel.states() { count } else { 2 };
        let layers = || [(); 2].map(|()| vec![[[0; _]; _]; STRIPS].try_into().expect("there is one for each strip"));
        Self {
            kernel,
            layers: layers(),
            countdowns: (0..countdown_planes(states)).map(|_| layers()).collect(),
            states,
            awake: [(); 2].map(|()| Box::new(LaneSet::EMPTY)),
            used: LaneSet::EMPTY,
            used_lanes: [0; BANDS],
            time: 0,
            scratch: Scratch::new(countdown_planes(states)),
        }
    }

    /// Makes the field empty, at generation 0.
    pub fn clear(&mut self) {
        self.used.for_each_run(|run| {
            for layer in self.layers.iter_mut().chain(self.countdowns.as_flattened_mut()) {
                layer[run.strip].iter_mut().for_each(|row| row[run.first..][..run.length].fill(0));
            }
        });
        self.awake.iter_mut().for_each(|lanes| lanes.clear());
        self.used.clear();
        self.used_lanes = [0; BANDS];
        self.time = 0;
    }

    pub fn time(&self) -> u64 {
        self.time
    }

    pub fn is_asleep(&self) -> bool {
        self.awake.iter().all(|lanes| lanes.is_empty())
    }

    /// Adds cells where none is dying. They lie within `rect`, which is within [`ROOM`].
    pub fn add(&mut self, cells: impl Iterator<Item = impl Into<StateCell>>, rect: Rect) {
        for cell in cells.map(Into::into) {
            let (word, bit) = self.word_of(cell.place);
            *word |= bit;
            if cell.state > 1 {
                self.set_countdown(cell.place, cell.countdown(self.states));
            }
        }
        self.wake(rect);
    }

    /// Makes cells dead. They lie within `rect`.
    pub fn remove(&mut self, cells: impl Iterator<Item = Cell>, rect: Rect) {
        for cell in cells {
            let (word, bit) = self.word_of(cell);
            *word &= !bit;
            self.set_countdown(cell, 0);
        }
        self.wake(rect);
    }

    /// Whether all the cells are live, and none is listed twice. They lie within [`ROOM`].
    pub fn has_each_once(&mut self, cells: &[Cell]) -> bool {
        let take = |cell: &&Cell| {
            let (word, bit) = self.word_of(**cell);
            std::mem::replace(word, *word & !bit) & bit != 0
        };
        let taken = cells.iter().take_while(take).count();
        for &cell in &cells[..taken] {
            let (word, bit) = self.word_of(cell);
            *word |= bit;
        }
        taken == cells.len()
    }

    fn word_of(&mut self, cell: Cell) -> (&mut u32, u32) {
        let (x, y) = (cell.x as u32, cell.y as usize);
        let word = &mut self.layers[0][(x / STRIP_WIDTH) as usize][y % LANE_HEIGHT][y / LANE_HEIGHT];
        (word, 1 << (MARGIN + x % STRIP_WIDTH))
    }

    /// An edited layer no longer follows from the other, so both have to be computed anew around the edit.
    fn wake(&mut self, edited: Rect) {
        let (strips, lanes) = strips_and_lanes(edited.grown(MARGIN.into()));
        for lane in lanes {
            let (band, bit) = (lane / BAND, 1 << (lane % BAND));
            self.used_lanes[band] |= bit;
            for strip in strips.clone() {
                self.used.insert_in_band(band, strip, bit);
                self.awake.iter_mut().for_each(|lanes| lanes.insert_in_band(band, strip, bit));
            }
        }
    }

    /// Advances by a multiple of [`SLEEP_PERIOD`], up to [`LONGEST_ADVANCE`]. The field must [have room](Self::has_room).
    pub fn advance(&mut self, generations: u64) {
        if self.is_asleep() {
            self.time += generations;
        } else {
            self.run(generations / u64::from(MARGIN), MARGIN);
        }
    }

    /// Lets [`step`](Self::step) follow [`advance`](Self::advance), whose layers are further apart in time.
    pub fn wake_all(&mut self) {
        self.awake.iter_mut().for_each(|lanes| lanes.insert_all(&self.used));
    }

    /// Advances by one generation. The field must [have room](Self::has_room).
    pub fn step(&mut self) {
        self.run(1, 1);
    }

    fn run(&mut self, count: u64, generations: u32) {
        Arc::clone(&self.kernel).run(Steps { field: self, count, generations });
    }

    /// A rectangle around every cell that has been live. Something must have been added.
    pub fn reach(&self) -> Rect {
        let strips = self.used.strips.iter().fold(0, |all, strips| all | strips);
        let is_used = |lanes: &u64| *lanes != 0;
        let lowest = self.used_lanes.iter().position(is_used).expect("the field has been used");
        let highest = self.used_lanes.iter().rposition(is_used).unwrap_or(lowest);
        let first = lowest * BAND + self.used_lanes[lowest].trailing_zeros() as usize;
        let last = highest * BAND + self.used_lanes[highest].ilog2() as usize;
        rect_of(strips.trailing_zeros() as usize..strips.ilog2() as usize + 1, first..last + 1)
    }

    pub fn has_room(&self) -> bool {
        ROOM.encloses(self.reach())
    }

    /// A rectangle around the live cells of `rect`, if it has any. Both are rounded outward to whole lanes.
    pub fn live_rect_in(&self, rect: Rect) -> Option<Rect> {
        /// Enough lanes for the surroundings of a small ship. A loop of fixed length has no end to mispredict.
        const SCANNED: usize = 12;
        let (strips, lanes) = strips_and_lanes(rect);
        let mut found: Option<Rect> = None;
        for strip in strips {
            let left = (strip * STRIP_WIDTH as usize) as i64 - i64::from(MARGIN);
            let mask = u32::MAX << (rect.low.x - left).max(0) & u32::MAX >> (left + 31 - rect.high.x).max(0);
            for start in lanes.clone().step_by(SCANNED) {
                let [a, b, c, d] = self.layers[0][strip].each_ref().map(|row| &row[start..start + SCANNED]);
                let count = (lanes.end - start) as i32;
                let in_lane = |i: usize| (a[i] | b[i] | c[i] | d[i]) & if (i as i32) < count { mask } else { 0 };
                let columns = (0..SCANNED).fold(0, |columns, i| columns | in_lane(i));
                let Some(across) = Rect::around_bits(left, 0, columns) else { continue };
                let live = (0..SCANNED).fold(0, |live, i| live | u32::from(in_lane(i) != 0) << i);
                let low = across.low.shifted(0, row_of(start + live.trailing_zeros() as usize));
                let high = across.high.shifted(0, row_of(start + live.ilog2() as usize + 1) - 1);
                found = Some(found.map_or(Rect { low, high }, |found| found.joined(Rect { low, high })));
            }
        }
        found
    }

    /// The live cells of `rect`, which has some and is at most [`Shape::MAX_WIDTH`] wide, and their corner.
    pub fn shape_in(&self, rect: Rect) -> (Shape, Cell) {
        let (strips, _) = strips_and_lanes(rect);
        let columns = u64::MAX >> (63 - (rect.high.x - rect.low.x));
        let row = |y: usize| {
            let words = strips.clone().map(|strip| self.layers[0][strip][y % LANE_HEIGHT][y / LANE_HEIGHT] >> MARGIN);
            let bits = words.rev().fold(0, |bits, word| bits << STRIP_WIDTH | u128::from(word));
            (bits >> (rect.low.x as u32 % STRIP_WIDTH)) as u64 & columns
        };
        let mut rows: Vec<u64> = (rect.low.y as usize..=rect.high.y as usize).map(row).collect();
        let (rows, offset) = Shape::trim(&mut rows);
        let corner = rect.low.shifted(offset.x, offset.y);
        (self.with_states(rows, corner), corner)
    }

    /// Lists the stretches of a strip that are changing, and that are at most `height` cells high.
    pub fn list_changing(&self, height: i64, rects: &mut Vec<Rect>) {
        rects.clear();
        self.awake[0].for_each_run(|Run { strip, first, length }| {
            if row_of(length) <= height {
                rects.push(rect_of(strip..strip + 1, first..first + length));
            }
        });
    }

    /// Lists the words that have live cells, in an order that depends only on their places.
    pub fn list_words(&self, words: &mut Vec<Word>) {
        words.clear();
        self.used.for_each_run(|Run { strip, first, length }| {
            let x = (strip * STRIP_WIDTH as usize) as u16;
            for lane in first..first + length {
                let rows = self.layers[0][strip].each_ref().map(|row| row[lane] >> MARGIN);
                if rows != [0; LANE_HEIGHT] {
                    let lane_words = (row_of(lane) as u16..).zip(rows).map(|(y, bits)| Word { x, y, bits });
                    words.extend(lane_words.filter(|word| word.bits != 0));
                }
            }
        });
    }

    pub fn population(&self) -> u64 {
        let mut population = 0;
        self.used.for_each_run(|run| population += words_in(&self.layers[0], run).map(u32::count_ones).sum::<u32>());
        population.into()
    }

    /// A hash of the parts that are changing.
    pub fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut hash = 0;
        self.awake[0].for_each_run(|Run { strip, first, length }| {
            hash = mix(hash, (strip * LANES + first) as u64);
            for [layer, _] in [&self.layers].into_iter().chain(&self.countdowns) {
                for lane in first..first + length {
                    let [a, b, c, d] = layer[strip].each_ref().map(|row| u64::from(row[lane]));
                    hash = mix(mix(hash, a << 32 | b), c << 32 | d);
                }
            }
        });
        hash
    }
}

fn words_in(layer: &Layer, run: Run) -> impl Iterator<Item = u32> {
    layer[run.strip].iter().flat_map(move |row| &row[run.first..][..run.length]).copied()
}

/// Those that hold a part of `rect`, which must overlap the field.
fn strips_and_lanes(rect: Rect) -> (Range<usize>, Range<usize>) {
    let cover = |low: i64, high: i64, size: usize, count: usize| {
        low.max(0) as usize / size..(high as usize / size + 1).min(count)
    };
    (cover(rect.low.x, rect.high.x, STRIP_WIDTH as usize, STRIPS), cover(rect.low.y, rect.high.y, LANE_HEIGHT, LANES))
}

fn rect_of(strips: Range<usize>, lanes: Range<usize>) -> Rect {
    let column_of = |strip: usize| strip as i64 * i64::from(STRIP_WIDTH);
    Rect {
        low: Cell::new(column_of(strips.start), row_of(lanes.start)),
        high: Cell::new(column_of(strips.end) - 1, row_of(lanes.end) - 1),
    }
}

fn row_of(lane: usize) -> i64 {
    (lane * LANE_HEIGHT) as i64
}

#[cfg(test)]
mod tests {
    use ahash::HashSet;

    use super::*;
    use crate::search::Symmetry;
    use crate::small::bits::set_bits;
    use crate::{Rule, step};

    fn live_cells(field: &Field) -> HashSet<Cell> {
        let mut words = Vec::new();
        field.list_words(&mut words);
        let cells =
            |Word { x, y, bits }| set_bits(bits.into()).map(move |i| Cell::new(i64::from(x) + i as i64, y.into()));
        words.into_iter().flat_map(cells).collect()
    }

    #[test]
    fn a_field_runs_as_the_plain_step_does_even_when_edited() {
        let soup = |seed: &str, x: i64, y: i64| -> Vec<Cell> {
            Symmetry::default().soup(seed, &Rule::LIFE).into_iter().map(|cell| cell.shifted(x, y)).collect()
        };
        for rule in ["B3/S23", "B36/S23", "B2-a/S12", "B0134/S0124"].map(|rule| rule.parse::<Rule>().unwrap()) {
            for kernel in Kernel::every_variant(&rule) {
                let mut field = Field::new(Arc::new(kernel));
                // The second place is across the edges of a band and a strip.
                for (x, y) in [(CENTER.x, CENTER.y), (472, 520)] {
                    field.clear();
                    let mut expected = HashSet::default();
                    for round in 0..12 {
                        if round % 8 == 0 {
                            let added = soup(&format!("{rule}{round}"), x + round, y);
                            field.add(added.iter().copied(), Rect::around(added.iter().copied()));
                            expected.extend(added);
                        }
                        let start = field.time();
                        match round {
                            ..10 => field.advance(SLEEP_PERIOD),
                            _ => {
                                field.wake_all();
                                (0..5).for_each(|_| field.step());
                            }
                        }
                        for time in start..field.time() {
                            expected = step(&expected, &rule.at_generation(&time.into())).unwrap();
                        }
                        assert_eq!(live_cells(&field), expected, "{rule} at generation {}", field.time());
                        assert_eq!(field.population(), expected.len() as u64);
                    }
                }
            }
        }
    }

    #[test]
    fn a_large_soup_has_long_runs_and_takes_several_batches() {
        let square = |index: i64| {
            let soup = Symmetry::default().soup(&index.to_string(), &Rule::LIFE).into_iter();
            soup.map(move |cell| cell.shifted(400 + index % 14 * 16, 400 + index / 14 * 16))
        };
        let soup: HashSet<Cell> = (0..14 * 10).flat_map(square).collect();
        let expected = (0..SLEEP_PERIOD).fold(soup.clone(), |cells, _| step(&cells, &Rule::LIFE).unwrap());
        for kernel in Kernel::every_variant(&Rule::LIFE) {
            let mut field = Field::new(Arc::new(kernel));
            field.add(soup.iter().copied(), Rect::around(soup.iter().copied()));
            field.advance(SLEEP_PERIOD);
            assert_eq!(live_cells(&field), expected);
        }
    }
}
