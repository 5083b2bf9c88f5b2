//! The folder of autosaves. Each viewer writes files of its own there, so none destroys another's work.

mod error;
mod file;
mod packed_cells;

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use life_core::{Document, ListedSession, Session, Snapshot};

pub use self::error::{AutosaveError, Unreadable};
use self::file::Header;
use crate::write_atomically;

const EXTENSION: &str = "autosave";

/// An autosave is deleted only when it has no edits, is older than this, and is not among the newest few.
const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);
const KEPT_NEWEST: usize = 20;

/// The user's stored sessions, as one viewer sees them.
pub struct Autosaves {
    /// None for a user with no home folder.
    folder: Option<PathBuf>,
    /// Begins the names of this viewer's files: when it started, and a random number.
    prefix: String,
}

impl Autosaves {
    /// Those in `$XDG_STATE_HOME/life`, or in its like on other systems.
    pub fn in_state_folder() -> Self {
        // Windows has no state folder, and keeps local data where it keeps caches.
        let state = etcetera::choose_base_strategy().ok().map(|base| base.state_dir().unwrap_or(base.cache_dir()));
        Self::new(state.map(|state| state.join("life")))
    }

    fn new(folder: Option<PathBuf>) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self { folder, prefix: format!("{started}-{:08x}", RandomState::new().hash_one(()) as u32) }
    }

    /// Stores a session, in place of the one that this value last stored in the same slot.
    pub fn store(&self, slot: usize, session: &Session) -> Result<(), AutosaveError> {
        let folder = self.folder()?;
        create_private(folder).map_err(|cause| AutosaveError::NoFolder { folder: folder.into(), cause })?;
        let path = folder.join(format!("{}-{slot}.{EXTENSION}", self.prefix));
        write_atomically(&path, |out| file::write(out, session))?;
        // A file system's own clock can be too coarse to tell which of two autosaves in a row is the newer.
        _ = File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        self.prune();
        Ok(())
    }

    /// Loads the newest. If that fails, no older one stands in for it.
    pub fn newest(&self, memory: u64) -> Result<Session, AutosaveError> {
        match self.by_age().first() {
            Some((_, path)) => Self::load(path, memory),
            None => Err(AutosaveError::NothingToResume(self.folder()?.into())),
        }
    }

    /// Loads one from any folder.
    pub fn load(path: &Path, memory: u64) -> Result<Session, AutosaveError> {
        let read = || file::read(BufReader::new(File::open(path)?), memory);
        read().map_err(|cause| AutosaveError::NotResumed { path: path.into(), cause })
    }

    /// Whether the path is named as an autosave is.
    pub fn is_autosave(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == EXTENSION)
    }

    /// Those whose headers can be read, the newest first.
    pub fn list(&self) -> Vec<ListedSession> {
        let describe = |(age, path): (Duration, PathBuf)| {
            let header = header_of(&path)?;
            let (generation, population) = (header.generation.parse().ok()?, header.population.parse().ok()?);
            Some(ListedSession { path, title: header.title, generation, population, age })
        };
        self.by_age().into_iter().filter_map(describe).collect()
    }

    /// One that cannot be read may be a later release's and have edits, so it stays.
    fn prune(&self) {
        for (age, path) in self.by_age().into_iter().skip(KEPT_NEWEST) {
            if age > KEPT_FOR && header_of(&path).is_some_and(|header| header.edited.is_none()) {
                // Another viewer may have got there first.
                _ = fs::remove_file(path);
            }
        }
    }

    fn folder(&self) -> Result<&Path, AutosaveError> {
        self.folder.as_deref().ok_or(AutosaveError::NoHome)
    }

    /// The newest first.
    fn by_age(&self) -> Vec<(Duration, PathBuf)> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let mut files: Vec<_> = entries.filter_map(dated).filter(|(_, path)| Self::is_autosave(path)).collect();
        files.sort();
        files.into_iter().rev().map(|(saved, path)| (saved.elapsed().unwrap_or_default(), path)).collect()
    }
}

/// Autosaves are the user's own business, whatever the umask allows.
fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
        const OWNER_ONLY: u32 = 0o700;
        builder.mode(OWNER_ONLY);
        // It may be there already with a wider mode. A file system without modes is no reason not to save.
        if fs::metadata(folder).is_ok_and(|folder| folder.is_dir() && folder.permissions().mode() & 0o077 != 0) {
            _ = fs::set_permissions(folder, fs::Permissions::from_mode(OWNER_ONLY));
        }
    }
    builder.recursive(true).create(folder)
}

