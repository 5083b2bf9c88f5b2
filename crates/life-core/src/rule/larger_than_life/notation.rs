//! Reads and spells `R5,C0,M1,S34..58,B34..45,NM`, HROT's `R5,C2,S33-57,B34-45`, and Evans's `5,34,45,34,58`.

use std::fmt;
use std::iter::Peekable;
use std::str::Split;

use super::neighborhood::hex_digits;
use super::{CountSet, LargerThanLife, Neighborhood};
use crate::rule::error::Problem;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Notation {
    /// One run of survivals and one of births. `M1` counts the middle cell.
    LargerThanLife {
        counts_middle: bool,
    },
    Hrot,
}

impl Notation {
    /// What the written survival counts include for the cell itself.
    fn middle_count(self, neighborhood: &Neighborhood) -> i32 {
        (self == Self::LargerThanLife { counts_middle: true } && !neighborhood.is_weighted()).into()
    }
}

/// Whether lower-case `text` is meant as one of these notations.
pub(in crate::rule) fn resembles(text: &str) -> bool {
    let starts_with_range = text.split_once(',').and_then(|(first, _)| first.strip_prefix('r')).is_some_and(is_number);
    starts_with_range || evans_fields(text).is_some()
}

fn evans_fields(text: &str) -> Option<[&str; 5]> {
    let fields: [&str; 5] = text.split(',').collect::<Vec<_>>().try_into().ok()?;
    fields.into_iter().all(is_number).then_some(fields)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number too large to hold is past every limit, as the largest one is.
pub(super) fn number(text: &str) -> Option<u32> {
    is_number(text).then(|| text.parse().unwrap_or(u32::MAX))
}

/// The text between commas.
struct Fields<'a>(Peekable<Split<'a, char>>);

impl<'a> Fields<'a> {
    /// The rest of the next field, if that starts with `letter`.
    fn after(&mut self, letter: char) -> Option<&'a str> {
        self.0.next_if(|field| field.starts_with(letter))?.strip_prefix(letter)
    }

    /// The first and last count of each item in the list that starts with `letter`.
    fn list(&mut self, letter: char) -> Option<Vec<(u32, u32)>> {
        let first = self.after(letter)?;
        let others = std::iter::from_fn(|| self.0.next_if(|field| !field.starts_with(char::is_alphabetic)));
        let items = std::iter::once(first).chain(others).filter(|item| !item.is_empty());
        items
            .map(|item| {
                let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
                number(first).zip(number(last))
            })
            .collect()
    }
}

impl LargerThanLife {
    /// Reads text that has no blanks.
    pub(in crate::rule) fn parse(text: &str) -> Result<Self, Problem> {
        let text = match evans_fields(text) {
            Some([range, b1, b2, s1, s2]) => format!("R{range},C0,M1,S{s1}..{s2},B{b1}..{b2},NM"),
            None => text.to_ascii_uppercase(),
        };
        let mut fields = Fields(text.split(',').peekable());
        let range = fields.after('R').and_then(number).ok_or(Problem::Field("R and the range first"))?;
        let states = match fields.after('C').and_then(number) {
            Some(states @ 0..=256) => states.max(2) as u16,
            Some(_) => return Err(Problem::States),
            None => return Err(Problem::Field("C and the number of states after the range")),
        };
        let notation = match fields.after('M') {
            None => Notation::Hrot,
            Some(digit @ ("0" | "1")) => Notation::LargerThanLife { counts_middle: digit == "1" },
            Some(_) => return Err(Problem::Field("0 or 1 after M")),
        };
        let survivals = fields.list('S').ok_or(Problem::Field("S and the survival counts next"))?;
        let births = fields.list('B').ok_or(Problem::Field("B and the birth counts after the survival counts"))?;
        if notation != Notation::Hrot && (survivals.len(), births.len()) != (1, 1) {
            return Err(Problem::Field("one run of survival counts and one of birth counts after M"));
        }
        let shape = fields.after('N').or((notation == Notation::Hrot).then_some("M"));
        let shape = shape.ok_or(Problem::Field("N and the neighborhood after the birth counts"))?;
        let values = fields.0.next_if(|_| shape.starts_with('W'));
        if fields.0.any(|field| !field.is_empty()) {
            return Err(Problem::Field("the neighborhood last"));
        }
        let (neighborhood, state_values) = parse_neighborhood(shape, values, range, states)?;

        let none = CountSet::new([]);
        let rule = Self { states, neighborhood, state_values, births: none.clone(), survivals: none, notation };
        let middle = notation.middle_count(&rule.neighborhood);
        let rule = Self { births: rule.count_set(&births, 0)?, survivals: rule.count_set(&survivals, middle)?, ..rule };
        Ok(rule.spelled_for_golly())
    }

