//! Life 1.05 and Life 1.06.

use life_core::Document;
use life_io::Format;

use crate::support::*;

#[test]
fn blocks_lie_at_their_corners_and_empty_lines_are_skipped() {
    let document = document("#Life 1.05\n#D two blocks\n# apart\n#N\n#P -2 -4\n**\n\n.\n.*\n#P 1 -3\n*\n");
    assert_eq!(document.snapshot.pattern, picture_at(-2, 4, &["OO", "...O", ".O"]));
    assert_eq!(
        (document.about.name, document.about.comments),
        (None, vec!["two blocks".to_owned(), "apart".to_owned()])
    );
}

#[test]
fn the_rule_has_survival_first_and_a_bare_block_is_at_the_origin() {
    let document = document("#life 1.05\n#R 23/36\n#P\n.*\n..*\n***");
    assert_eq!((document.snapshot.pattern, document.snapshot.rule), (glider(), "B36/S23".parse().unwrap()));
}

#[test]
fn blocks_need_no_first_line() {
    assert_eq!(pattern("#P 5 5\n.*\n..*\n***"), glider_at(5, -5));
}

#[test]
fn coordinates_are_absolute_and_may_repeat() {
    assert_eq!(pattern("A title\n#Life 1.06\n-19 9\n -20\t7\r\n\n-19 9\n"), picture_at(-20, -7, &["O", "", ".O"]));
}

#[test]
fn a_bad_coordinate_is_named() {
    assert_refused(
        "#Life 1.06\n0 0\n9223372036854775808 0",
        "in:3:1: the coordinate '9223372036854775808' does not fit",
    );
    assert_refused("#Life 1.06\n0 -9223372036854775808", "64-bit");
    assert_refused("#Life 1.06\n0 0\n1", "in:3:2: a number is missing");
    assert_refused("#Life 1.06\n0 0 1", "in:2:5: unexpected '1'");
    assert_refused("#Life 1.05\n#P 9223372036854775807 0\n**", "64-bit");
}

#[test]
fn writing_lists_cells_with_y_downward() {
    assert_eq!(
        written(&Document::from(picture_at(-1, 1, &["OO", "", "O"])), Format::Life106),
        "#Life 1.06\n-1 -1\n0 -1\n-1 1\n"
    );
}

#[test]
fn the_first_line_may_be_typed_loosely() {
    for heading in ["# Life 1.06", "#Life1.06", "Life 1.06", "# A glider\n#  LIFE v1.06 format"] {
        assert_eq!(pattern(format!("{heading}\n1 0\n2 1\n0 2\n1 2\n2 2")), glider(), "{heading}");
    }
    assert_eq!(pattern("# Life 1.05\n#P 5 5\n.*\n\n..*\n***"), glider_at(5, -5));
}
