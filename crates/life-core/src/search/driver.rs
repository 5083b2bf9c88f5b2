//! A whole search: which soups are left to run, and how their batches add up to the haul.

use std::ops::Range;
use std::sync::Mutex;
use std::{fmt, iter};

use super::batch::{Batches, Soup};
use super::haul::{Haul, Plan, Sample, Seeds, Settings};
use super::request::{GivenSoups, Mismatch, Request, SearchError, Soups, random_root};
use super::searcher::Searcher;
use super::symmetry::Symmetry;
use crate::analysis::Limits;
use crate::rule::Family;
use crate::small::bytes_for_dying;
use crate::{Control, Options, Pool, Rule, is_printable};

const DEFAULT_GENERATIONS: u64 = 100_000;
const DEFAULT_POPULATION: u64 = 50_000;
/// The memory for the census of a hard soup: this much for each cell of the limit on population, and at least that.
const BYTES_PER_CELL: u64 = 1024;
const LEAST_CENSUS_BYTES: u64 = 64 << 20;
/// What a searcher takes besides.
const SEARCHER_BYTES: u64 = 20 << 20;
/// How many soups are read ahead of the search.
const READ_AHEAD: usize = 4096;

/// Each with its number.
type NumberedSoups<E> = Box<dyn Iterator<Item = Result<(u64, Soup), E>> + Send>;

/// A search that is ready to run. `E` is the caller's error, which its soups and its watcher may give.
pub struct Search<E> {
    rule: Rule,
    plan: Option<Plan>,
    haul: Haul,
    soups: NumberedSoups<E>,
    batches: Batches,
    pool: Pool,
}

impl<E: From<SearchError> + Send + 'static> Search<E> {
    /// A search for the soups of the request that `saved` lacks. Given soups that it has are read, and checked, now.
    ///
    /// # Errors
    /// If the rule has a grid. With a [`Mismatch`] if `saved` is the haul of another search.
    pub fn new(rule: &Rule, request: &Request, mut soups: Soups<E>, saved: Option<Haul>) -> Result<Self, E> {
        let rule = searchable(rule)?;
        let root = match request.root.as_ref().or(saved.as_ref().and_then(|haul| haul.roots.keys().next())) {
            Some(root) if root.chars().all(is_printable) => root.clone(),
            Some(_) => return Err(SearchError::UnprintableRoot.into()),
            None => default_root(request, &mut soups)?,
        };
        let settings = settings(request, &rule, &soups, saved.as_ref().map(|haul| &haul.settings));
        let (pool, options) = share(request.options, settings.population, &rule)?;
        let empty_haul = Haul::new(settings, &root);
        let mut haul = saved.unwrap_or_else(|| empty_haul.clone());
        let plan = request.plan.or(haul.plan(&root));
        let numbers = plan.map_or(0..u64::MAX, |plan| plan.numbers());
        check_is_start(&haul, &empty_haul, &root, &numbers).map_err(SearchError::from)?;
        let symmetry = haul.settings.symmetry.unwrap_or_default();
        let soups = match soups {
            Soups::Seeds(_) => seeds_left(symmetry, numbers, &haul.roots[&root].numbers),
            Soups::Given(soups) => given_left(soups, numbers, &haul.roots[&root])?,
        };
        if let Some(plan) = plan {
            haul.set_plan(&root, plan);
        }
        let is_mirrored = symmetry.is_mirrored_under(&rule);
        let lifespan_to_beat = Mutex::new(haul.lifespan_to_beat().cloned());
        Ok(Self {
            rule,
            plan,
            haul,
            soups,
            batches: Batches { root, options, is_mirrored, empty_haul, lifespan_to_beat },
            pool,
        })
    }

    /// Runs the soups, and gives the haul and how the search ended.
    ///
    /// However it ends, the haul has the first soups of the search and no later ones. `watch` sees it some 50 times a
    /// second, on the calling thread.
    pub fn run(self, control: &Control, mut watch: impl FnMut(&Haul) -> Result<(), E>) -> (Haul, Result<(), E>) {
        let Self { rule, plan, mut haul, soups, batches, pool } = self;
        let limits = Limits { generations: haul.settings.generations, population: haul.settings.population };
        let is_coarse = Settings::needs_fine_kinds(&rule) && !haul.settings.has_fine_kinds;
        let new_searcher = || {
            let searcher = Searcher::new(rule.clone(), limits, batches.options);
            if is_coarse { searcher.coarse() } else { searcher }
        };
        let work = |searcher: &mut Searcher, soups, control: &Control| {
            let (soups, bad_input) = until_error(soups);
            (batches.run(searcher, soups, control), bad_input)
        };
        let add = |ready: Vec<(Result<Haul, crate::Error>, Option<E>)>| {
            for (batch, bad_input) in ready {
                haul.add(&batch?);
                bad_input.map_or(Ok(()), |error| Err(Stop(error)))?;
            }
            batches.must_beat(&haul);
            watch(&haul).map_err(Stop)
        };
        let ended = pool.map_batches(soups, control, new_searcher, work, add).map_err(|Stop(error)| error);
        let (soups, planned) = (haul.soups(), plan.map_or(0, |plan| plan.count()));
        if ended.is_ok() && soups < planned {
            return (haul, Err(SearchError::TooFewSoups { soups, planned }.into()));
        }
        (haul, ended)
    }
}

