//! Keeps other processes from saving to a file that this one will save to again.
//!
//! A save renames a new file over the old one, which would shed a lock on the file itself. So the lock is on an empty
//! file beside it, which its holder removes.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{atomic, unfinished};

/// Holds nothing where the system has no locks to give.
#[derive(Debug, Default)]
pub(super) struct Lock {
    _locked: Option<Handle>,
    to_remove: Option<PathBuf>,
}

impl Lock {
    /// `None` if another holds it.
    pub fn try_new(target: &Path) -> Option<Self> {
        if target.exists() && !target.is_file() {
            return Some(Self::default());
        }
        let path = lock_file_of(target);
        loop {
            let created = File::options().write(true).create(true).truncate(false).open(&path);
            // One that another user has left can still be read.
            let Ok(file) = created.or_else(|_| File::open(&path)) else { return Self::on_file_itself(target) };
            if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                return None;
            }
            let Ok(locked) = Handle::from_file(file) else { return Some(Self::default()) };
            // Its last holder may have removed it since it was opened.
            if Handle::from_path(&path).is_ok_and(|present| present == locked) {
                // Listed, it is removed at a signal too.
                _ = unfinished::create(&path, File::options().read(true));
                return Some(Self { _locked: Some(locked), to_remove: Some(path) });
            }
        }
    }

    /// In a folder that takes no new file, a save renames nothing. On Windows a lock would keep out that save too.
    fn on_file_itself(target: &Path) -> Option<Self> {
        match File::open(target) {
            Ok(file) if cfg!(unix) => match file.try_lock() {
                Err(TryLockError::WouldBlock) => None,
                _ => Some(Self { _locked: Handle::from_file(file).ok(), to_remove: None }),
            },
            _ => Some(Self::default()),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(path) = &self.to_remove {
            // One that stays behind keeps nobody out.
            _ = unfinished::protecting(path, || fs::remove_file(path));
        }
    }
}

fn lock_file_of(target: &Path) -> PathBuf {
    let target = atomic::follow_links(target);
    let mut name = OsString::from(".life-");
    name.push(target.file_name().unwrap_or_default());
    name.push(".lock");
    atomic::folder_of(&target).join(name)
}
