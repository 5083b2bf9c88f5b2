//! How rule files are read and refused, and what their transitions mean.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Compiled, SievedTable, Transitions, WIREWORLD};
use crate::Rule;
use crate::rule::Family;
use crate::sample_rules::{Dice, random_table, table_kinds};

const LIFT: &str = "@RULE Lift\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n\
    1 0 0\n1 1 1\n2 0 1\n3 2 2\n4 3 3\n5 4 4";

fn table_text(settings: &str, body: &str) -> String {
    let [states, neighborhood, symmetry] = settings.split(' ').collect::<Vec<_>>()[..] else { panic!("{settings}") };
    format!("@RULE Test\n@TABLE\nn_states:{states}\nneighborhood:{neighborhood}\nsymmetries:{symmetry}\n{body}")
}

fn table(settings: &str, body: &str) -> Rule {
    Rule::from_rule_file(&table_text(settings, body)).unwrap()
}

/// The next state of the middle of a picture of digits.
fn next(rule: &Rule, rows: [&str; 3]) -> u8 {
    rule.next_state(&|dx, dy| rows[(1 - dy) as usize].as_bytes()[(1 + dx) as usize] - b'0')
}

#[test]
fn wire_next_to_one_or_two_heads_becomes_a_head() {
    let rule: Rule = "WireWorld".parse().unwrap();
    let wire_under = |top| next(&rule, [top, "032", "300"]);
    assert_eq!(["000", "100", "101", "111"].map(wire_under), [3, 1, 1, 3]);
    assert_eq!(["101", "111", "121"].map(|middle| next(&rule, ["010", middle, "000"])), [0, 2, 3]);
    assert_eq!((rule.rule_file(), rule.state_name(1), rule.colors()[3]), (None, Some("electron head"), [255, 128, 0]));
}

#[test]
fn each_neighborhood_lists_its_cells_in_its_own_order() {
    assert_eq!(next(&table("9 Moore none", "0123456788"), ["812", "703", "654"]), 8);
    assert_eq!(next(&table("9 vonNeumann none", "013578"), ["812", "703", "654"]), 8);
    assert_eq!(next(&table("9 hexagonal none", "01345782"), ["812", "703", "654"]), 2);
    assert_eq!(next(&table("9 oneDimensional none", "0,7,3,1"), ["812", "703", "654"]), 1);
    assert_eq!(next(&Rule::from_rule_file(LIFT).unwrap(), ["000", "000", "010"]), 1);
}

#[test]
fn a_symmetry_adds_turned_and_mirrored_neighbors() {
    // As written, turned by an eighth and by a quarter, mirrored, turned and mirrored, and shuffled.
    let pictures = [
        ["012", "000", "000"],
        ["001", "002", "000"],
        ["000", "001", "002"],
        ["210", "000", "000"],
        ["002", "001", "000"],
        ["010", "000", "020"],
    ];
    for (symmetry, expected) in [
        ("none", [1, 0, 0, 0, 0, 0]),
        ("rotate4", [1, 0, 1, 0, 0, 0]),
        ("rotate8", [1, 1, 1, 0, 0, 0]),
        ("reflect_horizontal", [1, 0, 0, 1, 0, 0]),
        ("rotate4reflect", [1, 0, 1, 1, 1, 0]),
        ("rotate8reflect", [1, 1, 1, 1, 1, 0]),
        ("permute", [1; 6]),
    ] {
        let rule = table(&format!("3 Moore {symmetry}"), "0120000001");
        assert_eq!(pictures.map(|rows| next(&rule, rows)), expected, "{symmetry}");
    }
}

#[test]
fn a_variable_that_stands_twice_has_one_state() {
    let rule = table("4 oneDimensional none", "var a={1,2}\nvar b={a}\n0,a,a,a\n0,a,b,3");
    assert_eq!(["101", "202", "102", "100"].map(|row| next(&rule, ["000", row, "000"])), [1, 2, 3, 0]);
}

