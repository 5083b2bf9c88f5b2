//! The questions that can be asked, and how a proof becomes the answer to each.

use super::fast_path::FastPath;
use super::proof::{self, Proof, Settled};
use super::simulation::{Cycle, MAX_COORDINATE, Part, Simulator, Space};
use super::{Fate, Found, Limit, Limits, Object, Position, PresentCensus, Statistics, find, objects, present};
use crate::{Bounds, Cell, Control, Error, Int, Overlay, Pattern, Resources, Snapshot, Universe};

/// Answers questions about patterns, within its limits. All the universes that it runs share one set of [`Resources`].
///
/// Each method tells its [`Control`] often how many generations it has examined. Under History or Super, answers are
/// about the live cells: boundary cells (state 6) act on them, and the other marks are ignored.
///
/// # Errors
/// Each method fails if it is cancelled, or if a cell passes the range of coordinates. Running out of time is a
/// [`Limit`], and so is running out of memory before a fate is known.
#[derive(Debug, Clone)]
pub struct Analyzer {
    resources: Resources,
    limits: Limits,
    is_coarse: bool,
}

/// What a census says of its objects.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Counts,
    Positions,
}

/// For each kind of object, where those of it lie.
type Positions = Vec<Vec<Position>>;

impl Analyzer {
    /// An analyzer that uses these threads and this memory.
    pub fn new(resources: &Resources, limits: Limits) -> Self {
        Self { resources: resources.clone(), limits, is_coarse: false }
    }

    /// With `is_coarse`, a census counts as a haul without [fine kinds](crate::search::Settings::has_fine_kinds) does:
    /// neighbors are one object if they are near enough to interact, and every turn and flip is taken for a symmetry.
    pub(crate) fn coarse(self, is_coarse: bool) -> Self {
        Self { is_coarse, ..self }
    }

    /// Finds what the pattern is, or becomes.
    pub fn identify(&self, snapshot: &Snapshot, control: &Control) -> Result<Fate, Error> {
        let fate = in_time(|| {
            let start = self.past_marks_that_act(snapshot, control)?;
            let (simulator, pattern) = &mut self.begin_centered(&start, control)?;
            let settled = match proof::search(simulator, pattern)? {
                Proof::Settles(settled) if !settled.population.is_zero() => settled,
                proof => return Ok(Ok(census_of(simulator, proof, &start, Detail::Counts, &Default::default())?.0)),
            };
            let (generation, population) = (&start.generation + settled.after, settled.population.clone());
            let Some((remains, cycle)) = settled.as_whole(simulator)? else {
                return Ok(Ok(Fate::Settles { generation, population, becomes: None, objects: Vec::new() }));
            };
            let whole = objects::whole(simulator, &remains, &cycle)?;
            if generation == snapshot.generation {
                return Ok(Ok(Fate::Periodic(whole)));
            }
            let has_few_cells = objects::has_few_cells_in_all_phases(&remains, cycle.period);
            let objects = if has_few_cells { objects_if_several(simulator, settled)? } else { Vec::new() };
            Ok(Ok(Fate::Settles { generation, population, becomes: Some(Box::new(whole)), objects }))
        });
        Ok(fate?.unwrap_or_else(Fate::from))
    }

    /// Runs the pattern until only still lifes, oscillators and escaping spaceships remain, and counts them.
    ///
    /// Neighbors count as one object only if they affect each other. Under a rule file or Investigator, they do if they
    /// are near enough that they could.
    ///
    /// Small patterns take microseconds each, if they are given to analyzers of the same [`Resources`].
    pub fn census(&self, snapshot: &Snapshot, control: &Control) -> Result<Fate, Error> {
        Ok(self.census_in(Detail::Counts, snapshot, control)?.0)
    }

