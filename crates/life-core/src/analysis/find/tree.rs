//! Counts the copies on the unbounded plane, looking at each distinct part of the quadtree once.
//!
//! A copy belongs to the node that holds the bottom-left corner of its surroundings. Nodes are taken large enough that
//! the surroundings then lie within the 2×2 *block* made of that node and its neighbors to the north and east. Equal
//! blocks hold equal copies.

use std::ops::ControlFlow;

use ahash::HashMap;

use super::variant::{Variant, Variants};
use crate::analysis::simulation::{Simulator, StateCell};
use crate::quadtree::{EMPTY_QUAD, LEAF_LEVEL, Quad, Quadtree, grandchildren, quad_at};
use crate::{Cell, Error, Int, Pattern, Rule, budget};

/// About what the table of blocks needs for each.
const BYTES_PER_BLOCK: u64 = 128;

/// Is given a variant, and the place that its origin has in a copy.
type Visitor<'a> = dyn FnMut(&Variant, Int, Int) -> ControlFlow<()> + 'a;

/// Counts the copies, and shows them to `visit` until it breaks.
///
/// The simulator must be unbounded. `rule` is the one with the grid, which decides which way a triangle points.
pub(super) fn copies(
    simulator: &mut Simulator,
    rule: &Rule,
    variants: &Variants,
    pattern: &Pattern,
    visit: &mut Visitor,
) -> Result<Int, Error> {
    let level = (variants.side() as u64).next_power_of_two().ilog2().max(LEAF_LEVEL);
    let block_cells = 4_usize << (2 * level);
    if block_cells as u64 > budget::ANALYSIS_UNIVERSE.of(simulator.memory()) {
        return Err(Error::OutOfMemory { limit: simulator.memory() });
    }
    // A pattern under a smaller root is moved, which gives it a larger one.
    let offset = if pattern.root().level < level { Int::power_of_two(level + 1) } else { Int::default() };
    let pattern = pattern.translated(&offset, &0.into(), simulator.memory())?;
    let mut search = Search {
        tree: pattern.nodes(),
        rule,
        variants: &variants.all,
        level,
        states: vec![0; block_cells],
        counts: HashMap::default(),
        visit: Some(visit),
    };
    let root = pattern.root();
    let mut count = Int::default();
    // The root is a member of four blocks. It is centered, so each starts half a side or a side and a half away.
    for quadrant in 0..4 {
        let mut block = EMPTY_QUAD;
        block[quadrant] = root.id;
        count += search.count(simulator, block, root.level)?;
        let edge = |is_high: usize| -(Int::power_of_two(root.level - 1) * (1 + 2 * is_high as u64));
        search.visit(simulator, block, root.level, edge(quadrant % 2) - &offset, edge(quadrant / 2))?;
    }
    Ok(count)
}

struct Search<'a, 'v, Tree> {
    tree: &'a Tree,
    rule: &'a Rule,
    variants: &'a [Variant],
    /// The level of the nodes whose blocks are searched cell by cell.
    level: u32,
    /// The states of one such block, row by row. All 0 between blocks.
    states: Vec<u8>,
    /// The copies that belong to the first node of each block.
    counts: HashMap<Quad, Int>,
    /// `None` once it has had enough.
    visit: Option<&'a mut Visitor<'v>>,
}

