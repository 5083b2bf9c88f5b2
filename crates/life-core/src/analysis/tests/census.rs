//! When patterns settle, and what they are found to leave.

use super::*;
use crate::Bounds;

/// The settling generation, the population then, and the objects as `count code` in order.
fn settled(universe: &Universe) -> (u64, u64, Vec<String>) {
    let answer = census(universe, &Limits::default()).unwrap();
    let Fate::Settles { generation, population, objects, .. } = answer else { panic!("{answer:?}") };
    let line = |(object, count): (Object, u64)| format!("{count} {}", object.apgcode.as_deref().unwrap_or("?"));
    (generation.to_u64().unwrap(), population.to_u64().unwrap(), objects.into_iter().map(line).collect())
}

fn objects(pattern: Pattern) -> Vec<String> {
    settled(&life(pattern)).2
}

#[test]
fn the_r_pentomino_leaves_what_is_published() {
    let left = ["8 xs4_33", "6 xq4_153", "4 xp2_7", "4 xs6_696", "1 xs5_253", "1 xs6_356", "1 xs7_2596"];
    assert_eq!(settled(&life(picture(R_PENTOMINO))), (1103, 116, left.map(String::from).into()));
}

#[test]
fn a_limit_is_met_on_the_very_generation() {
    let within = |limit| census(&life(picture(R_PENTOMINO)), &within(limit)).unwrap();
    assert_eq!(within(1102), Fate::Unknown { limit: Limit::Generations(1102), growth: None });
    assert!(matches!(within(1103), Fate::Settles { .. }));
}

#[test]
fn neighbors_that_do_not_interact_are_counted_apart() {
    assert_eq!(objects(picture(&["OOO", ".O."])), ["4 xp2_7"], "traffic light");
    assert_eq!(objects(picture(&["OO.OO", "OO.OO"])), ["2 xs4_33"], "bi-block");
    assert_eq!(objects(picture(&["OO.OO", "OO.OO", ".....", "OO.OO", "OO.OO"])), ["4 xs4_33"]);
}

#[test]
fn neighbors_that_interact_are_kept_whole() {
    assert_eq!(objects(picture(&["OO..", "O..O", "..OO"])), ["1 xs6_39c"], "aircraft carrier");
    assert_eq!(objects(picture(&["OO..", "O...", "...O", "..OO"])), ["1 xp2_318c"], "beacon");
    assert_eq!(objects(picture(&["..OO", "..OO", "....", "OOOO", "O..O"])), ["1 xs10_32qr"], "block on table");
    let pulsar = objects(picture(&["O.O.O", "O...O", "O...O", "O...O", "O.O.O"]));
    assert_eq!(pulsar, ["1 xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"]);
}

#[test]
fn objects_that_fall_into_pieces_in_some_phases_are_whole_beside_escaping_ships() {
    for generation in 0..15 {
        let pattern = picture(PENTADECATHLON)
            .union(&at(-30, 0, LWSS), u64::MAX)
            .unwrap()
            .union(&at(30, 0, GLIDER), u64::MAX)
            .unwrap();
        let (at, _, objects) = settled(&after(generation, life(pattern)));
        assert_eq!(at, generation);
        assert_eq!(objects, ["1 xp15_4r4z4r4", "1 xq4_153", "1 xq4_6frc"]);
    }
}

#[test]
fn a_long_period_is_found_beside_other_objects() {
    let row = "O".repeat(36);
    let pattern = picture(&[&row, &row]).union(&at(200, 0, &["O"]), u64::MAX).unwrap();
    let (generation, _, objects) = settled(&under("B36/S125", pattern));
    assert_eq!((generation, objects.len(), &objects[0][..9]), (1, 1, "1 xp1022_"));
}

