//! Which variable stands for each cell of each generation. Cells that a symmetry joins share one.

use life_core::{Cell, Rect};

use super::Sweep;
use crate::network::Term;
use crate::question::Kind;
use crate::symmetry::Map;
use crate::task::Task;

/// A cell in some generation.
pub(super) type Place = (Cell, usize);

pub(super) struct Variables<'a> {
    task: &'a Task<'a>,
    /// It holds every generation's area.
    area: Rect,
    /// By generation, row and column.
    terms: Vec<Term>,
    /// For each variable, its first cell in the sweep. The variables are numbered in that order.
    pub places: Vec<Place>,
    /// The first variable of each layer.
    pub layers: Vec<u32>,
}

impl<'a> Variables<'a> {
    pub fn new(task: &'a Task, sweep: Sweep) -> Self {
        let (question, generations) = (task.question, task.question.generations());
        let area = task.area_at(generations - 1);
        let terms = vec![Term::DEAD; area.cells().count() * generations];
        let mut variables = Self { task, area, terms, places: Vec::new(), layers: Vec::new() };
        let of_generation = |generation| task.area_at(generation).cells().map(move |cell| (cell, generation));
        let mut places: Vec<Place> = (0..generations).flat_map(of_generation).collect();
        places.sort_by_cached_key(|&(cell, generation)| sweep.rank(question, cell, generation));
        let mut last_layer = None;
        for place in places {
            let orbit = || task.maps.iter().map(|&map| image(task, map, place)).chain([place]);
            let is_in_box = |(cell, generation): Place| task.area_at(generation).contains(cell);
            if variables.at(place) != Term::DEAD || !orbit().all(is_in_box) {
                continue;
            }
            let variable = variables.places.len() as u32;
            variables.places.push(place);
            for member in orbit() {
                let index = variables.index(member);
                variables.terms[index] = Term::Variable(variable);
            }
            let layer = Some(sweep.rank(question, place.0, place.1).layer);
            if std::mem::replace(&mut last_layer, layer) != layer {
                variables.layers.push(variable);
            }
        }
        variables
    }

    /// Any cell, up to the generation that ends the period or is the child.
    pub fn at(&self, (cell, generation): Place) -> Term {
        let question = self.task.question;
        match &question.kind {
            _ if generation < question.generations() => {
                if self.area.contains(cell) {
                    self.terms[self.index((cell, generation))]
                } else {
                    Term::DEAD
                }
            }
            Kind::Periodic { .. } => self.at((cell.shifted(-question.motion.dx, -question.motion.dy), 0)),
            Kind::Parent { child } => Term::Constant(child.contains(&cell)),
        }
    }

    fn index(&self, (cell, generation): Place) -> usize {
        let Rect { low, high } = self.area;
        let (width, height) = (high.x - low.x + 1, high.y - low.y + 1);
        ((generation as i64 * height + cell.y - low.y) * width + cell.x - low.x) as usize
    }
}

/// The place, within the period, that a map of the task's symmetry gives the same state.
pub(super) fn image(task: &Task, map: Map, (cell, generation): Place) -> Place {
    let (period, way) = (task.question.generations(), task.question.way());
    let (cell, generation) = (map.apply(cell), generation + map.delay);
    if generation < period { (cell, generation) } else { (cell.shifted(-way.x, -way.y), generation - period) }
}
