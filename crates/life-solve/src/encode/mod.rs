//! Turns a task into a network, whose solutions are the task's answers.

mod pin;
mod shard;
mod sweep;
mod variables;

use life_core::{Cell, Error, Rect};

pub(crate) use self::pin::Pin;
pub(crate) use self::sweep::Sweep;
use self::variables::{Place, Variables, image};
use crate::Shard;
use crate::network::{Network, NetworkBuilder, Relation, Term};
use crate::propagator::Propagator;
use crate::question::Kind;
use crate::task::Task;

/// The items of one link of a chain. More would make its table slow to fill.
const ITEMS_PER_LINK: usize = 6;
const CELLS_PER_CHECK: usize = 1 << 14;

/// Fails if the work should stop.
pub(crate) type Check<'a> = dyn FnMut() -> Result<(), Error> + 'a;

/// How to encode a task.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    pub sweep: Sweep,
    pub pin: Pin,
}

pub(crate) struct Encoding {
    pub network: Network,
    /// The variables below this stand for cells, in the order of the sweep. The rest are the carries of chains.
    pub cell_variables: usize,
    /// The first variable of each layer.
    pub layers: Vec<u32>,
    /// For each variable, the last variable of a cell that it depends on.
    pub positions: Vec<u32>,
    first_generation: Vec<(Cell, u32)>,
}

struct Encoder<'a> {
    task: &'a Task<'a>,
    sweep: Sweep,
    variables: Variables<'a>,
    builder: NetworkBuilder,
    positions: Vec<u32>,
}

impl Encoding {
    /// With `weighs_cells`, the network's weights give the population, and answers in any phase are kept.
    ///
    /// A large box takes seconds, so `check` is asked now and then whether to go on.
    pub fn new(
        task: &Task,
        layout: Layout,
        weighs_cells: bool,
        shard: Option<Shard>,
        check: &mut Check,
    ) -> Result<Self, Error> {
        let variables = Variables::new(task, layout.sweep);
        let positions = (0..variables.places.len() as u32).collect();
        let mut encoder =
            Encoder { task, sweep: layout.sweep, variables, builder: NetworkBuilder::default(), positions };
        encoder.require_rule(check)?;
        if let Kind::Periodic { live, dead } = &task.question.kind {
            encoder.require_known(live.iter().map(|&cell| (cell, true)).chain(dead.iter().map(|&cell| (cell, false))));
            encoder.require_period(layout.pin, !weighs_cells);
        }
        if let Some(shard) = shard {
            encoder.require_shard(shard);
        }
        Ok(encoder.finish(weighs_cells))
    }

    /// The cells of generation 0 that are live so far.
    pub fn live_cells(&self, propagator: &Propagator) -> Vec<Cell> {
        let live = self.first_generation.iter().filter(|&&(_, variable)| propagator.is_live(variable as usize));
        live.map(|&(cell, _)| cell).collect()
    }
}

