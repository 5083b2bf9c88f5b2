//! Saves and loads a haul: one JSON object, with a format version and a checksum.

mod form;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::printable;
use life_core::search::Haul;
use serde::Deserialize;

pub use self::form::limit_name;
use super::atomic;
use super::lock::Lock;
use crate::error::Cause;
use crate::format::without_gz;
use crate::{Error, input, read};

const FORMAT: &str = "life haul";
const LATEST_VERSION: u64 = 3;

/// Why a haul cannot be loaded or saved.
#[derive(Debug, thiserror::Error)]
pub enum HaulError {
    /// The file cannot be read or written.
    #[error(transparent)]
    File(#[from] Error),
    /// The file can, and is at fault.
    #[error("{}: {}", printable(.0.display()), printable(.1))]
    Flawed(PathBuf, Flaw),
}

/// What is wrong with a file that should be a haul.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    /// It is something else.
    #[error("this is not a haul; `life search -o` writes those")]
    Foreign,
    /// It is something else, and is named as the place to save one.
    #[error("this is not a haul, and would be lost; name another file, or add --force")]
    WouldBeLost,
    /// A later release wrote it.
    #[error("this haul has format version {0}, and this release reads only versions 1 to 3; update life to open it")]
    Version(u64),
    /// It is not the JSON of a haul.
    #[error("the haul is damaged or cut short: {0}")]
    Syntax(serde_json::Error),
    /// It has been changed.
    #[error("the haul is damaged: its contents do not match its checksum")]
    Checksum,
    /// It has a sound checksum, but makes no sense.
    #[error("the haul is damaged: it holds what no search writes")]
    Contents,
    /// Another process has it locked.
    #[error("another search or merge is saving there; wait for it, or name another file and merge the two")]
    InUse,
    /// Another process has changed it, on a file system whose locks do not reach that far.
    #[error("another search or merge has saved other soups there, so this one stops")]
    Overtaken,
}

/// Reads a haul, gzipped or not, and refuses it if it is damaged. It is not yet [migrated](Haul::migrated).
pub fn load_haul(path: &Path) -> Result<Haul, HaulError> {
    decode(read_text(path)?.as_str()).map_err(|flaw| HaulError::Flawed(path.to_owned(), flaw))
}

/// The place of a haul, in which no other search or merge saves while this lives.
#[derive(Debug)]
pub(crate) struct HaulFile {
    path: PathBuf,
    _lock: Lock,
    /// The CRC-32 of the file as it was last loaded or saved. A lock may not reach other machines, but this does.
    known: Option<u32>,
}

impl HaulFile {
    /// Checks that a haul can be saved at `path`, and gives the one that is there. Any other file needs `force`.
    pub fn open(path: &Path, force: bool) -> Result<(Self, Option<Haul>), HaulError> {
        let flawed = |flaw| HaulError::Flawed(path.to_owned(), flaw);
        atomic::check_writable(path)?;
        let lock = Lock::try_new(path).ok_or_else(|| flawed(Flaw::InUse))?;
        let known = checksum_of_file(path)?;
        let haul = match known.map(|_| load_haul(path)) {
            Some(Err(HaulError::Flawed(_, Flaw::Foreign))) if force => None,
            Some(Err(HaulError::Flawed(_, Flaw::Foreign))) => return Err(flawed(Flaw::WouldBeLost)),
            loaded => loaded.transpose()?,
        };
        Ok((Self { path: path.to_owned(), _lock: lock, known }, haul))
    }

    /// Replaces the file so that a failure or a kill leaves the old one whole. A name that ends in `.gz` is gzipped.
    pub fn save(&mut self, haul: &Haul) -> Result<(), HaulError> {
        if checksum_of_file(&self.path)?.is_some_and(|present| Some(present) != self.known) {
            return Err(HaulError::Flawed(self.path.clone(), Flaw::Overtaken));
        }
        let mut bytes = encode(haul).into_bytes();
        if without_gz(&self.path.to_string_lossy()).1 {
            bytes = gzipped(&bytes).map_err(|error| Error::new(self.path.display(), error))?;
        }
        atomic::write_atomically(&self.path, |out| out.write_all(&bytes))?;
        self.known = Some(checksum(&bytes));
        Ok(())
    }
}

