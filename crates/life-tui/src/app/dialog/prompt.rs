//! A question answered with one line of text.

use life_core::{Bounds, Int};
use tui_input::{Input, InputRequest};

use crate::view::Point;

pub enum Purpose {
    Generation,
    Coordinates,
    Rule,
    Open,
    /// The selection, or else everything.
    Save(Option<Bounds>),
    Export,
}

impl Purpose {
    /// The question, and examples of an answer.
    pub fn wording(&self) -> (&'static str, &'static str) {
        match self {
            Self::Generation => ("Go to generation", "1000, 1e6, 2^20, or from here +500, -30"),
            Self::Coordinates => ("Go to coordinates", "x y, such as 120 -45 or -1e14 0"),
            Self::Rule => ("Rule", "B36/S23, B3/S23:T40,30, 345/2/4, WireWorld, or a rule file's name"),
            Self::Open => ("Open", "a file, folder, name or apgcode; Tab completes"),
            Self::Save(None) => ("Save as", "a path: .rle, .mc, .cells, .gz; Tab completes"),
            Self::Save(Some(_)) => ("Save the selection as", "a path: .rle, .mc, .cells; Tab completes"),
            Self::Export => ("Export the view as", "a .png path, or nothing for a new name"),
        }
    }
}

pub struct Prompt {
    pub purpose: Purpose,
    pub input: Input,
    /// The paths that the last Tab found, if there were several.
    pub completions: Vec<String>,
}

impl Prompt {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, input: Input::default(), completions: Vec::new() }
    }

    pub fn edit(&mut self, request: InputRequest) {
        if self.input.handle(request).is_some_and(|change| change.value) {
            self.completions.clear();
        }
    }

    /// Fills in what all the paths share.
    pub fn set_completions(&mut self, paths: Vec<String>) {
        if let Some(shared) = paths.iter().map(String::as_str).reduce(shared_prefix) {
            self.input = shared.into();
        }
        self.completions = if paths.len() > 1 { paths } else { Vec::new() };
    }

    /// Fills in the next of the completions. Returns whether there are any.
    pub fn next_completion(&mut self) -> bool {
        let next = self.completions.iter().position(|path| path == self.input.value()).map_or(0, |index| index + 1);
        if let Some(path) = self.completions.get(next).or(self.completions.first()) {
            self.input = path.as_str().into();
        }
        !self.completions.is_empty()
    }
}

fn shared_prefix<'a>(first: &'a str, second: &'a str) -> &'a str {
    let shared = first.chars().zip(second.chars()).take_while(|(a, b)| a == b);
    &first[..shared.map(|(character, _)| character.len_utf8()).sum()]
}

pub fn signed(text: &str) -> Result<Int, String> {
    Int::parse_signed_count(text).map_err(|error| format!("{text}: {error}"))
}

/// A comma separates the two numbers unless something else does, in which case it groups digits.
pub fn coordinates(text: &str) -> Result<Point, String> {
    let text = text.trim_matches(['(', ')', ' ']);
    let words = text.split([' ', ';']).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    let words: Vec<&str> = if text.contains([' ', ';']) { words.collect() } else { text.split(',').collect() };
    match words[..] {
        [x, y] => Ok(Point::new(signed(x)?, signed(y)?)),
        _ => Err("expected x and y, such as 120 -45".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coordinates_are_read_as_people_type_them() {
        for text in ["1000 -20", "1000,-20", "(1000, -20)", "1e3;-20", "+1,000 , -20"] {
            assert_eq!(coordinates(text), Ok(Point::new(1000, -20)), "{text}");
        }
        for text in ["5", "1,000,20", "1 2 3", "x y", "--1 2"] {
            assert!(coordinates(text).is_err(), "{text}");
        }
    }
}
