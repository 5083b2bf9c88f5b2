//! `life merge`: adds up hauls, such as those of a search's shards.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueHint;
use life_io::report::haul::{Vocabulary, missing_shards, shortfall};

use crate::output;

const EXAMPLES: &str = "\
Examples:
  life merge shards/*.haul -o all.haul
  life merge all.haul --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Hauls of one rule and symmetry, with no seed in common. One haul alone is just shown.
    #[arg(value_name = "HAUL", required = true, value_hint = ValueHint::FilePath)]
    hauls: Vec<PathBuf>,

    /// Save the merged haul here
    #[arg(short, long, value_name = "HAUL", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    /// Replace the file even if it is no haul, or has other soups
    #[arg(long)]
    force: bool,
}

pub fn run(Args { hauls, output, json, force }: &Args) -> Result<()> {
    super::check_output(output.as_deref())?;
    let total = life_io::search::merge(hauls, output.as_deref(), *force)?;
    let printed = super::print(&total, &Vocabulary::new(&total.settings), *json);
    missing_shards(&total).iter().for_each(|line| output::notice("error", line));
    if let Some(message) = shortfall(&total) {
        bail!(message);
    }
    Ok(printed?)
}
