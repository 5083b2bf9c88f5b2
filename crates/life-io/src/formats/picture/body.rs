//! Finds the rows of a picture among the titles, sizes and comments around them.

use super::cells::{self, Separator};
use super::legend::is_faint;
use super::line::{self, Line, MOST_SIZE_LINES};
use crate::text;

/// A picture's text, in three parts that follow one another.
pub(super) struct Body<'a> {
    /// Titles, sizes and comments.
    pub(super) above: &'a str,
    /// From the first row to the last. Comments may stand between them.
    rows: &'a str,
    pub(super) below: &'a str,
    /// The comment sign that the picture is drawn with, if any.
    drawn_sign: Option<char>,
    has_border: bool,
}

impl<'a> Body<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let drawn_sign = drawn_sign(text);
        let has_border = text::lines(text).find(|line| !is_border(line) && Line::of(line) == Line::Row);
        let has_border = has_border.is_some_and(cells::has_border);
        let mut body = Self { above: "", rows: text, below: "", drawn_sign, has_border };
        (body.above, body.rows) = body.split_above();
        (body.rows, body.below) = body.split_below();
        body
    }

    /// The rows without their brackets or border, and the blank lines between them.
    pub(super) fn rows(&self) -> impl Iterator<Item = &'a str> + Clone {
        let is_row = |line: &&str| !self.is_comment(line) && self.is_text(line);
        text::lines(self.rows).filter(is_row).map(cells::unwrapped)
    }

    /// The comments above, between and below the rows, with their signs.
    pub(super) fn comments(&self) -> impl Iterator<Item = &'a str> {
        let is_comment = |line: &&str| matches!(Line::of(line), Line::Comment | Line::CommentSigns(_));
        let between = text::lines(self.rows).filter(|line| self.is_comment(line));
        let below = text::filled_lines(self.below).take_while(is_comment);
        text::lines(self.above).filter(is_comment).chain(between).chain(below)
    }

    /// The first blank line between the rows.
    pub(super) fn blank_line(&self) -> Option<&'a str> {
        self.rows().find(|row| row.trim_start().is_empty())
    }

    pub(super) fn has_plaintext_comment(&self) -> bool {
        text::filled_lines(self.above).any(|line| line.starts_with('!'))
    }

    /// Whether a line is no part of the picture's frame.
    pub(super) fn is_text(&self, line: &str) -> bool {
        !(self.has_border && is_border(line))
    }

    fn is_comment(&self, line: &str) -> bool {
        line.trim_start().starts_with(['#', '!', '%', ';', '/']) && self.kind(line) == Line::Comment
    }

    /// What a line is in this picture.
    fn kind(&self, line: &str) -> Line {
        match Line::of(line) {
            Line::CommentSigns(sign) if Some(sign) == self.drawn_sign => Line::Row,
            Line::CommentSigns(_) => Line::Comment,
            Line::Row | Line::Other if self.has_border && is_border(line) => Line::Other,
            other => other,
        }
    }

    /// Cuts the text above the first row.
    fn split_above(&self) -> (&'a str, &'a str) {
        let text = self.rows;
        let mut lines = text::lines(text).map(|line| (line, self.kind(line))).peekable();
        let has_row = lines.clone().any(|(_, kind)| kind == Line::Row);
        // The lines of numbers since the last line of text, and the line of stars or the like above that text.
        let (mut numbers, mut banner) = (Vec::new(), None);
        let mut first_row = None;
        while let Some((line, kind)) = lines.next() {
            let is_title =
                |&(line, kind): &(&str, Line)| kind == Line::Words || kind == Line::Comment && line.starts_with('#');
            let is_above_title = lines.peek().is_some_and(is_title);
            match kind {
                // `*****` above `Glider`, and the same again below it.
                Line::Row if banner.is_none() && is_banner(line) && is_above_title => {
                    banner = Some(line);
                }
                Line::Row if banner.take() == Some(line) => {}
                Line::Row => {
                    first_row = Some(line);
                    break;
                }
                // `3 3` or `111`. Which of these are rows is settled below.
                Line::Numbers(_) if numbers.len() <= MOST_SIZE_LINES => numbers.push(line),
                Line::Numbers(_) => break,
                // Numbers above a title are no rows, unless nothing else is.
                Line::Words | Line::Other if has_row => numbers.clear(),
                _ => {}
            }
        }
        let Some(sample) = first_row.or(numbers.last().copied()) else { return (text, &text[text.len()..]) };
        let rows = numbers.iter().rev().take_while(|line| is_short_row(text, line, sample)).last();
        text::split_at_part(text, rows.unwrap_or(&sample))
    }

    /// Cuts the text below the last row: before words, a closing bracket, or a number that is unlike the rows.
    fn split_below(&self) -> (&'a str, &'a str) {
        let first_row = text::split_line(self.rows).0;
        let is_matrix = first_row.contains(['0', '1']);
        let mut last_row = &self.rows[..0];
        for line in text::lines(self.rows) {
            // Most lines of a large picture are settled by their start.
            let is_plaintext = !line.is_empty() && line.bytes().take(16).all(|byte| b".Oo*".contains(&byte));
            match if is_plaintext || line.starts_with('.') { Line::Row } else { self.kind(line) } {
                Line::Markup | Line::Words => break,
                Line::Numbers(_) if !(is_matrix && is_binary(line) || is_like(line, first_row)) => break,
                Line::Blank | Line::Comment => {}
                _ => last_row = line,
            }
        }
        let below = text::split_at_part(self.rows, &last_row[last_row.len()..]).1;
        text::split_at_part(self.rows, text::split_line(below).1)
    }
}

