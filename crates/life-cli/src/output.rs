//! Prints results to standard output and notices to standard error. Unlike `println!`, nothing here panics.

use std::fmt::Display;
use std::io::{self, Write};

use life_core::{Bounds, printable};
pub use life_io::report::{JsonBounds, number};
use serde::Serialize;

pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

pub fn json(value: &impl Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// Bounds in words.
pub fn extent(bounds @ Bounds { left, right, bottom, top }: &Bounds) -> String {
    format!("{}x{} at x {left}..{right}, y {bottom}..{top}", bounds.width(), bounds.height())
}

pub fn warn(message: impl Display) {
    notice("warning", message);
}

pub fn notice(kind: &str, message: impl Display) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(message));
}

/// A line for each fact that is known, with the labels in one column.
pub fn labeled<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Vec<String> {
    facts.into_iter().filter_map(|(label, fact)| Some(format!("{label:<12}{}", fact?))).collect()
}
