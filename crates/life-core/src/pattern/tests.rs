//! Holds every operation on patterns to the same operation on a plain set of cells.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Error;

type Cells = BTreeSet<Cell>;

/// A cluster that crosses leaf and chunk edges, near the origin or far from it.
fn cells() -> impl Strategy<Value = Cells> {
    let center = || prop_oneof![4 => -70_i64..70, 1 => Just(-100_000_000_000_000), 1 => Just(1 << 61)];
    (center(), center(), prop::collection::vec((-40_i64..40, -20_i64..20), 0..300))
        .prop_map(|(x, y, offsets)| offsets.into_iter().map(|(dx, dy)| Cell::new(x + dx, y + dy)).collect())
}

fn pattern(cells: &Cells) -> Pattern {
    cells.iter().copied().collect()
}

fn moved(cells: &Cells, to: impl Fn(i64, i64) -> (i64, i64)) -> Pattern {
    cells.iter().map(|cell| to(cell.x, cell.y)).map(|(x, y)| Cell::new(x, y)).collect()
}

fn rebuilt(squares: impl IntoIterator<Item = Square>) -> Result<Pattern, QuadtreeError> {
    let mut builder = QuadtreeBuilder::new(1 << 20);
    squares.into_iter().try_for_each(|square| builder.push(square))?;
    Ok(builder.build())
}

/// Every cell of a square of side `2^level`.
fn solid(level: u32) -> Result<Pattern, QuadtreeError> {
    let branches = (4..=level).map(|level| Square::Branch { level, children: [level - 3; 4] });
    rebuilt([Square::Leaf([0xff; 8])].into_iter().chain(branches))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn cells_come_back_in_reading_order(cells in cells()) {
        let mut expected: Vec<_> = cells.iter().copied().collect();
        expected.sort_by_key(|cell| (-cell.y, cell.x));
        prop_assert_eq!(pattern(&cells).cells()?.collect::<Vec<_>>(), expected);
        prop_assert_eq!(pattern(&cells).population(), cells.len().into());
    }

    #[test]
    fn bounds_touch_the_outermost_cells(cells in cells()) {
        let (xs, ys) = (cells.iter().map(|cell| cell.x), cells.iter().map(|cell| cell.y));
        let expected = (|| Some(Bounds::new(xs.clone().min()?, xs.max()?, ys.clone().min()?, ys.max()?)))();
        prop_assert_eq!(pattern(&cells).bounds(), expected);
    }

    #[test]
    fn patterns_compare_and_combine_as_sets(a in cells(), b in cells()) {
        prop_assert_eq!(pattern(&a) == pattern(&b), a == b);
        prop_assert_eq!(pattern(&a).union(&pattern(&b), u64::MAX).unwrap(), pattern(&(&a | &b)));
        prop_assert_eq!(pattern(&a).difference(&pattern(&b), u64::MAX).unwrap(), pattern(&(&a - &b)));
    }

    #[test]
    fn clipping_keeps_the_cells_inside(cells in cells(), [left, right, bottom, top] in prop::array::uniform4(0_i64..90)) {
        let inside = cells.iter().copied().filter(|cell| (-left..=right).contains(&cell.x) && (-bottom..=top).contains(&cell.y));
        prop_assert_eq!(pattern(&cells).clipped(&Bounds::new(-left, right, -bottom, top)), inside.collect());
    }

    #[test]
    fn moves_and_mirrors_act_on_each_cell(cells in cells(), dx in -300_i64..300, dy in -(1_i64 << 40)..1 << 40) {
        prop_assert_eq!(pattern(&cells).translated(&dx.into(), &dy.into(), u64::MAX)?, moved(&cells, |x, y| (x + dx, y + dy)));
        prop_assert_eq!(pattern(&cells).flipped_x(), moved(&cells, |x, y| (-1 - x, y)));
        prop_assert_eq!(pattern(&cells).flipped_y(), moved(&cells, |x, y| (x, -1 - y)));
        prop_assert_eq!(pattern(&cells).transposed(), moved(&cells, |x, y| (y, x)));
    }

    #[test]
    fn the_list_of_squares_builds_the_same_pattern(cells in cells()) {
        let mut builder = QuadtreeBuilder::new(1 << 20);
        pattern(&cells).try_for_each_square(Leaves::Bits, |square| builder.push(square))?;
        prop_assert_eq!(builder.build(), pattern(&cells));
    }

    #[test]
    fn each_dot_shows_the_cells_under_it(cells in cells(), scale in prop_oneof![0_u32..8, 58_u32..64]) {
        let focus = cells.first().copied().unwrap_or(Cell::new(0, 0));
        let (left, top) = ((focus.x >> scale) - 3, (focus.y >> scale) + 5);
        let viewport = Viewport { left: left.into(), top: top.into(), scale, width: 20, height: 10 };
        let (raster, density) = (pattern(&cells).draw(&viewport), pattern(&cells).density(&viewport));
        for (column, row) in (0..200).map(|dot| (dot % 20, dot / 20)) {
            let dot = (left + i64::from(column), top - i64::from(row));
            let under = cells.iter().filter(|cell| (cell.x >> scale, cell.y >> scale) == dot).count();
            prop_assert_eq!(raster.get(column, row), under > 0);
            let counted = f64::from(density[(row * 20 + column) as usize]) * 4_f64.powi(scale as i32);
            prop_assert_eq!(counted.round() as usize, under);
        }
    }
}

