//! Minds the LifeViewer scripts, `[[ ... ]]`, that RLE from the forums may hold.

use life_core::script::{self, Script};
use life_core::{Document, Int};

const ADDING_CELLS: [&str; 3] = ["PASTE", "RANDOMIZE", "RANDOMISE"];

/// The commands that would add cells, in words, if there are any.
pub(super) fn commands_adding_cells(text: &str) -> Option<String> {
    let start = memchr::memmem::find(text.as_bytes(), b"[[")?;
    let words: Vec<&str> = script::unquoted_words(&text[start..]).collect();
    let is_used = |command: &&str| words.iter().any(|word| word.eq_ignore_ascii_case(command));
    let commands: Vec<_> = ADDING_CELLS.into_iter().filter(is_used).collect();
    (!commands.is_empty()).then(|| commands.join(" and "))
}

/// Labels count from the corner of the runs, but a document does not keep the empty rows and columns that begin those.
pub(super) fn count_labels_from_cells(Document { snapshot, about, .. }: &mut Document, left: &Int, top: &Int) {
    if !Script::of(&about.comments).labels.is_empty()
        && let Some(bounds) = snapshot.pattern.bounds()
    {
        script::move_labels(&mut about.comments, &(left - bounds.left), &(bounds.top - top));
    }
}
