//! The answers of `life census`, with and without `--now`.

use life_core::analysis::{ActiveRegion, Analyzer, Fate, Growth, Limit, Position, PresentCensus};
use life_core::{Control, Error, Int, Rule, Snapshot};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::analysis::{write_limit, write_overlay};
use super::tally::Tally;
use super::{Analysis, JsonBounds, extent, number};

/// Text lists this many active regions. JSON has them all.
const MAX_REGIONS_LISTED: usize = 10;

/// What a pattern leaves in the end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Census {
    /// Whether it settles, and into what.
    pub fate: Fate,
    /// For each kind of object, where those of it lie when it settles. Empty unless that was asked for.
    pub positions: Vec<Vec<Position>>,
    rule: Rule,
}

impl Census {
    /// As [`of`](Analysis::of), with where each object lies.
    ///
    /// # Errors
    /// As for an [`Analyzer`].
    pub fn with_positions(snapshot: &Snapshot, analyzer: &Analyzer, control: &Control) -> Result<Self, Error> {
        let (fate, positions) = analyzer.census_with_positions(snapshot, control)?;
        Ok(Self { fate, positions, rule: snapshot.rule.clone() })
    }

    fn tallies(&self) -> Vec<Tally<'_>> {
        Tally::placed(self.fate.objects(), &self.positions, &self.rule)
    }
}

impl Analysis for Census {
    fn of(snapshot: &Snapshot, analyzer: &Analyzer, control: &Control) -> Result<Self, Error> {
        Ok(Self { fate: analyzer.census(snapshot, control)?, positions: Vec::new(), rule: snapshot.rule.clone() })
    }

    fn headline(&self) -> String {
        self.fate.verdict()
    }

    fn details(&self) -> Vec<String> {
        Tally::table(&self.tallies())
    }

    fn limit(&self) -> Option<(Limit, Option<Growth>)> {
        if let Fate::Unknown { limit, growth } = self.fate { Some((limit, growth)) } else { None }
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let population = match &self.fate {
            Fate::Dies { .. } => Some(0.into()),
            Fate::Settles { population, .. } => Some(number(population)),
            _ => None,
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("settled_at", &self.fate.settled_at().map(number))?;
        map.serialize_entry("population", &population)?;
        map.serialize_entry("objects", &self.tallies())?;
        if let Fate::Emits(emitter) = &self.fate {
            map.serialize_entry(if emitter.moves() { "puffer_period" } else { "gun_period" }, &emitter.motion.period)?;
        }
        write_limit(&mut map, self)?;
        write_overlay(&mut map, &self.rule)?;
        map.end()
    }
}

/// What a pattern holds at its own generation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CensusNow {
    /// That generation.
    pub generation: Int,
    /// How many cells are live.
    pub population: Int,
    /// The objects and the other cells, or the limit that forbids taking it apart.
    pub contents: Result<PresentCensus, Limit>,
    rule: Rule,
}

impl CensusNow {
    /// As [`of`](Analysis::of), with where each object lies.
    ///
    /// # Errors
    /// As for an [`Analyzer`].
    pub fn with_positions(snapshot: &Snapshot, analyzer: &Analyzer, control: &Control) -> Result<Self, Error> {
        Ok(Self::new(snapshot, analyzer.census_now_with_positions(snapshot, control)?))
    }

    fn new(snapshot: &Snapshot, contents: Result<PresentCensus, Limit>) -> Self {
        let population = snapshot.without_overlay().pattern.population();
        Self { generation: snapshot.generation.clone(), population, contents, rule: snapshot.rule.clone() }
    }

    fn tallies(&self) -> Vec<Tally<'_>> {
        let Ok(contents) = &self.contents else { return Vec::new() };
        Tally::placed(&contents.objects, &contents.positions, &self.rule)
    }

    fn active(&self) -> &[ActiveRegion] {
        self.contents.as_ref().map_or(&[], |contents| &contents.active)
    }
}

impl Analysis for CensusNow {
    fn of(snapshot: &Snapshot, analyzer: &Analyzer, control: &Control) -> Result<Self, Error> {
        Ok(Self::new(snapshot, analyzer.census_now(snapshot, control)?))
    }

    fn headline(&self) -> String {
        let start = format!("generation {}, population {}", self.generation, self.population);
        match (&self.contents, self.active().iter().map(|region| region.population).sum::<u64>()) {
            (Err(limit), _) => format!("{start}: not counted within {limit}"),
            (Ok(_), 0) => start,
            (Ok(_), active) => format!("{start}, of which {active} active"),
        }
    }

    fn details(&self) -> Vec<String> {
        let line =
            |ActiveRegion { bounds, population }: &_| format!("active: population {population} in {}", extent(bounds));
        let (listed, others) = self.active().split_at(self.active().len().min(MAX_REGIONS_LISTED));
        let mut lines = Tally::table(&self.tallies());
        lines.extend(listed.iter().map(line));
        lines.extend((!others.is_empty()).then(|| format!("and {} more, which --json lists", others.len())));
        lines
    }

    fn limit(&self) -> Option<(Limit, Option<Growth>)> {
        self.contents.as_ref().err().map(|&limit| (limit, None))
    }
}

impl Serialize for CensusNow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Active {
            population: u64,
            bounds: JsonBounds,
        }
        let active = |region: &ActiveRegion| Active { population: region.population, bounds: (&region.bounds).into() };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("generation", &number(&self.generation))?;
        map.serialize_entry("population", &number(&self.population))?;
        map.serialize_entry("objects", &self.tallies())?;
        map.serialize_entry("active", &self.active().iter().map(active).collect::<Vec<_>>())?;
        write_limit(&mut map, self)?;
        write_overlay(&mut map, &self.rule)?;
        map.end()
    }
}
