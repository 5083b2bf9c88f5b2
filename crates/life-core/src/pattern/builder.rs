//! Builds a pattern from runs and rows of bits, as flat files and engines supply them.

use ahash::HashMap;

use super::forest::Forest;
use super::state_builder::StateBuilder;
use super::z_order::{BATCH, Layer, Place};
use super::{Pattern, unlimited};
use crate::quadtree::{EMPTY_QUAD, LEAF_LEVEL, Leaf, NodeId, Quad};
use crate::{Error, budget};

const CHUNK_LEVEL: u32 = 6;
const CHUNK_SIDE: usize = 1 << CHUNK_LEVEL;
/// Enough that patterns up to 4096×4096 never reopen a chunk, in whatever order their cells come.
const OPEN_CHUNKS: usize = 4096;
/// Few enough to stay in the cache, while rows come from the top down and no chunk is needed again.
const OPEN_CHUNKS_IN_ORDER: usize = 128;
const REMEMBERED_COLUMNS: usize = 256;

/// Bit `x` of row `y` is cell `(x, y)` of a 64×64 square.
type Chunk = [u64; CHUNK_SIDE];

/// Collects occupied cells into a [`Pattern`], within a memory limit.
///
/// Cells may come in any order and more than once; row by row is fastest.
#[derive(Debug)]
pub struct PatternBuilder {
    forest: Forest,
    /// Chunks that still take cells, as plain bits.
    open: Vec<(Place, Chunk)>,
    open_index: HashMap<Place, usize>,
    /// For each column of chunks, give or take a multiple of their number, where in `open` its latest chunk may be.
    latest: Vec<u32>,
    /// Whether no chunk has been opened above the one before it.
    in_order: bool,
    /// Chunks that have become nodes.
    closed: Layer,
    /// The cells that were given with a state.
    with_states: StateBuilder,
}

impl PatternBuilder {
    /// A builder that fails rather than use more than `memory` bytes.
    pub fn new(memory: u64) -> Self {
        Self {
            forest: Forest::new(memory),
            open: Vec::new(),
            open_index: HashMap::default(),
            latest: vec![0; REMEMBERED_COLUMNS],
            in_order: true,
            closed: Layer::new(CHUNK_LEVEL),
            with_states: StateBuilder::new(memory),
        }
    }

    /// For cells that are known to be in range and to fit in memory.
    pub(crate) fn unlimited(fill: impl FnOnce(&mut Self) -> Result<(), Error>) -> Pattern {
        unlimited(|memory| {
            let mut builder = Self::new(memory);
            fill(&mut builder)?;
            builder.build()
        })
    }

    /// Gives `length` cells this state, from `(x, y)` rightward. State 0 does nothing.
    ///
    /// A cell keeps the last state that it is given here, even if it is made occupied afterward.
    pub fn add_state_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<(), Error> {
        self.with_states.add_run(x, y, length, state)
    }

    /// Gives the cell `(x + i, y)` the state `states[i]`, unless that is 0.
    pub(crate) fn add_states(&mut self, x: i64, y: i64, states: &[u8]) -> Result<(), Error> {
        self.with_states.add_row(x, y, states)
    }

    /// Makes `length` cells occupied, from `(x, y)` rightward. The time taken grows with the length.
    pub fn add_run(&mut self, mut x: i64, y: i64, mut length: u64) -> Result<(), Error> {
        x.checked_add_unsigned(length.saturating_sub(1)).ok_or(Error::OutOfRange)?;
        while length > 0 {
            let count = length.min(64 - (x & 63) as u64);
            self.add_bits(x, y, u64::MAX >> (64 - count))?;
            x = x.wrapping_add_unsigned(count);
            length -= count;
        }
        Ok(())
    }

    /// Makes the cell `(x + i, y)` occupied for each bit `i` that is set.
    #[inline]
    pub fn add_bits(&mut self, x: i64, y: i64, bits: u64) -> Result<(), Error> {
        let spread = u128::from(bits) << (x & 63);
        let (column, band, row) = (x >> CHUNK_LEVEL, y >> CHUNK_LEVEL, (y & 63) as usize);
        for (column, bits) in [(column, spread as u64), (column + 1, (spread >> 64) as u64)] {
            if bits != 0 {
                self.chunk((column, band))?[row] |= bits;
            }
        }
        Ok(())
    }

    /// Adds up to 64 rows at once, from `(x, y)` upward.
    pub(crate) fn add_rows(&mut self, x: i64, y: i64, rows: &[u32]) -> Result<(), Error> {
        let first_row = (y & 63) as usize;
        let (lower, upper) = rows.split_at(rows.len().min(CHUNK_SIDE - first_row));
        for (band, first_row, rows) in [(y >> CHUNK_LEVEL, first_row, lower), ((y >> CHUNK_LEVEL) + 1, 0, upper)] {
            let shift = (x & 63) as u32;
            let live_columns = u64::from(rows.iter().fold(0, |columns, row| columns | row));
            let mut add = |column, align: &dyn Fn(u64) -> u64| {
                if align(live_columns) != 0 {
                    let chunk = &mut self.chunk((column, band))?[first_row..];
                    chunk.iter_mut().zip(rows).for_each(|(bits, &row)| *bits |= align(row.into()));
                }
                Ok(())
            };
            add(x >> CHUNK_LEVEL, &|bits| bits << shift)?;
            add((x >> CHUNK_LEVEL) + 1, &|bits| bits >> 1 >> (63 - shift))?;
        }
        Ok(())
    }

