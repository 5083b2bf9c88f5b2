//! Splits a repeating pattern into the objects that do not affect each other.
//!
//! Each cell carries the label of an object through one period. Labels are joined where a live cell has a neighbor,
//! where they give birth together, and where one object prevents a birth that another would cause alone.

use std::collections::BTreeMap;

use ahash::{HashMap, HashSet};

use super::boundary;
use super::counting::Counting;
use crate::analysis::simulation::{Cycle, Partition, Simulator, Space, StateCell};
use crate::{Cell, Error};

/// The occupied cells, each with the index of a starting cell of its object, and its state.
type Labels = HashMap<Cell, (usize, u8)>;
/// The cells that count for one place, by object: each label with what its cells add to the sum.
type LabeledBlock = Vec<(usize, i32)>;

/// A place that is not live before or after a step, and lies between several objects.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Border {
    parity: usize,
    block: LabeledBlock,
    /// The label of a dying cell there, which prevents any birth.
    dying: Option<usize>,
}

/// Under a rule that does no [`Counting`] the cells stay one object, and so do those that boundary cells act on.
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
    let Some(mut objects) = Objects::new(simulator.space.clone(), cells.len()).filter(|_| !simulator.is_coarse) else {
        return Ok(vec![cells.to_vec()]);
    };
    let mut changed: Vec<Cell> = cells.iter().map(|cell| cell.place).collect();
    let start: Labels = cells.iter().zip(0..).map(|(cell, label)| (cell.place, (label, cell.state))).collect();
    let mut labels = start.clone();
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
    for (cell, (label, _)) in labels {
        objects.partition.join(label, start[&cell.shifted(-cycle.dx, -cycle.dy)].0);
    }
    objects.join_where_births_are_prevented();
    Ok(objects.partition.groups(cells.iter().copied()))
}

struct Objects {
    space: Space,
    /// What acts at even and at odd times.
    rules: [Counting; 2],
    partition: Partition,
    /// Each with the greatest place at which it occurs.
    borders: BTreeMap<Border, Cell>,
}

impl Objects {
    fn new(space: Space, cells: usize) -> Option<Self> {
        let rules = [Counting::new(&space.rule, space.starts_odd)?, Counting::new(&space.rule, !space.starts_odd)?];
        Some(Self { space, rules, partition: Partition::new(cells), borders: BTreeMap::new() })
    }

    /// Steps only the blocks that hold a `changed` cell, since the others repeat their last step. Gives what changes.
    fn step(
        &mut self,
        simulator: &mut Simulator,
        labels: &mut Labels,
        changed: &[Cell],
        parity: usize,
    ) -> Result<Vec<Cell>, Error> {
        let (space, rule) = (&self.space, &self.rules[parity]);
        let centers: HashSet<Cell> = changed.iter().flat_map(|&cell| space.zone(cell)).collect();
        let mut changes = Vec::new();
        for (index, center) in centers.into_iter().enumerate() {
            simulator.poll_at(index)?;
            let labeled = |(place, weight): (Cell, i32)| {
                let &(label, state) = labels.get(&space.source(place)?)?;
                let added = weight * rule.value(state);
                (added != 0 || place == center).then_some((label, added))
            };
            let block = regrouped(&mut self.partition, rule.around(center).filter_map(labeled));
            let Some(&(first, _)) = block.first() else { continue };
            let own = labels.get(&center).copied();
            let (label, state) = own.unwrap_or((first, 0));
            let next = rule.next_state(state, block.iter().map(|(_, added)| added).sum());
            if next != state {
                changes.push((center, (label, next)));
            }
            if state == 1 || next == 1 {
                block.iter().for_each(|&(other, _)| self.partition.join(first, other));
            } else if block.len() > 1 {
                let border = Border { parity, block, dying: own.map(|_| label) };
                let place = self.borders.entry(border).or_insert(center);
                *place = center.max(*place);
            }
        }
        for &(cell, (label, state)) in &changes {
            match state {
                0 => labels.remove(&cell),
                _ => labels.insert(cell, (label, state)),
            };
        }
        Ok(changes.into_iter().map(|(cell, _)| cell).collect())
    }

    /// Joins objects until none would cause a birth on a border if it were alone. A border between more than two
    /// is left for last, because joining elsewhere often settles it. The order of those can change the objects, so it goes
    /// by their places and sums: labels depend on the phase, and on the order in which a hash set gave the cells.
    fn join_where_births_are_prevented(&mut self) {
        loop {
            let mut has_joined = false;
            let mut last_among_many = None;
            for (Border { parity, block, dying }, &place) in &self.borders {
                let block = regrouped(&mut self.partition, block.iter().copied());
                let dying = dying.map(|label| self.partition.root(label));
                let gives_birth = |&&(label, added): &&(usize, i32)| {
                    Some(label) != dying && self.rules[*parity].next_state(0, added) == 1
                };
                let Some(&(parent, _)) = block.iter().find(gives_birth) else { continue };
                let other = dying.or(block.iter().map(|&(label, _)| label).find(|&label| label != parent));
                let other = other.expect("something prevents the birth");
                if block.len() == 2 {
                    self.partition.join(block[0].0, block[1].0);
                    has_joined = true;
                } else {
                    let sum: i32 = block.iter().map(|(_, added)| added).sum();
                    last_among_many = last_among_many.max(Some((place, sum, parent, other)));
                }
            }
            if !has_joined {
                let Some((_, _, parent, other)) = last_among_many else { return };
                self.partition.join(parent, other);
            }
        }
    }
}

/// The block with one entry for each object, as objects are now joined.
fn regrouped(partition: &mut Partition, block: impl Iterator<Item = (usize, i32)>) -> LabeledBlock {
    let mut regrouped = LabeledBlock::new();
    for (label, added) in block {
        let root = partition.root(label);
        match regrouped.iter_mut().find(|(known, _)| *known == root) {
            Some((_, sum)) => *sum += added,
            None => regrouped.push((root, added)),
        }
    }
    regrouped
}
