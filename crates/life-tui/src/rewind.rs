//! Takes the objects of the universe or of a selection back along their cycles, as an edit.

use life_core::{Control, Error, Int, Resources, Snapshot, StepError};

use crate::memory::Memory;
use crate::notice::Notice;
use crate::sim::Edit;
use crate::view::{Point, Stamp};

/// The cells as they were `generations` ago. An edit keeps the generation, so a background that flashes makes the
/// count even.
pub fn earlier(
    cells: &Snapshot,
    generations: &Int,
    resources: &Resources,
    control: &Control,
) -> Result<Snapshot, StepError> {
    let Snapshot { rule, generation, .. } = cells;
    let has_other_background = rule.at_generation(generation) != rule.at_generation(&(generation + generations));
    cells.rewound(&(generations + u32::from(has_other_background)), resources, control)
}

pub fn replacement(present: Snapshot, earlier: Snapshot) -> Edit {
    let [from, to] = [present, earlier].map(|cells| Stamp::new(cells.pattern, Point::default()));
    Edit::Relocate { from: Box::new(from), to }
}

pub fn refusal(error: &StepError, memory: &Memory) -> Notice {
    match error {
        StepError::Failed(Error::OutOfTime { .. }) | StepError::Irreversible(_) => {
            Notice::info(format!("No earlier phase is known: {error}"))
        }
        StepError::Failed(error) => Notice::error(memory.restate(*error).to_string()),
        _ => Notice::error(error.to_string()),
    }
}
