//! The JSON of `life diff`.

use life_core::analysis::{Alignment, Diff};
use serde::Serialize;
use serde_json::Number;

use super::{JsonBounds, number};

/// How two patterns compare.
#[derive(Debug, Serialize)]
pub struct DiffReport {
    equal: bool,
    congruent: bool,
    #[serde(flatten)]
    steps: Option<Steps>,
    wait_limit: u64,
    only_first: Number,
    only_second: Number,
    changed: Number,
    bounds: Option<JsonBounds>,
}

#[derive(Debug, Serialize)]
struct Steps {
    wait: i64,
    orientation: String,
    dx: Number,
    dy: Number,
}

impl From<&Diff> for DiffReport {
    fn from(diff: &Diff) -> Self {
        let steps = diff.alignment.as_ref().map(|Alignment { wait, congruence }| Steps {
            wait: *wait,
            orientation: congruence.orientation.to_string(),
            dx: number(&congruence.dx),
            dy: number(&congruence.dy),
        });
        Self {
            equal: diff.is_equal(),
            congruent: steps.is_some(),
            steps,
            wait_limit: diff.wait_limit,
            only_first: number(&diff.only_first.population()),
            only_second: number(&diff.only_second.population()),
            changed: number(&diff.changed()),
            bounds: diff.differing.bounds().as_ref().map(Into::into),
        }
    }
}
