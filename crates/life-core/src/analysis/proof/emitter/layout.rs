//! Divides one period of a pattern into bodies and streams, and proves that they go on forever.
//!
//! A shift is *valid* at a place if the cell there is as the cell one shift back was a period before. In a body one
//! shift is valid, in a stream those of both its ends, and in empty space all. Each square of a coarse grid that has an
//! occupied cell or an invalid shift is labeled with the shifts that are valid in it and its neighbors.
//!
//! Suppose that one shift is valid as far around a place as light goes in a period. Then the next period there is this
//! one, moved by that shift, and so are the places at which other shifts are invalid. So if squares within two such
//! distances of each other always have a shift in common, each square's invalid places move only by its own valid
//! shifts. By induction, they stay within the region that the square sweeps with those shifts. It is therefore enough
//! that squares whose swept regions come that near have a shift in common.

use std::collections::{BTreeMap, BTreeSet};

use ahash::HashMap;
use num_integer::Integer;

use super::guess::MAX_SHIFTS;
use super::ring::Ring;
use super::sweep::Sweep;
use super::{Shift, difference, dot, left_of, translated};
use crate::analysis::Limits;
use crate::analysis::simulation::{Partition, Simulator, Space, listable_rect, state_cells};
use crate::geometry::Rect;
use crate::{Cell, Error, Int, Pattern};

/// No cells are kept, so the pattern may pass the limit on population by this factor.
const POPULATION_FACTOR: u64 = 4;
/// Squares are so large that about this many fit between the bodies that part most slowly. In time, streams that run
/// side by side then share their squares.
const SQUARES_BETWEEN_BODIES: i64 = 16;

/// Bit `i` stands for shift `i` of the layout.
type ShiftSet = u32;
const _: () = assert!(MAX_SHIFTS < ShiftSet::BITS as usize);

pub(super) struct Layout {
    pub period: u64,
    /// The pattern at the end of the period, which the squares describe.
    pub pattern: Pattern,
    /// The cells that it gained in the period.
    gain: Int,
    shifts: Vec<Shift>,
    space: Space,
    side: i64,
    /// By column and row.
    squares: BTreeMap<Cell, Square>,
}

#[derive(Clone, Copy)]
struct Square {
    /// Around its occupied cells and the places at which a shift is invalid.
    rect: Rect,
    valid: ShiftSet,
}

/// All the squares in which the same shifts are valid.
struct Region {
    valid: ShiftSet,
    rects: Vec<Rect>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Body {
    pub shift: Shift,
    /// Tells it from others with the same shift.
    pub id: usize,
}

pub(super) struct GrowingStream {
    /// The bodies that it runs between. The step of the ring leads from the first to the second.
    pub ends: [Body; 2],
    pub ring: Ring,
}

impl Layout {
    pub fn is_within(limits: &Limits, pattern: &Pattern) -> bool {
        pattern.population() <= Int::from(limits.population) * POPULATION_FACTOR && listable_rect(pattern).is_some()
    }

    /// From the pattern before and after one period, when the bodies have been moving apart for `age` periods.
    pub fn new(
        simulator: &mut Simulator,
        [before, after]: [Pattern; 2],
        period: u64,
        shifts: &[Shift],
        age: u64,
    ) -> Result<Self, Error> {
        let mut layout = Self {
            period,
            gain: after.population() - before.population(),
            pattern: after,
            shifts: shifts.to_vec(),
            space: simulator.space.clone(),
            side: side_of_squares(shifts, age),
            squares: BTreeMap::new(),
        };
        let mut squares = HashMap::default();
        layout.note(simulator, &mut squares, &layout.pattern, 0)?;
        for (index, &shift) in shifts.iter().enumerate() {
            let invalid = simulator.differing_cells(&layout.pattern, &translated(&before, shift)?)?;
            layout.note(simulator, &mut squares, &invalid, 1 << index)?;
        }
        for (&key, square) in &squares {
            let neighbors = keys_around(key).filter_map(|key| squares.get(&key));
            let valid = neighbors.fold(square.valid, |valid, neighbor| valid & neighbor.valid);
            layout.squares.insert(key, Square { rect: layout.across_tube(square.rect)?, valid });
        }
        Ok(layout)
    }

