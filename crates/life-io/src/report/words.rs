//! The phrases and layout that answers share as text.

use life_core::Bounds;

/// Bounds in words.
pub fn extent(bounds @ Bounds { left, right, bottom, top }: &Bounds) -> String {
    format!("{}x{} at x {left}..{right}, y {bottom}..{top}", bounds.width(), bounds.height())
}

/// A line for each fact that is known, with the labels in one column.
pub fn labeled<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Vec<String> {
    facts.into_iter().filter_map(|(label, fact)| Some(format!("{label:<12}{}", fact?))).collect()
}
