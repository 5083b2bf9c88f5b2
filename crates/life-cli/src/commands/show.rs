//! `life` with no command: shows a pattern in the viewer or, where that is asked for or all that would work, as text.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use super::plain;
use super::view::{self, Start};
use crate::resources::ResourceArgs;
use crate::settings::Settings;
use crate::source::SourceArgs;
use crate::{output, signals};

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
    let is_plain =
        args.plain || !io::stdout().is_terminal() || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let (source, origin) = if args.resume {
        let (source, session) = view::newest_autosave(options.memory)?;
        (source, Start::Resumed(Box::new(session)))
    } else if let Some(folder) = args.source.source()?.folder() {
        let name = folder.display();
        ensure!(
            !is_plain,
            "{name}: only the viewer opens a folder, and it needs a terminal; `life info` lists a folder's patterns"
        );
        let (source, listing) = view::first_in_folder(folder, &reader)?;
        source.origin.warnings.iter().for_each(output::warn);
        (source, Start::Folder(folder.to_owned(), listing))
    } else {
        (args.source.load(&reader)?, Start::Source)
    };
    let square = args.source.square(&source.snapshot.rule).filter(|_| !args.resume);
    if is_plain {
        signals::install()?;
        plain::run(&source, square, &settings, options)
    } else {
        view::run(&args.view, source, origin, &settings, options, reader, &args.source)
    }
}
