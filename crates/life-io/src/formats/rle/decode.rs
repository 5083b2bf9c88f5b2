//! Turns run-length data into a pattern. `scan` takes the ordinary bytes, and this takes the rest, one at a time.

use life_core::{Error, Pattern};

use super::notes::read_note;
use super::scan::{Alphabet, LARGE_COUNT, Scanner};
use crate::error::{Cause, Fault};
use crate::formats::Reading;
use crate::formats::canvas::Canvas;
use crate::limits;
use crate::text::{self, Excerpt};
use crate::warning::Concern;

/// The state that `O` stands for under a rule that has as many.
const STATE_O: u8 = 15;

/// Which letters stand for cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Rle,
    /// RLE typed in capitals, where `B` and `O` would otherwise be states 2 and 15.
    Capitals,
    /// The `#L` lines of an MCell file, where small letters are prefixes of high states.
    MCell,
}

impl Dialect {
    pub(super) fn of_rle(data: &str, highest_state: u8) -> Self {
        let mut letters = data.bytes().take_while(|&byte| byte != b'!').filter(u8::is_ascii_alphabetic);
        let is_capitals = letters.clone().all(|letter| b"BO".contains(&letter)) && letters.any(|letter| letter == b'O');
        if is_capitals && highest_state < STATE_O { Self::Capitals } else { Self::Rle }
    }

    fn alphabet(self) -> &'static Alphabet {
        match self {
            Self::Rle => &const { Alphabet::new(b"b.", b"oAz") },
            Self::Capitals => &const { Alphabet::new(b"B.", b"O") },
            Self::MCell => &const { Alphabet::new(b".", b"A") },
        }
    }

    /// The state that the text begins with, and the length of its spelling: `B` is 2, and `pA` is 25.
    fn state(self, text: &[u8]) -> Option<(u64, usize)> {
        let prefixes = if self == Self::MCell { b'a'..=b'j' } else { b'p'..=b'y' };
        let low = |letter: &u8| (b'A'..=b'X').contains(letter).then(|| u64::from(letter - b'A') + 1);
        let (first, rest) = text.split_first()?;
        if !prefixes.contains(first) {
            return Some((low(first)?, 1));
        }
        let line_break = rest.iter().take_while(|byte| b"\r\n".contains(byte)).count();
        match rest.get(line_break).and_then(low) {
            Some(low) => Some((u64::from(first - prefixes.start() + 1) * 24 + low, line_break + 2)),
            // Glider syntheses mark live cells with `x` and `y`.
            None => (self != Self::MCell).then_some((1, 1)),
        }
    }

    fn expected(self, highest_state: u8) -> &'static str {
        match self {
            Self::MCell => "a digit, '.', a state such as 'A', or '$'",
            _ if highest_state > 1 => "a digit, '.', a state such as 'A' or 'pA', '$' or '!'",
            _ => "a digit, 'b', 'o', '$' or '!'",
        }
    }
}

/// What the data held.
pub(crate) struct Decoded<'a> {
    pub(crate) pattern: Pattern,
    /// How many rows were ended by `$`, and how many cells follow the last of them.
    pub(super) ended_rows: i128,
    pub(super) last_row_width: i128,
    /// What follows the data, from its `!` on if there is one.
    pub(super) rest: &'a str,
}

/// Decodes `data`, whose first cell is at `corner`.
pub(in crate::formats) fn decode<'a>(
    reading: &mut Reading,
    data: &'a str,
    dialect: Dialect,
    highest_state: u8,
    corner: (i64, i64),
) -> Result<Decoded<'a>, Fault> {
    let (left, top) = (corner.0.into(), corner.1.into());
    let with_states =
        (highest_state > 1 && dialect != Dialect::Capitals).then(|| dialect.alphabet().with_states(highest_state));
    let alphabet = with_states.as_ref().unwrap_or(dialect.alphabet());
    let mut decoder = Decoder {
        data,
        rest: data,
        dialect,
        alphabet,
        highest_state,
        left,
        x: left,
        y: top,
        count: None,
        population: 0,
    };
    let mut canvas = reading.canvas();
    decoder.run(reading, Some(&mut canvas))?;
    let rest = text::split_at_part(data, decoder.rest).1;
    Ok(Decoded { pattern: canvas.build()?, ended_rows: top - decoder.y, last_row_width: decoder.x - left, rest })
}

