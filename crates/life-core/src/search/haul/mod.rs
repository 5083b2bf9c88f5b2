//! What a soup search has found, as a value that can be added to and merged.
//!
//! A haul holds no times, and nothing about the order in which its soups were run. So the same soups make the same
//! haul, byte for byte, however they were divided among threads, shards and runs.

mod migration;
mod seeds;
mod settings;
mod tally;

use std::collections::BTreeMap;
use std::ops::Range;

pub use self::seeds::{Plan, Seeds};
pub use self::settings::Settings;
pub use self::tally::{Sample, Tally};
use super::outcome::{Outcome, SoupLimit};

/// How many of the longest-lived soups a haul keeps.
const LONGEST: usize = 3;

/// The census of a set of soups.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Haul {
    /// What it was made with.
    pub settings: Settings,
    /// The soups that are counted, by root.
    pub roots: BTreeMap<String, Seeds>,
    /// The objects, by code.
    pub objects: BTreeMap<String, Tally>,
    /// The soups that reached a limit.
    pub unsettled: BTreeMap<SoupLimit, Tally>,
    /// The soups whose guns or puffers were each proved to grow if left alone, but not that they never meet.
    pub proved_in_parts: Tally,
    /// The longest-lived soups, the longest first.
    pub longest: Vec<Lifespan>,
}

/// How long a soup took to settle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lifespan {
    /// The first generation at which it had settled.
    pub settled_at: u64,
    /// The soup.
    pub sample: Sample,
}

impl Lifespan {
    /// How long another soup must live to rank above this one. A tie goes to the earlier soup.
    pub(super) fn needed_by(&self, other: &Sample) -> u64 {
        self.settled_at.saturating_add((self.sample < *other).into())
    }
}

/// Why two hauls cannot be merged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Conflict(String);

impl Haul {
    /// A haul that has counted none of the root's soups yet.
    pub fn new(settings: Settings, root: &str) -> Self {
        let roots = BTreeMap::from([(root.to_owned(), Seeds::default())]);
        Self {
            settings,
            roots,
            objects: BTreeMap::new(),
            unsettled: BTreeMap::new(),
            proved_in_parts: Tally::default(),
            longest: Vec::new(),
        }
    }

    /// How many soups it has counted.
    pub fn soups(&self) -> u64 {
        self.roots.values().map(Seeds::count).fold(0, u64::saturating_add)
    }

    /// How many soups were asked for, in any shard, and are not counted.
    pub fn missing_soups(&self) -> u64 {
        self.roots.values().map(Seeds::missing).fold(0, u64::saturating_add)
    }

    /// How many soups reached a limit.
    pub fn unsettled_soups(&self) -> u64 {
        self.unsettled.values().map(|tally| tally.count).fold(0, u64::saturating_add)
    }

    /// How many objects it has counted.
    pub fn object_count(&self) -> u64 {
        self.objects.values().map(|tally| tally.count).fold(0, u64::saturating_add)
    }

    /// The shards that are not complete, each with its root and the number of soups that it has.
    pub fn unfinished_shards(&self) -> impl Iterator<Item = (&str, Plan, u64)> {
        let roots = self.roots.iter();
        roots.flat_map(|(root, seeds)| seeds.unfinished_shards().map(|(shard, done)| (root.as_str(), shard, done)))
    }

    /// The numbers of the root's soups that it has counted, as ranges in order with gaps between them.
    fn numbers(&self, root: &str) -> &[Range<u64>] {
        self.roots.get(root).map_or(&[], |seeds| &seeds.numbers)
    }

    /// What was asked of the root, while some of it is missing.
    pub fn plan(&self, root: &str) -> Option<Plan> {
        self.roots.get(root)?.plan
    }

    /// Notes what is asked of the root, so that a search can be continued and a missing shard reported.
    pub(super) fn set_plan(&mut self, root: &str, plan: Plan) {
        update(&mut self.roots, root, |seeds| seeds.set_plan(Some(plan)));
    }

