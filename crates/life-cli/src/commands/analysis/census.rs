//! `life census`: runs a pattern until it settles, and counts what is left.

use anyhow::Result;
use life_core::Rule;
use life_core::analysis::Census;
use serde::Serialize;
use serde_json::Number;

use super::limits::{Open, Reached};
use super::tally::Tally;
use super::{AnalysisArgs, death, present};
use crate::batch::Answer;
use crate::output;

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
    if *now {
        return analysis.run(|snapshot, timed| {
            let census = timed.run(|analyzer, control| analyzer.census_now(snapshot, control))?;
            Ok(present::Report::new(snapshot, census.and_then(|census| census.map_err(Reached::from))))
        });
    }
    analysis.run(|snapshot, timed| {
        let census = timed.run(|analyzer, control| analyzer.census(snapshot, control))?;
        Ok(Report::new(census, &snapshot.rule))
    })
}

#[derive(Default, Serialize)]
struct Report {
    #[serde(skip)]
    headline: String,
    settled_at: Option<Number>,
    population: Option<Number>,
    objects: Vec<Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gun_period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puffer_period: Option<u64>,
    #[serde(flatten)]
    open: Option<Open>,
}

impl Report {
    fn new(answer: Result<Census, Reached>, rule: &Rule) -> Self {
        let census = match answer {
            Ok(Census::Unknown(limit)) => return Self::open(Open::new(limit, None)),
            Ok(Census::Growing { limit, growth, .. }) => return Self::open(Open::new(limit, Some(growth))),
            Err(limit) => return Self::open(Open::new(limit, None)),
            Ok(census) => census,
        };
        let mut report = Self { headline: census.to_string(), ..Self::default() };
        match census {
            Census::Settled { generation, population, objects, .. } => {
                if population.is_zero() {
                    report.headline = death(&generation, rule);
                }
                report.settled_at = Some(output::number(&generation));
                report.population = Some(output::number(&population));
                report.objects = Tally::all(&objects, rule);
            }
            Census::Gun { period, .. } => report.gun_period = Some(period),
            Census::Puffer(puffer) => report.puffer_period = Some(puffer.motion.period),
            _ => {}
        }
        report
    }

    fn open(open: Open) -> Self {
        Self { headline: format!("not settled within {open}"), open: Some(open), ..Self::default() }
    }
}

impl Answer for Report {
    fn headline(&self) -> String {
        self.headline.clone()
    }

    fn lacks_memory(&self) -> bool {
        self.open.as_ref().is_some_and(Open::lacks_memory)
    }

    fn details(&self) -> Vec<String> {
        Tally::table(&self.objects)
    }
}
