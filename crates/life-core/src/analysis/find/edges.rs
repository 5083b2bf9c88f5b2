//! Finds the copies whose surroundings reach past an edge of a bounded grid, cell by cell.
//!
//! Such a copy is laid out from one of its cells on the grid, and what lies past an edge is taken across it. Across a
//! twisted edge, the same copy is another variant when it is seen from the other side.

use std::collections::BTreeMap;

use ahash::HashMap;

use super::Match;
use super::variant::{Variant, Variants};
use crate::analysis::simulation::{Footprint, Simulator, StateCell, all_shifted, listable_rect, sorted, state_cells};
use crate::{Bounds, Cell, Error, Grid, Int, Orientation, Pattern, budget};

/// About what a cell near an edge needs, with its share of the copies.
const BYTES_PER_CELL: u64 = 128;

/// The cells that are near enough to an edge to matter to such a copy.
pub(super) struct Edges<'a> {
    grid: Grid,
    variants: &'a Variants,
    states: HashMap<Cell, u8>,
}

/// Whether the surroundings of a variant reach past an edge, when its origin is at `(x, y)`.
pub(super) fn are_reached(grid: &Grid, variant: &Variant, x: &Int, y: &Int) -> bool {
    let (low, high) = (variant.surroundings.low, variant.surroundings.high);
    let surroundings = Bounds::new(x + low.x, x + high.x, y + low.y, y + high.y);
    let room = grid.bounds(&surroundings);
    let is_within_columns = room.left <= surroundings.left && surroundings.right <= room.right;
    let is_within_rows = room.bottom <= surroundings.bottom && surroundings.top <= room.top;
    !(is_within_columns && is_within_rows)
}

impl<'a> Edges<'a> {
    pub fn new(grid: Grid, variants: &'a Variants, pattern: &Pattern, memory: u64) -> Result<Self, Error> {
        let near = near_edges(&grid, pattern, variants.side(), memory)?;
        if near.population() * BYTES_PER_CELL > budget::ANALYSIS_CELLS.of(memory).into() {
            return Err(Error::OutOfMemory { limit: memory });
        }
        if !near.is_empty() && listable_rect(&near).is_none() {
            return Err(Error::OutOfRange);
        }
        Ok(Self { grid, variants, states: state_cells(&near)?.map(|cell| (cell.place, cell.state)).collect() })
    }

    /// How many such copies there would be on the unbounded plane.
    pub fn count_on_plane(&self, simulator: &mut Simulator) -> Result<u64, Error> {
        let mut count = 0;
        for variant in &self.variants.all {
            let footprint = &variant.footprint;
            for origin in self.origins(simulator, variant, &[footprint.cells[0].place], Some)? {
                let state_at = |place: Cell| self.state_at(place.shifted(origin.x, origin.y));
                count += u64::from(simulator.unbounded(|simulator| footprint.is_isolated(simulator, state_at))?);
            }
        }
        Ok(count)
    }

    /// The copies that there are on the grid.
    pub fn copies(&self, simulator: &mut Simulator) -> Result<Vec<Match>, Error> {
        // For the cells of each copy: its variant, and the top-left corner of its rectangle.
        let mut copies = BTreeMap::<Vec<StateCell>, (&Variant, Cell)>::new();
        for variant in &self.variants.all {
            for origin in self.origins(simulator, variant, &outermost(variant), |place| self.grid.source(place))? {
                let Some(cells) = self.isolated_cells(simulator, variant, origin)? else { continue };
                let corner = Cell::new(origin.x + variant.rect.low.x, origin.y + variant.rect.high.y);
                let corner = self.grid.source(corner).filter(|_| self.grid.is_torus()).unwrap_or(corner);
                let known = copies.entry(cells).or_insert((variant, corner));
                if !self.grid.contains(known.1) && self.grid.contains(corner) {
                    *known = (variant, corner);
                }
            }
        }
        Ok(copies.into_values().map(|(variant, corner)| variant.at(corner.x.into(), corner.y.into())).collect())
    }

    /// Where the variant's origin may lie, in order, so that it reaches an edge, one of its `anchors` is on the grid,
    /// and all its cells are there. `source` says which cell is seen at a place.
    fn origins(
        &self,
        simulator: &mut Simulator,
        variant: &Variant,
        anchors: &[Cell],
        source: impl Fn(Cell) -> Option<Cell>,
    ) -> Result<Vec<Cell>, Error> {
        let mut origins = Vec::new();
        for (index, place) in self.states.keys().enumerate() {
            simulator.poll_at(index)?;
            for origin in anchors.iter().map(|anchor| place.shifted(-anchor.x, -anchor.y)) {
                let is_there = |cell: &StateCell| {
                    source(cell.place.shifted(origin.x, origin.y)).is_some_and(|it| self.state_at(it) == cell.state)
                };
                if variant.footprint.cells.iter().all(is_there)
                    && !simulator.space.rule.is_flipped_at(origin)
                    && are_reached(&self.grid, variant, &origin.x.into(), &origin.y.into())
                {
                    origins.push(origin);
                }
            }
        }
        origins.sort_unstable();
        origins.dedup();
        Ok(origins)
    }

    /// The cells of a variant on the grid, unless they overlap each other there, or are not isolated.
    fn isolated_cells(
        &self,
        simulator: &mut Simulator,
        variant: &Variant,
        origin: Cell,
    ) -> Result<Option<Vec<StateCell>>, Error> {
        let on_grid = |cells: &[StateCell]| {
            let across = |cell: StateCell| Some(StateCell { place: self.grid.source(cell.place)?, ..cell });
            all_shifted(cells, origin.x, origin.y).into_iter().map(across).collect::<Option<Vec<_>>>().map(sorted)
        };
        let Some(cells) = on_grid(&variant.footprint.cells) else { return Ok(None) };
        if cells.windows(2).any(|pair| pair[0].place == pair[1].place) {
            return Ok(None);
        }
        let footprint = Footprint::new(simulator, cells)?;
        // An object that has no period on the plane may be one that needs the grid.
        let is_changed_by_edge =
            self.variants.period.is_some() && on_grid(&variant.footprint.next).as_ref() != Some(&footprint.next);
        let is_isolated = !is_changed_by_edge && footprint.is_isolated(simulator, |place| self.state_at(place))?;
        Ok(is_isolated.then_some(footprint.cells))
    }

    fn state_at(&self, place: Cell) -> u8 {
        self.states.get(&place).copied().unwrap_or(0)
    }
}

/// The cells that are within `depth` of an edge.
fn near_edges(grid: &Grid, pattern: &Pattern, depth: i64, memory: u64) -> Result<Pattern, Error> {
    let Some(Bounds { left, right, bottom, top }) = pattern.bounds() else { return Ok(Pattern::default()) };
    // The open ends of a tube are no edges.
    let room = grid.bounds(&Bounds::new(left - depth, right + depth, bottom - depth, top + depth));
    let inside = Bounds::new(room.left + depth, room.right - depth, room.bottom + depth, room.top - depth);
    pattern.difference(&pattern.clipped(&inside), memory)
}

/// The cell that comes first in each orientation. Wherever an edge cuts the variant, some of these lie on either side.
fn outermost(variant: &Variant) -> Vec<Cell> {
    let places = || variant.footprint.cells.iter().map(|cell| cell.place);
    let first = |orientation: Orientation| places().min_by_key(|&place| orientation.apply(place));
    let mut cells: Vec<Cell> = Orientation::ALL.into_iter().filter_map(first).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
