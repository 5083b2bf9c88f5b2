//! Routes each event to the code that handles it, and collects the effects.

use std::mem::take;

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::Size;

use super::dialog::{Dialog, Key, Page, Picker};
use super::{App, Mode, TaskKind};
use crate::dropped;
use crate::jobs::{CaptureJob, Forecast, Job, JobId, Opening, Outcome};
use crate::keymap::{self, Action, Change, Scope};
use crate::notice::Notice;
use crate::sim::{Command, Frame};

#[derive(Debug)]
pub enum Event {
    Input(Input),
    Action(Action),
    /// The size of a character if cells are to be drawn in real pixels, and otherwise none.
    CharacterPixels(Option<Size>),
    Frame(Box<Frame>),
    /// The simulation ended the run.
    Stopped,
    Outcome(Box<Outcome>),
    /// The viewer is about to end, for whatever reason.
    Closing,
}

/// What the shell is to do, in this order.
pub enum Effect {
    Command(Command),
    Job(Job),
    CaptureJob(CaptureJob),
    CancelAllBut(JobId),
    Clipboard(String),
    Redraw,
    Suspend,
    Quit,
}

pub fn update(app: &mut App, event: Event) -> Vec<Effect> {
    match event {
        Event::Input(input) => app.on_input(input),
        Event::Action(action) => app.act(action),
        Event::CharacterPixels(size) => app.set_character_pixels(size),
        Event::Frame(frame) => app.on_frame(*frame),
        Event::Stopped => app.set_running(false),
        Event::Outcome(outcome) => app.on_outcome(*outcome),
        // A stroke under way is on screen, so the last autosave must have it.
        Event::Closing => app.end_gesture(),
    }
    app.reconcile();
    app.reconcile_forecast();
    take(&mut app.effects)
}

