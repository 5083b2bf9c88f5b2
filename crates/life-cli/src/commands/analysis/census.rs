//! `life census`: runs a pattern until it settles, and counts what is left.

use anyhow::Result;
use life_io::report::{Analysis, Census, CensusNow};

use super::AnalysisArgs;

const EXAMPLES: &str = "\
Examples:
  life census acorn
  life census rpentomino --positions
  life census pufferfish --now -n 1000
  life census --random -s 256 --seed 1 --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Count the objects that are there now, and list the rest as active
    #[arg(long)]
    now: bool,

    /// Say where each object lies, as `life find` would, and where each ship is heading
    #[arg(long)]
    positions: bool,

    #[command(flatten)]
    analysis: AnalysisArgs,
}

pub fn run(Args { now, positions, analysis }: &Args) -> Result<()> {
    match (now, positions) {
        (false, false) => analysis.run(Census::of),
        (false, true) => analysis.run(Census::with_positions),
        (true, false) => analysis.run(CensusNow::of),
        (true, true) => analysis.run(CensusNow::with_positions),
    }
}
