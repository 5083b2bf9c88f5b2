//! The commands. Each declares its own flags, and has a `run` that takes them.

pub mod analysis;
pub mod completions;
pub mod convert;
pub mod diff;
pub mod info;
pub mod library;
pub mod man;
mod plain;
pub mod plot;
pub mod render;
pub mod run;
pub mod search;
pub mod show;
pub mod solve;
pub mod transform;
mod view;
