//! Rules of more than two states, and hexagonal ones.

use std::collections::HashMap;

use crossterm::event::MouseButton::{Left, Right};
use crossterm::event::MouseEventKind::{Down, Drag, Up};
use insta::{assert_debug_snapshot, assert_snapshot};
use life_core::{Cell, Pattern, Rule};
use ratatui::style::Color;

use super::host::FADE;
use super::rig::{GLIDER, Rig, document, evolved, moved, picture, rows};
use crate::Settings;

/// An electron on its way around a loop of wire.
const LOOP: &[&str] = &[".2O33.", "3....3", ".3333."];
/// A cell's six neighbors under a hexagonal rule.
const HEXAGON: &[&str] = &["OO.", "O.O", ".OO"];

fn under(rule: &str, rows: &[&str], adjust: impl FnOnce(&mut Settings)) -> Rig {
    let mut document = document(picture(rows));
    document.snapshot.rule = rule.parse().unwrap_or_else(|_| Rule::from_rule_file(rule).unwrap());
    Rig::of(document, adjust)
}

fn rig(rule: &str, rows: &[&str]) -> Rig {
    under(rule, rows, |_| {})
}

/// By the plain `step_states`.
fn evolved_under(rule: &str, pattern: &Pattern, generations: u32) -> Pattern {
    let state = |cell: Cell| (cell, pattern.state(&cell.x.into(), &cell.y.into()));
    let cells: HashMap<Cell, u8> = pattern.cells().unwrap().map(state).collect();
    let rule = rule.parse().unwrap();
    Pattern::from_states((0..generations).fold(cells, |cells, _| life_core::step_states(&cells, &rule).unwrap()))
}

#[test]
fn each_state_has_a_pen_that_erases_only_its_own_cells() {
    let mut rig = rig("WireWorld", &[]);
    assert_eq!(rows(&rig.keys("e Space l > Space l > w l l w").pattern()), ["O2333"]);
    assert_eq!(rows(&rig.keys("Space h > Space h < < Space").pattern()), ["O22O"]);
    rig.keys("W 3 Enter").mouse(Down(Left), 0, 0).mouse(Drag(Left), 1, 0).mouse(Up(Left), 1, 0);
    assert_eq!(rows(&rig.pattern()), ["332O"]);
    assert_eq!(rows(&rig.mouse(Down(Left), 0, 0).mouse(Up(Left), 0, 0).pattern()), ["32O"]);
}

#[test]
fn keys_typed_ahead_of_a_new_rule_choose_among_its_states() {
    let mut rig = Rig::new(&[]);
    assert!(rig.keys("e >").notice().starts_with("This rule has only one live state"));
    rig.stalled = true;
    assert_eq!(rows(&rig.keys("R 345/2/4 Enter < Space").settle().pattern()), ["3"]);
    assert_eq!(rows(&rig.keys("R Life Enter l Space").pattern()), ["OO"]);
}

#[test]
fn copies_turns_and_flips_keep_states() {
    let shape = |keys: &str| rows(&rig("WireWorld", &["O23", "3.."]).keys("a M").keys(keys).keys("Space").pattern());
    assert_eq!(shape("l"), ["O23", "3.."]);
    assert_eq!(shape(">"), ["3O", ".2", ".3"]);
    assert_eq!(shape("|"), ["32O", "..3"]);
    assert_eq!(shape("Tab"), ["233", "O.."]);
}

#[test]
fn time_travel_undo_and_autosaves_keep_states() {
    let mut rig = rig("WireWorld", LOOP);
    let edited = rig.keys("g 7 Enter G 6,1 Enter W 3 Enter Space Esc").pattern();
    assert_eq!(
        edited,
        evolved_under("WireWorld", &picture(LOOP), 7).union(&moved(&picture(&["3"]), 6, 1), u64::MAX).unwrap()
    );
    assert_eq!(rig.keys("g 60 Enter b").pattern(), evolved_under("WireWorld", &edited, 52));
    assert_eq!(rig.keys("u u").pattern(), edited);
    let mut resumed = Rig::of(rig.keys("Tab").finish(), |_| {});
    assert_eq!(resumed.keys("0").pattern(), edited);
    assert_eq!(resumed.keys("r").pattern(), picture(LOOP));
}

#[test]
fn history_shows_the_envelope_and_counts_only_live_cells() {
    let mut rig = Rig::new(GLIDER);
    let with_trail = rig.keys("T g 8 Enter").pattern();
    assert_eq!(with_trail, evolved_under("LifeHistory", &picture(GLIDER), 8));
    assert_eq!(rig.counts(), (8, 5));
    assert!(rig.keys("i").notice().starts_with("glider: spaceship"), "{}", rig.notice());
    assert_eq!(rig.keys("X").pattern(), evolved(&picture(GLIDER), 8));
    assert_eq!(rig.keys("u").pattern(), with_trail);
    assert_eq!((rig.keys("T").pattern(), rig.app.frame.rule), (evolved(&picture(GLIDER), 8), Rule::LIFE));
}

