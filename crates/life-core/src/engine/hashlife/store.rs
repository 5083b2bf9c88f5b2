//! HashLife's nodes: a table of leaves, and a table of branches that each remember one result.

use std::io;

use super::branches::{BranchTable, Branches, branch_key};
use super::samples::Samples;
use super::shared::{Inserter, NodeTable};
use super::{bit_leaves, byte_leaves};
use crate::quadtree::{LEAF_LEVEL, Leaf, NodeId, Quad, Quadtree, StateLeaf};
use crate::tuning::HashLifeTuning;
use crate::workers::Workers;
use crate::{Error, Rule};

/// A leaf's cells, as its table holds them. All zeros is the empty leaf.
pub(super) type LeafKey = [u64; 4];
type LeafTable = NodeTable<4, 4>;

/// What a [`LeafKey`] holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LeafFormat {
    Bits,
    Bytes,
}

impl LeafFormat {
    pub(super) fn for_rule(rule: &Rule) -> Self {
        if rule.is_life_like() { Self::Bits } else { Self::Bytes }
    }

    pub(super) fn level(self) -> u32 {
        match self {
            Self::Bits => LEAF_LEVEL,
            Self::Bytes => byte_leaves::LEVEL,
        }
    }
}

/// Called every few milliseconds during long work. An error ends the work.
pub(super) type Check<'a> = dyn FnMut() -> Result<(), Error> + 'a;

/// How many epochs it takes to fill the budget.
pub(super) const EPOCHS: u8 = 32;

/// The store must grow or be collected before it takes another node.
#[derive(Debug)]
pub(super) struct Full;

/// What came of trying to grow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Growth {
    Grown,
    PastBudget,
    RefusedBySystem,
}

impl Growth {
    /// Why the work cannot go on, if it needed the store to grow.
    pub(super) fn error(self, limit: u64) -> Error {
        if self == Self::RefusedBySystem { Error::MemoryRefused } else { Error::OutOfMemory { limit } }
    }
}

/// A number of entries for each table.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    pub(super) leaves: usize,
    pub(super) branches: usize,
}

impl Capacity {
    pub(super) fn bytes(self) -> u64 {
        self.leaves as u64 * LeafTable::BYTES_PER_ENTRY as u64
            + self.branches as u64 * BranchTable::BYTES_PER_ENTRY as u64
    }

    pub(super) fn fits(self, budget: u64) -> bool {
        self.bytes() <= budget && self.leaves.max(self.branches) <= NodeId::LIMIT
    }

    /// This, with so many eighths of `more` added.
    fn plus_eighths(self, eighths: usize, more: Self) -> Self {
        Self { leaves: self.leaves + more.leaves * eighths / 8, branches: self.branches + more.branches * eighths / 8 }
    }
}

/// What one thread needs to add nodes. It is void once the store has been collected.
#[derive(Default)]
pub(super) struct Inserters {
    leaves: Inserter,
    branches: Inserter,
}

pub(super) struct Store {
    pub(super) format: LeafFormat,
    pub(super) leaves: LeafTable,
    pub(super) branches: BranchTable,
    pub(super) samples: Samples,
    /// The bytes up to which the tables grow without asking. Past that they are collected.
    budget: u64,
    /// The most that the budget may rise to.
    limit: u64,
}

impl Store {
    pub(super) fn new(format: LeafFormat, capacity: Capacity, limit: u64, tuning: &HashLifeTuning) -> io::Result<Self> {
        let leaves = LeafTable::new(capacity.leaves, tuning.entries_in_cache)?;
        let branches = BranchTable::new(capacity.branches, tuning.entries_in_cache)?;
        let budget = tuning.first_budget.max(2 * capacity.bytes()).min(limit);
        Ok(Self { format, leaves, branches, samples: Samples::default(), budget, limit })
    }

    pub(super) fn set_limit(&mut self, limit: u64) {
        self.limit = limit;
        self.budget = self.budget.min(limit);
    }

    /// Doubles the budget, as far as the limit allows. False if it was at the limit.
    pub(super) fn raise_budget(&mut self) -> bool {
        let old = self.budget;
        self.budget = old.saturating_mul(2).min(self.limit);
        self.budget > old
    }

    pub(super) fn bytes(&self) -> u64 {
        self.leaves.bytes() + self.branches.bytes()
    }

    pub(super) fn len(&self) -> usize {
        self.leaves.len() + self.branches.len()
    }

    pub(super) fn capacity(&self) -> Capacity {
        Capacity { leaves: self.leaves.capacity(), branches: self.branches.capacity() }
    }

    /// The present epoch: 2 in an empty store, and [`EPOCHS`] more in one that has used up its budget.
    pub(super) fn epoch(&self) -> u8 {
        let used = Capacity { leaves: self.leaves.len(), branches: self.branches.len() };
        2 + (used.bytes() as f64 / self.budget as f64 * f64::from(EPOCHS)) as u8
    }

    /// Enlarges the tables within the budget. They must then be indexed afresh.
    pub(super) fn grow(&mut self) -> Growth {
        let old = self.capacity();
        let Some(new) = self.next_capacity() else { return Growth::PastBudget };
        let leaves_grown = new.leaves == old.leaves || self.leaves.grow(new.leaves).is_ok();
        let branches_grown = new.branches == old.branches || self.branches.grow(new.branches).is_ok();
        if leaves_grown && branches_grown { Growth::Grown } else { Growth::RefusedBySystem }
    }

