//! `#` grids.

use life_core::Document;
use life_io::{Expect, Format};

use crate::support::*;

fn forced(text: &str) -> life_core::Pattern {
    read_as(Expect::Grid, text).unwrap().snapshot.pattern
}

#[test]
fn a_grid_is_centered_on_the_origin() {
    assert_eq!(pattern(".#.\n..#\n###\n"), glider_at(-1, 1));
    assert_eq!(pattern("....\n.#..\n..#.\n###.\n"), glider_at(-2, 0));
    assert_eq!(pattern("##\n##"), picture_at(-1, 0, &["OO", "OO"]));
}

#[test]
fn line_ends_a_byte_order_mark_and_blank_lines_change_nothing() {
    for text in [
        "\u{feff}.#.\r\n..#\r\n###\r\n\r\n\r\n",
        "\n.#.\r..#\r###\n \n",
        ".#. \n..#  \n### ",
        "```\n.#.\n..#\n###\n```\n",
    ] {
        assert_eq!((pattern(text), forced(text)), (glider_at(-1, 1), glider_at(-1, 1)), "{text}");
    }
}

#[test]
fn any_other_character_is_dead() {
    assert_eq!(forced(".# \n..#\n###"), glider_at(-1, 1));
    assert_eq!(forced("o#é\n10#\n###"), glider_at(-1, 1));
    assert_eq!(forced(" # \n  #\n###\n   \n   "), glider_at(-1, 2));
}

#[test]
fn a_title_is_no_row() {
    assert_eq!(pattern_with_warning("#ab\n###\n#..\n.#.", "above line 2"), picture_at(-1, 1, &["OOO", "O", ".O"]));
}

#[test]
fn unequal_rows_are_refused_with_both_widths() {
    let error = |text| read_as(Expect::Grid, text).unwrap_err();
    assert!(error(".#.\n..#\n##\n").starts_with("in:3:1: this row is 2 columns wide, but the first is 3"));
    assert!(error(".#.\n\n###\n").starts_with("in:2:1: this row is 0 columns wide"));
}

#[test]
fn only_the_first_hundred_columns_and_rows_count_if_a_grid_is_asked_for() {
    let text = format!("#{}##\n", ".".repeat(98)).repeat(101);
    let edges = format!("O{}O", ".".repeat(98));
    let cut = read_as(Expect::Grid, &text).unwrap();
    assert_eq!(cut.snapshot.pattern, picture_at(-50, 49, &[edges.as_str(); 100]));
    assert!(cut.origin.warnings[0].to_string().contains("were dropped: 103"));
    assert_eq!(pattern(&text), picture_at(-50, 50, &[format!("{edges}O").as_str(); 101]));
}

#[test]
fn a_grid_lies_in_the_same_place_whether_it_is_asked_for_or_recognized() {
    for text in [" # \n  #\n###\n   \n   ", "    \n ## \n ## ", "  .#.\n  ..#", "_#_-\n##__", "#\n#\n#"] {
        assert_eq!(pattern(text), forced(text), "{text}");
    }
}

#[test]
fn another_format_is_not_mistaken_for_a_grid() {
    assert!(read_as(Expect::Grid, "#C abcdefg\nx = 1, y=1\no!").unwrap_err().contains("another format"));
    assert!(read_as(Expect::Grid, ".O\nO.").unwrap().origin.warnings[0].to_string().contains("no '#'"));
}

#[test]
fn writing_keeps_the_place_where_it_can() {
    assert_eq!(written(&Document::from(glider_at(-2, 0)), Format::Grid), "....\n.#..\n..#.\n###.\n");
    let (bytes, warnings) = write(&Document::from(glider_at(48, 0)), Format::Grid).unwrap();
    assert_eq!(bytes, b".#.\n..#\n###\n");
    assert!(warnings[0].contains("cannot hold the position"));
    let wide = Document::from(glider().union(&glider_at(98, 0), u64::MAX).unwrap());
    assert!(write(&wide, Format::Grid).unwrap_err().contains("the pattern is 101x3"));
}

#[test]
fn separators_between_cells_are_dead_cells_with_a_warning() {
    for text in [".,#\n#,.", ".\t#\n#\t.", ". #\n# ."] {
        let loaded = read_as(Expect::Grid, text).unwrap();
        assert_eq!(loaded.snapshot.pattern, picture_at(-1, 0, &["..O", "O.."]));
        assert!(loaded.origin.warnings[0].to_string().contains("every second column"), "{text}");
    }
    assert_eq!(read_as(Expect::Grid, "# #\n# #").unwrap().origin.warnings, [""; 0]);
}
