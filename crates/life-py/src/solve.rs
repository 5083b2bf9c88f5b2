//! The solver.

use std::num::NonZero;
use std::path::PathBuf;

use life_io::solve::{Job, Request};
use life_io::source::Source;
use life_solve::{Shard, Size};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::error::{self, Error, Result, with_keywords};
use crate::number::{self, Integer, optional};
use crate::{config, open, rule, work};

/// The widest pattern that the text of an answer has a picture of.
const COLUMNS: u32 = 100;

/// Find a still life, oscillator or spaceship, one that has the cells of `known`, or a pattern that becomes `parent`.
///
/// `move` is (dx, dy), `size` is (width, height) and `shard` is (index, count). Without `size` or `margin` the box
/// grows, perhaps for ever. At `time_limit` it returns what it has. At Ctrl-C that is saved in `output`, and is the
/// attribute `solved` of the KeyboardInterrupt.
#[pyfunction]
#[pyo3(signature = (
    *, period = None, r#move = None, known = None, parent = None, generations = None, rule = None, size = None,
    margin = None, symmetry = None, shard = None, count = None, all = false, smallest = false, time_limit = None,
    output = None, force = false,
))]
pub fn solve(
    py: Python<'_>,
    period: Option<Integer>,
    r#move: Option<[Integer; 2]>,
    known: Option<&Bound<'_, PyAny>>,
    parent: Option<&Bound<'_, PyAny>>,
    generations: Option<Integer>,
    rule: Option<&Bound<'_, PyAny>>,
    size: Option<[Integer; 2]>,
    margin: Option<Integer>,
    symmetry: Option<&str>,
    shard: Option<[Integer; 2]>,
    count: Option<Integer>,
    all: bool,
    smallest: bool,
    time_limit: Option<f64>,
    output: Option<PathBuf>,
    force: bool,
) -> Result<Answer> {
    let reader = config::reader(py)?;
    let rule = rule.map(|rule| rule::find(rule, &Source::Default, &reader)).transpose()?;
    let open = |source| {
        let pattern = rule.clone().map_or_else(|| open::any(source), |rule| open::assuming(source, rule))?;
        Result::Ok(pattern.document())
    };
    let job = Job::new(&Request {
        period: optional(period, "period", 1..=u64::MAX)?,
        shift: r#move.map(shift).transpose()?,
        size: size.map(sides).transpose()?,
        known: known.map(open).transpose()?,
        child: parent.map(open).transpose()?,
        margin: optional(margin, "margin", 0..=u32::MAX)?,
        generations: optional(generations, "generations", 1..=u64::MAX)?,
        symmetry: symmetry.map(str::parse).transpose().map_err(|error| Error::argument("symmetry", error))?,
        rule,
        count: optional(count, "count", 1..=u64::MAX)?.and_then(NonZero::new),
        all,
        smallest,
        shard: shard.map(number::shard).transpose()?.map(|(index, count)| Shard { index, count }),
        output,
        force,
    })?;
    run(py, &job, time_limit.unwrap_or(f64::INFINITY))
}

/// What was found before a signal or a failed save goes with the exception.
fn run(py: Python<'_>, job: &Job, seconds: f64) -> Result<Answer> {
    let (resources, time_limit) = (config::resources(py), number::time_limit(seconds)?);
    let mut kept = None;
    let saved = work::long(py, |control| {
        let solved = job.run(&resources, &control.within(time_limit), |_| ())?;
        kept = Some(Answer::new("Solved", &solved)?.saying(with_keywords(&solved.text(COLUMNS)), []));
        Ok(job.save(&solved)?)
    });
    match saved.and_then(|warnings| Ok(error::warn(py, warnings)?)) {
        Ok(()) => Ok(kept.expect("it is kept before the save")),
        Err(error) => {
            let error = PyErr::from(error);
            error.value(py).setattr("solved", kept)?;
            Err(error.into())
        }
    }
}

fn shift([dx, dy]: [Integer; 2]) -> Result<(i64, i64)> {
    let small = |Integer(distance)| distance.to_i64().filter(|&distance| i32::try_from(distance).is_ok());
    small(dx).zip(small(dy)).ok_or_else(|| Error::argument("move", "no box is large enough for such a move"))
}

fn sides([width, height]: [Integer; 2]) -> Result<Size> {
    Ok(Size { width: width.within("size", 1..=u32::MAX)?, height: height.within("size", 1..=u32::MAX)? })
}
