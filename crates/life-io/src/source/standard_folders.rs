//! Where rule files and patterns are kept: in the user's config folder, and by Golly if it is installed.

use std::path::PathBuf;

use etcetera::BaseStrategy;

const INSTALLED: &[&str] = if cfg!(unix) { &["/usr/local/share/golly", "/usr/share/golly"] } else { &[] };

/// `life/rules` in the user's config folder, then Golly's folders for rules.
pub fn standard_rule_folders() -> Vec<PathBuf> {
    let own = etcetera::choose_base_strategy().ok().map(|user| user.config_dir().join("life").join("rules"));
    own.into_iter().chain(golly_folders("Rules")).collect()
}

/// Golly's folders of this name, such as `Patterns`: the user's own, and then those that come with it.
pub fn golly_folders(name: &str) -> impl Iterator<Item = PathBuf> {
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
