//! Tells chaos, in which HashLife has nothing to learn, from a machine that it has not learned yet.
//!
//! In chaos every square is new, so a level has up to eight times as many futures to work out as the one above, whose
//! squares are twice as wide, high and long-lived. A machine makes its many large squares of a few kinds of small one.

use super::base_case::BaseCase;

/// Squares of less than 32×32 cells recur even in chaos.
const SMALL_LEVEL: u32 = 5;
const SMALL_PER_LARGE: usize = 3;
/// A shorter step says little, since the pattern's first squares are all new, whatever it does.
const LEAST_EXPONENT: u32 = 5;
/// Many patterns begin as chaos, so it counts only after this much work, which takes a few hundredths of a second.
const LEAST_WORK: f64 = 1e6;

/// How many futures a walk has worked out at two levels, one above the other.
#[derive(Clone, Copy, Default)]
pub(super) struct NewFutures {
    small: usize,
    large: usize,
}

impl NewFutures {
    pub(super) fn add(&mut self, level: u32, count: usize, base_case: &BaseCase) {
        match level.checked_sub(SMALL_LEVEL.max(base_case.level())) {
            Some(0) => self.small += count,
            Some(1) => self.large += count,
            _ => {}
        }
    }
}

/// Work is nodes made, weighted by the rule's relative cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Chaos {
    /// Since the last walk that met order.
    work: f64,
}

impl Chaos {
    /// The walk was for a step of `2^exponent` generations.
    pub(super) fn record_walk(&mut self, work: f64, NewFutures { small, large }: NewFutures, exponent: u32) {
        if exponent >= LEAST_EXPONENT {
            self.work = if small > SMALL_PER_LARGE * large { self.work + work } else { 0.0 };
        }
    }

    pub(super) fn has_lasted(self) -> bool {
        self.work >= LEAST_WORK
    }
}

#[cfg(test)]
mod tests {
    use super::super::HashLife;
    use crate::engine::tests::soup;
    use crate::engine::{Context, Request, Stepper};
    use crate::pictures::{GOSPER_GUN, picture};
    use crate::{Int, Options, Pattern, Resources};

    fn work_in_chaos(pattern: Pattern, rule: &str, generations: u32) -> f64 {
        let resources = Resources::new(Options { threads: 1, ..Options::default() });
        let context = &Context::new(&rule.parse().unwrap(), &resources);
        let (mut hashlife, mut remaining) = (HashLife::new(pattern), Int::from(generations));
        while !remaining.is_zero() {
            let request = &mut Request { most: &remaining, odd: false, context, poll: &mut |_| Ok(()) };
            remaining -= hashlife.advance(request).unwrap();
        }
        hashlife.chaos.work
    }

    #[test]
    fn a_growing_soup_is_chaos_and_a_gun_is_not() {
        assert!(work_in_chaos(soup(1, (0, 0), (128, 128)), "B34/S34", 128) > 0.0);
        assert_eq!(work_in_chaos(picture(GOSPER_GUN), "B3/S23", 1 << 20), 0.0);
    }
}
