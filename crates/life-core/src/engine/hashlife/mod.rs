//! The engine for order: Gosper's HashLife, which works out the future of each distinct square only once.
//!
//! A step is a power of two generations. It never changes a node, so the present root stays whole throughout, and
//! a step that is cut short (by a full store, or by the caller) resumes from the results it had reached.
//!
//! Steps start short and double, so that progress shows. But each walks the whole upper tree again, which in a sparse
//! pattern is most of the work. So there a run starts with *leaps*: one step for each binary digit of the count.
//!
//! Under a Life-like rule, leaves are 16×16 bits, and four go through the kernel together. Under any other they are 4×4
//! bytes, and a longer range moves the base case up the tree. A branch is 24 bytes: four ids, and one result tagged
//! with its step. Nodes lie in an arena behind a lock-free index, which the tests check under loom.

mod base_case;
mod bit_leaves;
mod branches;
mod byte_leaves;
mod chaos;
mod collect;
mod import;
mod samples;
mod shared;
mod sharing;
mod step;
mod store;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::OnceLock;

use self::base_case::BaseCase;
use self::chaos::Chaos;
use self::sharing::Sharing;
use self::step::Step;
use self::store::{Capacity, Growth, Store};
use self::walk::{Plan, Scratch};
use super::{Request, Stepper, View};
use crate::quadtree::{self, MAX_LEVEL, Root};
use crate::{Bounds, Error, Int, Pattern, Raster, Viewport, budget};

/// The longest step that the deepest tree allows.
pub(crate) const MAX_EXPONENT: u32 = MAX_LEVEL - 4;
const FIRST_EXPONENT: u32 = 4;
/// About a second's work. Past this, steps lengthen only while that saves work, so that progress stays visible.
const NODES_IN_LONG_STEP: usize = 1 << 23;
/// A tree with more branches than this for each leaf is sparse.
const BRANCHES_PER_LEAF: usize = 4;
/// For each of those further branches. Past this, walking the upper tree again adds little to the work.
const NODES_IN_LEAPS: usize = 128;

pub(super) struct HashLife {
    /// `None` before the first step, and once a collection has been cut short.
    store: Option<Store>,
    present: Generation,
    /// One for each thread.
    scratch: Vec<Scratch>,
    /// Steps are at most `2^exponent` generations.
    exponent: u32,
    /// The nodes that leaps may still make, checked whenever the store fills. `None` once steps double instead.
    leap_budget: Option<usize>,
    nodes_in_last_step: usize,
    sharing: Sharing,
    chaos: Chaos,
    attempts: Attempts,
}

/// What the next step has cost so far. It outlasts an advance that is cut short.
#[derive(Default)]
struct Attempts {
    nodes_made: usize,
    collections: u32,
    last_kept: Keep,
}

/// Where the cells of a generation are.
enum Generation {
    /// Not in the store yet.
    Outside(Pattern),
    /// In the store. The rest is worked out when it is first asked for.
    Stored { root: Root, population: OnceLock<Int>, odd_population: OnceLock<Int>, pattern: OnceLock<Pattern> },
}

impl Generation {
    fn stored(root: Root, pattern: Option<Pattern>) -> Self {
        let pattern = pattern.map_or_else(OnceLock::new, OnceLock::from);
        Self::Stored { root, population: OnceLock::new(), odd_population: OnceLock::new(), pattern }
    }
}

/// What a collection keeps beside the present generation.
#[derive(Clone, Copy, Default, PartialEq)]
enum Keep {
    #[default]
    RecentResults,
    Nothing,
}

impl HashLife {
    pub(super) fn new(pattern: Pattern) -> Self {
        let (leaves, branches) = (pattern.nodes().leaves.len(), pattern.nodes().branches.len());
        let sparse_branches = branches.checked_sub(BRANCHES_PER_LEAF * leaves);
        Self {
            store: None,
            leap_budget: sparse_branches.map(|branches| NODES_IN_LONG_STEP.min(NODES_IN_LEAPS * branches)),
            nodes_in_last_step: branches,
            sharing: Sharing::UNMEASURED,
            chaos: Chaos::default(),
            present: Generation::Outside(pattern),
            scratch: Vec::new(),
            exponent: FIRST_EXPONENT,
            attempts: Attempts::default(),
        }
    }

    /// The binary digits of a count are taken from the lowest up, as steps have to lengthen anyway. A step of one
    /// generation comes last, since it would leave the rest to start from an odd one.
    fn next_exponent(&self, most: &Int) -> u32 {
        let limit = if self.leap_budget.is_some() { MAX_EXPONENT } else { self.exponent };
        let longest = limit.min(most.bits() as u32 - 1);
        (1..longest).find(|&digit| most.bit(digit)).unwrap_or(longest)
    }

