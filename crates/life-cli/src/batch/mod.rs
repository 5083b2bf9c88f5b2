//! Asks one question of a pattern, or of many: several files, a folder, or a stream of RLEs on standard input.

mod inputs;
mod rle_stream;
mod workers;

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use clap::ValueHint;
use life_core::{Document, Options, Resources};
use serde::Serialize;

use self::inputs::{Input, Inputs};
pub use self::rle_stream::{RleStream, may_be_several};
use crate::monitor::Monitor;
use crate::source::{Loader, SourceArgs};
use crate::{exit, output};

#[derive(Debug, clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    source: SourceArgs,

    /// More patterns. A folder stands for every file in it, and - for each RLE on standard input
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

/// What the work on one pattern may use, and how it reaches the user.
pub struct Job<'a> {
    resources: &'a Resources,
    supervisor: Supervisor<'a>,
    warnings: Vec<String>,
}

enum Supervisor<'a> {
    /// The job is the only one, and has the line of progress.
    Monitor(Monitor),
    /// The job is one of many, and stops when this is set.
    StopFlag(&'a AtomicBool),
}

impl Job<'_> {
    pub fn resources(&self) -> &Resources {
        self.resources
    }

    /// Breaks when the job should stop. Cheap to call often: `status` runs only if it is to be shown.
    pub fn poll(&mut self, status: impl FnOnce() -> String) -> ControlFlow<()> {
        match &mut self.supervisor {
            Supervisor::Monitor(monitor) => monitor.poll(status),
            Supervisor::StopFlag(stop) if stop.load(Ordering::Relaxed) => ControlFlow::Break(()),
            Supervisor::StopFlag(_) => ControlFlow::Continue(()),
        }
    }

    /// The warning is printed just before the answer.
    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }
}

/// The outcome for one of many patterns.
struct Finished<A> {
    name: String,
    warnings: Vec<String>,
    answer: Result<A>,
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
        ask: impl Fn(Document, &mut Job) -> Result<A> + Sync,
    ) -> Result<()> {
        let (inputs, total) = match inputs::gather(&self.source, &self.more, &options)? {
            Inputs::One(source) => return ask_one(*source, options, json, ask),
            Inputs::Many { inputs, total } => (inputs, total),
        };
        let (workers, share) = &workers::share(options, total);
        let whole = &share.with_memory(options.memory);
        let loader = self.source.loader(&share.options())?;
        let loader_of_whole = loader.with_memory(options.memory);
        let attempt = |input: &Input, loader: &Loader, resources: &Resources, stop: &AtomicBool| {
            let mut job = Job { resources, supervisor: Supervisor::StopFlag(stop), warnings: Vec::new() };
            let answer = input.load(loader).and_then(|mut source| {
                job.warnings.append(&mut source.origin.warnings);
                ask(source, &mut job)
            });
            Finished { name: input.name(), warnings: job.warnings, answer }
        };
        // A job that its share is too small for is done again alone, so that no answer depends on the number of cores.
        let memory = RwLock::new(());
        let ask_about = |input: Input, stop: &AtomicBool| {
            let beside_others = memory.read();
            let finished = attempt(&input, &loader, share, stop);
            drop(beside_others);
            if *workers == 1 || !finished.lacks_memory() {
                return finished;
            }
            let _alone = memory.write();
            attempt(&input, &loader_of_whole, whole, stop)
        };
        let (mut count, mut failures) = (0, 0);
        workers::in_order(inputs, total, *workers, ask_about, |finished| {
            count += 1;
            failures += usize::from(finished.answer.is_err());
            finished.print(json)
        })?;
        ensure!(count > 0, "there are no files in that folder");
        ensure!(failures == 0, "{failures} of {count} patterns failed");
        Ok(())
    }
}

fn ask_one<A: Answer>(
    source: Document,
    options: Options,
    json: bool,
    ask: impl Fn(Document, &mut Job) -> Result<A>,
) -> Result<()> {
    let resources = &Resources::new(options);
    let mut job = Job { resources, supervisor: Supervisor::Monitor(Monitor::start()), warnings: Vec::new() };
    let answer = ask(source, &mut job)?;
    drop(job.supervisor);
    job.warnings.iter().for_each(output::warn);
    Ok(if json { output::json(&answer) } else { print_text(&answer.headline(), &answer) }?)
}

impl<A: Answer> Finished<A> {
    fn lacks_memory(&self) -> bool {
        self.answer.as_ref().map_or_else(exit::is_over_memory_limit, A::lacks_memory)
    }

    fn print(&self, json: bool) -> io::Result<()> {
        self.warnings.iter().for_each(output::warn);
        match &self.answer {
            answer if json => {
                let error = answer.as_ref().err().map(exit::describe);
                output::json(&JsonLine { file: &self.name, answer: answer.as_ref().ok(), error })
            }
            Ok(answer) => print_text(&format!("{}: {}", life_core::printable(&self.name), answer.headline()), answer),
            Err(error) => {
                output::notice("error", exit::describe(error));
                Ok(())
            }
        }
    }
}

fn print_text(headline: &str, answer: &impl Answer) -> io::Result<()> {
    let details: String = answer.details().iter().flat_map(|line| ["\n  ", line]).collect();
    output::line(format_args!("{headline}{details}"))
}
