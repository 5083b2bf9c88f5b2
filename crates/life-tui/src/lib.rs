//! The terminal viewer and editor of `life`.
//!
//! [`run`] shows a [`Session`](life_core::Session) until the user quits. The viewer touches no files itself: it asks a [`Host`].
//!
//! Inside, a key goes one way:
//!
//! ```text
//! shell ── event ──▶ app::update ── command ──▶ sim (one thread, owns the Universe) ── frame ──▶ app ──▶ render
//!                         └──────── job ──────▶ jobs (files and analysis, off-thread) ─ outcome ─▶ app
//! ```
//!
//! `keymap` names every action, and `view` says which cells are on screen. The app alone moves the camera.

mod app;
mod collection;
mod dropped;
mod gallery;
mod graphics;
mod host;
mod jobs;
mod keymap;
mod layout;
mod memory;
mod notes;
mod notice;
mod numbers;
mod ranking;
mod render;
mod rewind;
mod rules;
mod settings;
mod shell;
mod sim;
#[cfg(test)]
mod tests;
mod view;

pub use gallery::Gallery;
pub use host::{Host, HostError, LibraryEntry, Listing, Opened, Target};
pub use keymap::key_table;
pub use settings::{Graphics, Settings};
pub use shell::{Ending, run};
