//! The jobs that ask what some cells come to: a census, when they settle, and the forecast for a floating paste.

use std::time::Duration;

use life_core::analysis::{Fate, Object, Position};
use life_core::{Control, Error, Int, Rule, Snapshot, Universe};

use super::analysis::Analysis;
use super::{Count, Forecast, Kind, Outcome};
use crate::numbers::{count, readable};
use crate::rules::death;
use crate::sim::Edit;

/// Nobody asked for a forecast, so it does not keep the cores busy for long.
const FORECAST_TIME: Duration = Duration::from_secs(5);
const MOST_KINDS_IN_FORECAST: usize = 3;

impl Analysis<'_> {
    pub(super) fn census(&self, snapshot: Snapshot, is_whole: bool) -> Result<Outcome, Error> {
        let rule = snapshot.rule.clone();
        let (census, positions) = self.analyzer().census_with_positions(&snapshot, &self.control())?;
        let summary = capitalized(verdict(&census, &snapshot));
        let generation = census.settled_at().unwrap_or(&snapshot.generation).clone();
        let objects = census.objects().iter();
        let kinds = objects.zip(positions).map(|((object, _), copies)| self.kind(object, copies, &rule));
        let assumes_isolation = !is_whole && generation != snapshot.generation;
        let count = Count { summary, kinds: kinds.collect(), rule, generation, assumes_isolation };
        Ok(Outcome::Counted { id: self.id, count })
    }

    pub(super) fn settling(&self, snapshot: &Snapshot) -> Result<Outcome, Error> {
        let census = self.analyzer().census(snapshot, &self.control())?;
        let generation = census.settled_at().filter(|generation| **generation > snapshot.generation).cloned();
        let mut summary = capitalized(verdict(&census, snapshot));
        if !census.objects().is_empty() {
            summary += "; C lists the objects";
        }
        Ok(Outcome::Settles { id: self.id, generation, summary })
    }

    pub(super) fn forecast(&self, edit: &Edit, before: &Snapshot) -> Result<Outcome, Error> {
        let control = &Control::until(|| !(self.is_wanted)()).with_time_limit(FORECAST_TIME);
        let start = edit.apply(before, self.resources.options().memory)?.without_marks();
        let census = self.analyzer().census(&start, control)?;
        let (text, remains) = match &census {
            Fate::Settles { generation, objects, .. } => {
                let objects = self.listed(objects, &start.rule);
                if *generation == start.generation {
                    (format!("no reaction: {objects}"), None)
                } else {
                    let text = format!("settles at generation {}: {objects}", readable(generation));
                    (text, self.run_to(generation, start, control))
                }
            }
            _ => (verdict(&census, &start), None),
        };
        Ok(Outcome::Forecast { id: self.id, forecast: Forecast { text, remains } })
    }

    fn run_to(&self, goal: &Int, start: Snapshot, control: &Control) -> Option<Snapshot> {
        let generations = goal - &start.generation;
        let mut universe = Universe::new(start, &self.resources);
        universe.advance(&generations, control).ok()?;
        Some(universe.snapshot().without_marks())
    }

    /// `2 blocks, 1 glider`
    fn listed(&self, objects: &[(Object, u64)], rule: &Rule) -> String {
        let phrase = |(object, count): &(Object, u64)| object.counted(*count, self.name_of(object, rule).as_deref());
        let (named, others) = objects.split_at(objects.len().min(MOST_KINDS_IN_FORECAST));
        let mut phrases: Vec<String> = named.iter().map(phrase).collect();
        match others {
            [] => {}
            [last] => phrases.push(phrase(last)),
            _ => phrases.push(format!("{} more", others.iter().map(|(_, count)| count).sum::<u64>())),
        }
        phrases.join(", ")
    }

    fn kind(&self, object: &Object, copies: Vec<Position>, rule: &Rule) -> Kind {
        let (name, description) = match (self.name_of(object, rule), &object.apgcode) {
            (Some(name), Some(apgcode)) => (name, format!("{object} ({apgcode})")),
            (name, apgcode) => (name.or(apgcode.clone()).unwrap_or("unnamed".into()), object.to_string()),
        };
        Kind { name, description, copies }
    }
}

fn verdict(census: &Fate, start: &Snapshot) -> String {
    // The census looks only ahead, so it cannot tell when the present state came about.
    let is_at_start = census.settled_at() == Some(&start.generation);
    match census {
        Fate::Dies { has_b0: true, .. } if is_at_start => "only the background is left".into(),
        Fate::Dies { .. } if is_at_start => "there are no live cells".into(),
        Fate::Dies { generation, .. } => death(generation, &start.rule),
        Fate::Settles { population, .. } if is_at_start => {
            format!("already settled, with {}", count(population, "cell"))
        }
        Fate::Settles { generation, population, .. } => {
            format!("settles at generation {} with {}", readable(generation), count(population, "cell"))
        }
        unsettled => unsettled.verdict(),
    }
}

pub(super) fn capitalized(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
