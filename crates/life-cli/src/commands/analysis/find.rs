//! `life find`: lists the isolated copies of an object in a pattern.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueHint;
use life_core::analysis::{Analyzer, Limits};
use life_core::{Int, Resources, Universe};
use life_io::Expect;
use life_io::report::{Copies, FindError};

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

    /// The most copies to list, as far as --memory goes; all are counted
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    max: usize,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let resources = Resources::new(args.resources.options());
    let reader = args.source.reader(&resources.options())?;
    let source = args.source.load(&reader)?;
    let assumed_rule = Some(source.snapshot.rule.base());
    let reader = life_io::Reader { assumed_rule, change: Default::default(), ..reader };
    let object = source::open(source::named(&args.object, Expect::Any), &reader)?;

    let mut monitor = Monitor::start();
    let mut universe = Universe::new(source.snapshot.clone(), &resources);
    universe.advance(&args.generations, &monitor.control()).with_context(|| source.origin.name.clone())?;
    let snapshot = universe.snapshot();
    drop(universe);
    let analyzer = Analyzer::new(&resources, Limits::default());
    let copies = Copies::of(&object.snapshot, &snapshot, args.max, &analyzer, &monitor.control());
    drop(monitor);
    match copies {
        Ok(copies) if args.json => Ok(output::json(&copies)?),
        Ok(copies) => Ok(print(&copies, args.max)?),
        Err(FindError::Stopped(error)) => Err(error).context(source.origin.name),
        Err(error) => Err(error).context(object.origin.name),
    }
}

fn print(copies: &Copies, max: usize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let flag = if copies.matches.len() == max { "--max" } else { "--memory" };
    let advice = if copies.is_complete() { String::new() } else { format!(", and {flag} lists more") };
    writeln!(out, "{}{advice}", copies.headline())?;
    copies.details().try_for_each(|line| writeln!(out, "  {line}"))?;
    out.flush()
}
