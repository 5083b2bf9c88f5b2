//! The mode, which says what the cursor does, and the pen.

use std::mem::swap;

use life_core::Rule;

use crate::keymap::Scope;
use crate::view::{Point, Stamp, Tool};

pub enum Mode {
    Viewing,
    /// A held tool draws or erases wherever the cursor goes.
    Editing {
        held: Option<Tool>,
    },
    /// The cursor is the other corner.
    Selecting {
        anchor: Point,
    },
    Placing(Box<Floating>),
}

/// Cells that follow the cursor until they are placed.
pub struct Floating {
    pub stamp: Stamp,
    /// Where a move picked them up. They are hidden there, but stay in the universe, so that no save lacks them.
    pub picked_up: Option<Stamp>,
}

pub struct Editor {
    mode: Mode,
    /// Whether selecting and placing lead back to edit mode.
    is_editing: bool,
    /// The state that drawing gives a cell; never 0.
    pen_state: u8,
}

impl Editor {
    pub fn new() -> Self {
        Self { mode: Mode::Viewing, is_editing: false, pen_state: 1 }
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn is_viewing(&self) -> bool {
        matches!(self.mode, Mode::Viewing)
    }

    pub fn scope(&self) -> Scope {
        match self.mode {
            Mode::Viewing => Scope::Anywhere,
            Mode::Editing { .. } => Scope::Editing,
            Mode::Selecting { .. } => Scope::Selecting,
            Mode::Placing(_) => Scope::Placing,
        }
    }

    pub fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
        self.leave_mode();
    }

    /// Drops the selection, the floating paste or the held tool.
    pub fn leave_mode(&mut self) {
        self.mode = if self.is_editing { Mode::Editing { held: None } } else { Mode::Viewing };
    }

    /// Takes up the tool, or puts it down if it is held.
    pub fn toggle_tool(&mut self, tool: Tool) {
        if let Mode::Editing { held } = &mut self.mode {
            *held = (*held != Some(tool)).then_some(tool);
        }
    }

    pub fn select_from(&mut self, anchor: Point) {
        self.mode = Mode::Selecting { anchor };
    }

    pub fn swap_corners(&mut self, cursor: &mut Point) {
        if let Mode::Selecting { anchor } = &mut self.mode {
            swap(anchor, cursor);
        }
    }

    pub fn float(&mut self, floating: Floating) {
        self.mode = Mode::Placing(Box::new(floating));
    }

    pub fn floating(&self) -> Option<&Floating> {
        if let Mode::Placing(floating) = &self.mode { Some(floating) } else { None }
    }

    pub fn picked_up(&self) -> Option<&Stamp> {
        self.floating()?.picked_up.as_ref()
    }

    pub fn move_floating_to(&mut self, cursor: &Point) {
        if let Mode::Placing(floating) = &mut self.mode {
            floating.stamp.at = cursor.clone();
        }
    }

    pub fn pen_state(&self) -> u8 {
        self.pen_state
    }

    /// A state that the rule lacks gives 1.
    pub fn set_pen_state(&mut self, state: u8, rule: &Rule) {
        self.pen_state = if (1..rule.states()).contains(&state.into()) { state } else { 1 };
    }
}