impl<E> Search<E> {
    /// The rule, without any overlay.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// What its seeds start with.
    pub fn root(&self) -> &str {
        &self.batches.root
    }

    /// `None` if it runs until it is stopped, or its soups end.
    pub fn plan(&self) -> Option<Plan> {
        self.plan
    }

    /// The haul that it starts from.
    pub fn haul(&self) -> &Haul {
        &self.haul
    }
}

impl<E> fmt::Debug for Search<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Search").field("plan", &self.plan).field("haul", &self.haul).finish_non_exhaustive()
    }
}

/// The caller's error, as one that the pool can make too.
struct Stop<E>(E);

impl<E: From<SearchError>> From<crate::Error> for Stop<E> {
    fn from(error: crate::Error) -> Self {
        Self(SearchError::from(error).into())
    }
}

fn until_error<T, E>(results: Vec<Result<T, E>>) -> (Vec<T>, Option<E>) {
    let mut values = Vec::with_capacity(results.len());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => return (values, Some(error)),
        }
    }
    (values, None)
}

fn searchable(rule: &Rule) -> Result<Rule, SearchError> {
    match rule.base() {
        rule if rule.grid().is_some() => Err(SearchError::BoundedGrid(rule.into())),
        rule => Ok(rule),
    }
}

/// Given soups are named after the first, so that the same input gets the same root and other inputs get others.
fn default_root<E>(request: &Request, soups: &mut Soups<E>) -> Result<String, E>
where
    E: From<SearchError> + Send + 'static,
{
    match soups {
        Soups::Seeds(_) if request.plan.is_some_and(|plan| plan.shard.is_some()) => {
            Err(SearchError::ShardWithoutRoot.into())
        }
        Soups::Seeds(_) => Ok(random_root()),
        Soups::Given(soups) => {
            let first = soups.next().transpose()?;
            let checksum = first.as_ref().map_or(0, |first| Sample::new(0, first.text.clone()).checksum());
            let rest = std::mem::replace(soups, Box::new(iter::empty()));
            *soups = Box::new(first.map(Ok).into_iter().chain(rest));
            Ok(format!("stdin_{checksum:08x}_"))
        }
    }
}

