//! Which cells are picked as the object at a point.

use super::*;

fn near(universe: &Universe, x: i64, y: i64) -> Option<Pattern> {
    analyzer().object_near(&universe.snapshot(), &x.into(), &y.into(), 8, &Control::default()).unwrap()
}

#[test]
fn the_nearest_object_is_picked_out_of_its_neighbors() {
    let universe =
        life(picture(BLOCK).union(&at(3, 0, BLOCK), u64::MAX).unwrap().union(&at(12, 0, GLIDER), u64::MAX).unwrap());
    assert_eq!(near(&universe, -3, 2), Some(picture(BLOCK)));
    assert_eq!(near(&universe, 4, 0), Some(at(3, 0, BLOCK)));
    assert_eq!(near(&universe, 10, 0), Some(at(12, 0, GLIDER)));
    assert_eq!(near(&universe, 0, 20), None);
}

#[test]
fn the_search_keeps_to_the_limits() {
    let snapshot = life(picture(BLOCK).union(&at(12, 0, R_PENTOMINO), u64::MAX).unwrap()).snapshot();
    let near = |memory| {
        let analyzer = Analyzer::new(&Resources::default().with_memory(memory), Limits::default());
        analyzer.object_near(&snapshot, &0.into(), &0.into(), 8, &Control::default())
    };
    assert_eq!(near(1 << 30), Ok(Some(picture(BLOCK))));
    assert_eq!(near(1 << 10), Ok(Some(snapshot.pattern.clone())), "too little memory to take the cells apart");
}

#[test]
fn an_object_is_whole_in_every_phase() {
    for generation in 0..15 {
        let alone = after(generation, life(picture(PENTADECATHLON))).pattern();
        assert_eq!(near(&life(alone.union(&at(0, 14, BLOCK), u64::MAX).unwrap()), 0, -1), Some(alone), "{generation}");
    }
}

#[test]
fn cells_that_do_not_repeat_come_with_those_around_them() {
    let gun = picture(GOSPER_GUN);
    assert_eq!(near(&life(gun.union(&at(100, 0, BLOCK), u64::MAX).unwrap()), 12, -4), Some(gun));
}

#[test]
fn an_object_is_found_in_a_huge_pattern_past_64_bits() {
    let doubled = |row: Pattern, power| {
        row.union(&row.translated(&(Int::from(16) << power), &0.into(), u64::MAX).unwrap(), u64::MAX).unwrap()
    };
    let universe = life((0..80).fold(picture(GLIDER), doubled));
    let x = Int::from(16) << 75;
    let expected = picture(GLIDER).translated(&x, &0.into(), u64::MAX).unwrap();
    assert_eq!(analyzer().object_near(&universe.snapshot(), &x, &0.into(), 8, &Control::default()), Ok(Some(expected)));
}

#[test]
fn an_object_is_whole_across_the_edge_of_a_torus() {
    let block = at(499, 0, &["O", "O"]).union(&at(-500, 0, &["O", "O"]), u64::MAX).unwrap();
    assert_eq!(near(&under("B3/S23:T1000,1000", block.clone()), 498, 0), Some(block));
}
