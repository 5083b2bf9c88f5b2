//! The rule of a universe: how each cell's next state follows from the cells around it, and on what grid.

mod appearance;
mod counts;
mod diagram;
mod error;
mod file;
pub(crate) mod generations;
mod grid;
mod grid_suffix;
mod grid_wrap;
mod hensel;
mod investigator;
pub(crate) mod larger_than_life;
mod map;
mod names;
mod next_state;
mod overlay;
mod spelling;
#[cfg(test)]
mod tests;
pub(crate) mod truth_table;
mod unsupported;
pub(crate) mod von_neumann;
mod wolfram;

use std::sync::Arc;

pub(crate) use diagram::StateDiagram;
use error::Problem;
pub use error::RuleError;
use file::RuleFile;
pub use file::RuleFileError;
pub(crate) use file::{Compiled, SievedTable};
pub use grid::Grid;
pub(crate) use investigator::KILLER;
use larger_than_life::LargerThanLife;
pub(crate) use overlay::BOUNDARY;
pub use overlay::Overlay;
use truth_table::{ALL_LIVE, Arrangement, HEXAGONAL, TruthTable};
use von_neumann::VonNeumann;

use crate::{Cell, Int};

/// A rule of any family, with its bounded grid if it has one.
///
/// Rules print the way Golly spells them, and are equal when they print alike, however they were spelled.
/// `{:#}` prints the letters of a hexagonal rule, for which Golly needs `MAP`.
/// Rules from files are equal when their texts are. Cloning is cheap.
///
/// ```
/// # use life_core::Rule;
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// assert_eq!("highlife:t30".parse::<Rule>()?.to_string(), "B36/S23:T30,30");
/// assert_eq!("Brian's Brain".parse::<Rule>()?.states(), 3);
/// # Ok::<(), life_core::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    family: Family,
    /// The births and survivals of the families that build on a Life-like rule, B0 included. All dead for the others.
    written_table: TruthTable,
    grid: Option<Grid>,
}

/// A kind of rule, with what it needs beside a truth table.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    LifeLike,
    /// `neighbors` are the base rule's 8, 6 or 4.
    Overlay {
        overlay: Overlay,
        neighbors: Arrangement,
    },
    Investigator {
        neighbors: Arrangement,
    },
    /// Three states or more.
    Generations {
        states: u16,
    },
    LargerThanLife(Arc<LargerThanLife>),
    VonNeumann(VonNeumann),
    File(Arc<RuleFile>),
}

impl Rule {
    /// Conway's rule, B3/S23, on the infinite plane.
    pub const LIFE: Self = Self::on_plane(Family::LifeLike, TruthTable::LIFE);

    pub(crate) const fn life_like(table: TruthTable) -> Self {
        Self::on_plane(Family::LifeLike, table)
    }

    const fn on_plane(family: Family, table: TruthTable) -> Self {
        Self { family, written_table: table, grid: None }
    }

    /// The rule that the text of a `.rule` file defines, on the infinite plane.
    ///
    /// Of two sections alike the first counts, so a second file joined to the end lends only what the first lacks.
    ///
    /// # Errors
    /// If the text is malformed or too large, or has no `@RULE` line.
    pub fn from_rule_file(text: &str) -> Result<Self, RuleFileError> {
        Ok(Self::on_plane(Family::File(RuleFile::parse(text, None)?), TruthTable::ALL_DEAD))
    }

    /// Like [`from_rule_file`](Self::from_rule_file), but the rule is called `name`, whatever its `@RULE` line says.
    ///
    /// # Errors
    /// If the text is malformed or too large.
    pub fn from_rule_file_named(name: &str, text: &str) -> Result<Self, RuleFileError> {
        Ok(Self::on_plane(Family::File(RuleFile::parse(text, Some(name))?), TruthTable::ALL_DEAD))
    }

    /// Whether Golly 5 refuses every spelling of this rule. Golly 3 runs these few of Larger than Life.
    pub fn is_refused_by_golly(&self) -> bool {
        matches!(&self.family, Family::LargerThanLife(rule) if rule.fills_empty_space() || rule.has_m1_and_s0())
    }

    /// The text from which [`from_rule_file`](Self::from_rule_file) makes this rule again, unless its spelling is enough.
    ///
    /// It starts with `@RULE` and the name, ends each line with a line feed, and has no control character but the tab.
    pub fn rule_file(&self) -> Option<&str> {
        match &self.family {
            Family::File(file) if !file.is_built_in() => Some(file.text()),
            _ => None,
        }
    }

