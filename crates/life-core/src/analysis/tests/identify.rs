//! What patterns are found to be.

use std::ops::ControlFlow;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

use super::*;

fn fate(universe: &Universe) -> Fate {
    identify(universe, &Limits::default()).unwrap()
}

fn says(universe: &Universe) -> String {
    fate(universe).to_string()
}

fn object(universe: &Universe) -> Object {
    match fate(universe) {
        Fate::Periodic(object) => object,
        other => panic!("{other}"),
    }
}

fn code(universe: &Universe) -> String {
    object(universe).apgcode.unwrap()
}

#[test]
fn a_glider_has_its_period_displacement_and_code() {
    let population = Some(5.into()..=5.into());
    let glider = Object { period: 4, dx: 1, dy: -1, population, apgcode: Some("xq4_153".into()), shape: None };
    assert_eq!(object(&life(picture(GLIDER))), glider);
}

#[test]
fn the_code_is_the_same_in_every_phase_and_orientation() {
    for generation in 0..15 {
        let phase = after(generation, life(picture(PENTADECATHLON))).pattern();
        for image in [
            turned(&phase, Orientation::SwapXy),
            turned(&phase, Orientation::FlipX),
            turned(&phase, Orientation::Rotate90),
        ] {
            assert_eq!(code(&life(image)), "xp15_4r4z4r4");
        }
    }
    assert_eq!(object(&life(picture(PENTADECATHLON))).population, Some(12.into()..=40.into()));
}

#[test]
fn a_steady_population_is_not_taken_for_a_period() {
    assert_eq!(says(&life(picture(BLOCK))), "still life");
    assert_eq!(says(&life(picture(BLINKER))), "oscillator, period 2");
    let parting = picture(GLIDER).union(&at(-20, 0, BLOCK), u64::MAX).unwrap();
    assert_eq!(says(&life(parting)), "settles at generation 0 with population 9");
}

#[test]
fn a_period_in_the_tens_of_thousands_is_found() {
    let row = "O".repeat(56);
    assert_eq!(says(&under("B36/S125", picture(&[&row, &row]))), "oscillator, period 32766");
}

#[test]
fn a_period_past_the_limit_is_unknown() {
    let row = "O".repeat(36);
    let universe = under("B36/S125", picture(&[&row, &row]));
    assert_eq!(identify(&universe, &within(1021)), Ok(Fate::Unknown { limit: Limit::Generations(1021), growth: None }));
    assert_eq!(identify(&universe, &within(1022)).unwrap().to_string(), "oscillator, period 1022");
}

#[test]
fn separate_oscillators_have_their_common_period() {
    assert_eq!(
        says(&life(picture(PENTADECATHLON).union(&at(40, 0, BLINKER), u64::MAX).unwrap())),
        "oscillator, period 30"
    );
}

#[test]
fn crowded_oscillators_are_told_apart_though_their_common_period_is_past_the_limit() {
    let figure_eight = ["OOO...", "OOO...", "OOO...", "...OOO", "...OOO", "...OOO"];
    let crowd = life(
        picture(QUEEN_BEE_SHUTTLE)
            .union(&at(-11, -1, &figure_eight), u64::MAX)
            .unwrap()
            .union(&at(26, -1, &figure_eight), u64::MAX)
            .unwrap(),
    );
    assert_eq!(identify(&crowd, &within(64)).unwrap().to_string(), "oscillator, period 120");
}

#[test]
fn running_out_of_memory_is_a_limit_like_any_other() {
    let analyzer = Analyzer::new(&Resources::default().with_memory(1 << 20), Limits::default());
    let wide = under("B3/S23:T4000,4000", at(-1990, 0, BLOCK).union(&at(1990, 0, R_PENTOMINO), u64::MAX).unwrap());
    assert_eq!(
        analyzer.identify(&wide.snapshot(), &Control::default()),
        Ok(Fate::Unknown { limit: Limit::Memory(1 << 20), growth: None })
    );
}

#[test]
fn what_is_left_is_identified_if_it_repeats_as_a_whole() {
    let becomes = |pattern| match fate(&life(pattern)) {
        Fate::Settles { becomes, .. } => becomes.map(|object| (object.period, object.dx, object.apgcode)),
        other => panic!("{other}"),
    };
    assert_eq!(becomes(picture(&["OOOOOOOOOO"])), Some((15, 0, Some("xp15_4r4z4r4".into()))));
    assert_eq!(
        becomes(picture(GLIDER).union(&at(9, 9, &["O"]), u64::MAX).unwrap()),
        Some((4, 1, Some("xq4_153".into())))
    );
    assert_eq!(becomes(picture(GOSPER_GUN).union(&at(39, -25, EATER), u64::MAX).unwrap()).unwrap().0, 30);
    assert_eq!(becomes(picture(R_PENTOMINO)), None);
}

#[test]
fn wreckage_that_repeats_is_said_to_be_separate_objects() {
    let says = |pattern| describe(&life(pattern), Limits::default());
    let working = says(picture(GOSPER_GUN).union(&at(39, -25, EATER), u64::MAX).unwrap());
    assert!(working.ends_with("becomes an oscillator of period 30"), "{working}");
    let wreck = says(picture(&["OOO", ".O."]).union(&at(50, 0, BLOCK), u64::MAX).unwrap());
    assert!(wreck.ends_with("becomes an oscillator of period 2, made of 4 blinkers and 1 block"), "{wreck}");
}

