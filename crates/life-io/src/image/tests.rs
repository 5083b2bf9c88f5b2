//! Saves images, decodes them again and reads their pixels.

use std::fs::{self, File};
use std::io::BufReader;
use std::ops::ControlFlow;

use life_core::analysis::{Analyzer, Identity, Limits};
use life_core::{Cell, Control, Int, Options, Progress, Resources, Snapshot, Universe};
use tempfile::TempDir;

use super::*;
use crate::library::by_name;

fn style(scale: Scale, margin: u32) -> Style {
    Style { scale, margin: Some(margin), ..Style::default() }
}

fn named(name: &str) -> Universe {
    Universe::new(Snapshot { pattern: by_name(name).unwrap().pattern(), ..Snapshot::default() }, &Resources::default())
}

/// Rows of `.` for the ground, `|` for a line, `+` for a shade and `O` for the full color.
fn drawing(pixels: &[u8], width: u32) -> Vec<String> {
    let symbol = |&index: &u8| match index {
        0 => '.',
        1 | 2 => '|',
        63 => 'O',
        _ => '+',
    };
    pixels.chunks(width as usize).map(|row| row.iter().map(symbol).collect()).collect()
}

fn png_of(pattern: &Pattern, style: &Style) -> Result<(Saved, Vec<String>), Error> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("picture.png");
    let saved = save_png(&path, pattern, style)?;
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((info.width, info.height), (saved.width, saved.height));
    Ok((saved, drawing(&pixels, info.width)))
}

fn gif_of(universe: &Universe, animation: &Animation, style: &Style) -> Vec<Vec<String>> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("film.gif");
    save_gif(&path, universe, Options::default(), animation, style, &Control::default()).unwrap();
    let decoder = gif::DecodeOptions::new().read_info(File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    decoder.into_iter().map(Result::unwrap).map(|frame| drawing(&frame.buffer, frame.width.into())).collect()
}

fn looping(universe: &Universe, step: u32) -> Animation {
    let identity = Analyzer::new(&Resources::default(), Limits::default())
        .identify(&universe.snapshot(), &Control::default())
        .unwrap();
    let Identity::Periodic(object) = identity else { panic!("{identity}") };
    Animation::looping(&object, step.into())
}

#[test]
fn a_picture_shows_the_cells_upright_inside_the_margin() {
    let (_, rows) = png_of(&named("glider").pattern(), &style(Scale::Magnify(1), 1)).unwrap();
    assert_eq!(rows, [".....", "..O..", "...O.", ".OOO.", "....."]);
}

#[test]
fn large_cells_have_lines_between_them() {
    let style = Style { region: Some(Bounds::new(1, 2, 0, 0)), ..style(Scale::Magnify(5), 0) };
    let (_, rows) = png_of(&named("blinker").pattern(), &style).unwrap();
    assert_eq!(rows, ["OOOO|....|", "OOOO|....|", "OOOO|....|", "OOOO|....|", "||||||||||"]);
}

#[test]
fn a_pattern_larger_than_the_image_is_shaded_by_density() {
    let square = (0..16).map(|index| Cell::new(index % 4, index / 4));
    let (saved, rows) = png_of(&square.chain([Cell::new(15, 0)]).collect(), &style(Scale::Fit(4), 0)).unwrap();
    assert_eq!((saved.scale, rows), (Scale::Shrink(2), vec!["O..+".to_owned()]));
}

#[test]
fn cells_past_64_bit_coordinates_still_show() {
    let (block, far) =
        (named("block").pattern().translated(&1.into(), &1.into(), u64::MAX).unwrap(), Int::from(3) << 200);
    let pair = block.union(&block.translated(&far, &far, u64::MAX).unwrap(), u64::MAX).unwrap();
    assert_eq!(png_of(&pair, &style(Scale::Fit(4), 0)).unwrap().1, ["...O", "....", "....", "O..."]);
}

#[test]
fn a_sliver_is_cut_into_strips_that_keep_every_cell() {
    let diagonals: Pattern = (0..200).map(|y| Cell::new(y % 8, y)).collect();
    for pattern in [diagonals.transposed(), diagonals] {
        let (saved, rows) = png_of(&pattern, &style(Scale::Fit(60), 0)).unwrap();
        assert_eq!((saved.strips, saved.width.min(saved.height), saved.width.max(saved.height)), (4, 35, 50));
        assert_eq!(rows.concat().matches('O').count(), 200);
    }
}

#[test]
fn far_apart_objects_are_magnified_in_the_empty_corners_unless_a_scale_is_given() {
    let glider = named("glider").pattern();
    let pair =
        glider.union(&glider.translated(&1_000_000.into(), &1_000_000.into(), u64::MAX).unwrap(), u64::MAX).unwrap();
    let (saved, rows) = png_of(&pair, &style(Scale::Fit(300), 0)).unwrap();
    let (cell, spots) = (15 * 15, 2..=8);
    assert_eq!(saved.insets, 2);
    assert!(spots.contains(&(rows.concat().matches(['O', '+']).count() - 2 * 5 * cell)));
    assert_eq!(png_of(&pair, &style(saved.scale, 0)).unwrap().0.insets, 0);
}

#[test]
fn an_empty_pattern_gives_a_blank_picture() {
    assert_eq!(png_of(&Pattern::default(), &style(Scale::Magnify(1), 1)).unwrap().1, ["..."; 3]);
}

