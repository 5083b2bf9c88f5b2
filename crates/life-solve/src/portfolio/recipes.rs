//! Which searches a task gets, and their shares of the work. This affects only how soon the answer comes.

use life_core::{Cell, Orientation, Rect, budget};

use super::Orders;
use crate::encode::{Layout, Pin, Sweep};
use crate::search::knob;
use crate::task::Task;
use crate::{Symmetry, Wanted};

/// A way to search, and how much of the work it gets.
pub(crate) struct Recipe<'a> {
    pub task: Task<'a>,
    /// Whether its task is only a part of the whole, so that it can find an answer but prove nothing.
    pub is_probe: bool,
    pub method: Method,
    pub layout: Layout,
    /// The shares of a plan add up to about 1.
    pub share: f64,
    /// The most searches, with forks, at one time.
    pub most_members: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Backtracking,
    Learning,
}

/// The recipes for a task, the most needed first, and no more than fit in the memory.
pub(super) fn plan<'a>(task: &Task<'a>, orders: Orders) -> Vec<Recipe<'a>> {
    let recipe = |method, sweep, pin, share: f64| {
        // Two backtrackers try opposite states first, which is worth it even on one thread.
        let at_least = if method == Method::Backtracking && share > 0.25 { 2 } else { 1 };
        let most_members = ((share * orders.threads as f64).ceil() as usize).max(at_least);
        Recipe { task: task.clone(), is_probe: false, method, layout: Layout { sweep, pin }, share, most_members }
    };
    let sweeps = sweeps(task);
    let best = sweeps[0].0;
    if knob("BT", -1) >= 0 {
        let sweep = if knob("VIEW", -1) < 0 {
            best
        } else {
            Sweep { view: Orientation::ALL[knob("VIEW", 0) as usize], is_diagonal: knob("DIAG", 0) == 1 }
        };
        let mut r = recipe(
            if knob("BT", 0) == 1 { Method::Backtracking } else { Method::Learning },
            sweep,
            [Pin::Loose, Pin::Start, Pin::Corner][knob("PIN", 1) as usize],
            1.0,
        );
        r.most_members = knob("M", 1) as usize;
        return vec![r];
    }
    let mut recipes = if task.question.source.is_some() {
        let backtracking = if orders.wanted == Wanted::ONE { 0.02 } else { 0.3 };
        vec![
            recipe(Method::Learning, best, Pin::Loose, 1.0 - backtracking),
            recipe(Method::Backtracking, best, Pin::Loose, backtracking),
        ]
    } else if orders.shard.is_some() {
        // Only searches of one layout agree on what is in a shard.
        vec![recipe(Method::Backtracking, best, Pin::Start, 0.8), recipe(Method::Learning, best, Pin::Start, 0.2)]
    } else {
        let learning = if task.question.moves() { 0.04 } else { 0.15 };
        let backtracking = |&(sweep, part): &(Sweep, f64)| {
            recipe(Method::Backtracking, sweep, Pin::Start, part * (1.0 - 2.0 * learning))
        };
        let learners = [Pin::Corner, Pin::Loose].map(|pin| recipe(Method::Learning, best, pin, learning));
        sweeps.iter().map(backtracking).chain(learners).collect()
    };
    if orders.probes && orders.shard.is_none() && orders.wanted != Wanted::All {
        recipes.extend(probes(task));
    }
    keep_within(&mut recipes, budget::SOLVER_SEARCHES.of(orders.memory));
    recipes
}

/// Leaves half of the memory for learning, if more than one search fits in that.
fn keep_within(recipes: &mut Vec<Recipe>, memory: u64) {
    let mut left = (memory / 2).max(recipes[0].task.bytes());
    recipes.retain_mut(|recipe| {
        recipe.most_members = recipe.most_members.min((left / recipe.task.bytes()) as usize);
        left -= recipe.most_members as u64 * recipe.task.bytes();
        recipe.most_members > 0
    });
}

/// The sweeps that are worth trying, the likeliest first, each with its part of the backtracking.
///
/// The work grows exponentially with the width of a layer, and a ship is far easier to build from its front.
fn sweeps(task: &Task) -> Vec<(Sweep, f64)> {
    let way = task.question.way();
    let from_front = |is_diagonal, swaps: bool| {
        let sweeps = Orientation::ALL.into_iter().map(|view| Sweep { view, is_diagonal });
        let is_swapped = |sweep: &Sweep| sweep.view.apply(Cell::new(1, 0)).x == 0;
        let leads = |sweep: &Sweep| matches!(sweep.view.apply(way), Cell { x: ..=0, y: ..=0 });
        let along_mirror = |sweep: &Sweep| task.maps.iter().any(|map| map.orientation == sweep.mirror());
        sweeps.filter(|sweep| is_swapped(sweep) == swaps && leads(sweep)).min_by_key(|sweep| !along_mirror(sweep))
    };
    let cost = |sweep: &Sweep| {
        let is_sideways = task.question.moves() && sweep.layer_and_place(way).0 == 0;
        width(task, *sweep) * if is_sideways { 1.25 } else { 1.0 }
    };
    let mut straight: Vec<Sweep> = [false, true].into_iter().filter_map(|swaps| from_front(false, swaps)).collect();
    straight.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    let has_diagonal =
        matches!(task.symmetry, Symmetry::D2X | Symmetry::D4X | Symmetry::D8) || way.x != 0 && way.y != 0;
    let mut sweeps = vec![(straight[0], 1.0)];
    if has_diagonal {
        sweeps.splice(..0, from_front(true, false).map(|sweep| (sweep, 1.0)));
    }
    if task.question.moves() && cost(&straight[1]) <= 1.5 * cost(&straight[0]) {
        sweeps.push((straight[1], 0.15));
    }
    let total: f64 = sweeps.iter().map(|(_, weight)| weight).sum();
    sweeps.into_iter().map(|(sweep, weight)| (sweep, weight / total)).collect()
}

/// How many different cells a row of the sweep has.
fn width(task: &Task, sweep: Sweep) -> f64 {
    let Rect { low, high } = task.area;
    let cells = (sweep.layer_and_place(high).1 - sweep.layer_and_place(low).1).abs() + 1;
    let is_mirrored = task.maps.iter().any(|map| map.orientation == sweep.mirror());
    cells as f64 / if is_mirrored { 2.0 } else { 1.0 }
}

/// Searches of the most symmetric answers, which have so few variables that they are often found long before others.
fn probes<'a>(task: &Task<'a>) -> Vec<Recipe<'a>> {
    const SHARE: f64 = 0.12;
    if task.question.source.is_some() {
        return Vec::new();
    }
    let parts = task.symmetric_parts();
    let share = SHARE / parts.len() as f64;
    let probe = |task: Task<'a>| {
        let layout = Layout { sweep: sweeps(&task)[0].0, pin: Pin::Start };
        Recipe { task, is_probe: true, method: Method::Backtracking, layout, share, most_members: 1 }
    };
    parts.into_iter().map(probe).collect()
}
