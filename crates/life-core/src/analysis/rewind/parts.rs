//! Splits cells into parts that would each repeat if they were alone, however soon they are to collide.
//!
//! Cells that lie together are tried as one part first, because the pieces of an oscillator may repeat in another way
//! on their own, as the sides of a pulsar do. Failing that they are split at their widest gaps. A ship may be nearer to
//! an object than that object's pieces are to each other, so the last resort is to take out [`ships`].

use ahash::{HashMap, HashSet};

use super::ships;
use crate::Error;
use crate::analysis::present::{groups_within, joined};
use crate::analysis::simulation::{Cluster, Cycle, Part, Simulator, StateCell, connected_pieces, max_spread};
use crate::geometry::Rect;

/// The longest period that is looked for in a part.
pub(super) const MAX_PERIOD: u64 = 4096;
/// The distances, in units of the rule's range, past which cells are split.
const GAPS: [i64; 7] = [64, 32, 16, 8, 5, 3, 2];
/// Cells that are further apart than this are seldom one object.
const WIDE_GAP: i64 = 16;
/// The most choices of ships to take out of one group of cells.
const MAX_TRIES: u32 = 32;

/// The parts, or a piece that is in none.
type Split = Result<Vec<Part>, Cluster>;

pub(super) fn take_apart(simulator: &mut Simulator, cells: &[StateCell]) -> Result<Split, Error> {
    Splitter::default().cells(simulator, cells)
}

#[derive(Default)]
struct Splitter {
    cycles_by_shape: HashMap<Vec<StateCell>, Option<Cycle>>,
    /// While ships are being taken out, how many more choices may be tried.
    tries_left: Option<u32>,
}

impl Splitter {
    fn cells(&mut self, simulator: &mut Simulator, cells: &[StateCell]) -> Result<Split, Error> {
        let pieces = connected_pieces(simulator, cells)?;
        if pieces.is_empty() { Ok(Ok(Vec::new())) } else { self.pieces(simulator, pieces) }
    }

    fn pieces(&mut self, simulator: &mut Simulator, pieces: Vec<Cluster>) -> Result<Split, Error> {
        let all = joined(&pieces);
        let (gap, groups) = at_widest_gaps(pieces, simulator.space.range);
        let lies_together = gap < WIDE_GAP;
        if lies_together && let Some(part) = self.part(simulator, &all)? {
            return Ok(Ok(vec![part]));
        }
        let split = if groups.len() > 1 { self.groups(simulator, groups)? } else { Err(all.clone()) };
        let Err(active) = split else { return Ok(split) };
        if let Some(part) = self.part(simulator, &all)? {
            return Ok(Ok(vec![part]));
        }
        let is_outermost = self.tries_left.is_none();
        self.tries_left.get_or_insert(MAX_TRIES);
        let parts = self.with_ships_apart(simulator, &all.cells, active.rect.grown(WIDE_GAP))?;
        self.tries_left.take_if(|_| is_outermost);
        Ok(parts.ok_or(active))
    }

    fn groups(&mut self, simulator: &mut Simulator, groups: Vec<Vec<Cluster>>) -> Result<Split, Error> {
        let mut parts = Vec::new();
        for group in groups {
            match self.pieces(simulator, group)? {
                Ok(found) => parts.extend(found),
                active => return Ok(active),
            }
        }
        Ok(Ok(parts))
    }

    /// Takes out some of the ships in `area`, so that the other cells can be split.
    fn with_ships_apart(
        &mut self,
        simulator: &mut Simulator,
        cells: &[StateCell],
        area: Rect,
    ) -> Result<Option<Vec<Part>>, Error> {
        for choice in ships::choices(cells, area) {
            let Some(tries_left @ 1..) = &mut self.tries_left else { break };
            *tries_left -= 1;
            let mut ships = Vec::new();
            for ship in &choice {
                ships.extend(self.part(simulator, ship)?);
            }
            let taken: HashSet<&StateCell> = ships.iter().flat_map(|(cells, _)| cells).collect();
            let rest: Vec<StateCell> = cells.iter().filter(|cell| !taken.contains(cell)).copied().collect();
            if !ships.is_empty()
                && let Ok(parts) = self.cells(simulator, &rest)?
            {
                return Ok(Some([ships, parts].concat()));
            }
        }
        Ok(None)
    }

    fn part(&mut self, simulator: &mut Simulator, cluster: &Cluster) -> Result<Option<Part>, Error> {
        let (shape, _) = simulator.space.normalized(&cluster.cells);
        let cycle = match self.cycles_by_shape.get(&shape) {
            Some(known) => known.clone(),
            None => Cycle::of(simulator, &shape, MAX_PERIOD, max_spread(cluster.rect))?,
        };
        self.cycles_by_shape.insert(shape, cycle.clone());
        Ok(cycle.map(|cycle| (cluster.cells.clone(), cycle)))
    }
}

/// The widest of the [`GAPS`] that parts the pieces, and the groups that it leaves. With none, each piece is a group.
fn at_widest_gaps(pieces: Vec<Cluster>, range: i64) -> (i64, Vec<Vec<Cluster>>) {
    let mut splits = GAPS.into_iter().map(|gap| (gap, groups_within(pieces.clone(), gap * range)));
    let widest = splits.find(|(_, groups)| groups.len() > 1);
    widest.unwrap_or_else(|| (0, pieces.into_iter().map(|piece| vec![piece]).collect()))
}
