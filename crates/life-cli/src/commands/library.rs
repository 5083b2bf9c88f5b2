//! `life library`: lists the built-in patterns.

use std::io;

use anyhow::{Result, ensure};
use life_io::library::{self, Entry};
use life_io::report::Listing;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  life library
  life library gun
  life library oscillator period 3
  life library Gosper --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Part of a name, or words from the kind, discoverer, year or description [default: list all]
    query: Vec<String>,

    /// List as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let query = args.query.join(" ");
    let entries = library::search(&query);
    ensure!(!entries.is_empty(), "no pattern in the library matches {query:?}; `life library` lists them all");
    if args.json {
        return Ok(output::json(&Listing::from_iter(entries))?);
    }
    Ok(entries.into_iter().try_for_each(print)?)
}

fn print(entry: &Entry) -> io::Result<()> {
    output::line(format_args!("{}: {} ({})\n    {}", entry.name, entry.behavior(), entry.credit(), entry.description))
}
