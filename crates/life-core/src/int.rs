//! An integer of any size, for generations, populations and far coordinates.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, RangeInclusive, Shl, Shr, Sub, SubAssign};
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// Keeps a few typed characters, such as `9^9999999`, from costing minutes of arithmetic.
const MAX_POWER_BITS: u64 = 1 << 16;

/// A signed integer of any size.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Int(BigInt);

/// Why a text is not an [`Int`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseIntError {
    /// The text is not a decimal integer.
    #[error("expected a whole number")]
    NotAnInteger,
    /// The text is none of the spellings of a count.
    #[error("expected a whole number such as 1000, 1,000,000, 1e6 or 2^20")]
    NotACount,
    /// The power is too large to work out.
    #[error("the number is too large")]
    TooLarge,
    /// The text is no count in this range.
    #[error("expected a whole number from {} to {}", .0.start(), .0.end())]
    OutOfRange(RangeInclusive<u64>),
}

impl Int {
    /// Reads a count as people write it: `1000`, `1,000,000`, `1_000`, `1e6`, `2.5e9` or `2^40`.
    pub fn parse_count(text: &str) -> Result<Self, ParseIntError> {
        let text = text.trim();
        if let Some((base, exponent)) = text.split_once('^') {
            return power(&grouped_digits(base)?, &grouped_digits(exponent)?).map(Self);
        }
        let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
            return grouped_digits(text).map(Self);
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))? - fraction.len();
        if exponent.is_negative() {
            return Err(ParseIntError::NotACount);
        }
        Ok(Self(digits(&format!("{whole}{fraction}"))? * power(&10.into(), &exponent)?))
    }

    /// Reads a count with an optional sign, such as `-1e6`.
    pub fn parse_signed_count(text: &str) -> Result<Self, ParseIntError> {
        let text = text.trim();
        let magnitude = Self::parse_count(text.strip_prefix(['+', '-']).unwrap_or(text))?;
        Ok(if text.starts_with('-') { -magnitude } else { magnitude })
    }

    /// Reads a count that has to lie in `range`.
    pub fn parse_count_in(text: &str, range: RangeInclusive<u64>) -> Result<u64, ParseIntError> {
        let count = Self::parse_count(text).ok().and_then(|count| count.to_u64());
        count.filter(|count| range.contains(count)).ok_or(ParseIntError::OutOfRange(range))
    }

    /// `12,345`, or with more digits than `exact_digits`, four significant ones: `1.606e60`.
    pub fn abbreviated(&self, exact_digits: usize) -> String {
        let sign = if self.is_negative() { "-" } else { "" };
        let digits = self.abs().to_string();
        if digits.len() > exact_digits {
            let fraction = digits[1..digits.len().min(4)].trim_end_matches('0');
            let point = if fraction.is_empty() { "" } else { "." };
            return format!("{sign}{}{point}{fraction}e{}", &digits[..1], digits.len() - 1);
        }
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        format!("{sign}{}", groups.join(","))
    }

    /// The value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The nearest float, which is infinite past about 2^1024.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }

    /// How many binary digits the magnitude has; none for zero.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// The magnitude.
    pub fn abs(&self) -> Self {
        Self(self.0.abs())
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Whether this is below 0.
    pub fn is_negative(&self) -> bool {
        self.0.is_negative()
    }

    /// Whether this is odd.
    pub fn is_odd(&self) -> bool {
        self.0.is_odd()
    }

    /// The quotient rounded down and its remainder, unless `divisor` is zero.
    pub fn div_mod_floor(&self, divisor: &Self) -> Option<(Self, Self)> {
        let (quotient, remainder) = (!divisor.is_zero()).then(|| self.0.div_mod_floor(&divisor.0))?;
        Some((Self(quotient), Self(remainder)))
    }

    pub(crate) fn to_i128(&self) -> Option<i128> {
        self.0.to_i128()
    }

    /// One digit of the two's complement form.
    pub(crate) fn bit(&self, index: u32) -> bool {
        self.0.bit(index.into())
    }

    pub(crate) fn power_of_two(exponent: u32) -> Self {
        Self::from(1) << exponent
    }
}

fn digits(text: &str) -> Result<BigInt, ParseIntError> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit())).ok_or(ParseIntError::NotACount)
}

/// Groups must be of three digits, so that a decimal comma, as in `1,5`, is never read as 15.
fn grouped_digits(text: &str) -> Result<BigInt, ParseIntError> {
    let groups: Vec<&str> = text.trim().split([',', '_']).collect();
    if groups[0].is_empty() || groups[1..].iter().any(|group| group.len() != 3) {
        return Err(ParseIntError::NotACount);
    }
    digits(&groups.concat())
}

