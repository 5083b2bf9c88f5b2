//! Reads and writes the files that Game of Life patterns come in.
//!
//! [`load`], [`read`] and [`parse`] recognize RLE, macrocell, Life 1.05 and 1.06, MCell, apgcodes, saved states and
//! pictures in two symbols by their content, and give a [`Document`]. [`save`] and [`write()`] turn one into a
//! [`Format`]. A [`Reader`] also looks for rule files in folders of your choice.
//!
//! ```
//! use life_io::Format;
//!
//! let post = "Look what I found:\n\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n\nIs it new?";
//! let glider = life_io::parse(post, "post", 64 << 20)?.document;
//! assert_eq!(glider.pattern.population(), 5.into());
//!
//! let mut cells = Vec::new();
//! life_io::write(&mut cells, "glider.cells", &glider, Format::Plaintext.into())?;
//! assert_eq!(cells, b".O\n..O\nOOO\n");
//! # Ok::<(), life_io::Error>(())
//! ```

mod atomic;
mod detect;
mod document;
mod error;
mod foreign;
mod format;
mod formats;
pub mod image;
mod input;
pub mod library;
mod limits;
mod permissions;
mod read;
mod reader;
mod rule_folders;
mod text;
mod warning;
mod write;

pub use atomic::write_atomically;
pub use document::{Camera, Document};
pub use error::Error;
pub use format::{FileType, Format};
pub use formats::apgcode::is_apgcode;
pub use formats::rle::is_rle;
pub use read::{Expect, Loaded, load, parse, read};
pub use reader::Reader;
pub use warning::Warning;
pub use write::{save, save_new_state, write};
