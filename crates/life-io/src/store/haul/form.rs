//! The stored form of a haul. Files hold these very fields in this order, so a change needs a new version.
//!
//! All versions have the same fields, and differ in what they mean. In version 1, soups are not mirrored under a
//! hexagonal rule, and objects have only `ov_` codes under a rule that is not Life-like. Version 3 has
//! [fine kinds](search::Settings::has_fine_kinds).

use std::collections::BTreeMap;
use std::ops::Range;

use life_core::is_printable;
use life_core::search::{self, SoupLimit, Symmetry};
use serde::{Deserialize, Serialize};

const LIMIT_NAMES: [(SoupLimit, &str); 6] = [
    (SoupLimit::Extent, "extent"),
    (SoupLimit::Generations, "generations"),
    (SoupLimit::Memory, "memory"),
    (SoupLimit::Population, "population"),
    (SoupLimit::Range, "range"),
    (SoupLimit::Spread, "spread"),
];

/// The word for a limit in a haul, and in the JSON of one.
pub fn limit_name(limit: SoupLimit) -> &'static str {
    LIMIT_NAMES.iter().find(|&&(own, _)| own == limit).expect("every limit has a name").1
}

fn limit_named(name: &str) -> Option<SoupLimit> {
    LIMIT_NAMES.iter().find(|&&(_, own)| own == name).map(|&(limit, _)| limit)
}

#[derive(Serialize, Deserialize)]
pub(super) struct Haul {
    settings: Settings,
    roots: BTreeMap<String, Seeds>,
    objects: BTreeMap<String, Tally>,
    unsettled: BTreeMap<String, Tally>,
    proved_in_parts: Tally,
    longest: Vec<Lifespan>,
}

#[derive(Serialize, Deserialize)]
struct Settings {
    rule: String,
    rule_checksum: Option<u32>,
    symmetry: String,
    generations: u64,
    population: u64,
}

#[derive(Serialize, Deserialize)]
struct Seeds {
    numbers: Vec<Range<u64>>,
    checksum: u32,
    plan: Option<Plan>,
}

#[derive(Serialize, Deserialize)]
struct Plan {
    soups: u64,
    shards: u32,
    shard: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Tally {
    count: u64,
    samples: Vec<Sample>,
}

#[derive(Serialize, Deserialize)]
struct Sample {
    number: u64,
    seed: String,
}

#[derive(Serialize, Deserialize)]
struct Lifespan {
    settled_at: u64,
    sample: Sample,
}

/// The lowest version that can say what these settings are.
pub(super) fn version_for(settings: &search::Settings) -> u64 {
    if settings.has_fine_kinds {
        return 3;
    }
    if *settings == as_in_version_1(settings.clone()) { 1 } else { 2 }
}

/// What version 1 means by the rule and the symmetry. A haul does not say whether a rule file is hexagonal, but
/// under any other rule a soup is unmirrored anyway.
fn as_in_version_1(settings: search::Settings) -> search::Settings {
    let rule = settings.built_in_rule();
    let may_be_hexagonal = rule.as_ref().is_none_or(|rule| rule.is_hexagonal());
    search::Settings {
        symmetry: settings.symmetry.map(|symmetry| symmetry.with_unmirrored(may_be_hexagonal)),
        ignores_background: rule.as_ref().is_some_and(flashes_unseen),
        lumps_kinds: rule.is_none_or(|rule| !rule.is_life_like()),
        ..settings
    }
}

/// Whether the background flashes, while the cells that differ from it follow one rule at all generations.
fn flashes_unseen(rule: &life_core::Rule) -> bool {
    rule.background_flashes() && rule.at_generation(&0.into()) == rule.at_generation(&1.into())
}

impl Haul {
    pub fn new(haul: &search::Haul, version: u64) -> Self {
        let lifespan = |it: &search::Lifespan| Lifespan { settled_at: it.settled_at, sample: Sample::new(&it.sample) };
        let unsettled = |(&limit, tally)| (limit_name(limit).to_owned(), Tally::new(tally));
        Self {
            settings: Settings::new(&haul.settings, version),
            roots: haul.roots.iter().map(|(root, seeds)| (root.clone(), Seeds::new(seeds))).collect(),
            objects: haul.objects.iter().map(|(code, tally)| (code.clone(), Tally::new(tally))).collect(),
            unsettled: haul.unsettled.iter().map(unsettled).collect(),
            proved_in_parts: Tally::new(&haul.proved_in_parts),
            longest: haul.longest.iter().map(lifespan).collect(),
        }
    }

