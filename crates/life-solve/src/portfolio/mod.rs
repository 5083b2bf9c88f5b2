//! Runs several searches of one task side by side, a slice at a time, on any number of threads.
//!
//! Each [`Recipe`] starts one search, and that forks so that every thread has work.

pub(crate) mod recipes;
mod schedule;

use std::sync::{Condvar, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use life_core::{Cell, Error, budget};

use self::recipes::{Method, Recipe};
use self::schedule::{Member, Schedule};
use crate::backtrack::Backtracker;
use crate::encode::{Check, Encoding};
use crate::learn::Learner;
use crate::lock::locked;
use crate::rows::{RowSearch, Rows};
use crate::search::{Partial, Pause, Search};
use crate::task::Task;
use crate::{Shard, Wanted};

/// The work of one turn: about half a millisecond.
const SLICE: u64 = 1 << 15;
/// Checking an answer takes as long as so many assignments.
const WORK_TO_CHECK: u64 = 1 << 12;
const IDLE_WAIT: Duration = Duration::from_millis(5);

/// What to search a task for, and with what.
#[derive(Clone, Copy)]
pub(crate) struct Orders {
    pub wanted: Wanted,
    /// The most live cells that an answer may have.
    pub most_cells: u32,
    pub shard: Option<Shard>,
    /// Whether to look in the box's symmetric parts as well.
    pub probes: bool,
    /// After about so much work, it gives up.
    pub allowance: u64,
    pub threads: usize,
    /// The whole limit, of which the searches take their share.
    pub memory: u64,
}

/// What becomes of a search after an answer.
pub(crate) enum Verdict {
    Enough,
    More { most_cells: u32 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every answer has been given.
    Exhausted,
    /// The verdict on an answer was that it is enough.
    Enough,
    /// The allowance is spent.
    OutOfWork,
}

/// Judges the live cells of an answer's generation 0, on any thread. It may get the same ones again.
pub(crate) type Accept<'a> = dyn Fn(&[Cell]) -> Result<Verdict, Error> + Sync + 'a;

/// Gives how the search ended, and its work. The calling thread shows `watch` the best partial result after each turn.
pub(crate) fn run(
    task: &Task,
    orders: Orders,
    accept: &Accept,
    watch: impl FnMut(&[Cell]) -> Result<(), Error>,
) -> Result<(Ending, u64), Error> {
    run_recipes(&recipes::plan(task, orders), orders, accept, watch)
}

pub(crate) fn run_recipes(
    recipes: &[Recipe],
    orders: Orders,
    accept: &Accept,
    mut watch: impl FnMut(&[Cell]) -> Result<(), Error>,
) -> Result<(Ending, u64), Error> {
    let inputs: Vec<_> = recipes.iter().map(|_| Input::default()).collect();
    let portfolio = Portfolio::new(recipes, &inputs, orders, accept);
    let mut check = || {
        let partial = portfolio.partial()?;
        watch(&partial)
    };
    let mut take_turn =
        || portfolio.take_turn(0, &mut check) && check().inspect_err(|&error| portfolio.end(Err(error))).is_ok();
    // Many tasks are over before a thread could start.
    if take_turn() {
        thread::scope(|scope| {
            let portfolio = &portfolio;
            let _stop_others = EndOnDrop(portfolio);
            for number in 1..orders.threads {
                let work = move || {
                    let _stop_others = EndOnDrop(portfolio);
                    while portfolio.take_turn(number, &mut || portfolio.partial().map(drop)) {}
                };
                // A refusal costs only speed.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            while take_turn() {}
        });
    }
    let state = locked(&portfolio.state);
    Ok((state.ending.unwrap_or(Err(Error::Cancelled))?, state.work))
}

struct Portfolio<'a> {
    recipes: &'a [Recipe<'a>],
    /// For each recipe, what its searches share. It is made at their first turn.
    inputs: &'a [Input],
    orders: Orders,
    accept: &'a Accept<'a>,
    /// What each search may spend on what it learns.
    memory_to_learn: u64,
    state: Mutex<State<'a>>,
    has_changed: Condvar,
}

#[derive(Default)]
struct Input {
    encoding: OnceLock<Encoding>,
    rows: OnceLock<Rows>,
}

struct State<'a> {
    schedule: Schedule<'a>,
    work: u64,
    most_cells: u32,
    partial: Partial,
    ending: Option<Result<Ending, Error>>,
}

/// Keeps the other threads from running on after a panic.
struct EndOnDrop<'p, 'a>(&'p Portfolio<'a>);

impl Drop for EndOnDrop<'_, '_> {
    fn drop(&mut self) {
        self.0.end(Err(Error::Cancelled));
    }
}

