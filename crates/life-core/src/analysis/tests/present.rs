//! What a pattern is found to hold at one generation.

use super::*;
use crate::Bounds;

/// The objects as `count code`, and the population of each active region.
fn now(pattern: Pattern) -> (Vec<String>, Vec<u64>) {
    let census = analyzer().census_now(&life(pattern).snapshot(), &Control::default()).unwrap().unwrap();
    let line = |(object, count): (Object, u64)| format!("{count} {}", object.apgcode.unwrap());
    (census.objects.into_iter().map(line).collect(), census.active.iter().map(|region| region.population).collect())
}

#[test]
fn gliders_are_counted_though_they_are_about_to_collide() {
    let glider = at(-4, 3, GLIDER);
    assert_eq!(now(glider.union(&glider.flipped_x(), u64::MAX).unwrap()), (vec!["2 xq4_153".to_owned()], vec![]));
}

#[test]
fn what_is_in_no_object_is_listed_where_it_lies() {
    const FAR: i64 = 1 << 40;
    let pattern = at(FAR, 0, R_PENTOMINO).union(&at(FAR + 30, 0, BLOCK), u64::MAX).unwrap();
    let census = analyzer().census_now(&life(pattern).snapshot(), &Control::default()).unwrap().unwrap();
    assert_eq!(census.active, [ActiveRegion { bounds: Bounds::new(FAR, FAR + 2, -2, 0), population: 5 }]);
    assert_eq!(census.objects.len(), 1);
}

#[test]
fn an_oscillator_is_whole_in_every_phase() {
    for generation in 0..15 {
        let phase = after(generation, life(picture(PENTADECATHLON))).pattern();
        assert_eq!(
            now(phase.union(&at(40, 0, R_PENTOMINO), u64::MAX).unwrap()),
            (vec!["1 xp15_4r4z4r4".to_owned()], vec![5])
        );
    }
    let (objects, active) = now(picture(QUEEN_BEE_SHUTTLE));
    assert!(matches!((&objects[..], &active[..]), ([shuttle], []) if shuttle.starts_with("1 xp30_")), "{objects:?}");
}

#[test]
fn a_row_of_blinkers_is_counted_though_it_leads_up_to_active_cells() {
    let row =
        (0..10).fold(at(40, 1, R_PENTOMINO), |row, index| row.union(&at(4 * index, 0, BLINKER), u64::MAX).unwrap());
    let (objects, active) = now(row);
    assert_eq!((objects, active), (vec!["9 xp2_7".to_owned()], vec![8]));
}
