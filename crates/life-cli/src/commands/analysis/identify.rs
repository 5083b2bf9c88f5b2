//! `life identify`: says what a pattern is.

use anyhow::Result;
use life_core::analysis::{self, Identity, Limit, Object};
use life_core::{Bounds, Int, Rule, Snapshot};
use life_io::library;
use serde::Serialize;
use serde_json::Number;

use super::limits::{Open, Reached};
use super::statistics::Measures;
use super::tally::{Tally, name_of};
use super::{AnalysisArgs, death};
use crate::batch::Answer;
use crate::output::{self, JsonBounds};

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
    analysis.run(|snapshot, timed| {
        let identity = timed.run(|analyzer, control| analyzer.identify(snapshot, control))?;
        let statistics = match &identity {
            Ok(Identity::Periodic(object)) => {
                timed.run(|analyzer, control| analyzer.statistics(snapshot, object, control))?
            }
            _ => Ok(None),
        };
        // The identity stands, even if time runs out for these.
        Ok(Report::new(snapshot, identity, statistics.unwrap_or_default().map(Measures::from)))
    })
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    facts: Facts,
    #[serde(flatten)]
    measures: Option<Measures>,
    bounds: Option<JsonBounds>,
    #[serde(skip)]
    extent: Option<Bounds>,
}

/// An identity, with only the fields that apply to its kind.
#[derive(Default, Serialize)]
struct Facts {
    #[serde(skip)]
    headline: String,
    kind: &'static str,
    #[serde(flatten)]
    motion: Option<Motion>,
    #[serde(flatten)]
    population_range: Option<PopulationRange>,
    #[serde(flatten)]
    end: Option<End>,
    #[serde(skip_serializing_if = "Option::is_none")]
    becomes: Option<Box<Facts>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Vec<Tally>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wick: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fires: Option<Vec<Tally>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fuse: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    others: Vec<Facts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
    #[serde(flatten)]
    open: Option<Open>,
}

#[derive(Serialize)]
struct Motion {
    period: u64,
    dx: i64,
    dy: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<String>,
}

#[derive(Serialize)]
struct PopulationRange {
    min_population: Number,
    max_population: Number,
}

#[derive(Serialize)]
struct End {
    settled_at: Number,
    population: Number,
}

impl Report {
    fn new(snapshot: &Snapshot, answer: Result<Identity, Reached>, measures: Option<Measures>) -> Self {
        let Snapshot { pattern, rule, .. } = snapshot;
        // The library may know the cells, whichever limit was reached.
        let unknown = Identity::Unknown(Limit::Generations(0));
        let name = library::recognize(pattern, rule, answer.as_ref().unwrap_or(&unknown)).map(|entry| entry.name);
        let facts = match answer {
            Ok(Identity::Unknown(limit)) => Facts::open(Open::new(limit, None)),
            Ok(Identity::Growing { limit, growth, .. }) => Facts::open(Open::new(limit, Some(growth))),
            Err(limit) => Facts::open(Open::new(limit, None)),
            Ok(identity) => Facts::proved(identity, rule),
        };
        let extent = pattern.bounds();
        Self {
            facts: Facts { name: name.or(facts.name), ..facts },
            measures,
            bounds: extent.as_ref().map(JsonBounds::from),
            extent,
        }
    }
}

impl Facts {
    fn open(open: Open) -> Self {
        Self { headline: format!("unknown within {open}"), kind: "unknown", open: Some(open), ..Self::default() }
    }

    fn proved(identity: Identity, rule: &Rule) -> Self {
        let mut facts = Self {
            headline: identity.describe(|object| name_of(object, rule).map(str::to_owned)),
            kind: identity.kind(),
            motion: identity.motion().map(Motion::from),
            ..Self::default()
        };
        match identity {
            Identity::Periodic(object) => {
                facts.name = name_of(&object, rule);
                facts.population_range = PopulationRange::of(&object);
                facts.apgcode = object.apgcode;
            }
            Identity::Gun { streams, .. } => facts.fires = Some(Tally::of_streams(&streams, rule)),
            Identity::Puffer(puffer) => {
                facts.leaves = Some(Tally::all(&puffer.leaves, rule));
                facts.wick = puffer.wick;
                facts.fires = Some(Tally::of_streams(&puffer.fires, rule));
                facts.fuse = puffer.fuse.and_then(analysis::Motion::speed);
                facts.others = puffer.others.into_iter().map(|other| Self::proved(other.into(), rule)).collect();
            }
            Identity::Dies { generation, .. } => {
                facts.headline = death(&generation, rule);
                facts.end = Some(End::new(&generation, &0.into()));
            }
            Identity::Settles { generation, population, becomes, parts, .. } => {
                facts.parts = Tally::all(&parts, rule);
                facts.end = Some(End::new(&generation, &population));
                facts.becomes = becomes.map(|object| Box::new(Self::proved(Identity::Periodic(*object), rule)));
            }
            _ => {}
        }
        facts
    }
}

impl From<analysis::Motion> for Motion {
    fn from(motion: analysis::Motion) -> Self {
        Self { period: motion.period, dx: motion.dx, dy: motion.dy, speed: motion.speed() }
    }
}

impl PopulationRange {
    fn of(object: &Object) -> Option<Self> {
        let range = object.population.as_ref()?;
        Some(Self { min_population: output::number(range.start()), max_population: output::number(range.end()) })
    }

    fn in_words(&self) -> String {
        match &self.min_population {
            least if *least == self.max_population => least.to_string(),
            least => format!("{least} to {}", self.max_population),
        }
    }
}

impl End {
    fn new(generation: &Int, population: &Int) -> Self {
        Self { settled_at: output::number(generation), population: output::number(population) }
    }
}

impl Answer for Report {
    fn headline(&self) -> String {
        self.facts.headline.clone()
    }

    fn lacks_memory(&self) -> bool {
        self.facts.open.as_ref().is_some_and(Open::lacks_memory)
    }

    fn details(&self) -> Vec<String> {
        let facts = &self.facts;
        let moves = facts.motion.as_ref().filter(|motion| motion.speed.is_some());
        let mut lines = output::labeled([
            ("name", facts.name.map(str::to_owned)),
            ("apgcode", facts.apgcode.clone()),
            ("moves", moves.map(|Motion { dx, dy, .. }| format!("dx {dx}, dy {dy}"))),
            ("leaves", facts.leaves.as_deref().and_then(Tally::list)),
            ("fires", facts.fires.as_deref().and_then(Tally::list)),
            ("made of", Tally::list(&facts.parts)),
            ("population", facts.population_range.as_ref().map(PopulationRange::in_words)),
            ("bounds", self.extent.as_ref().map(output::extent)),
        ]);
        lines.extend(facts.others.iter().flat_map(|other| output::labeled([("also", Some(other.headline.clone()))])));
        lines.extend(self.measures.iter().flat_map(Measures::lines));
        lines
    }
}
