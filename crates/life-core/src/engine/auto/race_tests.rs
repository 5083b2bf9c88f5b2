//! Races real engines on a made-up clock. A test decides who wins by holding HashLife back.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::engine::tests::{by_step, soup};
use crate::tuning::Tuning;
use crate::{Options, Resources, Rule};

/// It alternates, so a wrong parity shows.
const RULE: &str = "B03/S23";
const GENERATIONS: u32 = 202;

thread_local! {
    /// It runs only on a test's own thread, so HashLife never meets its deadline.
    static MILLISECONDS: Cell<Option<u32>> = const { Cell::new(None) };
    static IS_RELEASED: Arc<AtomicBool> = Arc::default();
}

const PARTS: Parts = Parts {
    // Every advance seems to take ten milliseconds.
    now: || f64::from(MILLISECONDS.replace(MILLISECONDS.get().map(|time| time + 10)).unwrap_or(0)) * 1e-3,
    engine: |algorithm, pattern| match (algorithm, LazyEngine::Resting(algorithm, pattern)) {
        (Algorithm::HashLife, hashlife) => {
            LazyEngine::Running(Box::new(HeldBack { hashlife, is_released: IS_RELEASED.with(Arc::clone) }))
        }
        (_, tiles) => tiles,
    },
    estimate: |_, _| Estimate { hashlife_start_up: 0.0075, ..Estimate::default() },
};

/// In a race, it only polls until it is released.
struct HeldBack {
    hashlife: LazyEngine,
    is_released: Arc<AtomicBool>,
}

impl Stepper for HeldBack {
    fn view(&self) -> &dyn View {
        self.hashlife.view()
    }

    fn advance(&mut self, request: &mut Request) -> Result<Int, Error> {
        while request.context.is_racing && !self.is_released.load(Relaxed) {
            (request.poll)(self.view())?;
            std::thread::yield_now();
        }
        self.hashlife.advance(request)
    }

    fn memory_used(&self) -> u64 {
        if let LazyEngine::Running(hashlife) = &self.hashlife { hashlife.memory_used() } else { 0 }
    }
}

/// A small soup, run from an odd generation.
struct Run {
    auto: Auto,
    context: Context,
    generation: u32,
}

impl Run {
    fn new(threads: usize) -> Self {
        let mut tuning = Tuning { threads_may_exceed_cores: true, ..Tuning::SHIPPED };
        tuning.tiles.work_between_polls = 800.0;
        let context = Context::new(&rule(), &Resources::tuned(Options { threads, ..Options::default() }, tuning));
        MILLISECONDS.set(Some(0));
        IS_RELEASED.with(|is_released| is_released.store(false, Relaxed));
        Self { auto: Auto::with_parts(expected_at(1), &context, PARTS), context, generation: 1 }
    }

    /// One whose tiles have just ended their trial, in two advances of 16 generations.
    fn after_trial() -> Self {
        let mut run = Self::new(2);
        while run.generation < 33 {
            run.advance_toward(GENERATIONS);
        }
        run
    }

    /// One that is some way into a race toward [`GENERATIONS`].
    fn racing() -> Self {
        let mut run = Self::new(2);
        while run.auto.race.is_none() {
            run.advance_toward(GENERATIONS);
            assert!(run.generation < GENERATIONS, "there was no race");
        }
        run
    }

    fn advance_toward(&mut self, target: u32) {
        let (most, odd) = (&(target - self.generation).into(), self.generation % 2 == 1);
        let done = self.auto.advance(&mut Request { most, odd, context: &self.context, poll: &mut |_| Ok(()) });
        self.generation += done.unwrap().to_u64().unwrap() as u32;
    }

    /// Gives whether there was a race on the way.
    fn advance_to(&mut self, target: u32) -> bool {
        let mut has_raced = false;
        while self.generation < target {
            self.advance_toward(target);
            has_raced |= self.auto.race.is_some();
        }
        assert_eq!((self.generation, self.auto.view().pattern()), (target, expected_at(target)));
        has_raced
    }

    fn let_hashlife_finish(&self) {
        IS_RELEASED.with(|is_released| is_released.store(true, Relaxed));
        wait_for_hashlife(self.auto.race.as_ref().unwrap());
    }
}

/// Its requests are short, so it soon finishes or drops out.
fn wait_for_hashlife(race: &Race) {
    while race.is_running() {
        std::thread::yield_now();
    }
}

fn rule() -> Rule {
    RULE.parse().unwrap()
}

fn expected_at(generation: u32) -> Pattern {
    by_step(&soup(5, (-3, -3), (6, 6)), &rule(), &[generation]).remove(0)
}

#[test]
fn the_tiles_progress_shows_during_a_race() {
    let run = Run::racing();
    assert_eq!(run.auto.view().pattern(), expected_at(run.generation));
}

