//! Apgcodes, such as `xq4_153`: a kind of object, and then its cells in extended Wechsler format.
//!
//! That format has strips of five rows, from the top and with `z` between. A strip has one digit for each column, in
//! which bit 0 is uppermost. `w`, `x`, and `y` with a digit stand for 2, 3, and 4 or more empty columns.
//! Cells with states take several [`Layers`] of strips, with `_` between.

use crate::geometry::Rect;
use crate::{Cell, Rule, StateCell};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: i64 = 5;
/// The most empty columns that one `y` item stands for.
const LONGEST_GAP: i64 = 39;

/// Why a text is not the cells of an apgcode.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// The byte at this index is no digit or letter, or a layer ends too soon there.
    #[error("expected a digit or a letter at byte {0}")]
    Syntax(usize),
    /// It has this many layers, which is more than the rule has.
    #[error("the apgcode has {0} layers of states")]
    Layers(usize),
    /// The layers give a cell a value that stands for no state of the rule.
    #[error("the layers of the apgcode give a cell no state")]
    State,
}

/// How states are spread over the layers of a code. Each state has a *value*, and layer `k` has the cells whose value
/// has bit `k`.
///
/// Under Generations and Larger than Life the values are lifelib's: 1 for a live cell, and for a dying one 2, plus 4 for
/// each further state that it will pass through. Under any other rule, the value is the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layers {
    states: u16,
    has_dying_states: bool,
}

impl Layers {
    /// The bits of any state.
    pub const BITS: Self = Self { states: 256, has_dying_states: false };

    /// Those of the rule. A code holds none of the marks of an overlay.
    pub fn of(rule: &Rule) -> Self {
        Self { states: rule.base().states(), has_dying_states: rule.has_dying_states() }
    }

    /// Whether a cell in this state is on its way to 0.
    pub fn is_dying(self, state: u8) -> bool {
        self.has_dying_states && state > 1
    }

    fn value(self, state: u8) -> u16 {
        if self.is_dying(state) { 4 * (self.states - u16::from(state)) - 2 } else { state.into() }
    }

    fn state(self, value: u16) -> Option<u8> {
        let state = if self.has_dying_states && value > 1 { self.states.checked_sub(value / 4 + 1)? } else { value };
        let known = u8::try_from(state).ok().filter(|_| state < self.states);
        known.filter(|&state| self.value(state) == value)
    }

    /// The most that a code has.
    fn count(self) -> usize {
        let last_state = (self.states - 1) as u8;
        self.value(last_state.min(2)).max(self.value(last_state)).ilog2() as usize + 1
    }

    /// The cells of the text that follows the prefix of an apgcode. The top-left of their rectangle is the origin.
    ///
    /// ```
    /// # use life_core::apgcode::Layers;
    /// let photon = Layers::of(&"Star Wars".parse()?).decode("11_66_22");
    /// let states: Result<Vec<u8>, _> = photon.map(|cell| cell.map(|cell| cell.state)).collect();
    /// assert_eq!(states, Ok(vec![1, 2, 3, 1, 2, 3]));
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn decode(self, text: &str) -> impl Iterator<Item = Result<StateCell, DecodeError>> {
        let count = text.split('_').count();
        let too_many = (count > self.count()).then_some(Err(DecodeError::Layers(count)));
        let (mut layers, mut start) = (Vec::new(), 0);
        for strips in text.split('_').filter(|_| too_many.is_none()) {
            layers.push(decode_layer(&text[..start + strips.len()], start).peekable());
            start += strips.len() + 1;
        }
        // Every layer gives its cells in one order, so they are merged as they come.
        let order = |cell: &Result<Cell, DecodeError>| cell.ok().map(|Cell { x, y }| (-y / STRIP_HEIGHT, x, -y));
        let next = move || {
            let first = layers.iter_mut().filter_map(|layer| layer.peek().copied()).min_by_key(order)?;
            let bits = layers.iter_mut().map(|layer| u16::from(layer.next_if_eq(&first).is_some()));
            let state = self.state(bits.rev().fold(0, |value, bit| value << 1 | bit));
            Some(first.and_then(|place| Ok(StateCell { place, state: state.ok_or(DecodeError::State)? })))
        };
        too_many.into_iter().chain(std::iter::from_fn(next))
    }

    /// The layers for some cells of `rect`, up to the last that has any.
    pub(crate) fn encode(self, rect: Rect, cells: &[StateCell]) -> String {
        let all_bits = cells.iter().fold(1, |bits, cell| bits | self.value(cell.state));
        let layer = |bit| {
            let members = cells.iter().filter(|cell| self.value(cell.state) >> bit & 1 == 1);
            let strips = encode_layer(rect, members.map(|cell| cell.place));
            if strips.is_empty() { "0".to_owned() } else { strips }
        };
        (0..=all_bits.ilog2()).map(layer).collect::<Vec<_>>().join("_")
    }
}

/// The cells of the layer that runs from `start` to the end of the text.
fn decode_layer(text: &str, start: usize) -> impl Iterator<Item = Result<Cell, DecodeError>> {
    // An empty layer lacks its first digit.
    let end = text.len().max(start + 1);
    let mut decoder = Decoder { strips: text.as_bytes(), index: start, end, top: Cell::new(0, 0), bits: 0 };
    std::iter::from_fn(move || decoder.next_cell().transpose())
}

