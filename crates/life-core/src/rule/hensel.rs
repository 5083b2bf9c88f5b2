//! Alan Hensel's letters for the shapes that a cell's live neighbors can make, and their hexagonal counterparts.

use super::truth_table::{Arrangement, E, HEXAGONAL, MOORE, N, NE, NW, S, SE, SW, W};

const RING: [Arrangement; 8] = [N, NE, E, SE, S, SW, W, NW];
const HEXAGONAL_RING: [Arrangement; 6] = [N, E, SE, S, W, NW];

/// One member of each shape of one to four neighbors, in alphabetical order within a count.
#[rustfmt::skip]
const SHAPES: [(char, Arrangement); 31] = [
    ('c', NE), ('e', N),

    ('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW),

    ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', N | NE | NW), ('j', N | NE | W),
    ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW), ('r', N | NE | S), ('y', N | SE | SW),

    ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W), ('i', N | NE | SE | S),
    ('j', N | NE | S | W), ('k', N | NE | SE | W), ('n', N | NE | SE | NW), ('q', N | NE | E | SW),
    ('r', N | NE | E | S), ('t', N | NE | S | NW), ('w', N | NE | SW | W), ('y', N | NE | SE | SW),
    ('z', N | NE | S | SW),
];

/// Ortho, meta and para, as on a benzene ring.
const HEXAGONAL_SHAPES: [(char, Arrangement); 6] =
    [('o', N | E), ('m', N | SE), ('p', N | S), ('o', N | E | SE), ('m', N | E | S), ('p', N | SE | W)];

/// The letters of `count` live cells in a Moore or hexagonal `neighborhood`, each with one member of its shape.
/// Past half of the neighbors, a letter is that of the dead ones.
pub(super) fn shapes(count: u32, neighborhood: Arrangement) -> impl Iterator<Item = (char, Arrangement)> {
    let dead = neighborhood.count_ones() - count;
    let (listed_count, inversion) = if count > dead { (dead, neighborhood) } else { (count, 0) };
    let listed = if neighborhood == HEXAGONAL { &HEXAGONAL_SHAPES[..] } else { &SHAPES };
    listed
        .iter()
        .filter(move |(_, member)| member.count_ones() == listed_count)
        .map(move |&(letter, member)| (letter, member ^ inversion))
}

/// The rotations and reflections of `member`: its whole shape. Some may come more than once.
pub(super) fn images(member: Arrangement, neighborhood: Arrangement) -> impl Iterator<Item = Arrangement> {
    let (ring, places_in_turn) = if neighborhood == MOORE { (&RING[..], 2) } else { (&HEXAGONAL_RING[..], 1) };
    let length = ring.len();
    (0..length).step_by(places_in_turn).flat_map(move |shift| {
        let live_places = (0..length).filter(|&place| member & ring[place] != 0);
        let turned = live_places.clone().map(|place| ring[(shift + place) % length]).sum();
        let mirrored = live_places.map(|place| ring[(shift + length - place) % length]).sum();
        [turned, mirrored]
    })
}
