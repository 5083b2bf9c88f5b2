//! Answers as JSON, which the command line prints and scripts read. Each file has the structs of one topic.

use life_core::{Bounds, Int};
use serde::Serialize;
pub use serde_json::Number;

/// A JSON number with all of its digits.
pub fn number(value: &Int) -> Number {
    value.to_string().parse().expect("a decimal integer is a JSON number")
}

/// A rectangle of cells, with its edges included.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct JsonBounds {
    /// The least x.
    pub left: Number,
    /// The greatest x.
    pub right: Number,
    /// The least y.
    pub bottom: Number,
    /// The greatest y.
    pub top: Number,
}

impl From<&Bounds> for JsonBounds {
    fn from(Bounds { left, right, bottom, top }: &Bounds) -> Self {
        Self { left: number(left), right: number(right), bottom: number(bottom), top: number(top) }
    }
}
