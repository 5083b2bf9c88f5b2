//! `life find`: lists the isolated copies of an object in a pattern.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueHint;
use life_core::analysis::{Analyzer, Found, Limits, Match};
use life_core::{Int, Resources, Universe};
use life_io::Expect;
use serde::Serialize;
use serde_json::Number;

use crate::monitor::Monitor;
use crate::output;
use crate::resources::ResourceArgs;
use crate::source::{self, SourceArgs};

const EXAMPLES: &str = "\
Examples:
  life find glider acorn -n 5206
  life find 'bo$2bo$3o!' gun.rle --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to look for: a file, RLE, an apgcode, or a name from the library
    #[arg(value_hint = ValueHint::FilePath)]
    object: PathBuf,

    /// Answer as JSON
    #[arg(long)]
    json: bool,

    /// How far to advance the pattern first, like 1000, 1e6 or 2^40
    #[arg(short = 'n', long, default_value = "0", value_parser = Int::parse_count, allow_negative_numbers = true)]
    generations: Int,

    /// The most copies to list; all are counted
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    max: usize,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(Serialize)]
struct Json {
    count: Number,
    period: Option<u64>,
    matches: Vec<JsonMatch>,
}

#[derive(Serialize)]
struct JsonMatch {
    x: Number,
    y: Number,
    orientation: String,
    phase: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let resources = Resources::new(args.resources.options());
    let reader = args.source.reader(&resources.options())?;
    let source = args.source.load(&reader)?;
    let assumed_rule = Some(source.snapshot.rule.base());
    let reader = life_io::Reader { assumed_rule, change: Default::default(), ..reader };
    let object = source::open(source::named(&args.object, Expect::Any), &reader)?;
    let cells = object.snapshot.without_overlay().pattern;
    ensure!(!cells.is_empty(), "{}: there are no live cells to look for", object.origin.name);

    let mut monitor = Monitor::start();
    let mut universe = Universe::new(source.snapshot.clone(), &resources);
    universe.advance(&args.generations, &monitor.control()).with_context(|| source.origin.name.clone())?;
    let snapshot = universe.snapshot();
    drop(universe);
    let analyzer = Analyzer::new(&resources, Limits::default());
    let found = analyzer.find(&cells, &snapshot, args.max, &monitor.control());
    drop(monitor);
    match found.context(source.origin.name)? {
        Ok(found) if args.json => Ok(output::json(&json(&found))?),
        Ok(found) => Ok(print(&found)?),
        Err(limit) => bail!("{}: cannot look for this within {limit}", object.origin.name),
    }
}

fn json(found: &Found) -> Json {
    let json_match = |Match { x, y, orientation, phase, .. }: &Match| JsonMatch {
        x: output::number(x),
        y: output::number(y),
        orientation: orientation.to_string(),
        phase: *phase,
    };
    let matches = found.matches.iter().map(json_match).collect();
    Json { count: output::number(&found.count), period: found.period, matches }
}

fn print(Found { count, matches, period, .. }: &Found) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write!(out, "{count} {}", if *count == 1.into() { "copy" } else { "copies" })?;
    if period.is_none() {
        write!(out, " of the phase given, since no period was found")?;
    }
    if *count > matches.len().into() {
        let verb = if matches.len() == 1 { "is" } else { "are" };
        write!(out, "; {} {verb} listed, and --max lists more", matches.len())?;
    }
    writeln!(out)?;
    for Match { x, y, orientation, phase, .. } in matches {
        writeln!(out, "  x {x}, y {y}, {orientation}, phase {phase}")?;
    }
    out.flush()
}
