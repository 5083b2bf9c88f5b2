//! Opens the viewer, and gives it the files, formats and library that it asks for.

mod host;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use life_core::search::Haul;
use life_core::{Bounds, Options, Session};
use life_io::collection::{self, Collection};
use life_io::source::{RuleChange, Seed, Source};
use life_io::{AutosaveError, Autosaves, Reader};
use life_tui::{Graphics, Opened};

use self::host::{Files, with_gallery};
use crate::settings::Settings;
use crate::source::{SourceArgs, claim_standard_input};
use crate::{output, signals};

/// The signals that have names are numbered below this.
const STANDARD_SIGNALS: i32 = 32;

#[derive(Debug, Default, clap::Args)]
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

/// Whether standard output is a terminal that the viewer can draw on.
pub fn has_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Whether a user's keys reach this process. A job in the background would be stopped for reading them.
pub fn has_keyboard() -> bool {
    #[cfg(unix)]
    return rustix::termios::tcgetpgrp(io::stdin()) == Ok(rustix::process::getpgrp());
    #[cfg(not(unix))]
    io::stdin().is_terminal()
}

pub fn newest_autosave(memory: u64) -> Result<Session> {
    Autosaves::in_state_folder().newest(memory).map_err(|error| match error {
        _ if error.is_out_of_memory() => anyhow!("{error}; allow more with --memory"),
        AutosaveError::NotResumed { .. } => anyhow!("{error}; for an earlier autosave, run `life` and press O"),
        _ => error.into(),
    })
}

/// Shows the pattern, the folder or the gallery that the flags name.
pub fn show_source(args: &Args, flags: &SourceArgs, user: &Settings, options: Options, loader: Reader) -> Result<()> {
    let source = flags.source()?;
    let opened = match source.folder() {
        Some(folder) => {
            let loader = loader.within(folder);
            host::open_first(collection::files_in(folder), folder, |file| Ok(with_gallery(loader.browse(file)?)))?
        }
        None => {
            claim_standard_input(&source)?;
            with_gallery(Reader { nth: flags.nth(), ..loader.clone() }.browse(source.clone())?)
        }
    };
    let document = &opened.session.document;
    document.origin.warnings.iter().for_each(output::warn);
    let mut settings = viewer_settings(args, user, options);
    settings.region = flags.square(&document.snapshot.rule).map(Bounds::square);
    settings.shows_gallery = opened.gallery.is_some() && opened.listing.is_none() && flags.nth().is_none();
    run(opened, settings, &source, user, loader)
}

pub fn resume(args: &Args, user: &Settings, options: Options, loader: Reader) -> Result<()> {
    let settings = life_tui::Settings { paused: true, ..viewer_settings(args, user, options) };
    run(newest_autosave(options.memory)?.into(), settings, &Source::Default, user, loader)
}

/// Shows the gallery of a search that has just ended. The `loader` has its rule.
pub fn show_haul(haul: &Haul, options: Options, loader: Reader) -> Result<()> {
    // Damaged settings have had their warning, and must not cost a haul that is saved nowhere.
    let user = Settings::default().with_files().unwrap_or_default();
    let (soup, gallery) = loader.browse_haul(haul, "Search")?;
    let settings = life_tui::Settings { shows_gallery: true, ..viewer_settings(&Args::default(), &user, options) };
    run(with_gallery((soup, Some(gallery))), settings, &Source::Default, &user, loader)
}

fn run(
    opened: Opened,
    mut settings: life_tui::Settings,
    source: &Source,
    user: &Settings,
    loader: Reader,
) -> Result<()> {
    settings.paused |= settings.shows_gallery;
    settings.listing = opened.listing;
    settings.gallery = opened.gallery;
    let missing = user.pattern_folders.iter().filter(|folder| !folder.is_dir());
    settings.warnings.extend(missing.map(|folder| format!("pattern_folders: {} is not a folder", folder.display())));
    let first_folder = source.folder().map(Path::to_owned);
    let own_folders = [first_folder.as_slice(), &user.pattern_folders].concat();
    let collection = Mutex::new(Collection::with_gollys(&own_folders));
    let autosaves = Autosaves::in_state_folder();
    let last_seed = Mutex::new(if let Source::Soup(seed) = source { seed.clone() } else { Seed::before_random() });
    let reader = Reader { change: RuleChange::default(), ..loader.clone() };
    view(opened.session, &settings, Files { autosaves, reader, loader, last_seed, first_folder, collection })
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