/// `None` if a save would replace nothing. An empty file, as `mktemp` makes, has nothing to lose.
fn checksum_of_file(path: &Path) -> Result<Option<u32>, Error> {
    let read = || {
        let mut file = flate2::CrcReader::new(std::fs::File::open(path)?);
        io::copy(&mut file, &mut io::sink()).map(|_| file.crc().sum())
    };
    atomic::would_replace_contents(path).then(read).transpose().map_err(|error| Error::new(path.display(), error))
}

fn read_text(path: &Path) -> Result<input::Text, HaulError> {
    match read::open(path).and_then(|(file, size)| input::read_text(file, size, u64::MAX)) {
        Err(Cause::Foreign(_)) => Err(HaulError::Flawed(path.to_owned(), Flaw::Foreign)),
        text => Ok(text.map_err(|cause| Error::new(path.display(), cause))?),
    }
}

fn gzipped(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(bytes)?;
    gzip.finish()
}

fn encode(haul: &Haul) -> String {
    let version = form::version_for(&haul.settings);
    let haul = serde_json::to_string(&form::Haul::new(haul, version)).expect("every key is text");
    let checksum = checksum(haul.as_bytes());
    format!(r#"{{"format":"{FORMAT}","version":{version},"checksum":{checksum},"haul":{haul}}}"#) + "\n"
}

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
    checksum: Option<u32>,
}

pub(crate) fn decode(text: &str) -> Result<Haul, Flaw> {
    let header: Header = match serde_json::from_str(text) {
        Ok(header) => header,
        Err(error) if text.contains(&format!("{FORMAT:?}")) => return Err(Flaw::Syntax(error)),
        Err(_) => return Err(Flaw::Foreign),
    };
    if header.format != FORMAT {
        return Err(Flaw::Foreign);
    }
    if !(1..=LATEST_VERSION).contains(&header.version) {
        return Err(Flaw::Version(header.version));
    }
    let text = without_spacing(text);
    let haul = text.split_once(r#""haul":"#).and_then(|(_, rest)| rest.strip_suffix('}')).ok_or(Flaw::Contents)?;
    if header.checksum != Some(checksum(haul.as_bytes())) {
        return Err(Flaw::Checksum);
    }
    serde_json::from_str::<form::Haul>(haul).map_err(Flaw::Syntax)?.read(header.version).ok_or(Flaw::Contents)
}

/// JSON without the blanks between its tokens, so that a change of line ends or indentation does no harm.
fn without_spacing(json: &str) -> String {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let is_kept = |&character: &char| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_in_string || !character.is_ascii_whitespace()
    };
    json.chars().filter(is_kept).collect()
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

#[cfg(test)]
mod tests {
    use life_core::Rule;
    use life_core::search::Settings;

    use super::*;

    fn haul(root: &str) -> Haul {
        Haul::new(Settings::new(&Rule::LIFE, None, 100, 100), root)
    }

    #[test]
    fn a_haul_loads_only_if_its_text_is_safe_on_a_terminal() {
        for (root, is_safe) in [("it's \" जीवन \\", true), ("\x1b[2J", false), ("a\u{202e}b", false)] {
            assert_eq!(decode(&encode(&haul(root))).ok(), is_safe.then(|| haul(root)), "{root:?}");
        }
    }

    #[test]
    fn the_lock_outlasts_every_save_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("haul");
        let (mut file, _) = HaulFile::open(&path, false).unwrap();
        for _ in 0..2 {
            assert!(matches!(HaulFile::open(&path, true), Err(HaulError::Flawed(_, Flaw::InUse))));
            file.save(&haul("a")).unwrap();
        }
        drop(file);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        assert_eq!(HaulFile::open(&path, false).unwrap().1, Some(haul("a")));
    }

    #[test]
    fn what_is_saved_in_spite_of_the_lock_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("haul");
        let (mut file, _) = HaulFile::open(&path, false).unwrap();
        std::fs::write(&path, encode(&haul("other"))).unwrap();
        assert!(matches!(file.save(&haul("a")), Err(HaulError::Flawed(_, Flaw::Overtaken))));
        assert_eq!(load_haul(&path).unwrap(), haul("other"));
    }
}
