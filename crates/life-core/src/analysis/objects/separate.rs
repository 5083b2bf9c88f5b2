//! Splits a repeating pattern into the objects that do not affect each other, under a Life-like rule.
//!
//! Each cell carries the label of an object through one period. Labels are joined where live cells are neighbors,
//! where they give birth together, and where one object prevents a birth that another would cause alone.

use std::collections::BTreeSet;

use ahash::{HashMap, HashSet};

use super::boundary;
use crate::analysis::isometry::neighborhood;
use crate::analysis::simulation::{Cycle, Partition, Simulator, Space, StateCell};
use crate::rule::truth_table::{Arrangement, CENTER, TruthTable, bit_at, offsets};
use crate::{Cell, Error};

/// The live cells, each with the index of a starting cell of its object.
type Labels = HashMap<Cell, usize>;
/// The live cells of a 3×3 block by object: each label with the cells that bear it.
type LabeledBlock = Vec<(usize, Arrangement)>;

/// Under any other rule the cells stay one object, and so do those that boundary cells act on.
pub(super) fn separate(
    simulator: &mut Simulator,
    cells: &[StateCell],
    cycle: &Cycle,
) -> Result<Vec<Vec<StateCell>>, Error> {
    if !simulator.space.has_boundary() {
        return by_labels(simulator, cells, cycle);
    }
    let mut objects = Vec::new();
    for group in boundary::groups(simulator, cells, cycle.period)? {
        if group.iter().any(|cell| simulator.space.is_boundary(cell.state)) {
            objects.push(group);
        } else {
            objects.extend(simulator.without_boundary(|simulator| by_labels(simulator, &group, cycle))?);
        }
    }
    Ok(objects)
}

fn by_labels(simulator: &mut Simulator, cells: &[StateCell], cycle: &Cycle) -> Result<Vec<Vec<StateCell>>, Error> {
    if !simulator.space.rule.is_life_like() {
        return Ok(vec![cells.to_vec()]);
    }
    let mut changed: Vec<Cell> = cells.iter().map(|cell| cell.place).collect();
    let start: Labels = changed.iter().copied().zip(0..).collect();
    let mut labels = start.clone();
    let mut objects = Objects::new(simulator.space.clone(), cells.len());
    for time in 0..cycle.period {
        if objects.partition.sets() == 1 {
            return Ok(vec![cells.to_vec()]);
        }
        if simulator.space.background_period() > 1 {
            // The rule differs from the last step's, so a block that is unchanged may not stay so.
            changed.extend(labels.keys());
        }
        changed = objects.step(simulator, &mut labels, &changed, time as usize % 2)?;
    }
    for (cell, label) in labels {
        objects.partition.join(label, start[&cell.shifted(-cycle.dx, -cycle.dy)]);
    }
    objects.join_where_births_are_prevented();
    Ok(objects.partition.groups(cells.iter().copied()))
}

struct Objects {
    space: Space,
    /// What acts at even and at odd times.
    tables: [TruthTable; 2],
    neighborhood: Arrangement,
    partition: Partition,
    /// The blocks whose center stays dead between several objects, each with the parity of the time.
    borders: BTreeSet<(usize, LabeledBlock)>,
}

impl Objects {
    fn new(space: Space, cells: usize) -> Self {
        let tables = [space.starts_odd, !space.starts_odd].map(|odd| space.rule.table_for_stored_cells(odd));
        let neighborhood = neighborhood(&tables[0]);
        Self { space, tables, neighborhood, partition: Partition::new(cells), borders: BTreeSet::new() }
    }

    /// Steps only the blocks that hold a `changed` cell, since the others repeat their last step. Gives what changes.
    fn step(
        &mut self,
        simulator: &mut Simulator,
        labels: &mut Labels,
        changed: &[Cell],
        parity: usize,
    ) -> Result<Vec<Cell>, Error> {
        let space = self.space.clone();
        let centers: HashSet<Cell> = changed.iter().flat_map(|&cell| space.zone(cell)).collect();
        let (mut born, mut dead) = (Vec::new(), Vec::new());
        for (index, center) in centers.into_iter().enumerate() {
            simulator.poll_at(index)?;
            let labeled = |(dx, dy)| Some((*labels.get(&space.source(center.shifted(dx, dy))?)?, bit_at(dx, dy)));
            let block = self.regrouped(offsets(self.neighborhood).filter_map(labeled));
            let arrangement: Arrangement = block.iter().map(|(_, cells)| cells).sum();
            let was_live = arrangement & CENTER != 0;
            let lives = self.tables[parity].lives(arrangement);
            match (was_live, lives) {
                (false, true) => born.push((center, block[0].0)),
                (true, false) => dead.push(center),
                _ => {}
            }
            if was_live || lives {
                self.join_all(&block);
            } else if block.len() > 1 {
                self.borders.insert((parity, block));
            }
        }
        for cell in &dead {
            labels.remove(cell);
        }
        labels.extend(born.iter().copied());
        Ok(born.into_iter().map(|(cell, _)| cell).chain(dead).collect())
    }

    /// Joins objects until none would cause a birth on a border if it were alone. A border between more than two
    /// is left for last, because joining elsewhere often settles it.
    fn join_where_births_are_prevented(&mut self) {
        let borders = std::mem::take(&mut self.borders);
        loop {
            let mut has_joined = false;
            let mut pair_among_many = None;
            for (parity, block) in &borders {
                let block = self.regrouped(block.iter().copied());
                let Some(&(parent, _)) = block.iter().find(|(_, cells)| self.tables[*parity].lives(*cells)) else {
                    continue;
                };
                if block.len() == 2 {
                    self.join_all(&block);
                    has_joined = true;
                } else {
                    pair_among_many =
                        block.iter().find(|(label, _)| *label != parent).map(|&(other, _)| (parent, other));
                }
            }
            if !has_joined {
                let Some((parent, other)) = pair_among_many else { return };
                self.partition.join(parent, other);
            }
        }
    }

    fn join_all(&mut self, block: &LabeledBlock) {
        for &(label, _) in block {
            self.partition.join(block[0].0, label);
        }
    }

    /// The block with one entry for each object, as objects are now joined.
    fn regrouped(&mut self, block: impl Iterator<Item = (usize, Arrangement)>) -> LabeledBlock {
        let mut regrouped = LabeledBlock::new();
        for (label, cells) in block {
            let root = self.partition.root(label);
            match regrouped.iter_mut().find(|(known, _)| *known == root) {
                Some((_, known_cells)) => *known_cells |= cells,
                None => regrouped.push((root, cells)),
            }
        }
        regrouped
    }
}
