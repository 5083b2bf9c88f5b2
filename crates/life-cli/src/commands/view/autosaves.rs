//! The folder of autosaves. Each viewer writes files of its own there, so none destroys another's work.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;
use life_tui::{Autosave, Opened, Session};

use super::session_file;

const EXTENSION: &str = "autosave";

/// An autosave is deleted only when it is both older than this and not among the newest few.
const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);
const KEPT_NEWEST: usize = 20;

pub struct Autosaves {
    /// None for a user with no home folder.
    folder: Option<PathBuf>,
    /// Begins the names of this viewer's files: when it started, and a random number.
    prefix: String,
}

impl Autosaves {
    pub fn in_state_folder() -> Self {
        // Windows has no state folder, and keeps local data where it keeps caches.
        let state = etcetera::choose_base_strategy().ok().map(|base| base.state_dir().unwrap_or(base.cache_dir()));
        Self::new(state.map(|state| state.join("life")))
    }

    fn new(folder: Option<PathBuf>) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self { folder, prefix: format!("{started}-{:08x}", RandomState::new().hash_one(()) as u32) }
    }

    pub fn store(&self, slot: usize, session: &Session) -> Result<()> {
        let folder = self.folder()?;
        create_private(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let path = folder.join(format!("{}-{slot}.{EXTENSION}", self.prefix));
        life_io::write_atomically(&path, |out| session_file::write(out, session))?;
        // A file system's own clock can be too coarse to tell which of two autosaves in a row is the newer.
        _ = File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        for (_, path) in self.by_age().into_iter().skip(KEPT_NEWEST).filter(|(age, _)| *age > KEPT_FOR) {
            // Another viewer may have got there first.
            _ = fs::remove_file(path);
        }
        Ok(())
    }

    /// The newest that can be read, with a warning for each newer one that cannot.
    pub fn newest(&self, memory: u64) -> Result<Opened> {
        let mut warnings = Vec::new();
        for (_, path) in self.by_age() {
            match load(&path, memory) {
                Ok(session) => return Ok(Opened::new(session, warnings)),
                Err(error) => warnings.push(format!("{error:#}")),
            }
        }
        let none = format!("there is no autosave in {}; the viewer leaves one when it ends", self.folder()?.display());
        Err(anyhow!(warnings.into_iter().next().unwrap_or(none)))
    }

    pub fn list(&self) -> Vec<Autosave> {
        let describe = |(age, path): (Duration, PathBuf)| {
            let header = session_file::read_header(&mut BufReader::new(File::open(&path).ok()?)).ok()?;
            let (generation, population) = (header.generation.parse().ok()?, header.population.parse().ok()?);
            Some(Autosave { path, title: header.title, generation, population, age })
        };
        self.by_age().into_iter().filter_map(describe).collect()
    }

    fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().context("there is no home folder to keep autosaves in")
    }

    /// The newest first.
    fn by_age(&self) -> Vec<(Duration, PathBuf)> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let mut files: Vec<_> = entries.filter_map(dated).filter(|(_, path)| is_autosave(path)).collect();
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

pub fn is_autosave(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION)
}

pub fn load(path: &Path, memory: u64) -> Result<Session> {
    let read = || session_file::read(BufReader::new(File::open(path)?), memory);
    read().with_context(|| format!("cannot resume {}", path.display()))
}

#[cfg(test)]
mod tests {
    use life_tui::{Scene, Snapshot};

    use super::*;

    const DAY: Duration = Duration::from_secs(24 * 60 * 60);

    fn at_generation(generation: u32) -> Session {
        Scene::new(Snapshot { generation: generation.into(), ..Snapshot::default() }).into()
    }

    /// Puts in files of these ages in days, stores one more, and counts the files that remain of the first.
    fn survivors(ages: impl IntoIterator<Item = (u32, &'static str)>) -> usize {
        let folder = tempfile::tempdir().unwrap();
        for (number, (days, extension)) in ages.into_iter().enumerate() {
            let file = File::create(folder.path().join(format!("{number}.{extension}"))).unwrap();
            file.set_modified(SystemTime::now() - DAY * days).unwrap();
        }
        Autosaves::new(Some(folder.path().into())).store(0, &at_generation(0)).unwrap();
        fs::read_dir(folder.path()).unwrap().count() - 1
    }

    #[test]
    fn only_autosaves_that_are_both_old_and_outnumbered_are_pruned() {
        assert_eq!(survivors([(6, EXTENSION); 30]), 30);
        assert_eq!(survivors([(400, EXTENSION); 5]), 5);
        assert_eq!(survivors([(8, EXTENSION); 30]), 19);
        assert_eq!(survivors([(8, "rle"); 30]), 30);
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
    fn a_damaged_autosave_is_passed_over_with_a_warning() {
        let folder = tempfile::tempdir().unwrap();
        let autosaves = Autosaves::new(Some(folder.path().into()));
        autosaves.store(0, &at_generation(9)).unwrap();
        File::create(folder.path().join("empty.autosave")).unwrap().set_modified(SystemTime::now() + DAY).unwrap();
        let Opened { session, warnings, .. } = autosaves.newest(1 << 20).unwrap();
        assert_eq!(session, at_generation(9));
        assert!(warnings[0].ends_with("empty.autosave: it is not an autosave"), "{warnings:?}");
    }
}
