//! The terminal viewer and editor of `life`.
//!
//! [`run`] shows a [`Session`] until the user quits. The viewer touches no files itself: it asks a [`Host`].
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
mod rules;
mod scene;
mod settings;
mod shell;
mod sim;
#[cfg(test)]
mod tests;
mod view;

pub use host::{Autosave, CollectionEntry, Host, HostError, LibraryEntry, Listing, Opened, Target};
pub use life_core::Snapshot;
pub use scene::{About, Scene, Session};
pub use settings::{Graphics, Settings};
pub use shell::{Ending, run};
pub use view::Camera;
