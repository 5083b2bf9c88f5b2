//! A copy of a field's cells, to which it can return.

use super::lane_set::Run;
use super::{Field, LANE_HEIGHT, MARGIN, STRIP_WIDTH, row_of};
use crate::geometry::Rect;

/// Most are never read, so making one only copies memory.
pub(crate) struct Checkpoint {
    time: u64,
    runs: Vec<Run>,
    /// For each run: the first row of all its lanes, then the second, and so on.
    words: Vec<u32>,
}

impl Checkpoint {
    pub fn time(&self) -> u64 {
        self.time
    }

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| word.count_ones()).sum::<u32>().into()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.runs.capacity() * size_of::<Run>() + self.words.capacity() * size_of::<u32>()
    }
}

impl Field {
    pub fn checkpoint(&self) -> Checkpoint {
        let mut runs = Vec::with_capacity(16);
        self.used.for_each_run(|run| runs.push(run));
        let mut words = Vec::with_capacity(LANE_HEIGHT * runs.iter().map(|run| run.length).sum::<usize>());
        for run in &runs {
            self.layers[0][run.strip].iter().for_each(|row| words.extend_from_slice(&row[run.first..][..run.length]));
        }
        Checkpoint { time: self.time, runs, words }
    }

    /// Either [`advance`](Self::advance) or [`step`](Self::step) may follow.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.clear();
        self.time = checkpoint.time;
        let mut words = &checkpoint.words[..];
        for &Run { strip, first, length } in &checkpoint.runs {
            for row in &mut self.layers[0][strip] {
                let (saved, rest) = words.split_at(length);
                row[first..][..length].copy_from_slice(saved);
                words = rest;
            }
            let left = strip as i64 * i64::from(STRIP_WIDTH);
            for lane in first..first + length {
                let columns = self.layers[0][strip].iter().fold(0, |columns, row| columns | row[lane]) >> MARGIN;
                if let Some(bottom) = Rect::around_bits(left, row_of(lane), columns) {
                    self.wake(bottom.joined(bottom.shifted(0, LANE_HEIGHT as i64 - 1)));
                }
            }
        }
    }
}
