//! The solver against brute force, its searches against each other, and problems whose answers are known.

mod brute_force;
mod dice;
mod memory;
mod narrow_ships;
mod problems;

use std::collections::BTreeSet;
use std::sync::Mutex;

use life_core::Cell;

use crate::finds::Find;
use crate::portfolio::recipes::{Method, Recipe};
use crate::portfolio::{Ending, Orders, Verdict, run_recipes};
use crate::task::Task;
use crate::{Shard, Wanted};

const MEMORY: u64 = 1 << 28;

/// The different objects among some answers.
fn objects(task: &Task, answers: &[Vec<Cell>]) -> BTreeSet<Vec<Cell>> {
    answers.iter().map(|cells| Find::checked(task, cells, Wanted::All).cells).collect()
}

/// All that one search, with its forks, gives.
fn search(task: &Task, method: Method, wanted: Wanted, shard: Option<Shard>) -> Vec<Vec<Cell>> {
    let found = Mutex::new(Vec::new());
    let accept = |cells: &[Cell]| {
        found.lock().unwrap().push(cells.to_vec());
        let most_cells = if wanted == Wanted::Smallest { cells.len() as u32 - 1 } else { u32::MAX };
        Ok(Verdict::More { most_cells })
    };
    let recipe = Recipe { task: task.clone(), is_probe: false, method, share: 1.0, most_members: 3 };
    let orders =
        Orders { wanted, most_cells: u32::MAX, shard, probes: false, allowance: u64::MAX, threads: 1, memory: MEMORY };
    let (ending, _) = run_recipes(&[recipe], orders, &accept, |_| Ok(())).unwrap();
    assert_eq!(ending, Ending::Exhausted);
    found.into_inner().unwrap()
}
