//! The measures by which oscillators and spaceships are compared.

use ahash::{HashMap, HashSet};

use super::has_few_cells_in_all_phases;
use crate::analysis::simulation::{Simulator, StateCell, list, rect_around, sorted};
use crate::analysis::{Isometry, Motion, Object};
use crate::rule::truth_table::{Arrangement, CENTER, MOORE, TruthTable, bit_at, offsets};
use crate::rule::{Family, von_neumann};
use crate::{Cell, Error, Pattern, Rule};

/// What one period of a still life, oscillator or spaceship shows.
#[derive(Debug, Clone, PartialEq)]
pub struct Statistics {
    /// How many cells change state in a generation, on average.
    pub heat: f64,
    /// How its cells divide into those that change and those that do not. A spaceship has none.
    pub volatility: Option<Volatility>,
    /// The symmetry of its cells, as Catagolue names it: `C1`, `D2_+1`, `D8_4` and so on. On a hexagonal grid it is
    /// only the group, such as `D6`.
    pub symmetry: String,
    /// Its *mod*: the fewest generations after which it looks the same, perhaps turned or flipped.
    pub mod_period: u64,
    /// The outer-totalistic rules in which it evolves the same, if its own is one.
    pub rules: Option<RuleRange>,
    /// The isotropic rules in which it does, if its own is one and has eight neighbors.
    pub isotropic_rules: Option<RuleRange>,
}

/// The cells of a still life or oscillator that are ever live, by how they change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Volatility {
    /// How many change.
    pub rotor: u64,
    /// How many are always live.
    pub stator: u64,
    /// How many of the rotor repeat only after the full period.
    pub full_period: u64,
}

impl Volatility {
    /// The rotor's share of the cells: the *volatility*.
    pub fn ordinary(self) -> f64 {
        self.rotor as f64 / (self.rotor + self.stator) as f64
    }

    /// The share that has the full period: the *strict volatility*.
    pub fn strict(self) -> f64 {
        self.full_period as f64 / (self.rotor + self.stator) as f64
    }
}

/// The rules that have every birth and survival of `min`, and none that `max` lacks. B0 is left out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RuleRange {
    /// The least of them.
    pub min: Rule,
    /// The greatest.
    pub max: Rule,
}

/// `None` if the object has too many cells in all its phases, or is on a bounded grid.
pub(crate) fn statistics(
    simulator: &mut Simulator,
    pattern: &Pattern,
    object: &Object,
) -> Result<Option<Statistics>, Error> {
    let Motion { period, dx, dy } = object.motion();
    let rule = simulator.space.rule.clone();
    let is_ship = (dx, dy) != (0, 0);
    if !has_few_cells_in_all_phases(pattern, period) || rule.grid().is_some() {
        return Ok(None);
    }
    let isometries = Isometry::of_rule(&rule);
    let mut phase = sorted(list(pattern)?);
    let images: HashSet<Vec<StateCell>> = isometries.iter().map(|&map| turned_shape(&phase, map, &rule)).collect();
    let symmetry = symmetry_name(&phase, &isometries, &rule);
    let mut activity = Activity::default();
    let mut arrangements = [false; 512];
    let mut mod_period = period;
    for time in 1..=period {
        if rule.is_life_like() {
            note_arrangements(&phase, &mut arrangements);
        }
        let next = simulator.step(&phase, time - 1)?;
        activity.add(&phase, &next, time);
        let may_compare = period.is_multiple_of(time) && time.is_multiple_of(simulator.space.background_period());
        if time < mod_period && may_compare && images.contains(&shape(&next)) {
            mod_period = time;
        }
        phase = next;
    }
    let seen: Vec<Arrangement> = (0..512).filter(|&arrangement| arrangements[usize::from(arrangement)]).collect();
    let [rules, isotropic_rules] = rule_ranges(&rule, &seen);
    let heat = activity.changes.values().map(Vec::len).sum::<usize>() as f64 / period as f64;
    let volatility = (!is_ship).then(|| activity.volatility(&phase, period));
    Ok(Some(Statistics { heat, volatility, symmetry, mod_period, rules, isotropic_rules }))
}

/// The cells sorted, and moved to the origin.
fn shape(cells: &[StateCell]) -> Vec<StateCell> {
    let low = rect_around(cells).low;
    sorted(cells.iter().map(|cell| cell.shifted(-low.x, -low.y)))
}

/// The [`shape`] of the image. States that have directions turn too.
fn turned_shape(cells: &[StateCell], map: Isometry, rule: &Rule) -> Vec<StateCell> {
    let mut image = map.image(cells);
    if let Family::VonNeumann(_) = rule.family() {
        for cell in &mut image {
            cell.state = von_neumann::turned_state(cell.state, |offset| map.apply(offset));
        }
    }
    shape(&image)
}

/// The time at which a cell takes a new state, and that state.
type Change = (u64, u8);

#[derive(Default)]
struct Activity {
    /// Each cell's, in order.
    changes: HashMap<Cell, Vec<Change>>,
}

