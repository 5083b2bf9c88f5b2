//! Packs the cells of a large autosave as a list of squares in binary.
//!
//! A pattern file's text is several times the size of its pattern, and is held whole while it is read. This list is
//! read as a stream, so a pattern that fitted in the memory limit on screen fits again when it is resumed.
//!
//! Inside gzip, a first byte is 1 if cells have states. Each square is then its level in 16 bits, and either its cells
//! or four 32-bit counts of how many entries back its children are, with 0 for an empty one. Numbers are little-endian.

use std::io::{self, BufRead, BufWriter, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::{Error, Leaves, Pattern, QuadtreeBuilder, QuadtreeError, Square};

use super::error::Unreadable;
use crate::input;

/// The level of the squares that hold cells: 8×8 bits, or 2×2 states.
const BITS_LEVEL: u32 = 3;
const STATES_LEVEL: u32 = 1;

/// Building a pattern takes less than this many times the memory that it then keeps.
const BUILDING_FACTOR: u64 = 16;

pub fn pack(pattern: &Pattern) -> io::Result<Vec<u8>> {
    let mut packer = Packer { out: BufWriter::new(GzEncoder::new(Vec::new(), Compression::fast())), count: 0 };
    let has_states = pattern.highest_state() > 1;
    packer.out.write_all(&[has_states.into()])?;
    let leaves = if has_states { Leaves::States } else { Leaves::Bits };
    pattern.try_for_each_square(leaves, |square| match square {
        Square::Leaf(rows) => packer.square(BITS_LEVEL, &rows),
        Square::States(states) => packer.square(STATES_LEVEL, &states),
        Square::Branch { level, children } => packer.branch(level, children),
    })?;
    packer.out.into_inner()?.finish()
}

/// Refuses only a pattern that itself takes more than `memory`: any other may be all that is left of someone's work.
pub fn unpack(packed: impl Read, memory: u64) -> Result<Pattern, Unreadable> {
    let mut input = input::decompressed(packed)?;
    let mut builder = QuadtreeBuilder::new(memory.saturating_mul(BUILDING_FACTOR));
    let has_states = match bytes(&mut input)? {
        [0] => false,
        [1] => true,
        _ => return Err(Unreadable::Damaged("a pattern has no heading".into())),
    };
    let mut number = 0;
    while !input.fill_buf()?.is_empty() {
        number += 1;
        let pushed = match (has_states, u16::from_le_bytes(bytes(&mut input)?).into()) {
            (true, STATES_LEVEL) => builder.push(Square::States(bytes(&mut input)?)),
            (false, BITS_LEVEL) => builder.push(Square::Leaf(bytes(&mut input)?)),
            (_, level) => builder.push(Square::Branch { level, children: children(&mut input, number)? }),
        };
        match pushed {
            Err(QuadtreeError::Limit(Error::OutOfMemory { .. })) => {
                return Err(Error::OutOfMemory { limit: memory }.into());
            }
            other => other?,
        }
    }
    let pattern = builder.build();
    if pattern.bytes() > memory { Err(Error::OutOfMemory { limit: memory }.into()) } else { Ok(pattern) }
}

struct Packer<W> {
    out: W,
    /// How many squares have been written.
    count: u32,
}

impl<W: Write> Packer<W> {
    fn square(&mut self, level: u32, contents: &[u8]) -> io::Result<()> {
        self.count += 1;
        self.out.write_all(&(level as u16).to_le_bytes())?;
        self.out.write_all(contents)
    }

    fn branch(&mut self, level: u32, children: [u32; 4]) -> io::Result<()> {
        let number = self.count + 1;
        self.square(level, children.map(|child| counted_back(child, number).to_le_bytes()).as_flattened())
    }
}

fn children(input: &mut impl Read, number: u32) -> io::Result<[u32; 4]> {
    let distances = [bytes(input)?, bytes(input)?, bytes(input)?, bytes(input)?];
    Ok(distances.map(|distance| counted_back(u32::from_le_bytes(distance), number)))
}

/// Turns a child's number into its distance from entry `number`, or back. Small distances compress far better.
fn counted_back(child: u32, number: u32) -> u32 {
    if child == 0 { 0 } else { number.wrapping_sub(child) }
}

fn bytes<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

#[cfg(test)]
mod tests {
    use life_core::{Bounds, Int};

    use super::*;

    #[test]
    fn cells_and_states_come_back_under_a_limit_of_the_pattern_s_own_size() {
        let soup = |seed| Pattern::random(&Bounds::new(-700, 300, 5, 600), seed, u64::MAX).unwrap();
        let far = soup(1).translated(&(Int::from(1) << 300), &7.into(), u64::MAX).unwrap();
        for pattern in [soup(1), far, soup(1).union(&soup(2).map_states(|_| 200), u64::MAX).unwrap()] {
            let packed = pack(&pattern).unwrap();
            assert_eq!(unpack(&packed[..], pattern.bytes()).unwrap(), pattern);
            let refusal = unpack(&packed[..], pattern.bytes() / 8).unwrap_err();
            assert_eq!(refusal.to_string(), Error::OutOfMemory { limit: pattern.bytes() / 8 }.to_string());
        }
    }
}
