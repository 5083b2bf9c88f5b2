//! A narrow ship's box as one sequence of rows.
//!
//! A ship that goes `d` cells in `p` generations has row `y` from the front, of generation `t`, at `p * y + d * t`.
//! If `d` and `p` share no factor, that numbers the rows of all generations one after the other. The row behind is
//! then `p` later, and the same row in the next generation `d` later, across the end of the period too.

use life_core::{Cell, Orientation};

use super::table::{Edge, Row, RowTable};
use crate::Symmetry;
use crate::encode::Sweep;
use crate::task::Task;

/// Each column makes the table eight times as large, and with nine it is slower than backtracking by cells.
const MOST_COLUMNS: u32 = 8;

/// What a task must be like to be searched by rows.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub(super) period: usize,
    pub(super) distance: usize,
    /// The sweep from the front.
    sweep: Sweep,
    width: usize,
    length: usize,
    edge: Edge,
    /// Whether the mirror image of an answer is another.
    pub(super) has_mirror_images: bool,
}

/// A strip with what its searches share.
pub(crate) struct Rows {
    pub(super) strip: Strip,
    pub(super) table: RowTable,
    /// The cells of the box in the order of the sweep.
    cells: Vec<Cell>,
}

impl Strip {
    /// For an orthogonal ship of at most half the speed of light, in lowest terms, that may lie anywhere in a narrow
    /// box. It must have no symmetry, or a mirror that the rule has.
    pub fn of(task: &Task) -> Option<Self> {
        let (question, way) = (task.question, task.question.way());
        let (period, distance) = (question.generations(), (way.x + way.y).unsigned_abs() as usize);
        let view = Orientation::ALL.into_iter().find(|view| view.apply(way) == Cell::new(0, -(distance as i64)))?;
        let sweep = Sweep { view, is_diagonal: false };
        let extent = view.apply(task.area.high.shifted(-task.area.low.x, -task.area.low.y));
        let (width, length) = (extent.x.unsigned_abs() as usize + 1, extent.y.unsigned_abs() as usize + 1);
        let has_mirror = question.rule_has(sweep.mirror());
        let edge = match task.symmetry {
            Symmetry::C1 => Edge::Dead,
            Symmetry::D2Plus if has_mirror => Edge::Mirror(width as u32 % 2),
            _ => return None,
        };
        let strip =
            Self { period, distance, sweep, width, length, edge, has_mirror_images: has_mirror && edge == Edge::Dead };
        let is_in_lowest_terms = (2..=distance).all(|factor| period % factor + distance % factor > 0);
        let is_ship = question.source.is_none() && (1..=period / 2).contains(&distance);
        (is_ship && is_in_lowest_terms && (2..=MOST_COLUMNS).contains(&strip.columns())).then_some(strip)
    }

    pub(super) fn columns(self) -> u32 {
        (if self.edge == Edge::Dead { self.width } else { self.width.div_ceil(2) }) as u32
    }

    /// What its table takes when it is full.
    pub fn bytes(self) -> u64 {
        RowTable::bytes(self.columns())
    }

    /// How far the sequence reaches within the box.
    pub(super) fn rows(self) -> usize {
        self.period * (self.length - 1) + self.distance * (self.period - 1) + 1
    }

    /// Whether this row of the sequence is one of the box.
    fn has_row(self, index: usize) -> bool {
        let row_in = |generation: usize| index.checked_sub(self.distance * generation);
        (0..self.period).filter_map(row_in).any(|row| row % self.period == 0 && row / self.period < self.length)
    }
}

impl Rows {
    pub fn new(task: &Task, strip: Strip) -> Self {
        let mut cells: Vec<Cell> = task.area.cells().collect();
        cells.sort_unstable_by_key(|&cell| strip.sweep.layer_and_place(cell));
        Self { strip, table: RowTable::new(&task.question.table, strip.sweep.view, strip.columns(), strip.edge), cells }
    }

    /// Generation 0 of a whole ship, in a phase and place in which it fits the box, if there is one.
    pub(super) fn fitted(&self, sequence: &[Row]) -> Option<Vec<Cell>> {
        let live_rows = || (0..sequence.len()).filter(|&index| sequence[index] != 0);
        let fits = |&shift: &usize| live_rows().all(|index| self.strip.has_row(index + shift));
        (0..self.strip.period * self.strip.distance).find(fits).map(|shift| self.first_generation(sequence, shift))
    }

    /// The live cells of generation 0, with the sequence moved `shift` later.
    pub(super) fn first_generation(&self, sequence: &[Row], shift: usize) -> Vec<Cell> {
        let Strip { period, width, edge, .. } = self.strip;
        let is_live = |place: usize| {
            let x = place % width;
            let column = if edge == Edge::Dead { x } else { x.max(width - 1 - x) - width / 2 };
            let row = (place / width * period).checked_sub(shift).and_then(|index| sequence.get(index));
            row.is_some_and(|row| row >> column & 1 == 1)
        };
        (0..self.cells.len()).filter(|&place| is_live(place)).map(|place| self.cells[place]).collect()
    }
}
