//! The commands that analyze a pattern, with the flags and steps that `identify` and `census` share.

pub mod census;
pub mod find;
pub mod identify;
mod limits;

use anyhow::{Context, Result, bail};
use life_core::analysis::{Analyzer, Limit};
use life_core::{Control, Error, Int, Resources, Snapshot, Universe};
use life_io::advice;
use life_io::report::Analysis;

use self::limits::LimitArgs;
use crate::batch::{Answer, BatchArgs};
use crate::resources::ResourceArgs;

#[derive(Debug, clap::Args)]
struct AnalysisArgs {
    /// Answer as JSON, or for several patterns as JSON Lines
    #[arg(long)]
    json: bool,

    /// How far to advance first, like 1000, 1e6 or 2^40
    #[arg(short = 'n', long, default_value = "0", value_parser = Int::parse_count, allow_negative_numbers = true)]
    generations: Int,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl AnalysisArgs {
    /// Prints what `ask` answers for each pattern, as it is after `-n` generations.
    fn run<A: Analysis>(&self, ask: fn(&Snapshot, &Analyzer, &Control) -> Result<A, Error>) -> Result<()> {
        self.batch.run(self.resources.options(), self.json, |source, resources, control| {
            let control = &control.within(self.limits.time_limit);
            let snapshot = self.advanced(source.snapshot, resources, control).context(source.origin.name.clone())?;
            let analyzer = Analyzer::new(resources, self.limits.limits());
            ask(&snapshot, &analyzer, control).map(Advised).context(source.origin.name)
        })
    }

    /// Running out of time is an error here, since there is nothing to answer for.
    fn advanced(&self, start: Snapshot, resources: &Resources, control: &Control) -> Result<Snapshot> {
        let mut universe = Universe::new(start, resources);
        let outcome = universe.advance(&self.generations, control);
        if let Err(Error::OutOfTime { limit }) = outcome {
            let (generation, limit) = (universe.generation(), Limit::Time(limit));
            bail!("-n reached only generation {generation} within {limit}; raise it with --time-limit");
        }
        outcome?;
        Ok(universe.snapshot())
    }
}

/// An answer whose headline names the flag that raises a limit.
#[derive(serde::Serialize)]
#[serde(transparent)]
struct Advised<A>(A);

impl<A: Analysis> Answer for Advised<A> {
    fn headline(&self) -> String {
        match self.0.limit().and_then(|(limit, growth)| advice::for_limit(limit, growth)) {
            Some(advice) => format!("{}; {advice}", self.0.headline()),
            None => self.0.headline(),
        }
    }

    fn details(&self) -> Vec<String> {
        self.0.details()
    }

    fn lacks_memory(&self) -> bool {
        matches!(self.0.limit(), Some((Limit::Memory(_), _)))
    }
}
