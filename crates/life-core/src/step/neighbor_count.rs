//! Each cell's live neighbors and what the rule makes of them, for showing how a rule works.

use crate::rule::truth_table::offsets;
use crate::{Cell, Raster, Rule, Viewport};

/// What one cell sees, and what becomes of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct NeighborCount {
    /// How many of its neighbors are live, across the edges of a bounded grid too.
    pub neighbors: u8,
    /// Whether it is live, rather than dead, fading or only marked.
    pub is_live: bool,
    /// Whether it is live in the next generation.
    pub will_live: bool,
}

impl NeighborCount {
    /// Whether the rule goes by the live cells next to a cell: Life-like rules without B0, History, Super and Generations.
    pub fn is_possible(rule: &Rule) -> bool {
        rule.counted_neighbors().is_some()
    }

    /// One for each cell of a viewport of scale 0, row by row from the top. `draw` draws any part of the universe.
    pub fn in_viewport(viewport: &Viewport, rule: &Rule, draw: impl Fn(&Viewport) -> Raster) -> Option<Vec<Self>> {
        let neighborhood = rule.counted_neighbors().filter(|_| viewport.scale == 0)?;
        let Viewport { left, top, width, height, .. } = viewport;
        let with_margin =
            draw(&Viewport { left: left - 1, top: top + 1, scale: 0, width: width + 2, height: height + 2 });
        let off_grid = |column: i64, row: i64| {
            let (grid, place) = (rule.grid()?, Cell::new((left + column).to_i64()?, (top - row).to_i64()?));
            (!grid.contains(place)).then_some((grid, place))
        };
        let state_of = |Cell { x, y }| {
            draw(&Viewport { left: x.into(), top: y.into(), scale: 0, width: 1, height: 1 }).state(0, 0)
        };
        let state_seen_at = |column: i64, row: i64| match off_grid(column, row) {
            Some((grid, place)) => grid.source(place).map_or(0, state_of),
            None => with_margin.state((column + 1) as u32, (row + 1) as u32),
        };
        let is_live = |state: u8| if rule.overlay().is_some() { state % 2 == 1 } else { state == 1 };
        let count = |column: i64, row: i64| {
            let seen = |dx: i64, dy: i64| state_seen_at(column + dx, row - dy);
            Self {
                neighbors: offsets(neighborhood).filter(|&(dx, dy)| is_live(seen(dx, dy))).count() as u8,
                is_live: is_live(seen(0, 0)),
                will_live: is_live(rule.next_state(&seen)),
            }
        };
        let places = (0..i64::from(*height)).flat_map(|row| (0..i64::from(*width)).map(move |column| (column, row)));
        let on_grid = |(column, row)| off_grid(column, row).is_none().then(|| count(column, row));
        Some(places.map(|place| on_grid(place).unwrap_or_default()).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Bounds, Pattern, step};

    fn counts(pattern: &Pattern, rule: &str) -> Option<Vec<(Cell, NeighborCount)>> {
        let viewport = Viewport { left: (-8).into(), top: 2.into(), scale: 0, width: 9, height: 11 };
        let cells = (0..11).flat_map(|row| (0..9).map(move |column| Cell::new(column - 8, 2 - row)));
        Some(
            cells
                .zip(NeighborCount::in_viewport(&viewport, &rule.parse().unwrap(), |part| pattern.draw(part))?)
                .collect(),
        )
    }

    #[test]
    fn it_agrees_with_the_step_at_the_edges_of_the_viewport_and_of_grids() {
        for text in ["B3/S23", "B3/S23:T12,12", "B3/S23:K12*,12", "B3/S23:P12,12", "B2/S34H", "B2-a/S12", "LifeHistory"]
        {
            let rule: Rule = text.parse().unwrap();
            let square = rule.grid().map_or(Bounds::square(30), |grid| grid.bounds(&Bounds::square(1)));
            let soup = Pattern::random(&square, 5, u64::MAX).unwrap();
            let cells: HashSet<Cell> = soup.cells().unwrap().collect();
            let next = step(&cells, &rule).unwrap();
            for (cell, NeighborCount { neighbors, is_live, will_live }) in counts(&soup, text).unwrap() {
                assert_eq!((is_live, will_live), (cells.contains(&cell), next.contains(&cell)), "{text} {cell:?}");
                if rule.base().is_conways() {
                    assert_eq!(will_live, neighbors == 3 || is_live && neighbors == 2, "{text} {cell:?}");
                }
            }
        }
    }

    #[test]
    fn only_the_neighbors_of_the_rule_are_counted() {
        let full: Pattern = (-20..20).flat_map(|x| (-20..20).map(move |y| Cell::new(x, y))).collect();
        let count = |rule| counts(&full, rule).map(|counts| counts[0].1.neighbors);
        assert_eq!(["B3/S23", "B2/S34H", "B2/S3V", "/2/3"].map(count), [8, 6, 4, 8].map(Some));
        assert_eq!(["B03/S23", "WireWorld", "R2,C0,S2-3,B3"].map(count), [None; 3]);
    }
}
