//! Finding rule files, and carrying them along.

use std::fs;
use std::path::Path;

use life_core::{Cell, Document, Pattern, Rule};
use life_io::{Expect, Format, Reader};
use tempfile::{TempDir, tempdir};

use crate::support::*;

const PATTERN: &str = "x = 2, y = 1, rule = Fade\nAB!\n";

/// A rule that is told from others of its name by its number of states.
fn rule_file(name: &str, states: u16) -> String {
    format!("@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n")
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn reader(root: &Path) -> Reader {
    let mut reader = Reader::new(MEMORY);
    reader.rule_folders = vec![root.join("first"), root.join("second")];
    reader
}

#[test]
fn a_rule_is_looked_for_in_the_file_then_beside_it_then_in_each_folder() {
    let files = [("own/Fade.rule", 4), ("first/Fade.rule", 5), ("second/Fade.rule", 6)];
    let texts = files.map(|(_, states)| rule_file("Fade", states));
    let enclosing = format!("{PATTERN}{}", rule_file("Fade", 3));
    let root = folder_with(&[("own/a.rle", PATTERN), ("own/enclosing.rle", &enclosing)]);
    let load = |name| reader(root.path()).load(&root.path().join("own").join(name), Expect::Any);
    for ((name, states), text) in files.into_iter().zip(texts).rev() {
        fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
        fs::write(root.path().join(name), text).unwrap();
        assert_eq!(load("a.rle").unwrap().snapshot.rule.states(), states);
    }
    assert_eq!(load("enclosing.rle").unwrap().snapshot.rule.states(), 3);
}

#[test]
fn a_missing_rule_lists_where_it_was_looked_for() {
    let root = folder_with(&[("own/a.rle", PATTERN)]);
    let error = reader(root.path()).load(&root.path().join("own/a.rle"), Expect::Any).unwrap_err().to_string();
    let folders = ["own", "first", "second"].map(|name| root.path().join(name).display().to_string());
    assert!(error.contains("a.rle:1:22: rule \"Fade\""), "{error}");
    assert!(error.ends_with(&format!("looked for Fade.rule in {})", folders.join(", "))), "{error}");
}

#[test]
fn a_name_never_leads_out_of_a_folder() {
    let text = rule_file("Fade", 3);
    let root = folder_with(&[("Fade.rule", &text), ("first/inner/Fade.rule", &text), ("first/a_b.rule", &text)]);
    let absolute = root.path().join("Fade").display().to_string();
    for name in ["../Fade", "..\\Fade", "inner/Fade", &absolute] {
        assert!(reader(root.path()).rule(name).is_err(), "{name}");
    }
    assert_eq!(reader(root.path()).rule("a/b:T8").unwrap().to_string(), "a/b:T8,8");
}

#[test]
fn a_rule_file_may_have_any_line_ends_and_its_errors_name_it() {
    let windows = format!("\u{feff}{}", rule_file("Fade", 3).replace('\n', " \r\n"));
    let root = folder_with(&[("first/Fade.rule", &windows), ("first/Bad.rule", &rule_file("Bad", 2))]);
    assert_eq!(reader(root.path()).rule("Fade").unwrap().states(), 3);
    if let Err(error) = reader(root.path()).rule("fade") {
        assert!(error.to_string().contains("there is Fade.rule"), "{error}");
    }
    assert!(reader(root.path()).rule("Bad").unwrap_err().to_string().contains("Bad.rule:6: "));
    assert_refused(format!("{PATTERN}{}", rule_file("Fade", 2)), "in:8:1: ");
    assert_refused(format!("{PATTERN}{}", rule_file("Other", 3)), "is called 'Other'");
}

#[test]
fn a_file_without_transitions_lends_its_colors() {
    let colors = |name: &str, red: u8| format!("@RULE {name}\n@COLORS\n1 {red} 0 0\n");
    let root = folder_with(&[
        ("first/Fade.rule", &colors("Fade", 7)),
        ("second/Fade.rule", &(rule_file("Fade", 3) + "@COLORS\n1 8 0 0\n")),
        ("second/Ant-1.rule", &rule_file("Ant-1", 3)),
        ("second/Ant-shared.rule", &colors("Ant-shared", 9)),
    ]);
    let red = |name| reader(root.path()).rule(name).unwrap().colors()[1][0];
    assert_eq!([red("Fade"), red("Ant-1")], [7, 9]);
    assert!(reader(root.path()).rule("Ant-shared").is_err());
}

#[test]
fn a_post_may_have_its_rule_above_or_below_the_pattern() {
    let (file, clean) = (rule_file("Fade", 3), document(format!("{PATTERN}{}", rule_file("Fade", 3))));
    for post in [
        format!("Look:\n```\n{PATTERN}\n{file}```\nNice, no?"),
        format!("```\n{file}```\nAnd a pattern:\n```\n{PATTERN}```"),
        format!("{file}{PATTERN}"),
        format!("{}{file}", PATTERN.replace('!', "")),
    ] {
        assert_eq!(document(&post), clean, "{post}");
    }
}

#[test]
fn an_enclosed_file_replaces_a_name_but_not_an_overlay() {
    let enclosing = |name| document(format!("x = 1, y = 1, rule = {name}\nA!\n{}", rule_file(name, 3))).snapshot.rule;
    assert_eq!([enclosing("WireWorld").states(), enclosing("LifeHistory").states()], [3, 7]);
}

#[test]
fn an_assumed_rule_stands_in_for_none_or_for_a_missing_one() {
    let mut reader = Reader::new(MEMORY);
    reader.assumed_rule = "WireWorld".parse().ok();
    for (text, warnings) in [("x = 2, y = 1\nAB!", 0), (PATTERN, 1)] {
        let loaded = reader.parse(text, "in").unwrap();
        assert_eq!((Some(loaded.snapshot.rule), loaded.origin.warnings.len()), (reader.assumed_rule.clone(), warnings));
    }
    assert_eq!(reader.parse("x = 1, y = 1, rule = Life\no!", "in").unwrap().snapshot.rule, Rule::LIFE);
}

#[test]
fn a_saved_file_carries_its_rule() {
    let odd_lines = format!("\t# blanks and signs |+ \n\nx = 1, y = 1\n# {}\n", "é+".repeat(5_000));
    for states in [2, 3] {
        let text =
            rule_file("Fade", states).replace("1,0,0,2", "1,0,0,0").replace("@TABLE", &(odd_lines.clone() + "@TABLE"));
        let mut original = Document::from(glider());
        original.snapshot.rule = Rule::from_rule_file(&text).unwrap().with_grid(life_core::Grid::torus(9, 9).ok());
        for format in [Format::Rle, Format::Macrocell, Format::State] {
            assert_eq!(document(written(&original, format)), original, "{format:?}");
        }
    }
}

/// Files of every released version must open for good: add fixtures, and never change these.
#[test]
fn version_2_opens_and_is_what_is_written() {
    let mut expected = Document::from(Pattern::from_states([(Cell::new(-1, 0), 1), (Cell::new(0, 0), 2)]));
    expected.snapshot.rule = Rule::from_rule_file(&rule_file("Fade", 3)).unwrap();
    (expected.snapshot.generation, expected.about.name) = (12.into(), Some("Pair".into()));
    let state = include_str!("fixtures/version-2.state");
    assert_eq!(document(state), expected);
    assert_eq!(document(include_str!("fixtures/version-2.mc")), expected);
    assert_eq!(written(&expected, Format::State), state.replace('\r', ""));
}

#[test]
fn a_tag_above_a_list_may_name_a_rule_file() {
    let root = folder_with(&[("first/Fade.rule", &rule_file("Fade", 3))]);
    assert_eq!(reader(root.path()).parse("#R Fade\n0,0", "in").unwrap().snapshot.rule.states(), 3);
}

#[test]
fn a_state_opens_under_the_file_that_it_carries_whatever_that_is_called() {
    let mut original = Document::from(glider());
    original.snapshot.rule = Rule::from_rule_file(&rule_file("LifeHistory", 3)).unwrap();
    for format in [Format::Macrocell, Format::State] {
        assert_eq!(document(written(&original, format)).snapshot, original.snapshot);
    }
}

#[test]
fn a_file_beats_a_built_in_name_but_no_notation() {
    let files = ["Maze", "WireWorld", "B3S23", "LifeHistory", "Life"].map(|name| rule_file(name, 3));
    let root = folder_with(&[
        ("first/Maze.rule", &files[0]),
        ("first/WireWorld.rule", &files[1]),
        ("first/B3S23.rule", &files[2]),
        ("first/LifeHistory.rule", &files[3]),
        ("first/Seeds.rule", "@RULE Seeds\n@COLORS\n1 9 0 0\n"),
        ("share/golly/Rules/Life.rule", &files[4]),
    ]);
    let mut reader = reader(root.path());
    reader.rule_folders.push(root.path().join("share/golly/Rules"));
    let states = |name| reader.rule(name).unwrap().states();
    assert_eq!(["Maze:T9", "WireWorld", "B3S23", "LifeHistory", "Seeds", "Life"].map(states), [3, 3, 2, 7, 2, 2]);
    assert_eq!(reader.parse("# life-state 2\n# rule WireWorld\n0,0,3", "in").unwrap().snapshot.rule.states(), 4);
}

#[test]
fn a_file_beats_every_spelling_that_golly_would_look_for_a_file_of() {
    let names = ["Banks-I", "DotLifeHistory", "History", "JvN29", "B2o/S2m34H", "r2b5t7s5t9", "Majority"];
    for name in names {
        let path = format!("share/golly/Rules/{}.rule", name.replace('/', "_"));
        let root = folder_with(&[(&path, &rule_file(name, 5))]);
        let mut reader = Reader::new(MEMORY);
        reader.rule_folders = vec![root.path().join("share/golly/Rules")];
        assert_eq!(reader.rule(name).unwrap().states(), 5, "{name}");
    }
}

#[test]
fn every_name_is_read_whole_from_a_header_or_a_note() {
    for (name, spelling) in Rule::names().iter().filter(|(name, _)| *name != "Majority") {
        let rule = |text: String| Reader::new(MEMORY).parse(&text, name).unwrap().snapshot.rule;
        let expected: Rule = spelling.parse().unwrap();
        assert_eq!(rule(format!("x = 1, y = 1, rule = {name}\no!")), expected, "{name}");
        assert_eq!(rule(format!("x = 1, y = 1, rule = {name}:T500 (new)\no!")).with_grid(None), expected, "{name}");
        assert_eq!(rule(format!("!Rule: {name}\n.O\n")), expected, "{name}");
    }
}

#[test]
fn a_rule_is_looked_for_up_to_the_folder_that_was_opened() {
    let root = folder_with(&[("all/Fade.rule", &rule_file("Fade", 3)), ("all/ships/slow/a.rle", PATTERN)]);
    let load = |opened| {
        let reader = Reader::new(MEMORY).within(&root.path().join(opened));
        reader.load(&root.path().join("all/ships/slow/a.rle"), Expect::Any)
    };
    assert_eq!(load("all").unwrap().snapshot.rule.states(), 3);
    assert!(load("all/ships").is_err());
}

#[test]
fn a_table_or_a_tree_may_be_a_file_of_its_own() {
    let table = |states| rule_file("Fade", states).replace("@RULE Fade\n@TABLE\n", "");
    let tree = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";
    let root =
        folder_with(&[("first/Fade.table", &table(3)), ("first/Bad.table", &table(2)), ("first/Stay.tree", tree)]);
    let reader = reader(root.path());
    assert_eq!(reader.rule("Fade").unwrap(), Rule::from_rule_file(&rule_file("Fade", 3)).unwrap());
    assert_eq!(reader.rule("Stay").unwrap().states(), 2);
    assert!(reader.rule("Bad").unwrap_err().to_string().contains("Bad.table:4: "));
}

#[test]
fn a_stray_bracket_after_a_state_means_nothing() {
    let with_set = |set: &str| Rule::from_rule_file(&format!("{}var a = {set}\n0,a,0,2\n", rule_file("Fade", 3)));
    assert!(with_set("{1]").is_ok());
    assert!(with_set("{1-2}").is_err());
}
