//! The answer of `life diff`.

use life_core::analysis::{Alignment, Diff};
use life_core::{Orientation, Rule};
use serde::Serialize;
use serde_json::Number;

use super::{JsonBounds, number};

/// How two patterns compare.
#[derive(Debug, Serialize)]
pub struct DiffReport {
    equal: bool,
    congruent: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rules_differ: bool,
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
            rules_differ: diff.rules_differ,
            steps,
            wait_limit: diff.wait_limit,
            only_first: number(&diff.only_first.population()),
            only_second: number(&diff.only_second.population()),
            changed: number(&diff.changed()),
            bounds: diff.differing.bounds().as_ref().map(Into::into),
        }
    }
}

impl DiffReport {
    /// The answer for a reader, with a picture of any difference.
    pub fn in_words(diff: &Diff) -> String {
        match &diff.alignment {
            _ if diff.is_equal() => "the same".to_owned(),
            Some(alignment) => format!("the same after {}", steps(alignment)),
            None => {
                let mut lines =
                    vec![format!("different, after any turn and move and a wait of up to {}", diff.wait_limit)];
                if diff.backgrounds_differ {
                    lines.push("the background is live in only one of them".to_owned());
                }
                lines.push(counts(diff));
                lines.extend(diff.picture());
                lines.join("\n")
            }
        }
    }

    /// What the comparison of patterns with these rules left out.
    pub fn warnings(diff: &Diff, first: &Rule, second: &Rule) -> impl Iterator<Item = String> {
        let rules =
            diff.rules_differ.then(|| format!("the rules differ, {first} and {second}; only the cells are compared"));
        let not_run = |error| format!("the patterns could not be run, and are compared without a wait: {error}");
        rules.into_iter().chain(diff.not_run.map(not_run))
    }
}

fn counts(diff: &Diff) -> String {
    let (first, second, changed) = (diff.only_first.population(), diff.only_second.population(), diff.changed());
    let changed = if changed.is_zero() { String::new() } else { format!(", {changed} in another state") };
    format!("cells that differ: {first} only in the first, {second} only in the second{changed}")
}

/// The alignment, in the flags of `life transform`.
fn steps(Alignment { wait, congruence }: &Alignment) -> String {
    let orientation = match congruence.orientation {
        Orientation::Identity => "",
        Orientation::Rotate90 => " --rotate 90",
        Orientation::Rotate180 => " --rotate 180",
        Orientation::Rotate270 => " --rotate 270",
        Orientation::FlipX => " --flip x",
        Orientation::FlipY => " --flip y",
        Orientation::SwapXy => " --rotate 90 --flip x",
        Orientation::SwapXyFlip => " --rotate 90 --flip y",
    };
    let advance = if *wait > 0 { format!(" --advance {wait}") } else { String::new() };
    let is_moved = !congruence.dx.is_zero() || !congruence.dy.is_zero();
    let movement = if is_moved { format!(" --move {},{}", congruence.dx, congruence.dy) } else { String::new() };
    let of_first = format!("{advance}{orientation}{movement}");
    let of_first = (!of_first.is_empty()).then(|| format!("{} on the first", of_first.trim_start()));
    let of_second = (*wait < 0).then(|| format!("--advance {} on the second", -wait));
    of_first.into_iter().chain(of_second).collect::<Vec<_>>().join(", and ")
}
