//! When a learner restarts and drops clauses, by the count of its conflicts.

/// The conflicts between two reductions are this, and more as the root of their number grows.
const REDUCTION_INTERVAL: u64 = 3000;
const REDUCTION_GROWTH: u64 = 300;

/// The conflicts in the shortest run between restarts. A learner and its forks take these by turns.
const RESTART_UNITS: [u64; 2] = [1000, 50];

pub(super) struct Schedule {
    restart_unit: u64,
    pub conflicts: u64,
    restarts: u64,
    next_restart: u64,
    pub reductions: u64,
    next_reduction: u64,
}

impl Schedule {
    pub fn new(fork: usize) -> Self {
        let restart_unit = RESTART_UNITS[fork % RESTART_UNITS.len()];
        Self {
            restart_unit,
            conflicts: 0,
            restarts: 1,
            next_restart: restart_unit,
            reductions: 0,
            next_reduction: 1000,
        }
    }

    /// Whether it is time; the next time is then set.
    pub fn take_restart(&mut self) -> bool {
        let is_due = self.conflicts >= self.next_restart;
        if is_due {
            self.restarts += 1;
            self.next_restart = self.conflicts + self.restart_unit * luby(self.restarts);
        }
        is_due
    }

    /// Whether it is time; the next time is then set.
    pub fn take_reduction(&mut self) -> bool {
        let is_due = self.conflicts >= self.next_reduction;
        if is_due {
            self.reductions += 1;
            self.next_reduction = self.conflicts + REDUCTION_INTERVAL + REDUCTION_GROWTH * self.reductions.isqrt();
        }
        is_due
    }
}

/// The terms 1, 1, 2, 1, 1, 2, 4, 1 and so on, from index 1.
fn luby(index: u64) -> u64 {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { luby(index - half + 1) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn runs_follow_lubys_sequence() {
        assert_eq!((1..=15).map(super::luby).collect::<Vec<_>>(), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
