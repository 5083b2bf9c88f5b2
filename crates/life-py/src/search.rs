//! Soup searches, and merges of their hauls.

use std::io::{self, BufReader, Cursor, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::time::Instant;

use life_core::search::{Haul, Plan, Request};
use life_core::{Control, Snapshot};
use life_io::Format;
use life_io::report::haul::{self, Vocabulary};
use life_io::report::search::HaulJson;
use life_io::search::{Finished, Input, Job, Origin, Setup};
use life_io::source::Source;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::answer::Answer;
use crate::error::{self, Error, Result};
use crate::number::{self, Integer, optional};
use crate::{batch, config, open, rule, work};

/// How many patterns wait for a search. They are topped up at each look for Ctrl-C, and must last until the next.
const READ_AHEAD: usize = 4096;

/// Run soups, and count what they leave.
///
/// The soups are those of the seeds `root` + "0", `root` + "1" and so on, or else the given `patterns`. `shard` is
/// (index, count), and runs one share of them. With `output`, the haul is saved there every few seconds and at Ctrl-C,
/// and one that is there already is continued.
#[pyfunction]
#[pyo3(signature = (
    patterns = None, *, soups = None, rule = None, symmetry = None, root = None, shard = None, output = None,
    limit = None, population_limit = None, force = false,
))]
pub fn search(
    py: Python<'_>,
    patterns: Option<&Bound<'_, PyAny>>,
    soups: Option<Integer>,
    rule: Option<&Bound<'_, PyAny>>,
    symmetry: Option<&str>,
    root: Option<String>,
    shard: Option<[Integer; 2]>,
    output: Option<PathBuf>,
    limit: Option<Integer>,
    population_limit: Option<Integer>,
    force: bool,
) -> Result<Answer> {
    if patterns.is_none() && soups.is_none() && output.is_none() {
        return Err(Error::value("this search would never end, and keep nothing; give soups= or output="));
    }
    let origin = match (patterns, symmetry) {
        (Some(_), Some(_)) => return Err(Error::value("a symmetry is for seeds; leave it out with patterns")),
        (Some(_), None) => Some(Origin::Input),
        (None, symmetry) => symmetry.map(str::parse).transpose().map_err(|error| Error::argument("symmetry", error))?,
    };
    let request = Request {
        root,
        plan: plan(soups, shard)?,
        generations: optional(limit, "limit", 0..=u64::MAX)?,
        population: optional(population_limit, "population_limit", 0..=u64::MAX)?,
        options: config::options(py),
    };
    let reader = config::reader(py)?;
    let rule = rule.map(|rule| rule::find(rule, &Source::Default, &reader)).transpose()?;
    let setup = Setup { request, rule, origin, haul: output, force };

    let ((sender, soups), (warn, warnings)) = (mpsc::sync_channel(READ_AHEAD), mpsc::channel());
    // The soups end when this is dropped.
    let mut feed = patterns.map(batch::several).transpose()?.map(|patterns| Feed { patterns, sender, next: None });
    let run = move |control: &Control| {
        let warn_of_soup = warn.clone();
        let stream = Box::new(BufReader::new(Rles { soups, text: Cursor::default() }));
        let job = Job::new(setup, &reader, || Input { stream, warn: Box::new(move |it| drop(warn_of_soup.send(it))) })?;
        job.warnings.iter().for_each(|warning| drop(warn.send(warning.clone())));
        let Finished { haul, ended, saved } = job.run(control, |_| {})?;
        saved.and(ended)?;
        answer(&haul)
    };
    let pass_on_warnings = || error::warn(py, warnings.try_iter());
    let answer = work::long_beside(py, run, move || {
        let has_more = feed.as_mut().map_or(Ok(false), Feed::top_up)?;
        if !has_more {
            feed = None;
        }
        Ok(pass_on_warnings()?)
    });
    pass_on_warnings()?;
    answer
}

