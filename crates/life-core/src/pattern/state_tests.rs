//! Holds patterns with states, and edits that share a base, to a plain map from cell to state.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

type States = BTreeMap<Cell, u8>;

/// A cluster that crosses leaf edges, with two states or many.
fn states() -> impl Strategy<Value = States> {
    let cells = prop::collection::vec((-40_i64..40, -20_i64..20, 0_u8..255), 0..300);
    (-70_i64..70, -70_i64..70, prop::sample::select(&[1, 3, 255]), cells).prop_map(|(x, y, highest, cells)| {
        cells.into_iter().map(|(dx, dy, state)| (Cell::new(x + dx, y + dy), 1 + state % highest)).collect()
    })
}

fn pattern(states: &States) -> Pattern {
    Pattern::from_states(states.clone())
}

fn moved(states: &States, to: impl Fn(i64, i64) -> (i64, i64)) -> Pattern {
    Pattern::from_states(states.iter().map(|(cell, &state)| {
        let (x, y) = to(cell.x, cell.y);
        (Cell::new(x, y), state)
    }))
}

fn listed(pattern: &Pattern) -> States {
    let cells = |(run, state): (Run, u8)| (0..run.length as i64).map(move |i| (Cell::new(run.x + i, run.y), state));
    pattern.state_runs().unwrap().flat_map(cells).collect()
}

fn soup(side: u64) -> Pattern {
    Pattern::random(&Bounds::square(side), 1, 1 << 30).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn states_are_listed_and_counted(states in states()) {
        let mut counts = BTreeMap::<u8, Int>::new();
        states.values().for_each(|&state| *counts.entry(state).or_default() += 1);
        prop_assert_eq!(&listed(&pattern(&states)), &states);
        prop_assert_eq!(pattern(&states).highest_state(), states.values().copied().max().unwrap_or(0));
        prop_assert_eq!(pattern(&states).state_counts(), counts);
        prop_assert_eq!(pattern(&states).map_states(|_| 1), states.keys().copied().collect());
    }

    #[test]
    fn edits_keep_states(a in states(), b in states(), dx in -300_i64..300, dy in -300_i64..300) {
        let kept = |keep: &dyn Fn(&Cell) -> bool| Pattern::from_states(a.clone().into_iter().filter(|(cell, _)| keep(cell)));
        prop_assert_eq!(pattern(&a).union(&pattern(&b), u64::MAX).unwrap(), pattern(&a.clone().into_iter().chain(b.clone()).collect()));
        prop_assert_eq!(pattern(&a).difference(&pattern(&b), u64::MAX).unwrap(), kept(&|cell| !b.contains_key(cell)));
        prop_assert_eq!(pattern(&a).clipped(&Bounds::square(61)), kept(&|cell| cell.x.abs().max(cell.y.abs()) <= 30));
        prop_assert_eq!(pattern(&a).translated(&dx.into(), &dy.into(), u64::MAX)?, moved(&a, |x, y| (x + dx, y + dy)));
        prop_assert_eq!(pattern(&a).flipped_x(), moved(&a, |x, y| (-1 - x, y)));
        prop_assert_eq!(pattern(&a).flipped_y(), moved(&a, |x, y| (x, -1 - y)));
        prop_assert_eq!(pattern(&a).transposed(), moved(&a, |x, y| (y, x)));
        let halved = Pattern::from_states(a.iter().map(|(&cell, state)| (cell, state / 2)));
        prop_assert_eq!(pattern(&a).map_states(|state| state / 2), halved);
    }

    #[test]
    fn the_list_of_state_squares_builds_the_same_pattern(states in states()) {
        let mut builder = QuadtreeBuilder::new(1 << 20);
        pattern(&states).try_for_each_square(Leaves::States, |square| builder.push(square))?;
        prop_assert_eq!(listed(&builder.build()), states);
    }

    #[test]
    fn each_dot_shows_the_lowest_state_under_it(states in states(), scale in 0_u32..8) {
        let raster = pattern(&states).draw(&Viewport { left: (-10).into(), top: 5.into(), scale, width: 20, height: 10 });
        for (column, row) in (0..200).map(|dot| (dot % 20, dot / 20)) {
            let dot = (i64::from(column) - 10, 5 - i64::from(row));
            let under = states.iter().filter(|(cell, _)| (cell.x >> scale, cell.y >> scale) == dot);
            prop_assert_eq!(raster.state(column, row), under.map(|(_, &state)| state).min().unwrap_or(0));
        }
    }
}

#[test]
fn patterns_that_differ_only_in_a_state_are_not_equal() {
    let cell = |state| Pattern::from_states([(Cell::new(3, 4), state)]);
    assert!(cell(1) != cell(2) && cell(2) != cell(1) && cell(2) != cell(3));
    assert_eq!(cell(1), [Cell::new(3, 4)].into_iter().collect());
}

#[test]
fn runs_of_one_state_are_joined_across_leaves_and_a_later_state_wins() {
    // So little memory that leaves are closed and opened again.
    let mut builder = PatternBuilder::new(16 << 10);
    builder.add_run(-300, 7, 601).unwrap();
    builder.add_state_run(-300, 7, 600, 200).unwrap();
    builder.add_state_run(-300, 7, 50, 2).unwrap();
    let runs: Vec<_> = builder.build().unwrap().state_runs().unwrap().collect();
    let run = |x, length| Run { x, y: 7, length };
    assert_eq!(runs, [(run(-300, 50), 2), (run(-250, 550), 200), (run(300, 1), 1)]);
}

