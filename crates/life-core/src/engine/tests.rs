//! Holds every engine, instruction set and thread count to the plain `step`.

use std::ops::ControlFlow;

use ahash::{HashMap, HashSet};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::*;
use crate::pictures::{GLIDER, GOSPER_GUN, picture};
use crate::{Advancing, Cell, Control, Engine, Options, Progress, Snapshot, Universe, step, step_states};

const ENGINES: [Engine; 3] = [Engine::Tiles, Engine::HashLife, Engine::Auto];
/// Tunings with their numbers of threads.
const SETUPS: [(Tuning, usize); 4] = [(Tuning::SMALL, 1), (Tuning::SMALL, 2), (Tuning::SMALL, 3), (Tuning::SHIPPED, 0)];
/// Uneven, so that steps start at both parities and change their length.
const COUNTS: [u32; 8] = [1, 1, 4, 16, 3, 2, 27, 8];

fn options(engine: Engine, threads: usize) -> Options {
    Options { engine, threads, ..Options::default() }
}

fn universe(pattern: &Pattern, rule: &str, options: Options) -> Universe {
    let start = Snapshot { pattern: pattern.clone(), rule: rule.parse().unwrap(), generation: 0.into() };
    Universe::new(start, &Resources::tuned(options, Tuning::SMALL))
}

pub(super) fn soup(seed: u64, (x, y): (i64, i64), (width, height): (i64, i64)) -> Pattern {
    Pattern::random(&Bounds::new(x, x + width - 1, y, y + height - 1), seed, 1 << 30).unwrap()
}

/// The pattern after each of the counts in turn.
pub(super) fn by_step(start: &Pattern, rule: &Rule, counts: &[u32]) -> Vec<Pattern> {
    if !rule.is_life_like() {
        return by_step_states(start, rule, counts);
    }
    let (mut live, mut generation): (HashSet<_>, _) = (start.cells().unwrap().collect(), Int::default());
    let mut after = |count: u32| {
        for _ in 0..count {
            live = step(&live, &rule.at_generation(&generation)).unwrap();
            generation += 1;
        }
        live.iter().copied().collect()
    };
    counts.iter().map(|&count| after(count)).collect()
}

fn by_step_states(start: &Pattern, rule: &Rule, counts: &[u32]) -> Vec<Pattern> {
    let with_state = |cell: Cell| (cell, start.state(&cell.x.into(), &cell.y.into()));
    let mut cells: HashMap<_, _> = start.cells().unwrap().map(with_state).collect();
    let mut generation = Int::default();
    let mut after = |count: u32| {
        for _ in 0..count {
            cells = step_states(&cells, &rule.at_generation(&generation)).unwrap();
            generation += 1;
        }
        Pattern::from_states(cells.clone())
    };
    counts.iter().map(|&count| after(count)).collect()
}

/// A soup of state 1 in which one cell in four has any of the rule's other states.
pub(super) fn soup_of_states(seed: u64, rule: &str, size: (i64, i64)) -> Pattern {
    let states = u64::from(rule.parse::<Rule>().unwrap().states());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut state = || if random.next_u64() % 4 == 0 { (1 + random.next_u64() % (states - 1)) as u8 } else { 1 };
    Pattern::from_states(soup(seed, (-25, -13), size).cells().unwrap().map(|cell| (cell, state())))
}

pub(super) fn assert_shows(view: &dyn View, expected: &Pattern, case: &str) {
    assert_eq!(view.pattern(), *expected, "{case}");
    assert_eq!((view.population(), view.bounds()), (expected.population(), expected.bounds()), "{case}");
    assert_eq!(view.odd_population(), expected.map_states(|state| state % 2).population(), "{case}");
    let Bounds { left, top, .. } = expected.bounds().unwrap_or(Bounds::square(1));
    for (scale, width) in [(0, 3), (0, 50), (2, 30), (6, 4), (70, 4)] {
        let viewport = Viewport { left: (&left >> scale) - 1, top: (&top >> scale) + 1, scale, width, height: width };
        assert_eq!(view.draw(&viewport), expected.draw(&viewport), "{case}, scale {scale}");
        if scale < 12 {
            assert_eq!(view.density(&viewport), expected.density(&viewport), "{case}, scale {scale}");
        }
    }
}

