//! Watches a long job: shows its progress on a terminal, and passes on a signal to stop.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::QueueableCommand;
use crossterm::cursor::{MoveToColumn, MoveUp};
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use life_core::{Control, Progress};

use crate::output;
use crate::signals::{self, Deferral};

/// The time between updates. A job that is done sooner shows nothing.
const INTERVAL: Duration = Duration::from_millis(200);

/// Lives as long as one job, and erases its progress when dropped.
pub struct Monitor {
    _deferral: Deferral,
    /// `None` when standard error is not a terminal.
    next_update: Option<Instant>,
    lines_shown: u16,
}

impl Monitor {
    pub fn start() -> Self {
        let next_update = io::stderr().is_terminal().then(|| Instant::now() + INTERVAL);
        Self { _deferral: Deferral::begin(), next_update, lines_shown: 0 }
    }

    /// Breaks once a signal has asked for a stop. Cheap to call often: `status` runs only when the line is due.
    pub fn poll(&mut self, status: impl FnOnce() -> String) -> ControlFlow<()> {
        if self.next_update.is_some_and(|due| due <= Instant::now()) {
            self.next_update = Some(Instant::now() + INTERVAL);
            self.show(&status());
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
        if self.lines_shown > 0 {
            self.show("");
        }
    }

    /// Replaces what is shown, with the last lines of `status` if not all fit. None may wrap, even once the terminal
    /// has echoed a `^C` after it.
    fn show(&mut self, status: &str) {
        let (columns, rows) = output::screen_size();
        let lines: Vec<_> = status.lines().collect();
        let lines = &lines[lines.len().saturating_sub(rows.into())..];
        let cut = |line: &&str| line.chars().take(columns.saturating_sub(3).into()).collect::<String>();
        // Progress that cannot be shown is no reason to stop the job.
        let _ = replace_lines(self.lines_shown, lines.iter().map(cut));
        self.lines_shown = lines.len() as u16;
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

/// The cursor is on the last of the old lines, and stays on the last of the new.
fn replace_lines(old: u16, new: impl Iterator<Item = String>) -> io::Result<()> {
    let mut text = BufWriter::new(io::stderr());
    text.queue(MoveToColumn(0))?;
    if old > 1 {
        text.queue(MoveUp(old - 1))?;
    }
    for (number, line) in new.enumerate() {
        if number > 0 {
            text.queue(Clear(ClearType::UntilNewLine))?.queue(Print("\n"))?;
        }
        text.queue(Print(line))?;
    }
    text.queue(Clear(ClearType::FromCursorDown))?.flush()
}
