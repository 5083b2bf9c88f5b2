//! Decides whether a file that exists may be replaced.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use life_core::{About, Document, Origin};
use same_file::Handle;

use super::{Loss, Refusal};
use crate::format::names_a_pattern;
use crate::formats::{coordinates, state_tags};
use crate::source::STANDARD_INPUT;
use crate::store::atomic;
use crate::{Format, input, limits};

/// For a pattern that is to be saved at `path`, and was made from its own origin and `other_inputs`.
pub(super) fn check_pattern(
    path: &Path,
    document: &Document,
    format: Format,
    other_inputs: &[Document],
) -> Result<(), Refusal> {
    if !atomic::would_replace_contents(path) {
        return Ok(());
    }
    if document.origin.is_default {
        return Err(Refusal::DefaultPattern);
    }
    let mut inputs = std::iter::once(document).chain(other_inputs);
    match inputs.find(|input| was_read_from(&input.origin, path)) {
        Some(input) if input.origin.is_partial => Err(Refusal::PartlyRead),
        Some(input) => loss_of(input, document, format).map_or(Ok(()), |loss| Err(Refusal::PartlyWritten(loss))),
        None if names_a_pattern(&atomic::follow_links(path)) || holds_a_state(path).unwrap_or(false) => Ok(()),
        None => Err(Refusal::UnrelatedFile),
    }
}

/// For a picture of the pattern from `origin`.
pub(crate) fn check_picture(path: &Path, origin: &Origin) -> Result<(), Refusal> {
    if !atomic::would_replace_contents(path) {
        Ok(())
    } else if was_read_from(origin, path) {
        Err(Refusal::PictureOverInput)
    } else if origin.is_default {
        Err(Refusal::DefaultPattern)
    } else if atomic::follow_links(path).extension() != path.extension() {
        Err(Refusal::UnrelatedFile)
    } else {
        Ok(())
    }
}

/// For the answer to a problem that was set by the pattern from `origin`.
pub(crate) fn check_answer(path: &Path, origin: &Origin) -> Result<(), Refusal> {
    let replaces_input = atomic::would_replace_contents(path) && was_read_from(origin, path);
    if replaces_input { Err(Refusal::AnswerOverInput) } else { Ok(()) }
}

/// By any path or link, or through standard input.
fn was_read_from(origin: &Origin, path: &Path) -> bool {
    let input = match &origin.path {
        // To open a pipe would wait for a writer.
        Some(input) if fs::metadata(input).is_ok_and(|input| input.is_file()) => Handle::from_path(input),
        None if origin.name.starts_with(STANDARD_INPUT) => Handle::stdin(),
        _ => return false,
    };
    input.is_ok_and(|input| Handle::from_path(path).is_ok_and(|output| output == input))
}

/// Something of `input` that would be missing from the file of `document`.
fn loss_of(input: &Document, document: &Document, format: Format) -> Option<Loss> {
    if !keeps_notes(&input.about, &document.about) {
        return Some(Loss::Notes);
    }
    // Where the input's own format had no place for these, they came from a run.
    let was_in_input = |loss: &Loss| match input.origin.format {
        Some("plaintext" | "grid") => !matches!(loss, Loss::Generation | Loss::Position),
        Some("Life 1.05/1.06") => *loss != Loss::Generation,
        _ => true,
    };
    Loss::all(document, format).into_iter().find(was_in_input)
}

/// A name or an author may have become a part of a comment.
fn keeps_notes(old: &About, new: &About) -> bool {
    let comments: HashSet<&String> = new.comments.iter().collect();
    let notes = || new.name.iter().chain(&new.author).chain(&new.comments);
    let keeps_titles = old.name.iter().chain(&old.author).all(|title| notes().any(|note| note.contains(title)));
    keeps_titles && old.comments.iter().all(|comment| comments.contains(comment))
}

/// Whether the file declares itself a state, or is nothing but a list of cells.
fn holds_a_state(path: &Path) -> io::Result<bool> {
    let mut file = BufReader::new(File::open(path)?);
    let is_gzipped = file.fill_buf()?.starts_with(&input::GZIP_MAGIC);
    let mut text = input::decompressed(file)?;
    let mut line = String::new();
    for number in 1.. {
        line.clear();
        if text.by_ref().take(limits::DIGITS as u64).read_line(&mut line)? == 0 {
            break;
        }
        let line = line.trim_start_matches('\u{feff}').trim();
        let is_signature = line.strip_prefix('#').and_then(|comment| state_tags::version(comment.trim())).is_some();
        // A stored state may be a gzipped macrocell.
        let is_large_state = is_gzipped && line.starts_with("[M2] (life ");
        if number == 1 && (is_signature || is_large_state) {
            return Ok(true);
        }
        if !line.is_empty() && coordinates::pair(line).is_err() {
            return Ok(false);
        }
    }
    Ok(true)
}
