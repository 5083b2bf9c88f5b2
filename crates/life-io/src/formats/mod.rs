//! One module per format, and the parts that they share.
//!
//! Other programs' formats have y growing downward, so their (x, y) is our (x, -y).

pub(crate) mod apgcode;
pub(crate) mod dblife;
pub(crate) mod grid;
pub(crate) mod life10x;
pub(crate) mod macrocell;
pub(crate) mod mcell;
pub(crate) mod picture;
pub(crate) mod plaintext;
pub(crate) mod rle;
pub(crate) mod state;

mod builder_thread;
mod canvas;
pub(crate) mod coordinates;
mod life_tags;
mod long_runs;
mod reading;
mod rule_line;
pub(crate) mod rule_note;
pub(crate) mod state_tags;
mod writing;

pub(crate) use reading::Reading;
