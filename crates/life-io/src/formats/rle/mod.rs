//! Reads and writes RLE: `#` lines, a header, and runs of cells up to a `!`.

mod decode;
mod header;
mod notes;
mod read;
mod rule_file;
mod scan;
mod script;
mod write;

pub(super) use decode::{Dialect, decode};
pub use header::is_rle;
pub(crate) use header::{Header, is_data};
pub(crate) use read::read;
pub(crate) use rule_file::{enclosed_rule_file, missing_rule_name};
pub(crate) use write::write;
