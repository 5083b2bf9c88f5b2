//! The tiles that the next step must compute.

use super::map::{Links, NO_TILE, TileId};
use super::tile::{LINKS, Reach};
use crate::Error;

/// The tiles in a [`Group`].
pub(super) const GROUP: usize = u64::BITS as usize;

/// Those of 64 consecutive tiles that are awake.
pub(super) struct Group {
    pub(super) first_tile: TileId,
    /// Bit `i` is for `first_tile + i`.
    awake: u64,
    /// In the groups before this one.
    pub(super) tiles_before: usize,
}

/// How many tiles are awake in some consecutive groups.
pub(super) fn tiles_in(groups: &[Group]) -> usize {
    groups.last().map_or(0, |last| last.tiles_before + last.len() - groups[0].tiles_before)
}

impl Group {
    pub(super) fn len(&self) -> usize {
        self.awake.count_ones() as usize
    }

    #[inline(always)]
    pub(super) fn tiles(&self) -> impl Iterator<Item = TileId> {
        let mut rest = self.awake;
        std::iter::from_fn(move || {
            let tile = (rest != 0).then(|| self.first_tile + rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(tile)
        })
    }
}

/// A set of tiles. Each thread fills one of its own, on cache lines that no other writes.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Waking {
    /// Four bits for each id, one for each way of being reached, so that a tile's four updates never wait for each other.
    words: Vec<[u64; 4]>,
    /// Each tile and link through which a change reaches a neighbor that does not exist yet.
    pub(super) missing_neighbors: Vec<(TileId, usize)>,
}

impl Waking {
    /// Makes sure that every id below `end` has a bit.
    pub(super) fn cover(&mut self, end: usize) -> Result<(), Error> {
        let len = end.div_ceil(GROUP);
        self.words.try_reserve(len - self.words.len()).or(Err(Error::MemoryRefused))?;
        self.words.resize(len, [0; 4]);
        Ok(())
    }

    pub(super) fn contains(&self, tile: TileId) -> bool {
        any_of(self.words[tile as usize / GROUP]) >> (tile as usize % GROUP) & 1 == 1
    }

    pub(super) fn insert(&mut self, tile: TileId) {
        self.words[tile as usize / GROUP][0] |= 1 << (tile as usize % GROUP);
    }

    /// Adds each tile in whose next window a change to `tile` is seen. Gives a bit for each such link that is missing.
    #[inline(always)]
    pub(super) fn add_reached(&mut self, tile: TileId, links: Links, reach: Reach) -> u64 {
        // No branch depends on the reach, which cannot be predicted.
        let words = &mut self.words[..];
        let mut insert_if = |is_reached: bool, tile: TileId, way: usize| {
            words[tile as usize / GROUP][way] |= u64::from(is_reached) << (tile as usize % GROUP);
        };
        insert_if(reach.own, tile, LINKS);
        let mut missing = 0;
        for (link, (is_reached, neighbor)) in reach.links.into_iter().zip(links).enumerate() {
            insert_if(is_reached, neighbor, link);
            missing |= u64::from(is_reached & (neighbor == NO_TILE)) << link;
        }
        missing
    }

    /// Bit `LINKS * i + link` of `missing` is for that link of `tiles[i]`.
    #[inline(always)]
    pub(super) fn add_missing(&mut self, tiles: &[TileId], mut missing: u64) {
        while missing != 0 {
            let bit = missing.trailing_zeros() as usize;
            self.missing_neighbors.push((tiles[bit / LINKS], bit % LINKS));
            missing &= missing - 1;
        }
    }

    /// Moves all of `other` into this set, which must cover as many ids.
    pub(super) fn take_from(&mut self, other: &mut Self) {
        for (words, other) in self.words.iter_mut().zip(&mut other.words) {
            // Most are empty, and reading one does not take its cache line from the other thread.
            if any_of(*other) != 0 {
                words[0] |= any_of(std::mem::take(other));
            }
        }
        self.missing_neighbors.append(&mut other.missing_neighbors);
    }

    /// Moves the tiles into `groups`, in rising order.
    pub(super) fn drain_into(&mut self, groups: &mut Vec<Group>) {
        groups.clear();
        self.words[0] = self.words[0].map(|word| word & !(1 << NO_TILE));
        for (index, words) in self.words.iter_mut().enumerate().filter(|(_, words)| any_of(**words) != 0) {
            let (first_tile, awake) = ((index * GROUP) as TileId, any_of(std::mem::take(words)));
            groups.push(Group { first_tile, awake, tiles_before: tiles_in(groups) });
        }
    }
}

#[inline(always)]
fn any_of([side, end, corner, own]: [u64; 4]) -> u64 {
    side | end | corner | own
}
