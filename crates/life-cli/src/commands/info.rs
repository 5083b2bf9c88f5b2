//! `life info`: says what a file holds, without running it.

use std::collections::BTreeMap;

use anyhow::Result;
use life_core::{About, Document, Origin, Snapshot};
use serde::Serialize;
use serde_json::Number;

use crate::batch::{Answer, BatchArgs};
use crate::output::{self, JsonBounds};
use crate::resources::ResourceArgs;

const EXAMPLES: &str = "\
Examples:
  life info gun.rle
  life info patterns/ --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,

    /// Answer in JSON, with a line for each pattern
    #[arg(long, help_heading = None::<&str>)]
    json: bool,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(args: &Args) -> Result<()> {
    args.batch.run(args.resources.options(), args.json, |source, _| Ok(Info::of(source)))
}

/// Under History or Super, marks count only in `states`.
#[derive(Serialize)]
struct Info {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    format: Option<&'static str>,
    rule: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    overlay: Option<String>,
    generation: Number,
    population: Number,
    width: Number,
    height: Number,
    bounds: Option<JsonBounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<u8, Number>>,
    #[serde(skip)]
    extent: Option<String>,
}

impl Info {
    fn of(document: Document) -> Self {
        let Document {
            snapshot: marked, about: About { name, author, comments }, origin: Origin { format, .. }, ..
        } = document;
        let counts = (marked.rule.states() > 2).then(|| marked.pattern.state_counts());
        let Snapshot { pattern, rule, generation } = marked.without_overlay();
        let bounds = pattern.bounds();
        let (width, height) = bounds.as_ref().map(|bounds| (bounds.width(), bounds.height())).unwrap_or_default();
        Self {
            name,
            author,
            comments,
            format,
            rule: rule.to_string(),
            overlay: marked.rule.overlay().map(|overlay| overlay.to_string()),
            generation: output::number(&generation),
            population: output::number(&pattern.population()),
            width: output::number(&width),
            height: output::number(&height),
            bounds: bounds.as_ref().map(Into::into),
            states: counts.map(|counts| counts.iter().map(|(&state, count)| (state, output::number(count))).collect()),
            extent: bounds.as_ref().map(output::extent),
        }
    }
}

impl Answer for Info {
    fn headline(&self) -> String {
        self.name.clone().unwrap_or_else(|| "no name".to_owned())
    }

    fn details(&self) -> Vec<String> {
        let overlay = self.overlay.as_ref().map(|overlay| format!(" with {overlay}")).unwrap_or_default();
        let states = self.states.iter().flatten().map(|(state, count)| format!("{state}: {count}"));
        let facts = [
            ("author", self.author.clone()),
            ("format", self.format.map(str::to_owned)),
            ("rule", Some(format!("{}{overlay}", life_core::printable(&self.rule)))),
            ("generation", Some(self.generation.to_string()).filter(|generation| generation != "0")),
            ("population", Some(self.population.to_string())),
            ("states", states.reduce(|list, next| format!("{list}, {next}"))),
            ("bounds", self.extent.clone()),
        ];
        let labels = std::iter::once("comments").chain(std::iter::repeat(""));
        let comments = labels.zip(self.comments.iter().cloned().map(Some));
        output::labeled(facts.into_iter().chain(comments)).iter().map(|line| line.trim_end().to_owned()).collect()
    }
}
