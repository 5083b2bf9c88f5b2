//! Holds HashLife over states to the plain `step_states`, and checks what it keeps and drops.

use std::ops::Range;

use super::branches::{Memo, Span};
use super::store::{Inserters, LeafFormat};
use super::*;
use crate::engine::Context;
use crate::pictures::{GOSPER_GUN, picture};
use crate::quadtree::{LEAF_LEVEL, NodeId};
use crate::sample_rules::{self, Dice};
use crate::tuning::{HashLifeTuning, Tuning};
use crate::{Cell, Control, Engine, Options, Resources, Rule, Snapshot, Universe, step_states};

type Cells = ahash::HashMap<Cell, u8>;

fn soup(rule: &Rule, dice: &mut Dice) -> Cells {
    let cells = (-9..7).flat_map(|y| (-6..11).map(move |x| Cell::new(x, y)));
    cells.map(|cell| (cell, dice.state(rule))).filter(|&(_, state)| state != 0).collect()
}

fn universe(pattern: Pattern, rule: Rule, engine: Engine, threads: usize, tuning: Tuning) -> Universe {
    let resources = Resources::tuned(Options { engine, threads, ..Options::default() }, tuning);
    Universe::new(Snapshot { pattern, rule, generation: 0.into() }, &resources)
}

fn advance_16(hashlife: &mut HashLife) {
    let context = &Context::new(&Rule::LIFE, &Resources::default());
    let done = hashlife.advance(&mut Request { most: &16.into(), odd: false, context, poll: &mut |_| Ok(()) });
    assert_eq!(done, Ok(16.into()));
}

#[test]
fn every_family_follows_the_plain_step() {
    for (seed, rule) in (0..).zip(sample_rules::every_family()) {
        let mut cells = soup(&rule, &mut Dice::new(seed));
        let start = |(threads, tuning)| {
            universe(Pattern::from_states(cells.clone()), rule.clone(), Engine::HashLife, threads, tuning)
        };
        let mut universes = [(1, Tuning::SHIPPED), (2, Tuning::SMALL)].map(start);
        let mut generation = Int::default();
        for count in [1, 3, 4] {
            for _ in 0..count {
                cells = step_states(&cells, &rule.at_generation(&generation)).unwrap();
                generation += 1;
            }
            let expected = Pattern::from_states(cells.clone());
            let viewport = |scale| Viewport { left: (-8).into(), top: 8.into(), scale, width: 16, height: 16 };
            for universe in &mut universes {
                universe.advance(&count.into(), &Control::default()).unwrap();
                assert_eq!((universe.population(), universe.bounds()), (expected.population(), expected.bounds()));
                assert!(
                    [0, 1, 5].map(viewport).iter().all(|viewport| universe.draw(viewport) == expected.draw(viewport))
                );
                assert_eq!(universe.pattern(), expected, "{rule} at {generation}");
            }
        }
    }
}

#[test]
fn long_steps_agree_with_tiles_in_every_family() {
    for (seed, rule) in (0..).zip(sample_rules::every_family()) {
        let start = Pattern::from_states(soup(&rule, &mut Dice::new(seed)));
        let [by_hashlife, by_tiles] = [Engine::HashLife, Engine::Tiles].map(|engine| {
            let mut universe = universe(start.clone(), rule.clone(), engine, 2, Tuning::SHIPPED);
            universe.advance(&(64 / rule.range().next_power_of_two() + 3).into(), &Control::default()).unwrap();
            universe.pattern()
        });
        assert_eq!(by_hashlife, by_tiles, "{rule}");
    }
}

#[test]
fn a_spaceship_with_states_travels_any_distance() {
    let ship = Pattern::from_states(
        [(0, 0, 2), (0, 1, 2), (1, 0, 1), (1, 1, 1)].map(|(x, y, state)| (Cell::new(x, y), state)),
    );
    let mut universe = universe(ship.clone(), "/2/3".parse().unwrap(), Engine::HashLife, 1, Tuning::SHIPPED);
    let distance = Int::power_of_two(MAX_EXPONENT) - 5;
    universe.advance(&distance, &Control::default()).unwrap();
    assert_eq!(universe.pattern(), ship.translated(&distance, &0.into(), u64::MAX).unwrap());
}

