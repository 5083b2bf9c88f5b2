//! Runs the automatic choice over made-up engines on a made-up clock, and forces real engines to change over.

use std::cell::Cell;

use super::policy::{GRACE, LEAST_TURN, LONG_RUN, REQUESTS_IN_TURN, SHARE, SLACK, START_UPS};
use super::*;
use crate::engine::tests::{assert_shows, by_step, soup, soup_of_states};
use crate::tuning::Tuning;
use crate::{Bounds, Options, Raster, Resources, Rule, Viewport};

/// The seconds that made-up tiles take over a generation.
const TILES: f64 = 1e-4;

/// How the made-up engines behave.
#[derive(Clone, Copy)]
struct Scenario {
    /// The generations in which there is chaos, which HashLife never learns.
    chaos: [f64; 2],
    /// How many times as long as tiles HashLife takes in chaos.
    chaos_slowness: f64,
    /// The seconds that HashLife needs to learn anything else, after which it is all but instant.
    learning: f64,
    learning_slowness: f64,
    /// Whether HashLife can tell the chaos from a machine.
    is_recognized: bool,
    /// Whether the population falls during the chaos.
    dies_down: bool,
    /// The time of a generation on tiles, going by the pattern's size.
    estimated_cost: f64,
    /// The seconds that tiles take to load the pattern, in their first advance.
    loading: f64,
    tiles_fail: bool,
    /// From this generation on, tiles have no space beside HashLife's results.
    tiles_need_all_memory_at: i64,
    hashlife_fails: bool,
    /// The seconds of learning after which HashLife gives up its leap.
    leap: f64,
}

const MACHINE: Scenario = Scenario {
    chaos: [0.0; 2],
    chaos_slowness: 50.0,
    learning: 0.0,
    learning_slowness: 4.0,
    is_recognized: false,
    dies_down: false,
    estimated_cost: TILES,
    loading: 0.0,
    tiles_fail: false,
    tiles_need_all_memory_at: i64::MAX,
    hashlife_fails: false,
    leap: 0.0,
};

thread_local! {
    static CLOCK: Cell<f64> = const { Cell::new(0.0) };
    static SCENARIO: Cell<Scenario> = const { Cell::new(MACHINE) };
    static TILES_STARTED: Cell<u32> = const { Cell::new(0) };
    static TIME_ON_HASHLIFE: Cell<f64> = const { Cell::new(0.0) };
}

const FAKE: Parts = Parts {
    now: || CLOCK.get(),
    engine: |algorithm, pattern| {
        let is_tiles = matches!(algorithm, Algorithm::Stepping);
        TILES_STARTED.set(TILES_STARTED.get() + u32::from(is_tiles));
        LazyEngine::Running(Box::new(Fake::new(is_tiles, &pattern)))
    },
    estimate: |_, _| Estimate {
        tiles_start_up: 16.0 * TILES,
        hashlife_start_up: 32.0 * TILES,
        tile_cost: SCENARIO.get().estimated_cost,
    },
};

/// An engine whose one cell is at x = its generation. Like HashLife, it can resume a step that was cut short.
struct Fake {
    is_tiles: bool,
    generation: i64,
    step: i64,
    part_done: f64,
    learned: f64,
    /// The generation from which it last stepped.
    reached: f64,
    has_results: bool,
    is_loaded: bool,
}

impl Fake {
    fn new(is_tiles: bool, pattern: &Pattern) -> Self {
        let generation = pattern.bounds().map_or(0, |bounds| bounds.left.to_i64().unwrap());
        Self {
            is_tiles,
            generation,
            step: 16,
            part_done: 0.0,
            learned: 0.0,
            reached: 0.0,
            has_results: false,
            is_loaded: !is_tiles,
        }
    }

