//! Tests of the analyses through their public functions, and the patterns that they share.

mod boundary;
mod census;
mod families;
mod fast_path;
mod find;
mod growth;
mod identify;
mod near;
mod positions;
mod present;
mod rewind;
mod statistics;

use super::fast_path::FastPath;
use super::*;
use crate::pictures::{GLIDER, GOSPER_GUN, at, picture, turned};
use crate::{Control, Error, Int, Orientation, Pattern, Resources, Snapshot, Universe};

const BLOCK: &[&str] = &["OO", "OO"];
const BLINKER: &[&str] = &["OOO"];
/// Heads left.
const LWSS: &[&str] = &[".O..O", "O....", "O...O", "OOOO."];
const EATER: &[&str] = &["OO..", "O.O.", "..O.", "..OO"];
const QUEEN_BEE_SHUTTLE: &[&str] = &[
    ".........O............",
    ".......O.O............",
    "......O.O.............",
    "OO...O..O...........OO",
    "OO....O.O...........OO",
    ".......O.O............",
    ".........O............",
];
const R_PENTOMINO: &[&str] = &[".OO", "OO.", ".O."];
const PENTADECATHLON: &[&str] = &["..O....O..", "OO.OOOO.OO", "..O....O.."];
const FIGURE_EIGHT: &[&str] = &["OOO...", "OOO...", "OOO...", "...OOO", "...OOO", "...OOO"];

fn pulsar() -> Pattern {
    let eighth = all([at(2, 1, BLINKER), at(2, 6, BLINKER)]);
    all(Orientation::ALL.map(|orientation| eighth.oriented(orientation, u64::MAX).unwrap()))
}

fn under(rule: &str, pattern: Pattern) -> Universe {
    Universe::new(Snapshot { pattern, rule: rule.parse().unwrap(), generation: 0.into() }, &Resources::default())
}

fn life(pattern: Pattern) -> Universe {
    under("B3/S23", pattern)
}

fn after(generations: u64, mut universe: Universe) -> Universe {
    universe.advance(&generations.into(), &Control::default()).unwrap();
    universe
}

fn soup(side: u64, seed: u64) -> Pattern {
    Pattern::random(&crate::Bounds::square(side), seed, u64::MAX).unwrap()
}

fn analyzer() -> Analyzer {
    Analyzer::new(&Resources::default(), Limits::default())
}

fn describe(universe: &Universe, limits: Limits) -> String {
    let fate =
        Analyzer::new(&Resources::default(), limits).identify(&universe.snapshot(), &Control::default()).unwrap();
    let name = |object: &Object| {
        let names = [("xq4_153", "glider"), ("xs4_33", "block"), ("xp2_7", "blinker")];
        names.iter().find(|(code, _)| object.apgcode.as_deref() == Some(code)).map(|(_, name)| name.to_string())
    };
    fate.describe(name)
}

fn identify(universe: &Universe, limits: &Limits) -> Result<Fate, Error> {
    Analyzer::new(&Resources::default(), *limits).identify(&universe.snapshot(), &Control::default())
}

/// Checks that the fast path, if it is taken, agrees with the proof.
fn census(universe: &Universe, limits: &Limits) -> Result<Fate, Error> {
    let (analyzer, start) = (Analyzer::new(&Resources::default(), *limits), universe.snapshot());
    let proved = analyzer.census_by_proof(&start, &Control::default());
    if let Some(fast) = FastPath::new(&start, &Resources::default(), *limits, &Control::default())
        && let Some((fate, _)) = fast.census(false)?
    {
        assert_eq!(Ok(fate), proved);
    }
    proved
}

fn within(generations: u64) -> Limits {
    Limits { generations, ..Limits::default() }
}

fn all(parts: impl IntoIterator<Item = Pattern>) -> Pattern {
    parts.into_iter().fold(Pattern::default(), |all, part| all.union(&part, u64::MAX).unwrap())
}

fn decoded(code: &str, rule: &crate::Rule) -> Pattern {
    let cells = crate::apgcode::Layers::of(rule).decode(code.split_once('_').unwrap().1);
    pattern_of(&cells.collect::<Result<Vec<_>, _>>().unwrap())
}
