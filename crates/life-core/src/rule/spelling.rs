//! Tells which family a rule's text belongs to, and prints any rule.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::counts::Audience;
use super::error::{Problem, RuleError};
use super::file::{self, RuleFile};
use super::larger_than_life::LargerThanLife;
use super::map::HexagonalOrder;
use super::truth_table::{Arrangement, HEXAGONAL, MOORE, TruthTable, VON_NEUMANN};
use super::von_neumann::VonNeumann;
use super::{Family, Grid, Overlay, Rule};
use super::{counts, generations, grid_suffix, larger_than_life, map, names, unsupported, wolfram};

/// How Conway's rule is spelled before a [`Suffix`].
const LIFE: &str = "Life";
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

impl Suffix {
    fn on(self, table: TruthTable, neighbors: Arrangement) -> Result<Rule, Problem> {
        let family = match self {
            Self::Overlay(overlay) => Family::Overlay { overlay, neighbors },
            Self::Investigator => Family::Investigator { neighbors },
        };
        Rule::on_steady_base(family, table)
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (transitions, suffix) = split_grid(text);
        let rule = match parse_transitions(transitions) {
            Ok(rule) => add_grid(rule, &suffix),
            // The name may be that of a file, but the grid is wrong either way.
            Err(problem) if problem.is_unknown_name() => grid_suffix::parse(&suffix).and(Err(problem)),
            Err(problem) => Err(problem),
        };
        rule.map_err(|problem| RuleError::new(text, problem))
    }
}

impl Rule {
    /// The name of the rule file that `text` means if there is such a file, and the grid that `text` puts it on.
    ///
    /// Any text but a notation of Golly's may name a file, even `Maze` or `B3/S23Foo`. The name has no blank, colon
    /// or control character, but it may have slashes.
    pub fn file_name(text: &str) -> Option<(&str, Option<Grid>)> {
        let (name, suffix) = split_grid(text);
        let needs_letters = |rule: Self| rule.is_hexagonal() && rule.to_string() != format!("{rule:#}");
        let is_free = file::is_name(name)
            && parse_notation(name).ok().is_none_or(|rule| map::digits(name).is_none() && needs_letters(rule));
        is_free.then_some(name).zip(grid_suffix::parse(&suffix).ok())
    }
}

/// The trimmed text before the colon, and that after it without blanks. A time, as in `9:43 at Knight`, is not split.
fn split_grid(text: &str) -> (&str, String) {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut splits = text.match_indices(':').map(|(colon, _)| (text[..colon].trim(), &text[colon + 1..]));
    let split = splits.find(|(before, after)| !(before.chars().all(is_digit) && after.starts_with(is_digit)));
    let (transitions, suffix) = split.unwrap_or((text.trim(), ""));
    (transitions, suffix.split_whitespace().collect())
}

fn add_grid(rule: Rule, suffix: &str) -> Result<Rule, Problem> {
    let grid = match rule.family {
        Family::LargerThanLife(_) => grid_suffix::parse_with_least_side(suffix, 1)?,
        _ => grid_suffix::parse(suffix)?,
    };
    rule.on_grid(grid)
}

/// A notation comes first, since a name that is matched loosely can look like one: `2_2k` is not `22k`.
fn parse_transitions(text: &str) -> Result<Rule, Problem> {
    let compact: String = text.split_whitespace().collect();
    let problem = match parse_notation(&compact) {
        Ok(rule) => return Ok(rule),
        Err(problem) => problem,
    };
    let lower = compact.to_ascii_lowercase();
    if let Some((_, spelling)) = names::entry(text)? {
        built_in(spelling).map_or_else(|| parse_notation(spelling), Ok)
    } else if let Some((base, suffix)) = split_suffix(text) {
        parse_on_named_base(base.trim_end(), suffix)
    } else if let Some(spelling) = larger_than_life::from_catagolue(&lower) {
        parse_notation(&spelling?)
    } else if let Some(family) = unsupported::family(&lower) {
        Err(Problem::Unsupported(family))
    } else {
        let may_be_name = matches!(problem, Problem::UnknownName | Problem::Halves);
        let nearest = if may_be_name { names::nearest(text) } else { Vec::new() };
        Err(if nearest.is_empty() { problem } else { Problem::Misspelled(nearest) })
    }
}

