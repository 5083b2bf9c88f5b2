//! The jobs that move patterns in and out through the host.

use std::path::{Path, PathBuf};

use life_core::script::Script;
use life_core::theme::Theme;
use life_core::{Bounds, Document, Int, Rule, Snapshot};

use super::{CaptureJob, Clip, Confirmation, JobId, Opening, Outcome, Preview, Source};
use crate::collection::file_name;
use crate::notice::Notice;
use crate::numbers::{count, size};
use crate::rules::other_rule_warning;
use crate::view::{Point, Stamp};
use crate::{Gallery, Host, HostError, Listing, Opened, Target};

/// In base64 this is just under the 1 MiB at which tmux drops an escape sequence.
const CLIPBOARD_BYTES: usize = 750_000;

/// Keeps a huge pattern from being written out only to prove too long.
const CLIPBOARD_CELLS: u32 = 4_000_000;

pub fn open(host: &dyn Host, source: Source, opening: Opening, id: JobId) -> Outcome {
    let opened = match &source {
        Source::Typed(text) => host.open(text),
        Source::File(path) | Source::Autosave(path) => host.open_file(path),
        Source::NextSoup => host.next_soup().map(Opened::from),
        Source::Entry { gallery, index, is_alone: true } => Ok(gallery.entries[*index].document.clone().into()),
        Source::Entry { gallery, index, is_alone: false } => (gallery.open)(*index).map(Opened::from),
    };
    let mut opened = match opened {
        Ok(opened) => Box::new(opened),
        Err(error) => return Outcome::Failed { id, cause: error.to_string() },
    };
    let Document { snapshot, about, origin, .. } = &mut opened.session.document;
    let name = match (opened.listing.as_ref().and_then(Listing::present), source) {
        (Some(file), _) => file_name(file),
        (None, Source::NextSoup) => about.title(origin).unwrap_or("a soup").into(),
        (None, source) => source.name(),
    };
    let is_listed_at_once = opening == Opening::Paused && opened.listing.is_none();
    origin.warnings.extend(opened.gallery.as_deref().filter(|_| !is_listed_at_once).map(Gallery::reminder));
    Outcome::Opened { id, bounds: snapshot.pattern.bounds(), opened, name, opening }
}

pub fn preview(host: &dyn Host, file: &Path) -> Result<Box<Preview>, String> {
    let document = host.preview(file).map_err(|error| error.to_string())?;
    let Snapshot { pattern, rule, .. } = &document.snapshot;
    let cells = count(&document.snapshot.without_overlay().pattern.population(), "cell");
    let bounds = pattern.bounds();
    let facts = [Some(cells), bounds.as_ref().map(size), Some(rule.to_string())];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    Ok(Box::new(Preview { facts, prose: Script::of(&document.about.comments).prose, bounds, document }))
}

pub fn save(host: &dyn Host, document: Document, target: Target, selection: Option<Bounds>) -> Outcome {
    // The name, notes and camera describe the whole, so a selection is saved without them.
    let document = match &selection {
        Some(bounds) => {
            let snapshot = Snapshot { pattern: document.snapshot.pattern.clipped(bounds), ..document.snapshot };
            Document { snapshot, origin: document.origin, ..Document::default() }
        }
        None => document,
    };
    written(host.save(&document, &target), |target| CaptureJob::Save { target, selection })
}

pub fn export(host: &dyn Host, document: &Document, target: Target, region: Bounds, theme: Theme) -> Outcome {
    let result = host.save_picture(&document.snapshot, &region, theme, &target).map(|path| (path, Vec::new()));
    written(result, |target| CaptureJob::Export { target, region, theme })
}

