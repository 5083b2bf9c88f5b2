//! Runs several searches of one task side by side, a slice at a time, on any number of threads.
//!
//! Each [`Recipe`] starts one search, which forks while threads lack work. A thread always takes the search that is
//! furthest behind its recipe's share of the work.

pub(crate) mod recipes;

use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use life_core::{Cell, Error, budget};

use self::recipes::{Method, Recipe};
use crate::backtrack::Backtracker;
use crate::encode::Encoding;
use crate::learn::Learner;
use crate::lock::locked;
use crate::search::{Partial, Pause, Search};
use crate::task::Task;
use crate::{Shard, Wanted};

/// The work of one turn: about half a millisecond.
const SLICE: u64 = 1 << 15;
/// Encoding a cell takes as long as so many assignments.
const WORK_TO_ENCODE_CELL: u64 = 16;
/// So does filling the tables.
const WORK_TO_FILL_TABLES: u64 = 1 << 13;
/// A thread keeps its search, whose data is in its cache, until another is behind by so many slices of its own.
const LOYALTY: f64 = 4.0;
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
    let encodings: Vec<_> = recipes.iter().map(|_| OnceLock::new()).collect();
    let portfolio = Portfolio::new(recipes, &encodings, orders, accept);
    let mut take_turn = || {
        let is_running = portfolio.take_turn(0);
        let partial = locked(&portfolio.state).partial.cells.clone();
        is_running && watch(&partial).inspect_err(|&error| portfolio.end(Err(error))).is_ok()
    };
    // Many tasks are over before a thread could start.
    if take_turn() {
        thread::scope(|scope| {
            let portfolio = &portfolio;
            let _stop_others = EndOnDrop(portfolio);
            for number in 1..orders.threads {
                let work = move || {
                    let _stop_others = EndOnDrop(portfolio);
                    while portfolio.take_turn(number) {}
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
    encodings: &'a [OnceLock<Encoding>],
    orders: Orders,
    accept: &'a Accept<'a>,
    /// What each search may spend on what it learns.
    memory_to_learn: u64,
    state: Mutex<State<'a>>,
    has_changed: Condvar,
}

struct State<'a> {
    waiting: Vec<Member<'a>>,
    /// For each recipe, how many searches it has, waiting or running.
    members: Vec<usize>,
    work: u64,
    most_cells: u32,
    partial: Partial,
    ending: Option<Result<Ending, Error>>,
}

struct Member<'a> {
    recipe: usize,
    /// `None` until its first turn.
    search: Option<Box<dyn Search<'a> + 'a>>,
    /// Its work so far, divided by its share.
    time: f64,
    last_thread: Option<usize>,
}

/// Keeps the other threads from running on after a panic.
struct EndOnDrop<'p, 'a>(&'p Portfolio<'a>);

impl Drop for EndOnDrop<'_, '_> {
    fn drop(&mut self) {
        self.0.end(Err(Error::Cancelled));
    }
}

impl<'a> Portfolio<'a> {
    fn new(recipes: &'a [Recipe], encodings: &'a [OnceLock<Encoding>], orders: Orders, accept: &'a Accept) -> Self {
        let member = |(number, recipe): (usize, &Recipe)| {
            let time = work_to_encode(recipe) as f64 / recipe.share;
            Member { recipe: number, search: None, time, last_thread: None }
        };
        let state = State {
            waiting: recipes.iter().enumerate().map(member).collect(),
            members: vec![1; recipes.len()],
            work: 0,
            most_cells: orders.most_cells,
            partial: Partial::default(),
            ending: None,
        };
        let searches: usize = recipes.iter().map(|recipe| recipe.most_members).sum();
        let to_start: u64 = recipes.iter().map(|recipe| recipe.most_members as u64 * recipe.task.bytes()).sum();
        let memory_to_learn = budget::SOLVER_SEARCHES.of(orders.memory).saturating_sub(to_start) / searches as u64;
        let (state, has_changed) = (Mutex::new(state), Condvar::new());
        Self { recipes, encodings, orders, accept, memory_to_learn, state, has_changed }
    }

    /// Runs a search for one slice, or waits a little for one. Gives `false` once the portfolio has ended.
    fn take_turn(&self, thread: usize) -> bool {
        let mut state = locked(&self.state);
        if state.ending.is_some() {
            return false;
        }
        let Some(mut member) = self.next_member(&mut state, thread) else {
            drop(self.has_changed.wait_timeout(state, IDLE_WAIT).unwrap_or_else(PoisonError::into_inner));
            return true;
        };
        let most_cells = state.most_cells;
        drop(state);

        let recipe = &self.recipes[member.recipe];
        let start_work = if member.search.is_some() { 0 } else { work_to_encode(recipe) };
        let mut search = member.search.take().unwrap_or_else(|| self.start(member.recipe));
        let work_before = search.work();
        let pause = search.advance(SLICE, most_cells);
        let verdict = if let Pause::Found(cells) = &pause { Some((self.accept)(cells)) } else { None };
        let work = search.work() - work_before + verdict.as_ref().map_or(0, |_| WORK_TO_FILL_TABLES);

        let mut state = locked(&self.state);
        state.work += start_work + work;
        member.time += work as f64 / self.share(&state, &member);
        if !recipe.is_probe && search.partial().extent > state.partial.extent {
            state.partial = search.partial().clone();
        }
        let ending = match (pause, verdict) {
            (_, Some(Err(error))) => Some(Err(error)),
            (_, Some(Ok(Verdict::Enough))) => Some(Ok(Ending::Enough)),
            (Pause::Exhausted, _) if !recipe.is_probe => Some(Ok(Ending::Exhausted)),
            (Pause::Exhausted | Pause::Retired, _) => self.retire(&mut state, &member),
            (_, verdict) => {
                if let Some(Ok(Verdict::More { most_cells })) = verdict {
                    state.most_cells = state.most_cells.min(most_cells);
                }
                self.requeue(&mut state, Member { last_thread: Some(thread), ..member }, search);
                (state.work >= self.orders.allowance).then_some(Ok(Ending::OutOfWork))
            }
        };
        drop(state);
        ending.inspect(|&ending| self.end(ending)).is_none()
    }

    fn next_member(&self, state: &mut State<'a>, thread: usize) -> Option<Member<'a>> {
        let urgency = |member: &Member| {
            let slices = if member.last_thread == Some(thread) { LOYALTY } else { 0.0 };
            member.time - slices * SLICE as f64
        };
        let earliest = state.waiting.iter().enumerate().min_by(|(_, a), (_, b)| urgency(a).total_cmp(&urgency(b)));
        Some(state.waiting.swap_remove(earliest?.0))
    }

    fn share(&self, state: &State, member: &Member) -> f64 {
        self.recipes[member.recipe].share / state.members[member.recipe] as f64
    }

    fn start(&self, number: usize) -> Box<dyn Search<'a> + 'a> {
        let (recipe, Orders { wanted, shard, .. }) = (&self.recipes[number], self.orders);
        let encode = || Encoding::new(&recipe.task, recipe.layout, wanted == Wanted::Smallest, shard);
        let encoding = self.encodings[number].get_or_init(encode);
        match recipe.method {
            Method::Backtracking => Box::new(Backtracker::new(encoding, self.memory_to_learn)),
            Method::Learning => Box::new(Learner::new(encoding, self.memory_to_learn)),
        }
    }

    fn requeue(&self, state: &mut MutexGuard<State<'a>>, member: Member<'a>, mut search: Box<dyn Search<'a> + 'a>) {
        let has_room = state.members[member.recipe] < self.recipes[member.recipe].most_members;
        if let Some(fork) = has_room.then(|| search.fork()).flatten() {
            state.members[member.recipe] += 1;
            state.waiting.push(Member { search: Some(fork), last_thread: None, ..member });
            self.has_changed.notify_one();
        }
        state.waiting.push(Member { search: Some(search), ..member });
    }

    /// If no search is left that could finish the task, they have all run out of memory.
    fn retire(&self, state: &mut State, member: &Member) -> Option<Result<Ending, Error>> {
        state.members[member.recipe] -= 1;
        let mut staffed = self.recipes.iter().zip(&state.members).filter(|&(_, &members)| members > 0);
        let is_hopeless = staffed.all(|(recipe, _)| recipe.is_probe);
        is_hopeless.then_some(Err(Error::OutOfMemory { limit: self.orders.memory }))
    }

    /// The first ending stands, but an answer that comes in the last turn outweighs the end of the allowance.
    fn end(&self, ending: Result<Ending, Error>) {
        let mut state = locked(&self.state);
        if state.ending.is_none() || state.ending == Some(Ok(Ending::OutOfWork)) && ending.is_ok() {
            state.ending = Some(ending);
        }
        self.has_changed.notify_all();
    }
}

fn work_to_encode(recipe: &Recipe) -> u64 {
    WORK_TO_FILL_TABLES + WORK_TO_ENCODE_CELL * recipe.task.cells()
}
