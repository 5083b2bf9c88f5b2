//! Moves cells into and out of tiles: from a pattern, to a pattern, to the screen.

use std::cmp::Reverse;

use super::Tiles;
use super::map::{TileId, TileMap, place_of};
use super::tile::{Direction, SIDE, Tile};
use crate::draw::{Densities, RowPlotter, Surface};
use crate::engine::{Poll, View};
use crate::geometry::Rect;
use crate::pattern::LeafList;
use crate::quadtree::Leaf;
use crate::{Bounds, Cell, Error, Int, Pattern, PatternBuilder, Raster, Viewport};

/// Up to this many tiles go into a pattern sooner as a plain list of leaves.
const FEW_TILES: usize = 128;
const SQUARES_BETWEEN_POLLS: usize = 1 << 14;
/// Looking a place up takes about as long as passing over this many tiles.
const COST_OF_LOOKUP: i64 = 8;

/// Fills the layer that a north-east step reads.
pub(super) fn lay_out(pattern: &Pattern, map: &mut TileMap, poll: &mut Poll) -> Result<(), Error> {
    let mut count = 0;
    let mut add = |map: &mut TileMap, corner, plane, leaf: Leaf| {
        count += 1;
        if count % SQUARES_BETWEEN_POLLS == 0 {
            poll(pattern)?;
        }
        add_leaf(map, corner, plane, &leaf)
    };
    if pattern.highest_state() <= 1 {
        if let Some(leaves) = pattern.few_leaves() {
            return leaves.into_iter().try_for_each(|(corner, leaf)| add(map, corner, 0, leaf));
        }
        return pattern.leaves()?.try_for_each(|(corner, leaf)| add(map, corner, 0, leaf));
    }
    for (corner, states) in pattern.state_leaves()? {
        for plane in 0..map.planes() {
            let bits_of =
                |row: [u8; 16]| row.iter().rev().fold(0, |bits, state| bits << 1 | u16::from(state >> plane & 1));
            add(map, corner, plane, Leaf { rows: states.rows.map(bits_of) })?;
        }
    }
    Ok(())
}

/// Adds a leaf's bits to one plane of the tiles that it overlaps, of which there are up to four.
fn add_leaf(map: &mut TileMap, corner: Cell, plane: usize, leaf: &Leaf) -> Result<(), Error> {
    let (column, band) = place_of(corner, Direction::NorthEast);
    let [x, y] = [corner.x, corner.y].map(|coordinate| coordinate.rem_euclid(SIDE as i64) as usize);
    let (lower, upper) = leaf.rows.split_at(Leaf::SIDE.min(SIDE - y));
    for (band, first_row, rows) in [(band, y, lower), (band + 1, 0, upper)] {
        let live_columns = rows.iter().fold(0, |columns, row| columns | row);
        for east in 0..2 {
            let in_tile = |bits: u16| (u64::from(bits) << x >> (SIDE * east)) as u32 & ((1 << SIDE) - 1);
            if in_tile(live_columns) != 0 {
                let tile = map.find_or_add((column + east as i64, band))?;
                let bits = &mut map.planes_mut(tile, Direction::NorthEast)[plane];
                (first_row..).zip(rows).for_each(|(y, &row)| bits.add_to_row(y, in_tile(row)));
            }
        }
    }
    Ok(())
}

impl Tiles {
    fn export(&self) -> Result<Pattern, Error> {
        if self.map.planes() == 1 && self.map.len() <= FEW_TILES {
            let mut leaves = LeafList::with_capacity(2 * self.map.len());
            for (corner, tile) in self.tiles().filter(|(_, tile)| !tile.is_empty()) {
                leaves.add_rows(corner.x, corner.y, &tile.occupied_rows());
            }
            return Ok(leaves.build());
        }
        // The builder is fastest from the top down.
        let mut ids: Vec<_> = self.map.tiles().filter(|&id| !self.tile(id).1.is_empty()).collect();
        ids.sort_by_key(|&id| Reverse(self.map.corner(id, self.direction).y));
        let mut builder = PatternBuilder::new(u64::MAX);
        for id in ids {
            let (corner, tile) = self.tile(id);
            if self.map.planes() == 1 {
                builder.add_rows(corner.x, corner.y, &tile.occupied_rows())?;
            } else {
                (0..SIDE)
                    .try_for_each(|y| builder.add_states(corner.x, corner.y + y as i64, &tile.states_in_row(y)))?;
            }
        }
        builder.build()
    }

    /// A tile of the present generation, with its bottom-left cell.
    fn tile(&self, id: TileId) -> (Cell, Tile<'_>) {
        (self.map.corner(id, self.direction), self.map.tile(id, self.direction))
    }

    fn tiles(&self) -> impl Iterator<Item = (Cell, Tile<'_>)> {
        self.map.tiles().map(|id| self.tile(id))
    }

    /// Looks up the places in view, or passes over all the tiles if that is quicker.
    fn plot(&self, plotter: &mut RowPlotter<impl Surface>) {
        let (left, bottom) = place_of(plotter.visible.low, self.direction);
        let (right, top) = place_of(plotter.visible.high, self.direction);
        let places_in_view = (right - left + 1).saturating_mul(top - bottom + 1);
        if places_in_view < self.map.len() as i64 / COST_OF_LOOKUP {
            let places = (bottom..=top).flat_map(|band| (left..=right).map(move |column| (column, band)));
            places.filter_map(|place| self.map.find(place)).for_each(|id| paint_tile(plotter, self.tile(id)));
        } else {
            self.tiles().for_each(|tile| paint_tile(plotter, tile));
        }
    }
}

fn paint_tile(plotter: &mut RowPlotter<impl Surface>, (corner, tile): (Cell, Tile)) {
    if plotter.is_done(Rect::sized(corner, SIDE, SIDE)) {
        return;
    }
    let rows = tile.occupied_rows();
    if !tile.has_states() {
        return plotter.add_rows(corner.x, corner.y, &rows);
    }
    for y in (0..SIDE).filter(|&y| rows[y] != 0) {
        plotter.add_states(corner.x, corner.y + y as i64, &tile.states_in_row(y));
    }
}

impl View for Tiles {
    fn population(&self) -> Int {
        self.tiles().map(|(_, tile)| tile.population()).sum::<u64>().into()
    }

    fn odd_population(&self) -> Int {
        self.tiles().map(|(_, tile)| tile.lowest_bits().population()).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let mut extent: Option<Rect> = None;
        for (corner, tile) in self.tiles() {
            let is_covered = extent.is_some_and(|extent| extent.encloses(Rect::sized(corner, SIDE, SIDE)));
            if !is_covered && !tile.is_empty() {
                let rows = (corner.y..).zip(tile.occupied_rows());
                extent = rows
                    .filter_map(|(y, bits)| Rect::around_bits(corner.x, y, bits))
                    .chain(extent)
                    .reduce(Rect::joined);
            }
        }
        extent.map(Rect::to_bounds)
    }

    fn draw(&self, viewport: &Viewport) -> Raster {
        RowPlotter::draw(viewport, |plotter| self.plot(plotter))
    }

    fn density(&self, viewport: &Viewport) -> Vec<f32> {
        RowPlotter::<Densities>::draw(viewport, |plotter| self.plot(plotter)).into()
    }

    fn pattern(&self) -> Pattern {
        self.export().expect("tiles leave memory for their pattern")
    }

    fn bytes(&self) -> u64 {
        self.map.bytes()
    }
}
