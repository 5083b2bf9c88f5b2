//! The questions that can be asked, and how a fate becomes the answer to each.

use std::ops::ControlFlow;

use super::proof::{self, Emitter, Fate, Output};
use super::simulation::{Simulator, Watch};
use super::{Census, Found, Identity, Limit, Limits, Motion, Object, PresentCensus, Puffer, Statistics, Stream};
use super::{find, objects, present};
use crate::{Bounds, Error, Int, Pattern, Resources, Snapshot, Universe};

/// Answers questions about patterns, within its limits. All the universes that it runs share one set of [`Resources`].
///
/// Each method takes a `watch`, which is called often with the number of generations examined so far, and cancels by
/// returning `Break`. Under History or Super, answers are about the live cells under the base rule. They do not hold
/// for a pattern with boundary cells (state 6), which kill their neighbors.
///
/// # Errors
/// Each method fails with [`Error::Cancelled`], or if a cell passes the range of coordinates. Too little memory gives
/// the answer `Unknown`, unless it shows only once the fate is known.
#[derive(Debug, Clone)]
pub struct Analyzer {
    resources: Resources,
    limits: Limits,
}

impl Analyzer {
    /// The options of `resources` take the place of [`Limits::options`].
    pub fn new(resources: &Resources, limits: Limits) -> Self {
        Self { resources: resources.clone(), limits: Limits { options: resources.options(), ..limits } }
    }

    /// Finds what the pattern is, or becomes.
    pub fn identify(
        &self,
        snapshot: &Snapshot,
        mut watch: impl FnMut(u64) -> ControlFlow<()> + Send,
    ) -> Result<Identity, Error> {
        let (simulator, start) = &mut self.begin_centered(snapshot, &mut watch)?;
        Ok(match proof::fate(simulator, start, &self.limits)? {
            Fate::Periodic { cycle, .. } => Identity::Periodic(objects::whole(simulator, start, &cycle)?),
            Fate::Settles { after, population, .. } if population.is_zero() => {
                Identity::Dies { generation: &snapshot.generation + after }
            }
            Fate::Settles { after, population, ash, .. } => {
                let mut becomes = None;
                if let Some(cycle) = proof::whole_cycle(simulator, &ash, &self.limits)? {
                    let pattern = ash.pattern_at(simulator, 0)?;
                    becomes = Some(Box::new(objects::whole(simulator, &pattern, &cycle)?));
                }
                Identity::Settles { generation: &snapshot.generation + after, population, becomes }
            }
            Fate::Emits(emitter) if emitter.moves() => Identity::Puffer(puffer(simulator, emitter)?),
            Fate::Emits(emitter) => {
                let Puffer { motion, fires, .. } = puffer(simulator, emitter)?;
                Identity::Gun { period: motion.period, ships: Stream::totals(&fires), streams: fires }
            }
            Fate::Unknown { limit, growth: Some(growth) } => Identity::Growing { limit, growth },
            Fate::Unknown { limit, growth: None } => Identity::Unknown(limit),
        })
    }

    /// Runs the pattern until only still lifes, oscillators and escaping spaceships remain, and counts them.
    ///
    /// Under a Life-like rule, neighbors count as one object only if they affect each other. Under any other, they do
    /// if they are near enough that they could.
    pub fn census(
        &self,
        snapshot: &Snapshot,
        mut watch: impl FnMut(u64) -> ControlFlow<()> + Send,
    ) -> Result<Census, Error> {
        let (simulator, start) = &mut self.begin_centered(snapshot, &mut watch)?;
        match self.settle(simulator, start)? {
            Ok(remains) => remains.census(simulator, &snapshot.generation),
            Err(unsettled) => Ok(unsettled),
        }
    }