fn header_of(path: &Path) -> Option<Header> {
    file::read_header(&mut BufReader::new(File::open(path).ok()?)).ok()
}

/// A snapshot of any size as bytes, with its rule's file. They have the format of an autosave.
pub fn pack(snapshot: &Snapshot) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file::write(&mut bytes, &Document::from(snapshot.clone()).into()).map(|()| bytes)
}

/// The snapshot that [`pack`] made these bytes from, if it fits in `memory` bytes.
pub fn unpack(bytes: &[u8], memory: u64) -> Result<Snapshot, Unreadable> {
    Ok(file::read(bytes, memory)?.document.snapshot)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use life_core::{Document, Snapshot};

    use super::*;

    const DAY: Duration = Duration::from_secs(24 * 60 * 60);

    fn at_generation(generation: u32) -> Session {
        Document::from(Snapshot { generation: generation.into(), ..Snapshot::default() }).into()
    }

    fn stored(session: &Session) -> Vec<u8> {
        let mut bytes = Vec::new();
        file::write(&mut bytes, session).unwrap();
        bytes
    }

    /// Puts in so many files of this age in days, stores one more, and counts the files that remain of the first.
    fn survivors(count: usize, days: u32, extension: &str, contents: &[u8]) -> usize {
        let folder = tempfile::tempdir().unwrap();
        for number in 0..count {
            let mut file = File::create(folder.path().join(format!("{number}.{extension}"))).unwrap();
            file.write_all(contents).unwrap();
            file.set_modified(SystemTime::now() - DAY * days).unwrap();
        }
        Autosaves::new(Some(folder.path().into())).store(0, &at_generation(0)).unwrap();
        fs::read_dir(folder.path()).unwrap().count() - 1
    }

    #[test]
    fn only_autosaves_that_are_both_old_and_outnumbered_are_pruned() {
        let unedited = stored(&at_generation(5));
        assert_eq!(survivors(30, 6, EXTENSION, &unedited), 30);
        assert_eq!(survivors(5, 400, EXTENSION, &unedited), 5);
        assert_eq!(survivors(30, 8, EXTENSION, &unedited), 19);
        assert_eq!(survivors(30, 8, "rle", &unedited), 30);
    }

    #[test]
    fn an_autosave_that_has_edits_or_may_have_is_never_pruned() {
        let edited = Session { edited: Some(Snapshot::default()), ..at_generation(5) };
        assert_eq!(survivors(30, 400, EXTENSION, &stored(&edited)), 30);
        assert_eq!(survivors(30, 400, EXTENSION, b"life autosave 3\n"), 30);
    }

    #[test]
    fn a_viewer_replaces_only_its_own_autosave_of_the_same_slot() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = [(); 2].map(|()| Autosaves::new(Some(folder.path().into())));
        for (viewer, slot, generation) in [(&first, 0, 1), (&second, 0, 2), (&first, 0, 3), (&first, 1, 4)] {
            viewer.store(slot, &at_generation(generation)).unwrap();
        }
        let mut kept: Vec<_> = first.list().into_iter().map(|autosave| autosave.generation).collect();
        kept.sort();
        assert_eq!(kept, [2.into(), 3.into(), 4.into()]);
    }

    #[test]
    #[cfg(unix)]
    fn the_folder_is_private_whether_it_is_new_or_not() {
        use std::os::unix::fs::PermissionsExt;
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("state/life");
        for _ in ["new", "open to all"] {
            Autosaves::new(Some(folder.clone())).store(0, &at_generation(0)).unwrap();
            assert_eq!(fs::metadata(&folder).unwrap().permissions().mode() & 0o777, 0o700);
            fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    #[test]
    fn a_damaged_autosave_is_not_passed_over_for_an_older_one() {
        let folder = tempfile::tempdir().unwrap();
        let autosaves = Autosaves::new(Some(folder.path().into()));
        autosaves.store(0, &at_generation(9)).unwrap();
        File::create(folder.path().join("empty.autosave")).unwrap().set_modified(SystemTime::now() + DAY).unwrap();
        let error = autosaves.newest(1 << 20).unwrap_err().to_string();
        assert!(error.ends_with("empty.autosave: it is not an autosave"), "{error}");
    }
}
