//! The questions that can be asked, and how a fate becomes the answer to each.

use super::objects::Part;
use super::proof::{self, Fate, Parts, Settled};
use super::simulation::Simulator;
use super::{Census, Found, Identity, Limit, Limits, Object, PresentCensus, Statistics, find, objects, present};
use crate::{Bounds, Control, Error, Int, Pattern, Resources, Snapshot, Universe};

/// Answers questions about patterns, within its limits. All the universes that it runs share one set of [`Resources`].
///
/// Each method tells its [`Control`] often how many generations it has examined.
/// Under History or Super, answers are about the live cells under the base rule. They do not hold
/// for a pattern with boundary cells (state 6), which kill their neighbors.
///
/// # Errors
/// Each method fails if it is cancelled, or if a cell passes the range of coordinates. Too little time or memory gives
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
    pub fn identify(&self, snapshot: &Snapshot, control: &Control) -> Result<Identity, Error> {
        let (simulator, start) = &mut self.begin_centered(snapshot, control)?;
        Ok(match proof::fate(simulator, start, &self.limits)? {
            Fate::Settles(settled) => self.identity_of(simulator, settled, &snapshot.generation)?,
            Fate::Emits(emitter) => emitter.into(),
            Fate::Unknown { limit, growth: Some(growth) } => Identity::Growing { limit, growth },
            Fate::Unknown { limit, growth: None } => Identity::Unknown(limit),
        })
    }

    /// Runs the pattern until only still lifes, oscillators and escaping spaceships remain, and counts them.
    ///
    /// Under a Life-like rule, neighbors count as one object only if they affect each other. Under any other, they do
    /// if they are near enough that they could.
    pub fn census(&self, snapshot: &Snapshot, control: &Control) -> Result<Census, Error> {
        let (simulator, start) = &mut self.begin_centered(snapshot, control)?;
        let fate = proof::fate(simulator, start, &self.limits)?;
        Ok(self.census_of(simulator, fate, &snapshot.generation)?.0)
    }

    /// A [`census`](Self::census), and for each kind of object in it, in order, the cells of one such object where they
    /// lie at the generation of settling.
    pub fn census_with_examples(
        &self,
        snapshot: &Snapshot,
        control: &Control,
    ) -> Result<(Census, Vec<Pattern>), Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, control);
        let [dx, dy] = simulator.space.centering_shift(pattern);
        let fate = proof::fate(simulator, &pattern.translated(&dx, &dy, simulator.memory())?, &self.limits)?;
        let settling_time = if let Fate::Settles(settled) = &fate { settled.time_in_remains() } else { 0 };
        let (census, parts) = self.census_of(simulator, fate, &snapshot.generation)?;
        let examples = objects::examples(simulator, &parts, settling_time, &self.limits)?;
        let kinds = if let Census::Settled { objects, .. } = &census { &objects[..] } else { &[] };
        let in_place = |(kind, _): &(Object, u64)| match examples.iter().find(|(object, _)| object.is_same_kind(kind)) {
            Some((_, cells)) => cells.translated(&-&dx, &-&dy, simulator.memory()),
            None => Ok(Pattern::default()),
        };
        let examples = kinds.iter().map(in_place).collect::<Result<_, _>>()?;
        Ok((census, examples))
    }

    /// Counts the objects that the pattern holds now, without waiting for it to settle, or gives the limit that forbids
    /// taking it apart. An object is a group of cells that would repeat within 256 generations if it were alone.
    pub fn census_now(&self, snapshot: &Snapshot, control: &Control) -> Result<Result<PresentCensus, Limit>, Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, control);
        let [dx, dy] = simulator.space.centering_shift(pattern);
        let mut census = match self.limits.list(&pattern.translated(&dx, &dy, simulator.memory())?, &simulator.space) {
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
        control: &Control,
    ) -> Result<Option<Statistics>, Error> {
        let (simulator, pattern) = &mut self.begin_centered(snapshot, control)?;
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
        control: &Control,
    ) -> Result<Result<Found, Limit>, Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, control);
        simulator.unbounded(|simulator| {
            let [dx, dy] = simulator.space.centering_shift(object);
            match self.limits.list(&object.translated(&dx, &dy, simulator.memory())?, &simulator.space) {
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
        control: &Control,
    ) -> Result<Option<Pattern>, Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, control);
        objects::near(simulator, pattern, x, y, radius, &self.limits)
    }

    /// The generations until a pattern settles, as in its census. Quick if it is known to do so within `at_most`.
    pub(crate) fn time_to_settle(
        &self,
        snapshot: &Snapshot,
        at_most: u64,
        control: &Control,
    ) -> Result<Option<u64>, Error> {
        let (simulator, start) = &mut self.begin_centered(snapshot, control)?;
        let time = at_most.next_multiple_of(simulator.space.background_period());
        if let Some(after) = proof::time_to_settle(simulator, start, time, &self.limits)? {
            return Ok(Some(after));
        }
        Ok(match proof::fate(simulator, start, &self.limits)? {
            Fate::Settles(settled) => Some(settled.after),
            _ => None,
        })
    }

    fn identity_of(&self, simulator: &mut Simulator, settled: Settled, start: &Int) -> Result<Identity, Error> {
        let (generation, population) = (start + settled.after, settled.population.clone());
        if population.is_zero() {
            return Ok(Identity::Dies { generation });
        }
        let Some((pattern, cycle)) = settled.as_whole(simulator, &self.limits)? else {
            return Ok(Identity::Settles { generation, population, becomes: None, parts: Vec::new() });
        };
        let whole = objects::whole(simulator, &pattern, &cycle)?;
        if settled.after == 0 {
            return Ok(Identity::Periodic(whole));
        }
        let mut parts = Vec::new();
        if objects::has_few_cells_in_all_phases(simulator, &pattern, cycle.period)
            && let Parts::Listed(cells) = settled.into_parts(simulator, &self.limits)?
        {
            parts = objects::tally(simulator, cells)?;
        }
        if let [(_, 1)] = parts[..] {
            parts.clear();
        }
        Ok(Identity::Settles { generation, population, becomes: Some(Box::new(whole)), parts })
    }

    /// Also gives the cells that were counted.
    fn census_of(&self, simulator: &mut Simulator, fate: Fate, start: &Int) -> Result<(Census, Vec<Part>), Error> {
        let unsettled = match fate {
            Fate::Settles(settled) => {
                let (generation, population) = (start + settled.after, settled.population.clone());
                match settled.into_parts(simulator, &self.limits)? {
                    Parts::Listed(parts) => {
                        let objects = objects::tally(simulator, parts.iter().cloned())?;
                        return Ok((Census::Settled { generation, population, objects }, parts));
                    }
                    Parts::Past(limit) => Census::Unknown(limit),
                }
            }
            Fate::Emits(emitter) if emitter.moves() => Census::Puffer(emitter),
            Fate::Emits(emitter) => Census::Gun { period: emitter.motion.period },
            Fate::Unknown { limit, growth: Some(growth) } => Census::Growing { limit, growth },
            Fate::Unknown { limit, growth: None } => Census::Unknown(limit),
        };
        Ok((unsettled, Vec::new()))
    }

    /// Also gives the cells to analyze: those on the rule's grid, without the marks of an overlay.
    fn begin<'a>(&self, snapshot: &Snapshot, control: &'a Control) -> (Simulator<'a>, Pattern) {
        let start = Universe::new(snapshot.without_overlay(), &self.resources).snapshot();
        (Simulator::new(&start, &self.resources, control), start.pattern)
    }

    /// The same, with cells that lie far away brought near the origin.
    fn begin_centered<'a>(&self, snapshot: &Snapshot, control: &'a Control) -> Result<(Simulator<'a>, Pattern), Error> {
        let (simulator, pattern) = self.begin(snapshot, control);
        let [dx, dy] = simulator.space.centering_shift(&pattern);
        let centered = pattern.translated(&dx, &dy, simulator.memory())?;
        Ok((simulator, centered))
    }
}
