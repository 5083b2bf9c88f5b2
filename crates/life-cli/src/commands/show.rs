//! `life` with no command: shows a pattern in the viewer or, where that is asked for or all that would work, as text.

use anyhow::{Result, bail};
use life_core::Options;
use life_io::Reader;

use super::{plain, view};
use crate::resources::ResourceArgs;
use crate::settings::Settings;
use crate::signals;
use crate::source::SourceArgs;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Continue from the newest autosave, paused
    #[arg(long, group = "origin", conflicts_with_all = ["rule", "wrap", "nth"], help_heading = "Source")]
    resume: bool,

    /// Print generations as text, one for each Enter; the default when output is not a terminal
    #[arg(long, help_heading = "Display")]
    plain: bool,

    #[command(flatten)]
    view: view::Args,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (settings, options) = (args.settings.with_files()?, args.resources.options());
    let reader = args.source.reader_with(&options, &settings.rule_folders)?;
    if args.plain || !view::has_screen() {
        show_as_text(args, &settings, options, &reader)
    } else if args.resume {
        view::resume(&args.view, &settings, options, reader)
    } else {
        view::show_source(&args.view, &args.source, &settings, options, reader)
    }
}

fn show_as_text(args: &Args, settings: &Settings, options: Options, reader: &Reader) -> Result<()> {
    let source = if args.resume {
        view::newest_autosave(options.memory)?.document.called("the autosave")
    } else if let Some(folder) = args.source.source()?.folder() {
        let name = folder.display();
        bail!("{name}: only the viewer opens a folder, and it needs a terminal; `life info` lists a folder's patterns");
    } else {
        args.source.load(reader)?
    };
    let square = args.source.square(&source.snapshot.rule).filter(|_| !args.resume);
    signals::install()?;
    plain::run(&source, square, settings, options)
}
