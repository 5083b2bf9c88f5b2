//! Finds the isolated copies of an object in a pattern, looking at each distinct part of its quadtree once.
//!
//! A copy belongs to the node that holds the bottom-left corner of its *surroundings*: its rectangle, grown by as far
//! as cells can interact. Nodes are taken large enough that the surroundings then lie within the 2×2 block made of that
//! node and its neighbors to the north and east. Equal blocks hold equal copies.

use ahash::{HashMap, HashSet};

use super::objects::Symmetry;
use super::simulation::{Cycle, LiveCell, Simulator, all_shifted, max_spread, rect_around, sorted};
use super::{Limit, Limits};
use crate::geometry::Rect;
use crate::quadtree::{EMPTY_QUAD, LEAF_LEVEL, Quad, Quadtree, grandchildren, quad_at};
use crate::{Cell, Error, Int, Orientation, Pattern, budget};

/// The widest that an object may be.
const MAX_EXTENT: i64 = 2000;
/// The most cells in all the phases of an object.
const MAX_CELLS: u64 = 1 << 18;
/// About what the table of blocks needs for each.
const BYTES_PER_BLOCK: u64 = 128;

/// The copies of an object in a pattern.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Found {
    /// How many there are.
    pub count: Int,
    /// As many of them as were asked for, from top to bottom and then from left to right.
    pub matches: Vec<Match>,
    /// The object's period, if it has one. If not, only the phase given was looked for.
    pub period: Option<u64>,
}

/// One copy of an object.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match {
    /// The left edge of its cells.
    pub x: Int,
    /// Their top edge.
    pub y: Int,
    /// How the object is turned to make it. Of several ways, this is the one with the least phase.
    pub orientation: Orientation,
    /// By how many generations the object is advanced.
    pub phase: u64,
}

/// One phase of the object in one orientation, placed so that its surroundings start at the origin.
struct Variant {
    orientation: Orientation,
    phase: u64,
    /// Sorted.
    cells: Vec<LiveCell>,
    rect: Rect,
    /// The cells and the places next to them.
    zone: HashSet<Cell>,
    /// The zone's cells one generation later, sorted.
    next: Vec<LiveCell>,
    /// The places of the zone that are not next to those.
    left_behind: HashSet<Cell>,
}

/// `object` is read as generation 0, and the simulator must be unbounded. The inner error is a limit that it passes.
pub(super) fn find(
    simulator: &mut Simulator,
    object: Vec<LiveCell>,
    pattern: &Pattern,
    max_matches: usize,
    limits: &Limits,
) -> Result<Result<Found, Limit>, Error> {
    let (variants, period) = variants(simulator, object, limits)?;
    let extent = variants.iter().map(|variant| variant.rect.extent()).max().unwrap_or(0);
    if extent > MAX_EXTENT {
        return Ok(Err(Limit::ObjectExtent(MAX_EXTENT as u64)));
    }
    let surroundings = extent + 4 * simulator.space.range;
    let level = (surroundings as u64).next_power_of_two().ilog2().max(LEAF_LEVEL);
    let block_cells = 4_usize << (2 * level);
    if block_cells as u64 > budget::ANALYSIS_UNIVERSE.of(limits.options.memory) {
        return Err(Error::OutOfMemory { limit: limits.options.memory });
    }
    // A pattern under a smaller root is moved, which gives it a larger one.
    let offset = if pattern.root().level < level { Int::power_of_two(level + 1) } else { Int::default() };
    let pattern = pattern.translated(&offset, &0.into(), simulator.memory())?;
    let mut search = Search {
        tree: pattern.nodes(),
        variants,
        level,
        states: vec![0; block_cells],
        counts: HashMap::default(),
        memory: limits.options.memory,
        matches: Vec::new(),
        max_matches,
    };
    let root = pattern.root();
    let mut count = Int::default();
    // The root is a member of four blocks. It is centered, so each starts half a side or a side and a half away.
    for quadrant in 0..4 {
        let mut block = EMPTY_QUAD;
        block[quadrant] = root.id;
        count += search.count(simulator, block, root.level)?;
        let edge = |is_high: usize| -(Int::power_of_two(root.level - 1) * (1 + 2 * is_high as u64));
        search.collect(simulator, block, root.level, edge(quadrant % 2) - &offset, edge(quadrant / 2))?;
    }
    let mut matches = search.matches;
    matches.sort_by(|a, b| b.y.cmp(&a.y).then_with(|| a.x.cmp(&b.x)));
    Ok(Ok(Found { count, matches, period }))
}

