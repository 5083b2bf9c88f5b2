//! Guns, puffers and rakes, and patterns that grow in other ways.

use super::*;

/// Found by Robert Wainwright in 1984. Heads left.
const BLINKER_PUFFER: &[&str] = &[
    "...O.....",
    ".O...O...",
    "O........",
    "O....O...",
    "OOOOO....",
    ".........",
    ".........",
    ".........",
    ".OO......",
    "OO.OOO...",
    ".OOOO....",
    "..OO.....",
    ".........",
    ".....OO..",
    "...O....O",
    "..O......",
    "..O.....O",
    "..OOOOOO.",
];
/// Heads right.
const SPACE_RAKE: &[&str] = &[
    "...........OO.....OOOO",
    ".........OO.OO...O...O",
    ".........OOOO........O",
    "..........OO.....O..O.",
    "......................",
    "........O.............",
    ".......OO........OO...",
    "......O.........O..O..",
    ".......OOOOO....O..O..",
    "........OOOO...OO.OO..",
    "...........O....OO....",
    "......................",
    "......................",
    "......................",
    "..................OOOO",
    "O..O.............O...O",
    "....O................O",
    "O...O............O..O.",
    ".OOOO.................",
];
/// Paul Callahan's seed of Charles Corderman's block-laying switch engine.
const SWITCH_ENGINE: &[&str] = &["......O.", "....O.OO", "....O.O.", "....O...", "..O.....", "O.O....."];
/// Doug Petrie's seed of the glider-producing one.
const TIME_BOMB: &[&str] =
    &[".O...........OO", "O.O....O......O", ".......O....O..", "..O..O...O..O..", "..OO......O....", "...O..........."];
/// Found by Charles Corderman in 1971. Its trail has beacons, whose population changes.
const NOAHS_ARK: &[&str] = &[
    "..........O.O..",
    ".........O.....",
    "..........O..O.",
    "............OOO",
    "...............",
    "...............",
    "...............",
    "...............",
    "...............",
    ".O.............",
    "O.O............",
    "...............",
    "O..O...........",
    "..OO...........",
    "...O...........",
];

fn says(pattern: Pattern) -> String {
    describe(&life(pattern), Limits::default())
}

fn is_unknown(pattern: Pattern) -> bool {
    matches!(identify(&life(pattern), &within(600)), Ok(Fate::Unknown { limit: Limit::Generations(600), growth: None }))
}

#[test]
fn the_gosper_gun_fires_one_glider_every_30_generations() {
    for generation in [0, 13, 1000] {
        let gun = after(generation, life(picture(GOSPER_GUN))).pattern();
        assert_eq!(says(gun), "gun, period 30, fires 1 glider south-east");
    }
}

#[test]
fn guns_that_fire_apart_are_one_gun() {
    let gun = at(10, 0, GOSPER_GUN);
    let pair = gun.union(&turned(&gun, Orientation::FlipX), u64::MAX).unwrap();
    assert_eq!(says(pair.clone()), "gun, period 30, fires 1 glider south-east and 1 glider south-west");
    let Ok(Fate::Emits(Emitter { fires, .. })) = identify(&life(pair), &Limits::default()) else { panic!() };
    assert!(fires[0].ship.is_same_kind(&fires[1].ship));
}

#[test]
fn the_pseudo_period_is_the_spacing_of_a_stream() {
    let periods = |pattern| match identify(&life(pattern), &Limits::default()) {
        Ok(Fate::Emits(gun)) => (gun.motion.period, gun.pseudo_period),
        other => panic!("{other:?}"),
    };
    assert_eq!(periods(picture(GOSPER_GUN)), (30, Some(30)));
    // It adds to the period of the whole, and leaves the stream as it is.
    let figure_eight = at(0, 30, FIGURE_EIGHT);
    assert_eq!(periods(all([picture(GOSPER_GUN), figure_eight])), (120, Some(30)));
}

#[test]
fn a_gun_that_will_be_disturbed_is_not_a_gun() {
    let gun = picture(GOSPER_GUN);
    assert!(is_unknown(gun.union(&at(1_000_013, -1_000_000, BLOCK), u64::MAX).unwrap()), "blocked");
    assert!(
        is_unknown(
            gun.union(
                &turned(&gun, Orientation::FlipX).translated(&2_000_000.into(), &0.into(), u64::MAX).unwrap(),
                u64::MAX
            )
            .unwrap()
        ),
        "crossed"
    );
    assert!(is_unknown(gun.union(&at(-1_000_000_000, 1_000_000_010, GLIDER), u64::MAX).unwrap()), "attacked");
    assert!(says(gun.union(&at(1_002_000, -1_000_000, BLOCK), u64::MAX).unwrap()).starts_with("gun"), "missed");
}

#[test]
fn a_puffer_whose_trail_is_one_cluster_leaves_separate_objects() {
    assert_eq!(says(picture(BLINKER_PUFFER)), "puffer, period 8, c/2 west, leaves 1 blinker");
}

#[test]
fn a_trail_that_is_all_of_a_piece_is_a_wick() {
    let ladder = under("B3/S012345678", picture(&["O...", ".O.O", "....", "...O"]));
    assert_eq!(describe(&ladder, Limits::default()), "puffer, period 12, c/3 east, stretches a wick by 26 cells");
}

#[test]
fn a_rake_is_one_whichever_way_it_is_turned() {
    let rake = picture(SPACE_RAKE);
    assert_eq!(says(rake.clone()), "rake, period 20, c/2 east, fires 1 glider north-east");
    assert_eq!(says(turned(&rake, Orientation::SwapXy)), "rake, period 20, c/2 north, fires 1 glider north-east");
    let Ok(Fate::Emits(puffer)) = census(&life(rake), &Limits::default()) else { panic!() };
    assert_eq!(puffer.motion, Motion { period: 20, dx: 10, dy: 0 });
}

