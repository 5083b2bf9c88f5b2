//! Bounded grids: where they lie, and how their edges are joined.

use std::ops::RangeInclusive;

use super::error::{Problem, RuleError};
use crate::{Bounds, Cell, Int, Pattern};

const MAX_CELLS: u128 = 1 << 32;

/// A part of the plane to which a universe is confined. It prints as a rule's suffix, like `T30,20`.
///
/// It lies where Golly puts it: the top-left cell is `(-⌊width/2⌋, ⌊height/2⌋)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid {
    width: i64,
    height: i64,
    topology: Topology,
    lowered: bool,
}

/// A pair of opposite edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Edges {
    TopAndBottom,
    LeftAndRight,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Topology {
    Plane,
    Torus,
    /// Leaving by the bottom re-enters `shift` further right, or leaving by the right re-enters `shift` lower.
    ShiftedTorus {
        edges: Edges,
        shift: i64,
    },
    /// The `twisted` edges are joined mirrored, and then moved left or up by `shift`, which is 0 or 1.
    /// That is what Golly does; the diagram in its help shifts the other way.
    KleinBottle {
        twisted: Edges,
        shift: i64,
    },
    CrossSurface,
    /// The top is joined to the left, and the right to the bottom.
    Sphere,
}

impl Grid {
    /// A grid whose opposite edges are joined. A side of 0 is unbounded, which makes a tube.
    ///
    /// # Errors
    /// If both sides are 0, or the grid has more than 2^32 cells.
    pub fn torus(width: u64, height: u64) -> Result<Self, RuleError> {
        Self::new(width, height, Topology::Torus).map_err(|why| RuleError::new(&format!(":T{width},{height}"), why))
    }

    /// A grid outside which every cell stays dead. A side of 0 is unbounded.
    ///
    /// # Errors
    /// As for [`Grid::torus`].
    pub fn plane(width: u64, height: u64) -> Result<Self, RuleError> {
        Self::new(width, height, Topology::Plane).map_err(|why| RuleError::new(&format!(":P{width},{height}"), why))
    }

    /// The torus that covers exactly [`Bounds::square(side)`](Bounds::square).
    ///
    /// # Errors
    /// As for [`Grid::torus`].
    pub fn wrapped_square(side: u64) -> Result<Self, RuleError> {
        Ok(Self { lowered: side.is_multiple_of(2), ..Self::torus(side, side)? })
    }

    pub(super) fn new(width: u64, height: u64, topology: Topology) -> Result<Self, Problem> {
        let unbounded_sides_allowed = usize::from(matches!(topology, Topology::Plane | Topology::Torus));
        if [width, height].iter().filter(|&&side| side == 0).count() > unbounded_sides_allowed {
            Err(Problem::GridUnbounded)
        } else if u128::from(width.max(1)) * u128::from(height.max(1)) > MAX_CELLS {
            Err(Problem::GridTooLarge)
        } else {
            Ok(Self { width: width as i64, height: height as i64, topology, lowered: false })
        }
    }

    /// The same grid, with each side lengthened to `least` at least.
    pub(super) fn with_least_side(self, least: u64) -> Result<Self, Problem> {
        if self.width().min(self.height()) >= least {
            return Ok(self);
        }
        Self::new(self.width().max(least), self.height().max(least), self.topology)
    }

    /// The number of columns, or 0 if there is no end to them.
    pub fn width(&self) -> u64 {
        self.width as u64
    }

    /// The number of rows, or 0 if there is no end to them.
    pub fn height(&self) -> u64 {
        self.height as u64
    }

    /// The x of every column, unless there is no end to them.
    pub fn columns(&self) -> Option<RangeInclusive<i64>> {
        (self.width > 0).then(|| self.left()..=self.left() + self.width - 1)
    }

    /// The y of every row, unless there is no end to them.
    pub fn rows(&self) -> Option<RangeInclusive<i64>> {
        (self.height > 0).then(|| self.top() - self.height + 1..=self.top())
    }

    /// The grid's rectangle. The open ends of a tube take the edges of `otherwise`.
    pub fn bounds(&self, otherwise: &Bounds) -> Bounds {
        let ends = |range: Option<RangeInclusive<i64>>, low: &Int, high: &Int| {
            range.map_or((low.clone(), high.clone()), |range| ((*range.start()).into(), (*range.end()).into()))
        };
        let (left, right) = ends(self.columns(), &otherwise.left, &otherwise.right);
        let (bottom, top) = ends(self.rows(), &otherwise.bottom, &otherwise.top);
        Bounds { left, right, bottom, top }
    }

