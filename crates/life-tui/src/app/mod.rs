//! The viewer's state, and the pure [`update`] that changes it: no clock, no terminal, no files.
//!
//! Each family of actions has a file: [`time`], [`looking`], [`editing`], [`states`], [`clipboard`], [`files`],
//! [`questions`] and [`info`].

mod clipboard;
pub mod dialog;
mod editing;
mod files;
mod forecast;
mod graph;
pub mod info;
mod looking;
mod mouse;
mod questions;
mod states;
mod time;
mod update;

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::Event as Input;
pub use graph::Graph;
use life_core::theme::Theme;
use life_core::{Bounds, Int, Rule};
use ratatui::layout::Size;
pub use update::{Effect, Event, update};

use self::clipboard::Copying;
use self::dialog::Dialog;
use self::forecast::Trial;
use self::mouse::Gesture;
use crate::collection::Collection;
use crate::jobs::{JobId, Mark};
use crate::keymap::Scope;
use crate::layout::{Extras, Regions};
use crate::notice::Notice;
use crate::sim::{Command, Frame, Move, Playback, Speed};
use crate::view::{Canvas, Picture, Point, Stamp, View};
use crate::{Camera, Listing, Scene, Settings};

pub enum Mode {
    Viewing,
    /// The pen, while it is down, paints cells live or dead.
    Editing {
        pen: Option<bool>,
    },
    /// The cursor is the other corner.
    Selecting {
        anchor: Point,
    },
    /// The stamp floats at the cursor.
    Placing(Box<Stamp>),
}

/// A job that the user is waiting for, and may cancel.
pub struct Task {
    id: JobId,
    kind: TaskKind,
    pub label: String,
    pub generations: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TaskKind {
    Open,
    /// Input is held back until it ends.
    Paste,
    Identify,
    Census,
}

/// A stroke that has been sent to the simulation, and is drawn over the frames until they include it.
struct PendingStroke {
    edit: u64,
    stamp: Stamp,
    live: bool,
}

pub struct App {
    pub size: Size,
    pub view: View,
    pub frame: Frame,
    pub running: bool,
    pub speed: Speed,
    pub mode: Mode,
    /// While viewing, it is hidden, and lies under the pointer or in the middle.
    pub cursor: Point,
    /// The state that drawing gives a cell; never 0.
    pub pen_state: u8,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    pub task: Option<Task>,
    /// The object that the notice is about.
    pub mark: Option<Mark>,
    /// The forecast for the floating paste.
    pub trial: Option<Trial>,
    /// If the side panel is open, how many rows it is scrolled by.
    pub panel: Option<usize>,
    /// The files that the user is going through.
    pub listing: Option<Listing>,
    /// Whether the file at the listing's position has been opened.
    is_listed_file_open: bool,
    /// As it was last read, if it has been.
    collection: Option<Collection>,
    pub graph: Graph,
    /// None for the terminal's own colors.
    pub theme: Option<Theme>,
    /// The square that the user asked to see around the first pattern.
    first_square: Option<Bounds>,
    /// The camera that was fitted to the first pattern. Unless it moves, it is fitted again for real pixels.
    first_fit: Option<Camera>,
    /// Whether selecting and placing lead back to edit mode.
    editing: bool,
    gesture: Option<Gesture>,
    pending_strokes: Vec<PendingStroke>,
    clipboard: Option<Stamp>,
    copying: Option<Copying>,
    /// Input held back while a short job decides what it will mean, such as a paste being parsed.
    typeahead: Option<Vec<Input>>,
    /// Where the floating cells were picked up by a move. They are hidden there, but stay in the universe until they
    /// are placed, so that no save lacks them.
    picked_up: Option<Stamp>,
    /// Whether a save under a new name is being written, with no command since. A held key then starts no more.
    is_saving_unnamed: bool,
    /// How many saves and exports have not ended yet.
    writes: usize,
    /// Whether a quit waits for them.
    pub is_quitting: bool,
    /// A save that has failed since the screen was last drawn.
    unshown_failure: Option<Notice>,
    sent_view: View,
    edits_sent: u64,
    moves_sent: u64,
    /// The camera of a fit that was made before the frames had caught up. Unless it moves, the fit is then made again.
    early_fit: Option<Camera>,
    /// The number of the last edit that set a rule, and that rule.
    last_rule_change: Option<(u64, Rule)>,
    last_job_id: JobId,
    seed: u64,
    effects: Vec<Effect>,
}

impl App {
    pub fn new(scene: &Scene, settings: &Settings, size: Size) -> Self {
        let canvas = Canvas {
            limit: settings.display_limit,
            ..Canvas::new(Regions::new(size, Extras::default()).canvas.as_size())
        };
        let mut view = View::new(canvas);
        let bounds = scene.snapshot.pattern.bounds();
        looking::aim_at_scene(&mut view, scene, bounds.as_ref());
        if let Some(square) = &settings.region {
            looking::aim_at_square(&mut view, square, &scene.snapshot.rule, bounds.as_ref());
        }
        Self {
            size,
            frame: first_frame(scene, &view, bounds),
            running: false,
            speed: Speed::new(settings.tick),
            mode: Mode::Viewing,
            cursor: view.camera.center.clone(),
            pen_state: 1,
            dialog: None,
            notice: (!settings.warnings.is_empty()).then(|| Notice::warning(settings.warnings.join("; "))),
            task: None,
            mark: None,
            trial: None,
            panel: None,
            listing: settings.listing.clone(),
            is_listed_file_open: true,
            collection: None,
            graph: Graph::default(),
            theme: settings.theme,
            first_square: settings.region.clone(),
            first_fit: (scene.camera.is_none() || settings.region.is_some()).then(|| view.camera.clone()),
            editing: false,
            gesture: None,
            pending_strokes: Vec::new(),
            clipboard: None,
            copying: None,
            typeahead: None,
            picked_up: None,
            is_saving_unnamed: false,
            writes: 0,
            is_quitting: false,
            unshown_failure: None,
            sent_view: view.clone(),
            view,
            edits_sent: 0,
            moves_sent: 0,
            early_fit: None,
            last_rule_change: None,
            last_job_id: 0,
            seed: settings.seed,
            effects: Vec::new(),
        }
    }

