//! Prints results to standard output and notices to standard error. Unlike `println!`, nothing here panics.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use life_core::printable;
pub use life_io::report::extent;
use serde::Serialize;

pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

pub fn json(value: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

pub fn warn(message: impl Display) {
    notice("warning", message);
}

pub fn notice(kind: &str, message: impl Display) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(message));
}

/// The columns and rows of the terminal, or the usual ones if it does not say.
pub fn screen_size() -> (u16, u16) {
    crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24))
}
