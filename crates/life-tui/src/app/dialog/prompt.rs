//! A question answered with one line of text.

use crossterm::event::KeyEvent;
use life_core::{Bounds, Int};
use tui_input::Input;

use super::{Dialog, type_into};
use crate::Target;
use crate::app::App;
use crate::jobs::{Job, Opening, SceneJob, Source};
use crate::notice::Notice;
use crate::sim::Move;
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

enum Submitted {
    Done,
    /// The prompt stays open until a job has checked the answer.
    Pending,
}

impl App {
    pub(in crate::app) fn prompt(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::Prompt(Prompt { purpose, input: Input::default(), completions: Vec::new() }));
    }

    pub(super) fn on_prompt_key(&mut self, mut prompt: Prompt, key: KeyEvent, name: &str) {
        let wants_path = matches!(prompt.purpose, Purpose::Open | Purpose::Save(_) | Purpose::Export);
        match name {
            "Enter" => match self.submit(&prompt.purpose, prompt.input.value().trim()) {
                Ok(Submitted::Done) => return,
                Ok(Submitted::Pending) => {}
                Err(cause) => self.notice = Some(Notice::error(cause)),
            },
            "Tab" if wants_path => self.complete(&mut prompt),
            "Tab" if matches!(prompt.purpose, Purpose::Rule) => prompt.input = self.rule().to_string().into(),
            _ if type_into(&mut prompt.input, key, name) => prompt.completions.clear(),
            _ => {}
        }
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    /// The first Tab fills in what all the candidates share, and further ones go through them.
    fn complete(&mut self, prompt: &mut Prompt) {
        let typed = prompt.input.value();
        let next = prompt.completions.iter().position(|path| path == typed).map_or(0, |index| index + 1);
        match prompt.completions.get(next).or(prompt.completions.first()) {
            Some(path) => prompt.input = path.as_str().into(),
            None => self.await_job(Job::Complete(typed.into())),
        }
    }

    pub(in crate::app) fn on_completions(&mut self, paths: Vec<String>) {
        if let Some(Dialog::Prompt(prompt)) = &mut self.dialog {
            match paths.iter().map(String::as_str).reduce(shared_prefix) {
                Some(shared) => prompt.input = shared.into(),
                None => self.notice = Some(Notice::info("No file begins like that")),
            }
            prompt.completions = if paths.len() > 1 { paths } else { Vec::new() };
        }
        self.release_typeahead();
    }

    fn submit(&mut self, purpose: &Purpose, text: &str) -> Result<Submitted, String> {
        let target = if text.is_empty() { Target::Unnamed } else { Target::New(text.into()) };
        match purpose {
            Purpose::Export => self.write(SceneJob::Export {
                target,
                region: self.view.projection().visible(),
                theme: self.theme.unwrap_or_default(),
            }),
            _ if text.is_empty() => {}
            Purpose::Generation if text.starts_with(['+', '-']) => self.move_in_time(Move::JumpBy(signed(text)?)),
            Purpose::Generation => self.move_in_time(Move::JumpTo(signed(text)?)),
            Purpose::Coordinates => self.look_at(coordinates(text)?),
            Purpose::Rule => {
                self.await_job(Job::FindRule { text: text.into(), present: self.rule() });
                return Ok(Submitted::Pending);
            }
            Purpose::Open => self.load(Source::Typed(text.into()), text, Opening::Paused),
            Purpose::Save(selection) => self.write(SceneJob::Save { target, selection: selection.clone() }),
        }
        Ok(Submitted::Done)
    }
}

fn shared_prefix<'a>(first: &'a str, second: &'a str) -> &'a str {
    let shared = first.chars().zip(second.chars()).take_while(|(a, b)| a == b);
    &first[..shared.map(|(character, _)| character.len_utf8()).sum()]
}

fn signed(text: &str) -> Result<Int, String> {
    let magnitude = Int::parse_count(text.strip_prefix(['+', '-']).unwrap_or(text));
    magnitude
        .map(|count| if text.starts_with('-') { -count } else { count })
        .map_err(|error| format!("{text}: {error}"))
}

/// A comma separates the two numbers unless something else does, in which case it groups digits.
fn coordinates(text: &str) -> Result<Point, String> {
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
