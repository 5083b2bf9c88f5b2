//! `life census`: runs a pattern until it settles, and counts what is left.

use anyhow::Result;
use life_io::report::{Census, CensusNow};

use super::AnalysisArgs;

const EXAMPLES: &str = "\
Examples:
  life census acorn
  life census pufferfish --now -n 1000
  life census --random -s 256 --seed 1 --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Count the objects that are there now, and list the rest as active
    #[arg(long)]
    now: bool,

    #[command(flatten)]
    analysis: AnalysisArgs,
}

pub fn run(Args { now, analysis }: &Args) -> Result<()> {
    if *now { analysis.run::<CensusNow>() } else { analysis.run::<Census>() }
}
