//! The folders in which a rule file is looked for, after the pattern's own.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::golly;

/// `life/rules` in the user's config folder, then Golly's folder for the user's rules, then those that come with it.
pub fn standard() -> Vec<PathBuf> {
    let own = etcetera::choose_base_strategy().ok().map(|user| user.config_dir().join("life").join("rules"));
    own.into_iter().chain(golly::folders("Rules")).collect()
}
