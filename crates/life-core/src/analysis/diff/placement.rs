//! Finds the turn and move that take one pattern to another, on the plane or across the edges of a grid.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use ahash::AHashMap;

use crate::analysis::isometry;
use crate::transform::turned;
use crate::{Bounds, Cell, Congruence, Error, Grid, Int, Orientation, Pattern, Rule};

/// What a cell takes in the tables of two patterns.
const BYTES_PER_CELL: u64 = 192;

pub(super) struct Placer {
    rule: Rule,
    memory: u64,
    /// For each of [`Orientation::ALL`], whether it is a symmetry. That takes a while to tell of a rule file.
    is_symmetry: [OnceCell<bool>; 8],
}

impl Placer {
    pub(super) fn new(rule: Rule, memory: u64) -> Self {
        Self { rule, memory, is_symmetry: Default::default() }
    }

    /// The patterns have equal populations.
    pub(super) fn place(&self, from: &Pattern, to: &Pattern) -> Result<Option<Congruence>, Error> {
        if from == to {
            return Ok(Some(Congruence::default()));
        }
        for orientation in self.symmetries().filter(|&orientation| has_size_of(from, orientation, to)) {
            if let Some((dx, dy)) = self.plain_move(&turned(from, &self.rule, orientation, self.memory)?, to)? {
                return Ok(Some(Congruence { orientation, dx, dy }));
            }
        }
        let Some(grid) = self.rule.grid().filter(Grid::wraps) else { return Ok(None) };
        let to = Cells::new(to, grid, self.memory)?;
        for orientation in self.symmetries() {
            let from = Cells::new(&turned(from, &self.rule, orientation, self.memory)?, grid, self.memory)?;
            if !from.counts().eq(to.counts()) {
                break;
            }
            if let Some((dx, dy)) = self.move_across_edges(&from, &to) {
                return Ok(Some(Congruence { orientation, dx: dx.into(), dy: dy.into() }));
            }
        }
        Ok(None)
    }

    fn symmetries(&self) -> impl Iterator<Item = Orientation> {
        let known = Orientation::ALL.into_iter().zip(&self.is_symmetry);
        known.filter(|&(turn, known)| *known.get_or_init(|| isometry::allows_turn(&self.rule, turn))).map(|it| it.0)
    }

    fn plain_move(&self, from: &Pattern, to: &Pattern) -> Result<Option<(Int, Int)>, Error> {
        let Some((ours, theirs)) = from.bounds().zip(to.bounds()) else { return Ok(None) };
        let (dx, dy) = (theirs.left - &ours.left, theirs.top - &ours.top);
        let fits = isometry::allows_move(&self.rule, &ours, &dx, &dy) && from.translated(&dx, &dy, self.memory)? == *to;
        Ok(fits.then_some((dx, dy)))
    }

    /// Tries to put one cell of the rarest kind on each of the target's cells of that kind.
    fn move_across_edges(&self, from: &Cells, to: &Cells) -> Option<(i64, i64)> {
        let (kind, places) = to.by_kind.iter().min_by_key(|(_, places)| places.len())?;
        let bounds = from.bounds.as_ref()?;
        let anchor = from.by_kind[kind][0];
        let moves = places.iter().map(|place| (place.x.wrapping_sub(anchor.x), place.y.wrapping_sub(anchor.y)));
        let mut allowed = moves.filter(|&(dx, dy)| isometry::allows_move(&self.rule, bounds, &dx.into(), &dy.into()));
        let fits = |&(dx, dy): &(i64, i64)| from.states.iter().all(|(&cell, &state)| to.state(cell, dx, dy) == state);
        allowed.find(fits)
    }
}

fn has_size_of(from: &Pattern, orientation: Orientation, to: &Pattern) -> bool {
    let Some((ours, theirs)) = from.bounds().zip(to.bounds()) else { return false };
    let ours = ours.oriented(orientation);
    ours.width() == theirs.width() && ours.height() == theirs.height()
}

/// A pattern on a grid whose edges are joined, cell by cell.
struct Cells {
    grid: Grid,
    bounds: Option<Bounds>,
    states: AHashMap<Cell, u8>,
    /// By their state and number of neighbors, which no turn or move changes.
    by_kind: BTreeMap<(u8, usize), Vec<Cell>>,
}

impl Cells {
    fn new(pattern: &Pattern, grid: Grid, memory: u64) -> Result<Self, Error> {
        if pattern.population() * BYTES_PER_CELL > Int::from(memory) {
            return Err(Error::OutOfMemory { limit: memory });
        }
        let mut cells = Self { grid, bounds: pattern.bounds(), states: AHashMap::new(), by_kind: BTreeMap::new() };
        for (run, state) in pattern.state_runs()? {
            let places = (0..run.length).map(|offset| Cell::new(run.x.wrapping_add_unsigned(offset), run.y));
            cells.states.extend(places.map(|place| (place, state)));
        }
        for cell in pattern.cells()? {
            let around = (0..9).filter(|place| cells.state(cell, place % 3 - 1, place / 3 - 1) != 0).count();
            cells.by_kind.entry((cells.states[&cell], around)).or_default().push(cell);
        }
        Ok(cells)
    }

    /// The state that is seen at this distance from a cell.
    fn state(&self, cell: Cell, dx: i64, dy: i64) -> u8 {
        let seen = self.grid.source(Cell::new(cell.x.wrapping_add(dx), cell.y.wrapping_add(dy)));
        seen.and_then(|cell| self.states.get(&cell).copied()).unwrap_or(0)
    }

    fn counts(&self) -> impl Iterator<Item = (&(u8, usize), usize)> {
        self.by_kind.iter().map(|(kind, cells)| (kind, cells.len()))
    }
}
