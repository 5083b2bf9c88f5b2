//! Every theme on dark and light terminals: live cells and text are plain, and trails are faint.

use life_core::theme::{Rgb, Theme};
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use super::rig::{R_PENTOMINO, Rig, document, picture};
use crate::render::rgb_of;
use crate::view::Dot;

/// The contrasts of WCAG 2 for graphics and for text, and the most that a trail may have.
const CELL: f32 = 3.0;
const TEXT: f32 = 4.5;
const TRAIL: f32 = 1.6;

/// The background and the text of some terminals.
const TERMINALS: [(Rgb, Rgb); 5] = [
    (Rgb([0x00; 3]), Rgb([0xe5; 3])),
    (Rgb([0x28, 0x2c, 0x34]), Rgb([0xe5; 3])),
    (Rgb([0x30, 0x0a, 0x24]), Rgb([0xff; 3])),
    (Rgb([0xff; 3]), Rgb([0x00; 3])),
    (Rgb([0xfd, 0xf6, 0xe3]), Rgb([0x00; 3])),
];

/// Calls `check` with the terminal's colors, in every theme on every terminal, whether or not that tells its background.
fn in_every_look(rig: &mut Rig, check: impl Fn(&Rig, (Rgb, Rgb), &str)) {
    for theme in Theme::ALL.iter().copied().map(Some).chain([None]) {
        // A named theme covers the terminal's colors.
        for &terminal in &TERMINALS[..if theme.is_some() { 1 } else { TERMINALS.len() }] {
            for background in [Some(terminal.0), None] {
                (rig.app.theme, rig.appearance.background) = (theme, background);
                let zoom = rig.app.view.camera.zoom;
                check(rig, terminal, &format!("{theme:?} on {:?}, told {background:?}, {zoom:?}", terminal.0));
            }
        }
    }
}

/// Of a character whose shape covers this share of it.
fn contrast(cell: &Cell, (ground, ink): (Rgb, Rgb), coverage: f32) -> f32 {
    let shown = |color, usual| match color {
        Color::Reset => usual,
        Color::Rgb(red, green, blue) => Rgb([red, green, blue]),
        Color::Indexed(index @ 16..) => rgb_of(index),
        other => panic!("{other} differs from one terminal to the next"),
    };
    let (ground, ink) = (shown(cell.bg, ground), shown(cell.fg, ink));
    let strength = if cell.modifier.contains(Modifier::DIM) { 0.66 } else { 1.0 };
    ground.mixed(ink, strength * coverage).contrast(ground)
}

#[test]
fn in_characters() {
    for true_color in [false, true] {
        let mut rig = Rig::of(document(picture(R_PENTOMINO)), |settings| settings.true_color = true_color);
        for keys in ["g 9 Enter ] ]", "[", "[", "[", "[", "[", "[ [ [", "f v l", "Esc ?", "Esc o nothing Enter"] {
            in_every_look(rig.keys(keys), |rig, terminal, case| {
                // No color has 4.5 on both a light gray and a dark one.
                let is_ground_known = rig.app.theme.is_some() || rig.appearance.background.is_some();
                for cell in &rig.buffer().content {
                    let (solid, glyph) = (contrast(cell, terminal, 1.0), cell.symbol().chars().next().unwrap());
                    let is_right = match glyph {
                        '░' => contrast(cell, terminal, 0.25) <= TRAIL,
                        '█' | '▀' | '▄' | '\u{2801}'..='\u{28ff}' => solid >= CELL,
                        letter if letter.is_alphanumeric() => solid >= if is_ground_known { TEXT } else { CELL },
                        _ => true,
                    };
                    assert!(is_right, "{keys}, {case}: {solid} for {cell:?}");
                }
            });
        }
    }
}

#[test]
fn a_dying_cell_shows_and_is_far_fainter_than_a_live_one() {
    for (rule, true_color) in [("/2/4", false), ("/2/256", true), ("R2,C4,S2-3,B3", true)] {
        let mut document = document(picture(&["O23"]));
        document.snapshot.rule = rule.parse().unwrap();
        in_every_look(&mut Rig::of(document, |settings| settings.true_color = true_color), |rig, terminal, case| {
            let buffer = rig.buffer();
            let blocks = buffer.content.iter().filter(|cell| cell.symbol() == "█");
            let contrasts: Vec<f32> = blocks.step_by(2).map(|cell| contrast(cell, terminal, 1.0)).collect();
            let [live, younger, older] = contrasts[..] else { panic!("{rule}, {case}: {contrasts:?}") };
            let are_faint = [younger, older].iter().all(|dying| (1.2..=live / 3.0).contains(dying));
            // Rounding to 256 colors can swap two near shades.
            let fades = younger >= older || !true_color;
            assert!(are_faint && fades, "{rule}, {case}: {contrasts:?}");
        });
    }
}

#[test]
fn in_pixels() {
    let mut rig = Rig::new(R_PENTOMINO);
    rig.resize(28, 14).pixels(4, 8);
    for keys in ["g 9 Enter", "[", "[", "[", "[", "[ [", "T f Enter Enter"] {
        in_every_look(rig.keys(keys), |rig, _, case| {
            let (pixels, projection) = (rig.rendered().pixels.unwrap(), rig.app.view.projection());
            let ((across, down), picture) = (pixels.area(rig.app.regions().canvas), rig.app.picture());
            let contrast = |column, row| {
                let color = |(x, y): (i32, i32)| {
                    let ink = pixels.bitmap.row(down.start + y as usize)[across.start + x as usize];
                    pixels.bitmap.palette()[usize::from(ink)]
                };
                color(projection.corner_of(column, row)).contrast(color((0, 0)))
            };
            for row in 0..projection.viewport.height {
                for (column, dot) in (0..).zip(picture.row(row)).filter(|(_, dot)| **dot != Dot::Dead) {
                    let contrast = contrast(column, row as i32);
                    let is_trail = matches!(dot, Dot::JustDead | Dot::State(2));
                    let is_right = if is_trail { 1.0 < contrast && contrast <= TRAIL } else { contrast >= CELL };
                    assert!(is_right, "{keys}, {case}: {contrast} for {dot:?}");
                }
            }
        });
    }
}
