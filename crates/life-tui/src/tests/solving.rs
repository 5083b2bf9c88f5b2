//! Completing a selection to a still life, and finding its parent.

use super::rig::{Rig, document, evolved, moved, picture};

const R_PENTOMINO: &[&str] = &[".OO", "OO.", ".O."];

#[test]
fn a_still_life_floats_over_the_cells_that_it_completes() {
    let known = moved(&picture(&["OO..", "O..O"]), 30, -20);
    let mut rig = Rig::of(document(known.clone()), |_| {});
    assert!(rig.keys("a &").notice().starts_with("A still life of"), "{}", rig.notice());
    assert_eq!(rig.pattern(), known);
    let placed = rig.keys("Space").pattern();
    assert_eq!(evolved(&placed, 1), placed);
    assert_eq!(placed.intersection(&known, u64::MAX), Ok(known));
}

#[test]
fn a_parent_takes_the_place_of_its_child_until_that_is_undone() {
    let mut rig = Rig::new(R_PENTOMINO);
    let child = rig.pattern();
    assert_eq!(evolved(&rig.keys("a ^ Space").pattern(), 1), child);
    assert_eq!(rig.keys("u").pattern(), child);
    assert_eq!(rig.keys("a ^ Esc").pattern(), child);
    assert!(rig.keys("P").app.editor.floating().is_some());
}

#[test]
fn a_search_shows_that_it_is_at_work_and_esc_cancels_it() {
    let mut rig = Rig::new(R_PENTOMINO);
    rig.keys("a").stalled = true;
    assert!(rig.keys("^").screen().contains("Looking for a parent..."));
    assert_eq!(rig.keys("Esc").settle().notice(), "Cancelled");
    assert!(rig.app.editor.floating().is_none());
}

#[test]
fn what_cannot_be_solved_says_why() {
    assert_eq!(Rig::new(&["OOO", "OOO"]).keys("a &").notice(), "No still life has these cells");
    assert!(Rig::new(R_PENTOMINO).keys("^").notice().starts_with("That needs a selection"));
    assert!(Rig::new(R_PENTOMINO).keys("R 345/2/4 Enter a ^").notice().contains("has 4 states"));
}

#[test]
fn a_selection_hints_at_the_solvers_where_there_is_room() {
    assert!(Rig::new(R_PENTOMINO).resize(120, 24).keys("a").screen().contains("& still life  ^ parent"));
}
