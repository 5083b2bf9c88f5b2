//! A cache of moments that were costly to compute, kept within a byte budget.

use std::collections::BTreeMap;
use std::time::Duration;

use super::history::Moment;
use life_core::Snapshot;

/// Bounds the search for the least valuable one, however small the patterns are.
const MOST_CHECKPOINTS: usize = 1024;

struct Checkpoint {
    snapshot: Snapshot,
    bytes: u64,
    /// What it would take to compute this again from the checkpoint before.
    work: Duration,
    /// The count of `stores` when this was last stored or used.
    used: u64,
}

#[derive(Default)]
pub struct Checkpoints {
    stored: BTreeMap<Moment, Checkpoint>,
    bytes: u64,
    stores: u64,
}

impl Checkpoints {
    pub fn get(&self, moment: &Moment) -> Option<&Snapshot> {
        self.stored.get(moment).map(|checkpoint| &checkpoint.snapshot)
    }

    /// The latest checkpoint that leads to `moment`, which counts as a use.
    pub fn before(&mut self, moment: &Moment) -> Option<&Snapshot> {
        let (_, checkpoint) = self.stored.range_mut(..=moment).next_back().filter(|(key, _)| key.leads_to(moment))?;
        checkpoint.used = self.stores;
        Some(&checkpoint.snapshot)
    }

    /// Adds a checkpoint, and drops others, or this one, until all fit in `budget`.
    pub fn store(&mut self, moment: Moment, snapshot: Snapshot, work: Duration, budget: u64) {
        let bytes = snapshot.pattern.bytes();
        if bytes <= budget && !self.stored.contains_key(&moment) {
            self.stores += 1;
            self.bytes += bytes;
            self.stored.insert(moment, Checkpoint { snapshot, bytes, work, used: self.stores });
        }
        while self.bytes > budget || self.stored.len() > MOST_CHECKPOINTS {
            self.drop_least_valuable();
        }
    }

    /// Value is work saved over age. The work of a dropped checkpoint passes to the next, so the gaps between those
    /// that remain grow in proportion to their age: going back costs about as much as the way back is long.
    fn drop_least_valuable(&mut self) {
        // The newest have no age, and so an infinite value.
        let value = |it: &Checkpoint| (it.work.as_nanos() + 1) as f64 / (self.stores - it.used) as f64;
        let least = self.stored.iter().min_by(|(_, a), (_, b)| value(a).total_cmp(&value(b)));
        let Some(moment) = least.map(|(moment, _)| moment.clone()) else { return };
        let Some(dropped) = self.stored.remove(&moment) else { return };
        self.bytes -= dropped.bytes;
        if let Some((_, next)) = self.stored.range_mut(moment..).next() {
            next.work += dropped.work;
        }
    }
}

#[cfg(test)]
mod tests {
    use life_core::{Cell, Pattern};

    use super::*;

    #[test]
    fn a_full_cache_thins_out_with_age() {
        let snapshot = Snapshot { pattern: Pattern::from_iter([Cell::new(0, 0)]), ..Snapshot::default() };
        let budget = 20 * snapshot.pattern.bytes();
        let mut checkpoints = Checkpoints::default();
        for generation in 1..=1000 {
            let moment = Moment { epoch: 0, generation: generation.into() };
            checkpoints.store(moment, snapshot.clone(), Duration::from_millis(25), budget);
            assert!(checkpoints.bytes <= budget);
        }
        let ages: Vec<i64> = checkpoints.stored.keys().map(|key| 1000 - key.generation.to_i64().unwrap()).collect();
        assert!(ages[0] > 300 && ages[19] == 0, "{ages:?}");
        assert!(ages.windows(2).all(|pair| pair[0] <= 3 * pair[1] + 3), "{ages:?}");
    }
}
