//! Saves images, decodes them again and reads their pixels.

use std::fs;
use std::io::Cursor;
use std::ops::ControlFlow;

use life_core::{Bounds, Cell, Orientation, Pattern, Progress};
use tempfile::TempDir;

use super::inks::{GROUND, LINE, LIVE, OUTLINE};
use super::*;
use crate::library::by_name;

fn style(scale: Scale, margin: u32) -> Style {
    Style { scale: Some(scale), margin: Some(margin), ..Style::default() }
}

fn named(name: &str) -> Pattern {
    by_name(name).unwrap().pattern()
}

fn under(rule: &str, pattern: &Pattern) -> Snapshot {
    Snapshot { rule: rule.parse().unwrap(), ..pattern.clone().into() }
}

/// Rows of `.` for the ground, `|` for a line, `+` for a shade and `O` for the full color.
fn drawing(pixels: &[u8], width: u32) -> Vec<String> {
    let symbol = |&ink: &u8| match ink {
        GROUND => '.',
        LINE | OUTLINE => '|',
        LIVE => 'O',
        _ => '+',
    };
    pixels.chunks(width as usize).map(|row| row.iter().map(symbol).collect()).collect()
}

fn bytes_of(format: ImageFormat, snapshot: impl Into<Snapshot>, style: &Style) -> Result<(Drawn, Vec<u8>), Error> {
    let (renderer, mut bytes) = (Renderer { style: style.clone(), ..Renderer::default() }, Vec::new());
    let drawn = renderer.write(&mut bytes, format, &snapshot.into(), &Resources::default(), &Control::default())?;
    Ok((drawn, bytes))
}

fn png_of(snapshot: impl Into<Snapshot>, style: &Style) -> Result<(Drawn, Vec<String>), Error> {
    let (drawn, bytes) = bytes_of(ImageFormat::Png, snapshot, style)?;
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((info.width, info.height), (drawn.width, drawn.height));
    Ok((drawn, drawing(&pixels, info.width)))
}

fn svg_of(snapshot: impl Into<Snapshot>, style: &Style) -> String {
    String::from_utf8(bytes_of(ImageFormat::Svg, snapshot, style).unwrap().1).unwrap()
}

fn film(name: &str, frames: Option<u64>, step: u32, style: &Style) -> animation::Film {
    let animation = Animation { frames, step: Some(step.into()), delay: None };
    looping::plan(&named(name).into(), style, &animation, &Resources::default(), &Control::default()).unwrap()
}

fn gif_of(film: &animation::Film) -> Vec<Vec<String>> {
    let mut bytes = Vec::new();
    film.write(&mut bytes, &Resources::default(), &Control::default()).unwrap();
    let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    decoder.into_iter().map(Result::unwrap).map(|frame| drawing(&frame.buffer, frame.width.into())).collect()
}

#[test]
fn a_picture_shows_the_cells_upright_inside_the_margin() {
    let (_, rows) = png_of(named("glider"), &style(Scale::Magnify(1), 1)).unwrap();
    assert_eq!(rows, [".....", "..O..", "...O.", ".OOO.", "....."]);
}

#[test]
fn large_cells_have_lines_between_them() {
    let style = Style { region: Some(Bounds::new(1, 2, 0, 0)), ..style(Scale::Magnify(5), 0) };
    let (_, rows) = png_of(named("blinker"), &style).unwrap();
    assert_eq!(rows, ["OOOO|....|", "OOOO|....|", "OOOO|....|", "OOOO|....|", "||||||||||"]);
}

#[test]
fn a_pattern_larger_than_the_image_is_shaded_by_density() {
    let square = (0..16).map(|index| Cell::new(index % 4, index / 4));
    let (drawn, rows) =
        png_of(square.chain([Cell::new(15, 0)]).collect::<Pattern>(), &style(Scale::Fit(4), 0)).unwrap();
    assert_eq!((drawn.scale, rows), (Scale::Shrink(2), vec!["O..+".to_owned()]));
}

#[test]
fn cells_past_64_bit_coordinates_still_show() {
    let (block, far) = (named("block").translated(&1.into(), &1.into(), u64::MAX).unwrap(), Int::from(3) << 200);
    let pair = block.union(&block.translated(&far, &far, u64::MAX).unwrap(), u64::MAX).unwrap();
    assert_eq!(png_of(pair.clone(), &style(Scale::Fit(4), 0)).unwrap().1, ["...O", "....", "....", "O..."]);
}

#[test]
fn a_sliver_is_cut_into_strips_that_keep_every_cell() {
    let diagonals: Pattern = (0..200).map(|y| Cell::new(y % 8, y)).collect();
    for pattern in [diagonals.oriented(Orientation::SwapXy, u64::MAX).unwrap(), diagonals] {
        let (drawn, rows) = png_of(pattern, &style(Scale::Fit(60), 0)).unwrap();
        assert_eq!((drawn.strips, drawn.width.min(drawn.height), drawn.width.max(drawn.height)), (4, 35, 50));
        assert_eq!(rows.concat().matches('O').count(), 200);
    }
}

#[test]
fn far_apart_objects_are_magnified_in_the_empty_corners_unless_a_scale_is_given() {
    let glider = named("glider");
    let pair =
        glider.union(&glider.translated(&1_000_000.into(), &1_000_000.into(), u64::MAX).unwrap(), u64::MAX).unwrap();
    let (drawn, rows) = png_of(pair.clone(), &style(Scale::Fit(300), 0)).unwrap();
    let (cell, spots) = (15 * 15, 2..=8);
    assert_eq!(drawn.insets, 2);
    assert!(spots.contains(&(rows.concat().matches(['O', '+']).count() - 2 * 5 * cell)));
    assert_eq!(png_of(pair.clone(), &style(drawn.scale, 0)).unwrap().0.insets, 0);
}

