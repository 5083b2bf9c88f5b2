//! Reads a pair of coordinates as programs write them, people type them and spreadsheets export them.

use crate::error::Cause;
use crate::text::{self, Excerpt};

/// Spreadsheets round whole numbers from this size on, when they show them with an exponent.
const LEAST_ROUNDED: u64 = 100_000_000_000;
/// Every line costs a step for each column, however short it is.
const WIDEST_TABLE: usize = 100;
/// A header is looked for this far down.
const MOST_TITLE_LINES: usize = 1_000;

const STATE_NAMES: [&str; 7] = ["state", "alive", "live", "is_alive", "isalive", "status", "value"];
const TIME_NAMES: [&str; 7] = ["generation", "gen", "step", "tick", "frame", "time", "t"];
/// Columns that number the rows, perhaps from 0.
const INDEX_NAMES: [&str; 8] = ["", "#", "id", "index", "i", "n", "no", "Unnamed: 0"];

/// The two numbers of a line such as `3,-4`, `3 -4`, `"3";"-4";` or `(3, -4)`.
pub(crate) fn pair(line: &str) -> Result<(i64, i64), (&str, Cause)> {
    Columns::PAIR.read(line)
}

/// The line of a table that names its columns, such as `x,y` or `id;Y;X;state`.
pub(crate) struct Header<'a> {
    pub(super) line: &'a str,
    pub(super) columns: Columns,
}

impl<'a> Header<'a> {
    /// The header, if one stands above the first cell. NumPy writes it behind a `#`, right above the rows.
    pub(crate) fn find(text: &'a str) -> Option<Self> {
        let lines = text::filled_lines(text).take(MOST_TITLE_LINES).take_while(|line| pair(line).is_err());
        let may_name_y = |line: &&str| memchr::memchr2(b'y', b'Y', line.as_bytes()).is_some();
        lines.filter(may_name_y).filter(|line| !line.starts_with('!')).find_map(|line| {
            let names = line.strip_prefix("# ").unwrap_or(line);
            let columns = Columns::named_by(names)?;
            let first_row = text::filled_lines(text::after_part(text, line)).next();
            let is_header = !line.starts_with('#') || first_row.is_some_and(|row| columns.read(row).is_ok());
            is_header.then_some(Self { line: names, columns })
        })
    }

    pub(super) fn has_unread_columns(&self) -> bool {
        self.columns.count > 2 + usize::from(self.columns.state.is_some())
    }

    /// The name of an unread column by which two rows seem to be of different generations, or one of them dead.
    pub(super) fn doubtful_column(&self, row: &str, other_row: &str) -> Option<&'a str> {
        let columns = fields(self.line).zip(fields(row).zip(fields(other_row))).enumerate();
        let mut unread = columns.filter(|&(column, _)| !self.columns.reads(column)).map(|(_, column)| column);
        let (name, _) = unread.find(|&(name, (value, other))| {
            let has_dead_cell = !is_any_of(name, &INDEX_NAMES) && [value, other].map(state).contains(&Some(0));
            value != other && (has_dead_cell || is_any_of(name, &TIME_NAMES))
        })?;
        Some(name)
    }
}

/// Which of a table's columns hold the coordinates and the state.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    x: usize,
    y: usize,
    pub(super) state: Option<usize>,
    count: usize,
}

impl Columns {
    pub(super) const PAIR: Self = Self { x: 0, y: 1, state: None, count: 2 };
    pub(super) const WITH_STATE: Self = Self { x: 0, y: 1, state: Some(2), count: 3 };

    fn named_by(header: &str) -> Option<Self> {
        let position = |name: &&str| fields(header).position(|field| field.eq_ignore_ascii_case(name));
        let (x, y, state) = (position(&"x")?, position(&"y")?, STATE_NAMES.iter().find_map(position));
        let (last, _) = fields(header).enumerate().filter(|(_, field)| !field.is_empty()).last()?;
        // Any further word with only spaces around it makes a sentence.
        let is_table = header.contains([',', ';', '\t']) || last < 2 + usize::from(state.is_some());
        (is_table && last < WIDEST_TABLE).then_some(Self { x, y, state, count: last + 1 })
    }

