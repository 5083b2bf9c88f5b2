//! `life diff`: says whether two patterns are the same, perhaps after a wait, turn and move, and else where they differ.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueHint;
use life_core::analysis::{Alignment, Diff};
use life_core::{Int, Orientation, Resources};
use life_io::Expect;
use life_io::report::DiffReport;

use crate::monitor::Monitor;
use crate::output;
use crate::resources::ResourceArgs;
use crate::source::{self, SourceArgs};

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
    #[arg(long, value_name = "N", value_parser = parse_wait, allow_negative_numbers = true)]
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
    if diff.rules_differ {
        output::warn(format_args!("the rules differ, {} and {}; only the cells are compared", first.rule, second.rule));
    }
    if let Some(error) = diff.not_run {
        output::warn(format_args!("the patterns could not be run, and are compared without a wait: {error}"));
    }
    Ok(if args.json { output::json(&DiffReport::from(&diff)) } else { output::line(in_words(&diff)) }?)
}

fn parse_wait(text: &str) -> Result<u64, &'static str> {
    let wait = Int::parse_count(text).ok().and_then(|wait| wait.to_u64());
    wait.ok_or("expected a count like 1000, 1e6 or 2^40, up to 2^64 - 1")
}

fn in_words(diff: &Diff) -> String {
    match &diff.alignment {
        _ if diff.is_equal() => "the same".to_owned(),
        Some(alignment) => format!("the same after {}", steps(alignment)),
        None => {
            let mut lines = vec![format!("different, after any turn and move and a wait of up to {}", diff.wait_limit)];
            if diff.backgrounds_differ {
                lines.push("the background is live in only one of them".to_owned());
            }
            lines.push(counts(diff));
            lines.extend(diff.picture());
            lines.join("\n")
        }
    }
}

fn counts(diff: &Diff) -> String {
    let (first, second, changed) = (diff.only_first.population(), diff.only_second.population(), diff.changed());
    let changed = if changed.is_zero() { String::new() } else { format!(", {changed} in another state") };
    format!("cells that differ: {first} only in the first, {second} only in the second{changed}")
}

/// The alignment, in the flags of `life transform`.
fn steps(Alignment { wait, congruence }: &Alignment) -> String {
    let orientation = match congruence.orientation {
        Orientation::Identity => "",
        Orientation::Rotate90 => " --rotate 90",
        Orientation::Rotate180 => " --rotate 180",
        Orientation::Rotate270 => " --rotate 270",
        Orientation::FlipX => " --flip x",
        Orientation::FlipY => " --flip y",
        Orientation::SwapXy => " --rotate 90 --flip x",
        Orientation::SwapXyFlip => " --rotate 90 --flip y",
    };
    let advance = if *wait > 0 { format!(" --advance {wait}") } else { String::new() };
    let is_moved = !congruence.dx.is_zero() || !congruence.dy.is_zero();
    let movement = if is_moved { format!(" --move {},{}", congruence.dx, congruence.dy) } else { String::new() };
    let of_first = format!("{advance}{orientation}{movement}");
    let of_first = (!of_first.is_empty()).then(|| format!("{} on the first", of_first.trim_start()));
    let of_second = (*wait < 0).then(|| format!("--advance {} on the second", -wait));
    of_first.into_iter().chain(of_second).collect::<Vec<_>>().join(", and ")
}
