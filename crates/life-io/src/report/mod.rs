//! Answers as JSON and in words, which the command line and Python share. Each file has the structs of one topic.

mod analysis;
mod census;
mod diff;
mod find;
pub mod finds;
pub mod haul;
mod identify;
mod info;
mod library;
mod measures;
mod run;
pub mod search;
pub mod solve;
mod tally;
mod words;

use std::collections::BTreeMap;

pub use analysis::Analysis;
pub use census::{Census, CensusNow};
pub use diff::DiffReport;
pub use find::{Copies, FindError};
pub use identify::Identification;
pub use info::Info;
pub use library::Listing;
use life_core::{Bounds, Int};
pub use measures::measures_in_words;
pub use run::Generation;
use serde::{Serialize, Serializer};
pub use serde_json::Number;
pub use words::{extent, labeled};

/// A JSON number with all of its digits.
pub fn number(value: &Int) -> Number {
    value.to_string().parse().expect("a decimal integer is a JSON number")
}

/// A rectangle of cells, with its edges included.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct JsonBounds {
    /// The least x.
    pub left: Number,
    /// The greatest x.
    pub right: Number,
    /// The least y.
    pub bottom: Number,
    /// The greatest y.
    pub top: Number,
}

impl From<&Bounds> for JsonBounds {
    fn from(Bounds { left, right, bottom, top }: &Bounds) -> Self {
        Self { left: number(left), right: number(right), bottom: number(bottom), top: number(top) }
    }
}

fn integer<S: Serializer>(value: &Int, serializer: S) -> Result<S::Ok, S::Error> {
    match value.to_i64() {
        Some(small) => serializer.serialize_i64(small),
        None => number(value).serialize(serializer),
    }
}

fn bounds<S: Serializer>(bounds: &Option<Bounds>, serializer: S) -> Result<S::Ok, S::Error> {
    bounds.as_ref().map(JsonBounds::from).serialize(serializer)
}

fn state_counts<S: Serializer>(counts: &Option<BTreeMap<u8, Int>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().flatten().map(|(state, count)| (state, number(count))))
}
