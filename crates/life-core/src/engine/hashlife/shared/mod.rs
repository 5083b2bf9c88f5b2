//! The lock-free table that HashLife's threads share.
//!
//! `index` and `node_table` take their atomics and memory from this module, so that `model` can compile the same two
//! files over loom's and check every interleaving.

mod index;
#[cfg(test)]
mod model;
mod node_table;

use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

pub(super) use self::node_table::{ENTRIES_BETWEEN_POLLS, Entries, Inserter, NodeTable};
use crate::engine::pages::Pages;
