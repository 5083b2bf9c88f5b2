//! Reads a pair of coordinates as programs write them, people type them and spreadsheets export them.

use crate::error::Cause;
use crate::text::{self, Excerpt};

/// Spreadsheets round whole numbers from this size on, when they show them with an exponent.
const LEAST_ROUNDED: u64 = 100_000_000_000;
/// Every line costs a step for each column, however short it is.
const WIDEST_TABLE: usize = 100;

/// The two numbers of a line such as `3,-4`, `3 -4`, `"3";"-4";` or `(3, -4)`.
pub(crate) fn pair(line: &str) -> Result<(i64, i64), (&str, Cause)> {
    Columns::PAIR.read(line)
}

/// Which of a table's columns hold the coordinates.
pub(crate) struct Columns {
    x: usize,
    y: usize,
    count: usize,
}

impl Columns {
    pub(super) const PAIR: Self = Self { x: 0, y: 1, count: 2 };
    pub(super) const WITH_STATE: Self = Self { x: 0, y: 1, count: 3 };

    /// The columns below a header such as `x,y` or `id;Y;X`.
    pub(crate) fn named_by(header: &str) -> Option<Self> {
        let position = |name| fields(header).position(|field| field.eq_ignore_ascii_case(name));
        let (x, y) = (position("x")?, position("y")?);
        let (last, _) = fields(header).enumerate().filter(|(_, field)| !field.is_empty()).last()?;
        // Three or more words with only spaces between them are a sentence.
        (last < 2 || header.contains([',', ';', '\t']) && last < WIDEST_TABLE).then_some(Self { x, y, count: last + 1 })
    }

    pub(super) fn has_others(&self) -> bool {
        self.count > 2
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
            Some(extra) if self.has_others() => Err((extra, Cause::unexpected(extra, "the end of the line"))),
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
