//! The jobs that move patterns in and out through the host.

use std::path::{Path, PathBuf};

use life_core::theme::Theme;
use life_core::{Bounds, Int, Rule};

use super::{Clip, JobId, Opening, Outcome, Preview, SceneJob, Source};
use crate::collection::file_name;
use crate::notice::Notice;
use crate::numbers::{count, size};
use crate::rules::other_rule_warning;
use crate::view::{Point, Stamp};
use crate::{Host, HostError, Opened, Scene, Snapshot, Target};

/// In base64 this is just under the 1 MiB at which tmux drops an escape sequence.
const CLIPBOARD_BYTES: usize = 750_000;

/// Keeps a huge pattern from being written out only to prove too long.
const CLIPBOARD_CELLS: u32 = 4_000_000;

pub fn open(host: &dyn Host, source: Source, opening: Opening, id: JobId) -> Outcome {
    let (opened, name) = match source {
        Source::Typed(text) => (host.open(&text), text),
        Source::File(path) => (host.open_file(&path), file_name(&path)),
        Source::Autosave(path) => (host.resume(&path), "the autosave".into()),
        Source::NextSoup => {
            let soup = host.next_soup();
            let title = soup.as_ref().ok().and_then(|soup| soup.session.scene.about.title());
            let name = title.unwrap_or("a soup").into();
            (soup, name)
        }
    };
    match opened {
        Ok(opened) => {
            let bounds = opened.session.scene.snapshot.pattern.bounds();
            let listed = opened.listing.as_ref().and_then(|listing| listing.files.get(listing.position));
            let name = listed.map_or(name, |file| file_name(file));
            Outcome::Opened { id, opened: Box::new(opened), bounds, name, opening }
        }
        Err(error) => Outcome::Failed { id, cause: error.to_string() },
    }
}

pub fn preview(host: &dyn Host, file: &Path) -> Result<Box<Preview>, String> {
    let scene = host.preview(file).map_err(|error| error.to_string())?.session.scene;
    let Snapshot { pattern, rule, .. } = &scene.snapshot;
    let cells = count(&scene.snapshot.without_overlay().pattern.population(), "cell");
    let bounds = pattern.bounds();
    let facts = [Some(cells), bounds.as_ref().map(size), Some(rule.to_string())];
    Ok(Box::new(Preview { facts: facts.into_iter().flatten().collect::<Vec<_>>().join(", "), bounds, scene }))
}

pub fn save(host: &dyn Host, scene: Scene, target: Target, selection: Option<Bounds>) -> Outcome {
    // The name, notes and camera describe the whole, so a selection is saved without them.
    let scene = match &selection {
        Some(bounds) => Scene::new(Snapshot { pattern: scene.snapshot.pattern.clipped(bounds), ..scene.snapshot }),
        None => scene,
    };
    written(host.save(&scene, &target), |target| SceneJob::Save { target, selection })
}

pub fn export(host: &dyn Host, scene: &Scene, target: Target, region: Bounds, theme: Theme) -> Outcome {
    let result = host.export_snapshot(&scene.snapshot, &region, theme, &target).map(|path| (path, Vec::new()));
    written(result, |target| SceneJob::Export { target, region, theme })
}

fn written(result: Result<(PathBuf, Vec<String>), HostError>, retry: impl FnOnce(Target) -> SceneJob) -> Outcome {
    match result {
        Ok((path, warnings)) => Outcome::Written(Notice::with_warnings(format!("Saved {}", path.display()), &warnings)),
        Err(HostError::Exists(path)) => Outcome::Exists(path.clone(), retry(Target::Replace(path))),
        Err(error) => Outcome::Written(Notice::error(format!("Not saved: {error}"))),
    }
}

pub fn copy(host: &dyn Host, cells: Snapshot, memory: u64) -> Clip {
    let scene = Scene::new(cells);
    let stamp = Stamp::lift(scene.snapshot.pattern.clone(), scene.snapshot.rule.clone());
    if stamp.pattern.is_empty() {
        return Clip { stamp: None, rle: None, notice: Notice::info("There are no live cells to copy") };
    }
    let rle = clipboard_text(host, scene, &stamp, memory);
    let cells = count(&stamp.pattern.population(), "cell");
    let notice = match rle {
        Some(_) => Notice::info(format!("Copied {cells} as RLE. P pastes here; Y saves to a file")),
        None => {
            Notice::warning(format!("Copied {cells}, too large for the clipboard. P pastes here; Y saves to a file"))
        }
    };
    Clip { stamp: Some(stamp), rle, notice }
}

fn clipboard_text(host: &dyn Host, mut scene: Scene, stamp: &Stamp, memory: u64) -> Option<String> {
    if stamp.pattern.population() > Int::from(CLIPBOARD_CELLS) {
        return None;
    }
    // Far from the origin, the cells would have coordinates that RLE cannot hold.
    scene.snapshot.pattern = stamp.moved_to(Point::default()).placed(memory).ok()?;
    host.rle(&scene).ok().filter(|rle| rle.len() <= CLIPBOARD_BYTES)
}

pub fn parse(host: &dyn Host, text: &str, universe_rule: Rule) -> Outcome {
    let Opened { session, mut warnings, .. } = match host.parse(text) {
        Ok(opened) => opened,
        Err(error) => return Outcome::Floated(None, Some(Notice::error(format!("Not pasted: {error}")))),
    };
    let Snapshot { pattern, rule, .. } = session.scene.snapshot;
    if pattern.is_empty() {
        return Outcome::Floated(None, Some(Notice::info("That pattern is empty")));
    }
    warnings.extend(other_rule_warning(&rule, &universe_rule));
    let notice = Notice::with_warnings(format!("Pasted {}", count(&pattern.population(), "cell")), &warnings);
    Outcome::Parsed(Stamp::lift(pattern, rule), notice)
}

pub fn find_rule(host: &dyn Host, text: &str, present: Rule) -> Result<Rule, String> {
    let typed =
        host.rule(text).or_else(|error| present_on_another_grid(text, present.clone()).ok_or(error.to_string()))?;
    // The torus of `--wrap` can lie a row lower than the one with the same spelling, and must not shift.
    let on_present_grid = typed.with_grid(present.grid());
    Ok(if on_present_grid.to_string() == typed.to_string() { on_present_grid } else { typed })
}

/// The present rule may have come inside its pattern's file, where the host cannot find it by name.
fn present_on_another_grid(text: &str, present: Rule) -> Option<Rule> {
    let error = text.parse::<Rule>().err()?;
    let (_, grid) = error.rule_file_name().filter(|(name, _)| *name == present.with_grid(None).to_string())?;
    present.try_with_grid(grid).ok()
}