#[test]
fn an_oversized_image_and_a_backward_region_are_refused() {
    let block = named("block").pattern();
    for scale in [3000, 40_000, u32::MAX] {
        assert!(matches!(png_of(&block, &style(Scale::Magnify(scale), 0)), Err(Error::TooLarge)));
    }
    let backward = Style { region: Some(Bounds::new(1, 0, 0, 0)), ..Style::default() };
    assert!(matches!(png_of(&block, &backward), Err(Error::EmptyRegion)));
}

#[test]
fn an_oscillator_loops_over_one_period_with_room_for_every_phase() {
    let blinker = named("blinker");
    let frames = gif_of(&blinker, &looping(&blinker, 1), &style(Scale::Magnify(1), 0));
    assert_eq!(frames, [["...", "OOO", "..."], [".O.", ".O.", ".O."]]);
}

#[test]
fn the_frame_after_a_spaceships_last_would_be_its_first() {
    for (name, step, count) in [("glider", 1, 4), ("LWSS", 3, 4), ("copperhead", 4, 5)] {
        let ship = named(name);
        let mut animation = looping(&ship, step);
        assert_eq!(animation.frames, count as u64, "{name}");
        animation.frames += 1;
        let frames = gif_of(&ship, &animation, &style(Scale::Magnify(8), 1));
        assert_eq!(frames[count], frames[0], "{name}");
        assert_ne!(frames[1], frames[0], "{name}");
    }
}

#[test]
fn a_cancelled_animation_leaves_the_old_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("film.gif");
    fs::write(&path, "old").unwrap();
    let control = &Control::watched(|progress| match progress {
        Progress::Done(2) => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    let animation = Animation::new(9, 1.into());
    let result = save_gif(&path, &named("glider"), Options::default(), &animation, &Style::default(), control);
    assert!(matches!(result, Err(Error::Universe(life_core::Error::Cancelled))));
    assert_eq!(fs::read(path).unwrap(), b"old");
}

fn under(rule: &str, style: Style) -> Style {
    Style { rule: Some(rule.parse().unwrap()), ..style }
}

fn svg_of(pattern: &Pattern, style: &Style) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    save_svg(file.path(), pattern, style).unwrap();
    fs::read_to_string(file).unwrap()
}

#[test]
fn each_state_has_the_color_that_its_rule_gives_it() {
    let pattern = Pattern::from_states([(Cell::new(0, 0), 1), (Cell::new(2, 0), 2), (Cell::new(3, 0), 2)]);
    let style = under("/2/3", style(Scale::Magnify(1), 0));
    let file = tempfile::NamedTempFile::new().unwrap();
    save_png(file.path(), &pattern, &style).unwrap();
    let mut decoder = png::Decoder::new(BufReader::new(File::open(&file).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = [0; 12];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(pixels, [255, 0, 0, 13, 17, 23, 255, 255, 0, 255, 255, 0]);

    let svg = svg_of(&pattern, &style);
    assert!(svg.contains(r##"fill="#ff0000" shape-rendering="crispEdges" d="M0 0h1v1h-1z""##), "{svg}");
    assert!(svg.contains(r##"fill="#ffff00" shape-rendering="crispEdges" d="M2 0h2v1h-2z""##), "{svg}");
}

#[test]
fn the_six_neighbors_of_a_hexagon_form_a_ring_wherever_it_lies() {
    for (x, y) in [(0, 0), (5, -3), (-1000, 777)] {
        let neighbors = [(-1, 1), (0, 1), (-1, 0), (1, 0), (0, -1), (1, -1)];
        let ring: Pattern = neighbors.into_iter().map(|(dx, dy)| Cell::new(x + dx, y + dy)).collect();
        let (_, rows) = png_of(&ring, &under("B2/S34H", style(Scale::Magnify(2), 0))).unwrap();
        let indent = rows[2].find('O').unwrap();
        let rows: Vec<_> = rows.iter().step_by(2).map(|row| &row[indent..indent + 6]).collect();
        assert_eq!(rows, [".OOOO.", "OO..OO", ".OOOO."], "{x},{y}");
    }
}

#[test]
fn a_tall_column_of_hexagons_stays_upright() {
    let column: Pattern = (0..600).map(|y| Cell::new(-(y / 2), y)).collect();
    let (_, rows) = png_of(&column, &under("B2/S34H", style(Scale::Magnify(1), 0))).unwrap();
    assert_eq!(rows.len(), 600);
    assert!(rows.iter().all(|row| row.len() == 2 && row.matches('O').count() == 1), "{rows:?}");
    assert_eq!(svg_of(&column, &under("B2/S34H", Style::default())).matches('z').count(), 600);
}

#[test]
fn a_caption_lies_below_the_cells_and_changes_with_each_frame() {
    let style = Style { generation: Some(0.into()), ..style(Scale::Magnify(1), 0) };
    let frames = gif_of(&named("block"), &Animation::new(2, 1.into()), &style);
    let (cells, captions): (Vec<_>, Vec<_>) = frames.iter().map(|rows| rows.split_at(2)).unzip();
    assert!(cells.concat().iter().all(|row| row.trim_matches('.') == "OO"));
    assert_ne!(captions[0], captions[1]);
    assert_eq!(png_of(&named("block").pattern(), &style).unwrap().1, frames[0]);
    assert!(svg_of(&named("block").pattern(), &style).contains(">generation 0</text>"));
    assert_eq!(caption(&Int::parse_count("125e40").unwrap()), "generation 1.250000000000000e42");
}
