//! Recognizes a format by content, and finds where in the text the pattern begins.
//!
//! Most files declare themselves with a line such as `[M2]` or an RLE header, which may stand below any amount of
//! prose. The search ends there, so it does not touch the bulk of such a file. The other formats are told apart by the
//! first line that is neither a comment, a size nor prose.

use crate::error::{Cause, Fault};
use crate::formats::picture::{Line, MOST_SIZE_LINES};
use crate::formats::{Reading, apgcode, coordinates, dblife, rle, state_tags};
use crate::warning::Concern;
use crate::{foreign, text};

/// What the caller takes an input to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Expect {
    /// Any format, recognized by content.
    #[default]
    Any,
    /// A `#` grid, in which any other character is a dead cell.
    Grid,
    /// A list of `x,y` cells, unless the input declares another format, as a large state does.
    State,
    /// RLE, with or without a header.
    Rle,
}

/// The reader that a text needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Rle,
    Macrocell,
    Picture,
    DbLife,
    Life10x,
    MCell,
    Apgcode,
    State,
    Grid,
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rle => "RLE",
            Self::Macrocell => "macrocell",
            Self::Picture => "plaintext",
            Self::DbLife => "dblife",
            Self::Life10x => "Life 1.05/1.06",
            Self::MCell => "MCell",
            Self::Apgcode => "apgcode",
            Self::State => "state",
            Self::Grid => "grid",
        }
    }
}

/// The kind of the text, and the part of it that its reader is to have.
pub(crate) fn detect<'a>(reading: &mut Reading<'a>, expect: Expect) -> Result<(Kind, &'a str), Fault> {
    let text = reading.text();
    if text.trim_start().is_empty() {
        return Err(Cause::Empty.into());
    }
    if expect == Expect::Rle {
        let rle = declared(text).or_else(|| undeclared(reading)).filter(|(kind, _)| *kind == Kind::Rle);
        let line = text::filled_lines(text).find(|line| !line.starts_with('#')).unwrap_or(text.trim());
        return rle.ok_or_else(|| Cause::unexpected(line, "an RLE, such as 'bo$2bo$3o!'").into());
    }
    match (declared(text), expect) {
        (Some(_), Expect::Grid) => return Err(Cause::NotAGrid.into()),
        (Some((kind, rest)), _) => {
            reading.pass_over(text::split_at_part(text, rest).0);
            return Ok((kind, rest));
        }
        (None, Expect::Grid) => return Ok((Kind::Grid, text)),
        (None, _) => {}
    }
    if let Some(format) = foreign::text_format(text) {
        return Err(Cause::Foreign(format).into());
    }
    match (loose_signature(text), expect) {
        (Some(line), _) => {
            let (above, rest) = text::split_at_part(text, line);
            reading.pass_over(above);
            Ok((Kind::Life10x, text::split_line(rest).1))
        }
        // Rows that begin with '#' would all pass for comments.
        (None, Expect::State) if is_bare_grid(text) => Err(Cause::NotAState.into()),
        (None, Expect::State) => Ok((Kind::State, text)),
        (None, _) if coordinates::Header::find(text).is_some() => Ok((Kind::State, text)),
        (None, _) if dblife::is_dblife(text) => Ok((Kind::DbLife, text)),
        (None, _) => Ok(undeclared(reading).ok_or(Cause::Unrecognized)?),
    }
}

fn declared(text: &str) -> Option<(Kind, &str)> {
    let mut lines = text::lines(text).map(str::trim).filter(|line| !line.is_empty()).peekable();
    // What follows a headerless RLE is free text, even if it holds another pattern.
    if lines.peek().is_some_and(|line| rle::is_data(line) && line.contains('$')) {
        return None;
    }
    lines.find_map(|line| match signature(line) {
        Some(kind) => Some((kind, text::split_at_part(text, line).1)),
        None => rle::Header::parse(line).map(|_| (Kind::Rle, text)),
    })
}

pub(crate) fn signature(line: &str) -> Option<Kind> {
    let Some(comment) = line.strip_prefix('#').map(str::trim_start) else {
        return text::after("[M2]", line).map(|_| Kind::Macrocell);
    };
    let life_version = text::after("#Life", line).and_then(|rest| rest.split_whitespace().next());
    if matches!(life_version, Some("1.05" | "1.06")) {
        Some(Kind::Life10x)
    } else if text::tagged("#MCell", line).is_some() {
        Some(Kind::MCell)
    } else {
        state_tags::version(comment).map(|_| Kind::State)
    }
}

/// The line `#Life 1.06` as people type it from memory: `# Life 1.06`, `Life 1.06` or `#life v1.06 format`.
fn loose_signature(text: &str) -> Option<&str> {
    let is_signature = |line: &str| {
        let version = text::after("Life", line.trim_start_matches(['#', '!', ' ', '\t', '"']));
        let version = version.map(|version| version.trim_start_matches([' ', '\t', '-', '_', ':', 'v', 'V']));
        version.is_some_and(|version| version.starts_with("1.05") || version.starts_with("1.06"))
    };
    let is_heading = |line: &&str| matches!(Line::of(line), Line::Comment | Line::CommentSigns(_) | Line::Words);
    text::filled_lines(text).take_while(is_heading).find(|line| is_signature(line))
}