#[test]
fn a_ship_has_escaped_only_if_it_will_miss_everything() {
    const FAR: i64 = 1_000_000_000_000;
    let mut verdicts = Vec::new();
    for lane in -10..10 {
        let with_block =
            |distance: i64| life(picture(GLIDER).union(&at(distance + lane, -distance, BLOCK), u64::MAX).unwrap());
        let misses = after(200, with_block(20)).pattern()
            == at(50, -50, GLIDER).union(&at(20 + lane, -20, BLOCK), u64::MAX).unwrap();
        let escaped = matches!(census(&with_block(FAR), &within(64)), Ok(Fate::Settles { .. }));
        assert_eq!(escaped, misses, "lane {lane}");
        verdicts.push(escaped);
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn ships_whose_paths_cross_settle_only_after_they_meet() {
    let crossing = |delay: i64| picture(GLIDER).union(&at(3000 + 2 * delay, -1000, LWSS), u64::MAX).unwrap();
    assert!(settled(&life(crossing(0))).0 > 3980);
    assert_eq!(settled(&life(crossing(40))).0, 0);
}

#[test]
fn objects_are_told_apart_under_a_flashing_background() {
    let pair = || under("B0/S", picture(&["O"]).union(&at(9, 0, &["O"]), u64::MAX).unwrap());
    assert_eq!(settled(&pair()).2, ["2 xp2_1"]);
    assert_eq!(settled(&after(1, pair())).2, ["2 xp2_1"]);
}

#[test]
fn a_gun_never_settles() {
    let fate = census(&life(picture(GOSPER_GUN)), &Limits::default()).unwrap();
    assert_eq!(fate.verdict(), "never settles: it is a gun of period 30");
}

#[test]
fn objects_on_a_torus_are_named_across_its_edges() {
    let corners = at(-10, 10, &["O"])
        .union(&at(9, 10, &["O"]), u64::MAX)
        .unwrap()
        .union(&at(-10, -9, &["O"]), u64::MAX)
        .unwrap()
        .union(&at(9, -9, &["O"]), u64::MAX)
        .unwrap();
    assert_eq!(
        settled(&under("B3/S23:T20,20", corners.union(&picture(BLINKER), u64::MAX).unwrap())).2,
        ["1 xp2_7", "1 xs4_33"]
    );
    let circling =
        picture(GLIDER).union(&at(-10, 10, GLIDER), u64::MAX).unwrap().union(&at(0, 10, BLOCK), u64::MAX).unwrap();
    assert_eq!(settled(&under("B3/S23:T20,20", circling)).2, ["2 xq4_153", "1 xs4_33"]);
}

#[test]
fn a_ship_escapes_along_a_tube() {
    assert_eq!(
        settled(&under("B3/S23:T0,12", picture(GLIDER).union(&at(-20, 0, BLOCK), u64::MAX).unwrap())).2,
        ["1 xq4_153", "1 xs4_33"]
    );
}

#[test]
fn soups_have_settled_from_the_generation_given() {
    for (rule, seeds) in [("B3/S23", 12), ("B36/S125", 4), ("B3/S23:P24,24", 4), ("B3/S23:K20*,20", 4), ("B2/S34H", 4)]
    {
        for seed in 0..seeds {
            let soup = || under(rule, Pattern::random(&Bounds::square(12), seed, 1 << 26).unwrap());
            let answer = census(&soup(), &Limits::default()).unwrap();
            let (generation, population, objects) = match answer {
                Fate::Settles { generation, population, objects, .. } => (generation, population, objects),
                Fate::Dies { generation, .. } => (generation, 0.into(), Vec::new()),
                _ => panic!("{rule} {seed}"),
            };
            let period = objects.iter().fold(1, |all, (object, _)| num_integer::lcm(all, object.period));
            let mut universe = after(generation.to_u64().unwrap(), soup());
            for laps in [0, 1, 1000] {
                universe = after(laps * period, universe);
                assert_eq!(universe.population(), population, "{rule}, seed {seed}");
            }
        }
    }
}

/// Two files of gliders that head for each other, `lane` cells to the side.
fn files(ships: i64, lane: i64) -> Pattern {
    let file = all((1..=ships).map(|index| at(-11 * index - 9, 11 * index + 9, GLIDER)));
    all([turned(&file, Orientation::Rotate180).translated(&lane.into(), &0.into(), u64::MAX).unwrap(), file])
}

#[test]
fn fleets_have_escaped_only_if_they_will_pass_each_other() {
    let mut verdicts = Vec::new();
    for lane in -14..14 {
        let later = after(600, life(files(10, lane))).snapshot();
        let passes = analyzer().find(&picture(GLIDER).into(), &later, 0, &Control::default()).unwrap().unwrap().count
            == 20.into()
            && later.pattern.population() == 100.into();
        let fate = census(&life(files(10, lane)), &within(64)).unwrap();
        assert_eq!(fate.settled_at() == Some(&0.into()), passes, "lane {lane}");
        verdicts.push(passes);
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn the_work_for_two_passing_fleets_grows_with_their_ships_and_not_their_pairs() {
    for lane in 6..14 {
        let polls = |ships| {
            let mut polls = 0;
            let control = Control::watched(|_| {
                polls += 1;
                std::ops::ControlFlow::Continue(())
            });
            let fate = Analyzer::new(&Resources::default(), within(64)).census(&files(ships, lane).into(), &control);
            drop(control);
            fate.unwrap().settled_at().map(|_| polls)
        };
        if let Some(few) = polls(20) {
            assert!(polls(200).unwrap() < 12 * few, "lane {lane}");
        }
    }
}
