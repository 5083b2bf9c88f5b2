//! Runs the app, the worker and the jobs on one thread, each until it has nothing left to do.

use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use life_core::{Cell, Document, Int, Pattern, Rule, Session};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::host::FakeHost;
use crate::Settings;
use crate::app::{App, Effect, Event, update};
use crate::jobs::{Job, JobRunner, Outcome, Unsaved};
use crate::memory::Memory;
use crate::render::{Appearance, Screen, render};
use crate::sim::{Clock, Command, Output, State, Worker};
use crate::view::Point;

pub const GLIDER: &[&str] = &[".O.", "..O", "OOO"];
pub const R_PENTOMINO: &[&str] = &[".OO", "OO.", ".O."];

/// The cells of a picture whose bottom left is the origin. `O` is state 1, and a digit is that state.
pub fn picture(rows: &[&str]) -> Pattern {
    let cells = |(y, row): (i64, &&str)| {
        let state = |symbol: char| symbol.to_digit(10).map_or((symbol == 'O').into(), |state| state as u8);
        (0..).zip(row.chars()).map(|(x, symbol)| (Cell::new(x, y), state(symbol))).collect::<Vec<_>>()
    };
    Pattern::from_states((0..).zip(rows.iter().rev()).flat_map(cells))
}

/// The picture of a pattern, wherever it lies.
pub fn rows(pattern: &Pattern) -> Vec<String> {
    let Some(bounds) = pattern.bounds() else { return Vec::new() };
    let offsets = |length: Int| 0..length.to_u64().unwrap();
    let cell = |x, y| char::from(b".O23456789"[usize::from(pattern.state(&(&bounds.left + x), &(&bounds.top - y)))]);
    offsets(bounds.height()).map(|y| offsets(bounds.width()).map(|x| cell(x, y)).collect()).collect()
}

pub fn moved(pattern: &Pattern, dx: impl Into<Int>, dy: impl Into<Int>) -> Pattern {
    pattern.translated(&dx.into(), &dy.into(), u64::MAX).unwrap()
}

/// By the plain `step`.
pub fn evolved(pattern: &Pattern, generations: u32) -> Pattern {
    let cells: HashSet<Cell> = pattern.cells().unwrap().collect();
    (0..generations).fold(cells, |cells, _| life_core::step(&cells, &Rule::LIFE).unwrap()).into_iter().collect()
}

pub fn document(pattern: Pattern) -> Document {
    pattern.into()
}

/// The time that passes whenever the worker looks at the clock.
const CLOCK_STEP: Duration = Duration::from_micros(500);

pub struct Rig {
    pub app: App,
    pub host: Arc<FakeHost>,
    pub clipboard: Option<String>,
    pub quit: bool,
    /// While set, the worker and the jobs get no turn, as if they were busy.
    pub stalled: bool,
    pub appearance: Appearance,
    time: Arc<Mutex<Instant>>,
    worker: Worker,
    state: State,
    commands: Sender<Command>,
    outputs: Receiver<Output>,
    runner: JobRunner,
    jobs: (Sender<Job>, Receiver<Job>),
    unsaved: Unsaved,
}

impl Rig {
    pub fn new(rows: &[&str]) -> Self {
        Self::of(document(picture(rows)), |_| {})
    }

    /// At 80×24. No tick ever comes by itself, unless `adjust` shortens it.
    pub fn of(session: impl Into<Session>, adjust: impl FnOnce(&mut Settings)) -> Self {
        let (session, mut settings) = (session.into(), Settings::default());
        settings.tick = Duration::from_secs(3600);
        adjust(&mut settings);
        let app = App::new(&session.document, &settings, Size::new(80, 24));
        let (commands, command_queue) = channel();
        let (output, outputs) = channel();
        let output = move |news| output.send(news).unwrap();
        let time = Arc::new(Mutex::new(Instant::now()));
        let clock: Clock = Arc::new({
            let time = time.clone();
            move || {
                let mut time = time.lock().unwrap();
                *time += CLOCK_STEP;
                *time
            }
        });
        let (host, memory) = (Arc::new(FakeHost::default()), Memory::new(settings.options));
        let mut rig = Self {
            worker: Worker::new(&session, (app.view.clone(), app.speed), memory.clone(), clock, command_queue, output),
            state: State::Ready,
            runner: JobRunner::new(host.clone(), memory.clone()),
            appearance: Appearance::new(&settings),
            clipboard: None,
            quit: false,
            stalled: false,
            jobs: channel(),
            unsaved: Unsaved::new(memory.for_undo_steps()),
            app,
            host,
            time,
            commands,
            outputs,
        };
        rig.settle();
        rig
    }

