//! `life transform`: crops, turns, flips, moves, advances, rewinds and combines patterns.

mod steps;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::ValueHint;
use life_core::{Resources, Step, StepError};
use life_io::{Expect, FileType, Reader, SaveOptions, advice};

use self::steps::{Flag, Steps};
use crate::destination::{Destination, FORMAT_HELP};
use crate::monitor::Monitor;
use crate::resources::ResourceArgs;
use crate::source::{self, SourceArgs};

const EXAMPLES: &str = "\
Examples:
  life transform gosper --rotate 90 --move 100,0 -o turned.rle
  life transform acorn --advance 5206 --crop -50,50,-50,50
  life transform glider --move -11,16 --add snark --rewind 100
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
    let source = args.source.load(&reader)?;
    let rule = &source.snapshot.rule;
    let reader = Reader { assumed_rule: Some(rule.clone()), ..reader.after(rule) };
    let (mut steps, mut added) = (Vec::new(), Vec::new());
    for flag in &args.steps.0 {
        match flag {
            Flag::Step(step) => steps.push(step.clone()),
            Flag::Add(word) => {
                let document = source::open(source::named(word, Expect::Any), &reader)?;
                steps.push(Step::Add(document.snapshot.clone()));
                added.push(document);
            }
        }
    }
    let options = SaveOptions { file_type: args.format, force: args.source.force(), other_inputs: &added };
    let destination = Destination::new(args.output.as_deref().unwrap_or(Path::new("-")), &source, options)?;

    let name = source.origin.name.clone();
    let result = source.transformed(&steps, options.force, &resources, &Monitor::start().control());
    let result = result.map_err(|error| match error {
        StepError::Failed(error) => error.into(),
        refusal => anyhow!(advice::for_step(&refusal)),
    });
    destination.write(&result.context(name)?)
}