    /// A [`census`](Self::census), and for each kind of object in it, in order, the cells of one such object where they
    /// lie at the generation of settling.
    pub fn census_with_examples(
        &self,
        snapshot: &Snapshot,
        mut watch: impl FnMut(u64) -> ControlFlow<()> + Send,
    ) -> Result<(Census, Vec<Pattern>), Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, &mut watch);
        let [dx, dy] = simulator.space.centering_shift(pattern);
        let remains = match self.settle(simulator, &pattern.translated(&dx, &dy)?)? {
            Ok(remains) => remains,
            Err(unsettled) => return Ok((unsettled, Vec::new())),
        };
        let examples = objects::examples(simulator, &remains.parts, remains.settling_time, &self.limits)?;
        let census = remains.census(simulator, &snapshot.generation)?;
        let kinds = if let Census::Settled { objects, .. } = &census { &objects[..] } else { &[] };
        let in_place = |(kind, _): &(Object, u64)| match examples.iter().find(|(object, _)| object.is_same_kind(kind)) {
            Some((_, cells)) => cells.translated(&-&dx, &-&dy),
            None => Ok(Pattern::default()),
        };
        let examples = kinds.iter().map(in_place).collect::<Result<_, _>>()?;
        Ok((census, examples))
    }

    /// Counts the objects that the pattern holds now, without waiting for it to settle, or gives the limit that forbids
    /// taking it apart. An object is a group of cells that would repeat within 256 generations if it were alone.
    pub fn census_now(
        &self,
        snapshot: &Snapshot,
        mut watch: impl FnMut(u64) -> ControlFlow<()> + Send,
    ) -> Result<Result<PresentCensus, Limit>, Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, &mut watch);
        let [dx, dy] = simulator.space.centering_shift(pattern);
        let mut census = match self.limits.list(&pattern.translated(&dx, &dy)?, &simulator.space) {
            Ok(cells) => present::census(simulator, &cells, &self.limits)?,
            Err(limit) => return Ok(Err(limit)),
        };
        for region in &mut census.active {
            let Bounds { left, right, bottom, top } = &region.bounds;
            region.bounds = Bounds::new(left - &dx, right - &dx, bottom - &dy, top - &dy);
        }
        Ok(Ok(census))
    }

    /// Measures a pattern that [`identify`](Self::identify) found to be `object`.
    ///
    /// There are no measures on a bounded grid, or for over 2,000,000 cells in all phases together.
    pub fn statistics(
        &self,
        snapshot: &Snapshot,
        object: &Object,
        mut watch: impl FnMut(u64) -> ControlFlow<()> + Send,
    ) -> Result<Option<Statistics>, Error> {
        let (simulator, pattern) = &mut self.begin_centered(snapshot, &mut watch)?;
        objects::statistics(simulator, pattern, object)
    }

    /// Counts the isolated copies of `object` in any phase and orientation, and lists up to `max_matches` of them, or
    /// gives the limit that the object passes. The pattern may be of any size.
    ///
    /// A copy is isolated if no other cell touches it or changes its next generation. Only the turns and flips that
    /// leave the rule as it is are tried, and no copy is found that lies across the edge of a bounded grid.
    pub fn find(
        &self,
        object: &Pattern,
        snapshot: &Snapshot,
        max_matches: usize,
        mut watch: impl FnMut(u64) -> ControlFlow<()> + Send,
    ) -> Result<Result<Found, Limit>, Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, &mut watch);
        simulator.unbounded(|simulator| {
            let [dx, dy] = simulator.space.centering_shift(object);
            match self.limits.list(&object.translated(&dx, &dy)?, &simulator.space) {
                Ok(cells) => find::find(simulator, cells, pattern, max_matches, &self.limits),
                Err(limit) => Ok(Err(limit)),
            }
        })
    }

    /// The cells, in place, of the object that has the live cell nearest to `(x, y)`, if one lies within `radius`.
    ///
    /// That is a still life, oscillator or spaceship where the cells around make one, and otherwise the cells that lie
    /// together there. Only a few hundred cells each way are looked at. [`identify`](Self::identify) says what the
    /// result is.
    pub fn object_near(
        &self,
        snapshot: &Snapshot,
        x: &Int,
        y: &Int,
        radius: u32,
        mut watch: impl FnMut(u64) -> ControlFlow<()> + Send,
    ) -> Result<Option<Pattern>, Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, &mut watch);
        objects::near(simulator, pattern, x, y, radius, &self.limits)
    }

    /// The generations until a pattern settles, as in its census. Quick if it is known to do so within `at_most`.
    pub(crate) fn time_to_settle<'a>(
        &self,
        snapshot: &Snapshot,
        at_most: u64,
        watch: &'a mut Watch<'a>,
    ) -> Result<Option<u64>, Error> {
        let (simulator, start) = &mut self.begin_centered(snapshot, watch)?;
        let time = at_most.next_multiple_of(simulator.space.background_period());
        if let Some(after) = proof::time_to_settle(simulator, start, time, &self.limits)? {
            return Ok(Some(after));
        }
        Ok(match proof::fate(simulator, start, &self.limits)? {
            Fate::Periodic { .. } => Some(0),
            Fate::Settles { after, .. } => Some(after),
            _ => None,
        })
    }

    /// What a pattern leaves, or else the census of one that is not found to settle.
    fn settle(&self, simulator: &mut Simulator, start: &Pattern) -> Result<Result<Remains, Census>, Error> {
        let (after, population, parts, ash_age) = match proof::fate(simulator, start, &self.limits)? {
            Fate::Periodic { ash: Some(ash), ash_age, .. } => (0, start.population(), ash.parts().collect(), ash_age),
            Fate::Periodic { cycle, ash: None, .. } => match self.limits.list(start, &simulator.space) {
                Ok(cells) => (0, start.population(), vec![(cells, cycle)], 0),
                Err(limit) => return Ok(Err(Census::Unknown(limit))),
            },
            Fate::Settles { after, population, ash, ash_age } => (after, population, ash.parts().collect(), ash_age),
            Fate::Emits(emitter) if emitter.moves() => return Ok(Err(Census::Puffer(puffer(simulator, emitter)?))),
            Fate::Emits(emitter) => return Ok(Err(Census::Gun { period: emitter.period })),
            Fate::Unknown { limit, growth: Some(growth) } => return Ok(Err(Census::Growing { limit, growth })),
            Fate::Unknown { limit, growth: None } => return Ok(Err(Census::Unknown(limit))),
        };
        Ok(Ok(Remains { after, population, parts, settling_time: after as i64 - ash_age as i64 }))
    }

    /// Also gives the cells to analyze: those on the rule's grid, without the marks of an overlay.
    fn begin<'a>(&self, snapshot: &Snapshot, watch: &'a mut Watch<'a>) -> (Simulator<'a>, Pattern) {
        let start = Universe::with_resources(snapshot.without_overlay(), &self.resources).snapshot();
        (Simulator::new(&start, &self.resources, watch), start.pattern)
    }

    /// The same, with cells that lie far away brought near the origin.
    fn begin_centered<'a>(
        &self,
        snapshot: &Snapshot,
        watch: &'a mut Watch<'a>,
    ) -> Result<(Simulator<'a>, Pattern), Error> {
        let (simulator, pattern) = self.begin(snapshot, watch);
        let [dx, dy] = simulator.space.centering_shift(&pattern);
        Ok((simulator, pattern.translated(&dx, &dy)?))
    }
}

