//! The circuit for any 3×3 rule under AVX-512, where one byte shuffle looks up 64 cells in the rule's table.
//!
//! The table is 64 bytes. Two rows of a cell's block choose a byte, and the third row a bit in it. A cell shares those
//! two rows with the one above or below it. Each byte of a vector holds eight cells, so a step takes eight rounds.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, u8x64, u32x8, u32x16};

use super::arrangements::Arrangements;
use super::{Circuit, Lanes, Row};

type Wide = u32x16<Avx512>;
/// The west and east neighbors of a row's cells. Between them, each byte has the ten cells that its own eight see.
type Sides = [Wide; 2];

/// Bits 0 to 2 of an index are the lower of two rows, and bits 3 to 5 the upper.
#[derive(Debug, Clone)]
pub(super) struct Lookup {
    /// For a cell in the lower row, a bit for each row that may be below.
    lower: [u8; 64],
    /// For a cell in the upper row, a bit for each row that may be above.
    upper: [u8; 64],
}

/// Table `i` gives the bit whose number is in bits `i` to `i + 2` of the index.
const BIT_OF_ROW: [[u8; 64]; 4] = {
    let mut tables = [[0; 64]; 4];
    let mut entry = 0;
    while entry < 4 * 64 {
        let (table, index) = (entry / 64, entry % 64);
        tables[table][index] = 1 << (index >> table & 0b111);
        entry += 1;
    }
    tables
};

impl Lookup {
    pub(super) fn new(table: &Arrangements) -> Self {
        let lives = |arrangement: usize| (table[arrangement / 64] >> (arrangement % 64) & 1) as u8;
        Self {
            lower: from_fn(|index| (0..8).map(|below| lives(index << 3 | below) << below).sum()),
            upper: from_fn(|index| (0..8).map(|above| lives(above << 6 | index) << above).sum()),
        }
    }

    /// The middle two of four rows, one generation later.
    #[inline(always)]
    fn next_rows(&self, rows: [Sides; 4]) -> [Wide; 2] {
        let mut next = [u8x64::splat(rows[0][0].simd, 0); 2];
        // The compiler does not always unroll a loop this long, and the shifts must be constants.
        self.round(0, rows, &mut next);
        self.round(1, rows, &mut next);
        self.round(2, rows, &mut next);
        self.round(3, rows, &mut next);
        self.round(4, rows, &mut next);
        self.round(5, rows, &mut next);
        self.round(6, rows, &mut next);
        self.round(7, rows, &mut next);
        [next[0].bitcast(), next[1].bitcast()]
    }

    /// Finds bit `x` of each byte of the middle two rows.
    #[inline(always)]
    fn round(&self, x: u32, [below, lower, upper, above]: [Sides; 4], next: &mut [u8x64<Avx512>; 2]) {
        let lower_bits = Wide::splat(next[0].simd, 0x0707_0707);
        let index = seen_by(x, lower, 0) & lower_bits | seen_by(x, upper, 3) & !lower_bits;
        add_cell(x, look_up(&self.lower, index), below, &mut next[0]);
        add_cell(x, look_up(&self.upper, index), above, &mut next[1]);
    }
}

/// Sets bit `x` of each byte of `next` to the one of its `verdicts` that the third row chooses.
#[inline(always)]
fn add_cell(x: u32, verdicts: u8x64<Avx512>, third_row: Sides, next: &mut u8x64<Avx512>) {
    // With four tables, four rounds share a shift.
    let chosen = look_up(&BIT_OF_ROW[x as usize % 4], seen_by(x, third_row, x % 4));
    *next = (verdicts & chosen).simd_eq(0).select(*next, *next + (1 << x));
}

/// In each byte, the three cells of the row that cell `x` sees, moved to bits `first` to `first + 2`.
#[inline(always)]
fn seen_by(x: u32, [west, east]: Sides, first: u32) -> Wide {
    let (cells, now_first) = if x < 4 { (west, x) } else { (east, x - 2) };
    if now_first > first { cells >> (now_first - first) } else { cells << (first - now_first) }
}

/// The instruction ignores the top two bits of each index.
#[inline(always)]
fn look_up(table: &[u8; 64], indices: Wide) -> u8x64<Avx512> {
    u8x64::load_array_ref(indices.simd, table).swizzle_dyn(indices.bitcast::<u8x64<_>>())
}

impl<V: Lanes<Avx512>> Circuit<V> for &[Lookup; 2] {
    #[inline(always)]
    fn next(&mut self, [a, b, c, d, e, f]: &[Row<V>; 6], odd: bool) -> [V; 4] {
        let rule = &self[usize::from(odd)];
        if V::LEN == Wide::LEN {
            let [first, second] = rule.next_rows([sides(a), sides(b), sides(c), sides(d)]);
            let [third, fourth] = rule.next_rows([sides(c), sides(d), sides(e), sides(f)]);
            [part(first, 0), part(second, 0), part(third, 0), part(fourth, 0)]
        } else {
            let [lower, upper] = rule.next_rows([joined(a, c), joined(b, d), joined(c, e), joined(d, f)]);
            [part(lower, 0), part(upper, 0), part(lower, 1), part(upper, 1)]
        }
    }
}

#[inline(always)]
fn sides<V: Lanes<Avx512>, W: Lanes<Avx512>>(row: &Row<V>) -> [W; 2] {
    [part(row.cells[0], 0), part(row.cells[2], 0)]
}

/// Two rows of 256 bits as one.
#[inline(always)]
fn joined<V: Lanes<Avx512>>(first: &Row<V>, second: &Row<V>) -> Sides {
    let [first, second]: [[u32x8<_>; 2]; 2] = [sides(first), sides(second)];
    [first[0].combine(second[0]), first[1].combine(second[1])]
}

#[inline(always)]
fn part<V: Lanes<Avx512>, Part: Lanes<Avx512>>(vector: V, index: usize) -> Part {
    Part::from_slice(vector.token(), &vector.as_slice()[index * Part::LEN..][..Part::LEN])
}