#[test]
fn tiles_take_shorter_advances_in_a_race() {
    // More threads would lengthen the advance outside a race by themselves.
    let resources = Resources::new(Options { threads: 1, ..Options::default() });
    for rule in ["B3/S23", "R2,C0,M0,S6..11,B7..9,NM"] {
        let context = Context::new(&rule.parse().unwrap(), &resources);
        let first_advance = |context: &Context| {
            let mut tiles = LazyEngine::Resting(Algorithm::Stepping, soup(5, (0, 0), (512, 512)));
            tiles.advance(&mut Request { most: &1000.into(), odd: false, context, poll: &mut |_| Ok(()) }).unwrap()
        };
        assert!(first_advance(&context.in_race()) < first_advance(&context), "{rule}");
    }
}

#[test]
fn hashlife_takes_over_once_it_is_ahead() {
    let mut run = Run::racing();
    run.let_hashlife_finish();
    run.advance_toward(GENERATIONS);
    assert!(run.auto.tiles.is_none());
    assert_eq!((run.generation, run.auto.view().pattern()), (GENERATIONS, expected_at(GENERATIONS)));
}

#[test]
fn hashlife_races_from_the_place_that_it_kept_through_the_trial() {
    let mut run = Run::after_trial();
    assert_eq!((run.auto.hashlife.view().pattern(), &run.auto.lag), (expected_at(1), &Some(32.into())));
    run.advance_toward(GENERATIONS);
    assert!(run.auto.race.is_some());
}

#[test]
fn a_race_waits_while_the_pattern_dies_down() {
    let mut run = Run::after_trial();
    run.auto.population = 10.0 * LEAST_FALL;
    run.advance_toward(GENERATIONS);
    assert!(run.auto.race.is_none());
}

#[test]
fn a_race_that_follows_hashlifes_turn_may_end_before_tiles_have_moved() {
    let mut run = Run::after_trial();
    run.auto.policy.hashlife_took_over();
    // This uses up its allowance.
    run.auto.policy.hashlife_ran(1.0);
    let most = &(GENERATIONS - run.generation).into();
    run.auto.act(&mut Request { most, odd: true, context: &run.context, poll: &mut |_| Ok(()) }).unwrap();
    assert!(run.auto.race.is_some());
    run.auto.pause();
    assert!(!run.advance_to(GENERATIONS));
}

#[test]
fn tiles_that_outgrow_their_share_of_the_memory_end_the_race() {
    let mut run = Run::racing();
    run.context.memory = 15 * run.auto.tiles.as_ref().unwrap().memory_used();
    run.advance_toward(GENERATIONS);
    run.advance_toward(GENERATIONS);
    assert!(run.generation < GENERATIONS && run.auto.race.is_none());
    run.advance_to(GENERATIONS);
}

#[test]
fn a_run_that_turns_out_to_be_long_ends_the_race() {
    let mut run = Run::racing();
    run.auto.policy.tiles_ran(1.0, policy::LONG_RUN);
    run.advance_toward(GENERATIONS);
    assert!(run.generation < GENERATIONS && run.auto.race.is_none());
    run.advance_to(GENERATIONS);
}

#[test]
fn hashlifes_lead_is_not_taken_past_the_end_of_a_new_request() {
    let mut run = Run::racing();
    run.let_hashlife_finish();
    assert!(!run.advance_to(run.generation + 3));
    assert!(!run.advance_to(GENERATIONS + 2));
}

#[test]
fn tiles_that_finish_first_end_the_race() {
    let mut run = Run::racing();
    run.advance_to(GENERATIONS);
    assert!(run.auto.race.is_none() && run.auto.tiles.is_some());
    assert_eq!(IS_RELEASED.with(Arc::strong_count), 2, "the HashLife that raced is gone");
}

#[test]
fn a_pause_ends_the_race_and_the_run_can_go_on() {
    let mut run = Run::racing();
    run.auto.pause();
    assert_eq!(IS_RELEASED.with(Arc::strong_count), 2, "the HashLife that raced is gone");
    assert!(!run.advance_to(GENERATIONS));
}

#[test]
fn there_is_no_race_on_one_thread_or_after_the_first_request() {
    assert!(!Run::new(1).advance_to(GENERATIONS));
    let mut run = Run::new(2);
    run.advance_to(12);
    assert!(!run.advance_to(GENERATIONS));
}

#[test]
fn hashlife_drops_out_when_it_outgrows_its_share_of_the_memory() {
    let context = &Context { memory: 1 << 20, ..Run::new(2).context };
    let request = &Request { most: &GENERATIONS.into(), odd: true, context, poll: &mut |_| Ok(()) };
    let race =
        Race::start(LazyEngine::Resting(Algorithm::HashLife, soup(5, (0, 0), (64, 64))), &0.into(), request, || 0.0)
            .unwrap();
    wait_for_hashlife(&race);
    assert!(!race.is_open(request));
    assert!(race.memory_used() > budget::RACING_ENGINE.of(context.memory));
    assert_ne!(race.finish(request).1, Some(GENERATIONS.into()));
}
