//! Makes patterns from what the command line takes: files, text, names and seeds.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use life_core::search::Symmetry;
use life_core::{Control, Document, Grid, Options, Resources, Snapshot};
use life_io::source::{Gathered, RuleChange, Seed, Source, Wrap};
use life_io::{Expect, Reader};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::error::{self, Error, Result};
use crate::number::{Integer, optional};
use crate::pattern::Pattern;
use crate::{config, rule, work};

/// What messages call a pattern that has no source.
const NAMELESS: &str = "pattern";

/// The keywords that put a pattern under another rule.
#[derive(Default)]
pub struct Change<'a, 'py> {
    pub rule: Option<&'a Bound<'py, PyAny>>,
    pub wrap: Option<&'a Bound<'py, PyAny>>,
    pub force: bool,
}

impl Change<'_, '_> {
    pub fn reader(&self, py: Python<'_>, source: &Source) -> Result<Reader> {
        let reader = config::reader(py)?;
        let rule = self.rule.map(|rule| rule::find(rule, source, &reader)).transpose()?;
        let wrap = self.wrap.map(torus).transpose()?.flatten();
        if let Some(grid) = wrap.and(rule.as_ref()).and_then(life_core::Rule::grid) {
            return Err(Error::Value(format!("wrap and the rule's :{grid} both give a grid; use one of them")));
        }
        Ok(Reader { assumed_rule: rule.clone(), change: RuleChange { rule, wrap, force: self.force }, ..reader })
    }

    pub fn open(&self, py: Python<'_>, source: Source, nth: Option<NonZeroUsize>) -> Result<Pattern> {
        let reader = Reader { nth, ..self.reader(py, &source)? };
        Pattern::opened(py, py.detach(|| reader.open(source))?)
    }
}

fn torus(wrap: &Bound<'_, PyAny>) -> Result<Option<Wrap>> {
    if wrap.is_instance_of::<PyBool>() {
        return Ok(wrap.is_truthy()?.then_some(Wrap::LargeEnough));
    }
    let side = wrap.extract::<Integer>()?.within("wrap", 1..=u64::MAX)?;
    Ok(Some(Wrap::On(Grid::wrapped_square(side).map_err(|error| Error::argument("wrap", error))?)))
}

pub fn pattern(
    py: Python<'_>,
    source: Option<&Bound<'_, PyAny>>,
    change: &Change,
    nth: Option<Integer>,
    format: Option<&str>,
) -> Result<Pattern> {
    let nth = optional(nth, "nth", 1..=usize::MAX)?.and_then(NonZeroUsize::new);
    let expect = match format {
        None => Expect::Any,
        Some("grid") => Expect::Grid,
        Some("state") => Expect::State,
        Some(_) => return Err(Error::argument("format", "expected grid or state; any other is recognized")),
    };
    let Some(source) = source else {
        return changed(py, nameless(Snapshot::default()), &change.reader(py, &Source::Default)?);
    };
    if let Ok(pattern) = source.cast::<Pattern>() {
        let reader = change.reader(py, &Source::Default)?;
        return pattern.get().under(py, &reader.change);
    }
    let Some(text) = text_of(source)? else { return change.open(py, named(source, expect)?, nth) };
    let reader = Reader { nth, ..change.reader(py, &Source::Default)? };
    changed(py, py.detach(|| reader.read(text.as_bytes(), "text", expect))?, &reader)
}

/// A pattern, or what `Pattern` makes one from.
pub fn any(source: &Bound<'_, PyAny>) -> Result<Pattern> {
    match source.cast::<Pattern>() {
        Ok(pattern) => Ok(pattern.get().clone()),
        Err(_) => pattern(source.py(), Some(source), &Change::default(), None, None),
    }
}

/// As [`any`], but a source that names no rule is read under this one.
pub fn assuming(source: &Bound<'_, PyAny>, rule: life_core::Rule) -> Result<Pattern> {
    let py = source.py();
    if let Ok(pattern) = source.cast::<Pattern>() {
        return Ok(pattern.get().clone());
    }
    let reader = Reader { assumed_rule: Some(rule), ..config::reader(py)? };
    let (text, named) = (text_of(source)?, named(source, Expect::Any)?);
    Pattern::opened(py, py.detach(|| text.map_or_else(|| reader.open(named), |text| reader.parse(text, "text")))?)
}

pub fn soup(py: Python<'_>, seed: &str, symmetry: Option<&str>, change: &Change) -> Result<Pattern> {
    let symmetry = symmetry.map(str::parse::<Symmetry>).transpose();
    let seed = Seed::parse(seed, symmetry.map_err(|error| Error::argument("symmetry", error))?)?;
    change.open(py, Source::Soup(seed), None)
}

pub fn nameless(snapshot: Snapshot) -> Document {
    Document::from(snapshot).called(NAMELESS)
}

/// The document under the reader's rule, and on its grid.
pub fn changed(py: Python<'_>, document: Document, reader: &Reader) -> Result<Pattern> {
    let bytes = document.snapshot.pattern.bytes();
    Pattern::opened(py, work::edit(py, bytes, || reader.change.apply(document, reader.memory))?)
}

/// Every pattern in a file that holds several, or in a folder at any depth.
#[pyfunction]
#[pyo3(signature = (source, *, rule = None, force = false))]
pub fn read(source: &Bound<'_, PyAny>, rule: Option<&Bound<'_, PyAny>>, force: bool) -> Result<Vec<Pattern>> {
    let (py, source) = (source.py(), Source::Word(source.extract()?));
    let reader = Change { rule, wrap: None, force }.reader(py, &source)?;
    let options = Options { threads: 1, ..config::options(py) };
    let (mut documents, mut warnings, mut bytes) = (Vec::new(), Vec::new(), 0);
    work::long(py, |control| match reader.gather(vec![source])? {
        Gathered::One(document) => {
            documents.push(*document);
            Ok(())
        }
        Gathered::Many(batch) => {
            let keep = |document, _: &Resources, _: &Control| Result::Ok(document);
            batch.ask(
                options,
                control,
                keep,
                |_| false,
                |answered| {
                    let document: Document = answered.answer?;
                    bytes += document.snapshot.pattern.bytes();
                    warnings.extend(answered.warnings);
                    documents.push(document);
                    if bytes > options.memory {
                        Err(Error::too_large("the list of patterns", options.memory))
                    } else {
                        Ok(())
                    }
                },
            )
        }
    })?;
    error::warn(py, warnings)?;
    documents.into_iter().map(|document| Pattern::opened(py, document)).collect()
}

/// A string of several lines is what a file would hold.
fn text_of<'a>(source: &'a Bound<'_, PyAny>) -> Result<Option<&'a str>> {
    let Ok(text) = source.cast::<PyString>() else { return Ok(None) };
    Ok(Some(text.to_str()?).filter(|text| text.contains('\n')))
}

/// A string may be a name or RLE, but a path is always a file.
fn named(source: &Bound<'_, PyAny>, expect: Expect) -> Result<Source> {
    let path: PathBuf = source.extract()?;
    let is_word = source.is_instance_of::<PyString>() && expect == Expect::Any;
    Ok(if is_word { Source::Word(path) } else { Source::File(path, expect) })
}
