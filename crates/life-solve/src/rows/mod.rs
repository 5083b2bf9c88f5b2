//! Builds a narrow ship from its front, a whole row at a time, and looks ahead before it takes one.
//!
//! The order of the rows is that of David Eppstein's gfind, and the table with its lookahead is an idea of zfind and
//! qfind. A fork takes over the earliest row that has other candidates left.

mod strip;
mod table;

pub(crate) use self::strip::{Rows, Strip};
use self::table::Row;
use crate::search::{Partial, Pause, Search};

/// Trying a row takes as long as so many assignments.
const WORK_PER_ROW: u64 = 2;

pub(crate) struct RowSearch<'a> {
    rows: &'a Rows,
    /// The rows so far. It starts with empty ones, of which those of two periods bear on the ship.
    sequence: Vec<Row>,
    /// For each of the ship's rows, what is yet to be tried there.
    candidates: Vec<&'a [Row]>,
    tried: u64,
    partial: Partial,
}

impl<'a> RowSearch<'a> {
    pub fn new(rows: &'a Rows) -> Self {
        let sequence = vec![0; 4 * rows.strip.period + rows.strip.rows()];
        // The sequence starts with a live row, and is moved to fit the box at the end.
        let first = &rows.table.entry(0, 0).rows(0)[1..];
        Self { rows, sequence, candidates: vec![first], tried: 0, partial: Partial::default() }
    }

    /// The index of the ship's first row.
    fn front(&self) -> usize {
        2 * self.rows.strip.period
    }

    /// The rows at `index` that give the row before it its next generation.
    #[inline]
    fn candidates_at(&self, index: usize) -> &'a [Row] {
        let Strip { period, distance, .. } = self.rows.strip;
        let row = |back: usize| self.sequence[index - back];
        self.rows.table.entry(row(2 * period), row(period)).rows(row(period - distance))
    }

    /// Whether the row at `index` can have a next generation, and rows behind it now and one generation earlier, that
    /// agree with each other.
    #[inline]
    fn has_future(&self, index: usize) -> bool {
        let (Strip { period, distance, .. }, table) = (self.rows.strip, &self.rows.table);
        let (row, earlier) = (self.sequence[index], self.sequence[index - distance]);
        let behind_earlier = table.entry(self.sequence[index - distance - period], earlier).rows(row);
        if behind_earlier.is_empty() {
            return false;
        }
        let behind_by_next = table.entry(self.sequence[index - period], row);
        self.candidates_at(index + distance).iter().any(|&next| {
            let behind = behind_by_next.rows(next);
            let leads_to_any = |&other: &Row| {
                let entry = table.entry(earlier, other);
                behind.iter().any(|&result| entry.allows(result))
            };
            !behind.is_empty() && behind_earlier.iter().any(leads_to_any)
        })
    }

    fn is_allowed(&self, row: Row, depth: usize) -> bool {
        let strip = self.rows.strip;
        match depth {
            0 => !strip.has_mirror_images || row <= row.reverse_bits() >> (Row::BITS - strip.columns()),
            _ => row == 0 || depth < strip.rows(),
        }
    }
}

impl<'a> Search<'a> for RowSearch<'a> {
    /// It knows no limit on the population.
    fn advance(&mut self, work: u64, _: u32) -> Pause {
        let end = self.work() + work;
        while self.work() < end {
            let Some(candidates) = self.candidates.last_mut() else { return Pause::FinishedPart };
            let Some(&row) = candidates.split_off_first() else {
                self.candidates.pop();
                continue;
            };
            let depth = self.candidates.len() - 1;
            let index = self.front() + depth;
            self.sequence[index] = row;
            self.tried += 1;
            if !self.is_allowed(row, depth) || !self.has_future(index) {
                continue;
            }
            let (front, ship_rows) = (self.front(), self.sequence.len() - self.front());
            let ship = &self.sequence[front..=index];
            self.partial.update(ship.len(), ship_rows, || self.rows.first_generation(ship, 0));
            if ship.len() < ship_rows {
                self.candidates.push(self.candidates_at(index + 1));
            } else if let Some(cells) = self.rows.fitted(ship) {
                return Pause::Found(cells);
            }
        }
        Pause::OutOfWork
    }

    fn work(&self) -> u64 {
        WORK_PER_ROW * self.tried
    }

    fn fork(&mut self) -> Option<Box<dyn Search<'a> + 'a>> {
        let (_, earlier) = self.candidates.split_last_mut()?;
        let depth = earlier.iter().position(|left| !left.is_empty())?;
        let mut candidates = vec![&[][..]; depth];
        candidates.push(std::mem::take(&mut earlier[depth]));
        Some(Box::new(Self { sequence: self.sequence.clone(), candidates, partial: Partial::default(), ..*self }))
    }

    fn partial(&self) -> &Partial {
        &self.partial
    }
}
