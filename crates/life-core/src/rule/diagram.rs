//! A decision diagram: the form of a `@TREE`, and what other rules of range 1 are compiled to.

use ahash::AHashMap;

/// From the root, the state of each input in turn picks one of a node's entries. Every path is equally long.
pub(crate) struct StateDiagram {
    pub(crate) states: u16,
    /// The `(dx, dy)` of the cells, in the order in which they are read.
    pub(crate) inputs: Vec<(i64, i64)>,
    /// Each node is `states` entries. An entry is where the next node starts, or after the last input the new state.
    pub(crate) entries: Vec<u32>,
    pub(crate) root: u32,
}

impl StateDiagram {
    pub(crate) fn next_state(&self, seen: &dyn Fn(i64, i64) -> u8) -> u8 {
        let follow = |node: u32, &(dx, dy): &(i64, i64)| self.entries[node as usize + usize::from(seen(dx, dy))];
        self.inputs.iter().fold(self.root, follow) as u8
    }
}

/// Collects the nodes of a diagram, each distinct one once.
#[derive(Default)]
pub(super) struct StateDiagramBuilder {
    entries: Vec<u32>,
    starts: AHashMap<Vec<u32>, u32>,
}

impl StateDiagramBuilder {
    /// Where the node with these entries starts.
    pub(super) fn node(&mut self, entries: Vec<u32>) -> u32 {
        *self.starts.entry(entries).or_insert_with_key(|entries| {
            self.entries.extend(entries);
            (self.entries.len() - entries.len()) as u32
        })
    }

    pub(super) fn build(self, states: u16, inputs: Vec<(i64, i64)>, root: u32) -> StateDiagram {
        StateDiagram { states, inputs, entries: self.entries, root }
    }
}

impl StateDiagram {
    /// The diagram of a function of these `inputs` in the 3×3 square, which cannot tell a state from its `stand_in`.
    pub(super) fn sampled(states: u16, inputs: &[(i64, i64)], stand_in: &StandIn, next_state: &NextState) -> Self {
        let mut sampler = Sampler { states, inputs, stand_in, next_state, builder: StateDiagramBuilder::default() };
        let root = sampler.node(&mut Vec::new());
        sampler.builder.build(states, inputs.to_vec(), root)
    }
}

/// A cell's next state, from the state at each `(dx, dy)` around it.
type NextState<'a> = dyn Fn(&dyn Fn(i64, i64) -> u8) -> u8 + 'a;

/// What stands in for the next input's state, after the states read so far. It is no higher, and stands for itself.
type StandIn<'a> = dyn Fn(&[u8], u8) -> u8 + 'a;

struct Sampler<'a> {
    states: u16,
    inputs: &'a [(i64, i64)],
    stand_in: &'a StandIn<'a>,
    next_state: &'a NextState<'a>,
    builder: StateDiagramBuilder,
}

impl Sampler<'_> {
    /// The entry that the states `read` so far lead to.
    fn node(&mut self, read: &mut Vec<u8>) -> u32 {
        if read.len() == self.inputs.len() {
            let mut square = [[0; 3]; 3];
            for (&(dx, dy), &state) in self.inputs.iter().zip(read.iter()) {
                square[(dy + 1) as usize][(dx + 1) as usize] = state;
            }
            return (self.next_state)(&|dx, dy| square[(dy + 1) as usize][(dx + 1) as usize]).into();
        }
        let mut entries = Vec::with_capacity(self.states.into());
        for state in (0..self.states).map(|state| state as u8) {
            let stand_in = (self.stand_in)(read, state);
            read.push(state);
            entries.push(if stand_in == state { self.node(read) } else { entries[usize::from(stand_in)] });
            read.pop();
        }
        self.builder.node(entries)
    }
}
