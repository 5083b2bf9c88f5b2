//! `life merge`: adds up hauls, such as those of a search's shards.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueHint;
use life_core::search::Haul;

use super::wording::{Vocabulary, counted, grouped};
use crate::output;

/// More missing shards than this are only counted.
const MISSING_SHOWN: usize = 20;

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
    list_missing_shards(&total);
    let missing = total.missing_soups();
    ensure!(missing == 0, "the result lacks {}; search what is missing, and merge again", counted(missing, "soup"));
    Ok(printed?)
}

fn list_missing_shards(haul: &Haul) {
    let mut missing = haul.unfinished_shards();
    for (root, shard, done) in missing.by_ref().take(MISSING_SHOWN) {
        let state = match done {
            0 => "is missing".to_owned(),
            _ => format!("has only {} of its {}", grouped(done), counted(shard.count(), "soup")),
        };
        let part = shard.one_of_several().map(|(index, shards)| format!("shard {index}/{shards} of "));
        output::notice("error", format_args!("{}the root {root} {state}", part.unwrap_or_default()));
    }
    if let more @ 1.. = missing.count() {
        output::notice("error", format_args!("and {} missing or unfinished", counted(more as u64, "more shard")));
    }
}