fn written(result: Result<(PathBuf, Vec<String>), HostError>, retry: impl FnOnce(Target) -> CaptureJob) -> Outcome {
    let objection = match result {
        Ok((path, warnings)) => {
            return Outcome::Written(Notice::with_warnings(format!("Saved {}", path.display()), &warnings));
        }
        Err(objection) => objection,
    };
    let target = match &objection {
        HostError::Exists(path) => Target::Replace(path.clone()),
        HostError::WouldLose { path, .. } => Target::Forced(path.clone()),
        HostError::Failed(cause) => return Outcome::Written(Notice::error(format!("Not saved: {cause}"))),
    };
    Outcome::Unconfirmed(Confirmation { objection, job: retry(target) })
}

pub fn copy(host: &dyn Host, cells: Snapshot, memory: u64) -> Clip {
    let stamp = Stamp::lift(cells.pattern.clone(), cells.rule.clone());
    if stamp.pattern.is_empty() {
        return Clip { stamp: None, rle: None, notice: Notice::info("There are no live cells to copy") };
    }
    let rle = clipboard_text(host, cells, &stamp, memory);
    let cells = count(&stamp.pattern.population(), "cell");
    let notice = match rle {
        Some(_) => Notice::info(format!("Copied {cells} as RLE. P pastes here; Y saves to a file")),
        None => {
            Notice::warning(format!("Copied {cells}, too large for the clipboard. P pastes here; Y saves to a file"))
        }
    };
    Clip { stamp: Some(stamp), rle, notice }
}

fn clipboard_text(host: &dyn Host, cells: Snapshot, stamp: &Stamp, memory: u64) -> Option<String> {
    if stamp.pattern.population() > Int::from(CLIPBOARD_CELLS) {
        return None;
    }
    // Far from the origin, the cells would have coordinates that RLE cannot hold.
    let pattern = stamp.moved_to(Point::default()).placed(memory).ok()?;
    // Under B0 the generation says which background the cells differ from.
    let generation = if cells.rule.has_b0() { cells.generation } else { Int::default() };
    host.rle(Snapshot { pattern, generation, rule: cells.rule }).ok().filter(|rle| rle.len() <= CLIPBOARD_BYTES)
}

pub fn parse(host: &dyn Host, text: &str, universe_rule: Rule) -> Outcome {
    let (document, gallery) = match host.parse(text, &universe_rule) {
        Ok(Opened { session, gallery, .. }) => (session.document, gallery),
        Err(error) => return Outcome::Floated(None, Some(Notice::error(format!("Not pasted: {error}")))),
    };
    let Snapshot { pattern, rule, .. } = document.snapshot;
    if pattern.is_empty() {
        return Outcome::Floated(None, Some(Notice::info("That pattern is empty")));
    }
    let mut warnings = document.origin.warnings;
    warnings.extend(other_rule_warning(&rule, &universe_rule));
    warnings.extend(gallery.as_deref().map(Gallery::reminder));
    let notice = Notice::with_warnings(format!("Pasted {}", count(&pattern.population(), "cell")), &warnings);
    Outcome::Parsed(Stamp::lift(pattern, rule), notice, gallery)
}

pub fn find_rule(host: &dyn Host, text: &str, present: Rule) -> Result<Rule, String> {
    let typed = match (host.rule(text), present_on_another_grid(text, &present)) {
        (Ok(from_file), _) if from_file.rule_file().is_some() => from_file,
        (_, Some(enclosed)) => enclosed,
        (found, None) => found.map_err(|error| error.to_string())?,
    };
    // The torus of `--wrap` can lie a row lower than the one with the same spelling, and must not shift.
    let on_present_grid = typed.with_grid(present.grid());
    Ok(if on_present_grid.to_string() == typed.to_string() { on_present_grid } else { typed })
}

/// The present rule may have come inside its pattern's file, where the host cannot find it by name.
fn present_on_another_grid(text: &str, present: &Rule) -> Option<Rule> {
    let (_, grid) = Rule::file_name(text).filter(|(name, _)| *name == present.with_grid(None).to_string())?;
    present.try_with_grid(grid).ok()
}
