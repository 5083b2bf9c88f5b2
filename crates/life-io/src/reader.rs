//! What a read may use, and where it looks for rule files. `read` has the methods that read.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use life_core::Rule;

use crate::source::RuleChange;
use crate::store::atomic;

/// Reads patterns within limits, and finds the rule files that they name.
///
/// A rule file is looked for in the pattern's own file, then in that file's folder, then in `rule_folders`.
#[derive(Debug, Clone)]
pub struct Reader {
    /// The bytes that an input's text and its pattern may take together.
    pub memory: u64,
    /// A large file is read with a second thread, unless this is 1. As for a universe, 0 means one for each core.
    pub threads: usize,
    /// Where else to look for `Name.rule`, in order.
    pub rule_folders: Vec<PathBuf>,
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
            assumed_rule: None,
            nth: None,
            change: RuleChange::default(),
        }
    }

    /// The same reader, looking first in the folder of this file.
    #[must_use]
    pub fn beside(&self, file: &Path) -> Self {
        let folder = atomic::folder_of(file).to_owned();
        let others = self.rule_folders.iter().filter(|other| **other != folder).cloned();
        Self { rule_folders: std::iter::once(folder.clone()).chain(others).collect(), ..self.clone() }
    }
}