fn assert_follows_step(start: &Pattern, rule: &str, engines: &[Engine], counts: &[u32]) {
    let rule: Rule = rule.parse().unwrap();
    let expected = by_step(start, &rule, counts);
    for (variant, kernel) in Kernel::every_variant(&rule).into_iter().enumerate() {
        let setups = if variant == 0 { &SETUPS[..] } else { &SETUPS[..1] };
        for (&engine, &(tuning, threads)) in engines.iter().flat_map(|engine| setups.iter().map(move |s| (engine, s))) {
            let resources = Resources::tuned(options(engine, threads), tuning);
            let context = Context { kernel: kernel.clone().into(), ..Context::new(&rule, &resources) };
            let mut driver = Driver::new(start.clone(), rule.clone(), resources);
            driver.context = Some(context);
            let (mut generation, mut target) = (Int::default(), Int::default());
            for (&count, expected) in counts.iter().zip(&expected) {
                target += count;
                while generation < target {
                    generation +=
                        driver.advance(&(&target - &generation), generation.is_odd(), &mut |_| Ok(())).unwrap();
                }
                assert_shows(
                    driver.view(),
                    expected,
                    &format!("{rule} {engine:?}, kernel {variant}, {threads} threads, generation {target}"),
                );
            }
        }
    }
}

#[test]
fn soups_follow_step_near_the_origin_and_far_from_it() {
    for (seed, corner) in
        (0..).zip([(-30, -41), (7, -90), (-100_000_000_000_000, 99_999_999_999_990), (1 << 62, -(1 << 62))])
    {
        assert_follows_step(&soup(seed, corner, (70, 60)), "B3/S23", &ENGINES, &COUNTS);
    }
}

#[test]
fn every_kind_of_rule_follows_step() {
    let totalistic = [
        "B36/S23",
        "B2/S",
        "B1357/S02468",
        "B3678/S34678",
        "B12345678/S012345678",
        "B0123478/S01234678",
        "B03/S23",
        "B017/S1",
    ];
    let others = ["B2-a/S12", "B3-cnq4ez/S2-i34q", "B13/S012V", "B2/S34H", "B02a/S1e2", "B01/S2H"];
    let with_many_shapes = ["B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8", "B02ck3aeq4jrtz5iy6n/S1e2ai3kr4cw5ej7c"];
    for (seed, rule) in (0..).zip(totalistic.into_iter().chain(others).chain(with_many_shapes)) {
        assert_follows_step(&soup(seed, (-20, -9), (30, 26)), rule, &ENGINES[..2], &COUNTS[..6]);
    }
}

#[test]
fn rules_without_any_symmetry_follow_step() {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for seed in 0..4 {
        let digit = |index: u64| {
            BASE64[((seed * 100 + index).pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58) as usize] as char
        };
        let rule = format!("MAP{}A", (0..85).map(digit).collect::<String>());
        assert_follows_step(&soup(seed, (-5, -5), (20, 20)), &rule, &ENGINES[..2], &COUNTS[..5]);
    }
}

#[test]
fn generations_and_history_follow_step_states() {
    let generations = [
        "/2/3",
        "345/2/4",
        "23/3/5",
        "3457/357/6",
        "12/34/48",
        "2/2/255",
        "/2/256",
        "12/2/4V",
        "3/24/7H",
        "2-i3/2ek3/9",
    ];
    let history = [
        "LifeHistory",
        "B36/S23History",
        "B2/S34HHistory",
        "B13/S012VHistory",
        "B2-a/S12History",
        "B0123478/S01234678History",
    ];
    for (seed, rule) in (0..).zip(generations.into_iter().chain(history)) {
        assert_follows_step(&soup_of_states(seed, rule, (36, 30)), rule, &[Engine::Tiles], &COUNTS[..6]);
    }
}

#[test]
fn a_dying_cell_wakes_its_tile_until_it_is_dead() {
    assert_follows_step(&picture(&["O"]), "/3/256", &[Engine::Tiles], &[200, 54, 1, 16]);
}

