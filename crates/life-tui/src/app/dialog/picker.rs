//! A short list narrowed by a search: the palette, the autosaves and the pens.

use std::path::PathBuf;

use life_core::{ListedSession, Rule};

use super::key::Key;
use super::search::Search;
use crate::keymap::{Action, SECTIONS};
use crate::numbers::{ago, brief};
use crate::ranking::{Keywords, Ranker};
use crate::rules::state_label;

#[derive(Clone)]
pub enum Choice {
    Action(Action),
    Autosave(PathBuf),
    PenState(u8),
}

pub struct Item {
    pub label: String,
    /// Shown beside the label.
    pub detail: String,
    keywords: Keywords,
    pub choice: Choice,
}

pub struct Picker {
    pub title: &'static str,
    /// What Enter does.
    pub verb: &'static str,
    pub items: Vec<Item>,
    pub search: Search,
}

impl Picker {
    pub fn palette() -> Self {
        let bindings = SECTIONS.iter().flat_map(|section| section.bindings.iter().map(move |row| (section, row)));
        let items = bindings.map(|(section, binding)| Item {
            label: binding.label.into(),
            detail: format!("{:22} {:>13}", section.title, binding.keys.join(" ")),
            keywords: Keywords::of(&[binding.label, section.title]),
            choice: Choice::Action(binding.action),
        });
        Self::new("Actions", "do it", items)
    }

    pub fn autosaves(autosaves: Vec<ListedSession>) -> Self {
        let items = autosaves.into_iter().map(|ListedSession { path, title, generation, population, age }| {
            let label = title.unwrap_or("untitled".into());
            let detail = format!("generation {}, {} cells, {}", brief(&generation), brief(&population), ago(age));
            Item { keywords: Keywords::of(&[&label, &detail]), label, detail, choice: Choice::Autosave(path) }
        });
        Self::new("Autosaves", "open", items)
    }

    pub fn pen_states(rule: &Rule, present: u8) -> Self {
        let items = (1..=(rule.states() - 1) as u8).map(|state| Item {
            label: state_label(rule, state),
            detail: String::new(),
            keywords: Keywords::of(&[]),
            choice: Choice::PenState(state),
        });
        let mut picker = Self::new("Pen", "draw with it", items);
        picker.search.select(usize::from(present) - 1);
        picker
    }

    pub fn choice(&self) -> Option<Choice> {
        self.search.selection().map(|index| self.items[index].choice.clone())
    }

    pub fn take_key(&mut self, key: Key) {
        if self.search.take_key(key) {
            self.rank();
        }
    }

    fn new(title: &'static str, verb: &'static str, items: impl Iterator<Item = Item>) -> Self {
        let mut picker = Self { title, verb, items: items.collect(), search: Search::default() };
        picker.rank();
        picker
    }

    fn rank(&mut self) {
        let mut ranker = Ranker::new(self.search.query.value());
        self.search.set_ranks(self.items.iter().map(|item| ranker.rank(&item.label, &item.keywords)));
    }
}
