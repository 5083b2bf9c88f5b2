//! Which of a root's soups have been counted, and which are still expected.

use std::cmp;
use std::ops::Range;

/// What a search was asked for: so many soups in so many shards, and perhaps only one of those.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    /// The soups of all shards together.
    pub soups: u64,
    /// How many shards there are.
    pub shards: u32,
    /// The index of one, or `None` for all of them.
    pub shard: Option<u32>,
}

impl Plan {
    /// All of the first `soups` seeds.
    pub fn whole(soups: u64) -> Self {
        Self { soups, shards: 1, shard: None }
    }

    /// Run `index`, counting from 0, of `shards` near-equal runs of those seeds. `None` if there is no such shard.
    pub fn of_shard(soups: u64, index: u32, shards: u32) -> Option<Self> {
        (index < shards).then_some(Self { soups, shards, shard: Some(index) })
    }

    /// The index of its shard and the number of shards, if it is for one of several.
    pub fn one_of_several(&self) -> Option<(u32, u32)> {
        self.shard.filter(|_| self.shards > 1).map(|index| (index, self.shards))
    }

    /// The numbers of its seeds.
    pub fn numbers(&self) -> Range<u64> {
        let start = |index: u32| (u128::from(self.soups) * u128::from(index) / u128::from(self.shards)) as u64;
        self.shard.map_or(0..self.soups, |index| start(index)..start(index + 1))
    }

    /// How many seeds it has.
    pub fn count(&self) -> u64 {
        length(&self.numbers())
    }

    /// The plan of two hauls together: the larger, and for all of its shards unless both are of the same one.
    fn joined(self, other: Self) -> Self {
        let larger = cmp::max_by_key(self, other, |plan| (plan.soups, plan.shards));
        if self == other { self } else { Self { shard: None, ..larger } }
    }
}

/// What a haul has of one root.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Seeds {
    /// The numbers of the soups that are counted: in order, none of them empty, and with gaps between them.
    pub numbers: Vec<Range<u64>>,
    /// The wrapping sum of the soups' [own](super::Sample::checksum), if they were given as cells.
    pub checksum: u32,
    /// Forgotten once all of its shards are complete, so that a haul does not show how it was divided.
    pub plan: Option<Plan>,
}

impl Seeds {
    /// Whether the fields are as they are described, which a file may not be.
    pub fn is_sound(&self) -> bool {
        let has_no_empty_range = self.numbers.iter().all(|range| !range.is_empty());
        let has_gaps = self.numbers.is_sorted_by(|a, b| a.end < b.start);
        let has_its_shard = self.plan.is_none_or(|plan| plan.shard.unwrap_or(0) < plan.shards);
        has_no_empty_range && has_gaps && has_its_shard
    }

    pub(super) fn count(&self) -> u64 {
        self.count_in(&(0..u64::MAX))
    }

    pub(super) fn missing(&self) -> u64 {
        self.plan.map_or(0, |plan| plan.soups - self.count_in(&(0..plan.soups)))
    }

    fn count_in(&self, range: &Range<u64>) -> u64 {
        self.numbers.iter().map(|own| length(&common(own, range))).sum()
    }

    pub(super) fn includes(&self, other: &Self) -> bool {
        if self.numbers == other.numbers {
            return self.checksum == other.checksum;
        }
        other.numbers.iter().all(|range| self.count_in(range) == length(range))
    }

    pub(super) fn add_soup(&mut self, number: u64, checksum: u32) {
        assert!(!self.numbers.iter().any(|range| range.contains(&number)), "soup {number} is counted twice");
        self.add(number..number + 1);
        self.checksum = self.checksum.wrapping_add(checksum);
        self.set_plan(self.plan);
    }

    fn add(&mut self, range: Range<u64>) {
        let place = self.numbers.partition_point(|own| own.start < range.start);
        self.numbers.insert(place, range);
        self.numbers.dedup_by(|next, last| {
            let touches = last.end == next.start;
            if touches {
                last.end = next.end;
            }
            touches
        });
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.numbers.iter().for_each(|range| self.add(range.clone()));
        self.checksum = self.checksum.wrapping_add(other.checksum);
        self.set_plan(self.plan.into_iter().chain(other.plan).reduce(Plan::joined));
    }

    pub(super) fn set_plan(&mut self, plan: Option<Plan>) {
        self.plan = plan.filter(|plan| self.count_in(&(0..plan.soups)) < plan.soups);
        let passes_its_shard = self.plan.is_some_and(|plan| self.count_in(&plan.numbers()) < self.count());
        if passes_its_shard {
            self.plan = self.plan.map(|plan| Plan { shard: None, ..plan });
        }
    }