#[test]
fn a_state_that_the_rule_lacks_becomes_1() {
    let start = Pattern::from_states([(Cell::new(0, 0), 2), (Cell::new(1, 0), 3)]);
    let known = Pattern::from_states([(Cell::new(0, 0), 2), (Cell::new(1, 0), 1)]);
    assert_eq!(universe(&start, "/2/3", Options::default()).pattern(), known);
}

#[test]
fn only_an_overlay_has_cells_that_are_not_live() {
    let start = Pattern::from_states([(Cell::new(0, 0), 2), (Cell::new(1, 0), 3)]);
    let live = ["LifeHistory", "345/2/4"].map(|rule| universe(&start, rule, Options::default()).live_population());
    assert_eq!(live, [1.into(), 2.into()]);
}

#[test]
fn tiles_that_fall_asleep_and_are_freed_wake_again() {
    for seed in 0..3 {
        assert_follows_step(&soup(seed, (-16, -16), (32, 32)), "B3/S23", &ENGINES, &[600, 1, 1, 1, 199]);
    }
    assert_follows_step(&picture(&["O"]), "B3/S23", &ENGINES, &[8, 8]);
}

#[test]
fn bounded_grids_follow_step() {
    let grids = [
        "T1,1",
        "T2,3",
        "T32,32",
        "T33,70",
        "T100,9",
        "T31+5,20",
        "T20,31-7",
        "P40,35",
        "K33*,20",
        "K20,34*+1",
        "C35,18",
        "S33",
    ];
    let roomy = ["T0,9", "T12,0", "P0,5", "P33,0", "T90,80", "K80*,90"];
    for (seed, grid) in (0..).zip(grids.into_iter().chain(roomy)) {
        for rule in ["B3/S23", "B2/S34H", "B03/S23"] {
            let rule = format!("{rule}:{grid}");
            let start = universe(&soup(seed, (-20, -18), (40, 36)), &rule, Options::default()).pattern();
            assert_follows_step(&start, &rule, &[Engine::Auto], &[1, 2, 37, 5]);
        }
    }
}

#[test]
fn a_cycle_on_a_bounded_grid_is_skipped() {
    let mut torus = universe(&picture(GLIDER), "B3/S23:T10,10", Options::default());
    torus.advance(&(Int::power_of_two(90) * 40 + 7), &Control::default()).unwrap();
    assert_eq!(torus.pattern(), by_step(&picture(GLIDER), torus.rule(), &[7])[0]);
}

#[test]
fn a_cycle_far_from_the_edges_is_skipped() {
    let blinker = picture(&["OOO"]);
    for rule in ["B3/S23:T1000,1000", "B3/S23:P0,9"] {
        let mut universe = universe(&blinker, rule, Options::default());
        universe.advance(&(Int::power_of_two(90) + 1), &Control::default()).unwrap();
        assert_eq!(universe.pattern(), by_step(&blinker, &Rule::LIFE, &[1])[0]);
    }
}

#[test]
fn auto_gets_as_far_as_tiles_where_hashlife_does_not_fit() {
    let start = soup(1, (0, 0), (960, 960));
    let advanced = |engine| {
        universe(&start, "B3/S23", Options { memory: 900 << 10, ..options(engine, 1) })
            .advance(&3.into(), &Control::default())
    };
    assert_eq!(ENGINES.map(advanced), [Ok(()), Err(Error::OutOfMemory { limit: 900 << 10 }), Ok(())]);
}

#[test]
fn the_gun_is_counted_exactly_at_any_generation() {
    for engine in [Engine::HashLife, Engine::Auto] {
        for (count, population) in [("1e6", "166,713"), ("1e18", "166,666,666,666,666,713")] {
            let mut universe = universe(&picture(GOSPER_GUN), "B3/S23", options(engine, 2));
            universe.advance(&Int::parse_count(count).unwrap(), &Control::default()).unwrap();
            assert_eq!(universe.population(), Int::parse_count(population).unwrap());
        }
    }
}

#[test]
fn a_glider_travels_as_far_as_the_deepest_tree_reaches() {
    let mut universe = universe(&picture(GLIDER), "B3/S23", Options::default());
    universe.advance(&Int::power_of_two(1020), &Control::default()).unwrap();
    let distance = Int::power_of_two(1018);
    assert_eq!(universe.pattern(), picture(GLIDER).translated(&distance, &-&distance, u64::MAX).unwrap());
    assert_eq!(universe.advance(&Int::power_of_two(1030), &Control::default()), Err(Error::TooDeep));
}

