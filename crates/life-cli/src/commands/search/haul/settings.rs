//! What two hauls must have in common to be merged.

use life_core::Rule;
use life_core::analysis::Limits;
use life_core::search::Symmetry;
use serde::{Deserialize, Serialize};

use super::file;

/// All that decides what becomes of a seed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The rule, as it prints.
    pub rule: String,
    /// The checksum of the words of its file, if it has one. Two rule files may have the same name.
    rule_checksum: Option<u32>,
    /// The name of the symmetry, or [`Settings::STDIN`].
    pub symmetry: String,
    /// The limit on each soup's generations.
    pub generations: u64,
    /// The limit on each soup's population.
    pub population: u64,
}

impl Settings {
    /// In place of a symmetry, for soups that were given as cells. The name is apgsearch's.
    pub const STDIN: &str = "stdin";

    /// The settings of a search of seeds under a symmetry, or without one of soups that are given as cells.
    pub fn new(rule: &Rule, symmetry: Option<Symmetry>, limits: &Limits) -> Self {
        let words = rule.rule_file().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        Self {
            rule: rule.to_string(),
            rule_checksum: words.map(|words| file::checksum(words.as_bytes())),
            symmetry: symmetry.map_or_else(|| Self::STDIN.to_owned(), |symmetry| symmetry.to_string()),
            generations: limits.generations,
            population: limits.population,
        }
    }

    /// The first way in which the two differ, in words.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        if self.rule == other.rule && self.rule_checksum != other.rule_checksum {
            return Some(format!("their files of the rule {} differ", self.rule));
        }
        let pairs = [
            ("rules", [self, other].map(|settings| settings.rule.clone())),
            ("symmetries", [self, other].map(|settings| settings.symmetry.clone())),
            ("limits on generations", [self, other].map(|settings| settings.generations.to_string())),
            ("limits on population", [self, other].map(|settings| settings.population.to_string())),
        ];
        let (setting, [own, theirs]) = pairs.into_iter().find(|(_, [own, theirs])| own != theirs)?;
        Some(format!("their {setting} differ: {own} and {theirs}"))
    }
}
