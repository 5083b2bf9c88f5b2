//! A whole haul as `--json` prints it.

use serde::Serialize;

use super::haul::{self, Haul};
use super::report::commonest_first;
use super::wording::Vocabulary;

#[derive(Serialize)]
pub struct Report<'a> {
    rule: &'a str,
    symmetry: &'a str,
    /// `None` if there are several.
    root: Option<&'a str>,
    roots: Vec<&'a str>,
    limits: Limits,
    soups: u64,
    missing: u64,
    unsettled: u64,
    limits_reached: Vec<LimitReached<'a>>,
    proved_in_parts: Tally<'a>,
    longest: Vec<Lifespan<'a>>,
    objects: Vec<Object<'a>>,
}

#[derive(Serialize)]
struct Limits {
    generations: u64,
    population: u64,
}

#[derive(Serialize)]
struct LimitReached<'a> {
    limit: &'a str,
    #[serde(flatten)]
    tally: Tally<'a>,
}

#[derive(Serialize)]
struct Lifespan<'a> {
    seed: &'a str,
    settled_at: u64,
}

#[derive(Serialize)]
struct Object<'a> {
    apgcode: &'a str,
    name: Option<&'static str>,
    #[serde(flatten)]
    tally: Tally<'a>,
}

#[derive(Serialize)]
struct Tally<'a> {
    count: u64,
    samples: Vec<&'a str>,
}

impl<'a> Report<'a> {
    pub fn of(haul: &'a Haul, vocabulary: &Vocabulary) -> Self {
        let settings = haul.settings();
        let roots: Vec<&str> = haul.roots().collect();
        let object = |(apgcode, tally)| Object { apgcode, name: vocabulary.name(apgcode), tally: Tally::of(tally) };
        Self {
            rule: &settings.rule,
            symmetry: &settings.symmetry,
            root: if let [root] = roots[..] { Some(root) } else { None },
            roots,
            limits: Limits { generations: settings.generations, population: settings.population },
            soups: haul.soups(),
            missing: haul.missing_soups(),
            unsettled: haul.unsettled().map(|(_, tally)| tally.count).fold(0, u64::saturating_add),
            limits_reached: haul
                .unsettled()
                .map(|(limit, tally)| LimitReached { limit, tally: Tally::of(tally) })
                .collect(),
            proved_in_parts: Tally::of(haul.proved_in_parts()),
            longest: haul
                .longest()
                .iter()
                .map(|it| Lifespan { seed: &it.sample.seed, settled_at: it.settled_at })
                .collect(),
            objects: commonest_first(haul).into_iter().map(object).collect(),
        }
    }
}

impl<'a> Tally<'a> {
    fn of(tally: &'a haul::Tally) -> Self {
        Self { count: tally.count, samples: tally.samples.iter().map(|sample| sample.seed.as_str()).collect() }
    }
}