#[test]
fn odd_states_are_counted_in_place() {
    let context = &Context::new(&"LifeHistory".parse().unwrap(), &Resources::default());
    let mut hashlife = HashLife::new(picture(&["OOO"]));
    hashlife.advance(&mut Request { most: &2.into(), odd: false, context, poll: &mut |_| Ok(()) }).unwrap();
    assert_eq!((hashlife.odd_population(), hashlife.population()), (3.into(), 5.into()));
}

#[test]
fn a_count_is_taken_from_its_lowest_digits_up_with_a_single_generation_last() {
    let hashlife = HashLife::new(Pattern::default());
    let steps = [1, 3, 5, 6, 12, 17, 48, 1024].map(|most| hashlife.next_step(&most.into()));
    assert_eq!(steps, [1, 2, 4, 2, 4, 16, 16, 16].map(|step| Some(Int::from(step))));
}

/// A gun, and far from it a row of blocks, each at the end of a long path through the tree.
fn sparse_pattern() -> Pattern {
    let blocks =
        (1..=20).flat_map(|block| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| (x - (block * block * 4096), y)));
    let blocks: Pattern = blocks.map(|(x, y)| Cell::new(x, y)).collect();
    blocks.union(&picture(GOSPER_GUN), u64::MAX).unwrap()
}

/// The lengths of the steps that make up this count, which must end where tiles do.
fn steps_of(pattern: &Pattern, count: u64, options: Options) -> Vec<u64> {
    let context = &Context::new(&Rule::LIFE, &Resources::new(options));
    let (mut hashlife, mut steps) = (HashLife::new(pattern.clone()), Vec::new());
    while steps.iter().sum::<u64>() < count {
        let most = &(count - steps.iter().sum::<u64>()).into();
        let done = hashlife.advance(&mut Request { most, odd: false, context, poll: &mut |_| Ok(()) }).unwrap();
        steps.push(done.to_u64().unwrap());
    }
    let mut tiles = universe(pattern.clone(), Rule::LIFE, Engine::Tiles, 1, Tuning::SHIPPED);
    tiles.advance(&count.into(), &Control::default()).unwrap();
    assert_eq!(hashlife.pattern(), tiles.pattern());
    steps
}

#[test]
fn only_a_sparse_pattern_leaps() {
    assert_eq!(steps_of(&sparse_pattern(), 256 + 1024, Options::default()), [256, 1024]);
    let dense = Pattern::random(&Bounds::square(64), 1, 1 << 20).unwrap();
    assert_eq!(steps_of(&dense, 64, Options::default()), [16, 16, 32]);
}

#[test]
fn leaps_keep_the_parity_of_a_rule_that_alternates() {
    let start = Snapshot { pattern: sparse_pattern(), rule: "B03/S23".parse().unwrap(), generation: 1.into() };
    let [by_hashlife, by_tiles] = [Engine::HashLife, Engine::Tiles].map(|engine| {
        let resources = Resources::new(Options { engine, ..Options::default() });
        let mut universe = Universe::new(start.clone(), &resources);
        universe.advance(&70.into(), &Control::default()).unwrap();
        universe.pattern()
    });
    assert_eq!(by_hashlife, by_tiles);
}

#[test]
fn a_leap_that_meets_chaos_gives_way_to_short_steps() {
    let pattern = sparse_pattern().union(&Pattern::random(&Bounds::square(64), 1, 1 << 20).unwrap(), u64::MAX).unwrap();
    assert_eq!(HashLife::new(pattern.clone()).next_step(&2048.into()), Some(2048.into()));
    for memory in [600 << 10, 1 << 30] {
        assert_eq!(steps_of(&pattern, 2048, Options { memory, ..Options::default() })[0], 16);
    }
}

#[test]
fn a_step_records_the_width_of_its_walk() {
    let mut hashlife = HashLife::new(Pattern::random(&Bounds::square(512), 1, 1 << 20).unwrap());
    advance_16(&mut hashlife);
    let is_as_wide_as = |batch_worth_sharing| {
        hashlife.sharing.is_worthwhile(f64::MAX, &HashLifeTuning { batch_worth_sharing, ..Tuning::SHIPPED.hashlife })
    };
    assert_eq!([10.0, 1000.0].map(is_as_wide_as), [true, false]);
}