    /// The seconds that a generation takes now, and whether those count as learning.
    fn cost(&self) -> (f64, bool) {
        let Scenario { chaos: [start, end], chaos_slowness, learning, learning_slowness, .. } = SCENARIO.get();
        let rest_of_step = self.generation as f64 + self.part_done..self.generation as f64 + self.step as f64;
        let meets_chaos = rest_of_step.start < end && start < rest_of_step.end && start < end;
        match self.is_tiles {
            true => (TILES, false),
            _ if meets_chaos => (chaos_slowness * TILES, false),
            _ if self.learned < learning => (learning_slowness * TILES, true),
            _ => (1e-6 / self.step as f64, false),
        }
    }
}

impl Stepper for Fake {
    fn view(&self) -> &dyn View {
        self
    }

    fn next_step(&self, most: &Int) -> Option<Int> {
        (!self.is_tiles).then(|| if self.is_leaping() { most.clone() } else { most.clone().min(self.step.into()) })
    }

    fn is_leaping(&self) -> bool {
        !self.is_tiles && self.learned < SCENARIO.get().leap
    }

    fn is_in_chaos(&self) -> bool {
        let Scenario { chaos: [_, end], is_recognized, .. } = SCENARIO.get();
        is_recognized && self.has_results && self.reached < end
    }

    fn restart(&mut self, pattern: &Pattern) -> bool {
        *self = Self {
            learned: self.learned,
            reached: self.reached,
            has_results: self.has_results,
            ..Self::new(false, pattern)
        };
        true
    }

    fn advance(&mut self, request: &mut Request) -> Result<Int, Error> {
        let Scenario { tiles_fail, tiles_need_all_memory_at, hashlife_fails, .. } = SCENARIO.get();
        let has_all_memory = request.context.memory == request.context.resources.options().memory;
        if self.is_tiles && self.generation >= tiles_need_all_memory_at && !has_all_memory {
            return Err(Error::OutOfMemory { limit: request.context.memory });
        }
        self.has_results = !self.is_tiles;
        self.reached = self.generation as f64;
        if self.is_tiles && tiles_fail {
            return Err(Error::OutOfRange);
        }
        if !self.is_tiles && hashlife_fails && self.step > 1000 {
            return Err(Error::OutOfMemory { limit: 1 });
        }
        if !self.is_loaded {
            CLOCK.set(CLOCK.get() + SCENARIO.get().loading);
            self.is_loaded = true;
        }
        while self.is_leaping() {
            CLOCK.set(CLOCK.get() + 1e-3);
            self.learned += 1e-3;
            (request.poll)(self)?;
        }
        let between_tile_polls = 8 * (1 + self.generation / 1000);
        let generations = self.next_step(request.most).unwrap_or(request.most.clone().min(between_tile_polls.into()));
        let generations = generations.to_i64().unwrap();
        loop {
            let (cost, is_learning) = self.cost();
            let needed = (generations as f64 - self.part_done) * cost;
            let between_polls = if self.is_tiles { needed } else { 1e-4 + CLOCK.get() / 1000.0 };
            let seconds = needed.min(between_polls).max(0.0);
            CLOCK.set(CLOCK.get() + seconds);
            TIME_ON_HASHLIFE.set(TIME_ON_HASHLIFE.get() + if self.is_tiles { 0.0 } else { seconds });
            self.learned += if is_learning { seconds } else { 0.0 };
            if seconds >= needed {
                break;
            }
            self.part_done += seconds / cost;
            (request.poll)(self)?;
        }
        self.generation += generations;
        self.step = self.step.saturating_mul(2);
        self.part_done = 0.0;
        Ok(generations.into())
    }
}

impl View for Fake {
    fn population(&self) -> Int {
        let Scenario { chaos: [_, end], dies_down, .. } = SCENARIO.get();
        let age = if dies_down { end.min(self.generation as f64) } else { 0.0 };
        ((1e9 / (1.0 + age).sqrt()) as u64).into()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.pattern().bounds()
    }

    fn draw(&self, viewport: &Viewport) -> Raster {
        self.pattern().draw(viewport)
    }

    fn pattern(&self) -> Pattern {
        [crate::Cell::new(self.generation, 0)].into_iter().collect()
    }

    fn bytes(&self) -> u64 {
        self.has_results.into()
    }
}

