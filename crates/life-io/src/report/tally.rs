//! Counted objects with their names, as a census leaves them and a gun fires them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter;

use life_core::analysis::{Form, Object, Pose, Position, Stream};
use life_core::{Int, Rule};
use serde::{Serialize, Serializer};

use super::integer;
use crate::library;

/// One kind of object, and how many there are.
#[derive(Serialize)]
pub(super) struct Tally<'a> {
    apgcode: Option<&'a str>,
    /// What tells kinds apart where there is no apgcode.
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<&'a str>,
    name: Option<&'static str>,
    count: u64,
    kind: &'static str,
    period: u64,
    /// For ships that are fired, how many go each way.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    directions: BTreeMap<String, u64>,
    /// Where each lies, if that was asked for.
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "write_positions")]
    copies: &'a [Position],
    #[serde(skip)]
    object: &'a Object,
}

pub(super) fn name_of(object: &Object, rule: &Rule) -> Option<&'static str> {
    library::name_of_code(object.apgcode.as_deref()?, rule)
}

impl<'a> Tally<'a> {
    fn new(object: &'a Object, count: u64, rule: &Rule) -> Self {
        Self {
            apgcode: object.apgcode.as_deref(),
            shape: object.shape.as_deref().filter(|_| object.apgcode.is_none()),
            name: name_of(object, rule),
            count,
            kind: object.kind(),
            period: object.period,
            directions: BTreeMap::new(),
            copies: &[],
            object,
        }
    }

    pub fn all(objects: &'a [(Object, u64)], rule: &Rule) -> Vec<Self> {
        objects.iter().map(|(object, count)| Self::new(object, *count, rule)).collect()
    }

    /// The same, with the positions of each kind if there are any.
    pub fn placed(objects: &'a [(Object, u64)], positions: &'a [Vec<Position>], rule: &Rule) -> Vec<Self> {
        let mut tallies = Self::all(objects, rule);
        tallies.iter_mut().zip(positions).for_each(|(tally, copies)| tally.copies = copies);
        tallies
    }

    /// One for each kind of ship, the most common first.
    pub fn of_streams(streams: &'a [Stream], rule: &Rule) -> Vec<Self> {
        let mut tallies = Vec::<Self>::new();
        for Stream { ship, count, direction, .. } in streams {
            let index = tallies.iter().position(|tally| tally.object.is_same_kind(ship)).unwrap_or(tallies.len());
            if index == tallies.len() {
                tallies.push(Self::new(ship, 0, rule));
            }
            tallies[index].count += count;
            *tallies[index].directions.entry(direction.to_string()).or_default() += count;
        }
        tallies.sort_by_key(|tally| (Reverse(tally.count), tally.apgcode));
        tallies
    }

    /// A line for each, in columns: the count, the name or else a description, and the code. Positions go below it.
    pub fn table(tallies: &[Self]) -> Vec<String> {
        let digits = tallies.iter().map(|tally| tally.count.to_string().len()).max().unwrap_or(0);
        let width = tallies.iter().map(|tally| tally.label().len()).max().unwrap_or(0);
        let line = |tally: &Self| format!("{:>digits$}  {:width$}  {}", tally.count, tally.label(), tally.code());
        let indented = |position| format!("{:digits$}    {}", "", in_words(position));
        tallies.iter().flat_map(|tally| iter::once(line(tally)).chain(tally.copies.iter().map(indented))).collect()
    }

    /// All in one line, as in `2 blocks, 1 glider north-east`, unless there are none.
    pub fn list(tallies: &[Self]) -> Option<String> {
        (!tallies.is_empty()).then(|| tallies.iter().flat_map(Self::phrases).collect::<Vec<_>>().join(", "))
    }

    fn phrases(&self) -> Vec<String> {
        let counted = |count| self.object.counted(count, self.name);
        if self.directions.is_empty() {
            return vec![counted(self.count)];
        }
        self.directions.iter().map(|(direction, &count)| format!("{} {direction}", counted(count))).collect()
    }

    fn code(&self) -> String {
        match (self.apgcode, &self.object.shape) {
            (Some(apgcode), _) => apgcode.to_owned(),
            (None, Some(shape)) => format!("shape {shape}"),
            (None, None) => "no apgcode".to_owned(),
        }
    }

    fn label(&self) -> String {
        match (self.name, &self.apgcode, &self.object.population) {
            (Some(name), ..) => name.to_owned(),
            (None, None, Some(cells)) if cells.start() == cells.end() => {
                format!("({}, population {})", self.object, cells.start())
            }
            (None, None, Some(cells)) => format!("({}, population {} to {})", self.object, cells.start(), cells.end()),
            _ => format!("({})", self.object),
        }
    }
}

/// As `life find` has it: `x 3, y -8, rot90, phase 2, heading north-east`.
fn in_words(Position { x, y, form }: &Position) -> String {
    let pose = form.pose.map(|Pose { phase, orientation }| format!(", {orientation}, phase {phase}"));
    let heading = form.direction.map(|direction| format!(", heading {direction}"));
    format!("x {x}, y {y}{}{}", pose.unwrap_or_default(), heading.unwrap_or_default())
}

fn write_positions<S: Serializer>(positions: &[Position], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Json<'a> {
        #[serde(serialize_with = "integer")]
        x: &'a Int,
        #[serde(serialize_with = "integer")]
        y: &'a Int,
        orientation: Option<String>,
        phase: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        direction: Option<String>,
    }
    serializer.collect_seq(positions.iter().map(|Position { x, y, form: Form { pose, direction, .. } }| Json {
        x,
        y,
        orientation: pose.map(|pose| pose.orientation.to_string()),
        phase: pose.map(|pose| pose.phase),
        direction: direction.map(|direction| direction.to_string()),
    }))
}
