//! The actions worth a place at the bottom of the screen, each with a word for it, the most useful first.

use life_core::Orientation;

use super::bindings::{reshape, turn};
use super::{Action, Ask, Change, File, Info, Look, Scope, Solve, States, Time};
use crate::view::{Reshape, Tool};

type Hints = &'static [(Action, &'static str)];

pub fn hinted(scope: Scope, is_browsing: bool) -> Hints {
    match scope {
        Scope::Anywhere if is_browsing => BROWSING,
        Scope::Anywhere => VIEWING,
        Scope::Editing => EDITING,
        Scope::Selecting => SELECTING,
        Scope::Placing => PLACING,
    }
}

const VIEWING: Hints = &[
    (Action::Help, "help"),
    (Action::Time(Time::RunOrPause), "run/pause"),
    (Action::Time(Time::Faster), "faster"),
    (Action::Time(Time::RunUntilSettled), "until settled"),
    (Action::Change(Change::EditMode), "edit"),
    (Action::File(File::Library), "library"),
    (Action::Quit, "quit"),
    (Action::Palette, "more"),
    (Action::Info(Info::Toggle), "info"),
    (Action::Time(Time::Step), "step"),
    (Action::Time(Time::Back), "back"),
    (Action::Time(Time::GoTo), "go to"),
    (Action::Look(Look::ZoomIn), "zoom in"),
    (Action::Look(Look::ZoomOut), "zoom out"),
    (Action::Ask(Ask::Identify), "identify"),
    (Action::File(File::Save), "save"),
];

const BROWSING: Hints = &[
    (Action::Help, "help"),
    (Action::File(File::Next), "next"),
    (Action::File(File::Previous), "previous"),
    (Action::Time(Time::RunOrPause), "run/pause"),
    (Action::Info(Info::Toggle), "info"),
    (Action::File(File::Library), "search"),
    (Action::Palette, "more"),
    (Action::Quit, "quit"),
    (Action::Time(Time::Faster), "faster"),
    (Action::Time(Time::RunUntilSettled), "until settled"),
    (Action::Look(Look::ZoomIn), "zoom in"),
    (Action::Look(Look::ZoomOut), "zoom out"),
    (Action::Ask(Ask::Identify), "identify"),
];

const EDITING: Hints = &[
    (Action::Change(Change::Toggle), "draw/erase"),
    (Action::States(States::ChoosePen), "state"),
    (Action::Cancel, "done"),
    (Action::Change(Change::Hold(Tool::Pen)), "pen"),
    (Action::Change(Change::Hold(Tool::Eraser)), "eraser"),
    (Action::Change(Change::Select), "select"),
    (Action::Change(Change::Undo), "undo"),
    (Action::Time(Time::Run), "run"),
    (Action::Change(Change::Move), "move"),
    (Action::Change(Change::Paste), "paste"),
    (Action::File(File::Library), "library"),
    (Action::Help, "help"),
];

const SELECTING: Hints = &[
    (Action::Change(Change::Copy), "copy"),
    (Action::Change(Change::Cut), "cut"),
    (Action::Change(Change::Move), "move"),
    (Action::Change(Change::Clear), "clear"),
    (turn(Orientation::Rotate270), "rotate"),
    (turn(Orientation::FlipX), "flip"),
    (Action::Change(Change::Fill), "random"),
    (Action::Cancel, "done"),
    (turn(Orientation::FlipY), "flip over"),
    (Action::Ask(Ask::Identify), "identify"),
    (Action::Solve(Solve::StillLife), "still life"),
    (Action::Solve(Solve::Parent), "parent"),
    (Action::Change(Change::OtherCorner), "corner"),
    (Action::File(File::SaveSelection), "save"),
];

const PLACING: Hints = &[
    (Action::Change(Change::Place), "place"),
    (turn(Orientation::Rotate270), "rotate"),
    (turn(Orientation::FlipX), "flip"),
    (turn(Orientation::FlipY), "over"),
    (reshape(Reshape::NextPhase), "next phase"),
    (reshape(Reshape::PreviousPhase), "back"),
    (Action::Cancel, "drop"),
];
