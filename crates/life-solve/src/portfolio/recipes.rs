//! Which searches a task gets, and their shares of the work. This affects only how soon the answer comes.

use life_core::{Cell, Orientation, Rect, budget};

use super::Orders;
use crate::encode::{Layout, Pin, Sweep};
use crate::rows::Strip;
use crate::task::Task;
use crate::{Symmetry, Wanted};

/// Encoding a cell takes as long as so many assignments, and so does filling a network's tables.
const WORK_TO_ENCODE_CELL: u64 = 16;
const WORK_TO_FILL_TABLES: u64 = 1 << 13;
/// A row table is filled at so many bytes in the time of one assignment.
const ROW_TABLE_BYTES_PER_WORK: u64 = 16;
/// The share of a search by rows, where there can be one. It tries the same ships as backtracking, but faster.
const ROWS_SHARE: f64 = 0.8;
/// The share of all probes together.
const PROBES_SHARE: f64 = 0.12;

/// A way to search, and how much of the work it gets.
pub(crate) struct Recipe<'a> {
    pub task: Task<'a>,
    /// Whether its task is only a part of the whole, so that it can find an answer but prove nothing.
    pub is_probe: bool,
    pub method: Method,
    /// The shares of a plan add up to about 1.
    pub share: f64,
    /// The most searches, with forks, at one time.
    pub most_members: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Method {
    Backtracking(Layout),
    Learning(Layout),
    Rows(Strip),
}

impl Recipe<'_> {
    /// The work before its first assignment.
    pub fn work_to_start(&self) -> u64 {
        WORK_TO_FILL_TABLES + WORK_TO_ENCODE_CELL * self.task.cells()
    }

    /// When its first turn comes, as work divided by share. A row table waits until the others have done about as
    /// much as it takes to fill, since they may not need that long.
    pub fn first_turn(&self) -> f64 {
        match self.method {
            Method::Rows(strip) => (strip.bytes() / ROW_TABLE_BYTES_PER_WORK) as f64 / (1.0 - ROWS_SHARE),
            _ => self.work_to_start() as f64 / self.share,
        }
    }

    /// What its searches take before they have learned anything.
    pub fn bytes(&self) -> u64 {
        match self.method {
            Method::Rows(strip) => strip.bytes() + self.task.bytes(),
            _ => self.most_members as u64 * self.task.bytes(),
        }
    }
}

/// The recipes for a task, the most needed first, and no more than fit in the memory.
pub(super) fn plan<'a>(task: &Task<'a>, orders: Orders) -> Vec<Recipe<'a>> {
    let memory = budget::SOLVER_SEARCHES.of(orders.memory);
    let mut methods = methods(task, orders);
    let takes_rows = orders.shard.is_none() && orders.wanted != Wanted::Smallest;
    if let Some(strip) = Strip::of(task).filter(|strip| takes_rows && strip.bytes() <= memory / 4) {
        methods.iter_mut().for_each(|(_, share)| *share *= 1.0 - ROWS_SHARE);
        methods.insert(1, (Method::Rows(strip), ROWS_SHARE));
    }
    let mut recipes: Vec<Recipe> = methods
        .into_iter()
        .map(|(method, share)| {
            let most_members = match method {
                // Forks split the work, and try opposite states first, which is worth it even on one thread.
                Method::Backtracking(_) if share > 0.1 => orders.threads.max(2),
                Method::Rows(_) => orders.threads,
                _ => (share * orders.threads as f64).ceil() as usize,
            };
            Recipe { task: task.clone(), is_probe: false, method, share, most_members }
        })
        .collect();
    if orders.probes && task.question.source.is_none() && orders.shard.is_none() && orders.wanted != Wanted::All {
        let share = PROBES_SHARE * recipes[0].share;
        recipes.extend(probes(task, share));
    }
    keep_within(&mut recipes, memory);
    recipes
}

