//! Holds the searcher to the census.

use ahash::HashSet;

use super::*;
use crate::analysis::Analyzer;
use crate::pictures::{GLIDER, GOSPER_GUN, picture};
use crate::search::{Symmetry, codes};
use crate::{Cell, Snapshot, step};

const SEED_OF_BLOCK_LAYER: [&str; 6] = ["......O.", "....O.OO", "....O.O.", "....O...", "..O.....", "O.O....."];

fn searcher(rule: &str) -> Searcher {
    Searcher::new(rule.parse().unwrap(), Limits { population: 5_000, ..Limits::default() }, Options::default())
}

fn placed(rows: &[&str], map: impl Fn(i64, i64) -> (i64, i64)) -> Vec<Cell> {
    picture(rows).cells().unwrap().map(|cell| map(cell.x, cell.y)).map(|(x, y)| Cell::new(x, y)).collect()
}

/// The sorted codes and the generation of settling, if the census finds that the soup settles.
fn census(searcher: &Searcher, soup: &[impl Copy + Into<StateCell>]) -> Option<(Vec<Arc<str>>, u64)> {
    let start = Snapshot { pattern: as_pattern(soup), rule: searcher.slow.rule.clone(), generation: 0.into() };
    let fate = Analyzer::new(&searcher.slow.resources, searcher.slow.limits)
        .census_by_proof(&start, &Control::default())
        .unwrap();
    Some((sorted(codes::listed(fate.objects())), fate.settled_at()?.to_u64()?))
}

fn sorted(mut codes: Vec<Arc<str>>) -> Vec<Arc<str>> {
    codes.sort();
    codes
}

/// Whether the fast path settles the soup. If it does, checks it against the census.
#[track_caller]
fn settles_as_in_a_census(searcher: &mut Searcher, soup: &[impl Copy + Into<StateCell>], name: &str) -> bool {
    let fast = searcher.fast.as_mut().unwrap();
    let End::Settled { period, since } = fast.settler.runner.run(soup, &Control::default()).unwrap() else {
        return false;
    };
    let found = sorted(fast.settled_codes(period, &Control::default()).unwrap());
    let (expected, generation) = census(searcher, soup).unwrap_or_else(|| panic!("{name} does not settle"));
    assert_eq!(found, expected, "{name}");
    assert!(generation <= since, "{name} settles at {generation}, not by {since}");
    true
}

/// Checks `count` soups for each case, and that nearly all of them take the fast path.
fn check_soups(count: u64, cases: &[(&str, &str)]) {
    for (rule, symmetry) in cases {
        let mut searcher = searcher(rule);
        let settles = |number: &u64| {
            let soup = symmetry.parse::<Symmetry>().unwrap().soup(&format!("test{number}"), &rule.parse().unwrap());
            settles_as_in_a_census(&mut searcher, &soup, &format!("test{number} in {symmetry} under {rule}"))
        };
        let settled = (0..count).filter(settles).count() as u64;
        assert!(settled >= count * 3 / 4, "only {settled} of {count} in {symmetry} under {rule} took the fast path");
    }
}

const SYMMETRIC: [(&str, &str); 6] =
    [("Life", "C2_4"), ("Life", "C4_1"), ("Life", "D2_+1"), ("Life", "D4_x4"), ("Life", "D8_1"), ("Life", "2x128")];
const OTHER_RULES: [(&str, &str); 8] = [
    ("B36/S23", "C1"),
    ("B3678/S34678", "D2_x"),
    ("B368/S245", "C1"),
    ("B36/S125", "C4_4"),
    ("B2-a/S12", "C1"),
    ("B3/S2-i34q", "D2_+2"),
    ("B2/S34H", "C2_1"),
    ("B013468/S02", "C1"),
];

#[test]
fn plain_soups_leave_what_the_census_finds() {
    check_soups(60, &[("Life", "C1")]);
}

#[test]
fn symmetric_soups_leave_what_the_census_finds() {
    check_soups(6, &SYMMETRIC);
}

#[test]
fn soups_under_other_rules_leave_what_the_census_finds() {
    check_soups(8, &OTHER_RULES);
}

#[test]
fn objects_that_could_be_split_in_several_ways_are_split_alike_every_time_and_in_every_phase() {
    let mut searcher = searcher("B2ce3i/S0124");
    let rule = searcher.slow.rule.clone();
    let mut soup = Symmetry::default().soup("q86", &rule);
    let (expected, _) = census(&searcher, &soup).unwrap();
    for generation in 0..48 {
        assert_eq!(census(&searcher, &soup).unwrap().0, expected, "from generation {generation}");
        assert!(settles_as_in_a_census(&mut searcher, &soup, &format!("generation {generation}")));
        soup = step(&HashSet::from_iter(soup), &rule).unwrap().into_iter().collect();
    }
}

