//! The part of a [`PatternBuilder`](super::PatternBuilder) that takes cells with states.

use ahash::HashMap;

use super::Pattern;
use super::forest::Forest;
use super::z_order::{Layer, Place};
use crate::quadtree::{LEAF_LEVEL, Leaf, StateLeaf};
use crate::{Error, budget};

/// Enough that patterns 65,536 cells wide, given row by row, never reopen a leaf.
const OPEN_LEAVES: usize = 4096;

#[derive(Debug)]
pub(super) struct StateBuilder {
    forest: Forest,
    /// Leaves that still take cells.
    open: Vec<(Place, StateLeaf)>,
    open_index: HashMap<Place, usize>,
    /// Leaves that have become nodes.
    closed: Layer,
    /// What the rest of the pattern builder takes of the same memory limit.
    pub(super) bytes_elsewhere: usize,
}

impl StateBuilder {
    pub(super) fn new(memory: u64) -> Self {
        let (open, open_index) = Default::default();
        Self { forest: Forest::new(memory), open, open_index, closed: Layer::new(LEAF_LEVEL), bytes_elsewhere: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.forest.bytes() + self.bytes_in_lists()
    }

    fn bytes_in_lists(&self) -> usize {
        size_of_val(&self.open[..]) + self.closed.bytes()
    }

    pub(super) fn add_run(&mut self, mut x: i64, y: i64, mut length: u64, state: u8) -> Result<(), Error> {
        x.checked_add_unsigned(length.saturating_sub(1)).ok_or(Error::OutOfRange)?;
        while length > 0 && state != 0 {
            let cells = self.rest_of_row(x, y)?;
            let count = length.min(cells.len() as u64);
            cells[..count as usize].fill(state);
            x = x.wrapping_add_unsigned(count);
            length -= count;
        }
        Ok(())
    }

    pub(super) fn add_row(&mut self, mut x: i64, y: i64, mut states: &[u8]) -> Result<(), Error> {
        x.checked_add_unsigned(states.len().saturating_sub(1) as u64).ok_or(Error::OutOfRange)?;
        while !states.is_empty() {
            let (piece, rest) = states.split_at(states.len().min(Leaf::SIDE - offset(x)));
            if piece.iter().any(|&state| state != 0) {
                for (cell, &state) in self.rest_of_row(x, y)?.iter_mut().zip(piece) {
                    *cell = if state == 0 { *cell } else { state };
                }
            }
            x = x.wrapping_add(piece.len() as i64);
            states = rest;
        }
        Ok(())
    }

    pub(super) fn build(mut self) -> Result<Pattern, Error> {
        self.close_leaves()?;
        self.closed.into_pattern(self.forest)
    }

    /// The cells from `(x, y)` to the right edge of its leaf, of which the caller must make one occupied.
    fn rest_of_row(&mut self, x: i64, y: i64) -> Result<&mut [u8], Error> {
        let place = (x >> LEAF_LEVEL, y >> LEAF_LEVEL);
        let index = match self.open_index.get(&place) {
            Some(&index) => index,
            None => self.open_leaf(place)?,
        };
        Ok(&mut self.open[index].1.rows[offset(y)][offset(x)..])
    }

    fn open_leaf(&mut self, place: Place) -> Result<usize, Error> {
        // Rows that come in order are done with a band of leaves once they reach the next.
        let is_new_band = self.open.last().is_some_and(|&((_, band), _)| band != place.1);
        let is_too_large = size_of_val(&self.open[..]) as u64 > budget::OPEN_SQUARES.of(self.forest.memory);
        if is_new_band && self.open.len() >= OPEN_LEAVES || is_too_large {
            self.close_leaves()?;
        }
        self.open_index.insert(place, self.open.len());
        self.open.push((place, StateLeaf::EMPTY));
        Ok(self.open.len() - 1)
    }

    fn close_leaves(&mut self) -> Result<(), Error> {
        for (place, states) in &self.open {
            self.closed.push(*place, self.forest.add_state_leaf(states));
            self.forest.check_memory(self.bytes_in_lists() + self.bytes_elsewhere)?;
        }
        self.open.clear();
        self.open_index.clear();
        Ok(())
    }
}

/// How far into its leaf a coordinate lies.
fn offset(coordinate: i64) -> usize {
    coordinate.rem_euclid(Leaf::SIDE as i64) as usize
}
