//! The one list of keys. The key handler, the hints, the help, the palette and `life man` all come from it.

use life_core::Orientation;

use super::{Action, Ask, Binding, Change, File, Info, Look, Scope, Section, Solve, States, Time};
use crate::view::{Reshape, Tool};

const fn bind(keys: &'static [&'static str], action: Action, label: &'static str) -> Binding {
    Binding { keys, action, label }
}

const fn walk(dx: i32, dy: i32, far: bool) -> Action {
    Action::Look(Look::Move { dx, dy, far })
}

pub(super) const fn reshape(reshape: Reshape) -> Action {
    Action::Change(Change::Reshape(reshape))
}

pub(super) const fn turn(turn: Orientation) -> Action {
    reshape(Reshape::Turn(turn))
}

pub const SECTIONS: &[Section] = &[
    Section {
        title: "Time",
        scope: Scope::Anywhere,
        bindings: &[
            bind(&["Space"], Action::Time(Time::RunOrPause), "run or pause"),
            bind(&["c"], Action::Time(Time::Run), "continue"),
            bind(&["p"], Action::Time(Time::Pause), "pause"),
            bind(&["z"], Action::Time(Time::RunUntilSettled), "run until it settles"),
            bind(&["Enter"], Action::Time(Time::Step), "step one generation"),
            bind(&["Tab"], Action::Time(Time::BigStep), "big step"),
            bind(&["b", "Backspace"], Action::Time(Time::Back), "back one, or rewind"),
            bind(&["Shift-Tab"], Action::Time(Time::BigBack), "back one big step"),
            bind(&["+", "="], Action::Time(Time::Faster), "faster"),
            bind(&["-", "_"], Action::Time(Time::Slower), "slower"),
            bind(&["g"], Action::Time(Time::GoTo), "go to generation"),
            bind(&["r"], Action::Time(Time::Reset), "reset to the start"),
            bind(&["0"], Action::Time(Time::Rewind), "back to the last edit"),
        ],
    },
    Section {
        title: "Looking around",
        scope: Scope::Anywhere,
        bindings: &[
            bind(&["]"], Action::Look(Look::ZoomIn), "zoom in"),
            bind(&["["], Action::Look(Look::ZoomOut), "zoom out"),
            bind(&["f"], Action::Look(Look::Fit), "fit the pattern"),
            bind(&["t"], Action::Look(Look::KeepInView), "keep it all in view"),
            bind(&["m"], Action::Look(Look::Origin), "back to the origin"),
            bind(&["G"], Action::Look(Look::GoTo), "go to coordinates"),
            bind(&["Left", "h"], walk(-1, 0, false), "move left"),
            bind(&["Down", "j"], walk(0, -1, false), "move down"),
            bind(&["Up", "k"], walk(0, 1, false), "move up"),
            bind(&["Right", "l"], walk(1, 0, false), "move right"),
            bind(&["Shift-Left", "H"], walk(-1, 0, true), "move far left"),
            bind(&["Shift-Down", "J"], walk(0, -1, true), "move far down"),
            bind(&["Shift-Up", "K"], walk(0, 1, true), "move far up"),
            bind(&["Shift-Right", "L"], walk(1, 0, true), "move far right"),
        ],
    },
    Section {
        title: "Questions",
        scope: Scope::Anywhere,
        bindings: &[
            bind(&["I"], Action::Info(Info::Toggle), "info and comments"),
            bind(&["PageUp"], Action::Info(Info::PageUp), "scroll the panel up"),
            bind(&["PageDown"], Action::Info(Info::PageDown), "scroll the panel down"),
            bind(&["i"], Action::Ask(Ask::Identify), "identify the object"),
            bind(&["F"], Action::Ask(Ask::Follow), "follow the object"),
            bind(&["C"], Action::Ask(Ask::Census), "census of what is left"),
            bind(&["%"], Action::Look(Look::Graph), "population graph"),
            bind(&["#"], Action::Look(Look::NeighborCounts), "neighbor counts"),
            bind(&["\""], Action::Look(Look::Labels), "labels on or off"),
        ],
    },
    Section {
        title: "The viewer",
        scope: Scope::Anywhere,
        bindings: &[
            bind(&[":"], Action::Palette, "palette of all actions"),
            bind(&["?", "F1"], Action::Help, "help"),
            bind(&["A"], Action::Look(Look::NextTheme), "next color theme"),
            bind(&["Esc"], Action::Cancel, "cancel"),
            bind(&["q", "Ctrl-C"], Action::Quit, "quit"),
            bind(&["Ctrl-Z"], Action::Suspend, "suspend"),
            bind(&["Ctrl-L"], Action::Redraw, "redraw the screen"),
        ],
    },
    Section {
        title: "Files",
        scope: Scope::Anywhere,
        bindings: &[
            bind(&["/"], Action::File(File::Library), "search library, files"),
            bind(&["o"], Action::File(File::Open), "open"),
            bind(&["}"], Action::File(File::Next), "next pattern"),
            bind(&["{"], Action::File(File::Previous), "previous pattern"),
            bind(&["B"], Action::File(File::Gallery), "list of a haul or post"),
            bind(&["O"], Action::File(File::Autosaves), "open an autosave"),
            bind(&["n"], Action::File(File::New), "new empty universe"),
            bind(&["N"], Action::File(File::NextSoup), "next soup"),
            bind(&["s"], Action::File(File::Save), "save"),
            bind(&["S"], Action::File(File::SaveAs), "save as"),
            bind(&["Y"], Action::File(File::SaveSelection), "save the selection as"),
            bind(&["E"], Action::File(File::Export), "export the view as PNG"),
        ],
    },
    Section {
        title: "Changing cells",
        scope: Scope::Anywhere,
        bindings: &[
            bind(&["e"], Action::Change(Change::EditMode), "edit mode"),
            bind(&["v"], Action::Change(Change::Select), "select"),
            bind(&["a"], Action::Change(Change::SelectAll), "select all"),
            bind(&["y"], Action::Change(Change::Copy), "copy as RLE"),
            bind(&["P"], Action::Change(Change::Paste), "paste"),
            bind(&["M"], Action::Change(Change::Move), "pick up, to move"),
            bind(&["R"], Action::Change(Change::Rule), "change the rule"),
            bind(&["T"], Action::States(States::ToggleHistory), "History trail on or off"),
            bind(&["X"], Action::States(States::ClearTrail), "clear the trail"),
            bind(&["u"], Action::Change(Change::Undo), "undo"),
            bind(&["Ctrl-R"], Action::Change(Change::Redo), "redo"),
        ],
    },
    Section {
        title: "In edit mode",
        scope: Scope::Editing,
        bindings: &[
            bind(&["Space"], Action::Change(Change::Toggle), "draw or erase a cell"),
            bind(&["w"], Action::Change(Change::Hold(Tool::Pen)), "pen: draw on the move"),
            bind(&["x"], Action::Change(Change::Hold(Tool::Eraser)), "eraser, likewise"),
            bind(&["W"], Action::States(States::ChoosePen), "choose the pen's state"),
            bind(&[">"], Action::States(States::NextPen), "next state"),
            bind(&["<"], Action::States(States::PreviousPen), "previous state"),
        ],
    },
    Section {
        title: "With a selection",
        scope: Scope::Selecting,
        bindings: &[
            bind(&["d"], Action::Change(Change::Cut), "cut"),
            bind(&["x", "Delete"], Action::Change(Change::Clear), "clear"),
            bind(&["*"], Action::Change(Change::Fill), "fill at random"),
            bind(&["<"], turn(Orientation::Rotate90), "rotate left"),
            bind(&[">"], turn(Orientation::Rotate270), "rotate right"),
            bind(&["|"], turn(Orientation::FlipX), "flip left to right"),
            bind(&["_"], turn(Orientation::FlipY), "flip top to bottom"),
            bind(&["Tab"], Action::Change(Change::OtherCorner), "go to the other corner"),
            bind(&["Shift-Tab", ","], reshape(Reshape::PreviousPhase), "rewind its objects"),
            bind(&["&"], Action::Solve(Solve::StillLife), "complete a still life"),
            bind(&["^"], Action::Solve(Solve::Parent), "find a parent"),
        ],
    },
    Section {
        title: "With a floating paste",
        scope: Scope::Placing,
        bindings: &[
            bind(&["Space", "Enter"], Action::Change(Change::Place), "place"),
            bind(&["<"], turn(Orientation::Rotate90), "rotate left"),
            bind(&[">"], turn(Orientation::Rotate270), "rotate right"),
            bind(&["|"], turn(Orientation::FlipX), "flip left to right"),
            bind(&["_"], turn(Orientation::FlipY), "flip top to bottom"),
            bind(&["Tab", "."], reshape(Reshape::NextPhase), "advance its phase"),
            bind(&["Shift-Tab", ","], reshape(Reshape::PreviousPhase), "take its phase back"),
        ],
    },
];

/// The keys that a newcomer needs, under the two headings with which the help begins.
pub const FIRST_KEYS: [(&str, &[(&str, &str)]); 2] = [
    (
        "Start here: watch",
        &[
            ("Space", "run or pause"),
            ("Enter b", "step on, step back"),
            ("+ -", "faster, slower"),
            ("z", "run until it settles"),
            ("Left Right", "pan, as do Up and Down"),
            ("] [", "zoom in, zoom out"),
            ("t", "keep it all in view"),
        ],
    ),
    (
        "Start here: make",
        &[
            ("/", "pick a famous pattern"),
            ("e", "draw cells"),
            ("u", "undo"),
            ("o", "open a file"),
            ("s S", "save, save as"),
            (":", "search all actions"),
            ("q", "quit"),
        ],
    ),
];

/// What the mouse does, for the help and `life man`.
pub const MOUSE: &[(&str, &str)] = &[
    ("wheel", "zoom at the pointer"),
    ("drag", "pan, draw or select"),
    ("right drag", "select, or erase"),
    ("middle drag", "pan in any mode"),
    ("click", "place a floating paste"),
];