#[test]
fn tiles_stop_at_the_end_of_the_coordinates_and_auto_carries_on() {
    let start = picture(GLIDER).translated(&(i64::MAX - 200).into(), &0.into(), u64::MAX).unwrap();
    let moved = |distance: Int| start.translated(&distance, &-&distance, u64::MAX).unwrap();
    let mut tiles = universe(&start, "B3/S23", options(Engine::Tiles, 1));
    assert_eq!(tiles.advance(&1000.into(), &Control::default()), Err(Error::OutOfRange));
    assert_eq!(tiles.pattern(), moved(tiles.generation() >> 2));
    let mut auto = universe(&start, "B3/S23", Options::default());
    auto.advance(&1000.into(), &Control::default()).unwrap();
    assert_eq!(auto.pattern(), moved(250.into()));
}

/// The pattern at the generation where `universe` is, by the tile engine without interruption.
fn replayed(start: &Pattern, universe: &Universe) -> Pattern {
    let mut replay = Universe::new(
        Snapshot { pattern: start.clone(), rule: universe.rule().clone(), generation: 0.into() },
        &Resources::new(options(Engine::Tiles, 1)),
    );
    replay.advance(&universe.generation(), &Control::default()).unwrap();
    replay.pattern()
}

fn watching<'a>(mut watcher: impl FnMut(&Advancing) -> ControlFlow<()> + Send + 'a) -> Control<'a> {
    Control::watched(move |progress| match progress {
        Progress::Advancing(universe) => watcher(universe),
        other => panic!("{other:?}"),
    })
}

#[test]
fn hashlife_collects_garbage_and_carries_on() {
    let start = soup(3, (-50, -50), (100, 100));
    for threads in [1, 2] {
        let mut universe =
            universe(&start, "B3/S23", Options { memory: 600 << 10, ..options(Engine::HashLife, threads) });
        let mut most_used = 0;
        let control = watching(|progress| {
            most_used = progress.memory_used().max(most_used);
            ControlFlow::Continue(())
        });
        universe.advance(&3000.into(), &control).unwrap();
        drop(control);
        assert_eq!(universe.pattern(), replayed(&start, &universe));
        assert!((300 << 10..=600 << 10).contains(&most_used), "{most_used} bytes");
    }
}

#[test]
fn running_out_of_memory_leaves_the_last_complete_generation() {
    let start = soup(1, (0, 0), (20, 20));
    for engine in ENGINES {
        let mut universe = universe(&start, "B2/S", Options { memory: 400 << 10, ..options(engine, 2) });
        assert_eq!(
            universe.advance(&1_000_000.into(), &Control::default()),
            Err(Error::OutOfMemory { limit: 400 << 10 }),
            "{engine:?}"
        );
        assert!(universe.generation() > 20.into());
        assert_eq!(universe.pattern(), replayed(&start, &universe), "{engine:?}");
    }
}

#[test]
fn an_advance_that_is_cancelled_again_and_again_gets_there() {
    let start = soup(9, (-150, -150), (300, 300));
    for (rule, engine) in
        ENGINES.map(|engine| ("B3/S23", engine)).into_iter().chain([("B3/S23:T300,300", Engine::Auto)])
    {
        let mut universe = universe(&start, rule, options(engine, 2));
        let mut cancellations = 0;
        for patience in 0.. {
            let (mut polls, mut seen) = (0..patience, None);
            let outcome = universe.advance(
                &(Int::from(400) - universe.generation()),
                &watching(|progress| {
                    seen = Some((progress.generation(), progress.population()));
                    if polls.next().is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                }),
            );
            if outcome.is_ok() {
                break;
            }
            assert_eq!((outcome, seen), (Err(Error::Cancelled), Some((universe.generation(), universe.population()))));
            cancellations += 1;
        }
        assert!(cancellations > 2, "{rule} {engine:?}");
        assert_eq!(
            (universe.generation(), universe.pattern()),
            (400.into(), replayed(&start, &universe)),
            "{rule} {engine:?}"
        );
    }
}
