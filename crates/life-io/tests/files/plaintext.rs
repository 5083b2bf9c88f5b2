//! Plaintext.

use life_core::Document;
use life_io::Format;

use crate::support::*;

#[test]
fn rows_may_be_ragged_indented_and_use_any_live_mark() {
    for text in [".O\n..O\nOOO", "!\r\n.*.\r\n..o  \r\nO*o\r\n\r\n", "\n  .O\n  ..O\n  OOO\n", "```\n.O\n..O\nOOO\n```"]
    {
        assert_eq!(pattern(text), glider(), "{text}");
    }
}

#[test]
fn an_empty_line_is_an_empty_row() {
    assert_eq!(pattern("!\n...\nOO\n\n! between\n.O"), picture(&["", "OO", "", ".O"]));
}

#[test]
fn comments_give_the_name_and_author() {
    let document = document("!Name: Dot\n! author: Ann\n!x = 1, y = 1\nO");
    assert_eq!((document.about.name.as_deref(), document.about.author.as_deref()), (Some("Dot"), Some("Ann")));
    assert_eq!(document.about.comments, ["x = 1, y = 1"]);
}

#[test]
fn a_title_is_skipped_but_a_damaged_row_is_not() {
    assert_eq!(pattern_with_warning("Our glider\n\n.O\n..O\nOOO", "above line 3"), glider());
    assert_refused(".X\n..O\nOOO", "in:1:2: unexpected 'X'");
    assert_refused("O.X\n..O\nOOO", "in:1:3: unexpected 'X'");
    assert_refused("!\n.O\nO2", "in:3:2: unexpected '2'");
    assert_refused(".THCC.\nC....C\n.CCCC.", "in:1:2: unexpected 'T'");
}

#[test]
fn writing_warns_of_the_rule_and_generation() {
    let (bytes, warnings) = write(&full_document(), Format::Plaintext).unwrap();
    let notes = "!Name: Glider\n!Author: Richard K. Guy\n! The smallest spaceship,\n!\n!   rule of thumb: c/4\n";
    assert_eq!(String::from_utf8(bytes).unwrap(), format!("{notes}.O\n..O\nOOO\n"));
    assert!(warnings[0].starts_with("out: this format cannot hold the rule B36/S23:T10,10"));
    assert!(warnings[1].contains("cannot hold the generation"));
}

#[test]
fn an_empty_row_is_written_as_a_dot() {
    assert_eq!(written(&Document::from(picture(&["O", "", "", ".O"])), Format::Plaintext), "O\n.\n.\n.O\n");
}

#[test]
fn a_picture_too_large_to_read_back_is_refused() {
    for far in [glider_at(0, -1 << 40), glider_at(900_000_000, -5)] {
        assert!(
            write(&Document::from(glider().union(&far, u64::MAX).unwrap()), Format::Plaintext)
                .unwrap_err()
                .contains("1 GiB")
        );
    }
}

#[test]
fn a_picture_too_wide_for_golly_gives_a_warning() {
    let warnings = |width: i64| {
        write(&Document::from(glider().union(&glider_at(width - 3, 0), u64::MAX).unwrap()), Format::Plaintext)
    };
    assert_eq!(warnings(19_999).unwrap().1, [""; 0]);
    assert!(warnings(20_000).unwrap().1[0].contains("Golly misreads plaintext"));
}

#[test]
fn no_row_is_taken_for_decoration() {
    assert_eq!(pattern("!Name: Block\nO*\n*O"), picture(&["OO", "OO"]));
    assert_eq!(pattern("***\n!x\n*..\n.*.\n"), picture(&["OOO", "O", ".O"]));
    assert_eq!(pattern_with_warning("O.O\n\nO.O\n\n.O.\n", "empty row"), picture(&["O.O", "", "O.O", "", ".O"]));
}