    /// Double for each full table, or what is left of the budget. Less than an eighth more is not worth having.
    /// Far below the budget they grow fourfold, which saves indexing.
    fn next_capacity(&self) -> Option<Capacity> {
        let both = self.capacity();
        let full = Capacity {
            leaves: if self.leaves.len() == both.leaves { both.leaves } else { 0 },
            branches: if self.branches.len() == both.branches { both.branches } else { 0 },
        };
        let fourfold = both.plus_eighths(3 * 8, full);
        if fourfold.fits(self.budget / 4) {
            return Some(fourfold);
        }
        if both.plus_eighths(8, both).fits(self.budget) {
            return Some(both.plus_eighths(8, full));
        }
        // The last growth is shared if it can be, or the table that fills first would leave the other nothing.
        let most_that_fits =
            |more| (1..8).rev().map(|eighths| both.plus_eighths(eighths, more)).find(|new| new.fits(self.budget));
        most_that_fits(both).or_else(|| most_that_fits(full))
    }

    /// Spends a few milliseconds on indexing. False if there was none to do, and the store is ready for look-ups.
    pub(super) fn index_some(&mut self, workers: &Workers) -> bool {
        self.leaves.index_some(workers) || self.branches.index_some(workers)
    }

    /// Sets `ids` to those of the squares of this level that the leaves make up. Siblings must be next to each other.
    pub(super) fn add_squares(
        &self,
        keys: &[LeafKey],
        level: u32,
        ids: &mut Vec<NodeId>,
        by: &mut Inserters,
    ) -> Result<(), Full> {
        self.add_leaves(keys, ids, by)?;
        for _ in self.format.level()..level {
            let children = std::mem::take(ids);
            self.add_branches(children.as_chunks().0, ids, by)?;
        }
        Ok(())
    }

    fn add_leaves(&self, keys: &[LeafKey], ids: &mut Vec<NodeId>, by: &mut Inserters) -> Result<(), Full> {
        ids.clear();
        ids.resize(keys.len(), NodeId::EMPTY);
        let found = |position, number| ids[position] = NodeId::leaf(number);
        self.leaves.find_or_add_all(keys.len(), |position| keys[position], found, &mut by.leaves).ok_or(Full)
    }

    /// Sets `ids` to those of the branches with these children.
    pub(super) fn add_branches(&self, quads: &[Quad], ids: &mut Vec<NodeId>, by: &mut Inserters) -> Result<(), Full> {
        ids.clear();
        ids.resize(quads.len(), NodeId::EMPTY);
        let key = |position| branch_key(quads[position]);
        // Unlike a `Vec`, a slice stays in registers across atomic loads.
        let ids = ids.as_mut_slice();
        let found = |position, number| ids[position] = NodeId::branch(number);
        self.branches.find_or_add_all(quads.len(), key, found, &mut by.branches).ok_or(Full)
    }

    pub(super) fn add_branch(&self, quad: Quad, by: &mut Inserters) -> Result<NodeId, Full> {
        let mut id = NodeId::EMPTY;
        let found = |_, number| id = NodeId::branch(number);
        self.branches.find_or_add_all(1, |_| branch_key(quad), found, &mut by.branches).ok_or(Full)?;
        Ok(id)
    }

    #[inline(always)]
    pub(super) fn branch_entries(&self) -> Branches<'_> {
        Branches(self.branches.entries())
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, siblings: Quad) {
        if siblings.iter().fold(false, |leaves, id| leaves | id.is_leaf()) {
            siblings.iter().for_each(|id| self.leaves.entries().prefetch(id.index()));
        } else {
            siblings.iter().for_each(|id| self.branches.entries().prefetch(id.index()));
        }
    }

    #[inline(always)]
    pub(super) fn leaf_key(&self, leaf: NodeId) -> LeafKey {
        self.leaves.entries().key(leaf.index())
    }

    /// Writes the square of this level with these children, whose leaves are bytes, over zeros from `cells[0]` on.
    pub(super) fn copy_states(&self, children: Quad, level: u32, cells: &mut [u8], row_length: usize) {
        for (quadrant, child) in children.into_iter().enumerate() {
            let cells = &mut cells[byte_leaves::quadrant_start(quadrant, level, row_length)..];
            if level == byte_leaves::LEVEL + 1 {
                byte_leaves::unpack(self.leaf_key(child), cells, row_length);
            } else if !child.is_empty() {
                self.copy_states(self.children(child), level - 1, cells, row_length);
            }
        }
    }
}

impl Quadtree for Store {
    #[inline(always)]
    fn children(&self, id: NodeId) -> Quad {
        self.branch_entries().children(id)
    }

    fn leaf(&self, id: NodeId) -> Leaf {
        match self.format {
            LeafFormat::Bits => bit_leaves::unpack(self.leaf_key(id)),
            LeafFormat::Bytes => self.states(id).occupied(),
        }
    }

    fn has_states(&self) -> bool {
        self.format == LeafFormat::Bytes
    }

    fn states(&self, id: NodeId) -> StateLeaf {
        if !self.has_states() {
            return self.leaf(id).into();
        }
        let mut states = StateLeaf::EMPTY;
        self.copy_states(self.children(id), LEAF_LEVEL, states.rows.as_flattened_mut(), Leaf::SIDE);
        states
    }
}