/// The seconds that each of these advances takes in turn.
fn try_play(scenario: Scenario, counts: &[f64]) -> Result<Vec<f64>, Error> {
    SCENARIO.set(scenario);
    CLOCK.set(0.0);
    TILES_STARTED.set(0);
    TIME_ON_HASHLIFE.set(0.0);
    let context = &Context::new(&Rule::LIFE, &Resources::default());
    let mut auto = Auto::with_parts([crate::Cell::new(0, 0)].into_iter().collect(), context, FAKE);
    auto.population = auto.view().population().to_f64();
    let (mut target, mut times) = (Int::default(), Vec::new());
    for &count in counts {
        let began = CLOCK.get();
        let mut remaining = Int::from(count as u64);
        target += &remaining;
        while !remaining.is_zero() {
            remaining -= auto.advance(&mut Request { most: &remaining, odd: false, context, poll: &mut |_| Ok(()) })?;
        }
        assert_eq!(auto.view().bounds().unwrap().left, target);
        times.push(CLOCK.get() - began);
    }
    Ok(times)
}

fn play(scenario: Scenario, count: f64) -> f64 {
    try_play(scenario, &[count]).unwrap()[0]
}

#[test]
fn a_hashlife_that_never_gains_costs_at_most_its_share() {
    for count in [1e3, 3e4, 1e5, 1e7] {
        for chaos_slowness in [1.1, 1.5, 2.0, 3.0, 10.0, 50.0, 1e4] {
            let taken = play(Scenario { chaos: [0.0, count], chaos_slowness, ..MACHINE }, count);
            assert!(taken <= (1.03 + SHARE) * count * TILES + GRACE, "{taken} s for {count} at {chaos_slowness}");
        }
    }
}

#[test]
fn neither_a_wrong_estimate_nor_the_time_to_load_passes_for_the_speed_of_tiles() {
    let count = 1e7;
    for chaos_slowness in [2.0, 5.0, 50.0] {
        let chaos = Scenario { chaos: [0.0, count], chaos_slowness, ..MACHINE };
        let taken = play(Scenario { estimated_cost: 100.0 * TILES, loading: 640.0 * TILES, ..chaos }, count);
        assert!(taken <= (1.03 + SHARE) * count * TILES, "{taken} s at {chaos_slowness}");
    }
}

#[test]
fn a_machine_that_is_learned_within_the_share_takes_as_long_as_on_hashlife() {
    for (learning, count) in [(0.1, 1e4), (0.1, 1e15), (100.0, 1e7), (100.0, 1e15)] {
        let taken = play(Scenario { learning, learning_slowness: SLACK / 4.0 - 1.0, ..MACHINE }, count);
        assert!(taken <= 1.1 * learning, "{taken} s for {learning} s, {count}");
    }
}

#[test]
fn a_leap_that_is_given_up_does_not_end_hashlifes_turn() {
    let taken = play(Scenario { leap: 1.0, learning: 2.0, ..MACHINE }, 1e9);
    assert!(taken <= 1.1 * 2.0, "{taken} s");
}

#[test]
fn a_start_that_looks_hopeless_delays_hashlife_by_a_bounded_factor() {
    for learning in [0.01, 0.3, 1.0, 100.0] {
        let taken = play(Scenario { learning, learning_slowness: 1000.0, ..MACHINE }, 1e15);
        assert!(taken <= (1.05 + (1.0 + LEAST_TURN) / SHARE) * learning, "{taken} s for {learning} s");
        assert!(TIME_ON_HASHLIFE.get() <= 1.1 * learning, "nothing is learned twice");
    }
}

#[test]
fn more_generations_never_take_much_less_time() {
    for learning_slowness in [2.0, 6.0, 100.0] {
        let mut longest: f64 = 0.0;
        for count in (16..100).map(|power| 1.5_f64.powi(power).min(1e15)) {
            let taken = play(Scenario { learning: 1.0, learning_slowness, ..MACHINE }, count);
            assert!(longest <= (1.0 + SHARE) / SHARE * taken, "{taken} s for {count}, after {longest} s");
            longest = longest.max(taken);
        }
    }
}