#[test]
fn crowded_ash_of_many_islands_leaves_what_the_census_finds() {
    check_soups(12, &[("B2ce3i/S0124", "C1"), ("B2e3ai/S1c23", "D2_+1")]);
}

#[test]
fn soups_under_generations_leave_what_the_census_finds() {
    let rules = ["23/3/3", "23/3/256", "345/3/10", "12/34/3", "2-i34q/3/4", "345/2/4H"];
    check_soups(12, &rules.map(|rule| (rule, "C1")));
    check_soups(6, &[("12/34/3", "D2_+1"), ("23/36/4", "D8_1")]);
}

#[test]
fn a_lifted_ship_keeps_its_dying_cells_when_it_is_put_back() {
    let photon = |x: i64, y: i64, way: i64| {
        let cells = [(0, 0, 1), (0, 1, 1), (1, 0, 2), (1, 1, 2), (2, 0, 3), (2, 1, 3)];
        cells.map(|(back, dy, state)| StateCell { place: Cell::new(x - way * back, y + dy), state })
    };
    let (mut searcher, mut settled) = (searcher("Star Wars"), 0);
    for (gap, lane) in [200, 201].into_iter().flat_map(|gap| (-4..=4).map(move |lane| (gap, lane))) {
        let soup = [photon(0, 0, 1), photon(gap, lane, -1)].concat();
        settled += u32::from(settles_as_in_a_census(&mut searcher, &soup, &format!("{gap} apart in lane {lane}")));
    }
    assert!(settled >= 10, "only {settled} took the fast path");
}

#[test]
fn soups_under_larger_than_life_leave_what_the_census_finds() {
    let control = &Control::default();
    for rule in ["R2,C0,M1,S6..10,B7..8,NM", "R2,C4,M1,S6..10,B7..8,NM", "R1,C2,S2-3,B4,NL", "R2,C3,S3-5,B4,NN"] {
        let (mut searcher, mut objects) = (searcher(rule), 0);
        for seed in (0..10).map(|number| format!("test{number}")) {
            let soup = Symmetry::default().soup(&seed, &Rule::LIFE);
            let end = searcher.long_range.as_mut().unwrap().run(&as_pattern(&soup), control).unwrap();
            let long_range::End::Settled { codes, by } = end else { continue };
            let (expected, generation) = census(&searcher, &soup).unwrap();
            objects += codes.len();
            assert_eq!(sorted(codes), expected, "{seed} under {rule}");
            assert_eq!(searcher.lifespan(&soup, generation..=by, control), Ok(Some(generation)), "{seed} under {rule}");
        }
        assert!(objects > 0, "{rule}");
    }
}

#[test]
fn a_soup_with_more_states_or_range_is_given_up_when_it_explodes() {
    let soup = Symmetry::default().soup("test0", &Rule::LIFE);
    for rule in ["345/34/4", "R4,C0,M1,S20..40,B12..30,NM"] {
        assert_eq!(searcher(rule).run(&soup, &Control::default()), Ok(Outcome::Unsettled(Limit::Population(5_000))));
    }
    let replicator = placed(&["..OOO", ".O..O", "O...O", "O..O.", "OOO.."], |x, y| (x, y));
    assert_eq!(searcher("R1,C2,S2-3,B3,6").run(&replicator, &Control::default()), Ok(Outcome::Spreads));
}

#[test]
fn a_lifted_glider_is_put_back_to_hit_or_graze_what_lies_ahead() {
    let mut searcher = searcher("Life");
    for lane in -9..=9 {
        let block = placed(&["OO", "OO"], |x, y| (x + 150 + lane, y - 150));
        let oncoming = placed(GLIDER, |x, y| (120 + lane - x, -120 - y));
        let crossing = placed(GLIDER, |x, y| (200 - x, y + lane));
        for (name, other) in [("a block", block), ("an oncoming glider", oncoming), ("a crossing glider", crossing)] {
            let soup = [placed(GLIDER, |x, y| (x, y)), other].concat();
            assert!(settles_as_in_a_census(&mut searcher, &soup, &format!("{name} in lane {lane}")));
        }
    }
}

