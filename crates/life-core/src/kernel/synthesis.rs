//! Finds a short decision diagram for a rule, by a greedy search that looks one selection ahead.

use std::array::from_fn;
use std::ops::Range;

use super::arrangements::{self, Arrangements};
use super::diagram::{Chain, DEAD, Diagram, Literal, Selection};
use super::features::{FEATURES, HEXAGONAL, ISOTROPIC, write_features};

/// A feature that no selection reads yet must do this much better than one that is computed anyway.
const NEW_FEATURE: f64 = 1.1;

pub(super) fn cheapest_diagram(table: &Arrangements) -> Diagram {
    let words = arrangements::rows().map(|[below, row, above]| {
        let mut features = [[0; 4]; FEATURES];
        write_features(&[below, row, above, above, above, above], u32::MAX, &mut features);
        features
    });
    let features = (0..FEATURES).map(|feature| words.map(|features| features[feature][0]));
    let wires: Vec<Arrangements> = features.chain([[0; 8]]).collect();
    let diagrams = [ISOTROPIC, HEXAGONAL, 0..FEATURES].into_iter().filter_map(|family| {
        let mut search = Search { family, wires: wires.clone(), diagram: Diagram::default() };
        let chain = search.chain(Verdicts { live: *table, dead: table.map(|word| !word) })?;
        search.diagram.chains.push(chain);
        Some(search.diagram)
    });
    diagrams.min_by_key(Diagram::cost).expect("the nine cells tell all arrangements apart")
}

/// The arrangements for which a wire must be on, and those for which it must be off. The rest do not matter.
#[derive(Clone, Copy)]
struct Verdicts {
    live: Arrangements,
    dead: Arrangements,
}

impl Verdicts {
    /// Those for which the control is off, and those for which it is on.
    fn split(&self, control: &Arrangements) -> [Self; 2] {
        [u64::MAX, 0].map(|inversion| {
            let within = |set: &Arrangements| from_fn(|word| set[word] & (control[word] ^ inversion));
            Self { live: within(&self.live), dead: within(&self.dead) }
        })
    }

    fn are_met_by(&self, wire: Arrangements) -> bool {
        (0..8).all(|word| self.live[word] & !wire[word] | self.dead[word] & wire[word] == 0)
    }

    fn is_empty(&self) -> bool {
        self.live == [0; 8] && self.dead == [0; 8]
    }
}

struct Search {
    /// The features that it may read.
    family: Range<usize>,
    /// The arrangements for which each wire is on.
    wires: Vec<Arrangements>,
    diagram: Diagram,
}

impl Search {
    /// `None` if the family cannot tell the arrangements apart.
    fn chain(&mut self, verdicts: Verdicts) -> Option<Chain> {
        if let Some(start) = self.find_literal(&verdicts) {
            self.note_read(start);
            return Some(Chain { start, selections: Vec::new() });
        }
        let control = self.best_control(&verdicts)?;
        self.note_read(control);
        let [kept, replaced] = verdicts.split(&self.value(&control));
        let replacement = self.chain(replaced).map(|chain| self.store(chain))?;
        let mut chain = self.chain(kept)?;
        chain.selections.push(Selection { control, replacement });
        Some(chain)
    }

    /// One that meets the verdicts, if possible on a wire that is computed anyway.
    fn find_literal(&self, verdicts: &Verdicts) -> Option<Literal> {
        let wires = (DEAD..self.wires.len()).chain(self.family.clone());
        let literals = wires.flat_map(|wire| [0, u32::MAX].map(|inversion| Literal { wire, inversion }));
        literals.filter(|literal| verdicts.are_met_by(self.value(literal))).min_by_key(|found| self.is_new(found.wire))
    }

    /// The feature that leaves the verdicts least mixed. It is on for the simpler part, which needs a wire of its own.
    fn best_control(&self, verdicts: &Verdicts) -> Option<Literal> {
        let controls = self.family.clone().filter_map(|wire| {
            let parts = verdicts.split(&self.wires[wire]);
            if parts.iter().any(Verdicts::is_empty) {
                return None;
            }
            let [off, on] = parts.map(|part| self.mixing(&part));
            let score = (1.0 + off + on) * if self.is_new(wire) { NEW_FEATURE } else { 1.0 };
            Some((score, Literal { wire, inversion: if off < on { u32::MAX } else { 0 } }))
        });
        controls.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, control)| control)
    }

    /// How hard the verdicts are to meet.
    fn mixing(&self, verdicts: &Verdicts) -> f64 {
        let size = |set: Arrangements| f64::from(set.iter().map(|word| word.count_ones()).sum::<u32>());
        if self.find_literal(verdicts).is_some() { 0.0 } else { (size(verdicts.live) * size(verdicts.dead)).sqrt() }
    }

    /// Gives the chain a wire, unless it only reads one.
    fn store(&mut self, chain: Chain) -> Literal {
        if chain.selections.is_empty() {
            return chain.start;
        }
        self.wires.push(chain.evaluate(|literal| self.value(literal)));
        self.diagram.chains.push(chain);
        Literal { wire: self.wires.len() - 1, inversion: 0 }
    }

    fn value(&self, literal: &Literal) -> Arrangements {
        self.wires[literal.wire].map(|word| if literal.inversion == 0 { word } else { !word })
    }

    fn is_new(&self, wire: usize) -> bool {
        wire < FEATURES && self.diagram.features >> wire & 1 == 0
    }

    fn note_read(&mut self, literal: Literal) {
        if self.is_new(literal.wire) {
            self.diagram.features |= 1 << literal.wire;
        }
    }
}
