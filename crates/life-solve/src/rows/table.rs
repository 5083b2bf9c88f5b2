//! For two rows and the next generation of the second: every third row that would bring that about.

use std::sync::OnceLock;

use life_core::{Cell, Orientation, Rect, TruthTable};

/// Bit `i` is the cell in column `i`. In a mirrored row, column 0 is next to the mirror, or on it.
pub(super) type Row = u16;

/// What lies before column 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    Dead,
    /// The image of this column: 1 if the mirror is on column 0, or else 0.
    Mirror(u32),
}

/// It is filled on demand, by whichever thread needs an entry first.
pub(super) struct RowTable {
    pub columns: u32,
    edge: Edge,
    /// For three cells of the first row, three of the second and three of the third, from bit 0: the result.
    lives: [bool; 512],
    /// By the first two rows.
    entries: Vec<OnceLock<Box<[Row]>>>,
}

/// The third rows that can follow two others. It starts with, for each result, where in it those of that result start.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a>(&'a [Row]);

impl RowTable {
    /// After the turn `view`, the rows go upward and their columns rightward.
    pub fn new(table: &TruthTable, view: Orientation, columns: u32, edge: Edge) -> Self {
        let bit = |Cell { x, y }| 3 * (y + 1) + x + 1;
        let as_the_rule_sees = |seen: usize| -> u16 {
            let square = Rect::around([]).grown(1).cells();
            square.filter(|&cell| seen >> bit(view.apply(cell)) & 1 == 1).map(|cell| 1 << bit(cell)).sum()
        };
        let lives = std::array::from_fn(|seen| table.lives(as_the_rule_sees(seen)));
        Self { columns, edge, lives, entries: vec![OnceLock::new(); 1 << (2 * columns)] }
    }

    /// What it takes when it is full.
    pub fn bytes(columns: u32) -> u64 {
        (((2 * size_of::<Row>() as u64) << columns) + 48) << (2 * columns)
    }

    #[inline]
    pub fn entry(&self, first: Row, second: Row) -> Entry<'_> {
        let index = usize::from(first) << self.columns | usize::from(second);
        Entry(self.entries[index].get_or_init(|| self.list(first, second)))
    }

    #[cold]
    fn list(&self, first: Row, second: Row) -> Box<[Row]> {
        let rows = 1 << self.columns;
        let results = self.results(first, second);
        let mut entry = vec![0; rows + 1];
        entry[0] = rows as Row + 1;
        results.iter().flatten().for_each(|&result| entry[usize::from(result)] += 1);
        (0..rows).for_each(|result| entry[result + 1] += entry[result]);
        entry.resize(entry[rows].into(), 0);
        // Each start is now the end of its list, and moves back as the list fills.
        for (third, result) in results.into_iter().enumerate().rev() {
            if let Some(result) = result.map(usize::from) {
                entry[result] -= 1;
                let place = usize::from(entry[result]);
                entry[place] = third as Row;
            }
        }
        entry.into()
    }

    /// For each third row, the next generation of the second, unless that leaves the box.
    fn results(&self, first: Row, second: Row) -> Vec<Option<Row>> {
        // In a padded row, column 0 is bit 2. Each half of the result depends on little more than half of the row.
        let (first, second, middle) = (self.padded(first), self.padded(second), self.columns / 2 + 1);
        let step = |third: u32, bits: std::ops::Range<u32>| -> u32 {
            let square =
                |bit: u32| [third, second, first].iter().fold(0, |square, row| square << 3 | row >> (bit - 1) & 7);
            bits.map(|bit| u32::from(self.lives[square(bit) as usize]) << bit).sum()
        };
        let first_bit = if self.edge == Edge::Dead { 1 } else { 2 };
        let low: Vec<u32> = (0..2 << middle).map(|third| step(self.padded(third), first_bit..middle + 2)).collect();
        let high_of = |cells: u32| step(cells << (middle + 1), middle + 2..self.columns + 3);
        let high: Vec<u32> = (0..1 << (self.columns + 1 - middle)).map(high_of).collect();
        let result = |third: usize| {
            let padded = low[third % low.len()] | high[third >> (middle - 1)];
            (padded & 3 == 0 && padded >> 2 >> self.columns == 0).then_some((padded >> 2) as Row)
        };
        (0..1 << self.columns).map(result).collect()
    }

    fn padded(&self, row: Row) -> u32 {
        let before = match self.edge {
            Edge::Dead => 0,
            Edge::Mirror(column) => row >> column & 1,
        };
        u32::from(row) << 2 | u32::from(before) << 1
    }
}

impl<'a> Entry<'a> {
    /// Those that give this result, in ascending order.
    #[inline]
    pub fn rows(self, result: Row) -> &'a [Row] {
        let result = usize::from(result);
        &self.0[usize::from(self.0[result])..usize::from(self.0[result + 1])]
    }

    #[inline]
    pub fn allows(self, result: Row) -> bool {
        self.0[usize::from(result)] != self.0[usize::from(result) + 1]
    }
}