/// The distinct variants of an object, and its period.
fn variants(
    simulator: &mut Simulator,
    mut cells: Vec<LiveCell>,
    limits: &Limits,
) -> Result<(Vec<Variant>, Option<u64>), Error> {
    if cells.is_empty() {
        return Ok((Vec::new(), None));
    }
    let pattern_is_odd = simulator.space.starts_odd;
    let max_period = limits.generations.min(MAX_CELLS / cells.len() as u64);
    let spread = max_spread(rect_around(&cells));
    let cycle = simulator.at_even_generation(|simulator| Cycle::of(simulator, &cells, max_period, spread))?;
    let period = cycle.map(|cycle| cycle.period);
    let symmetries = Symmetry::of_rule(&simulator.space.rule);
    let orientations: Vec<Orientation> =
        Orientation::ALL.into_iter().filter(|&it| symmetries.contains(&it.into())).collect();
    let mut variants = Vec::new();
    let mut shapes = HashSet::default();
    for phase in 0..period.unwrap_or(1) {
        // The simulator's times count from the pattern's generation.
        let time = phase + u64::from(pattern_is_odd);
        if time.is_multiple_of(simulator.space.background_period()) {
            for &orientation in &orientations {
                let (shape, _) = simulator.space.normalized(&Symmetry::from(orientation).image(&cells));
                if shapes.insert(shape.clone()) {
                    variants.push(Variant::new(simulator, &shape, orientation, phase)?);
                }
            }
        }
        cells = simulator.step(&cells, time)?;
    }
    Ok((variants, period))
}

impl Variant {
    fn new(simulator: &mut Simulator, shape: &[LiveCell], orientation: Orientation, phase: u64) -> Result<Self, Error> {
        let margin = 2 * simulator.space.range;
        let cells = all_shifted(shape, margin, margin);
        let next = simulator.step(&cells, 0)?;
        let [zone, next_zone] = [&cells, &next]
            .map(|cells| cells.iter().flat_map(|cell| simulator.space.zone(cell.place)).collect::<HashSet<Cell>>());
        let left_behind = &zone - &next_zone;
        Ok(Self { orientation, phase, rect: rect_around(&cells), zone, next, left_behind, cells })
    }
}

struct Search<'a, Tree> {
    tree: &'a Tree,
    variants: Vec<Variant>,
    /// The level of the nodes whose blocks are searched cell by cell.
    level: u32,
    /// The states of one such block, row by row. All 0 between blocks.
    states: Vec<u8>,
    /// The copies that belong to the first node of each block.
    counts: HashMap<Quad, Int>,
    memory: u64,
    matches: Vec<Match>,
    max_matches: usize,
}

