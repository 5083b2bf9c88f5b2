//! The first advances of tiles, in which they show their speed.

/// Tiles do not sleep in their first eight generations, and in the next they still make neighbors and start threads.
const WARM_UP: f64 = 16.0;
/// Caches warm up too, so the part after the warm-up takes at least this share of the trial.
const SHARE_MEASURED: f64 = 1.0 / 3.0;
/// Tiles wake their threads only for a long advance, so a trial also takes this many generations or seconds.
const AMPLE_GENERATIONS: f64 = 256.0;
const AMPLE_SECONDS: f64 = 2e-3;
/// About what two advances take if tiles choose their length.
const TWO_ADVANCES: f64 = 8e-3;

#[derive(Clone, Copy)]
pub(super) struct Trial {
    least_seconds: f64,
    generations: f64,
    seconds: f64,
    seconds_after_warm_up: f64,
}

impl Trial {
    pub(super) fn new(least_seconds: f64) -> Self {
        Self { least_seconds, generations: 0.0, seconds: 0.0, seconds_after_warm_up: 0.0 }
    }

    /// The most generations in the next advance. Short ones let the trial end sooner, but tiles seek no cycles in them.
    pub(super) fn next_length(self) -> u64 {
        let may_end_soon = self.least_seconds < TWO_ADVANCES;
        if may_end_soon { self.generations.max(WARM_UP) as u64 } else { u64::MAX }
    }

    pub(super) fn followed_by(self, generations: f64, seconds: f64) -> Self {
        let after_warm_up = if self.generations >= WARM_UP { seconds } else { 0.0 };
        Self {
            generations: self.generations + generations,
            seconds: self.seconds + seconds,
            seconds_after_warm_up: self.seconds_after_warm_up + after_warm_up,
            ..self
        }
    }

    pub(super) fn has_measured(self) -> bool {
        self.seconds_after_warm_up > 0.0
    }

    pub(super) fn is_over(self) -> bool {
        let ample_seconds = AMPLE_SECONDS.max(SHARE_MEASURED * self.seconds);
        let has_shown_speed = self.generations >= AMPLE_GENERATIONS || self.seconds_after_warm_up >= ample_seconds;
        has_shown_speed && self.seconds >= self.least_seconds
    }
}
