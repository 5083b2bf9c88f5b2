//! Holds the engine to the plain `step_states`, for every family, grid and number of threads.

use std::collections::HashMap;

use super::*;
use crate::engine::Context;
use crate::pictures::{GLIDER, picture};
use crate::sample_rules::{self, Dice};
use crate::tuning::Tuning;
use crate::{Bounds, Cell, Grid, Options, Resources, Viewport, step_states};

type Cells = HashMap<Cell, u8, ahash::RandomState>;

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn grid(suffix: &str) -> Option<Grid> {
    rule(&format!("Life:{suffix}")).grid()
}

/// A square of random states about `center`, as far as it is on the rule's grid.
fn soup(rule: &Rule, center: Cell, radius: i64, dice: &mut Dice) -> Cells {
    let cells = (-radius..radius).flat_map(|y| (-radius..radius).map(move |x| Cell::new(center.x + x, center.y + y)));
    let on_grid = cells.filter(|&cell| rule.grid().is_none_or(|grid| grid.contains(cell)));
    on_grid.map(|cell| (cell, dice.state(rule))).filter(|&(_, state)| state != 0).collect()
}

fn pattern(cells: &Cells) -> Pattern {
    Pattern::from_states(cells.iter().map(|(&cell, &state)| (cell, state)))
}

/// The first generations, from 0.
fn by_oracle(start: &Cells, rule: &Rule, count: u64) -> Vec<Pattern> {
    let mut cells = start.clone();
    let mut next = |generation: u64| {
        cells = step_states(&cells, &rule.at_generation(&generation.into())).unwrap();
        pattern(&cells)
    };
    std::iter::once(pattern(start)).chain((0..count).map(&mut next)).collect()
}

/// The engine with what a universe would keep for it.
struct Run {
    engine: ByteTiles,
    context: Context,
    generation: Int,
}

impl Run {
    fn new(start: &Pattern, rule: &Rule, resources: &Resources) -> Result<Self, Error> {
        let context = Context::new(rule, resources);
        let request = &mut Request { most: &1.into(), odd: false, context: &context, poll: &mut |_| Ok(()) };
        Ok(Self { engine: ByteTiles::new(start, rule, request)?, context, generation: 0.into() })
    }

    fn go_to(&mut self, target: impl Into<Int>) -> Result<Pattern, Error> {
        self.go_watched(&target.into(), &mut |_| Ok(()))
    }

    fn go_watched(&mut self, target: &Int, poll: &mut crate::engine::Poll) -> Result<Pattern, Error> {
        while self.generation < *target {
            let (most, odd) = (&(target - &self.generation), self.generation.is_odd());
            let request = &mut Request { most, odd, context: &self.context, poll: &mut |view| poll(view) };
            self.generation += self.engine.advance(request)?;
        }
        Ok(self.engine.view().pattern())
    }
}

fn resources(tuning: Tuning, threads: usize) -> Resources {
    Resources::tuned(Options { threads, ..Options::default() }, tuning)
}

fn setups() -> [Resources; 3] {
    [resources(Tuning::SMALL, 1), resources(Tuning::SMALL, 3), resources(Tuning::SHIPPED, 0)]
}

fn assert_follows_oracle(start: &Cells, rule: &Rule, generations: u64, setups: &[Resources]) {
    let expected = by_oracle(start, rule, generations);
    for resources in setups {
        let mut run = Run::new(&expected[0], rule, resources).unwrap();
        for generation in [1, 2, 5, generations] {
            let expected = &expected[generation as usize];
            assert_eq!(run.go_to(generation).unwrap(), *expected, "{rule} at {generation}");
            let view = run.engine.view();
            assert_eq!((view.population(), view.bounds()), (expected.population(), expected.bounds()), "{rule}");
            let Bounds { left, top, .. } = expected.bounds().unwrap_or(Bounds::square(1));
            for scale in [0, 2] {
                let viewport = Viewport { left: &left >> scale, top: &top >> scale, scale, width: 12, height: 12 };
                assert_eq!(view.draw(&viewport), expected.draw(&viewport), "{rule}");
            }
        }
    }
}

#[test]
fn every_family_follows_the_oracle_on_the_plane() {
    let (dice, setups) = (&mut Dice::new(1), setups());
    for (rule, center) in sample_rules::every_family().iter().zip([0, -(1 << 60) + 3].into_iter().cycle()) {
        assert_follows_oracle(&soup(rule, Cell::new(center, -center), 6, dice), rule, 8, &setups);
    }
}

#[test]
fn every_family_follows_the_oracle_on_a_torus_and_a_bounded_plane() {
    let (dice, setups) = (&mut Dice::new(2), setups());
    let filling = rule("R2,C4,M1,S3..9,B0..1,NM:T9,9");
    for rule in sample_rules::every_family().into_iter().chain([filling]) {
        for suffix in ["T17,11", "P11,18", "T4,4"] {
            let rule = rule.try_with_grid(grid(suffix)).unwrap();
            assert_follows_oracle(&soup(&rule, Cell::new(2, 2), 6, dice), &rule, 7, &setups);
        }
    }
}

