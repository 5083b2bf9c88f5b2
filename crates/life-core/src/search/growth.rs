//! Names the guns, puffers and rakes of a soup that is known to grow forever.
//!
//! Catagolue's code for such an object is `yl{p}_{q}_{gain}_{digest}`, from its population alone. `p` is the least
//! period in which the population always gains the same, for each phase; `q` is the period of those gains over the
//! phases. The changes in `q` generations, from each of `p` phases, add up to `gain`. The digest is the MD5 of the sums
//! of their squares and of their cubes, written with `#` between.

use std::sync::Arc;

use ahash::HashSet;
use md5::{Digest, Md5};
use num_integer::Integer;

use crate::{Cell, Control, Error, Pattern, Resources, Rule, Snapshot, Universe};

/// The side of the squares by which activity is gathered. What lies in a neighboring square goes with it.
const SQUARE: i64 = 32;
/// Cells that are the same after this long are taken to be ash. It is also a guess at the period of a puffer's debris.
const ASH_PERIOD: u64 = 24;
/// The generations in which a part gets over being cut out of its soup.
const RECOVERY: u64 = 1024;

pub(super) struct Emitters<'a> {
    pub rule: Rule,
    pub resources: &'a Resources,
    pub control: &'a Control<'a>,
}

impl Emitters<'_> {
    /// The parts of the soup that are active at an even `time`. The ash around an object would change its code.
    pub fn active_parts(&mut self, soup: &Pattern, time: u64) -> Result<Vec<Pattern>, Error> {
        let mut universe = self.universe(soup.clone());
        self.advance(&mut universe, time)?;
        let pattern = universe.pattern();
        self.advance(&mut universe, ASH_PERIOD)?;
        let memory = self.resources.options().memory;
        let changing = pattern.difference(&universe.pattern(), memory)?;
        let parts = parts_around(pattern.cells()?.collect(), changing.cells()?, 2 * i64::from(self.rule.range()));
        let with_states = |part: Pattern| pattern.intersection(&part, memory);
        if self.rule.states() == 2 { Ok(parts) } else { parts.into_iter().map(with_states).collect() }
    }

    /// The code of a part, if it grows with this period.
    pub fn code(&mut self, part: Pattern, period: u64) -> Result<Option<Arc<str>>, Error> {
        let longest_period = period.lcm(&ASH_PERIOD);
        let mut universe = self.universe(part);
        self.advance(&mut universe, RECOVERY)?;
        let before = universe.population();
        self.advance(&mut universe, longest_period)?;
        if universe.population() <= before {
            return Ok(None);
        }
        let mut populations = Vec::new();
        for _ in 0..3 * longest_period {
            populations.push(universe.population().to_i64().unwrap_or(i64::MAX).into());
            self.advance(&mut universe, 1)?;
        }
        Ok(code_of(&populations).map(Arc::from))
    }

    fn universe(&self, pattern: Pattern) -> Universe {
        Universe::new(Snapshot { pattern, rule: self.rule.clone(), generation: 0.into() }, self.resources)
    }

    fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<(), Error> {
        universe.advance(&generations.into(), self.control)
    }
}

/// Gathers the cells about each patch of `changing` ones, without parting any that are within `contact`.
fn parts_around(mut cells: HashSet<Cell>, changing: impl Iterator<Item = Cell>, contact: i64) -> Vec<Pattern> {
    let square_of = |cell: Cell| Cell::new(cell.x.div_euclid(SQUARE), cell.y.div_euclid(SQUARE));
    let mut squares: HashSet<Cell> = changing.flat_map(|cell| within(1, square_of(cell))).collect();
    let mut parts = Vec::new();
    while let Some(&first) = squares.iter().min() {
        let patch: HashSet<Cell> = take_connected(&mut squares, vec![first], 1).into_iter().collect();
        let inside = cells.iter().copied().filter(|&cell| patch.contains(&square_of(cell))).collect();
        parts.push(take_connected(&mut cells, inside, contact).into_iter().collect());
    }
    parts
}

/// Removes from the set all that hops of at most `hop` reach from `pending`.
fn take_connected(set: &mut HashSet<Cell>, mut pending: Vec<Cell>, hop: i64) -> Vec<Cell> {
    let mut taken = Vec::new();
    while let Some(cell) = pending.pop() {
        if set.remove(&cell) {
            taken.push(cell);
            pending.extend(within(hop, cell));
        }
    }
    taken
}

fn within(distance: i64, center: Cell) -> impl Iterator<Item = Cell> {
    (-distance..=distance).flat_map(move |dx| (-distance..=distance).map(move |dy| center.shifted(dx, dy)))
}

/// The code, if the populations of successive generations grow steadily over at least three periods.
fn code_of(populations: &[i128]) -> Option<String> {
    let gains = |span: usize| populations.iter().zip(&populations[span..]).map(|(before, after)| after - before);
    let gains_repeat = |span: usize, period: usize| gains(span).zip(gains(span).skip(period)).all(|(a, b)| a == b);
    let p = (1..=populations.len() / 3).find(|&p| gains_repeat(p, p))?;
    let q = (1..=p).find(|&q| gains_repeat(p, q))?;
    let [gain, squares, cubes] = [1, 2, 3].map(|power| gains(q).take(p).map(|gain| gain.pow(power)).sum::<i128>());
    (gain > 0).then(|| format!("yl{p}_{q}_{gain}_{:x}", Md5::digest(format!("{squares}#{cubes}"))))
}
