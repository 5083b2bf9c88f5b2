//! Asks one question of many patterns on all cores.
//!
//! The caller's iterable is only ever advanced on the caller's thread, by the generator in `_streams.py`.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{process, thread};

use life_core::{Control, Document, Pool};
use life_io::source;
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString};

use crate::answer::{Answer, Question, Topic};
use crate::error::{Error, Result};
use crate::number::Integer;
use crate::{config, open, work};

/// The fewest and the most patterns that are taken ahead for each thread. The number grows with the answers given, so
/// that a caller who wants only a few has no more made.
const READ_AHEAD: (usize, usize) = (4, 256);

/// Yield the census of each pattern, in order. The keywords are those of `Pattern.census`.
///
/// The work is done on all cores, and takes patterns from the iterable only a little ahead of the answers.
#[pyfunction]
#[pyo3(signature = (
    patterns, *, now = false, positions = false, limit = None, population_limit = None, time_limit = 30.0,
))]
pub fn census<'py>(
    patterns: &Bound<'py, PyAny>,
    now: bool,
    positions: bool,
    limit: Option<Integer>,
    population_limit: Option<Integer>,
    time_limit: f64,
) -> Result<Bound<'py, PyAny>> {
    answers(patterns, Question::new(Topic::Census { now, positions }, limit, population_limit, time_limit)?)
}

/// Yield what each pattern is, in order. The keywords are those of `Pattern.identify`.
///
/// The work is done on all cores, and takes patterns from the iterable only a little ahead of the answers.
#[pyfunction]
#[pyo3(signature = (patterns, *, limit = None, population_limit = None, time_limit = 30.0))]
pub fn identify<'py>(
    patterns: &Bound<'py, PyAny>,
    limit: Option<Integer>,
    population_limit: Option<Integer>,
    time_limit: f64,
) -> Result<Bound<'py, PyAny>> {
    answers(patterns, Question::new(Topic::Identify, limit, population_limit, time_limit)?)
}

fn answers<'py>(patterns: &Bound<'py, PyAny>, question: Question) -> Result<Bound<'py, PyAny>> {
    let py = patterns.py();
    Ok(py.import("life._streams")?.call_method1("answers", (several(patterns)?, Batch::start(py, question)?))?)
}

/// A string would pass for an iterable of names, each one letter long.
pub fn several<'py>(patterns: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if patterns.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(
            "expected an iterable of patterns; life.read() gives those of a file or folder",
        ));
    }
    patterns.try_iter()
}

/// Patterns that are being worked on.
#[pyclass(module = "life._life", name = "_Batch")]
pub struct Batch {
    /// `None` once it is closed.
    patterns: Option<Sender<Document>>,
    answers: Mutex<Receiver<Result<Answer>>>,
    is_closed: Arc<AtomicBool>,
    /// The bytes of each pattern whose answer has not been taken, and their sum.
    waiting: VecDeque<u64>,
    waiting_bytes: u64,
    most_bytes: u64,
    taken: usize,
    threads: usize,
    process: u32,
}

impl Batch {
    fn start(py: Python<'_>, question: Question) -> Result<Self> {
        let options = config::options(py);
        let ((patterns, inputs), (outputs, answers)) = (mpsc::channel(), mpsc::channel());
        let is_closed = Arc::new(AtomicBool::new(false));
        let is_unwanted = Arc::clone(&is_closed);
        let work = move || {
            let ended = source::Batch::of(inputs.into_iter()).ask(
                options,
                &Control::until(|| is_unwanted.load(Ordering::Relaxed)),
                |document, resources, control| question.ask(&document.snapshot, resources, control),
                |answer| matches!(answer, Err(Error::Memory(_)) | Ok(Answer { lacks_memory: true, .. })),
                |answered| outputs.send(answered.answer).or(Err(life_core::Error::Cancelled)),
            );
            if let Err(error) = ended {
                // If nobody listens any more, nobody needs to know.
                let _ = outputs.send(Err(error.into()));
            }
        };
        thread::Builder::new().spawn(work).map_err(|_| life_core::Error::ThreadRefused)?;
        Ok(Self {
            patterns: Some(patterns),
            answers: Mutex::new(answers),
            is_closed,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            most_bytes: life_core::budget::JOB.of(options.memory),
            taken: 0,
            threads: Pool::new(options.threads, 1).threads(),
            process: process::id(),
        })
    }

    fn is_full(&self) -> bool {
        let most = (READ_AHEAD.0 * self.threads + self.taken).min(READ_AHEAD.1 * self.threads);
        self.waiting.len() >= most || self.waiting_bytes > self.most_bytes
    }
}

#[pymethods]
impl Batch {
    fn put(&mut self, pattern: &Bound<'_, PyAny>) -> Result<()> {
        let snapshot = open::any(pattern)?.snapshot;
        let bytes = snapshot.pattern.bytes();
        self.waiting.push_back(bytes);
        self.waiting_bytes += bytes;
        // If the work has ended, `take` says why.
        if let Some(patterns) = &self.patterns {
            _ = patterns.send(snapshot.into());
        }
        Ok(())
    }

    /// The next answer, if it is ready. It is waited for if no more patterns will come, or none are needed.
    fn take(&mut self, py: Python<'_>, has_input_ended: bool) -> Result<Option<Answer>> {
        let Some(&bytes) = self.waiting.front() else { return Ok(None) };
        let must_wait = has_input_ended || self.is_full();
        let answers = self.answers.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut received = answers.recv_timeout(Duration::ZERO);
        while must_wait && matches!(received, Err(RecvTimeoutError::Timeout)) {
            py.check_signals()?;
            if process::id() != self.process {
                return Err(PyRuntimeError::new_err("these answers were asked for before a fork; ask again").into());
            }
            let answers = &mut *answers;
            received = py.detach(move || answers.recv_timeout(work::PATIENCE));
        }
        let answer = match received {
            Ok(answer) => answer,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the work has ended").into()),
        };
        self.waiting.pop_front();
        self.waiting_bytes -= bytes;
        self.taken += 1;
        answer.map(Some)
    }

    /// Cancels the work that is left.
    fn close(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        self.patterns = None;
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.close();
    }
}