#[test]
fn chaos_that_settles_goes_over_to_hashlife() {
    let taken = play(Scenario { chaos: [0.0, 1e4], learning: 0.1, ..MACHINE }, 1e15);
    assert!(taken < 4.0 * 1e4 * TILES, "{taken} s");
}

#[test]
fn a_far_jump_gives_recognized_chaos_only_a_share_of_the_time_so_far() {
    for chaos_slowness in [5.0, SLACK / 2.0] {
        let taken = play(Scenario { chaos: [0.0, 1e6], chaos_slowness, is_recognized: true, ..MACHINE }, 1e15);
        let on_tiles = taken - TIME_ON_HASHLIFE.get();
        assert!(taken <= 1.5 * on_tiles, "{taken} s, of which {on_tiles} s on tiles, at {chaos_slowness}");
    }
}

#[test]
fn chaos_stays_on_tiles_while_it_dies_down() {
    let soup = Scenario { chaos: [0.0, 1e5], chaos_slowness: 6.0, dies_down: true, ..MACHINE };
    play(soup, 1e5);
    assert_eq!(TIME_ON_HASHLIFE.get(), 0.0);
    let taken = play(soup, 1e15);
    assert!(taken < 4.0 * 1e5 * TILES, "{taken} s");
}

#[test]
fn order_that_breaks_down_goes_back_to_tiles() {
    let taken = play(Scenario { chaos: [1e5, 1e6], ..MACHINE }, 1e6);
    assert!(taken < 1.5 * 9e5 * TILES, "{taken} s");
}

#[test]
fn a_far_jump_after_a_slow_run_goes_to_hashlife_at_once() {
    for count in (0..12).map(|power| (1e5 * 1.25_f64.powi(power)).round()) {
        for dies_down in [false, true] {
            let times = try_play(Scenario { chaos: [0.0, count], dies_down, ..MACHINE }, &[count, 1e15]).unwrap();
            assert!(times[1] < times[0] / 20.0, "{times:?}");
        }
    }
}

#[test]
fn short_requests_lose_little_however_many_there_are() {
    for length in [1.0, 20.0] {
        let times = try_play(Scenario { chaos: [0.0, 1e9], ..MACHINE }, &[length; 20_000]).unwrap();
        let loss = times.iter().map(|time| time - length * TILES).sum::<f64>();
        assert!(loss <= 4.0 * REQUESTS_IN_TURN * length * TILES, "{loss} s in requests of {length}");
    }
}

#[test]
fn short_requests_go_to_hashlife_once_tiles_prove_slower_than_estimated() {
    let times = try_play(Scenario { estimated_cost: TILES / 1e4, ..MACHINE }, &[4.0; 10_000]).unwrap();
    let taken = times.iter().sum::<f64>();
    assert!(taken < 4.0 * 10_000.0 * TILES / 10.0, "{taken} s");
}

#[test]
fn a_dear_single_step_does_not_keep_hashlife_from_the_next_jump() {
    // The made-up steps double from 16, and so end here.
    let far = 2_f64.powi(30) - 16.0;
    try_play(Scenario { chaos: [far, far + 1.0], chaos_slowness: 8.0, ..MACHINE }, &[far, 1.0, far]).unwrap();
    assert_eq!(TILES_STARTED.get(), 1);
}

#[test]
fn hashlife_gives_up_its_results_when_tiles_need_the_memory() {
    for tiles_need_all_memory_at in [0, 500_000] {
        let taken = play(Scenario { chaos: [0.0, 1e6], tiles_need_all_memory_at, ..MACHINE }, 1e6);
        assert!(taken <= (1.03 + SHARE) * 1e6 * TILES, "{taken} s");
    }
}

#[test]
fn tiles_that_cannot_run_the_pattern_are_not_tried_again() {
    try_play(Scenario { chaos: [0.0, 1e6], tiles_fail: true, ..MACHINE }, &[1e3, 1e5]).unwrap();
    assert_eq!(TILES_STARTED.get(), 1);
}

