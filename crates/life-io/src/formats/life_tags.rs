//! Reads the `#` lines that hold text, which RLE and Life 1.05 share, and which people put above other formats too.

use super::Reading;
use crate::text;

/// Takes in a line such as `#N Glider` or `#D a comment`, and says whether it had such a tag.
pub(super) fn read(reading: &mut Reading, line: &str) -> bool {
    if let Some(name) = text::tagged("#N", line) {
        reading.set_name(name);
    } else if let Some(author) = text::tagged("#O", line) {
        reading.set_author(author);
    } else if text::tagged("#D", line).or_else(|| text::tagged("#C", line)).is_some() {
        reading.add_labeled_comment(&line["#D".len()..]);
    } else {
        return false;
    }
    true
}

/// Takes in any line as text, without the `#` or `!` that it may begin with.
pub(super) fn read_any(reading: &mut Reading, line: &str) {
    if !read(reading, line) {
        reading.add_labeled_comment(line.strip_prefix(['#', '!']).unwrap_or(line));
    }
}