/// Goes down the lines to the first that only one kind of file has.
fn undeclared<'a>(reading: &mut Reading<'a>) -> Option<(Kind, &'a str)> {
    let text = reading.text();
    // The comments above the pattern begin here.
    let mut start = None;
    let (mut numbers, mut is_below_prose, mut has_block, mut may_be_picture) = (Vec::new(), false, false, false);
    for line in text::filled_lines(text) {
        let rest = *start.get_or_insert(text::split_at_part(text, line).1);
        has_block |= text::tagged("#P", line).is_some();
        let kind = match (kind_of_line(line), Line::of(line)) {
            // `3 3` is a size if a picture follows, and else a cell.
            (Some(Kind::State) | None, Line::Numbers(_)) => {
                numbers.push(line);
                if numbers.len() > MOST_SIZE_LINES {
                    break;
                }
                continue;
            }
            (Some(kind), _) => kind,
            // `.*` below `#P 0 0`.
            (None, Line::Row) if has_block && line.starts_with(['.', '*', 'O', 'o']) => Kind::Life10x,
            (None, Line::Row) => Kind::Picture,
            // `!Name: x` and `###` may be all that a picture has, but may also head another format.
            (None, Line::Comment | Line::CommentSigns(_) | Line::Markup) => {
                may_be_picture |= line.starts_with('!') && !is_below_prose || Line::of(line) == Line::CommentSigns('#');
                continue;
            }
            // `bo$2?o` is damaged RLE, and `A glider` is prose.
            (None, _) => match kind_of_damaged_line(line) {
                Some(kind) => kind,
                None => {
                    (start, is_below_prose) = (None, true);
                    continue;
                }
            },
        };
        // The readers of lists and pictures judge the lines above them, which may be sizes or damaged cells.
        if matches!(kind, Kind::State | Kind::Picture) {
            return Some((kind, text));
        }
        let rest = if numbers.is_empty() { rest } else { text::split_at_part(text, line).1 };
        if is_below_prose || !numbers.is_empty() {
            reading.warn(Concern::TextAbove(reading.line_of(rest)));
        }
        return Some((kind, rest));
    }
    let kind =
        if may_be_picture && numbers.len() <= 2 && is_drawn(text) { Kind::Picture } else { kind_of_numbers(&numbers)? };
    Some((kind, text))
}

/// Whether the last line is a comment or a row of `#`, and so no cell of a list.
fn is_drawn(text: &str) -> bool {
    text::filled_lines(text).last().is_some_and(|line| !matches!(Line::of(line), Line::Numbers(_)))
}

/// The kind that a line belongs to, if only one has such lines.
fn kind_of_line(line: &str) -> Option<Kind> {
    let is_numeric =
        !line.contains(|c: char| c.is_alphabetic() && c != 'E') && line.contains(|c| matches!(c, '2'..='9'));
    let is_damaged_pair = is_numeric && !line.starts_with(['#', '!']) && coordinates::fields(line).count() == 2;
    if apgcode::is_apgcode(line) {
        Some(Kind::Apgcode)
    } else if coordinates::pair(line).is_ok() || is_damaged_pair {
        Some(Kind::State)
    } else {
        (rle::is_data(line) && !line.starts_with('!')).then_some(Kind::Rle)
    }
}

/// Lines of a few numbers each are a list, unless they are short rows of 0 and 1.
fn kind_of_numbers(lines: &[&str]) -> Option<Kind> {
    let is_binary = lines.last()?.chars().all(|c| "01 \t,;".contains(c));
    let from_first_pair = lines.iter().map(|line| coordinates::pair(line).ok()).skip_while(Option::is_none);
    let pairs: Vec<_> = from_first_pair.clone().flatten().collect();
    let is_mostly_pairs = 2 * pairs.len() > from_first_pair.count();
    // A list has no reason to repeat a cell, but a matrix of two columns must soon repeat a row.
    let repeats = (1..pairs.len()).any(|index| pairs[..index].contains(&pairs[index]));
    let is_two_columns = repeats && lines.len() <= MOST_SIZE_LINES && pairs.iter().all(|&(x, y)| x <= 1 && y <= 1);
    Some(if is_binary && (!is_mostly_pairs || is_two_columns) { Kind::Picture } else { Kind::State })
}

/// The reader that can best say what is wrong with a line, unless the line is prose.
/// To skip damaged data as a title would be to misread the file.
fn kind_of_damaged_line(line: &str) -> Option<Kind> {
    let is_unspaced = !line.contains(' ');
    let ends_runs = line.starts_with(|c: char| c.is_ascii_digit()) && line.ends_with('!');
    let is_numeric = line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic);
    if is_unspaced && (line.contains('$') || ends_runs) || rle::Header::is_attempted(line) {
        Some(Kind::Rle)
    } else {
        (is_numeric && Line::of(line) != Line::Words).then_some(Kind::State)
    }
}

fn is_bare_grid(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || "#._-".contains(c)) && text.contains('#')
}
