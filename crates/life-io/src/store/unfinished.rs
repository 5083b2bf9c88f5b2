//! Lists the temporary files of saves, so that a process that a signal ends can remove them.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

static FILES: Mutex<Vec<Listed>> = Mutex::new(Vec::new());

struct Listed {
    path: PathBuf,
    /// Made beforehand, since a signal handler may not allocate.
    #[cfg(unix)]
    c_path: std::ffi::CString,
}

/// For a process that is about to end: removes the temporary file of every save, and lets no other save begin.
///
/// A signal handler may call this. It returns false, and does nothing, while a save is at a step that must not be cut.
pub fn abandon_saves() -> bool {
    let Ok(files) = FILES.try_lock() else { return false };
    for file in files.iter() {
        #[cfg(unix)]
        let _ = rustix::fs::unlink(file.c_path.as_c_str());
        #[cfg(not(unix))]
        let _ = std::fs::remove_file(&file.path);
    }
    std::mem::forget(files);
    true
}

/// Opens a temporary file, and lists it for as long as it exists.
pub(super) fn create(path: &Path, options: &OpenOptions) -> io::Result<File> {
    let listed = Listed {
        path: path.to_owned(),
        #[cfg(unix)]
        c_path: std::ffi::CString::new(path.as_os_str().as_encoded_bytes())?,
    };
    let mut files = lock();
    files.retain(|file| file.path.exists());
    let file = options.open(path)?;
    files.push(listed);
    Ok(file)
}

/// Takes a step during which a temporary file is the only whole copy, and after which it may have to stay.
pub(super) fn protecting<T>(temporary: &Path, step: impl FnOnce() -> T) -> T {
    let mut files = lock();
    files.retain(|file| file.path != temporary);
    step()
}

fn lock() -> MutexGuard<'static, Vec<Listed>> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}