/// A rule whose only spelling is its name.
fn built_in(name: &str) -> Option<Rule> {
    let family = match name {
        "WireWorld" => Family::File(RuleFile::wireworld()),
        _ => Family::VonNeumann(VonNeumann::ALL.into_iter().find(|rule| rule.name() == name)?),
    };
    Some(Rule::on_plane(family, TruthTable::ALL_DEAD))
}

/// Reads text that has no blanks.
fn parse_notation(text: &str) -> Result<Rule, Problem> {
    if let Some((base, suffix)) = split_suffix(text) {
        let (table, neighbors) = if base.eq_ignore_ascii_case(LIFE) {
            (TruthTable::LIFE, MOORE)
        } else {
            parse_life_like(base, HexagonalOrder::TopDown)?
        };
        suffix.on(table, neighbors)
    } else if larger_than_life::resembles(&text.to_ascii_lowercase()) {
        let rule = Arc::new(LargerThanLife::parse(text)?);
        Ok(Rule::on_plane(Family::LargerThanLife(rule), TruthTable::ALL_DEAD))
    } else if let Some(parsed) = generations::parse(text) {
        let (table, states) = parsed?;
        Ok(Rule::on_plane(if states == 2 { Family::LifeLike } else { Family::Generations { states } }, table))
    } else {
        let (table, _) = parse_life_like(text, HexagonalOrder::BottomUp)?;
        Ok(Rule::life_like(table))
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
        end.eq_ignore_ascii_case(word).then_some((base, suffix))
    })
}

/// With no name at all, the base is Conway's rule.
fn parse_on_named_base(base: &str, suffix: Suffix) -> Result<Rule, Problem> {
    if split_suffix(base).is_some() {
        return Err(Problem::BaseNotLifeLike);
    }
    let base = if base.is_empty() { Rule::LIFE } else { parse_transitions(base)? };
    if !base.is_life_like() {
        return Err(Problem::BaseNotLifeLike);
    }
    suffix.on(base.written_table, neighbors_as_printed(&base.written_table))
}

/// The truth table, and the neighbors that its spelling names.
fn parse_life_like(text: &str, order: HexagonalOrder) -> Result<(TruthTable, Arrangement), Problem> {
    let lower = text.to_ascii_lowercase();
    if let Some(digits) = map::digits(text) {
        map::parse(digits, order)
    } else if let Some(number) = lower.strip_prefix('w').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        Ok((wolfram::parse(number)?, MOORE))
    } else if counts::resembles(&lower) {
        counts::parse(&lower)
    } else {
        Err(Problem::UnknownName)
    }
}

/// The neighbors that the canonical spelling of a Life-like rule names.
pub(super) fn neighbors_as_printed(table: &TruthTable) -> Arrangement {
    let parsed = parse_life_like(&spell_life_like(table, Audience::Golly), HexagonalOrder::BottomUp);
    parsed.expect("a canonical spelling reads back").1
}

fn spell_life_like(table: &TruthTable, audience: Audience) -> String {
    counts::spell(table, &[MOORE, VON_NEUMANN, HEXAGONAL], audience)
        .map(|counts| counts.to_string())
        .or_else(|| wolfram::spell(table))
        .unwrap_or_else(|| map::spell(table, table.least_neighborhood(), HexagonalOrder::BottomUp))
}

/// The base of a History, Super or Investigator rule. Its spelling has to name the right `neighbors`.
fn spell_base(table: &TruthTable, neighbors: Arrangement, audience: Audience) -> String {
    match counts::spell(table, &[neighbors], audience) {
        Some(_) if *table == TruthTable::LIFE => LIFE.to_owned(),
        Some(counts) => counts.to_string(),
        None => map::spell(table, neighbors, HexagonalOrder::TopDown),
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let audience = if f.alternate() { Audience::People } else { Audience::Golly };
        let transitions = match self.family {
            Family::LifeLike => spell_life_like(&self.written_table, audience),
            Family::Overlay { overlay, neighbors } => {
                format!("{}{overlay}", spell_base(&self.written_table, neighbors, audience))
            }
            Family::Investigator { neighbors } => spell_base(&self.written_table, neighbors, audience) + INVESTIGATOR,
            Family::Generations { states } => generations::spell(&self.written_table, states, audience),
            Family::LargerThanLife(ref rule) => rule.to_string(),
            Family::VonNeumann(rule) => rule.name().to_owned(),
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
