//! The viewer's state, and the pure [`update`] that changes it: no clock, no terminal, no files.
//!
//! Each family of actions has a file: [`time`], [`looking`], [`editing`], [`states`], [`pasting`], [`files`],
//! [`questions`], [`info`], [`mouse`] and [`dialog_input`]. Each other file holds one part of the state, which keeps
//! its own invariants and knows nothing of the [`App`].

mod aim;
mod browser;
mod clipboard;
pub mod dialog;
mod dialog_input;
mod editing;
mod editor;
mod files;
mod graph;
mod in_flight;
pub mod info;
mod looking;
mod mouse;
mod pasting;
mod questions;
mod saves;
mod solving;
mod states;
mod tasks;
mod time;
mod update;

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::Event as Input;
pub use editor::Mode;
pub use graph::Graph;
use life_core::theme::Theme;
use life_core::{Bounds, Document, Int};
use ratatui::layout::Size;
pub use update::{Effect, Event, update};

use self::aim::{Bookmarks, Fits};
use self::browser::Browser;
use self::clipboard::Clipboard;
use self::dialog::Dialog;
use self::editor::Editor;
use self::in_flight::InFlight;
use self::mouse::Gesture;
use self::questions::Tour;
use self::saves::Saves;
use self::tasks::{TaskKind, Tasks};
use crate::Settings;
use crate::jobs::{JobId, Mark};
use crate::layout::{Extras, Regions};
use crate::notice::Notice;
use crate::sim::{Command, Frame, Metadata, Move, Playback, Speed};
use crate::view::{Canvas, Picture, Point, Tool, View};

pub struct App {
    pub size: Size,
    pub view: View,
    pub frame: Frame,
    pub running: bool,
    pub speed: Speed,
    /// During a run that has a speed of its own, the one to go back to.
    usual_speed: Option<Speed>,
    /// While viewing, it is hidden, and lies under the pointer or in the middle.
    pub cursor: Point,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// The object that the notice is about.
    pub mark: Option<Mark>,
    /// It lasts until any key but Enter is pressed, or the mark is gone.
    tour: Option<Tour>,
    /// If the side panel is open, how many rows it is scrolled by.
    pub panel: Option<usize>,
    /// None for the terminal's own colors.
    pub theme: Option<Theme>,
    pub shows_labels: bool,
    pub graph: Graph,
    pub editor: Editor,
    pub tasks: Tasks,
    pub saves: Saves,
    pub browser: Browser,
    clipboard: Clipboard,
    fits: Fits,
    bookmarks: Bookmarks,
    in_flight: InFlight,
    gesture: Option<Gesture>,
    /// Input held back while a short job decides what it will mean, such as a paste being parsed.
    typeahead: Option<Vec<Input>>,
    /// That of the last random fill.
    seed: u64,
    effects: Vec<Effect>,
}

impl App {
    pub fn new(document: &Document, settings: &Settings, size: Size) -> Self {
        let canvas = Canvas {
            limit: settings.display_limit,
            ..Canvas::new(Regions::new(size, Extras::default()).canvas.as_size())
        };
        let mut view = View::new(canvas);
        let bounds = document.snapshot.pattern.bounds();
        let fits = Fits::new(&mut view, document, bounds.as_ref(), settings.region.clone());
        let mut warnings = [&document.origin.warnings[..], &settings.warnings].concat();
        let gallery_in_folder = settings.gallery.as_ref().filter(|_| settings.listing.is_some());
        warnings.extend(gallery_in_folder.map(|gallery| gallery.reminder()));
        let browser = Browser::new(settings);
        Self {
            size,
            frame: first_frame(document, &view, bounds),
            running: false,
            speed: Speed::new(settings.tick),
            usual_speed: None,
            cursor: view.camera.center.clone(),
            dialog: settings.shows_gallery.then(|| browser.gallery_list()).flatten(),
            notice: Notice::of_warnings(&warnings),
            mark: None,
            tour: None,
            panel: None,
            theme: settings.theme,
            shows_labels: true,
            graph: Graph::default(),
            editor: Editor::new(),
            tasks: Tasks::default(),
            saves: Saves::default(),
            browser,
            clipboard: Clipboard::default(),
            fits,
            bookmarks: Bookmarks::new(),
            in_flight: InFlight::new(view.clone()),
            view,
            gesture: None,
            typeahead: None,
            seed: settings.seed,
            effects: Vec::new(),
        }
    }

