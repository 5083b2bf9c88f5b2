//! The answer of `life identify`.

use life_core::analysis::{Analyzer, Emitter, Fate, Growth, Limit, Motion, Object, Statistics};
use life_core::{Bounds, Control, Error, Rule, Snapshot};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::analysis::{write_limit, write_overlay, write_some};
use super::tally::{Tally, name_of};
use super::{Analysis, JsonBounds, labeled, measures, number};
use crate::library;

/// What a pattern is, with its name and measures.
#[derive(Debug, Clone, PartialEq)]
pub struct Identification {
    /// What it is, or becomes.
    pub fate: Fate,
    /// Its name, if the library knows it.
    pub name: Option<&'static str>,
    /// The measures of a still life, oscillator or spaceship.
    pub statistics: Option<Statistics>,
    /// The rectangle around its live cells.
    pub bounds: Option<Bounds>,
    rule: Rule,
}

impl Analysis for Identification {
    fn of(snapshot: &Snapshot, analyzer: &Analyzer, control: &Control) -> Result<Self, Error> {
        let fate = analyzer.identify(snapshot, control)?;
        let statistics = match &fate {
            Fate::Periodic(object) => analyzer.statistics(snapshot, object, control)?,
            _ => None,
        };
        let name = library::recognize(&snapshot.pattern, &snapshot.rule, &fate).map(|entry| entry.name);
        let bounds = snapshot.without_overlay().pattern.bounds();
        Ok(Self { fate, name, statistics, bounds, rule: snapshot.rule.clone() })
    }

    fn headline(&self) -> String {
        self.describe(&self.fate)
    }

    fn details(&self) -> Vec<String> {
        let object = if let Fate::Periodic(object) = &self.fate { Some(object) } else { None };
        let emitter = if let Fate::Emits(emitter) = &self.fate { Some(emitter) } else { None };
        let others = emitter.iter().flat_map(|emitter| &emitter.others);
        let mut lines = labeled([
            ("name", self.name.map(str::to_owned)),
            ("apgcode", object.and_then(|object| object.apgcode.clone())),
            ("leaves", emitter.and_then(|emitter| Tally::list(&Tally::all(&emitter.leaves, &self.rule)))),
            ("fires", emitter.and_then(|emitter| Tally::list(&Tally::of_streams(&emitter.fires, &self.rule)))),
            ("made of", Tally::list(&Tally::all(self.fate.objects(), &self.rule))),
        ]);
        lines.extend(labeled(others.map(|other| ("also", Some(self.describe(&Fate::Emits(other.clone())))))));
        let measures = measures::measures_in_words(&self.fate, self.bounds.as_ref(), self.statistics.as_ref());
        lines.extend(labeled(measures.into_iter().map(|(label, measure)| (label, Some(measure)))));
        lines
    }

    fn limit(&self) -> Option<(Limit, Option<Growth>)> {
        if let Fate::Unknown { limit, growth } = self.fate { Some((limit, growth)) } else { None }
    }
}

impl Identification {
    fn describe(&self, fate: &Fate) -> String {
        fate.describe(|object| name_of(object, &self.rule).map(str::to_owned))
    }
}

impl Serialize for Identification {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        write_fate(&mut map, &self.fate, &self.rule)?;
        write_some(&mut map, "name", self.name)?;
        write_limit(&mut map, self)?;
        if let Some(statistics) = &self.statistics {
            measures::write(&mut map, statistics)?;
        }
        map.serialize_entry("bounds", &self.bounds.as_ref().map(JsonBounds::from))?;
        write_overlay(&mut map, &self.rule)?;
        map.end()
    }
}

/// The fate of a part of the pattern, or of what it becomes.
struct Inner<'a>(Fate, &'a Rule);

impl Serialize for Inner<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(fate, rule) = self;
        let mut map = serializer.serialize_map(None)?;
        write_fate(&mut map, fate, rule)?;
        if let Fate::Periodic(object) = fate {
            write_some(&mut map, "name", name_of(object, rule))?;
        }
        map.end()
    }
}

/// Writes only the fields that apply to its kind.
fn write_fate<M: SerializeMap>(map: &mut M, fate: &Fate, rule: &Rule) -> Result<(), M::Error> {
    map.serialize_entry("kind", fate.kind())?;
    if let Some(motion) = fate.motion() {
        map.serialize_entry("period", &motion.period)?;
        map.serialize_entry("dx", &motion.dx)?;
        map.serialize_entry("dy", &motion.dy)?;
        write_some(map, "speed", motion.speed())?;
    }
    write_some(map, "settled_at", fate.settled_at().map(number))?;
    match fate {
        Fate::Periodic(Object { population, apgcode, .. }) => {
            write_some(map, "min_population", population.as_ref().map(|range| number(range.start())))?;
            write_some(map, "max_population", population.as_ref().map(|range| number(range.end())))?;
            write_some(map, "apgcode", apgcode.as_ref())
        }
        Fate::Dies { .. } => map.serialize_entry("population", &0),
        Fate::Settles { population, becomes, objects, .. } => {
            map.serialize_entry("population", &number(population))?;
            write_some(map, "becomes", becomes.clone().map(|object| Inner(Fate::Periodic(*object), rule)))?;
            write_some(map, "parts", (!objects.is_empty()).then(|| Tally::all(objects, rule)))
        }
        Fate::Emits(emitter) => write_output(map, emitter, rule),
        Fate::Unknown { .. } => Ok(()),
    }
}

fn write_output<M: SerializeMap>(map: &mut M, emitter: &Emitter, rule: &Rule) -> Result<(), M::Error> {
    write_some(map, "leaves", emitter.moves().then(|| Tally::all(&emitter.leaves, rule)))?;
    write_some(map, "pseudo_period", emitter.pseudo_period)?;
    write_some(map, "wick", emitter.wick)?;
    map.serialize_entry("fires", &Tally::of_streams(&emitter.fires, rule))?;
    write_some(map, "fuse", emitter.fuse.and_then(Motion::speed))?;
    let others: Vec<Inner> = emitter.others.iter().map(|other| Inner(Fate::Emits(other.clone()), rule)).collect();
    write_some(map, "others", (!others.is_empty()).then_some(others))
}
