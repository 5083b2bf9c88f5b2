//! Picks the objects that are worth a mention, in the same way while a search runs and in its report.

use super::haul::{Haul, Tally};
use super::wording::still_life_size;

/// An object that first shows after this many soups is rare.
const SOUPS_BEFORE_RARE: u64 = 2_000;

/// A code, and how often it was found.
pub type Kind<'a> = (&'a str, &'a Tally);

/// Is shown each kind of object once, as it first appears.
pub struct Finds {
    /// The number of the first soup in which a new object is rare.
    first_rare: u64,
    largest_still_life: u64,
}

impl Finds {
    /// For a search whose soups start at this number.
    pub fn new(first_number: u64) -> Self {
        Self { first_rare: first_number.saturating_add(SOUPS_BEFORE_RARE), largest_still_life: 0 }
    }

    /// Those that a search would have announced on its way to this haul.
    pub fn in_haul(haul: &Haul) -> Vec<Kind<'_>> {
        let starts = haul.roots().filter_map(|root| haul.numbers(root).first()).map(|range| range.start);
        Self::new(starts.min().unwrap_or(0)).among(haul.objects())
    }

    /// The finds among some new kinds. New still lifes are many, so only the largest yet is one.
    pub fn among<'a>(&mut self, new_kinds: impl Iterator<Item = Kind<'a>>) -> Vec<Kind<'a>> {
        let first_soup = |tally: &Tally| tally.samples.first().map_or(0, |sample| sample.number);
        let mut kinds: Vec<Kind> = new_kinds.collect();
        kinds.sort_by_key(|(_, tally)| first_soup(tally));
        kinds.retain(|(code, tally)| {
            let size = still_life_size(code);
            let stands_out = size.is_none_or(|size| size > self.largest_still_life);
            self.largest_still_life = self.largest_still_life.max(size.unwrap_or(0));
            stands_out && first_soup(tally) >= self.first_rare
        });
        kinds
    }
}
