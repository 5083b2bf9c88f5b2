//! Finds the rule file that an RLE file may hold, from a line that starts with `@RULE`.

use super::Header;
use crate::text;

/// The text of the rule file, which stands below the data or, in a forum post, above the `header` line.
pub(super) fn find<'a>(text: &'a str, header: &str) -> Option<&'a str> {
    let begins_line =
        |&start: &usize| text[..start].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(is_line_end);
    let mut starts = memchr::memchr_iter(b'@', text.as_bytes()).filter(begins_line);
    let start = starts.find(|&start| text::tagged("@RULE", text::split_line(&text[start..]).0).is_some())?;
    let above_header = text::split_at_part(text, header).0;
    let file = match above_header.get(start..) {
        Some(above) => above.trim_end_matches(|character| !is_line_end(character)),
        None => &text[start..],
    };
    // The free text at the top of a rule file may hold a fence of its own.
    let is_free_text = |line: &&str| !["@TABLE", "@TREE"].iter().any(|title| text::after(title, line.trim()).is_some());
    let fence = text::lines(file).skip_while(is_free_text).find(|line| text::is_fence(line));
    Some(fence.map_or(file, |fence| text::split_at_part(file, fence).0))
}

/// The rule file in a text that holds one pattern.
pub(crate) fn enclosed_rule_file(text: &str) -> Option<&str> {
    memchr::memchr(b'@', text.as_bytes())?;
    find(text, text::lines(text).find(|line| Header::parse(line).is_some())?)
}

/// The name of the rule in the header, unless the text has a rule file of its own.
pub(crate) fn missing_rule_name(text: &str) -> Option<&str> {
    let rule = text::lines(text).find_map(Header::parse)?.rule?;
    rule.split(':').next().filter(|_| find(text, rule).is_none())
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}
