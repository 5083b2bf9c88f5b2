//! Compiles a `@TABLE` to a decision diagram.
//!
//! Each transition becomes one *row* for every choice of bound values and every symmetry. Reading an input leaves a
//! *remainder* of each row that it matches. The remainders, in order, decide all that follows, so they name a node:
//! this is the subset construction of automata theory. Under `permute`, any unused list of a row may match the next
//! neighbor, and so the orders are never listed.

use ahash::AHashMap;

use super::ring::Reorderings;
use super::table::{ListId, Table, Transition};
use crate::rule::diagram::{StateDiagram, StateDiagramBuilder};

/// A step is about one list item handled. These take some tenths of a second, and some tens of megabytes.
const MAX_STEPS: usize = 12_000_000;
/// What making a row or a remainder costs, in steps.
const ROW_STEPS: usize = 40;

/// The diagram, unless it takes too long to make.
pub(super) fn compile(table: &Table) -> Option<StateDiagram> {
    let mut compiler = Compiler::new(table);
    let mut rows = Vec::new();
    for transition in &table.transitions {
        compiler.add_rows(transition, &mut rows)?;
    }
    // Where nothing else matches, a cell keeps its state.
    let inputs = table.ring.inputs();
    for state in 0..table.states {
        let mut lists = vec![ANY; inputs.len()];
        lists[0] = state.into();
        rows.push(compiler.remainder(lists, state as u8)?);
    }
    let root = compiler.node(rows, inputs.len())?;
    Some(compiler.builder.build(table.states, inputs.to_vec(), root))
}

/// Stands for any list that holds every state.
const ANY: ListId = ListId::MAX;

/// An index into [`Compiler::remainders`].
type RemainderId = u32;

/// What is left of a row after some inputs.
struct Remainder {
    output: u8,
    /// Whether it matches whatever comes.
    is_certain: bool,
    /// Each list that may hold the next input, and what is left then.
    branches: Vec<(ListId, RemainderId)>,
}

struct Compiler<'a> {
    table: &'a Table,
    /// For each list, the one that stands for all with the same states.
    representatives: Vec<ListId>,
    every_state: Vec<u8>,
    remainders: Vec<Remainder>,
    remainder_ids: AHashMap<(Vec<ListId>, u8), RemainderId>,
    node_by_remainders: AHashMap<Vec<RemainderId>, u32>,
    builder: StateDiagramBuilder,
    steps_left: usize,
}

impl<'a> Compiler<'a> {
    fn new(table: &'a Table) -> Self {
        let mut first_with = AHashMap::new();
        let representatives = (0..).zip(&table.lists).map(|(id, list)| {
            if list.in_order.len() == table.states.into() { ANY } else { *first_with.entry(list.members).or_insert(id) }
        });
        Self {
            table,
            representatives: representatives.collect(),
            every_state: (0..table.states).map(|state| state as u8).collect(),
            remainders: Vec::new(),
            remainder_ids: AHashMap::new(),
            node_by_remainders: AHashMap::new(),
            builder: StateDiagramBuilder::default(),
            steps_left: MAX_STEPS,
        }
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(())
    }

    fn add_rows(&mut self, transition: &Transition, rows: &mut Vec<RemainderId>) -> Option<()> {
        let table = self.table;
        if let Some(&variable) = transition.bound.last() {
            let mut choices = table.list(variable).in_order.iter();
            return choices.try_for_each(|&state| self.add_rows(&transition.with_last_bound(state), rows));
        }
        let mut lists: Vec<ListId> = transition.inputs.iter().map(|&id| self.representatives[id as usize]).collect();
        let output = transition.output as u8;
        match &table.symmetry {
            Reorderings::All => {
                lists[1..].sort_unstable();
                rows.push(self.remainder(lists, output)?);
            }
            Reorderings::Listed(orders) => {
                for order in orders {
                    let turned = std::iter::once(lists[0]).chain(order.iter().map(|&from| lists[1 + from]));
                    rows.push(self.remainder(turned.collect(), output)?);
                }
            }
        }
        self.spend(ROW_STEPS)
    }

    /// The remainder that has these `lists` still to match.
    fn remainder(&mut self, lists: Vec<ListId>, output: u8) -> Option<RemainderId> {
        let key = (lists, output);
        if let Some(&id) = self.remainder_ids.get(&key) {
            self.spend(ROW_STEPS / 8)?;
            return Some(id);
        }
        self.spend(ROW_STEPS)?;
        let lists = &key.0;
        let is_past_center = lists.len() < self.table.ring.inputs().len();
        let any_order = is_past_center && matches!(self.table.symmetry, Reorderings::All);
        let mut branches: Vec<(ListId, RemainderId)> = Vec::new();
        for (index, &list) in lists.iter().enumerate().take(if any_order { lists.len() } else { 1 }) {
            if branches.iter().all(|&(earlier, _)| earlier != list) {
                branches.push((list, self.remainder([&lists[..index], &lists[index + 1..]].concat(), output)?));
            }
        }
        let id = self.remainders.len() as RemainderId;
        self.remainders.push(Remainder { output, is_certain: lists.iter().all(|&list| list == ANY), branches });
        self.remainder_ids.insert(key, id);
        Some(id)
    }

    /// The entry that leads to the node for these remainders: where it starts, or the new state if no input is left.
    fn node(&mut self, mut remainders: Vec<RemainderId>, inputs_left: usize) -> Option<u32> {
        if inputs_left == 0 {
            return Some(self.remainders[remainders[0] as usize].output.into());
        }
        self.simplify(&mut remainders);
        if let Some(&node) = self.node_by_remainders.get(&remainders) {
            return Some(node);
        }
        let mut entries: Vec<u32> = Vec::new();
        let after_each_state = self.after_each_state(&remainders)?;
        for (state, after) in after_each_state.iter().enumerate() {
            let is_like_last = state > 0 && *after == after_each_state[state - 1];
            entries.push(if is_like_last { entries[state - 1] } else { self.node(after.clone(), inputs_left - 1)? });
        }
        let node = self.builder.node(entries);
        self.node_by_remainders.insert(remainders, node);
        Some(node)
    }

    /// What is left of `remainders` after one more input, for each state that it can have.
    fn after_each_state(&mut self, remainders: &[RemainderId]) -> Option<Vec<Vec<RemainderId>>> {
        let mut after = vec![Vec::new(); self.every_state.len()];
        self.spend(ROW_STEPS + 2 * after.len())?;
        for &id in remainders {
            let mut steps = 0;
            for &(list, rest) in &self.remainders[id as usize].branches {
                let states = if list == ANY { &self.every_state } else { &self.table.list(list).in_order };
                states.iter().for_each(|&state| after[usize::from(state)].push(rest));
                steps += states.len();
            }
            self.spend(steps)?;
        }
        Some(after)
    }

    /// Drops the remainders that can never be the first to match, and sorts those whose order does not matter,
    /// so that lists which act alike tend to be equal.
    fn simplify(&self, ids: &mut Vec<RemainderId>) {
        let remainder = |id: RemainderId| &self.remainders[id as usize];
        let first_certain = ids.iter().position(|&id| remainder(id).is_certain);
        let certain = first_certain.map(|index| ids[index]);
        ids.truncate(first_certain.unwrap_or(ids.len()));
        if let Some(certain) = certain {
            while ids.pop_if(|id| remainder(*id).output == remainder(certain).output).is_some() {}
        }
        for same_output in ids.chunk_by_mut(|&a, &b| remainder(a).output == remainder(b).output) {
            same_output.sort_unstable();
        }
        ids.dedup();
        ids.extend(certain);
    }
}
