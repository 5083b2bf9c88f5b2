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
    assert_eq!(
        now(glider.union(&turned(&glider, Orientation::FlipX), u64::MAX).unwrap()),
        (vec!["2 xq4_153".to_owned()], vec![])
    );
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
    let found =
        analyzer().find(&picture(BLINKER).into(), &row.clone().into(), 0, &Control::default()).unwrap().unwrap();
    assert_eq!(found.count, 10.into());
    assert_eq!(now(row), (vec!["10 xp2_7".to_owned()], vec![5]));
}

#[test]
fn ships_in_one_cluster_are_counted_as_find_counts_them() {
    let gliders = picture(&["O.O...", ".OO...", ".O....", "......", "...O.O", "...OO.", "....O."]);
    assert_eq!(now(gliders), (vec!["2 xq4_153".to_owned()], vec![]));
    let mut close_pairs = 0;
    for (x, y) in (-7..8).flat_map(|x| [(x, 4), (x, -5)]) {
        let pair = all([picture(LWSS), at(x, y, GLIDER)]);
        let is_found = |object| {
            let found = analyzer().find(&picture(object).into(), &pair.clone().into(), 0, &Control::default());
            found.unwrap().unwrap().count == 1.into()
        };
        if is_found(LWSS) && is_found(GLIDER) {
            assert_eq!(now(pair), (vec!["1 xq4_153".to_owned(), "1 xq4_6frc".to_owned()], vec![]), "{x}, {y}");
            close_pairs += 1;
        }
    }
    assert!(close_pairs > 10);
}
