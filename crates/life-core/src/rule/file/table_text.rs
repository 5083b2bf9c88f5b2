//! Reads the `@TABLE` section.

use ahash::AHashMap;

use super::error::{Cause, Excerpt, RuleFileError, state, state_count};
use super::ring::Ring;
use super::table::{ListId, StateList, Table, Transition};
use super::text::Section;

const MAX_TRANSITIONS: usize = 250_000;
const MAX_VARIABLES: usize = 50_000;

pub(super) fn parse(section: &Section) -> Result<Table, RuleFileError> {
    let (settings, body): (Vec<_>, Vec<_>) =
        section.lines_without_comments().partition(|(_, text)| as_setting(text).is_some());
    let body_line = body.first().map_or(section.line, |&(line, _)| line);
    let setting = |key, example| find_setting(&settings, key)?.ok_or(Cause::Missing(example).at(body_line));

    let (line, value) = setting("n_states", "n_states:4")?;
    let states = state_count(value).map_err(|cause| cause.at(line))?;
    let (line, value) = setting("neighborhood", "neighborhood:Moore")?;
    let ring = Ring::parse(value).map_err(|cause| cause.at(line))?;
    let (line, value) = setting("symmetries", "symmetries:rotate4")?;
    let symmetry = ring.parse_symmetry(value).map_err(|cause| cause.at(line))?;

    let single = |state| {
        let mut list = StateList::default();
        list.add(state as u8);
        list
    };
    let lists = (0..states).map(single).collect();
    let table = Table { states, ring, symmetry, lists, transitions: Vec::new() };
    let mut reader = Reader { table, variables: AHashMap::new() };
    let mut transition_lines = Vec::new();
    for (line, text) in body {
        reader.read_line(text).map_err(|cause| cause.at(line))?;
        transition_lines.resize(reader.table.transitions.len(), line);
    }
    if let Some((index, 1..)) = reader.table.first_match(0..transition_lines.len(), &reader.table.cells(&|_, _| 0)) {
        return Err(Cause::FillsEmptySpace.at(transition_lines[index]));
    }
    Ok(reader.table)
}

/// The key, in its usual spelling, and the value of a line like `n_states:4`.
fn as_setting(text: &str) -> Option<(&'static str, &str)> {
    let (key, value) = text.split_once([':', '='])?;
    let key = match key.trim_end().to_ascii_lowercase().as_str() {
        "n_states" => "n_states",
        "neighborhood" | "neighbourhood" => "neighborhood",
        "symmetries" => "symmetries",
        _ => return None,
    };
    Some((key, value.trim_start()))
}

/// The line and value of the setting. It holds for the whole table, so a second value would mislead.
fn find_setting<'a>(lines: &[(usize, &'a str)], key: &'static str) -> Result<Option<(usize, &'a str)>, RuleFileError> {
    let mut found = lines.iter().filter_map(|&(line, text)| {
        let (name, value) = as_setting(text)?;
        (name == key).then_some((line, value))
    });
    let Some((line, value)) = found.next() else { return Ok(None) };
    match found.find(|&(_, other)| other != value) {
        Some((line, _)) => Err(Cause::Repeated(key).at(line)),
        None => Ok(Some((line, value))),
    }
}

struct Reader<'a> {
    table: Table,
    /// The latest definition of each name.
    variables: AHashMap<&'a str, ListId>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, text: &'a str) -> Result<(), Cause> {
        match text.split_once(char::is_whitespace) {
            Some((word, definition)) if word.eq_ignore_ascii_case("var") => self.define(definition),
            _ if text.contains('{') => Err(Cause::unexpected(text, "a set only in a line like \"var a={1,2}\"")),
            _ if text.contains(':') => Err(Cause::unexpected(text, "n_states, neighborhood or symmetries before ':'")),
            _ => self.add_transition(text),
        }
    }

    fn define(&mut self, definition: &'a str) -> Result<(), Cause> {
        let mut words = split(definition, &['=', '{', ',', '}']);
        let name = words.next();
        let mut list = StateList::default();
        for word in words {
            self.table.list(self.look_up(word)?).in_order.iter().for_each(|&state| list.add(state));
        }
        let Some(name) = name.filter(|_| !list.in_order.is_empty()) else {
            return Err(Cause::unexpected(definition, "a name and its states, as in \"var a={1,2}\""));
        };
        if self.table.lists.len() == usize::from(self.table.states) + MAX_VARIABLES {
            return Err(Cause::TooMany { things: "variables", limit: MAX_VARIABLES });
        }
        self.variables.insert(name, self.table.lists.len() as ListId);
        self.table.lists.push(list);
        Ok(())
    }

    fn look_up(&self, word: &str) -> Result<ListId, Cause> {
        if let Some(&variable) = self.variables.get(word) {
            return Ok(variable);
        }
        // Golly stops at a state's last digit, so published tables have slips such as `{1,2]`.
        let digits = word.trim_end_matches(|c: char| c.is_ascii_punctuation());
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Cause::UnknownVariable(Excerpt::of(word)));
        }
        Ok(state(digits, self.table.states)?.into())
    }

    fn add_transition(&mut self, text: &str) -> Result<(), Cause> {
        if self.table.transitions.len() == MAX_TRANSITIONS {
            return Err(Cause::TooMany { things: "transitions", limit: MAX_TRANSITIONS });
        }
        let words = self.entries(text)?;
        let mut lists = words.iter().map(|word| self.look_up(word)).collect::<Result<Vec<_>, _>>()?;

        let is_variable = |list: ListId| list >= self.table.states.into();
        let is_bound = |list: ListId| is_variable(list) && lists.iter().filter(|&&other| other == list).count() > 1;
        let mut bound: Vec<(&str, ListId)> = words.iter().copied().zip(lists.iter().copied()).collect();
        bound.retain(|&(_, list)| is_bound(list));
        bound.sort_unstable();
        bound.dedup();
        let bound: Vec<ListId> = bound.into_iter().map(|(_, list)| list).collect();

        let written = lists.pop().expect("a transition has entries");
        let output = match self.table.list(written).in_order[..] {
            [state] => state.into(),
            _ if bound.contains(&written) => written,
            _ => return Err(Cause::UnboundOutput(Excerpt::of(words[lists.len()]))),
        };
        self.table.transitions.push(Transition { inputs: lists, output, bound });
        Ok(())
    }

    /// The inputs and the new state. Whatever follows them means nothing.
    fn entries<'t>(&self, text: &'t str) -> Result<Vec<&'t str>, Cause> {
        let expected = self.table.ring.inputs().len() + 1;
        let mut words: Vec<&str> = split(text, &[',']).take(expected).collect();
        let may_be_digits = self.table.states <= 10 && self.variables.is_empty() && !text.contains(',');
        if may_be_digits && text.starts_with(|c: char| c.is_ascii_digit()) {
            words = text.matches(|c: char| !c.is_whitespace()).take(expected).collect();
        }
        if words.len() == expected { Ok(words) } else { Err(Cause::Entries { found: words.len(), expected }) }
    }
}

/// The words between blanks and `separators`.
fn split<'t>(text: &'t str, separators: &[char]) -> impl Iterator<Item = &'t str> {
    text.split(|c: char| c.is_whitespace() || separators.contains(&c)).filter(|word| !word.is_empty())
}
