//! A problem's rule and goal, checked and put into small coordinates: all that does not depend on the box.

use ahash::AHashSet;
use life_core::analysis::{Isometry, Motion};
use life_core::{Cell, Error, Int, Orientation, Pattern, Rect, Rule, Snapshot, TruthTable, step};

use crate::task::fits;
use crate::{Goal, Problem, SolveError};

/// The state of History and Super that marks a dead cell.
const MARKED_DEAD: u8 = 4;
/// The state of History and Super that kills its neighbors.
const BOUNDARY: u8 = 6;

/// The live cells of one generation.
pub(crate) type Cells = AHashSet<Cell>;

pub(crate) struct Question {
    rule: Rule,
    pub table: TruthTable,
    /// The turns and flips that leave the rule as it is.
    pub isometries: Vec<Isometry>,
    /// For a parent, the period is the number of generations back, and nothing moves.
    pub motion: Motion,
    pub kind: Kind,
    /// The bounds of the given pattern, whose bottom left is at (0,0).
    pub source: Option<Rect>,
    /// Where (0,0) lies for the caller.
    origin: (Int, Int),
}

pub(crate) enum Kind {
    /// Generation 0 has these cells in these states.
    Periodic {
        live: Cells,
        dead: Cells,
    },
    Parent {
        child: Cells,
    },
}

impl Question {
    pub fn new(problem: &Problem, memory: u64) -> Result<Self, SolveError> {
        let rule = problem.rule.base();
        let table = table_of(&rule)?;
        let motion = match problem.goal {
            Goal::Periodic { motion, .. } | Goal::Completion { motion, .. } => motion,
            Goal::Parent { generations, .. } => Motion { period: generations, dx: 0, dy: 0 },
        };
        if motion.period == 0 {
            return Err(SolveError::NoGenerations);
        }
        if !fits(motion.period, memory) {
            return Err(SolveError::TooLarge { limit: memory });
        }
        let kind = Kind::Periodic { live: Cells::new(), dead: Cells::new() };
        let isometries = Isometry::of_table(&table);
        let free = Self { rule, table, isometries, motion, kind, source: None, origin: (0.into(), 0.into()) };
        match &problem.goal {
            Goal::Periodic { .. } => Ok(free),
            Goal::Completion { known, .. } => free.given(known, memory, |live, dead| Kind::Periodic { live, dead }),
            Goal::Parent { child, .. } => free.given(child, memory, |child, _| Kind::Parent { child }),
        }
    }

    /// `kind` gets the pattern's live cells, and those that are marked dead.
    fn given(self, source: &Snapshot, memory: u64, kind: fn(Cells, Cells) -> Kind) -> Result<Self, SolveError> {
        let Snapshot { pattern, rule, .. } = source;
        if source.has_boundary() {
            return Err(SolveError::State(BOUNDARY));
        }
        if rule.overlay().is_none() && pattern.highest_state() > 1 {
            return Err(SolveError::State(pattern.highest_state()));
        }
        let bounds = pattern.bounds().ok_or(SolveError::EmptySource)?;
        let too_large = || SolveError::TooLarge { limit: memory };
        let (width, height) = bounds.width().to_u64().zip(bounds.height().to_u64()).ok_or_else(too_large)?;
        if !fits(width.saturating_mul(height), memory) {
            return Err(too_large());
        }
        let moved = pattern.translated(&-&bounds.left, &-&bounds.bottom, memory).map_err(|_| too_large())?;
        let cells_in = |is_wanted: fn(u8) -> bool| -> Result<Cells, SolveError> {
            Ok(moved.map_states(|state| is_wanted(state).into()).cells().map_err(|_| too_large())?.collect())
        };
        let live = cells_in(|state| state % 2 == 1)?;
        if live.is_empty() {
            return Err(SolveError::EmptySource);
        }
        let area = Rect::sized(Cell::new(0, 0), width as usize, height as usize);
        let kind = kind(live, cells_in(|state| state == MARKED_DEAD)?);
        Ok(Self { kind, source: Some(area), origin: (bounds.left, bounds.bottom), ..self })
    }

    /// How many generations have cells to be found.
    pub fn generations(&self) -> usize {
        self.motion.period as usize
    }

    /// How many of the generations can be an answer's first, and must lie in its box.
    pub fn phases(&self) -> usize {
        if self.is_periodic() { self.generations() } else { 1 }
    }

    /// The move in one period.
    pub fn way(&self) -> Cell {
        Cell::new(self.motion.dx, self.motion.dy)
    }

    pub fn is_periodic(&self) -> bool {
        matches!(self.kind, Kind::Periodic { .. })
    }

    pub fn moves(&self) -> bool {
        self.way() != Cell::new(0, 0)
    }

    pub fn rule_has(&self, orientation: Orientation) -> bool {
        self.isometries.iter().any(|isometry| isometry.orientation() == Some(orientation))
    }

    /// These cells and what the pure `step` makes of them, for one period and its end, or up to the child.
    pub fn history(&self, cells: Cells) -> Vec<Cells> {
        let next = |cells: &Cells| step(cells, &self.rule).ok().map(Cells::from);
        std::iter::successors(Some(cells), next).take(self.generations() + 1).collect()
    }

    /// The cells in the caller's coordinates.
    pub fn pattern(&self, cells: &[Cell], memory: u64) -> Result<Pattern, Error> {
        cells.iter().copied().collect::<Pattern>().translated(&self.origin.0, &self.origin.1, memory)
    }
}

fn table_of(rule: &Rule) -> Result<TruthTable, SolveError> {
    let reason = match rule.truth_table() {
        _ if rule.grid().is_some() => "has a bounded grid".to_owned(),
        Some(table) => return Ok(table),
        None if rule.states() > 2 => format!("has {} states", rule.states()),
        None if rule.is_triangular() => "has triangular cells".to_owned(),
        None if rule.range() > 1 => format!("has range {}", rule.range()),
        None => "has B0".to_owned(),
    };
    Err(SolveError::Rule { rule: rule.to_string(), reason })
}
