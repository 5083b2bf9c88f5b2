//! `life info`: says what a file holds, without running it.

use anyhow::Result;
use life_io::report::Info;

use crate::batch::{Answer, BatchArgs};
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
        Info::headline(self)
    }

    fn details(&self) -> Vec<String> {
        Info::details(self)
    }
}
