//! The `#` tags of Life 1.05, which people also put above lists and pictures.

use super::{Reading, coordinates};
use crate::error::{Cause, Fault};
use crate::warning::Concern;
use crate::{limits, rule_folders, text};

/// Takes in a line such as `#R 23/3` or `#D a comment`, and says whether it had a known tag.
///
/// `#N` gives the name, as in RLE.
pub(super) fn read(reading: &mut Reading, line: &str) -> Result<bool, Fault> {
    if let Some(value) = text::after("#R", line) {
        return read_rule(reading, line, value.trim());
    }
    if let Some(name) = text::tagged("#N", line) {
        reading.set_name(name);
    } else if let Some(author) = text::tagged("#O", line) {
        reading.set_author(author);
    } else if text::tagged("#D", line).or_else(|| text::tagged("#C", line)).is_some() {
        reading.add_labeled_comment(&line["#D".len()..]);
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// Takes the rule from `#R 23/3`, `#RB3/S23` or `#R 23/3 as usual`, and says whether there was one.
/// `#R 5 5` is an old way to give a corner, and `#R pentomino` a title.
fn read_rule(reading: &mut Reading, line: &str, value: &str) -> Result<bool, Fault> {
    if value.is_empty() || value.len() > limits::RULE_BYTES || coordinates::pair(value).is_ok() {
        return Ok(false);
    }
    let is_tag = text::tagged("#R", line).is_some();
    let (first_word, rest) = text::split_while(value, |character| !character.is_whitespace());
    let resolve = |spelling| rule_folders::resolve(spelling, &reading.reader.rule_folders);
    let rule = match resolve(value) {
        Ok(rule) => Some(rule),
        Err(cause @ Cause::InRuleFile { .. }) => return Err(reading.fault(value, cause)),
        Err(cause) if is_tag && rest.is_empty() && value.contains('/') => return Err(reading.fault(value, cause)),
        Err(_) => resolve(first_word).ok().filter(|_| first_word.contains('/')),
    };
    let is_rule = rule.is_some();
    match rule {
        Some(rule) => reading.document.snapshot.rule = rule,
        None if is_tag => reading.warn(Concern::NoRuleInTag),
        None => {}
    }
    Ok(is_rule)
}
