//! What lasts from box to box: the answers, what is proved, and the caller to be told.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use life_core::{Cell, Control, Error, Pool, Progress, Rect, Resources};

use crate::finds::{Find, Finds};
use crate::lock::locked;
use crate::portfolio::{self, Ending, Orders, Verdict};
use crate::question::Question;
use crate::task::Task;
use crate::{Event, Outcome, Problem, Scope, Wanted};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) struct Session<'a> {
    pub problem: &'a Problem,
    pub question: &'a Question,
    pub memory: u64,
    threads: usize,
    finds: Mutex<Finds>,
    outcome: Outcome,
    caller: Caller<'a>,
}

struct Caller<'a> {
    control: &'a Control<'a>,
    report: &'a mut dyn FnMut(Event),
    reported_at: Instant,
    reported_finds: usize,
}

/// When the search of one box has found enough.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    /// When the problem has all that it wants.
    Full,
    /// At the first answer that is kept.
    FirstFind,
}

impl<'a> Session<'a> {
    pub fn new(
        problem: &'a Problem,
        question: &'a Question,
        resources: &Resources,
        control: &'a Control,
        report: &'a mut dyn FnMut(Event),
    ) -> Self {
        let options = resources.options();
        Self {
            problem,
            question,
            memory: options.memory,
            threads: Pool::new(options.threads, 1).threads(),
            finds: Mutex::new(Finds::new(problem.wanted, options.memory)),
            outcome: Outcome::default(),
            caller: Caller { control, report, reported_at: Instant::now(), reported_finds: 0 },
        }
    }

    /// Searches a box for as long as it takes.
    pub fn search_through(&mut self, task: &Task) -> Result<Ending, Error> {
        Ok(self.search(task, Until::Full, Orders { probes: true, ..self.orders(u64::MAX) })?.0)
    }

    /// Searches a box for a while, and takes the work from the allowance. Under `Smallest`, any answer is enough.
    pub fn search_within(&mut self, task: &Task, allowance: &mut u64) -> Result<Ending, Error> {
        let until = if self.problem.wanted == Wanted::Smallest { Until::FirstFind } else { Until::Full };
        let (ending, work) = self.search(task, until, self.orders(*allowance))?;
        *allowance = allowance.saturating_sub(work);
        Ok(ending)
    }

    /// Searches for any solution of an open task, which is no answer to the problem.
    pub fn search_open(&mut self, task: &Task, allowance: u64) -> Result<Ending, Error> {
        let orders = Orders { wanted: Wanted::ONE, most_cells: u32::MAX, ..self.orders(allowance) };
        Ok(portfolio::run(task, orders, &|_| Ok(Verdict::Enough), |_| self.caller.check())?.0)
    }

    fn orders(&self, allowance: u64) -> Orders {
        let Problem { wanted, shard, .. } = *self.problem;
        let most_cells = locked(&self.finds).most_cells();
        Orders { wanted, most_cells, shard, probes: false, allowance, threads: self.threads, memory: self.memory }
    }

    fn search(&mut self, task: &Task, until: Until, orders: Orders) -> Result<(Ending, u64), Error> {
        self.caller.check()?;
        self.outcome.exhausted = None;
        let (finds, caller, question, memory) = (&self.finds, &mut self.caller, self.question, self.memory);
        let has_answer = AtomicBool::new(false);
        let accept = |cells: &[Cell]| {
            let find = Find::checked(task, cells, orders.wanted);
            has_answer.store(true, Ordering::Relaxed);
            let mut finds = locked(finds);
            let is_kept = finds.add(find)?;
            let is_enough = finds.is_full() || is_kept && until == Until::FirstFind;
            Ok(if is_enough { Verdict::Enough } else { Verdict::More { most_cells: finds.most_cells() } })
        };
        let watch = |partial: &[Cell]| {
            caller.report_finds(finds, question, memory)?;
            if caller.reported_at.elapsed() >= REPORT_INTERVAL {
                (caller.report)(Event::Trying { scope: task.scope(), partial: &question.pattern(partial, memory)? });
                caller.reported_at = Instant::now();
            }
            caller.check()
        };
        let ended = portfolio::run(task, orders, &accept, watch);
        caller.report_finds(finds, question, memory)?;
        if let Ok((Ending::Exhausted, _)) = ended {
            self.note_exhausted(task.scope(), orders.most_cells == u32::MAX && !has_answer.into_inner());
        }
        ended
    }

    /// The bounds of the generations of the latest answer.
    pub fn latest_envelope(&self) -> Option<Rect> {
        locked(&self.finds).kept.last().map(|find| find.envelope)
    }

    pub fn note_exhausted(&mut self, scope: Scope, is_empty: bool) {
        self.outcome.exhausted = Some(scope);
        if is_empty {
            self.outcome.ruled_out.retain(|earlier| !scope.includes(earlier));
            self.outcome.ruled_out.push(scope);
            self.outcome.ruled_out.sort_by_key(|scope| scope.symmetry);
        }
    }

    pub fn note_impossible(&mut self) {
        self.outcome.is_impossible = true;
    }

    pub fn into_outcome(self, stopped: Option<Error>) -> Outcome {
        let mut outcome = Outcome { stopped, ..self.outcome };
        for cells in self.finds.into_inner().unwrap_or_else(PoisonError::into_inner).into_sorted() {
            match self.question.pattern(&cells, self.memory) {
                Ok(pattern) => outcome.patterns.push(pattern),
                Err(error) => outcome.stopped = Some(error),
            }
        }
        outcome
    }
}

impl Caller<'_> {
    fn check(&self) -> Result<(), Error> {
        self.control.check(Progress::Done(self.reported_finds as u64))
    }

    fn report_finds(&mut self, finds: &Mutex<Finds>, question: &Question, memory: u64) -> Result<(), Error> {
        let fresh: Vec<_> = locked(finds).kept[self.reported_finds..].iter().map(|find| find.cells.clone()).collect();
        self.reported_finds += fresh.len();
        for cells in fresh {
            (self.report)(Event::Found(&question.pattern(&cells, memory)?));
        }
        Ok(())
    }
}