    /// The store, which holds the present generation under the root that goes with it.
    fn tree(&self) -> &Store {
        self.store.as_ref().expect("a generation leaves the store before the store is given up")
    }

    /// Gets the store ready for a step, and gives the present root.
    fn prepare(&mut self, request: &mut Request) -> Result<Root, Error> {
        let root = match &self.present {
            Generation::Stored { root, .. } => *root,
            Generation::Outside(pattern) => {
                let pattern = pattern.clone();
                let root =
                    import::import(&mut self.store, &pattern, request.context, &mut || (request.poll)(&pattern))?;
                self.present = Generation::stored(root, Some(pattern));
                root
            }
        };
        while self.store.as_mut().is_some_and(|store| store.index_some(request.context.workers())) {
            (request.poll)(self)?;
        }
        Ok(root)
    }

    /// The root a step later, or `None` if the store filled up first.
    fn try_step(&mut self, root: Root, plan: Plan, request: &mut Request) -> Result<Option<Root>, Error> {
        let context = request.context;
        let tuning = &context.tuning().hashlife;
        let work_of = |nodes: usize| nodes as f64 * plan.base_case.relative_cost();
        let expected_work = work_of(self.nodes_in_last_step.max(self.attempts.nodes_made));
        let pool = if self.sharing.is_worthwhile(expected_work, tuning) { context.workers().pool() } else { None };
        let pool = pool.filter(|pool| plan.base_case.buffers_fit(pool.current_num_threads(), context.memory));
        let nodes_before = self.nodes();
        let mut scratch = std::mem::take(&mut self.scratch);
        let step = Step::new(self.tree(), plan, pool);
        let future = step.run(root, &mut scratch, &mut || (request.poll)(self));
        self.scratch = scratch;
        let nodes_made = self.nodes() - nodes_before;
        let batches = std::mem::take(&mut self.scratch[0].batches);
        let new_futures = std::mem::take(&mut self.scratch[0].new_futures);
        self.attempts.nodes_made += nodes_made;
        self.sharing.record_walk(work_of(nodes_made), batches, tuning);
        self.chaos.record_walk(work_of(nodes_made), new_futures, plan.exponent);
        future
    }

    /// After a step of `2^exponent` generations has filled the store: grows the store, or else collects it.
    fn make_space(&mut self, root: Root, exponent: u32, request: &mut Request) -> Result<(), Error> {
        let growth = self.store.as_mut().map_or(Growth::PastBudget, Store::grow);
        if self.leap_budget.is_some_and(|nodes| self.attempts.nodes_made > nodes || growth != Growth::Grown) {
            // The results of the lower levels serve the short steps too.
            self.leap_budget = None;
            self.attempts = Attempts::default();
            return Ok(());
        }
        if growth == Growth::Grown {
            return Ok(());
        }
        if self.attempts.last_kept == Keep::Nothing {
            if growth == Growth::PastBudget && self.store.as_mut().is_some_and(Store::raise_budget) {
                return Ok(());
            }
            self.attempts = Attempts::default();
            return Err(growth.error(request.context.memory));
        }
        // A step that fills the store a second time is too long for it. If it cannot be shorter, drop all results.
        if self.attempts.collections > 0 {
            self.exponent = exponent.saturating_sub(self.attempts.collections);
            self.attempts.last_kept = if exponent == 0 { Keep::Nothing } else { Keep::RecentResults };
        }
        self.attempts.collections += 1;
        self.collect_garbage(root, self.attempts.last_kept, request)
    }

    fn collect_garbage(&mut self, root: Root, keep: Keep, request: &mut Request) -> Result<(), Error> {
        // The pattern stands in while the store is collected, and remains if that is cut short.
        let pattern = self.pattern();
        self.present = Generation::Outside(pattern.clone());
        self.scratch.clear();
        if let Some(mut store) = self.store.take() {
            let root =
                collect::collect(&mut store, root, keep == Keep::RecentResults, &mut || (request.poll)(&pattern))?;
            self.store = Some(store);
            self.present = Generation::stored(root, Some(pattern));
        }
        Ok(())
    }

    fn nodes(&self) -> usize {
        self.store.as_ref().map_or(0, Store::len)
    }

