//! HashLife's recursion: the future of a node from the futures of the smaller nodes within it.
//!
//! Nearly every look-up misses the cache, and one node's look-ups wait on each other. Nodes of one level never
//! do, so the walk takes them in batches, a stage at a time, and their misses overlap.
//!
//! Threads share the work without a queue. Each makes the whole walk from the root, marks the batch that it takes
//! as pending, and leaves pending nodes for last. Coming back to one, it finds the result or helps to get it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::base_case::{BaseCase, Batch, Buffers};
use super::branches::{Branches, Memo, Span};
use super::chaos::NewFutures;
use super::store::{Full, Inserters, Store};
use crate::quadtree::{NodeId, Quad, grandchildren, quad_at};

const BATCH: usize = 32;
const NODES_BETWEEN_POLLS: usize = 1024;

/// The walk was given up: the store is full, or the step is over. Every result so far is whole and stays.
pub(super) struct Halt;

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self
    }
}

/// How far a step goes, and under what rule.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub(super) base_case: &'a BaseCase,
    /// The step is `2^exponent` generations. Nodes too small to see so far go as far as they can.
    pub(super) exponent: u32,
    /// Whether this is a single generation from an odd one, under a rule that alternates.
    pub(super) from_odd: bool,
}

impl Plan<'_> {
    fn exponent_at(&self, level: u32) -> u32 {
        self.exponent.min(self.base_case.longest_exponent(level))
    }

    /// How far ahead a node of this level looks.
    fn span(&self, level: u32) -> Span {
        if self.from_odd { Span::FROM_ODD } else { Span::power_of_two(self.exponent_at(level)) }
    }
}

/// What all the threads of one step share.
pub(super) struct Task<'a> {
    pub(super) store: &'a Store,
    pub(super) plan: Plan<'a>,
    pub(super) threads: usize,
    pub(super) is_over: AtomicBool,
}

impl Task<'_> {
    /// How many of a level's `unknown` nodes one thread takes at a time. Above the base case, it leaves part of
    /// even a short list to the others.
    fn batch_size(&self, level: u32, unknown: usize) -> usize {
        let base_case = self.plan.base_case;
        if level == base_case.level() {
            BATCH.div_ceil(base_case.weight())
        } else {
            unknown.div_ceil(self.threads).min(BATCH)
        }
    }
}

/// What one thread keeps from step to step.
#[derive(Default)]
#[repr(align(128))] // Threads write theirs all the time, so no two may share a cache line.
pub(super) struct Scratch {
    pub(super) inserters: Inserters,
    /// How many it has worked out since this was last taken.
    pub(super) batches: usize,
    pub(super) new_futures: NewFutures,
    /// Squares that are about to become nodes.
    quads: Vec<Quad>,
    /// The nodes that the last batch of look-ups gave.
    found: Vec<NodeId>,
    buffers: Buffers,
    lists_by_level: Vec<Lists>,
}

/// The lists that one level of the recursion needs while those below it run.
#[derive(Default)]
struct Lists {
    /// The positions, among the nodes asked for, of those without a result yet.
    unknown: Vec<u32>,
    /// The nodes that are being worked out, and their positions.
    batch: Vec<NodeId>,
    batch_positions: Vec<u32>,
    /// The smaller nodes that the batch is made of.
    parts: Vec<NodeId>,
}