struct Decoder<'a> {
    strips: &'a [u8],
    index: usize,
    end: usize,
    /// The top of the next column.
    top: Cell,
    /// The cells of the column before it that are yet to be given.
    bits: u32,
}

impl Decoder<'_> {
    fn next_cell(&mut self) -> Result<Option<Cell>, DecodeError> {
        const W: u32 = 32;
        const X: u32 = 33;
        const Y: u32 = 34;
        while self.bits == 0 {
            if self.index >= self.end {
                return Ok(None);
            }
            match self.digit()? {
                bits @ ..W => {
                    self.bits = bits;
                    self.top.x += 1;
                }
                W => self.top.x += 2,
                X => self.top.x += 3,
                Y => self.top.x += 4 + i64::from(self.digit()?),
                _ => self.top = Cell::new(0, self.top.y - STRIP_HEIGHT),
            }
        }
        let row = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Ok(Some(self.top.shifted(-1, -i64::from(row))))
    }

    fn digit(&mut self) -> Result<u32, DecodeError> {
        let index = self.index;
        self.index += 1;
        self.strips.get(index).and_then(|&byte| char::from(byte).to_digit(36)).ok_or(DecodeError::Syntax(index))
    }
}

/// The strips for some cells of `rect`.
fn encode_layer(rect: Rect, cells: impl Iterator<Item = Cell>) -> String {
    let place = |cell: Cell| {
        let row = rect.high.y - cell.y;
        ((row / STRIP_HEIGHT, cell.x - rect.low.x), 1 << (row % STRIP_HEIGHT))
    };
    let mut bits: Vec<((i64, i64), usize)> = cells.map(place).collect();
    bits.sort_unstable();
    let (mut code, mut last_strip, mut next_column) = (String::new(), 0, 0);
    for column_bits in bits.chunk_by(|a, b| a.0 == b.0) {
        let (strip, column) = column_bits[0].0;
        if strip > last_strip {
            code.extend((last_strip..strip).map(|_| 'z'));
            (last_strip, next_column) = (strip, 0);
        }
        push_gap(&mut code, column - next_column);
        code.push(DIGITS[column_bits.iter().map(|(_, bit)| bit).sum::<usize>()].into());
        next_column = column + 1;
    }
    code
}

fn push_gap(code: &mut String, columns: i64) {
    (0..columns / LONGEST_GAP).for_each(|_| code.push_str("yz"));
    match columns % LONGEST_GAP {
        0 => {}
        1 => code.push('0'),
        2 => code.push('w'),
        3 => code.push('x'),
        rest => code.extend(['y', DIGITS[rest as usize - 4].into()]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_cells_apart(x: i64, y: i64) -> String {
        let cells = [Cell::new(0, 0), Cell::new(x, -y)];
        encode_layer(Rect::around(cells), cells.into_iter())
    }

    #[test]
    fn gaps_take_their_short_forms() {
        let codes = [0, 1, 2, 3, 4, 39, 40, 82].map(|gap| two_cells_apart(gap + 1, 0));
        assert_eq!(codes, ["11", "101", "1w1", "1x1", "1y01", "1yz1", "1yz01", "1yzyzy01"]);
    }

    #[test]
    fn cells_come_back_from_their_strips() {
        for (x, y) in [(1, 0), (4, 3), (40, 5), (83, 11)] {
            let cells: Result<Vec<Cell>, _> = decode_layer(&two_cells_apart(x, y), 0).collect();
            assert_eq!(cells, Ok(vec![Cell::new(0, 0), Cell::new(x, -y)]));
        }
    }

    #[test]
    fn a_fault_is_placed() {
        let faults =
            ["", "3-3", "33y", "3_", "3__3", "3y_3"].map(|text| Layers::BITS.decode(text).find_map(Result::err));
        assert_eq!(faults, [0, 1, 3, 2, 2, 2].map(|index| Some(DecodeError::Syntax(index))));
    }

    #[test]
    fn every_state_comes_back_from_its_layers_and_no_other_value_is_a_state() {
        for (rule, count) in [("Life", 1), ("Bosco", 1), ("/2/3", 2), ("/2/4", 3), ("/2/256", 10), ("WireWorld", 2)] {
            let rule: Rule = rule.parse().unwrap();
            let layers = Layers::of(&rule);
            let cell = |state: u16| StateCell { place: Cell::new(0, 1 - i64::from(state)), state: state as u8 };
            let cells: Vec<StateCell> = (1..rule.states()).map(cell).collect();
            let code = layers.encode(Rect::around(cells.iter().map(|cell| cell.place)), &cells);
            assert_eq!((code.split('_').count(), layers.count()), (count, count), "{rule}");
            assert_eq!(layers.decode(&code).collect::<Result<_, _>>(), Ok(cells), "{rule}");
            assert_eq!((1..1024).filter_map(|value| layers.state(value)).count(), usize::from(rule.states() - 1));
        }
    }

    #[test]
    fn an_empty_strip_is_a_bare_z() {
        assert_eq!(two_cells_apart(0, 4), "h");
        assert_eq!(two_cells_apart(1, 11), "1zz02");
    }
}
