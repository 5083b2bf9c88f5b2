//! Why a search or a merge fails.

use std::path::PathBuf;

use life_core::search::{Conflict, Mismatch, SearchError};
use life_core::{Int, Rule, printable};

use crate::source::STANDARD_INPUT;
use crate::store::haul::HaulError;

/// Why a search or a merge fails.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The search cannot be run as it was asked for, or was stopped.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A haul cannot be loaded or saved.
    #[error(transparent)]
    Haul(#[from] HaulError),
    /// A soup or a rule cannot be read.
    #[error(transparent)]
    Read(#[from] crate::Error),
    /// The haul in this file is not one of this search.
    #[error("cannot continue {}: {}", printable(.0.display()), .1)]
    CannotContinue(PathBuf, Mismatch),
    /// The rule of the haul in this file cannot be found.
    #[error("cannot continue {}: {}", printable(.0.display()), .1)]
    NoRuleOfHaul(PathBuf, crate::Error),
    /// The input is empty.
    #[error("{STANDARD_INPUT} has no soups; expected RLEs")]
    NoSoups,
    /// The input ends within the soup of this name.
    #[error("{0} is cut short; an RLE ends with '!'")]
    CutShort(String),
    /// The soup of this name has the first rule, and the soups before it the second.
    #[error("{0} has the rule {1}, and the first {2}; choose with --rule")]
    OtherRule(String, Box<Rule>, Box<Rule>),
    /// The soup of this name has boundary cells, or others that act unlike the two states of the rule.
    #[error(
        "{0}: a search runs {1}, which lacks the states of {2} of the cells, so the soup would evolve differently; \
         `life census` takes it as it is, and --force changes them"
    )]
    StatesLacking(String, Box<Rule>, Int),
    /// The hauls in two files do not go together.
    #[error("cannot merge {} and {}: {}", printable(.0.display()), printable(.1.display()), .2)]
    CannotMerge(PathBuf, PathBuf, Conflict),
    /// A merge would replace a haul that it does not include.
    #[error(
        "{} has soups that {} be lost; {}name another file, or add --force",
        printable(path.display()),
        if *is_certain { "would" } else { "may" },
        if *can_be_merged { "merge it too, " } else { "" }
    )]
    SoupsLost {
        /// The file.
        path: PathBuf,
        /// Of soups from an input, a haul can tell only the numbers.
        is_certain: bool,
        /// Whether it goes with the others.
        can_be_merged: bool,
    },
}
