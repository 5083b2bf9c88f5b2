//! Reads an RLE file, or finds the one in a forum post, and places its pattern.

use life_core::{Int, Rule, Snapshot};

use super::decode::Decoded;
use super::header::without_markup;
use super::notes::read_note;
use super::{Dialect, Header, decode, is_data, rule_file, script};
use crate::error::{Cause, Fault};
use crate::formats::rule_line::Enclosed;
use crate::formats::{Reading, coordinates, picture, rule_note};
use crate::warning::Concern;
use crate::{limits, text};

/// Programs break their data into lines of about 70 characters, and none into lines shorter than this.
const LEAST_FULL_LINE: usize = 60;

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let (header, data) = split_header(reading, text)?;
    let above = text::lines(text::split_at_part(text, data).0);
    let size = header.as_ref().and_then(|header| header.size);
    let tagged_rule = above.clone().map(without_markup).filter_map(rule_tag).last();
    let enclosed = match header.as_ref().and_then(|header| header.rule).or(tagged_rule) {
        Some(rule) => read_rule(reading, text, rule)?,
        None => {
            rule_note::read(reading)?;
            None
        }
    };
    let mut preamble = Preamble::default();
    for line in above {
        preamble.read_line(reading, line)?;
    }
    reading.document.origin.is_partial |= header.is_some_and(|header| header.has_extras);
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
    let runs = text::split_at_part(data, decoded.rest).0;
    check_rows(reading, runs, &decoded, size, near_corner.map_or(0, |(left, _)| left))?;
    reading.document.snapshot.pattern = decoded.pattern;
    if near_corner.is_none() {
        reading.move_pattern(&left, &top)?;
    }
    read_below(reading, decoded.rest.strip_prefix('!').unwrap_or(decoded.rest), enclosed);
    script::count_labels_from_cells(&mut reading.document, &left, &top);
    let Snapshot { pattern, generation, .. } = &reading.document.snapshot;
    let starts_empty = pattern.is_empty() && generation.is_zero();
    match script::commands_adding_cells(text) {
        Some(commands) if starts_empty => {
            return Err(Cause::OnlyScript(commands).into());
        }
        Some(commands) => reading.warn(Concern::ScriptAddsCells(commands)),
        None => {}
    }
    Ok(())
}

/// Sets the rule, and gives the rule file in the text if the rule is from there.
fn read_rule<'a>(reading: &mut Reading, text: &'a str, rule: &str) -> Result<Option<&'a str>, Fault> {
    // A file does not replace a notation, nor LifeHistory, which posts bring along for older versions of Golly.
    let is_fixed = |built_in: Rule| rule.contains('/') || built_in.overlay().is_some();
    let is_notation = rule.len() > limits::RULE_BYTES || rule.parse().is_ok_and(is_fixed);
    let file = if is_notation { None } else { rule_file::find(text, rule) };
    reading.set_rule_or_enclosed(rule, file.map(|file| Enclosed { text: file.into(), place: file }))?;
    Ok(file.filter(|file| file.split_whitespace().nth(1) == rule.split(':').next()))
}

/// The rule on a line such as `#r 23/36`.
fn rule_tag(line: &str) -> Option<&str> {
    text::tagged("#r", line).filter(|rule| coordinates::pair(rule).is_err())
}

/// Refuses data that is cut short, or that has lost its `$` signs. The size in a header is often wrong, so it is no
/// proof of either by itself.
fn check_rows(
    reading: &Reading,
    runs: &str,
    decoded: &Decoded,
    size: Option<(u64, u64)>,
    left: i64,
) -> Result<(), Fault> {
    let (width, height) = size.map_or((0, 0), |(width, height)| (i128::from(width), i128::from(height)));
    let mut lines = text::filled_lines(runs).filter(|line| !line.starts_with('#'));
    let has_full_line = lines.next().is_some_and(|line| line.len() >= LEAST_FULL_LINE);
    let has_several_lines = lines.next().is_some();

    let is_too_wide = height > 1 && decoded.last_row_width > width;
    let has_row_on_each_line = height != 1 && has_several_lines && !has_full_line;
    if decoded.ended_rows == 0 && (is_too_wide || has_row_on_each_line) {
        return Err(reading.fault(runs, Cause::NoRowEnds));
    }

    let rows = decoded.ended_rows + i128::from(decoded.last_row_width > 0);
    let stops_within_line = has_full_line && has_several_lines && !runs.ends_with(['\n', '\r']);
    let is_too_narrow = || decoded.pattern.bounds().is_some_and(|bounds| bounds.right - left + 1 < width.into());
    let stops_within_row =
        || decoded.last_row_width < width && (runs.trim_end().ends_with(['b', '.']) || is_too_narrow());
    if !decoded.rest.starts_with('!') && (rows < height || stops_within_line || stops_within_row()) {
        return Err(reading.fault(&runs[runs.trim_end().len()..], Cause::EndsEarly));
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
    // Without a header, a `!` before all data begins a comment.
    let uncommented = Some(first_uncommented(text, &['#', '!'])).filter(|rest| !rest.is_empty());
    let uncommented = uncommented.unwrap_or_else(|| first_uncommented(text, &['#']));
    let (first_line, _) = text::split_line(uncommented);
    let is_headerless = is_data(first_line) && first_line.contains('$');
    match text::lines(text).take_while(|_| !is_headerless).find_map(Header::parse) {
        Some(header) if header.rest.is_empty() => {
            let below = text::split_at_part(text, header.rest).1;
            Ok((Some(header), first_uncommented(text::split_line(below).1, &['#'])))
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

/// The text from its first line that is neither blank nor a comment behind one of the `signs`.
fn first_uncommented<'a>(text: &'a str, signs: &[char]) -> &'a str {
    let line = text::lines(text).map(str::trim).find(|line| !line.is_empty() && !line.starts_with(signs));
    line.map_or(&text[text.len()..], |line| text::split_at_part(text, line).1)
}

/// What the `#` lines above the data say about the pattern's place.
#[derive(Default)]
struct Preamble {
    /// The x and y of the top-left cell.
    corner: Option<(Int, Int)>,
    below_comment: bool,
}

impl Preamble {
    fn read_line(&mut self, reading: &mut Reading, marked_up: &str) -> Result<(), Fault> {
        let line = without_markup(marked_up).trim_end();
        reading.pass_over(text::split_at_part(marked_up, line).0);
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
            reading.pass_over(line);
        } else if line.starts_with(['#', '!']) {
            if rule_tag(line).is_none() {
                read_note(reading, line);
            }
        } else if Header::parse(line).is_none() && !text::is_fence(marked_up) {
            reading.pass_over(line);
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

/// Keeps the text below the data as comments, up to a rule file or the end of a post's code.
fn read_below(reading: &mut Reading, below: &str, rule_file: Option<&str>) {
    let ends_notes = |line: &&str| text::after_fence(line).or_else(|| text::tagged("@RULE", line)).is_some();
    let end = text::lines(below).map(str::trim).find(ends_notes);
    let (notes, rest) = end.map_or((below, ""), |line| text::split_at_part(below, line));
    // DOS ends a file with ^Z, and tapes pad it with zeros.
    for line in text::lines(notes.trim_end_matches(['\u{1a}', '\0']).trim()) {
        read_note(reading, line.trim());
    }
    let rule_file = rule_file.filter(|file| file.as_ptr() == rest.as_ptr());
    reading.pass_over(rule_file.map_or(rest, |file| text::after_part(rest, file)));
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
