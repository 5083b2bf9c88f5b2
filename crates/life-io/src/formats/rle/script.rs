//! Looks into the LifeViewer scripts, `[[ ... ]]`, that RLE from the forums may hold. None is run.

const ADDING_CELLS: [&str; 3] = ["PASTE", "RANDOMIZE", "RANDOMISE"];

/// The commands that would add cells, in words, if there are any.
pub(super) fn commands_adding_cells(text: &str) -> Option<String> {
    let start = memchr::memmem::find(text.as_bytes(), b"[[")?;
    let scripts =
        text[start..].split("[[").skip(1).map(|rest| rest.split_once("]]").map_or(rest, |(script, _)| script));
    let unquoted = scripts.flat_map(|script| script.split('"').step_by(2));
    let words = unquoted.flat_map(str::split_whitespace);
    let is_used = |command: &&str| words.clone().any(|word| word.eq_ignore_ascii_case(command));
    let commands: Vec<_> = ADDING_CELLS.into_iter().filter(is_used).collect();
    (!commands.is_empty()).then(|| commands.join(" and "))
}
