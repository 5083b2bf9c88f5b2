//! Lists the pattern files in the user's folders, with the notes that they can be searched by.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::thread;

use life_core::ListedFile;

use crate::input;
use crate::source::folder;
use crate::source::golly_folders;

/// Those of the formats, with or without `.gz`. A grid may have none.
const EXTENSIONS: [&str; 10] = ["rle", "mc", "cells", "lif", "life", "l", "mcl", "state", "txt", "csv"];

/// Ends the walk of a folder such as `/`.
const MOST_FILES: usize = 100_000;

/// How much of each file is searched for notes.
const HEAD_BYTES: u64 = 16 << 10;

/// Threads that read those. They mostly wait for the disk, so their number does not depend on the cores.
const READERS: usize = 8;

const MOST_SORTED_DIGITS: usize = 20;

/// The folders whose pattern files are searched together.
#[derive(Debug, Clone, Default)]
pub struct Collection {
    folders: Vec<Folder>,
}

#[derive(Debug, Clone)]
struct Folder {
    path: PathBuf,
    /// What lists call it.
    name: String,
}

impl Collection {
    /// The user's own folders, and then those of Golly's patterns.
    pub fn with_gollys(own: &[PathBuf]) -> Self {
        let gollys = golly_folders("Patterns").map(|path| Folder { path, name: "Golly".into() });
        Self { folders: own.iter().map(|path| Folder::new(path)).chain(gollys).collect() }
    }

    /// Adds a folder at the front, or moves it there.
    pub fn put_first(&mut self, path: &Path) {
        let whole = path.canonicalize().ok();
        self.folders.retain(|other| whole.is_none() || other.path.canonicalize().ok() != whole);
        self.folders.insert(0, Folder::new(path));
    }

    /// The folders, as they were given.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().map(|folder| folder.path.as_path())
    }

    /// A file that is in several of the folders is listed with the first. What cannot be read has no notes.
    pub fn files(&self) -> Vec<ListedFile> {
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        for folder in &self.folders {
            let Ok(root) = folder.path.canonicalize() else { continue };
            for path in files_in(&folder.path) {
                let within = path.strip_prefix(&folder.path).unwrap_or(&path);
                if seen.insert(root.join(within)) {
                    let shown: PathBuf = Path::new(&folder.name).join(within.with_file_name("")).components().collect();
                    entries.push(ListedFile { path, folder: shown.display().to_string(), notes: String::new() });
                }
            }
        }
        let share = entries.len().div_ceil(READERS).max(1);
        thread::scope(|scope| entries.chunks_mut(share).for_each(|chunk| _ = scope.spawn(|| read_notes(chunk))));
        entries
    }
}

impl Folder {
    fn new(path: &Path) -> Self {
        let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Self { path: path.to_owned(), name: whole.file_name().unwrap_or_default().display().to_string() }
    }
}

fn read_notes(entries: &mut [ListedFile]) {
    for entry in entries {
        entry.notes = head(&entry.path).map(|text| notes(&text)).unwrap_or_default();
    }
}

/// The files that are named as patterns are, at any depth, with `p2` before `p10`. Hidden ones are left out.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let reachable = folder::files_in(folder).take(MOST_FILES).filter(|(_, error)| error.is_none());
    let mut files: Vec<PathBuf> = reachable.map(|(path, _)| path).filter(|path| has_pattern_extension(path)).collect();
    files.sort_by_cached_key(|path| (sort_key(path), path.clone()));
    files
}

/// Ignores case, and pads each number with zeros so that `p2` comes before `p10`.
fn sort_key(path: &Path) -> Vec<u8> {
    let name = path.as_os_str().as_encoded_bytes().to_ascii_lowercase();
    let mut key = Vec::new();
    for run in name.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + MOST_SORTED_DIGITS.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}

