//! `life diff`: says whether two patterns are the same, perhaps after a wait, turn and move, and else where they differ.

mod picture;
mod search;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueHint;
use life_core::{Error, Int, Orientation, Pattern, Resources};
use life_io::Expect;
use serde::Serialize;
use serde_json::Number;

use self::search::Match;
use super::transform;
use crate::output::{self, JsonBounds};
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
    let mut first = args.source.load(&reader)?.snapshot;
    let other = source::open(source::named(&other, Expect::Any), &reader.after(&first.rule))?;
    let mut second = other.snapshot;
    // Marks count only where both patterns can have them.
    if first.rule.overlay().is_none() || second.rule.overlay().is_none() {
        (first, second) = (first.without_overlay(), second.without_overlay());
    }
    if first.rule != second.rule {
        output::warn(format_args!("the rules differ, {} and {}; only the cells are compared", first.rule, second.rule));
    }

    let most_wait = args.wait.unwrap_or_else(|| search::usual_wait(&first.pattern, &second.pattern));
    let differences = Differences::between(&first.pattern, &second.pattern, resources.options().memory)?;
    let (found, most_wait) = match search::find(&first, &second, most_wait, &resources) {
        Err(error @ (Error::OutOfMemory { .. } | Error::MemoryRefused)) if most_wait > 0 => {
            output::warn(format_args!("the patterns could not be run, and are compared without a wait: {error}"));
            (search::find(&first, &second, 0, &resources)?, 0)
        }
        found => (found?, most_wait),
    };
    found
        .iter()
        .filter_map(|found| transform::asymmetry(&first.rule, found.congruence.orientation))
        .for_each(output::warn);
    if args.json {
        return Ok(output::json(&Json::new(&differences, found.as_ref(), most_wait))?);
    }
    let lines = match (differences.all.bounds(), found) {
        (None, _) => vec!["the same".to_owned()],
        (Some(_), Some(found)) => vec![format!("the same after {}", steps(&found))],
        (Some(bounds), None) => {
            let verdict = format!("different, after any turn and move and a wait of up to {most_wait}");
            [vec![verdict, differences.counts()], picture::lines(&differences, &first.pattern, &bounds)].concat()
        }
    };
    Ok(output::line(lines.join("\n"))?)
}

fn parse_wait(text: &str) -> Result<u64, &'static str> {
    let wait = Int::parse_count(text).ok().and_then(|wait| wait.to_u64());
    wait.ok_or("expected a count like 1000, 1e6 or 2^40, up to 2^64 - 1")
}

/// The cells in which two patterns differ as they lie.
struct Differences {
    only_first: Pattern,
    only_second: Pattern,
    /// Those two, and the cells that are live in both in different states.
    all: Pattern,
}

impl Differences {
    fn between(first: &Pattern, second: &Pattern, memory: u64) -> Result<Self, Error> {
        Ok(Self {
            only_first: first.difference(second, memory)?,
            only_second: second.difference(first, memory)?,
            all: first.differing_cells(second, memory)?,
        })
    }

    fn changed(&self) -> Int {
        self.all.population() - self.only_first.population() - self.only_second.population()
    }

    fn counts(&self) -> String {
        let (first, second, changed) = (self.only_first.population(), self.only_second.population(), self.changed());
        let changed = if changed.is_zero() { String::new() } else { format!(", {changed} in another state") };
        format!("cells that differ: {first} only in the first, {second} only in the second{changed}")
    }
}

/// The match, in the flags of `life transform`.
fn steps(Match { wait, congruence }: &Match) -> String {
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

#[derive(Serialize)]
struct Json {
    equal: bool,
    congruent: bool,
    #[serde(flatten)]
    how: Option<JsonMatch>,
    wait_limit: u64,
    only_first: Number,
    only_second: Number,
    changed: Number,
    bounds: Option<JsonBounds>,
}

#[derive(Serialize)]
struct JsonMatch {
    wait: i64,
    orientation: String,
    dx: Number,
    dy: Number,
}

impl Json {
    fn new(differences: &Differences, found: Option<&Match>, wait_limit: u64) -> Self {
        let how = found.map(|Match { wait, congruence }| JsonMatch {
            wait: *wait,
            orientation: congruence.orientation.to_string(),
            dx: output::number(&congruence.dx),
            dy: output::number(&congruence.dy),
        });
        Self {
            equal: differences.all.is_empty(),
            congruent: how.is_some(),
            how,
            wait_limit,
            only_first: output::number(&differences.only_first.population()),
            only_second: output::number(&differences.only_second.population()),
            changed: output::number(&differences.changed()),
            bounds: differences.all.bounds().as_ref().map(Into::into),
        }
    }
}
