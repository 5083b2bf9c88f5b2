//! The tiles that exist: where each lies, who its neighbors are, and its cells.

use ahash::RandomState;
use hashbrown::HashTable;

use super::planes::{MOST_ON_HEAP, Planes};
use super::tile::{BitPlane, Direction, LINKS, SIDE, Tile};
use crate::engine::check_system_has;
use crate::kernel::batch::MARGIN;
use crate::{Cell, Error, budget};

/// A tile's six links and its place, with its share of the index and of the work lists.
const BYTES_BESIDES_CELLS: u64 = 64;
const FIRST_TILES: usize = 32;
/// Off the heap, each growth copies, while unused space is free in an array that is too small for a huge page.
const FIRST_MAPPED_PLANES: usize = 2048;
/// Keeps every cell of a tile's windows within 64 bits.
const MAX_PLACE: u64 = i64::MAX as u64 / SIDE as u64 - 2;

pub(super) type TileId = u32;

/// Stands for every missing neighbor. It stays empty, and is never stepped.
pub(super) const NO_TILE: TileId = 0;

/// Cell coordinates divided by the side of a tile.
pub(super) type Place = (i64, i64);

/// The place of a free tile.
const NOWHERE: Place = (i64::MIN, i64::MIN);

/// A tile's neighbors in one direction: to the side, at the end (above or below) and at the corner.
pub(super) type Links = [TileId; LINKS];

/// One of the two grids that the cells alternate between, with the links that a step from it follows.
pub(super) struct Layer {
    /// All the planes of one tile, then those of the next.
    pub(super) cells: Planes,
    pub(super) links: Vec<Links>,
}

pub(super) struct TileMap {
    /// Indexed by the [`Direction`] of the step that reads them.
    layers: [Layer; 2],
    planes: usize,
    places: Vec<Place>,
    index: HashTable<TileId>,
    hasher: RandomState,
    /// These are empty in both layers.
    free: Vec<TileId>,
    pub(super) memory: u64,
}

impl TileMap {
    pub(super) fn new(planes: usize, memory: u64) -> Self {
        fn list_from<T>(first: T) -> Vec<T> {
            let mut list = Vec::with_capacity(FIRST_TILES);
            list.push(first);
            list
        }
        let layer = || Layer { cells: Planes::new(FIRST_TILES * planes), links: list_from([NO_TILE; LINKS]) };
        Self {
            layers: [layer(), layer()],
            planes,
            places: list_from(NOWHERE),
            index: HashTable::with_capacity(FIRST_TILES),
            hasher: RandomState::new(),
            free: Vec::new(),
            memory,
        }
    }

    fn bytes_per_tile(planes: usize) -> u64 {
        (2 * planes * size_of::<BitPlane>()) as u64 + BYTES_BESIDES_CELLS
    }

    pub(super) fn bytes(&self) -> u64 {
        self.end() as u64 * Self::bytes_per_tile(self.planes)
    }

    /// How many bit planes each tile has.
    pub(super) fn planes(&self) -> usize {
        self.planes
    }

    /// How many tiles exist.
    pub(super) fn len(&self) -> usize {
        self.index.len()
    }

    /// One more than the highest id so far.
    pub(super) fn end(&self) -> usize {
        self.places.len()
    }

    pub(super) fn exists(&self, tile: TileId) -> bool {
        self.places[tile as usize] != NOWHERE
    }

    /// The tiles that exist, in rising order.
    pub(super) fn tiles(&self) -> impl Iterator<Item = TileId> {
        (0..self.end() as TileId).filter(|&tile| self.exists(tile))
    }

