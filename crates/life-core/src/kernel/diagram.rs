//! The circuit for any 3×3 rule: a decision diagram over features of the block, run as a list of selections.

use std::array::from_fn;

use fearless_simd::{Simd, SimdInt};

use super::arrangements::{self, Arrangements};
use super::features::{COUNT_DIGITS, FAMILIES, FEATURES, write_features};
use super::{Bits, Circuit, Row};

/// The features are the first wires, then come these two, and then one for each selection.
const DEAD: usize = FEATURES;
const LIVE: usize = FEATURES + 1;

#[derive(Debug, Clone)]
pub(super) struct Diagram {
    /// The wire that decides, and those passed on when it is off and when it is on.
    selections: Vec<[u16; 3]>,
    output: Output,
    /// One bit for each feature that a selection reads.
    wanted: u32,
}

/// The wires that hold the next generation.
#[derive(Debug, Clone, Copy)]
enum Output {
    Wire(usize),
    /// One for each neighbor count. Choosing among them in registers costs less than selections would.
    ByCount([usize; 9]),
}

impl Diagram {
    pub(super) fn new(table: &Arrangements) -> Self {
        let words = arrangements::rows().map(|[below, row, above]| {
            let mut features = [0; FEATURES];
            write_features(&below, &row, &above, u32::MAX, |feature, arrangements| features[feature] = arrangements);
            features
        });
        let features = (0..FEATURES).map(|feature| words.map(|word| word[feature]));
        let wires: Vec<Arrangements> = features.chain([[0; 8], [u64::MAX; 8]]).collect();
        let verdicts = [*table, table.map(|word| !word)];
        let whole = |family: u32| {
            let mut selections = Vec::new();
            let output = separate(verdicts, family, &mut wires.clone(), &mut selections)?;
            Some(Self::with_output(selections, Output::Wire(output)))
        };
        let by_count = |family: u32| {
            let (mut selections, mut wires) = (Vec::new(), wires.clone());
            let mut outputs = [DEAD; 9];
            for (count, output) in outputs.iter_mut().enumerate() {
                let verdicts = verdicts.map(|arrangements| with_count(arrangements, count, &wires));
                *output = separate(verdicts, family, &mut wires, &mut selections)?;
            }
            Some(Self::with_output(selections, Output::ByCount(outputs)))
        };
        let diagrams = FAMILIES.into_iter().flat_map(|family| [whole(family), by_count(family)]).flatten();
        diagrams.min_by_key(Self::cost).expect("the nine cells tell all arrangements apart")
    }

    fn with_output(selections: Vec<[u16; 3]>, output: Output) -> Self {
        let outputs = match &output {
            Output::Wire(wire) => std::slice::from_ref(wire),
            Output::ByCount(wires) => wires,
        };
        let read = selections.as_flattened().iter().map(|&wire| wire.into()).chain(outputs.iter().copied());
        let wanted = read.filter(|&wire| wire < FEATURES).fold(0, |wanted, feature| wanted | 1 << feature);
        Self { selections, output, wanted }
    }

    /// In selections.
    pub(super) fn cost(&self) -> usize {
        const CHOICE_BY_COUNT: usize = 3;
        self.selections.len() + if matches!(self.output, Output::ByCount(_)) { CHOICE_BY_COUNT } else { 0 }
    }
}

/// Those of the arrangements that have so many live neighbors.
fn with_count(mut arrangements: Arrangements, count: usize, wires: &[Arrangements]) -> Arrangements {
    for (digit, wire) in COUNT_DIGITS.into_iter().enumerate() {
        arrangements = split(&arrangements, &wires[wire])[count >> digit & 1];
    }
    arrangements
}

