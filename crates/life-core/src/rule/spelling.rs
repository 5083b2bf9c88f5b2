//! Tells which family a rule's text belongs to, and prints any rule.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::error::{Problem, RuleError};
use super::file::RuleFile;
use super::larger_than_life::LargerThanLife;
use super::map::HexagonalOrder;
use super::truth_table::{Arrangement, HEXAGONAL, MOORE, TruthTable, VON_NEUMANN};
use super::{Family, Overlay, Rule, counts, generations, grid_suffix, larger_than_life, map, names, wolfram};

const INVESTIGATOR: &str = "Investigator";

/// A word that can follow a Life-like rule.
#[derive(Clone, Copy)]
enum Suffix {
    Overlay(Overlay),
    Investigator,
}

const SUFFIXES: [(&str, Suffix); 3] = [
    ("History", Suffix::Overlay(Overlay::History)),
    ("Super", Suffix::Overlay(Overlay::Super)),
    (INVESTIGATOR, Suffix::Investigator),
];

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let compact: String = text.split_whitespace().collect();
        let (transitions, suffix) = compact.split_once(':').unwrap_or((&compact, ""));
        match parse_transitions(transitions) {
            Ok(rule) => add_grid(rule, suffix).map_err(|problem| RuleError::new(text, problem)),
            Err(problem) => Err(match grid_suffix::parse(suffix) {
                Ok(grid) => RuleError::new(text, problem).perhaps_a_file(text, grid),
                Err(in_suffix) if problem.is_unknown_name() => RuleError::new(text, in_suffix),
                Err(_) => RuleError::new(text, problem),
            }),
        }
    }
}

fn add_grid(rule: Rule, suffix: &str) -> Result<Rule, Problem> {
    let grid = match rule.family {
        Family::LargerThanLife(_) => grid_suffix::parse_with_least_side(suffix, 1)?,
        _ => grid_suffix::parse(suffix)?,
    };
    rule.on_grid(grid)
}

fn parse_transitions(text: &str) -> Result<Rule, Problem> {
    let text = names::spelling(text).unwrap_or(text);
    let lower = text.to_ascii_lowercase();
    if text == names::WIREWORLD {
        Ok(Rule::on_plane(Family::File(RuleFile::wireworld()), TruthTable::ALL_DEAD))
    } else if let Some(family) = unsupported_family(&lower) {
        Err(Problem::Unsupported(family))
    } else if let Some((base, suffix)) = split_suffix(text) {
        parse_on_base(base, suffix)
    } else if larger_than_life::resembles(&lower) {
        let rule = Arc::new(LargerThanLife::parse(text)?);
        Ok(Rule::on_plane(Family::LargerThanLife(rule), TruthTable::ALL_DEAD))
    } else if let Some(parsed) = generations::parse(text) {
        let (table, states) = parsed?;
        Ok(Rule::on_plane(if states == 2 { Family::LifeLike } else { Family::Generations { states } }, table))
    } else {
        let (table, _) = parse_life_like(text, HexagonalOrder::BottomUp)?;
        Ok(Rule::on_plane(Family::LifeLike, table))
    }
}

/// The family that lower-case `text` is spelled as, if it is one that is not run.
fn unsupported_family(text: &str) -> Option<&'static str> {
    let is_counts = counts::resembles(text) && map::digits(text).is_none();
    let has_suffix = |suffix: &str| {
        // X, Y and Z are the counts from 10 to 12.
        let ends_counts = |c: char| c.is_ascii_digit() || "xyzs/".contains(c);
        is_counts && text.strip_suffix(suffix).is_some_and(|counts| counts.ends_with(ends_counts))
    };
    if text.contains('|') {
        Some("alternating")
    } else if text.starts_with("3d") {
        Some("three-dimensional")
    } else if after_letter(text, 'm').is_some() || text.starts_with("ms,d") {
        Some("Margolus")
    } else if ["l", "le", "lv", "li", "lo", "lb", "lr"].into_iter().any(has_suffix) {
        Some("triangular")
    } else {
        has_suffix("ht").then_some("hexagonal tripod")
    }
}

