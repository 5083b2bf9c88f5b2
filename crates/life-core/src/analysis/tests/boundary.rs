//! Analyses among the boundary cells of History and Super.

use super::*;
use crate::{Bounds, Cell};

fn wall(x: i64, y: i64, length: usize) -> Pattern {
    at(x, y, &[&"O".repeat(length)]).map_states(|_| 6)
}

fn history(parts: impl IntoIterator<Item = Pattern>) -> Universe {
    under("LifeHistory", all(parts))
}

fn says(parts: impl IntoIterator<Item = Pattern>) -> String {
    describe(&history(parts), Limits::default())
}

fn codes(objects: &[(Object, u64)]) -> Vec<(Option<&str>, u64)> {
    objects.iter().map(|(object, count)| (object.apgcode.as_deref(), *count)).collect()
}

#[test]
fn a_boundary_cell_kills_and_is_no_part_of_the_population() {
    assert_eq!(says([picture(BLOCK), wall(2, 0, 1)]), "dies at generation 2");
    assert_eq!(says([wall(0, 0, 5)]), "dies at generation 0");
    assert!(says([picture(GOSPER_GUN), wall(28, -34, 60)]).ends_with("becomes an oscillator of period 30"));
}

#[test]
fn what_a_boundary_never_touches_is_as_it_would_be_alone() {
    for live in [BLOCK, GLIDER, PENTADECATHLON, GOSPER_GUN] {
        let alone = identify(&life(picture(live)), &Limits::default());
        assert_eq!(identify(&history([picture(live), wall(-20, 9, 40)]), &Limits::default()), alone);
    }
}

#[test]
fn objects_along_one_wall_keep_their_codes_unless_it_acts_on_them() {
    let row = history([wall(-5, 2, 60), picture(&["OO.OO", "OO.OO"]), at(20, -1, BLINKER), at(40, 0, R_PENTOMINO)]);
    let now = analyzer().census_now(&row.snapshot(), &Control::default()).unwrap().unwrap();
    assert_eq!(codes(&now.objects), [(Some("xs4_33"), 2), (Some("xp2_7"), 1)]);
    assert_eq!(now.active, [ActiveRegion { bounds: Bounds::new(40, 42, -2, 0), population: 5 }]);
    let eaten = history([picture(GOSPER_GUN), wall(28, -34, 60), at(80, -36, BLOCK)]);
    assert_eq!(codes(census(&eaten, &Limits::default()).unwrap().objects()), [(None, 1), (Some("xs4_33"), 1)]);
}

#[test]
fn a_copy_next_to_a_boundary_cell_is_not_isolated() {
    let blocks = history([picture(BLOCK), wall(2, 0, 1), at(10, 0, BLOCK), wall(13, 0, 1)]).snapshot();
    assert_eq!(
        analyzer().find(&picture(BLOCK).into(), &blocks, 9, &Control::default()).unwrap().unwrap().count,
        1.into()
    );
}

#[test]
fn a_mark_of_super_that_prevents_a_birth_at_a_boundary_is_honored() {
    let marked = all([picture(&["OO", "O."]), Pattern::from_states([(Cell::new(1, -1), 8)]), wall(2, -2, 1)]);
    let fate = identify(&under("LifeSuper", marked), &Limits::default()).unwrap();
    assert_eq!(fate.settled_at(), Some(&1.into()), "without the mark, it would oscillate from the start");
}

#[test]
fn soups_among_walls_do_what_the_census_says() {
    for (rule, seed) in ["LifeHistory", "LifeSuper", "B3/S23History:T30,30"]
        .into_iter()
        .flat_map(|rule| [0, 1, 2, 3].map(|seed| (rule, seed)))
    {
        let soup = Pattern::random(&Bounds::square(10), seed, 1 << 26).unwrap();
        let start = || under(rule, all([soup.clone(), wall(-10, 7, 20), wall(3, -9, 1)]));
        let fate = census(&start(), &Limits::default()).unwrap();
        let population = if let Fate::Settles { population, .. } = &fate { population.clone() } else { 0.into() };
        let period = fate.objects().iter().fold(1, |all, (object, _)| num_integer::lcm(all, object.period));
        let settled = after(fate.settled_at().unwrap().to_u64().unwrap(), start());
        assert_eq!(settled.live_population(), population, "{rule}, seed {seed}");
        assert_eq!(after(100 * period, settled).live_population(), population, "{rule}, seed {seed}");
    }
}
