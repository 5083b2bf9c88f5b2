//! Writes a file so that a failure or a kill leaves the old one whole.

use std::env;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, PersistError};

use super::{permissions, unfinished};
use crate::Error;
use crate::error::Cause;

/// Has `fill` write a temporary file beside `path`, syncs it, and renames it to `path`.
///
/// A symbolic link is followed. An existing file keeps its owner and permissions, and is refused if it may not be
/// written. Where a rename could not keep them, the finished file is copied into the old one instead.
/// A pipe or a device is written in place. The writer is buffered.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::new(out);
        fill(&mut out)?;
        Ok(out.flush()?)
    };
    replace(path, buffered).map_err(|cause| Error::new(path.display(), cause))
}

/// Checks that a file can be saved at `path`, by beginning a save and abandoning it.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(Error::new(path.display(), Cause::SaveOverFolder));
    }
    // To open and close a pipe would end its reader's input.
    if path.exists() && !path.is_file() {
        return Ok(());
    }
    match write_atomically(path, |_| Err(io::ErrorKind::Interrupted.into())) {
        Err(error) if error.io_kind() != Some(io::ErrorKind::Interrupted) => Err(error),
        _ => Ok(()),
    }
}

/// Whether there is a file at `path` that is not empty, and that a save would not merely add to.
pub(crate) fn would_replace_contents(path: &Path) -> bool {
    let has_contents = fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0);
    has_contents && !is_open_descriptor(&follow_links(path))
}

pub(crate) fn replace<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T, Cause>) -> Result<T, Cause> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    let target = follow_links(path);
    if metadata.as_ref().is_some_and(|old| !old.is_file()) || is_open_descriptor(&target) {
        return fill(&mut File::options().append(true).open(path)?);
    }
    let value = match metadata {
        Some(old) if old.permissions().readonly() => return Err(Cause::ReadOnly),
        Some(_) => replace_existing(&target, &System::REAL, fill)?,
        None => {
            let mut temporary = temporary_in(folder_of(&target), Access::Usual)?;
            let value = fill_and_sync(&mut temporary, fill)?;
            temporary.persist(&target).map_err(io::Error::from)?;
            value
        }
    };
    sync_folder(&target);
    Ok(value)
}

/// The calls that some folders and file systems refuse. Tests put in ones that do.
struct System {
    create: fn(&Path, Access) -> Result<NamedTempFile, Cause>,
    copy_permissions: fn(&File, &File) -> io::Result<()>,
    rename: fn(NamedTempFile, &Path) -> Result<File, PersistError>,
}

impl System {
    const REAL: Self =
        Self { create: temporary_in, copy_permissions: permissions::copy, rename: |file, target| file.persist(target) };
}

/// Renames a new file over the old one if it can be made the old one's equal, and else copies it into the old one.
fn replace_existing<T>(
    target: &Path,
    system: &System,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Cause>,
) -> Result<T, Cause> {
    // A rename needs no right to the file itself, so opening it is what protects another user's file.
    let open_old = || File::options().write(true).open(target);
    let old = open_old()?;
    let (mut temporary, may_rename) = match (system.create)(folder_of(target), Access::Private) {
        Ok(temporary) => {
            let is_equal = (system.copy_permissions)(&old, temporary.as_file()).is_ok();
            (temporary, is_equal)
        }
        Err(Cause::Io(error)) if is_locked_folder(&error) => (temporary_in(&env::temp_dir(), Access::Private)?, false),
        Err(cause) => return Err(cause),
    };
    // Windows renames over no file that is open.
    drop(old);
    let value = fill_and_sync(&mut temporary, fill)?;
    if may_rename {
        match (system.rename)(temporary, target) {
            Ok(_) => return Ok(value),
            // A mount point cannot be renamed over.
            Err(refusal) => temporary = refusal.file,
        }
    }
    let (mut old, copy) = (open_old()?, temporary.path().to_owned());
    unfinished::protecting(&copy, || overwrite(&mut old, temporary))?;
    Ok(value)
}

fn is_locked_folder(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem)
}

