//! The jobs that ask what some cells come to: a census, and the forecast for a floating paste.

use std::time::Duration;

use life_core::analysis::{Census, Limit, Object};
use life_core::{Control, Error, Int, Pattern, Rule, Snapshot, Universe};

use super::analysis::Analysis;
use super::{Count, Forecast, Kind, Outcome};
use crate::numbers::{count, readable};
use crate::rules::{death, has_b0};
use crate::sim::Edit;

/// Nobody asked for a forecast, so it does not keep the cores busy for long.
const FORECAST_TIME: Duration = Duration::from_secs(5);
const MOST_KINDS_IN_FORECAST: usize = 3;

impl Analysis<'_> {
    pub(super) fn census(&self, snapshot: Snapshot, is_whole: bool, caveat: &str) -> Result<Outcome, Error> {
        let rule = snapshot.rule.clone();
        let (census, examples) = self.analyzer().census_with_examples(&snapshot, &self.control())?;
        let summary = capitalized(verdict(&census, &snapshot)) + caveat;
        let (generation, objects) = match census {
            Census::Settled { generation, objects, .. } => (generation, objects),
            _ => (snapshot.generation.clone(), Vec::new()),
        };
        let kinds = objects.into_iter().zip(examples).map(|(counted, example)| self.kind(counted, example, &rule));
        let assumes_isolation = !is_whole && generation != snapshot.generation;
        let count = Count { summary, kinds: kinds.collect(), rule, generation, assumes_isolation };
        Ok(Outcome::Counted { id: self.id, count })
    }

    pub(super) fn forecast(&self, edit: &Edit, before: &Snapshot, caveat: &str) -> Result<Outcome, Error> {
        let control = &Control::until(|| !(self.is_wanted)()).with_time_limit(FORECAST_TIME);
        let start = edit.apply(before, self.resources.options().memory)?.without_overlay();
        let census = match self.analyzer().census(&start, control) {
            Err(Error::OutOfTime { limit }) => Census::Unknown(Limit::Time(limit)),
            census => census?,
        };
        let (text, remains) = match &census {
            Census::Settled { generation, objects, .. } if !objects.is_empty() => {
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
        Ok(Outcome::Forecast { id: self.id, forecast: Forecast { text: text + caveat, remains } })
    }

    fn run_to(&self, goal: &Int, start: Snapshot, control: &Control) -> Option<Snapshot> {
        let generations = goal - &start.generation;
        let mut universe = Universe::new(start, &self.resources);
        universe.advance(&generations, control).ok()?;
        Some(universe.snapshot())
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

    fn kind(&self, (object, count): (Object, u64), example: Pattern, rule: &Rule) -> Kind {
        let (name, description) = match (self.name_of(&object, rule), &object.apgcode) {
            (Some(name), Some(apgcode)) => (name, format!("{object} ({apgcode})")),
            (name, apgcode) => (name.or(apgcode.clone()).unwrap_or("unnamed".into()), object.to_string()),
        };
        Kind { count, name, description, example }
    }
}

fn verdict(census: &Census, start: &Snapshot) -> String {
    let rule = &start.rule;
    match census {
        // The census looks only ahead, so it cannot tell when that came about.
        Census::Settled { generation, population, .. } if *generation == start.generation => {
            match (population.is_zero(), has_b0(rule)) {
                (true, true) => "only the background is left".into(),
                (true, false) => "there are no live cells".into(),
                (false, _) => format!("already settled, with {}", count(population, "cell")),
            }
        }
        Census::Settled { generation, population, .. } if population.is_zero() => death(generation, rule),
        Census::Settled { generation, population, .. } => {
            format!("settles at generation {} with {}", readable(generation), count(population, "cell"))
        }
        unsettled => unsettled.to_string(),
    }
}

fn capitalized(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
