//! Finds the name of a pattern that has been identified.

use std::cell::RefCell;
use std::collections::HashMap;

use life_core::analysis::Fate;
use life_core::{Control, Engine, Options, Pattern, Resources, Rule, Snapshot, Universe};

use super::{Behavior, Entry, all};
use crate::cells_of_code;

/// A gun is recognized in any of its first generations, up to this many.
const GUN_GENERATIONS: u32 = 512;

thread_local! {
    /// The latest rule, and by name whether entries evolve as usual under it. That costs more than a small census.
    static VERDICTS: RefCell<(Rule, HashMap<&'static str, bool>)> = RefCell::default();
}

/// The name of the object with this apgcode, or of the gun or puffer with this code in a soup search.
///
/// An object keeps its name in every rule under which it goes through the same phases.
pub fn name_of_code(code: &str, rule: &Rule) -> Option<&'static str> {
    by_code(code, rule).map(|entry| entry.name)
}

fn by_code(code: &str, rule: &Rule) -> Option<&'static Entry> {
    let entry = all().find(|entry| entry.apgcode.or(entry.growth_code) == Some(code))?;
    let is_usual = VERDICTS.with_borrow_mut(|(latest, verdicts)| {
        if latest != rule {
            *latest = rule.clone();
            verdicts.clear();
        }
        *verdicts.entry(entry.name).or_insert_with(|| evolves_as_usual(entry, &rule.base().with_grid(None)))
    });
    is_usual.then_some(entry)
}

/// Whether the pattern does under `rule` just what it does under its own.
fn evolves_as_usual(entry: &Entry, rule: &Rule) -> bool {
    let own_rule = entry.rule();
    if *rule == own_rule {
        return true;
    }
    // A rule that is not isotropic may suit only the orientation that the code has.
    let pattern_under =
        |rule: &Rule| entry.apgcode.map_or(Some(entry.pattern()), |code| cells_of_code(code, Some(rule)));
    let resources = Resources::new(Options { threads: 1, engine: Engine::Tiles, ..Options::default() });
    let [Some(mut usual), Some(mut here)] = [own_rule, rule.clone()].map(|rule| {
        Some(Universe::new(Snapshot { pattern: pattern_under(&rule)?, rule, generation: 0.into() }, &resources))
    }) else {
        return false;
    };
    let next = |universe: &mut Universe| universe.advance(&1.into(), &Control::default()).map(|()| universe.pattern());
    (0..entry.behavior.generations_to_show()).all(|_| next(&mut usual) == next(&mut here))
}

/// The entry for a pattern that has been identified, whichever way it is turned. Among boundary cells, it keeps its
/// name only if it still does what the library says.
pub fn recognize(pattern: &Pattern, rule: &Rule, fate: &Fate) -> Option<&'static Entry> {
    if let Fate::Periodic(object) = fate {
        return by_code(object.apgcode.as_deref()?, rule);
    }
    if rule.base() != Rule::LIFE {
        return None;
    }
    let marked = Snapshot { pattern: pattern.clone(), rule: rule.clone(), ..Snapshot::default() };
    let (live, has_boundary) = (marked.without_overlay().pattern, marked.has_boundary());
    let is_match = |entry: &&Entry| match (entry.behavior, fate) {
        _ if has_boundary && !entry.behavior.is(fate) => false,
        (Behavior::Gun { .. }, _) if entry.behavior.is(fate) => {
            let mut gun = Universe::new(entry.pattern().into(), &Resources::default());
            (0..GUN_GENERATIONS).any(|time| {
                gun.advance(&time.min(1).into(), &Control::default()).is_ok() && congruent(&gun.pattern(), &live)
            })
        }
        (_, Fate::Unknown { .. }) => congruent(&entry.pattern(), &live),
        _ => entry.apgcode.is_none() && congruent(&entry.pattern(), &live),
    };
    all().filter(|entry| entry.rule() == Rule::LIFE).find(is_match)
}

/// Whether some turn, flip and shift takes one of the library's small patterns to the other pattern.
fn congruent(small: &Pattern, other: &Pattern) -> bool {
    matches!(small.congruence(other, u64::MAX), Ok(Some(_)))
}