    /// The screen has been drawn.
    pub fn note_shown(&mut self) {
        self.unshown_failure = None;
    }

    pub fn regions(&self) -> Regions {
        Regions::new(self.size, Extras { graph: self.graph.shown, panel: self.panel.is_some() })
    }

    pub fn scope(&self) -> Scope {
        match self.mode {
            Mode::Viewing => Scope::Anywhere,
            Mode::Editing { .. } => Scope::Editing,
            Mode::Selecting { .. } => Scope::Selecting,
            Mode::Placing(_) => Scope::Placing,
        }
    }

    /// What the canvas shows. It answers a pan or a stroke at once, without waiting for the simulation.
    pub fn picture(&self) -> Picture {
        let viewport = self.view.projection().viewport;
        let mut picture = self.frame.picture.resampled(&viewport);
        let sent = self.pending_strokes.iter().map(|stroke| (&stroke.stamp, stroke.live));
        let hidden = self.picked_up.iter().map(|stamp| (stamp, false));
        for (stamp, live) in sent.chain(hidden).chain(self.gesture.as_ref().and_then(Gesture::stroke)) {
            picture = picture.painted(&stamp.draw(&viewport, &self.frame.rule), live);
        }
        picture
    }

    /// Whether the frame was drawn for the present view, so that [`picture`](Self::picture) need not guess.
    pub fn has_frame_for_view(&self) -> bool {
        *self.frame.picture.viewport() == self.view.projection().viewport
    }

    /// The square to mark on the canvas.
    pub fn square(&self) -> Option<&Bounds> {
        self.first_square.as_ref().filter(|_| self.frame.pattern_id == 0)
    }

    /// The selected cells: all those under the selected dots.
    pub fn selection(&self) -> Option<Bounds> {
        let Mode::Selecting { anchor } = &self.mode else { return None };
        let Bounds { left, right, bottom, top } = anchor.span(&self.cursor);
        let scale = self.view.camera.zoom.scale();
        let first = |edge: Int| (edge >> scale) << scale;
        let last = |edge: Int| (((edge >> scale) + 1) << scale) - 1;
        Some(Bounds::new(first(left), last(right), first(bottom), last(top)))
    }

    /// Whether the frame shows the result of every edit and move so far.
    fn has_caught_up(&self) -> bool {
        self.frame.edits == self.edits_sent && self.frame.moves == self.moves_sent && self.frame.jump.is_none()
    }

    fn command(&mut self, command: Command) {
        // Cells that were picked up at one moment cannot be taken out of another.
        if self.picked_up.is_some() && matches!(command, Command::Move(_) | Command::Playback(Playback::Run)) {
            self.leave_mode();
        }
        if self.is_awaiting(TaskKind::Census) && may_change_the_future(&command) {
            self.set_task(None);
            self.notice.get_or_insert(Notice::info("The census was cancelled, because the universe changed"));
        }
        self.is_saving_unnamed = false;
        self.outdate_forecast();
        self.effects.push(Effect::Command(command));
    }

    fn notify(&mut self, text: &str) {
        self.notice = Some(Notice::info(text));
    }

    /// Replaces the task that the user was waiting for, which cancels it.
    fn set_task(&mut self, task: Option<(TaskKind, String)>) -> JobId {
        let id = self.new_job_id();
        self.trial = None;
        self.task = task.map(|(kind, label)| Task { id, kind, label, generations: 0 });
        self.effects.push(Effect::CancelAllBut(id));
        id
    }

    fn is_awaiting(&self, kind: TaskKind) -> bool {
        self.task.as_ref().is_some_and(|task| task.kind == kind)
    }

    fn new_job_id(&mut self) -> JobId {
        self.last_job_id += 1;
        self.last_job_id
    }
}

/// Any move but a step forward may go back past an edit.
fn may_change_the_future(command: &Command) -> bool {
    match command {
        Command::Move(Move::Step(generations)) => *generations < Int::from(0),
        Command::Move(_) | Command::Edit(_) => true,
        _ => false,
    }
}

/// Stands in until the simulation has sent one.
fn first_frame(scene: &Scene, view: &View, bounds: Option<Bounds>) -> Frame {
    let snapshot = &scene.snapshot;
    Frame {
        picture: view.projection().picture(|viewport| snapshot.pattern.draw(viewport)),
        minimap: None,
        counts: None,
        pattern_id: 0,
        edits: 0,
        moves: 0,
        generation: snapshot.generation.clone(),
        population: snapshot.without_overlay().pattern.population(),
        bounds,
        rule: snapshot.rule.clone(),
        about: Arc::new(scene.about.clone()),
        evolved: false,
        nearest_live: None,
        jump: None,
        cost: Duration::ZERO,
    }
}
