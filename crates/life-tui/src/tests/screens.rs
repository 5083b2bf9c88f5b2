//! What the screen looks like.

use std::time::Duration;

use insta::{assert_debug_snapshot, assert_snapshot};
use life_core::Bounds;
use ratatui::style::Color;

use life_core::Document;

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, moved, picture};
use crate::Settings;

/// Every mode and dialog, by the keys that lead to it.
const MODES: &[(&str, &str)] = &[
    ("viewing", "Tab f"),
    ("editing", "e l l l w l l"),
    ("selecting", "e v l l l j j"),
    ("placing", "/ glider Enter L > Tab"),
    ("prompt", "g"),
    ("completing", "S a1 Enter S a2 Enter o a Tab Tab"),
    ("confirming", "S a1 Enter S a1 Enter"),
    ("help", "?"),
    ("help_scrolled", "? PageDown PageDown PageDown"),
    ("palette", ": go"),
    ("library", "/ Down Down"),
    ("autosaves", "Tab n O"),
    ("identified", "i"),
    ("census", ": census Enter"),
    ("info", "I"),
    ("forecast", "M Tab"),
    ("graph", "% t Tab Tab Tab Tab Tab Tab Tab Tab"),
    ("off_screen", "L L K"),
    ("empty", "n"),
];

fn rig(mut document: Document, adjust: impl FnOnce(&mut Settings)) -> Rig {
    document.about.name.get_or_insert("Sample".into());
    Rig::of(document, |settings| {
        settings.tick = Duration::from_millis(500);
        adjust(settings);
    })
}

fn pentomino(adjust: impl FnOnce(&mut Settings)) -> Rig {
    rig(document(picture(R_PENTOMINO)), adjust)
}

#[test]
fn each_mode() {
    for (name, keys) in MODES {
        assert_snapshot!(*name, pentomino(|_| {}).keys(keys).screen());
    }
}

#[test]
fn each_zoom_level() {
    for (name, ascii) in [("zoom_levels", false), ("zoom_levels_in_ascii", true)] {
        let mut rig = pentomino(|settings| settings.ascii = ascii);
        rig.keys("g 30 Enter m ] ]").resize(72, 12);
        let screens: Vec<String> = (0..7).map(|_| (rig.screen(), rig.keys("[")).0).collect();
        assert_snapshot!(name, screens.join("\n"));
    }
}

#[test]
fn negative_and_very_far_coordinates() {
    let far = -100_000_000_000_000_i64;
    let mut glider = rig(document(moved(&picture(GLIDER), far, far)), |_| {});
    assert_snapshot!("far_glider", glider.resize(80, 14).screen());
    assert_snapshot!("negative", glider.keys("m H J").screen());
    assert_snapshot!("astronomical", glider.keys("g 2^200 Enter f").keys(&"[".repeat(190)).screen());
}

#[test]
fn the_edges_of_bounded_grids() {
    for (name, rule) in [("torus", "B3/S23:T12,6"), ("tube", "B3/S23:T0,6")] {
        let mut document = document(picture(GLIDER));
        document.snapshot.rule = rule.parse().unwrap();
        assert_snapshot!(name, rig(document, |_| {}).resize(80, 14).screen());
    }
}

#[test]
fn a_square_is_shown_whole_and_a_display_limit_caps_the_canvas() {
    assert_snapshot!("square_of_10", pentomino(|settings| settings.region = Some(Bounds::square(10))).screen());
    assert_snapshot!("display_limit_of_8", pentomino(|settings| settings.display_limit = Some(8)).screen());
}

#[test]
fn small_terminals() {
    let screen =
        |(width, height)| format!("{width}×{height}\n{}", pentomino(|_| {}).resize(width, height).keys("f").screen());
    assert_snapshot!("small_terminals", [(40, 10), (28, 6), (16, 3), (5, 2), (1, 1)].map(screen).join("\n"));
}

#[test]
fn colors() {
    assert_debug_snapshot!("colors", pentomino(|_| {}).resize(40, 8).keys("v l").buffer());
}

#[test]
fn every_mode_survives_every_small_size() {
    for (name, keys) in MODES {
        let mut rig = pentomino(|_| {});
        rig.keys(keys);
        for (width, height) in [0, 1, 2, 3, 5, 9, 30, 41].into_iter().flat_map(|width| (0..12).map(move |h| (width, h)))
        {
            assert_eq!(rig.resize(width, height).buffer().content.len(), usize::from(width * height), "{name}");
        }
    }
}

#[test]
fn every_mode_can_do_without_unicode_and_color() {
    for (name, keys) in MODES {
        let buffer = pentomino(|settings| (settings.ascii, settings.color) = (true, false)).keys(keys).buffer();
        let plain = |cell: &ratatui::buffer::Cell| cell.symbol().is_ascii() && [cell.fg, cell.bg] == [Color::Reset; 2];
        assert!(buffer.content.iter().all(plain), "{name}");
    }
}

#[test]
fn text_from_files_sends_no_control_characters_or_overrides_to_the_terminal() {
    let hostile = "a\u{1b}]0;title\u{7}\u{9b}2J\u{202e}elr.\u{2067}x";
    let mut named = document(picture(GLIDER));
    named.about.name = Some(hostile.into());
    let mut rig = rig(named.clone(), |settings| settings.warnings = vec![hostile.into()]);
    rig.host.files.lock().unwrap().extend([1, 2].map(|number| (format!("{hostile}{number}"), named.clone())));
    for keys in ["", "o a Tab", "Tab", "Enter", "S a Tab Tab Enter", "Esc Enter n O"] {
        let screen = rig.keys(keys).screen();
        assert!(screen.contains("title") && !screen.replace('\n', "").contains(char::is_control), "{keys}: {screen:?}");
        assert!(!screen.contains(['\u{202e}', '\u{2067}']), "{keys}: {screen:?}");
    }
}

#[test]
fn nor_do_the_notes_and_the_names_in_the_collection() {
    let hostile = "a\u{1b}]0;title\u{7}\u{9b}2J\u{202e}elr.\u{1b}[31m\r\n";
    let mut rig = pentomino(|_| {});
    rig.with_file(&format!("/mine/{hostile}"), GLIDER, &[hostile, &hostile.repeat(2000)]);
    for about in rig.host.files.lock().unwrap().values_mut().map(|document| &mut document.about) {
        (about.name, about.author) = (Some(hostile.into()), Some(hostile.into()));
    }
    for (keys, width) in [("/ title", 80), ("Tab", 80), ("I", 80), ("Esc I", 200)] {
        let screen = rig.resize(width, 30).keys(keys).screen();
        assert!(screen.contains("title") && !screen.replace('\n', "").contains(char::is_control), "{keys}: {screen:?}");
        assert!(!screen.contains('\u{202e}'), "{keys}: {screen:?}");
    }
}
