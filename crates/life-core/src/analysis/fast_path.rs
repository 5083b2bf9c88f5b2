//! Answers for a small pattern in microseconds, with the soup search's engine and a memory of the shapes that it has met.
//!
//! Each answer is the one that the proof would give. Where that cannot be shown quickly, there is none.

use std::sync::Arc;

use super::objects::{self, Placed};
use super::simulation::{Cycle, MAX_COORDINATE, Simulator, Space, StateCell, listable_rect};
use super::{Fate, Limits, Position};
use crate::small::{Runner, Settler, Shape, ShapeCache};
use crate::{Cell, Control, Error, Progress, Resources, Rule, Snapshot, budget};

/// A fate, and the positions of each kind of object in it.
type PlacedFate = (Fate, Vec<Vec<Position>>);

/// The most cells to start with, and how far apart they may be.
const MAX_CELLS: usize = 2048;
const MAX_EXTENT: i64 = 1024;
/// A pattern that grows larger or lasts longer is better left to the proof, which has HashLife.
const MAX_POPULATION: u64 = 4096;
const MAX_GENERATIONS: u64 = 1 << 15;
/// The most that the fields, checkpoints and caches take.
const MAX_BYTES: u64 = 32 << 20;

/// One question about a pattern that suits the fast path.
pub(super) struct FastPath<'a> {
    /// Without marks.
    start: Snapshot,
    /// Its cells, as seen from `origin`, which is their middle.
    cells: Vec<Cell>,
    origin: Cell,
    limits: Limits,
    resources: &'a Resources,
    control: &'a Control<'a>,
}

/// What is kept from one pattern to the next. It holds no [`Resources`], since they hold it.
struct Scratch {
    rule: Rule,
    settler: Settler,
    objects: ShapeCache<Arc<[Placed]>>,
    /// Those of shapes that repeat, each taken as a whole.
    apgcodes: ShapeCache<Option<String>>,
}

impl<'a> FastPath<'a> {
    pub fn new(snapshot: &Snapshot, resources: &'a Resources, limits: Limits, control: &'a Control) -> Option<Self> {
        let start = snapshot.without_marks();
        let suits_rule = start.rule.is_life_like() && start.rule.grid().is_none() && !start.rule.has_b0();
        // The population is counted only now and then, so the limit on it must be far off.
        let is_far_from_limit = limits.population >= 2 * MAX_POPULATION;
        let has_memory = budget::FAST_PATH.of(resources.options().memory) >= MAX_BYTES;
        if !(suits_rule && is_far_from_limit && has_memory) {
            return None;
        }
        let rect = listable_rect(&start.pattern).filter(|rect| rect.extent() <= MAX_EXTENT)?;
        let origin = Cell::new(rect.low.x.midpoint(rect.high.x), rect.low.y.midpoint(rect.high.y));
        let listed = start.pattern.cells().ok()?.take(MAX_CELLS + 1);
        let cells: Vec<Cell> = listed.map(|cell| cell.shifted(-origin.x, -origin.y)).collect();
        (cells.len() <= MAX_CELLS).then_some(Self { start, cells, origin, limits, resources, control })
    }

    /// The census, and if they are wanted, the positions.
    pub fn census(&self, wants_positions: bool) -> Result<Option<PlacedFate>, Error> {
        self.with_scratch(|scratch| {
            let Some(time) = self.settle(scratch)? else { return Ok(None) };
            let (mut population, mut clusters) = (0, Vec::new());
            for (shape, corner, period) in scratch.settler.shapes_at(time) {
                let objects = match scratch.objects.get(shape.rows()) {
                    Some(known) => Arc::clone(known),
                    None => {
                        let objects = self.objects_in(shape, period)?;
                        scratch.objects.insert(shape.clone(), Arc::clone(&objects), objects.iter().map(bytes).sum());
                        objects
                    }
                };
                population += shape.population();
                clusters.push((objects, corner));
            }
            let generation = &self.start.generation + time;
            if population == 0 {
                return Ok(Some((Fate::Dies { generation, has_b0: false }, Vec::new())));
            }
            let placed = clusters.iter().flat_map(|(objects, corner)| objects.iter().map(|placed| (placed, *corner)));
            let placed: Vec<_> = placed.collect();
            let objects = objects::kinds(&placed);
            let origin = [self.origin.x.into(), self.origin.y.into()];
            let positions = if wants_positions { objects::positions(&objects, &placed, &origin) } else { Vec::new() };
            Ok(Some((Fate::Settles { generation, population: population.into(), becomes: None, objects }, positions)))
        })
    }

