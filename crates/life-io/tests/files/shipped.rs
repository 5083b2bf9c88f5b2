//! The sample files in the repository hold what the manual says they do.

use std::collections::HashSet;
use std::path::Path;

use life_core::{Cell, Document, Pattern, Rule, step};
use life_io::Expect;

use crate::support::*;

/// A file that must read the same whether or not its format is given.
fn shipped(path: &str, expect: Expect) -> Document {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let [forced, detected] =
        [expect, Expect::Any].map(|expect| life_io::Reader::new(MEMORY).load(&path, expect).unwrap());
    assert_eq!(
        (&forced.snapshot, &forced.about, &forced.origin.warnings[..]),
        (&detected.snapshot, &detected.about, &[][..])
    );
    forced
}

fn config(name: &str) -> Pattern {
    shipped(&format!("configs/{name}"), Expect::Grid).snapshot.pattern
}

fn after(generations: u64, pattern: &Pattern) -> Pattern {
    let cells: HashSet<Cell> = pattern.cells().unwrap().collect();
    (0..generations).fold(cells, |cells, _| step(&cells, &Rule::LIFE).unwrap()).into_iter().collect()
}

#[test]
fn the_spaceships_and_oscillators_have_their_periods() {
    for (name, period, dx, dy) in
        [("glider", 4, 1, -1), ("lightweight_spaceship", 4, 2, 0), ("pulsar", 3, 0, 0), ("pentadecathlon", 15, 0, 0)]
    {
        let pattern = config(name);
        assert_eq!(after(period, &pattern), pattern.translated(&dx.into(), &dy.into(), u64::MAX).unwrap(), "{name}");
        assert_ne!(after(1, &pattern), pattern, "{name}");
    }
}

#[test]
fn the_gun_fires_a_glider_every_30_generations() {
    let gun = config("gosper_glider_gun");
    assert_eq!(gun.population(), 36.into());
    assert_eq!(after(30, &gun).difference(&gun, u64::MAX).unwrap().population(), 5.into());
}

#[test]
fn the_switch_engine_returns_after_96_generations() {
    let engine = config("switch_engine");
    let moved = engine.translated(&(-8).into(), &8.into(), u64::MAX).unwrap();
    assert_eq!(
        (engine.population(), moved.difference(&after(96, &engine), u64::MAX).unwrap()),
        (8.into(), Pattern::default())
    );
}

#[test]
fn diehard_dies_at_generation_130() {
    let last = after(129, &config("diehard"));
    assert!(!last.is_empty() && after(1, &last).is_empty());
}

#[test]
fn the_saved_gun_has_fired_four_gliders() {
    let state = shipped("saved_states/gospel_finish", Expect::State);
    assert_eq!(
        (state.snapshot.pattern, state.snapshot.generation),
        (after(120, &config("gosper_glider_gun")), 120.into())
    );
}

#[test]
fn the_saved_glider_is_far_away() {
    let far = -100_000_000_000_000;
    assert_eq!(shipped("saved_states/big_numbers", Expect::State).snapshot.pattern, glider_at(far - 1, far + 1));
}
