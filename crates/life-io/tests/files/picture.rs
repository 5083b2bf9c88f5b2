//! Pictures in two symbols, as people type them and as their own programs save them.

use life_core::Pattern;

use crate::support::*;

const GLIDER: [&str; 3] = [".O.", "..O", "OOO"];

/// The glider in these symbols, with a separator between the cells.
fn drawn(dead: &str, live: &str, separator: &str) -> String {
    let row = |row: &str| row.chars().map(|cell| if cell == 'O' { live } else { dead }).collect::<Vec<_>>();
    GLIDER.map(|cells| row(cells).join(separator) + "\n").concat()
}

#[test]
fn any_faint_symbol_is_dead_beside_any_other() {
    for dead in [".", " ", "-", "_", "·", "□", "~"] {
        for live in ["X", "x", "O", "o", "*", "0", "1", "@", "+", "A", "█", "■", "🟩", "⬛\u{fe0f}", "$", "!"] {
            assert_eq!(pattern(drawn(dead, live, "")), glider(), "{dead} {live}");
        }
    }
}

#[test]
fn cells_may_be_parted_by_any_separator() {
    let symbols = [("0", "1"), (".", "X"), (".", "0"), ("-", "*"), ("False", "True"), ("0.0", "1.0"), ("0", "255")];
    for separator in [" ", "   ", ",", ", ", ";", "\t", "|"] {
        for (dead, live) in symbols {
            assert_eq!(pattern(drawn(dead, live, separator)), glider(), "{dead}{separator}{live}");
        }
        assert_eq!(pattern(drawn(".", "#", separator)), glider_at(-1, 1), "{separator}");
    }
}

#[test]
fn a_matrix_loads_as_spreadsheets_and_programs_save_it() {
    for text in [
        &drawn("0", "1", ""),
        &drawn("b", "o", ""),
        &drawn("0.000000000000000000e+00", "1.000000000000000000e+00", " "),
        &drawn("\"0\"", "\"1\"", ","),
        &drawn("0E+00", "1E+00", ","),
        ",,\n0,1,0\n,,\n0,0,1\n1,1,1",
        &drawn("0,00", "1,00", ";"),
        &drawn("", "1", ","),
        &drawn("", "x", ";"),
        &drawn("", "X", "\t"),
        "0,1,0,\r\n0,0,1,\r\n1,1,1,\r\n,,,\r\n",
        "# a header\n0 1 0 \n0 0 1\n1 1 1",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[0, 1, 0],\n[0, 0, 1],\n[1, 1, 1]",
        "{\n  {0,1,0},\n  {0,0,1},\n  {1,1,1}\n};",
        "\".X.\",\n\"..X\",\n\"XXX\"",
        "+---+\n| X |\n|  X|\n|XXX|\n+---+",
        "| |X| |\n|---|---|---|\n| | |X|\n|X|X|X|",
        "\t.X.\n\t..X\n\tXXX",
        "0 .X.\n1 ..X\n2 XXX",
    ] {
        assert_eq!(pattern(text), glider(), "{text}");
    }
}

#[test]
fn the_labels_of_rows_and_columns_are_no_cells() {
    for text in [
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "A,B,C\n0,1,0\n0,0,1\n1,1,1",
    ] {
        assert_eq!(pattern_with_warning(text, "above line 2"), glider(), "{text}");
    }
}

#[test]
fn a_size_on_top_is_no_row() {
    for size in ["3", "3 3", "3,3", "3x3", "3\n3", "3 X 3\n"] {
        for rows in [drawn(".", "*", ""), drawn("0", "1", ""), drawn("0", "1", " "), drawn(" ", "x", "")] {
            assert_eq!(pattern(format!("{size}\n{rows}")), glider(), "{size}\n{rows}");
        }
    }
    for heading in ["3 3 20", "20\n3 3", "Generation 1:\n3 3", "P1\n3 3", "rows=3\ncolumns=3", "3 3\nGlider", "100"] {
        for rows in [drawn(".", "*", ""), drawn("0", "1", " ")] {
            assert_eq!(pattern_with_warning(&format!("{heading}\n{rows}"), "above line"), glider(), "{heading}");
        }
    }
}

#[test]
fn a_size_of_ones_and_zeros_is_told_from_a_row_of_them() {
    for separator in ["", " ", ","] {
        let row = |cells: &str| format!("{cells:0<10}").chars().map(String::from).collect::<Vec<_>>().join(separator);
        let rows = ["01", "001", "111", "", "", "", "", "", "", "", ""].map(|cells| row(cells) + "\n").concat();
        for size in ["10", "10 11", "11,10", "10\n11", "10x11"] {
            assert_eq!(pattern(format!("{size}\n{rows}")), glider(), "{size}\n{rows}");
        }
    }
    assert_eq!(pattern("111\n100\n010"), picture(&["OOO", "O", ".O"]));
    assert_eq!(pattern("110\n110"), picture(&["OO", "OO"]));
    assert_eq!(pattern("11\n11"), picture(&["OO", "OO"]));
    assert_eq!(pattern("000\n000"), Pattern::default());
}

