//! The answers so far: each is checked with the pure `step`, and kept if it is a new object or a better one.

use ahash::AHashSet;
use life_core::{Cell, Error, Rect, budget};

use crate::Wanted;
use crate::question::Cells;
use crate::task::Task;

/// What an answer takes beside its cells: its entries here, and the caller's pattern.
const BYTES_PER_ANSWER: u64 = 1024;
const BYTES_PER_CELL: u64 = 3 * size_of::<Cell>() as u64;

/// An answer that has passed the check.
pub(crate) struct Find {
    /// Generation 0, sorted.
    pub cells: Vec<Cell>,
    /// The bounds of its generations.
    pub envelope: Rect,
    /// The same for all places, orientations and phases of the object.
    identity: Vec<Cell>,
}

pub(crate) struct Finds {
    wanted: Wanted,
    memory: u64,
    bytes: u64,
    identities: AHashSet<Vec<Cell>>,
    /// In the order of finding. Under [`Wanted::Smallest`], each is better than the one before.
    pub kept: Vec<Find>,
}

impl Find {
    /// Where several are wanted, each object takes one form, so that the set does not depend on who finds it first.
    ///
    /// # Panics
    /// If the cells are no answer, which is a bug in the encoding or the search.
    pub fn checked(task: &Task, cells: &[Cell], wanted: Wanted) -> Self {
        let history = task.question.history(cells.iter().copied().collect());
        assert!(task.admits(&history, Cell::new(0, 0)), "the solver's answer {cells:?} fails the check");
        if matches!(wanted, Wanted::ONE | Wanted::Smallest) {
            return Self::placed(task, &history, Cell::new(0, 0), Vec::new());
        }
        let mut forms: Vec<_> = forms(task, &history).map(|form| (shape(&form[0]), form)).collect();
        forms.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        let placed = forms.iter().find_map(|(_, form)| {
            let offset = offsets(task.area, Rect::around(form[0].iter().copied())).find(|&to| task.admits(form, to))?;
            Some(Self::placed(task, form, offset, forms[0].0.clone()))
        });
        placed.expect("the form and the place in which it was found are among those tried")
    }

    fn placed(task: &Task, history: &[Cells], offset: Cell, identity: Vec<Cell>) -> Self {
        let mut cells: Vec<Cell> = history[0].iter().map(|cell| cell.shifted(offset.x, offset.y)).collect();
        cells.sort_unstable();
        let in_box = task.question.phases();
        let envelope = Rect::around(history[..in_box].iter().flatten().copied()).shifted(offset.x, offset.y);
        Self { cells, envelope, identity }
    }
}

impl Finds {
    pub fn new(wanted: Wanted, memory: u64) -> Self {
        Self { wanted, memory, bytes: 0, identities: AHashSet::new(), kept: Vec::new() }
    }

    /// Keeps the answer if it is wanted, and says whether it was.
    pub fn add(&mut self, mut find: Find) -> Result<bool, Error> {
        let is_wanted = match self.wanted {
            Wanted::Smallest => self.kept.last().is_none_or(|best| find.cells.len() < best.cells.len()),
            _ => !self.is_full() && self.identities.insert(std::mem::take(&mut find.identity)),
        };
        if is_wanted {
            self.bytes += BYTES_PER_ANSWER + BYTES_PER_CELL * find.cells.len() as u64;
            self.kept.push(find);
        }
        let has_room = self.is_full() || self.bytes <= budget::SOLUTIONS.of(self.memory);
        if has_room { Ok(is_wanted) } else { Err(Error::OutOfMemory { limit: self.memory }) }
    }

    pub fn is_full(&self) -> bool {
        matches!(self.wanted, Wanted::Count(count) if self.kept.len() as u64 >= count.get())
    }

    /// The most live cells that a further answer may have.
    pub fn most_cells(&self) -> u32 {
        match (self.wanted, self.kept.last()) {
            (Wanted::Smallest, Some(best)) => best.cells.len() as u32 - 1,
            _ => u32::MAX,
        }
    }

    /// Generation 0 of each that is still wanted, the least populous first.
    pub fn into_sorted(self) -> Vec<Vec<Cell>> {
        let mut answers: Vec<Vec<Cell>> = self.kept.into_iter().map(|find| find.cells).collect();
        answers.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        if self.wanted == Wanted::Smallest {
            answers.truncate(1);
        }
        answers
    }
}

/// The object's history from each of its phases, in each orientation that the rule allows.
fn forms<'a>(task: &'a Task, history: &'a [Cells]) -> impl Iterator<Item = Vec<Cells>> {
    let (question, period) = (task.question, task.question.generations());
    let generation = move |number: usize| {
        let (number, moved) =
            if number > period { (number - period, question.way()) } else { (number, Cell::new(0, 0)) };
        history[number].iter().map(move |cell| cell.shifted(moved.x, moved.y))
    };
    question.isometries.iter().flat_map(move |&isometry| {
        let image = move |number| generation(number).map(|cell| isometry.apply(cell)).collect();
        (0..question.phases()).map(move |phase| (phase..=phase + period).map(image).collect())
    })
}

/// The cells without their place.
fn shape(cells: &Cells) -> Vec<Cell> {
    let corner = Rect::around(cells.iter().copied()).low;
    let mut shape: Vec<Cell> = cells.iter().map(|cell| cell.shifted(-corner.x, -corner.y)).collect();
    shape.sort_unstable();
    shape
}

/// Each move that brings `bounds` into `area`.
fn offsets(area: Rect, bounds: Rect) -> impl Iterator<Item = Cell> {
    let low = area.low.shifted(-bounds.low.x, -bounds.low.y);
    let high = area.high.shifted(-bounds.high.x, -bounds.high.y);
    Rect { low, high }.cells()
}
