//! Tells what one line of a typed file is, without regard to the others.

use super::cells::{self, GAP, Separator};
use super::legend::{is_customary, is_faint};
use crate::text;

/// A line is judged by this many of its first characters.
const SAMPLE: usize = 200;
/// A size line has a width and a height, and at most a count of cells and of generations besides.
const MOST_NUMBERS: usize = 4;

/// More lines of numbers than this are no sizes above a pattern, but the pattern itself.
pub(crate) const MOST_SIZE_LINES: usize = 7;

/// What a line looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Line {
    Blank,
    /// A code fence, or brackets that enclose the rows.
    Markup,
    /// Text behind `#`, `!`, `%`, `;` or `//`.
    Comment,
    /// This comment sign, with dead cells at most: a row if the picture is drawn with the sign, and else a comment.
    CommentSigns(char),
    /// This many whole numbers: a size, a cell of a list, or a short row of 0 and 1.
    Numbers(usize),
    /// A row of cells, perhaps with a mistake in it.
    Row,
    /// A title, or the labels of columns.
    Words,
    /// None of these.
    Other,
}

impl Line {
    pub(crate) fn of(line: &str) -> Self {
        let line = line.trim();
        if line.is_empty() {
            return Self::Blank;
        }
        if text::is_fence(line) || line.chars().all(|c| "[]{}(),;".contains(c)) && !line.starts_with([',', ';']) {
            return Self::Markup;
        }
        let row = sample(cells::unwrapped(line));
        let is_background = |c: char| is_faint(c) || c.is_whitespace() || c == ';';
        let sign = line.chars().next().filter(|first| "#!%".contains(*first));
        if let Some(sign) = sign.filter(|&sign| row.chars().all(|c| c == sign || is_background(c))) {
            return Self::CommentSigns(sign);
        }
        let symbols = symbols(row);
        if is_matrix_row_with_one_mistake(row) {
            Self::Row
        } else if is_comment(line, &symbols) {
            Self::Comment
        } else if are_column_labels(row) {
            Self::Words
        } else if let Some(numbers) = numbers(line) {
            Self::Numbers(numbers.len())
        } else if is_row(&symbols) {
            Self::Row
        } else if has_words(&symbols) || row.chars().all(|c| c == '=') {
            Self::Words
        } else {
            Self::Other
        }
    }
}

/// The numbers of a line such as `20`, `3 3`, `3,2` or `10x10`. Three or more with a 0 among them are a row.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let number = |word: &str| {
        let is_plain = word.len() <= 6 && !word.starts_with('+') && (word == "0" || !word.starts_with('0'));
        word.parse::<usize>().ok().filter(|_| is_plain)
    };
    let line = line.trim().trim_end_matches([',', ';']);
    let (words, is_product) = match line.split_once(['x', 'X', '×']) {
        Some((width, height)) => (vec![width.trim(), height.trim()], true),
        None => {
            let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
            (words.take(MOST_NUMBERS + 1).collect(), false)
        }
    };
    let numbers: Vec<usize> = words.into_iter().map(number).collect::<Option<_>>()?;
    let has_empty_field = line.starts_with([',', ';']) || line.contains(",,") || line.contains(";;");
    let is_binary = numbers.iter().all(|&number| number <= 1);
    let is_row = has_empty_field || is_product && is_binary || numbers.len() > 2 && (is_binary || numbers.contains(&0));
    Some(numbers).filter(|numbers| (1..=MOST_NUMBERS).contains(&numbers.len()) && !is_row)
}

/// The text of a comment, without its sign.
pub(super) fn comment(line: &str) -> &str {
    let line = line.trim();
    line.strip_prefix("//").unwrap_or(&line[1..])
}

/// The start of a long row, cut between two fields if it has any.
fn sample(row: &str) -> &str {
    let Some((end, _)) = row.char_indices().nth(SAMPLE) else { return row };
    &row[..row[..end].rfind([' ', '\t', ',', ';']).filter(|&cut| cut > SAMPLE / 2).unwrap_or(end)]
}

/// The symbols that show in a row, from the left.
fn symbols(row: &str) -> Vec<char> {
    let mut symbols = Vec::new();
    Separator::of(std::iter::once(row)).for_each_cell(row, |_, symbol| symbols.push(symbol));
    symbols.retain(|&symbol| symbol != GAP);
    symbols
}

fn distinct(symbols: impl Iterator<Item = char>) -> Vec<char> {
    let mut symbols: Vec<_> = symbols.collect();
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}

fn is_comment(line: &str, symbols: &[char]) -> bool {
    let is_tag = ["#O", "#P", "#R", "#C", "#D", "#N"].iter().any(|tag| text::tagged(tag, line).is_some());
    let is_drawn = symbols.iter().all(|&symbol| is_customary(symbol)) && !is_tag;
    line.starts_with(['!', '%']) || (line.starts_with(['#', ';']) || line.starts_with("//")) && !is_drawn
}

/// Such as `NaN,1,0` or `#REF!,1,0`, which would otherwise pass for a title or a comment.
fn is_matrix_row_with_one_mistake(row: &str) -> bool {
    let fields = row.split([',', ';', '\t']).map(str::trim);
    let others: Vec<_> = fields.clone().filter(|field| !matches!(*field, "0" | "1")).take(2).collect();
    let is_comment = row.starts_with(['!', '%']) || row.starts_with('#') && others.iter().any(|it| it.contains(' '));
    fields.count() > 2 && matches!(others[..], [other] if other.contains(char::is_alphabetic)) && !is_comment
}

/// Whether the fields count up, as in the `,0,1,2` that pandas writes above a table.
fn are_column_labels(row: &str) -> bool {
    let labels = row.split([' ', '\t', ',', ';', '"']).filter(|label| !label.is_empty());
    counts_up(labels)
}

/// Whether there are three labels or more, and they count up from 0 or 1.
pub(super) fn counts_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let count_from = |first: usize| labels.clone().zip(first..).all(|(label, number)| label.parse() == Ok(number));
    labels.clone().nth(2).is_some() && (count_from(0) || count_from(1))
}

/// To skip a damaged row as a title would be to misread the file, so a line that is mostly cells is a row.
fn is_row(symbols: &[char]) -> bool {
    let customary = symbols.iter().filter(|&&symbol| is_customary(symbol)).count();
    let is_mostly_cells = 2 * customary > symbols.len() && !has_words(symbols);
    match distinct(symbols.iter().copied())[..] {
        ['='] => false,
        [] | [_] | ['b', 'o'] => true,
        [first, second] if first.is_alphanumeric() && second.is_alphanumeric() => {
            is_mostly_cells || symbols.len() > 2 && first.is_lowercase() == second.is_lowercase()
        }
        [_, _] => true,
        _ => is_mostly_cells,
    }
}

fn has_words(symbols: &[char]) -> bool {
    let letters = distinct(symbols.iter().copied().filter(|symbol| symbol.is_alphabetic()));
    let unusual = letters.iter().filter(|&&letter| !is_customary(letter));
    letters.len() > 1 && unusual.clone().any(|letter| letter.is_lowercase()) || unusual.count() > 2
}
