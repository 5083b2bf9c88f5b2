//! Reads and spells `MAP` rules: a whole truth table in base64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::error::Problem;
use super::truth_table::{
    ALL_LIVE, Arrangement, CENTER, E, HEXAGONAL, MOORE, N, NE, NW, S, SE, SW, TruthTable, VON_NEUMANN, W,
};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// Golly takes the rows of a hexagonal table from the bottom up for two states, and from the top down for more.
#[derive(Clone, Copy)]
pub(super) enum HexagonalOrder {
    BottomUp,
    TopDown,
}

/// The cell and its neighbors, as the binary digits of a position in the table.
fn cells(neighbors: Arrangement, order: HexagonalOrder) -> &'static [Arrangement] {
    match (neighbors, order) {
        (VON_NEUMANN, _) => &[N, W, CENTER, E, S],
        (HEXAGONAL, HexagonalOrder::BottomUp) => &[S, SE, W, CENTER, E, NW, N],
        (HEXAGONAL, HexagonalOrder::TopDown) => &[NW, N, W, CENTER, E, S, SE],
        _ => &[NW, N, NE, W, CENTER, E, SW, S, SE],
    }
}

/// The text after a leading `MAP`.
pub(super) fn digits(text: &str) -> Option<&str> {
    text.split_at_checked("MAP".len()).filter(|(start, _)| start.eq_ignore_ascii_case("MAP")).map(|(_, rest)| rest)
}

/// Whether `digits` are as many as a table has, with nothing after them.
pub(super) fn is_whole(digits: &str) -> bool {
    matches!(digits.trim_end_matches('=').len(), 86 | 22 | 6)
}

/// The table, and the neighbors that the number of digits tells.
pub(super) fn parse(digits: &str, order: HexagonalOrder) -> Result<(TruthTable, Arrangement), Problem> {
    let bytes = BASE64.decode(digits).map_err(|_| Problem::Map)?;
    let fits = |&neighbors: &Arrangement| length(cells(neighbors, order)) == bytes.len();
    let neighbors = [MOORE, HEXAGONAL, VON_NEUMANN].into_iter().find(fits).ok_or(Problem::Map)?;
    let table = TruthTable::from_fn(|arrangement| {
        let (byte, bit) = place(arrangement, cells(neighbors, order));
        bytes[byte] & bit != 0
    });
    Ok((table, neighbors))
}

/// Spells a table that depends on no more than these `neighbors`.
pub(super) fn spell(table: &TruthTable, neighbors: Arrangement, order: HexagonalOrder) -> String {
    let cells = cells(neighbors, order);
    let mut bytes = vec![0; length(cells)];
    for arrangement in (0..=ALL_LIVE).filter(|&arrangement| table.lives(arrangement)) {
        let (byte, bit) = place(arrangement, cells);
        bytes[byte] |= bit;
    }
    format!("MAP{}", BASE64.encode(bytes))
}

fn length(cells: &[Arrangement]) -> usize {
    (1 << cells.len()) / 8
}

/// The byte, and the bit in it, for `arrangement`. Positions count from the highest bit of the first byte.
fn place(arrangement: Arrangement, cells: &[Arrangement]) -> (usize, u8) {
    let position = cells.iter().fold(0, |position, cell| position << 1 | usize::from(arrangement & cell != 0));
    (position / 8, 0x80 >> (position % 8))
}