/// Copies a complete file into another. What lies past the old end goes first, so a full disk leaves the old file whole.
fn overwrite(old: &mut File, mut new: NamedTempFile) -> Result<(), Cause> {
    let (old_length, new_length) = (old.metadata()?.len(), new.as_file().metadata()?.len());
    let mut copy = |old: &mut File, start: u64, length: u64| {
        old.seek(SeekFrom::Start(start))?;
        new.seek(SeekFrom::Start(start))?;
        io::copy(&mut new.as_file().take(length), old)?;
        old.sync_all()
    };
    if let Err(error) = copy(old, old_length, new_length.saturating_sub(old_length)) {
        old.set_len(old_length)?;
        return Err(error.into());
    }
    let copied = copy(old, 0, old_length).and_then(|()| old.set_len(new_length)).and_then(|()| old.sync_all());
    copied.map_err(|cause| match new.keep() {
        Ok((_, copy)) => Cause::PartlyOverwritten { cause, copy },
        Err(_) => cause.into(),
    })
}

/// Writes a new file under the first of `path(1)`, `path(2)`, ... that is free. They must share a folder.
pub(crate) fn create<T>(
    path: impl Fn(u64) -> PathBuf,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Cause>,
) -> Result<PathBuf, Cause> {
    let mut temporary = temporary_in(folder_of(&path(1)), Access::Usual)?;
    fill_and_sync(&mut temporary, fill)?;
    let mut attempt = 1;
    while let Err(failure) = temporary.persist_noclobber(path(attempt)) {
        if failure.error.kind() != io::ErrorKind::AlreadyExists {
            return Err(failure.error.into());
        }
        temporary = failure.file;
        attempt += 1;
    }
    sync_folder(&path(attempt));
    Ok(path(attempt))
}

/// Who may open a new file.
#[derive(PartialEq)]
enum Access {
    /// As the umask and the folder say.
    Usual,
    /// Only its owner, until it is given the permissions of the file that it replaces.
    Private,
}

/// A new file that is removed unless it is persisted.
fn temporary_in(folder: &Path, access: Access) -> Result<NamedTempFile, Cause> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    if access == Access::Private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    // Opened here, its errors do not name a path that the user never saw.
    let open = |path: &Path| unfinished::create(path, &options);
    let created = tempfile::Builder::new().prefix(".life-").suffix(".tmp").make_in(folder, open);
    created.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Cause::NoFolder(folder.display().to_string()),
        _ => error.into(),
    })
}

fn fill_and_sync<T>(
    temporary: &mut NamedTempFile,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Cause>,
) -> Result<T, Cause> {
    let value = fill(temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    Ok(value)
}

/// Where a chain of links ends, whether or not a file is there yet.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 64;
    let next = |link: &PathBuf| {
        if is_open_descriptor(link) { None } else { Some(folder_of(link).join(fs::read_link(link).ok()?)) }
    };
    std::iter::successors(Some(path.to_owned()), next).take(LONGEST_CHAIN).last().unwrap_or_default()
}

/// `/dev/stdout` leads here. It may stand for a plain file, which the shell holds open and which must not be replaced.
fn is_open_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd")
}

/// Makes a rename durable. Not every system can, and the file is in place either way.
fn sync_folder(target: &Path) {
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused() -> io::Error {
        io::ErrorKind::PermissionDenied.into()
    }

    #[test]
    fn where_a_rename_will_not_do_the_old_file_itself_gets_exactly_the_new_contents() {
        let locked_folder = System { create: |_, _| Err(refused().into()), ..System::REAL };
        let no_chmod_or_chown = System { copy_permissions: |_, _| Err(refused()), ..System::REAL };
        let bind_mount = System { rename: |file, _| Err(PersistError { error: refused(), file }), ..System::REAL };
        for system in [locked_folder, no_chmod_or_chown, bind_mount] {
            for contents in ["", "new", "as long", "a good deal longer"] {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("file");
                fs::write(&path, "the old").unwrap();
                let old = File::open(&path).unwrap();
                replace_existing(&path, &system, |out| Ok(out.write_all(contents.as_bytes())?)).unwrap();
                assert_eq!(io::read_to_string(old).unwrap(), contents);
                assert_eq!(folder.path().read_dir().unwrap().count(), 1);
            }
        }
    }
}
