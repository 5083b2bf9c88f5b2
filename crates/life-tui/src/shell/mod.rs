//! The only impure part: it owns the terminal and the threads, feeds events to the app, and carries out its effects.

mod input;
mod message;
mod signals;
mod terminal;
mod threads;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crossterm::event::Event as Input;

use self::message::Message;
use self::signals::Signals;
use self::terminal::Terminal;
use self::threads::Threads;
use crate::app::{App, Effect, Event, update};
use crate::jobs::Outcome;
use crate::keymap::{Action, Time};
use crate::memory::Memory;
use crate::notice::{Notice, Tone};
use crate::render::{Theme, render};
use crate::{Host, Session, Settings};

/// Draws at least this often, however fast the messages come.
const MOST_MESSAGES_PER_SCREEN: usize = 256;

const UNNOTICED_WAIT: Duration = Duration::from_millis(400);

/// How the viewer ended.
#[derive(Debug)]
#[non_exhaustive]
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
    let app = App::new(&session.scene, settings, input::initial_size()?);
    let threads = Threads::start(session, &app, Memory::new(settings.options), host, sender.clone());
    let signals = Signals::listen(&settings.ignored_signals, sender.clone(), threads.commands())?;
    let terminal = Terminal::enter(sender.clone())?;
    input::watch_for_hang_up(sender.clone());
    input::listen(sender);

    let mut shell =
        Shell { app, threads, signals, terminal, theme: Theme::new(settings), unshown_failures: Vec::new() };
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
    theme: Theme,
    /// Those that came since the screen was last drawn. A quit in the same batch of messages would hide them.
    unshown_failures: Vec<String>,
}

/// Breaks to end the viewer, with the signal that asked for that if one did.
type Flow = ControlFlow<Option<i32>>;

impl Shell {
    /// Draws, sleeps until there are messages, and takes them in. Returns the signal that ended that, if one did.
    fn serve(&mut self, messages: &Receiver<Message>) -> Option<i32> {
        // A terminal that cannot be written to has gone away.
        while self.terminal.show(render(&self.app, &self.theme)).is_ok() {
            self.unshown_failures.clear();
            let mut batch = messages.recv().into_iter().chain(messages.try_iter()).take(MOST_MESSAGES_PER_SCREEN);
            if let Flow::Break(signal) = batch.try_for_each(|message| self.receive(message)) {
                return signal;
            }
        }
        None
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
            Message::Continued => self.terminal.reenter().map(Event::Input).ok(),
            Message::Panicked => resume_unwind(Box::new("the panic has been reported")),
            Message::End { signal } => return Flow::Break(signal),
        };
        event.map_or(Flow::Continue(()), |event| self.handle(event))
    }

    fn handle(&mut self, mut event: Event) -> Flow {
        if let Event::Input(Input::Resize(width, height)) = &mut event {
            (*width, *height) = input::size_or_usual(*width, *height).into();
        }
        for effect in update(&mut self.app, event) {
            match effect {
                Effect::Command(command) => self.threads.command(command),
                Effect::Job(job) => self.threads.start_job(job),
                Effect::SceneJob(job) => self.threads.start_scene_job(job),
                Effect::CancelAllBut(id) => self.threads.cancel_all_but(id),
                Effect::Clipboard(text) => self.terminal.copy(text),
                Effect::Redraw => self.terminal.forget_screen(),
                // The terminal goes first: the user's shell takes it as soon as a wrapper script stops.
                Effect::Suspend if self.signals.can_stop() => {
                    self.terminal.leave();
                    self.signals.ask_job_to_stop();
                }
                Effect::Suspend => {}
                // The key that asked for the quit has wiped a failure that the user never saw.
                Effect::Quit if !self.unshown_failures.is_empty() && !self.app.is_quitting => {
                    self.app.notice = Some(Notice::error(self.unshown_failures.join("; ")));
                }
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
        Outcome::Exists(path, _) => Some(format!("Not saved: {} already exists", path.display())),
        _ => None,
    }
}
