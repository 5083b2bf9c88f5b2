//! Puts a pattern under a rule, or on a bounded grid, that it was not made for.

use life_core::{Error, Grid, Int, Overlay, Pattern, Rule, Snapshot};

const BOUNDARY_DROPPED: &str =
    "cells of state 6 were dropped; they kill their neighbors, so the pattern may evolve differently";

/// Changes the rule, and says what became of any cells that could not stay as they were.
pub fn apply(snapshot: &mut Snapshot, rule: Rule, memory: u64) -> Result<Vec<String>, Error> {
    let mut warnings = Vec::from_iter(fit_states(snapshot, rule.clone()));
    if let Some(grid) = rule.grid().filter(|&grid| Some(grid) != snapshot.rule.grid()) {
        warnings.extend(to_grid(&mut snapshot.pattern, grid, memory)?);
    }
    snapshot.rule = rule;
    Ok(warnings)
}

/// Marks that come off with their overlay go in silence, unless they would have acted on the live cells.
pub fn fit_states(snapshot: &mut Snapshot, rule: Rule) -> Option<String> {
    let old = snapshot.rule.clone();
    if (1..=snapshot.pattern.highest_state()).all(|state| rule.state_from(&old, state) == state) {
        return None;
    }
    let mut counts = snapshot.pattern.state_counts();
    counts.retain(|&state, _| rule.state_from(&old, state) != state);
    snapshot.pattern = snapshot.pattern.map_states(|state| rule.state_from(&old, state));
    let changed = counts.values().fold(Int::from(0), |sum, count| sum + count);
    match (old.overlay(), rule.overlay()) {
        (Some(_), None) => counts.contains_key(&Overlay::BOUNDARY_STATE).then(|| BOUNDARY_DROPPED.to_owned()),
        (Some(_), Some(_)) => Some(format!("cells in states that {rule} lacks lost their marks: {changed}")),
        (None, _) => Some(format!("cells in states that {rule} lacks were given state 1: {changed}")),
    }
}

/// A pattern that sticks out is centered if it then fits, and otherwise clipped. Either way a warning comes back.
pub fn to_grid(pattern: &mut Pattern, grid: Grid, memory: u64) -> Result<Option<String>, Error> {
    let Some(live) = pattern.bounds() else { return Ok(None) };
    let area = grid.bounds(&live);
    if area.left <= live.left && live.right <= area.right && area.bottom <= live.bottom && live.top <= area.top {
        Ok(None)
    } else if live.width() <= area.width() && live.height() <= area.height() {
        let dx = (&area.left + &area.right - &live.left - &live.right) >> 1;
        let dy = (&area.bottom + &area.top - &live.bottom - &live.top) >> 1;
        *pattern = pattern.translated(&dx, &dy, memory)?;
        Ok(Some("the pattern was moved to the middle of the grid, to fit in it".to_owned()))
    } else {
        let before = pattern.population();
        *pattern = pattern.clipped(&area);
        let (width, height, dropped) = (live.width(), live.height(), before - pattern.population());
        Ok(Some(format!("the pattern is {width}x{height}; live cells outside the grid were dropped: {dropped}")))
    }
}
