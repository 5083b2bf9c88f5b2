//! Takes a stamp a generation forward or back, as it would go if it were alone.

use life_core::{Control, Error, Pattern, Resources, Rule, Snapshot, StepError, Universe};

use super::Stamp;
use crate::memory::check_copy;

impl Stamp {
    pub fn in_next_phase(&self, rule: &Rule, resources: &Resources) -> Result<Self, Error> {
        let stamp = self.under(rule, resources.options().memory)?;
        let pattern = advanced(alone(&stamp.pattern, stamp.phase, rule), 1, resources)?;
        let earlier = stamp.earlier.or(Some((stamp.phase, stamp.pattern)));
        Ok(Self { pattern, phase: stamp.phase + 1, earlier, ..stamp })
    }

    /// Steps forward are undone by replaying all but the last. Any earlier phase is that of a rewind.
    pub fn in_previous_phase(&self, rule: &Rule, resources: &Resources, control: &Control) -> Result<Self, StepError> {
        let stamp = self.under(rule, resources.options().memory)?;
        let phase = stamp.phase - 1;
        if let Some((first_phase, first)) = stamp.earlier.as_ref().filter(|(first_phase, _)| *first_phase <= phase) {
            let pattern = advanced(alone(first, *first_phase, rule), phase - first_phase, resources)?;
            return Ok(Self { pattern, phase, ..stamp });
        }
        let pattern = alone(&stamp.pattern, stamp.phase, rule).rewound(&1.into(), resources, control)?.pattern;
        Ok(Self { pattern, phase, earlier: None, ..stamp })
    }
}

/// Of the generation only the parity matters, and only under B0.
fn alone(pattern: &Pattern, phase: i64, rule: &Rule) -> Snapshot {
    Snapshot { pattern: pattern.clone(), rule: rule.with_grid(None), generation: phase.rem_euclid(2).into() }
}

fn advanced(snapshot: Snapshot, generations: i64, resources: &Resources) -> Result<Pattern, Error> {
    check_copy(&snapshot.pattern, resources.options().memory)?;
    let mut universe = Universe::new(snapshot, resources);
    universe.advance(&generations.into(), &Control::default())?;
    Ok(universe.pattern())
}
