//! A question answered with one line of text.

use std::path::is_separator;

use life_core::{Bounds, Int, Rule};
use tui_input::{Input, InputRequest};

use crate::ranking::{Keywords, Ranker, Tier};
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
            Self::Rule => ("Rule", "B36/S23, B3/S23:T40,30, 345/2/4, a name like Star Wars, or a rule file"),
            Self::Open => ("Open", "a file, folder, name or apgcode; Tab completes"),
            Self::Save(None) => ("Save as", "a path: .rle, .mc, .cells, .gz; Tab completes"),
            Self::Save(Some(_)) => ("Save the selection as", "a path: .rle, .mc, .cells; Tab completes"),
            Self::Export => ("Export the view as", "a .png path, or nothing for a new name"),
        }
    }
}

/// An answer that Tab can fill in.
pub struct Completion {
    pub text: String,
    /// How it is listed.
    pub label: String,
}

pub struct Prompt {
    pub purpose: Purpose,
    pub input: Input,
    /// The paths that the last Tab found, if there were several; or the rules whose names match what was typed.
    pub completions: Vec<Completion>,
}

impl Prompt {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, input: Input::default(), completions: Vec::new() }
    }

    pub fn edit(&mut self, request: InputRequest) {
        if self.input.handle(request).is_some_and(|change| change.value) {
            self.completions = match self.purpose {
                Purpose::Rule => named_rules(self.input.value()),
                _ => Vec::new(),
            };
        }
    }

    /// Fills in what all the paths share.
    pub fn set_completions(&mut self, paths: Vec<String>) {
        if let Some(shared) = paths.iter().map(String::as_str).reduce(shared_prefix) {
            self.input = shared.into();
        }
        let by_file_name = |text: String| {
            let label = text.split_inclusive(is_separator).next_back().unwrap_or_default().to_owned();
            Completion { text, label }
        };
        self.completions = if paths.len() > 1 { paths.into_iter().map(by_file_name).collect() } else { Vec::new() };
    }

    /// Which of the completions is filled in.
    pub fn chosen(&self) -> Option<usize> {
        self.completions.iter().position(|completion| completion.text == self.input.value())
    }

    /// Fills in the completion so many `rows` further down, going round at the ends.
    pub fn choose(&mut self, rows: isize) {
        let index = self.chosen().map_or(rows.min(0), |chosen| chosen as isize + rows);
        if let Some(index) = index.checked_rem_euclid(self.completions.len() as isize) {
            self.input = self.completions[index as usize].text.as_str().into();
        }
    }
}

/// The rules that have the words of `query` in their name or spelling, the best first.
fn named_rules(query: &str) -> Vec<Completion> {
    if query.trim().is_empty() {
        return Vec::new();
    }
    let mut ranker = Ranker::new(query);
    let rank = |&(name, spelling): &(&'static str, &'static str)| {
        let (tier, score) = ranker.rank(name, &Keywords::of(&[name, &name.replace(' ', ""), spelling]))?;
        (tier != Tier::LettersInLabel).then_some((tier, score, name.len(), name, spelling))
    };
    let mut ranked: Vec<_> = Rule::names().iter().filter_map(rank).collect();
    ranked.sort_unstable();
    let completion = |(.., name, spelling): (_, _, _, &str, &str)| {
        let is_ambiguous = Rule::names().iter().filter(|(other, _)| *other == name).count() > 1;
        Completion {
            text: if is_ambiguous { spelling } else { name }.to_owned(),
            label: format!("{name:30} {spelling}"),
        }
    };
    ranked.into_iter().map(completion).collect()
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