    /// The inner answer is the apgcode of the whole pattern, or that it has none.
    pub fn apgcode(&self) -> Result<Option<Option<String>>, Error> {
        self.with_scratch(|scratch| {
            if let Some(shape) = Shape::of(&self.cells, 2)
                && let Some(orbit) = scratch.settler.orbit_of(&shape)
                && orbit.period() <= self.limits.generations
            {
                if let Some(known) = scratch.apgcodes.get(shape.rows()) {
                    return Ok(Some(known.clone()));
                }
                let cycle = Cycle { period: orbit.period(), dx: orbit.shift.x, dy: orbit.shift.y, population: None };
                let code = objects::canonical(&mut self.simulator(), &cells_of(&shape), &cycle)?;
                scratch.apgcodes.insert(shape, code.clone(), code.as_ref().map_or(0, String::len));
                return Ok(Some(code));
            }
            let changes_for_good = self.settle(scratch)?.is_some_and(|time| time > 0);
            Ok(changes_for_good.then_some(None))
        })
    }

    fn settle(&self, scratch: &mut Scratch) -> Result<Option<u64>, Error> {
        let generations = self.limits.generations;
        let time = scratch.settler.settle(&self.cells, generations.min(MAX_GENERATIONS), self.control)?;
        Ok(time.filter(|&time| scratch.settler.shapes_at(time).all(|(.., period)| period <= generations)))
    }

    /// The corners count from that of the shape.
    fn objects_in(&self, shape: &Shape, period: u64) -> Result<Arc<[Placed]>, Error> {
        let (simulator, cells) = (&mut self.simulator(), cells_of(shape));
        let cycle = Cycle::of(simulator, &cells, period, MAX_COORDINATE)?.expect("the shape repeats");
        Ok(objects::place(simulator, [(cells, cycle)], 0)?.into())
    }

    fn simulator(&self) -> Simulator<'a> {
        Simulator::new(Space::new(self.start.rule.clone(), false), self.resources, self.limits, self.control)
    }

    fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> Result<T, Error>) -> Result<T, Error> {
        self.control.check(Progress::Examined(0))?;
        let rule = &self.start.rule;
        let spare = self.resources.take_scratch::<Scratch>().filter(|spare| spare.rule == *rule);
        let mut scratch = spare.unwrap_or_else(|| Box::new(Scratch::new(rule, self.resources)));
        let answer = work(&mut scratch);
        self.resources.keep_scratch(scratch);
        answer
    }
}

impl Scratch {
    fn new(rule: &Rule, resources: &Resources) -> Self {
        Self {
            rule: rule.clone(),
            settler: Settler::new(Runner::new(resources.kernel(rule), MAX_GENERATIONS, MAX_POPULATION)),
            objects: ShapeCache::new(),
            apgcodes: ShapeCache::new(),
        }
    }
}

fn cells_of(shape: &Shape) -> Vec<StateCell> {
    shape.states_at(Cell::new(0, 0)).collect()
}

fn bytes(placed: &Placed) -> usize {
    /// For the small allocations within it, with their headers.
    const OVERHEAD: usize = 512;
    let code = placed.kind.apgcode.as_ref().map_or(0, String::len);
    size_of::<Placed>() + OVERHEAD + code + size_of_val(&placed.corners[..]) + placed.form.cells.bytes() as usize
}
