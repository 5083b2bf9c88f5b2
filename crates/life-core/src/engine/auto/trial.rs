//! The short advances in which tiles show their speed.

/// Tiles do not sleep in their first eight generations, and in the next they still make neighbors and start threads.
const WARM_UP: f64 = 16.0;
/// Caches warm up too, so the part after the warm-up takes at least this share of the trial.
const SHARE_MEASURED: f64 = 1.0 / 3.0;
/// Tiles wake their threads only for a long advance, so a trial also takes this many generations or seconds.
const AMPLE_GENERATIONS: f64 = 256.0;
const AMPLE_SECONDS: f64 = 2e-3;

#[derive(Clone, Copy)]
pub(super) struct Trial {
    generations: f64,
    pub(super) seconds: f64,
    seconds_after_warm_up: f64,
    /// The time of a generation in the fastest advance.
    pub(super) least_cost: f64,
}

impl Trial {
    pub(super) const NEW: Self =
        Self { generations: 0.0, seconds: 0.0, seconds_after_warm_up: 0.0, least_cost: f64::INFINITY };

    /// The most generations in the next advance.
    pub(super) fn next_length(self) -> u64 {
        if self.generations < AMPLE_GENERATIONS { self.generations.max(WARM_UP) as u64 } else { u64::MAX }
    }

    pub(super) fn followed_by(self, generations: f64, seconds: f64) -> Self {
        let after_warm_up = if self.generations >= WARM_UP { seconds } else { 0.0 };
        Self {
            generations: self.generations + generations,
            seconds: self.seconds + seconds,
            seconds_after_warm_up: self.seconds_after_warm_up + after_warm_up,
            least_cost: self.least_cost.min(seconds / generations),
        }
    }

    pub(super) fn has_shown_speed(self) -> bool {
        let ample_seconds = AMPLE_SECONDS.max(SHARE_MEASURED * self.seconds);
        self.generations >= AMPLE_GENERATIONS || self.seconds_after_warm_up >= ample_seconds
    }
}
