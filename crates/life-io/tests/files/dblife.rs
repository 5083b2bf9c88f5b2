//! David Bell's format.

use crate::support::*;

#[test]
fn rows_may_have_counts() {
    let ship = document("! \"glider\"\n21.O\n22.O\n20.3O\n");
    assert_eq!(ship.snapshot.pattern, glider_at(20, 0));
    assert_eq!(ship.about.comments, ["\"glider\""]);
    assert_refused("!\n4294967295O\n2O", "2^32 live cells");
}

#[test]
fn a_line_of_moves_only_moves_the_pattern() {
    for heading in ["! a glider\n2k@!", "5k10h@!", "!\n3h@"] {
        assert_eq!(pattern(format!("{heading}\n.O\n..O\nOOO")), glider_at(0, -1), "{heading}");
    }
    assert_refused("2k@!\n.O\n2.?", "in:3:3: unexpected '?'");
}
