//! Watches a long job: shows its progress on a terminal, and passes on a signal to stop.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::mem;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::cursor::MoveToColumn;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use life_core::{Control, Progress};

use crate::output;
use crate::signals::{self, Deferral};

/// The time between updates. A job that is done sooner shows nothing.
const INTERVAL: Duration = Duration::from_millis(200);

/// Lives as long as one job, and erases its line of progress when dropped.
pub struct Monitor {
    _deferral: Deferral,
    /// `None` when standard error is not a terminal.
    next_update: Option<Instant>,
    is_shown: bool,
}

impl Monitor {
    pub fn start() -> Self {
        let next_update = io::stderr().is_terminal().then(|| Instant::now() + INTERVAL);
        Self { _deferral: Deferral::begin(), next_update, is_shown: false }
    }

    /// Breaks once a signal has asked for a stop. Cheap to call often: `status` runs only when the line is due.
    pub fn poll(&mut self, status: impl FnOnce() -> String) -> ControlFlow<()> {
        if self.next_update.is_some_and(|due| due <= Instant::now()) {
            self.next_update = Some(Instant::now() + INTERVAL);
            self.is_shown = true;
            show(&status());
        }
        if self.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// For a call into a library: shows its progress, and stops it at a signal.
    pub fn control(&mut self) -> Control<'_> {
        Control::watched(|progress| self.poll(|| status(progress)))
    }

    pub fn is_interrupted(&self) -> bool {
        signals::deferred().is_some()
    }

    /// Prints a notice above the line, which the next poll draws again.
    pub fn notice(&mut self, kind: &str, message: impl Display) {
        self.erase();
        output::notice(kind, message);
        self.next_update = self.next_update.map(|_| Instant::now());
    }

    /// Erases the line until the next update, so that other output does not run into it.
    pub fn erase(&mut self) {
        if mem::take(&mut self.is_shown) {
            show("");
        }
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        self.erase();
    }
}

pub fn status(progress: Progress) -> String {
    match progress {
        Progress::Advancing(universe) => format!("generation {}", universe.generation()),
        Progress::Examined(generations) => format!("examined {generations} generations"),
        Progress::Done(count) => format!("{count} done"),
    }
}

/// Replaces the cursor's line. It must not wrap, even once the terminal has echoed a `^C` after it.
fn show(status: &str) {
    let columns = terminal::size().ok().map(|(columns, _)| columns).filter(|&columns| columns > 0).unwrap_or(80);
    let status: String = status.chars().take(columns.saturating_sub(3).into()).collect();
    // Progress that cannot be shown is no reason to stop the job.
    let _ = crossterm::execute!(io::stderr(), MoveToColumn(0), Print(status), Clear(ClearType::UntilNewLine));
}