    /// How many states a cell can have, from 2 to 256. State 0 is the background.
    pub fn states(&self) -> u16 {
        match &self.family {
            Family::LifeLike => 2,
            Family::Overlay { overlay, .. } => overlay.states(),
            Family::Investigator { .. } => investigator::STATES,
            Family::Generations { states } => *states,
            Family::LargerThanLife(rule) => rule.states,
            Family::VonNeumann(rule) => rule.states(),
            Family::File(file) => file.states(),
        }
    }

    /// How many columns or rows away a cell can act in one generation.
    pub fn range(&self) -> u32 {
        match &self.family {
            Family::LargerThanLife(rule) => rule.neighborhood.range(),
            _ => 1,
        }
    }

    /// Whether the rule has two states and looks only at the 3×3 block, and is not from a file or Larger than Life.
    pub fn is_life_like(&self) -> bool {
        self.family == Family::LifeLike
    }

    /// Whether the rule is of Larger than Life or HROT, whatever its range.
    pub fn is_larger_than_life(&self) -> bool {
        matches!(self.family, Family::LargerThanLife(_))
    }

    /// Whether every state above 1 is a cell on its way to 0, as under Generations and Larger than Life.
    pub fn has_dying_states(&self) -> bool {
        matches!(self.family, Family::Generations { .. } | Family::LargerThanLife(_))
    }

    /// Whether the cells are meant as hexagons, whose neighbors are all but those to the northeast and southwest.
    pub fn is_hexagonal(&self) -> bool {
        match &self.family {
            Family::LifeLike => self.written_table.is_hexagonal() && wolfram::spell(&self.written_table).is_none(),
            Family::Generations { .. } => self.written_table.is_hexagonal(),
            Family::Overlay { neighbors, .. } | Family::Investigator { neighbors } => *neighbors == HEXAGONAL,
            Family::LargerThanLife(rule) => rule.neighborhood.is_hexagonal(),
            Family::VonNeumann(_) => false,
            Family::File(file) => file.is_hexagonal(),
        }
    }

    /// Whether the cells are meant as triangles. A pattern then acts the same only after a move whose x + y is even.
    pub fn is_triangular(&self) -> bool {
        matches!(&self.family, Family::LargerThanLife(rule) if rule.neighborhood.is_triangular())
    }

    /// The marks that the rule keeps on top of a Life-like one.
    pub fn overlay(&self) -> Option<Overlay> {
        match &self.family {
            Family::Overlay { overlay, .. } => Some(*overlay),
            _ => None,
        }
    }

    /// The same rule with another overlay, or with none.
    ///
    /// # Errors
    /// If the base rule is not Life-like, or its background flips at every generation.
    pub fn with_overlay(&self, overlay: Option<Overlay>) -> Result<Self, RuleError> {
        let Some(overlay) = overlay else { return Ok(self.base()) };
        let neighbors = match &self.family {
            Family::Overlay { neighbors, .. } => Ok(*neighbors),
            Family::LifeLike => Ok(spelling::neighbors_as_printed(&self.written_table)),
            _ => Err(Problem::BaseNotLifeLike),
        };
        neighbors
            .and_then(|neighbors| Self::on_steady_base(Family::Overlay { overlay, neighbors }, self.written_table))
            .map(|rule| Self { grid: self.grid, ..rule })
            .map_err(|problem| RuleError::new(&self.to_string(), problem))
    }

    /// A family whose states need a background that stays as it is.
    fn on_steady_base(family: Family, table: TruthTable) -> Result<Self, Problem> {
        let flips = table.lives(0) && !table.lives(ALL_LIVE);
        if flips { Err(Problem::BaseFlips) } else { Ok(Self::on_plane(family, table)) }
    }

    /// The rule without its overlay. Any other rule is its own base.
    #[must_use]
    pub fn base(&self) -> Self {
        if self.overlay().is_some() { Self { family: Family::LifeLike, ..*self } } else { self.clone() }
    }

    /// What becomes of a cell's state when the cell is brought here from the rule `from`.
    ///
    /// A mark of History or Super that this rule cannot keep is taken off. Any other state that it lacks becomes 1.
    pub fn state_from(&self, from: &Self, state: u8) -> u8 {
        let keeps_mark = self.overlay().is_some() && u16::from(state) < self.states();
        if from.overlay().is_some() && !keeps_mark { state % 2 } else { self.known_state(state) }
    }

    /// The bounded grid, or `None` on the infinite plane.
    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    /// The same rule on another grid. Where [`try_with_grid`](Self::try_with_grid) fails, the grid stays as it is.
    #[must_use]
    pub fn with_grid(&self, grid: Option<Grid>) -> Self {
        self.on_grid(grid).unwrap_or_else(|_| self.clone())
    }

