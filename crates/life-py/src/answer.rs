//! Hands answers to `answers.py` as the JSON and the text that the command line prints.

use std::time::Duration;

use life_core::analysis::{Analyzer, Limit, Limits, Object};
use life_core::{Control, Resources, Snapshot};
use life_io::advice;
use life_io::report::{Analysis, Census, CensusNow, Identification, Listing};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use serde::Serialize;

use crate::error::{Error, Result, with_keywords};
use crate::number::{Integer, optional, time_limit};
use crate::rule::Rule;

/// An answer that any thread can make.
pub struct Answer {
    class: &'static str,
    json: String,
    text: Option<String>,
    /// What the pictures of a census are drawn from: its rule, and a code for each kind of object.
    codes: Option<(life_core::Rule, Vec<Option<String>>)>,
    /// Whether more memory might give a fuller answer.
    pub lacks_memory: bool,
}

impl Answer {
    /// An instance of this class in `answers.py`.
    pub fn new(class: &'static str, fields: &impl Serialize) -> Result<Self> {
        let json = serde_json::to_string(fields).map_err(Error::value)?;
        Ok(Self { class, json, text: None, codes: None, lacks_memory: false })
    }

    /// With this as its `str`.
    pub fn saying(self, headline: String, details: impl IntoIterator<Item = String>) -> Self {
        Self { text: Some(details.into_iter().fold(headline, |text, line| text + "\n  " + &line)), ..self }
    }

    fn of_analysis(class: &'static str, analysis: &impl Analysis) -> Result<Self> {
        let limit = analysis.limit();
        let headline = match limit.and_then(|(limit, growth)| advice::for_limit(limit, growth)) {
            Some(advice) => format!("{}; {}", analysis.headline(), with_keywords(&advice)),
            None => analysis.headline(),
        };
        let answer = Self::new(class, analysis)?.saying(headline, analysis.details());
        Ok(Self { lacks_memory: matches!(limit, Some((Limit::Memory(_), _))), ..answer })
    }

    fn showing(self, objects: &[(Object, u64)], rule: &life_core::Rule) -> Self {
        let codes = objects.iter().map(|(object, _)| object.apgcode.clone().or_else(|| object.shape.clone()));
        Self { codes: Some((rule.base(), codes.collect())), ..self }
    }
}

impl<'py> IntoPyObject<'py> for Answer {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static LOAD: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let codes = self.codes.map(|(rule, codes)| (Rule(rule), codes));
        LOAD.import(py, "life.answers", "_load")?.call1((self.class, self.json, self.text, codes))
    }
}

#[derive(Clone, Copy)]
pub enum Topic {
    Identify,
    Census { now: bool, positions: bool },
}

/// What `identify` or `census` is asked, for one pattern or for many.
#[derive(Clone, Copy)]
pub struct Question {
    topic: Topic,
    limits: Limits,
    time_limit: Duration,
}

impl Question {
    pub fn new(topic: Topic, limit: Option<Integer>, population_limit: Option<Integer>, seconds: f64) -> Result<Self> {
        let usual = Limits::default();
        let limits = Limits {
            generations: optional(limit, "limit", 0..=u64::MAX)?.unwrap_or(usual.generations),
            population: optional(population_limit, "population_limit", 0..=u64::MAX)?.unwrap_or(usual.population),
        };
        Ok(Self { topic, limits, time_limit: time_limit(seconds)? })
    }

    pub fn ask(&self, snapshot: &Snapshot, resources: &Resources, control: &Control) -> Result<Answer> {
        let (analyzer, control) = (&Analyzer::new(resources, self.limits), &control.within(self.time_limit));
        match self.topic {
            Topic::Identify => Answer::of_analysis("Identification", &Identification::of(snapshot, analyzer, control)?),
            Topic::Census { now: false, positions } => {
                let take = if positions { Census::with_positions } else { Census::of };
                let census = take(snapshot, analyzer, control)?;
                Ok(Answer::of_analysis("Census", &census)?.showing(census.fate.objects(), &snapshot.rule))
            }
            Topic::Census { now: true, positions } => {
                let take = if positions { CensusNow::with_positions } else { CensusNow::of };
                let census = take(snapshot, analyzer, control)?;
                let objects = census.contents.as_ref().map_or(&[][..], |contents| &contents.objects);
                Ok(Answer::of_analysis("Census", &census)?.showing(objects, &snapshot.rule))
            }
        }
    }
}

/// The built-in patterns that match a part of a name, or words from a kind, discoverer, year or description.
#[pyfunction]
#[pyo3(signature = (query = ""))]
pub fn library<'py>(py: Python<'py>, query: &str) -> Result<Bound<'py, PyAny>> {
    let listing = Answer::new("_Listing", &Listing::from_iter(life_io::library::search(query)))?;
    Ok(listing.into_pyobject(py)?.getattr("patterns")?)
}
