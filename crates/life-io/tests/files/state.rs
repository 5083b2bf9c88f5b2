//! Saved states.

use life_core::{Document, Int};
use life_io::{Expect, Format};

use crate::support::*;

/// Files of every released version must open for good: add fixtures, and never change these.
#[test]
fn version_1_opens() {
    assert_eq!(document(include_bytes!("fixtures/version-1.state")), full_document());
    assert_eq!(stored(read_as(Expect::State, include_bytes!("fixtures/version-1.mc")).unwrap()), full_document());
}

#[test]
fn writing_gives_the_current_version() {
    let fixture = include_str!("fixtures/version-1.state").replace('\r', "");
    assert_eq!(written(&full_document(), Format::State), fixture);
}

#[test]
fn a_later_version_is_refused() {
    assert_refused("# life-state 3\n0,0\n", "in:1:14: this state has format version '3'");
    assert_refused("[M2]\n#C life-state 3\n", "update life");
}

#[test]
fn a_list_loads_however_it_was_typed() {
    for text in [
        "-1,2\n0,0\n-1,2",
        "x,y\r\n-1, 2\r\n\r\n  +0 ,0\r\n",
        "sep=;\n\"X\";\"Y\";\n\"-1\";\"2\";\n;;\n0;0;\n",
        "y\tx\n2\t-1\n0\t0\n",
        "-1 2\n0  0",
        "(-1, 2),\n(0, 0)",
        "# rule of thumb\n\u{2212}1.0,2.00\n0,0.000E+00\n#5,5",
        "```csv\n-1,2\n0,0\n```",
    ] {
        let expected = picture_at(-1, 2, &["O", "", ".O"]);
        assert_eq!(pattern(text), expected, "{text}");
        assert_eq!(read_as(Expect::State, text).unwrap().snapshot.pattern, expected, "{text}");
    }
    assert_eq!(pattern("-1.20E+02,3e2"), picture_at(-120, 300, &["O"]));
    assert_eq!(pattern_with_warning("My two cells\n\n1,1", "above line 3"), picture_at(1, 1, &["O"]));
}

#[test]
fn the_rows_above_a_header_become_comments() {
    let document = document("Dot,\nExported on 2026-03-04,\n,\n12,\nx,y\n1,1");
    assert_eq!(document.snapshot.pattern, picture_at(1, 1, &["O"]));
    assert_eq!(document.about.comments, ["Dot", "Exported on 2026-03-04", "12"]);
    assert_refused("5,5\nx,y\n1,1", "in:2:1: unexpected 'x'");
}

#[test]
fn a_column_may_give_the_state() {
    for text in [
        "x,y,state\n0,0,1\n1,0,0",
        "Alive;X;Y\nTRUE;0;0\nFALSE;1;0",
        "# x y value\n0 0 1.0\n1 0 0.0",
        "# life-state 2\nx,y,state\n0,0,1\n1,0,0",
    ] {
        assert_eq!(pattern(text), picture(&["O"]), "{text}");
    }
    assert_eq!(pattern("# rule WireWorld\nx,y,state\n0,0,3"), pattern("#r WireWorld\n1C!"));
    assert_refused("x,y,state\n0,0,2", "in:2:5: '2' is state 2");
    assert_refused("x,y,state\n0,0,", "expected a state");
}

#[test]
fn an_unread_column_that_may_tell_which_rows_count_is_refused() {
    assert_refused("x,y,lebt\n0,0,1\n1,0,0", "in:3:1: the column 'lebt'");
    assert_refused("generation,x,y\n1,0,0\n2,1,0", "the column 'generation'");
    assert_eq!(pattern_with_warning("id,x,y,z\n0,0,0,0\n1,1,0,0", "only the columns"), picture(&["OO"]));
}

#[test]
fn a_header_picks_the_columns_of_a_wider_table() {
    assert_eq!(pattern_with_warning(",y,x,note\n0,2,-1,seen\n1,0,0,\n", "only the columns"), pattern("-1,2\n0,0"));
    assert_refused("x,y\n1,200,0", "in:2:7: unexpected '0'");
}

#[test]
fn a_state_survives_a_spreadsheet() {
    let document = document("# life-state 1,\n# generation 5,\n\"# rule B3/S23:T8,6\",\n# camera 1,2 zoom 3\n0,0\n");
    assert_eq!((document.snapshot.generation, document.snapshot.rule), (5.into(), "B3/S23:T8,6".parse().unwrap()));
    assert_eq!(document.camera, Some(life_core::Camera { x: 1.into(), y: 2.into(), zoom: 3 }));
}

