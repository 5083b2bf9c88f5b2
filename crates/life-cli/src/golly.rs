//! Where Golly keeps its rules and patterns, if it is installed.

use std::path::PathBuf;

use etcetera::BaseStrategy;

const INSTALLED: &[&str] = if cfg!(unix) { &["/usr/local/share/golly", "/usr/share/golly"] } else { &[] };

/// The user's own folder of this name, and then those that come with Golly.
pub fn folders(name: &str) -> impl Iterator<Item = PathBuf> {
    let own = etcetera::choose_base_strategy().ok().map(|user| {
        if cfg!(windows) {
            user.data_dir().join("Golly")
        } else if cfg!(target_os = "macos") {
            user.home_dir().join("Library/Application Support/Golly")
        } else {
            user.home_dir().join(".golly")
        }
    });
    own.into_iter().chain(INSTALLED.iter().map(PathBuf::from)).map(move |folder| folder.join(name))
}
