//! Breaks the text of a pattern's file into lines of a given width.

use std::borrow::Cow;
use std::iter::from_fn;

use life_core::printable;
use textwrap::core::display_width;

/// A line of a file may be megabytes long, and is wrapped again for every screen.
const MOST_CHARACTERS: usize = 8192;

const TAB: &str = "    ";

/// Does only as much work as lines are taken. A line that is too wide runs on into the rest of its sentence, so that
/// prose fills the width, while tables and pictures keep their lines.
pub fn wrapped(comments: &[String], width: u16) -> impl Iterator<Item = String> {
    let mut comments = comments.iter().peekable();
    let paragraphs = from_fn(move || {
        let mut paragraph = shown(comments.next()?);
        while (usize::from(width)..MOST_CHARACTERS).contains(&display_width(&paragraph))
            && let Some(rest) = comments.next_if(|next| continues(&paragraph, next))
        {
            paragraph = format!("{} {}", paragraph.trim_end(), shown(rest.trim_start()));
        }
        Some(paragraph)
    });
    paragraphs.flat_map(move |paragraph| lines(&paragraph, width))
}

/// One piece of text, such as a name.
pub fn lines(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(&shown(text), usize::from(width.max(1))).into_iter().map(Cow::into_owned).collect()
}

fn continues(paragraph: &str, next: &str) -> bool {
    let is_mid_sentence = paragraph.trim_end().ends_with(|last: char| last.is_alphanumeric() || last == ',');
    // Golly's files indent the rest of a sentence by a space or two.
    let unindented = next.strip_prefix("  ").or(next.strip_prefix(' '));
    let next = unindented.filter(|rest| rest.starts_with(char::is_lowercase)).unwrap_or(next);
    let first_word = next.split(' ').next().unwrap_or_default();
    let begins_with_word = first_word.starts_with(char::is_alphanumeric) && !first_word.ends_with([':', ')']);
    let is_address = first_word.contains("://") || first_word.starts_with("www.");
    begins_with_word && !is_address && (is_mid_sentence || next.starts_with(char::is_lowercase))
}

fn shown(text: &str) -> String {
    let text: String = text.chars().take(MOST_CHARACTERS).collect();
    printable(text.replace('\t', TAB))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_runs_on_and_other_lines_keep_their_breaks() {
        let comments = ["The first gun that was", "found.", "", "a  1", "b  2", "See this long page", "http://a.b"];
        let lines: Vec<String> = wrapped(&comments.map(String::from), 16).collect();
        assert_eq!(
            lines,
            ["The first gun", "that was found.", "", "a  1", "b  2", "See this long", "page", "http://a.b"]
        );
    }

    #[test]
    fn a_sentence_runs_on_past_a_hanging_indent_and_not_into_an_indented_block() {
        let comments = ["The first gun that was", " found, as in the", "    x = 3"];
        let lines: Vec<String> = wrapped(&comments.map(String::from), 16).collect();
        assert_eq!(lines, ["The first gun", "that was found,", "as in the", "    x = 3"]);
    }
}