/// The base of a History, Super or Investigator rule, and which of them it is.
fn split_suffix(text: &str) -> Option<(&str, Suffix)> {
    // The digits of a MAP rule can end in any letters.
    if map::digits(text).is_some_and(map::is_whole) {
        return None;
    }
    SUFFIXES.into_iter().find_map(|(word, suffix)| {
        let (base, end) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
        (end.eq_ignore_ascii_case(word) && !base.is_empty()).then_some((base, suffix))
    })
}

fn parse_on_base(base: &str, suffix: Suffix) -> Result<Rule, Problem> {
    let base = names::spelling(base).unwrap_or(base);
    let (table, neighbors) = match parse_life_like(base, HexagonalOrder::TopDown) {
        Ok(parsed) => parsed,
        Err(_) if split_suffix(base).is_some() => return Err(Problem::BaseNotLifeLike),
        Err(_) => match parse_transitions(base)? {
            rule if rule.is_life_like() => (rule.written_table, neighbors_as_printed(&rule.written_table)),
            _ => return Err(Problem::BaseNotLifeLike),
        },
    };
    let family = match suffix {
        Suffix::Overlay(overlay) => Family::Overlay { overlay, neighbors },
        Suffix::Investigator => Family::Investigator { neighbors },
    };
    Rule::on_steady_base(family, table)
}

/// The truth table, and the neighbors that its spelling names.
fn parse_life_like(text: &str, order: HexagonalOrder) -> Result<(TruthTable, Arrangement), Problem> {
    let lower = text.to_ascii_lowercase();
    if let Some(digits) = map::digits(text) {
        map::parse(digits, order)
    } else if let Some(number) = after_letter(&lower, 'w') {
        Ok((wolfram::parse(number)?, MOORE))
    } else if counts::resembles(&lower) {
        counts::parse(&lower)
    } else if names::is_von_neumanns(text) {
        Err(Problem::VonNeumanns)
    } else {
        Err(names::nearest(text).map_or(Problem::UnknownName, Problem::Misspelled))
    }
}

/// What follows a leading `letter`, if that starts with a digit.
fn after_letter(text: &str, letter: char) -> Option<&str> {
    text.strip_prefix(letter).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The neighbors that the canonical spelling of a Life-like rule names.
pub(super) fn neighbors_as_printed(table: &TruthTable) -> Arrangement {
    let parsed = parse_life_like(&spell_life_like(table), HexagonalOrder::BottomUp);
    parsed.expect("a canonical spelling reads back").1
}

fn spell_life_like(table: &TruthTable) -> String {
    counts::spell(table, &[MOORE, VON_NEUMANN, HEXAGONAL])
        .map(|counts| counts.to_string())
        .or_else(|| wolfram::spell(table))
        .unwrap_or_else(|| map::spell(table, table.least_neighborhood(), HexagonalOrder::BottomUp))
}

/// The base of a History, Super or Investigator rule. Its spelling has to name the right `neighbors`.
fn spell_base(table: &TruthTable, neighbors: Arrangement) -> String {
    match counts::spell(table, &[neighbors]) {
        Some(_) if *table == TruthTable::LIFE => "Life".to_owned(),
        Some(counts) => counts.to_string(),
        None => map::spell(table, neighbors, HexagonalOrder::TopDown),
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let transitions = match self.family {
            Family::LifeLike => spell_life_like(&self.written_table),
            Family::Overlay { overlay, neighbors } => {
                format!("{}{overlay}", spell_base(&self.written_table, neighbors))
            }
            Family::Investigator { neighbors } => spell_base(&self.written_table, neighbors) + INVESTIGATOR,
            Family::Generations { states } => generations::spell(&self.written_table, states),
            Family::LargerThanLife(ref rule) => rule.to_string(),
            Family::File(ref file) => file.name().to_owned(),
        };
        let suffix = self.grid.map(|grid| format!(":{grid}")).unwrap_or_default();
        f.pad(&(transitions + &suffix))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lowered = if self.grid.is_some_and(|grid| grid.is_lowered()) { ", lowered" } else { "" };
        write!(f, "Rule({self}{lowered})")
    }
}