    /// The pattern of all the cells added.
    pub fn build(mut self) -> Result<Pattern, Error> {
        self.close_chunks()?;
        drop((self.open, self.open_index));
        let memory = self.forest.memory;
        let live = self.closed.into_pattern(self.forest)?;
        let with_states = self.with_states.build()?;
        if with_states.is_empty() {
            return Ok(live);
        }
        let memory_left = memory.saturating_sub(live.bytes() + with_states.bytes());
        live.union(&with_states, memory_left).or(Err(Error::OutOfMemory { limit: memory }))
    }

    #[inline]
    fn chunk(&mut self, place: Place) -> Result<&mut Chunk, Error> {
        let column = place.0 as usize % REMEMBERED_COLUMNS;
        let mut index = self.latest[column] as usize;
        if self.open.get(index).is_none_or(|(latest, _)| *latest != place) {
            index = match self.open_index.get(&place) {
                Some(&index) => index,
                None => self.open_chunk(place)?,
            };
            self.latest[column] = index as u32;
        }
        Ok(&mut self.open[index].1)
    }

    fn open_chunk(&mut self, place: Place) -> Result<usize, Error> {
        if place.0 > i64::MAX >> CHUNK_LEVEL || place.1 > i64::MAX >> CHUNK_LEVEL {
            return Err(Error::OutOfRange);
        }
        // Rows that come in order are done with a band once they reach the next.
        let last_band = self.open.last().map_or(place.1, |((_, band), _)| *band);
        self.in_order &= place.1 <= last_band;
        let enough = if self.in_order { OPEN_CHUNKS_IN_ORDER } else { OPEN_CHUNKS };
        let is_good_time = place.1 != last_band && self.open.len() >= enough;
        let is_too_large = size_of_val(&self.open[..]) as u64 > budget::OPEN_SQUARES.of(self.forest.memory);
        if is_good_time || is_too_large {
            self.close_chunks()?;
        }
        self.open_index.insert(place, self.open.len());
        self.open.push((place, [0; CHUNK_SIDE]));
        Ok(self.open.len() - 1)
    }

    fn close_chunks(&mut self) -> Result<(), Error> {
        for batch in self.open.chunks(BATCH) {
            let ids = add_chunks(&mut self.forest, batch.iter().map(|(_, chunk)| chunk));
            batch.iter().zip(ids).for_each(|(&(place, _), id)| self.closed.push(place, id));
            let lists = size_of_val(&self.open[..]) + self.closed.bytes();
            self.with_states.bytes_elsewhere = self.forest.bytes() + lists;
            self.forest.check_memory(lists + self.with_states.bytes())?;
        }
        self.open.clear();
        self.open_index.clear();
        Ok(())
    }
}

/// The node of each chunk. None may be empty.
fn add_chunks<'a>(forest: &mut Forest, chunks: impl ExactSizeIterator<Item = &'a Chunk>) -> Vec<NodeId> {
    // The leaf at `slot` is child `slot % 4` of branch `slot / 4`, which in turn is a child of chunk `slot / 16`.
    let (mut slots, mut leaves) = (Vec::with_capacity(16 * chunks.len()), Vec::with_capacity(16 * chunks.len()));
    for (index, chunk) in chunks.enumerate() {
        let mut occupied = occupied_leaves(chunk);
        while occupied != 0 {
            let slot = occupied.trailing_zeros() as usize;
            occupied &= occupied - 1;
            let (x, y) = leaf_corner(slot / 4, slot % 4);
            slots.push(16 * index + slot);
            leaves.push(Leaf::from_rows(|row| (chunk[y + row] >> x) as u16));
        }
    }
    let mut ids: Vec<_> = forest.add_leaves(&leaves).collect();
    for _ in LEAF_LEVEL..CHUNK_LEVEL {
        let quads = group_siblings(&mut slots, &ids);
        ids = forest.add_branches(&quads).collect();
    }
    ids
}

/// Gathers nodes, given in rising order of their slots, into their parents' quads. The slots become the parents'.
fn group_siblings(slots: &mut Vec<usize>, ids: &[NodeId]) -> Vec<Quad> {
    let mut quads = vec![EMPTY_QUAD; ids.len()];
    let mut parents = 0;
    let mut parent_slot = usize::MAX;
    for (index, &id) in ids.iter().enumerate() {
        let slot = slots[index];
        // Where a new parent starts cannot be predicted, so this does not branch on it.
        parents += usize::from(slot / 4 != parent_slot);
        parent_slot = slot / 4;
        quads[parents - 1][slot % 4] = id;
        slots[parents - 1] = parent_slot;
    }
    slots.truncate(parents);
    quads.truncate(parents);
    quads
}

/// Bit `4 * outer + inner` is set where that leaf has an occupied cell.
fn occupied_leaves(chunk: &Chunk) -> u16 {
    let live_columns: [u64; 4] =
        std::array::from_fn(|strip| chunk[Leaf::SIDE * strip..][..Leaf::SIDE].iter().fold(0, |all, row| all | row));
    (0..16).fold(0, |occupied, slot| {
        let (x, y) = leaf_corner(slot / 4, slot % 4);
        occupied | u16::from((live_columns[y / Leaf::SIDE] >> x) as u16 != 0) << slot
    })
}

/// Where in a chunk the leaf starts that is child `inner` of child `outer`.
fn leaf_corner(outer: usize, inner: usize) -> (usize, usize) {
    (Leaf::SIDE * (outer % 2 * 2 + inner % 2), Leaf::SIDE * (outer / 2 * 2 + inner / 2))
}
