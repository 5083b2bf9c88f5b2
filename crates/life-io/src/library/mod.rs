//! The classic patterns that are built in, and the ways to look them up.
//!
//! ```
//! let acorn = life_io::library::by_name("Acorn").unwrap();
//! assert_eq!(acorn.discoverer, Some("Charles Corderman"));
//! assert_eq!(acorn.pattern().population(), 7.into());
//! ```

mod behavior;
mod by_cells;
mod by_words;
mod entry;
mod growing;
mod methuselahs;
mod oscillators;
mod other_rules;
mod parts;
mod spaceships;
mod still_lifes;
#[cfg(test)]
mod tests;

use self::behavior::Behavior;
pub use self::by_cells::{name_of_code, recognize};
pub use self::by_words::{by_name, search};
pub use self::entry::Entry;

/// Conway's still lifes, oscillators, spaceships, guns, puffers, methuselahs and parts of circuits, then the patterns of
/// other rules.
pub fn all() -> impl Iterator<Item = &'static Entry> + Clone {
    [still_lifes::ALL, oscillators::ALL, spaceships::ALL, growing::ALL, methuselahs::ALL, parts::ALL, other_rules::ALL]
        .into_iter()
        .flatten()
}

/// The best known of each kind.
const FEATURED: [&str; 19] = [
    "Gosper glider gun",
    "Simkin glider gun",
    "glider",
    "lightweight spaceship",
    "copperhead",
    "Sir Robin",
    "pulsar",
    "pentadecathlon",
    "Kok's galaxy",
    "R-pentomino",
    "acorn",
    "diehard",
    "puffer train",
    "space rake",
    "beehive",
    "eater 1",
    "Snark",
    "WireWorld clock",
    "Bosco",
];

/// As [`all`], but with the best known of each kind first: an order to browse in.
pub fn featured_first() -> impl Iterator<Item = &'static Entry> {
    FEATURED.into_iter().filter_map(by_name).chain(all().filter(|entry| !FEATURED.contains(&entry.name)))
}
