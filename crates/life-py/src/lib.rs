//! The native part of the Python package `life`. It converts values and errors, and leaves the work to the libraries.
//!
//! The classes of answers, and whatever is shorter in Python, are in `python/life`.
#![cfg(feature = "python")]
#![allow(clippy::too_many_arguments, reason = "Python's keywords are the flags of the command line")]

mod answer;
mod arrays;
mod batch;
mod config;
mod error;
mod notes;
mod number;
mod open;
mod pattern;
mod picture;
mod rule;
mod search;
mod solve;
mod text;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _life {
    #[pymodule_export]
    use crate::{
        answer::library,
        batch::{Batch, census, identify},
        config::{_after_fork, configure},
        open::read,
        pattern::Pattern,
        picture::_picture_of_code,
        rule::Rule,
        search::{merge, search},
        solve::solve,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
