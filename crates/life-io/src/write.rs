//! Writes a document to a path or a stream.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::{Bounds, Document, Int, Rule, Snapshot};

use crate::error::Cause;
use crate::format::without_gz;
use crate::formats::{grid, life10x, macrocell, plaintext, rle, state};
use crate::warning::{self, Concern};
use crate::{Error, FileType, Format, atomic, limits};

const BUFFER_BYTES: usize = 64 << 10;

/// Saves a document, as [`write_atomically`](crate::write_atomically) does, and says what the format could not hold.
///
/// Without a `file_type`, the path's extension gives it; a path that ends in `.gz` is always gzipped.
/// A state that is too large for a list goes into the same path as a gzipped macrocell.
pub fn save(path: &Path, document: &Document, file_type: Option<FileType>) -> Result<Vec<String>, Error> {
    let mut file_type = file_type.map_or_else(|| FileType::from_path(path), Ok)?;
    file_type.gzip |= without_gz(&path.to_string_lossy()).1;
    file_type.gzip |= file_type.format == Format::State && !state::fits_a_list(document);
    let concerns = atomic::replace(path, |out| encode(out, document, file_type));
    Ok(warning::all(path.display(), &concerns.map_err(|cause| Error::new(path.display(), cause))?))
}

/// Saves a state in a new file, and returns its path. It never replaces a file.
///
/// The name is `STEM.state`, or `STEM.mc.gz` for a pattern too large for a list. If that is taken, the stem gains
/// `-2`, `-3` and so on.
pub fn save_new_state(folder: &Path, stem: &str, document: &Document) -> Result<PathBuf, Error> {
    let (extension, file_type) = if state::fits_a_list(document) {
        ("state", Format::State.into())
    } else {
        ("mc.gz", FileType { format: Format::Macrocell, gzip: true })
    };
    let path = |attempt| match attempt {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem}-{attempt}.{extension}")),
    };
    atomic::create(path, |out| encode(out, document, file_type)).map_err(|cause| Error::new(path(1).display(), cause))
}

/// Writes a document to a stream, buffered, and says what the format could not hold. Messages call the stream `name`.
///
/// A state that is too large for a list is written as a macrocell.
pub fn write(mut out: impl Write, name: &str, document: &Document, file_type: FileType) -> Result<Vec<String>, Error> {
    let concerns = encode(&mut out, document, file_type).map_err(|cause| Error::new(name, cause))?;
    Ok(warning::all(name, &concerns))
}

fn encode(out: &mut dyn Write, document: &Document, file_type: FileType) -> Result<Vec<Concern>, Cause> {
    if !file_type.gzip {
        return write_text(out, document, file_type.format);
    }
    let mut gzip = GzEncoder::new(out, Compression::new(4));
    let concerns = write_text(&mut gzip, document, file_type.format)?;
    gzip.finish()?.flush()?;
    Ok(concerns)
}

fn write_text(out: &mut dyn Write, document: &Document, format: Format) -> Result<Vec<Concern>, Cause> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    let mut document = document.clone();
    let Snapshot { pattern, rule, .. } = &mut document.snapshot;
    *pattern = rule.convert_states(&Rule::LIFE, pattern);
    let document = &document;
    let mut concerns = losses(document, format);
    let live = || Document { snapshot: document.snapshot.without_overlay(), ..document.clone() };
    match format {
        Format::Rle => rle::write(&mut out, document)?,
        Format::Plaintext => plaintext::write(&mut out, &live())?,
        Format::Life106 => life10x::write(&mut out, &live())?,
        Format::Grid => concerns.extend(grid::write(&mut out, &live().snapshot.pattern)?),
        Format::Macrocell => macrocell::write(&mut out, document)?,
        Format::State if state::fits_a_list(document) => state::write(&mut out, document)?,
        Format::State => {
            concerns.push(Concern::StateAsMacrocell);
            macrocell::write(&mut out, document)?;
        }
    }
    out.flush()?;
    Ok(concerns)
}

/// The facts that the format has no place for, or that Golly would not get from it.
fn losses(document: &Document, format: Format) -> Vec<Concern> {
    let mut concerns = Vec::new();
    if matches!(format, Format::Plaintext | Format::Life106 | Format::Grid) {
        if document.snapshot.pattern.highest_state() > 1 {
            concerns.push(document.snapshot.rule.overlay().map_or(Concern::StatesLost, Concern::MarksLost));
        }
        let rule = document.snapshot.rule.base();
        concerns.extend((rule != Rule::LIFE).then_some(Concern::RuleLost(rule)));
        concerns.extend((!document.snapshot.generation.is_zero()).then_some(Concern::GenerationLost));
    }
    if matches!(format, Format::Rle | Format::Life106)
        && let Some(Bounds { left, right, bottom, top }) = document.snapshot.pattern.bounds()
        && [left, right, bottom, top].iter().any(|edge| edge.abs() > Int::from(limits::GOLLY_REACH))
    {
        concerns.push(Concern::TooFarForGolly);
    }
    let is_too_wide = |bounds: Bounds| bounds.width() > Int::from(limits::GOLLY_COLUMNS);
    if format == Format::Plaintext && document.snapshot.pattern.bounds().is_some_and(is_too_wide) {
        concerns.push(Concern::TooWideForGolly);
    }
    // Only Golly's HashLife reads macrocells, and it cannot alternate between two rules.
    let strobes = document.snapshot.rule.at_generation(&0.into()) != document.snapshot.rule.at_generation(&1.into());
    if format == Format::Macrocell && document.snapshot.rule.is_larger_than_life() {
        concerns.push(Concern::LargerThanLifeMacrocell);
    } else if format == Format::Macrocell && strobes {
        concerns.push(Concern::StrobingMacrocell);
    }
    concerns
}
