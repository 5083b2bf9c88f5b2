//! The orders in which a box can be filled: layer by layer, with all generations of a layer together.

use life_core::{Cell, Orientation, Rect};

use crate::question::Question;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sweep {
    /// After this turn or flip, the layers are rows from the bottom, each from the left.
    pub view: Orientation,
    /// Whether they are diagonals from the bottom-left corner instead.
    pub is_diagonal: bool,
}

/// Where a cell of some generation comes in a sweep.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub layer: i64,
    along: i64,
    generation: i64,
}

impl Sweep {
    /// A ship's generations are sorted as if it stood still, which makes a layer of each row of each generation.
    pub(super) fn rank(self, question: &Question, cell: Cell, generation: usize) -> Rank {
        let (layer, along) = self.layer_and_place(cell);
        let (period, generation) = (question.generations() as i64, generation as i64);
        let speed = self.layer_and_place(question.way()).0;
        Rank { layer: layer * period - generation * speed, along, generation }
    }

    /// Both are linear in the cell.
    pub fn layer_and_place(self, cell: Cell) -> (i64, i64) {
        let Cell { x, y } = self.view.apply(cell);
        if self.is_diagonal { (x + y, y) } else { (y, x) }
    }

    /// The steps that bring every cell earlier in the sweep: two straight ones, then two diagonal ones.
    pub(super) fn steps_back(self) -> [Cell; 4] {
        let seen_as = |x, y| {
            let mut steps = Rect::around([]).grown(1).cells();
            steps.find(|&step| self.view.apply(step) == Cell::new(x, y)).expect("a view permutes the steps")
        };
        [seen_as(0, -1), seen_as(-1, 0), seen_as(-1, -1), seen_as(1, -1)]
    }

    /// The flip that leaves each cell in its layer.
    pub fn mirror(self) -> Orientation {
        let keeps_layers = |flip: &Orientation| {
            let layer = |cell| self.layer_and_place(cell).0;
            [Cell::new(1, 0), Cell::new(0, 1)].into_iter().all(|cell| layer(flip.apply(cell)) == layer(cell))
        };
        Orientation::ALL[4..].iter().copied().find(keeps_layers).expect("one of the four flips does")
    }
}