fn plan(soups: Option<Integer>, shard: Option<[Integer; 2]>) -> Result<Option<Plan>> {
    match (optional(soups, "soups", 0..=u64::MAX)?, shard) {
        (soups, None) => Ok(soups.map(Plan::whole)),
        (None, Some(_)) => Err(Error::value("a shard is a share of some number of soups; give soups=")),
        (Some(soups), Some(shard)) => {
            let (index, count) = number::shard(shard)?;
            Ok(Plan::of_shard(soups, index, count))
        }
    }
}

/// Add up the hauls in these files, and save the sum in `output` if that is given.
///
/// If soups are missing, the sum is still saved, and is the attribute `haul` of the ValueError that says which.
#[pyfunction]
#[pyo3(signature = (hauls, *, output = None, force = false))]
pub fn merge(hauls: &Bound<'_, PyAny>, output: Option<PathBuf>, force: bool) -> Result<Answer> {
    let py = hauls.py();
    let paths: Vec<PathBuf> = match hauls.extract() {
        Ok(path) => vec![path],
        Err(_) => hauls.try_iter()?.map(|path| path?.extract()).collect::<PyResult<_>>()?,
    };
    if paths.is_empty() {
        return Err(Error::value("there are no hauls to merge"));
    }
    let total = py.detach(|| life_io::search::merge(&paths, output.as_deref(), force))?;
    let Some(shortfall) = haul::shortfall(&total) else { return answer(&total) };
    let error = PyValueError::new_err([vec![shortfall], haul::missing_shards(&total)].concat().join("\n"));
    error.value(py).setattr("haul", answer(&total)?)?;
    Err(error.into())
}

fn answer(haul: &Haul) -> Result<Answer> {
    Ok(Answer::new("Haul", &HaulJson::from(haul))?.saying(haul::text(haul, &Vocabulary::new(&haul.settings)), []))
}

/// Takes patterns from an iterable, on the caller's thread.
struct Feed<'py> {
    patterns: Bound<'py, PyIterator>,
    sender: SyncSender<Snapshot>,
    /// The one that there was no room for.
    next: Option<Snapshot>,
}

impl Feed<'_> {
    /// Sends patterns while there is room, and says whether there may be more.
    fn top_up(&mut self) -> Result<bool> {
        let started = Instant::now();
        while started.elapsed() < 10 * work::PATIENCE {
            let soup = match self.next.take() {
                Some(soup) => soup,
                None => match self.patterns.next() {
                    Some(pattern) => soup_of(&pattern?)?,
                    None => return Ok(false),
                },
            };
            match self.sender.try_send(soup) {
                Ok(()) => {}
                Err(TrySendError::Full(soup)) => {
                    self.next = Some(soup);
                    break;
                }
                Err(TrySendError::Disconnected(_)) => return Ok(false),
            }
        }
        Ok(true)
    }
}

/// Each soup that waits has an equal share of the memory, as a pattern and as text.
fn soup_of(pattern: &Bound<'_, PyAny>) -> Result<Snapshot> {
    const TEXT_BYTES_PER_CELL: u64 = 2;
    let (soup, memory) = (open::any(pattern)?.snapshot, config::options(pattern.py()).memory);
    let bytes = soup.pattern.population() * TEXT_BYTES_PER_CELL + soup.pattern.bytes();
    if bytes * READ_AHEAD > memory.into() {
        return Err(Error::too_large("a queue of such soups", memory));
    }
    Ok(soup)
}

/// Patterns as the RLEs that a search reads, so that it refuses and counts them as it would a pipe's.
struct Rles {
    soups: Receiver<Snapshot>,
    text: Cursor<Vec<u8>>,
}

impl Read for Rles {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            let Ok(soup) = self.soups.recv() else { return Ok(0) };
            let mut text = Vec::new();
            life_io::write(&mut text, "soup", &soup.into(), Format::Rle.into()).map_err(io::Error::other)?;
            self.text = Cursor::new(text);
        }
        self.text.read(buffer)
    }
}