#[test]
fn runs_are_joined_across_leaves() {
    let mut builder = PatternBuilder::new(1 << 20);
    builder.add_run(-100, 7, 150).unwrap();
    builder.add_bits(50, 7, 0b1011).unwrap();
    let runs: Vec<_> = builder.build().unwrap().runs().unwrap().collect();
    assert_eq!(runs, [Run { x: -100, y: 7, length: 152 }, Run { x: 53, y: 7, length: 1 }]);
}

#[test]
fn the_corners_of_the_coordinate_range_hold_cells_and_nothing_passes_them() {
    let corners = [Cell::new(i64::MAX, i64::MAX), Cell::new(i64::MIN, i64::MIN)];
    let pattern: Pattern = corners.into_iter().collect();
    assert_eq!(pattern.cells().unwrap().collect::<Vec<_>>(), corners);
    assert_eq!(PatternBuilder::new(1 << 20).add_bits(i64::MAX, 0, 0b11), Err(Error::OutOfRange));
    assert_eq!(PatternBuilder::new(1 << 20).add_run(i64::MAX, 0, 2), Err(Error::OutOfRange));
    assert!(matches!(pattern.translated(&1.into(), &0.into(), u64::MAX).unwrap().cells(), Err(Error::OutOfRange)));
}

#[test]
fn chunks_that_are_closed_early_and_reopened_lose_nothing() {
    let cells: Cells = (0..3).flat_map(|pass| (0..5000).map(move |chunk| Cell::new(pass, 64 * chunk))).collect();
    assert_eq!(pattern(&cells).cells().unwrap().collect::<Cells>(), cells);
}

#[test]
fn the_deepest_tree_is_counted_drawn_and_edited_without_expanding() {
    let (solid, half) = (solid(1024).unwrap(), Int::power_of_two(1023));
    assert_eq!(solid.population(), Int::power_of_two(2048));
    assert!(solid.contains(&-&half, &(&half - 1)) && !solid.contains(&half, &0.into()));
    let hole = solid.clipped(&Bounds::square(3)).translated(&(&half - 2), &5.into(), u64::MAX).unwrap();
    assert_eq!(solid.difference(&hole, u64::MAX).unwrap().population(), Int::power_of_two(2048) - 9);
    assert_eq!(solid.translated(&1.into(), &0.into(), u64::MAX), Err(Error::TooDeep));
}

#[test]
fn a_small_root_is_centered_on_the_origin() {
    assert_eq!(solid(3).unwrap().bounds(), Some(Bounds::square(8)));
    assert_eq!(solid(4).unwrap().bounds(), Some(Bounds::square(16)));
    let top_left = rebuilt([Square::Leaf([1, 0, 0, 0, 0, 0, 0, 0])]).unwrap();
    assert_eq!(top_left, [Cell::new(-4, 3)].into_iter().collect());
}

#[test]
fn a_faulty_list_of_squares_is_refused() {
    let under = |level, child| rebuilt([Square::Leaf([1; 8]), Square::Branch { level, children: [child, 0, 0, 0] }]);
    assert_eq!(under(4, 2), Err(QuadtreeError::Undefined(2)));
    assert_eq!(under(5, 1), Err(QuadtreeError::WrongLevel { child: 1, found: 3, level: 5 }));
    assert_eq!(under(1, 0), Err(QuadtreeError::TooSmall(1)));
    assert_eq!(solid(1025), Err(Error::TooDeep.into()));
}

#[test]
fn a_seed_gives_the_same_soup_anywhere() {
    let soup = |bounds: &Bounds| Pattern::random(bounds, 7, 1 << 20).unwrap();
    let (here, far) = (soup(&Bounds::square(100)), Int::power_of_two(80));
    assert_eq!(here.bounds(), Some(Bounds::square(100)));
    assert!((4800..5200).contains(&here.population().to_u64().unwrap()));
    assert_eq!(soup(&Bounds::new(&far - 50, &far + 49, -50, 49)), here.translated(&far, &0.into(), u64::MAX).unwrap());
    assert_eq!(Pattern::random(&Bounds::square(2800), 7, 1 << 20), Err(Error::OutOfMemory { limit: 1 << 20 }));
}
