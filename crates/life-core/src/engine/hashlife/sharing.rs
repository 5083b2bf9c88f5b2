//! Whether a step is worth sharing among threads, going by the walks before it.

use crate::tuning::HashLifeTuning;

pub(super) struct Sharing {
    /// The work of the last long walk, for each batch of the caller's thread.
    work_per_batch: f64,
}

/// Work is nodes made, weighted by the rule's relative cost.
impl Sharing {
    pub(super) const UNMEASURED: Self = Self { work_per_batch: f64::INFINITY };

    /// A short walk says nothing, as it may have been cut off at its start.
    pub(super) fn record_walk(&mut self, work: f64, batches: usize, tuning: &HashLifeTuning) {
        if work >= tuning.work_worth_sharing {
            self.work_per_batch = work / batches as f64;
        }
    }

    pub(super) fn is_worthwhile(&self, expected_work: f64, tuning: &HashLifeTuning) -> bool {
        expected_work >= tuning.work_worth_sharing && self.work_per_batch >= tuning.batch_worth_sharing
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tuning::Tuning;

    const TUNING: &HashLifeTuning = &Tuning::SHIPPED.hashlife;
    const LONG: f64 = TUNING.work_worth_sharing;

    #[test]
    fn only_a_long_step_is_shared() {
        assert_eq!([LONG / 2.0, LONG].map(|work| Sharing::UNMEASURED.is_worthwhile(work, TUNING)), [false, true]);
    }

    #[test]
    fn the_last_long_walk_must_have_been_wide() {
        let mut sharing = Sharing::UNMEASURED;
        let walks = [(1.0, 1), (LONG, LONG as usize), (100.0, 1), (LONG, 1)];
        let verdicts = walks.map(|(work, batches)| {
            sharing.record_walk(work, batches, TUNING);
            sharing.is_worthwhile(LONG, TUNING)
        });
        assert_eq!(verdicts, [true, false, false, true]);
    }
}