#[test]
fn a_hashlife_that_runs_out_of_memory_costs_at_most_its_share() {
    let scenario = Scenario { chaos: [0.0, 1e6], chaos_slowness: 0.9, hashlife_fails: true, ..MACHINE };
    let taken = play(scenario, 1e6);
    assert!(taken <= (1.0 + SHARE) * 1e6 * TILES, "{taken} s");
    assert_eq!(try_play(Scenario { tiles_fail: true, ..scenario }, &[1e6]), Err(Error::OutOfMemory { limit: 1 }));
}

#[test]
fn frequent_changes_of_engine_change_nothing() {
    for (rule, threads) in [("B3/S23", 1), ("B03/S23", 1), ("B03/S23", 2), ("345/2/4", 3), ("WireWorld", 2)] {
        let start =
            if rule.starts_with('B') { soup(5, (-20, -20), (40, 40)) } else { soup_of_states(5, rule, (40, 40)) };
        let rule = rule.parse().unwrap();
        let context = &Context::new(&rule, &Resources::tuned(Options { threads, ..Options::default() }, Tuning::SMALL));
        let request = &mut Request { most: &1.into(), odd: false, context, poll: &mut |_| Ok(()) };
        let mut auto = Auto::new(start.clone(), context);
        for (generation, expected) in by_step(&start, &rule, &[1; 14]).iter().enumerate() {
            // Five in a round gives each engine both parities, and HashLife odd and even lags.
            let outcome = if generation % 5 < 1 + generation / 5 {
                auto.start_tiles(auto.view().pattern());
                auto.run_tiles(request).unwrap()
            } else {
                let mut steps = std::iter::repeat_with(|| auto.run_hashlife(f64::INFINITY, request).unwrap());
                steps.find(|outcome| matches!(outcome, Outcome::Advanced(_))).unwrap()
            };
            assert!(matches!(outcome, Outcome::Advanced(done) if done == 1.into()));
            request.odd = !request.odd;
            assert_shows(auto.view(), expected, &format!("{rule}, {threads} threads, generation {generation}"));
        }
    }
}

#[test]
fn running_tiles_keep_to_a_limit_that_has_been_lowered() {
    for rule in ["B2/S", "R2,C0,M0,S0..0,B2..3,NM"] {
        let ample = &Context::new(&rule.parse().unwrap(), &Resources::default());
        let mut tiles = LazyEngine::Resting(Algorithm::Stepping, soup(5, (0, 0), (16, 16)));
        tiles.advance(&mut Request { most: &2.into(), odd: false, context: ample, poll: &mut |_| Ok(()) }).unwrap();
        let context = &Context { memory: 1, ..ample.clone() };
        let request = &mut Request { most: &2.into(), odd: false, context, poll: &mut |_| Ok(()) };
        assert_eq!((0..100).find_map(|_| tiles.advance(request).err()), Some(Error::OutOfMemory { limit: 1 }));
    }
}

#[test]
fn the_caller_sees_the_present_while_hashlife_catches_up() {
    SCENARIO.set(Scenario { learning: 0.1, ..MACHINE });
    let context = &Context::new(&Rule::LIFE, &Resources::default());
    let mut auto = Auto::with_parts([crate::Cell::new(0, 0)].into_iter().collect(), context, FAKE);
    let (mut generation, mut polls_behind) = (Int::default(), 0);
    while auto.tiles.is_some() {
        let poll = &mut |view: &dyn View| {
            assert_eq!(view.bounds().unwrap().left, generation);
            polls_behind += 1;
            Ok(())
        };
        generation += auto.advance(&mut Request { most: &1_000_000.into(), odd: false, context, poll }).unwrap();
    }
    assert!(polls_behind > 0);
}

/// For a run of this many seconds on tiles, with no step known.
fn outlook(seconds: f64) -> Outlook {
    Outlook { remaining: seconds / TILES, step: None, is_in_chaos: false, has_tiles: true, has_room_for_race: false }
}

fn next_action(policy: &Policy, seconds: f64) -> Action {
    policy.next_action(outlook(seconds))
}

