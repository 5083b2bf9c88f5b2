//! Finds and reads settings files, such as `life.toml`. What a value means is up to the program that takes it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use toml::Spanned;
pub use toml::Value;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// A key of a settings file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// The wait between generations on screen.
    Tick,
    /// The most rows and columns to show.
    DisplayLimit,
    /// How the viewer draws real pixels.
    Graphics,
    /// The viewer's colors.
    Theme,
    /// Where to look for rule files.
    RuleFolders,
    /// Where the viewer looks for patterns.
    PatternFolders,
}

impl Key {
    const ALL: [(&str, Self); 6] = [
        ("tick", Self::Tick),
        ("display_limit", Self::DisplayLimit),
        ("graphics", Self::Graphics),
        ("theme", Self::Theme),
        ("rule_folders", Self::RuleFolders),
        ("pattern_folders", Self::PatternFolders),
    ];

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find_map(|(known, key)| (known == name).then_some(key))
    }
}

/// Why a settings file was not read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused.
    #[error("cannot read the settings in {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// It is most likely some other file.
    #[error("{}: past the limit of 1 MiB for a settings file", .0.display())]
    TooLarge(PathBuf),
    /// The line of this number has this fault.
    #[error("{}:{}: {}; write settings like `tick = 500`", .0.display(), .1, .2)]
    Line(PathBuf, usize, String),
}

/// The settings files in the user's config folder. An earlier one beats a later.
pub fn user_files() -> impl Iterator<Item = PathBuf> {
    let folder = etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir());
    let paths = folder.into_iter().flat_map(|folder| [folder.join("life").join("life.toml"), folder.join("life.toml")]);
    paths.filter(|path| path.exists())
}

/// The setting `rule_folders` in the user's own files, for a program that has no use for the others.
pub fn user_rule_folders() -> Result<Vec<PathBuf>, Error> {
    let mut folders = Vec::new();
    for path in user_files() {
        read(
            &path,
            |key, value| if key == Key::RuleFolders { add_folders(&mut folders, value, &path) } else { Ok(()) },
        )?;
    }
    Ok(folders)
}

/// Passes each setting of a file to `take`, which fails by saying what the value must be.
pub fn read(path: &Path, take: impl FnMut(Key, &Value) -> Result<(), String>) -> Result<(), Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::Unreadable(path.to_owned(), error))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::TooLarge(path.to_owned()));
    }
    parse(&bytes, take).map_err(|(line, cause)| Error::Line(path.to_owned(), line, cause))
}

/// As [`read`], for a file's contents. It fails with a line number and a cause.
pub fn parse(bytes: &[u8], mut take: impl FnMut(Key, &Value) -> Result<(), String>) -> Result<(), (usize, String)> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace('\u{a0}', " ").replace("\r\n", "\n").replace('\r', "\n");
    let text: String = text.split_inclusive('\n').map(with_usual_spelling).collect();
    let line_at = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text)
        .map_err(|error| (line_at(error.span().map_or(0, |span| span.start)), error.message().to_owned()))?;
    for (name, value) in table {
        let (line, name) = (line_at(name.span().start), name.into_inner());
        let Some(key) = Key::named(&name) else {
            let known = Key::ALL.map(|(known, _)| format!("`{known}`")).join(", ");
            return Err((line, format!("unknown field `{name}`, expected one of {known}")));
        };
        take(key, &value).map_err(|expected| (line, format!("{name} must be {expected}")))?;
    }
    Ok(())
}

/// Adds the folders that a value in `file` lists. A relative path counts from that file.
pub fn add_folders(folders: &mut Vec<PathBuf>, value: &Value, file: &Path) -> Result<(), String> {
    for folder in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
        let folder = Path::new(folder.as_str().ok_or("a list of quoted paths, such as ['~/life']")?);
        folders.push(match folder.strip_prefix("~").ok().zip(etcetera::home_dir().ok()) {
            Some((in_home, home)) => home.join(in_home),
            None => file.with_file_name("").join(folder),
        });
    }
    Ok(())
}

/// The line with its key in small letters and with underscores, and a bare word in quotes. A path keeps its letter case.
fn with_usual_spelling(line: &str) -> String {
    let Some((key, rest)) = line.split_once('=') else { return line.to_owned() };
    let key = key.to_lowercase().replace('-', "_");
    if Key::named(key.trim().trim_matches(['"', '\''])).is_none() {
        return line.to_owned();
    }
    let value = rest.split('#').next().unwrap_or_default().trim();
    let is_bare_word = !value.is_empty() && value.chars().all(|letter| letter.is_ascii_alphabetic());
    let is_number = value.starts_with(|first: char| first.is_ascii_digit());
    if is_bare_word {
        format!("{key}='{value}'\n")
    } else if is_number {
        format!("{key}={}", rest.to_lowercase())
    } else {
        format!("{key}={rest}")
    }
}
