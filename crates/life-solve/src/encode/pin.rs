//! Constraints that leave out answers which are others moved, mirrored or in another phase.
//!
//! Read an answer's cells in the order of the sweep as a binary number. Each form of a still life or oscillator has
//! such a number, and the greatest meets all that is required here. A ship is instead slid, and run forward or back,
//! toward one end of its way until neither is possible; mirroring it then, or sliding it across, undoes none of that.

use life_core::{Cell, Orientation, Rect};

use super::{Encoder, ITEMS_PER_LINK};
use crate::Symmetry;
use crate::network::{ARITY, Relation, Term};
use crate::symmetry::Map;

/// How many layers are compared with their mirror image. Patterns that are symmetric so far are rare.
const MIRRORED_LAYERS: usize = 3;

/// How much of the freedom of a pattern that may lie anywhere is taken away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pin {
    /// None. In a roomy box, an answer is easier to find so.
    Loose,
    /// All that shows early in the sweep.
    Start,
    /// That, and its place across the sweep.
    Corner,
}

/// What the pin has required on its way.
#[derive(Default)]
pub(super) struct Pinned {
    /// The pattern is not empty.
    pub is_live: bool,
    /// Its period is not 1.
    pub changes: bool,
}

impl Encoder<'_> {
    pub(super) fn pin(&mut self, pin: Pin, may_rephase: bool) -> Pinned {
        if pin == Pin::Loose {
            return Pinned::default();
        }
        let question = self.task.question;
        let (area, period, way) = (self.task.area, question.generations(), question.way());
        let (slides, is_forward) = self.slides(if pin == Pin::Corner { 2 } else { 1 });
        for &slide in &slides {
            self.require_any(rim(area, slide).flat_map(|cell| (0..period).map(move |generation| (cell, generation))));
        }
        let may_shift_ship = may_rephase && question.moves();
        if may_shift_ship {
            let (step, generation) = if is_forward { (way, 0) } else { (Cell::new(-way.x, -way.y), period - 1) };
            self.require_any(rim(area, step).map(|cell| (cell, generation)));
        }
        let changes = may_rephase && !question.moves() && (2..=ARITY - 2).contains(&period);
        if changes {
            self.require_leading_phase();
        }
        self.require_greater_than_mirror_image();
        Pinned { is_live: !slides.is_empty() || may_shift_ship, changes }
    }

    /// Up to `most` steps that keep the symmetry and go back in the sweep; and whether they go along a ship's way,
    /// or else against it.
    fn slides(&self, most: usize) -> (Vec<Cell>, bool) {
        let way = self.task.question.way();
        let progress = |step: &Cell| step.x * way.x + step.y * way.y;
        let keeps_symmetry = |step: &Cell| self.task.maps.iter().all(|map| map.orientation.apply(*step) == *step);
        let mut slides: Vec<Cell> = self.sweep.steps_back().into_iter().filter(keeps_symmetry).take(2).collect();
        let is_forward = slides.iter().map(progress).find(|&progress| progress != 0).is_none_or(|first| first > 0);
        slides.retain(|step| if is_forward { progress(step) >= 0 } else { progress(step) <= 0 });
        // A diagonal sweep starts at both sides.
        slides.truncate(if self.sweep.is_diagonal { 2 } else { most });
        (slides, is_forward)
    }

    fn require_leading_phase(&mut self) {
        let period = self.task.question.generations();
        let cells = self.variables.places.iter().filter(|place| place.1 == 0).map(|place| place.0);
        let mut cells: Vec<Cell> = cells.collect();
        if self.task.symmetry == Symmetry::Glide {
            // Half of these cells first show in a later generation.
            cells = self.variables.places.iter().map(|place| place.0).collect();
            cells.dedup();
        }
        let phases = |cell| (0..period).map(move |generation| (cell, generation));
        let items: Vec<Term> = cells.into_iter().flat_map(phases).map(|place| self.variables.at(place)).collect();
        let changes = self.chain(Relation::FirstChangeLeads(period as u8), &items, period);
        self.require_live(changes);
    }

    fn require_greater_than_mirror_image(&mut self) {
        let mirror = Map::about_center(self.sweep.mirror(), self.task.area);
        if !self.takes_answers_to_answers(mirror) {
            return;
        }
        let end = self.variables.layers.get(MIRRORED_LAYERS).map_or(self.variables.places.len(), |&end| end as usize);
        let pair = |&(cell, generation)| {
            [(cell, generation), (mirror.apply(cell), generation)].map(|at| self.variables.at(at))
        };
        // A pair that has come up the other way round is equal by the time that it comes again.
        let pairs: Vec<[Term; 2]> = self.variables.places[..end].iter().map(pair).filter(|[a, b]| a < b).collect();
        self.chain(Relation::FirstIsGreater, pairs.as_flattened(), ITEMS_PER_LINK);
    }

    fn takes_answers_to_answers(&self, mirror: Map) -> bool {
        let (task, flip) = (self.task, mirror.orientation);
        let probe = Cell::new(1, 2);
        let has = |image: Cell| task.maps.iter().any(|map| map.orientation.apply(probe) == image);
        let keeps_turn = |turn: Orientation| has(flip.apply(turn.apply(flip.apply(probe))));
        task.symmetry != Symmetry::Glide
            && task.question.rule_has(flip)
            && flip.apply(task.question.way()) == task.question.way()
            && Rect::around([task.area.low, task.area.high].map(|corner| mirror.apply(corner))) == task.area
            && task.maps.iter().all(|map| keeps_turn(map.orientation))
    }
}

/// The cells of a box that a step takes out of it.
fn rim(area: Rect, step: Cell) -> impl Iterator<Item = Cell> {
    area.cells().filter(move |cell| !area.contains(cell.shifted(step.x, step.y)))
}
