//! Times the solver on one problem of each kind, on all cores, and checks its answers.

use std::time::{Duration, Instant};

use life_core::analysis::Motion;
use life_core::{Bounds, Control, Pattern, Resources};
use life_solve::{Answer, Goal, Problem, Size, Symmetry, solve};

const RUNS: usize = 5;

fn main() {
    let problems = [
        ("period 3, any box", Goal::Periodic { motion: upward(3, 0), size: None }.into(), Answer::Found),
        ("period 3 in 6x7", periodic(upward(3, 0), 6, 7, Symmetry::C1), Answer::None),
        ("period 6 in 12x12 D8", periodic(upward(6, 0), 12, 12, Symmetry::D8), Answer::None),
        ("c/4 in 9x24", periodic(upward(4, 1), 9, 24, Symmetry::C1), Answer::None),
        ("c/5 in 13x30 D2_+", periodic(upward(5, 1), 13, 30, Symmetry::D2Plus), Answer::None),
        ("2c/5 in 15x12 D2_+", periodic(upward(5, 2), 15, 12, Symmetry::D2Plus), Answer::Found),
        ("parent of a 12x12 soup", parent_of_soup(12), Answer::Found),
        ("parent of a 24x24 soup", parent_of_soup(24), Answer::None),
    ];
    println!("{:<24} {:>6} {:>10}", "problem", "answer", "median ms");
    for (name, problem, answer) in problems {
        let mut times: Vec<Duration> = (0..RUNS).map(|_| time(&problem, answer)).collect();
        times.sort();
        println!("{name:<24} {answer:>6} {:>10.1}", times[RUNS / 2].as_secs_f64() * 1e3);
    }
}

fn upward(period: u64, dy: i64) -> Motion {
    Motion { period, dx: 0, dy }
}

fn periodic(motion: Motion, width: u32, height: u32, symmetry: Symmetry) -> Problem {
    Problem { symmetry: Some(symmetry), ..Goal::Periodic { motion, size: Some(Size { width, height }) }.into() }
}

fn parent_of_soup(side: u64) -> Problem {
    let soup = Pattern::random(&Bounds::square(side), 1, 1 << 20).expect("it is small");
    Goal::Parent { child: soup.into(), generations: 1, margin: Some(2) }.into()
}

fn time(problem: &Problem, expected: Answer) -> Duration {
    let start = Instant::now();
    let outcome = solve(problem, &Resources::default(), &Control::default(), |_| ());
    assert_eq!(outcome.map(|outcome| outcome.answer()), Ok(expected));
    start.elapsed()
}