    /// `None` if it holds what no search writes.
    pub fn read(self, version: u64) -> Option<search::Haul> {
        if self.roots.is_empty() || !self.texts().all(|text| text.chars().all(is_printable)) {
            return None;
        }
        let lifespan = |it: Lifespan| search::Lifespan { settled_at: it.settled_at, sample: it.sample.read() };
        let unsettled = |(name, tally): (String, Tally)| Some((limit_named(&name)?, tally.read()));
        Some(search::Haul {
            settings: self.settings.read(version)?,
            roots: self.roots.into_iter().map(|(root, seeds)| Some((root, seeds.read()?))).collect::<Option<_>>()?,
            objects: self.objects.into_iter().map(|(code, tally)| (code, tally.read())).collect(),
            unsettled: self.unsettled.into_iter().map(unsettled).collect::<Option<_>>()?,
            proved_in_parts: self.proved_in_parts.read(),
            longest: self.longest.into_iter().map(lifespan).collect(),
        })
    }

    /// Every piece of free text in it, any of which may be shown on a terminal.
    fn texts(&self) -> impl Iterator<Item = &String> {
        let tallies = self.objects.values().chain(self.unsettled.values()).chain([&self.proved_in_parts]);
        let samples = tallies.flat_map(|tally| &tally.samples).chain(self.longest.iter().map(|it| &it.sample));
        let keys = self.objects.keys().chain(self.roots.keys());
        samples.map(|sample| &sample.seed).chain(keys).chain([&self.settings.rule])
    }
}

impl Settings {
    fn new(settings: &search::Settings, version: u64) -> Self {
        let mut settings = settings.clone();
        if version == 1 {
            settings.symmetry = settings.symmetry.map(|symmetry| symmetry.with_unmirrored(false));
        }
        let symmetry = settings.symmetry_name();
        let search::Settings { rule, rule_checksum, generations, population, .. } = settings;
        Self { rule, rule_checksum, symmetry, generations, population }
    }

    fn read(self, version: u64) -> Option<search::Settings> {
        let Self { rule, rule_checksum, symmetry, generations, population } = self;
        let symmetry =
            if symmetry == search::Settings::STDIN { None } else { Some(symmetry.parse::<Symmetry>().ok()?) };
        let settings = search::Settings {
            rule,
            rule_checksum,
            symmetry,
            generations,
            population,
            lumps_kinds: false,
            ignores_background: false,
            has_fine_kinds: version >= 3,
        };
        Some(if version == 1 { as_in_version_1(settings) } else { settings })
    }
}

impl Seeds {
    fn new(seeds: &search::Seeds) -> Self {
        let plan = seeds.plan.map(|search::Plan { soups, shards, shard }| Plan { soups, shards, shard });
        Self { numbers: seeds.numbers.clone(), checksum: seeds.checksum, plan }
    }

    fn read(self) -> Option<search::Seeds> {
        let plan = self.plan.map(|Plan { soups, shards, shard }| search::Plan { soups, shards, shard });
        Some(search::Seeds { numbers: self.numbers, checksum: self.checksum, plan }).filter(search::Seeds::is_sound)
    }
}

impl Tally {
    fn new(tally: &search::Tally) -> Self {
        Self { count: tally.count, samples: tally.samples.iter().map(Sample::new).collect() }
    }

    fn read(self) -> search::Tally {
        search::Tally { count: self.count, samples: self.samples.into_iter().map(Sample::read).collect() }
    }
}

impl Sample {
    fn new(sample: &search::Sample) -> Self {
        Self { number: sample.number, seed: sample.seed.clone() }
    }

    fn read(self) -> search::Sample {
        search::Sample::new(self.number, self.seed)
    }
}
