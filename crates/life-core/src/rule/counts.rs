//! Reads and spells rules as neighbor counts, like `B3/S23`, `23/3`, `B2/S34H`, `B2-a/S12` and `B2o/S2m34H`.

use std::fmt;

use super::error::Problem;
use super::hensel;
use super::truth_table::{ALL_LIVE, Arrangement, CENTER, HEXAGONAL, MOORE, TruthTable, VON_NEUMANN};

pub(super) const SEPARATORS: [char; 2] = ['/', '_'];

/// A count of live neighbors, narrowed to some shapes or to all but some.
struct Term {
    count: u32,
    negated: bool,
    /// The members of the shapes that its letters name.
    listed: Vec<Arrangement>,
}

impl Term {
    fn matches(&self, neighbors: Arrangement) -> bool {
        let is_listed = || self.listed.contains(&neighbors);
        neighbors.count_ones() == self.count && (self.listed.is_empty() || is_listed() != self.negated)
    }
}

/// Whether lower-case `text` is meant as counts, not as a name.
pub(super) fn resembles(text: &str) -> bool {
    let is_counts = |c: char| c.is_ascii_digit() || SEPARATORS.contains(&c);
    text.trim_start_matches(['b', 's']).chars().next().is_none_or(is_counts) || text.contains('/')
}

/// Reads lower-case `text` that has no blanks. Also gives the neighbors that it counts.
pub(super) fn parse(text: &str) -> Result<(TruthTable, Arrangement), Problem> {
    let (text, neighborhood) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(rest), _) => (rest, VON_NEUMANN),
        (_, Some(rest)) => (rest, HEXAGONAL),
        _ => (text, MOORE),
    };
    let (birth, survival) = halves(text)?;
    let (birth, survival) = (terms(birth, neighborhood)?, terms(survival, neighborhood)?);
    let table = TruthTable::from_fn(|arrangement| {
        let terms = if arrangement & CENTER == 0 { &birth } else { &survival };
        terms.iter().any(|term| term.matches(arrangement & neighborhood))
    });
    Ok((table, neighborhood))
}

/// The birth half and the survival half, without their letters `b` and `s`.
fn halves(text: &str) -> Result<(&str, &str), Problem> {
    let (first, second) = match text.split(SEPARATORS).collect::<Vec<_>>()[..] {
        [first, second] => (first, second),
        [whole] => whole.split_at(whole.rfind(['b', 's']).ok_or(Problem::Halves)?),
        _ => return Err(Problem::Halves),
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

fn terms(mut half: &str, neighborhood: Arrangement) -> Result<Vec<Term>, Problem> {
    let mut terms = Vec::new();
    while let Some(first) = half.chars().next() {
        let count = first.to_digit(10).ok_or(Problem::ExpectedCount(first))?;
        let (shapes, rest) = half[1..].split_at(half[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(half.len() - 1));
        terms.push(term(count, shapes, neighborhood)?);
        half = rest;
    }
    Ok(terms)
}

fn term(count: u32, shapes: &str, neighborhood: Arrangement) -> Result<Term, Problem> {
    let neighbors = neighborhood.count_ones();
    if count > neighbors {
        return Err(Problem::CountTooHigh { count, neighbors });
    }
    if let Some(stray) = shapes.chars().find(|&c| matches!(c, 'b' | 's') || !(c == '-' || c.is_ascii_alphabetic())) {
        return Err(Problem::ExpectedCount(stray));
    }
    if neighborhood == VON_NEUMANN && !shapes.is_empty() {
        return Err(Problem::LettersWithV);
    }
    let letters = shapes.strip_prefix('-').unwrap_or(shapes);
    if shapes == "-" {
        return Err(Problem::LoneMinus);
    }
    let mut listed = Vec::new();
    for letter in letters.chars() {
        let shape = hensel::shapes(count, neighborhood).find(|&(known, _)| known == letter);
        let (_, member) = shape.ok_or(Problem::NoSuchShape { count, letter, neighborhood })?;
        listed.extend(hensel::images(member, neighborhood));
    }
    Ok(Term { count, negated: letters != shapes, listed })
}

/// The parts of a canonical spelling. It prints as `B2/S34H`.
pub(super) struct Counts {
    pub(super) birth: String,
    pub(super) survival: String,
    /// `V`, `H` or nothing.
    pub(super) neighborhood: &'static str,
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B{}/S{}{}", self.birth, self.survival, self.neighborhood)
    }
}

/// Whom a spelling is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    /// It has no hexagonal letters.
    Golly,
    People,
}

/// The canonical spelling, if counts and letters over one of these `neighborhoods` can express `table`.
pub(super) fn spell(table: &TruthTable, neighborhoods: &[Arrangement], audience: Audience) -> Option<Counts> {
    let guess = |neighbors, spell_half: fn(&TruthTable, Arrangement, Arrangement) -> String| {
        let neighborhood = match neighbors {
            VON_NEUMANN => "V",
            HEXAGONAL => "H",
            _ => "",
        };
        Counts { birth: spell_half(table, 0, neighbors), survival: spell_half(table, CENTER, neighbors), neighborhood }
    };
    let has_letters =
        |&neighbors: &Arrangement| neighbors == MOORE || neighbors == HEXAGONAL && audience == Audience::People;
    let totalistic = neighborhoods.iter().map(|&neighbors| guess(neighbors, spell_counts));
    let isotropic = neighborhoods.iter().copied().filter(has_letters).map(|neighbors| guess(neighbors, spell_letters));
    // Each guess samples the table, so it is right only if it reads back as the whole table.
    let reads_back =
        |guess: &Counts| parse(&guess.to_string().to_ascii_lowercase()).is_ok_and(|(read, _)| read == *table);
    totalistic.chain(isotropic).find(reads_back)
}

fn spell_counts(table: &TruthTable, center: Arrangement, neighborhood: Arrangement) -> String {
    let counts = (0..=neighborhood.count_ones()).filter(|&count| lives_with(table, center, neighborhood, count));
    counts.map(|count| count.to_string()).collect()
}

/// The verdict on one arrangement of `count` live neighbors.
fn lives_with(table: &TruthTable, center: Arrangement, neighborhood: Arrangement, count: u32) -> bool {
    let sample = (0..=ALL_LIVE).find(|neighbors| neighbors & !neighborhood == 0 && neighbors.count_ones() == count);
    sample.is_some_and(|neighbors| table.lives(center | neighbors))
}

fn spell_letters(table: &TruthTable, center: Arrangement, neighborhood: Arrangement) -> String {
    (0..=neighborhood.count_ones()).map(|count| spell_shapes(table, center, neighborhood, count)).collect()
}

/// A count with the shorter of its two lists of letters. By custom a tie goes to the minus only if hexagonal.
fn spell_shapes(table: &TruthTable, center: Arrangement, neighborhood: Arrangement, count: u32) -> String {
    let letters = |lives| -> String {
        let shapes = hensel::shapes(count, neighborhood);
        shapes.filter(|(_, member)| table.lives(center | member) == lives).map(|shape| shape.0).collect()
    };
    let (kept, dropped) = (letters(true), letters(false));
    if kept.is_empty() && dropped.is_empty() {
        if lives_with(table, center, neighborhood, count) { count.to_string() } else { String::new() }
    } else if kept.is_empty() {
        String::new()
    } else if dropped.is_empty() {
        count.to_string()
    } else if kept.len() <= dropped.len() + usize::from(neighborhood == MOORE) {
        format!("{count}{kept}")
    } else {
        format!("{count}-{dropped}")
    }
}
