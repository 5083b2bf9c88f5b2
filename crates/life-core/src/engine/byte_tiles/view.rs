//! Moves cells into and out of tiles: from a pattern, to a pattern, to the screen.

use std::cmp::Reverse;

use super::tile_map::TileMap;
use crate::draw::{Densities, RowPlotter, Surface};
use crate::engine::{Poll, View};
use crate::geometry::Rect;
use crate::{Bounds, Cell, Error, Int, Pattern, PatternBuilder, Raster, Rule, Viewport};

const LEAVES_BETWEEN_POLLS: usize = 1 << 12;
const CELLS_BETWEEN_POLLS: usize = 1 << 20;

/// Fills the present generation of an empty map.
pub(super) fn lay_out(pattern: &Pattern, rule: &Rule, map: &mut TileMap, poll: &mut Poll) -> Result<(), Error> {
    let side = map.layout.side;
    for (count, (corner, leaf)) in (1..).zip(pattern.state_leaves()?) {
        if count % LEAVES_BETWEEN_POLLS == 0 {
            poll(pattern)?;
        }
        for (dy, row) in (0..).zip(&leaf.rows) {
            let mut done = 0;
            while done < row.len() {
                let (place, index) = map.layout.locate(Cell::new(corner.x + done as i64, corner.y + dy));
                let piece = &row[done..row.len().min(done + side - index % side)];
                if piece.iter().any(|&state| state != 0) {
                    let tile = map.find_or_add(place)?;
                    let cells = map.cells_mut(tile)[index..].iter_mut();
                    cells.zip(piece).for_each(|(cell, &state)| *cell = rule.known_state(state));
                }
                done += piece.len();
            }
        }
    }
    if rule.fills_empty_space() {
        map.layout.places_on_grid().try_for_each(|place| map.find_or_add(place).map(drop))?;
    }
    Ok(())
}

impl TileMap {
    /// The area and the present cells of each tile that is not empty.
    fn occupied(&self) -> impl Iterator<Item = (Rect, &[u8])> {
        let tiles = self.tiles().map(|id| (self.layout.area(self.tile(id).place), self.cells(id)));
        tiles.filter(|(_, cells)| !self.is_empty(cells))
    }

    /// The sum of each cell's `value`, which must be 0 for state 0.
    pub(super) fn total(&self, value: impl Fn(u8) -> u8) -> u64 {
        let sum = |cells: &[u8]| cells.iter().map(|&state| u32::from(value(state))).sum::<u32>();
        self.occupied().map(|(_, cells)| u64::from(sum(cells))).sum()
    }

    /// Each row of a tile, with its y.
    fn rows<'a>(&self, area: Rect, cells: &'a [u8]) -> impl Iterator<Item = (i64, &'a [u8])> + use<'a> {
        (area.low.y..).zip(cells.chunks_exact(self.layout.side))
    }

    fn plot(&self, plotter: &mut RowPlotter<impl Surface>) {
        for id in self.tiles() {
            let (area, cells) = (self.layout.area(self.tile(id).place), self.cells(id));
            if !plotter.is_done(area) && !self.is_empty(cells) {
                self.rows(area, cells).for_each(|(y, row)| plotter.add_states(area.low.x, y, row));
            }
        }
    }

    /// The pattern, unless the poll says stop.
    pub(super) fn export(&self, poll: &mut Poll) -> Result<Pattern, Error> {
        let mut tiles: Vec<_> = self.occupied().collect();
        tiles.sort_by_key(|(area, _)| (Reverse(area.low.y), area.low.x));
        let mut builder = PatternBuilder::new(u64::MAX);
        for (count, (area, cells)) in (1..).zip(tiles) {
            if count * cells.len() % CELLS_BETWEEN_POLLS == 0 {
                poll(self)?;
            }
            self.rows(area, cells).try_for_each(|(y, row)| builder.add_states(area.low.x, y, row))?;
        }
        builder.build()
    }
}

impl View for TileMap {
    fn population(&self) -> Int {
        self.total(|state| (state != 0).into()).into()
    }

    fn odd_population(&self) -> Int {
        self.total(|state| state % 2).into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let mut extent: Option<Rect> = None;
        for (area, cells) in self.occupied() {
            if extent.is_some_and(|extent| extent.encloses(area)) {
                continue;
            }
            let rows = self.rows(area, cells).filter_map(|(y, row)| {
                let first = row.iter().position(|&state| state != 0)?;
                let last = row.iter().rposition(|&state| state != 0)?;
                Some(Rect::sized(Cell::new(area.low.x + first as i64, y), last - first + 1, 1))
            });
            extent = rows.chain(extent).reduce(Rect::joined);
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
        self.export(&mut |_| Ok(())).expect("tiles leave room for their pattern")
    }

    fn bytes(&self) -> u64 {
        self.bytes_used()
    }
}