#[test]
fn rows_may_be_ragged() {
    assert_eq!(pattern(".x\n..X\nxxx"), glider());
    assert_eq!(pattern(" x\n  x\nxxx"), glider());
    assert_eq!(pattern("O O\nOOO"), picture(&["O.O", "OOO"]));
    assert_eq!(pattern(" #\n  #\n###"), glider_at(-1, 1));
    for text in ["01\n001\n111", "0 1\n0 0 1\n1 1 1"] {
        assert_refused(text, "differ in length");
    }
}

#[test]
fn comments_give_the_name_and_the_rule() {
    let document = document("#N Glider\n#R B36/S23\n// by Guy\n#####\n.X.\n..X\n% the base\nXXX\n! the end");
    assert_eq!((document.snapshot.pattern, document.snapshot.rule), (glider(), "B36/S23".parse().unwrap()));
    assert_eq!(document.about.name.as_deref(), Some("Glider"));
    assert_eq!(document.about.comments, ["by Guy", "####", "the base", "the end"]);
}

#[test]
fn text_around_a_picture_is_skipped_with_a_warning() {
    for title in ["Glider\n======", "********\nGlider\n********", "Glider:", "GLIDER", "Gen 0"] {
        assert_eq!(pattern_with_warning(&format!("{title}\n.*.\n..*\n***"), "above line"), glider(), "{title}");
    }
    assert_eq!(pattern_with_warning("#\n# Glider\n#\n.#.\n..#\n###", "above line 4"), glider_at(-1, 1));
    for end in ["Generation 2", "25", "END"] {
        assert_eq!(pattern_with_warning(&format!(".*.\n..*\n***\n{end}"), "from line 4 on"), glider(), "{end}");
    }
}

#[test]
fn a_matrix_may_have_stray_blank_lines() {
    assert_eq!(pattern_with_warning(&drawn("0", "1", ",").replace('\n', "\r\r\n"), "were skipped"), glider());
    assert_eq!(pattern_with_warning("0,1,0\n\n0,0,1\n1,1,1", "were skipped"), glider());
}

#[test]
fn a_picture_that_could_mean_two_patterns_is_refused() {
    for (dead, live) in [("o", "x"), ("O", "X"), ("0", "*"), ("o", "*"), ("D", "A"), ("⬜", "⬛")] {
        assert_refused(drawn(dead, live, ""), "nothing shows which");
    }
    assert_refused(drawn(" ", "x", " "), "every second column");
    assert_refused(".O. .O\n..O\nOOO", "in:1:1: this row has spaces");
    assert_refused("0110\n\n0110", "in:2:1: this blank line");
    assert_refused(format!("{0}\n{0}", drawn("0", "1", ",")), "in:4:1: this blank line");
    assert_refused(".*.\n..*\n***\nGeneration 2\n***", "in:4:1: this text stands between");
    for text in ["1 1\n1 1\n0 0", "1,1\n1,1", "1 1\n1 1"] {
        assert_refused(text, "two columns");
    }
    assert_eq!(pattern("1 1 1\n1 1 1"), picture(&["OOO", "OOO"]));
}

#[test]
fn a_picture_that_cannot_be_read_says_why() {
    assert_refused("0 1 0\n0 2 1\n1 1 1", "in:2:3: unexpected '2'; expected a picture in two symbols");
    assert_refused("2 0 0\n0 0 1\n1 1 1", "in:1:1: unexpected '2'");
    for cell in ["NaN", "#DIV/0!", "about 1"] {
        assert_refused(format!("{cell},1,0\n0,0,1\n1,1,1"), "in:1:");
    }
    assert_refused("#####\n#.O.#\n#####", "unexpected 'O'");
    assert_refused(".0.\n..O\nOOO", "in:1:2: unexpected '0'");
    assert_refused("pqq\nqpp", "nothing shows which of 'p' and 'q'");
    assert_refused(" .O.\n..O\nOOO", "in:2:1: this row is indented differently");
}

#[test]
fn a_picture_below_an_rle_header_keeps_its_rows() {
    for rows in [drawn(".", "O", ""), drawn("b", "o", ""), drawn("0", "1", "")] {
        let document = document(format!("x = 3, y = 3, rule = B36/S23\n{rows}"));
        assert_eq!((document.snapshot.pattern, document.snapshot.rule), (glider(), "B36/S23".parse().unwrap()));
    }
}

#[test]
fn a_file_of_another_kind_is_named() {
    for (bytes, kind) in [
        (&b"{\n \"cells\": [\n  [1,0],\n  [2,1]\n ]\n}"[..], "JSON"),
        (b"[[0, 1, 0], [0, 0, 1]]", "JSON"),
        (b"[\n  {\"x\": 1, \"y\": 2}\n]", "JSON"),
        (b"PK\x03\x04\x14\0\0\0x = 1, y = 1\no!", "zip"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"\x93NUMPY\x01\0", "NumPy"),
        (b"\xfd7zXZ\0\0", "xz"),
        (b"<!DOCTYPE html>\n...\n", "HTML"),
    ] {
        assert_refused(bytes, kind);
    }
}
