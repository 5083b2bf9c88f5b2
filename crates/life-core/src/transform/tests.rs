//! A step is right if the pattern evolves alike before and after it.

use super::*;

fn soup(rule: &str) -> Document {
    let rule: Rule = rule.parse().unwrap();
    let area = rule.grid().map_or(Bounds::square(12), |grid| grid.bounds(&Bounds::square(12)));
    Snapshot { pattern: Pattern::random(&area, 1, u64::MAX).unwrap(), rule, generation: 0.into() }.into()
}

fn after(document: &Document, steps: &[Step], force: bool) -> Result<Snapshot, StepError> {
    Ok(document.clone().transformed(steps, force, &Resources::default(), &Control::default())?.snapshot)
}

#[test]
fn a_turn_is_refused_exactly_if_it_changes_how_cells_evolve() {
    let grids = ["P10,10", "P9,12", "T10,10", "T11,8", "T0,8", "T10+3,10", "K10*,10", "K10*+1,8", "C10,10", "S10"];
    let others = ["Life", "B2/S34H", "B2-a/S12", "W110", "WireWorld", "R2,C0,S2-4,B3,NH", "R1,C0,S3-5,B4,NL"];
    for rule in grids.map(|grid| format!("B3/S23:{grid}")).into_iter().chain(others.map(String::from)) {
        let start = soup(&rule);
        for orientation in Orientation::ALL {
            let (turn, run) = (Step::Orient(orientation), Step::Advance(4.into()));
            let turned_first = after(&start, &[turn.clone(), run.clone()], true).unwrap();
            let turned_last = after(&start, &[run, turn.clone()], true).unwrap();
            let turned = after(&start, &[turn], false);
            assert_eq!(turned.is_ok(), turned_first == turned_last, "{rule} {orientation}");
            let population = start.snapshot.pattern.population();
            assert!(turned.ok().is_none_or(|turned| turned.pattern.population() == population), "{rule} {orientation}");
        }
    }
}

#[test]
fn a_rule_file_has_the_symmetries_of_its_transitions() {
    let table = "@RULE Turning\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,4,0,0,3\n";
    let rule = Rule::from_rule_file(table).unwrap();
    let allowed = Orientation::ALL.map(|orientation| isometry::allows_turn(&rule, orientation));
    assert_eq!(allowed, [true, true, true, true, false, false, false, false]);
}

#[test]
fn triangles_move_only_by_an_even_distance() {
    let moved = |dx: i32| after(&soup("R1,C0,S3-5,B4,NL"), &[Step::Move { dx: dx.into(), dy: 1.into() }], false);
    assert!(moved(1).is_ok());
    assert!(matches!(moved(2), Err(StepError::Asymmetric { step: "move", .. })));
}

#[test]
fn under_b0_an_addition_must_have_the_same_background() {
    let start = soup("B03/S23");
    let added_after =
        |wait: u32| after(&start, &[Step::Advance(wait.into()), Step::Add(start.snapshot.clone())], false);
    assert_eq!(added_after(1), Err(StepError::OtherBackground));
    assert!(added_after(2).is_ok());
}