#[test]
fn a_machine_that_repeats_as_a_whole_settles_at_the_first_generation_that_comes_back() {
    let machine = picture(GOSPER_GUN).union(&at(139, -125, EATER), u64::MAX).unwrap();
    let Fate::Settles { generation, population, .. } = fate(&life(machine.clone())) else { panic!() };
    let at_time = |time| after(time, life(machine.clone())).pattern();
    let first_to_return = (0..).find(|&time| at_time(time) == at_time(time + 30)).unwrap();
    assert_eq!((generation, population), (first_to_return.into(), at_time(first_to_return).population()));
}

#[test]
fn generations_count_on_from_the_universes_own() {
    let diehard = life(picture(&["......O.", "OO......", ".O...OOO"]));
    assert_eq!(says(&after(7, diehard)), "dies at generation 130");
    assert_eq!(says(&life(Pattern::default())), "dies at generation 0");
}

#[test]
fn explosive_growth_ends_at_the_limit_on_population() {
    let limits = Limits { population: 2000, ..Limits::default() };
    let seeds = under("B2/S", picture(GOSPER_GUN));
    assert_eq!(identify(&seeds, &limits), Ok(Fate::Unknown { limit: Limit::Population(2000), growth: None }));
}

#[test]
fn a_pattern_too_large_to_take_apart_can_still_be_periodic() {
    let doubled = |row: Pattern, power| {
        row.union(&row.translated(&(Int::from(8) << power), &0.into(), u64::MAX).unwrap(), u64::MAX).unwrap()
    };
    let blinkers = object(&life((0..70).fold(picture(BLINKER), doubled)));
    assert_eq!((blinkers.period, blinkers.population.unwrap().end()), (2, &(Int::from(3) << 70)));
}

#[test]
fn coordinates_past_64_bits_change_nothing() {
    let far = |rows| picture(rows).translated(&(Int::from(1) << 100), &-(Int::from(1) << 90), u64::MAX).unwrap();
    assert_eq!(code(&life(far(GLIDER))), "xq4_153");
    assert_eq!(says(&life(far(R_PENTOMINO))), "settles at generation 1103 with population 116");
    let spread = life(far(GLIDER).union(&picture(BLOCK), u64::MAX).unwrap());
    assert_eq!(identify(&spread, &within(100)), Ok(Fate::Unknown { limit: Limit::Extent, growth: None }));
}

#[test]
fn a_flashing_background_makes_periods_even_whichever_generation_starts() {
    let universe = || under("B0/S", picture(&["O"]));
    let even = object(&universe());
    assert_eq!((even.period, even.apgcode.as_deref()), (2, Some("xp2_1")));
    assert_eq!(object(&after(1, universe())), even);
}

#[test]
fn a_hexagonal_code_is_the_same_after_a_sixth_of_a_turn() {
    let pairs = [&["OO"][..], &["O", "O"], &["O.", ".O"]].map(|pair| code(&under("B/S1H", picture(pair))));
    assert_eq!(pairs, ["xs2_3"; 3]);
    assert_eq!(says(&under("B/S1H", picture(&[".O", "O."]))), "dies at generation 1");
}

#[test]
fn a_code_is_not_turned_where_the_rule_lacks_the_symmetry() {
    // A cell lives if it and the cell to its left or right do: rows last, and columns die.
    let lives = |block: usize| block >> 4 & 1 == 1 && block & 0b101_000 != 0;
    let table: Vec<u8> =
        (0..64).map(|byte| (0..8).map(|bit| u8::from(lives(byte * 8 + bit)) << (7 - bit)).sum()).collect();
    let rule = format!("MAP{}", BASE64_STANDARD_NO_PAD.encode(table));
    assert_eq!(code(&under(&rule, picture(BLINKER))), "xs3_111");
}

#[test]
fn a_glider_on_a_torus_is_a_glider_even_across_the_edge() {
    for generation in 0..48 {
        assert_eq!(code(&after(generation, under("B3/S23:T12,12", picture(GLIDER)))), "xq4_153", "{generation}");
    }
}

#[test]
fn an_object_that_needs_the_grid_has_no_code() {
    let ring = object(&under("B3/S23:T6,4", at(-3, 2, &["OOOOOO", "......", "OOOOOO"])));
    assert_eq!((ring.kind(), ring.apgcode), ("still life", None));
}

#[test]
fn the_watcher_can_cancel_at_any_point() {
    for calls in [0, 1, 10, 100, 500] {
        let mut answers = std::iter::repeat_n(ControlFlow::Continue(()), calls);
        let control = Control::watched(|_| answers.next().unwrap_or(ControlFlow::Break(())));
        assert_eq!(analyzer().identify(&picture(GOSPER_GUN).into(), &control), Err(Error::Cancelled));
    }
}

#[test]
fn cells_that_stay_as_the_background_flashes_oscillate() {
    for rule in ["B01245/S0125", "R1,C2,S0-2,5,B0-2,4-5"] {
        assert_eq!(says(&under(rule, picture(BLOCK))), "oscillator, period 2", "{rule}");
    }
    assert_eq!(code(&after(1, under("B01245/S0125", picture(BLOCK)))), "xp2_33");
}

#[test]
fn running_out_of_time_is_an_answer_to_every_question() {
    let (glider, control) = (picture(GLIDER).into(), &Control::default().with_time_limit(Duration::ZERO));
    let limit = Limit::Time(Duration::ZERO);
    assert_eq!(analyzer().identify(&glider, control), Ok(limit.into()));
    assert_eq!(analyzer().census(&glider, control), Ok(limit.into()));
    assert_eq!(analyzer().census_now(&glider, control), Ok(Err(limit)));
    assert_eq!(analyzer().find(&glider, &glider, 1, control), Ok(Err(limit)));
}
