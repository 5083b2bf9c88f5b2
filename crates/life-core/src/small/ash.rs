//! Proves that a field repeats, and cuts it into clusters that never affect each other.
//!
//! The *envelope* is every cell that is live at some time in the period. Parts of it that are over two cells apart have
//! no neighbor in common, so each of them repeats on its own.

use std::ops::RangeInclusive;

use super::bits::set_bits;
use super::field::{Field, HEIGHT, WIDTH, Word};
use super::shape::Shape;
use crate::Cell;
use crate::geometry::Rect;

/// A flood fill works in a square of this side, about its first cell.
const SIDE: usize = 64;
/// A cluster that keeps to these rows and columns of the square has all its neighbors inside.
const INNER: u64 = u64::MAX >> 4 << 2;

/// Cells that repeat on their own.
pub(crate) enum Cluster<'a, C = Cell> {
    /// The rows of a [`Shape`], and its corner on the field.
    Small { rows: &'a [u64], corner: Cell },
    /// All the clusters that are too large for that.
    Rest(Vec<C>),
}

pub(crate) struct Ash {
    /// The generation at which the field was found to repeat, as a list and as a bitmap.
    words: Vec<Word>,
    cells: Bitmap,
    /// Those of its dying cells.
    countdowns: Vec<u32>,
    envelope: Bitmap,
    /// The words that added to the envelope.
    envelope_words: Vec<Word>,
    phase: Vec<Word>,
}

impl Ash {
    pub fn new() -> Self {
        let (cells, envelope) = (Bitmap::new(), Bitmap::new());
        Self {
            words: Vec::new(),
            cells,
            countdowns: Vec::new(),
            envelope,
            envelope_words: Vec::new(),
            phase: Vec::new(),
        }
    }

    /// Steps the field until it is as it is now, and gives that even number of generations if it is at most `limit`.
    pub(super) fn find_period(&mut self, field: &mut Field, limit: u64) -> Option<u64> {
        self.words.iter().for_each(|&word| self.cells.remove(word));
        self.envelope_words.drain(..).for_each(|word| self.envelope.remove(word));
        field.list_words(&mut self.words);
        self.words.iter().for_each(|&word| self.cells.add(word));
        self.countdowns.clear();
        self.countdowns.extend(field.countdowns_at(&self.words));
        self.phase.clone_from(&self.words);
        field.wake_all();
        for period in 1..=limit {
            for &word in &self.phase {
                if self.envelope.lacks_some_of(word) {
                    self.envelope.add(word);
                    self.envelope_words.push(word);
                }
            }
            if !field.has_room() {
                return None;
            }
            field.step();
            if period == 2 && field.is_asleep() {
                return Some(period);
            }
            field.list_words(&mut self.phase);
            let has_same_states = || field.countdowns_at(&self.words).eq(self.countdowns.iter().copied());
            if period % 2 == 0 && self.phase == self.words && has_same_states() {
                return Some(period);
            }
        }
        None
    }

    /// A rectangle around the envelope, unless that is empty.
    pub fn rect(&self) -> Option<Rect> {
        let rects =
            self.envelope_words.iter().filter_map(|word| Rect::around_bits(word.x.into(), word.y.into(), word.bits));
        rects.reduce(Rect::joined)
    }

    /// Hands over each cluster of the field whose period was found last.
    pub fn try_for_each_cluster<E>(&mut self, mut visit: impl FnMut(Cluster) -> Result<(), E>) -> Result<(), E> {
        let mut rows = [0; SIDE];
        let mut has_large_clusters = false;
        for &word in &self.words {
            let mut untried = word.bits;
            while let Some(column) = set_bits((untried & self.envelope.word_at(word)).into()).next() {
                untried &= !(1 << column);
                let square = Square::about(usize::from(word.x) + column, word.y.into());
                rows.fill(0);
                rows[SIDE / 2] = 1 << (usize::from(word.x) + column - square.left);
                let Some(filled) = flood_fill(&self.envelope, square, &mut rows) else {
                    has_large_clusters = true;
                    continue;
                };
                for row in filled.clone() {
                    self.envelope.remove_bits(square.left, square.bottom + row, rows[row]);
                    rows[row] &= self.cells.bits(square.left, square.bottom + row);
                }
                let origin = Cell::new(square.left as i64, (square.bottom + filled.start()) as i64);
                let (rows, offset) = Shape::trim(&mut rows[filled]);
                visit(Cluster::Small { rows, corner: origin.shifted(offset.x, offset.y) })?;
            }
        }
        if has_large_clusters { visit(Cluster::Rest(self.cells_left())) } else { Ok(()) }
    }

