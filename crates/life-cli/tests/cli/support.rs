//! Runs `life` in a scratch folder that is also its home.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
pub const BINARY: &str = env!("CARGO_BIN_EXE_life");

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A sandbox that holds the checkout's sample files.
    pub fn with_samples() -> Self {
        let sandbox = Self::new();
        for folder in ["configs", "saved_states"] {
            for entry in fs::read_dir(checkout().join(folder)).unwrap().map(Result::unwrap) {
                sandbox.write(&format!("{folder}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
            }
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The variables that keep `life` away from the real user's folders.
    pub fn environment(&self) -> [(&'static str, PathBuf); 5] {
        [
            ("HOME", ""),
            ("XDG_CONFIG_HOME", "config"),
            ("APPDATA", "config"),
            ("XDG_STATE_HOME", "state"),
            ("LOCALAPPDATA", "state"),
        ]
        .map(|(variable, folder)| (variable, self.path(folder)))
    }

    /// `life` with arguments that are separated by blanks.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args.split_whitespace()).current_dir(self.0.path()).envs(self.environment());
        command
    }

    /// A POSIX shell that runs `script`, in which `life` is the binary under test.
    #[cfg(unix)]
    pub fn script(&self, script: &str) -> Command {
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(self.0.path()).envs(self.environment()).env("PATH", path);
        shell
    }

    /// Runs the Slurm recipe on a cluster that runs each job at once, as under SBATCH_EXPORT=NONE: of an array only
    /// these tasks, and any other with its status as the last line of the file `log`.
    #[cfg(unix)]
    pub fn slurm(&self, args: &str, tasks: &str) -> Outcome {
        const SBATCH: &str = r#"#!/bin/sh
while [ "${1##*/}" != slurm_search.sh ]; do shift; done
case $2 in
--shard-job | --solve-job)
    for task in $TASKS; do env -i SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=1 "$@" >/dev/null; done ;;
*) env -i "$@" 2>log; echo $? >>log ;;
esac
echo 7"#;
        self.write("bin/sbatch", SBATCH);
        let mut shell = self.script(&format!(r#"chmod +x bin/sbatch; PATH=$PWD/bin:$PATH "$0" {args}"#));
        shell.arg(checkout().join("configs/slurm_search.sh")).env("TASKS", tasks);
        Outcome::of(shell, "")
    }

    pub fn life(&self, args: &str) -> Outcome {
        self.life_with_input(args, "")
    }

    pub fn life_with_input(&self, args: &str, input: &str) -> Outcome {
        Outcome::of(self.command(args), input)
    }

    /// The result of `life run` with these arguments.
    #[track_caller]
    pub fn report(&self, args: &str) -> Value {
        serde_json::from_str(&self.life(&format!("run --json {args}")).success()).unwrap()
    }
}

impl Outcome {
    pub fn of(command: Command, input: &str) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Standard output, of a command that must have succeeded without a warning.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!((self.code, &*self.stderr), (Some(0), ""), "{self:?}");
        self.stdout
    }

    /// Checks the exit code, and that standard error holds each of `phrases`.
    #[track_caller]
    pub fn says(&self, code: i32, phrases: &[&str]) {
        assert_eq!(self.code, Some(code), "{self:?}");
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no {phrase:?} in {:?}", self.stderr);
        }
    }
}

pub fn checkout() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}
