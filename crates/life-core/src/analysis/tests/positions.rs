//! Where a census says that its objects lie.

use super::*;

/// Checks that the counts are those of a plain census, and that `find` sees each isolated object just as the census
/// does. Gives how many those were.
fn check(universe: Universe) -> usize {
    let (start, control) = (universe.snapshot(), &Control::default());
    let (fate, positions) = analyzer().census_with_positions(&start, control).unwrap();
    assert_eq!(fate, analyzer().census_by_proof(&start, control).unwrap());
    let settled = after(fate.settled_at().unwrap().to_u64().unwrap(), universe).snapshot();
    let in_place = |it: &Position| it.form.cells.translated(&it.x, &it.y, u64::MAX).unwrap();
    if start.rule.grid().is_none() {
        assert_eq!(all(positions.iter().flatten().map(in_place)), settled.pattern);
    }
    let mut found = 0;
    for ((kind, count), positions) in fate.objects().iter().zip(&positions) {
        assert_eq!(positions.len() as u64, *count);
        let example = match &kind.apgcode {
            Some(code) => decoded(code, &start.rule),
            None => positions[0].form.cells.clone(),
        };
        let matches = analyzer().find(&example.clone().into(), &settled, usize::MAX, control).unwrap().unwrap().matches;
        for Position { x, y, form } in positions {
            let Some(same) = matches.iter().find(|it| (&it.x, &it.y) == (x, y)) else { continue };
            assert_eq!(form.pose, Some(Pose { phase: same.phase, orientation: same.orientation }), "{kind:?}");
            found += 1;
        }
    }
    found
}

#[test]
fn positions_are_those_of_find() {
    let far = picture(R_PENTOMINO).translated(&Int::power_of_two(70), &0.into(), u64::MAX).unwrap();
    assert_eq!(check(life(far)), 25);
    assert_eq!(check(life(all([picture(QUEEN_BEE_SHUTTLE), at(0, 40, &["OO.OO", "OO.OO"])]))), 3);
    for rule in ["Life", "B3/S23:T40,40", "B2/S34H", "B013468/S02", "B3/S23/3"] {
        let found: usize = (0..8).map(|seed| check(under(rule, soup(10, seed)))).sum();
        assert!(found > 0, "{rule}");
    }
}

#[test]
fn a_glider_on_a_torus_is_placed_as_it_crosses_the_edges() {
    for time in 0..48 {
        let start = after(time, under("B3/S23:T12,12", picture(GLIDER))).pattern();
        assert_eq!(check(under("B3/S23:T12,12", start)), 1, "at {time}");
    }
}

#[test]
fn a_census_of_the_present_says_where_ships_head() {
    let start = life(all([picture(GLIDER), at(40, 0, LWSS), at(0, 40, R_PENTOMINO), at(0, -40, BLOCK)])).snapshot();
    let census = analyzer().census_now_with_positions(&start, &Control::default()).unwrap().unwrap();
    let heading = |it: &Position| (it.x.to_i64().unwrap(), it.form.direction.map(|it| it.to_string()));
    let headings: Vec<_> = census.positions.iter().flatten().map(heading).collect();
    assert_eq!(headings, [(0, Some("south-east".into())), (40, Some("west".into())), (0, None)]);
}
