//! Copies a pattern into HashLife's store.

use super::store::{Capacity, Check, Full, Growth, Inserters, LeafFormat, Store};
use super::{bit_leaves, byte_leaves};
use crate::engine::Context;
use crate::pattern::Folded;
use crate::quadtree::{LEAF_LEVEL, Leaf, Quadtree, Root};
use crate::{Error, Pattern, budget};

const NODES_BETWEEN_POLLS: usize = 1 << 13;
const SPARE_ENTRIES: usize = 2048;

/// Why a copy ended early.
enum Stop {
    Full,
    Cancelled(Error),
}

/// The pattern's root in the store. The store is made here, unless one is left that the pattern has space beside.
pub(super) fn import(
    store: &mut Option<Store>,
    pattern: &Pattern,
    context: &Context,
    check: &mut Check,
) -> Result<Root, Error> {
    // One copy of the pattern exists already, and another may be made of a later generation.
    let limit = budget::NODE_STORE.of(context.memory).saturating_sub(2 * pattern.bytes());
    store.take_if(|store| store.bytes() > limit);
    let store = match store {
        Some(store) => store,
        None => store.insert(new_store(pattern, context, limit)?),
    };
    store.set_limit(limit);
    copy_growing(store, pattern, context, check)
}

fn new_store(pattern: &Pattern, context: &Context, limit: u64) -> Result<Store, Error> {
    let capacity = first_capacity(pattern, context, limit).ok_or(Error::OutOfMemory { limit: context.memory })?;
    let format = LeafFormat::for_rule(&context.rule);
    Store::new(format, capacity, limit, &context.tuning().hashlife).or(Err(Error::MemoryRefused))
}

fn first_capacity(pattern: &Pattern, context: &Context, limit: u64) -> Option<Capacity> {
    let nodes = pattern.nodes();
    let least = Capacity { leaves: nodes.leaves.len() + SPARE_ENTRIES, branches: nodes.branches.len() + SPARE_ENTRIES };
    let spare_branches = context.tuning().hashlife.spare_branches;
    let ample = Capacity { leaves: 2 * least.leaves, branches: 4 * least.branches + spare_branches };
    [ample, least].into_iter().find(|capacity| capacity.fits(limit))
}

fn copy_growing(store: &mut Store, pattern: &Pattern, context: &Context, check: &mut Check) -> Result<Root, Error> {
    loop {
        while store.index_some(context.workers()) {
            check()?;
        }
        match copy(store, pattern, check) {
            Ok(root) => return Ok(root),
            Err(Stop::Cancelled(error)) => return Err(error),
            Err(Stop::Full) => match store.grow() {
                Growth::Grown => {}
                Growth::PastBudget if store.raise_budget() => {}
                failure => return Err(failure.error(context.memory)),
            },
        }
    }
}

fn copy(store: &Store, pattern: &Pattern, check: &mut Check) -> Result<Root, Stop> {
    let nodes = pattern.nodes();
    let inserters = &mut Inserters::default();
    let (mut keys, mut squares) = (Vec::new(), Vec::new());
    let mut copied = 0;
    let ids = nodes.try_fold(|node| {
        copied += 1;
        if copied % NODES_BETWEEN_POLLS == 0 {
            check().map_err(Stop::Cancelled)?;
        }
        let id = match node {
            Folded::Leaf(id) => {
                keys.clear();
                match store.format {
                    LeafFormat::Bits => keys.push(bit_leaves::pack(&nodes.leaf(id))),
                    LeafFormat::Bytes => byte_leaves::cut(nodes.states(id).cells(), Leaf::SIDE, LEAF_LEVEL, &mut keys),
                }
                store.add_squares(&keys, LEAF_LEVEL, &mut squares, inserters).map(|()| squares[0])
            }
            Folded::Branch(quad) => store.add_branch(quad, inserters),
        };
        id.map_err(|Full| Stop::Full)
    })?;
    Ok(Root { id: ids.get(pattern.root().id), ..pattern.root() })
}
