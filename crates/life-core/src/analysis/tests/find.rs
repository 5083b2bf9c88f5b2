//! Which copies of an object are found.

use super::*;
use crate::{Bounds, Orientation};

fn found(object: &[&str], universe: &Universe, max_matches: usize) -> Found {
    analyzer().find(&picture(object), &universe.snapshot(), max_matches, &Control::default()).unwrap().unwrap()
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
        let copy = after(phase, life(picture(GLIDER))).pattern().oriented(orientation, 1 << 26).unwrap();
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
        let expected = Match { x: offset.into(), y: (3 * offset).into(), orientation: Orientation::Identity, phase: 0 };
        assert_eq!(matches, [expected]);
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
    let pair = picture(R_PENTOMINO).union(&at(100, 0, R_PENTOMINO).transposed(), u64::MAX).unwrap();
    let Found { count, period, .. } = found(R_PENTOMINO, &life(pair), 9);
    assert_eq!((count, period), (2.into(), None));
}

#[test]
fn a_large_object_is_found_in_a_pattern_of_any_size() {
    let wide = picture(BLOCK).union(&at(70, 0, BLOCK), u64::MAX).unwrap();
    let count_in =
        |pattern| analyzer().find(&wide, &life(pattern).snapshot(), 9, &Control::default()).unwrap().unwrap().count;
    assert_eq!([count_in(picture(BLOCK)), count_in(wide.transposed())], [0.into(), 1.into()]);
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
        analyzer().find(&object, &under("/2/3", pattern).snapshot(), 9, &Control::default()).unwrap().unwrap().count
    };
    assert_eq!([count_in(object.transposed()), count_in(picture(BLOCK))], [1.into(), 0.into()]);
}
