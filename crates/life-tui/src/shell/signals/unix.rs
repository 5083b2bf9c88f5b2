//! The signals of Unix.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::low_level::emulate_default_handler;

use crate::shell::message::Message;
use crate::sim::Command;

/// The shell may be stuck writing to a dead connection. After this long, the last autosave is made without it.
const LONGEST_WAIT_FOR_SHELL: Duration = Duration::from_secs(1);

pub struct Signals {
    is_closing: Arc<AtomicBool>,
    can_stop: bool,
}

impl Signals {
    /// Leaves the `ignored` signals as they are.
    pub fn listen(ignored: &[i32], messages: Sender<Message>, commands: Sender<Command>) -> io::Result<Self> {
        // A session leader's group has no shell above it to continue it, and the system would not stop it.
        let has_job_control = process::getsid(None).is_ok_and(|session| session != process::getpgrp());
        let can_stop = has_job_control && !ignored.contains(&SIGTSTP);
        let handled =
            [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().filter(|signal| !ignored.contains(signal));
        let handled = handled.chain([SIGCONT, SIGWINCH]).chain(can_stop.then_some(SIGTSTP));
        let mut signals = signal_hook::iterator::Signals::new(handled)?;
        let this = Self { is_closing: Arc::default(), can_stop };
        let is_closing = this.is_closing.clone();
        thread::spawn(move || {
            for signal in signals.forever() {
                match signal {
                    // Once the screen is gone, Ctrl-C gives up on a save that will not end.
                    SIGINT | SIGTSTP if is_closing.load(Ordering::SeqCst) => _ = emulate_default_handler(signal),
                    // Being handled at all, it makes the write fail with an error, which is reported.
                    SIGXFSZ => {}
                    SIGTSTP => _ = messages.send(Message::Stop),
                    SIGWINCH => _ = messages.send(Message::Resized),
                    SIGCONT => _ = messages.send(Message::Continued),
                    _ => {
                        _ = messages.send(Message::End { signal: Some(signal) });
                        finish_later(commands.clone());
                    }
                }
            }
        });
        Ok(this)
    }

    pub fn can_stop(&self) -> bool {
        self.can_stop
    }

    /// Does what Ctrl-Z does outside raw mode: signals the whole job, any wrapper script included.
    /// A [`Message::Stop`] follows.
    pub fn ask_job_to_stop(&self) {
        _ = process::kill_current_process_group(Signal::TSTP);
    }

    /// Stops this process. A [`Message::Continued`] follows when it goes on.
    pub fn stop(&self) {
        _ = emulate_default_handler(SIGTSTP);
    }

    /// The terminal has been given back, and only saves remain.
    pub fn note_closing(&self) {
        self.is_closing.store(true, Ordering::SeqCst);
    }
}

fn finish_later(commands: Sender<Command>) {
    thread::spawn(move || {
        thread::sleep(LONGEST_WAIT_FOR_SHELL);
        _ = commands.send(Command::Finish);
    });
}