    /// Counts a soup.
    ///
    /// # Panics
    /// If it has counted that number of the root before.
    pub(super) fn add_soup(&mut self, root: &str, sample: &Sample, outcome: &Outcome) {
        let checksum = if self.settings.symmetry.is_none() { sample.checksum() } else { 0 };
        update(&mut self.roots, root, |seeds| seeds.add_soup(sample.number, checksum));
        let count = |tally: &mut Tally| tally.add_soup(sample);
        if let Outcome::Grows { is_proved_in_parts: true, .. } = outcome {
            count(&mut self.proved_in_parts);
        }
        match outcome {
            Outcome::Settled { codes, .. } | Outcome::Grows { codes, .. } => {
                codes.iter().for_each(|code| update(&mut self.objects, code, count));
            }
            Outcome::Spreads => count(self.unsettled.entry(SoupLimit::Spread).or_default()),
            Outcome::Unsettled(limit) => count(self.unsettled.entry((*limit).into()).or_default()),
        }
    }

    /// The last of the longest-lived, once there is no room for more.
    pub(super) fn lifespan_to_beat(&self) -> Option<&Lifespan> {
        self.longest.get(LONGEST - 1)
    }

    /// Notes how long a soup lived, if it is among the longest-lived.
    pub(super) fn add_lifespan(&mut self, sample: Sample, settled_at: u64) {
        self.longest.push(Lifespan { settled_at, sample });
        self.longest.sort_by(|a, b| b.settled_at.cmp(&a.settled_at).then_with(|| a.sample.cmp(&b.sample)));
        self.longest.truncate(LONGEST);
    }

    /// Whether it has counted every soup that the other has. Of soups that were given as cells it can tell only the
    /// numbers, unless it has no others under their root.
    pub fn includes(&self, other: &Self) -> bool {
        let has_all =
            |(root, theirs): (&String, &Seeds)| self.roots.get(root).unwrap_or(&Seeds::default()).includes(theirs);
        self.settings == other.settings && other.roots.iter().all(has_all)
    }

    /// Whether [`includes`](Self::includes) can tell which soups they are, and not only their numbers.
    pub fn can_compare(&self, other: &Self) -> bool {
        let can_compare = |root: &String| other.numbers(root).is_empty() || other.numbers(root) == self.numbers(root);
        self.settings.symmetry.is_some() || other.roots.keys().all(can_compare)
    }

    /// Why the two cannot be merged, if they cannot.
    pub fn conflict(&self, other: &Self) -> Option<Conflict> {
        if let Some(difference) = self.settings.difference(&other.settings) {
            return Some(Conflict(difference));
        }
        let mut pairs = self.roots.iter().flat_map(|own| other.roots.iter().map(move |theirs| (own, theirs)));
        let seed = pairs.find_map(|(a, b)| seeds::shared(a, b).or_else(|| seeds::shared(b, a)))?;
        Some(Conflict(format!("both count the seed {seed}")))
    }

    /// Adds all that the other haul holds, or on a conflict nothing.
    pub fn merge(&mut self, other: &Self) -> Result<(), Conflict> {
        if let Some(conflict) = self.conflict(other) {
            return Err(conflict);
        }
        self.add(other);
        Ok(())
    }

    /// As [`merge`](Self::merge), for a haul that is known not to conflict.
    pub(super) fn add(&mut self, other: &Self) {
        for (root, theirs) in &other.roots {
            update(&mut self.roots, root, |seeds| seeds.merge(theirs));
        }
        for (code, added) in &other.objects {
            update(&mut self.objects, code, |tally| tally.merge(added));
        }
        for (&limit, added) in &other.unsettled {
            self.unsettled.entry(limit).or_default().merge(added);
        }
        self.proved_in_parts.merge(&other.proved_in_parts);
        other.longest.iter().for_each(|lifespan| self.add_lifespan(lifespan.sample.clone(), lifespan.settled_at));
    }
}

/// Unlike `entry`, this copies the key only if it is new.
fn update<T: Default>(map: &mut BTreeMap<String, T>, key: &str, change: impl FnOnce(&mut T)) {
    match map.get_mut(key) {
        Some(value) => change(value),
        None => change(map.entry(key.to_owned()).or_default()),
    }
}
