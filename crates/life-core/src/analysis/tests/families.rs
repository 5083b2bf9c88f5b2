//! Analyses under rules with more states or a longer range.

use super::*;
use crate::{Bounds, Cell, Snapshot};

/// Each digit is a state.
fn states(rows: &[&str]) -> Pattern {
    let cells = |(row, y): (&&str, i64)| -> Vec<_> {
        row.chars().zip(0..).filter_map(|(digit, x)| Some((Cell::new(x, -y), digit.to_digit(10)? as u8))).collect()
    };
    Pattern::from_states(rows.iter().zip(0..).flat_map(cells))
}

fn says(rule: &str, pattern: Pattern) -> String {
    describe(&under(rule, pattern), within(2000))
}

#[test]
fn cells_that_only_change_state_oscillate() {
    let ring = states(&[".213.", "3...3", ".333."]);
    assert_eq!(says("WireWorld", ring), "oscillator, period 8");
    assert_eq!(says("WireWorld", states(&["333"])), "still life");
    assert_eq!(
        says("WireWorld", states(&["213"])),
        "settles at generation 3 with population 3, and becomes a still life"
    );
}

#[test]
fn a_generations_rule_has_spaceships_a_census_and_deaths() {
    let ship = states(&["21", "21"]);
    assert_eq!(says("/2/3", ship.clone()), "spaceship, period 1, c orthogonal");
    assert_eq!(says("/2/3", states(&["1"])), "dies at generation 2");
    let parting = ship
        .translated(&9.into(), &0.into(), u64::MAX)
        .unwrap()
        .union(&turned(&ship, Orientation::FlipX), u64::MAX)
        .unwrap();
    let Ok(Fate::Settles { objects, .. }) = census(&under("/2/3", parting), &within(100)) else { panic!() };
    assert!(matches!(&objects[..], [(Object { period: 1, dx: 1, apgcode: Some(_), .. }, 2)]), "{objects:?}");
}

#[test]
fn objects_that_repeat_together_from_the_start_are_counted_apart() {
    let blocks = under("23/3/3", states(&["11......11", "11......11"]));
    let Ok(Fate::Settles { objects, .. }) = census(&blocks, &within(100)) else { panic!() };
    assert!(matches!(&objects[..], [(Object { period: 1, .. }, 2)]), "{objects:?}");
}

#[test]
fn an_overlay_is_analyzed_as_its_base() {
    let glider = after(40, under("LifeHistory", picture(GLIDER)));
    assert!(glider.population() > 5.into());
    let Ok(Fate::Periodic(object)) = identify(&glider, &Limits::default()) else { panic!() };
    assert_eq!(object.apgcode.as_deref(), Some("xq4_153"));
}

#[test]
fn cells_further_apart_than_life_allows_still_affect_each_other() {
    // A cell lives only while it has exactly one neighbor within range 3, and none is born.
    let pair = |gap: i64| picture(&["O"]).union(&at(gap, 0, &["O"]), u64::MAX).unwrap();
    let rule = "R3,C2,S1,B";
    assert_eq!(says(rule, pair(4)), "dies at generation 1");
    let with_stray = under(rule, pair(3).union(&at(50, 0, &["O"]), u64::MAX).unwrap());
    let Ok(Fate::Settles { generation, objects, .. }) = census(&with_stray, &within(100)) else { panic!() };
    assert_eq!((generation, objects.len(), objects[0].1), (1.into(), 1, 1));
}

#[test]
fn past_the_limit_on_range_only_a_whole_pattern_is_identified() {
    let pair = picture(&["O"]).union(&at(20, 0, &["O"]), u64::MAX).unwrap();
    assert_eq!(says("R20,C2,S1,B", pair.clone()), "still life");
    let with_stray = under("R20,C2,S1,B", pair.union(&at(99, 0, &["O"]), u64::MAX).unwrap());
    assert_eq!(identify(&with_stray, &within(100)), Ok(Fate::Unknown { limit: Limit::Range(10), growth: None }));
}

