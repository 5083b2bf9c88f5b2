//! The canvas in real pixels, from the keys to what a terminal shows.

use crossterm::event::{MouseButton, MouseEventKind};
use insta::assert_snapshot;
use life_core::theme::{Colors, Rgb, Theme};
use life_core::{Bounds, Pattern};
use ratatui::layout::Size;

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, picture, rows};
use crate::graphics::Protocol;
use crate::graphics::tests::{Emulator, assert_alike, image_of};
use crate::shell::screen_encoder::ScreenEncoder;
use crate::view::Point;

/// A letter for each pixel of the canvas.
fn drawing(rig: &Rig) -> String {
    let Colors { ground, line, steady, newborn, active, dying, .. } = Theme::Dark.colors();
    let known = [(ground, ' '), (line, '.'), (steady, '#'), (newborn, 'N'), (active, '@'), (dying, 'D')];
    let letter = |pixel: &Option<Rgb>| match *pixel {
        Some(color) => known.iter().find(|(known, _)| *known == color).map_or(':', |(_, letter)| *letter),
        None => '?',
    };
    let pixels = rig.rendered().pixels.unwrap();
    let (across, down) = pixels.area(rig.app.regions().canvas);
    let row = |row: &Vec<_>| row[across.clone()].iter().map(letter).collect::<String>().trim_end().to_owned() + "\n";
    image_of(&pixels.bitmap)[down].iter().map(row).collect()
}

fn color_at(rig: &Rig, x: i64, y: i64) -> Rgb {
    let (pixels, projection) = (rig.rendered().pixels.unwrap(), rig.app.view.projection());
    let (columns, rows) = projection.dots_of(&Point::new(x, y).span(&Point::new(x, y)));
    let ((x, y), (across, down)) =
        (projection.corner_of(columns.start, rows.start), pixels.area(rig.app.regions().canvas));
    pixels.bitmap.palette()[usize::from(pixels.bitmap.row(down.start + y as usize)[across.start + x as usize])]
}

#[test]
fn cells_lines_and_frames() {
    let mut glider = Rig::of(document(picture(GLIDER)), |settings| settings.region = Some(Bounds::square(6)));
    let stepped = drawing(glider.resize(20, 11).pixels(3, 6).keys("Enter"));
    let selected = drawing(glider.keys("e v l k"));
    assert_snapshot!("pixels", [stepped, selected].join("\n"));
}

#[test]
fn hexagons_on_a_bounded_grid() {
    let mut document = document(picture(&["O.O", ".OO"]));
    document.snapshot.rule = "B2/S34H:T6,4".parse().unwrap();
    assert_snapshot!("hexagonal_pixels", drawing(Rig::of(document, |_| {}).resize(24, 10).pixels(3, 6)));
}

#[test]
fn neighbor_counts() {
    assert_snapshot!("counts_in_pixels", drawing(Rig::new(&["OOO"]).resize(24, 15).pixels(3, 6).keys("#")));
}

#[test]
fn a_terminal_ends_up_with_every_screen_and_is_sent_nothing_twice() {
    let (size, character) = (Size::new(90, 26), Size::new(6, 13));
    for protocol in [Protocol::Kitty, Protocol::Sixel { registers: 32 }] {
        let mut rig = Rig::new(R_PENTOMINO);
        rig.resize(size.width, size.height).pixels(character.width, character.height);
        let (mut encoder, mut terminal) = (ScreenEncoder::default(), Emulator::new(size, character, 32));
        for keys in ["", "Tab [", "?", "Esc e l", "Esc / Down", "Esc % [ [ [ [", "R /2/3 Enter A", "A", "n"] {
            let screen = rig.keys(keys).rendered();
            let expected = image_of(&screen.pixels.as_ref().unwrap().bitmap);
            terminal.process(&encoder.changes(screen, Some(protocol)).unwrap());
            assert_alike(&terminal.pixels(), &expected, &format!("{protocol:?} after {keys}"));
            let text = terminal.text.screen().rows(0, size.width).map(|row| row.trim_end().to_owned() + "\n");
            assert_eq!(text.collect::<String>(), rig.screen(), "{protocol:?} after {keys}");
            assert_eq!(encoder.changes(rig.rendered(), Some(protocol)).unwrap(), []);
        }
    }
}

#[test]
fn a_small_change_sends_little() {
    for protocol in [Protocol::Kitty, Protocol::Sixel { registers: 16 }] {
        let mut rig = Rig::of(document(Pattern::random(&Bounds::square(300), 1, u64::MAX).unwrap()), |_| {});
        rig.resize(200, 50).pixels(6, 13).keys("m ] ] e");
        let mut encoder = ScreenEncoder::default();
        let whole = encoder.changes(rig.rendered(), Some(protocol)).unwrap().len();
        let step_of_cursor = encoder.changes(rig.keys("l").rendered(), Some(protocol)).unwrap().len();
        assert!(step_of_cursor < whole / 3, "{protocol:?}: {step_of_cursor} of {whole}");
    }
}