#[test]
fn a_change_wakes_the_tiles_across_every_kind_of_edge() {
    let (dice, setups) = (&mut Dice::new(3), setups());
    let suffixes = "T35,25 T1,1 T0,17 P25,0 T33+11,26 T26,33-9 K34*,25 K25,34* K34*+1,26 K26,34*+1 C33,26 S33";
    for suffix in suffixes.split(' ') {
        for rule in [rule("/2/3"), rule("B2/S34HHistory")].map(|rule| rule.with_grid(grid(suffix))) {
            let corner = rule.grid().unwrap().bounds(&Bounds::square(1)).to_rect().unwrap().high;
            assert_follows_oracle(&soup(&rule, corner, 5, dice), &rule, 24, &setups);
        }
    }
}

#[test]
fn a_rule_with_b0_and_many_states_fills_all_of_its_grid() {
    let rule = rule("R1,C3,M0,S1..2,B0..0,NM:P70,40");
    let mut run = Run::new(&Pattern::default(), &rule, &resources(Tuning::SMALL, 1)).unwrap();
    assert_eq!(run.go_to(1).unwrap().population(), Int::from(70 * 40));
}

#[test]
fn still_lifes_and_blinkers_sleep_and_empty_tiles_are_freed() {
    let blinker = picture(&["OOO"]);
    let mut run = Run::new(&blinker, &rule("23/3/2"), &resources(Tuning::SMALL, 1)).unwrap();
    let _ = run.go_to(4).unwrap();
    assert!(run.engine.changed.is_empty());
    assert_eq!(run.go_to(Int::power_of_two(300)), Ok(blinker));

    let mut run = Run::new(&picture(GLIDER), &Rule::LIFE, &resources(Tuning::SMALL, 1)).unwrap();
    let _ = run.go_to(3000).unwrap();
    assert!(run.engine.map.len() < 80, "{} tiles", run.engine.map.len());
}

#[test]
fn any_count_works_once_a_grid_cycles() {
    // The glider leaves its trail everywhere that it will go, and is back after 4 × 9 × 7 generations.
    let (rule, period) = (rule("LifeHistory:T9,7"), 252_u64);
    let start: Cells = picture(GLIDER).cells().unwrap().map(|cell| (cell, 1)).collect();
    let expected = by_oracle(&start, &rule, period + 5);
    for resources in setups() {
        let mut run = Run::new(&expected[0], &rule, &resources).unwrap();
        assert_eq!(
            run.go_to(Int::power_of_two(200) * Int::from(period) + 5).as_ref(),
            Ok(&expected[period as usize + 5])
        );
    }
}

#[test]
fn a_spaceship_goes_any_distance_that_coordinates_allow() {
    let glider = picture(GLIDER);
    let mut run = Run::new(&glider, &rule("R1,C0,S2-3,B3"), &resources(Tuning::SHIPPED, 1)).unwrap();
    let distance = Int::power_of_two(50) + 1;
    assert_eq!(run.go_to(&distance << 2), glider.translated(&distance, &-&distance, u64::MAX));
    assert_eq!(run.go_to(Int::power_of_two(70)), Err(Error::OutOfRange));
}

#[test]
fn a_cancelled_step_leaves_its_generation_and_can_go_on() {
    let rule = rule("345/2/4");
    let expected = by_oracle(&soup(&rule, Cell::new(0, 0), 20, &mut Dice::new(4)), &rule, 10);
    let mut run = Run::new(&expected[0], &rule, &resources(Tuning::SMALL, 1)).unwrap();
    for generation in 0..10 {
        let mut polls = 0..generation % 3;
        let stopped = run.go_watched(&10.into(), &mut |_| polls.next().map(drop).ok_or(Error::Cancelled));
        assert_eq!(stopped, Err(Error::Cancelled));
        assert_eq!(run.engine.view().pattern(), expected[generation]);
        assert_eq!(run.go_to(generation as u64 + 1).as_ref(), Ok(&expected[generation + 1]));
    }
}

#[test]
fn growth_stops_at_the_memory_limit_with_a_whole_generation() {
    let (rule, limit) = (rule("12345678/1/3"), 40_000);
    let start = picture(&["O"]);
    let mut run = Run::new(&start, &rule, &resources(Tuning::SMALL, 1).with_memory(limit)).unwrap();
    assert_eq!(run.go_to(1000), Err(Error::OutOfMemory { limit }));
    assert!(run.engine.view().bytes() <= limit && run.generation > 10.into());
    let mut roomy = Run::new(&start, &rule, &resources(Tuning::SMALL, 1)).unwrap();
    assert_eq!(roomy.go_to(run.generation), Ok(run.engine.view().pattern()));
}
