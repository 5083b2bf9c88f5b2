//! Tests of the whole viewer but its shell: input goes in, and cells and screens come out.

mod camera;
mod collection;
mod colors;
mod contrast;
mod editing;
mod files;
mod gallery;
pub mod host;
mod info;
mod labels;
mod looking;
mod pixels;
mod rig;
mod safety;
mod screens;
mod solving;
mod states;
mod time_travel;
mod tuning;
