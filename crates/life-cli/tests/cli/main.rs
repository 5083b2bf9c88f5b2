//! Tests of the real binary, called as its users call it.

mod analysis;
mod batch;
mod convert;
mod examples;
mod help;
mod info;
#[cfg(unix)]
mod interrupt;
mod plain;
mod render;
mod run;
mod saving;
mod search;
mod settings;
#[cfg(unix)]
mod signals;
mod solve;
mod source;
mod states;
mod support;
mod transform;
#[cfg(target_os = "linux")]
mod ulimit;
#[cfg(unix)]
mod viewer;