impl Activity {
    /// Both phases must be sorted.
    fn add(&mut self, before: &[StateCell], after: &[StateCell], time: u64) {
        let changed = after.iter().filter(|cell| before.binary_search(cell).is_err());
        let gone = before.iter().filter(|cell| after.binary_search_by_key(&cell.place, |new| new.place).is_err());
        for (place, state) in changed.map(|cell| (cell.place, cell.state)).chain(gone.map(|cell| (cell.place, 0))) {
            self.changes.entry(place).or_default().push((time, state));
        }
    }

    fn volatility(&self, phase: &[StateCell], period: u64) -> Volatility {
        let stator = phase.iter().filter(|cell| !self.changes.contains_key(&cell.place)).count();
        let full_period = self.changes.values().filter(|changes| !repeats_sooner(changes, period)).count();
        Volatility { rotor: self.changes.len() as u64, stator: stator as u64, full_period: full_period as u64 }
    }
}

/// Whether a cell's changes in one period are several rounds of the same.
fn repeats_sooner(changes: &[Change], period: u64) -> bool {
    let divides_both = |&rounds: &usize| changes.len().is_multiple_of(rounds) && period.is_multiple_of(rounds as u64);
    (2..=changes.len()).filter(divides_both).any(|rounds| {
        let mut pairs = changes.iter().zip(&changes[changes.len() / rounds..]);
        pairs.all(|(&(time, state), &later)| later == (time + period / rounds as u64, state))
    })
}

/// After the group comes `+` or `x` for mirrors along the axes or diagonals, and then whether the center is a cell (1),
/// the edge between two (2) or the corner between four (4).
fn symmetry_name(cells: &[StateCell], isometries: &[Isometry], rule: &Rule) -> String {
    let own_shape = shape(cells);
    let own: Vec<&Isometry> = isometries.iter().filter(|&&map| turned_shape(cells, map, rule) == own_shape).collect();
    let mirror = own.iter().find(|map| map.is_mirror());
    let group = format!("{}{}", if mirror.is_some() { 'D' } else { 'C' }, own.len());
    let rect = rect_around(cells);
    let [columns, rows] = [rect.high.x - rect.low.x, rect.high.y - rect.low.y].map(|span| 1 + span % 2);
    match (mirror.map(|mirror| mirror.apply(Cell::new(1, 0)).x), own.len()) {
        _ if rule.is_hexagonal() => group,
        (_, 1) => group,
        (None, _) | (_, 8) => format!("{group}_{}", columns * rows),
        (Some(0), 2) => format!("{group}_x"),
        (Some(0), _) => format!("{group}_x{}", columns * rows),
        (Some(-1), 2) => format!("{group}_+{columns}"),
        (Some(_), 2) => format!("{group}_+{rows}"),
        (Some(_), _) => format!("{group}_+{}", columns * rows),
    }
}

fn note_arrangements(cells: &[StateCell], seen: &mut [bool; 512]) {
    let mut blocks = HashMap::<Cell, Arrangement>::default();
    for cell in cells {
        for (dx, dy) in offsets(MOORE | CENTER) {
            *blocks.entry(cell.place.shifted(-dx, -dy)).or_default() |= bit_at(dx, dy);
        }
    }
    blocks.into_values().for_each(|arrangement| seen[usize::from(arrangement)] = true);
}

/// The ranges among outer-totalistic and among isotropic rules, for an object that shows only the `seen` arrangements.
fn rule_ranges(rule: &Rule, seen: &[Arrangement]) -> [Option<RuleRange>; 2] {
    if !rule.is_life_like() || rule.has_b0() {
        return [None, None];
    }
    let table = rule.table_for_stored_cells(false);
    let neighbors = table.least_neighborhood();
    let by_count = |block: Arrangement| (block & CENTER) | (block & neighbors).count_ones() as Arrangement;
    let square = Isometry::of_rule(&Rule::LIFE);
    let by_shape = |block: Arrangement| square.iter().filter_map(|map| map.arranged(block)).min().unwrap_or(block);
    [rule_range(&table, seen, by_count), rule_range(&table, seen, by_shape).filter(|_| neighbors == MOORE)]
}

/// The range among the rules that treat all arrangements of one `class` alike, if `table` is such a rule.
fn rule_range(
    table: &TruthTable,
    seen: &[Arrangement],
    class: impl Fn(Arrangement) -> Arrangement,
) -> Option<RuleRange> {
    let classes: Vec<Arrangement> = (0..512).map(class).collect();
    let class_of = |block: Arrangement| classes[usize::from(block)];
    let verdicts: HashMap<Arrangement, bool> = (0..512).map(|block| (class_of(block), table.lives(block))).collect();
    if (0..512).any(|block| verdicts[&class_of(block)] != table.lives(block)) {
        return None;
    }
    // Empty space is all around the object.
    let needed: HashSet<Arrangement> = seen.iter().chain(&[0]).map(|&block| class_of(block)).collect();
    let rule = |otherwise: bool| {
        let lives = |block| if needed.contains(&class_of(block)) { table.lives(block) } else { otherwise };
        Rule::life_like(TruthTable::from_fn(lives))
    };
    Some(RuleRange { min: rule(false), max: rule(true) })
}