    /// A [`census`](Self::census), and for each kind in it, where its objects lie at the generation of settling. They
    /// go from top to bottom, and then from left to right.
    pub fn census_with_positions(
        &self,
        snapshot: &Snapshot,
        control: &Control,
    ) -> Result<(Fate, Vec<Vec<Position>>), Error> {
        self.census_in(Detail::Positions, snapshot, control)
    }

    /// Counts the objects that the pattern holds now, without waiting for it to settle, or gives the limit that forbids
    /// taking it apart. An object is a group of cells that would repeat within 256 generations if it were alone.
    pub fn census_now(&self, snapshot: &Snapshot, control: &Control) -> Result<Result<PresentCensus, Limit>, Error> {
        self.census_now_in(Detail::Counts, snapshot, control)
    }

    /// The same, with where each object lies.
    pub fn census_now_with_positions(
        &self,
        snapshot: &Snapshot,
        control: &Control,
    ) -> Result<Result<PresentCensus, Limit>, Error> {
        self.census_now_in(Detail::Positions, snapshot, control)
    }

    /// The apgcode that [`identify`](Self::identify) gives, if the whole pattern is a still life, oscillator or
    /// spaceship. For a small one this is far quicker.
    ///
    /// # Errors
    /// Also if time is up.
    pub fn apgcode(&self, snapshot: &Snapshot, control: &Control) -> Result<Option<String>, Error> {
        if let Some(fast) = FastPath::new(snapshot, &self.resources, self.limits, control)
            && let Some(code) = fast.apgcode()?
        {
            return Ok(code);
        }
        match self.identify(snapshot, control)? {
            Fate::Periodic(object) => Ok(object.apgcode),
            Fate::Unknown { limit: Limit::Time(limit), .. } => Err(Error::OutOfTime { limit }),
            _ => Ok(None),
        }
    }

    /// The same for a pattern on the plane that repeats within `max_period` generations. It is run no further.
    ///
    /// # Errors
    /// Also if time is up.
    pub fn apgcode_within(
        &self,
        snapshot: &Snapshot,
        max_period: u64,
        control: &Control,
    ) -> Result<Option<String>, Error> {
        let (simulator, pattern) = &mut self.begin_centered(snapshot, control)?;
        let Ok(cells) = simulator.list(pattern) else { return Ok(None) };
        let Some(cycle) = Cycle::of(simulator, &cells, max_period, MAX_COORDINATE)? else { return Ok(None) };
        objects::canonical(simulator, &cells, &cycle)
    }

    /// Measures a pattern that [`identify`](Self::identify) found to be `object`.
    ///
    /// There are no measures on a bounded grid, where boundary cells act, for over 2,000,000 cells in all phases
    /// together, or once time is up.
    pub fn statistics(
        &self,
        snapshot: &Snapshot,
        object: &Object,
        control: &Control,
    ) -> Result<Option<Statistics>, Error> {
        if object.apgcode.is_none() && snapshot.has_boundary() {
            return Ok(None);
        }
        let (simulator, pattern) = &mut self.begin_centered(&snapshot.without_overlay(), control)?;
        Ok(in_time(|| objects::statistics(simulator, pattern, object).map(Ok))?.unwrap_or_default())
    }

