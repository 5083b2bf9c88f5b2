//! The only impure part: it owns the terminal and the threads, feeds events to the app, and carries out its effects.

mod input;
mod link;
mod message;
mod reader;
pub mod screen_encoder;
mod signals;
mod terminal;
mod threads;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event as Input;
use life_core::Session;

use self::link::Link;
use self::message::Message;
use self::reader::Reader;
use self::signals::Signals;
use self::terminal::Terminal;
use self::threads::Threads;
use crate::app::{App, Effect, Event, update};
use crate::graphics::{Abilities, Support};
use crate::jobs::Outcome;
use crate::keymap::{Action, Time};
use crate::memory::Memory;
use crate::notice::Tone;
use crate::render::{Appearance, render};
use crate::{Host, Settings};

/// Draws at least this often, however fast the messages come.
const MOST_MESSAGES_PER_SCREEN: usize = 256;

/// After a pan or zoom, real pixels wait this long for the frame, rather than send a guess at it and then the frame too.
const LONGEST_WAIT_FOR_FRAME: Duration = Duration::from_millis(10);

const UNNOTICED_WAIT: Duration = Duration::from_millis(400);

/// How the viewer ended.
#[derive(Debug)]
pub struct Ending {
    /// The number of the signal that ended it, if one did.
    pub signal: Option<i32>,
    /// Edits and saves that failed too late to be shown on screen, the last autosave among them.
    pub failures: Vec<String>,
}

/// Shows `session` until the user quits or a signal arrives. Then it restores the terminal and autosaves.
///
/// It takes over the process's terminal input, its termination signals and its panic hook, so call it once.
///
/// # Errors
///
/// If the terminal cannot be set up.
pub fn run(session: Session, settings: &Settings, host: Arc<dyn Host>) -> io::Result<Ending> {
    let (sender, messages) = channel();
    let app = App::new(&session.document, settings, terminal::size()?);
    let threads = Threads::start(session, &app, Memory::new(settings.options), host, sender.clone());
    let signals = Signals::listen(&settings.ignored_signals, sender.clone(), threads.commands())?;
    let link = Arc::new(Link::default());
    let reader = Reader::open(link.clone(), sender.clone())?;
    let mut terminal = Terminal::enter(link, sender.clone())?;
    input::listen(reader, sender);

    // The viewer starts in characters, and does not wait for the replies.
    let abilities = Abilities::new(settings);
    if let Some(questions) = abilities.questions().filter(|_| Reader::READS_REPLIES) {
        terminal.ask(&questions)?;
    }
    let appearance = Appearance::new(settings);
    let mut shell = Shell {
        app,
        threads,
        signals,
        terminal,
        abilities,
        support: None,
        appearance,
        stale_since: None,
        unshown_failures: Vec::new(),
    };
    _ = shell.measure_terminal();
    if !settings.paused {
        _ = shell.handle(Event::Action(Action::Time(Time::Run)));
    }
    // Even a bug loses no work.
    let served = catch_unwind(AssertUnwindSafe(|| {
        let signal = shell.serve(&messages);
        _ = shell.handle(Event::Closing);
        signal
    }));
    drop(shell.terminal);
    shell.signals.note_closing();
    let autosave_failure = announce_if_slow(|| shell.threads.finish());
    let signal = served.unwrap_or_else(|panic| resume_unwind(panic));
    let mut failures = shell.unshown_failures;
    failures.extend(messages.try_iter().filter_map(|message| failure(&message)).chain(autosave_failure));
    Ok(Ending { signal, failures })
}

/// A large pattern takes seconds to save, which would look like a hang once the screen is gone.
fn announce_if_slow<T>(save: impl FnOnce() -> T) -> T {
    let (_saving, saved) = channel::<()>();
    thread::spawn(move || {
        if saved.recv_timeout(UNNOTICED_WAIT) == Err(RecvTimeoutError::Timeout) {
            _ = writeln!(io::stderr(), "Saving; Ctrl-C gives up...");
        }
    });
    save()
}

struct Shell {
    app: App,
    threads: Threads,
    signals: Signals,
    terminal: Terminal,
    abilities: Abilities,
    /// How real pixels are drawn, if they are.
    support: Option<Support>,
    appearance: Appearance,
    /// When the app first took an event that the screen does not show yet.
    stale_since: Option<Instant>,
    /// Those that came since the screen was last drawn. A quit in the same batch of messages would hide them.
    unshown_failures: Vec<String>,
}

/// Breaks to end the viewer, with the signal that asked for that if one did.
type Flow = ControlFlow<Option<i32>>;