#[test]
fn ships_in_company_and_wide_clusters_take_the_fast_path() {
    let gliders = (0..4).flat_map(|index| placed(GLIDER, |x, y| (x + 9 * index, y)));
    let blocks = (0..30).flat_map(|index| placed(&["OO", "OO"], |x, y| (x + 3 * index, y + 50)));
    assert!(settles_as_in_a_census(&mut searcher("Life"), &gliders.chain(blocks).collect::<Vec<_>>(), "the soup"));
}

#[test]
fn a_soup_with_no_room_on_the_field_goes_to_the_census() {
    let soup: Vec<Cell> = [0, 5_000].into_iter().flat_map(|left| placed(&["OOO"], |x, y| (x + left, y))).collect();
    let outcome = searcher("Life").run(&soup, &Control::default()).unwrap();
    assert_eq!(outcome, Outcome::Settled { codes: vec!["xp2_7".into(); 2], settled_by: 0 });
    assert!(
        matches!(searcher("Life").run(&[] as &[Cell], &Control::default()), Ok(Outcome::Settled { codes, .. }) if codes.is_empty())
    );
}

#[test]
fn a_lifespan_is_that_of_the_census_however_loose_its_bound() {
    let (mut searcher, r_pentomino) = (searcher("Life"), placed(&[".OO", "OO.", ".O."], |x, y| (x, y)));
    for by in [1103, 1200, 1359, 4000] {
        assert_eq!(searcher.lifespan(&r_pentomino, 1103..=by, &Control::default()), Ok(Some(1103)), "by {by}");
    }
    assert_eq!(searcher.lifespan(&r_pentomino, 1104..=1200, &Control::default()), Ok(None));
}

#[test]
fn lifespans_need_no_census_even_with_an_oscillator_of_long_period() {
    let mut searcher = searcher("B3/S2-i34q");
    let mut long_periods = 0;
    for seed in (0..60).map(|number| format!("test{number}")) {
        let soup = Symmetry::default().soup(&seed, &Rule::LIFE);
        assert!(settles_as_in_a_census(&mut searcher, &soup, &seed));
        let (codes, expected) = census(&searcher, &soup).unwrap();
        long_periods += codes.iter().filter(|code| code.starts_with("xp160_")).count();
        let fast = searcher.fast.as_mut().unwrap();
        let lifespan = fast.lifespan(&soup, expected, &searcher.slow, &Control::default());
        assert_eq!(lifespan, Ok(Lifespan::Exactly(expected)), "{seed}");
    }
    assert!(long_periods > 0);
}

#[test]
fn a_short_life_is_seen_to_be_over_without_the_census_and_never_too_early() {
    for rule in ["Life", "B3/S12", "B2-a/S12", "B013468/S02"] {
        let mut searcher = searcher(rule);
        let (mut settled, mut seen) = (0, 0);
        for seed in (0..40).map(|number| format!("test{number}")) {
            let mut soup = Symmetry::default().soup(&seed, &Rule::LIFE);
            soup.retain(|cell| cell.x < 5 && cell.y > -5);
            let Some((_, lifespan)) = census(&searcher, &soup) else { continue };
            let runner = &mut searcher.fast.as_mut().unwrap().settler.runner;
            for time in lifespan.saturating_sub(10)..lifespan {
                assert!(!runner.has_settled_by(&soup, time, SHORT_PERIOD), "{seed} under {rule} at {time}");
            }
            settled += 1;
            seen += u32::from(runner.has_settled_by(&soup, lifespan + 1, SHORT_PERIOD));
        }
        assert!(seen > settled / 2, "only {seen} of {settled} under {rule}");
    }
}

#[test]
fn a_glider_has_settled_only_if_nothing_lies_ahead() {
    let mut fast = searcher("Life").fast.unwrap();
    for (block_at, is_behind) in [(-60, true), (60, false)] {
        let soup = [placed(GLIDER, |x, y| (x, y)), placed(&["OO", "OO"], |x, y| (x + block_at, y - block_at))].concat();
        assert_eq!(fast.settler.runner.has_settled_by(&soup, 21, SHORT_PERIOD), is_behind);
    }
}

#[test]
fn switch_engines_get_catagolues_codes() {
    let block_layer: Arc<str> = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac".into();
    let glider_maker: Arc<str> = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326".into();
    let time_bomb = [
        ".O...........OO",
        "O.O....O......O",
        ".......O....O..",
        "..O..O...O..O..",
        "..OO......O....",
        "...O...........",
    ];
    // A beacon's population changes, so it would change the code if it were taken for a part of the puffer.
    let beacon = placed(&["OO..", "OO..", "..OO", "..OO"], |x, y| (x + 300, y));
    let with_beacon = [placed(&SEED_OF_BLOCK_LAYER, |x, y| (x, y)), beacon].concat();
    let mut searcher = searcher("Life");
    let grows = |code| Ok(Outcome::Grows { codes: vec![code], is_proved_in_parts: false });
    assert_eq!(searcher.run(&with_beacon, &Control::default()), grows(block_layer));
    assert_eq!(searcher.run(&placed(&time_bomb, |x, y| (x, y)), &Control::default()), grows(glider_maker));
}

