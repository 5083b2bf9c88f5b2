//! Turns the libraries' errors into exceptions, and their warnings into Python's.

use std::ffi::CString;
use std::fmt::Display;
use std::io;

use life_core::search::SearchError;
use life_core::{CombineError, StepError, printable};
use life_io::report::FindError;
use life_io::search::HaulError;
use life_io::source::STANDARD_INPUT;
use life_io::{Unreadable, advice, image, search, solve};
use life_solve::SolveError;
use pyo3::exceptions::{PyMemoryError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

/// What messages say for the command line, and what that is in Python.
const KEYWORDS: &[(&str, &str)] = &[
    (" --force", " force=True"),
    (" --memory", " life.configure(memory=...)"),
    (" --limit", " limit="),
    (" --population-limit", " population_limit="),
    (" --time-limit", " time_limit="),
    (" --rule ", " rule="),
    (" --rule", " rule="),
    (" --root", " root="),
    ("--shard ", "shard= "),
    (" --soups", " soups="),
    (" --symmetry", " symmetry="),
    (" --period", " period="),
    (" --move", " move="),
    (" --known", " known="),
    (" --parent", " parent="),
    (" --generations", " generations="),
    (" --size", " size="),
    (" --margin", " margin="),
    (" --count", " count="),
    (" --all", " all=True"),
    (" --smallest", " smallest=True"),
    (" or -s,", ","),
    (STANDARD_INPUT, "the input"),
    ("`life library`", "life.library()"),
    ("`life census`", "life.census()"),
];

pub type Result<T> = std::result::Result<T, Error>;

/// An exception that any thread can make.
#[derive(Debug)]
pub enum Error {
    Value(String),
    Memory(String),
    /// An `OSError` of the subclass for this kind.
    System(io::ErrorKind, String),
    Raised(PyErr),
}

impl Error {
    pub fn value(message: impl Display) -> Self {
        Self::Value(message.to_string())
    }

    pub fn argument(name: &str, expected: impl Display) -> Self {
        Self::Value(format!("{name}: {expected}"))
    }

    /// For a result that would pass the memory limit.
    pub fn too_large(what: impl Display, limit: u64) -> Self {
        let advice = advice::for_error(&life_core::Error::OutOfMemory { limit }).unwrap_or_default();
        Self::Memory(format!("{what} does not fit in the memory limit of {} MiB{advice}", limit >> 20))
    }

    fn of_core(cause: &life_core::Error, message: String) -> Self {
        use life_core::Error::{MemoryRefused, OutOfMemory, OutOfTime, ThreadRefused};
        match cause {
            OutOfMemory { .. } | MemoryRefused => Self::Memory(message),
            OutOfTime { .. } => Self::System(io::ErrorKind::TimedOut, message),
            ThreadRefused => Self::System(io::ErrorKind::Other, message),
            _ => Self::Value(message),
        }
    }
}

pub fn with_keywords(message: &str) -> String {
    KEYWORDS.iter().fold(message.to_owned(), |message, (flag, keyword)| message.replace(flag, keyword))
}

pub fn warn(py: Python<'_>, warnings: impl IntoIterator<Item: Display>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| {
        let message = CString::new(with_keywords(&printable(warning)))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)
    })
}

fn with_advice(error: &(impl std::error::Error + 'static)) -> String {
    format!("{error}{}", advice::for_error(error).unwrap_or_default())
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Value(message) => PyValueError::new_err(with_keywords(&message)),
            Error::Memory(message) => PyMemoryError::new_err(with_keywords(&message)),
            Error::System(kind, message) => io::Error::new(kind, with_keywords(&message)).into(),
            Error::Raised(error) => error,
        }
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::System(error.kind(), error.to_string())
    }
}

impl From<life_core::Error> for Error {
    fn from(error: life_core::Error) -> Self {
        Self::of_core(&error, with_advice(&error))
    }
}

impl From<life_io::Error> for Error {
    fn from(error: life_io::Error) -> Self {
        let message = with_advice(&error);
        match (error.core(), error.io_kind()) {
            (Some(cause), _) => Self::of_core(cause, message),
            (None, Some(kind)) => Self::System(kind, message),
            (None, None) => Self::Value(message),
        }
    }
}

impl From<StepError> for Error {
    fn from(error: StepError) -> Self {
        match error {
            StepError::Failed(error) => error.into(),
            refusal => Self::Value(advice::for_step(&refusal)),
        }
    }
}

impl From<CombineError> for Error {
    fn from(error: CombineError) -> Self {
        match error {
            CombineError::Failed(error) => error.into(),
            CombineError::OtherRule(..) => Self::Value(format!("{error}, as life.Pattern(q, rule=p.rule) does")),
            CombineError::OtherBackground => Self::value(error),
        }
    }
}

impl From<FindError> for Error {
    fn from(error: FindError) -> Self {
        if let FindError::Stopped(error) = error { error.into() } else { Self::value(error) }
    }
}

impl From<image::Error> for Error {
    fn from(error: image::Error) -> Self {
        match error {
            image::Error::Universe(error) => error.into(),
            image::Error::Stream(error) => error.into(),
            image::Error::File(error) => error.into(),
            other => Self::value(other),
        }
    }
}

impl From<search::Error> for Error {
    fn from(error: search::Error) -> Self {
        match error {
            search::Error::Search(SearchError::Stopped(error)) => error.into(),
            search::Error::Search(SearchError::TooLittleMemory { .. }) => Self::Memory(error.to_string()),
            search::Error::Read(error) | search::Error::Haul(HaulError::File(error)) => error.into(),
            other => Self::value(other),
        }
    }
}

impl From<solve::Error> for Error {
    fn from(error: solve::Error) -> Self {
        match error {
            solve::Error::File(error) => error.into(),
            solve::Error::Solve(error @ SolveError::TooLarge { .. }) => Self::Memory(with_advice(&error)),
            other => Self::value(other),
        }
    }
}

impl From<Unreadable> for Error {
    fn from(error: Unreadable) -> Self {
        match error {
            Unreadable::Limit(error) => error.into(),
            Unreadable::State(error) => error.into(),
            other => Self::Value(format!("cannot unpickle the pattern: {other}")),
        }
    }
}