impl Encoder<'_> {
    fn require_rule(&mut self, check: &mut Check) -> Result<(), Error> {
        let (task, question) = (self.task, self.task.question);
        let square = Rect::around([]).grown(1);
        // Under a symmetry of the rule, the image of a constraint says the same.
        let redundant_maps: Vec<_> = task.maps.iter().filter(|map| question.rule_has(map.orientation)).collect();
        let order = |(cell, generation): Place| (generation, cell);
        let of_generation = |generation| centers(task, generation).map(move |center| (center, generation));
        for (count, place @ (center, generation)) in (1..).zip((0..question.generations()).flat_map(of_generation)) {
            if count % CELLS_PER_CHECK == 0 {
                check()?;
            }
            if redundant_maps.iter().any(|&&map| order(image(task, map, place)) < order(place)) {
                continue;
            }
            let mut terms = [self.variables.at((center, generation + 1)); 10];
            for (term, near) in terms.iter_mut().zip(square.shifted(center.x, center.y).cells()) {
                *term = self.variables.at((near, generation));
            }
            self.builder.require(Relation::Rule(question.table), &terms);
        }
        Ok(())
    }

    fn require_known(&mut self, known: impl Iterator<Item = (Cell, bool)>) {
        let mut known: Vec<_> = known.collect();
        known.sort_unstable();
        for (cell, is_live) in known {
            let terms = [Term::DEAD, Term::Constant(is_live), self.variables.at((cell, 0))];
            self.builder.require(Relation::AnyLive, &terms);
        }
    }

    /// Requires that the pattern is not empty and has no smaller period.
    fn require_period(&mut self, pin: Pin, may_rephase: bool) {
        if self.task.is_open {
            return;
        }
        let question = self.task.question;
        let is_free = question.source.is_none();
        let pinned = if is_free { self.pin(pin, may_rephase) } else { pin::Pinned::default() };
        let (period, way) = (question.generations() as i64, question.way());
        let divides_motion = |factor: &i64| period % factor == 0 && way.x % factor == 0 && way.y % factor == 0;
        let is_prime = |number: &i64| (2..*number).all(|factor| number % factor != 0);
        let factors: Vec<i64> = (2..=period).filter(divides_motion).filter(is_prime).collect();
        if is_free && factors.is_empty() && !pinned.is_live {
            self.require_any(self.task.area.cells().map(|cell| (cell, 0)));
        }
        for factor in factors.into_iter().filter(|&factor| factor < period || !pinned.changes) {
            let (dx, dy, generation) = (way.x / factor, way.y / factor, (period / factor) as usize);
            let cells = cells_of_either(self.task.area, self.task.area.shifted(-dx, -dy));
            let pair =
                |cell: Cell| [self.variables.at((cell.shifted(dx, dy), generation)), self.variables.at((cell, 0))];
            let mut pairs: Vec<[Term; 2]> = cells.map(pair).filter(|[a, b]| a != b).collect();
            pairs.sort_unstable_by_key(|&[a, b]| (a.max(b), a.min(b)));
            pairs.dedup();
            let differs = self.chain(Relation::AnyDiffers, pairs.as_flattened(), ITEMS_PER_LINK);
            self.require_live(differs);
        }
    }

    fn require_any(&mut self, places: impl Iterator<Item = Place>) {
        let mut terms: Vec<Term> = places.map(|place| self.variables.at(place)).collect();
        terms.retain(|&term| term != Term::DEAD);
        terms.sort_unstable();
        terms.dedup();
        let any = self.chain(Relation::AnyLive, &terms, ITEMS_PER_LINK);
        self.require_live(any);
    }

    fn require_live(&mut self, term: Term) {
        self.builder.require(Relation::AnyLive, &[Term::DEAD, Term::LIVE, term]);
    }

    /// Runs a relation along the items, from a dead carry, and gives the last carry.
    fn chain(&mut self, relation: Relation, items: &[Term], items_per_link: usize) -> Term {
        items.chunks(items_per_link).fold(Term::DEAD, |carried, items| self.link(relation, carried, items))
    }

    fn link(&mut self, relation: Relation, carried: Term, items: &[Term]) -> Term {
        let position = |term: &Term| match *term {
            Term::Variable(variable) => self.positions[variable as usize],
            Term::Constant(_) => 0,
        };
        let latest = items.iter().map(position).fold(position(&carried), u32::max);
        let carry = Term::Variable(self.positions.len() as u32);
        self.positions.push(latest);
        self.builder.require(relation, &[&[carried, carry], items].concat());
        carry
    }

    fn finish(self, weighs_cells: bool) -> Encoding {
        let variable_of = |cell| match self.variables.at((cell, 0)) {
            Term::Variable(variable) => Some((cell, variable)),
            Term::Constant(_) => None,
        };
        let first_generation: Vec<_> = self.task.area.cells().filter_map(variable_of).collect();
        let mut weights = vec![0; self.positions.len()];
        for &(_, variable) in &first_generation {
            weights[variable as usize] += u8::from(weighs_cells);
        }
        Encoding {
            network: self.builder.build(weights),
            cell_variables: self.variables.places.len(),
            layers: self.variables.layers,
            positions: self.positions,
            first_generation,
        }
    }
}

/// The cells of a generation to which the rule is applied. Unless the task is open, nothing lives at or near the rest.
fn centers(task: &Task, generation: usize) -> impl Iterator<Item = Cell> + use<> {
    let (area, way) = (task.area_at(generation), task.question.way());
    let near = if task.is_open { task.area.grown(-1 - way.x.abs().max(way.y.abs())) } else { area.grown(1) };
    let arrives = !task.is_open && generation + 1 == task.question.generations();
    cells_of_either(near, if arrives { area.shifted(way.x, way.y) } else { near })
}

/// A rectangle around both could be far larger, after a long move.
fn cells_of_either(a: Rect, b: Rect) -> impl Iterator<Item = Cell> {
    a.cells().chain(b.cells().filter(move |&cell| !a.contains(cell)))
}
