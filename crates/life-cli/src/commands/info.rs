//! `life info`: says what a file holds, without running it.

use anyhow::Result;
use life_core::printable;
use life_io::report::Info;

use crate::batch::{Answer, BatchArgs};
use crate::output;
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
    args.batch.run(args.resources.options(), args.json, |document, _, _| Ok(Info::from(document)))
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
            ("rule", Some(format!("{}{overlay}", printable(&self.rule)))),
            ("generation", Some(self.generation.to_string()).filter(|generation| generation != "0")),
            ("population", Some(self.population.to_string())),
            ("states", states.reduce(|list, next| format!("{list}, {next}"))),
            ("bounds", self.bounds.as_ref().map(output::extent)),
        ];
        let labels = std::iter::once("comments").chain(std::iter::repeat(""));
        let comments = labels.zip(self.comments.iter().cloned().map(Some));
        output::labeled(facts.into_iter().chain(comments)).iter().map(|line| line.trim_end().to_owned()).collect()
    }
}
