//! Gives a [`Reading`] the rule that its text names: a built-in one, one enclosed in the text, or one in a folder.

use std::borrow::Cow;

use life_core::Rule;

use super::Reading;
use crate::error::{Cause, Fault};
use crate::text::{self, Excerpt};
use crate::warning::Concern;
use crate::{limits, rule_folders};

/// A rule file that stands in a pattern's file.
pub(super) struct Enclosed<'a> {
    pub(super) text: Cow<'a, str>,
    /// The text being read, from the line on which the rule file begins.
    pub(super) place: &'a str,
}

impl Reading<'_> {
    /// Sets the rule that `spelling` stands for. An empty spelling changes nothing.
    pub(super) fn set_rule(&mut self, spelling: &str) -> Result<(), Fault> {
        self.set_rule_or_enclosed(spelling, None)
    }

    /// As [`set_rule`](Self::set_rule), but a rule file of that name in the text itself comes first.
    pub(super) fn set_rule_or_enclosed(&mut self, spelling: &str, enclosed: Option<Enclosed>) -> Result<(), Fault> {
        if spelling.len() > limits::RULE_BYTES {
            return Err(self.unexpected(spelling, "a rule such as B3/S23"));
        }
        if spelling.is_empty() {
            return Ok(());
        }
        self.has_rule = true;
        let (name, suffix) = text::split_while(spelling, |character| character != ':');
        let enclosed_name = enclosed.as_ref().and_then(|file| file.text.split_whitespace().nth(1));
        let is_listed_alike = |found| Rule::listed_name(found).is_some_and(|it| Rule::listed_name(name) == Some(it));
        let is_meant = |found| found == name.trim() || is_listed_alike(found);
        if let Some(file) = enclosed.as_ref().filter(|_| enclosed_name.is_some_and(is_meant)) {
            let grid = format!("Life{suffix}").parse::<Rule>().map_err(|error| self.fault(suffix, error))?.grid();
            self.document.snapshot.rule = self.enclosed_rule(file)?.with_grid(grid);
            return Ok(());
        }
        self.document.snapshot.rule = match (rule_folders::resolve(spelling, &self.reader.rule_folders), enclosed_name)
        {
            (Ok(rule), _) => rule,
            (Err(Cause::NoRuleFile { .. }), _) if self.reader.assumed_rule.is_some() => {
                self.warn(Concern::RuleAssumed(name.to_owned()));
                self.document.snapshot.rule.with_grid(Rule::file_name(spelling).and_then(|(_, grid)| grid))
            }
            (Err(Cause::NoRuleFile { .. }), Some(found)) => {
                let cause = Cause::OtherRuleEnclosed { wanted: Excerpt::of(name), found: Excerpt::of(found) };
                return Err(self.fault(spelling, cause));
            }
            (Err(cause), _) => return Err(self.fault(spelling, cause)),
        };
        Ok(())
    }

    fn enclosed_rule(&self, file: &Enclosed) -> Result<Rule, Fault> {
        Rule::from_rule_file(&file.text).map_err(|error| {
            let line = text::lines(file.place).nth(error.line() - 1).unwrap_or(file.place);
            self.fault(line, Cause::InEnclosedRuleFile(error))
        })
    }
}
