//! What keeps a search within its memory.

use life_core::analysis::Motion;
use life_core::{Error, Orientation};

use super::MEMORY;
use crate::encode::{Encoding, Layout, Pin, Sweep};
use crate::portfolio::recipes::{Method, Recipe};
use crate::portfolio::{Orders, Verdict, run_recipes};
use crate::question::Question;
use crate::task::{Task, centered};
use crate::{Goal, Size, Symmetry, Wanted};

const LAYOUT: Layout = Layout { sweep: Sweep { view: Orientation::Identity, is_diagonal: false }, pin: Pin::Loose };

fn question(period: u64, dx: i64, dy: i64) -> Question {
    Question::new(&Goal::Periodic { motion: Motion { period, dx, dy }, size: None }.into(), MEMORY).unwrap()
}

fn square(question: &Question, side: u32) -> Task<'_> {
    Task::new(question, centered(Size { width: side, height: side }), Symmetry::C1).unwrap()
}

#[test]
fn the_constraints_of_a_long_move_keep_to_the_cells_that_are_counted() {
    let question = question(80, 20, -20);
    let task = square(&question, 5);
    let constraints = Encoding::new(&task, LAYOUT, false, None, &mut || Ok(())).unwrap().network.constraints.len();
    // The chains add a few to those of the rule.
    assert!((constraints as u64) < 2 * task.cells(), "{constraints}");
}

#[test]
fn learners_that_fill_their_memory_are_not_replaced() {
    let question = question(1, 0, 0);
    let (task, method) = (square(&question, 10), Method::Learning(LAYOUT));
    let recipe = Recipe { task, is_probe: false, method, share: 1.0, most_members: 3 };
    let (wanted, memory, most_cells) = (Wanted::All, 2 * recipe.bytes(), u32::MAX);
    let orders = Orders { wanted, most_cells, shard: None, probes: false, allowance: 1 << 26, threads: 1, memory };
    let ended = run_recipes(&[recipe], orders, &|_| Ok(Verdict::More { most_cells }), |_| Ok(()));
    assert_eq!(ended, Err(Error::OutOfMemory { limit: memory }));
}
