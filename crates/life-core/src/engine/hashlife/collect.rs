//! Collects the garbage in a full store, by marking what to keep and sliding it down.
//!
//! It keeps the present tree and the most recently used results, up to half the store. Past 512 MiB the store grows only
//! if that pays: one in 2,048 of the dropped results is spared, and the store doubles when enough of those are needed again.

use super::branches::Memo;
use super::samples::SPACING;
use super::shared::ENTRIES_BETWEEN_POLLS;
use super::store::{Check, EPOCHS, Store};
use crate::Error;
use crate::quadtree::{NodeId, Quadtree, Root};

/// A larger store pays once the results that were dropped and then missed come to one in so many of its branches.
const BRANCHES_FOR_EACH_MISS: usize = 6;

/// Keeps the root and, if asked, the results of most recent use, until about half of either table is taken.
/// If collecting has proved costly, the store's budget rises, so that it grows before it is collected again.
///
/// Nodes get new ids, and the store must be indexed afresh. If `check` fails, the store is of no further use.
pub(super) fn collect(store: &mut Store, root: Root, keep_results: bool, check: &mut Check) -> Result<Root, Error> {
    let mut kept = Kept { leaves: Marks::new(store.leaves.len()), branches: Marks::new(store.branches.len()) };
    kept.add_tree(store, root.id);
    let is_crowded = kept.exceeds_share_of(store, 4);

    let mut samples = std::mem::take(&mut store.samples);
    let missed = samples.take_missed(|id| store.branch_entries().memo(id).is_used_since_collection());
    if is_crowded || missed > store.branches.len() / BRANCHES_FOR_EACH_MISS {
        store.raise_budget();
    }

    if keep_results {
        keep_recent(store, &mut kept, check)?;
        let candidates = (1..store.branches.len()).step_by(SPACING).map(NodeId::branch);
        let dropped = candidates.filter(|&id| !kept.contains(id) && store.branch_entries().memo(id).epoch != 0);
        samples.add(dropped, store.branches.capacity());
        samples.iter().for_each(|id| kept.add_result(store, id));
        store.samples = samples;
    }
    kept.leaves.count_ranks();
    kept.branches.count_ranks();
    compact(store, &kept, check)?;
    store.samples.rename(|id| kept.renamed(id));
    Ok(Root { id: kept.renamed(root.id), ..root })
}

/// Goes back through the epochs, a few at a time, and keeps each branch last used then, with its result.
fn keep_recent(store: &Store, kept: &mut Kept, check: &mut Check) -> Result<(), Error> {
    const EPOCHS_AT_ONCE: u8 = 4;
    for before in (0..=EPOCHS).rev().step_by(EPOCHS_AT_ONCE.into()) {
        let epochs = before + 1..=before + EPOCHS_AT_ONCE;
        for number in (1..store.branches.len()).rev() {
            if number % ENTRIES_BETWEEN_POLLS == 0 {
                check()?;
            }
            let id = NodeId::branch(number);
            if epochs.contains(&store.branch_entries().memo(id).epoch) {
                kept.add_result(store, id);
                if kept.exceeds_share_of(store, 2) {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Slides the kept nodes down. Each moves to a place that has already been read.
fn compact(store: &mut Store, kept: &Kept, check: &mut Check) -> Result<(), Error> {
    let (leaves, branches) = (store.leaves.entries(), store.branch_entries());
    for (new, old) in kept.leaves.numbers().enumerate() {
        if new % ENTRIES_BETWEEN_POLLS == 0 {
            check()?;
        }
        leaves.set_key(new, leaves.key(old));
    }
    for (new, old) in kept.branches.numbers().map(NodeId::branch).enumerate() {
        if new % ENTRIES_BETWEEN_POLLS == 0 {
            check()?;
        }
        let memo = kept.renamed_memo(branches.memo(old));
        let children = branches.children(old).map(|child| kept.renamed(child));
        branches.set_children(NodeId::branch(new), children);
        branches.set_memo(NodeId::branch(new), memo);
    }
    store.leaves.truncate(kept.leaves.count);
    store.branches.truncate(kept.branches.count);
    Ok(())
}

/// The nodes that survive a collection.
struct Kept {
    leaves: Marks,
    branches: Marks,
}

impl Kept {
    fn add_tree(&mut self, store: &Store, id: NodeId) {
        if id.is_leaf() {
            self.leaves.insert(id.index());
        } else if self.branches.insert(id.index()) {
            store.children(id).into_iter().for_each(|child| self.add_tree(store, child));
        }
    }

    /// A branch, and what it remembers.
    fn add_result(&mut self, store: &Store, id: NodeId) {
        self.add_tree(store, id);
        self.add_tree(store, store.branch_entries().memo(id).result);
    }

    /// Whether they take more than one in `parts` of either table.
    fn exceeds_share_of(&self, store: &Store, parts: usize) -> bool {
        self.leaves.count > store.leaves.capacity() / parts || self.branches.count > store.branches.capacity() / parts
    }

    fn renamed_memo(&self, memo: Memo) -> Memo {
        if !self.contains(memo.result) {
            return Memo::NONE;
        }
        Memo { result: self.renamed(memo.result), epoch: memo.epoch.min(1), ..memo }
    }

    fn contains(&self, id: NodeId) -> bool {
        if id.is_leaf() { self.leaves.contains(id.index()) } else { self.branches.contains(id.index()) }
    }

    fn renamed(&self, id: NodeId) -> NodeId {
        if id.is_leaf() {
            NodeId::leaf(self.leaves.rank(id.index()))
        } else {
            NodeId::branch(self.branches.rank(id.index()))
        }
    }
}

/// A set of entry numbers that always holds 0. An entry's new number is its rank in the set.
struct Marks {
    words: Vec<u64>,
    /// How many numbers the words before each hold.
    ranks: Vec<u32>,
    count: usize,
}

impl Marks {
    fn new(len: usize) -> Self {
        let mut marks = Self { words: vec![0; len.div_ceil(64)], ranks: Vec::new(), count: 0 };
        marks.insert(0);
        marks
    }

    fn contains(&self, number: usize) -> bool {
        self.words[number / 64] >> (number % 64) & 1 == 1
    }

    /// Whether the number is new.
    fn insert(&mut self, number: usize) -> bool {
        let new = !self.contains(number);
        self.words[number / 64] |= 1 << (number % 64);
        self.count += usize::from(new);
        new
    }

    fn numbers(&self) -> impl Iterator<Item = usize> {
        (0..64 * self.words.len()).filter(|&number| self.contains(number))
    }

    fn count_ranks(&mut self) {
        let mut rank = 0;
        for word in &self.words {
            self.ranks.push(rank);
            rank += word.count_ones();
        }
    }

    fn rank(&self, number: usize) -> usize {
        let lower_in_word = self.words[number / 64] & ((1 << (number % 64)) - 1);
        (self.ranks[number / 64] + lower_in_word.count_ones()) as usize
    }
}
