//! A short list narrowed by a search: the palette, the autosaves and the pens.

use std::path::PathBuf;

use crossterm::event::KeyEvent;
use life_core::Rule;

use super::{Dialog, Search};
use crate::Autosave;
use crate::app::App;
use crate::jobs::{Opening, Source};
use crate::keymap::{Action, SECTIONS};
use crate::numbers::{ago, brief};
use crate::ranking::{Keywords, Ranker};
use crate::rules::state_label;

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

    pub fn autosaves(autosaves: Vec<Autosave>) -> Self {
        let items = autosaves.into_iter().map(|Autosave { path, title, generation, population, age }| {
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

impl App {
    pub(in crate::app) fn show_picker(&mut self, picker: Picker) {
        self.dialog = Some(Dialog::Picker(picker));
        self.release_typeahead();
    }

    pub(super) fn on_picker_key(&mut self, mut picker: Picker, key: KeyEvent, name: &str) {
        let chosen = picker.search.selection().filter(|_| name == "Enter");
        match chosen.map(|index| &picker.items[index].choice) {
            Some(Choice::Action(action)) => self.act(*action),
            Some(Choice::Autosave(path)) => self.load(Source::Autosave(path.clone()), "the autosave", Opening::Paused),
            Some(Choice::PenState(state)) => self.set_pen_state(*state),
            None => {
                if picker.search.take_key(key, name) {
                    picker.rank();
                }
                self.dialog = Some(Dialog::Picker(picker));
            }
        }
    }
}