/// A place in the data. Dead runs may carry it past 64-bit coordinates; only a live cell there is an error.
#[derive(Clone)]
struct Decoder<'a> {
    data: &'a str,
    rest: &'a str,
    dialect: Dialect,
    alphabet: &'a Alphabet,
    highest_state: u8,
    left: i128,
    x: i128,
    y: i128,
    count: Option<u64>,
    population: u64,
}

/// What the careful path made of one item.
enum Item {
    Live { x: i64, y: i64, length: u64, state: u8 },
    Other,
    End,
}

impl<'a> Decoder<'a> {
    /// Reads to the end of the data. Without a canvas, it only checks.
    fn run(&mut self, reading: &mut Reading, mut canvas: Option<&mut Canvas>) -> Result<(), Fault> {
        let mut scanner = Scanner::new();
        let mut is_checked = canvas.is_none();
        loop {
            let read_stretch =
                if self.highest_state > 1 { Self::read_stretch::<true> } else { Self::read_stretch::<false> };
            read_stretch(self, &mut scanner, canvas.as_deref_mut()).map_err(|cause| reading.fault(self.rest, cause))?;
            let item = self.read_item(reading)?;
            // A few bytes can ask for billions of cells, so count them all before expanding any more.
            if !is_checked && self.is_inflating() {
                self.clone().run(&mut reading.scratch(), None)?;
                is_checked = true;
            }
            match (item, canvas.as_deref_mut()) {
                (Item::Live { x, y, length, .. }, Some(canvas)) if self.highest_state == 1 => {
                    canvas.add_run(x, y, length)?
                }
                (Item::Live { x, y, length, state }, Some(canvas)) => canvas.add_state_run(x, y, length, state)?,
                (Item::End, _) => return Ok(()),
                _ => {}
            }
        }
    }

    /// Whether the data so far holds far more cells than its length would suggest.
    fn is_inflating(&self) -> bool {
        self.population > 64 * (self.data.len() - self.rest.len()) as u64
    }

    fn read_stretch<const STATES: bool>(
        &mut self,
        scanner: &mut Scanner,
        mut canvas: Option<&mut Canvas>,
    ) -> Result<(), Cause> {
        let count = match self.count {
            None => 0,
            Some(count) if (1..LARGE_COUNT.into()).contains(&count) => count as u32,
            Some(_) => return Ok(()),
        };
        let stretch = scanner.scan::<STATES>(self.alphabet, self.rest.as_bytes(), count);
        if let Some(last) = stretch.live.last() {
            let (x, y) = self.place((last.offset + last.length).into())?;
            let mut cells = 0;
            for (span, &state) in stretch.live.iter().zip(stretch.states) {
                cells += span.length;
                let (x, length) = (x + i64::from(span.offset), span.length.into());
                match &mut canvas {
                    Some(canvas) if STATES => canvas.add_state_run(x, y, length, state)?,
                    Some(canvas) => canvas.add_run(x, y, length)?,
                    None => {}
                }
            }
            self.add_population(cells.into())?;
        }
        self.x += i128::from(stretch.cells);
        self.count = Some(stretch.count.into()).filter(|&count| count > 0);
        self.rest = &self.rest[stretch.bytes..];
        Ok(())
    }

