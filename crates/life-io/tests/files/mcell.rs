//! MCell.

use crate::support::*;

const HEAD: &str = "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#SPEED 20\n#D A glider\n";

#[test]
fn data_lines_continue_one_another() {
    let document = document(format!("{HEAD}#L .A$2\n#L .A$3A\n#LAYER 3\n"));
    assert_eq!((document.snapshot.pattern, document.snapshot.rule), (glider(), "B36/S23".parse().unwrap()));
    assert_eq!(document.about.comments, ["A glider"]);
}

#[test]
fn a_board_is_a_bounded_grid_with_the_pattern_centered() {
    let torus = document(format!("{HEAD}#BOARD 8x7\n#WRAP 1\n#L .A$..A$3A"));
    assert_eq!((torus.snapshot.pattern, torus.snapshot.rule), (glider_at(-1, 1), "B36/S23:T8,7".parse().unwrap()));
    let plane = document(format!("{HEAD}#BOARD 9x8\n#WRAP 0\n#L .A$..A$3A"));
    assert_eq!((plane.snapshot.pattern, plane.snapshot.rule), (glider_at(-1, 1), "B36/S23:P9,8".parse().unwrap()));
}

#[test]
fn other_games_are_refused() {
    assert_refused("#MCell 4.20\n#GAME Vote for Life\n#RULE 46\n#L AB", "in:2:7: the MCell game 'Vote for Life'");
    assert_refused(format!("{HEAD}#BOARD wide\n#L A"), "a size such as 60x40");
}

#[test]
fn a_state_that_the_rule_lacks_is_live() {
    assert_eq!(pattern_with_warning(&format!("{HEAD}#L .A$..B$FbAA"), "read as state 1"), glider());
}
