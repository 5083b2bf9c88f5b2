//! Trying a reaction again and again: picking up, turning, phases, the forecast and the reset.

use crossterm::event::MouseEventKind::Moved;
use life_core::{Bounds, Pattern};

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, evolved, moved, picture, rows};

const BLOCK: &[&str] = &["OO", "OO"];
const L_SHAPE: &[&str] = &["OOO", "O.."];

fn glider_and_block(dx: i64, dy: i64) -> Pattern {
    picture(GLIDER).union(&moved(&picture(BLOCK), dx, dy), u64::MAX).unwrap()
}

fn rig(pattern: Pattern) -> Rig {
    Rig::of(document(pattern), |_| {})
}

#[test]
fn the_object_under_the_cursor_is_picked_up_and_moved() {
    let mut rig = rig(glider_and_block(10, 0));
    assert_eq!(rig.mouse(Moved, 10, 1).keys("M Space").pattern(), glider_and_block(10, 0));
    assert_eq!(rig.keys("M k k l Space").pattern(), glider_and_block(11, 2));
    assert_eq!(rig.keys("M j Esc").pattern(), glider_and_block(11, 2));
    assert_eq!((rig.keys("u").pattern(), &rig.clipboard), (glider_and_block(10, 0), &None));
}

#[test]
fn the_marked_object_is_picked_up_wherever_the_pointer_has_gone() {
    let mut rig = rig(glider_and_block(10, 0));
    rig.mouse(Moved, 10, 1).keys("i").mouse(Moved, 1, 0);
    assert_eq!(rig.keys("M k Space").pattern(), glider_and_block(10, 1));
}

#[test]
fn keys_typed_ahead_of_picking_up_an_object_move_it() {
    let mut rig = Rig::new(GLIDER);
    rig.stalled = true;
    assert_eq!(rig.keys("M l l Space").settle().pattern(), moved(&picture(GLIDER), 2, 0));
    assert_eq!(rig.keys("n M").notice(), "There are no live cells on screen");
}

#[test]
fn cells_that_do_not_fit_on_screen_are_picked_up_where_they_are() {
    let mut rig = rig(glider_and_block(500, 0));
    assert_eq!(rig.keys("m ] ] ] a M Space").pattern(), glider_and_block(500, 0));
}

#[test]
fn a_selection_turns_and_flips_in_place_as_one_edit() {
    let shape = |keys: &str| rows(&Rig::new(L_SHAPE).keys("a").keys(keys).pattern());
    assert_eq!(shape(">"), ["OO", ".O", ".O"]);
    assert_eq!(shape("<"), ["O.", "O.", "OO"]);
    assert_eq!(shape("|"), ["OOO", "..O"]);
    assert_eq!(shape("_"), ["O..", "OOO"]);
    for keys in ["> > > >", "< >", "> <", "| |", "| _ < <", "> u"] {
        let mut rig = Rig::new(L_SHAPE);
        assert_eq!(rig.keys("G -4,2 Enter v G 5,-2 Enter").keys(keys).pattern(), picture(L_SHAPE), "{keys}");
    }
}

#[test]
fn cells_keep_their_place_in_a_selection_that_turns() {
    let corner = |keys: &str| {
        let mut rig = Rig::new(&["O"]);
        let cell = rig.keys("v G 4,2 Enter").keys(keys).pattern().bounds().unwrap();
        (rig.app.selection().unwrap(), cell.left.to_i64().unwrap(), cell.top.to_i64().unwrap())
    };
    let (wide, tall) = (Bounds::new(0, 4, 0, 2), Bounds::new(1, 3, -1, 3));
    assert_eq!([corner("<"), corner(">")], [(tall.clone(), 3, -1), (tall, 1, 3)]);
    assert_eq!([corner("|"), corner("_")], [(wide.clone(), 4, 0), (wide, 0, 2)]);
}

#[test]
fn a_selection_that_turns_onto_other_cells_says_so() {
    let mut rig = Rig::new(&["..O..", ".....", "O...."]);
    assert_eq!(rig.keys("m v l l l l >").notice(), "The selection took in 1 cell more; u undoes");
}

#[test]
fn the_keys_that_copy_or_erase_leave_a_floating_paste_alone() {
    let mut rig = Rig::new(&[]);
    assert!(rig.paste("OOO\rO..").keys("x y d M").notice().starts_with("A paste is floating"));
    assert_eq!(rows(&rig.keys("Space").pattern()), L_SHAPE);
}

#[test]
fn a_phase_is_taken_back_also_after_a_turn() {
    let placed = |keys: &str| Rig::new(R_PENTOMINO).keys("a M").keys(keys).keys("Space").pattern();
    assert_eq!(placed("Tab Tab Tab BackTab"), evolved(&picture(R_PENTOMINO), 2));
    assert_eq!(placed("Tab BackTab"), picture(R_PENTOMINO));
    assert_eq!(rows(&placed("Tab Tab | BackTab")), rows(&placed("Tab |")));
    assert!(Rig::new(R_PENTOMINO).keys("a M BackTab").notice().starts_with("No earlier phase"));
}