/// A saved haul goes on making soups and naming objects as it began.
fn settings<E>(request: &Request, rule: &Rule, soups: &Soups<E>, saved: Option<&Settings>) -> Settings {
    let symmetry = match (soups, saved.and_then(|saved| saved.symmetry)) {
        (Soups::Given(_), _) => None,
        (Soups::Seeds(None), saved) => Some(saved.unwrap_or_default()),
        (Soups::Seeds(Some(asked)), Some(saved)) if asked.with_unmirrored(true) == saved => Some(saved),
        (Soups::Seeds(Some(asked)), _) => Some(asked.with_unmirrored(asked.is_unmirrored() && rule.is_hexagonal())),
    };
    let generations = request.generations.or(saved.map(|saved| saved.generations)).unwrap_or(DEFAULT_GENERATIONS);
    let population = request.population.or(saved.map(|saved| saved.population)).unwrap_or(DEFAULT_POPULATION);
    let mut settings = Settings::new(rule, symmetry, generations, population);
    if let Some(saved) = saved {
        settings.lumps_kinds = saved.lumps_kinds;
        settings.has_fine_kinds &= saved.has_fine_kinds;
        if saved.built_in_rule().as_ref() == Some(rule) {
            settings.rule.clone_from(&saved.rule);
        }
    }
    settings
}

/// As many threads as are allowed and fit, and what each may use. That does not depend on the machine, and so neither
/// does any outcome.
fn share(allowed: Options, population: u64, rule: &Rule) -> Result<(Pool, Options), SearchError> {
    let memory = population.saturating_mul(BYTES_PER_CELL).max(LEAST_CENSUS_BYTES);
    let dying = if let Family::Generations { states } = *rule.family() { bytes_for_dying(states) } else { 0 };
    let needed = memory.saturating_add(SEARCHER_BYTES + dying);
    if needed > allowed.memory {
        let can_need_less = memory > LEAST_CENSUS_BYTES;
        return Err(SearchError::TooLittleMemory { needed, limit: allowed.memory, can_need_less });
    }
    let fitting = usize::try_from(allowed.memory / needed).unwrap_or(usize::MAX);
    Ok((Pool::new(allowed.threads, READ_AHEAD).at_most(fitting), Options { memory, ..allowed }))
}

/// Checks that `haul` has only soups of the search whose haul starts out `empty`.
fn check_is_start(haul: &Haul, empty: &Haul, root: &str, numbers: &Range<u64>) -> Result<(), Mismatch> {
    if let Some(conflict) = haul.conflict(empty) {
        return Err(Mismatch::Settings(conflict));
    }
    let [(own_root, seeds)] = Vec::from_iter(&haul.roots)[..] else { return Err(Mismatch::SeveralRoots) };
    if own_root != root {
        return Err(Mismatch::Root(own_root.clone(), root.to_owned()));
    }
    match seeds.numbers.iter().find(|range| range.start < numbers.start || range.end > numbers.end) {
        Some(outside) => Err(Mismatch::OutsidePlan(outside.clone())),
        None => Ok(()),
    }
}

/// The seeds of `numbers`, but for the ranges within it that are `done`.
fn seeds_left<E: 'static>(symmetry: Symmetry, numbers: Range<u64>, done: &[Range<u64>]) -> NumberedSoups<E> {
    let starts = [numbers.start].into_iter().chain(done.iter().map(|range| range.end));
    let ends = done.iter().map(|range| range.start).chain([numbers.end]);
    let gaps: Vec<Range<u64>> = starts.zip(ends).map(|(start, end)| start..end).collect();
    Box::new(gaps.into_iter().flatten().map(move |number| Ok((number, Soup::Seed(symmetry)))))
}

/// Reads past the soups of earlier shards, and past those that the haul has, which must be the same as before.
fn given_left<E: From<SearchError> + 'static>(
    mut soups: GivenSoups<E>,
    numbers: Range<u64>,
    done: &Seeds,
) -> Result<NumberedSoups<E>, E> {
    let first_to_run = match &done.numbers[..] {
        [] => numbers.start,
        [range] if range.start == numbers.start => range.end,
        _ => return Err(SearchError::from(Mismatch::Gaps).into()),
    };
    let mut checksum = 0_u32;
    for (number, soup) in (0..first_to_run).zip(&mut soups) {
        let sample = Sample::new(number, soup?.text);
        if numbers.contains(&number) {
            checksum = checksum.wrapping_add(sample.checksum());
        }
    }
    if checksum != done.checksum {
        return Err(SearchError::from(Mismatch::OtherSoups).into());
    }
    Ok(Box::new((first_to_run..numbers.end).zip(soups).map(|(number, soup)| Ok((number, Soup::Given(soup?))))))
}