    fn cells_left(&self) -> Vec<Cell> {
        let left_in = |&word: &Word| {
            let columns = set_bits((word.bits & self.envelope.word_at(word)).into());
            columns.map(move |column| Cell::new(i64::from(word.x) + column as i64, word.y.into()))
        };
        self.words.iter().flat_map(left_in).collect()
    }
}

/// Its left edge is that of a byte.
#[derive(Clone, Copy)]
struct Square {
    left: usize,
    bottom: usize,
}

impl Square {
    fn about(x: usize, y: usize) -> Self {
        Self { left: (x + 4 - SIDE / 2) / 8 * 8, bottom: y - SIDE / 2 }
    }
}

/// Spreads the cell in the middle row over the envelope, across gaps of one cell. Gives the rows that it comes to fill,
/// unless it gets to the edge of the square.
fn flood_fill(envelope: &Bitmap, square: Square, rows: &mut [u64; SIDE]) -> Option<RangeInclusive<usize>> {
    let mut pending: u64 = 1 << (SIDE / 2);
    let mut filled = 0;
    while let Some(row) = set_bits(pending).next() {
        if (1 << row | rows[row]) & !INNER != 0 {
            return None;
        }
        pending &= pending - 1;
        filled |= 1_u64 << row;
        let near = rows[row] << 1 | rows[row] | rows[row] >> 1;
        let near = near << 1 | near | near >> 1;
        for (other, reached) in (row - 2..).zip(&mut rows[row - 2..row + 3]) {
            let new = near & envelope.bits(square.left, square.bottom + other) & !*reached;
            *reached |= new;
            pending |= u64::from(new != 0) << other;
        }
    }
    Some(filled.trailing_zeros() as usize..=filled.ilog2() as usize)
}

/// The field's cells, row by row. Bit `x % 8` of byte `x / 8` is column `x`.
struct Bitmap(Vec<u8>);

impl Bitmap {
    fn new() -> Self {
        Self(vec![0; HEIGHT * WIDTH / 8])
    }

    /// The 64 cells from `x` on, which is a multiple of 8.
    fn bits(&self, x: usize, y: usize) -> u64 {
        let start = (y * WIDTH + x) / 8;
        u64::from_le_bytes(self.0[start..start + 8].try_into().expect("the slice has 8 bytes"))
    }

    fn set_bits(&mut self, x: usize, y: usize, bits: u64) {
        let start = (y * WIDTH + x) / 8;
        self.0[start..start + 8].copy_from_slice(&bits.to_le_bytes());
    }

    fn remove_bits(&mut self, x: usize, y: usize, bits: u64) {
        self.set_bits(x, y, self.bits(x, y) & !bits);
    }

    /// The cells from the word's place on.
    fn word_at(&self, word: Word) -> u32 {
        self.bits(word.x.into(), word.y.into()) as u32
    }

    fn lacks_some_of(&self, word: Word) -> bool {
        word.bits & !self.word_at(word) != 0
    }

    fn add(&mut self, Word { x, y, bits }: Word) {
        self.set_bits(x.into(), y.into(), self.bits(x.into(), y.into()) | u64::from(bits));
    }

    fn remove(&mut self, Word { x, y, bits }: Word) {
        self.remove_bits(x.into(), y.into(), bits.into());
    }
}