#[test]
fn an_object_is_oversized_once_its_box_and_a_border_pass_40000_cells() {
    let code_of_barge = |side: i64| {
        let barge: Vec<Cell> =
            (1..side).flat_map(|index| [Cell::new(index, index - 1), Cell::new(index - 1, index)]).collect();
        let Ok(Outcome::Settled { codes, .. }) = searcher("Life").run(&barge, &Control::default()) else {
            panic!("it is still")
        };
        codes.concat()
    };
    assert!(code_of_barge(198).starts_with("xs394_"));
    assert_eq!(code_of_barge(199), "ov_s396");
}

#[test]
fn a_replicator_is_given_up_early_but_a_puffer_under_conways_rule_is_not() {
    let replicator = placed(&["..OOO", ".O..O", "O...O", "O..O.", "OOO.."], |x, y| (x, y));
    assert_eq!(searcher("HighLife").run(&replicator, &Control::default()), Ok(Outcome::Spreads));
    // Its smoke takes over 5,000 generations to repeat, and it crosses the field in 1,400.
    let puffer_train =
        [".OOO...........OOO", "O..O..........O..O", "...O....OOO......O", "...O....O..O.....O", "..O....O........O."];
    let outcome = Searcher::new(Rule::LIFE, Limits::default(), Options::default())
        .run(&placed(&puffer_train, |x, y| (x, y)), &Control::default());
    assert!(matches!(outcome, Ok(Outcome::Grows { .. })), "{outcome:?}");
}

#[test]
fn puffers_count_one_by_one_and_are_proved_together_if_they_head_apart() {
    // The engine heads northwest, and its mirror image northeast.
    for (dx, will_meet) in [(-108, false), (20_000, true)] {
        let soup = [1, -1].map(|sign| placed(&SEED_OF_BLOCK_LAYER, |x, y| (sign * (x + dx), y))).concat();
        let mut searcher =
            Searcher::new(Rule::LIFE, Limits { population: 50_000, ..Limits::default() }, Options::default());
        let Ok(Outcome::Grows { codes, is_proved_in_parts }) = searcher.run(&soup, &Control::default()) else {
            panic!("the soup grows")
        };
        assert_eq!(codes.iter().map(|code| &code[..6]).collect::<Vec<_>>(), ["yl144_"; 2]);
        assert_eq!(is_proved_in_parts, will_meet);
    }
}

#[test]
fn a_gun_is_counted_by_its_growth() {
    let Ok(Outcome::Grows { codes, .. }) =
        searcher("Life").run(&placed(GOSPER_GUN, |x, y| (x, y)), &Control::default())
    else {
        panic!()
    };
    assert_eq!(codes.iter().map(|code| &code[..9]).collect::<Vec<_>>(), ["yl30_1_5_"]);
}

#[test]
fn limits_and_the_watcher_stop_an_explosion() {
    let soup = Symmetry::default().soup("test0", &Rule::LIFE);
    assert_eq!(searcher("B34/S34").run(&soup, &Control::default()), Ok(Outcome::Unsettled(Limit::Population(5_000))));
    assert_eq!(searcher("B34/S34").run(&soup, &Control::until(|| true)), Err(Error::Cancelled));
    let mut hasty = Searcher::new(Rule::LIFE, Limits { generations: 10, ..Limits::default() }, Options::default());
    assert_eq!(hasty.run(&soup, &Control::default()), Ok(Outcome::Unsettled(Limit::Generations(10))));
}

#[test]
fn a_soup_that_needs_too_much_memory_is_unsettled_and_no_error() {
    let mut searcher = Searcher::new(Rule::LIFE, Limits::default(), Options { memory: 1 << 10, ..Options::default() });
    let gun = placed(GOSPER_GUN, |x, y| (x, y));
    assert_eq!(searcher.run(&gun, &Control::default()), Ok(Outcome::Unsettled(Limit::Memory(1 << 10))));
    let too_wide_for_the_field = [Symmetry::default().soup("test0", &Rule::LIFE), vec![Cell::new(5_000, 0)]].concat();
    assert_eq!(searcher.lifespan(&too_wide_for_the_field, 0..=4_000, &Control::default()), Ok(None));
}