    /// Counts the isolated copies of `object` in any phase and orientation, or gives the limit that forbids it. Up to
    /// `max_matches` are listed, as far as the memory goes. The pattern may be of any size.
    ///
    /// A copy is isolated if no other cell touches it or changes its next generation, and no edge of the grid does.
    /// Only the turns and flips under which the object evolves alike are tried. It runs under the pattern's rule.
    pub fn find(
        &self,
        object: &Snapshot,
        snapshot: &Snapshot,
        max_matches: usize,
        control: &Control,
    ) -> Result<Result<Found, Limit>, Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, control);
        in_time(|| find::find(simulator, object, pattern, max_matches))
    }

    /// The cells, in place, of the object that has the live cell nearest to `(x, y)`, if one lies within `radius`.
    ///
    /// That is a still life, oscillator or spaceship where the cells around make one, and otherwise the cells that lie
    /// together there. Only a few hundred cells each way are looked at. [`identify`](Self::identify) says what the
    /// result is.
    ///
    /// # Errors
    /// Also if time is up, since there is no answer short of the object.
    pub fn object_near(
        &self,
        snapshot: &Snapshot,
        x: &Int,
        y: &Int,
        radius: u32,
        control: &Control,
    ) -> Result<Option<Pattern>, Error> {
        let (simulator, pattern) = &mut self.begin(snapshot, control);
        let object = objects::near(simulator, pattern, x, y, radius)?;
        Ok(object.map(|object| simulator.space.restored(&object)))
    }

    /// A census for a caller that has tried the engine for small patterns already.
    pub(crate) fn census_by_proof(&self, snapshot: &Snapshot, control: &Control) -> Result<Fate, Error> {
        Ok(self.proved_census(Detail::Counts, snapshot, control)?.0)
    }

    fn census_in(&self, detail: Detail, snapshot: &Snapshot, control: &Control) -> Result<(Fate, Positions), Error> {
        let fast = FastPath::new(snapshot, &self.resources, self.limits, control);
        match fast.map_or(Ok(None), |fast| fast.census(detail == Detail::Positions)) {
            Ok(Some(census)) => Ok(census),
            Ok(None) => self.proved_census(detail, snapshot, control),
            Err(Error::OutOfTime { limit }) => Ok((Limit::Time(limit).into(), Vec::new())),
            Err(error) => Err(error),
        }
    }

    pub(super) fn proved_census(
        &self,
        detail: Detail,
        snapshot: &Snapshot,
        control: &Control,
    ) -> Result<(Fate, Positions), Error> {
        let census = in_time(|| {
            let start = self.past_marks_that_act(snapshot, control)?;
            let (simulator, pattern) = &mut self.begin(&start, control);
            let [dx, dy] = simulator.space.centering_shift(pattern);
            let proof = proof::search(simulator, &pattern.translated(&dx, &dy, simulator.memory())?)?;
            census_of(simulator, proof, &start, detail, &[-dx, -dy]).map(Ok)
        });
        Ok(census?.unwrap_or_else(|limit| (limit.into(), Vec::new())))
    }

    fn census_now_in(
        &self,
        detail: Detail,
        snapshot: &Snapshot,
        control: &Control,
    ) -> Result<Result<PresentCensus, Limit>, Error> {
        in_time(|| {
            let (simulator, pattern) = &mut self.begin(snapshot, control);
            let [dx, dy] = simulator.space.centering_shift(pattern);
            let (parts, mut active) = match simulator.list(&pattern.translated(&dx, &dy, simulator.memory())?) {
                Ok(cells) => present::sort(simulator, &cells)?,
                Err(limit) => return Ok(Err(limit)),
            };
            for region in &mut active {
                let Bounds { left, right, bottom, top } = &region.bounds;
                region.bounds = Bounds::new(left - &dx, right - &dx, bottom - &dy, top - &dy);
            }
            let (objects, positions) = count(simulator, parts, 0, detail, &[-dx, -dy])?;
            Ok(Ok(PresentCensus { objects, positions, active }))
        })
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
        if let Some(after) = proof::time_to_settle(simulator, start, time)? {
            return Ok(Some(after));
        }
        Ok(match proof::search(simulator, start)? {
            Proof::Settles(settled) => Some(settled.after),
            _ => None,
        })
    }

    /// Some marks of Super prevent a birth if they lie next to a boundary cell. They vanish as they do so, and none
    /// comes to lie there again. If one does prevent a birth, this is the next generation.
    fn past_marks_that_act(&self, snapshot: &Snapshot, control: &Control) -> Result<Snapshot, Error> {
        if snapshot.rule.overlay() != Some(Overlay::Super) || !snapshot.has_boundary() {
            return Ok(snapshot.clone());
        }
        let next = |start: Snapshot| {
            let mut universe = Universe::new(start, &self.resources);
            universe.advance(&1.into(), control).map(|()| universe.snapshot().without_marks())
        };
        let with_marks = next(snapshot.clone())?;
        Ok(if with_marks == next(snapshot.without_marks())? { snapshot.clone() } else { with_marks })
    }

    /// Also gives the cells to analyze: those on the rule's grid, without the marks of an overlay.
    fn begin<'a>(&self, snapshot: &Snapshot, control: &'a Control) -> (Simulator<'a>, Pattern) {
        let (space, pattern) = Space::of(&Universe::new(snapshot.clone(), &self.resources).snapshot());
        let mut simulator = Simulator::new(space, &self.resources, self.limits, control);
        simulator.is_coarse = self.is_coarse;
        (simulator, pattern)
    }

    /// The same, with cells that lie far away brought near the origin.
    fn begin_centered<'a>(&self, snapshot: &Snapshot, control: &'a Control) -> Result<(Simulator<'a>, Pattern), Error> {
        let (simulator, pattern) = self.begin(snapshot, control);
        let [dx, dy] = simulator.space.centering_shift(&pattern);
        let centered = pattern.translated(&dx, &dy, simulator.memory())?;
        Ok((simulator, centered))
    }
}

