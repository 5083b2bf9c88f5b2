//! The forms that an object can take: each of its phases in each orientation.

use ahash::HashSet;

use super::Match;
use crate::analysis::simulation::{
    Cycle, Footprint, Simulator, StateCell, all_shifted, max_spread, rect_around, sorted,
};
use crate::analysis::{Isometry, Limit};
use crate::geometry::Rect;
use crate::{Error, Int, Pattern};

/// The widest that an object may be.
const MAX_EXTENT: i64 = 2000;
/// The most cells in all the phases of an object.
const MAX_CELLS: u64 = 1 << 18;

/// The distinct variants of an object, those of the least phase first.
#[derive(Default)]
pub(super) struct Variants {
    pub all: Vec<Variant>,
    pub period: Option<u64>,
}

/// One phase of the object in one orientation, on the unbounded plane.
pub(super) struct Variant {
    isometry: Isometry,
    phase: u64,
    pub footprint: Footprint,
    pub rect: Rect,
    /// The rectangle grown by as far as cells can interact. It starts at the origin, or for triangles next to it.
    pub surroundings: Rect,
}

impl Variants {
    /// The simulator must be unbounded. `is_odd` is the parity of the generation of `object`.
    pub fn of(simulator: &mut Simulator, object: &Pattern, is_odd: bool) -> Result<Result<Self, Limit>, Error> {
        let [dx, dy] = simulator.space.centering_shift(object);
        let cells = match simulator.list(&object.translated(&dx, &dy, simulator.memory())?) {
            Ok(cells) if cells.is_empty() => return Ok(Ok(Self::default())),
            Ok(cells) => cells,
            Err(limit) => return Ok(Err(limit)),
        };
        let lag = u64::from(is_odd != simulator.space.starts_odd);
        let (phases, period) = simulator.at_time(lag as i64, |simulator| phases_of(simulator, cells))?;
        let distinct = &phases[..phases.len() - 1];
        if distinct.iter().any(|phase| rect_around(phase).extent() > MAX_EXTENT) {
            return Ok(Err(Limit::ObjectExtent(MAX_EXTENT as u64)));
        }
        let turns = simulator.at_time(lag as i64, |simulator| turns_of(simulator, &phases))?;
        let margin = 2 * simulator.space.range;
        let (mut all, mut shapes) = (Vec::new(), HashSet::default());
        for (cells, phase) in distinct.iter().zip(0_u64..) {
            // Under a flashing background, a pattern holds only the phases of its own parity.
            if !(phase + lag).is_multiple_of(simulator.space.background_period()) {
                continue;
            }
            for &(isometry, dx) in &turns {
                let (shape, _) = simulator.space.normalized(&all_shifted(&isometry.image(cells), dx, 0));
                if shapes.insert(shape.clone()) {
                    let footprint = Footprint::new(simulator, all_shifted(&shape, margin, margin))?;
                    let rect = rect_around(&footprint.cells);
                    all.push(Variant { isometry, phase, footprint, rect, surroundings: rect.grown(margin) });
                }
            }
        }
        Ok(Ok(Self { all, period }))
    }

    /// A side that holds the surroundings of any variant, from the origin.
    pub fn side(&self) -> i64 {
        let side = |variant: &Variant| variant.surroundings.high.x.max(variant.surroundings.high.y) + 1;
        self.all.iter().map(side).max().unwrap_or(1)
    }
}

impl Variant {
    /// A copy of it whose rectangle has its top-left corner at `(x, y)`.
    pub fn at(&self, x: Int, y: Int) -> Match {
        Match { x, y, orientation: self.isometry, phase: self.phase }
    }
}

/// The phases of one period, or the one given if there is no period, and then the one that follows. Also the period.
fn phases_of(simulator: &mut Simulator, cells: Vec<StateCell>) -> Result<(Vec<Vec<StateCell>>, Option<u64>), Error> {
    let max_period = simulator.limits.generations.min(MAX_CELLS / cells.len() as u64);
    let period = Cycle::of(simulator, &cells, max_period, max_spread(rect_around(&cells)))?.map(|cycle| cycle.period);
    let mut phases = vec![cells];
    for time in 0..period.unwrap_or(1) {
        phases.push(simulator.step(&phases[time as usize], time)?);
    }
    Ok((phases, period))
}

/// The isometries under which the phases still lead to each other, each with the move to the right that must follow
/// it. Only triangles need one, to land on triangles that point the right way.
fn turns_of(simulator: &mut Simulator, phases: &[Vec<StateCell>]) -> Result<Vec<(Isometry, i64)>, Error> {
    let rule = simulator.space.base_rule().clone();
    let mut turns = Vec::new();
    for isometry in Isometry::of_rule(&rule) {
        for dx in 0..=i64::from(rule.is_triangular()) {
            let turned = |cells: &[StateCell]| sorted(all_shifted(&isometry.image(cells), dx, 0));
            if rule.is_life_like() || follow_each_other(simulator, phases.iter().map(|cells| turned(cells)).collect())?
            {
                turns.push((isometry, dx));
            }
        }
    }
    Ok(turns)
}

fn follow_each_other(simulator: &mut Simulator, phases: Vec<Vec<StateCell>>) -> Result<bool, Error> {
    for (pair, time) in phases.windows(2).zip(0..) {
        if simulator.step(&pair[0], time)? != pair[1] {
            return Ok(false);
        }
    }
    Ok(true)
}
