//! `life transform`: crops, turns, flips, moves, advances and combines patterns.

mod steps;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueHint;
use life_core::{Orientation, Pattern, Resources, Rule, Snapshot, Universe};
use life_io::{Expect, FileType};

use self::steps::{Step, Steps};
use crate::destination::{Destination, FORMAT_HELP};
use crate::monitor::Monitor;
use crate::output;
use crate::resources::ResourceArgs;
use crate::source::{self, SourceArgs};

const EXAMPLES: &str = "\
Examples:
  life transform gosper --rotate 90 --move 100,0 -o turned.rle
  life transform acorn --advance 5206 --crop -50,50,-50,50
  life transform glider --flip x --move 20,0 --add glider | life census -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    steps: Steps,

    #[command(flatten)]
    source: SourceArgs,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,

    #[arg(long, help = FORMAT_HELP, help_heading = "Output")]
    format: Option<FileType>,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let resources = Resources::new(args.resources.options());
    let reader = args.source.reader(&resources.options())?;
    let mut source = args.source.load(&reader)?;
    let options = life_io::SaveOptions { file_type: args.format, force: args.source.force(), other_inputs: &[] };
    let destination = Destination::new(args.output.as_deref().unwrap_or(Path::new("-")), &source, options)?;
    let mut snapshot = source.snapshot.clone();
    source.snapshot = Snapshot::default();
    for step in &args.steps.0 {
        let warnings = apply(step, &mut snapshot, &reader, &resources).context(source.origin.name.clone())?;
        warnings.iter().for_each(output::warn);
    }
    source.snapshot = snapshot;
    source.camera = None;
    destination.write(&source)
}

/// A warning, if the turn or flip is no symmetry of a hexagonal rule.
pub fn asymmetry(rule: &Rule, orientation: Orientation) -> Option<String> {
    use Orientation::{FlipX, FlipY, Rotate90, Rotate270};
    let breaks_hexagons = rule.is_hexagonal() && matches!(orientation, Rotate90 | Rotate270 | FlipX | FlipY);
    breaks_hexagons.then(|| "a quarter turn or a flip of x or y changes which hexagons are neighbors".to_owned())
}

/// Brings cells that are off a bounded grid in across its edges, where the grid allows that.
fn wrapped(pattern: Pattern, rule: &Rule, memory: u64) -> Result<Pattern> {
    let Some(grid) = rule.grid() else { return Ok(pattern) };
    Ok(grid.wrap(&pattern, memory)?.unwrap_or(pattern))
}

/// Takes one step, and gives its warnings.
fn apply(step: &Step, snapshot: &mut Snapshot, reader: &life_io::Reader, resources: &Resources) -> Result<Vec<String>> {
    let Snapshot { pattern, rule, .. } = &*snapshot;
    let memory = resources.options().memory;
    let mut warnings = Vec::new();
    snapshot.pattern = match step {
        Step::Crop(bounds) => pattern.clipped(bounds),
        Step::Move { dx, dy } => wrapped(pattern.translated(dx, dy, memory)?, rule, memory)?,
        Step::Orient(orientation) => {
            warnings.extend(asymmetry(rule, *orientation));
            wrapped(pattern.oriented(*orientation, memory)?, rule, memory)?
        }
        Step::Add(path) => {
            let reader = life_io::Reader { assumed_rule: Some(rule.clone()), ..reader.after(rule) };
            let added = source::open(source::named(path, Expect::Any), &reader)?;
            let cells = &added.snapshot;
            let (own, theirs) = (rule.base().with_grid(None), cells.rule.base().with_grid(None));
            // A pattern that names no rule has Conway's.
            if theirs != own && theirs != Rule::LIFE {
                warnings
                    .push(format!("{}: its rule is {theirs}, but its cells were added under {own}", added.origin.name));
            }
            let changed = cells.losses_under(rule).states;
            if !changed.is_zero() {
                warnings.push(format!("cells in states that {rule} lacks were given state 1: {changed}"));
            }
            pattern.union(&wrapped(rule.convert_states(&cells.rule, &cells.pattern), rule, memory)?, memory)?
        }
        Step::Advance(generations) => {
            let (mut universe, mut monitor) = (Universe::new(snapshot.clone(), resources), Monitor::start());
            universe.advance(generations, &monitor.control())?;
            snapshot.generation = universe.generation();
            universe.pattern()
        }
    };
    if let Some(inside) = snapshot.rule.grid().and_then(|grid| grid.clip(&snapshot.pattern)) {
        let dropped = snapshot.pattern.population() - inside.population();
        warnings.push(format!("live cells outside the bounded grid were dropped: {dropped}"));
        snapshot.pattern = inside;
    }
    Ok(warnings)
}
