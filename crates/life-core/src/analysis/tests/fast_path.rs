//! Holds the fast path for small patterns to the proof.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::*;
use crate::Orientation;
use crate::analysis::analyzer::Detail;
use crate::pictures::turned;

/// Checks the census of each pattern that takes the fast path, and that most do.
fn check(rule: &str, patterns: impl IntoIterator<Item = Pattern>) {
    let (resources, control, limits) = (Resources::default(), Control::default(), Limits::default());
    let (mut count, mut taken) = (0, 0);
    for pattern in patterns {
        let start = Snapshot { pattern, rule: rule.parse().unwrap(), generation: 7.into() };
        count += 1;
        if let Some(fast) = FastPath::new(&start, &resources, limits, &control).unwrap().census(true).unwrap() {
            let proved = Analyzer::new(&resources, limits).proved_census(Detail::Positions, &start, &control);
            assert_eq!(Ok(fast), proved, "pattern {count} under {rule}");
            taken += 1;
        }
    }
    assert!(taken >= count * 3 / 4, "only {taken} of {count} under {rule} took the fast path");
}

#[test]
fn soups_leave_what_the_proof_finds() {
    check("Life", (0..40).map(|seed| soup(16, seed)));
    for rule in ["Life", "B36/S23", "B368/S245", "B3678/S34678", "B2-a/S12", "B3/S2-i34q", "B2/S34H", "B2/S013V"] {
        check(rule, (0..20).map(|seed| soup(7, seed)));
    }
}

#[test]
fn gliders_and_an_eater_leave_what_the_proof_finds() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(24);
    let mut below = |end: u64| random.next_u64() % end;
    let mut glider = || {
        let (distance, lane) = (8 + below(60) as i64, below(17) as i64 - 8);
        let glider = after(below(4), life(at(lane - distance, distance, GLIDER))).pattern();
        turned(&glider, Orientation::ALL[below(8) as usize])
    };
    check("Life", (0..150).map(|index| all((0..=index % 3).map(|_| glider()).chain([picture(EATER)]))));
}

#[test]
fn a_ship_that_grazes_something_has_not_settled_before() {
    for target in [BLOCK, BLINKER, PENTADECATHLON] {
        check("Life", (-14..=14).map(|lane| all([at(lane - 50, 50, GLIDER), picture(target)])));
        check("Life", (-12..=12).map(|lane| all([at(70, lane, LWSS), picture(target)])));
    }
}

#[test]
fn a_change_of_rule_leaves_nothing_stale() {
    let (analyzer, control) = (analyzer(), &Control::default());
    for rule in ["Life", "B3/S3", "LifeHistory", "B35/S234i", "Life"] {
        let start = under(rule, all([picture(BLINKER), at(9, 9, EATER)])).snapshot();
        assert_eq!(analyzer.census(&start, control), analyzer.census_by_proof(&start, control), "{rule}");
    }
}

#[test]
fn an_apgcode_is_that_of_identify() {
    let (analyzer, control) = (analyzer(), &Control::default());
    let objects = [BLOCK, GLIDER, LWSS, EATER, PENTADECATHLON, QUEEN_BEE_SHUTTLE, &["OOOOOOOOOO"], &["OO"]];
    let pairs = [(3, BLOCK), (9, BLINKER), (9, GLIDER), (60, BLOCK), (200, BLINKER), (5000, BLOCK)];
    let pairs = pairs.map(|(x, other)| all([picture(BLOCK), at(x, 0, other)]));
    let mut coded = 0;
    for rule in ["Life", "B36/S23"] {
        for pattern in objects.map(picture).iter().chain(&pairs) {
            for (time, orientation) in (0..).zip(Orientation::ALL) {
                let start = after(time, under(rule, turned(pattern, orientation))).snapshot();
                let fate = analyzer.identify(&start, control).unwrap();
                let expected = if let Fate::Periodic(object) = fate { object.apgcode } else { None };
                coded += usize::from(expected.is_some());
                assert_eq!(analyzer.apgcode(&start, control), Ok(expected), "{start:?}");
            }
        }
    }
    assert!(coded > 100);
}
