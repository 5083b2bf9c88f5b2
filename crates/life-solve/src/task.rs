//! A question in one box with one symmetry, and the plain statement of what answers it.

use life_core::{Cell, Rect, budget};

use crate::question::{Cells, Kind, Question};
use crate::symmetry::Map;
use crate::{Scope, Size, Symmetry};

/// What one search takes for each cell of each generation, and for its tables, before it has learned anything.
const BYTES_PER_CELL: u64 = 640;
const BYTES_OF_TABLES: u64 = 1 << 20;
/// More would overflow the 32-bit numbers in a network.
const MOST_CELLS: u64 = 1 << 26;

#[derive(Clone)]
pub(crate) struct Task<'a> {
    pub question: &'a Question,
    pub area: Rect,
    pub symmetry: Symmetry,
    pub maps: Vec<Map>,
    /// Whether the cells outside the box may be anything, instead of dead. Such a task asks only whether the given
    /// pattern contradicts itself.
    pub is_open: bool,
}

impl<'a> Task<'a> {
    /// `None` if the motion or the child cannot have the symmetry.
    pub fn new(question: &'a Question, area: Rect, symmetry: Symmetry) -> Option<Self> {
        let maps = symmetry.maps(question.motion, area)?;
        let task = Self { question, area, symmetry, maps, is_open: false };
        match &question.kind {
            Kind::Parent { child } if !task.keeps(child) => None,
            _ => Some(task),
        }
    }

    /// The task that asks whether the given pattern can be matched nearby, whatever lies further out. If it cannot,
    /// no box has an answer.
    pub fn open(question: &'a Question, symmetry: Option<Symmetry>) -> Option<Self> {
        // The box must hold the images of all its cells, since a cell whose image is outside counts as dead.
        let symmetry = symmetry.filter(|&symmetry| symmetry != Symmetry::Glide).unwrap_or(Symmetry::C1);
        let near = question.source?.grown(question.generations() as i64 + 2);
        let maps = symmetry.maps(question.motion, near)?;
        let images = maps.iter().map(|map| Rect::around([near.low, near.high].map(|corner| map.apply(corner))));
        let area = images.fold(near, Rect::joined);
        Some(Self { question, area, symmetry, maps, is_open: true })
    }

    pub fn scope(&self) -> Scope {
        scope(self.question, self.area, self.symmetry)
    }

    /// Whether the symmetry takes cells of the box to cells, and not to their corners.
    pub fn has_center(&self) -> bool {
        let Size { width, height } = self.scope().size;
        width % 2 == height % 2 || !self.symmetry.needs_equal_parity()
    }

    /// Whether the symmetry takes these cells to themselves.
    pub fn keeps(&self, cells: &Cells) -> bool {
        self.maps.iter().all(|map| cells.iter().all(|&cell| cells.contains(&map.apply(cell))))
    }

    /// Where a generation can have live cells.
    pub fn area_at(&self, generation: usize) -> Rect {
        match self.question.kind {
            Kind::Periodic { .. } => self.area,
            Kind::Parent { .. } => self.area.grown(generation as i64),
        }
    }

    /// At least as many as the cells that have a variable or a constraint.
    pub fn cells(&self) -> u64 {
        let generations = self.question.generations();
        let Rect { low, high } = self.area_at(generations).grown(1);
        let area = (high.x.abs_diff(low.x) + 1).saturating_mul(high.y.abs_diff(low.y) + 1);
        area.saturating_mul(generations as u64 + 1)
    }

    /// What one search of it takes before it has learned anything.
    pub fn bytes(&self) -> u64 {
        bytes(self.cells())
    }

    pub fn fits(&self, memory: u64) -> bool {
        fits(self.cells(), memory)
    }

    /// Whether the rule has the symmetry, and so has the given pattern.
    pub fn suits_question(&self) -> bool {
        let (Kind::Periodic { live: given, .. } | Kind::Parent { child: given }) = &self.question.kind;
        let suits_given = given.is_empty() || self.symmetry != Symmetry::Glide && self.keeps(given);
        self.has_center() && suits_given && self.maps.iter().all(|map| self.question.rule_has(map.orientation))
    }

