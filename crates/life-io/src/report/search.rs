//! A whole haul, as `life search` and `life merge` give it.

use life_core::search::{Haul, Tally};
use serde::Serialize;

use super::finds::commonest_first;
use crate::library;
use crate::store::haul::limit_name;

/// What a search has found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct HaulJson<'a> {
    /// As it prints.
    pub rule: &'a str,
    /// `stdin` for soups that were given as cells.
    pub symmetry: String,
    /// `None` if there are several.
    pub root: Option<&'a str>,
    /// All of them.
    pub roots: Vec<&'a str>,
    /// Those of each soup.
    pub limits: SoupLimits,
    /// How many are counted.
    pub soups: u64,
    /// How many more were asked for, in any shard.
    pub missing: u64,
    /// How many reached a limit.
    pub unsettled: u64,
    /// Those, by limit.
    pub limits_reached: Vec<LimitReached<'a>>,
    /// The soups whose guns or puffers were proved only one by one.
    pub proved_in_parts: Occurrences<'a>,
    /// The longest-lived soups, the longest first.
    pub longest: Vec<LongLived<'a>>,
    /// The commonest first, and then by code.
    pub objects: Vec<FoundObject<'a>>,
}

/// How far each soup is run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SoupLimits {
    /// The most generations.
    pub generations: u64,
    /// The most live cells.
    pub population: u64,
}

/// The soups that reached one limit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct LimitReached<'a> {
    /// Its name.
    pub limit: &'static str,
    /// The soups.
    #[serde(flatten)]
    pub soups: Occurrences<'a>,
}

/// A soup that took long to settle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct LongLived<'a> {
    /// Its seed, or its RLE.
    pub seed: &'a str,
    /// The first generation at which it had settled.
    pub settled_at: u64,
}

/// One kind of object.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FoundObject<'a> {
    /// Its code.
    pub apgcode: &'a str,
    /// Its name in the library.
    pub name: Option<&'static str>,
    /// How often it was found, and where.
    #[serde(flatten)]
    pub found: Occurrences<'a>,
}

/// How often something occurred, and in which soups first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Occurrences<'a> {
    /// How often.
    pub count: u64,
    /// The lowest few seeds.
    pub samples: Vec<&'a str>,
}

impl<'a> From<&'a Haul> for HaulJson<'a> {
    fn from(haul: &'a Haul) -> Self {
        let settings = &haul.settings;
        let roots: Vec<&str> = haul.roots.keys().map(String::as_str).collect();
        let rule = settings.built_in_rule();
        let object = |(apgcode, tally): (&'a str, &'a Tally)| {
            let name = rule.as_ref().and_then(|rule| library::name_of_code(apgcode, rule));
            FoundObject { apgcode, name, found: tally.into() }
        };
        let reached = |(&limit, tally)| LimitReached { limit: limit_name(limit), soups: Occurrences::from(tally) };
        Self {
            rule: &settings.rule,
            symmetry: settings.symmetry_name(),
            root: if let [root] = roots[..] { Some(root) } else { None },
            roots,
            limits: SoupLimits { generations: settings.generations, population: settings.population },
            soups: haul.soups(),
            missing: haul.missing_soups(),
            unsettled: haul.unsettled_soups(),
            limits_reached: haul.unsettled.iter().map(reached).collect(),
            proved_in_parts: (&haul.proved_in_parts).into(),
            longest: haul
                .longest
                .iter()
                .map(|it| LongLived { seed: &it.sample.seed, settled_at: it.settled_at })
                .collect(),
            objects: commonest_first(haul).into_iter().map(object).collect(),
        }
    }
}

impl<'a> From<&'a Tally> for Occurrences<'a> {
    fn from(tally: &'a Tally) -> Self {
        Self { count: tally.count, samples: tally.samples.iter().map(|sample| sample.seed.as_str()).collect() }
    }
}