    /// Presses keys that are separated by blanks. A word that names no key is typed letter by letter.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        use KeyCode::{BackTab, Backspace, Char, Down, End, Enter, Esc, Home, PageDown, PageUp, Tab};
        for word in keys.split(' ') {
            let named = [Enter, Esc, Tab, BackTab, Backspace, Down, PageDown, PageUp, Home, End]
                .into_iter()
                .find(|code| format!("{code:?}") == word);
            let presses: Vec<KeyEvent> = match (named, word.strip_prefix("Ctrl-")) {
                (Some(code), _) => vec![code.into()],
                (_, Some(letter)) => {
                    letter.chars().map(|key| KeyEvent::new(Char(key), KeyModifiers::CONTROL)).collect()
                }
                _ => word.replace("Space", " ").chars().map(|key| Char(key).into()).collect(),
            };
            presses.into_iter().for_each(|key| _ = self.input(Input::Key(key)));
        }
        self
    }

    /// Uses the mouse on the character that shows this cell.
    pub fn mouse(&mut self, kind: MouseEventKind, x: i64, y: i64) -> &mut Self {
        let canvas = self.app.regions().canvas;
        let (column, row) = self.app.view.projection().character_of(&Point::new(x, y));
        self.mouse_at(kind, canvas.x + column as u16, canvas.y + row as u16)
    }

    pub fn mouse_at(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.input(Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.input(Input::Paste(text.into()))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.input(Input::Resize(width, height))
    }

    /// Draws in real pixels from now on, with characters of this size.
    pub fn pixels(&mut self, width: u16, height: u16) -> &mut Self {
        self.handle(Event::CharacterPixels(Some(Size::new(width, height))));
        self.settle()
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.handle(Event::Input(input));
        if self.stalled { self } else { self.settle() }
    }

    pub fn settle(&mut self) -> &mut Self {
        self.stalled = false;
        while self.turn() {}
        self.app.saves.note_shown();
        self
    }

    /// Presses keys and settles. Returns how many operations it took to get to the present.
    pub fn operations_after(&mut self, keys: &str) -> usize {
        self.stalled = true;
        self.keys(keys).stalled = false;
        let seeking = std::iter::from_fn(|| self.turn().then_some(matches!(self.state, State::Seeking(_))));
        // The first turn in that state has only taken the move.
        seeking.filter(|is_seeking| *is_seeking).count() - 1
    }

    pub fn until_jump_shows(&mut self) -> &mut Self {
        while self.app.frame.jump.is_none() {
            *self.time.lock().unwrap() += Duration::from_millis(50);
            self.turn();
        }
        self
    }

    /// Lets time pass, in no time.
    pub fn wait(&mut self, seconds: u64) -> &mut Self {
        *self.time.lock().unwrap() += Duration::from_secs(seconds);
        if self.stalled { self } else { self.settle() }
    }

    /// Gives everything one turn, and returns whether anything happened.
    pub fn turn(&mut self) -> bool {
        let now = *self.time.lock().unwrap();
        self.state = self.worker.transition(self.state.clone(), now);
        let mut busy = matches!(self.state, State::Ready | State::Seeking(_));
        while let Ok(output) = self.outputs.try_recv() {
            busy = true;
            match output {
                Output::Frame(frame) => self.handle(Event::Frame(frame)),
                Output::Notice(notice) => self.handle(Event::Outcome(Box::new(Outcome::Notice(notice)))),
                Output::Stopped => self.handle(Event::Stopped),
                Output::Autosave(autosave) => self.unsaved.add(autosave),
                Output::Prefetch(prefetch) => prefetch.run(),
            }
        }
        for outcome in self.unsaved.write(&*self.host) {
            self.handle(Event::Outcome(Box::new(outcome)));
        }
        while let Ok(job) = self.jobs.1.try_recv() {
            busy = true;
            let outcomes = Mutex::new(Vec::new());
            self.runner.run(job, &|outcome| outcomes.lock().unwrap().push(Box::new(outcome)));
            outcomes.into_inner().unwrap().into_iter().for_each(|outcome| self.handle(Event::Outcome(outcome)));
        }
        busy
    }

    fn handle(&mut self, event: Event) {
        for effect in update(&mut self.app, event) {
            match effect {
                Effect::Command(command) => self.commands.send(command).unwrap(),
                Effect::Job(job) => self.jobs.0.send(job).unwrap(),
                Effect::CaptureJob(job) => {
                    let jobs = self.jobs.0.clone();
                    let deliver = move |document| jobs.send(Job::Captured(job, Box::new(document))).unwrap();
                    self.commands.send(Command::Capture(Box::new(deliver))).unwrap();
                }
                Effect::CancelAllBut(id) => self.runner.cancel_all_but(id),
                Effect::Clipboard(text) => self.clipboard = Some(text),
                Effect::Quit => self.quit = true,
                Effect::Redraw | Effect::Suspend => {}
            }
        }
    }

    /// Closes the viewer, and returns the last autosave.
    pub fn finish(&mut self) -> Session {
        self.handle(Event::Closing);
        self.commands.send(Command::Finish).unwrap();
        assert!(matches!(self.settle().state, State::Finished));
        self.host.newest_autosave().unwrap()
    }

    /// The universe's cells, by way of a save.
    pub fn pattern(&mut self) -> Pattern {
        self.keys("S probe Enter").host.files.lock().unwrap().remove("probe").unwrap().snapshot.pattern
    }

    /// The generation and population on screen.
    pub fn counts(&self) -> (i64, i64) {
        (self.app.frame.generation.to_i64().unwrap(), self.app.frame.population.to_i64().unwrap())
    }

    pub fn notice(&self) -> &str {
        self.app.notice.as_ref().map_or("", |notice| &notice.text)
    }

    /// The forecast for the floating paste, once there is one.
    pub fn forecast(&self) -> Option<&str> {
        Some(&self.app.tasks.trial()?.forecast.as_ref()?.text)
    }

    /// Puts a file on the host's disk.
    pub fn with_file(&mut self, name: &str, rows: &[&str], comments: &[&str]) -> &mut Self {
        let mut document = document(picture(rows));
        document.about.comments = comments.iter().map(|line| line.to_string()).collect();
        self.host.files.lock().unwrap().insert(name.into(), document);
        self
    }

    pub fn buffer(&self) -> Buffer {
        self.rendered().text
    }

    pub fn rendered(&self) -> Screen {
        render(&self.app, self.appearance)
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer();
        let text = |row: ratatui::layout::Rect| row.positions().map(|at| buffer[at].symbol()).collect::<String>();
        buffer.area.rows().map(|row| text(row).trim_end().to_owned() + "\n").collect()
    }
}
