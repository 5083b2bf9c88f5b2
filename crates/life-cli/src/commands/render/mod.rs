//! `life render`: draws a generation as a PNG or an SVG, or a range of them as a looping GIF.

mod animation;
mod style;

use std::path::PathBuf;

use animation::AnimationArgs;
use anyhow::{Context, Result, bail};
use clap::ValueHint;
use life_core::{Int, Resources, Snapshot, Universe};
use life_io::image::{self, Saved, Scale, Style};
use style::StyleArgs;
pub use style::parse_region;

use crate::exit::BadUsage;
use crate::monitor::Monitor;
use crate::output;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;

const GIF_SCALE: Scale = Scale::Fit(800);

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

#[derive(Clone, Copy)]
enum Kind {
    Png,
    Svg,
    Gif,
}

impl Args {
    fn style(&self, usual: Scale, shown: &Snapshot) -> Style {
        self.style.style(usual, self.source.square_to_draw(&shown.rule), shown)
    }

    fn kind(&self) -> Result<Kind, BadUsage> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("gif") => Ok(Kind::Gif),
            Some("png" | "svg") if self.animation != AnimationArgs::default() => {
                Err(BadUsage("a PNG or SVG shows one generation; --frames, --step and --delay need a .gif".to_owned()))
            }
            Some("png") => Ok(Kind::Png),
            Some("svg") => Ok(Kind::Svg),
            _ => Err(BadUsage(format!("{}: expected a name that ends in .png, .svg or .gif", self.output.display()))),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let kind = args.kind()?;
    life_io::check_writable(&args.output)?;
    let resources = Resources::new(args.resources.options());
    let source = args.source.load(&args.source.reader(&resources.options())?)?;
    let mut monitor = Monitor::start();
    let mut universe = Universe::new(source.snapshot.clone(), &resources);
    universe.advance(&args.generations, &monitor.control()).context(source.origin.name.clone())?;
    // The engine's memory is let go of, since the frames of a GIF will need it.
    let shown = universe.snapshot();
    drop(universe);
    let (style, generation) = (args.style(Scale::default(), &shown), format!("generation {}", shown.generation));
    let drawn = match kind {
        Kind::Png => image::save_png(&args.output, &shown.pattern, &style).map(|saved| (saved, generation)),
        Kind::Svg => image::save_svg(&args.output, &shown.pattern, &style).map(|saved| (saved, generation)),
        Kind::Gif => save_gif(args, shown, &resources, &mut monitor),
    };
    monitor.erase();
    match drawn {
        Ok((saved, contents)) => {
            Ok(output::line(format_args!("{}: {contents}, {}", args.output.display(), size(saved)))?)
        }
        Err(image::Error::Universe(error)) => Err(error).context(source.origin.name),
        Err(error) => bail!(error),
    }
}

fn save_gif(
    args: &Args,
    mut start: Snapshot,
    resources: &Resources,
    monitor: &mut Monitor,
) -> Result<(Saved, String), image::Error> {
    let (mut style, asked) = (args.style(GIF_SCALE, &start), start.generation.clone());
    let (animation, is_seamless) = args.animation.animation(&mut start, &mut style, resources, monitor)?;
    let frames = animation.frames;
    let mut contents = format!("{frames} frame{}", if frames == 1 { "" } else { "s" });
    if is_seamless {
        contents += " in a seamless loop";
    }
    if start.generation != asked {
        contents += &format!(" from generation {}", start.generation);
    }
    let start = Universe::new(start, resources);
    let control = &monitor.control();
    Ok((image::save_gif(&args.output, &start, resources.options(), &animation, &style, control)?, contents))
}

fn size(Saved { width, height, scale, strips, insets, .. }: Saved) -> String {
    let scale = match scale {
        Scale::Shrink(power @ ..=20) => format!("1/{}", 1 << power),
        Scale::Shrink(power) => format!("1/2^{power}"),
        Scale::Magnify(pixels) => pixels.to_string(),
        _ => "fit".to_owned(),
    };
    let extras = match (strips, insets) {
        (2.., _) => format!(", cut into {strips} strips"),
        (_, 1..) => ", with detail magnified in insets".to_owned(),
        _ => String::new(),
    };
    format!("{width}x{height} pixels at scale {scale}{extras}")
}
