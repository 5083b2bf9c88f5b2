//! Saves and loads a haul: one JSON object, with a format version and a checksum.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use life_io::{Error, write_atomically};
use serde::{Deserialize, Serialize};

use super::{Haul, Seeds};

const FORMAT: &str = "life haul";
const VERSION: u64 = 1;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// No more of a file is read, after decompression.
const MAX_BYTES: u64 = 1 << 30;

/// What is wrong with a file that should be a haul.
#[derive(Debug, thiserror::Error)]
enum Flaw {
    #[error("this is not a haul; `life search -o` writes those")]
    Foreign,
    #[error("this haul has format version {0}, and this release reads only version {VERSION}; update life to open it")]
    Version(u64),
    #[error("the haul is damaged or cut short: {0}")]
    Syntax(serde_json::Error),
    #[error("the haul is damaged: its contents do not match its checksum")]
    Checksum,
    #[error("the haul is damaged: it holds what no search writes")]
    Contents,
}

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Contents<H> {
    format: String,
    version: u64,
    /// The CRC-32 of the haul as compact JSON, so that a change of line ends or spacing does no harm.
    checksum: u32,
    haul: H,
}

impl Haul {
    /// Reads a file, gzipped or not, and refuses it if it is damaged.
    pub fn load(path: &Path) -> Result<Self> {
        let name = || path.display().to_string();
        let bytes = read(path).with_context(name)?;
        Self::parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}')).with_context(name)
    }

    /// Replaces the file so that a failure or a kill leaves the old one whole. A name that ends in `.gz` is gzipped.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let contents =
            Contents { format: FORMAT.to_owned(), version: VERSION, checksum: self.own_checksum(), haul: self };
        let line = serde_json::to_string(&contents).expect("every key is text") + "\n";
        write_atomically(path, |out| {
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
                let mut gzip = GzEncoder::new(out, Compression::default());
                gzip.write_all(line.as_bytes())?;
                return gzip.try_finish();
            }
            out.write_all(line.as_bytes())
        })
    }

    fn parse(text: &str) -> Result<Self, Flaw> {
        match serde_json::from_str(text) {
            Ok(Header { format, version: VERSION }) if format == FORMAT => {}
            Ok(Header { format, version }) if format == FORMAT => return Err(Flaw::Version(version)),
            Err(error) if text.contains(FORMAT) => return Err(Flaw::Syntax(error)),
            _ => return Err(Flaw::Foreign),
        }
        let Contents::<Self> { checksum, haul, .. } = serde_json::from_str(text).map_err(Flaw::Syntax)?;
        if checksum != haul.own_checksum() {
            return Err(Flaw::Checksum);
        }
        let has_sound_roots = !haul.roots.is_empty() && haul.roots.values().all(Seeds::is_sound);
        let can_be_shown = haul.texts().all(|piece| piece.chars().all(is_printable));
        if has_sound_roots && can_be_shown { Ok(haul) } else { Err(Flaw::Contents) }
    }

    fn own_checksum(&self) -> u32 {
        checksum(&serde_json::to_vec(self).expect("every key is text"))
    }

    /// Every piece of text in it, any of which may be shown on a terminal.
    fn texts(&self) -> impl Iterator<Item = &String> {
        let tallies = self.objects.iter().chain(&self.unsettled);
        let samples = tallies.clone().flat_map(|(_, tally)| &tally.samples).chain(&self.proved_in_parts.samples);
        let seeds = samples.chain(self.longest.iter().map(|lifespan| &lifespan.sample)).map(|sample| &sample.seed);
        let keys = tallies.map(|(key, _)| key).chain(self.roots.keys());
        [&self.settings.rule, &self.settings.symmetry].into_iter().chain(keys).chain(seeds)
    }
}

/// Rust escapes every character that controls a terminal or reorders text, and also quotes and some marks of letters.
fn is_printable(character: char) -> bool {
    character.is_ascii_graphic() || character.is_alphanumeric() || character.escape_debug().len() == 1
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = BufReader::new(File::open(path)?);
    let mut bytes = Vec::new();
    if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
        MultiGzDecoder::new(file).take(MAX_BYTES).read_to_end(&mut bytes)?;
    } else {
        file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub(super) fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

#[cfg(test)]
mod tests {
    use life_core::Rule;
    use life_core::analysis::Limits;

    use super::super::Settings;
    use super::*;

    #[test]
    fn a_haul_loads_only_if_its_text_is_safe_on_a_terminal() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (root, is_safe) in [("it's \"जीवन\"", true), ("\x1b[2J", false), ("a\u{202e}b", false)] {
            Haul::new(Settings::new(&Rule::LIFE, None, &Limits::default()), root).save(file.path()).unwrap();
            assert_eq!(Haul::load(file.path()).is_ok(), is_safe, "{root:?}");
        }
    }
}
