//! `life search`: runs soups by the million, and counts what they leave. `life merge` adds up such searches.

// `setup` turns the `flags` into a search and its `soups`. The `workers` run those in batches, which the `collector`
// adds to the haul while it shows `progress`. In the end the haul is printed as a `report` or as `json`.
mod collector;
mod finds;
mod flags;
mod haul;
mod haul_file;
mod json;
pub mod merge;
mod picture;
mod progress;
mod report;
mod setup;
mod soups;
mod stream;
mod wording;
mod workers;

use std::io;

use anyhow::Result;

use self::collector::Collector;
pub use self::flags::Args;
use self::flags::Origin;
use self::haul::Haul;
use self::setup::{Search, Setup};
use self::wording::{Vocabulary, quoted, soups_in, soups_so_far};
use crate::{output, signals};

pub fn run(args: &Args) -> Result<()> {
    let path = args.output.as_deref();
    let saved = path.map(haul_file::open).transpose()?.flatten();
    let (search, soups) = Setup { args, saved: saved.as_ref() }.resolve()?;
    let threads = workers::count(&search, &args.resources.options())?;
    let mut haul = saved.unwrap_or_else(|| search.empty_haul.clone());
    if let Some(plan) = search.plan {
        haul.set_plan(&search.root, plan);
    }
    signals::install_for_long_job()?;
    let mut collector = Collector::new(&search, haul, path);
    // The first save keeps a random root for a rerun, even if this run is killed at once.
    collector.save()?;
    let searched = workers::run(&search, soups, threads, &mut collector);
    let saved = collector.save();
    let haul = collector.into_haul();
    // The report comes even after a failure, which may have left it the only record of the work.
    let printed = print(&haul, &search.vocabulary, args.json);
    let was_stopped = searched.is_err() || signals::deferred().is_some();
    if was_stopped && saved.is_ok() {
        say_how_to_continue(&search, &haul, args);
    } else if !was_stopped && search.plan.is_some_and(|plan| haul.soups() < soups_in(plan)) {
        output::warn(format_args!("the input ended after {}", soups_so_far(haul.soups(), search.plan)));
    }
    saved?;
    searched?;
    Ok(printed?)
}

fn print(haul: &Haul, vocabulary: &Vocabulary, as_json: bool) -> io::Result<()> {
    if as_json {
        output::json(&json::Report::of(haul, vocabulary))
    } else {
        output::line(report::text(haul, vocabulary))
    }
}

fn say_how_to_continue(search: &Search, haul: &Haul, args: &Args) {
    let soups = soups_so_far(haul.soups(), search.plan);
    let Some(path) = &args.output else {
        output::notice("stopped", format_args!("after {soups}, and nothing is saved"));
        return output::notice("note", "with -o HAUL, a search is saved and can be continued");
    };
    output::notice("stopped", format_args!("{} has {soups}", path.display()));
    let mut command = format!("life search -o {}", quoted(&path.to_string_lossy()));
    // A haul holds only the name of a rule file, and does not say whether RLEs had their rules replaced.
    if search.rule.rule_file().is_some() || search.origin == Origin::Stdin {
        command += &args.rule_flags();
    }
    match search.origin {
        Origin::Seeds(_) => output::notice("to continue", command),
        Origin::Stdin => output::notice("to continue, send the input again to", command),
    }
}