#[test]
fn switch_engines_are_found_behind_the_ash_that_they_come_from() {
    assert_eq!(says(picture(SWITCH_ENGINE)), "puffer, period 288, c/12 north-west, leaves 8 blocks");
    let bomb = says(picture(TIME_BOMB));
    assert!(bomb.starts_with("puffer, period 384, c/12 ") && bomb.contains("fires 1 glider"), "{bomb}");
}

#[test]
fn a_trail_whose_population_oscillates_hides_no_period() {
    let Ok(Fate::Emits(ark)) = identify(&life(picture(NOAHS_ARK)), &Limits::default()) else { panic!() };
    assert_eq!(ark.motion, Motion { period: 1344, dx: -112, dy: 112 });
    assert_eq!(ark.leaves.iter().map(|(_, count)| count).take(3).collect::<Vec<_>>(), [&42, &40, &22]);
    assert_eq!(ark.fires.iter().map(|stream| stream.count).sum::<u64>(), 4);
}

#[test]
fn a_puffer_that_will_be_disturbed_is_not_a_puffer() {
    const FAR: i64 = 1_000_000_000;
    assert!(is_unknown(picture(BLINKER_PUFFER).union(&at(-FAR, -8, BLOCK), u64::MAX).unwrap()), "a block in its way");
    assert!(
        is_unknown(picture(BLINKER_PUFFER).union(&at(-2 * FAR, FAR, GLIDER), u64::MAX).unwrap()),
        "a glider toward its trail"
    );
    assert!(
        is_unknown(picture(SPACE_RAKE).union(&at(3 * FAR, FAR, BLOCK), u64::MAX).unwrap()),
        "a block in a later glider's way"
    );
}

#[test]
fn ash_does_not_lengthen_a_puffers_period() {
    let with_ash = picture(BLINKER_PUFFER)
        .union(&at(40, 40, PENTADECATHLON), u64::MAX)
        .unwrap()
        .union(&at(60, 0, GLIDER), u64::MAX)
        .unwrap();
    assert_eq!(says(with_ash), "puffer, period 8, c/2 west, leaves 1 blinker");
}

fn emitters(pattern: Pattern) -> Vec<String> {
    let Ok(Fate::Emits(first)) = identify(&life(pattern), &Limits::default()) else { panic!() };
    [&first].into_iter().chain(&first.others).map(|emitter| emitter.to_string()).collect()
}

#[test]
fn emitters_that_move_apart_each_keep_their_own_period() {
    let apart = at(-100, 0, BLINKER_PUFFER)
        .union(&at(100, 100, SPACE_RAKE), u64::MAX)
        .unwrap()
        .union(&at(0, -100, GOSPER_GUN), u64::MAX)
        .unwrap();
    assert_eq!(emitters(apart), ["puffer, period 8, c/2 west", "rake, period 20, c/2 east", "gun, period 30"]);
}

#[test]
fn switch_engines_may_part_along_one_line() {
    let opposite = turned(&at(-300, 300, TIME_BOMB), Orientation::Rotate180);
    let expected = ["puffer, period 288, c/12 north-west", "puffer, period 384, c/12 south-east"];
    assert_eq!(emitters(at(-300, 300, SWITCH_ENGINE).union(&opposite, u64::MAX).unwrap()), expected);
}

#[test]
fn emitters_whose_streams_will_cross_are_not_proved() {
    let rake = at(0, -1_000_000, SPACE_RAKE);
    assert!(is_unknown(rake.union(&at(0, 1_000_000, GOSPER_GUN), u64::MAX).unwrap()));
}

#[test]
fn the_front_of_a_rakes_stream_is_no_emitter() {
    let rake = at(0, 50, SPACE_RAKE);
    let both_ways = "rake, period 20, c/2 east, fires 1 glider north-east and 1 glider south-east";
    assert_eq!(says(rake.union(&turned(&rake, Orientation::FlipY), u64::MAX).unwrap()), both_ways);
}

#[test]
fn a_gun_fires_along_a_tube() {
    let tube = under("B3/S23:T0,60", picture(GOSPER_GUN));
    assert_eq!(describe(&tube, Limits::default()), "gun, period 30, fires 1 glider south-east");
    let too_wide = under("B3/S23:T0,2000000000", picture(GOSPER_GUN));
    assert!(describe(&too_wide, within(256)).starts_with("unknown"));
}

#[test]
fn other_growth_is_estimated() {
    let growth = |universe: Universe| {
        let limits = Limits { generations: 2048, population: 70_000 };
        match Analyzer::new(&Resources::default(), limits).identify(&universe.snapshot(), &Control::default()).unwrap()
        {
            Fate::Unknown { growth, .. } => growth,
            other => panic!("{other}"),
        }
    };
    let puffer = picture(BLINKER_PUFFER);
    assert_eq!(growth(life(puffer.union(&at(-1_000_000, -8, BLOCK), u64::MAX).unwrap())), Some(Growth::Linear));
    assert_eq!(growth(under("B12345678/S012345678", picture(BLOCK))), Some(Growth::Quadratic));
    assert_eq!(growth(under("B2/S", picture(GOSPER_GUN))), Some(Growth::Explosive));
    assert_eq!(growth(under("B1357/S1357", picture(GLIDER))), Some(Growth::Quadratic));
    assert_eq!(growth(life(picture(GLIDER).union(&at(100_000, -100_000, BLOCK), u64::MAX).unwrap())), None);
}
