//! A pattern that has been run, with no reaction yet, is taken back to where it began.

use super::*;
use crate::{Cell, StepError};

fn rewound(snapshot: &Snapshot, generations: impl Into<Int>) -> Result<Snapshot, StepError> {
    snapshot.rewound(&generations.into(), &Resources::default(), &Control::default())
}

fn refusal(snapshot: &Snapshot, generations: impl Into<Int>) -> RewindError {
    match rewound(snapshot, generations) {
        Err(StepError::Irreversible(refusal)) => refusal,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_comes_back(universe: Universe, generations: u64) {
    let start = universe.snapshot();
    assert_eq!(rewound(&after(generations, universe).snapshot(), generations), Ok(start));
}

#[test]
fn a_ship_is_taken_back_from_the_last_generation_before_it_reacts() {
    let oncoming = |orientation| turned(&picture(GLIDER), orientation);
    let targets = [
        oncoming(Orientation::Rotate180),
        oncoming(Orientation::FlipX),
        picture(LWSS),
        picture(BLOCK),
        picture(BLINKER),
        picture(PENTADECATHLON),
        picture(QUEEN_BEE_SHUTTLE),
        pulsar(),
    ];
    let mut collisions = 0;
    for (target, lane) in targets.iter().flat_map(|target| (-26..-2).step_by(3).map(move |lane| (target, lane))) {
        let parts = [target.clone(), at(lane, 14, GLIDER)];
        let start = all(parts.clone());
        let (mut alone, mut together) = (parts.map(life), life(start.clone()));
        let mut last = start.clone();
        for generation in 0..70_u64 {
            (alone, together) = (alone.map(|part| after(1, part)), after(1, together));
            let has_overlap = together.population() != alone[0].population() + alone[1].population();
            if has_overlap || together.pattern() != all(alone.iter().map(Universe::pattern)) {
                assert_eq!(rewound(&last.into(), generation), Ok(start.into()), "{target:?} {lane}");
                collisions += 1;
                break;
            }
            last = together.pattern();
        }
    }
    assert!(collisions > 20, "{collisions}");
}

#[test]
fn the_count_may_be_of_any_size_and_the_generation_stops_at_0() {
    let distance = Int::parse_count("1e30").unwrap();
    let far = picture(GLIDER).translated(&-&distance, &distance, u64::MAX).unwrap();
    let present = Snapshot { generation: 7.into(), ..all([picture(GLIDER), at(6, -6, BLINKER)]).into() };
    assert_eq!(rewound(&present, &distance * 4), Ok(all([far.clone(), at(6, -6, BLINKER)]).into()));
    assert_eq!(rewound(&present, 3).unwrap().generation, 4.into());
    assert_eq!(
        rewound(&far.clone().into(), 4).unwrap().pattern,
        far.translated(&(-1).into(), &1.into(), 1 << 20).unwrap()
    );
    assert_eq!(rewound(&Snapshot::default(), 5), Ok(Snapshot::default()));
}

#[test]
fn a_gun_with_an_eater_goes_back_as_one_oscillator() {
    let eaten = |x| all([picture(GOSPER_GUN), at(x, -20, EATER)]);
    let repeats = |gun: &Universe| after(30, life(gun.pattern())).pattern() == gun.pattern();
    let gun = (28..40).map(|x| after(120, life(eaten(x)))).find(repeats).unwrap();
    assert_comes_back(life(all([gun.pattern(), at(60, 0, GLIDER)])), 47);
}

#[test]
fn a_refusal_names_the_cause_and_the_place() {
    let active = all([picture(BLOCK), at(40, 9, R_PENTOMINO)]).into();
    assert!(matches!(refusal(&active, 1), RewindError::NoCycle(x, _) if x >= 40.into()));
    let passed = all([picture(BLOCK), at(10, -10, GLIDER)]).into();
    assert!(rewound(&passed, 8).is_ok());
    assert!(matches!(refusal(&passed, u64::MAX), RewindError::DoesNotReturn(..)));
    assert!(matches!(refusal(&under("B3/S23:P20,20", picture(GLIDER)).snapshot(), 60), RewindError::OffGrid(..)));
}

#[test]
fn a_ship_goes_back_across_the_edges_of_a_grid() {
    for rule in ["B3/S23:T30,20", "B3/S23:K30*,20", "B3/S23:T0,20"] {
        for generations in [5, 32, 36, 41] {
            assert_comes_back(under(rule, all([picture(GLIDER), at(-8, -4, BLINKER)])), generations);
        }
    }
}

#[test]
fn states_go_back_with_their_ship() {
    let ship = Pattern::from_states([(0, 0, 1), (0, 1, 1), (1, 0, 2), (1, 1, 2)].map(|(x, y, s)| (Cell::new(x, y), s)));
    let upward = turned(&ship, Orientation::Rotate90).translated(&20.into(), &0.into(), u64::MAX).unwrap();
    assert_comes_back(under("/2/3", all([ship, upward])), 9);
}

#[test]
fn under_b0_the_generation_keeps_its_parity() {
    // Day & Night, but for a background that flashes. The oscillator has period 16.
    let present = under("B01245/S0125", picture(&["OO", "OO", "O."])).snapshot();
    let past = rewound(&present, 3).unwrap();
    assert_eq!(past.generation, 1.into());
    assert_eq!(after(3, Universe::new(past, &Resources::default())).pattern(), present.pattern);
}

#[test]
fn marks_stay_in_place_and_boundary_cells_bar_the_way() {
    let with_mark = |glider, state| all([glider, at(-4, 3, &["O"]).map_states(|_| state)]);
    let marked = |state| under("LifeHistory", with_mark(picture(GLIDER), state)).snapshot();
    assert_eq!(rewound(&marked(4), 40).unwrap().pattern, with_mark(at(-10, 10, GLIDER), 4));
    assert!(matches!(refusal(&marked(6), 40), RewindError::DoesNotReturn(..)));
}