impl<'a> Portfolio<'a> {
    fn new(recipes: &'a [Recipe], inputs: &'a [Input], orders: Orders, accept: &'a Accept) -> Self {
        let schedule = Schedule::new(recipes);
        let state =
            State { schedule, work: 0, most_cells: orders.most_cells, partial: Partial::default(), ending: None };
        let searches: usize = recipes.iter().map(|recipe| recipe.most_members).sum();
        let spare = budget::SOLVER_SEARCHES.of(orders.memory).saturating_sub(recipes.iter().map(Recipe::bytes).sum());
        let memory_to_learn = spare / searches as u64;
        Self { recipes, inputs, orders, accept, memory_to_learn, state: Mutex::new(state), has_changed: Condvar::new() }
    }

    /// The best partial result, unless the portfolio has ended.
    fn partial(&self) -> Result<Vec<Cell>, Error> {
        let state = locked(&self.state);
        if state.ending.is_some() { Err(Error::Cancelled) } else { Ok(state.partial.cells.clone()) }
    }

    /// Runs a search for one slice, or waits a little for one. Gives `false` once the portfolio has ended.
    fn take_turn(&self, thread: usize, check: &mut Check) -> bool {
        let mut state = locked(&self.state);
        if state.ending.is_some() {
            return false;
        }
        let most_cells = state.most_cells;
        let Some(member) = state.schedule.take(thread) else {
            drop(self.has_changed.wait_timeout(state, IDLE_WAIT));
            return true;
        };
        drop(state);
        match self.run_slice(member, most_cells, check).transpose() {
            Some(ending) => self.end(ending),
            None => return true,
        }
        false
    }

    /// Gives the portfolio's ending, if this brings it about.
    fn run_slice(
        &self,
        mut member: Member<'a>,
        mut most_cells: u32,
        check: &mut Check,
    ) -> Result<Option<Ending>, Error> {
        let recipe = &self.recipes[member.recipe];
        let work_to_start = if member.search.is_some() { 0 } else { recipe.work_to_start() };
        let mut search = member.search.take().map_or_else(|| self.start(member.recipe, check), Ok)?;
        let work_before = search.work();
        let pause = search.advance(SLICE, most_cells);
        let mut work = search.work() - work_before;
        if let Pause::Found(cells) = &pause {
            work += WORK_TO_CHECK;
            match (self.accept)(cells)? {
                Verdict::Enough => return Ok(Some(Ending::Enough)),
                Verdict::More { most_cells: fewer } => most_cells = fewer,
            }
        }

        let mut state = locked(&self.state);
        state.work += work_to_start + work;
        state.most_cells = state.most_cells.min(most_cells);
        // Short of the leading searches, an attempt can come far on empty space alone.
        let leads = member.recipe == 0 || matches!(recipe.method, Method::Rows(_));
        if leads && search.partial().extent > state.partial.extent {
            state.partial = search.partial().clone();
        }
        let is_exhausted = match pause {
            Pause::OutOfWork | Pause::Found(_) => {
                if state.schedule.put_back(member, search, work) {
                    self.has_changed.notify_one();
                }
                false
            }
            Pause::Exhausted => true,
            Pause::FinishedPart => state.schedule.remove(&member),
            Pause::OutOfMemory => {
                state.schedule.retire(&member);
                false
            }
        };
        if is_exhausted && !recipe.is_probe {
            Ok(Some(Ending::Exhausted))
        } else if state.schedule.can_finish() {
            Ok((state.work >= self.orders.allowance).then_some(Ending::OutOfWork))
        } else {
            Err(Error::OutOfMemory { limit: self.orders.memory })
        }
    }

    fn start(&self, number: usize, check: &mut Check) -> Result<Box<dyn Search<'a> + 'a>, Error> {
        let (Recipe { task, method, .. }, input) = (&self.recipes[number], &self.inputs[number]);
        let Orders { wanted, shard, .. } = self.orders;
        let mut encode = |layout| {
            let encoding = Encoding::new(task, layout, wanted == Wanted::Smallest, shard, check)?;
            Ok::<_, Error>(input.encoding.get_or_init(|| encoding))
        };
        Ok(match *method {
            Method::Backtracking(layout) => Box::new(Backtracker::new(encode(layout)?, self.memory_to_learn)),
            Method::Learning(layout) => Box::new(Learner::new(encode(layout)?, self.memory_to_learn)),
            Method::Rows(strip) => Box::new(RowSearch::new(input.rows.get_or_init(|| Rows::new(task, strip)))),
        })
    }

    /// Of endings on several threads at once, the one that says most stands, and of equals the first.
    fn end(&self, ending: Result<Ending, Error>) {
        let rank = |ending| match ending {
            Ok(Ending::Enough) => 2,
            Ok(Ending::Exhausted) => 1,
            Ok(Ending::OutOfWork) | Err(_) => 0,
        };
        let mut state = locked(&self.state);
        if state.ending.is_none_or(|earlier| rank(ending) > rank(earlier)) {
            state.ending = Some(ending);
        }
        self.has_changed.notify_all();
    }
}
