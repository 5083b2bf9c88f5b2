//! `life convert`.

use crate::support::{GLIDER, Sandbox};

#[test]
fn the_extension_or_the_flag_picks_the_format() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", format!("#N Glider\n{GLIDER}"));
    sandbox.life("convert in.rle out.cells").success();
    assert!(sandbox.read("out.cells").starts_with("!Name: Glider\n"));
    sandbox.life("convert in.rle out.txt --format macrocell").success();
    assert!(sandbox.read("out.txt").starts_with("[M2]"));
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let sandbox = Sandbox::new();
    let macrocell = sandbox.life_with_input("convert - - --format macrocell", GLIDER).success();
    assert!(sandbox.life_with_input("convert - -", &macrocell).success().ends_with("\nbo$2bo$3o!\n"));
}

#[test]
fn a_lone_path_is_never_taken_for_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("precious.rle", "3o!");
    sandbox.life("convert precious.rle").says(2, &["life convert"]);
    sandbox.life("convert --random precious.rle other.rle").says(2, &["one source"]);
    assert_eq!(sandbox.read("precious.rle"), "3o!");
}

#[test]
fn a_source_given_by_flags_needs_only_the_output() {
    let sandbox = Sandbox::new();
    sandbox.life("convert --random --seed 5 soup.rle").success();
    assert_eq!(sandbox.report("soup.rle"), sandbox.report("--random --seed 5"));
}

#[test]
fn a_failed_conversion_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "old");
    sandbox.life("convert --random -s 200 out --format grid --force").says(1, &["100"]);
    assert_eq!(sandbox.read("out"), "old");
}

/// Only the superuser can set up files of two owners; for anyone else these tests have nothing to run.
#[cfg(unix)]
mod as_another_user {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use crate::support::{BINARY, Sandbox};

    const NOBODY: u32 = 65534;

    /// Converts a block into the superuser's file, and gives the exit code, the file's text and its owner.
    fn overwrite(folder_mode: u32, file_mode: u32) -> Option<(Option<i32>, String, u32)> {
        let sandbox = Sandbox::new();
        let file = sandbox.write("shared/a.cells", "old").path("shared/a.cells");
        if file.metadata().unwrap().uid() != 0 {
            return None;
        }
        for (name, mode) in [("", 0o755), ("shared", folder_mode), ("shared/a.cells", file_mode)] {
            fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
        }
        let mut command = Command::new(BINARY);
        command.args(["convert", "2o$2o!"]).arg(&file).envs(sandbox.environment()).uid(NOBODY).gid(NOBODY);
        // The binary may lie in a folder that others cannot enter.
        let code = command.output().ok()?.status.code();
        assert_eq!(sandbox.path("shared").read_dir().unwrap().count(), 1);
        Some((code, sandbox.read("shared/a.cells"), file.metadata().unwrap().uid()))
    }

    #[test]
    fn a_file_that_may_not_be_written_is_not_replaced() {
        let Some(outcome) = overwrite(0o777, 0o644) else { return };
        assert_eq!(outcome, (Some(1), "old".to_owned(), 0));
    }

    #[test]
    fn a_file_that_may_be_written_keeps_its_owner_in_any_folder() {
        for folder_mode in [0o777, 0o1777, 0o755] {
            let Some(outcome) = overwrite(folder_mode, 0o666) else { return };
            assert_eq!(outcome, (Some(0), "OO\nOO\n".to_owned(), 0), "{folder_mode:o}");
        }
    }
}