#[test]
fn clearing_the_trail_keeps_marks_and_a_run_goes_on() {
    let mut rig = rig("LifeHistory", &["O23456"]);
    assert_eq!(rows(&rig.keys("Space X").pattern()), ["O.3456"]);
    assert!(rig.keys("T").app.running);
    assert_eq!(rows(&rig.pattern()), ["O.O.O"]);
    assert!(rig.keys("X").notice().starts_with("There is no trail"));
}

#[test]
fn an_answer_honors_boundary_cells() {
    assert_eq!(rig("LifeHistory", &["OO6", "OO."]).keys("i").notice(), "dies at generation 2");
}

#[test]
fn a_new_rule_says_what_became_of_states_only_if_any_changed() {
    let notice = |rule, rows| rig(rule, rows).keys("R Life Enter").notice().to_owned();
    assert_eq!(notice("WireWorld", LOOP), "State 1 was given to 9 cells in states that B3/S23 lacks; u undoes");
    assert_eq!(notice("LifeHistory", &["O23"]), "The marks were taken off 2 cells; u undoes");
    assert_eq!(notice("LifeHistory", GLIDER), "");
}

#[test]
fn history_is_refused_on_a_rule_that_cannot_have_it() {
    let mut rig = rig("WireWorld", LOOP);
    assert!(rig.keys("T").notice().starts_with("No History here"));
    assert_eq!(rig.keys("X").notice(), "There is no trail under this rule");
    assert_eq!(rig.pattern(), picture(LOOP));
}

#[test]
fn a_paste_keeps_its_states_until_it_is_placed() {
    let mut rig = rig("LifeHistory", &["O23"]);
    assert_eq!(rows(&rig.keys("y n T P Space").pattern()), ["O.O"]);
    assert_eq!(rows(&rig.keys("n P T Space").pattern()), ["O23"]);
}

#[test]
fn a_paste_that_loses_states_says_so() {
    let notice = |keys| rig("WireWorld", &["O23"]).keys("y n R Life Enter P").keys(keys).notice().to_owned();
    assert_eq!(notice("Space"), "State 1 was given to 2 cells in states that B3/S23 lacks; u undoes");
    assert_eq!(notice("Tab"), "State 1 was given to 2 cells in states that B3/S23 lacks; Esc drops the paste");
}

#[test]
fn a_paste_keeps_its_marks_when_its_phase_is_taken_back() {
    assert_eq!(rows(&rig("LifeHistory", &["33.4", "OO.."]).keys("a M BackTab Space").pattern()), ["33.4", "OO.."]);
}

#[test]
fn the_prompt_finds_a_rule_file_through_the_host_or_in_the_present_rule() {
    let mut rig = Rig::new(&["O"]);
    assert!(rig.keys("R Missing Enter").notice().contains("Missing") && rig.app.dialog.is_some());
    assert_eq!(rows(&rig.keys("Ctrl-u Fade Enter W bri Enter Space Enter").pattern()), ["O"]);
    let mut rig = self::rig(&FADE.replace("Fade", "Inside"), &["2"]);
    assert_eq!(rig.keys("R Tab :T9,9 Enter").app.frame.rule.to_string(), "Inside:T9,9");
    let mut rig = self::rig(&FADE.replace("Fade", "Frogs"), &["2"]);
    assert_eq!(rig.keys("R Tab :T9,9 Enter").app.frame.rule.to_string(), "Frogs:T9,9");
}

#[test]
fn the_prompt_finds_rules_by_name_and_the_status_line_names_them() {
    let mut rig = Rig::new(&["O"]);
    assert!(rig.resize(100, 24).keys("R wars").screen().contains("Star Wars                      345/2/4"));
    assert!(rig.keys("Tab Enter").screen().contains("345/2/4 (Star Wars)"));
    assert_eq!(rig.keys("R frog Down Down Ctrl-p Enter").app.frame.rule.to_string(), "12/34/3");
    assert_eq!(rig.keys("R majority Tab Enter").app.frame.rule.to_string(), "B45678/S5678");
    assert_eq!(rig.keys("R B3/S2 Enter").app.frame.rule.to_string(), "B3/S2");
}