    pub fn regions(&self) -> Regions {
        Regions::new(self.size, Extras { graph: self.graph.shown, panel: self.panel.is_some() })
    }

    /// What the canvas shows. It answers a pan or a stroke at once, without waiting for the simulation.
    pub fn picture(&self) -> Picture {
        let viewport = self.view.projection().viewport;
        let mut picture = self.frame.picture.resampled(&viewport);
        let hidden = self.editor.picked_up().map(|stamp| (stamp, Tool::Eraser));
        let dragged = self.gesture.as_ref().and_then(Gesture::stroke);
        for (stamp, tool) in self.in_flight.strokes().chain(hidden).chain(dragged) {
            picture = picture.painted(&stamp.draw(&viewport, &self.frame.rule), tool);
        }
        picture
    }

    /// Whether the frame was drawn for the present view, so that [`picture`](Self::picture) need not guess.
    pub fn has_frame_for_view(&self) -> bool {
        *self.frame.picture.viewport() == self.view.projection().viewport
    }

    /// The square to mark on the canvas.
    pub fn square(&self) -> Option<&Bounds> {
        self.fits.square(&self.frame)
    }

    /// The selected cells: all those under the selected dots.
    pub fn selection(&self) -> Option<Bounds> {
        let Mode::Selecting { anchor } = self.editor.mode() else { return None };
        let Bounds { left, right, bottom, top } = anchor.span(&self.cursor);
        let scale = self.view.camera.zoom.scale();
        let first = |edge: Int| (edge >> scale) << scale;
        let last = |edge: Int| (((edge >> scale) + 1) << scale) - 1;
        Some(Bounds::new(first(left), last(right), first(bottom), last(top)))
    }

    fn has_caught_up(&self) -> bool {
        self.in_flight.is_all_in(&self.frame)
    }

    fn command(&mut self, command: Command) {
        let moves_in_time =
            matches!(command, Command::Move(_) | Command::Playback(Playback::Run | Playback::RunTo(..)));
        // Cells that were picked up at one moment cannot be taken out of another.
        if moves_in_time && self.editor.picked_up().is_some() {
            self.editor.leave_mode();
        }
        if moves_in_time || matches!(command, Command::Edit(_) | Command::Open(_)) {
            self.saves.note_change();
        }
        if self.tasks.is_awaiting(TaskKind::Census) && may_change_the_future(&command) {
            self.cancel_task();
            self.notice.get_or_insert(Notice::info("The census was cancelled, because the universe changed"));
        }
        self.tasks.outdate_trial();
        self.effects.push(Effect::Command(command));
    }

    fn notify(&mut self, text: &str) {
        self.notice = Some(Notice::info(text));
    }

    /// Replaces the task that the user was waiting for, which cancels it.
    fn start_task(&mut self, kind: TaskKind, label: String) -> JobId {
        let id = self.tasks.start(kind, label);
        self.effects.push(Effect::CancelAllBut(id));
        id
    }

    fn cancel_task(&mut self) {
        self.effects.push(Effect::CancelAllBut(self.tasks.cancel()));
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
fn first_frame(document: &Document, view: &View, bounds: Option<Bounds>) -> Frame {
    let snapshot = &document.snapshot;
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
        metadata: Arc::new(Metadata::of(document)),
        evolved: false,
        nearest_cells: None,
        jump: None,
        cost: Duration::ZERO,
    }
}