    /// For a pattern that may lie anywhere: the largest tasks of more symmetry whose answers are answers to this one.
    pub fn symmetric_parts(&self) -> Vec<Self> {
        let Size { width, height } = self.scope().size;
        let mut parts = Vec::new();
        for symmetry in Symmetry::ALL.into_iter().rev().filter(|&symmetry| symmetry != self.symmetry) {
            let side = width.min(height);
            let (width, height) = if symmetry.needs_equal_parity() { (side, side) } else { (width, height) };
            let with_parity = |side: u32, parity: Option<u32>| side - parity.map_or(0, |parity| (side + parity) % 2);
            for [columns, rows] in symmetry.parities(self.question.way()) {
                let area = centered(Size { width: with_parity(width, columns), height: with_parity(height, rows) });
                let is_part =
                    |part: &Self| self.maps.iter().all(|map| part.maps.contains(map)) && part.suits_question();
                parts.extend(Self::new(self.question, area, symmetry).filter(is_part));
            }
        }
        parts
    }

    /// Whether a [history](Question::history), once it is moved by `offset`, is that of an answer.
    pub fn admits(&self, history: &[Cells], offset: Cell) -> bool {
        let period = self.question.generations();
        let cells = |generation: usize| history[generation].iter().map(|cell| cell.shifted(offset.x, offset.y));
        let is_live = |cell: Cell, generation: usize| history[generation].contains(&cell.shifted(-offset.x, -offset.y));
        let has_symmetry = |map: &Map| {
            let mirrors = |generation: usize| {
                let later = generation + map.delay;
                history[generation].len() == history[later].len()
                    && cells(generation).all(|cell| is_live(map.apply(cell), later))
            };
            (0..=period - map.delay).all(mirrors)
        };
        let is_in_box = |generation| cells(generation).all(|cell| self.area_at(generation).contains(cell));
        let meets_goal = || match &self.question.kind {
            Kind::Periodic { live, dead } => {
                live.iter().all(|&cell| is_live(cell, 0))
                    && !dead.iter().any(|&cell| is_live(cell, 0))
                    && first_return(history) == Some((period, self.question.way()))
            }
            Kind::Parent { child } => {
                history[period].len() == child.len() && child.iter().all(|&cell| is_live(cell, period))
            }
        };
        self.maps.iter().all(has_symmetry) && meets_goal() && (0..period).all(is_in_box)
    }
}

/// Whether one search of so many cells, in all generations together, stays within the memory limit.
pub(crate) fn fits(cells: u64, memory: u64) -> bool {
    cells <= MOST_CELLS && bytes(cells) <= budget::SOLVER_SEARCHES.of(memory)
}

fn bytes(cells: u64) -> u64 {
    cells.saturating_mul(BYTES_PER_CELL).saturating_add(BYTES_OF_TABLES)
}

pub(crate) fn scope(question: &Question, Rect { low, high }: Rect, symmetry: Symmetry) -> Scope {
    let side = |cells: i64| u32::try_from(cells).unwrap_or(u32::MAX);
    let size = Size { width: side(high.x - low.x + 1), height: side(high.y - low.y + 1) };
    Scope { size, margin: question.source.map(|source| side(source.low.x - low.x)), symmetry }
}

/// The box of this size about the origin. An even side reaches further on the negative side.
pub(crate) fn centered(Size { width, height }: Size) -> Rect {
    Rect::sized(Cell::new(-i64::from(width / 2), -i64::from(height / 2)), width as usize, height as usize)
}

/// The first generation that is generation 0 again, and how far it has moved. `None` also if there are no cells.
pub(crate) fn first_return(history: &[Cells]) -> Option<(usize, Cell)> {
    let start = &history[0];
    let corner = *start.iter().min()?;
    history.iter().enumerate().skip(1).find_map(|(generation, cells)| {
        let way = cells.iter().min()?.shifted(-corner.x, -corner.y);
        let is_copy =
            cells.len() == start.len() && start.iter().all(|cell| cells.contains(&cell.shifted(way.x, way.y)));
        is_copy.then_some((generation, way))
    })
}
