//! Saving to a path, which must never lose a file.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use life_core::Document;
use life_io::{Expect, FileType, Format, Reader, SaveOptions, save, save_new_state, write_atomically};
use tempfile::tempdir;

use crate::support::*;

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder.read_dir().unwrap().map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_extension_picks_the_format() {
    let folder = tempdir().unwrap();
    for (name, start) in [
        ("a.RLE", &b"x = 3"[..]),
        ("a.mc", b"[M2]"),
        ("a.cells", b".O"),
        ("a.lif", b"#Life 1.06"),
        ("a.grid", b"....."),
        ("a", b"# life-state"),
        ("a.b.mc.GZ", b"\x1f\x8b"),
    ] {
        let path = folder.path().join(name);
        save(&path, &Document::from(glider()), SaveOptions::default()).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(stored(Reader::new(MEMORY).load(&path, Expect::Any).unwrap()).snapshot.pattern, glider(), "{name}");
    }
}

#[test]
fn an_unknown_format_lists_the_known_ones() {
    assert!(FileType::from_path(Path::new("a.rel")).unwrap_err().to_string().contains("use .rle, .mc"));
    assert!("png".parse::<FileType>().unwrap_err().to_string().contains("expected rle, mc"));
    assert!(matches!("Plaintext.gz".parse(), Ok(FileType { format: Format::Plaintext, gzip: true, .. })));
}

#[test]
fn the_old_file_is_whole_until_the_new_one_is() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.grid");
    fs::write(&path, "old").unwrap();
    let failure = write_atomically(&path, |out| {
        out.write_all(&[0; 100_000])?;
        assert_eq!(fs::read(&path)?, b"old");
        Err(io::Error::from(ErrorKind::StorageFull))
    });
    assert_eq!(failure.unwrap_err().io_kind(), Some(ErrorKind::StorageFull));
    assert!(save(&path, &document(solid_square(8)), SaveOptions::default()).is_err());
    assert_eq!((fs::read(&path).unwrap(), names_in(folder.path())), (b"old".to_vec(), vec!["a.grid".to_owned()]));
}

#[test]
fn a_missing_folder_is_named() {
    let folder = tempdir().unwrap();
    let error =
        save(&folder.path().join("gone").join("a.rle"), &Document::default(), SaveOptions::default()).unwrap_err();
    assert!(error.to_string().contains("gone does not exist"), "{error}");
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut permissions = file.as_file().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    file.as_file().set_permissions(permissions).unwrap();
    assert!(
        save(file.path(), &Document::default(), SaveOptions::default()).unwrap_err().to_string().contains("read-only")
    );
}

#[test]
fn a_new_state_never_takes_an_existing_name() {
    let folder = tempdir().unwrap();
    for document in [full_document(), Document::default(), document(solid_square(10))] {
        let path = save_new_state(folder.path(), "a", &document).unwrap();
        assert_eq!(stored(Reader::new(MEMORY).load(&path, Expect::State).unwrap()), document);
    }
    assert_eq!(names_in(folder.path()), ["a-2.state", "a.mc.gz", "a.state"]);
}

#[test]
fn a_named_state_is_a_list_however_long_or_is_not_written() {
    let folder = tempdir().unwrap();
    let (path, large) = (folder.path().join("a.csv"), document(solid_square(10)));
    assert_eq!(save(&path, &large, SaveOptions::default()).unwrap(), [""; 0]);
    assert!(fs::read(&path).unwrap().starts_with(b"# life-state"));
    let error = save(&path, &document(solid_square(15)), SaveOptions::default()).unwrap_err();
    assert!(error.to_string().contains("macrocell (.mc) holds it"), "{error}");
    assert_eq!(stored(Reader::new(MEMORY).load(&path, Expect::State).unwrap()), large);
    assert_eq!(names_in(folder.path()), ["a.csv"]);
}

#[cfg(unix)]
mod unix {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    fn write_new(path: impl AsRef<Path>) {
        write_atomically(path.as_ref(), |out| out.write_all(b"new")).unwrap();
    }

    #[test]
    fn links_are_followed_and_permissions_kept() {
        let folder = tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        symlink("target", &link).unwrap();
        write_new(&link);
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_new(&link);
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    /// Linux keeps an access control list as a version, then a tag, rights and an id for each entry.
    #[cfg(target_os = "linux")]
    #[test]
    fn an_access_control_list_is_neither_dropped_nor_gained() {
        use rustix::fs::{XattrFlags, getxattr, setxattr};
        const NO_ID: u32 = u32::MAX;
        let (owner, user, group, mask, others) = (1, 2, 4, 0x10, 0x20);
        let entries = [(owner, 6, NO_ID), (user, 6, 1234), (group, 0, NO_ID), (mask, 6, NO_ID), (others, 0, NO_ID)];
        let words = entries.into_iter().flat_map(|(tag, rights, id)| [tag | rights << 16, id]);
        let list: Vec<u8> = [2].into_iter().chain(words).flat_map(u32::to_le_bytes).collect();
        let list_of = |path: &Path| {
            let mut bytes = [0; 100];
            getxattr(path, "system.posix_acl_access", &mut bytes).map(|length| bytes[..length].to_vec())
        };

        let folder = tempdir().unwrap();
        let (listed, plain) = (folder.path().join("listed"), folder.path().join("plain"));
        [&listed, &plain].into_iter().for_each(write_new);
        if setxattr(&listed, "system.posix_acl_access", &list, XattrFlags::empty()).is_err() {
            return eprintln!("skipped: this file system has no access control lists");
        }
        write_new(&listed);
        assert_eq!(list_of(&listed), Ok(list.clone()));
        setxattr(folder.path(), "system.posix_acl_default", &list, XattrFlags::empty()).unwrap();
        write_new(&plain);
        assert_eq!(list_of(&plain), Err(rustix::io::Errno::NODATA));
    }

    #[test]
    fn a_pipe_is_written_in_place() {
        let folder = tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        std::thread::scope(|scope| {
            scope.spawn(|| write_new(&pipe));
            assert_eq!(fs::read(&pipe).unwrap(), b"new");
        });
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
    }

    #[test]
    fn a_file_behind_an_open_descriptor_is_added_to() {
        let log = tempfile::NamedTempFile::new().unwrap();
        io::Write::write_all(&mut log.as_file(), b"old ").unwrap();
        write_new(format!("/dev/fd/{}", log.as_raw_fd()));
        assert_eq!(fs::read(log.path()).unwrap(), b"old new");
    }
}
