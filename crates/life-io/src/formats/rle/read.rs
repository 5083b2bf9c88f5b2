//! Reads an RLE file, or finds the one in a forum post, and places its pattern.

use life_core::{Int, Rule};

use super::header::without_markup;
use super::notes::read_note;
use super::{Dialect, Header, decode, is_data, rule_file};
use crate::error::{Cause, Fault};
use crate::formats::rule_line::Enclosed;
use crate::formats::{Reading, coordinates, picture};
use crate::warning::Concern;
use crate::{limits, text};

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let mut preamble = Preamble::default();
    let (header, data) = split_header(reading, text)?;
    let above = text::split_at_part(text, data).0;
    for line in text::lines(above).map(without_markup) {
        preamble.read_line(reading, line.trim_end())?;
    }
    let size = header.as_ref().and_then(|header| header.size);
    let rule = header.and_then(|header| header.rule).or(preamble.rule);
    if let Some(rule) = rule {
        // A file does not replace a notation, nor LifeHistory, which posts bring along for older versions of Golly.
        let is_fixed = |built_in: Rule| rule.contains('/') || built_in.overlay().is_some();
        let is_notation = rule.len() > limits::RULE_BYTES || rule.parse().is_ok_and(is_fixed);
        let file = if is_notation { None } else { rule_file::find(text, rule) };
        let enclosed = file.map(|file| Enclosed { text: file.into(), place: file });
        reading.set_rule_or_enclosed(rule, enclosed)?;
    }
    let highest_state = reading.highest_state();
    let (left, top) = preamble.corner.unwrap_or_else(|| default_corner(&reading.document.snapshot.rule, size));

    if data.is_empty() && size.is_some_and(|(width, height)| width > 0 && height > 0) {
        return Err(Cause::OnlyHeader.into());
    }

    if size.is_some_and(|(_, height)| is_picture(data, height)) {
        picture::read(reading, data)?;
        return reading.move_pattern(&left, &top);
    }

    let near_corner = left.to_i64().zip(top.to_i64());
    let decoded =
        decode(reading, data, Dialect::of_rle(data, highest_state), highest_state, near_corner.unwrap_or((0, 0)))?;
    reading.document.snapshot.pattern = decoded.pattern;
    if near_corner.is_none() {
        reading.move_pattern(&left, &top)?;
    }
    match decoded.rest {
        Some(rest) => {
            let height = size.map_or(0, |(_, height)| height);
            let lines = || text::filled_lines(text::split_at_part(data, rest).0).count() as u64;
            if decoded.rows == 1 && height > 1 && lines() == height {
                reading.warn(Concern::NoRowEnds);
            }
            read_below(reading, rest);
        }
        None if size.is_some_and(|(_, height)| decoded.rows < height.into()) => reading.warn(Concern::FewerRows),
        None => {}
    }
    Ok(())
}

/// Whether the lines below a header are the rows of a picture, and no runs.
fn is_picture(data: &str, height: u64) -> bool {
    let has_runs = data.contains(['$', '!', '2', '3', '4', '5', '6', '7', '8', '9']);
    !has_runs && height > 1 && text::filled_lines(data).nth(1).is_some()
}

/// The header if there is one, and the text from the first run on.
fn split_header<'a>(reading: &Reading, text: &'a str) -> Result<(Option<Header<'a>>, &'a str), Fault> {
    let uncommented = first_uncommented(text);
    let (first_line, _) = text::split_line(uncommented);
    let is_headerless = is_data(first_line) && first_line.contains('$');
    match text::lines(text).take_while(|_| !is_headerless).find_map(Header::parse) {
        Some(header) if header.rest.is_empty() => {
            let below = text::split_at_part(text, header.rest).1;
            Ok((Some(header), first_uncommented(text::split_line(below).1)))
        }
        Some(header) => {
            let data = text::split_at_part(text, header.rest).1;
            Ok((Some(header), data))
        }
        None if !is_headerless && Header::is_attempted(first_line) => {
            Err(reading.unexpected(first_line, "a header such as 'x = 3, y = 3, rule = B3/S23'"))
        }
        None => Ok((None, uncommented)),
    }
}

/// The text from its first line that is neither blank nor a `#` line.
fn first_uncommented(text: &str) -> &str {
    let line = text::lines(text).map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    line.map_or(&text[text.len()..], |line| text::split_at_part(text, line).1)
}

/// What the `#` lines above the data say about the pattern's rule and place.
#[derive(Default)]
struct Preamble<'a> {
    rule: Option<&'a str>,
    /// The x and y of the top-left cell.
    corner: Option<(Int, Int)>,
    below_comment: bool,
}

impl<'a> Preamble<'a> {
    fn read_line(&mut self, reading: &mut Reading, line: &'a str) -> Result<(), Fault> {
        if let Some(fields) = text::tagged("#CXRLE", line) {
            if self.below_comment {
                reading.warn(Concern::LatePosition);
                return Ok(());
            }
            return self.read_extended(reading, fields);
        }
        self.below_comment = line.starts_with('#') || self.below_comment && line.is_empty();
        let is_corner = |tag| text::tagged(tag, line).is_some_and(|corner| coordinates::pair(corner).is_ok());
        if is_corner("#P") || is_corner("#R") {
            // Golly ignores these old ways to give the corner, and positions must agree with Golly's.
        } else if let Some(rule) = text::tagged("#r", line) {
            self.rule = Some(rule);
        } else {
            read_note(reading, line);
        }
        Ok(())
    }

    /// Reads `Pos=-4,7 Gen=120`.
    fn read_extended(&mut self, reading: &mut Reading, fields: &str) -> Result<(), Fault> {
        let is_separator = |character: char| character.is_whitespace() || matches!(character, '=' | ',');
        let mut words = fields.split(is_separator).filter(|word| !word.is_empty());
        while let Some(key) = words.next() {
            let mut value = || words.next().unwrap_or(&fields[fields.len()..]);
            if key.eq_ignore_ascii_case("Pos") {
                self.corner = Some((reading.integer(value())?, -reading.integer(value())?));
            } else if key.eq_ignore_ascii_case("Gen") {
                reading.set_generation(value())?;
            }
        }
        Ok(())
    }
}

/// Keeps the comments that directly follow the `!`.
fn read_below(reading: &mut Reading, rest: &str) {
    text::filled_lines(rest).take_while(|line| line.starts_with('#')).for_each(|line| read_note(reading, line));
}

/// Golly centers a pattern on a bounded grid if the header says that it fits, and else starts at the grid's corner.
fn default_corner(rule: &Rule, size: Option<(u64, u64)>) -> (Int, Int) {
    let (width, height) = rule.grid().map_or((0, 0), |grid| {
        let fits = |extent: u64, side: u64| extent > 0 && (extent <= side || side == 0);
        let fitting = size.filter(|&(width, height)| fits(width, grid.width()) && fits(height, grid.height()));
        fitting.unwrap_or((grid.width(), grid.height()))
    });
    (-Int::from(width / 2), Int::from(height / 2))
}
