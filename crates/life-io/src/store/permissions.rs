//! Gives a new file the owner and permissions of the file that it is to replace.

use std::fs::File;
use std::io;

/// Fails if any of them cannot be given: only the superuser may give a file away, and some file systems have no chmod.
pub(super) fn copy(old: &File, new: &File) -> io::Result<()> {
    let wanted = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let present = new.metadata()?;
        if (present.uid(), present.gid()) != (wanted.uid(), wanted.gid()) {
            fchown(new, Some(wanted.uid()), Some(wanted.gid()))?;
        }
    }
    // With an access control list, the mode's group bits are the list's mask, and alone they would grant too much.
    #[cfg(target_os = "linux")]
    copy_access_control_list(old, new)?;
    if new.metadata()?.permissions() != wanted.permissions() {
        new.set_permissions(wanted.permissions())?;
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn copy_access_control_list(old: &File, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
    use rustix::io::Errno;

    const NAME: &str = "system.posix_acl_access";
    /// Linux allows no larger attribute.
    const MOST_BYTES: usize = 64 << 10;

    let mut list = vec![0; MOST_BYTES];
    let copied = match fgetxattr(old, NAME, &mut list[..]) {
        Ok(length) => return Ok(fsetxattr(new, NAME, &list[..length], XattrFlags::empty())?),
        // The new file may have inherited a list from its folder.
        Err(Errno::NODATA) => fremovexattr(new, NAME),
        Err(error) => Err(error),
    };
    match copied {
        Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
        other => Ok(other?),
    }
}