impl<Tree: Quadtree> Search<'_, Tree> {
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
        if self.counts.len() as u64 * BYTES_PER_BLOCK > budget::ANALYSIS_CELLS.of(self.memory) {
            return Err(Error::OutOfMemory { limit: self.memory });
        }
        self.counts.insert(block, count.clone());
        Ok(count)
    }

    /// Adds the copies of a counted block, whose bottom-left cell is `(x, y)`, until there are enough.
    fn collect(&mut self, simulator: &mut Simulator, block: Quad, level: u32, x: Int, y: Int) -> Result<(), Error> {
        if self.matches.len() == self.max_matches || self.counts.get(&block).is_none_or(Int::is_zero) {
            return Ok(());
        }
        if level == self.level {
            for (index, corner) in
                self.copies(simulator, block)?.into_iter().take(self.max_matches - self.matches.len())
            {
                let Variant { orientation, phase, rect, .. } = self.variants[index];
                let rect = rect.shifted(corner.x, corner.y);
                self.matches.push(Match { x: &x + rect.low.x, y: &y + rect.high.y, orientation, phase });
            }
            return simulator.poll();
        }
        let half = Int::power_of_two(level - 1);
        for (quarter, quadrant) in self.quarters(block).into_iter().zip(0_u64..) {
            self.collect(simulator, quarter, level - 1, &x + &half * (quadrant % 2), &y + &half * (quadrant / 2))?;
        }
        Ok(())
    }

    /// The blocks that begin with the four children of the first node.
    fn quarters(&self, block: Quad) -> [Quad; 4] {
        let grid = grandchildren(block.map(|id| self.tree.children(id)));
        std::array::from_fn(|quadrant| quad_at(&grid, quadrant % 2, quadrant / 2))
    }

    /// The copies that belong to the first node: the index of each one's variant, and the corner of its surroundings.
    fn copies(&mut self, simulator: &mut Simulator, block: Quad) -> Result<Vec<(usize, Cell)>, Error> {
        let mut cells = Vec::new();
        self.list_block(block, self.level, Cell::new(0, 0), &mut cells);
        let side = 1 << self.level;
        let index = |place: Cell| (place.y * 2 * side + place.x) as usize;
        cells.iter().for_each(|cell| self.states[index(cell.place)] = cell.state);
        let state_at = |place| self.states[index(place)];
        let mut copies = Vec::new();
        for (number, variant) in self.variants.iter().enumerate() {
            let first = variant.cells[0].place;
            for corner in cells.iter().map(|cell| cell.place.shifted(-first.x, -first.y)) {
                let belongs = (0..side).contains(&corner.x) && (0..side).contains(&corner.y);
                let is_there = |cell: &LiveCell| state_at(cell.place.shifted(corner.x, corner.y)) == cell.state;
                if belongs
                    && variant.cells.iter().all(is_there)
                    && simulator.space.is_alike_at(corner.x, corner.y)
                    && is_isolated(simulator, variant, |place| state_at(place.shifted(corner.x, corner.y)))?
                {
                    copies.push((number, corner));
                }
            }
        }
        cells.iter().for_each(|cell| self.states[index(cell.place)] = 0);
        Ok(copies)
    }

    fn list_block(&self, block: Quad, level: u32, corner: Cell, cells: &mut Vec<LiveCell>) {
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
                    cells.push(LiveCell { place: corner.shifted(x as i64, y as i64), state });
                    row &= row - 1;
                }
            }
        }
    }
}

/// Whether a variant's cells have no others next to them, and none near that changes their next generation.
fn is_isolated(simulator: &mut Simulator, variant: &Variant, state_at: impl Fn(Cell) -> u8) -> Result<bool, Error> {
    if variant.zone.iter().filter(|&&place| state_at(place) != 0).count() > variant.cells.len() {
        return Ok(false);
    }
    let Rect { low, high } = variant.rect.grown(2 * simulator.space.range);
    let places = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
    let surroundings: Vec<LiveCell> =
        places.map(|place| LiveCell { place, state: state_at(place) }).filter(|cell| cell.state != 0).collect();
    if surroundings.len() == variant.cells.len() {
        return Ok(true);
    }
    let next = simulator.step(&surroundings, 0)?;
    // A place that a ship has just left behind may be taken by the one that follows it.
    let others: Vec<LiveCell> = surroundings.into_iter().filter(|cell| !variant.zone.contains(&cell.place)).collect();
    let followers = simulator.step(&others, 0)?.into_iter().filter(|cell| variant.left_behind.contains(&cell.place));
    let expected = sorted(followers.chain(variant.next.iter().copied()));
    Ok(next.iter().filter(|cell| variant.zone.contains(&cell.place)).eq(&expected))
}
