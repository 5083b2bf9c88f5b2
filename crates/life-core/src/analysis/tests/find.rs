//! Which copies of an object are found.

use super::*;
use crate::Bounds;

fn found(object: &[&str], universe: &Universe, max_matches: usize) -> Found {
    analyzer().find(&picture(object).into(), &universe.snapshot(), max_matches, &Control::default()).unwrap().unwrap()
}

fn count(object: &[&str], pattern: Pattern) -> u64 {
    found(object, &life(pattern), 0).count.to_u64().unwrap()
}

#[test]
fn each_match_says_how_to_make_its_copy_from_the_object() {
    let ash = after(1103, life(picture(R_PENTOMINO)));
    let Found { count, matches, period } = found(GLIDER, &ash, 100);
    assert_eq!((count, matches.len(), period), (6.into(), 6, Some(4)));
    for Match { x, y, orientation, phase } in matches {
        let copy = after(phase, life(picture(GLIDER)))
            .pattern()
            .oriented(orientation.orientation().unwrap(), 1 << 26)
            .unwrap();
        let Bounds { left, top, .. } = copy.bounds().unwrap();
        assert!(
            copy.translated(&(x - left), &(y - top), u64::MAX)
                .unwrap()
                .difference(&ash.pattern(), u64::MAX)
                .unwrap()
                .is_empty()
        );
    }
}

#[test]
fn a_copy_is_found_once_wherever_it_lies_in_the_tree() {
    for offset in -20..20 {
        let Found { matches, .. } = found(LWSS, &life(at(offset, 3 * offset, LWSS)), 9);
        let [Match { x, y, orientation, phase: 0 }] = &matches[..] else { panic!("{matches:?}") };
        assert_eq!((x, y), (&offset.into(), &(3 * offset).into()));
        assert_eq!(orientation.orientation(), Some(Orientation::Identity));
    }
}

#[test]
fn a_copy_must_be_neither_touched_nor_affected() {
    assert_eq!(count(BLOCK, picture(&["OO.OO", "OO.OO"])), 2);
    assert_eq!(count(BLOCK, picture(&["OO..", "OO..", "..OO", "..OO"])), 0, "beacon");
    assert_eq!(count(BLINKER, after(20, life(picture(&["OOO", ".O."]))).pattern()), 4, "traffic light");
    assert_eq!(count(BLINKER, picture(&["OOO", "...", "OOO"])), 0);
}

#[test]
fn an_object_without_a_period_is_found_in_the_phase_given() {
    let pair = picture(R_PENTOMINO).union(&turned(&at(100, 0, R_PENTOMINO), Orientation::SwapXy), u64::MAX).unwrap();
    let Found { count, period, .. } = found(R_PENTOMINO, &life(pair), 9);
    assert_eq!((count, period), (2.into(), None));
}

#[test]
fn a_large_object_is_found_in_a_pattern_of_any_size() {
    let wide = picture(BLOCK).union(&at(70, 0, BLOCK), u64::MAX).unwrap();
    let count_in = |pattern| {
        analyzer().find(&wide.clone().into(), &life(pattern).snapshot(), 9, &Control::default()).unwrap().unwrap().count
    };
    assert_eq!([count_in(picture(BLOCK)), count_in(turned(&wide, Orientation::SwapXy))], [0.into(), 1.into()]);
}

#[test]
fn more_copies_are_counted_than_could_be_listed() {
    let doubled = |row: Pattern, power| {
        row.union(&row.translated(&(Int::from(8) << power), &0.into(), u64::MAX).unwrap(), u64::MAX).unwrap()
    };
    let Found { count, matches, .. } = found(GLIDER, &life((0..80).fold(picture(GLIDER), doubled)), 3);
    assert_eq!((count, matches.len()), (Int::from(1) << 80, 3));
}

#[test]
fn states_must_match() {
    let ship = after(1, under("/2/3", picture(&["O", "O"])));
    let object = ship.pattern().clipped(&Bounds::new(0, 1, -1, 0));
    let count_in = |pattern| {
        analyzer()
            .find(&object.clone().into(), &under("/2/3", pattern).snapshot(), 9, &Control::default())
            .unwrap()
            .unwrap()
            .count
    };
    assert_eq!([count_in(turned(&object, Orientation::SwapXy)), count_in(picture(BLOCK))], [1.into(), 0.into()]);
}

#[test]
fn a_glider_is_one_copy_all_the_way_across_any_joined_edge() {
    for grid in ["T10,10", "T12+3,10", "T0,9", "K12*,10", "K10,12*+1", "C30,30", "S30"] {
        let mut universe = under(&format!("B3/S23:{grid}"), at(-4, -1, GLIDER));
        if grid.contains("30") {
            universe = under(&format!("B3/S23:{grid}"), at(-9, -9, GLIDER));
        }
        for generation in 0..48 {
            let Found { count, matches, .. } = found(GLIDER, &universe, 9);
            assert_eq!((count, matches.len()), (1.into(), 1), "{grid} at generation {generation}");
            universe = after(1, universe);
        }
    }
}

#[test]
fn a_copy_across_an_edge_is_listed_by_its_top_left_corner() {
    let corners = all([(-5, 5), (4, 5), (-5, -4), (4, -4)].map(|(x, y)| at(x, y, &["O"])));
    let Found { matches, .. } = found(BLOCK, &under("B3/S23:T10,10", corners), 9);
    assert!(matches!(&matches[..], [Match { x, y, .. }] if [x, y] == [&4.into(), &(-4).into()]), "{matches:?}");
}

#[test]
fn an_edge_and_the_cells_across_it_count_against_a_copy() {
    let count = |object, grid: &str, pattern| found(object, &under(&format!("B3/S23:{grid}"), pattern), 9).count;
    let touching = all([at(-5, 1, BLOCK), at(4, 1, &["O", "O"])]);
    assert_eq!([count(BLOCK, "T10,10", touching.clone()), count(BLOCK, "P10,10", touching)], [0.into(), 1.into()]);
    assert_eq!([5, 4].map(|y| count(BLINKER, "P10,10", at(0, y, BLINKER))), [0.into(), 1.into()]);
}

#[test]
fn hexagonal_copies_are_found_in_all_twelve_orientations() {
    let pairs = all([at(0, 0, &["OO"]), at(10, 0, &["O", "O"]), at(20, 0, &["O.", ".O"])]);
    assert_eq!(found(&["OO"], &under("B/S1H", pairs), 9).count, 3.into());
}

#[test]
fn the_list_keeps_to_the_memory_and_the_count_stays_exact() {
    let doubled =
        |row: Pattern, power| all([row.translated(&(Int::from(8) << power), &0.into(), u64::MAX).unwrap(), row]);
    let analyzer = Analyzer::new(&Resources::default().with_memory(1 << 20), Limits::default());
    let row = (0..30).fold(picture(BLOCK), doubled).into();
    let Found { count, matches, .. } =
        analyzer.find(&picture(BLOCK).into(), &row, usize::MAX, &Control::default()).unwrap().unwrap();
    assert_eq!(count, (1 << 30).into());
    assert!(!matches.is_empty() && matches.capacity() * size_of::<Match>() < 1 << 18);
}

#[test]
fn under_a_flashing_background_the_object_has_a_generation_too() {
    let start = under("B013/S0123", picture(BLOCK)).snapshot();
    let odd = Snapshot { generation: 1.into(), ..start.clone() };
    let count = |object, pattern| analyzer().find(object, pattern, 9, &Control::default()).unwrap().unwrap().count;
    assert_eq!([count(&start, &start), count(&odd, &odd)], [1.into(), 1.into()]);
}