#[test]
fn a_damaged_cell_is_never_skipped_or_guessed() {
    for (line, words) in [
        ("NaN,2", "in:1:1: unexpected 'NaN'"),
        ("#N/A,2", "unexpected '#N/A'"),
        ("about 1,2", "unexpected 'about 1'"),
        ("one 2", "unexpected 'one'"),
        (",2", "in:1:1: a number is missing"),
        ("1.5,2", "unexpected '1.5'"),
        ("1.000,2", "unexpected '1.000'"),
        ("1,5;2", "unexpected '1,5'"),
        ("(1),(2)", "unexpected '(1)'"),
        ("1,2,3", "in:1:5: unexpected '3'"),
        ("-1E+14,2", "rounded by a spreadsheet"),
        ("9223372036854775808,0", "does not fit in 64 bits"),
    ] {
        assert_refused(format!("{line}\n0,0\n"), words);
    }
    assert_refused("0,0\nthe end\n", "in:2:1: unexpected 'the'");
    assert!(read_as(Expect::State, "only words").unwrap_err().contains("found only text"));
}

#[test]
fn the_corners_of_the_plane_round_trip() {
    for format in [Format::State, Format::Rle, Format::Macrocell] {
        let (lower_x, upper_x) = if format == Format::Rle { (i64::MAX, i64::MIN) } else { (i64::MIN, i64::MAX) };
        let corners =
            picture_at(lower_x, i64::MIN, &["O"]).union(&picture_at(upper_x, i64::MAX, &["O"]), u64::MAX).unwrap();
        assert_eq!(pattern(written(&Document::from(corners.clone()), format)), corners);
    }
}

#[test]
fn the_format_for_a_large_or_far_state_is_a_macrocell() {
    for pattern in [pattern(solid_square(10)), glider().translated(&(Int::from(1) << 64), &0.into(), u64::MAX).unwrap()]
    {
        let mut document = full_document();
        (document.snapshot.pattern, document.snapshot.rule) = (pattern, life_core::Rule::LIFE);
        let (bytes, _) = write(&document, Format::for_state(&document.snapshot.pattern)).unwrap();
        assert!(bytes.starts_with(b"[M2]"));
        assert_eq!(stored(read_as(Expect::State, bytes).unwrap()), document);
    }
}

#[test]
fn a_grid_is_not_taken_for_a_state_of_only_comments() {
    for grid in ["##\n##\n", "###", ".#.\n..#\n###"] {
        assert!(read_as(Expect::State, grid).unwrap_err().contains("a '#' grid"), "{grid}");
    }
}

#[test]
fn facts_may_be_typed_with_a_colon_or_an_equals_sign() {
    let clean = document("# life-state 1\n# generation 5\n# rule B36/S23\n# name Dot\n0,0");
    assert_eq!(document("# life-state 1\n# Generation: 5\n#rule = B36/S23\n# Name: Dot\n0,0"), clean);
}

#[test]
fn tags_above_a_list_give_the_rule_and_the_name() {
    let document = document("#N Domino\n#R B2/S\n#R 5 5\n// two cells\n0 0\n1 0");
    assert_eq!((document.snapshot.pattern, document.snapshot.rule), (picture(&["OO"]), "B2/S".parse().unwrap()));
    assert_eq!(document.about.name.as_deref(), Some("Domino"));
    assert_eq!(crate::support::document("#R 23/36 is the rule\n0 0").snapshot.rule, "B36/S23".parse().unwrap());
    assert_eq!(pattern("#R pentomino, 1969/70\n0 0"), picture(&["O"]));
    assert_refused("#R B9/S\n0 0", "in:1:4: rule");
}

#[test]
fn sizes_and_counts_above_a_list_are_no_cells() {
    for heading in ["2", "20\n20\n39\n2", "20 20\n2", "20 20 2", "Domino\n20\n20"] {
        assert_eq!(pattern_with_warning(&format!("{heading}\n0 0\n1 0"), "above line"), picture(&["OO"]), "{heading}");
    }
    assert_eq!(pattern_with_warning("20 20\n0 0\n1 0", "line 1 was read as a cell").population(), 3.into());
}

/// The first release wrote these files itself.
#[test]
fn the_states_of_the_first_release_open() {
    let gun = document(include_bytes!("fixtures/release-1.state"));
    assert_eq!((gun.snapshot.generation, gun.snapshot.rule), (45.into(), "B36/S23:T60,40".parse().unwrap()));
    assert_eq!((gun.about.name.as_deref(), gun.snapshot.pattern.population()), (Some("Gosper glider gun"), 75.into()));

    let wrapped = document(include_bytes!("fixtures/release-1-wrapped.state"));
    assert_eq!(wrapped.snapshot.rule.grid(), life_core::Grid::wrapped_square(8).ok());
    assert_eq!(wrapped.snapshot.pattern, picture_at(1, 1, &["O..", ".OO", "OO."]));

    let far = read_as(Expect::State, include_bytes!("fixtures/release-1-large.state")).unwrap();
    let distance = Int::parse_count("25e28").unwrap();
    assert_eq!(far.snapshot.generation, &distance * 4);
    assert_eq!(far.snapshot.pattern, glider_at(-1, 1).translated(&distance, &-&distance, u64::MAX).unwrap());
}
