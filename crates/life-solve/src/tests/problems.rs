//! Whole problems whose answers are published, or plain to see.

use std::num::NonZero;
use std::ops::ControlFlow;

use life_core::analysis::Motion;
use life_core::{Cell, Control, Error, Int, Options, Pattern, Resources, Snapshot};

use crate::{Answer, Event, Goal, Outcome, Problem, Shard, Size, SolveError, Symmetry, Wanted, solve};

const STILL: Motion = Motion { period: 1, dx: 0, dy: 0 };

/// `O` is state 1 and `-` is state 4. The top left is at (10,20).
fn picture(rule: &str, rows: &[&str]) -> Snapshot {
    let state = |symbol| match symbol {
        'O' => 1,
        '-' => 4,
        _ => 0,
    };
    let row = |(y, row): (i64, &&str)| -> Vec<_> {
        (10..).zip(row.chars()).map(|(x, symbol)| (Cell::new(x, 20 - y), state(symbol))).collect()
    };
    let pattern = Pattern::from_states((0..).zip(rows).flat_map(row));
    Snapshot { pattern, rule: rule.parse().unwrap(), generation: 0.into() }
}

fn periodic(period: u64, (dx, dy): (i64, i64), size: Option<(u32, u32)>) -> Problem {
    let size = size.map(|(width, height)| Size { width, height });
    Goal::Periodic { motion: Motion { period, dx, dy }, size }.into()
}

fn try_solve(problem: &Problem) -> Result<Outcome, SolveError> {
    solve(problem, &Resources::default(), &Control::default(), |_| ())
}

fn populations(problem: &Problem) -> Vec<u64> {
    let outcome = try_solve(problem).unwrap();
    assert_eq!(outcome.stopped, None);
    outcome.patterns.iter().map(|pattern| pattern.population().to_u64().unwrap()).collect()
}

#[test]
fn the_smallest_of_each_kind_are_the_known_ones() {
    let smallest = |problem| populations(&Problem { wanted: Wanted::Smallest, ..problem });
    assert_eq!(smallest(periodic(1, (0, 0), None)), [4]);
    assert_eq!(smallest(periodic(2, (0, 0), None)), [3]);
    assert_eq!(smallest(periodic(4, (-1, 1), None)), [5]);
    assert_eq!(smallest(periodic(4, (2, 0), Some((7, 6)))), [9]);
}

#[test]
fn the_smallest_of_a_symmetry_may_have_any_parity() {
    // The duoplet turns about a corner. What turns about a cell has four or more.
    let rule = "B2/S".parse().unwrap();
    let problem = Problem { rule, symmetry: Some(Symmetry::C2), wanted: Wanted::Smallest, ..periodic(2, (0, 0), None) };
    assert_eq!(populations(&problem), [2]);
}

#[test]
fn all_gives_each_object_once_whatever_the_threads() {
    // Block, tub, boat, ship; then also beehive, snake, carrier, barge, loaf, eater, long boat, long ship and pond.
    assert_eq!(populations(&Problem { wanted: Wanted::All, ..periodic(1, (0, 0), Some((3, 3))) }), [4, 4, 5, 6]);
    let problem = Problem { wanted: Wanted::All, ..periodic(1, (0, 0), Some((4, 4))) };
    assert_eq!(populations(&problem), [4, 4, 5, 6, 6, 6, 6, 6, 7, 7, 7, 8, 8]);

    let problem = Problem { wanted: Wanted::All, ..periodic(2, (0, 0), Some((6, 6))) };
    let alone = Resources::new(Options { threads: 1, ..Options::default() });
    assert_eq!(solve(&problem, &alone, &Control::default(), |_| ()), try_solve(&problem));
}

#[test]
fn a_box_grows_until_it_has_as_many_as_are_wanted() {
    let wanted = Wanted::Count(NonZero::new(20).unwrap());
    assert_eq!(populations(&Problem { wanted, ..periodic(1, (0, 0), None) }).len(), 20);
    assert_eq!(populations(&Problem { wanted: Wanted::All, ..periodic(2, (0, 0), None) }), [3]);
    assert_eq!(populations(&periodic(3, (0, 0), None)).len(), 1);
}

#[test]
fn a_glider_and_a_lightweight_spaceship_glide() {
    let gliding =
        |problem| populations(&Problem { symmetry: Some(Symmetry::Glide), wanted: Wanted::Smallest, ..problem });
    for way in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        assert_eq!(gliding(periodic(4, way, Some((5, 5)))), [5]);
    }
    assert_eq!(gliding(periodic(4, (0, 2), Some((5, 7)))), [9]);
}

#[test]
fn none_names_the_box() {
    let outcome = try_solve(&periodic(3, (0, 0), Some((5, 6)))).unwrap();
    assert_eq!((outcome.answer(), outcome.is_impossible), (Answer::None, false));
    assert_eq!(outcome.ruled_out.iter().map(ToString::to_string).collect::<Vec<_>>(), ["5x6"]);
}

#[test]
fn what_no_box_can_hold_is_none_without_one() {
    let crowded = picture("Life", &["OOO", "OOO"]);
    let lopsided = picture("Life", &["OO.O"]);
    let problems = [
        periodic(3, (1, 1), None),
        Problem { symmetry: Some(Symmetry::C2), ..periodic(4, (1, 1), None) },
        Goal::Completion { known: crowded, motion: STILL, margin: None }.into(),
        Problem {
            symmetry: Some(Symmetry::D2Plus),
            ..Goal::Parent { child: lopsided, generations: 1, margin: None }.into()
        },
        // The mirror image of these cells would crowd them.
        Problem {
            symmetry: Some(Symmetry::D2Plus),
            ..Goal::Completion { known: picture("Life", &["OO", "O.O", "..O"]), motion: STILL, margin: None }.into()
        },
        // Of two cells side by side, each must have been dead with all neighbors live.
        Goal::Parent { child: picture("B8/S", &["OO"]), generations: 1, margin: None }.into(),
    ];
    for problem in problems {
        let outcome = try_solve(&problem).unwrap();
        assert_eq!((outcome.answer(), outcome.is_impossible), (Answer::None, true), "{problem:?}");
    }
}

