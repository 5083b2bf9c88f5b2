//! Everything that a user can ask for by name.

use crate::view::{Reshape, Tool};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Time(Time),
    Look(Look),
    Change(Change),
    States(States),
    File(File),
    Ask(Ask),
    Solve(Solve),
    Info(Info),
    Palette,
    Help,
    Cancel,
    Redraw,
    Suspend,
    Quit,
}

/// Actions that choose the generation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Time {
    RunOrPause,
    Run,
    Pause,
    RunUntilSettled,
    Step,
    BigStep,
    Back,
    BigBack,
    Faster,
    Slower,
    GoTo,
    Reset,
    Rewind,
}

/// Actions that move the camera or the cursor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Move { dx: i32, dy: i32, far: bool },
    ZoomIn,
    ZoomOut,
    Fit,
    KeepInView,
    Origin,
    GoTo,
    Graph,
    Labels,
    NextTheme,
    NeighborCounts,
}

/// Actions that change cells, or lead up to that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    EditMode,
    Toggle,
    /// Draws or erases as the cursor moves, or stops that.
    Hold(Tool),
    Select,
    SelectAll,
    OtherCorner,
    Copy,
    Cut,
    Move,
    Clear,
    Fill,
    Paste,
    Reshape(Reshape),
    Place,
    Rule,
    Undo,
    Redo,
}

/// Actions for rules of more than two states.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum States {
    ChoosePen,
    PreviousPen,
    NextPen,
    ToggleHistory,
    ClearTrail,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum File {
    New,
    NextSoup,
    Next,
    Previous,
    Gallery,
    Open,
    Library,
    Autosaves,
    Save,
    SaveAs,
    SaveSelection,
    Export,
}

/// Actions that ask what some cells are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ask {
    Identify,
    Follow,
    Census,
}

/// Actions that search for a pattern to suit the selection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Solve {
    StillLife,
    Parent,
}

impl Solve {
    /// What the viewer is doing meanwhile.
    pub fn label(self) -> &'static str {
        match self {
            Self::StillLife => "Looking for a still life",
            Self::Parent => "Looking for a parent",
        }
    }
}

/// Actions on the pattern's name, author and comments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Info {
    Toggle,
    PageUp,
    PageDown,
}
