//! Says where each object of a census lies, and how it is turned.

use std::cmp::Reverse;

use super::code::MAX_CELLS_IN_ALL_PHASES;
use super::{Copies, undirected};
use crate::analysis::simulation::{Simulator, StateCell, all_shifted, pattern_of, rect_around};
use crate::analysis::{Direction, Isometry, Object};
use crate::apgcode::Layers;
use crate::{Cell, Error, Int, Pattern};

/// Where one object lies.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    /// The left edge of its cells. On a bounded grid, those that are then past an edge lie across it.
    pub x: Int,
    /// Their top edge.
    pub y: Int,
    /// What it looks like there.
    pub form: Form,
}

/// One phase of an object in one orientation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Form {
    /// The cells, with the top-left corner of their rectangle at the origin.
    pub cells: Pattern,
    /// How they come from the cells of the apgcode, or without one from the first object of the kind. There is none
    /// if they do not, as when objects that are too large for any code count as one kind.
    pub pose: Option<Pose>,
    /// Which way a spaceship heads.
    pub direction: Option<Direction>,
}

/// How an object is advanced and turned, as in a [`Match`](crate::analysis::Match).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pose {
    /// By how many generations it is advanced: the fewest that will do.
    pub phase: u64,
    /// How it is turned.
    pub orientation: Isometry,
}

/// The objects of one form.
pub(crate) struct Placed {
    /// As a census lists it.
    pub kind: Object,
    pub form: Form,
    /// The top-left corner of each.
    pub corners: Vec<Cell>,
}

impl Placed {
    /// Each object, moved by `offset`, with its form.
    pub fn moved(&self, offset: Cell) -> impl Iterator<Item = (Cell, &Form)> {
        self.corners.iter().map(move |corner| (corner.shifted(offset.x, offset.y), &self.form))
    }
}

/// Works out the form of each.
pub(super) fn placed(simulator: &mut Simulator, all: Vec<Copies>) -> Result<Vec<Placed>, Error> {
    let mut all: Vec<_> = all.into_iter().map(|copies| (corners(simulator, &copies), copies)).collect();
    // The first of a kind is the example for the rest.
    all.sort_by_cached_key(|(corners, it)| (corners.iter().copied().map(reading_order).min(), it.cells.clone()));
    let mut examples = Vec::<(Object, &Copies)>::new();
    let mut placed = Vec::new();
    for (corners, copies) in &all {
        let kind = undirected(copies.object.clone());
        let pose = if let Some(code) = &kind.apgcode {
            pose_by_code(simulator, code, copies)?
        } else {
            let index = examples.iter().position(|(known, _)| known.is_same_kind(&kind)).unwrap_or(examples.len());
            if index == examples.len() {
                examples.push((kind.clone(), copies));
            }
            pose_by_example(simulator, examples[index].1, copies)?
        };
        let rect = rect_around(&copies.cells);
        let cells = simulator.space.restored(&pattern_of(&all_shifted(&copies.cells, -rect.low.x, -rect.high.y)));
        let form = Form { cells, pose, direction: copies.object.motion().direction() };
        placed.push(Placed { kind, form, corners: corners.clone() });
    }
    Ok(placed)
}

/// The positions of each of the `kinds`, from top to bottom and then from left to right. Each of `all` is moved by its
/// offset, and counts from `origin`.
pub(crate) fn positions(kinds: &[(Object, u64)], all: &[(&Placed, Cell)], origin: &[Int; 2]) -> Vec<Vec<Position>> {
    let of_kind = |(kind, _): &(Object, u64)| {
        let alike = all.iter().filter(|(placed, _)| placed.kind.is_same_kind(kind));
        let mut objects: Vec<_> = alike.flat_map(|(placed, offset)| placed.moved(*offset)).collect();
        objects.sort_by_key(|&(corner, form)| (reading_order(corner), form.pose));
        let position = |(corner, form): (Cell, &Form)| Position {
            x: &origin[0] + corner.x,
            y: &origin[1] + corner.y,
            form: form.clone(),
        };
        objects.into_iter().map(position).collect()
    };
    kinds.iter().map(of_kind).collect()
}

fn reading_order(cell: Cell) -> (Reverse<i64>, i64) {
    (Reverse(cell.y), cell.x)
}

fn corners(simulator: &Simulator, copies: &Copies) -> Vec<Cell> {
    let rect = rect_around(&copies.cells);
    let torus = simulator.space.rule.grid().filter(|grid| grid.is_torus());
    let corner = |offset: &Cell| {
        let corner = offset.shifted(rect.low.x, rect.high.y);
        torus.and_then(|torus| torus.source(corner)).unwrap_or(corner)
    };
    copies.offsets.iter().map(corner).collect()
}

fn pose_by_code(simulator: &mut Simulator, code: &str, copies: &Copies) -> Result<Option<Pose>, Error> {
    let (_prefix, strips) = code.split_once('_').expect("an apgcode has a prefix");
    let example = Layers::of(simulator.space.base_rule()).decode(strips).flatten().collect();
    // A code is read as generation 0.
    let lead = u64::from(simulator.space.starts_odd);
    simulator.unbounded(|simulator| simulator.at_even_generation(|simulator| pose(simulator, example, lead, copies)))
}

fn pose_by_example(simulator: &mut Simulator, example: &Copies, copies: &Copies) -> Result<Option<Pose>, Error> {
    let find = |simulator: &mut Simulator| pose(simulator, example.cells.clone(), 0, copies);
    if example.needs_edges { find(simulator) } else { simulator.unbounded(find) }
}

/// The first pose that makes the example into the copies, which are `lead` generations ahead of it.
fn pose(
    simulator: &mut Simulator,
    mut example: Vec<StateCell>,
    lead: u64,
    copies: &Copies,
) -> Result<Option<Pose>, Error> {
    let (plane, isometries) = (simulator.space.unbounded(), simulator.symmetries());
    // A turned triangle may have to move over, to land on one that points the right way.
    let moves = 0..=i64::from(plane.rule.is_triangular());
    let shapes: Vec<_> = moves.map(|dx| plane.normalized(&all_shifted(&copies.cells, dx, 0)).0).collect();
    let phases = copies.object.period.min(MAX_CELLS_IN_ALL_PHASES.div_ceil(example.len() as u64));
    for phase in 0..phases {
        let fits = |isometry: &Isometry| shapes.contains(&plane.normalized(&isometry.image(&example)).0);
        if example.len() == copies.cells.len()
            && (phase + lead).is_multiple_of(plane.background_period())
            && let Some(orientation) = isometries.iter().copied().find(fits)
        {
            return Ok(Some(Pose { phase, orientation }));
        }
        example = simulator.step(&example, phase)?;
    }
    Ok(None)
}
