//! Writes a macrocell file.

use std::io::{self, Write};

use life_core::{Document, Leaves, Square};

use crate::error::Cause;
use crate::formats::state_tags;
use crate::formats::writing::{self, Tags};

pub(crate) fn write(out: &mut impl Write, document: &Document) -> Result<(), Cause> {
    let pattern = writing::placed_for_golly(document)?;
    writeln!(out, "[M2] (life {})\n#R {}", env!("CARGO_PKG_VERSION"), document.snapshot.rule)?;
    if !document.snapshot.generation.is_zero() {
        writeln!(out, "#G {}", document.snapshot.generation)?;
    }
    writing::write_notes(out, document, Tags { name: "#C Name: ", author: "#C Author: ", comment: "#C " })?;
    if state_tags::any_in(document) {
        state_tags::write_signature(out, "#C", document)?;
        state_tags::write(out, "#C", document)?;
    }
    // Golly's algorithms for the other families refuse 8×8 leaves, even with two states.
    let leaves = if document.snapshot.rule.is_life_like() { Leaves::Bits } else { Leaves::States };
    Ok(pattern.try_for_each_square(leaves, |square| match square {
        Square::Leaf(rows) => write_leaf(out, rows),
        Square::States(states) => write_node(out, 1, states.map(u32::from)),
        Square::Branch { level, children } => write_node(out, level, children),
    })?)
}

/// Leaves out the dead cells at the end of each row, and the empty rows at the bottom.
fn write_leaf(out: &mut impl Write, rows: [u8; 8]) -> io::Result<()> {
    let last = rows.iter().rposition(|&row| row != 0).unwrap_or(0);
    for row in &rows[..=last] {
        let cells: [u8; 8] = std::array::from_fn(|column| if row >> column & 1 == 1 { b'*' } else { b'.' });
        out.write_all(&cells[..8 - row.leading_zeros() as usize])?;
        out.write_all(b"$")?;
    }
    out.write_all(b"\n")
}

fn write_node(out: &mut impl Write, level: u32, children: [u32; 4]) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    out.write_all(digits.format(level).as_bytes())?;
    for child in children {
        out.write_all(b" ")?;
        out.write_all(digits.format(child).as_bytes())?;
    }
    out.write_all(b"\n")
}
