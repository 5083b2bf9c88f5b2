//! Cells with states, and the marks of History and Super.

use life_core::{Cell, Document, Int, Pattern, Rule, Snapshot};
use life_io::{Format, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample;
use proptest::test_runner::RngSeed;

use crate::support::*;

const WITH_STATES: [Format; 3] = [Format::Rle, Format::Macrocell, Format::State];
const MARKED: &str = "x = 3, y = 3, rule = LifeHistory\nBA$2DC$E2A!\n";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn row(states: &[u8]) -> Pattern {
    Pattern::from_states((0..).zip(states).map(|(x, &state)| (Cell::new(x, 0), state)))
}

fn data(document: &Document) -> String {
    written(document, Format::Rle).lines().last().unwrap().to_owned()
}

#[test]
fn letters_stand_for_states_up_to_255() {
    let text = "x = 9, y = 1, rule = /2/256\nA.2BXpApXqAyO!\n";
    assert_eq!(pattern(text), row(&[1, 0, 2, 2, 24, 25, 48, 49, 255]));
    assert_eq!(written(&document(text), Format::Rle), text);
    assert_eq!(pattern("x = 6, y = 1, rule = /2/256\nob2\nBp\nAp!"), row(&[1, 0, 2, 2, 25, 1]));
    assert_refused("x = 0, y = 0, rule = /2/256\nyP!", "'yP' is state 256");
    assert_refused("x = 0, y = 0, rule = /2/3\nABC!", "in:2:3: 'C' is state 3, but the rule has only states 0 to 2");
}

#[test]
fn a_long_run_of_any_state_costs_little() {
    let counts = pattern("x = 0, y = 0, rule = /2/3\nA2000000000B$1000000000A3B!").state_counts();
    assert_eq!(Vec::from_iter(counts), [(1, Int::from(1_000_000_001)), (2, Int::from(2_000_000_003))]);
}

#[test]
fn a_macrocell_has_the_layout_that_golly_needs_for_its_rule() {
    let text = written(&document("x = 2, y = 1, rule = /2/3\nAB!"), Format::Macrocell);
    assert!(text.contains("\n1 0 0 1 2\n"), "{text}");
    assert_eq!(
        pattern("[M2]\n#R /2/3\n1 0 2 0 1"),
        Pattern::from_states([(Cell::new(0, 0), 2), (Cell::new(0, -1), 1)])
    );
    assert_eq!(pattern("[M2]\n#R /2/3\n$$$....**$"), row(&[1, 1]));
    let (_, warnings) = write(&document("x = 1, y = 1, rule = Bosco\no!"), Format::Macrocell).unwrap();
    assert!(warnings[0].contains("Golly cannot open a macrocell under Larger than Life"));
}

#[test]
fn mcell_has_states_under_its_other_games() {
    let generations = document("#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#L A.2BaA");
    assert_eq!((generations.snapshot.pattern, generations.snapshot.rule), (row(&[1, 0, 2, 2, 25]), rule("345/2/40")));
    let bosco = "#MCell 4.20\n#GAME Larger than Life\n#RULE R5,C0,M1,S34..58,B34..45,NM\n#L A";
    assert_eq!(document(bosco).snapshot.rule, rule("Bosco"));
    assert_eq!(document(format!("{bosco}\n#BOARD 40x30\n#WRAP 1")).snapshot.rule, rule("Bosco:T40,30"));
    let wire = document("#MCell 4.20\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#L BA2C");
    assert_eq!((wire.snapshot.pattern, wire.snapshot.rule), (row(&[2, 1, 3, 3]), rule("WireWorld")));
    let table = "#MCell 4.20\n#GAME Rules table\n#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    assert_eq!(document(format!("{table}\n#L ABCE")).snapshot.pattern, row(&[1, 2, 3, 5]));
    assert_eq!(document(format!("{table},0,4\n#L ACEH")).snapshot.pattern, row(&[1, 5, 3, 4]));
}

#[test]
fn a_format_without_states_says_what_it_drops() {
    for format in [Format::Plaintext, Format::Life106, Format::Grid] {
        let (bytes, warnings) = write(&document("x = 2, y = 1, rule = /2/3\nAB!"), format).unwrap();
        assert_eq!(pattern(bytes), row(&[1, 1]));
        assert!(warnings[0].contains("cannot hold the rule /2/3"), "{warnings:?}");
        let (bytes, warnings) = write(&document(MARKED), format).unwrap();
        assert_eq!(pattern(bytes), glider());
        assert!(matches!(&warnings[..], [only] if only.contains("the marks of History")), "{warnings:?}");
        assert_eq!(write(&document("x = 1, y = 1, rule = LifeHistory\nA!"), format).unwrap().1, [""; 0]);
    }
}

#[test]
fn a_document_and_its_file_keep_the_marks() {
    let marked = document(MARKED);
    assert_eq!(marked.snapshot.without_overlay(), glider().into());
    assert_eq!((marked.snapshot.pattern.population(), &marked.snapshot.rule), (8.into(), &rule("LifeHistory")));
    assert_eq!(written(&marked, Format::Rle), MARKED);
}

#[test]
fn a_state_that_a_new_rule_lacks_is_written_as_live() {
    let mut changed = document("x = 2, y = 1, rule = /2/4\nBC!");
    changed.snapshot.rule = rule("/2/3");
    assert_eq!(data(&changed), "BA!");
}

#[test]
fn a_rule_that_cannot_keep_marks_is_refused() {
    assert_refused(MARKED.replace("Life", "B03/S23"), "take B0 only");
}

#[test]
fn a_reader_keeps_a_boundary_without_a_warning() {
    let loaded = Reader::new(MEMORY).parse("x = 2, y = 1, rule = LifeHistory\nFA!", "in").unwrap();
    assert_eq!((loaded.snapshot.pattern, loaded.origin.warnings), (row(&[6, 1]), vec![]));
}

#[test]
fn only_a_state_with_states_has_version_2() {
    assert!(written(&document("x = 1, y = 1, rule = Bosco\no!"), Format::State).starts_with("# life-state 1\n"));
    let text = written(&document("x = 2, y = 1, rule = /2/3\nAB!"), Format::State);
    assert_eq!(text, "# life-state 2\n# generation 0\n# rule /2/3\n0,0,1\n1,0,2\n");
    assert_eq!(pattern("# life-state 2\n# rule /2/3\n1;0;2\n0;0\n;;\n2;0;0"), row(&[1, 2]));
    assert_refused("# life-state 2\n# rule /2/3\n0,0,3", "in:3:5: '3' is state 3");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(12), ..Default::default() })]

    #[test]
    fn every_state_survives_a_round_trip(
        name in sample::select(vec!["/2/3", "345/2/256", "LifeSuper", "B36/S23History:T3000,50", "WireWorld"]),
        runs in vec((-40..40i64, -20..20i64, prop_oneof![9 => 1..5i64, 1 => 1..1400i64], any::<u8>()), 0..40),
    ) {
        let rule = rule(name);
        let cells = runs.into_iter().flat_map(|(left, y, length, state)| {
            (left..left + length).map({
            let value = rule.clone();
            move |x| (Cell::new(x, y), (u16::from(state) % value.states()) as u8)
            })
        });
        let original = Snapshot { pattern: Pattern::from_states(cells), rule, generation: 7.into() };
        for format in WITH_STATES {
            let text = written(&original.clone().into(), format);
            let read = Reader::new(MEMORY).parse(&text, "in").unwrap();
            prop_assert_eq!(read.snapshot, original.clone(), "{:?}", format);
        }
    }
}

