//! What a read may use, and where it looks for rule files. `read` has the methods that read.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use life_core::Rule;

use crate::source::RuleChange;
use crate::store::atomic;

/// Reads patterns within limits, and finds the rule files that they name.
///
/// A rule file is looked for in the pattern's own file, then in that file's folder and those above it as far as
/// `opened_folders`, then in `rule_folders`.
#[derive(Debug, Clone)]
pub struct Reader {
    /// The bytes that an input's text and its pattern may take together.
    pub memory: u64,
    /// A large file is read with a second thread, unless this is 1. As for a universe, 0 means one for each core.
    pub threads: usize,
    /// Where else to look for `Name.rule`, in order.
    pub rule_folders: Vec<PathBuf>,
    /// The folders that the user opened, whose rule files serve all patterns below them.
    pub opened_folders: Vec<PathBuf>,
    /// The rule, less its grid, of an input that gives none, or whose rule file is missing.
    pub assumed_rule: Option<Rule>,
    /// Which pattern to read of an input that holds several, from 1.
    pub nth: Option<NonZeroUsize>,
    /// What [`open`](Self::open) does to a pattern once it is read.
    pub change: RuleChange,
}

impl Reader {
    /// A reader with this much memory, all cores and no folders.
    pub fn new(memory: u64) -> Self {
        Self {
            memory,
            threads: 0,
            rule_folders: Vec::new(),
            opened_folders: Vec::new(),
            assumed_rule: None,
            nth: None,
            change: RuleChange::default(),
        }
    }

    /// The same reader, for the patterns in this folder and below it.
    #[must_use]
    pub fn within(&self, folder: &Path) -> Self {
        let mut reader = self.clone();
        reader.opened_folders.push(folder.to_owned());
        reader
    }

    /// The same reader, looking first in the folder of this file, and then upward to the one that was opened.
    #[must_use]
    pub fn beside(&self, file: &Path) -> Self {
        self.looking_first_in(atomic::folder_of(file))
    }

    pub(crate) fn looking_first_in(&self, own: &Path) -> Self {
        let is_opened = |folder: &&Path| self.opened_folders.iter().any(|opened| folder.starts_with(opened));
        let above = own.ancestors().skip(1).take_while(is_opened);
        let mut rule_folders: Vec<_> = std::iter::once(own).chain(above).map(Path::to_owned).collect();
        let others: Vec<_> = self.rule_folders.iter().filter(|other| !rule_folders.contains(other)).cloned().collect();
        rule_folders.extend(others);
        Self { rule_folders, ..self.clone() }
    }
}
