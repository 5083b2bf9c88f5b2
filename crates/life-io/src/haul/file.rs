//! Saves and loads a haul: one JSON object, with a format version and a checksum.

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::{Haul, Seeds};
use crate::error::Cause;
use crate::{Error, input, limits, read, text, write_atomically};

const FORMAT: &str = "life haul";
const VERSION: u64 = 1;

/// What is wrong with a file that should be a haul.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Flaw {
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
    pub fn load(path: &Path) -> Result<Self, Error> {
        let text = read::open(path).and_then(|(file, size)| input::read_text(file, size, limits::INPUT_BYTES));
        let haul = text.and_then(|text| Self::parse(text.as_str()).map_err(Cause::from));
        haul.map_err(|cause| Error::new(path.display(), cause))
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
        let is_printable = haul.texts().all(|piece| text::printable(piece) == *piece);
        if has_sound_roots && is_printable { Ok(haul) } else { Err(Flaw::Contents) }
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

pub(super) fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
