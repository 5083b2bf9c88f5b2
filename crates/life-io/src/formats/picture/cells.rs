//! Cuts a row of a picture into cells, and gives each its symbol.

use crate::text;

/// The symbol of a cell that shows nothing: a space, or an empty field.
pub(super) const GAP: char = ' ';
const DELIMITERS: [char; 4] = [';', ',', '\t', '|'];
const BORDERS: [char; 3] = ['|', '│', '║'];
/// It follows some symbols, to have them drawn as emoji.
const VARIATION_SELECTOR: char = '\u{fe0f}';

/// What stands between the cells of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    /// Every character is a cell.
    Nothing,
    /// Any number of blanks.
    Blanks,
    /// One such character. The fields between may be empty or quoted.
    Delimiter(char),
}

impl Separator {
    /// The separator that leaves one symbol in every field of these rows.
    pub(super) fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let parts_all = |separator: &Self| {
            let is_all_symbols = |row| separator.fields(row).all(|field| symbol(field).is_some());
            let is_parted = |row: &str| separator.fields(row.trim_start_matches(' ')).nth(1).is_some();
            rows.clone().all(is_all_symbols) && rows.clone().any(is_parted)
        };
        DELIMITERS.map(Self::Delimiter).into_iter().chain([Self::Blanks]).find(parts_all).unwrap_or(Self::Nothing)
    }

    /// Passes each cell's text and symbol to `visit`, from the left.
    #[inline]
    pub(super) fn for_each_cell<'a>(self, row: &'a str, mut visit: impl FnMut(&'a str, char)) {
        if self != Self::Nothing {
            return self.fields(row).for_each(|field| visit(field, symbol(field).unwrap_or(GAP)));
        }
        let characters = row.char_indices().filter(|&(_, character)| character != VARIATION_SELECTOR);
        for (start, character) in characters {
            let is_gap = character.is_whitespace() && character != '\t';
            visit(&row[start..start + character.len_utf8()], if is_gap { GAP } else { character });
        }
    }

    /// Whether each byte of the row is a cell's symbol, as in nearly every large picture.
    pub(super) fn has_byte_cells(self, row: &str) -> bool {
        self == Self::Nothing && row.is_ascii()
    }

    /// The number of cells in a row.
    pub(super) fn width(self, row: &str) -> usize {
        if self.has_byte_cells(row) {
            return row.len();
        }
        let mut width = 0;
        self.for_each_cell(row, |_, _| width += 1);
        width
    }

    pub(super) fn fields(self, row: &str) -> impl Iterator<Item = &str> + Clone {
        let is_separator = move |character: char| match self {
            Self::Delimiter(delimiter) => character == delimiter,
            _ => character.is_whitespace(),
        };
        let fields = row.split(is_separator).filter(move |field| self != Self::Blanks || !field.is_empty());
        fields.map(|field| unquoted(field.trim()).unwrap_or(field.trim()))
    }
}

/// The one symbol that a field stands for. Numbers and truth values, however they are spelled, become `0` and `1`.
fn symbol(field: &str) -> Option<char> {
    let mut characters = field.chars().filter(|&character| character != VARIATION_SELECTOR);
    let (first, second) = (characters.next(), characters.next());
    if second.is_none() {
        return Some(first.unwrap_or(GAP));
    }
    let is_any_of = |words: &[&str]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
    if is_any_of(&["true", "alive", "live", "255"]) {
        Some('1')
    } else if is_any_of(&["false", "dead"]) {
        Some('0')
    } else {
        // NumPy writes `1.000000000000000000e+00`, and prints `1.`.
        let rest = field.strip_prefix(|c: char| c.is_ascii_digit())?;
        let exponent = rest.strip_prefix(['.', ',']).map_or(rest, |fraction| fraction.trim_start_matches('0'));
        first.filter(|_| exponent.is_empty() || exponent.eq_ignore_ascii_case("e+00"))
    }
}

/// A row without the brackets, quotation marks or border that enclose it.
pub(super) fn unwrapped(line: &str) -> &str {
    let row = line.trim();
    let row = text::after("array(", row).unwrap_or(row);
    let in_brackets = || {
        let inside = row.strip_prefix(['[', '{', '('])?.trim_start_matches(['[', '{', ' ']);
        let inside = inside.trim_end_matches([',', ';']).strip_suffix([']', '}', ')'])?;
        Some(inside.trim_end_matches([']', '}', ' ']))
    };
    let in_border = || row.strip_prefix(BORDERS)?.strip_suffix(BORDERS);
    in_brackets().or_else(in_border).or_else(|| unquoted(row.trim_end_matches(','))).unwrap_or(line)
}

pub(super) fn has_border(line: &str) -> bool {
    line.trim().strip_prefix(BORDERS).is_some_and(|rest| rest.ends_with(BORDERS))
}

fn unquoted(text: &str) -> Option<&str> {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote));
    inside('"').or_else(|| inside('\''))
}
