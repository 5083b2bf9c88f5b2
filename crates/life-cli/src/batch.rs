//! The flags of a command that answers for one pattern or for many, and the printing of its answers.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use clap::ValueHint;
use life_core::{Control, Document, Options, Progress, Resources, printable};
use life_io::source::{Answered, Batch, Gathered};
use life_io::{Expect, Reader};
use serde::Serialize;

use crate::monitor::Monitor;
use crate::source::{self, SourceArgs};
use crate::{exit, output};

#[derive(Debug, clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    source: SourceArgs,

    /// More patterns. A folder stands for every file in it, and a file or - for every pattern in it
    #[arg(value_hint = ValueHint::AnyPath, help_heading = None::<&str>)]
    more: Vec<PathBuf>,
}

/// What a command says about one pattern. As JSON it must be an object.
pub trait Answer: Serialize + Send {
    fn headline(&self) -> String;

    /// The lines that are indented below the headline.
    fn details(&self) -> Vec<String>;

    /// Whether more memory might give a fuller answer.
    fn lacks_memory(&self) -> bool {
        false
    }
}

/// A line of JSON Lines.
#[derive(Serialize)]
struct JsonLine<'a, A> {
    file: &'a str,
    #[serde(flatten)]
    answer: Option<&'a A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl BatchArgs {
    /// Prints what `ask` answers for each pattern, in the order given. Of many, one that fails does not stop the rest.
    pub fn run<A: Answer>(
        &self,
        options: Options,
        json: bool,
        ask: impl Fn(Document, &Resources, &Control) -> Result<A> + Sync,
    ) -> Result<()> {
        let reader = Reader { nth: self.source.nth(), ..self.source.reader(&options)? };
        let mut sources = vec![self.source.source()?];
        sources.extend(self.more.iter().map(|word| source::named(word, Expect::Any)));
        sources.iter().try_for_each(source::claim_standard_input)?;
        match reader.gather(sources)? {
            Gathered::One(document) => ask_one(*document, options, json, ask),
            Gathered::Many(batch) => ask_many(*batch, options, json, ask),
        }
    }
}

fn ask_one<A: Answer>(
    document: Document,
    options: Options,
    json: bool,
    ask: impl Fn(Document, &Resources, &Control) -> Result<A> + Sync,
) -> Result<()> {
    document.origin.warnings.iter().for_each(output::warn);
    let answer = ask(document, &Resources::new(options), &Monitor::start().control())?;
    Ok(if json { output::json(&answer) } else { print_text(&answer.headline(), &answer) }?)
}

fn ask_many<A: Answer>(
    batch: Batch,
    options: Options,
    json: bool,
    ask: impl Fn(Document, &Resources, &Control) -> Result<A> + Sync,
) -> Result<()> {
    let monitor = Mutex::new(Monitor::start());
    let monitor = || monitor.lock().unwrap_or_else(PoisonError::into_inner);
    let of_total = batch.sources().map(|total| format!(" of {total}")).unwrap_or_default();
    let control = Control::watched(|progress| match progress {
        Progress::Done(done) => monitor().poll(|| format!("{done}{of_total} done")),
        _ => ControlFlow::Continue(()),
    });
    let lacks_memory = |answer: &Result<A>| answer.as_ref().map_or_else(exit::is_over_memory_limit, A::lacks_memory);
    let (mut count, mut failures) = (0, 0);
    batch.ask(options, &control, ask, lacks_memory, |answered| {
        count += 1;
        failures += usize::from(answered.answer.is_err());
        monitor().erase();
        anyhow::Ok(print(&answered, json)?)
    })?;
    ensure!(count > 0, "there are no files in that folder");
    ensure!(failures == 0, "{failures} of {count} patterns failed");
    Ok(())
}

fn print<A: Answer>(Answered { name, warnings, answer }: &Answered<A, anyhow::Error>, json: bool) -> io::Result<()> {
    warnings.iter().for_each(output::warn);
    match answer {
        _ if json => {
            let error = answer.as_ref().err().map(exit::describe);
            output::json(&JsonLine { file: name, answer: answer.as_ref().ok(), error })
        }
        Ok(answer) => print_text(&format!("{}: {}", printable(name), answer.headline()), answer),
        Err(error) => {
            output::notice("error", exit::describe(error));
            Ok(())
        }
    }
}

fn print_text(headline: &str, answer: &impl Answer) -> io::Result<()> {
    let details: String = answer.details().iter().flat_map(|line| ["\n  ", line]).collect();
    output::line(format_args!("{headline}{details}"))
}