#[test]
fn a_small_root_with_states_is_centered_on_the_origin() {
    let mut builder = QuadtreeBuilder::new(1 << 20);
    builder.push(Square::States([1, 2, 3, 4])).unwrap();
    let expected = [((-1, 0), 1), ((0, 0), 2), ((-1, -1), 3), ((0, -1), 4)];
    assert_eq!(listed(&builder.build()), expected.map(|((x, y), state)| (Cell::new(x, y), state)).into());
}

#[test]
fn a_deep_tree_of_states_is_counted_edited_and_drawn() {
    let mut builder = QuadtreeBuilder::new(1 << 20);
    builder.push(Square::States([7, 7, 0, 9])).unwrap();
    (2..=1020).for_each(|level| builder.push(Square::Branch { level, children: [level - 1; 4] }).unwrap());
    let deep = builder.build();
    assert_eq!(deep.state_counts(), [(7, Int::power_of_two(2039)), (9, Int::power_of_two(2038))].into());
    let moved = deep.translated(&1.into(), &0.into(), u64::MAX).unwrap();
    assert_eq!(
        moved.union(&deep, u64::MAX).unwrap().clipped(&Bounds::square(4)).state_counts(),
        [(7, 8.into()), (9, 8.into())].into()
    );
    assert_eq!(moved.translated(&(-1).into(), &0.into(), u64::MAX), Ok(deep.clone()));
    assert_eq!(deep.draw(&Viewport { left: 0.into(), top: 0.into(), scale: 1024, width: 1, height: 1 }).state(0, 0), 7);
}

#[test]
fn a_small_edit_of_a_large_pattern_makes_only_a_path_of_nodes() {
    let large = soup(1024);
    let edited = large.union(&Pattern::from_iter([Cell::new(600, 5)]), u64::MAX).unwrap();
    assert_eq!(edited.population(), large.population() + 1);
    assert_eq!(edited.bounds().unwrap().right, 600.into());
    assert!(edited.contains(&600.into(), &5.into()) && edited != large);
    assert!(edited.0.flat.get().is_none());
    assert!(edited.0.nodes.len() < 3 * edited.0.root.level as usize, "{} nodes", edited.0.nodes.len());
}

#[test]
fn a_long_series_of_edits_agrees_with_a_map_whether_patched_or_flat() {
    let mut edited = soup(300);
    let mut expected = listed(&edited);
    let mut patched = 0;
    for step in 0..200_i64 {
        let (cell, state) = (Cell::new(step * 37 % 400 - 200, step * step % 330 - 165), (step / 50 + 1) as u8);
        let dot = Pattern::from_states([(cell, state)]);
        if step % 3 == 0 {
            edited = edited.difference(&dot, u64::MAX).unwrap();
            expected.remove(&cell);
        } else {
            edited = edited.union(&dot, u64::MAX).unwrap();
            expected.insert(cell, state);
        }
        patched += usize::from(edited.is_patched());
        assert_eq!(edited.population(), expected.len().into());
        assert_eq!(edited.state(&cell.x.into(), &cell.y.into()), expected.get(&cell).copied().unwrap_or(0));
        if step % 25 == 24 {
            let viewport = crate::Viewport { left: (-4).into(), top: 3.into(), scale: 6, width: 8, height: 8 };
            assert_eq!(edited.density(&viewport), pattern(&expected).density(&viewport));
            assert_eq!(
                edited.translated(&3.into(), &1.into(), u64::MAX).unwrap(),
                moved(&expected, |x, y| (x + 3, y + 1))
            );
            assert_eq!(edited.clipped(&Bounds::square(1000)), pattern(&expected));
            assert_eq!(edited, pattern(&expected));
        }
    }
    assert!((100..200).contains(&patched), "{patched} of the edits were patches");
}

#[test]
fn edits_keep_to_their_memory_limit() {
    let (large, limit) = (soup(1024), 64 << 10);
    let too_large = Err(Error::OutOfMemory { limit });
    assert_eq!(large.translated(&1.into(), &0.into(), limit), too_large);
    assert_eq!(large.union(&large.flipped_x(), limit), too_large);
    assert_eq!(large.difference(&large.flipped_x(), limit), too_large);
    assert_eq!(large.difference(&soup(4), limit), Ok(large.difference(&soup(4), u64::MAX).unwrap()));
}

#[test]
fn a_builder_keeps_bits_and_states_within_one_limit() {
    let fill = |bits: bool, states: bool| {
        let mut builder = PatternBuilder::new(300 << 10);
        let (large, small) = (soup(640), soup(320));
        large.runs()?.filter(|_| bits).try_for_each(|run| builder.add_run(run.x, run.y, run.length))?;
        small.runs()?.filter(|_| states).try_for_each(|run| builder.add_state_run(run.x, run.y, run.length, 2))?;
        builder.build().map(drop)
    };
    let too_large = Err(Error::OutOfMemory { limit: 300 << 10 });
    assert_eq!([fill(true, false), fill(false, true), fill(true, true)], [Ok(()), Ok(()), too_large]);
}
