//! Looks for the wait, turn and move that take one pattern to another.

use life_core::{Congruence, Control, Error, Pattern, Resources, Snapshot, Universe};

use crate::monitor::Monitor;

/// Unless told otherwise, the search steps about this many cells, within this range of generations.
const CELLS_TO_STEP: u64 = 1 << 24;
const LEAST_WAIT: u64 = 4;
const MOST_WAIT: u64 = 1024;

/// The first pattern becomes the second if it waits, is turned and is moved. A negative wait is the second's.
pub struct Match {
    pub wait: i64,
    pub congruence: Congruence,
}

pub fn usual_wait(first: &Pattern, second: &Pattern) -> u64 {
    let population = first.population().max(second.population()).to_u64().unwrap_or(u64::MAX);
    (CELLS_TO_STEP / population.max(1)).clamp(LEAST_WAIT, MOST_WAIT)
}

/// The match with the shortest wait of the first pattern, or failing that of the second.
pub fn find(
    first: &Snapshot,
    second: &Snapshot,
    most_wait: u64,
    resources: &Resources,
) -> Result<Option<Match>, Error> {
    let memory = resources.options().memory;
    let forward =
        phases(first, &second.pattern, most_wait, resources, |phase| phase.congruence(&second.pattern, memory))?;
    if let Some((wait, congruence)) = forward {
        return Ok(Some(Match { wait, congruence }));
    }
    let backward =
        phases(second, &first.pattern, most_wait, resources, |phase| first.pattern.congruence(phase, memory))?;
    Ok(backward.map(|(wait, congruence)| Match { wait: -wait, congruence }))
}

/// The first generation from `start` on that passes the test, of those with the target's population.
fn phases(
    start: &Snapshot,
    target: &Pattern,
    most_wait: u64,
    resources: &Resources,
    test: impl Fn(&Pattern) -> Result<Option<Congruence>, Error>,
) -> Result<Option<(i64, Congruence)>, Error> {
    let (mut universe, mut monitor) = (Universe::new(start.clone(), resources), Monitor::start());
    let population = target.population();
    for wait in 0..=i64::try_from(most_wait).unwrap_or(i64::MAX) {
        let mut poll = || monitor.poll(|| format!("waited {wait} of {most_wait} generations"));
        if poll().is_break() {
            return Err(Error::Cancelled);
        }
        universe.advance(&wait.min(1).into(), &Control::watched(|_| poll()))?;
        if universe.population() == population
            && let Some(congruence) = test(&universe.pattern())?
        {
            return Ok(Some((wait, congruence)));
        }
    }
    Ok(None)
}