#[test]
fn a_click_draws_the_cell_that_is_shown_under_the_pointer() {
    let mut rig = Rig::new(&["O"]);
    rig.pixels(7, 15).keys("e");
    for (x, y) in [(-17, 9), (17, -9)] {
        rig.mouse(MouseEventKind::Down(MouseButton::Left), x, y).mouse(MouseEventKind::Up(MouseButton::Left), x, y);
        assert_eq!(rig.pattern().state(&x.into(), &y.into()), 1);
        assert_eq!(color_at(&rig, x, y), Theme::Dark.colors().steady);
    }
    assert_eq!(rows(&rig.pattern()).concat().matches('O').count(), 3);
}

#[test]
fn from_afar_a_denser_place_is_brighter_and_one_cell_still_shows() {
    let soup = Pattern::random(&Bounds::new(0, 255, 0, 255), 1, u64::MAX).unwrap();
    let sparse: Pattern = (0..64).map(|index| life_core::Cell::new(-20_000 + index, 0)).collect();
    let lone: Pattern = [life_core::Cell::new(0, -9000)].into_iter().collect();
    let mut rig = Rig::of(document(soup.union(&sparse, u64::MAX).unwrap().union(&lone, u64::MAX).unwrap()), |_| {});
    rig.pixels(9, 18);
    let contrasts =
        [(0, -9000), (-20_000, 0), (100, 100)].map(|(x, y)| color_at(&rig, x, y).contrast(Theme::Dark.colors().ground));
    assert!(2.0 < contrasts[0] && contrasts[0] < contrasts[1] && contrasts[1] < contrasts[2], "{contrasts:?}");
}

#[test]
fn a_lone_dot_far_out_is_more_than_one_pixel() {
    let mut rig = Rig::new(&["O"]);
    let drawing = drawing(rig.pixels(3, 6).keys("[ [ [ [ ["));
    assert_eq!(drawing.split_whitespace().collect::<Vec<_>>(), ["::", "::"]);
}

#[test]
fn states_have_the_colors_of_their_rule() {
    let mut document = document(picture(&["12"]));
    let file = "@RULE Plain\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2";
    document.snapshot.rule = life_core::Rule::from_rule_file(file).unwrap();
    let mut rig = Rig::of(document, |_| {});
    rig.pixels(9, 18);
    assert_eq!([color_at(&rig, 0, 0), color_at(&rig, 1, 0)], [Rgb([255, 0, 0]), Rgb([255, 255, 0])]);
}

#[test]
fn the_first_view_is_fitted_again_for_pixels_unless_the_user_has_moved_it() {
    let tall = || Rig::of(document(Pattern::random(&Bounds::new(0, 3, 0, 310), 1, u64::MAX).unwrap()), |_| {});
    let shows_all = |rig: &Rig| rig.app.view.projection().shows(rig.app.frame.bounds.as_ref().unwrap());
    assert!(shows_all(tall().pixels(6, 13)));
    assert!(!shows_all(tall().keys("l").pixels(6, 13)));
}

#[test]
fn every_mode_survives_every_small_size() {
    for keys in ["", "e v l j", "/ glider Enter", "/", "I", ": census Enter", "#", "R B2/S34H Enter a", "[ [ [ [ [ [ e"]
    {
        let mut rig = Rig::new(R_PENTOMINO);
        rig.pixels(4, 9).keys(keys);
        for (width, height) in [1, 3, 9, 31].into_iter().flat_map(|width| [2, 3, 8, 11].map(|height| (width, height))) {
            let screen = rig.resize(width, height).rendered();
            let mut terminal = Emulator::new(Size::new(width, height), Size::new(4, 9), 16);
            terminal
                .process(&ScreenEncoder::default().changes(screen, Some(Protocol::Sixel { registers: 16 })).unwrap());
        }
    }
}

#[test]
fn dialogs_with_pictures_fit_the_smallest_terminals() {
    for keys in ["/", "C", "% M Tab"] {
        let mut rig = Rig::new(GLIDER);
        rig.pixels(3, 6).keys(keys);
        for (width, height) in (1..=10).flat_map(|width| [1, 2, 3, 5, 8, 24].map(|height| (width, height))) {
            assert_eq!(rig.resize(width, height).buffer().area.as_size(), Size::new(width, height));
        }
    }
}
