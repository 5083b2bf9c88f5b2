//! Why an autosave could not be written or resumed.

use std::io;
use std::path::PathBuf;

use life_core::{QuadtreeError, printable};

/// A failure to store or to resume a session.
#[derive(Debug, thiserror::Error)]
pub enum AutosaveError {
    /// The user has no folder for state.
    #[error("there is no home folder to keep autosaves in")]
    NoHome,
    /// The folder of autosaves could not be made.
    #[error("cannot create {}: {cause}", printable(folder.display()))]
    NoFolder {
        /// The folder.
        folder: PathBuf,
        /// What the system reported.
        cause: io::Error,
    },
    /// The file could not be written.
    #[error(transparent)]
    NotWritten(#[from] crate::Error),
    /// This folder holds no autosave.
    #[error("there is no autosave in {}; the viewer leaves one when it ends", printable(.0.display()))]
    NothingToResume(PathBuf),
    /// The file is damaged, or does not fit in the memory limit.
    #[error("cannot resume {}: {cause}", printable(path.display()))]
    NotResumed {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Unreadable,
    },
}

impl AutosaveError {
    /// Whether the session would load with a higher memory limit.
    pub fn is_out_of_memory(&self) -> bool {
        match self {
            Self::NotResumed { cause: Unreadable::Limit(life_core::Error::OutOfMemory { .. }), .. } => true,
            Self::NotResumed { cause: Unreadable::State(error), .. } => error.is_out_of_memory(),
            _ => false,
        }
    }
}

/// What keeps an autosave from being read.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    /// It does not begin as one.
    #[error("it is not an autosave")]
    NotAnAutosave,
    /// It has this version of the format.
    #[error("it is in format {0}, which needs a newer release of life")]
    FutureVersion(u32),
    /// Its parts do not fit together.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// One of its patterns is past a limit, such as that of memory.
    #[error(transparent)]
    Limit(#[from] life_core::Error),
    /// One of its states could not be read.
    #[error(transparent)]
    State(#[from] crate::Error),
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<QuadtreeError> for Unreadable {
    fn from(error: QuadtreeError) -> Self {
        match error {
            QuadtreeError::Limit(error) => error.into(),
            damage => Self::Damaged(damage.to_string()),
        }
    }
}
