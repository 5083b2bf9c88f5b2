//! What the colors tell, and the other things that the canvas can show in characters.

use std::collections::HashSet;
use std::time::Duration;

use insta::{assert_debug_snapshot, assert_snapshot};
use life_core::theme::Theme;
use life_core::{Bounds, Cell, Pattern};
use ratatui::style::Color;

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, evolved, moved, picture};
use crate::view::{Dot, Point};

fn cells(pattern: &Pattern) -> HashSet<Cell> {
    pattern.cells().unwrap().collect()
}

/// Checks every dot on screen against the R-pentomino at the generation shown, and so many generations before.
#[track_caller]
fn assert_tells_changes(rig: &Rig, generations_back: u32, case: &str) {
    let generation = rig.counts().0 as u32;
    let [before, now] =
        [generation - generations_back, generation].map(|at| cells(&evolved(&picture(R_PENTOMINO), at)));
    let shown = rig.app.picture();
    let (left, top) = (shown.viewport().left.to_i64().unwrap(), shown.viewport().top.to_i64().unwrap());
    for row in 0..shown.viewport().height {
        for (x, dot) in (left..).zip(shown.row(row)) {
            let cell = Cell::new(x, top - i64::from(row));
            let expected = match (before.contains(&cell), now.contains(&cell)) {
                (false, false) => Dot::Dead,
                (false, true) => Dot::Newborn,
                (true, true) => Dot::State(1),
                (true, false) => Dot::JustDead,
            };
            assert_eq!(*dot, expected, "{case}: {cell:?} at generation {generation}");
        }
    }
}

#[test]
fn at_rest_the_colors_are_those_of_the_last_generation_however_it_was_reached() {
    let mut rig = Rig::new(R_PENTOMINO);
    // The pan keeps the camera from zooming out past single cells.
    assert_tells_changes(rig.keys("l h"), 0, "the start");
    for keys in [
        "Enter",
        "Enter Enter",
        "Tab",
        "H",
        "b",
        "b b b b b b b b",
        "[ [",
        "g 2 Enter",
        "g 77 Enter",
        "BackTab g 40 Enter",
        "[ ]",
    ] {
        assert_tells_changes(rig.keys(keys), 1, keys);
    }
}

#[test]
fn a_run_compares_each_picture_with_the_last_and_a_pause_with_the_generation_before() {
    let mut rig = Rig::of(document(picture(R_PENTOMINO)), |settings| settings.tick = Duration::from_millis(16));
    rig.keys("[ [ + + +").stalled = true;
    rig.keys("Space");
    let mut last = 0;
    while last < 40 {
        rig.wait(1).turn();
        let generation = rig.counts().0;
        if generation > last {
            assert_tells_changes(&rig, (generation - last) as u32, "running");
            assert!(generation - last >= 8);
            last = generation;
        }
    }
    assert_tells_changes(rig.keys("p").settle(), 1, "paused");
}

#[test]
fn an_edit_makes_no_cell_newborn() {
    let mut rig = Rig::new(GLIDER);
    let shown = rig.keys("Enter e L Space").app.picture();
    let mut dots = (0..shown.viewport().height).flat_map(|row| shown.row(row));
    assert!(dots.all(|dot| matches!(dot, Dot::Dead | Dot::State(1))));
}

#[test]
fn ages_and_density() {
    let mut rig = Rig::new(GLIDER);
    assert_debug_snapshot!("ages", rig.resize(12, 7).keys("Enter").buffer());
    assert_debug_snapshot!("ages_in_half_blocks", rig.keys("[").buffer());
    let dense = Pattern::random(&Bounds::square(64), 1, u64::MAX).unwrap();
    let mut rig = Rig::of(document(dense.union(&moved(&picture(GLIDER), 90, 0), u64::MAX).unwrap()), |_| {});
    assert_debug_snapshot!("density", rig.resize(12, 4).keys("f").buffer());
}

#[test]
fn the_theme_key_goes_through_the_themes_and_back_to_the_terminals_colors() {
    let mut rig = Rig::of(document(picture(GLIDER)), |settings| settings.true_color = true);
    for theme in Theme::ALL {
        let [red, green, blue] = theme.colors().ground.0;
        assert_eq!(rig.keys("A").notice(), format!("Theme: {}", theme.name()));
        assert!(rig.buffer().content.iter().all(|cell| cell.bg == Color::Rgb(red, green, blue)), "{theme:?}");
    }
    assert!(rig.keys("A").buffer().content.iter().all(|cell| cell.bg == Color::Reset));
}

#[test]
fn neighbor_counts() {
    let mut rig = Rig::new(GLIDER);
    assert_snapshot!("neighbor_counts", rig.keys("#").screen());
    let mut plain = Rig::of(document(picture(GLIDER)), |settings| (settings.ascii, settings.color) = (true, false));
    assert_snapshot!("neighbor_counts_in_ascii", plain.resize(60, 16).keys("# [ Enter").screen());
}

#[test]
fn neighbor_counts_show_only_when_paused_and_close_up() {
    let mut rig = Rig::new(GLIDER);
    for (keys, are_shown) in [
        ("Space #", true),
        ("c", false),
        ("p", true),
        ("[ [", false),
        ("#", true),
        ("#", false),
        ("[ [ [ l l l l #", true),
    ] {
        assert_eq!(rig.keys(keys).screen().contains("3+"), are_shown, "{keys}");
    }
    assert!(rig.keys("# R WireWorld Enter #").notice().starts_with("Neighbor counts need"));
}

#[test]
fn neighbor_counts_bring_cells_from_the_edge_of_the_screen_to_its_middle() {
    let mut rig = Rig::new(&["OO", "OO"]);
    assert_eq!(rig.keys("G 5,0 Enter #").app.view.camera.center, Point::new(1, 0));
}

#[test]
fn a_square_that_would_need_braille_is_cut_if_the_cells_then_fit_larger() {
    let wide = picture(&[&"O.".repeat(18), "", "", &".O".repeat(18)]);
    let in_square = |side, pattern: &Pattern| {
        Rig::of(document(moved(pattern, -18, -2)), |settings| settings.region = Some(Bounds::square(side)))
    };
    assert_snapshot!("square_of_50", in_square(50, &wide).screen());
    let tall = wide.union(&moved(&wide, 0, 22), u64::MAX).unwrap().union(&moved(&wide, 0, -22), u64::MAX).unwrap();
    for (side, pattern) in [(50, &tall), (100, &wide)] {
        assert!(in_square(side, pattern).app.view.projection().shows(&Bounds::square(side)), "{side}");
    }
    assert!(!in_square(50, &wide).keys("n").screen().contains('╎'));
}

#[test]
fn the_linux_console_gets_only_what_its_font_has() {
    let mut rig = Rig::of(document(picture(R_PENTOMINO)), |settings| settings.linux_console = true);
    for keys in ["Tab", "[", "[", "[ %", "I", "Esc / Down", "Esc : census Enter", "Esc a", "Esc #"] {
        let screen = rig.keys(keys).screen();
        assert!(screen.chars().all(|letter| letter.is_ascii() || "█▀▄░▓·".contains(letter)), "{keys}:\n{screen}");
    }
    assert!(rig.keys("[ [ [ [ [").screen().contains('█'));
}
