//! `life plot`: draws population against generation.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use life_core::{Error, Int, Resources, Universe};
use life_io::image::{Plot, Theme};

use crate::exit::BadUsage;
use crate::monitor::Monitor;
use crate::names::{one_of, themes};
use crate::output;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;

/// A plot has between 2 to this power and twice as many samples, which is one or two for each pixel.
const SAMPLE_BITS: u64 = 10;

const EXAMPLES: &str = "\
Examples:
  life plot acorn -n 6000 -o acorn.png
  life plot gosper -n 1e18 --log -o gun.svg";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The image to write: FILE.png or FILE.svg
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// How far to advance, like 1000, 1e6 or 2^40
    #[arg(short = 'n', long, default_value = "1000", value_parser = Int::parse_count, allow_negative_numbers = true)]
    generations: Int,

    /// Make both axes logarithmic
    #[arg(long, help_heading = "Image")]
    log: bool,

    /// Make the axis of generations logarithmic
    #[arg(long, help_heading = "Image")]
    log_x: bool,

    /// Make the axis of populations logarithmic
    #[arg(long, help_heading = "Image")]
    log_y: bool,

    /// The colors
    #[arg(long, default_value = "dark", ignore_case = true, value_parser = one_of(themes()), help_heading = "Image")]
    theme: Theme,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let has_extension =
        |wanted| args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    let wrong_name = format!("{}: expected a name that ends in .png or .svg", args.output.display());
    ensure!(has_extension("png") || has_extension("svg"), BadUsage(wrong_name));
    life_io::check_writable(&args.output)?;
    let options = args.resources.options();
    let source = args.source.load(&args.source.reader(&options)?)?;

    let mut plot = Plot::default();
    let name = source.about.name.as_deref().unwrap_or(&source.origin.name);
    plot.title = format!("{name}, {}", source.snapshot.rule.base());
    plot.log_generations = args.log || args.log_x;
    plot.log_populations = args.log || args.log_y;
    plot.theme = args.theme;
    let outcome =
        sample(&mut Universe::new(source.snapshot.clone(), &Resources::new(options)), &args.generations, &mut plot);

    // What was reached before an interruption or a limit is worth drawing.
    if has_extension("svg") { plot.save_svg(&args.output) } else { plot.save_png(&args.output) }?;
    let (first, last) = (&plot.samples[0].0, &plot.samples[plot.samples.len() - 1].0);
    let file = args.output.display();
    outcome.with_context(|| format!("{}: stopped after generation {last}, plotted in {file}", source.origin.name))?;
    let populations = plot.samples.iter().map(|(_, population)| population);
    let (least, most) = (populations.clone().min().unwrap_or(first), populations.max().unwrap_or(first));
    let samples = plot.samples.len();
    let noun = if samples == 1 { "sample" } else { "samples" };
    Ok(output::line(format_args!(
        "{file}: {samples} {noun} of generations {first} to {last}, population {least} to {most}"
    ))?)
}

/// Adds the present generation to the plot, and then samples of those to come.
fn sample(universe: &mut Universe, generations: &Int, plot: &mut Plot) -> Result<(), Error> {
    let mut monitor = Monitor::start();
    let mut done = Int::from(0);
    loop {
        plot.samples.push((universe.generation(), universe.live_population()));
        if done == *generations {
            return Ok(());
        }
        let step = step(&done, generations, plot.log_generations).min(generations - &done);
        // A short advance never checks its control.
        if monitor.poll(|| format!("generation {}", universe.generation())).is_break() {
            return Err(Error::Cancelled);
        }
        universe.advance(&step, &monitor.control())?;
        done += step;
    }
}

/// The generations from one sample to the next: a power of two, which HashLife takes in one step.
fn step(done: &Int, total: &Int, is_logarithmic: bool) -> Int {
    // On a logarithmic axis, each doubling of the generation gets an equal share of the samples.
    let bits_per_doubling = SAMPLE_BITS.saturating_sub(total.bits().max(1).ilog2().into());
    let power = match is_logarithmic {
        true => done.bits().saturating_sub(1 + bits_per_doubling),
        false => total.bits().saturating_sub(1 + SAMPLE_BITS),
    };
    Int::from(1) << power as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_gets_a_few_thousand_samples_at_most_and_a_short_one_every_generation() {
        for (total, is_logarithmic, expected) in [
            ("2000", false, 2000..2001),
            ("1e18", false, 1024..2049),
            ("1e18", true, 900..2049),
            ("2^1000", true, 900..2049),
        ] {
            let total = Int::parse_count(total).unwrap();
            let next = |done: &Int| Some(done + step(done, &total, is_logarithmic));
            let samples = std::iter::successors(Some(Int::from(0)), next).take_while(|done| *done < total).count();
            assert!(expected.contains(&samples), "{samples} for {total}");
        }
    }
}
