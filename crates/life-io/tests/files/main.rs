//! Tests reading and writing through the public interface.

mod apgcode;
mod dblife;
mod gallery;
mod grid;
mod life10x;
mod limits;
mod macrocell;
mod mcell;
mod partial;
mod picture;
mod plaintext;
mod properties;
mod rle;
mod rule_files;
mod rule_notes;
mod saving;
mod shipped;
mod state;
mod states;
mod streams;
mod support;
