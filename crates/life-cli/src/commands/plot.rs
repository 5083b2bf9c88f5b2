//! `life plot`: draws population against generation.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueHint;
use life_core::analysis::Span;
use life_core::theme::Theme;
use life_core::{Int, Resources, printable};
use life_io::image::Plot;

use super::render;
use crate::monitor::Monitor;
use crate::output;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::values::{one_of, themes};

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
    let resources = Resources::new(args.resources.options());
    let source = args.source.load(&args.source.reader(&resources.options())?)?;
    let plot = Plot {
        log_generations: args.log || args.log_x,
        log_populations: args.log || args.log_y,
        theme: args.theme,
        force: args.source.force(),
    };
    let saved = plot.save(&args.output, &source, &args.generations, &resources, &Monitor::start().control());
    let populations = saved.map_err(|error| render::explain(error, &args.output, &source))?;

    let (file, first) = (printable(args.output.display()), populations.first());
    let Span { generation: last, least, most } = populations.whole();
    let stopped = || format!("{}: stopped after generation {last}, plotted in {file}", source.origin.name);
    populations.stopped.map_or(Ok(()), Err).with_context(stopped)?;
    let samples = populations.samples;
    let noun = if samples == 1 { "sample" } else { "samples" };
    let caveat = if populations.is_sampled() { " in those sampled" } else { "" };
    Ok(output::line(format_args!(
        "{file}: {samples} {noun} of generations {first} to {last}, population {least} to {most}{caveat}"
    ))?)
}