/// The answer to a question, or the limit that it reached, which may be that on time.
fn in_time<T>(question: impl FnOnce() -> Result<Result<T, Limit>, Error>) -> Result<Result<T, Limit>, Error> {
    match question() {
        Err(Error::OutOfTime { limit }) => Ok(Err(Limit::Time(limit))),
        answer => answer,
    }
}

fn census_of(
    simulator: &mut Simulator,
    proof: Proof,
    start: &Snapshot,
    detail: Detail,
    origin: &[Int; 2],
) -> Result<(Fate, Positions), Error> {
    let settled = match proof {
        Proof::Settles(settled) => settled,
        Proof::Emits(emitter) => return Ok((Fate::Emits(emitter), Vec::new())),
        Proof::None { limit, growth } => return Ok((Fate::Unknown { limit, growth }, Vec::new())),
    };
    let (generation, population) = (&start.generation + settled.after, settled.population.clone());
    if population.is_zero() {
        return Ok((Fate::Dies { generation, has_b0: start.rule.has_b0() }, Vec::new()));
    }
    let time = settled.time_in_remains();
    let parts = match settled.into_parts(simulator)? {
        Ok(parts) => parts,
        Err(limit) => return Ok((limit.into(), Vec::new())),
    };
    let (objects, positions) = count(simulator, parts, time, detail, origin)?;
    Ok((Fate::Settles { generation, population, becomes: None, objects }, positions))
}

/// The kinds of object in the parts. Their positions are those at `time`, and count from `origin`.
fn count(
    simulator: &mut Simulator,
    parts: Vec<Part>,
    time: i64,
    detail: Detail,
    origin: &[Int; 2],
) -> Result<(Vec<(Object, u64)>, Positions), Error> {
    if detail == Detail::Counts {
        return Ok((objects::tally(simulator, parts)?, Vec::new()));
    }
    let placed = objects::place(simulator, parts, time)?;
    let unmoved: Vec<_> = placed.iter().map(|placed| (placed, Cell::new(0, 0))).collect();
    let kinds = objects::kinds(&unmoved);
    let positions = objects::positions(&kinds, &unmoved, origin);
    Ok((kinds, positions))
}

fn objects_if_several(simulator: &mut Simulator, settled: Settled) -> Result<Vec<(Object, u64)>, Error> {
    let parts = settled.into_parts(simulator)?.unwrap_or_default();
    let objects = objects::tally(simulator, parts)?;
    Ok(if let [(_, 1)] = objects[..] { Vec::new() } else { objects })
}
