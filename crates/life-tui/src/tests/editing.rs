//! Drawing, selecting and pasting.

use crossterm::event::MouseButton::{Left, Right};
use crossterm::event::MouseEventKind::{Down, Drag, Moved, Up};
use life_core::{Bounds, Int};

use super::rig::{GLIDER, Rig, document, evolved, moved, picture, rows};
use crate::view::Point;

#[test]
fn space_draws_and_erases_and_the_pen_does_so_on_the_move() {
    let mut rig = Rig::new(&[]);
    assert_eq!(rows(&rig.keys("e Space l Space l Space h Space").pattern()), ["O.O"]);
    assert_eq!(rows(&rig.keys("j w L w").pattern()), ["O.O.......", ".OOOOOOOOO"]);
    assert_eq!(rows(&rig.keys("h h x h h").pattern()), ["O.O.......", ".OOOO...OO"]);
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_is_undone_as_one() {
    let mut rig = Rig::new(&[]);
    rig.keys("e").mouse(Down(Left), 0, 0).mouse(Drag(Left), 8, 2).mouse(Drag(Left), 8, -1).mouse(Up(Left), 8, -1);
    assert_eq!(rows(&rig.pattern()), ["......OOO", "..OOOO..O", "OO......O", "........O"]);
    rig.mouse(Down(Right), 0, 1).mouse(Drag(Right), 9, 1).mouse(Up(Right), 9, 1);
    assert_eq!(rows(&rig.pattern()), ["......OOO", ".........", "OO......O", "........O"]);
    assert_eq!(rig.keys("u u").counts(), (0, 0));
}

#[test]
fn a_drawn_cell_shows_before_the_simulation_has_it() {
    let mut rig = Rig::new(&[]);
    rig.stalled = true;
    assert_eq!(rig.keys("e Space").app.picture().state_at(&Point::default()), 1);
    assert_eq!(rig.keys("Space").app.picture().state_at(&Point::default()), 0);
    assert_eq!(rig.settle().counts(), (0, 0));
}

#[test]
fn drawing_is_refused_where_a_dot_is_many_cells() {
    let mut rig = Rig::new(&[]);
    assert!(rig.keys("e [ [ [ Space").notice().starts_with("Zoom in"));
    assert_eq!(rig.counts(), (0, 0));
}

#[test]
fn a_cut_and_a_paste_put_the_cells_back_where_they_were() {
    let mut rig = Rig::new(&["OO...O", "O....O", ".....O"]);
    rig.mouse(Down(Right), -4, 4).mouse(Drag(Right), 2, 1).mouse(Up(Right), 2, 1);
    assert_eq!(rig.keys("d").counts(), (0, 3));
    assert_eq!(rig.clipboard.as_deref(), Some("OO$O."));
    assert_eq!(rig.keys("P Space").pattern(), picture(&["OO...O", "O....O", ".....O"]));
}

#[test]
fn keys_typed_ahead_of_a_move_apply_to_the_floating_cells() {
    let mut rig = Rig::new(GLIDER);
    rig.stalled = true;
    rig.keys("a M l l k Space").settle();
    assert_eq!(rig.pattern(), moved(&picture(GLIDER), 2, 1));
}

#[test]
fn clearing_and_filling_touch_only_the_selection() {
    let mut rig = Rig::new(GLIDER);
    assert_eq!(rows(&rig.keys("v l k x").pattern()), ["OOO"]);
    let first = rig.keys("G 10,10 Enter v L K *").pattern();
    let soup = first.difference(&picture(&["OOO"]), u64::MAX).unwrap();
    assert_eq!((soup.bounds(), first.population() - soup.population()), (Some(Bounds::new(10, 18, 10, 18)), 3.into()));
    assert_ne!(rig.keys("*").pattern(), first);
}

#[test]
fn a_floating_paste_turns_flips_and_advances() {
    let shape = |keys: &str| rows(&Rig::new(&[]).paste("OOO\rO..").keys(keys).keys("Space").pattern());
    assert_eq!(shape(">"), ["OO", ".O", ".O"]);
    assert_eq!(shape("<"), ["O.", "O.", "OO"]);
    assert_eq!(shape("|"), ["OOO", "..O"]);
    assert_eq!(shape("_"), ["O..", "OOO"]);
    assert_eq!(shape("Tab ."), rows(&evolved(&picture(&["OOO", "O.."]), 2)));
}

#[test]
fn a_floating_paste_follows_the_pointer_and_a_click_places_it() {
    let mut rig = Rig::new(&[]);
    rig.paste("OOO").mouse(Moved, 3, 3).mouse(Down(Left), 6, -2);
    assert_eq!(rig.pattern(), moved(&picture(&["OOO"]), 5, -2));
}

#[test]
fn pasted_text_is_never_taken_for_keys() {
    let mut rig = Rig::new(GLIDER);
    assert_eq!(rig.paste("n\rq").notice(), "Not pasted: no pattern in it");
    assert_eq!(rig.keys("g").paste("12\r").counts(), (0, 5));
    assert_eq!(rig.keys("Enter").counts(), (12, 5));
    assert!(!rig.quit);
}

#[test]
fn a_pattern_of_a_trillion_cells_is_edited_far_beyond_64_bits() {
    let doubled =
        |pattern: life_core::Pattern, bits| pattern.union(&moved(&pattern, Int::from(1) << bits, 0), u64::MAX).unwrap();
    let blocks = (62..100).fold(picture(&["OO", "OO"]), doubled);
    let mut rig = Rig::of(document(blocks.clone()), |_| {});
    rig.keys("G 2^99,0 Enter e Space");
    assert_eq!(blocks.difference(&rig.pattern(), u64::MAX).unwrap(), moved(&picture(&["O"]), Int::from(1) << 99, 0));
}

#[test]
fn a_new_rule_applies_from_the_present_generation() {
    let mut rig = Rig::new(&["OO"]);
    assert!(rig.keys("R B9 Enter").app.dialog.is_some());
    assert_eq!(rows(&rig.keys("Ctrl-u seeds Enter Enter").pattern()), ["OO", "..", "OO"]);
}

#[test]
fn the_library_is_searched_loosely_and_pastes_or_opens() {
    assert_eq!(rows(&Rig::new(&[]).keys("/ gldr Enter Space").pattern()), GLIDER);
    assert_eq!(Rig::new(GLIDER).keys("/ oscill Tab").pattern(), picture(&["OOO"]));
}

#[test]
fn a_key_of_another_mode_says_what_it_needs() {
    assert!(Rig::new(GLIDER).keys("d").notice().starts_with("That needs a selection"));
    assert!(Rig::new(GLIDER).keys(": rotate Enter").notice().starts_with("That needs a selection or a floating"));
    assert!(Rig::new(GLIDER).keys(".").notice().starts_with("That needs a floating paste"));
}

#[test]
fn cells_that_fall_outside_a_bounded_grid_are_dropped_with_a_warning() {
    let mut rig = Rig::new(&["OOOOOO"]);
    assert_eq!(rig.keys("R B3/S23:P8,8 Enter").notice(), "Dropped 2 cells outside the grid; u undoes");
    assert_eq!(rig.keys("m e j Space").notice(), "");
    assert_eq!(rig.keys("L Space").notice(), "Dropped 1 cell outside the grid; u undoes");
    assert_eq!(rows(&rig.pattern()), ["OOOO", "O..."]);
}

#[test]
fn a_paste_takes_the_last_copy_even_if_an_earlier_one_is_still_on_its_way() {
    let mut rig = Rig::new(GLIDER);
    rig.stalled = true;
    rig.keys("y v l y n P Space").settle();
    assert_eq!(rig.counts(), (0, 1));
}
