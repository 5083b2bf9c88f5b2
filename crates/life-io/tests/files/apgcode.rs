//! Apgcodes.

use life_io::is_apgcode;

use crate::support::*;

#[test]
fn the_lowest_bit_of_a_column_is_its_top_row() {
    assert_eq!(pattern("xq4_153"), picture(&["OOO", "..O", ".O"]));
    assert_eq!(pattern("  XS4_33\r\n"), picture(&["OO", "OO"]));
}

#[test]
fn letters_stand_for_gaps_and_new_strips() {
    assert_eq!(pattern("xp2_1w1x1y01zz2"), picture(&["O..O...O....O", "", "", "", "", "", "", "", "", "", "", "O"]));
    assert_eq!(pattern("xp2_yz1"), picture_at(39, 0, &["O"]));
}

#[test]
fn a_code_without_cells_is_refused() {
    for code in ["yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "ov_p30", "zz_LINEAR", "PATHOLOGICAL"] {
        assert!(is_apgcode(code));
        assert_refused(code, "holds no cells");
    }
}

#[test]
fn a_damaged_code_says_so() {
    assert_refused("xp2_7y", "in:1:7: unexpected end of line");
    assert_refused("xp2_", "unexpected end of line");
    assert_refused("xp2_7_1", "2 layers of states, too many for B3/S23");
    assert_refused("xs4_3", "says 4 cells but holds 2");
    assert_refused("xs8_33", "says 8 cells but holds 4");
}

#[test]
fn paths_and_names_are_no_apgcodes() {
    assert!(!["xs4_33.rle", "xs_33", "acorn", "x = 3", ""].into_iter().any(is_apgcode));
}