#[test]
fn of_several_ways_to_match_the_first_choice_of_values_wins() {
    let picture = ["010", "102", "020"];
    assert_eq!(next(&table("3 vonNeumann permute", "var a={2,1}\nvar b={1,2}\n0,a,1,b,2,a"), picture), 2);
    // The name that sorts first changes fastest, so `b` keeps its first value.
    assert_eq!(next(&table("3 vonNeumann permute", "var a={1,2}\nvar b={1,2}\n0,a,a,b,b,a"), picture), 2);
    assert_eq!(next(&table("3 vonNeumann permute", "var a={1,2}\nvar b={1,2}\n0,a,a,b,b,b"), picture), 1);
}

#[test]
fn a_name_can_be_defined_again_and_comes_before_a_number() {
    let rule = table("4 oneDimensional none", "var a={1}\n0,a,0,a\nvar a={2}\nvar 1={3}\n0,a,0,1,ignored");
    assert_eq!(["100", "200"].map(|row| next(&rule, ["000", row, "000"])), [1, 3]);
}

#[test]
fn line_ends_a_byte_order_mark_and_trailing_blanks_change_nothing() {
    let clean = Rule::from_rule_file(LIFT).unwrap();
    for end in ["\r\n", "\r", " \t\n"] {
        assert_eq!(
            Rule::from_rule_file(&format!("\u{feff}{}\n\n", LIFT.replace('\n', end))),
            Ok(clean.clone()),
            "{end:?}"
        );
    }
    assert_eq!(Rule::from_rule_file(clean.rule_file().unwrap()), Ok(clean));
}

#[test]
fn a_table_may_be_typed_loosely() {
    let text = "# Mine\n @rule Loose\n@Table # go\nSymmetries : None\n N_STATES = 3\nneighbourhood:onedimensional\n\
        0 1 0 2 # digits\nVAR  a = { 1, 2 }\n1,\ta ,a  0";
    let rule = Rule::from_rule_file(text).unwrap();
    assert_eq!(["100", "212"].map(|row| next(&rule, ["000", row, "000"])), [2, 0]);
    assert_eq!(rule.to_string(), "Loose");
}

#[test]
fn a_rule_found_by_name_keeps_that_name() {
    let rule = Rule::from_rule_file_named("Hoist", LIFT).unwrap();
    assert_eq!(rule.to_string(), "Hoist");
    assert_eq!(Rule::from_rule_file(rule.rule_file().unwrap()), Ok(rule));
}

#[test]
fn colors_lie_over_a_gradient_and_names_are_plain_text() {
    let colors = |section: &str| table("4 Moore none", &format!("@COLORS\n{section}\n@COLORS\n1 9 9 9")).colors();
    assert_eq!(colors(""), [[48; 3], [255, 0, 0], [255, 128, 0], [255, 255, 0]]);
    let lines = "0 1 1 1 black\n1 7 7 7\n0 0 0 10 20 255\n3 5 5 5\n4 6 6 6\nred";
    assert_eq!(colors(lines), [[1; 3], [0; 3], [5, 10, 128], [5; 3]]);

    let rule = table("3 Moore none", "@NAMES\n1  big\x1b[2J\u{202e}cell\n7 none\nstray");
    assert_eq!([0, 1, 7].map(|state| rule.state_name(state)), [None, Some("big [2J cell"), None]);
    assert!(!rule.rule_file().unwrap().contains('\x1b'));
}

