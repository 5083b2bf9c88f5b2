//! `life diff`: says whether two patterns are the same, perhaps after a wait, turn and move, and else where they differ.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueHint;
use life_core::Resources;
use life_core::analysis::Diff;
use life_io::Expect;
use life_io::report::DiffReport;

use crate::monitor::Monitor;
use crate::output;
use crate::resources::ResourceArgs;
use crate::source::{self, SourceArgs};
use crate::values::count_from;

const USAGE: &str = "life diff [OPTIONS] <PATTERN | -i GRID | -f STATE | --random> <OTHER>";
const EXAMPLES: &str = "\
Examples:
  life diff before.rle after.rle
  life diff glider xq4_153 --json
  life run gun.rle -n 30 -o - | life diff gun.rle -";

#[derive(Debug, clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES, mut_args = source::free_the_first_word)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// The pattern to compare it with
    #[arg(value_hint = ValueHint::FilePath, help_heading = None::<&str>)]
    other: Option<PathBuf>,

    /// The most generations to run either pattern in search of the other [default: 1024, or fewer if they are large]
    #[arg(long, value_name = "N", value_parser = count_from(0), allow_negative_numbers = true)]
    #[arg(help_heading = None::<&str>)]
    wait: Option<u64>,

    /// Answer in JSON
    #[arg(long, help_heading = None::<&str>)]
    json: bool,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(mut args: Args) -> Result<()> {
    let other = args.source.word_after_source(args.other, "two patterns, as in `life diff before.rle after.rle`")?;
    let resources = Resources::new(args.resources.options());
    let reader = args.source.reader(&resources.options())?;
    let first = args.source.load(&reader)?.snapshot;
    let second = source::open(source::named(&other, Expect::Any), &reader.after(&first.rule))?.snapshot;
    let diff = Diff::between(&first, &second, args.wait, &resources, &Monitor::start().control())?;
    DiffReport::warnings(&diff, &first.rule, &second.rule).for_each(output::warn);
    Ok(if args.json { output::json(&DiffReport::from(&diff)) } else { output::line(DiffReport::in_words(&diff)) }?)
}
