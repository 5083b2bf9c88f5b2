//! Asks one question of many patterns on all cores, and hands the answers over in order.

use std::mem;
use std::sync::RwLock;

use life_core::{Control, Document, Options, Pool, Progress, Resources};

use super::inputs::{Contents, Input, Inputs};
use super::{STANDARD_INPUT, Source};
use crate::{Error, Expect, Reader};

const READ_AHEAD: usize = 16;

/// What some sources hold.
pub enum Gathered {
    /// There was one source, with one pattern.
    One(Box<Document>),
    /// There were several, or a folder, or several patterns in one.
    Many(Box<Batch>),
}

/// Patterns that are read as they are needed. [`Reader::gather`] makes one.
pub struct Batch {
    reader: Reader,
    inputs: Inputs,
    count: Option<usize>,
}

/// The outcome for one pattern of a batch.
#[derive(Debug)]
pub struct Answered<A, E> {
    /// The source as it was named, with a number such as `#2` if it holds several patterns.
    pub name: String,
    /// Those of the reading.
    pub warnings: Vec<String>,
    /// The answer, or why the pattern could not be read or answered for.
    pub answer: Result<A, E>,
}

impl Reader {
    /// Every pattern of the sources, as [`open`](Self::open) would give each.
    ///
    /// A folder stands for its files at any depth. Standard input is read only as fast as it is needed.
    ///
    /// # Errors
    /// Only if there is one source, and it cannot be read. In a batch, each pattern has an outcome of its own.
    pub fn gather(&self, sources: Vec<Source>) -> Result<Gathered, Error> {
        let reader =
            sources.iter().filter_map(Source::folder).fold(self.clone(), |reader, folder| reader.within(folder));
        let (inputs, count) = match &sources[..] {
            [only] if only.folder().is_none() => match self.contents(only)? {
                Contents::One(document) => return Ok(Gathered::One(document)),
                Contents::Several(inputs) => (inputs, None),
            },
            _ => self.inputs(sources),
        };
        Ok(Gathered::Many(Box::new(Batch { reader, inputs, count })))
    }
}

impl Batch {
    /// Patterns that need no reading. They are taken on a thread of their own, as they are needed.
    pub fn of(documents: impl Iterator<Item = Document> + Send + 'static) -> Self {
        let inputs = Box::new(documents.map(Box::new).map(Input::Document));
        Self { reader: Reader::new(0), inputs, count: None }
    }

    /// How many sources and files there are, unless the patterns come from a stream or from one text.
    pub fn sources(&self) -> Option<usize> {
        self.count
    }

    /// Delivers what `ask` answers for each pattern. One that fails does not stop the rest.
    ///
    /// Each pattern gets one thread and an equal share of the memory. One whose outcome `lacks_memory` is done again
    /// alone with all of it, so that no answer depends on the number of cores. `control` is told how many are done.
    ///
    /// # Errors
    /// The first of `deliver` or of the control.
    pub fn ask<A: Send, E: From<Error> + Send, Stop: From<life_core::Error>>(
        self,
        options: Options,
        control: &Control,
        ask: impl Fn(Document, &Resources, &Control) -> Result<A, E> + Sync,
        lacks_memory: impl Fn(&Result<A, E>) -> bool + Sync,
        mut deliver: impl FnMut(Answered<A, E>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let pool = Pool::new(options.threads, READ_AHEAD).at_most(self.count.unwrap_or(usize::MAX));
        let resources = Resources::new(Options { threads: 1, ..options });
        let allowance = |memory| Allowance {
            reader: Reader { memory, threads: 1, ..self.reader.clone() },
            resources: resources.with_memory(memory),
        };
        let (share, whole) = (allowance(options.memory / pool.threads() as u64), allowance(options.memory));
        let memory = RwLock::new(());
        let work = |_: &mut (), input: Input, control: &Control| {
            let again = input.copy().filter(|_| pool.threads() > 1);
            let beside_others = memory.read();
            let answers = share.answer(input, &ask, control);
            drop(beside_others);
            match again.filter(|_| answers.iter().any(|answered| lacks_memory(&answered.answer))) {
                Some(input) => {
                    let _alone = memory.write();
                    whole.answer(input, &ask, control)
                }
                None => answers,
            }
        };
        pool.map(self.inputs, control, || (), work, |answers| answers.into_iter().try_for_each(&mut deliver))
    }
}

/// What the work on one input may use.
struct Allowance {
    reader: Reader,
    resources: Resources,
}

impl Allowance {
    /// An answer for each pattern of the input.
    fn answer<A, E: From<Error>>(
        &self,
        input: Input,
        ask: &impl Fn(Document, &Resources, &Control) -> Result<A, E>,
        control: &Control,
    ) -> Vec<Answered<A, E>> {
        let (name, opened) = match input {
            Input::Document(document) => (document.origin.name.clone(), Ok(*document)),
            Input::Unreadable { name, error } => (name, Err(error)),
            Input::Part { name, text, file } => {
                let opened = self.reader.open_part(&text, &name, file.as_deref(), Expect::Any);
                let partial = |mut document: Document| {
                    document.origin.is_partial = true;
                    document
                };
                (name, opened.map(partial))
            }
            Input::Source(source) => match self.reader.contents(&source) {
                Ok(Contents::Several(parts)) => {
                    let wanted = parts.take_while(|_| control.check(Progress::Done(0)).is_ok());
                    return wanted.flat_map(|part| self.answer(part, ask, control)).collect();
                }
                Ok(Contents::One(document)) => (name_of(&source), Ok(*document)),
                Err(error) => (name_of(&source), Err(error)),
            },
        };
        let mut warnings = Vec::new();
        let answer = opened.map_err(E::from).and_then(|mut document| {
            warnings = mem::take(&mut document.origin.warnings);
            ask(document, &self.resources, control)
        });
        vec![Answered { name, warnings, answer }]
    }
}

fn name_of(source: &Source) -> String {
    match source {
        Source::Word(path) | Source::File(path, _) => path.display().to_string(),
        Source::StandardInput(_) => STANDARD_INPUT.to_owned(),
        Source::Soup(seed) => format!("soup {}", seed.text),
        Source::Random { .. } => "soup".to_owned(),
        Source::Default => "glider".to_owned(),
    }
}
