//! Which turns, flips and moves leave a pattern evolving as it did, under a rule of any family and on its grid.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::rule::Family;
use crate::{Bounds, Cell, Congruence, Grid, Int, Orientation, Rule};

/// The turn or flip about the center of the rule's grid. Along an unbounded side, the center is 0.
pub(crate) fn about_center(rule: &Rule, orientation: Orientation) -> Congruence {
    let Cell { x, y } = shift(rule, orientation);
    Congruence { orientation, dx: x.into(), dy: y.into() }
}

/// Whether [`about_center`] is a symmetry of both the rule and its grid.
pub(crate) fn allows_turn(rule: &Rule, orientation: Orientation) -> bool {
    let shift = shift(rule, orientation);
    let image = |cell| orientation.apply(cell).shifted(shift.x, shift.y);
    let keeps_rule = || match rule.family() {
        _ if rule.is_conways() => true,
        Family::LargerThanLife(_) => keeps_weights(rule, image),
        // The arrows would have to turn too.
        Family::VonNeumann(_) => false,
        Family::File(file) => file.is_proved_symmetric(|cell| orientation.apply(cell)),
        _ => rule.table_for_stored_cells(false).is_kept_by(orientation),
    };
    orientation == Orientation::Identity || rule.grid().is_none_or(|grid| keeps_edges(grid, image)) && keeps_rule()
}

/// Whether cells within `bounds` keep their neighbors. An odd move turns each triangle upside down.
pub(crate) fn allows_move(rule: &Rule, bounds: &Bounds, dx: &Int, dy: &Int) -> bool {
    let flips_triangles = rule.is_triangular() && (dx + dy).is_odd();
    !flips_triangles && !rule.grid().is_some_and(|grid| grid.tears(bounds, dx, dy))
}

/// The move that brings the grid's center back after a turn about (0,0).
fn shift(rule: &Rule, orientation: Orientation) -> Cell {
    let Some(grid) = rule.grid() else { return Cell::new(0, 0) };
    let sum_of_ends = |side: Option<RangeInclusive<i64>>| side.map_or(0, |side| side.start() + side.end());
    let twice_center = Cell::new(sum_of_ends(grid.columns()), sum_of_ends(grid.rows()));
    let turned = orientation.apply(twice_center);
    Cell::new((twice_center.x - turned.x) >> 1, (twice_center.y - turned.y) >> 1)
}

/// Edges are joined in the same way all along, so the places around the corners speak for the rest.
fn keeps_edges(grid: Grid, image: impl Fn(Cell) -> Cell) -> bool {
    let near_ends = |side: Option<RangeInclusive<i64>>| match side.map(RangeInclusive::into_inner) {
        Some((first, last)) => vec![first - 1, first, first + 1, last - 1, last, last + 1],
        None => vec![0, i64::from(u32::MAX)],
    };
    let (columns, rows) = (near_ends(grid.columns()), near_ends(grid.rows()));
    let mut places = columns.iter().flat_map(|&x| rows.iter().map(move |&y| Cell::new(x, y)));
    places.all(|place| {
        let stays_on_its_side = grid.contains(place) == grid.contains(image(place));
        stays_on_its_side && grid.source(place).map(&image) == grid.source(image(place))
    })
}

/// Whether the image of a cell's neighbors is the neighbors of its image, under Larger than Life.
pub(super) fn keeps_weights(rule: &Rule, image: impl Fn(Cell) -> Cell) -> bool {
    let Family::LargerThanLife(family) = rule.family() else { return true };
    let neighbors = |cell: Cell| {
        let up = if rule.is_flipped_at(cell) { -1 } else { 1 };
        family.neighborhood.weights().map(move |(dx, dy, weight)| (cell.shifted(dx, dy * up), weight))
    };
    let cell = Cell::new(0, 0);
    let images: BTreeSet<_> = neighbors(cell).map(|(neighbor, weight)| (image(neighbor), weight)).collect();
    images == neighbors(image(cell)).collect()
}