/// What is left of a pattern that settles `after` so many generations, with this `population`.
struct Remains {
    after: u64,
    population: Int,
    /// At their own time 0, which is when the proof was found.
    parts: Vec<objects::Part>,
    /// When it settled, in the time of the parts.
    settling_time: i64,
}

impl Remains {
    fn census(self, simulator: &mut Simulator, first_generation: &Int) -> Result<Census, Error> {
        let objects = objects::tally(simulator, self.parts)?;
        Ok(Census::Settled { generation: first_generation + self.after, population: self.population, objects })
    }
}

/// Counts the output of one period. A gun is taken for a puffer that stands still.
fn puffer(simulator: &mut Simulator, emitter: Emitter) -> Result<Puffer, Error> {
    let Emitter { period, dx, dy, outputs, periods } = emitter;
    let mut puffer = Puffer { motion: Motion { period, dx, dy }, leaves: Vec::new(), fires: Vec::new(), wick: None };
    for output in outputs {
        let ash = match output {
            Output::Objects(ash) => ash,
            Output::Wick { cells } => {
                puffer.wick = Some(cells / periods);
                continue;
            }
        };
        let direction =
            ash.velocity().and_then(|it| Motion { period: it.period as u64, dx: it.dx, dy: it.dy }.direction());
        let per_period = |(object, count): (Object, u64)| (object, count / periods);
        let counts = objects::tally(simulator, ash.parts())?.into_iter().map(per_period);
        match direction {
            Some(direction) => puffer.fires.extend(counts.map(|(ship, count)| Stream { ship, count, direction })),
            None => puffer.leaves.extend(counts),
        }
    }
    puffer.fires.sort_by_key(|stream| stream.direction);
    Ok(puffer)
}
