//! The boxes of one symmetry and parity, from small to large.

use life_core::Rect;

use crate::question::Question;
use crate::task::{Task, centered};
use crate::{Size, Symmetry};

/// Each of its boxes holds all that the one before does.
pub(super) struct Series<'a> {
    question: &'a Question,
    symmetry: Symmetry,
    /// The remainders by 2 of the width and height, where the symmetry makes them matter.
    parity: [Option<u32>; 2],
    /// The number of the first box that has not been searched to its end.
    pub next: u32,
}

impl<'a> Series<'a> {
    /// Those of the symmetry that is `required`, or else of each that suits the question.
    pub fn all(question: &'a Question, required: Option<Symmetry>) -> Vec<Self> {
        let of_symmetry = |symmetry: Symmetry| {
            let parities = if question.source.is_some() { vec![[None; 2]] } else { symmetry.parities(question.way()) };
            parities.into_iter().map(move |parity| Self { question, symmetry, parity, next: 0 })
        };
        let is_tried = |series: &Self| {
            let first = Task::new(question, series.area(0), series.symmetry);
            first.is_some_and(|task| required.map_or_else(|| task.suits_question(), |only| only == task.symmetry))
        };
        Symmetry::ALL.into_iter().flat_map(of_symmetry).filter(is_tried).collect()
    }

    pub fn task(&self, number: u32) -> Task<'a> {
        Task::new(self.question, self.area(number), self.symmetry)
            .expect("the first box of the series had the symmetry")
    }

    /// The given pattern with a margin, or else a square. An orthogonal ship gets twice its width in length, which
    /// costs a search little.
    fn area(&self, number: u32) -> Rect {
        if let Some(source) = self.question.source {
            return source.grown(number.into());
        }
        let side = if self.parity == [None; 2] { number + 1 } else { 2 * number + 1 };
        let way = self.question.way();
        let width = if way.x != 0 && way.y == 0 { 2 * side } else { side };
        let height = if way.x == 0 && way.y != 0 { 2 * side } else { side };
        let fitted = |side: u32, parity: Option<u32>| side + parity.map_or(0, |parity| (side + parity) % 2);
        centered(Size { width: fitted(width, self.parity[0]), height: fitted(height, self.parity[1]) })
    }
}
