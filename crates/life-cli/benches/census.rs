//! Times the census of four patterns whose fate is published. Each should take under a second.

use std::time::{Duration, Instant};

use life_core::analysis::{Analyzer, Fate, Limits};
use life_core::{Control, Resources, Snapshot, Universe};
use life_io::library;

const RUNS: usize = 5;

/// Name, settling generation and population.
const PUBLISHED: [(&str, u64, u64); 4] =
    [("R-pentomino", 1103, 116), ("acorn", 5206, 633), ("Lidka", 29055, 1625), ("diehard", 130, 0)];

fn main() {
    println!("{:<12} {:>10} {:>10} {:>10}", "census of", "settles at", "population", "median ms");
    for (name, generation, population) in PUBLISHED {
        let mut times: Vec<Duration> = (0..RUNS).map(|_| time(name, generation, population)).collect();
        times.sort();
        println!("{name:<12} {generation:>10} {population:>10} {:>10.1}", times[RUNS / 2].as_secs_f64() * 1e3);
    }
}

fn time(name: &str, settles_at: u64, final_population: u64) -> Duration {
    let pattern = library::by_name(name).expect("the library has it").pattern();
    let universe = Universe::new(Snapshot { pattern, ..Snapshot::default() }, &Resources::default());
    let start = Instant::now();
    let answer =
        Analyzer::new(&Resources::default(), Limits::default()).census(&universe.snapshot(), &Control::default());
    let elapsed = start.elapsed();
    let (generation, population) = match answer {
        Ok(Fate::Settles { generation, population, .. }) => (generation, population),
        Ok(Fate::Dies { generation, .. }) => (generation, 0.into()),
        _ => panic!("{name}: {answer:?}"),
    };
    assert_eq!((generation, population), (settles_at.into(), final_population.into()), "{name}");
    elapsed
}