    /// The same rule, in a spelling that more versions of Golly read.
    fn spelled_for_golly(mut self) -> Self {
        // A live cell that counts itself never has a count of 0, and Golly 5 refuses one.
        if let [(-1, last @ 0..)] = *self.survivals.runs() {
            self.survivals = CountSet::new([(0, last)]);
        }
        // Only Golly 3 runs such a rule, and it has no HROT.
        let has_single_runs = self.survivals.runs().len() == 1 && self.births.runs().len() == 1;
        if self.notation == Notation::Hrot && self.fills_empty_space() && has_single_runs {
            self.notation = Notation::LargerThanLife { counts_middle: false };
        }
        self
    }

    /// Whether the rule is spelled with `M1`, and with survivals from 0.
    pub(in crate::rule) fn has_m1_and_s0(&self) -> bool {
        let middle = self.notation.middle_count(&self.neighborhood);
        self.notation == Notation::LargerThanLife { counts_middle: true } && self.survivals.contains(-middle)
    }

    /// The written `runs`, each less `middle`.
    fn count_set(&self, runs: &[(u32, u32)], middle: i32) -> Result<CountSet, Problem> {
        let counts_middle = self.notation == Notation::LargerThanLife { counts_middle: true };
        let neighbors = self.count_limits().1 as u32 + u32::from(counts_middle);
        for &(first, last) in runs {
            if first > last {
                return Err(Problem::ReversedCounts(first, last));
            } else if last > neighbors {
                return Err(Problem::CountTooHigh { count: last, neighbors });
            }
        }
        Ok(CountSet::new(runs.iter().map(|&(first, last)| (first as i32 - middle, last as i32 - middle))))
    }
}

/// The letter for the tiling may follow the weights or the `values` of the states.
fn parse_neighborhood(
    shape: &str,
    values: Option<&str>,
    range: u32,
    states: u16,
) -> Result<(Neighborhood, Option<Vec<u8>>), Problem> {
    let Some(values) = values else { return Ok((Neighborhood::parse(shape, range)?, None)) };
    let digits = values.strip_suffix(['H', 'L']).unwrap_or(values);
    let neighborhood = Neighborhood::parse(&format!("{shape}{}", &values[digits.len()..]), range)?;
    let wrong_length = Problem::HexDigits { digits: states.into(), place: "after the weights, one for each state" };
    Ok((neighborhood, Some(hex_digits(digits, states.into()).ok_or(wrong_length)?)))
}

impl fmt::Display for LargerThanLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { neighborhood, births, survivals, .. } = self;
        write!(f, "R{},C{}", neighborhood.written_range, if self.states == 2 { 0 } else { self.states })?;
        match self.notation {
            Notation::LargerThanLife { counts_middle } => {
                let middle = self.notation.middle_count(neighborhood);
                let ((s1, s2), (b1, b2)) = (survivals.runs()[0], births.runs()[0]);
                write!(f, ",M{},S{}..{},B{b1}..{b2}", u8::from(counts_middle), s1 + middle, s2 + middle)?;
            }
            Notation::Hrot => write!(f, ",S{},B{}", spell_list(survivals), spell_list(births))?,
        }
        if self.notation != Notation::Hrot || !neighborhood.is_moore() {
            write!(f, ",N{neighborhood}")?;
        }
        if let Some(values) = &self.state_values {
            write!(f, ",")?;
            values.iter().try_for_each(|value| write!(f, "{value:x}"))?;
        }
        f.write_str(neighborhood.tiling_letter())
    }
}

/// HROT has no way to write a count below 0. Only a rule that stands in for B0 can have one.
fn spell_list(counts: &CountSet) -> String {
    let spell = |&(first, last): &(i32, i32)| match first.max(0) {
        first if first == last => first.to_string(),
        first => format!("{first}-{last}"),
    };
    counts.runs().iter().filter(|&&(_, last)| last >= 0).map(spell).collect::<Vec<_>>().join(",")
}
