//! The rule, and what only rules of more than two states have: a choice of pens, and History's trail.

use life_core::{Overlay, Rule};

use super::dialog::{Dialog, Picker};
use super::{App, Mode};
use crate::keymap::States;
use crate::notice::Notice;
use crate::sim::Edit;

impl App {
    /// The rule once the edits that have been sent are made, which keys typed ahead of the next frame must go by.
    pub fn rule(&self) -> Rule {
        self.in_flight.rule().unwrap_or(&self.frame.rule).clone()
    }

    pub(super) fn on_states(&mut self, action: States) {
        let rule = self.rule();
        let last_state = (rule.states() - 1) as u8;
        let pen_state = self.editor.pen_state();
        match action {
            States::ToggleHistory => self.toggle_history(),
            States::ClearTrail if rule.overlay().is_some() => self.send_edit(Edit::ClearTrail),
            States::ClearTrail if rule.is_life_like() => self.notify("There is no trail; T puts History on"),
            States::ClearTrail => self.notify("There is no trail under this rule"),
            _ if last_state == 1 => self.notify("This rule has only one live state; R changes the rule"),
            States::ChoosePen => self.dialog = Some(Dialog::Picker(Picker::pen_states(&rule, pen_state))),
            States::NextPen => self.set_pen_state(pen_state % last_state + 1),
            States::PreviousPen => self.set_pen_state(if pen_state > 1 { pen_state - 1 } else { last_state }),
        }
    }

    pub(super) fn set_pen_state(&mut self, state: u8) {
        self.editor.set_pen_state(state, &self.rule());
        if !matches!(self.editor.mode(), Mode::Editing { .. }) {
            self.set_editing(true);
        }
    }

    /// Takes the answer to the prompt for a rule, which stays open for mending if there is no such rule.
    pub(super) fn on_rule_found(&mut self, found: Result<Rule, String>) {
        match found {
            Ok(rule) => {
                self.dialog = None;
                self.set_running(false);
                self.send_edit(Edit::SetRule(rule));
            }
            Err(cause) => match &mut self.dialog {
                Some(Dialog::Prompt(prompt)) if !prompt.completions.is_empty() && prompt.chosen().is_none() => {
                    prompt.choose(1);
                    self.notify("That is the best match; Enter takes it");
                }
                _ => self.notice = Some(Notice::error(cause)),
            },
        }
        self.release_typeahead();
    }

    /// A run goes on, since the live cells are the same either way.
    fn toggle_history(&mut self) {
        let (overlay, news) = match self.rule().overlay() {
            None => (Some(Overlay::History), "History is on: cells leave a trail. X clears it, and T turns it off"),
            Some(_) => (None, "History is off"),
        };
        match self.rule().with_overlay(overlay) {
            Ok(rule) => {
                self.notify(news);
                self.send_edit(Edit::SetRule(rule));
            }
            Err(error) => self.notice = Some(Notice::error(format!("No History here: {error}"))),
        }
    }
}
