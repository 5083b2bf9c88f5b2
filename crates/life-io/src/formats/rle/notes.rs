//! Reads the lines of an RLE file that hold text.

use crate::formats::Reading;
use crate::text;

/// Takes the name, the author or a comment from a line.
pub(super) fn read_note(reading: &mut Reading, line: &str) {
    if let Some(name) = text::tagged("#N", line) {
        reading.set_name(name);
    } else if let Some(author) = text::tagged("#O", line) {
        reading.set_author(author);
    } else if text::tagged("#C", line).or_else(|| text::tagged("#D", line)).is_some() {
        reading.add_comment(&line["#C".len()..]);
    } else if let Some(comment) = line.strip_prefix('!') {
        reading.add_labeled_comment(comment);
    } else {
        reading.add_comment(line.strip_prefix('#').unwrap_or(line));
    }
}