#[test]
fn a_spaceship_is_taken_back_along_its_path() {
    for generations in 1..=9 {
        let mut rig = Rig::new(GLIDER);
        assert!(rig.keys("M").keys(&",".repeat(generations)).screen().contains(&format!("phase -{generations}")));
        assert_eq!(evolved(&rig.keys("Space").pattern(), generations as u32), picture(GLIDER));
    }
}

#[test]
fn several_objects_are_rewound_at_the_start_in_a_selection_and_in_a_paste() {
    let rows = [".O....O.", "..O..O..", "OOO..OOO"];
    for keys in ["Enter b b b b b b", "a BackTab BackTab , , ,", "a M , , , , , Space"] {
        let mut rig = Rig::new(&rows);
        assert_eq!(evolved(&rig.keys(keys).pattern(), 5), picture(&rows), "{keys}");
        assert_eq!(rig.counts(), (0, 10), "{keys}");
        assert_eq!(rig.keys("u u u u u u u").pattern(), picture(&rows), "{keys}");
    }
}

#[test]
fn a_rewind_that_is_refused_changes_nothing() {
    for keys in ["b b", "a BackTab"] {
        let mut rig = Rig::new(R_PENTOMINO);
        assert!(rig.keys(keys).notice().starts_with("No earlier phase is known: the cells at ("), "{keys}");
        assert_eq!(rig.pattern(), picture(R_PENTOMINO));
    }
}

#[test]
fn the_forecast_follows_each_nudge_and_is_what_happens() {
    let mut rig = rig(glider_and_block(5, 5));
    rig.mouse(Moved, 5, 5).keys("M");
    assert_eq!(rig.forecast(), Some("no reaction: 1 glider, 1 block"));
    let mut outcomes = Vec::new();
    for nudge in ["J j", "l", "l", "l"] {
        let forecast = rig.keys(nudge).forecast().unwrap().to_owned();
        let remains = rig.app.tasks.trial().and_then(|trial| trial.forecast.as_ref()?.remains.clone());
        let start = rig.keys("Space").pattern();
        let generation = forecast.split([' ', ':']).nth(3).unwrap().parse().unwrap();
        assert_eq!(evolved(&start, generation), remains.unwrap_or_default().pattern, "{forecast}");
        outcomes.push(forecast);
        rig.keys("M");
    }
    insta::assert_debug_snapshot!("forecasts", outcomes);
}

#[test]
fn a_forecast_is_never_that_of_an_earlier_position_or_universe() {
    let mut rig = Rig::new(BLOCK);
    assert_eq!(rig.keys("/ block Enter").forecast(), Some("no reaction: 1 block"));
    rig.stalled = true;
    assert_eq!(rig.keys("l L").forecast(), None);
    assert_eq!(rig.settle().forecast(), Some("no reaction: 2 blocks"));
    assert_eq!(rig.keys("i").forecast(), Some("no reaction: 2 blocks"));
    assert_eq!(rig.keys("R B2/S Enter").forecast().map(|text| text.starts_with("no reaction")), Some(false));
    assert!(rig.keys("Esc").app.tasks.trial().is_none());
}

#[test]
fn a_reset_returns_to_what_was_built_in_a_new_universe() {
    let mut rig = Rig::new(BLOCK);
    let built = rig.keys("n / glider Enter Space P L Space").pattern();
    assert_eq!((rig.keys("Tab r").pattern(), rig.counts()), (built.clone(), (0, 10)));
    assert!(rig.keys("Tab / block Enter Space Tab r").notice().starts_with("Reset to the pattern as first built"));
    assert_eq!(rig.pattern(), built);

    let mut resumed = Rig::of(rig.keys("u").finish(), |_| {});
    assert_eq!(resumed.keys("r").pattern(), built);
    assert_eq!(resumed.keys("n R B36/S23 Enter Tab / blinker Enter Space Enter r").counts(), (100, 3));
}

#[test]
fn cells_are_not_picked_up_from_a_universe_that_has_been_replaced() {
    let mut rig = Rig::new(GLIDER);
    rig.with_file("block", BLOCK, &[]).stalled = true;
    rig.keys("o block Enter M").settle();
    assert!(!rig.screen().contains("PASTE"));
    assert_eq!(rig.pattern(), picture(BLOCK));
}

#[test]
fn a_move_outlasts_pasted_text_only_if_that_is_no_pattern() {
    assert_eq!(Rig::new(BLOCK).keys("M").paste("what?").keys("l Space").pattern(), moved(&picture(BLOCK), 1, 0));
    assert_eq!(Rig::new(BLOCK).keys("M").paste("O").keys("l l l Space").counts(), (0, 5));
}
