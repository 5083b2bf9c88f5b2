//! Translates Catagolue's `r5b34t45s34t58` and `r2b0000c0s000150z`, either of which may follow states such as `g4`.

use super::neighborhood::hex_digits;
use super::notation::number;
use crate::rule::error::Problem;

/// The same rule in Golly's notation, if lower-case `text` is meant as one of Catagolue's.
pub(in crate::rule) fn from_catagolue(text: &str) -> Option<Result<String, Problem>> {
    let (states, rest) = text.split_once('r')?;
    let states = if states.is_empty() { 2 } else { number(states.strip_prefix('g')?)? };
    let (range, rest) = rest.split_once('b')?;
    let (range, (births, survivals)) = (number(range)?, rest.split_once('s')?);
    let counts = match (run(births), run(survivals)) {
        (Some(births), Some(survivals)) => Ok(format!("M1,S{survivals},B{births},NM")),
        _ if rest.contains('t') => Err(Problem::CatagolueRuns),
        _ => lists(range, births, survivals),
    };
    Some(counts.map(|counts| format!("R{range},C{states},{counts}")))
}

fn run(text: &str) -> Option<String> {
    let (first, last) = text.split_once('t')?;
    Some(format!("{}..{}", number(first)?, number(last)?))
}

/// Bit `i` of each hexadecimal number is the count `i + 1`. A `z` at the end adds survival with 0.
fn lists(range: u32, births: &str, survivals: &str) -> Result<String, Problem> {
    let length = range.saturating_mul(range.saturating_add(1));
    let list = |text: &str| {
        let digits = hex_digits(text, length)
            .ok_or(Problem::HexDigits { digits: length, place: "after each of b and s, or runs as in r2b5t7s5t9" })?;
        let bits = digits.iter().rev().flat_map(|digit| (0..4).map(move |bit| digit >> bit & 1 == 1));
        let counts = (1..).zip(bits).filter(|&(_, is_set)| is_set).map(|(count, _): (u32, _)| count.to_string());
        Ok(counts.collect::<Vec<_>>().join(","))
    };
    let (survivals, zero) = survivals.strip_suffix('z').map_or((survivals, ""), |digits| (digits, "0,"));
    Ok(format!("S{zero}{},B{}", list(survivals)?, list(births)?))
}
