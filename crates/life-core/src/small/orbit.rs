//! Tells whether a shape repeats, and how, by running it alone.

use std::sync::Arc;

use super::field::{CENTER, Field};
use super::shape::{Shape, ShapeCache};
use crate::Cell;
use crate::geometry::Rect;
use crate::kernel::Kernel;

/// A longer period is left to the proof.
const MAX_PERIOD: u64 = 256;
/// How much wider or higher than its first phase a shape may get.
const MAX_SPREAD: i64 = 24;

/// How a shape repeats. Places count from the corner of its first phase.
pub(crate) struct Orbit {
    /// One period's shapes, each with its corner.
    phases: Vec<(Shape, Cell)>,
    /// How far it moves in a period.
    pub shift: Cell,
    /// Moved by the [drift](Self::drift), this holds the cells at any age.
    envelope: Rect,
}

impl Orbit {
    fn new(phases: Vec<(Shape, Cell)>, shift: Cell) -> Self {
        let mut orbit = Self { phases, shift, envelope: Rect::at(Cell::new(0, 0)) };
        for (age, (shape, corner)) in (0..).zip(&orbit.phases) {
            let drift = orbit.drift(age);
            orbit.envelope = orbit.envelope.joined(shape.rect_at(corner.shifted(-drift.x, -drift.y)));
        }
        orbit
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn phases(&self) -> &[(Shape, Cell)] {
        &self.phases
    }

    pub fn moves(&self) -> bool {
        self.shift != Cell::new(0, 0)
    }

    /// In cells a generation. Equal fractions give equal numbers, because division rounds correctly.
    pub fn velocity(&self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| cells as f64 / self.period() as f64)
    }

    /// The velocity times `age`, rounded down.
    fn drift(&self, age: i64) -> Cell {
        let along = |cells: i64| (cells * age).div_euclid(self.period() as i64);
        Cell::new(along(self.shift.x), along(self.shift.y))
    }

    pub fn envelope_at(&self, age: i64) -> Rect {
        let drift = self.drift(age);
        self.envelope.shifted(drift.x, drift.y)
    }

    pub fn phase_at(&self, age: i64) -> (&Shape, Cell) {
        let period = self.period() as i64;
        let (laps, phase) = (age.div_euclid(period), age.rem_euclid(period));
        let (shape, corner) = &self.phases[phase as usize];
        (shape, corner.shifted(laps * self.shift.x, laps * self.shift.y))
    }

    fn bytes(&self) -> usize {
        self.phases.iter().map(|phase| size_of_val(phase) + size_of_val(phase.0.rows())).sum()
    }
}

pub(super) struct Orbits {
    field: Field,
    /// 2 if the rule differs between odd and even generations, and else 1.
    pub rule_period: u64,
    known: ShapeCache<Option<Arc<Orbit>>>,
}

impl Orbits {
    pub fn new(kernel: Arc<Kernel>) -> Self {
        Self { rule_period: 1 + u64::from(kernel.alternates()), field: Field::new(kernel), known: ShapeCache::new() }
    }

    /// The orbit of a shape at an even generation, if it repeats as a whole.
    pub fn of(&mut self, rows: &[u64]) -> Option<Arc<Orbit>> {
        if let Some(known) = self.known.get(rows) {
            return known.clone();
        }
        let shape = Shape::new(rows, self.field.states());
        let orbit = self.find(&shape, MAX_PERIOD).map(Arc::new);
        self.known.insert(shape, orbit.clone(), orbit.as_ref().map_or(0, |orbit| orbit.bytes()));
        orbit
    }

    /// The same for any limit on the period, and without the cache.
    pub fn find(&mut self, start: &Shape, max_period: u64) -> Option<Orbit> {
        let mut rect = start.rect_at(CENTER);
        let greatest_extent = (rect.extent() + MAX_SPREAD).min(Shape::MAX_WIDTH);
        self.field.clear();
        self.field.add(start.states_at(CENTER), rect);
        let mut phases = vec![(start.clone(), Cell::new(0, 0))];
        for age in 1..=max_period {
            if !self.field.has_room() {
                return None;
            }
            self.field.step();
            rect = self.field.live_rect_in(rect.grown(1))?;
            if rect.extent() > greatest_extent {
                return None;
            }
            let (shape, corner) = self.field.shape_in(rect);
            let offset = corner.shifted(-CENTER.x, -CENTER.y);
            if shape == *start && age.is_multiple_of(self.rule_period) {
                return Some(Orbit::new(phases, offset));
            }
            if self.field.is_asleep() {
                return None;
            }
            phases.push((shape, offset));
        }
        None
    }
}