#[test]
fn a_picture_may_have_the_letters_of_its_rules_states() {
    let expected = pattern("#r WireWorld\n.BA$C2.C$.2C!");
    for heading in ["x = 4, y = 3, rule = WireWorld", "#R WireWorld"] {
        assert_eq!(pattern(format!("{heading}\n.BA.\nC..C\n.CC.\n")), expected, "{heading}");
    }
    assert_eq!(pattern("x = 3, y = 3, rule = LifeHistory\n.O.\n..O\nOOO"), glider());
    assert_eq!(pattern("#R LifeSuper\n.O.\n..O\nOOO"), glider());
    assert_refused("#R WireWorld\n.THCC.\nC....C\n.CCCC.", "in:2:2: 'T' is state 20");
    assert_refused("#R WireWorld\n0,0,1\n1,0,2\n2,0,3", "# life-state 2");
    assert!(life_io::is_rle(".BA2C$C4.C$.4C!"));
}

#[test]
fn a_rule_that_golly_refuses_in_every_spelling_gives_a_warning() {
    let warnings = |rule| write(&document(format!("x = 1, y = 1, rule = {rule}\no!")), Format::Rle).unwrap().1;
    for rule in ["R1,C3,S1,B0-1:T10,10", "R1,C0,M1,S0..0,B3..3,NM"] {
        assert!(warnings(rule)[0].contains("Golly 5 refuses"), "{rule}");
    }
    assert_eq!(warnings("R1,C0,M1,S0..4,B3..3,NM"), [""; 0]);
}
