//! Sets of arrangements of the 3×3 block. Running gates over all 512 at once shows what they compute.

use std::array::from_fn;

use super::Row;

/// Laid out as a rule's table is: bit `i` of word `w` stands for arrangement `64 * w + i`.
pub(super) type Arrangements = [u64; 8];

/// For each word of a set, the rows of its 64 blocks, from the south.
pub(super) fn rows() -> [[Row<u64>; 3]; 8] {
    from_fn(|word| {
        let cell = |bit: usize| (0..64).map(|i| ((64 * word + i) as u64 >> bit & 1) << i).sum::<u64>();
        [0, 3, 6].map(|west| Row::new(cell(west), cell(west + 1), cell(west + 2)))
    })
}
