//! What the rule means for geometry: which cells affect each other, which way things can move, and which times compare.

use ahash::{HashMap, HashSet};

use super::cells::{StateCell, all_shifted, rect_around, sorted};
use crate::rule::{BOUNDARY, KILLER};
use crate::{Cell, Error, Int, Pattern, Rule, Snapshot, step, step_states};

/// A rule, with time counted from the generation where the analysis starts.
///
/// History and Super leave trails, with which nothing that moves would ever repeat. So a pattern with boundary cells is
/// run under the Investigator rule of the same base, whose [`KILLER`] acts just as they do, and which leaves no trail.
#[derive(Debug, Clone)]
pub(crate) struct Space {
    pub rule: Rule,
    /// The Life-like rule that acts away from the boundary cells, if there are any.
    base: Option<Rule>,
    pub starts_odd: bool,
    /// How far a cell's influence goes in one generation, along either axis: the speed of light.
    pub range: i64,
    /// What acts at even and at odd times. The two may differ when a B0 rule's background flashes.
    rules: [Rule; 2],
    background_period: u64,
}

impl Space {
    pub fn new(rule: Rule, starts_odd: bool) -> Self {
        let rules = [starts_odd, !starts_odd].map(|odd| rule.at_parity(odd));
        let background_period = if rule.background_flashes() { 2 } else { 1 };
        Self { starts_odd, range: rule.range().into(), rule, base: None, rules, background_period }
    }

    /// The space of a snapshot, and its cells as they are run there.
    pub fn of(snapshot: &Snapshot) -> (Self, Pattern) {
        let Snapshot { pattern, rule, generation } = snapshot.without_marks();
        let Some(investigator) = rule.overlay_as_investigator() else {
            return (Self::new(rule, generation.is_odd()), pattern);
        };
        let space = Self { base: Some(rule.base()), ..Self::new(investigator, generation.is_odd()) };
        (space, pattern.map_states(|state| if state == BOUNDARY { KILLER } else { state }))
    }

    /// The cells in the states that they have in the snapshot, but for its marks.
    pub fn restored(&self, pattern: &Pattern) -> Pattern {
        pattern.map_states(|state| if self.is_boundary(state) { BOUNDARY } else { state })
    }

    pub fn has_boundary(&self) -> bool {
        self.base.is_some()
    }

    pub fn is_boundary(&self, state: u8) -> bool {
        self.has_boundary() && state == KILLER
    }

    /// The pattern without its boundary cells.
    pub fn live_cells(&self, pattern: &Pattern) -> Pattern {
        if self.has_boundary() { pattern.map_states(|state| u8::from(state != KILLER)) } else { pattern.clone() }
    }

    /// The rule that acts where there are no boundary cells.
    pub fn base_rule(&self) -> &Rule {
        self.base.as_ref().unwrap_or(&self.rule)
    }

    pub fn without_boundary(&self) -> Self {
        Self::new(self.base_rule().clone(), self.starts_odd)
    }

    /// The same rule without its bounded grid.
    pub fn unbounded(&self) -> Self {
        let base = self.base.as_ref().map(|base| base.with_grid(None));
        Self { base, ..Self::new(self.rule.with_grid(None), self.starts_odd) }
    }

    pub fn at_even_generation(&self) -> Self {
        Self { base: self.base.clone(), ..Self::new(self.rule.clone(), false) }
    }

    /// The same, with time counted from `time`.
    pub fn at_time(&self, time: i64) -> Self {
        Self { base: self.base.clone(), ..Self::new(self.rule.clone(), self.starts_odd ^ (time % 2 != 0)) }
    }

    /// 2 if the background flashes, and otherwise 1. Two times compare only if they differ by a multiple of this.
    pub fn background_period(&self) -> u64 {
        self.background_period
    }

    /// Whether the rule acts on a cell that is shifted this far as it does on the cell itself. Triangles point
    /// up and down by turns, so for them it may not.
    pub fn is_alike_at(&self, dx: i64, dy: i64) -> bool {
        !self.rule.is_triangular() || (dx ^ dy) & 1 == 0
    }

    /// The cell whose state is seen at `place`, which may be across an edge of the grid.
    pub fn source(&self, place: Cell) -> Option<Cell> {
        self.rule.grid().map_or(Some(place), |grid| grid.source(place))
    }

    /// The zone of influence of a cell: all the cells whose next state it can affect, itself included.
    /// Two cells can interact only where their zones overlap.
    pub fn zone(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'_> {
        let offsets = || -self.range..=self.range;
        offsets().flat_map(move |dy| offsets().filter_map(move |dx| self.source(cell.shifted(dx, dy))))
    }

    /// The cells at the next time, sorted.
    pub fn step(&self, cells: &[StateCell], time: u64) -> Result<Vec<StateCell>, Error> {
        let rule = &self.rules[time as usize % 2];
        if rule.is_life_like() {
            let live: HashSet<Cell> = cells.iter().map(|cell| cell.place).collect();
            return Ok(sorted(step(&live, rule)?.into_iter().map(|place| StateCell { place, state: 1 })));
        }
        let states: HashMap<Cell, u8> = cells.iter().map(|cell| (cell.place, cell.state)).collect();
        Ok(sorted(step_states(&states, rule)?.into_iter().map(|(place, state)| StateCell { place, state })))
    }

    /// Whether there is no end to x, and to y.
    pub fn endless(&self) -> [bool; 2] {
        self.rule.grid().map_or([true; 2], |grid| [grid.width() == 0, grid.height() == 0])
    }

    /// Whether the grid is bounded both ways, so that nothing can escape or grow forever.
    pub fn is_finite(&self) -> bool {
        self.endless() == [false; 2]
    }

    /// The cells sorted and moved to the origin along each endless axis, and the shift that puts them back.
    pub fn normalized(&self, cells: &[StateCell]) -> (Vec<StateCell>, Cell) {
        let low = rect_around(cells).low;
        let [endless_x, endless_y] = self.endless();
        let mut corner = Cell::new(if endless_x { low.x } else { 0 }, if endless_y { low.y } else { 0 });
        if !self.is_alike_at(corner.x, corner.y) {
            corner.x -= 1;
        }
        (sorted(all_shifted(cells, -corner.x, -corner.y)), corner)
    }

    /// A shift that takes `(x, y)` near the origin along each endless axis, if it lies far away. It is even both ways,
    /// so that the rule acts alike there.
    pub fn shift_to_origin(&self, x: Int, y: Int) -> [Int; 2] {
        let [endless_x, endless_y] = self.endless();
        [(endless_x, x), (endless_y, y)].map(|(endless, at)| {
            let is_far = endless && at.bits() > 32;
            if is_far { -((at >> 1) << 1) } else { Int::default() }
        })
    }

    /// The shift that does so for the middle of a pattern.
    pub fn centering_shift(&self, pattern: &Pattern) -> [Int; 2] {
        let Some(bounds) = pattern.bounds() else { return Default::default() };
        self.shift_to_origin((bounds.left + bounds.right) >> 1, (bounds.bottom + bounds.top) >> 1)
    }
}