    fn reads(&self, column: usize) -> bool {
        [Some(self.x), Some(self.y), self.state].contains(&Some(column))
    }

    /// The x and y on a line. An error comes with the part of the line that caused it.
    pub(super) fn read<'a>(&self, line: &'a str) -> Result<(i64, i64), (&'a str, Cause)> {
        let (mut fields, mut pair) = (fields(line), (0, 0));
        for column in 0..self.count {
            let field = fields.next().unwrap_or(&line[line.len()..]);
            if column == self.x {
                pair.0 = coordinate(field).map_err(|cause| (field, cause))?;
            } else if column == self.y {
                pair.1 = coordinate(field).map_err(|cause| (field, cause))?;
            }
        }
        match fields.find(|field| !field.is_empty()) {
            Some(extra) if self.count > 2 => Err((extra, Cause::unexpected(extra, "the end of the line"))),
            Some(extra) => Err((extra, Cause::unexpected(extra, "only two numbers on a line, x and y"))),
            None => Ok(pair),
        }
    }
}

/// The fields of a line, without their quotes. Blanks part them only where nothing else does.
pub(crate) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let line = unwrapped(line, '(', ')').or_else(|| unwrapped(line, '[', ']')).unwrap_or(line);
    let separator = [';', ','].into_iter().find(|&separator| line.contains(separator));
    line.split(move |character: char| separator.map_or(character.is_whitespace(), |separator| character == separator))
        .filter(move |field| separator.is_some() || !field.is_empty())
        .map(|field| field.trim_matches(|character: char| character == '"' || character.is_whitespace()))
}

/// The inside of brackets that enclose a whole line. `(3),(4)` has none: it is an accountant's -3,-4.
fn unwrapped(line: &str, open: char, close: char) -> Option<&str> {
    line.trim_end_matches(',').strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close))
}

/// The state that a field gives, as a number or as a word such as `TRUE`.
pub(super) fn state(field: &str) -> Option<u64> {
    if is_any_of(field, &["true", "yes", "on", "alive", "live"]) {
        Some(1)
    } else if is_any_of(field, &["false", "no", "off", "dead"]) {
        Some(0)
    } else {
        coordinate(field).ok()?.try_into().ok()
    }
}

fn is_any_of(field: &str, words: &[&str]) -> bool {
    words.iter().any(|word| field.eq_ignore_ascii_case(word))
}

fn coordinate(field: &str) -> Result<i64, Cause> {
    field.parse().or_else(|_| if field.is_empty() { Err(Cause::MissingNumber) } else { spreadsheet_number(field) })
}

/// A whole number written as `12.0`, `1.2E+01` or with a typographic minus. It is worked out exactly, without floats.
fn spreadsheet_number(field: &str) -> Result<i64, Cause> {
    let not_whole = || Cause::unexpected(field, "a whole number, as in 3,-4");
    let (sign, unsigned) = match field.strip_prefix(['-', '\u{2212}']) {
        Some(unsigned) => (-1, unsigned),
        None => (1, field.strip_prefix('+').unwrap_or(field)),
    };
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let is_digits = |part| text::split_while(part, |character| character.is_ascii_digit()).1.is_empty();
    let exponent: u8 = exponent.parse().map_err(|_| not_whole())?;
    let (moved, left) = fraction.split_at_checked(fraction.len().min(exponent.into())).ok_or_else(not_whole)?;
    // In much of the world, 1.000 is a thousand.
    let may_be_grouped = fraction.len() == 3 && mantissa == unsigned && whole != "0";
    if whole.is_empty() || !is_digits(whole) || !is_digits(fraction) || left.contains(|c| c != '0') || may_be_grouped {
        return Err(not_whole());
    }
    let zeros = usize::from(exponent) - moved.len();
    let mut digits = whole.bytes().chain(moved.bytes()).chain(std::iter::repeat_n(b'0', zeros));
    let value = digits
        .try_fold(0i64, |value, digit| value.checked_mul(10)?.checked_add(sign * i64::from(digit - b'0')))
        .ok_or_else(|| Cause::CoordinateTooLarge(Excerpt::of(field)))?;
    if zeros > 0 && value.unsigned_abs() >= LEAST_ROUNDED {
        return Err(Cause::Rounded(Excerpt::of(field)));
    }
    Ok(value)
}