#[test]
fn a_completion_lies_where_its_cells_do_and_heeds_those_marked_dead() {
    let complete = |known| {
        let goal = Goal::Completion { known, motion: STILL, margin: None };
        try_solve(&Problem { wanted: Wanted::Smallest, ..goal.into() }).unwrap().patterns
    };
    assert_eq!(complete(picture("Life", &["OO", "O."])), [picture("Life", &["OO", "OO"]).pattern]);
    assert_eq!(complete(picture("LifeHistory", &["OO", "O-"])), [picture("Life", &["OO", "O.O", ".O"]).pattern]);
}

#[test]
fn a_parent_lies_where_its_child_does_however_far_that_is() {
    let far = Int::parse_count("1e30").unwrap();
    let moved = |snapshot: Snapshot| snapshot.pattern.translated(&far, &far, 1 << 20).unwrap();
    let child = moved(picture("Life", &["...", "OOO"])).into();
    let goal = Goal::Parent { child, generations: 1, margin: Some(1) };
    let outcome = try_solve(&Problem { wanted: Wanted::Smallest, ..goal.into() }).unwrap();
    assert_eq!(outcome.patterns, [moved(picture("Life", &[".O", ".O", ".O"]))]);
}

#[test]
fn each_better_one_is_reported_and_a_stop_keeps_what_is_found() {
    let mut reported = Vec::new();
    let report = |event: Event| {
        if let Event::Found(pattern) = event {
            reported.push(pattern.population());
        }
    };
    let control = Control::watched(|progress| match progress {
        life_core::Progress::Done(0) => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    let problem = Problem { wanted: Wanted::Smallest, ..periodic(3, (0, 0), Some((20, 20))) };
    let outcome = solve(&problem, &Resources::default(), &control, report).unwrap();
    assert_eq!((outcome.answer(), outcome.stopped), (Answer::Found, Some(Error::Cancelled)));
    assert!(reported.is_sorted_by(|a, b| a > b));
    assert_eq!(reported.last(), Some(&outcome.patterns[0].population()));
}

#[test]
fn a_stop_before_any_answer_is_unknown_and_names_what_is_ruled_out() {
    let mut checks = 0;
    let control = Control::watched(move |_| {
        checks += 1;
        if checks < 30 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let outcome = solve(&periodic(19, (0, 0), None), &Resources::default(), &control, |_| ()).unwrap();
    assert_eq!(outcome.answer(), Answer::Unknown);
    assert_eq!(outcome.ruled_out[0].symmetry, Symmetry::C1);
}

#[test]
fn answers_that_fill_the_memory_end_the_search_and_are_kept() {
    let resources = Resources::new(Options { memory: 2 << 20, ..Options::default() });
    let problem = Problem { wanted: Wanted::All, ..periodic(1, (0, 0), Some((10, 10))) };
    let outcome = solve(&problem, &resources, &Control::default(), |_| ()).unwrap();
    assert_eq!((outcome.answer(), outcome.stopped), (Answer::Found, Some(Error::OutOfMemory { limit: 2 << 20 })));
}

#[test]
fn a_large_box_can_be_stopped_while_it_is_encoded() {
    let answer_after = |mut checks: u32| {
        let control = Control::watched(move |_| {
            checks -= 1;
            if checks > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        solve(&periodic(1, (0, 0), Some((130, 130))), &Resources::default(), &control, |_| ()).unwrap().answer()
    };
    // One check comes before the encoding and one during it. The first slice of the search then finds a block.
    assert_eq!([2, 3].map(answer_after), [Answer::Unknown, Answer::Found]);
}

#[test]
fn a_refusal_names_its_cause() {
    let refusal = |problem: Problem| try_solve(&problem).unwrap_err().to_string();
    let under = |rule: &str| refusal(Problem { rule: rule.parse().unwrap(), ..periodic(2, (0, 0), None) });
    assert!(under("B03/S23").contains("B03/S23, which has B0"));
    assert!(under("/2/3").contains("has 3 states"));
    assert!(under("B3/S23:T9,9").contains("has a bounded grid"));
    assert!(under("R2,C0,M0,S5..8,B6..7,NM").contains("has range 2"));
    assert!(refusal(periodic(2, (0, 0), Some((u32::MAX, u32::MAX)))).contains("memory limit"));
    assert!(refusal(periodic(u64::MAX, (0, 0), None)).contains("memory limit"));
    assert!(refusal(Problem { symmetry: Some(Symmetry::C4), ..periodic(2, (0, 0), Some((4, 5))) }).contains("4x5"));
    assert!(
        refusal(Problem { shard: Some(Shard { index: 0, count: 2 }), ..periodic(2, (0, 0), None) }).contains("size")
    );
}

#[test]
fn a_rule_of_another_family_with_two_states_and_range_one_is_taken() {
    let problem = Problem { wanted: Wanted::All, ..periodic(2, (0, 0), Some((4, 4))) };
    let spelled_otherwise = Problem { rule: "R1,C0,M0,S2..3,B3..3,NM".parse().unwrap(), ..problem.clone() };
    assert_eq!(try_solve(&spelled_otherwise), try_solve(&problem));
}
