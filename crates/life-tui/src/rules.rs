//! What the viewer says about a rule.

use life_core::{Int, Losses, Rule, Snapshot};

use crate::numbers::{count, readable};

/// How it reads that no cell is left at this generation. Under B0 the universe may then be full.
pub fn death(generation: &Int, rule: &Rule) -> String {
    let fate = if rule.has_b0() { "only the background is left" } else { "dies" };
    format!("{fate} at generation {}", readable(generation))
}

/// `3 conductor`, or the number alone if the state has no name.
pub fn state_label(rule: &Rule, state: u8) -> String {
    rule.state_name(state).map_or_else(|| state.to_string(), |name| format!("{state} {name}"))
}

/// Live cells act the same with an overlay as without, so that alone is no cause for a warning.
pub fn other_rule_warning(pasted: &Rule, here: &Rule) -> Option<String> {
    let is_other = pasted.base().with_grid(here.grid()) != here.base();
    let loses_marks = pasted.overlay().is_some() && pasted.states() > here.states();
    (is_other || loses_marks).then(|| format!("it is for {pasted}, and the rule here is {here} (R changes it)"))
}

/// What putting the cells under `rule` does to them, if anything.
pub fn losses(cells: &Snapshot, rule: &Rule) -> Option<String> {
    let Losses { outside, states, marks } = cells.losses_under(rule);
    let some = |number: Int| (!number.is_zero()).then(|| count(&number, "cell"));
    let changed = some(states + marks).map(|changed| match cells.rule.overlay() {
        Some(_) => format!("The marks were taken off {changed}"),
        None => format!("State 1 was given to {changed} in states that {rule} lacks"),
    });
    sentences([changed, some(outside).map(|outside| format!("Dropped {outside} outside the grid"))])
}

/// Those that there are, as one text.
pub fn sentences(parts: [Option<String>; 2]) -> Option<String> {
    parts.into_iter().flatten().reduce(|text, part| format!("{text}. {part}"))
}
