//! Finds the rule that a comment or a title gives, as in `!Rule: B36/S23`, where the format has no field for it.

use life_core::{About, Rule};

use super::{Reading, coordinates};
use crate::error::{Cause, Fault};
use crate::{limits, text};

/// A value of more words than this is a sentence, unless it is a known name.
const MOST_WORDS_IN_A_NAME: usize = 3;

/// Sets the rule, if a line of the text gives one. Lines that disagree are an error.
pub(crate) fn read(reading: &mut Reading) -> Result<(), Fault> {
    let mut first = None;
    for line in text::lines_with(reading.text(), *b"Rr/").filter(|line| line.len() <= limits::RULE_BYTES) {
        let Some((spelling, remark)) = given_by(line) else { continue };
        let earlier = reading.document.snapshot.rule.clone();
        match reading.set_rule(spelling) {
            // The rule that the user gave is the way past a comment that names none.
            Err(_) if reading.reader.assumed_rule.is_some() => continue,
            outcome => outcome?,
        }
        match first {
            Some(first) if earlier != reading.document.snapshot.rule => {
                return Err(reading.fault(spelling, Cause::SecondRule(reading.line_of(first))));
            }
            Some(_) => {}
            None => {
                first = Some(line);
                reading.rule_note = remark.is_empty().then_some(line);
            }
        }
    }
    Ok(())
}

/// A rule other than Conway's that the notes spell out in passing.
pub(super) fn mentioned(about: &About) -> Option<String> {
    let notes = about.name.iter().chain(&about.comments).filter(|note| note.contains('/'));
    let mut words = notes.flat_map(|note| note.split([' ', '(', ')', '=', '"'])).map(without_punctuation);
    let is_other = |word: &&str| is_birth_and_survival(word) && word.parse() != Ok(Rule::LIFE);
    words.find(is_other).map(str::to_owned)
}

/// The spelling of the rule that a line gives, and the remark that follows it.
pub(super) fn given_by(line: &str) -> Option<(&str, &str)> {
    let line = without_punctuation(line.trim_start_matches('"'));
    // `#R 5 5` is an old way to give a corner.
    if let Some(value) = text::tagged("#R", line).filter(|value| coordinates::pair(value).is_err()) {
        return split_value(value, 1);
    }
    let untagged = ["#C", "#D"].iter().find_map(|tag| text::tagged(tag, line)).unwrap_or(line);
    let note = untagged.trim_start_matches(['#', '!', '%', ';', '/', ' ', '\t']);
    let Some(rest) = ["rulestring", "rules", "rule"].iter().find_map(|label| text::after(label, note)) else {
        let joined_to_tag = text::after("#R", line).filter(|value| is_notation(value));
        return joined_to_tag.or(is_birth_and_survival(note).then_some(note)).map(|spelling| (spelling, ""));
    };
    // A spreadsheet puts the label and the rule in two columns.
    let (spelling, remark) = match rest.trim_start().strip_prefix([':', '=', ',', ';']) {
        Some(value) => split_value(value.trim_start_matches([' ', '\t', '"']), MOST_WORDS_IN_A_NAME)?,
        None if rest.starts_with(char::is_whitespace) => {
            // `Rule B36/S23 has this too` is a sentence.
            split_value(rest.trim_start(), 1).filter(|(_, remark)| remark.is_empty() || remark.starts_with('('))?
        }
        None => return None,
    };
    let is_range = !remark.starts_with('(') && remark.split_whitespace().any(is_birth_and_survival);
    let is_prose = text::after("rules", note) == Some(rest) && spelling.parse::<Rule>().is_err();
    (!is_range && !is_prose).then_some((spelling, remark))
}

/// The rule and the remark in `HighLife`, `HighLife (B36/S23)` or `23/36 as usual`. There is none in `of thumb`.
/// A few words that name no known rule count too, so that they are refused, and not run as Conway's.
fn split_value(value: &str, most_words: usize) -> Option<(&str, &str)> {
    let (name, remark) = text::split_while(value, |character| character != '(');
    let name = name.trim_end();
    let (first_word, rest) = text::split_while(value, |character| !character.is_whitespace());
    let through_parentheses = value.find(')').map(|end| value.split_at(end + 1));
    if !remark.is_empty() && value.parse::<Rule>().is_ok() {
        // The parentheses are part of a name.
        Some((value, ""))
    } else if let Some((name, rest)) = through_parentheses.filter(|(name, _)| name.parse::<Rule>().is_ok()) {
        Some((name, rest.trim_start()))
    } else if name.parse::<Rule>().is_ok() {
        Some((name, remark))
    } else if first_word.contains('/') || is_notation(without_punctuation(first_word)) {
        Some((without_punctuation(first_word), rest))
    } else {
        (1..=most_words).contains(&name.split_whitespace().count()).then_some((name, remark))
    }
}

fn without_punctuation(text: &str) -> &str {
    text.trim_end_matches(['.', ',', ';', ':', '"', ' ', '\t'])
}

fn is_notation(word: &str) -> bool {
    word.len() <= limits::RULE_BYTES && word.contains(|c: char| c.is_ascii_digit()) && word.parse::<Rule>().is_ok()
}

/// Without its letters, `23/3` might be a date.
fn is_birth_and_survival(word: &str) -> bool {
    word.starts_with(['B', 'b']) && (word.contains("/S") || word.contains("/s")) && is_notation(word)
}
