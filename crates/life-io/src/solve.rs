//! A search of the solver as the command line and Python ask for it, with the file that keeps its answers.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use life_core::analysis::Motion;
use life_core::{Control, Document, Origin, Resources, Rule, Snapshot};
use life_solve::{Event, Goal, Problem, Shard, Size, SolveError, Symmetry, Wanted};

use crate::report::solve::Solved;
use crate::{FileType, Format, SaveOptions, write};

/// The flags of `life solve`, with their patterns read.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// The period. With `known` it is 1 by default.
    pub period: Option<u64>,
    /// How far the pattern moves right and up in a period.
    pub shift: Option<(i64, i64)>,
    /// The box, where no pattern is given.
    pub size: Option<Size>,
    /// The cells to be completed.
    pub known: Option<Document>,
    /// The pattern whose parent is wanted.
    pub child: Option<Document>,
    /// How far the box reaches past the given pattern.
    pub margin: Option<u32>,
    /// How many generations back the parent lies.
    pub generations: Option<u64>,
    /// The symmetry that is required.
    pub symmetry: Option<Symmetry>,
    /// By default, that of the given pattern or else Conway's.
    pub rule: Option<Rule>,
    /// How many patterns are wanted.
    pub count: Option<NonZero<u64>>,
    /// Whether all are.
    pub all: bool,
    /// Whether the least populous is.
    pub smallest: bool,
    /// The part of the search to do.
    pub shard: Option<Shard>,
    /// Where to save what is found.
    pub output: Option<PathBuf>,
    /// Whether to override a [`Refusal`](crate::Refusal) to save there.
    pub force: bool,
}

/// Why a request is refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Its flags make no sense together.
    #[error("{0}")]
    Usage(String),
    /// The answers could not be saved.
    #[error(transparent)]
    File(crate::Error),
    /// The solver does not take it.
    #[error(transparent)]
    Solve(SolveError),
}

/// A request whose flags and file have been checked.
#[derive(Debug)]
pub struct Job {
    problem: Problem,
    output: Option<PathBuf>,
    force: bool,
}

impl Job {
    /// Checks the file now, so that no long search ends in a refusal.
    pub fn new(request: &Request) -> Result<Self, Error> {
        if let Some(conflict) = request.conflict() {
            return Err(Error::Usage(conflict.to_owned()));
        }
        let job = Self { problem: request.problem(), output: request.output.clone(), force: request.force };
        if let Some(path) = &job.output {
            job.check_output(path, request.known.as_ref().or(request.child.as_ref()).map(|given| &given.origin))?;
        }
        Ok(job)
    }

    /// Searches, as [`life_solve::solve`] does, and names what is found.
    pub fn run(&self, resources: &Resources, control: &Control, report: impl FnMut(Event)) -> Result<Solved, Error> {
        let outcome = life_solve::solve(&self.problem, resources, control, report).map_err(Error::Solve)?;
        Ok(Solved::new(&self.problem, outcome, resources))
    }

    /// Fails as [`run`](Self::run) would, without a search.
    pub fn check(&self, resources: &Resources) -> Result<(), Error> {
        self.run(resources, &Control::default().with_time_limit(Duration::ZERO), |_| ()).map(drop)
    }

    /// Saves the patterns, if there are any and a file was named, and gives the warnings.
    pub fn save(&self, solved: &Solved) -> Result<Vec<String>, crate::Error> {
        let Some(path) = &self.output else { return Ok(Vec::new()) };
        let documents: Vec<_> = solved.patterns.iter().map(|solution| solution.document.clone()).collect();
        write::save_all(path, &documents, self.save_options(), &Control::default())
    }

    fn check_output(&self, path: &Path, given: Option<&Origin>) -> Result<(), Error> {
        let format = FileType::from_path(path).map_err(|error| Error::Usage(error.to_string()))?.format;
        if format != Format::Rle && !matches!(self.problem.wanted, Wanted::ONE | Wanted::Smallest) {
            return Err(Error::Usage(format!("{}: only RLE (.rle) can hold several patterns", path.display())));
        }
        if format == Format::Grid {
            return Err(Error::Usage(format!(
                "{}: a grid cannot hold every answer; save as RLE (.rle)",
                path.display()
            )));
        }
        if let Some(origin) = given.filter(|_| !self.force) {
            let refused = |refusal: crate::Refusal| Error::File(crate::Error::new(path.display(), refusal));
            write::check_answer(path, origin).map_err(refused)?;
        }
        let empty = Snapshot { rule: self.problem.rule.base(), ..Snapshot::default() };
        crate::check_save(path, &empty.into(), self.save_options()).map_err(Error::File)
    }

    fn save_options(&self) -> SaveOptions<'static> {
        SaveOptions { force: self.force, ..SaveOptions::default() }
    }
}

impl Request {
    fn conflict(&self) -> Option<&'static str> {
        let (is_parent, is_completion) = (self.child.is_some(), self.known.is_some());
        let has_source = is_parent || is_completion;
        let has_motion = self.period.is_some() || self.shift.is_some();
        let ways_to_count = [self.count.is_some(), self.all, self.smallest].into_iter().filter(|&it| it).count();
        let conflicts = [
            (!has_source && self.period.is_none(), "say what to find, with --period, --known or --parent"),
            (is_parent && is_completion, "give either --known or --parent"),
            (is_parent && has_motion, "a parent takes no --period or --move; say how far back with --generations"),
            (!is_parent && self.generations.is_some(), "only --parent takes --generations; give a --period"),
            (has_source && self.size.is_some(), "the box lies around the given pattern, so give --margin, not --size"),
            (!has_source && self.margin.is_some(), "there is no pattern for a --margin to lie around; give --size"),
            (ways_to_count > 1, "give only one of --count, --all and --smallest"),
        ];
        conflicts.into_iter().find_map(|(holds, message)| holds.then_some(message))
    }

    fn problem(&self) -> Problem {
        let (dx, dy) = self.shift.unwrap_or_default();
        let (motion, margin) = (Motion { period: self.period.unwrap_or(1), dx, dy }, self.margin);
        let goal = match (&self.known, &self.child) {
            (Some(known), _) => Goal::Completion { known: known.snapshot.clone(), motion, margin },
            (_, Some(child)) => {
                Goal::Parent { child: child.snapshot.clone(), generations: self.generations.unwrap_or(1), margin }
            }
            (None, None) => Goal::Periodic { motion, size: self.size },
        };
        let wanted = match self.count {
            Some(count) => Wanted::Count(count),
            None if self.all => Wanted::All,
            None if self.smallest => Wanted::Smallest,
            None => Wanted::ONE,
        };
        let usual = Problem::from(goal);
        let rule = self.rule.clone().unwrap_or(usual.rule);
        Problem { rule, goal: usual.goal, symmetry: self.symmetry, wanted, shard: self.shard }
    }
}
