//! What the table of branches holds: two words of children, and a word with one result.

use std::sync::atomic::Ordering::{Acquire, Release};

use super::shared::{Entries, NodeTable};
use crate::quadtree::{NodeId, Quad};

pub(super) type BranchTable = NodeTable<2, 3>;

/// How far ahead a result lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Span(u16);

impl Span {
    pub(super) const UNKNOWN: Self = Self(0);
    /// A thread is working on the result. This is only a hint, and may be left over from a step that was cut short.
    pub(super) const PENDING: Self = Self(1);
    /// One generation, from an odd one, under a rule that alternates. Every other span starts at an even one.
    pub(super) const FROM_ODD: Self = Self(2);

    pub(super) fn power_of_two(exponent: u32) -> Self {
        Self(3 + exponent as u16)
    }
}

/// What a branch remembers: its middle, `span` later. It is one word, so threads never see half of one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Memo {
    pub(super) result: NodeId,
    pub(super) span: Span,
    /// When it was last of use; the collector keeps the latest. 0 is never, and 1 is before the last collection.
    pub(super) epoch: u8,
}

impl Memo {
    pub(super) const NONE: Self = Self { result: NodeId::EMPTY, span: Span::UNKNOWN, epoch: 0 };

    pub(super) fn is_used_since_collection(self) -> bool {
        self.epoch > 1
    }

    /// Whether it has this span and epoch, in one comparison.
    #[inline(always)]
    pub(super) fn matches(self, span: Span, epoch: u8) -> bool {
        self.to_word() == Self { span, epoch, ..self }.to_word()
    }

    /// The result is in bits 0 to 31, the span in 32 to 47, and the epoch in 48 to 55.
    #[inline(always)]
    fn to_word(self) -> u64 {
        u64::from(self.result.0) | u64::from(self.span.0) << 32 | u64::from(self.epoch) << 48
    }

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        Self { result: NodeId(word as u32), span: Span((word >> 32) as u16), epoch: (word >> 48) as u8 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Branches<'a>(pub(super) Entries<'a, 2, 3>);

impl Branches<'_> {
    #[inline(always)]
    pub(super) fn children(self, branch: NodeId) -> Quad {
        let [south, north] = self.0.key(branch.0 as usize);
        [south, south >> 32, north, north >> 32].map(|bits| NodeId(bits as u32))
    }

    /// Only for a collection, which indexes the table afresh.
    pub(super) fn set_children(self, branch: NodeId, children: Quad) {
        self.0.set_key(branch.0 as usize, branch_key(children));
    }

    #[inline(always)]
    pub(super) fn memo(self, branch: NodeId) -> Memo {
        Memo::from_word(self.0.value(branch.0 as usize).load(Acquire))
    }

    #[inline(always)]
    pub(super) fn set_memo(self, branch: NodeId, memo: Memo) {
        self.0.value(branch.0 as usize).store(memo.to_word(), Release);
    }
}

#[inline(always)]
pub(super) fn branch_key([sw, se, nw, ne]: Quad) -> [u64; 2] {
    [u64::from(sw.0) | u64::from(se.0) << 32, u64::from(nw.0) | u64::from(ne.0) << 32]
}
