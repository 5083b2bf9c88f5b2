//! How rules are read, spelled and refused.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::{Bounds, Cell};

const LIFE_AS_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn refusal(text: &str) -> String {
    text.parse::<Rule>().unwrap_err().to_string()
}

#[test]
fn every_spelling_of_conways_rule_is_the_same_rule() {
    let counts = ["B3/S23", "b3s23", "S23/B3", "s32b3", "23/3", "B3/23", "3s23", "B3_S23", " B3 / S23\t", "23/3/2"];
    let others = ["Life", "conway's life", "B3aceijknqry/S2-a2a3", "B3/S23:", "B3/S23:T0,0", LIFE_AS_MAP];
    for text in counts.into_iter().chain(others) {
        assert_eq!(rule(text), Rule::LIFE, "{text}");
    }
    assert_eq!(rule(&format!("{LIFE_AS_MAP}==")), Rule::LIFE);
}

#[test]
fn a_rule_prints_as_golly_spells_it() {
    for (text, canonical) in [
        ("/2", "B2/S"),
        ("b2", "B2/S"),
        ("Seeds", "B2/S"),
        ("s0", "B/S0"),
        ("day & night", "B3678/S34678"),
        ("2x2", "B36/S125"),
        ("Conway--", "B3/S2-ei3"),
        ("life-without-death", "B3/S012345678"),
        ("R1,C0,M1,S0..4,B3..3,NM", "R1,C0,M1,S1..4,B3..3,NM"),
        ("R1,C3,S1,B0-1:T10,10", "R1,C3,M0,S1..1,B0..1,NM:T10,10"),
        ("34/2h", "B2/S34H"),
        ("b31s0v", "B13/S0V"),
        ("B2ceikn/S21", "B2-a/S12"),
        ("B2kca/S4-aceijk", "B2ack/S4nqrtwyz"),
        ("w110", "W110"),
        ("lifehistory", "LifeHistory"),
        ("23/3 Super:t9", "LifeSuper:T9,9"),
        ("HighLifeHistory", "B36/S23History"),
        ("b2/s34hinvestigator", "B2/S34HInvestigator"),
        ("B/S01234VHistory", "B/S01234VHistory"),
        ("AntiLifeHistory", "B0123478/S01234678History"),
        ("Star Wars", "345/2/4"),
        ("BriansBrain:k9", "/2/3:K9,9*"),
        ("B2/S345/4", "345/2/4"),
        ("s345/b2/4", "345/2/4"),
        ("B2/345/4", "345/2/4"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S345/G4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("g3b2s34h", "34/2/3H"),
        ("21/2/256v", "12/2/256V"),
        ("12/2V/4", "12/2/4V"),
        ("_2ceikn_8", "/2-a/8"),
        ("MAPX19fXw==/3", "MAPX19fXw/3"),
        ("MAPVf9V/1X/Vf9V/1X/Vf9V/w/3", "MAPVf9V/1X/Vf9V/1X/Vf9V/w/3"),
        ("bosco", "R5,C0,M1,S34..58,B34..45,NM"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r1,c1,m1,s0..0,b1..1,nn", "R1,C0,M1,S0..0,B1..1,NN"),
        ("R2,C2,S9,3,4,2-3,B,NM", "R2,C0,S2-4,9,B"),
        ("R1,C3,S,B1,N@5AH", "R1,C3,S,B1,N@5aH"),
        ("R1,C3,S1,B2,NW1119011A1,012L", "R1,C3,S1,B2,NW1119011a1,012L"),
        ("Bosco:T30,0", "R5,C0,M1,S34..58,B34..45,NM:T30,10"),
        ("R2,C0,S,B1,NL:P0,0", "R2,C0,S,B1,NL:P8,8"),
        ("wireworld:s9", "WireWorld:S9"),
        ("Frogs", "12/34/3"),
        ("9:43 at Knight:T9", "237/34578/4:T9,9"),
        ("boatLife", "B3ainqy4aeq5ejn8/S2-in3-aek4aciq5ae6-c7c8"),
        ("22k", "B2-k/S2-k"),
        ("2_2k", "B2k/S2"),
        ("History", "LifeHistory"),
        ("super:t9", "LifeSuper:T9,9"),
        ("Day & Night History", "B3678/S34678History"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("G4R2B7T8S6T10", "R2,C4,M1,S6..10,B7..8,NM"),
        ("r2b0000b0s800150z", "R2,C0,S0,5,7,9,24,B5-6,8"),
        ("g3r2b000001s000000z", "R2,C3,S0,B1"),
        ("B2omp/S3-o3o4H", "B2/S34H"),
        ("jvn-29", "JvN29"),
        ("JvN-32", "Nobili32"),
        ("modJvN-32:t9", "Hutton32:T9,9"),
        ("life:p30", "B3/S23:P30,30"),
        ("life:T30,", "B3/S23:T30,30"),
        ("life:P30,,", "B3/S23:P30,30"),
        ("life:T30,20,", "B3/S23:T30,20"),
        ("life:T30+5,", "B3/S23:T30+5,30"),
        ("life:T30+,20-", "B3/S23:T30,20"),
        ("life:K30*,", "B3/S23:K30*,30"),
        ("life:C30,", "B3/S23:C30,30"),
        ("life:S30,", "B3/S23:S30"),
        ("life:T30,0", "B3/S23:T30,0"),
        ("life:t,7", "B3/S23:T0,7"),
        ("life:T30+35, 20", "B3/S23:T30+5,20"),
        ("life:T30,20-5", "B3/S23:T30,20-5"),
        ("life:K30,20", "B3/S23:K30,20*"),
        ("life:K30*+3,20", "B3/S23:K30*+1,20"),
        ("life:K31*+1,20", "B3/S23:K31*,20"),
        ("life:c30,20", "B3/S23:C30,20"),
        ("life:s30", "B3/S23:S30"),
    ] {
        assert_eq!(rule(text).to_string(), canonical, "{text}");
    }
}

#[test]
fn a_refusal_names_the_family_or_says_what_would_work() {
    for (text, expected) in [
        ("Life--", "unknown name"),
        ("-Maze", "unknown name"),
        ("B45/S34L", "triangular"),
        ("B4X/S/3LV", "triangular"),
        ("B2/S3LEHistory", "triangular"),
        ("B3/S23|B36/S23", "alternating"),
        ("345/2/257", "2 to 256"),
        ("345/2/1", "2 to 256"),
        ("345/02/4", "B0"),
        ("345/2/4History", "two-state base"),
        ("WireWorldSuper", "two-state base"),
        ("LifeHistoryHistory", "two-state base"),
        ("B03/S23History", "S8"),
        ("R501,C0,M1,S1..2,B1..2,NM", "limit of 500"),
        ("R0,C0,S,B", "limit of 500"),
        ("R251,C0,S,B,NL", "limit of 250"),
        ("R51,C0,S,B,NG", "limit of 50"),
        ("R1,C257,S,B", "2 to 256"),
        ("R1,C0,M1,S1..10,B1..2,NM", "from 0 to 9"),
        ("R1,C0,S9,B", "from 0 to 8"),
        ("R2,C0,S5-3,B", "backward"),
        ("R2,C0,M1,S1..2,B1..2", "the neighborhood after"),
        ("R2,C0,M1,S1,3,B1..2,NM", "one run"),
        ("R2,C0,B1,S1", "survival counts"),
        ("R2,C0,S,B,NQ", "neighborhoods"),
        ("R2,C0,S,B,N@5a", "6 hexadecimal digits"),
        ("R1,C3,S,B,NW111101111,01", "one for each state"),
        ("R2,C3,S,B0", "needs a bounded grid"),
        ("Bosco:K30,30", "plane or an unshifted torus"),
        ("Bosco:T30+1,30", "plane or an unshifted torus"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("3D5..7/6", "three-dimensional"),
        ("g3b4s3l", "triangular"),
        ("B2/S2HT", "tripod"),
        ("2PCA4,0,2,4,3,8,10,6,14,1,9,5,7,12,11,13,15", "PCA"),
        ("b3s23f1k45l2", "BSFKL"),
        ("b3s23-adp", "deficient"),
        ("b2s34d0-1-1", "extended Generations"),
        ("34/2/0-1-1", "extended Generations"),
        ("b2as12fc", "far-corners"),
        ("b3xs2x3xv2", "range-2 von Neumann"),
        ("r2b5t7s5", "r5b34t45s34t58"),
        ("r2b0000b0s150", "6 hexadecimal digits"),
        ("r2b5t7s5t26", "from 0 to 25"),
        ("JvN29History", "two-state base"),
        ("Langtons-Loops", "rule file"),
        ("Langtons-Loops:X5", ":T30,20"),
        ("hexlife", "Hex Life (B2o3m56/S2-p4oH) or HexLife (B3o/S234-o6H)"),
        ("Majority", "(B45678/S5678) or Majority (R4,"),
        ("104lief", "did you mean 104life?"),
        ("Nobli32", "did you mean Nobili32?"),
        ("W111", "one-dimensional"),
        ("HihgLife", "did you mean HighLife?"),
        ("seed", "did you mean Seeds?"),
        ("", "like B3/S23"),
        ("23", "like B3/S23"),
        ("B3/B23", "unexpected 'b'"),
        ("B3,S23", "unexpected ','"),
        ("B39/S23", "from 0 to 8"),
        ("B5/S2V", "from 0 to 4"),
        ("B2z/S", "\"aceikn\""),
        ("B8a/S", "no letters"),
        ("B2-/S", "letters after '-'"),
        ("B2a/S2V", "with V"),
        ("B2a/S2H", "\"omp\""),
        ("B1o/SH", "no letters"),
        ("B2o/S2m34", "ends in H"),
        ("MAPabc", "86, 22 or 6"),
        ("Life:X5", ":T30,20"),
        ("Life:T5x5", ":T30,20"),
        ("Life:T5*,5", "twisted"),
        ("Life:K5*,5*", "twisted"),
        ("Life:T5+1,5+1", "shift"),
        ("Life:T5+1,0", "shift"),
        ("Life:K0,5", "side of 0"),
        ("Life:S5,6", "one size"),
        ("Life:T65536,65537", "2^32"),
        ("Life:T0,99999999999999999999", "2^32"),
    ] {
        assert!(refusal(text).contains(expected), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_refusal_is_short_and_free_of_control_characters() {
    for text in ["\x1b]0;title\x07", "B3\x1b[2J/S23", "B3/S2\u{9b}3", &"x".repeat(100_000)] {
        let message = refusal(text);
        assert!(message.len() < 300 && !message.contains(char::is_control), "{message:?}");
    }
}

#[test]
fn under_b0_the_stored_cells_follow_rules_without_it() {
    let at = |text, generation: i32| rule(text).at_generation(&generation.into()).to_string();
    assert_eq!([at("AntiLife", 0), at("AntiLife", 1)], ["B3/S23", "B3/S23"]);
    assert_eq!([at("B03/S23", 0), at("B03/S23", 1)], ["B1245678/S0145678", "B56/S58"]);
    assert_eq!(at("B0/S4V", 0), "B1234/S0123V");
}

#[test]
fn larger_than_life_of_range_one_treats_b0_as_life_like_rules_do() {
    let at = |text, generation: i32| rule(text).at_generation(&generation.into()).to_string();
    assert_eq!(at("R1,C0,S0-4,6-8,B0-4,7-8", 1), "R1,C0,S2-3,B3");
    assert_eq!([at("R1,C0,S2-3,B0,3", 0), at("R1,C0,S2-3,B0,3", 1)], ["R1,C0,S0-1,4-8,B1-2,4-8", "R1,C0,S5,8,B5-6"]);
    assert_eq!(at("R1,C0,M1,S3..4,B0..0,NM", 1), "R1,C0,S8,B5-6");
}

#[test]
fn each_neighborhood_of_range_three_has_its_size() {
    let sizes = [48, 24, 36, 28, 12, 12, 24, 24, 24, 24, 36, 18, 9, 72, 256];
    for (letter, size) in "MNC2+X*#BDHA3LG".chars().zip(sizes) {
        assert!(refusal(&format!("R3,C0,S999,B,N{letter}")).ends_with(&format!("from 0 to {size}")), "{letter}");
    }
}

#[test]
fn each_family_tells_its_states_range_and_shape() {
    for (text, states, range, is_hexagonal) in [
        ("B2/S34H", 2, 1, true),
        ("W60", 2, 1, false),
        ("B2/S34HSuper", 26, 1, true),
        ("LifeInvestigator", 21, 1, false),
        ("/2/256H", 256, 1, true),
        ("R3,C5,S,B1,NA", 5, 3, true),
        ("R3,C0,S,B1,NL", 2, 6, false),
        ("WireWorld", 4, 1, false),
        ("2m34/2o/3H", 3, 1, true),
        ("JvN29", 29, 1, false),
        ("Hutton32", 32, 1, false),
    ] {
        let rule = rule(text);
        assert_eq!((rule.states(), rule.range(), rule.is_hexagonal()), (states, range, is_hexagonal), "{text}");
        assert_eq!(rule.colors().len(), states.into(), "{text}");
        assert!((0..=255).all(|state| rule.state_name(state).is_some() == (u16::from(state) < states)), "{text}");
    }
}

#[test]
fn an_overlay_goes_on_and_off_a_life_like_rule() {
    let history = Some(Overlay::History);
    assert_eq!(rule("B2/S34H:T9").with_overlay(history), Ok(rule("B2/S34HHistory:T9")));
    assert_eq!(rule("LifeSuper").with_overlay(history), Ok(rule("LifeHistory")));
    assert_eq!(rule("LifeSuper:P9").with_overlay(None), Ok(rule("Life:P9")));
    assert_eq!(rule("LifeInvestigator").base(), rule("LifeInvestigator"));
    assert!(["Bosco", "/2/3", "B0/S"].iter().all(|text| rule(text).with_overlay(history).is_err()));
}

#[test]
fn text_that_is_no_notation_may_name_a_file() {
    assert_eq!(Rule::file_name(" Banks-I:T9 "), Some(("Banks-I", rule("Life:T9").grid())));
    assert_eq!(Rule::file_name("B3/S23Foo"), Some(("B3/S23Foo", None)));
    for text in ["Life:X", "two words", "a\x1bb", "", "B2/S34H", "LifeHistory", &rule("22da").to_string()] {
        assert_eq!(Rule::file_name(text), None, "{text}");
    }
}

#[test]
fn every_name_gives_its_rule_and_every_such_rule_has_a_name() {
    for &(name, spelling) in Rule::names() {
        let named = rule(spelling);
        assert_eq!(format!("{named:#}"), spelling);
        assert!(named.name().is_some() || Rule::file_name(spelling).is_some(), "{name}");
        assert!(name == "Majority" || rule(name) == named, "{name}");
    }
    let labels = ["b36s23history:t9", "B2o/S2m34H", "Life", "B3/S2", "jvn29"].map(|text| rule(text).label());
    assert_eq!(labels, ["B36/S23History:T9,9 (HighLife)", "B2o/S2m34H (Hexrule b2o)", "B3/S23", "B3/S2", "JvN29"]);
}

#[test]
fn hexagonal_letters_split_each_count_and_print_as_a_table_for_golly() {
    use truth_table::{E, N, NW, S, SE, W};
    let births = |text: &str| {
        let table = rule(&format!("B{text}/SH")).written_table;
        (0..=ALL_LIVE).filter(|&cells| cells & !HEXAGONAL == 0 && table.lives(cells)).collect::<Vec<_>>()
    };
    let sizes = ["2o", "2m", "2p", "3o", "3m", "3p", "4o", "4m", "4p"].map(|text| births(text).len());
    assert_eq!(sizes, [6, 6, 3, 6, 12, 2, 6, 6, 3]);
    assert!(births("2o").contains(&(N | NW)) && births("4o").contains(&(E | SE | S | W)));

    for (text, letters) in
        [("b2oms2m34h", "B2-p/S2m34H"), ("g3b2os2m34h", "2m34/2o/3H"), ("2o/3mhSuper", "B3m/S2oHSuper")]
    {
        assert_eq!(format!("{:#}", rule(text)), letters);
        assert!(rule(text).to_string().starts_with("MAP"), "{text}");
        assert_eq!(rule(&rule(text).to_string()), rule(text));
    }
}

/// Each checksum is the CRC-32 of bgolly 3.3's answers for all neighborhoods, in the order of the diagram's inputs.
#[test]
fn von_neumanns_rules_agree_with_golly_on_every_neighborhood() {
    for (rule, expected) in VonNeumann::ALL.into_iter().zip([0x12b3_e675, 0x3711_5988, 0xffc2_9df5]) {
        let diagram = rule.diagram();
        let children = |node: &u32| &diagram.entries[*node as usize..][..diagram.states.into()];
        let last_nodes = (0..4).fold(vec![diagram.root], |nodes, _| nodes.iter().flat_map(children).copied().collect());
        let as_states: Vec<u8> = diagram.entries.iter().map(|&entry| entry as u8).collect();
        let mut checksum = crc32fast::Hasher::new();
        last_nodes.iter().for_each(|&node| checksum.update(&as_states[node as usize..][..diagram.states.into()]));
        assert_eq!(checksum.finalize(), expected, "{rule:?}");
    }
}

#[test]
fn a_grid_lies_where_golly_puts_it() {
    let grid = rule("Life:T8,6").grid().unwrap();
    assert_eq!((grid.columns(), grid.rows()), (Some(-4..=3), Some(-2..=3)));
    assert_eq!(Grid::plane(0, 7).map(|tube| (tube.columns(), tube.rows())), Ok((None, Some(-3..=3))));
}

#[test]
fn a_wrapped_square_covers_the_square() {
    for side in [1, 5, 10] {
        let grid = Grid::wrapped_square(side).unwrap();
        let (x, y) = (grid.columns().unwrap(), grid.rows().unwrap());
        assert_eq!(Bounds::new(*x.start(), *x.end(), *y.start(), *y.end()), Bounds::square(side));
        assert_eq!(grid.is_lowered(), side == 10);
    }
}

/// The grid's cells lettered in reading order, framed in lower case by the cells seen beyond its edges.
fn framed(suffix: &str) -> Vec<String> {
    let grid = rule(&format!("Life:{suffix}")).grid().unwrap();
    let ((left, right), (bottom, top)) = (grid.columns().unwrap().into_inner(), grid.rows().unwrap().into_inner());
    let letter = |place| {
        let first = if grid.contains(place) { b'A' } else { b'a' };
        let index = |cell: Cell| (top - cell.y) * (right - left + 1) + cell.x - left;
        grid.source(place).map_or('.', |cell| char::from(first + index(cell) as u8))
    };
    (bottom - 1..=top + 1).rev().map(|y| (left - 1..=right + 1).map(|x| letter(Cell::new(x, y))).collect()).collect()
}

#[test]
fn each_topology_joins_its_edges_its_own_way() {
    assert_eq!(framed("P4,2"), ["......", ".ABCD.", ".EFGH.", "......"]);
    assert_eq!(framed("T4,2"), ["hefghe", "dABCDa", "hEFGHe", "dabcda"]);
    assert_eq!(framed("T4+1,2"), ["ghefgh", "dABCDa", "hEFGHe", "abcdab"]);
    assert_eq!(framed("T2,3+1"), ["defa", "fABc", "bCDe", "dEFa", "fabc"]);
    assert_eq!(framed("K4*,2"), ["ehgfeh", "dABCDa", "hEFGHe", "adcbad"]);
    assert_eq!(framed("K4*+1,2"), ["hgfehg", "dABCDa", "hEFGHe", "dcbadc"]);
    assert_eq!(framed("K2,3*"), ["befa", "fABe", "dCDc", "bEFa", "fabe"]);
    assert_eq!(framed("C4,2"), ["ahgfed", "hABCDe", "dEFGHa", "edcbah"]);
    assert_eq!(framed("S3"), ["aadgc", "aABCg", "bDEFh", "cGHIi", "gcfii"]);
}

#[test]
fn a_torus_repeats_at_any_distance() {
    let source = |text, x, y| rule(text).grid().unwrap().source(Cell::new(x, y));
    assert_eq!(source("Life:T8,0", i64::MAX, i64::MIN), Some(Cell::new(-1, i64::MIN)));
    assert_eq!(source("Life:T9+1,5", 0, -15), Some(Cell::new(3, 0)));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_table_reads_back_from_its_spelling(
        words: [u64; 8],
        cells in prop::sample::select(&[truth_table::MOORE, truth_table::HEXAGONAL, truth_table::VON_NEUMANN]),
    ) {
        let lives = |arrangement: u16| words[usize::from(arrangement / 64)] >> (arrangement % 64) & 1 == 1;
        let table = TruthTable::from_fn(|arrangement| lives(arrangement & (cells | truth_table::CENTER)));
        let life_like = Rule::on_plane(Family::LifeLike, table);
        let generations = Rule::on_plane(Family::Generations { states: 3 }, life_like.table_for_stored_cells(false));
        for original in [life_like.clone(), generations].into_iter().chain(life_like.with_overlay(Some(Overlay::Super))) {
            prop_assert_eq!(original.to_string().parse(), Ok(original));
        }
    }

    #[test]
    fn whatever_is_read_of_the_other_families_reads_back(
        text in "r[12],c[0-4](,m[01])?,s[0-9]?((\\.\\.|-|,)[0-9])?,b[0-9]?((\\.\\.|-|,)[0-9])?\
            (,n([mncx+#3lgé]|@[0-9a-f]{2}|w[0-9a-f]{9}(,[0-3]{2,3})?)[hl]?)?(:[ptk][0-9])?\
            |(g[0-4])?b?[0-3a]{0,2}[/_]?s?[0-3é]{0,2}(/[cg]?[0-4])?[vh]?(history|super|investigator)?",
    ) {
        if let Ok(original) = text.parse::<Rule>() {
            prop_assert_eq!(original.to_string().parse(), Ok(original));
        }
    }

    #[test]
    fn whatever_is_read_reads_back_from_its_spelling(
        text in "[bsé]?([0-9]-?[aceikz]{0,2}){0,2}/?s?[0-8]{0,3}[vh]?(:[ptkcsé]([0-9]\\*?([+-][0-9])?,?){0,2})?",
    ) {
        if let Ok(original) = text.parse::<Rule>() {
            prop_assert_eq!(original.to_string().parse(), Ok(original));
        }
    }
}
