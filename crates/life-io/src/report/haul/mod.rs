//! A haul in words and tables, for a reader.

pub(super) mod picture;
mod tables;
mod wording;

use life_core::search::Haul;

pub use self::tables::text;
pub use self::wording::{COLUMNS, Vocabulary, counted, duration, grouped, quoted, soups_so_far};
pub(crate) use self::wording::{kind, shortened};

/// More missing shards than this are only counted.
const MISSING_SHOWN: usize = 20;

/// Why a merged haul is not the whole search, if it is not.
pub fn shortfall(haul: &Haul) -> Option<String> {
    let missing = haul.missing_soups();
    (missing > 0)
        .then(|| format!("the result lacks {}; search what is missing, and merge again", counted(missing, "soup")))
}

/// A line for each shard that is missing or unfinished.
pub fn missing_shards(haul: &Haul) -> Vec<String> {
    let (mut missing, mut lines) = (haul.unfinished_shards(), Vec::new());
    for (root, shard, done) in missing.by_ref().take(MISSING_SHOWN) {
        let state = match done {
            0 => "is missing".to_owned(),
            _ => format!("has only {} of its {}", grouped(done), counted(shard.count(), "soup")),
        };
        let part = shard.one_of_several().map(|(index, shards)| format!("shard {index}/{shards} of "));
        lines.push(format!("{}the root {root} {state}", part.unwrap_or_default()));
    }
    if let more @ 1.. = missing.count() {
        lines.push(format!("and {} missing or unfinished", counted(more as u64, "more shard")));
    }
    lines
}