    /// A tile's cells in the layer that a step in `direction` reads.
    pub(super) fn tile(&self, tile: TileId, direction: Direction) -> Tile<'_> {
        Tile(&self.layers[direction as usize].cells[tile as usize * self.planes..][..self.planes])
    }

    pub(super) fn planes_mut(&mut self, tile: TileId, direction: Direction) -> &mut [BitPlane] {
        &mut self.layers[direction as usize].cells[tile as usize * self.planes..][..self.planes]
    }

    /// The layer that a step in `direction` reads, and the cells that it writes.
    pub(super) fn source_and_target(&mut self, direction: Direction) -> (&Layer, &mut [BitPlane]) {
        let [unshifted, shifted] = &mut self.layers;
        match direction {
            Direction::NorthEast => (unshifted, &mut shifted.cells),
            Direction::SouthWest => (shifted, &mut unshifted.cells),
        }
    }

    /// The bottom-left cell of a tile in the layer that a step in `direction` reads.
    pub(super) fn corner(&self, tile: TileId, direction: Direction) -> Cell {
        let (x, y) = self.places[tile as usize];
        let offset = layer_offset(direction);
        Cell::new(x * SIDE as i64 + offset, y * SIDE as i64 + offset)
    }

    pub(super) fn find(&self, place: Place) -> Option<TileId> {
        self.index.find(self.hasher.hash_one(place), |&tile| self.places[tile as usize] == place).copied()
    }

    pub(super) fn find_or_add(&mut self, place: Place) -> Result<TileId, Error> {
        self.find(place).map_or_else(|| self.add(place), Ok)
    }

    pub(super) fn neighbor_or_add(&mut self, tile: TileId, direction: Direction, link: usize) -> Result<TileId, Error> {
        match self.layers[direction as usize].links[tile as usize][link] {
            NO_TILE => self.add(beyond(self.places[tile as usize], direction, link)),
            neighbor => Ok(neighbor),
        }
    }

    /// Frees the tiles that are empty in both layers, unless they are needed.
    pub(super) fn free_empty(&mut self, is_needed: impl Fn(TileId) -> bool) {
        // From the top down, so that the lowest id is taken first.
        for tile in (1..self.end() as TileId).rev() {
            let is_empty_in = |direction| self.tile(tile, direction).is_empty();
            if self.exists(tile) && !is_needed(tile) && DIRECTIONS.into_iter().all(is_empty_in) {
                self.remove(tile);
            }
        }
    }

    fn remove(&mut self, tile: TileId) {
        let place = std::mem::replace(&mut self.places[tile as usize], NOWHERE);
        if let Ok(entry) = self.index.find_entry(self.hasher.hash_one(place), |&other| other == tile) {
            entry.remove();
        }
        for direction in DIRECTIONS {
            for (link, neighbor) in self.layers[direction as usize].links[tile as usize].into_iter().enumerate() {
                self.layers[direction.opposite() as usize].links[neighbor as usize][link] = NO_TILE;
            }
        }
        self.free.push(tile);
    }

    fn add(&mut self, place: Place) -> Result<TileId, Error> {
        if place.0.unsigned_abs().max(place.1.unsigned_abs()) > MAX_PLACE {
            return Err(Error::OutOfRange);
        }
        let tile = self.free.pop().map_or_else(|| self.new_id(), Ok)?;
        self.places[tile as usize] = place;
        let hash_of = |&tile: &TileId| self.hasher.hash_one(self.places[tile as usize]);
        self.index.insert_unique(hash_of(&tile), tile, hash_of);
        for direction in DIRECTIONS {
            for link in 0..LINKS {
                let neighbor = self.find(beyond(place, direction, link)).unwrap_or(NO_TILE);
                self.layers[direction as usize].links[tile as usize][link] = neighbor;
                self.layers[direction.opposite() as usize].links[neighbor as usize][link] = tile;
            }
        }
        Ok(tile)
    }

    fn new_id(&mut self) -> Result<TileId, Error> {
        let tile = self.end();
        if self.bytes() > budget::TILES.of(self.memory) || tile == TileId::MAX as usize {
            return Err(Error::OutOfMemory { limit: self.memory });
        }
        if self.layers.iter().any(|layer| layer.cells.len() == tile * self.planes) {
            self.reserve()?;
        }
        for layer in &mut self.layers {
            layer.links.push([NO_TILE; LINKS]);
        }
        self.places.push(NOWHERE);
        Ok(tile as TileId)
    }

    /// Takes from the system all that half as many tiles again will need.
    fn reserve(&mut self) -> Result<(), Error> {
        let mut capacity = self.end() + self.end() / 2;
        if capacity * self.planes > MOST_ON_HEAP {
            capacity = capacity.max(FIRST_MAPPED_PLANES / self.planes);
            // Copying the pattern out cannot fail politely, so the tiles grow only while there is as much again for that.
            check_system_has(2 * self.end() as u64 * Self::bytes_per_tile(self.planes))?;
        }
        let more = capacity - self.end();
        for layer in &mut self.layers {
            layer.links.try_reserve_exact(more).or(Err(Error::MemoryRefused))?;
            layer.cells.grow(capacity * self.planes)?;
        }
        self.places.try_reserve_exact(more).or(Err(Error::MemoryRefused))?;
        let hash_of = |&tile: &TileId| self.hasher.hash_one(self.places[tile as usize]);
        self.index.try_reserve(more, hash_of).or(Err(Error::MemoryRefused))
    }
}

const DIRECTIONS: [Direction; 2] = [Direction::NorthEast, Direction::SouthWest];

/// How far north-east the layer that a step in `direction` reads is shifted.
fn layer_offset(direction: Direction) -> i64 {
    if direction == Direction::NorthEast { 0 } else { MARGIN as i64 }
}

/// The place of the tile that has this cell, in the layer that a step in `direction` reads.
pub(super) fn place_of(cell: Cell, direction: Direction) -> Place {
    let along = |coordinate: i64| coordinate.saturating_sub(layer_offset(direction)).div_euclid(SIDE as i64);
    (along(cell.x), along(cell.y))
}

fn beyond((x, y): Place, direction: Direction, link: usize) -> Place {
    let (dx, dy) = [(1, 0), (0, 1), (1, 1)][link];
    if direction == Direction::NorthEast { (x + dx, y + dy) } else { (x - dx, y - dy) }
}