impl App {
    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Time(action) => self.on_time(action),
            Action::Look(action) => self.on_look(action),
            Action::Change(action) => self.on_change(action),
            Action::States(action) => self.on_states(action),
            Action::File(action) => self.on_file(action),
            Action::Ask(action) => self.on_ask(action),
            Action::Solve(wanted) => self.solve(wanted),
            Action::Info(action) => self.on_info(action),
            Action::Palette => self.dialog = Some(Dialog::Picker(Picker::palette())),
            Action::Help => self.dialog = Some(Dialog::Page(Page::help())),
            Action::Cancel => self.cancel(),
            Action::Redraw => self.effects.push(Effect::Redraw),
            Action::Suspend => self.effects.push(Effect::Suspend),
            Action::Quit => self.quit(),
        }
    }

    /// Starts a short job, and holds input back for it.
    pub(super) fn await_job(&mut self, job: Job) {
        self.hold_input();
        self.effects.push(Effect::Job(job));
    }

    /// Until [`App::release_typeahead`].
    pub(super) fn hold_input(&mut self) {
        self.typeahead.get_or_insert_default();
    }

    pub(super) fn release_typeahead(&mut self) {
        for input in self.typeahead.take().unwrap_or_default() {
            self.reconcile();
            self.on_input(input);
        }
    }

    fn on_input(&mut self, input: Input) {
        match input {
            Input::Resize(width, height) => self.size = Size::new(width, height),
            Input::Key(key) if key.kind == KeyEventKind::Release => {}
            Input::Key(key) if always_works(key) => self.on_key(key),
            Input::Key(key) if self.saves.is_quitting() && key.code == KeyCode::Esc => self.on_key(key),
            _ if self.saves.is_quitting() => {}
            Input::Key(key) if key.code == KeyCode::Esc && self.frame.jump.is_some() => self.on_key(key),
            Input::Key(key) if key.code == KeyCode::Esc && self.tasks.is_awaiting(TaskKind::Paste) => self.on_key(key),
            _ if self.typeahead.is_some() => self.typeahead.get_or_insert_default().push(input),
            Input::Key(key) => self.on_key(key),
            Input::Mouse(mouse) if self.dialog.is_some() => self.on_dialog_mouse(mouse),
            Input::Mouse(mouse) => self.on_mouse(mouse),
            Input::Paste(text) if dropped::is_path(&text) && !matches!(self.dialog, Some(Dialog::Prompt(_))) => {
                self.open_dropped(&text);
            }
            Input::Paste(text) if self.dialog.as_ref().is_some_and(Dialog::takes_text) => self.on_dialog_text(&text),
            Input::Paste(text) => self.paste_text(text),
            Input::FocusGained | Input::FocusLost => {}
        }
    }

    fn on_key(&mut self, key: KeyEvent) {
        // Over a slow link Esc and the next key can arrive together, which reads as Alt with that key.
        let is_alt = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
        let edits_a_word = self.dialog.as_ref().is_some_and(Dialog::takes_text) && Key::of(key).edits_a_word();
        if is_alt && !edits_a_word && key.code != KeyCode::Backspace {
            self.on_key(KeyCode::Esc.into());
            return self.on_key(KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT));
        }
        let name = keymap::key_name(key);
        let action = keymap::action(&name, self.editor.scope());
        let picks_up = action == Some(Action::Change(Change::Move)) && self.dialog.is_none();
        let goes_on = key.code == KeyCode::Enter && self.is_touring();
        if let Some(tour) = self.tour.take().filter(|_| goes_on) {
            return self.show_next_copy(tour);
        }
        self.mark.take_if(|_| !picks_up);
        self.notice = None;
        self.end_gesture();
        if self.dialog.is_some() && !always_works(key) {
            return self.on_dialog_key(Key::of(key));
        }
        match action {
            Some(action) => self.act(action),
            // The key of another mode says what it needs.
            None => [Scope::Selecting, Scope::Placing, Scope::Editing]
                .into_iter()
                .find_map(|scope| keymap::action(&name, scope))
                .map_or((), |action| self.act(action)),
        }
    }

    /// Gives up one thing: the most recent, or the most pressing.
    fn cancel(&mut self) {
        if self.saves.is_quitting() {
            self.saves.cancel_quit();
        } else if self.tasks.task().is_some() {
            let held_input = self.tasks.is_awaiting(TaskKind::Paste);
            self.cancel_task();
            self.notify("Cancelled");
            if held_input {
                self.release_typeahead();
            }
        } else if self.frame.jump.is_some() {
            self.halt();
            self.notify("Cancelled");
        } else {
            match self.editor.mode() {
                Mode::Selecting { .. } | Mode::Placing(_) | Mode::Editing { held: Some(_) } => self.editor.leave_mode(),
                Mode::Editing { held: None } => self.set_editing(false),
                Mode::Viewing => self.halt(),
            }
        }
    }

    fn on_frame(&mut self, frame: Frame) {
        if frame.pattern_id != self.frame.pattern_id {
            self.graph.clear();
            self.panel = self.panel.and(Some(0));
        }
        // A mark that was made during a jump is for the generation where that ends.
        if frame.generation != self.frame.generation && self.has_caught_up() {
            self.mark = None;
        }
        self.graph.record(&frame.generation, &frame.population);
        self.in_flight.note_frame(&frame);
        if self.in_flight.is_last_open_in(&frame) {
            self.view.is_hexagonal = frame.rule.is_hexagonal();
            self.return_to_pattern_of(&frame);
        }
        self.frame = frame;
        self.repeat_early_fit();
    }

    fn on_outcome(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Notice(notice) => self.notice = Some(notice),
            Outcome::Written(notice) => self.on_written(notice),
            Outcome::Unconfirmed(confirmation) => self.on_unconfirmed(confirmation),
            Outcome::Autosaved(result) => self.on_autosaved(result),
            Outcome::AutosavesPiledUp(cause) => self.saves.set_pile_up(cause),
            Outcome::Floated(stamp, notice) => self.on_floated(stamp, notice),
            Outcome::Parsed(stamp, notice, gallery) => {
                self.browser.keep(gallery);
                self.on_parsed(stamp, notice);
            }
            Outcome::Copied { id, clip } => self.on_copied(id, clip),
            Outcome::Rewound(rewound) => self.on_rewound(rewound),
            Outcome::Rule(found) => self.on_rule_found(found),
            Outcome::Completions(paths) => self.on_completions(paths),
            Outcome::Library(entries) => self.show_library(entries),
            Outcome::Collection(files) => self.on_collection(files),
            Outcome::Previewed(file, preview) => self.on_previewed(&file, preview),
            Outcome::Autosaves(autosaves) => self.show_picker(Picker::autosaves(autosaves)),
            Outcome::Progress { id, generations } => self.tasks.note_progress(id, generations),
            Outcome::Opened { id, opened, name, opening: Opening::AsPaste, .. } if self.tasks.end(id) => {
                self.browser.keep(opened.gallery);
                self.paste_document(opened.session.document, &name);
                self.release_typeahead();
            }
            Outcome::Opened { id, opened, bounds, name, opening } if self.tasks.end(id) => {
                self.replace_universe(*opened, bounds, format!("Opened {name}"), opening);
            }
            Outcome::Relabeled { id, label } => self.tasks.relabel(id, label),
            Outcome::Solved { id, solution } if self.tasks.end(id) => self.on_solved(*solution),
            Outcome::Failed { id, cause } => self.on_failed(id, cause),
            Outcome::Forecast { id, forecast } => self.tasks.note_forecast(id, forecast),
            Outcome::Identified { id, text, mark, trajectory } if self.tasks.end(id) => {
                self.on_identified(&text, mark, trajectory);
            }
            Outcome::Counted { id, count } if self.tasks.end(id) => self.on_counted(count),
            Outcome::Settles { id, generation, summary } if self.tasks.end(id) => self.on_settles(generation, &summary),
            Outcome::Opened { .. }
            | Outcome::Identified { .. }
            | Outcome::Counted { .. }
            | Outcome::Solved { .. }
            | Outcome::Settles { .. } => {}
        }
    }

    fn on_failed(&mut self, id: JobId, cause: String) {
        let held_input = self.tasks.is_awaiting(TaskKind::Paste);
        if !self.tasks.end(id) {
            return self.tasks.note_forecast(id, Forecast { text: format!("unknown; {cause}"), remains: None });
        }
        self.notice = Some(Notice::error(cause));
        if held_input {
            self.release_typeahead();
        }
    }

    /// Brings what depends on the rest of the state into step with it.
    fn reconcile(&mut self) {
        // While frames are dropped, a key or another notice could take it away unseen.
        if let Some(failure) = self.saves.unshown_failure() {
            self.notice = Some(failure.clone());
        }
        let regions = self.regions();
        self.view.canvas.size = regions.canvas.as_size();
        self.view.minimap = (!regions.minimap.is_empty()).then(|| regions.minimap.as_size());
        self.editor.set_pen_state(self.editor.pen_state(), &self.rule());
        self.view.is_aiming = !self.editor.is_viewing() && !self.running;
        let tracked = self.view.tracked(&self.frame.generation, self.frame.bounds.as_ref());
        if tracked != self.view && self.in_flight.is_last_open_in(&self.frame) {
            self.view = tracked;
            self.center_hidden_cursor();
        }
        let on_screen = self.view.projection().nearest_on_screen(&self.cursor);
        match self.editor.mode() {
            Mode::Viewing if on_screen != self.cursor => self.center_hidden_cursor(),
            Mode::Viewing | Mode::Selecting { .. } => {}
            Mode::Editing { .. } | Mode::Placing(_) => self.cursor = on_screen,
        }
        self.editor.move_floating_to(&self.cursor);
        if self.in_flight.note_view(&self.view) {
            self.effects.push(Effect::Command(Command::View(self.view.clone())));
        }
    }
}

/// Ctrl-C and Ctrl-Z work whatever is going on.
fn always_works(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'z'))
}
