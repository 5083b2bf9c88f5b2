//! Cuts text into lines, and finds places in it.

use std::fmt;

/// The lines of a text, whichever of LF, CRLF and CR ends each. They are slices of the text, without their ends.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        (!text.is_empty()).then(|| {
            let line;
            (line, text) = split_line(text);
            line
        })
    })
}

/// The trimmed lines that hold something other than blanks or a code fence.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).map(str::trim).filter(|line| !line.is_empty() && !is_fence(line))
}

/// The trimmed lines that hold one of these ASCII characters. Lines without any are passed at the speed of memory.
pub(crate) fn lines_with(mut text: &str, [a, b, c]: [u8; 3]) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let found = memchr::memchr3(a, b, c, text.as_bytes())?;
        let start = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..found]).map_or(0, |end| end + 1);
        let line;
        (line, text) = split_line(&text[start..]);
        Some(line.trim())
    })
}

/// The first line, and all that follows its end.
pub(crate) fn split_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    (line, rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or(rest))
}

/// Whether a line is only the markup that chats and forums put around a pattern.
pub(crate) fn is_fence(line: &str) -> bool {
    after_fence(line.trim()).is_some_and(|language| language.chars().all(char::is_alphabetic))
}

/// What follows that markup, if the text starts with it.
pub(crate) fn after_fence(text: &str) -> Option<&str> {
    ["```", "[code]", "[/code]"].iter().find_map(|fence| after(fence, text))
}

/// What follows `prefix`, if the text starts with it in either letter case.
pub(crate) fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// What precedes `suffix`, if the text ends with it in either letter case.
pub(crate) fn before<'a>(suffix: &str, text: &'a str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// The trimmed value of a line such as `#R 23/3`, if its first word is `tag`.
pub(crate) fn tagged<'a>(tag: &str, line: &'a str) -> Option<&'a str> {
    after(tag, line).filter(|rest| rest.chars().next().is_none_or(char::is_whitespace)).map(str::trim)
}

/// The longest start of the text whose characters all pass the test, and the rest.
pub(crate) fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !test(character)).unwrap_or(text.len()))
}

/// The first character, as a slice that remembers its place.
pub(crate) fn first_character(text: &str) -> &str {
    &text[..text.chars().next().map_or(0, char::len_utf8)]
}

/// `whole`, cut in two where its slice `part` begins.
pub(crate) fn split_at_part<'a>(whole: &'a str, part: &str) -> (&'a str, &'a str) {
    whole.split_at(part.as_ptr().addr() - whole.as_ptr().addr())
}

/// What follows its slice `part` in `whole`.
pub(crate) fn after_part<'a>(whole: &'a str, part: &str) -> &'a str {
    &split_at_part(whole, part).1[part.len()..]
}

/// The line and column, from 1, at which `part` begins in `whole`. Readers need not count as they go.
pub(crate) fn place(whole: &str, part: &str) -> (usize, usize) {
    let (above, _) = split_at_part(whole, part);
    let (full_lines, last_line) = above.split_at(above.rfind(['\n', '\r']).map_or(0, |end| end + 1));
    (lines(full_lines).count() + 1, last_line.chars().count() + 1)
}

/// A short, quoted piece of a file, for a message.
#[derive(Debug)]
pub(crate) struct Excerpt(String);

impl Excerpt {
    pub(crate) fn of(text: &str) -> Self {
        match text.char_indices().nth(60) {
            Some((end, _)) => Self(format!("{}...", &text[..end])),
            None => Self(text.to_owned()),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { f.write_str("end of line") } else { write!(f, "'{}'", self.0.escape_debug()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_ends_one_line() {
        assert_eq!(lines("a\nb\r\nc\r\rd").collect::<Vec<_>>(), ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn a_place_counts_lines_and_characters_from_one() {
        let text = "a\r\n\ré?";
        assert_eq!(place(text, text), (1, 1));
        assert_eq!(place(text, &text[6..]), (3, 2));
    }
}
