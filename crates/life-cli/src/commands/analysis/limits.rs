//! The flags that bound an analysis.

use std::time::Duration;

use life_core::analysis::Limits;

use crate::values::{count_from, parse_seconds};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// The most generations to wait for the pattern to settle, and the longest period to look for
    #[arg(long, value_name = "GENERATIONS", default_value_t = Limits::default().generations, value_parser = count_from(0))]
    limit: u64,

    /// The most live cells to take apart into objects; growth past this gives up
    #[arg(long, value_name = "CELLS", default_value_t = Limits::default().population, value_parser = count_from(0))]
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
