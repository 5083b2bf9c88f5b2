//! Integers of any size, and the rectangles, shards and times that are given as numbers.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use life_core::{Bounds, Int};
use num_bigint::BigInt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyType};

use crate::error::{Error, Result};

/// A Python `int`, or anything with `__index__`.
#[derive(Clone, Default)]
pub struct Integer(pub Int);

impl Integer {
    /// The argument of this name, if it is not negative.
    pub fn count(self, name: &str) -> Result<Int> {
        if self.0.is_negative() { Err(Error::argument(name, "expected 0 or more")) } else { Ok(self.0) }
    }

    /// The argument of this name, if it is in the range.
    pub fn within<T: TryFrom<u64> + PartialOrd + Display>(self, name: &str, range: RangeInclusive<T>) -> Result<T> {
        let value = self.0.to_u64().and_then(|value| T::try_from(value).ok()).filter(|value| range.contains(value));
        let (least, most) = (range.start(), range.end());
        value.ok_or_else(|| Error::argument(name, format_args!("expected a whole number from {least} to {most}")))
    }
}

/// As [`Integer::within`], for an argument that may be left out.
pub fn optional<T: TryFrom<u64> + PartialOrd + Display>(
    value: Option<Integer>,
    name: &str,
    range: RangeInclusive<T>,
) -> Result<Option<T>> {
    value.map(|value| value.within(name, range)).transpose()
}

/// The index and the count of a shard.
pub fn shard([index, count]: [Integer; 2]) -> Result<(u32, u32)> {
    let count = count.within("the count of shards", 1..=u32::MAX)?;
    Ok((index.within("the index of a shard", 0..=count - 1)?, count))
}

pub fn time_limit(seconds: f64) -> Result<Duration> {
    let limit = if seconds == f64::INFINITY { Ok(Duration::MAX) } else { Duration::try_from_secs_f64(seconds) };
    limit.map_err(|_| Error::argument("time_limit", "expected seconds, like 30 or 0.5"))
}

impl FromPyObject<'_, '_> for Integer {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(small) = value.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        Ok(Self(value.extract::<BigInt>()?.to_string().parse().map_err(Error::value)?))
    }
}

impl<'py> IntoPyObject<'py> for Integer {
    type Target = PyInt;
    type Output = Bound<'py, PyInt>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0.to_i64() {
            Some(small) => Ok(PyInt::new(py, small)),
            None => self.0.to_string().parse::<BigInt>().map_err(Error::value)?.into_pyobject(py),
        }
    }
}

/// The rectangle with these edges: left, right, bottom and top.
pub fn region(edges: [Integer; 4]) -> Result<Bounds> {
    let [left, right, bottom, top] = edges.map(|edge| edge.0);
    if left > right || bottom > top {
        return Err(Error::value("expected left, right, bottom, top, each pair with the lesser first"));
    }
    Ok(Bounds { left, right, bottom, top })
}

/// A `life.Bounds`.
pub fn bounds(py: Python<'_>, Bounds { left, right, bottom, top }: Bounds) -> PyResult<Bound<'_, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "life", "Bounds")?.call1((Integer(left), Integer(right), Integer(bottom), Integer(top)))
}
