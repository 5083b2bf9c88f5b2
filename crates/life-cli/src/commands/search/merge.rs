//! `life merge`: adds up hauls, such as those of a search's shards.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::ValueHint;

use super::haul::{Conflict, Haul};
use super::haul_file;
use super::wording::{Vocabulary, counted, grouped, soups_in};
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
}

pub fn run(Args { hauls, output, json }: &Args) -> Result<()> {
    let mut total = Haul::load(&hauls[0])?;
    for (index, path) in hauls.iter().enumerate().skip(1) {
        let haul = Haul::load(path)?;
        total.merge(&haul).map_err(|conflict| blame(conflict, &hauls[..index], path, &haul))?;
    }
    warn_of_missing_shards(&total);
    if let Some(path) = output {
        check_nothing_is_lost(path, hauls, &total)?;
        total.save(path)?;
    }
    Ok(super::print(&total, &Vocabulary::new(total.settings()), *json)?)
}

/// Names the earlier file that the haul at `path` is in conflict with.
fn blame(conflict: Conflict, earlier: &[PathBuf], path: &Path, haul: &Haul) -> anyhow::Error {
    match earlier.iter().find_map(|other| Some((other, Haul::load(other).ok()?.conflict(haul)?))) {
        Some((other, conflict)) => anyhow!("cannot merge {} and {}: {conflict}", other.display(), path.display()),
        None => anyhow!("cannot merge {} with the hauls before it: {conflict}", path.display()),
    }
}

/// A file may be replaced only if it is a haul whose soups are all in the new one.
fn check_nothing_is_lost(path: &Path, inputs: &[PathBuf], total: &Haul) -> Result<()> {
    let Some(old) = haul_file::open(path)? else { return Ok(()) };
    let is_merged = |input: &PathBuf| Haul::load(input).is_ok_and(|input| input == old);
    let can_be_compared = total.can_compare(&old) || inputs.iter().any(is_merged);
    let advice =
        if total.conflict(&old).is_none() { "merge it too, or name another file" } else { "name another file" };
    ensure!(total.includes(&old), "{} has soups that would be lost; {advice}", path.display());
    ensure!(can_be_compared, "{} has soups that may be lost; {advice}", path.display());
    Ok(())
}

fn warn_of_missing_shards(haul: &Haul) {
    let unfinished_in = |root| haul.unfinished_shards(root).map(move |(shard, done)| (root, shard, done));
    let mut missing = haul.roots().flat_map(unfinished_in);
    for (root, shard, done) in missing.by_ref().take(MISSING_SHOWN) {
        let state = match done {
            0 => "is missing".to_owned(),
            _ => format!("has only {} of its {}", grouped(done), counted(soups_in(shard), "soup")),
        };
        let part = shard.shard().map(|(index, shards)| format!("shard {index}/{shards} of ")).unwrap_or_default();
        output::warn(format_args!("{part}the root {root} {state}"));
    }
    if let more @ 1.. = missing.count() {
        output::warn(format_args!("and {} missing or unfinished", counted(more as u64, "more shard")));
    }
}
