//! `life identify`: says what a pattern is.

use anyhow::Result;
use life_io::report::{Analysis, Identification};

use super::AnalysisArgs;

const EXAMPLES: &str = "\
Examples:
  life identify xq4_153
  life identify gun.rle --json
  life identify soup.rle --limit 1e6
  life identify patterns/ --time-limit 0.5";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    analysis: AnalysisArgs,
}

pub fn run(Args { analysis }: &Args) -> Result<()> {
    analysis.run(Identification::of)
}