/// The comment sign that is also the picture's live symbol: it stands inside a row, or no row has another.
fn drawn_sign(text: &str) -> Option<char> {
    let (mut signs, mut has_comments) = (Vec::new(), false);
    for line in text::lines(text) {
        let bold = line.trim_start_matches(|c: char| is_faint(c) || c.is_whitespace() || ";|".contains(c));
        match Line::of(line) {
            Line::CommentSigns(sign) if signs.len() < 2 || sign == '#' && !signs.contains(&sign) => signs.push(sign),
            Line::Row if !bold.is_empty() => return "#!%".chars().find(|&sign| bold.contains(sign)),
            Line::Comment => has_comments = true,
            _ => {}
        }
    }
    // Plaintext's comments begin with `!`, and may be all that its file holds.
    if signs.contains(&'#') { Some('#') } else { signs.get(1).copied().filter(|_| !has_comments) }
}

/// Whether a line of numbers above the rows is itself a row, such as `111`, and no size, such as `10`.
fn is_short_row(text: &str, line: &str, sample: &str) -> bool {
    // `1` is a row of any matrix, `1 0` only of one with separators, and `10` only of one without.
    let is_parted_alike = is_unparted(line) == is_unparted(sample) || line.trim().len() == 1;
    let separator = Separator::of([line, sample].into_iter());
    let width = separator.width(sample.trim());
    let height = || text::filled_lines(text::split_at_part(text, line).1).count() - 1;
    // `10` above rows of ten cells, or above ten rows.
    let is_size = |size: usize| size > 1 && (size == width || size == height());
    let states_size = separator.width(line.trim()) != width && line.trim().parse().is_ok_and(is_size);
    let is_cut_into_cells = (separator == Separator::Nothing) == is_unparted(line);
    is_binary(sample) && is_binary(line) && is_parted_alike && is_cut_into_cells && !states_size
}

/// Whether a line has the separators of a row, and as many cells.
fn is_like(line: &str, row: &str) -> bool {
    let width = |line: &str| Separator::of(std::iter::once(line)).width(line.trim());
    is_unparted(line) == is_unparted(row) && width(line) == width(row)
}

fn is_unparted(line: &str) -> bool {
    !line.trim().contains([' ', '\t', ',', ';'])
}

fn is_binary(line: &str) -> bool {
    line::numbers(line).is_none_or(|numbers| numbers.len() == 1 || numbers.iter().all(|&number| number <= 1))
        && line.chars().all(|c| "01 \t,;".contains(c))
}

/// Whether a line is one punctuation mark over and over, as people put above and below a title.
fn is_banner(line: &str) -> bool {
    let line = line.trim();
    line.chars().next().is_some_and(|first| "#*-_~+".contains(first) && line.chars().all(|c| c == first))
}

/// Whether a line is the top or bottom of a frame, or a line between the rows of a table.
fn is_border(line: &str) -> bool {
    let is_line_drawing = |c: char| "+-=_|: ".contains(c) || ('─'..='╬').contains(&c);
    let is_row = cells::has_border(line) && !(line.contains("---") && line.matches('|').count() > 2);
    line.trim().chars().count() > 2 && line.chars().all(is_line_drawing) && !is_row
}