#[test]
fn a_refusal_gives_the_line_and_the_cause() {
    let line = |body| table_text("3 oneDimensional none", body);
    for (text, expected) in [
        (String::new(), "line 1: expected a first line like"),
        ("@RULE A:B\n".to_owned(), "line 1: \"A:B\" cannot name a rule"),
        ("@RULE A\n@COLORS".to_owned(), "line 1: the rule has no transitions"),
        ("@RULE A\n@TABLE\nn_states:2\n\n0,1,0,1".to_owned(), "line 5: expected a line like \"neighborhood:Moore\""),
        (table_text("257 Moore none", ""), "line 3: unexpected \"257\"; expected a number of states from 2 to 256"),
        (table_text("2 Margolus none", ""), "line 4: unexpected \"Margolus\"; expected vonNeumann, Moore"),
        (table_text("2 vonNeumann rotate8", ""), "line 5: unexpected \"rotate8\"; expected one of the symmetries"),
        (line("symmetries:reflect"), "line 6: symmetries is given twice"),
        (line("states:3"), "line 6: unexpected \"states:3\"; expected n_states"),
        (line("\n0,1,3,1"), "line 7: the rule has no state \"3\"; expected a state from 0 to 2"),
        (line("var a={1,300}"), "line 6: the rule has no state \"300\""),
        (line("var a={}"), "line 6: unexpected \"a={}\"; expected a name and its states"),
        (line("0,a,0,1"), "line 6: \"a\" is neither a state nor a variable"),
        (line("0,{1,2},0,1"), "line 6: unexpected \"0,{1,2},0,1\"; expected a set only"),
        (line("0,1,0"), "line 6: found 3 entries; expected 4"),
        (line("var a={1,2}\n0,1,0,a"), "line 7: the new state \"a\" has several values"),
        (line("0101\n0001"), "line 7: the rule changes an empty cell among empty cells"),
        (LIFT.replace("1 0 0", "1 1 0"), "line 2: the rule changes an empty cell among empty cells"),
        (line(&"0101\n".repeat(250_001)), "line 250006: past the limit of 250000 transitions"),
        ("#".repeat((16 << 20) + 1), "line 1: past the limit of 16 MiB"),
        (LIFT.replace("neighbors=4", "neighbors=6"), "line 4: unexpected \"6\"; expected 4 or 8"),
        (LIFT.replace("nodes=6", "nodes=99999999999"), "line 5: found 6 nodes; expected 99999999999"),
        (LIFT.replace("1 1 1", "1 1 2"), "line 7: the rule has no state \"2\""),
        (LIFT.replace("3 2 2", "3 2 1"), "line 9: \"1\" is not an earlier node of level 2"),
        (LIFT.replace("3 2 2", "3 2"), "line 9: found 2 entries; expected 3"),
        (LIFT.replace("5 4 4", "4 3 3"), "line 11: the last node has level 4; expected the root, at level 5"),
    ] {
        let message = Rule::from_rule_file(&text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn sieving_a_table_loses_no_transition_that_matches() {
    let dice = &mut Dice::new(1);
    for (neighborhood, symmetry) in table_kinds() {
        let rule = random_table(neighborhood, symmetry, dice);
        let Family::File(file) = rule.family() else { panic!("{rule}") };
        let Transitions::Table(table, _) = &file.transitions else { panic!("{rule}") };
        let sieved = SievedTable::new(table.clone());
        for _ in 0..200 {
            let cells: [u8; 9] = std::array::from_fn(|_| dice.state(&rule));
            let seen = |dx: i64, dy: i64| cells[(3 * dy + dx + 4) as usize];
            assert_eq!(sieved.next_state(&seen), rule.next_state(&seen), "{}", file.text());
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_runs(
        original in prop::sample::select(&[WIREWORLD, LIFT][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[0-9a-h,{}=:#@ \r\né\x1b]{0,3}"), 1..4),
    ) {
        let mut text: Vec<char> = original.chars().collect();
        for (index, length, inserted) in edits {
            let start = index.index(text.len());
            text.splice(start..text.len().min(start + length), inserted.chars());
        }
        match Rule::from_rule_file(&String::from_iter(text)) {
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            Ok(rule) => {
                let Family::File(file) = rule.family() else { panic!("{rule}") };
                let seen = |dx: i64, dy: i64| ((dx + 2 * dy + 3) % i64::from(rule.states())) as u8;
                let Compiled::Diagram(diagram) = file.compiled() else { panic!("{rule}") };
                prop_assert_eq!(diagram.next_state(&seen), rule.next_state(&seen));
                prop_assert_eq!(Rule::from_rule_file(file.text()), Ok(rule));
            }
        }
    }
}