/// A wire that is on for the `live` arrangements and off for the `dead` ones: one that exists, or else a new selection by
/// the feature of the family that leaves the two least mixed. `None` if the family cannot tell them apart.
fn separate(
    [live, dead]: [Arrangements; 2],
    family: u32,
    wires: &mut Vec<Arrangements>,
    selections: &mut Vec<[u16; 3]>,
) -> Option<usize> {
    if let Some(wire) =
        wires.iter().rposition(|wire| split(&live, wire)[0] == [0; 8] && split(&dead, wire)[1] == [0; 8])
    {
        return Some(wire);
    }
    let size = |arrangements: Arrangements| f64::from(arrangements.iter().map(|word| word.count_ones()).sum::<u32>());
    let mixing = |feature: usize| {
        let ([live_off, live_on], [dead_off, dead_on]) =
            (split(&live, &wires[feature]).map(size), split(&dead, &wires[feature]).map(size));
        let divides = live_off + dead_off > 0.0 && live_on + dead_on > 0.0;
        divides.then(|| (feature, (live_off * dead_off).sqrt() + (live_on * dead_on).sqrt()))
    };
    let candidates = (0..FEATURES).filter(|feature| family >> feature & 1 == 1).filter_map(mixing);
    let (feature, _) = candidates.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let (live, dead) = (split(&live, &wires[feature]), split(&dead, &wires[feature]));
    let off = separate([live[0], dead[0]], family, wires, selections)?;
    let on = separate([live[1], dead[1]], family, wires, selections)?;
    if off == on {
        return Some(off);
    }
    selections.push([feature, off, on].map(|wire| wire as u16));
    wires.push(from_fn(|word| select(wires[feature][word], wires[off][word], wires[on][word])));
    Some(wires.len() - 1)
}

/// The arrangements for which the wire is off, and those for which it is on.
fn split(arrangements: &Arrangements, wire: &Arrangements) -> [Arrangements; 2] {
    [from_fn(|word| arrangements[word] & !wire[word]), from_fn(|word| arrangements[word] & wire[word])]
}

#[inline(always)]
fn select<V: Bits>(control: V, off: V, on: V) -> V {
    off & !control | on & control
}

pub(super) struct Gates<'a, V> {
    diagrams: &'a [Diagram; 2],
    /// Four rows go through at once, to spread the cost of reading the diagram.
    wires: Vec<[V; 4]>,
}

impl<'a, V> Gates<'a, V> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, diagrams: &'a [Diagram; 2]) -> Self
    where
        V: SimdInt<S, Element = u32>,
    {
        let selections = diagrams[0].selections.len().max(diagrams[1].selections.len());
        let mut wires = vec![[V::splat(simd, u32::MAX); 4]; LIVE + 1 + selections];
        wires[DEAD] = [V::splat(simd, 0); 4];
        Self { diagrams, wires }
    }
}

impl<V: Bits> Circuit<V> for Gates<'_, V> {
    #[inline(always)]
    fn next(&mut self, [a, b, c, d, e, f]: &[Row<V>; 6], odd: bool) -> [V; 4] {
        let (Diagram { selections, output, wanted }, wires) = (&self.diagrams[usize::from(odd)], &mut self.wires[..]);
        let features = &mut wires[..FEATURES];
        write_features(a, b, c, *wanted, |feature, value| features[feature][0] = value);
        write_features(b, c, d, *wanted, |feature, value| features[feature][1] = value);
        write_features(c, d, e, *wanted, |feature, value| features[feature][2] = value);
        write_features(d, e, f, *wanted, |feature, value| features[feature][3] = value);
        for (wire, &[control, off, on]) in (LIVE + 1..).zip(selections) {
            let (control, mut selected, on) =
                (wires[usize::from(control)], wires[usize::from(off)], wires[usize::from(on)]);
            for row in 0..4 {
                selected[row] = select(control[row], selected[row], on[row]);
            }
            wires[wire] = selected;
        }
        match output {
            Output::Wire(wire) => wires[*wire],
            Output::ByCount(outputs) => [
                select_by_count(wires, outputs, 0),
                select_by_count(wires, outputs, 1),
                select_by_count(wires, outputs, 2),
                select_by_count(wires, outputs, 3),
            ],
        }
    }
}

#[inline(always)]
fn select_by_count<V: Bits>(wires: &[[V; 4]], outputs: &[usize; 9], row: usize) -> V {
    let [ones, twos, fours, eights] = COUNT_DIGITS;
    let [ones, twos, fours, eights] = [wires[ones][row], wires[twos][row], wires[fours][row], wires[eights][row]];
    let mut pairs = [ones; 4];
    for (pair, outputs) in pairs.iter_mut().zip(outputs.as_chunks::<2>().0) {
        *pair = select(ones, wires[outputs[0]][row], wires[outputs[1]][row]);
    }
    let below_eight = select(fours, select(twos, pairs[0], pairs[1]), select(twos, pairs[2], pairs[3]));
    select(eights, below_eight, wires[outputs[8]][row])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;

    #[test]
    fn the_rules_that_people_use_need_few_selections() {
        for rule in ["B2-a/S12", "B3/S2-i34q", "B2n3/S23-q", "B2/S34H", "B13/S012V"] {
            let selections = Diagram::new(&rule.parse::<Rule>().unwrap().table(false)).cost();
            assert!(selections <= 10, "{rule} needs {selections}");
        }
    }
}