fn power(base: &BigInt, exponent: &BigInt) -> Result<BigInt, ParseIntError> {
    let exponent = exponent.to_u32().filter(|&exponent| base.bits() * u64::from(exponent) <= MAX_POWER_BITS);
    exponent.map(|exponent| base.pow(exponent)).ok_or(ParseIntError::TooLarge)
}

impl FromStr for Int {
    type Err = ParseIntError;

    /// Reads decimal digits with an optional sign.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().filter(|_| !text.contains('_')).map(Self).ok_or(ParseIntError::NotAnInteger)
    }
}

impl fmt::Display for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

macro_rules! from_primitives {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Int {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }
    )*};
}
from_primitives!(i32, u32, i64, u64, usize, i128, u128);

impl From<&Int> for Int {
    fn from(value: &Int) -> Self {
        value.clone()
    }
}

/// The right-hand side may be anything that converts, so that `&x + 1` and `x - &y` both read naturally.
macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Into<Int>> $operator<T> for Int {
            type Output = Int;
            fn $method(self, other: T) -> Int {
                Int(self.0.$method(other.into().0))
            }
        }
        impl<T: Into<Int>> $operator<T> for &Int {
            type Output = Int;
            fn $method(self, other: T) -> Int {
                Int((&self.0).$method(other.into().0))
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul);

impl<T: Into<Int>> AddAssign<T> for Int {
    fn add_assign(&mut self, other: T) {
        self.0 += other.into().0;
    }
}

impl<T: Into<Int>> SubAssign<T> for Int {
    fn sub_assign(&mut self, other: T) {
        self.0 -= other.into().0;
    }
}

macro_rules! shifts_and_negation {
    ($($operand:ty),*) => {$(
        impl Shl<u32> for $operand {
            type Output = Int;
            fn shl(self, bits: u32) -> Int {
                Int(&self.0 << bits)
            }
        }
        /// Rounds down.
        impl Shr<u32> for $operand {
            type Output = Int;
            fn shr(self, bits: u32) -> Int {
                Int(&self.0 >> bits)
            }
        }
        impl Neg for $operand {
            type Output = Int;
            fn neg(self) -> Int {
                Int(-&self.0)
            }
        }
    )*};
}
shifts_and_negation!(Int, &Int);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_every_spelling() {
        for text in ["1000000", "1,000,000", "1_000_000", "1e6", "1E+6", "0.1e7", "10^6", " 1000 ^ 2 "] {
            assert_eq!(Int::parse_count(text), Ok(1_000_000.into()), "{text}");
        }
        assert_eq!(Int::parse_count("2^200"), Ok(Int::from(1) << 200));
    }

    #[test]
    fn doubtful_counts_are_refused() {
        for text in ["", "-1", "1,5", ",000", "1.5", "1.25e1", "e6", "1e", "1e-3", "2^", "2^2^2", "ten"] {
            assert_eq!(Int::parse_count(text), Err(ParseIntError::NotACount), "{text}");
        }
        assert_eq!(Int::parse_count("9^9999999"), Err(ParseIntError::TooLarge));
    }

    #[test]
    fn a_count_may_have_a_sign_or_a_range() {
        assert_eq!(["-1e3", " +2^3", "7"].map(Int::parse_signed_count), [-1000, 8, 7].map(|count| Ok(count.into())));
        assert_eq!(Int::parse_signed_count("--1"), Err(ParseIntError::NotACount));
        assert_eq!(Int::parse_count_in("1e3", 1..=1000), Ok(1000));
        for text in ["0", "1001", "2^64", "-1"] {
            assert_eq!(Int::parse_count_in(text, 1..=1000), Err(ParseIntError::OutOfRange(1..=1000)));
        }
    }

    #[test]
    fn a_long_number_is_grouped_and_a_longer_one_abbreviated() {
        let written = [7, -1234, 999_999, 1_000_000, -1_230_999].map(|value| Int::from(value).abbreviated(6));
        assert_eq!(written, ["7", "-1,234", "999,999", "1e6", "-1.23e6"]);
    }

    #[test]
    fn shifts_and_division_round_down() {
        assert_eq!(Int::from(-5) >> 1, Int::from(-3));
        assert_eq!(Int::from(-5).div_mod_floor(&3.into()), Some(((-2).into(), 1.into())));
        assert_eq!(Int::from(5).div_mod_floor(&0.into()), None);
    }
}
