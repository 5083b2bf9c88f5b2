//! The class `Rule`.

use std::path::PathBuf;

use life_core::Snapshot;
use life_io::Reader;
use life_io::source::Source;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::config;
use crate::error::Result;

/// A rule of any family, with its bounded grid if it has one.
///
/// It is made from a spelling such as "B36/S23", "HighLife" or "B3/S23:T40,30", or from the path of a rule file.
/// It prints as Golly spells it, and equals that text.
#[pyclass(frozen, module = "life")]
pub struct Rule(pub life_core::Rule);

#[pymethods]
impl Rule {
    #[new]
    fn new(spelling: &Bound<'_, PyAny>) -> Result<Self> {
        find(spelling, &Source::Default, &config::reader(spelling.py())?).map(Self)
    }

    /// What people call the rule, such as "HighLife", if it has a name beside its spelling.
    #[getter]
    fn name(&self) -> Option<&'static str> {
        self.0.name()
    }

    /// How many states a cell can have.
    #[getter]
    fn states(&self) -> u16 {
        self.0.states()
    }

    /// How many columns or rows away a cell can act in one generation.
    #[getter]
    fn range(&self) -> u32 {
        self.0.range()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Rule({})", self.spelling(py).repr()?))
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        match other.cast::<Self>() {
            Ok(other) => Ok(self.0 == other.get().0),
            Err(_) => self.spelling(other.py()).into_any().eq(other),
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.spelling(py).hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let packed = life_io::pack(&Snapshot { rule: self.0.clone(), ..Snapshot::default() })?;
        (py.get_type::<Self>().getattr("_unpickle")?, (packed,)).into_pyobject(py)
    }

    #[staticmethod]
    fn _unpickle(py: Python<'_>, packed: &[u8]) -> Result<Self> {
        Ok(Self(life_io::unpack(packed, config::options(py).memory)?.rule))
    }
}

impl Rule {
    fn spelling<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        PyString::new(py, &self.0.to_string())
    }
}

/// The rule that a `Rule`, a spelling or a path stands for. A rule file may lie beside the `source`.
pub fn find(rule: &Bound<'_, PyAny>, source: &Source, reader: &Reader) -> Result<life_core::Rule> {
    if let Ok(rule) = rule.cast::<Rule>() {
        Ok(rule.get().0.clone())
    } else if rule.is_instance_of::<PyString>() {
        Ok(reader.rule_for(rule.extract()?, source)?)
    } else {
        Ok(reader.load_rule(&rule.extract::<PathBuf>()?)?)
    }
}
