//! Ranks the objects of a haul, and picks those that are worth a mention.

use std::cmp::Reverse;
use std::collections::HashSet;

use life_core::search::{Haul, Tally};

/// An object that first shows after this many soups is new enough to announce.
const SOUPS_BEFORE_RARE: u64 = 2_000;
/// A rare kind is at most one object in this many. Under Conway's rule, that is rarer than the beacon.
const RARITY: u64 = 2_000;
/// Nearly every rule has oscillators of lower periods in plenty.
const HIGH_PERIOD: u64 = 3;
/// How many kinds count as the commonest, and as the rarest.
const COMMONEST: usize = 20;
const RAREST: usize = 5;

/// A code, and how often it was found.
pub type Kind<'a> = (&'a str, &'a Tally);

/// What the start of a code says of its object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// With its population.
    StillLife(u64),
    /// With its period.
    Oscillator(u64),
    /// With its period.
    Spaceship(u64),
    /// With its period, if that is known.
    LinearGrowth(Option<u64>),
}

impl Class {
    /// The class of an object in a haul.
    pub fn of(code: &str) -> Self {
        let (letters, rest) = code.split_at(code.find(|c: char| c.is_ascii_digit()).unwrap_or(code.len()));
        match (letters, rest.split('_').next().and_then(|digits| digits.parse().ok())) {
            ("xs" | "ov_s", Some(cells)) => Self::StillLife(cells),
            ("xp" | "ov_p", Some(period)) => Self::Oscillator(period),
            ("xq" | "ov_q", Some(period)) => Self::Spaceship(period),
            (_, period) => Self::LinearGrowth(period),
        }
    }

    /// Ships, growth and high periods are what people search for.
    fn is_notable(self) -> bool {
        !matches!(self, Self::StillLife(_) | Self::Oscillator(..HIGH_PERIOD))
    }

    fn number(self) -> Option<u64> {
        match self {
            Self::StillLife(number) | Self::Oscillator(number) | Self::Spaceship(number) => Some(number),
            Self::LinearGrowth(period) => period,
        }
    }
}

/// The kinds of a haul that a reader should see.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ranking<'a> {
    /// The commonest first.
    pub commonest: Vec<Kind<'a>>,
    /// The best few of the rare kinds, the best first.
    pub rarest: Vec<Kind<'a>>,
    /// What else a search announces, and any notable kind that is not among the commonest. The best first.
    pub other_finds: Vec<Kind<'a>>,
}

impl<'a> Ranking<'a> {
    /// The ranking of a haul.
    pub fn of(haul: &'a Haul) -> Self {
        let kinds = commonest_first(haul);
        let commonest = kinds[..kinds.len().min(COMMONEST)].to_vec();
        let most_if_rare = haul.object_count() / RARITY;
        let mut rarest = best_first(kinds.iter().copied().filter(|(_, tally)| tally.count <= most_if_rare));
        rarest.truncate(RAREST);
        let starts = haul.roots.values().filter_map(|seeds| seeds.numbers.first()).map(|range| range.start);
        let mut finds = Announcer::new(starts.min().unwrap_or(0)).finds_in(haul);
        let announced: HashSet<&str> = finds.iter().map(|&(code, _)| code).collect();
        let is_passed_over = |(code, _): &&Kind| Class::of(code).is_notable() && !announced.contains(code);
        finds.extend(kinds[commonest.len()..].iter().filter(is_passed_over));
        let other_finds = best_first(finds.into_iter().filter(|find| !rarest.contains(find)));
        Self { commonest, rarest, other_finds }
    }
}

/// Kinds that are equally common go by code.
pub(super) fn commonest_first(haul: &Haul) -> Vec<Kind<'_>> {
    let mut kinds: Vec<Kind> = haul.objects.iter().map(|(code, tally)| (code.as_str(), tally)).collect();
    kinds.sort_by_key(|(_, tally)| Reverse(tally.count));
    kinds
}

