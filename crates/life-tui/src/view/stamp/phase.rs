//! Takes a stamp a generation forward or back, as it would go if it were alone.

use life_core::analysis::{Analyzer, Fate, Limits};
use life_core::{Control, Error, Pattern, Resources, Rule, Snapshot, Universe};

use super::Stamp;
use crate::memory::check_copy;

/// The longest period that a step back looks for.
const MAX_PERIOD: u64 = 1024;

impl Stamp {
    pub fn in_next_phase(&self, rule: &Rule, resources: &Resources) -> Result<Self, Error> {
        let stamp = self.under(rule, resources.options().memory)?;
        let pattern = advanced(alone(&stamp.pattern, stamp.phase, rule), 1, resources)?;
        let earlier = stamp.earlier.or(Some((stamp.phase, stamp.pattern)));
        Ok(Self { pattern, phase: stamp.phase + 1, earlier, ..stamp })
    }

    /// Only what repeats has a phase before the one that it was picked up in. `control` may give up the search for that.
    pub fn in_previous_phase(
        &self,
        rule: &Rule,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let stamp = self.under(rule, resources.options().memory)?;
        let (first_phase, first) = match stamp.earlier.clone().filter(|(phase, _)| *phase < stamp.phase) {
            Some(earlier) => earlier,
            None => match stamp.a_period_ago(rule, resources, control) {
                Ok(Some(earlier)) => earlier,
                Ok(None) | Err(Error::OutOfTime { .. }) => return Ok(None),
                Err(error) => return Err(error),
            },
        };
        let phase = stamp.phase - 1;
        let pattern = advanced(alone(&first, first_phase, rule), phase - first_phase, resources)?;
        Ok(Some(Self { pattern, phase, earlier: Some((first_phase, first)), ..stamp }))
    }

    fn a_period_ago(
        &self,
        rule: &Rule,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<(i64, Pattern)>, Error> {
        let limits = Limits { generations: MAX_PERIOD, ..Limits::default() };
        let present = alone(&self.pattern, self.phase, rule);
        let fate = Analyzer::new(resources, limits).identify(&present, control)?;
        let Fate::Periodic(object) = fate else { return Ok(None) };
        if object.speed().is_some() && present.has_boundary() {
            // The boundary cells would be taken back with the ship.
            return Ok(None);
        }
        let (dx, dy) = (-object.dx, -object.dy);
        let pattern = present.pattern.translated(&dx.into(), &dy.into(), resources.options().memory)?;
        Ok(Some((self.phase - object.period as i64, pattern)))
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
