//! Reads a picture drawn in two symbols: plaintext (`.cells`), `#` and `.`, `x` and spaces, a matrix of 0 and 1.
//!
//! `line` tells a row from a title, `body` finds the rows, `cells` cuts a row into symbols, and `legend` decides which
//! symbols are live. A picture that could mean two patterns is refused.

mod body;
mod cells;
mod legend;
mod letters;
mod line;
mod read;

pub(crate) use line::{Line, MOST_SIZE_LINES};
pub(crate) use read::read;
