//! The flags that bound an analysis, and running one within them.

use std::fmt;
use std::time::Duration;

use life_core::analysis::{Analyzer, Growth, Limit, Limits};
use life_core::{Control, Error, Int, Resources, Snapshot, Universe};
use serde::{Serialize, Serializer};

use crate::resources;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// The most generations to wait for the pattern to settle, and the longest period to look for
    #[arg(long, value_name = "GENERATIONS", default_value_t = Limits::default().generations, value_parser = parse_limit)]
    limit: u64,

    /// The most live cells to take apart into objects; growth past this gives up
    #[arg(long, value_name = "CELLS", default_value_t = Limits::default().population, value_parser = parse_limit)]
    population_limit: u64,

    /// The most seconds to spend on a pattern, like 0.5 or 600
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    time_limit: Duration,
}

/// The limit that left a question open. In JSON it is an object like `{"generations": 100000}`.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reached {
    Generations(u64),
    Population(u64),
    Seconds(#[serde(serialize_with = "serialize_seconds")] Duration),
    Memory(u64),
    Extent(u64),
    Range(u32),
}

/// The analyses of one pattern, which share its time limit.
pub struct TimedAnalyzer<'a> {
    analyzer: Analyzer,
    resources: Resources,
    control: Control<'a>,
}

impl LimitArgs {
    pub fn start<'a>(&self, resources: &Resources, control: &'a Control) -> TimedAnalyzer<'a> {
        let limits = Limits { generations: self.limit, population: self.population_limit, ..Limits::default() };
        let resources = resources.clone();
        let control = control.within(self.time_limit);
        TimedAnalyzer { analyzer: Analyzer::new(&resources, limits), resources, control }
    }
}

impl TimedAnalyzer<'_> {
    /// The pattern so many generations later. Running out of time is an error here, since there is nothing to answer for.
    pub fn advanced(&mut self, start: Snapshot, generations: &Int) -> anyhow::Result<Snapshot> {
        let mut universe = Universe::new(start, &self.resources);
        let outcome = universe.advance(generations, &self.control);
        if let Err(Error::OutOfTime { limit }) = outcome {
            let open = Open::new(Reached::Seconds(limit), None);
            anyhow::bail!("-n reached only generation {} within {open}", universe.generation());
        }
        outcome?;
        Ok(universe.snapshot())
    }

    /// Runs an analysis, showing its progress, until it ends, time is up or a signal stops it.
    pub fn run<T>(
        &mut self,
        analysis: impl FnOnce(&Analyzer, &Control) -> Result<T, Error>,
    ) -> Result<Result<T, Reached>, Error> {
        match analysis(&self.analyzer, &self.control) {
            Err(Error::OutOfTime { limit }) => Ok(Err(Reached::Seconds(limit))),
            result => result.map(Ok),
        }
    }
}

/// A question that is still open, as both commands report it.
#[derive(Serialize)]
pub struct Open {
    limit: Reached,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<String>,
}

impl Open {
    pub fn new(limit: impl Into<Reached>, growth: Option<Growth>) -> Self {
        Self { limit: limit.into(), growth: growth.map(|growth| growth.to_string()) }
    }

    pub fn lacks_memory(&self) -> bool {
        matches!(self.limit, Reached::Memory(_))
    }
}

/// The limit, and then the growth or else the flag that raises the limit, which does not help with steady growth.
/// The exception is time: what grows linearly may be a gun or puffer whose proof was cut short.
impl fmt::Display for Open {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let raise = |flag| Some(format!("raise it with {flag}"));
        let (limit, advice) = match self.limit {
            Reached::Generations(count) => (Limit::Generations(count).to_string(), raise("--limit")),
            Reached::Population(count) => (Limit::Population(count).to_string(), raise("--population-limit")),
            Reached::Seconds(time) => (Limit::Time(time).to_string(), raise("--time-limit")),
            Reached::Memory(bytes) => {
                let cause = resources::binding_limit().map(|limit| limit.to_string());
                (Limit::Memory(bytes).to_string(), cause.or(raise("--memory")))
            }
            Reached::Extent(_) => (Limit::Extent.to_string(), None),
            Reached::Range(range) => (Limit::Range(range).to_string(), None),
        };
        let may_need_time =
            matches!(self.limit, Reached::Seconds(_)) && self.growth == Some(Growth::Linear.to_string());
        match (&self.growth, advice) {
            (Some(growth), Some(advice)) if may_need_time => {
                write!(formatter, "{limit}; {advice}; estimated growth: {growth}")
            }
            (Some(growth), _) => write!(formatter, "{limit}; estimated growth: {growth}"),
            (None, Some(advice)) => write!(formatter, "{limit}; {advice}"),
            (None, None) => formatter.write_str(&limit),
        }
    }
}

impl From<Limit> for Reached {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Generations(count) => Self::Generations(count),
            Limit::Population(count) => Self::Population(count),
            Limit::Memory(bytes) => Self::Memory(bytes),
            Limit::Range(range) => Self::Range(range),
            Limit::Time(time) => Self::Seconds(time),
            _ => Self::Extent(1 << 61),
        }
    }
}

/// Whole seconds are an integer.
fn serialize_seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    match time.subsec_nanos() {
        0 => serializer.serialize_u64(time.as_secs()),
        _ => serializer.serialize_f64(time.as_secs_f64()),
    }
}

fn parse_limit(text: &str) -> Result<u64, String> {
    let count = Int::parse_count(text).map_err(|error| error.to_string())?;
    count.to_u64().ok_or_else(|| "expected less than 2^64".to_owned())
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let whole = parse_limit(text).ok().map(Duration::from_secs);
    let fractional = || Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
    whole.or_else(fractional).ok_or("expected a number of seconds, like 30 or 0.5")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_time_is_advised_for_linear_growth_only() {
        let says = |growth| Open::new(Limit::Time(Duration::from_secs(1)), Some(growth)).to_string();
        assert_eq!(says(Growth::Linear), "the limit of 1 second; raise it with --time-limit; estimated growth: linear");
        assert_eq!(says(Growth::Explosive), "the limit of 1 second; estimated growth: explosive");
    }
}