    fn read_item(&mut self, reading: &mut Reading) -> Result<Item, Fault> {
        let rest = self.rest;
        let character = text::first_character(rest);
        self.rest = &rest[character.len()..];
        match character.chars().next() {
            Some('$') => (self.x, self.y) = (self.left, self.y - i128::from(self.take_count(reading, rest)?)),
            Some(digit @ '0'..='9') => {
                let count = self.count.unwrap_or(0).checked_mul(10);
                let count = count.and_then(|count| count.checked_add(u64::from(digit) - u64::from('0')));
                self.count = Some(count.ok_or_else(|| reading.fault(rest, Cause::CountTooLarge))?);
            }
            Some('!') => {
                self.rest = rest;
                return Ok(Item::End);
            }
            None => return self.end_without_mark(reading, rest),
            Some('`' | '[') if text::after_fence(rest).is_some() => return self.end_without_mark(reading, rest),
            Some('@') if self.begins_line(rest) && text::after("@RULE", rest).is_some() => {
                return self.end_without_mark(reading, rest);
            }
            Some('#') if self.begins_line(rest) => self.read_tagged_line(reading, rest),
            // An email quotes with `>`, a web page may break long lines with an invisible space, and DOS ends with ^Z.
            Some('>') if self.begins_line(rest) => {}
            Some(blank) if blank.is_whitespace() || matches!(blank, '\u{200b}' | '\u{1a}') => {}
            Some(_) => return self.read_cells(reading, rest),
        }
        Ok(Item::Other)
    }

    /// Reads the letter of a run, at the start of `rest`.
    fn read_cells(&mut self, reading: &mut Reading, rest: &str) -> Result<Item, Fault> {
        let plain = self.alphabet.letter(rest.as_bytes()[0]).map(|state| (state.into(), 1));
        let Some((state, spelling)) = plain.or_else(|| self.dialect.state(rest.as_bytes())) else {
            return Err(reading.unexpected(text::first_character(rest), self.dialect.expected(self.highest_state)));
        };
        let state = match u8::try_from(state) {
            Ok(state) if state <= self.highest_state => state,
            // MCell keeps the age of a live cell as its state.
            _ if self.dialect == Dialect::MCell => {
                reading.warn(Concern::StatesAsOne);
                1
            }
            _ => {
                let cause = Cause::State { found: Excerpt::of(&rest[..spelling]), state, highest: self.highest_state };
                return Err(reading.fault(rest, cause));
            }
        };
        self.rest = &self.rest[spelling - 1..];
        let length = self.take_count(reading, rest)?;
        let mut item = Item::Other;
        if state > 0 {
            let place = self.add_population(length).and_then(|()| self.place(length));
            let (x, y) = place.map_err(|cause| reading.fault(rest, cause))?;
            item = Item::Live { x, y, length, state };
        }
        self.x += i128::from(length);
        Ok(item)
    }

    fn read_tagged_line(&mut self, reading: &mut Reading, rest: &str) {
        let (line, _) = text::split_line(rest);
        let is_data = self.dialect == Dialect::MCell && text::tagged("#L", line).is_some();
        if self.dialect != Dialect::MCell {
            read_note(reading, line);
        }
        self.rest = &self.rest[if is_data { "#L".len() } else { line.len() } - 1..];
    }

    fn end_without_mark(&mut self, reading: &Reading, rest: &'a str) -> Result<Item, Fault> {
        if self.count.is_some() {
            let data = text::split_at_part(self.data, rest).0.trim_end();
            return Err(reading.fault(&data[data.len()..], Cause::EndsInsideRun));
        }
        self.rest = rest;
        Ok(Item::End)
    }

    /// Whether only blanks and a few quotation marks stand before `rest` on its line.
    fn begins_line(&self, rest: &str) -> bool {
        let above = text::split_at_part(self.data, rest).0.bytes().rev();
        above.take(200).find(|byte| !b" \t>".contains(byte)).is_none_or(|byte| b"\r\n".contains(&byte))
    }

    fn take_count(&mut self, reading: &Reading, place: &str) -> Result<u64, Fault> {
        match self.count.take() {
            Some(0) => Err(reading.fault(place, Cause::ZeroCount)),
            count => Ok(count.unwrap_or(1)),
        }
    }

    /// The present place, if it and the `length` cells from it on are within 64-bit coordinates.
    fn place(&self, length: u64) -> Result<(i64, i64), Cause> {
        let narrow = |value: i128| i64::try_from(value).map_err(|_| Error::OutOfRange);
        narrow(self.x + i128::from(length) - 1)?;
        Ok((narrow(self.x)?, narrow(self.y)?))
    }

    fn add_population(&mut self, cells: u64) -> Result<(), Cause> {
        self.population = self.population.saturating_add(cells);
        if self.population > limits::FLAT_CELLS { Err(Cause::TooManyCells) } else { Ok(()) }
    }
}
