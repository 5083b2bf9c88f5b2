//! Reads and writes the files that Game of Life patterns come in.
//!
//! A [`Reader`] recognizes RLE, macrocell, Life 1.05 and 1.06, MCell, apgcodes, saved states and pictures in two
//! symbols by their content, and gives a [`Document`](life_core::Document). [`save`] and [`write()`] turn one into a
//! [`Format`].
//!
//! ```
//! use life_io::{Format, Reader};
//!
//! let post = "Look what I found:\n\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n\nIs it new?";
//! let glider = Reader::new(64 << 20).parse(post, "post")?;
//! assert_eq!(glider.snapshot.pattern.population(), 5.into());
//!
//! let mut cells = Vec::new();
//! life_io::write(&mut cells, "glider.cells", &glider, Format::Plaintext.into())?;
//! assert_eq!(cells, b"! Is it new?\n.O\n..O\nOOO\n");
//! # Ok::<(), life_io::Error>(())
//! ```

pub mod advice;
pub mod collection;
mod detect;
mod error;
mod foreign;
mod format;
mod formats;
pub mod image;
mod input;
pub mod library;
mod limits;
mod read;
mod reader;
pub mod report;
mod rule_folders;
pub mod search;
pub mod settings;
pub mod solve;
pub mod source;
mod store;
pub mod system;
mod text;
pub mod typed_path;
mod warning;
mod write;

pub use detect::Expect;
pub use error::Error;
pub use format::{FileType, Format};
pub use formats::apgcode::{cells_of_code, is_apgcode};
pub use formats::rle::is_rle;
pub use input::decompressed;
pub use reader::Reader;
pub use store::atomic::{check_writable, write_atomically};
pub use store::autosave::{AutosaveError, Autosaves, Unreadable, pack, unpack};
pub use store::unfinished::abandon_saves;
pub use write::{Loss, Refusal, SaveOptions, check_save, check_write, save, save_new_state, save_until, write};
