//! The commands that analyze a pattern, with the flags and steps that `identify` and `census` share.

pub mod census;
pub mod find;
pub mod identify;
mod limits;
mod present;
mod statistics;
mod tally;

use anyhow::{Context, Result};
use life_core::{Error, Int, Rule, Snapshot};

use self::limits::{LimitArgs, TimedAnalyzer};
use crate::batch::{Answer, BatchArgs};
use crate::overlay;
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

/// An answer about the live cells under a rule's base, with the overlay that it leaves aside.
#[derive(serde::Serialize)]
struct WithOverlay<A> {
    #[serde(flatten)]
    answer: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    overlay: Option<String>,
}

impl<A: Answer> Answer for WithOverlay<A> {
    fn headline(&self) -> String {
        self.answer.headline()
    }

    fn details(&self) -> Vec<String> {
        self.answer.details()
    }

    fn lacks_memory(&self) -> bool {
        self.answer.lacks_memory()
    }
}

impl AnalysisArgs {
    /// Prints an answer for each pattern. `analyze` gets it after `-n` generations, and without any overlay.
    fn run<A: Answer>(&self, analyze: impl Fn(&Snapshot, &mut TimedAnalyzer) -> Result<A, Error> + Sync) -> Result<()> {
        self.batch.run(self.resources.options(), self.json, |source, resources, control| {
            let mut timed = self.limits.start(resources, control);
            let snapshot = timed
                .advanced(source.snapshot.clone(), &self.generations)
                .with_context(|| source.origin.name.clone())?;
            let answer = analyze(&snapshot.without_overlay(), &mut timed).context(source.origin.name.clone())?;
            drop(timed);
            if let Some(warning) = overlay::ignored_boundary(&snapshot) {
                crate::output::warn(format!("{}: {warning}", source.origin.name));
            }
            Ok(WithOverlay { answer, overlay: snapshot.rule.overlay().map(|overlay| overlay.to_string()) })
        })
    }
}

/// The headline for a pattern that has no cell left at this generation. Under B0 the universe may then be full.
fn death(generation: &Int, rule: &Rule) -> String {
    let has_b0 = rule.at_generation(&0.into()) != *rule;
    let fate = if has_b0 { "only the background is left" } else { "dies" };
    format!("{fate} at generation {generation}")
}
