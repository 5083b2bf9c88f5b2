//! Tiles keep a small pattern on one core, so HashLife can have another at no loss.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rayon::ThreadPool;

use super::stopwatch::{Clock, timed_advance};
use crate::engine::lazy::LazyEngine;
use crate::engine::{Context, Poll, Request, Stepper, View};
use crate::{Error, Int, Pattern, budget};

/// Up to this load, tiles gain little from more threads.
const HEAVIEST_LOAD: f64 = 2.0;

pub(super) fn can_spare_threads(tiles: &LazyEngine, context: &Context) -> bool {
    tiles.load(context) <= HEAVIEST_LOAD
}

/// Both engines hold `start`.
pub(super) struct Race<'a> {
    pub(super) start: &'a Pattern,
    pub(super) tiles: &'a mut LazyEngine,
    pub(super) hashlife: &'a mut LazyEngine,
}

/// The generations that each engine has run.
pub(super) struct Finish {
    pub(super) tiles: Int,
    pub(super) hashlife: Int,
}

impl Race<'_> {
    /// Runs until HashLife is ahead, or the tiles stop. `may_go_on` is told the generations and seconds of each of their
    /// advances. The caller goes on seeing `start`, and after an error has to put the engines back there.
    pub(super) fn run(
        self,
        pool: &ThreadPool,
        request: &mut Request,
        now: Clock,
        mut may_go_on: impl FnMut(f64, f64) -> bool,
    ) -> Result<Finish, Error> {
        let context = &Context { has_one_thread: true, ..request.context.clone() };
        let course = Course { most: request.most, odd: request.odd, context, now };
        let is_over = AtomicBool::new(false);
        let hashlife_done = Mutex::new(Int::default());
        let hashlife = || hashlife_done.lock().expect("no thread panics with the lock");
        let mut tiles = Int::default();
        let mut polled = Ok(());
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let poll = &mut |_: &dyn View| if is_over.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) };
                course.run(self.hashlife, poll, |_, done, _| {
                    *hashlife() += done;
                    true
                });
            });
            let poll = &mut |_: &dyn View| {
                polled = (request.poll)(self.start);
                polled.clone()
            };
            course.run(self.tiles, poll, |engine, done, seconds| {
                tiles += done;
                may_go_on(done.to_f64(), seconds) && tiles >= *hashlife() && can_spare_threads(engine, context)
            });
            is_over.store(true, Relaxed);
        });
        polled.map(|()| Finish { tiles, hashlife: hashlife().clone() })
    }
}

/// The request, as each engine gets it.
struct Course<'a> {
    most: &'a Int,
    odd: bool,
    context: &'a Context,
    now: Clock,
}

impl Course<'_> {
    /// An engine that fails, or outgrows its share of the memory, only drops out.
    fn run(&self, engine: &mut LazyEngine, poll: &mut Poll, mut may_go_on: impl FnMut(&LazyEngine, &Int, f64) -> bool) {
        let limit = budget::RACING_ENGINE.of(self.context.memory);
        let poll = &mut |view: &dyn View| if view.bytes() > limit { Err(Error::Cancelled) } else { poll(view) };
        let (mut remaining, mut odd) = (self.most.clone(), self.odd);
        loop {
            let request = &mut Request { most: &remaining, odd, context: self.context, poll };
            let (Ok(done), seconds) = timed_advance(engine, request, self.now) else { return };
            remaining -= &done;
            odd ^= done.is_odd();
            if !may_go_on(engine, &done, seconds) || remaining.is_zero() || poll(engine.view()).is_err() {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::lazy::Algorithm;
    use crate::engine::tests::{by_step, soup};
    use crate::tuning::Tuning;
    use crate::{Options, Resources, Rule};

    /// Odd, so that a rule that alternates meets both parities.
    const GENERATIONS: u32 = 301;

    /// Polls until it is told to stop.
    struct Stuck(Pattern);

    impl Stepper for Stuck {
        fn view(&self) -> &dyn View {
            &self.0
        }

        fn advance(&mut self, request: &mut Request) -> Result<Int, Error> {
            loop {
                (request.poll)(&self.0)?;
            }
        }
    }

    /// Takes one generation at a time, and never gets to the end of a long request.
    struct Slow(Pattern);

    impl Stepper for Slow {
        fn view(&self) -> &dyn View {
            &self.0
        }

        fn advance(&mut self, _: &mut Request) -> Result<Int, Error> {
            Ok(1.into())
        }

        fn load(&self, _: &Context) -> f64 {
            0.0
        }
    }

    fn start() -> Pattern {
        soup(5, (-8, -8), (16, 16))
    }

    fn stuck() -> LazyEngine {
        LazyEngine::Running(Box::new(Stuck(start())))
    }

    fn race(rule: Rule, [tiles, hashlife]: [&mut LazyEngine; 2], most: Int, poll: &mut Poll) -> Result<Finish, Error> {
        let tuning = Tuning { threads_may_exceed_cores: true, ..Tuning::SHIPPED };
        let context = &Context::new(&rule, &Resources::tuned(Options { threads: 2, ..Options::default() }, tuning));
        let request = &mut Request { most: &most, odd: false, context, poll: &mut |view| poll(view) };
        Race { start: &start(), tiles, hashlife }.run(context.workers().pool().unwrap(), request, || 0.0, |_, _| true)
    }

    #[test]
    fn each_engine_ends_at_the_generation_that_is_reported() {
        for rule in ["B3/S23", "B03/S23", "345/2/4"].map(|rule| rule.parse().unwrap()) {
            let mut engines = [Algorithm::Stepping, Algorithm::HashLife].map(|one| LazyEngine::Resting(one, start()));
            let finish = race(rule, engines.each_mut(), GENERATIONS.into(), &mut |_| Ok(())).unwrap();
            for (engine, done) in engines.iter().zip([finish.tiles, finish.hashlife]) {
                let expected = by_step(&start(), &rule, &[done.to_u64().unwrap() as u32]);
                assert_eq!([engine.view().pattern()], expected[..], "{rule} after {done}");
            }
        }
    }

    #[test]
    fn tiles_that_finish_stop_hashlife() {
        let tiles = &mut LazyEngine::Resting(Algorithm::Stepping, start());
        let finish = race(Rule::LIFE, [tiles, &mut stuck()], GENERATIONS.into(), &mut |_| Ok(())).unwrap();
        assert_eq!((finish.tiles, finish.hashlife), (GENERATIONS.into(), 0.into()));
    }

    #[test]
    fn hashlife_stops_tiles_once_it_is_ahead() {
        let tiles = &mut LazyEngine::Running(Box::new(Slow(start())));
        let hashlife = &mut LazyEngine::Resting(Algorithm::HashLife, start());
        let finish = race(Rule::LIFE, [tiles, hashlife], Int::power_of_two(60), &mut |_| Ok(())).unwrap();
        assert!(finish.hashlife > finish.tiles);
    }

    #[test]
    fn the_caller_sees_only_the_start_and_can_stop_both() {
        let tiles = &mut LazyEngine::Resting(Algorithm::Stepping, start());
        let poll = &mut |view: &dyn View| {
            assert_eq!(view.pattern(), start());
            Err(Error::Cancelled)
        };
        let finish = race(Rule::LIFE, [tiles, &mut stuck()], Int::power_of_two(20), poll);
        assert_eq!(finish.err(), Some(Error::Cancelled));
    }
}