impl<'a, Tree: Quadtree> Search<'a, '_, Tree> {
    fn count(&mut self, simulator: &mut Simulator, block: Quad, level: u32) -> Result<Int, Error> {
        if block == EMPTY_QUAD {
            return Ok(Int::default());
        }
        if let Some(count) = self.counts.get(&block) {
            return Ok(count.clone());
        }
        let mut count = Int::default();
        if level == self.level {
            count += self.copies(simulator, block)?.len();
        } else {
            for quarter in self.quarters(block) {
                count += self.count(simulator, quarter, level - 1)?;
            }
        }
        simulator.poll_at(self.counts.len())?;
        if self.counts.len() as u64 * BYTES_PER_BLOCK > budget::ANALYSIS_CELLS.of(simulator.memory()) {
            return Err(Error::OutOfMemory { limit: simulator.memory() });
        }
        self.counts.insert(block, count.clone());
        Ok(count)
    }

    /// Shows the visitor the copies of a counted block, whose bottom-left cell is `(x, y)`.
    fn visit(&mut self, simulator: &mut Simulator, block: Quad, level: u32, x: Int, y: Int) -> Result<(), Error> {
        if self.visit.is_none() || self.counts.get(&block).is_none_or(Int::is_zero) {
            return Ok(());
        }
        if level == self.level {
            for (variant, corner) in self.copies(simulator, block)? {
                self.visit.take_if(|visit| visit(variant, &x + corner.x, &y + corner.y).is_break());
            }
            return simulator.poll();
        }
        let half = Int::power_of_two(level - 1);
        for (quarter, quadrant) in self.quarters(block).into_iter().zip(0_u64..) {
            self.visit(simulator, quarter, level - 1, &x + &half * (quadrant % 2), &y + &half * (quadrant / 2))?;
        }
        Ok(())
    }

    /// The blocks that begin with the four children of the first node.
    fn quarters(&self, block: Quad) -> [Quad; 4] {
        let grid = grandchildren(block.map(|id| self.tree.children(id)));
        std::array::from_fn(|quadrant| quad_at(&grid, quadrant % 2, quadrant / 2))
    }

    /// The copies that belong to the first node: each one's variant, and the corner of its surroundings.
    fn copies(&mut self, simulator: &mut Simulator, block: Quad) -> Result<Vec<(&'a Variant, Cell)>, Error> {
        let mut cells = Vec::new();
        self.list_block(block, self.level, Cell::new(0, 0), &mut cells);
        let side = 1 << self.level;
        let index = |place: Cell| (place.y * 2 * side + place.x) as usize;
        cells.iter().for_each(|cell| self.states[index(cell.place)] = cell.state);
        let state_at = |place| self.states[index(place)];
        let mut copies = Vec::new();
        for variant in self.variants {
            let footprint = &variant.footprint;
            let first = footprint.cells[0].place;
            for corner in cells.iter().map(|cell| cell.place.shifted(-first.x, -first.y)) {
                let belongs = (0..side).contains(&corner.x) && (0..side).contains(&corner.y);
                let is_there = |cell: &StateCell| state_at(cell.place.shifted(corner.x, corner.y)) == cell.state;
                if belongs
                    && footprint.cells.iter().all(is_there)
                    && !self.rule.is_flipped_at(corner)
                    && footprint.is_isolated(simulator, |place| state_at(place.shifted(corner.x, corner.y)))?
                {
                    copies.push((variant, corner));
                }
            }
        }
        cells.iter().for_each(|cell| self.states[index(cell.place)] = 0);
        Ok(copies)
    }

    fn list_block(&self, block: Quad, level: u32, corner: Cell, cells: &mut Vec<StateCell>) {
        for (id, quadrant) in block.into_iter().zip(0_i64..).filter(|(id, _)| !id.is_empty()) {
            let corner = corner.shifted((quadrant % 2) << level, (quadrant / 2) << level);
            if level > LEAF_LEVEL {
                self.list_block(self.tree.children(id), level - 1, corner, cells);
                continue;
            }
            let states = self.tree.has_states().then(|| self.tree.states(id));
            for (y, mut row) in self.tree.leaf(id).rows.into_iter().enumerate() {
                while row != 0 {
                    let x = row.trailing_zeros() as usize;
                    let state = states.as_ref().map_or(1, |states| states.rows[y][x]);
                    cells.push(StateCell { place: corner.shifted(x as i64, y as i64), state });
                    row &= row - 1;
                }
            }
        }
    }
}