fn has_pattern_extension(path: &Path) -> bool {
    let unpacked = if is_gzipped(path) { Path::new(path.file_stem().unwrap_or_default()) } else { path };
    unpacked.extension().is_none_or(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn head(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::with_capacity(HEAD_BYTES as usize);
    input::decompressed(File::open(path)?)?.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The comment lines of any format, and the text after the end of an RLE. Reading each file in full would cost too much.
fn notes(text: &str) -> String {
    let mut notes = Vec::new();
    let (mut is_rle, mut is_past_cells) = (false, false);
    for line in text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(tagged) = line.strip_prefix('#') {
            // These give cells and positions in MCell, Life 1.05 and RLE.
            let is_data = ["L ", "P ", "CXRLE"].iter().any(|tag| tagged.starts_with(tag));
            notes.extend((!is_data).then_some(tagged));
        } else if is_past_cells {
            notes.push(line);
        } else if let Some((_, comment)) = line.split_once('!') {
            is_past_cells = is_rle;
            notes.push(comment);
        } else if line.starts_with(['x', 'X']) && line.contains('=') {
            is_rle = true;
            notes.extend(line.split_once("rule").map(|(_, rule)| rule));
        }
    }
    notes.join("\n")
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use flate2::write::GzEncoder;

    use super::*;

    #[test]
    fn notes_are_found_in_each_format_and_cells_are_left_out() {
        let rle = "#N Glider\r\n#CXRLE Pos=1,2\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$\r\n3o! Found\r\nin 1969";
        assert_eq!(notes(rle), "N Glider\n = B3/S23\n Found\nin 1969");
        assert_eq!(notes("!Name: Blinker\nOOO\n"), "Name: Blinker");
        assert_eq!(notes("#MCell 4.20\n#D A wire\n#L 3A$2B\n"), "MCell 4.20\nD A wire");
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        let root = tempfile::tempdir().unwrap();
        let names = ["p1.rle", "P2.rle", "p03.rle", "p10.rle", "p10b.rle", "pa.rle"];
        names.iter().for_each(|name| fs::write(root.path().join(name), "").unwrap());
        assert_eq!(files_in(root.path()), names.map(|name| root.path().join(name)));
    }

    #[test]
    fn a_folder_that_is_opened_again_moves_to_the_front() {
        let (one, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let mut collection = Collection::default();
        for path in [one.path(), other.path(), &one.path().join(".")] {
            collection.put_first(path);
        }
        assert_eq!(
            collection.folders.iter().map(|folder| &folder.path).collect::<Vec<_>>(),
            [one.path(), other.path()]
        );
    }

    #[test]
    fn pattern_files_are_listed_once_and_in_order_with_their_notes() {
        let root = tempfile::tempdir().unwrap();
        let mine = root.path().join("mine");
        fs::create_dir_all(mine.join("guns")).unwrap();
        for name in ["b.RLE", "grid", ".hidden.rle", "script.lua", "notes.pdf.gz", "guns/p30.cells"] {
            fs::write(mine.join(name), "#C plain\n").unwrap();
        }
        let mut packed = GzEncoder::new(File::create(mine.join("Z.mc.gz")).unwrap(), flate2::Compression::fast());
        packed.write_all(b"[M2]\n#C packed\n").unwrap();
        packed.finish().unwrap();

        let folders = [mine.clone(), mine.join("guns"), root.path().join("missing")];
        let describe = |entry: ListedFile| {
            let name = entry.path.file_name().unwrap().display();
            format!("{} {name} {}", entry.folder.replace('\\', "/"), entry.notes)
        };
        let listed: Vec<String> = Collection { folders: folders.iter().map(|path| Folder::new(path)).collect() }
            .files()
            .into_iter()
            .map(describe)
            .collect();
        let expected =
            ["mine b.RLE C plain", "mine grid C plain", "mine/guns p30.cells C plain", "mine Z.mc.gz C packed"];
        assert_eq!(listed, expected);
    }
}