    /// The same rule on another grid. Larger than Life lengthens a side that is shorter than twice its range.
    ///
    /// # Errors
    /// Only for Larger than Life: it takes no grid but a plane or an unshifted torus, and with B0 and more than two
    /// states it needs one.
    pub fn try_with_grid(&self, grid: Option<Grid>) -> Result<Self, RuleError> {
        self.on_grid(grid).map_err(|problem| RuleError::new(&Self { grid, ..self.clone() }.to_string(), problem))
    }

    fn on_grid(&self, grid: Option<Grid>) -> Result<Self, Problem> {
        let grid = match &self.family {
            Family::LargerThanLife(rule) => rule.fit_grid(grid)?,
            _ => grid,
        };
        Ok(Self { grid, ..self.clone() })
    }

    /// The rule that acts on the stored cells at `generation`: this rule itself, unless it has B0.
    ///
    /// Under B0 the infinite background comes alive, so the cells stored are those that differ from it.
    /// With S8 the background is always live; without, it is live at odd generations.
    #[must_use]
    pub fn at_generation(&self, generation: &Int) -> Self {
        self.at_parity(generation.is_odd())
    }

    /// Whether the background comes alive, so that the cells stored are those that differ from it.
    pub fn has_b0(&self) -> bool {
        self.at_parity(false) != *self
    }

    /// Whether the background is live at odd generations and dead at even ones.
    pub fn background_flashes(&self) -> bool {
        match &self.family {
            Family::LargerThanLife(rule) => rule.background_flashes(),
            _ => self.written_table.lives(0) && !self.written_table.lives(ALL_LIVE),
        }
    }

    /// As [`at_generation`](Self::at_generation).
    pub(crate) fn at_parity(&self, odd_generation: bool) -> Self {
        let family = match &self.family {
            Family::LargerThanLife(rule) => {
                Family::LargerThanLife(rule.for_stored_cells(odd_generation).map_or_else(|| Arc::clone(rule), Arc::new))
            }
            other => other.clone(),
        };
        Self { family, written_table: self.table_for_stored_cells(odd_generation), grid: self.grid }
    }

    /// The neighbors whose live cells decide a cell's fate, if they lie next to it and the background stays dead.
    pub(crate) fn counted_neighbors(&self) -> Option<Arrangement> {
        match &self.family {
            _ if self.written_table.lives(0) => None,
            Family::LifeLike | Family::Generations { .. } => Some(spelling::neighbors_as_printed(&self.written_table)),
            Family::Overlay { neighbors, .. } => Some(*neighbors),
            Family::Investigator { .. } | Family::LargerThanLife(_) | Family::VonNeumann(_) | Family::File(_) => None,
        }
    }

    /// Whether this is Conway's rule, on any grid.
    pub(crate) fn is_conways(&self) -> bool {
        self.is_life_like() && self.written_table == TruthTable::LIFE
    }

    /// Whether a Life-like rule leaves a cell live with these cells around it, at an even generation.
    pub(crate) fn lives(&self, around: Arrangement) -> bool {
        self.table_for_stored_cells(false).lives(around)
    }

    pub(crate) fn family(&self) -> &Family {
        &self.family
    }

    /// Whether stored cells appear far from any other. Only Larger than Life on a bounded grid can do that.
    pub(crate) fn fills_empty_space(&self) -> bool {
        matches!(&self.family, Family::LargerThanLife(rule) if rule.fills_empty_space())
    }

    /// Whether `cell` has its neighborhood upside down, as every other cell has under a triangular rule.
    pub(crate) fn is_flipped_at(&self, cell: Cell) -> bool {
        let origin = self.grid.map_or(Cell::new(0, 0), |grid| grid.top_left());
        self.is_triangular() && (cell.x ^ cell.y ^ origin.x ^ origin.y) & 1 == 1
    }

    /// Bit `n` is the base rule's verdict on the stored arrangement `n`, whose cell `(dx, dy)` is bit
    /// `3 * (dy + 1) + (dx + 1)`. Bit 0 is never set.
    pub(crate) fn table(&self, odd_generation: bool) -> [u64; 8] {
        self.table_for_stored_cells(odd_generation).words()
    }

    pub(crate) fn table_for_stored_cells(&self, odd_generation: bool) -> TruthTable {
        let table = self.written_table;
        match (table.lives(0), table.lives(ALL_LIVE), odd_generation) {
            (false, _, _) => table,
            (true, true, _) => table.with_input_inverted().with_output_inverted(),
            (true, false, false) => table.with_output_inverted(),
            (true, false, true) => table.with_input_inverted(),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
