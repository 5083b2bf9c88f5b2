//! A bug leaves the terminal usable and the work saved. The bug is supplied by a host that panics.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_core::analysis::Identity;
use life_core::{Bounds, Pattern, Rule};
use life_tui::{Autosave, Host, HostError, LibraryEntry, Opened, Scene, Session, Settings, Target};

use crate::support::Sandbox;

/// Names the file that the child's autosave goes to.
const CHILD: &str = "LIFE_TEST_AUTOSAVE";

struct Buggy(PathBuf);

macro_rules! panicking {
    ($(fn $method:ident($($argument:ty),*) -> $result:ty;)*) => {$(
        fn $method(&self, $(_: $argument),*) -> $result {
            panic!("a bug in {}", stringify!($method))
        }
    )*};
}

impl Host for Buggy {
    fn autosave(&self, _: usize, session: &Session) -> Result<(), HostError> {
        std::fs::write(&self.0, session.scene.snapshot.generation.to_string()).unwrap();
        Ok(())
    }

    panicking! {
        fn open(&str) -> Result<Opened, HostError>;
        fn parse(&str) -> Result<Opened, HostError>;
        fn rle(&Scene) -> Result<String, HostError>;
        fn save(&Scene, &Target) -> Result<(PathBuf, Vec<String>), HostError>;
        fn export(&Pattern, &Bounds, &Target) -> Result<PathBuf, HostError>;
        fn complete(&str) -> Vec<String>;
        fn library() -> Vec<LibraryEntry>;
        fn name(&Pattern, &Rule, &Identity) -> Option<String>;
        fn autosaves() -> Vec<Autosave>;
        fn resume(&Path) -> Result<Opened, HostError>;
    }
}

/// Runs itself again in a pseudo-terminal, where it is the viewer.
#[test]
fn a_panic_restores_the_terminal_and_autosaves() {
    if let Some(path) = std::env::var_os(CHILD) {
        let settings = Settings { paused: true, ..Settings::default() };
        life_tui::run(Session::default(), &settings, Arc::new(Buggy(path.into()))).unwrap();
        return;
    }
    let (sandbox, variable, tests) = (Sandbox::new(), format!("{CHILD}=saved"), std::env::current_exe().unwrap());
    let words = ["env", &variable, "RUST_BACKTRACE=0", tests.to_str().unwrap(), "--nocapture", "viewer::panic::"];
    let mut pty = sandbox.in_terminal(words);
    assert!(!pty.see("q quit").send("\t").see("generation 100").send("/").end().success());
    pty.assert_restored();
    assert!(pty.text().contains("a bug in library"), "{}", pty.text());
    assert_eq!(sandbox.read("saved"), "100");
}