impl Shell {
    /// Draws, sleeps until there are messages, and takes them in. Returns the signal that ended that, if one did.
    fn serve(&mut self, messages: &Receiver<Message>) -> Option<i32> {
        // A terminal that cannot be written to has gone away.
        while let Ok(retry_at) = self.draw() {
            let timeout = retry_at.map_or(Duration::MAX, |retry_at| retry_at - Instant::now());
            let arrived = messages.recv_timeout(timeout).into_iter().chain(messages.try_iter());
            if let Flow::Break(signal) =
                arrived.take(MOST_MESSAGES_PER_SCREEN).try_for_each(|message| self.receive(message))
            {
                return signal;
            }
        }
        None
    }

    /// Brings the screen up to date, or returns when to try again at the latest.
    fn draw(&mut self) -> io::Result<Option<Instant>> {
        let Some(stale_since) = self.stale_since else { return Ok(None) };
        let is_quick = self.app.frame.cost < LONGEST_WAIT_FOR_FRAME;
        let awaits_frame = self.support.is_some() && is_quick && !self.app.has_frame_for_view();
        let frame_due = Some(stale_since + LONGEST_WAIT_FOR_FRAME).filter(|due| awaits_frame && *due > Instant::now());
        if let Some(retry_at) = self.terminal.busy_until().or(frame_due) {
            return Ok(Some(retry_at));
        }
        self.terminal.show(render(&self.app, self.appearance), self.support.map(|support| support.protocol))?;
        self.stale_since = None;
        self.unshown_failures.clear();
        self.app.saves.note_shown();
        Ok(None)
    }

    /// Tells the app the terminal's size, and that of its characters if they are to be real pixels.
    fn measure_terminal(&mut self) -> Flow {
        let size = terminal::size().unwrap_or(self.app.size);
        self.support = self.abilities.support(size, terminal::size_in_pixels());
        self.appearance.background = self.abilities.background();
        self.handle(Event::Input(Input::Resize(size.width, size.height)))?;
        self.handle(Event::CharacterPixels(self.support.map(|support| support.character)))
    }

    /// The window and its font may have changed.
    fn remeasure_terminal(&mut self) -> Flow {
        self.ask(self.abilities.question_after_resize().filter(|_| self.support.is_some()));
        self.measure_terminal()
    }

    /// If the terminal has gone away, the next screen finds that out.
    fn ask(&mut self, question: Option<&str>) {
        if let Some(question) = question {
            _ = self.terminal.ask(question);
        }
    }

    fn receive(&mut self, message: Message) -> Flow {
        self.unshown_failures.extend(failure(&message));
        let event = match message {
            Message::Event(event) => Some(event),
            Message::FrameReady => self.threads.take_frame().map(Event::Frame),
            Message::Stop => {
                self.terminal.leave();
                self.signals.stop();
                None
            }
            Message::Reply(reply) if self.abilities.note(reply) => {
                self.ask(self.abilities.question_after(reply));
                return self.measure_terminal();
            }
            Message::Reply(_) => None,
            Message::Resized => return self.remeasure_terminal(),
            Message::Continued => {
                _ = self.terminal.reenter();
                return self.remeasure_terminal();
            }
            Message::Panicked => resume_unwind(Box::new("the panic has been reported")),
            Message::End { signal } => return Flow::Break(signal),
        };
        event.map_or(Flow::Continue(()), |event| self.handle(event))
    }

    fn handle(&mut self, event: Event) -> Flow {
        self.stale_since.get_or_insert_with(Instant::now);
        for effect in update(&mut self.app, event) {
            match effect {
                Effect::Command(command) => self.threads.command(command),
                Effect::Job(job) => self.threads.start_job(job),
                Effect::CaptureJob(job) => self.threads.start_capture_job(job),
                Effect::CancelAllBut(id) => self.threads.cancel_all_but(id),
                Effect::Clipboard(text) => self.terminal.copy(text),
                Effect::Redraw => self.terminal.forget_screen(),
                // The terminal goes first: the user's shell takes it as soon as a wrapper script stops.
                Effect::Suspend if self.signals.can_stop() => {
                    self.terminal.leave();
                    self.signals.ask_job_to_stop();
                }
                Effect::Suspend => {}
                Effect::Quit => return Flow::Break(None),
            }
        }
        Flow::Continue(())
    }
}

fn failure(message: &Message) -> Option<String> {
    let Message::Event(Event::Outcome(outcome)) = message else { return None };
    match &**outcome {
        Outcome::Notice(notice) | Outcome::Written(notice) if notice.tone == Tone::Error => Some(notice.text.clone()),
        Outcome::Unconfirmed(confirmation) => Some(format!("Not saved: {}", confirmation.objection)),
        _ => None,
    }
}