/// One thread's part in a step.
pub(super) struct Walk<'a> {
    task: &'a Task<'a>,
    store: &'a Store,
    branches: Branches<'a>,
    scratch: &'a mut Scratch,
    /// Every other thread takes each list from its far end, so that they seldom meet.
    backward: bool,
    epoch: u8,
    nodes_since_poll: usize,
    may_go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        task: &'a Task,
        thread: usize,
        scratch: &'a mut Scratch,
        may_go_on: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let (store, backward) = (task.store, thread % 2 == 1);
        Self {
            task,
            store,
            branches: store.branch_entries(),
            scratch,
            backward,
            epoch: store.epoch(),
            nodes_since_poll: 0,
            may_go_on,
        }
    }

    /// The middle of a branch, a step later.
    pub(super) fn future(&mut self, id: NodeId, level: u32) -> Result<NodeId, Halt> {
        let (mut ids, mut lists_by_level) = ([id], std::mem::take(&mut self.scratch.lists_by_level));
        lists_by_level.resize_with(lists_by_level.len().max(level as usize + 1), Lists::default);
        let outcome = self.advance(&mut ids, &mut lists_by_level[..=level as usize]);
        self.scratch.lists_by_level = lists_by_level;
        outcome.map(|()| ids[0])
    }

    /// Replaces each branch by its future. There are lists for every level up to theirs.
    fn advance(&mut self, ids: &mut [NodeId], lists_by_level: &mut [Lists]) -> Result<(), Halt> {
        let Some((lists, below)) = lists_by_level.split_last_mut() else { return Ok(()) };
        let level = below.len() as u32;
        let span = self.task.plan.span(level);
        self.recall(ids, span, &mut lists.unknown);
        if self.backward {
            lists.unknown.reverse();
        }
        let first_visits = lists.unknown.len();
        let batch_size = self.task.batch_size(level, first_visits);
        let mut next = 0;
        while next < lists.unknown.len() {
            lists.batch.clear();
            lists.batch_positions.clear();
            let is_first_visit = next < first_visits;
            let end = if is_first_visit { first_visits } else { lists.unknown.len() };
            while next < end && lists.batch.len() < batch_size {
                self.visit(ids, lists.unknown[next], span, is_first_visit, lists);
                next += 1;
            }
            if lists.batch.is_empty() {
                continue;
            }
            self.scratch.batches += 1;
            self.scratch.new_futures.add(level, lists.batch.len(), self.task.plan.base_case);
            self.work_out(&lists.batch, &mut lists.parts, below)?;
            for ((&position, &id), &result) in lists.batch_positions.iter().zip(&lists.batch).zip(&self.scratch.found) {
                ids[position as usize] = result;
                self.branches.set_memo(id, Memo { result, span, epoch: self.epoch });
            }
        }
        Ok(())
    }

    /// Takes the node's result if it has one by now. Otherwise the node joins the batch, unless another thread is
    /// working on it: then it goes to the end of the list, once.
    #[inline(always)]
    fn visit(&self, ids: &mut [NodeId], position: u32, span: Span, is_first_visit: bool, lists: &mut Lists) {
        let id = ids[position as usize];
        let memo = self.branches.memo(id);
        if memo.span == span {
            ids[position as usize] = memo.result;
            self.branches.set_memo(id, Memo { epoch: self.epoch, ..memo });
        } else if memo.span == Span::PENDING && is_first_visit {
            lists.unknown.push(position);
        } else {
            self.branches.set_memo(id, Memo { span: Span::PENDING, ..Memo::NONE });
            self.store.prefetch(self.branches.children(id));
            lists.batch.push(id);
            lists.batch_positions.push(position);
        }
    }

    /// Replaces the branches whose future was last used in this epoch, and lists the positions of the others. Which is
    /// which cannot be predicted, so this does not branch on it.
    fn recall(&self, ids: &mut [NodeId], span: Span, unknown: &mut Vec<u32>) {
        unknown.resize(ids.len(), 0);
        // Unlike a `Vec`, a slice stays in registers across atomic loads.
        let positions = unknown.as_mut_slice();
        let mut count = 0;
        for (position, id) in (0..).zip(ids) {
            let memo = self.branches.memo(*id);
            let known = id.is_empty() | memo.matches(span, self.epoch);
            *id = std::hint::select_unpredictable(known, memo.result, *id);
            positions[count] = position;
            count += usize::from(!known);
        }
        unknown.truncate(count);
    }

    /// Leaves the future of each branch of the batch in `scratch.found`.
    ///
    /// Nine overlapping squares of half the side go ahead. Four made of their futures go ahead again, if the step
    /// is that long, or else are cut down to their middles.
    fn work_out(&mut self, batch: &[NodeId], parts: &mut Vec<NodeId>, below: &mut [Lists]) -> Result<(), Halt> {
        let (branches, plan, level) = (self.branches, self.task.plan, below.len() as u32);
        self.scratch.quads.clear();
        if level == plan.base_case.level() {
            self.poll(batch.len() * plan.base_case.weight())?;
            self.scratch.quads.extend(batch.iter().map(|&id| branches.children(id)));
            return self.middles_from_cells(level, 1 << plan.exponent_at(level));
        }
        self.poll(batch.len())?;
        self.ninths(batch, parts)?;
        self.advance(parts, below)?;

        self.scratch.quads.clear();
        self.scratch.quads.extend(parts.as_chunks().0.iter().flat_map(quarters));
        let goes_further = plan.exponent >= plan.base_case.longest_exponent(level);
        if goes_further {
            self.add_quads()?
        } else {
            self.middles(level - 1)?
        };
        std::mem::swap(parts, &mut self.scratch.found);
        if goes_further {
            self.advance(parts, below)?;
        }
        Ok(self.store.add_branches(parts.as_chunks().0, &mut self.scratch.found, &mut self.scratch.inserters)?)
    }

    /// For each branch: its four children, and then the five squares of their size that lie across them.
    fn ninths(&mut self, batch: &[NodeId], parts: &mut Vec<NodeId>) -> Result<(), Halt> {
        let branches = self.branches;
        self.scratch.quads.extend(batch.iter().flat_map(|&id| across(branches, id)));
        self.add_quads()?;
        let nine = |(&id, &[south, west, center, east, north]): (&NodeId, &[NodeId; 5])| {
            let [sw, se, nw, ne] = branches.children(id);
            [sw, se, nw, ne, south, west, center, east, north]
        };
        parts.clear();
        parts.extend(batch.iter().zip(self.scratch.found.as_chunks().0).flat_map(nine));
        Ok(())
    }

    fn add_quads(&mut self) -> Result<(), Halt> {
        Ok(self.store.add_branches(&self.scratch.quads, &mut self.scratch.found, &mut self.scratch.inserters)?)
    }

    /// Finds the middle, as it is now, of each square of this level in `scratch.quads`.
    fn middles(&mut self, level: u32) -> Result<(), Halt> {
        if level == self.store.format.level() + 1 {
            return self.middles_from_cells(level, 0);
        }
        for quad in &mut self.scratch.quads {
            for (quadrant, id) in quad.iter_mut().enumerate() {
                *id = self.branches.children(*id)[3 - quadrant];
            }
        }
        self.add_quads()
    }

    /// Finds the middle, some generations later, of each square of this level in `scratch.quads`.
    fn middles_from_cells(&mut self, level: u32, generations: u32) -> Result<(), Halt> {
        let Plan { base_case, from_odd, .. } = self.task.plan;
        let Scratch { quads, buffers, found, inserters, .. } = &mut *self.scratch;
        base_case.find_middles(self.store, Batch { quads, level, generations, from_odd }, buffers);
        Ok(self.store.add_squares(&buffers.middles, level - 1, found, inserters)?)
    }

    fn poll(&mut self, nodes: usize) -> Result<(), Halt> {
        self.nodes_since_poll += nodes;
        if self.nodes_since_poll >= NODES_BETWEEN_POLLS {
            self.nodes_since_poll = 0;
            self.epoch = self.store.epoch();
            if !(self.may_go_on)() {
                return Err(Halt);
            }
        }
        if self.task.is_over.load(Relaxed) { Err(Halt) } else { Ok(()) }
    }
}

/// The five squares that lie across a branch's children: south, west, center, east and north.
#[inline(always)]
fn across(branches: Branches, id: NodeId) -> [Quad; 5] {
    let [sw, se, nw, ne] = branches.children(id);
    let grid =
        grandchildren([branches.children(sw), branches.children(se), branches.children(nw), branches.children(ne)]);
    [quad_at(&grid, 1, 0), quad_at(&grid, 0, 1), quad_at(&grid, 1, 1), quad_at(&grid, 2, 1), quad_at(&grid, 1, 2)]
}

/// The four overlapping squares that nine make up.
#[inline(always)]
fn quarters(&[sw, se, nw, ne, south, west, center, east, north]: &[NodeId; 9]) -> [Quad; 4] {
    [[sw, south, west, center], [south, se, center, east], [west, center, nw, north], [center, east, north, ne]]
}
