//! The sizes past which a file is refused. The messages in `error` and `warning` name them.

/// Bytes of text in one input, after decompression.
pub(crate) const INPUT_BYTES: u64 = 1 << 30;
/// Live cells in any format but macrocell.
pub(crate) const FLAT_CELLS: u64 = 1 << 32;
/// Digits in a generation or a position, which take quadratic time to parse.
pub(crate) const DIGITS: usize = 100_000;
/// Bytes in a rule. The longest real ones are a tenth of this.
pub(crate) const RULE_BYTES: usize = 2_000;
/// Bytes of name, author and comments that are kept from one file.
pub(crate) const NOTE_BYTES: usize = 4 << 20;
/// Live cells in a state that is written as a list, where its format is not given.
pub(crate) const LISTED_CELLS: u64 = 1_000_000;
/// Columns and rows of a `#` grid.
pub(crate) const GRID_SIDE: usize = 100;
/// The furthest from the origin that Golly places the cells of a flat format.
pub(crate) const GOLLY_REACH: u64 = 1_000_000_000;
/// The longest line of plaintext that Golly reads as one row.
pub(crate) const GOLLY_COLUMNS: u64 = 19_999;
/// Golly takes what follows the first several thousand bytes of a line for a new line, which is then no comment.
pub(crate) const GOLLY_LINE_BYTES: usize = 4_000;
/// A writer that must move a pattern may use this many times the pattern's bytes, and this many bytes more.
pub(crate) const MOVED_COPY_FACTOR: u64 = 16;
pub(crate) const MOVED_COPY_BYTES: u64 = 32 << 20;
/// Bytes in a rule file, as in the core.
pub(crate) const RULE_FILE_BYTES: u64 = 16 << 20;