    /// Doubles the step, unless it already strains the memory, or is long and would only get twice as long.
    fn lengthen_steps(&mut self, nodes: usize, memory: u64) {
        let is_straining = Capacity { leaves: 0, branches: nodes }.bytes() > budget::NODES_OF_ONE_STEP.of(memory);
        let is_long = nodes > NODES_IN_LONG_STEP && nodes > self.nodes_in_last_step * 3 / 2;
        if !is_straining && !is_long {
            self.exponent = MAX_EXPONENT.min(self.exponent + 1);
        }
    }

    fn finish_step(&mut self, root: Root, exponent: u32, memory: u64) -> Result<Int, Error> {
        let nodes = std::mem::take(&mut self.attempts).nodes_made;
        if root.level > MAX_LEVEL {
            return Err(Error::TooDeep);
        }
        if let Some(budget) = self.leap_budget {
            self.leap_budget = budget.checked_sub(nodes);
            self.exponent = self.exponent.max(exponent);
        }
        if exponent == self.exponent {
            self.lengthen_steps(nodes, memory);
        }
        self.present = Generation::stored(root, None);
        self.nodes_in_last_step = nodes;
        Ok(Int::power_of_two(exponent))
    }
}

impl Stepper for HashLife {
    fn view(&self) -> &dyn View {
        self
    }

    fn next_step(&self, most: &Int) -> Option<Int> {
        Some(Int::power_of_two(self.next_exponent(most)))
    }

    fn is_leaping(&self) -> bool {
        self.leap_budget.is_some()
    }

    fn is_in_chaos(&self) -> bool {
        self.chaos.has_lasted()
    }

    fn restart(&mut self, pattern: &Pattern) -> bool {
        // A store that has grown fills too seldom to bound a leap.
        *self = Self { store: self.store.take(), leap_budget: None, chaos: self.chaos, ..Self::new(pattern.clone()) };
        true
    }

    fn advance(&mut self, request: &mut Request) -> Result<Int, Error> {
        let memory = request.context.memory;
        let base_case = &BaseCase::new(request.context);
        // Only a single generation can start from an odd one.
        let from_odd = request.odd && base_case.alternates;
        if !base_case.buffers_fit(1, memory) {
            return Err(Error::OutOfMemory { limit: memory });
        }
        loop {
            let exponent = if from_odd { 0 } else { self.next_exponent(request.most) };
            let root = self.prepare(request)?;
            match self.try_step(root, Plan { base_case, exponent, from_odd }, request)? {
                Some(future) => return self.finish_step(future, exponent, memory),
                None => self.make_space(root, exponent, request)?,
            }
        }
    }
}

impl View for HashLife {
    fn population(&self) -> Int {
        match &self.present {
            Generation::Outside(pattern) => pattern.population(),
            Generation::Stored { root, population, .. } => {
                population.get_or_init(|| quadtree::population(self.tree(), *root, |_| None)).clone()
            }
        }
    }

    fn odd_population(&self) -> Int {
        match &self.present {
            Generation::Outside(pattern) => pattern.odd_population(),
            Generation::Stored { root, odd_population, .. } => {
                odd_population.get_or_init(|| quadtree::odd_population(self.tree(), *root)).clone()
            }
        }
    }

    fn bounds(&self) -> Option<Bounds> {
        match &self.present {
            Generation::Outside(pattern) => pattern.bounds(),
            Generation::Stored { root, .. } => quadtree::bounds(self.tree(), *root),
        }
    }

    fn draw(&self, viewport: &Viewport) -> Raster {
        match &self.present {
            Generation::Outside(pattern) => pattern.draw(viewport),
            Generation::Stored { root, .. } => Raster::of_tree(self.tree(), *root, viewport),
        }
    }

    fn density(&self, viewport: &Viewport) -> Vec<f32> {
        match &self.present {
            Generation::Outside(pattern) => pattern.density(viewport),
            Generation::Stored { root, .. } => crate::draw::density(self.tree(), *root, viewport, |_| None),
        }
    }

    fn pattern(&self) -> Pattern {
        match &self.present {
            Generation::Outside(pattern) => pattern.clone(),
            Generation::Stored { root, pattern, .. } => {
                pattern.get_or_init(|| Pattern::copy_of(self.tree(), *root)).clone()
            }
        }
    }

    fn bytes(&self) -> u64 {
        let pattern = match &self.present {
            Generation::Outside(pattern) => Some(pattern),
            Generation::Stored { pattern, .. } => pattern.get(),
        };
        self.store.as_ref().map_or(0, Store::bytes) + pattern.map_or(0, Pattern::bytes)
    }
}
