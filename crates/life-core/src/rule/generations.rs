//! Generations rules, like `345/2/4`: a cell that does not survive passes through further states before it is dead.

use super::counts::{self, Audience, SEPARATORS};
use super::error::Problem;
use super::map::{self, HexagonalOrder};
use super::truth_table::{HEXAGONAL, MOORE, TruthTable, VON_NEUMANN};

/// The next state of a cell. `lives` says whether the cells in state 1 around it make for a birth or a survival.
pub(crate) fn next_state(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        dying => ((u16::from(dying) + 1) % states) as u8,
    }
}

/// The truth table and the number of states, unless `text` names no number of states.
pub(super) fn parse(text: &str) -> Option<Result<(TruthTable, u16), Problem>> {
    let lower = text.to_ascii_lowercase();
    let (base, states) = match map::digits(text) {
        Some(digits) if map::is_whole(digits) => return None,
        Some(digits) => {
            let (digits, states) = digits.rsplit_once('/').filter(|(digits, _)| map::is_whole(digits))?;
            (map::parse(digits, HexagonalOrder::TopDown), states)
        }
        None => {
            let (counts, states) = split_states(&lower)?;
            (counts::parse(&counts), states)
        }
    };
    Some(base.and_then(|(table, _)| match states.parse() {
        Ok(3..=256) if table.lives(0) => Err(Problem::GenerationsWithB0),
        Ok(states @ 2..=256) => Ok((table, states)),
        _ => Err(Problem::States),
    }))
}

/// The counts of a Life-like rule, and the number of states that stands before or after them.
fn split_states(text: &str) -> Option<(String, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    // Catagolue's `g4b2s345`.
    if let Some(rest) = text.strip_prefix(['g', 'c']).filter(|rest| rest.starts_with(is_digit)) {
        let (states, counts) = rest.split_at(rest.find(|c| !is_digit(c))?);
        let counts = counts.strip_prefix(SEPARATORS).unwrap_or(counts);
        return counts.starts_with(['b', 's']).then(|| (counts.to_owned(), states));
    }
    let without_neighborhood = text.strip_suffix(['v', 'h']).unwrap_or(text);
    let neighborhood = &text[without_neighborhood.len()..];
    let (counts, states) = if text.matches(SEPARATORS).count() == 2 {
        let (counts, states) = without_neighborhood.rsplit_once(SEPARATORS)?;
        (counts, states.strip_prefix(['c', 'g']).unwrap_or(states))
    } else {
        without_neighborhood.rsplit_once('g').filter(|(_, states)| states.starts_with(is_digit))?
    };
    counts::resembles(text).then(|| (format!("{counts}{neighborhood}"), states))
}

pub(super) fn spell(table: &TruthTable, states: u16, audience: Audience) -> String {
    match counts::spell(table, &[MOORE, VON_NEUMANN, HEXAGONAL], audience) {
        Some(counts) => format!("{}/{}/{states}{}", counts.survival, counts.birth, counts.neighborhood),
        None => format!("{}/{states}", map::spell(table, table.least_neighborhood(), HexagonalOrder::TopDown)),
    }
}