#[test]
fn tables_grow_fourfold_only_far_below_the_budget() {
    let capacity = Capacity { leaves: 1, branches: 1 << 10 };
    let grown = |budget| {
        let mut store = Store::new(LeafFormat::Bits, capacity, budget, &Tuning::SHIPPED.hashlife).unwrap();
        let inserters = &mut Inserters::default();
        (1..).find(|&number| store.add_branch([NodeId::leaf(number); 4], inserters).is_err());
        store.grow();
        store.capacity().branches / capacity.branches
    };
    assert_eq!([8, 32].map(|times| grown(times * capacity.bytes())), [2, 4]);
}

/// Whether a store's budget rises if it is used for these two sets of results, with a collection after each.
fn budget_rises(first: Range<usize>, second: Range<usize>) -> bool {
    let capacity = Capacity { leaves: 1 << 12, branches: 1 << 16 };
    let tuning = HashLifeTuning { first_budget: 2 * capacity.bytes(), ..Tuning::SMALL.hashlife };
    let mut store = Store::new(LeafFormat::Bits, capacity, 2 * tuning.first_budget, &tuning).unwrap();
    for results in [first, second] {
        let (inserters, mut leaves) = (&mut Inserters::default(), Vec::new());
        let keys: Vec<_> = (1..=512).map(|word| [word, 0, 0, 0]).collect();
        store.add_squares(&keys, LEAF_LEVEL, &mut leaves, inserters).unwrap();
        for result in results {
            let quad = [leaves[result % 512], leaves[result / 512], leaves[0], leaves[0]];
            let memo = Memo { result: leaves[0], span: Span::power_of_two(0), epoch: store.epoch() };
            store.branch_entries().set_memo(store.add_branch(quad, inserters).unwrap(), memo);
        }
        collect::collect(&mut store, Root::EMPTY, true, &mut || Ok(())).unwrap();
        while store.index_some(Resources::default().workers()) {}
    }
    // The limit allows one doubling.
    !store.raise_budget()
}

#[test]
fn the_budget_rises_only_if_dropped_results_are_needed_again() {
    assert!(!budget_rises(0..60_000, 60_000..85_000));
    assert!(budget_rises(0..60_000, 0..25_000));
}

#[test]
fn the_population_is_counted_without_copying_the_tree() {
    let mut hashlife = HashLife::new(picture(GOSPER_GUN));
    advance_16(&mut hashlife);
    let (population, bytes) = (hashlife.population(), hashlife.bytes());
    assert_eq!(bytes, hashlife.tree().bytes());
    assert_eq!(population, hashlife.pattern().population());
    assert!(hashlife.bytes() > bytes);
}

#[test]
fn a_collected_store_still_counts_the_memory_that_it_has_touched() {
    let mut hashlife = HashLife::new(Pattern::random(&Bounds::square(128), 1, 1 << 20).unwrap());
    advance_16(&mut hashlife);
    let mut store = hashlife.store.unwrap();
    let (nodes, bytes) = (store.len(), store.bytes());
    collect::collect(&mut store, Root::EMPTY, false, &mut || Ok(())).unwrap();
    assert!(store.len() < nodes);
    assert_eq!(store.bytes(), bytes);
}

#[test]
fn a_range_whose_squares_do_not_fit_is_refused() {
    let options = Options { engine: Engine::HashLife, memory: 32 << 20, ..Options::default() };
    let mut universe = Universe::new(
        Snapshot { pattern: picture(&["O"]), rule: "R500,C0,M1,S2..3,B3..3,NM".parse().unwrap(), generation: 0.into() },
        &Resources::new(options),
    );
    assert_eq!(universe.advance(&2.into(), &Control::default()), Err(Error::OutOfMemory { limit: 32 << 20 }));
}

#[test]
fn a_step_that_is_cut_short_again_and_again_still_finds_that_it_cannot_fit() {
    let options = Options { threads: 1, memory: 400 << 10, ..Options::default() };
    let context = &Context::new(&"B2/S".parse().unwrap(), &Resources::new(options));
    let mut hashlife = HashLife::new(Pattern::random(&Bounds::square(20), 1, 1 << 20).unwrap());
    let mut interruptions = 0;
    let error = loop {
        let mut polls = 0..2;
        let poll = &mut |_: &dyn View| polls.next().map(drop).ok_or(Error::Cancelled);
        match hashlife.advance(&mut Request { most: &(1 << 20).into(), odd: false, context, poll }) {
            Ok(_) => {}
            Err(Error::Cancelled) if interruptions < 2000 => interruptions += 1,
            Err(error) => break error,
        }
    };
    assert!(interruptions > 0);
    assert_eq!(error, Error::OutOfMemory { limit: 400 << 10 });
}
