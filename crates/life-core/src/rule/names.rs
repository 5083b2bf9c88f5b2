//! The rules that go by a name, as `names.tsv` lists them.

use std::sync::LazyLock;

use super::error::Problem;
use super::{Family, Rule};

const MOST_SUGGESTIONS: usize = 3;

/// Each name with its rule's spelling. Of one rule's names, the one to show comes first.
static NAMES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let lines = include_str!("names.tsv").lines().filter(|line| !line.starts_with('#'));
    let rules = lines.filter_map(|line| line.split_once('\t'));
    rules.flat_map(|(spelling, names)| names.split('\t').map(move |name| (name, spelling))).collect()
});

/// The [`key`] of each of the [`NAMES`].
static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| NAMES.iter().map(|(name, _)| key(name)).collect());

impl Rule {
    /// Every built-in name, with the spelling of its rule.
    pub fn names() -> &'static [(&'static str, &'static str)] {
        &NAMES
    }

    /// What people call this rule, apart from its overlay and grid. A rule that is spelled as a name has no other.
    pub fn name(&self) -> Option<&'static str> {
        if matches!(self.family, Family::File(_) | Family::VonNeumann(_)) {
            return None;
        }
        let spelling = format!("{:#}", Self { grid: None, ..self.base() });
        NAMES.iter().find(|(_, known)| *known == spelling).map(|&(name, _)| name)
    }

    /// The built-in name that `text` stands for, as it is listed: `HighLife` for `high-life`.
    pub fn listed_name(text: &str) -> Option<&'static str> {
        entry(text).ok().flatten().map(|(name, _)| name)
    }

    /// The rule for people to read, as in `B36/S23:T30,30 (HighLife)`. Conway's rule needs no name.
    pub fn label(&self) -> String {
        match self.name().filter(|_| !self.base().is_conways()) {
            Some(name) => format!("{self:#} ({name})"),
            None => format!("{self:#}"),
        }
    }
}

/// The one of the [`NAMES`] that `name` means. Case and the joining of words count only if some name has them just so.
pub(super) fn entry(name: &str) -> Result<Option<(&'static str, &'static str)>, Problem> {
    let mut found: Vec<_> = NAMES.iter().filter(|(known, _)| *known == name).collect();
    if found.is_empty() {
        let wanted = key(name);
        found.extend(NAMES.iter().zip(&*KEYS).filter(|(_, key)| **key == wanted).map(|(entry, _)| entry));
    }
    found.dedup_by_key(|(_, spelling)| *spelling);
    match found[..] {
        [] => Ok(None),
        [&entry] => Ok(Some(entry)),
        _ => Err(Problem::Ambiguous(found.iter().map(|(name, spelling)| format!("{name} ({spelling})")).collect())),
    }
}

/// The names that `misspelled` is the fewest slips of the hand away from: at most one for every four letters.
pub(super) fn nearest(misspelled: &str) -> Vec<String> {
    let misspelled = key(misspelled);
    let slips = |key: &str| {
        let most = key.len() / 4;
        let is_in_reach = key.len().abs_diff(misspelled.len()) <= most;
        is_in_reach.then(|| strsim::osa_distance(key, &misspelled)).filter(|&slips| slips <= most)
    };
    let mut near: Vec<_> = NAMES.iter().zip(&*KEYS).filter_map(|(entry, key)| Some((slips(key)?, entry))).collect();
    let fewest = near.iter().map(|&(slips, _)| slips).min();
    near.retain(|&(slips, _)| Some(slips) == fewest);
    near.dedup_by(|(_, a), (_, b)| a.0 == b.0 || a.1 == b.1);
    near.iter().take(MOST_SUGGESTIONS).map(|(_, (name, _))| (*name).to_owned()).collect()
}

/// A single mark between two words only joins them. Any other is part of the name: `Conway--` is not `Conway`.
fn key(name: &str) -> String {
    let mut name = name.to_lowercase();
    name.retain(|character| !character.is_whitespace());
    let is_mark = |character| matches!(character, '-' | '_' | '\'' | '’' | '&');
    if !name.split(is_mark).any(str::is_empty) {
        name.retain(|character| !is_mark(character));
    }
    name
}
