//! The heat, volatility, symmetry, mod and range of rules of periodic objects.

use super::*;

fn measured(universe: &Universe) -> Statistics {
    let (analyzer, snapshot) = (analyzer(), universe.snapshot());
    let Ok(Fate::Periodic(object)) = analyzer.identify(&snapshot, &Control::default()) else { panic!("{snapshot:?}") };
    analyzer.statistics(&snapshot, &object, &Control::default()).unwrap().unwrap()
}

fn of(rows: &[&str]) -> Statistics {
    measured(&life(picture(rows)))
}

fn range(rules: Option<RuleRange>) -> String {
    rules.map(|RuleRange { min, max }| format!("{min} {max}")).unwrap_or_default()
}

#[test]
fn heat_volatility_and_mod_are_as_published() {
    let measures = |statistics: Statistics| {
        (statistics.heat, statistics.volatility.map(Volatility::ordinary), statistics.mod_period)
    };
    assert_eq!(measures(of(BLOCK)), (0.0, Some(0.0), 1));
    assert_eq!(measures(of(BLINKER)), (4.0, Some(0.8), 1));
    assert_eq!(measures(of(GLIDER)), (4.0, None, 2));
    assert_eq!(measures(of(LWSS)), (11.0, None, 2));
    assert_eq!(measures(of(PENTADECATHLON)), (22.4, Some(1.0), 15));
}

#[test]
fn rotor_stator_and_strict_volatility_are_as_published() {
    let counts = |pattern| {
        let Volatility { rotor, stator, full_period } = measured(&life(pattern)).volatility.unwrap();
        (rotor, stator, full_period)
    };
    assert_eq!(counts(picture(BLINKER)), (4, 1, 4));
    assert_eq!(counts(pulsar()), (64, 24, 64));
    let figure_eight = at(20, 0, FIGURE_EIGHT);
    for strictly_volatile in [picture(PENTADECATHLON), figure_eight.clone()] {
        assert_eq!(measured(&life(strictly_volatile)).volatility.unwrap().strict(), 1.0);
    }
    // No cell has period 6, and only those of the figure eight have period 8.
    assert_eq!(counts(all([pulsar(), at(20, 0, BLINKER)])), (68, 25, 0));
    let (rotor, ..) = counts(figure_eight.clone());
    assert_eq!(counts(all([figure_eight, picture(BLINKER)])), (rotor + 4, 1, rotor));
}

#[test]
fn a_symmetry_is_named_with_its_center() {
    let shapes: [(&[&str], &str); 13] = [
        (&["OO.", "O..", "O.."], "C1"),
        (&["OO.", ".O.", ".OO"], "C2_1"),
        (&["OO.", ".OO"], "C2_2"),
        (&["OOO.", ".OOO"], "C2_4"),
        (&[".O..", ".OOO", "OOO.", "..O."], "C4_4"),
        (&["OOO", ".O."], "D2_+1"),
        (&["O.", "OO", "OO", "O."], "D2_+2"),
        (&["OO", "O."], "D2_x"),
        (&["OOO"], "D4_+1"),
        (&["OO"], "D4_+2"),
        (&["O.", ".O"], "D4_x4"),
        (&["O"], "D8_1"),
        (BLOCK, "D8_4"),
    ];
    for (rows, name) in shapes {
        assert_eq!(measured(&under("B/S012345678", picture(rows))).symmetry, name);
    }
    assert_eq!(measured(&under("B/S2H", picture(&["OO.", "O.O", ".OO"]))).symmetry, "D12");
}

#[test]
fn a_range_of_rules_is_exactly_where_the_object_evolves_the_same() {
    assert_eq!(range(of(GLIDER).rules), "B3/S23 B3678/S0235678");
    assert_eq!(range(of(BLOCK).rules), "B/S3 B345678/S012345678");
    assert_eq!(range(of(BLINKER).isotropic_rules).split(' ').next(), Some("B3i/S2i"));
    let RuleRange { min, max } = of(LWSS).isotropic_rules.unwrap();
    for rule in [min, max] {
        let under_rule = under(&rule.to_string(), picture(LWSS));
        assert_eq!(after(7, under_rule).pattern(), after(7, life(picture(LWSS))).pattern(), "{rule}");
    }
    assert_eq!(measured(&under("B2-a/S12", picture(&["OO"]))).rules, None);
}