    /// Adds `places` to their squares, and takes the `invalid` shifts from those.
    fn note(
        &self,
        simulator: &mut Simulator,
        squares: &mut HashMap<Cell, Square>,
        places: &Pattern,
        invalid: ShiftSet,
    ) -> Result<(), Error> {
        for (index, place) in places.cells()?.enumerate() {
            simulator.poll_at(index)?;
            let rect = Rect::at(place);
            let square = squares.entry(self.key_of(place)).or_insert(Square { rect, valid: self.all_shifts() });
            square.rect = square.rect.joined(rect);
            square.valid &= !invalid;
        }
        Ok(())
    }

    fn key_of(&self, place: Cell) -> Cell {
        let [endless_x, endless_y] = self.space.endless();
        let index = |is_endless, at: i64| if is_endless { at.div_euclid(self.side) } else { 0 };
        Cell::new(index(endless_x, place.x), index(endless_y, place.y))
    }

    /// Light goes around a tube, so each square is taken to fill it from side to side.
    fn across_tube(&self, rect: Rect) -> Result<Rect, Error> {
        let Some(tube) = self.space.rule.grid() else { return Ok(rect) };
        tube.bounds(&rect.to_bounds()).to_rect().ok_or(Error::OutOfRange)
    }

    fn all_shifts(&self) -> ShiftSet {
        (1 << self.shifts.len()) - 1
    }

    fn members(&self, set: ShiftSet) -> impl Iterator<Item = Shift> + Clone {
        self.shifts.iter().enumerate().filter(move |(index, _)| set >> index & 1 == 1).map(|(_, &shift)| shift)
    }

    /// The shift of the body that `place` is in, if it is in one.
    pub fn shift_at(&self, place: Cell) -> Option<Shift> {
        self.shift_in(self.key_of(place))
    }

    fn shift_in(&self, key: Cell) -> Option<Shift> {
        self.squares.get(&key).filter(|square| square.is_body()).and_then(|square| self.members(square.valid).next())
    }

    /// Whether the bodies and streams go on forever as they do now.
    pub fn is_permanent(&self, simulator: &mut Simulator) -> Result<bool, Error> {
        let mut rects = BTreeMap::<ShiftSet, Vec<Rect>>::new();
        for square in self.squares.values() {
            rects.entry(square.valid).or_default().push(square.rect);
        }
        let regions: Vec<Region> = rects.into_iter().map(|(valid, rects)| Region { valid, rects }).collect();
        self.keep_a_shift(simulator, self.all_shifts(), &regions.iter().collect::<Vec<_>>())
    }