#[test]
fn an_empty_pattern_gives_a_blank_picture() {
    assert_eq!(png_of(Pattern::default(), &style(Scale::Magnify(1), 1)).unwrap().1, ["..."; 3]);
}

#[test]
fn an_oversized_image_and_a_backward_region_are_refused() {
    let block = named("block");
    for scale in [3000, 40_000, u32::MAX] {
        assert!(matches!(png_of(block.clone(), &style(Scale::Magnify(scale), 0)), Err(Error::TooLarge)));
    }
    let backward = Style { region: Some(Bounds::new(1, 0, 0, 0)), ..Style::default() };
    assert!(matches!(png_of(block.clone(), &backward), Err(Error::EmptyRegion)));
}

#[test]
fn an_oscillator_loops_over_one_period_with_room_for_every_phase() {
    let frames = gif_of(&film("blinker", None, 1, &style(Scale::Magnify(1), 0)));
    assert_eq!(frames, [["...", "OOO", "..."], [".O.", ".O.", ".O."]]);
}

#[test]
fn the_frame_after_a_spaceships_last_would_be_its_first() {
    for (name, step, count) in [("glider", 1, 4), ("LWSS", 3, 4), ("copperhead", 4, 5)] {
        let mut film = film(name, None, step, &style(Scale::Magnify(8), 1));
        assert_eq!(film.frames, count as u64, "{name}");
        film.frames += 1;
        let frames = gif_of(&film);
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
    let result = Renderer::default().save(&path, &named("glider").into(), &Resources::default(), control);
    assert!(matches!(result, Err(Error::Universe(life_core::Error::Cancelled))));
    assert_eq!(fs::read(path).unwrap(), b"old");
}

#[test]
fn each_state_has_the_color_that_its_rule_gives_it() {
    let pattern = Pattern::from_states([(Cell::new(0, 0), 1), (Cell::new(2, 0), 2), (Cell::new(3, 0), 2)]);
    let (snapshot, style) = (under("/2/3", &pattern), style(Scale::Magnify(1), 0));
    let mut decoder = png::Decoder::new(Cursor::new(bytes_of(ImageFormat::Png, snapshot.clone(), &style).unwrap().1));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = [0; 12];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(pixels, [255, 0, 0, 13, 17, 23, 255, 255, 0, 255, 255, 0]);

    let svg = svg_of(snapshot, &style);
    assert!(svg.contains(r##"fill="#ff0000" shape-rendering="crispEdges" d="M0 0h1v1h-1z""##), "{svg}");
    assert!(svg.contains(r##"fill="#ffff00" shape-rendering="crispEdges" d="M2 0h2v1h-2z""##), "{svg}");
}

#[test]
fn the_six_neighbors_of_a_hexagon_form_a_ring_wherever_it_lies() {
    for (x, y) in [(0, 0), (5, -3), (-1000, 777)] {
        let neighbors = [(-1, 1), (0, 1), (-1, 0), (1, 0), (0, -1), (1, -1)];
        let ring: Pattern = neighbors.into_iter().map(|(dx, dy)| Cell::new(x + dx, y + dy)).collect();
        let (_, rows) = png_of(under("B2/S34H", &ring), &style(Scale::Magnify(2), 0)).unwrap();
        let indent = rows[2].find('O').unwrap();
        let rows: Vec<_> = rows.iter().step_by(2).map(|row| &row[indent..indent + 6]).collect();
        assert_eq!(rows, [".OOOO.", "OO..OO", ".OOOO."], "{x},{y}");
    }
}

#[test]
fn a_tall_column_of_hexagons_stays_upright() {
    let column: Pattern = (0..600).map(|y| Cell::new(-(y / 2), y)).collect();
    let (_, rows) = png_of(under("B2/S34H", &column), &style(Scale::Magnify(1), 0)).unwrap();
    assert_eq!(rows.len(), 600);
    assert!(rows.iter().all(|row| row.len() == 2 && row.matches('O').count() == 1), "{rows:?}");
    assert_eq!(svg_of(under("B2/S34H", &column), &Style::default()).matches('z').count(), 600);
}

#[test]
fn a_caption_lies_below_the_cells_and_changes_with_each_frame() {
    let style = Style { label: true, ..style(Scale::Magnify(1), 0) };
    let frames = gif_of(&film("block", Some(2), 1, &style));
    let (cells, captions): (Vec<_>, Vec<_>) = frames.iter().map(|rows| rows.split_at(2)).unzip();
    assert!(cells.concat().iter().all(|row| row.trim_matches('.') == "OO"));
    assert_ne!(captions[0], captions[1]);
    assert_eq!(png_of(named("block"), &style).unwrap().1, frames[0]);
    assert!(svg_of(named("block"), &style).contains(">generation 0</text>"));
    assert_eq!(caption::text(&Int::parse_count("125e40").unwrap()), "generation 1.250000000000000e42");
}

#[test]
fn an_svg_of_many_cells_has_them_all_in_short_paths() {
    let checkerboard: Pattern =
        (0..400 * 200).map(|index| Cell::new(index % 200 * 2 + index / 200 % 2, index / 200)).collect();
    let svg = svg_of(checkerboard, &style(Scale::Magnify(1), 0));
    assert_eq!(svg.matches('z').count(), 400 * 200);
    assert!(svg.len() > 1_000_000 && svg.lines().all(|line| line.len() < 100_000));
}
