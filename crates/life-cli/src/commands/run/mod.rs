//! `life run`: advances a pattern, reports on it and saves it.

mod printer;
mod runner;

use std::io;
use std::mem::{self, ManuallyDrop};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueHint;
use life_core::{Document, Error, Int, Resources, Universe};
use life_io::{FileType, SaveOptions};
use printer::{Printer, Style};
use runner::Runner;

use crate::destination::{Destination, FORMAT_HELP};
use crate::exit::BadUsage;
use crate::resources::ResourceArgs;
use crate::signals::Deferral;
use crate::source::SourceArgs;

const EXAMPLES: &str = "\
Examples:
  life run acorn -n 5206
  life run gun.rle -n 2^60 -o far.mc --json
  life run --random -s 256 --seed 1 -n 1,000 --every 100";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How far to advance from the pattern's own generation, like 1000, 1e6, 2^40 or 1,000,000
    #[arg(short = 'n', long, default_value = "0", value_parser = Int::parse_count, allow_negative_numbers = true)]
    generations: Int,

    #[command(flatten)]
    source: SourceArgs,

    /// Save the last generation in this file, or - for standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,

    #[arg(long, help = FORMAT_HELP, requires = "output", help_heading = "Output")]
    format: Option<FileType>,

    /// Report as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Report every N generations as the run goes: as CSV, or with --json as JSON Lines
    #[arg(long, value_name = "N", value_parser = parse_interval, help_heading = "Output")]
    every: Option<Int>,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    fn destination(&self, input: &Document) -> Result<Option<Destination<'_>>> {
        let Some(path) = &self.output else { return Ok(None) };
        let options = SaveOptions { file_type: self.format, force: self.source.force(), other_inputs: &[] };
        let destination = Destination::new(path, input, options)?;
        let clash = "`-o -` leaves no room on standard output for --json or --every; name a file to write";
        ensure!(!destination.is_standard_output() || self.style() == Style::Prose, BadUsage(clash.to_owned()));
        Ok(Some(destination))
    }

    fn style(&self) -> Style {
        match (self.json, &self.every) {
            (true, _) => Style::Json,
            (false, Some(_)) => Style::Csv,
            (false, None) => Style::Prose,
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let options = args.resources.options();
    let mut source = args.source.load(&args.source.reader(&options)?)?;
    let destination = args.destination(&source)?;
    // The process ends with this function, and the system frees a large universe much faster than dropping it would.
    let mut universe = ManuallyDrop::new(Universe::new(mem::take(&mut source.snapshot), &Resources::new(options)));

    // A first signal must not cut short the save, even of a run that had reached its end.
    let _deferral = destination.is_some().then(Deferral::begin);
    let mut printer = Printer::new(args.style());
    let Ending { outcome, printed } = advance(&mut universe, args, &mut printer);
    let saved = destination.as_ref().map(|destination| save(&universe, &source, destination));
    if let Err(error) = outcome {
        let fate = match saved.zip(destination) {
            None => String::new(),
            Some((Ok(()), destination)) => format!(", saved in {destination}"),
            Some((Err(failure), _)) => format!(", not saved ({failure})"),
        };
        let stopped = format!("{}: stopped at generation {}{fate}", source.origin.name, universe.generation());
        // After a save, the word "cancelled" would seem to be about that.
        return if error == Error::Cancelled { Err(anyhow!(stopped)) } else { Err(error).context(stopped) };
    }
    // A result that took hours is worth printing even if it could not be saved.
    let has_room = !destination.is_some_and(|to| to.is_standard_output());
    let printed = printed.and_then(|()| if has_room { printer.print(&universe) } else { Ok(()) });
    saved.transpose()?;
    Ok(printed?)
}

struct Ending {
    /// Why the universe stopped early, if it did.
    outcome: Result<(), Error>,
    /// Why the reports stopped early, if they did.
    printed: io::Result<()>,
}

/// Advances to the last generation, reporting those before it that `--every` asks for.
fn advance(universe: &mut Universe, args: &Args, printer: &mut Printer) -> Ending {
    let mut runner = Runner::start(universe, &args.generations);
    let mut remaining = args.generations.clone();
    let mut ending = Ending { outcome: Ok(()), printed: Ok(()) };
    while !remaining.is_zero() && ending.outcome.is_ok() {
        let mut generations = remaining.clone();
        if let Some(every) = &args.every {
            runner.make_way();
            ending.printed = printer.print(universe);
            match ending.printed {
                Ok(()) => generations = generations.min(every.clone()),
                // Nobody reads the reports any more, but the file is still wanted.
                Err(_) if args.output.is_some() || runner.is_interrupted() => {}
                Err(_) => break,
            }
        }
        ending.outcome = runner.advance(universe, &generations);
        remaining -= generations;
    }
    ending
}

fn save(universe: &Universe, source: &Document, destination: &Destination) -> Result<()> {
    destination.write_or_rescue(&Document { snapshot: universe.snapshot(), ..source.clone() })
}

fn parse_interval(text: &str) -> Result<Int, String> {
    let interval = Int::parse_count(text).map_err(|error| error.to_string())?;
    if interval.is_zero() { Err("expected at least 1".to_owned()) } else { Ok(interval) }
}