    /// Whether every set of the regions that all come near each other has one of the `common` shifts valid throughout.
    ///
    /// This searches the cliques, and adds one region at each level. `common` is what the regions chosen so far share,
    /// and `regions` come near all of those. A region that would take no shift from `common` is skipped, so the depth
    /// is at most the number of shifts.
    fn keep_a_shift(&self, simulator: &mut Simulator, common: ShiftSet, regions: &[&Region]) -> Result<bool, Error> {
        for (index, region) in regions.iter().enumerate() {
            simulator.poll()?;
            let common = common & region.valid;
            if common == 0 {
                return Ok(false);
            }
            let lacking_one = regions[index + 1..].iter().copied().filter(|other| common & !other.valid != 0);
            let near: Vec<&Region> = lacking_one.filter(|other| self.come_near(region, other)).collect();
            if !self.keep_a_shift(simulator, common, &near)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn come_near(&self, first: &Region, second: &Region) -> bool {
        let relative_to = |other| self.members(first.valid).map(move |own| difference(own, other));
        let directions: Vec<Shift> = self.members(second.valid).flat_map(relative_to).collect();
        let light_distance = self.period as i64 * self.space.range;
        Sweep::new(&directions).comes_within(2 * light_distance, &first.rects, &second.rects)
    }

    /// A stream can run past a body whose shift lies between those of its ends, as ships that are fired backward pass
    /// the ash of the start. That shift is valid in it only over this many periods at a time.
    pub fn multiple_for_passing_streams(&self) -> u64 {
        let length = |step: Shift| step.x.gcd(&step.y) as u64;
        let sets: BTreeSet<ShiftSet> = self.squares.values().map(|square| square.valid).collect();
        let mut multiple: u64 = 1;
        for valid in sets {
            let (Some(first), Some(last)) = (self.members(valid).min(), self.members(valid).max()) else { continue };
            let step = difference(last, first);
            for shift in self.members(!valid).filter(|&shift| first < shift && shift < last) {
                let part = difference(shift, first);
                if dot(left_of(step), part) == 0 {
                    let needed = length(step) / length(step).gcd(&length(part));
                    multiple = multiple.saturating_mul(needed / multiple.gcd(&needed));
                }
            }
        }
        multiple
    }

    /// The streams that get longer, unless some are still too short or too near a body to be made out.
    pub fn streams(&self, simulator: &mut Simulator) -> Result<Option<Vec<GrowingStream>>, Error> {
        let mut streams = Vec::new();
        let mut stream_in = HashMap::default();
        let squares_by_stream = self.squares_by_stream();
        let body_in = self.bodies(&squares_by_stream);
        for keys in squares_by_stream {
            let bodies = || keys.iter().flat_map(|&key| keys_around(key)).filter_map(|key| body_in.get(&key).copied());
            let (Some(first), Some(last)) = (bodies().min(), bodies().max()) else { continue };
            if first.shift == last.shift {
                continue;
            }
            // Next to a body, one end's shift may be invalid where some third shift happens to be valid.
            let is_valid = |shift, key| self.members(self.squares[key].valid).any(|valid| valid == shift);
            let within = keys.iter().filter(|&key| is_valid(first.shift, key) && is_valid(last.shift, key));
            stream_in.extend(within.map(|&key| (key, streams.len())));
            streams.push(GrowingStream { ends: [first, last], ring: Ring::new(difference(last.shift, first.shift)) });
        }
        for (count, cell) in state_cells(&self.pattern)?.enumerate() {
            simulator.poll_at(count)?;
            if let Some(&index) = stream_in.get(&self.key_of(cell.place)) {
                streams[index].ring.add(cell);
            }
        }
        // In a period, each stream gains one step of its length.
        let gain: u64 = streams.iter().map(|stream| stream.ring.population()).sum();
        Ok((self.gain == gain.into()).then_some(streams))
    }

    /// The body that a square is in. Squares with one shift are one body if they touch each other or one stream.
    fn bodies(&self, squares_by_stream: &[Vec<Cell>]) -> HashMap<Cell, Body> {
        let squares: Vec<(Cell, Shift)> =
            self.squares.keys().filter_map(|&key| Some((key, self.shift_in(key)?))).collect();
        let index_of = |key| squares.binary_search_by_key(&key, |&(key, _)| key).ok();
        let mut bodies = Partition::new(squares.len());
        let single_squares = squares.iter().map(|(key, _)| std::slice::from_ref(key));
        for keys in single_squares.chain(squares_by_stream.iter().map(Vec::as_slice)) {
            let mut first_with_shift = BTreeMap::new();
            for index in keys.iter().flat_map(|&key| keys_around(key)).filter_map(index_of) {
                bodies.join(index, *first_with_shift.entry(squares[index].1).or_insert(index));
            }
        }
        squares.iter().enumerate().map(|(index, &(key, shift))| (key, Body { shift, id: bodies.root(index) })).collect()
    }

    /// The squares outside the bodies, in groups that touch.
    fn squares_by_stream(&self) -> Vec<Vec<Cell>> {
        let keys: Vec<Cell> = self.squares.iter().filter(|(_, it)| !it.is_body()).map(|(&key, _)| key).collect();
        let mut groups = Partition::new(keys.len());
        for (index, &key) in keys.iter().enumerate() {
            for neighbor in keys_around(key).filter_map(|key| keys.binary_search(&key).ok()) {
                groups.join(index, neighbor);
            }
        }
        groups.groups(keys)
    }
}

impl Square {
    fn is_body(&self) -> bool {
        self.valid.count_ones() == 1
    }
}

/// No step is longer than this, so that the squares of a stream touch.
fn side_of_squares(shifts: &[Shift], age: u64) -> i64 {
    let steps = shifts.iter().flat_map(|&from| shifts.iter().map(move |&to| difference(to, from)));
    let lengths = steps.map(|step| step.x.abs().max(step.y.abs())).filter(|&length| length > 0);
    let (shortest, longest) = (lengths.clone().min().unwrap_or(1), lengths.max().unwrap_or(1));
    longest.max(shortest * age as i64 / SQUARES_BETWEEN_BODIES)
}

/// A square and its eight neighbors.
fn keys_around(key: Cell) -> impl Iterator<Item = Cell> {
    (-1..=1).flat_map(move |dx| (-1..=1).map(move |dy| key.shifted(dx, dy)))
}