    /// Each with the number of soups that it has.
    pub(super) fn unfinished_shards(&self) -> impl Iterator<Item = (Plan, u64)> {
        let shards_of = |plan: Plan| (0..plan.shards).map(move |index| Plan { shard: Some(index), ..plan });
        let counted = self.plan.into_iter().flat_map(shards_of).map(|shard| (shard, self.count_in(&shard.numbers())));
        counted.filter(|(shard, count)| *count < shard.count())
    }
}

/// A seed that both roots have counted, if the second root is the first or the first with digits after it.
///
/// The seed `a12` is number 12 of the root `a`, and number 2 of the root `a1`.
pub(super) fn shared((root, seeds): (&String, &Seeds), (longer, others): (&String, &Seeds)) -> Option<String> {
    let digits = longer.strip_prefix(root)?;
    let renumbered: Vec<Range<u64>> = match digits.as_bytes() {
        [] => others.numbers.clone(),
        [b'1'..=b'9', ..] => {
            let lead = digits.parse().ok()?;
            others.numbers.iter().flat_map(|range| with_leading_digits(lead, range)).collect()
        }
        _ => return None,
    };
    let overlaps = renumbered.iter().flat_map(|theirs| seeds.numbers.iter().map(|own| common(own, theirs)));
    overlaps.filter(|both| !both.is_empty()).map(|both| both.start).min().map(|number| format!("{root}{number}"))
}

/// The numbers that are spelled as `lead` and then one of `range`: a range for each length of the latter.
fn with_leading_digits(lead: u64, range: &Range<u64>) -> impl Iterator<Item = Range<u64>> {
    (1..=u64::MAX.ilog10()).map(move |length| {
        let power = 10_u64.pow(length);
        let part = common(range, &(if length == 1 { 0 } else { power / 10 }..power));
        let base = lead.saturating_mul(power);
        base.saturating_add(part.start)..base.saturating_add(part.end)
    })
}

fn common(a: &Range<u64>, b: &Range<u64>) -> Range<u64> {
    a.start.max(b.start)..a.end.min(b.end)
}

fn length(range: &Range<u64>) -> u64 {
    range.end.saturating_sub(range.start)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeds(range: Range<u64>) -> Seeds {
        Seeds { numbers: vec![range], ..Seeds::default() }
    }

    #[test]
    fn shards_cover_every_seed_once() {
        for (shards, soups) in [(1, 5), (3, 10), (7, 3), (1000, u64::MAX)] {
            let mut all = Seeds::default();
            let ranges = (0..shards).rev().map(|index| Plan::of_shard(soups, index, shards).unwrap().numbers());
            ranges.filter(|range| !range.is_empty()).for_each(|range| all.add(range));
            assert_eq!(all, seeds(0..soups));
        }
    }

    #[test]
    fn a_plan_is_for_one_shard_until_others_join_it_and_is_forgotten_once_fulfilled() {
        let planned = |range, index| Seeds { plan: Plan::of_shard(30, index, 3), ..seeds(range) };
        let mut all = planned(0..4, 0);
        all.merge(&seeds(4..10));
        assert_eq!(all.plan.unwrap().numbers(), 0..10);
        all.merge(&seeds(10..12));
        assert_eq!(all.plan.unwrap().numbers(), 0..30);
        all.merge(&planned(20..30, 2));
        assert_eq!(all.unfinished_shards().collect::<Vec<_>>(), [(Plan::of_shard(30, 1, 3).unwrap(), 2)]);
        all.merge(&seeds(12..20));
        assert_eq!(all, seeds(0..30));
    }

    #[test]
    fn roots_share_a_seed_exactly_when_its_text_is_the_same() {
        let ranges = [0..1, 0..10, 5..12, 10..20, 99..101, 120..1300];
        for longer in ["a", "a0", "a1", "a12", "a1b", "b"].map(str::to_owned) {
            for (own, theirs) in ranges.iter().flat_map(|own| ranges.iter().map(move |theirs| (own, theirs))) {
                let texts: std::collections::HashSet<String> =
                    theirs.clone().map(|number| format!("{longer}{number}")).collect();
                let expected = own.clone().map(|number| format!("a{number}")).find(|seed| texts.contains(seed));
                let found = shared((&"a".to_owned(), &seeds(own.clone())), (&longer, &seeds(theirs.clone())));
                assert_eq!(found, expected, "a {own:?} and {longer} {theirs:?}");
            }
        }
    }
}