/// Tiles have run for so many seconds.
fn policy_after(seconds: f64, hashlife_start_up: f64) -> Policy {
    let mut policy = Policy::new(Estimate { tile_cost: TILES, hashlife_start_up, ..Estimate::default() });
    policy.tiles_took_over();
    policy.tiles_ran(seconds / TILES, seconds);
    policy
}

#[test]
fn hashlife_gets_no_turn_that_the_rest_of_the_run_could_not_repay() {
    let policy = policy_after(100.0, 0.1);
    assert_eq!([1.0, 0.1].map(|seconds| next_action(&policy, seconds)), [Action::StartHashLife, Action::RunTiles]);
}

#[test]
fn a_trial_lasts_as_long_as_hashlife_would_take_to_start() {
    let mut policy = policy_after(0.0, 0.1);
    policy.trial_began();
    policy.tiles_ran(0.09 / TILES, 0.09);
    assert_eq!(next_action(&policy, 10.0), Action::TryTiles { generations: u64::MAX });
    policy.tiles_ran(0.02 / TILES, 0.02);
    assert_eq!(next_action(&policy, 10.0), Action::StartHashLife);
}

#[test]
fn a_long_run_has_a_trial_of_two_advances_if_hashlife_is_quick_to_start() {
    let third_action = |seconds: f64, hashlife_start_up| {
        let mut policy = Policy::new(Estimate { tile_cost: TILES, hashlife_start_up, ..Estimate::default() });
        policy.trial_began();
        policy.asked_for(seconds / TILES);
        policy.tiles_ran(16.0, 16.0 * TILES);
        policy.tiles_ran(16.0, 16.0 * TILES);
        next_action(&policy, seconds)
    };
    assert_eq!(third_action(2.0 * LONG_RUN, GRACE / 2.0), Action::StartHashLife);
    assert!(matches!(third_action(LONG_RUN / 2.0, GRACE / 2.0), Action::TryTiles { .. }));
    assert!(matches!(third_action(2.0 * LONG_RUN, 2.0 * GRACE), Action::TryTiles { .. }));
}

#[test]
fn the_forecast_follows_a_growing_pattern_but_not_one_slow_advance() {
    let mut policy = policy_after(1e-3, 1e-3);
    policy.tiles_ran(1.0, 100.0 * TILES);
    assert_eq!(next_action(&policy, 1e-3), Action::RunTiles);
    policy.tiles_ran(1.0, 100.0 * TILES);
    assert_eq!(next_action(&policy, 1e-3), Action::StartHashLife);
}

#[test]
fn hashlife_races_once_in_a_short_run_and_otherwise_takes_turns() {
    let mut policy = policy_after(0.1, 1e-3);
    let with_room = |seconds| Outlook { has_room_for_race: true, ..outlook(seconds) };
    assert_eq!(policy.next_action(with_room(LONG_RUN / 2.0)), Action::StartRace);
    assert_eq!(policy.next_action(with_room(2.0 * LONG_RUN)), Action::StartHashLife);
    assert_eq!(policy.next_action(outlook(LONG_RUN / 2.0)), Action::StartHashLife);
    policy.race_lost();
    assert_eq!(policy.next_action(with_room(LONG_RUN / 2.0)), Action::StartHashLife);
}

#[test]
fn tiles_that_are_slow_to_start_are_not_started_for_the_last_step() {
    let mut policy = Policy::new(Estimate { tiles_start_up: 1.0, hashlife_start_up: 0.1, tile_cost: TILES });
    policy.hashlife_ran(3.0);
    policy.hashlife_stepped(128.0);
    let next_action = |policy: &Policy, remaining| {
        policy.next_action(Outlook { remaining, step: Some(128.0), has_tiles: false, ..outlook(0.0) })
    };
    assert_eq!(next_action(&policy, 1024.0), Action::StartTiles);
    assert_eq!(next_action(&policy, 128.0), Action::RunHashLife { seconds: START_UPS });
    policy.hashlife_ran(START_UPS);
    assert_eq!(next_action(&policy, 128.0), Action::StartTiles);
}
