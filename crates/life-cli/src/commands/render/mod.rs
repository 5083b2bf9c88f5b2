//! `life render`: draws a generation as a PNG or an SVG, or a range of them as a looping GIF.

mod style;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueHint;
use life_core::{Document, Int, Resources, Universe, printable};
use life_io::image::{self, Animation, Drawn, Renderer, Scale};
use style::StyleArgs;
pub use style::parse_region;

use crate::exit::BadUsage;
use crate::monitor::Monitor;
use crate::output;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;

const EXAMPLES: &str = "\
Examples:
  life render acorn -n 5206 -o acorn.png --region -150,150,-100,100
  life render pulsar -o pulsar.gif --theme light
  life render r-pentomino -o r.gif --frames 200 --step 2 --label";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The image to write: FILE.png, FILE.svg or FILE.gif
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// How far to advance before drawing, like 1000, 1e6 or 2^40
    #[arg(short = 'n', long, default_value = "0", value_parser = Int::parse_count, allow_negative_numbers = true)]
    generations: Int,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    style: StyleArgs,

    #[command(flatten)]
    animation: AnimationArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "GIF")]
struct AnimationArgs {
    /// How many frames to draw [default: one seamless loop of an oscillator, spaceship or gun, or else 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,

    /// The generations from one frame to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = Int::parse_count)]
    step: Option<Int>,

    /// How long each frame shows, in milliseconds [default: 100]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(20..=600_000))]
    delay: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let resources = Resources::new(args.resources.options());
    let mut document = args.source.load(&args.source.reader(&resources.options())?)?;
    let AnimationArgs { frames, step, delay } = &args.animation;
    let renderer = Renderer {
        style: args.style.style(args.source.square_to_draw(&document.snapshot.rule)),
        animation: Animation { frames: *frames, step: step.clone(), delay: delay.map(Duration::from_millis) },
        force: args.source.force(),
    };
    renderer.check(&args.output, &document.origin).map_err(|error| explain(error, &args.output, &document))?;

    let mut monitor = Monitor::start();
    let mut universe = Universe::new(document.snapshot, &resources);
    universe.advance(&args.generations, &monitor.control()).context(document.origin.name.clone())?;
    document.snapshot = universe.snapshot();
    // The frames of a GIF will need the engine's memory.
    drop(universe);
    let saved = renderer.save(&args.output, &document, &resources, &monitor.control());
    monitor.erase();
    let drawn = saved.map_err(|error| explain(error, &args.output, &document))?;
    let contents = contents(&drawn, &document.snapshot.generation);
    Ok(output::line(format_args!("{}: {contents}, {}", printable(args.output.display()), size(&drawn)))?)
}

/// Names the file or the pattern that an error is about, and gives it its exit code.
pub fn explain(error: image::Error, path: &Path, document: &Document) -> anyhow::Error {
    match error {
        image::Error::UnknownExtension(_) | image::Error::NotAnimated => {
            BadUsage(format!("{}: {error}", path.display())).into()
        }
        image::Error::Universe(error) => anyhow::Error::from(error).context(document.origin.name.clone()),
        image::Error::File(error) => error.into(),
        other => other.into(),
    }
}

fn contents(Drawn { generation, frames, is_seamless, .. }: &Drawn, asked: &Int) -> String {
    let Some(frames) = *frames else { return format!("generation {generation}") };
    let noun = if frames == 1 { "frame" } else { "frames" };
    let seamless = if *is_seamless { " in a seamless loop" } else { "" };
    let start = if generation == asked { String::new() } else { format!(" from generation {generation}") };
    format!("{frames} {noun}{seamless}{start}")
}

fn size(&Drawn { width, height, scale, strips, insets, .. }: &Drawn) -> String {
    let scale = match scale {
        Scale::Shrink(power @ ..=20) => format!("1/{}", 1 << power),
        Scale::Shrink(power) => format!("1/2^{power}"),
        Scale::Magnify(pixels) => pixels.to_string(),
        Scale::Fit(_) => "fit".to_owned(),
    };
    let extras = match (strips, insets) {
        (2.., _) => format!(", cut into {strips} strips"),
        (_, 1..) => ", with detail magnified in insets".to_owned(),
        _ => String::new(),
    };
    format!("{width}x{height} pixels at scale {scale}{extras}")
}
