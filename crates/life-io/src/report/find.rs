//! The answer of `life find`.

use life_core::analysis::{Analyzer, Found, Limit, Match};
use life_core::{Control, Error, Int, Snapshot};
use serde::{Serialize, Serializer};

use super::{Number, integer, number};

/// The isolated copies of an object in a pattern.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Copies {
    /// How many there are.
    #[serde(serialize_with = "integer")]
    pub count: Int,
    /// The object's period, if it has one. If not, only the phase given was looked for.
    pub period: Option<u64>,
    /// As many of them as were asked for and fit in memory, from top to bottom.
    #[serde(serialize_with = "one_by_one")]
    pub matches: Vec<Match>,
}

/// Why an object was not looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum FindError {
    /// The object is empty.
    #[error("there are no live cells to look for")]
    NoCells,
    /// The object passes a limit, or time is up.
    #[error("cannot look for this within {0}")]
    Limit(Limit),
    /// The search stopped.
    #[error(transparent)]
    Stopped(#[from] Error),
}

impl Copies {
    /// Counts the copies of the live cells of `object`, which runs under the pattern's rule, and lists up to `max`.
    ///
    /// # Errors
    /// If the object is empty or too large, or as for an [`Analyzer`].
    pub fn of(
        object: &Snapshot,
        snapshot: &Snapshot,
        max: usize,
        analyzer: &Analyzer,
        control: &Control,
    ) -> Result<Self, FindError> {
        let object = object.without_overlay();
        if object.pattern.is_empty() {
            return Err(FindError::NoCells);
        }
        let Found { count, matches, period } =
            analyzer.find(&object, snapshot, max, control)?.map_err(FindError::Limit)?;
        Ok(Self { count, period, matches })
    }

    /// The count, and how many are listed if not all are.
    pub fn headline(&self) -> String {
        let copies = if self.count == 1.into() { "copy" } else { "copies" };
        let caveat = if self.period.is_none() { " of the phase given, since no period was found" } else { "" };
        let listed = match self.matches.len() {
            _ if self.is_complete() => String::new(),
            1 => "; 1 is listed".to_owned(),
            listed => format!("; {listed} are listed"),
        };
        format!("{} {copies}{caveat}{listed}", self.count)
    }

    /// A line for each copy that is listed.
    pub fn details(&self) -> impl Iterator<Item = String> {
        let line = |Match { x, y, orientation, phase }: &Match| format!("x {x}, y {y}, {orientation}, phase {phase}");
        self.matches.iter().map(line)
    }

    /// Whether all copies are listed.
    pub fn is_complete(&self) -> bool {
        self.count == self.matches.len().into()
    }
}

/// Converts each only as it is written, since the list may take its whole share of the memory.
fn one_by_one<S: Serializer>(matches: &[Match], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Json {
        x: Number,
        y: Number,
        orientation: String,
        phase: u64,
    }
    serializer.collect_seq(matches.iter().map(|Match { x, y, orientation, phase }| Json {
        x: number(x),
        y: number(y),
        orientation: orientation.to_string(),
        phase: *phase,
    }))
}
