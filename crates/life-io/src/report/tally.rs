//! Counted objects with their names, as a census leaves them and a gun fires them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use life_core::Rule;
use life_core::analysis::{Object, Stream};
use serde::Serialize;

use crate::library;

/// One kind of object, and how many there are.
#[derive(Serialize)]
pub(super) struct Tally {
    apgcode: Option<String>,
    name: Option<&'static str>,
    count: u64,
    kind: &'static str,
    period: u64,
    /// For ships that are fired, how many go each way.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    directions: BTreeMap<String, u64>,
    #[serde(skip)]
    object: Object,
}

pub(super) fn name_of(object: &Object, rule: &Rule) -> Option<&'static str> {
    library::name_of_code(object.apgcode.as_deref()?, rule)
}

impl Tally {
    fn new(object: &Object, count: u64, rule: &Rule) -> Self {
        Self {
            apgcode: object.apgcode.clone(),
            name: name_of(object, rule),
            count,
            kind: object.kind(),
            period: object.period,
            directions: BTreeMap::new(),
            object: object.clone(),
        }
    }

    pub fn all(objects: &[(Object, u64)], rule: &Rule) -> Vec<Self> {
        objects.iter().map(|(object, count)| Self::new(object, *count, rule)).collect()
    }

    /// One for each kind of ship, the most common first.
    pub fn of_streams(streams: &[Stream], rule: &Rule) -> Vec<Self> {
        let mut tallies = Vec::<Self>::new();
        for Stream { ship, count, direction, .. } in streams {
            let index = tallies.iter().position(|tally| tally.object.is_same_kind(ship)).unwrap_or(tallies.len());
            if index == tallies.len() {
                tallies.push(Self::new(ship, 0, rule));
            }
            tallies[index].count += count;
            *tallies[index].directions.entry(direction.to_string()).or_default() += count;
        }
        tallies.sort_by_key(|tally| (Reverse(tally.count), tally.apgcode.clone()));
        tallies
    }

    /// A line for each, in columns: the count, the name or else a description, and the code.
    pub fn table(tallies: &[Self]) -> Vec<String> {
        let digits = tallies.iter().map(|tally| tally.count.to_string().len()).max().unwrap_or(0);
        let width = tallies.iter().map(|tally| tally.label().len()).max().unwrap_or(0);
        let line = |tally: &Self| format!("{:>digits$}  {:width$}  {}", tally.count, tally.label(), tally.code());
        tallies.iter().map(line).collect()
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
        match (&self.apgcode, &self.object.shape) {
            (Some(apgcode), _) => apgcode.clone(),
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