#[test]
fn states_are_letters_without_color_or_unicode() {
    let screens = |adjust: fn(&mut Settings)| {
        let mut rig = under("WireWorld", LOOP, adjust);
        rig.resize(80, 11).keys("f ]");
        (0..4).map(|_| (rig.screen(), rig.keys("[")).0).collect::<Vec<_>>().join("\n")
    };
    assert_snapshot!("letters_without_color", screens(|settings| settings.color = false));
    let ascii = screens(|settings| settings.ascii = true);
    assert!(ascii.is_ascii() && ascii.contains("BBAACCCC"), "{ascii}");
}

#[test]
fn states_have_the_rule_s_colors_on_its_own_background() {
    let mut rig = under("LifeHistory", &["O23", "456"], |settings| settings.true_color = true);
    assert_debug_snapshot!("state_colors", rig.resize(12, 4).keys("f").buffer());
    assert_debug_snapshot!("state_colors_in_half_blocks", rig.resize(4, 2).keys("f").buffer());
}

#[test]
fn a_dying_cell_does_not_take_the_color_of_a_live_one_in_braille() {
    let dots = |rows| {
        let screen = rig("/2/3", rows).keys("[ [").screen();
        screen.chars().filter(|glyph| ('\u{2801}'..='\u{28ff}').contains(glyph)).collect::<String>()
    };
    assert_eq!(dots(&["O2", "2O", "O2", "2O"]), dots(&["O.", ".O", "O.", ".O"]));
    assert_ne!(dots(&["2"]), "");
}

#[test]
fn a_color_that_is_too_near_a_light_background_is_darkened() {
    let look = |true_color| {
        let buffer = under(FADE, &["O"], |settings| settings.true_color = true_color).buffer();
        buffer.content.iter().find(|cell| cell.symbol() == "█").map(|cell| (cell.fg, cell.bg)).unwrap()
    };
    assert_eq!(look(true), (Color::Rgb(140, 140, 110), Color::Rgb(255, 255, 255)));
    assert!(matches!(look(false), (Color::Indexed(16..=254), Color::Indexed(231))));
}

#[test]
fn the_pens_are_listed_and_named() {
    let mut rig = under("WireWorld", LOOP, |settings| settings.color = false);
    assert_snapshot!("pens", rig.resize(80, 12).keys("f e > W").screen());
    assert_snapshot!("editing_with_states", rig.keys("Down Enter k h h").screen());
}

#[test]
fn a_hexagonal_rule_is_drawn_as_hexagons() {
    let mut rig = rig("B2/S34H", HEXAGON);
    assert_snapshot!("hexagon", rig.resize(60, 13).keys("f e").screen());
    assert_snapshot!("hexagon_large", rig.keys("]").screen());
    assert_snapshot!("hexagonal_selection", rig.keys("[ Esc R B2/S34H:P10,6 Enter m a").screen());
}

#[test]
fn on_a_hexagonal_grid_the_cursor_goes_straight_up_and_the_mouse_hits_its_cell() {
    let mut rig = rig("B2/S34H", &[]);
    assert_eq!(rows(&rig.keys("e w kkkk w").pattern()), ["O..", ".O.", ".O.", "..O", "..O"]);
    rig.keys("n").mouse(Down(Left), 9, -7).mouse(Up(Left), 9, -7).mouse(Down(Left), -8, 6).mouse(Up(Left), -8, 6);
    let cell = |x, y| moved(&picture(&["O"]), x, y);
    assert_eq!(rig.pattern(), cell(9, -7).union(&cell(-8, 6), u64::MAX).unwrap());
    rig.keys("Esc").mouse(Down(Right), 9, -7).mouse(Drag(Right), -7, 6).mouse(Up(Right), -7, 6);
    assert_eq!(rig.keys("x").pattern(), cell(-8, 6));
}

#[test]
fn on_a_hexagonal_grid_a_turn_or_flip_changes_nothing_about_how_a_pattern_evolves() {
    const SHAPE: &[&str] = &["OO2.", "O.OO", "3O.."];
    let reshaped = |keys: &str| rows(&rig("34/2/4H", SHAPE).keys("a M").keys(keys).keys("Space").pattern());
    assert_eq!(reshaped(">>>>>>"), rows(&picture(SHAPE)));
    assert_eq!(rows(&rig("34/2/4H", SHAPE).keys("a > Space").pattern()), reshaped(">"));
    for key in ["<", ">", "|", "_"] {
        assert_ne!(reshaped(key), reshaped("l"), "{key}");
        assert_eq!(reshaped(&format!("{key} ...")), reshaped(&format!("... {key}")), "{key}");
    }
}

#[test]
fn enter_on_a_part_of_a_name_fills_in_the_best_match() {
    let mut rig = Rig::new(&["O"]);
    assert!(rig.keys("R high Enter").screen().ends_with("Rule: HighLife\n"), "{}", rig.screen());
    assert_eq!(rig.keys("Enter").app.frame.rule.to_string(), "B36/S23");
}
