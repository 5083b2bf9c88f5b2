//! Writes numbers of any size so that people can read them.

use std::time::Duration;

use life_core::{Bounds, Int};

/// The most digits that are worth reading one by one: 2^64 has 20.
const EXACT_DIGITS: usize = 21;

/// Four digits need no comma.
fn within(value: &Int, exact_digits: usize) -> String {
    if value.abs() < 10_000.into() { value.to_string() } else { value.abbreviated(exact_digits) }
}

/// `1234`, `12,345`, and past [`EXACT_DIGITS`], `1.606e60`.
pub fn readable(value: &Int) -> String {
    within(value, EXACT_DIGITS)
}

/// Like [`readable`], in at most eleven characters for values of up to 100 digits.
pub fn brief(value: &Int) -> String {
    within(value, 8)
}

/// Like [`readable`] but without commas, which would blur a pair of coordinates.
pub fn coordinate(value: &Int) -> String {
    readable(value).replace(',', "")
}

/// A power of two, as a number while that is short.
pub fn power_of_two(exponent: u32) -> String {
    if exponent <= 12 { (1 << exponent).to_string() } else { format!("2^{exponent}") }
}

/// `1 cell`, `5 cells`.
pub fn count(amount: &Int, noun: &str) -> String {
    format!("{} {noun}{}", readable(amount), if *amount == Int::from(1) { "" } else { "s" })
}

/// `36 x 9`.
pub fn size(bounds: &Bounds) -> String {
    format!("{} x {}", readable(&bounds.width()), readable(&bounds.height()))
}

/// A count in at most six characters, if it has up to 100 digits: `999999`, `1.2e6`.
pub fn compact(value: &Int) -> String {
    let digits = value.to_string();
    if digits.len() <= 6 { digits } else { format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1) }
}

/// `just now`, `5 min ago`, `3 days ago`.
pub fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// The labels of an axis, all in one form and of at most `width` characters. If any is too long, the zeros that all end
/// in become an exponent. One that is still too long keeps its last digits, since those tell it from its neighbors.
pub fn labels(values: &[Int], width: usize, ellipsis: char) -> Vec<String> {
    let wholes: Vec<String> = values.iter().map(Int::to_string).collect();
    let is_too_long = wholes.iter().any(|whole| whole.len() > width);
    let zeros =
        wholes.iter().filter(|whole| *whole != "0").map(|whole| whole.len() - whole.trim_end_matches('0').len());
    let exponent = zeros.min().filter(|zeros| is_too_long && *zeros >= 3);
    let label = |whole: String| {
        let short = match exponent {
            Some(zeros) if whole != "0" => format!("{}e{zeros}", &whole[..whole.len() - zeros]),
            _ => whole,
        };
        if short.len() <= width { short } else { format!("{ellipsis}{}", &short[short.len() + 1 - width..]) }
    };
    wholes.into_iter().map(label).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_then_shortened() {
        assert_eq!(readable(&1103.into()), "1103");
        assert_eq!(readable(&(-166_713).into()), "-166,713");
        assert_eq!(readable(&(Int::from(1) << 200)), "1.606e60");
        assert_eq!(brief(&1_000_000_000_000_i64.into()), "1e12");
    }

    #[test]
    fn the_labels_of_an_axis_have_one_form_and_keep_the_digits_that_change() {
        let labels = |values: [i64; 3]| labels(&values.map(Int::from), 6, '…');
        assert_eq!(labels([-10_000, 0, 10_000]), ["-10000", "0", "10000"]);
        assert_eq!(labels([-100_000, 0, 100_000]), ["-1e5", "0", "1e5"]);
        assert_eq!(labels([500_000, 1_000_000, 1_500_000]), ["5e5", "10e5", "15e5"]);
        assert_eq!(labels([0, 120, 240].map(|near| 100_000_000_000_000 + near)), ["…00000", "…00120", "…00240"]);
        assert_eq!(labels([0, 5, 10].map(|near| (100_000_000 + near) * 1_000_000)), ["…000e6", "…005e6", "…010e6"]);
    }
}
