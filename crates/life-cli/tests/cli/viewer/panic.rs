//! A bug leaves the terminal usable and the work saved. The bug is supplied by a host that panics.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_core::analysis::{Fate, Statistics};
use life_core::theme::Theme;
use life_core::{Bounds, Document, ListedFile, ListedSession, Pattern, Rule, Session, Snapshot};
use life_tui::{Host, HostError, LibraryEntry, Opened, Settings, Target};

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
    fn measures(&self, _: &Fate, _: Option<&Bounds>, _: Option<&Statistics>) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn autosave(&self, _: usize, session: &Session) -> Result<(), HostError> {
        std::fs::write(&self.0, session.document.snapshot.generation.to_string()).unwrap();
        Ok(())
    }

    /// `/` asks for this and the library at once, and only one of them is to panic.
    fn collection(&self) -> Vec<ListedFile> {
        Vec::new()
    }

    panicking! {
        fn open(&str) -> Result<Opened, HostError>;
        fn open_file(&Path) -> Result<Opened, HostError>;
        fn preview(&Path) -> Result<Document, HostError>;
        fn parse(&str, &Rule) -> Result<Opened, HostError>;
        fn next_soup() -> Result<Document, HostError>;
        fn rule(&str) -> Result<Rule, HostError>;
        fn rle(Snapshot) -> Result<String, HostError>;
        fn save(&Document, &Target) -> Result<(PathBuf, Vec<String>), HostError>;
        fn save_picture(&Snapshot, &Bounds, Theme, &Target) -> Result<PathBuf, HostError>;
        fn complete(&str) -> Vec<String>;
        fn library() -> Vec<LibraryEntry>;
        fn name(&Pattern, &Rule, &Fate) -> Option<String>;
        fn autosaves() -> Vec<ListedSession>;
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
