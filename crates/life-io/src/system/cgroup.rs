//! The memory limit that Linux's control groups put on this process, as containers, systemd and Slurm set it.

use std::fs;
use std::path::{Path, PathBuf};

/// The least limit of this process's groups and of all groups above them.
pub(super) fn memory_limit() -> Option<u64> {
    limit_from(|path| fs::read_to_string(path).ok())
}

#[derive(Clone, Copy, PartialEq)]
enum Version {
    V1,
    V2,
}

impl Version {
    /// Past `memory.high` a process is not killed, but slowed almost to a halt.
    fn limit_files(self) -> &'static [&'static str] {
        match self {
            Self::V1 => &["memory.limit_in_bytes"],
            Self::V2 => &["memory.max", "memory.high"],
        }
    }
}

/// Where a hierarchy of groups that can limit memory appears as folders.
struct Mount<'a> {
    version: Version,
    /// The group that `folder` stands for. In a container, it is not the top of the hierarchy.
    group: &'a Path,
    folder: &'a Path,
}

impl<'a> Mount<'a> {
    /// From a line of `mountinfo`: `ID PARENT DEVICE ROOT FOLDER ... - TYPE SOURCE OPTIONS`.
    fn parse(line: &'a str) -> Option<Self> {
        let (place, file_system) = line.split_once(" - ")?;
        let version = match file_system.split(' ').collect::<Vec<_>>()[..] {
            ["cgroup2", ..] => Version::V2,
            ["cgroup", _, options] if lists_memory(options) => Version::V1,
            _ => return None,
        };
        let mut paths = place.split(' ').skip(3).map(Path::new);
        Some(Self { version, group: paths.next()?, folder: paths.next()? })
    }

    /// The files that can limit a member of `group`.
    fn limit_files(&self, group: &Path) -> Vec<PathBuf> {
        let below_mount = group.strip_prefix(self.group).unwrap_or(Path::new(""));
        let folders = below_mount.ancestors().map(|ancestor| self.folder.join(ancestor));
        folders.flat_map(|folder| self.version.limit_files().iter().map(move |file| folder.join(file))).collect()
    }
}

/// From a line of `/proc/self/cgroup`: `ID:CONTROLLERS:GROUP`, where version 2 lists no controllers.
fn parse_membership(line: &str) -> Option<(Version, &Path)> {
    match line.splitn(3, ':').collect::<Vec<_>>()[..] {
        [_, "", group] => Some((Version::V2, Path::new(group))),
        [_, controllers, group] if lists_memory(controllers) => Some((Version::V1, Path::new(group))),
        _ => None,
    }
}

fn lists_memory(list: &str) -> bool {
    list.split(',').any(|item| item == "memory")
}

fn limit_from(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let memberships = read(Path::new("/proc/self/cgroup"))?;
    let mounts = read(Path::new("/proc/self/mountinfo"))?;
    let mut files = Vec::new();
    for (version, group) in memberships.lines().filter_map(parse_membership) {
        for mount in mounts.lines().filter_map(Mount::parse).filter(|mount| mount.version == version) {
            files.extend(mount.limit_files(group));
        }
    }
    // A group without a limit has the word `max` there, or in version 1 a number near 2^63.
    files.iter().filter_map(|file| read(file)?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(files: &[(&str, &str)]) -> Option<u64> {
        limit_from(|path| files.iter().find(|(name, _)| path == Path::new(name)).map(|(_, text)| text.to_string()))
    }

    #[test]
    fn in_version_2_the_least_limit_above_the_process_holds() {
        let with = |slice_max, scope_high| {
            limit(&[
                ("/proc/self/cgroup", "0::/user.slice/run:1.scope\n"),
                ("/proc/self/mountinfo", "29 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw\n"),
                ("/sys/fs/cgroup/other.slice/memory.max", "1\n"),
                ("/sys/fs/cgroup/user.slice/memory.max", slice_max),
                ("/sys/fs/cgroup/user.slice/run:1.scope/memory.max", "max\n"),
                ("/sys/fs/cgroup/user.slice/run:1.scope/memory.high", scope_high),
            ])
        };
        assert_eq!(with("500\n", "max\n"), Some(500));
        assert_eq!(with("500\n", "300\n"), Some(300));
        assert_eq!(with("max\n", "max\n"), None);
    }

    #[test]
    fn in_version_1_only_the_memory_controller_counts() {
        let mounts = "35 27 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu\n\
                      36 27 0:34 / /cg/memory rw - cgroup cgroup rw,memory\n\
                      37 27 0:35 / /cg/unified rw - cgroup2 cgroup2 rw\n";
        let files = [
            ("/proc/self/cgroup", "5:cpu:/other\n4:memory:/slurm/job_7/step_0\n0::/\n"),
            ("/proc/self/mountinfo", mounts),
            ("/cg/memory/other/memory.limit_in_bytes", "1\n"),
            ("/cg/memory/slurm/job_7/memory.limit_in_bytes", "700\n"),
            ("/cg/memory/slurm/job_7/step_0/memory.limit_in_bytes", "9223372036854771712\n"),
        ];
        assert_eq!(limit(&files), Some(700));
    }

    #[test]
    fn a_container_sees_only_its_own_part_of_the_hierarchy() {
        let files = [
            ("/proc/self/cgroup", "4:memory:/docker/abc/job\n"),
            ("/proc/self/mountinfo", "36 27 0:34 /docker/abc /cg/memory ro - cgroup cgroup rw,memory\n"),
            ("/cg/memory/memory.limit_in_bytes", "900\n"),
            ("/cg/memory/job/memory.limit_in_bytes", "800\n"),
        ];
        assert_eq!(limit(&files), Some(800));
        assert_eq!(limit(&files[..3]), Some(900));
    }
}
