//! Splits a cluster into objects without a census, where that is plain.
//!
//! An *island* is a connected part of a cluster's envelope, so its cells never touch another island's. If it is all in
//! one piece in some phase, it is a single object. If it also needs no other island to prevent a birth, a census would
//! find the same. Nearly every cluster is made of a few common islands, though the cluster itself may be new.

use std::sync::Arc;

use super::orbit::{Orbit, Orbits};
use super::shape::Shape;
use crate::Cell;
use crate::kernel::Kernel;

/// Works under a rule of two states to which all eight neighbors matter.
pub(crate) struct Islands {
    orbits: Orbits,
}

impl Islands {
    pub fn new(kernel: Arc<Kernel>) -> Self {
        Self { orbits: Orbits::new(kernel) }
    }

    /// The objects in a cluster that repeats within `period`, each in the same phase wherever it occurs. `None` says nothing.
    pub fn objects(&mut self, cluster: &Shape, period: u64) -> Option<Vec<Shape>> {
        let whole = self.orbits.find(cluster, period)?;
        if is_ever_one_piece(&whole) {
            return Some(vec![self.least_phase(&whole).clone()]);
        }
        let (mut envelope, corner) = envelope(&whole)?;
        let mut islands = Vec::new();
        while let Some(island) = take_piece(&mut envelope) {
            let rows = cluster.rows().iter().zip(&island[-corner.y as usize..]);
            let mut rows: Vec<u64> = rows.map(|(cells, island)| cells & island >> -corner.x).collect();
            let shape = Shape::new(Shape::trim(&mut rows).0, 2);
            islands.push(self.orbits.find(&shape, whole.period()).filter(is_ever_one_piece)?);
        }
        // The first thing that an island would do differently on its own is a birth.
        let population_at = |orbit: &Orbit, age| orbit.phase_at(age).0.population();
        let adds_up = |age| population_at(&whole, age) == islands.iter().map(|it| population_at(it, age)).sum();
        let are_independent = (1..=whole.period() as i64).all(adds_up);
        are_independent.then(|| islands.iter().map(|orbit| self.least_phase(orbit).clone()).collect())
    }

    /// Among those at even generations, if the rule tells them apart.
    fn least_phase<'a>(&self, orbit: &'a Orbit) -> &'a Shape {
        let phases = orbit.phases().iter().step_by(self.orbits.rule_period as usize).map(|(shape, _)| shape);
        phases.min_by_key(|shape| shape.rows()).expect("an orbit has a phase")
    }
}

/// The rows of all cells that are ever live, and their corner as seen from the first phase's.
/// There are none for a ship, or if they are too wide.
fn envelope(orbit: &Orbit) -> Option<(Vec<u64>, Cell)> {
    let rect = Some(orbit.envelope_at(0)).filter(|rect| !orbit.moves() && rect.extent() <= Shape::MAX_WIDTH)?;
    let mut rows = vec![0; (rect.high.y - rect.low.y + 1) as usize];
    for (shape, corner) in orbit.phases() {
        let Cell { x, y } = corner.shifted(-rect.low.x, -rect.low.y);
        rows[y as usize..].iter_mut().zip(shape.rows()).for_each(|(row, cells)| *row |= cells << x);
    }
    Some((rows, rect.low))
}

fn is_ever_one_piece(orbit: &Orbit) -> bool {
    orbit.phases().iter().any(|(shape, _)| take_piece(&mut shape.rows().to_vec()).is_some_and(|it| it == shape.rows()))
}

/// Removes the first cell and all that are connected to it, and gives their rows.
fn take_piece(rows: &mut [u64]) -> Option<Vec<u64>> {
    let first = rows.iter().position(|&row| row != 0)?;
    let mut piece = vec![0; rows.len()];
    piece[first] = 1 << rows[first].trailing_zeros();
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for y in first..rows.len() {
            let near = piece[y.saturating_sub(1)..rows.len().min(y + 2)].iter().fold(0, |near, row| near | row);
            let reached = (near << 1 | near | near >> 1) & rows[y];
            rows[y] ^= reached;
            piece[y] |= reached;
            has_grown |= reached != 0;
        }
    }
    Some(piece)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pictures::picture;

    fn shape(rows: &[&str]) -> Shape {
        Shape::of(&picture(rows).cells().unwrap().collect::<Vec<_>>(), 2).unwrap()
    }

    fn objects(rule: &str, rows: &[&str]) -> Option<Vec<Shape>> {
        Islands::new(Arc::new(Kernel::new(&rule.parse().unwrap()))).objects(&shape(rows), 160)
    }

    #[test]
    fn objects_that_stand_alone_come_apart_each_in_one_phase() {
        assert_eq!(objects("Life", &["OO.OO", "OO.OO"]), Some(vec![shape(&["OO", "OO"]); 2]));
        let blinkers = ["......O", "OOO...O", "......O"];
        assert_eq!(objects("Life", &blinkers), Some(vec![shape(&["O", "O", "O"]); 2]));
    }

    #[test]
    fn a_beacon_is_one_object_in_both_phases() {
        let joined = objects("Life", &["OO..", "OO..", "..OO", "..OO"]).unwrap();
        assert_eq!(joined.len(), 1);
        assert_eq!(objects("Life", &["OO..", "O...", "...O", "..OO"]), Some(joined));
    }

    #[test]
    fn islands_that_need_each_other_are_left_to_the_census() {
        let aircraft_carrier = ["OO..", "O..O", "..OO"];
        assert_eq!(objects("Life", &aircraft_carrier), None);
    }
}