    /// The part of a pattern that lies on the grid, unless that is all of it.
    pub fn clip(&self, pattern: &Pattern) -> Option<Pattern> {
        let live = pattern.bounds()?;
        let room = self.bounds(&live);
        let sticks_out =
            live.left < room.left || live.right > room.right || live.bottom < room.bottom || live.top > room.top;
        sticks_out.then(|| pattern.clipped(&room))
    }

    /// Whether the grid lies one row lower than its suffix says, as a [`Grid::wrapped_square`] of even side does.
    pub fn is_lowered(&self) -> bool {
        self.lowered
    }

    pub(super) fn topology(&self) -> Topology {
        self.topology
    }

    /// Whether this is a torus, shifted or not, or a tube.
    pub(crate) fn is_torus(&self) -> bool {
        matches!(self.topology, Topology::Torus | Topology::ShiftedTorus { .. })
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.columns().is_none_or(|columns| columns.contains(&cell.x))
            && self.rows().is_none_or(|rows| rows.contains(&cell.y))
    }

    /// The cell of the grid whose state is seen at `place`, or `None` where a dead cell is seen.
    /// It is meaningful up to the size of the grid beyond an edge, and on a torus at any distance.
    pub(crate) fn source(&self, place: Cell) -> Option<Cell> {
        if self.contains(place) {
            return Some(place);
        }
        // 128 bits, because `place` may be anywhere on a torus.
        let (left, top) = (i128::from(self.left()), i128::from(self.top()));
        let (column, row) = self.across_edge(i128::from(place.x) - left, top - i128::from(place.y))?;
        let wrap = |index: i128, side: i64| index.checked_rem_euclid(side.into()).unwrap_or(index);
        Some(Cell::new((left + wrap(column, self.width)) as i64, (top - wrap(row, self.height)) as i64))
    }

    /// Every place, in the grid or one cell beyond it, whose [`source`](Self::source) is `cell`. Some may repeat.
    pub(crate) fn images(&self, cell: Cell) -> Vec<Cell> {
        if !self.contains(cell) {
            return Vec::new();
        }
        // Edges are joined both ways, so the images of a cell lie beside the cells that it sees across an edge.
        let across = square_around(cell).filter(|&place| !self.contains(place)).filter_map(|place| self.source(place));
        across.flat_map(square_around).filter(|&place| self.source(place) == Some(cell)).chain([cell]).collect()
    }

    /// Takes a place outside the grid, counted from the top-left, to the one that a plain torus would have to show.
    fn across_edge(&self, column: i128, row: i128) -> Option<(i128, i128)> {
        use Edges::{LeftAndRight, TopAndBottom};
        let (width, height) = (i128::from(self.width), i128::from(self.height));
        let (past_side, past_end) = (!(0..width).contains(&column), !(0..height).contains(&row));
        let (mirrored_column, mirrored_row) = (width - 1 - column, height - 1 - row);
        let nearest = || (column.clamp(0, width - 1), row.clamp(0, height - 1));
        let folded = |index: i128, side: i128| if index < 0 { -1 - index } else { 2 * side - 1 - index };
        Some(match self.topology {
            Topology::Plane => return None,
            Topology::ShiftedTorus { edges: TopAndBottom, shift } => {
                (column + row.div_euclid(height) * i128::from(shift), row)
            }
            Topology::ShiftedTorus { edges: LeftAndRight, shift } => {
                (column, row + column.div_euclid(width) * i128::from(shift))
            }
            Topology::KleinBottle { twisted: TopAndBottom, shift } if past_end => {
                (mirrored_column - i128::from(shift), row)
            }
            Topology::KleinBottle { twisted: LeftAndRight, shift } if past_side => {
                (column, mirrored_row - i128::from(shift))
            }
            Topology::Torus | Topology::KleinBottle { .. } => (column, row),
            // On these two, a corner cell is its own diagonal neighbor.
            Topology::CrossSurface | Topology::Sphere if past_side && past_end => nearest(),
            Topology::CrossSurface if past_end => (mirrored_column, row),
            Topology::CrossSurface => (column, mirrored_row),
            Topology::Sphere if past_end => (folded(row, height), column),
            Topology::Sphere => (row, folded(column, width)),
        })
    }

    pub(super) fn top_left(&self) -> Cell {
        Cell::new(self.left(), self.top())
    }

    fn left(&self) -> i64 {
        -(self.width / 2)
    }

    fn top(&self) -> i64 {
        self.height / 2 - i64::from(self.lowered)
    }
}

/// The 3×3 square about `center`, as far as coordinates reach.
fn square_around(center: Cell) -> impl Iterator<Item = Cell> {
    (0..9).filter_map(move |i| Some(Cell::new(center.x.checked_add(i % 3 - 1)?, center.y.checked_add(i / 3 - 1)?)))
}