/// Growth, ships, oscillators and then still lifes. Of each, the highest period or population first, and then the rarest.
pub(crate) fn by_kind(haul: &Haul) -> Vec<Kind<'_>> {
    let mut kinds = commonest_first(haul);
    kinds.sort_by_cached_key(|(code, tally)| {
        let class = Class::of(code);
        let rank = match class {
            Class::LinearGrowth(_) => 0,
            Class::Spaceship(_) => 1,
            Class::Oscillator(_) => 2,
            Class::StillLife(_) => 3,
        };
        (rank, Reverse(class.number()), tally.count)
    });
    kinds
}

/// The notable first, and then the rarest. Among equally rare kinds, still lifes come last, and the higher period or
/// population first.
fn best_first<'a>(kinds: impl Iterator<Item = Kind<'a>>) -> Vec<Kind<'a>> {
    let mut kinds: Vec<Kind> = kinds.collect();
    kinds.sort_by_cached_key(|(code, tally)| {
        let class = Class::of(code);
        (!class.is_notable(), tally.count, matches!(class, Class::StillLife(_)), Reverse(class.number()))
    });
    kinds
}

/// Is shown a haul as it grows, and picks the finds among its new kinds.
#[derive(Debug, Clone)]
pub struct Announcer {
    /// The number of the first soup in which a new object is a find.
    first_rare: u64,
    largest_still_life: u64,
    seen: HashSet<String>,
}

impl Announcer {
    /// For a search whose soups start at this number.
    pub fn new(first_number: u64) -> Self {
        Self { first_rare: first_number.saturating_add(SOUPS_BEFORE_RARE), largest_still_life: 0, seen: HashSet::new() }
    }

    /// The finds that are new since the last call. New still lifes are many, so only the largest yet is one.
    pub fn finds_in<'a>(&mut self, haul: &'a Haul) -> Vec<Kind<'a>> {
        if self.seen.len() == haul.objects.len() {
            return Vec::new();
        }
        let first_soup = |tally: &Tally| tally.samples.first().map_or(0, |sample| sample.number);
        let new_kinds = haul.objects.iter().filter(|(code, _)| !self.seen.contains(*code));
        let mut kinds: Vec<Kind> = new_kinds.map(|(code, tally)| (code.as_str(), tally)).collect();
        self.seen.extend(kinds.iter().map(|&(code, _)| code.to_owned()));
        kinds.sort_by_key(|(_, tally)| first_soup(tally));
        kinds.retain(|(code, tally)| {
            if let Class::StillLife(size) = Class::of(code) {
                if size <= self.largest_still_life {
                    return false;
                }
                self.largest_still_life = size;
            }
            first_soup(tally) >= self.first_rare
        });
        kinds
    }
}

#[cfg(test)]
mod tests {
    use life_core::Rule;
    use life_core::search::{Sample, Settings};

    use super::*;

    #[test]
    fn ships_growth_and_high_periods_come_before_rarer_still_lifes_and_none_is_left_out() {
        let mut haul = Haul::new(Settings::new(&Rule::LIFE, None, 100, 100), "a");
        let common = (1..=20).map(|size| (format!("xs{size}_1"), 100_000));
        let rare = [("xs40_1", 1), ("xp2_1", 1), ("xq2_1", 6), ("yl160_1", 8), ("xp160_1", 11), ("xq4_1", 5_000)];
        for (code, count) in common.chain(rare.map(|(code, count)| (code.to_owned(), count))) {
            haul.objects.insert(code, Tally { count, samples: vec![Sample::new(0, "a0".to_owned())] });
        }
        let ranking = Ranking::of(&haul);
        let codes = |kinds: &[Kind]| kinds.iter().map(|&(code, _)| code.to_owned()).collect::<Vec<_>>();
        assert_eq!(codes(&ranking.rarest), ["xq2_1", "yl160_1", "xp160_1", "xp2_1", "xs40_1"]);
        assert_eq!(codes(&ranking.other_finds), ["xq4_1"]);
    }
}
