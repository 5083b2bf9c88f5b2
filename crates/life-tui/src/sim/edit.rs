//! The changes that a user can make to a universe.

use life_core::{Bounds, Cell, Error, Pattern, Rule};

use crate::Snapshot;
use crate::memory::check_copy;
use crate::numbers::count;
use crate::view::{Point, Stamp, Turn, converted};

const TRAIL_STATE: u8 = 2;

/// Applying an edit to the same snapshot always gives the same result, so the history keeps edits, not results.
#[derive(Debug, Clone)]
pub enum Edit {
    /// Puts in the stamp's cells with their states, or erases them.
    Paint {
        stamp: Stamp,
        live: bool,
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
        turn: Turn,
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
        let clear = |bounds| paint(before, &before.clipped(bounds), false, memory);
        let placed = |stamp: &Stamp| stamp.under(&snapshot.rule, memory)?.placed(memory);
        let pattern = match self {
            Self::Paint { stamp, live } => paint(before, &placed(stamp)?, *live, memory)?,
            Self::Toggle { cell, state } => {
                let dot = Stamp::new(Pattern::from_states([(Cell::new(0, 0), *state)]), cell.clone());
                paint(before, &dot.placed(memory)?, before.state(&cell.x, &cell.y) != *state, memory)?
            }
            Self::Relocate { from, to } => {
                let erased = paint(before, &placed(from)?, false, memory)?;
                paint(&erased, &placed(to)?, true, memory)?
            }
            Self::Turn { turn, from, to } => {
                let turned = turn.in_rectangle(&before.clipped(from), from, to, memory)?;
                paint(&clear(from)?, &turned, true, memory)?
            }
            Self::Clear(bounds) => clear(bounds)?,
            Self::Fill { bounds, seed } => {
                let soup = Pattern::random(bounds, *seed, memory)?;
                paint(&clear(bounds)?, &soup, true, memory)?
            }
            Self::SetRule(rule) => {
                let pattern = converted(before, &snapshot.rule, rule, memory)?;
                return Ok(Snapshot { pattern, rule: rule.clone(), generation: snapshot.generation.clone() });
            }
            Self::ClearTrail => {
                check_copy(before, memory)?;
                before.map_states(|state| if state == TRAIL_STATE { 0 } else { state })
            }
        };
        Ok(Snapshot { pattern, ..snapshot.clone() })
    }

    /// What the edit does to cells of `before` that the user may not have meant to change.
    pub fn warning(&self, before: &Snapshot) -> Option<String> {
        match self {
            Self::SetRule(rule) => lost_states_warning(before, rule),
            Self::Turn { from, to, .. } if from != to => {
                let covered = before.pattern.clipped(to);
                let others = covered.population() - covered.clipped(from).population();
                (!others.is_zero()).then(|| format!("The selection took in {} more; u undoes", count(&others, "cell")))
            }
            _ => None,
        }
    }

    /// Whether it can put live cells into an empty universe.
    pub fn adds_cells(&self) -> bool {
        matches!(self, Self::Paint { live: true, .. } | Self::Toggle { .. } | Self::Fill { .. })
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

fn lost_states_warning(before: &Snapshot, rule: &Rule) -> Option<String> {
    let losses = before.losses_under(rule);
    let cells = count(&Some(losses.states + losses.marks).filter(|changed| !changed.is_zero())?, "cell");
    Some(match before.rule.overlay() {
        Some(_) => format!("The marks were taken off {cells}; u brings them back"),
        None => format!("State 1 was given to {cells} in states that {rule} lacks; u undoes"),
    })
}

fn paint(pattern: &Pattern, cells: &Pattern, live: bool, memory: u64) -> Result<Pattern, Error> {
    let memory = memory.saturating_sub(cells.bytes());
    if live { pattern.union(cells, memory) } else { pattern.difference(cells, memory) }
}
