//! Finds cells in the shape of a glider or a standard spaceship, even where other cells touch them.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use ahash::HashSet;

use crate::analysis::simulation::{Cluster, Space, StateCell, all_shifted, sorted};
use crate::apgcode::Layers;
use crate::geometry::Rect;
use crate::{Cell, Orientation, Rule};

/// The glider, and the lightweight, middleweight and heavyweight spaceships.
const STRIPS: [&str; 4] = ["153", "6frc", "27dee6", "27deee6"];
const PERIOD: u64 = 4;
/// A ship with more cells than this against it has hardly come so far undisturbed.
const MAX_TOUCHING: usize = 4;

/// Every phase and orientation, with the first cell at the origin. Whether one is a ship depends on the rule.
static SHAPES: LazyLock<BTreeSet<Vec<StateCell>>> = LazyLock::new(|| {
    let life = Space::new(Rule::LIFE, false);
    let mut shapes = BTreeSet::new();
    for strips in STRIPS {
        let mut phase = sorted(Layers::BITS.decode(strips).flatten());
        for time in 0..PERIOD {
            for turn in Orientation::ALL {
                let image = sorted(phase.iter().map(|&cell| StateCell { place: turn.apply(cell.place), ..cell }));
                shapes.insert(all_shifted(&image, -image[0].place.x, -image[0].place.y));
            }
            phase = life.step(&phase, time).expect("a ship is near the origin");
        }
    }
    shapes
});

/// Sets of shapes in `area` that may be ships, the likeliest first: all that touch nothing, and then each on its own.
pub(super) fn choices(cells: &[StateCell], area: Rect) -> Vec<Vec<Cluster>> {
    let occupied: HashSet<Cell> = cells.iter().map(|cell| cell.place).collect();
    let mut found = Vec::new();
    for first in cells.iter().map(|cell| cell.place).filter(|&place| area.encloses(Rect::at(place))) {
        let is_there = |cell: &StateCell| occupied.contains(&cell.place.shifted(first.x, first.y));
        for shape in SHAPES.iter().filter(|shape| shape.iter().all(is_there)) {
            let ship = all_shifted(shape, first.x, first.y);
            found.push((touching(&ship, &occupied), Cluster::new(ship)));
        }
    }
    found.retain(|(touching, _)| *touching <= MAX_TOUCHING);
    found.sort_by_key(|(touching, ship)| (*touching, Reverse(ship.cells.len())));
    let free: Vec<Cluster> =
        found.iter().filter(|(touching, _)| *touching == 0).map(|(_, ship)| ship.clone()).collect();
    let together = (free.len() > 1).then_some(free);
    together.into_iter().chain(found.into_iter().map(|(_, ship)| vec![ship])).collect()
}

/// How many other cells are next to the ship's.
fn touching(ship: &[StateCell], occupied: &HashSet<Cell>) -> usize {
    let block = |cell: &StateCell| {
        let center = cell.place;
        (-1..=1).flat_map(move |dx| (-1..=1).map(move |dy| center.shifted(dx, dy)))
    };
    let around: HashSet<Cell> = ship.iter().flat_map(block).collect();
    around.intersection(occupied).count() - ship.len()
}
