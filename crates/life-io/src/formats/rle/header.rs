//! Recognizes RLE, and parses its header line: `x = 3, y = 3, rule = B3/S23`.

use life_core::Rule;

use crate::text;

/// Whether the text is RLE, such as `bo$2bo$3o!`, for [`Reader::parse`](crate::Reader::parse) to read, and unlikely to be a name.
pub fn is_rle(text: &str) -> bool {
    let first_line = text::filled_lines(text).find(|line| !line.starts_with('#'));
    let in_alphabet = |c: char| matches!(c, '0'..='9' | '.' | 'A'..='X' | 'p'..='y' | '$');
    let has_states =
        |line: &str| line.strip_suffix('!').is_some_and(|runs| runs.contains('$') && runs.chars().all(in_alphabet));
    first_line.is_some_and(|line| {
        Header::parse(line).is_some() || has_states(line) || is_data(line) && text.contains(['$', '!'])
    })
}

/// Whether a line is run-length data, where no header says that it must be. A row of a picture, such as `0o0` or
/// `011`, is not.
pub(crate) fn is_data(line: &str) -> bool {
    let (runs, rest) = text::split_while(line, |c| c.is_ascii_digit() || "boBO$ ".contains(c));
    let has_count = runs.contains(|c: char| matches!(c, '1'..='9'));
    let has_cells = runs.contains(['b', 'o', 'B', 'O']) || has_count && runs.contains('$') || line == "!";
    let is_marked = has_count || runs.contains('$') || rest == "!";
    (rest.is_empty() || rest.starts_with('!')) && has_cells && is_marked
}

/// The parts of a header, as slices of its line.
pub(crate) struct Header<'a> {
    /// The width and height, if they are sensible. They are hints, and often wrong.
    pub(super) size: Option<(u64, u64)>,
    pub(super) rule: Option<&'a str>,
    /// Whether the line has other fields, or a remark.
    pub(super) has_extras: bool,
    /// The rest of the line, where a chat has joined the data onto it.
    pub(super) rest: &'a str,
}

impl<'a> Header<'a> {
    /// The header on this line. A sentence that merely begins like one is none.
    pub(crate) fn parse(line: &'a str) -> Option<Self> {
        let (width, rest) = number("x", without_markup(line))?;
        let (height, mut rest) = number("y", rest)?;
        let (mut rule, mut has_stray_rule) = (None, false);
        let mut has_extras = false;
        while let Some((key, value)) = field(rest) {
            let is_rule = ["rule", "rules", "r"].iter().any(|name| key.eq_ignore_ascii_case(name));
            let (value, after) = if is_rule { split_rule(value) } else { split_word(value) };
            rule = rule.or(is_rule.then_some(value));
            has_extras |= !is_rule;
            has_stray_rule |= !is_rule && value.contains('/') && value.parse::<Rule>().is_ok();
            rest = after;
        }
        let rest = skip_separators(rest);
        let has_remark = rest.starts_with(['(', '#']);
        has_extras |= has_remark;
        let rest = if has_remark { &rest[rest.len()..] } else { rest };
        let is_header = rule.is_some() || !has_stray_rule && (rest.is_empty() || is_data(rest));
        is_header.then_some(Self { size: width.parse().ok().zip(height.parse().ok()), rule, has_extras, rest })
    }

    /// Whether the line was meant as a header. Data may begin with `x` too, but then no blank or `=` follows.
    /// A line that gives a rule counts too: to skip it as a title would be to run the pattern under another.
    pub(crate) fn is_attempted(line: &str) -> bool {
        let mut keys = line.match_indices('=').map(|(end, _)| line[..end].trim_end());
        keys.any(|key| key.eq_ignore_ascii_case("x") || text::before("rule", key).is_some())
    }
}

/// The line without what a forum, a chat or an email puts before it.
pub(super) fn without_markup(line: &str) -> &str {
    let line = line.trim_start_matches(|character: char| character.is_whitespace() || "`>".contains(character));
    if line.starts_with(['#', '!']) {
        return line;
    }
    let after_tag = line.match_indices('[').find_map(|(start, _)| text::after("[code]", &line[start..]));
    after_tag.or_else(|| text::after("Code: Select all", line)).unwrap_or(line).trim_start()
}

/// The key of a `key = value` at the start of the text, and all that follows the `=`.
fn field(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text::split_while(skip_separators(text), |character| character.is_ascii_alphabetic());
    let rest = rest.trim_start();
    // Golly does without the `=` after `rule`.
    let value =
        rest.strip_prefix('=').or_else(|| key.eq_ignore_ascii_case("rule").then(|| rest.trim_start_matches(':')));
    Some((key, value?.trim_start())).filter(|_| !key.is_empty())
}

fn number<'a>(name: &str, text: &'a str) -> Option<(&'a str, &'a str)> {
    let (_, value) = field(text).filter(|(key, _)| key.eq_ignore_ascii_case(name))?;
    Some(text::split_while(value, |c| c.is_ascii_digit() || c == '-')).filter(|(digits, _)| !digits.is_empty())
}

/// A rule may hold blanks and commas, so it runs up to the next field, a remark, the data or the end of the line.
/// Neither `Ben's rule` nor `Snowflakes (MCell)` is cut short.
fn split_rule(text: &str) -> (&str, &str) {
    let up_to = |rest| text::split_at_part(text, rest).0;
    let mut rest = text;
    loop {
        let after = split_word(rest).1;
        rest = skip_separators(after);
        let is_field = field(rest).is_some_and(|(key, _)| rest[key.len()..].trim_start().starts_with('='));
        let ends_name = || rest.split_once(')').is_some_and(|(_, tail)| up_to(tail).parse::<Rule>().is_ok());
        let is_remark = rest.starts_with('#') || rest.starts_with('(') && !ends_name();
        if rest.is_empty() || is_field || is_remark || is_runs(split_word(rest).0) {
            return (up_to(after), after);
        }
    }
}

fn is_runs(word: &str) -> bool {
    word.contains(['$', '!'])
}

fn split_word(text: &str) -> (&str, &str) {
    text::split_while(text, |character| !is_separator(character))
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(is_separator)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}