/// Whatever is proved of a soup must show when it is run on.
#[test]
fn every_answer_holds_far_beyond_its_proof() {
    let mut kinds = std::collections::BTreeSet::new();
    for rule in ["23/3/3", "R2,C0,M1,S6..9,B7..8,NM", "R1,C2,S2-3,B4,NL", "B2-ac/S12"] {
        for seed in 0..6 {
            let soup = under(rule, Pattern::random(&Bounds::square(4 + seed % 3), seed, 1 << 26).unwrap());
            let limits = Limits { generations: 256, population: 3000 };
            let fate = identify(&soup, &limits).unwrap();
            let at = |time: u64| after(time, Universe::new(soup.snapshot(), &Resources::default())).snapshot();
            let population = |time| at(time).pattern.population();
            match &fate {
                Fate::Dies { generation, .. } => assert!(at(generation.to_u64().unwrap()).pattern.is_empty()),
                Fate::Settles { generation, population: settled, .. } => {
                    assert_eq!(population(generation.to_u64().unwrap() + 240), *settled, "{rule}, seed {seed}");
                }
                Fate::Periodic(Object { period, dx, dy, .. }) => {
                    let Snapshot { pattern, .. } = at(*period);
                    assert_eq!(pattern, soup.pattern().translated(&(*dx).into(), &(*dy).into(), u64::MAX).unwrap());
                }
                Fate::Emits(_) => {
                    let [first, second, third] = [120, 240, 360].map(population);
                    assert!(second > first && &third - &second == &second - &first, "{rule}, seed {seed}");
                }
                _ => {}
            }
            kinds.insert(fate.kind());
        }
    }
    assert!(kinds.contains("dies") && kinds.contains("settles"), "{kinds:?}");
}

#[test]
fn objects_are_told_apart_under_every_family() {
    let (block, tub, boat) = (BLOCK, &[".O.", "O.O", ".O."], &["OO.", "O.O", ".O."]);
    let field = all([at(0, 0, block), at(10, 0, tub), at(20, 0, boat), turned(&at(-30, 0, boat), Orientation::FlipX)]);
    for rule in ["23/3/3", "R1,C2,S2-3,B3"] {
        let fate = census(&under(rule, field.clone()), &within(100)).unwrap();
        let kinds: Vec<_> = fate.objects().iter().map(|(it, count)| (it.apgcode.as_deref().unwrap(), *count)).collect();
        assert_eq!(kinds, [("xs5_253", 2), ("xs4_252", 1), ("xs4_33", 1)], "{rule}");
    }
    let wires = under("WireWorld", states(&["333.....33", "........3."]));
    assert_eq!(census(&wires, &within(100)).unwrap().objects().len(), 2);
}

fn codes(rule: &str, pattern: Pattern) -> Vec<(String, u64)> {
    let fate = census(&under(rule, pattern), &within(100)).unwrap();
    fate.objects().iter().map(|(object, count)| (object.apgcode.clone().unwrap(), *count)).collect()
}

#[test]
fn neighbors_that_do_not_affect_each_other_are_separate_objects() {
    for rule in ["23/3/3", "R1,C2,S2-3,B3", "R1,C5,S2-3,B3"] {
        assert_eq!(codes(rule, picture(&["OO.OO", "OO.OO"])), [("xs4_33".to_owned(), 2)], "{rule}");
        let block_on_table = picture(&["OO..", "OO..", "....", "OOOO", "O..O"]);
        assert_eq!(codes(rule, block_on_table), [("xs10_32qr".to_owned(), 1)], "{rule}");
    }
    assert_eq!(codes("/2/3", states(&["21.21", "21.21"])), [("xq1_03_3".to_owned(), 2)]);
}

#[test]
fn a_dying_cell_that_prevents_a_birth_belongs_to_the_object() {
    // Without the cells behind it, a photon's front would give birth backward too.
    assert_eq!(codes("345/2/4", states(&["321", "321"])), [("xq1_11_66_22".to_owned(), 1)]);
}

#[test]
fn a_code_reads_as_its_object_even_where_the_rule_lacks_symmetries() {
    for rule in ["R1,C2,S2-3,B4,NL", "R2,C3,S1-3,B4,N3", "R1,C2,S1-2,B3,N@F4"] {
        let soup = Pattern::random(&Bounds::square(12), 1, 1 << 26).unwrap();
        let found = codes(rule, soup);
        assert!(!found.is_empty(), "{rule}");
        for (code, _) in found {
            assert_eq!(codes(rule, decoded(&code, &rule.parse().unwrap())), [(code, 1)], "{rule}");
        }
    }
}
