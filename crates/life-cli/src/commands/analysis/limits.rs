//! The flags that bound an analysis, and the advice on which one to raise.

use std::time::Duration;

use life_core::Int;
use life_core::analysis::{Growth, Limit, Limits};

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
    pub time_limit: Duration,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        Limits { generations: self.limit, population: self.population_limit }
    }
}

/// What may be done about a limit. Raising one does not help with steady growth, except for time: what grows linearly
/// may be a gun or puffer whose proof was cut short.
pub fn advice(limit: Limit, growth: Option<Growth>) -> Option<String> {
    let raise = |flag| Some(format!("raise it with {flag}"));
    match (limit, growth) {
        (Limit::Time(_), Some(Growth::Linear)) => Some("a higher --time-limit may prove it".to_owned()),
        (_, Some(_)) | (Limit::Extent | Limit::ObjectExtent(_) | Limit::Range(_), _) => None,
        (Limit::Generations(_), _) => raise("--limit"),
        (Limit::Population(_), _) => raise("--population-limit"),
        (Limit::Time(_), _) => raise("--time-limit"),
        (Limit::Memory(_), _) => resources::binding_limit().map(|limit| limit.to_string()).or(raise("--memory")),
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
        let advice = |growth| advice(Limit::Time(Duration::from_secs(1)), Some(growth));
        assert_eq!(advice(Growth::Linear).as_deref(), Some("a higher --time-limit may prove it"));
        assert_eq!(advice(Growth::Explosive), None);
    }
}
