//! Opens the viewer, and gives it the files, formats and library that it asks for.

mod host;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use life_core::{Bounds, Document, Options, Session};
use life_io::collection::{self, Collection};
use life_io::source::{RuleChange, Seed, Source};
use life_io::{AutosaveError, Autosaves, Reader};
use life_tui::{Graphics, Listing};

use self::host::Files;
use crate::settings::Settings;
use crate::source::SourceArgs;
use crate::{output, signals};

/// The signals that have names are numbered below this.
const STANDARD_SIGNALS: i32 = 32;

#[derive(Debug, clap::Args)]
#[group(id = "view")]
#[command(next_help_heading = "Display")]
pub struct Args {
    /// Wait for a key before running
    #[arg(long)]
    paused: bool,

    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

/// How the viewer came by its first pattern.
pub enum Start {
    Source,
    Resumed(Box<Session>),
    Folder(PathBuf, Listing),
}

/// The first pattern in a folder, and the files that it is one of.
pub fn first_in_folder(folder: &Path, loader: &Reader) -> Result<(Document, Listing)> {
    let loader = loader.within(folder);
    let open = |file: &Path| Ok(loader.open(file)?.into());
    let (session, listing) = host::open_first(collection::files_in(folder), folder, open)?;
    Ok((session.document, listing))
}

/// The newest autosave, as a pattern and with its past.
pub fn newest_autosave(memory: u64) -> Result<(Document, Session)> {
    let session = Autosaves::in_state_folder().newest(memory).map_err(|error| match error {
        _ if error.is_out_of_memory() => anyhow!("{error}; allow more with --memory"),
        AutosaveError::NotResumed { .. } => anyhow!("{error}; for an earlier autosave, run `life` and press O"),
        _ => error.into(),
    })?;
    Ok((session.document.clone().called("the autosave"), session))
}

/// Shows `source`, or the session that it was resumed from.
pub fn run(
    args: &Args,
    source: Document,
    origin: Start,
    user: &Settings,
    options: Options,
    loader: Reader,
    flags: &SourceArgs,
) -> Result<()> {
    let mut settings = viewer_settings(args, user, options);
    let (resumed, first_folder) = match origin {
        Start::Source => (None, None),
        Start::Resumed(session) => (Some(*session), None),
        Start::Folder(folder, listing) => {
            settings.listing = Some(listing);
            (None, Some(folder))
        }
    };
    settings.region = flags.square(&source.snapshot.rule).filter(|_| resumed.is_none()).map(Bounds::square);
    settings.paused |= resumed.is_some();
    let session = resumed.unwrap_or_else(|| source.into());
    let missing = user.pattern_folders.iter().filter(|folder| !folder.is_dir());
    settings.warnings.extend(missing.map(|folder| format!("pattern_folders: {} is not a folder", folder.display())));
    let own_folders = [first_folder.as_slice(), &user.pattern_folders].concat();
    let collection = Mutex::new(Collection::with_gollys(&own_folders));
    let autosaves = Autosaves::in_state_folder();
    let last_seed = Mutex::new(if let Source::Soup(seed) = flags.source()? { seed } else { Seed::before_random() });
    let loader = Reader { nth: None, ..loader };
    let reader = Reader { change: RuleChange::default(), ..loader.clone() };
    view(session, &settings, Files { autosaves, reader, loader, last_seed, first_folder, collection })
}

fn viewer_settings(args: &Args, user: &Settings, options: Options) -> life_tui::Settings {
    let terminal = std::env::var("TERM").unwrap_or_default();
    let mut warnings = Vec::new();
    life_tui::Settings {
        tick: user.tick(),
        display_limit: user.display_limit(),
        theme: user.theme(),
        paused: args.paused,
        ascii: args.ascii,
        color: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        true_color: std::env::var_os("COLORTERM").is_some_and(|value| value == "truecolor" || value == "24bit"),
        linux_console: terminal.starts_with("linux"),
        graphics: graphics_in(&terminal, user.graphics(), &mut warnings),
        warnings,
        options,
        ignored_signals: (1..STANDARD_SIGNALS).filter(|&signal| signals::is_ignored(signal)).collect(),
        seed: RandomState::new().hash_one(()),
        ..life_tui::Settings::default()
    }
}

/// A multiplexer takes a kitty command for a window title, and tmux and Zellij claim sixel whatever their terminal has.
fn graphics_in(terminal: &str, wanted: Graphics, warnings: &mut Vec<String>) -> Graphics {
    let is_named_so = ["screen", "tmux"].iter().any(|name| terminal.starts_with(name));
    let is_multiplexed = is_named_so || ["TMUX", "STY", "ZELLIJ"].iter().any(|name| std::env::var_os(name).is_some());
    match wanted {
        Graphics::Auto if is_multiplexed => Graphics::Off,
        Graphics::Kitty if is_named_so => {
            warnings.push("kitty graphics do not pass through tmux or screen".into());
            Graphics::Off
        }
        _ => wanted,
    }
}

fn view(session: Session, settings: &life_tui::Settings, files: Files) -> Result<()> {
    let ending = life_tui::run(session, settings, Arc::new(files)).context("cannot use the terminal; try --plain")?;
    ensure!(ending.failures.is_empty(), ending.failures.join("; "));
    output::notice("autosaved", "`life --resume` continues from here");
    // Whoever sent a signal expects to see the process die of it.
    ending.signal.map_or(Ok(()), |signal| signals::die_of(signal))
}