/// Clause learning leads where cells are given, and backtracking where none are.
fn methods(task: &Task, orders: Orders) -> Vec<(Method, f64)> {
    let sweeps = sweeps(task);
    let layout = |pin| Layout { sweep: sweeps[0].0, pin };
    if task.question.source.is_some() {
        let backtracking = if orders.wanted == Wanted::ONE { 0.02 } else { 0.3 };
        let layout = layout(Pin::Loose);
        return vec![(Method::Learning(layout), 1.0 - backtracking), (Method::Backtracking(layout), backtracking)];
    }
    if orders.shard.is_some() {
        // Only searches of one layout agree on what is in a shard.
        return vec![(Method::Backtracking(layout(Pin::Start)), 0.8), (Method::Learning(layout(Pin::Start)), 0.2)];
    }
    let learning = if task.question.moves() { 0.04 } else { 0.12 };
    let backtracking = |&(sweep, part): &(Sweep, f64)| {
        (Method::Backtracking(Layout { sweep, pin: Pin::Start }), part * (1.0 - 2.0 * learning))
    };
    let learners = [Pin::Corner, Pin::Loose].map(|pin| (Method::Learning(layout(pin)), learning));
    sweeps.iter().map(backtracking).chain(learners).collect()
}

/// Leaves half of the memory for learning, if more than one search fits in the other half.
fn keep_within(recipes: &mut Vec<Recipe>, memory: u64) {
    let mut left = (memory / 2).max(recipes[0].task.bytes());
    recipes.retain_mut(|recipe| {
        while recipe.most_members > 0 && recipe.bytes() > left {
            recipe.most_members -= 1;
        }
        let is_kept = recipe.most_members > 0;
        left -= if is_kept { recipe.bytes() } else { 0 };
        is_kept
    });
}

/// Searches of the more symmetric answers, which have so few variables that they are often found long before others.
fn probes<'a>(task: &Task<'a>, share_of_all: f64) -> impl Iterator<Item = Recipe<'a>> + use<'a> {
    let parts = task.symmetric_parts();
    let share = share_of_all / parts.len() as f64;
    parts.into_iter().map(move |task| {
        let method = Method::Backtracking(Layout { sweep: sweeps(&task)[0].0, pin: Pin::Start });
        Recipe { task, is_probe: true, method, share, most_members: 1 }
    })
}

/// The sweeps that are worth trying, the likeliest first, each with its part of the backtracking.
///
/// The work grows exponentially with the width of a layer, and a ship is far easier to build from its front.
fn sweeps(task: &Task) -> Vec<(Sweep, f64)> {
    let (way, moves) = (task.question.way(), task.question.moves());
    let is_mirrored = |sweep: &Sweep| task.maps.iter().any(|map| map.orientation == sweep.mirror());
    let cost = |sweep: &Sweep| {
        let Rect { low, high } = task.area;
        let width = (sweep.layer_and_place(high).1 - sweep.layer_and_place(low).1).abs() + 1;
        let is_sideways = moves && sweep.layer_and_place(way).0 == 0;
        width as f64 * if is_mirrored(sweep) { 0.5 } else { 1.0 } * if is_sideways { 1.25 } else { 1.0 }
    };
    let from_front = |views: &[Orientation], is_diagonal| {
        let leads = |view: &&Orientation| matches!(view.apply(way), Cell { x: ..=0, y: ..=0 });
        let sweeps = views.iter().filter(leads).map(|&view| Sweep { view, is_diagonal });
        sweeps.min_by_key(|sweep| !is_mirrored(sweep)).expect("the views have every corner")
    };
    let upright = [Orientation::Identity, Orientation::FlipX, Orientation::FlipY, Orientation::Rotate180];
    let swapped = [Orientation::SwapXy, Orientation::SwapXyFlip, Orientation::Rotate90, Orientation::Rotate270];
    let mut straight = [from_front(&upright, false), from_front(&swapped, false)];
    straight.sort_by(|a, b| cost(a).total_cmp(&cost(b)));

    let mut sweeps = vec![(straight[0], 1.0)];
    if matches!(task.symmetry, Symmetry::D2X | Symmetry::D4X | Symmetry::D8) || way.x != 0 && way.y != 0 {
        sweeps.insert(0, (from_front(&upright, true), 1.0));
    }
    if moves && cost(&straight[1]) <= 1.5 * cost(&straight[0]) {
        sweeps.push((straight[1], 0.1));
    }
    let total: f64 = sweeps.iter().map(|(_, weight)| weight).sum();
    sweeps.into_iter().map(|(sweep, weight)| (sweep, weight / total)).collect()
}
