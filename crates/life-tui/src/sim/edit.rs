//! The changes that a user can make to a universe.

use life_core::{Bounds, Cell, Error, Orientation, Pattern, Rule, Snapshot};

use crate::memory::{check_conversion, check_copy};
use crate::numbers::count;
use crate::rules::{losses, sentences};
use crate::view::{Point, Stamp, Tool, turned_within};

const TRAIL_STATE: u8 = 2;

/// Applying an edit to the same snapshot always gives the same result, so the history keeps edits, not results.
#[derive(Debug, Clone)]
pub enum Edit {
    /// Puts in the stamp's cells with their states, or erases them.
    Paint {
        stamp: Stamp,
        tool: Tool,
    },
    /// Gives a cell this state, or erases it if it has that already.
    Toggle {
        cell: Point,
        state: u8,
    },
    /// Erases one stamp and puts in the other.
    Relocate {
        from: Box<Stamp>,
        to: Stamp,
    },
    /// Turns the cells of one rectangle into the other, over any that are there.
    Turn {
        turn: Orientation,
        from: Bounds,
        to: Bounds,
    },
    Clear(Bounds),
    Fill {
        bounds: Bounds,
        seed: u64,
    },
    SetRule(Rule),
    /// Erases the cells that History marks as once live, and keeps its other marks.
    ClearTrail,
}

impl Edit {
    /// Fails if the work would take more than `memory` bytes.
    pub fn apply(&self, snapshot: &Snapshot, memory: u64) -> Result<Snapshot, Error> {
        let before = &snapshot.pattern;
        let clear = |bounds| paint(before, &before.clipped(bounds), Tool::Eraser, memory);
        let placed = |stamp: &Stamp| stamp.under(&snapshot.rule, memory)?.placed(memory);
        let pattern = match self {
            Self::Paint { stamp, tool } => paint(before, &placed(stamp)?, *tool, memory)?,
            Self::Toggle { cell, state } => {
                let dot = Stamp::new(Pattern::from_states([(Cell::new(0, 0), *state)]), cell.clone());
                let tool = Tool::toggling(before.state(&cell.x, &cell.y), *state);
                paint(before, &dot.placed(memory)?, tool, memory)?
            }
            Self::Relocate { from, to } => {
                let erased = paint(before, &placed(from)?, Tool::Eraser, memory)?;
                paint(&erased, &placed(to)?, Tool::Pen, memory)?
            }
            Self::Turn { turn, from, to } => {
                let turned = turned_within(&before.clipped(from), *turn, from, to, memory)?;
                paint(&clear(from)?, &turned, Tool::Pen, memory)?
            }
            Self::Clear(bounds) => clear(bounds)?,
            Self::Fill { bounds, seed } => {
                let soup = Pattern::random(bounds, *seed, memory)?;
                paint(&clear(bounds)?, &soup, Tool::Pen, memory)?
            }
            Self::SetRule(rule) => {
                check_conversion(before, &snapshot.rule, rule, memory)?;
                return Ok(snapshot.under(rule));
            }
            Self::ClearTrail => {
                check_copy(before, memory)?;
                before.map_states(|state| if state == TRAIL_STATE { 0 } else { state })
            }
        };
        Ok(Snapshot { pattern, ..snapshot.clone() })
    }

    /// What the edit did to cells that the user may not have meant to change.
    pub fn warning(&self, before: &Snapshot, after: &Snapshot) -> Option<String> {
        let changed = match self {
            Self::SetRule(rule) => losses(before, rule),
            Self::Paint { stamp, tool: Tool::Pen } | Self::Relocate { to: stamp, .. } => stamp.loss_under(&before.rule),
            Self::Turn { from, to, .. } if from != to => taken_in(&before.pattern, from, to),
            _ => None,
        };
        // A universe drops the cells that lie outside its grid.
        let dropped = losses(after, &after.rule);
        sentences([changed, dropped]).map(|warning| warning + "; u undoes")
    }

    /// Whether it can put cells into an empty universe.
    pub fn adds_cells(&self) -> bool {
        matches!(self, Self::Paint { tool: Tool::Pen, .. } | Self::Toggle { .. } | Self::Fill { .. })
    }

    /// The memory that remembering this edit takes.
    pub fn bytes(&self) -> u64 {
        let stamps = match self {
            Self::Paint { stamp, .. } => stamp.bytes(),
            Self::Relocate { from, to } => from.bytes() + to.bytes(),
            _ => 0,
        };
        size_of::<Self>() as u64 + stamps
    }
}

fn taken_in(pattern: &Pattern, from: &Bounds, to: &Bounds) -> Option<String> {
    let covered = pattern.clipped(to);
    let others = covered.population() - covered.clipped(from).population();
    (!others.is_zero()).then(|| format!("The selection took in {} more", count(&others, "cell")))
}

fn paint(pattern: &Pattern, cells: &Pattern, tool: Tool, memory: u64) -> Result<Pattern, Error> {
    let memory = memory.saturating_sub(cells.bytes());
    match tool {
        Tool::Pen => pattern.union(cells, memory),
        Tool::Eraser => pattern.difference(cells, memory),
    }
}
