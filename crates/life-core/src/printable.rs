//! Makes text from a file or a user safe to show.

use std::fmt::Display;

/// The text with nothing in it that a terminal would obey or XML forbids. A tab becomes a space.
pub fn printable(text: impl Display) -> String {
    let shown = |character| match character {
        '\t' => ' ',
        _ if is_printable(character) => character,
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.to_string().chars().map(shown).collect()
}

/// Whether [`printable`] leaves a character as it is.
pub fn is_printable(character: char) -> bool {
    let changes_direction =
        matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');
    let hides_text = matches!(character, '\u{fff9}'..='\u{fffb}');
    let is_no_text = matches!(character, '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    !(character.is_control() || changes_direction || breaks_line || hides_text || is_no_text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_marks_of_direction_are_replaced_and_letters_kept() {
        assert_eq!(printable("a\x1b[2J\u{9b}\n\u{202e}\u{ffff}\tb"), "a�[2J���� b");
        assert_eq!(printable("Gödel's 滑翔机 גלשן"), "Gödel's 滑翔机 גלשן");
    }
}
