//! On boxes so small that every pattern can be tried, each search must give exactly the objects that there are.

use std::collections::BTreeSet;

use life_core::analysis::Motion;
use life_core::{Cell, Control, Orientation, Pattern, Rect, Resources, Rule};

use super::dice::Dice;
use super::{MEMORY, objects, search};
use crate::encode::{Layout, Pin, Sweep};
use crate::portfolio::recipes::Method;
use crate::question::{Cells, Question};
use crate::task::{Task, centered, first_return};
use crate::{Goal, Problem, Shard, Size, Symmetry, Wanted, solve, speed_limit};

const PROBLEMS_WITH_ANSWERS: usize = 8;

/// Every pattern of the box that has the task's symmetry in generation 0.
fn every_pattern(task: &Task) -> impl Iterator<Item = Cells> + use<> {
    let still_maps = || task.maps.iter().filter(|map| map.delay == 0);
    let orbit = |cell: Cell| still_maps().map(|map| map.apply(cell)).chain([cell]).collect::<BTreeSet<Cell>>();
    let orbits: BTreeSet<_> = task.area.cells().map(orbit).collect();
    (0..1u32 << orbits.len()).map(move |bits| {
        let chosen = orbits.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
        chosen.flat_map(|(_, orbit)| orbit).copied().collect()
    })
}

/// Generation 0 of every answer, in every place.
fn every_answer(task: &Task) -> Vec<Vec<Cell>> {
    let is_answer = |cells: &Cells| task.admits(&task.question.history(cells.clone()), Cell::new(0, 0));
    every_pattern(task).filter(is_answer).map(Vec::from_iter).collect()
}

/// The motion of some pattern of the box, and of a ship if there is one. It need not stay in the box.
fn some_motion(dice: &mut Dice, rule: &Rule, size: Size, symmetry: Symmetry) -> Option<Motion> {
    let longest = Goal::Periodic { motion: Motion { period: 6, dx: 0, dy: 0 }, size: None };
    let question = Question::new(&Problem { rule: rule.clone(), ..longest.into() }, MEMORY).unwrap();
    let task = Task::new(&question, centered(size), symmetry).unwrap();
    let sample: Vec<Cells> = every_pattern(&task).filter(|cells| cells.len() <= 8 && dice.below(4) == 0).collect();
    let returns: BTreeSet<_> = sample.into_iter().filter_map(|cells| first_return(&question.history(cells))).collect();
    let motions = returns.into_iter().map(|(period, way)| Motion { period: period as u64, dx: way.x, dy: way.y });
    let possible = motions.filter(|&motion| symmetry.orientations(motion).is_some());
    possible.max_by_key(|motion| ((motion.dx, motion.dy) != (0, 0), dice.below(16)))
}

fn some_problem(dice: &mut Dice, symmetry: Symmetry) -> Option<Problem> {
    let sides: &[(u32, u32)] = match symmetry {
        Symmetry::C1 | Symmetry::Glide => &[(3, 3), (2, 5), (4, 3), (3, 4)],
        Symmetry::C2 | Symmetry::D2Plus => &[(4, 4), (5, 3), (4, 5), (3, 4)],
        Symmetry::D2X => &[(4, 4), (3, 3)],
        _ => &[(5, 5), (6, 6), (4, 6)],
    };
    let (width, height) = dice.pick(sides);
    let (size, rule) = (Size { width, height }, dice.rule());
    let motion = some_motion(dice, &rule, size, symmetry)?;
    let source = Rect::sized(Cell::new(5, -7), 1 + dice.below(2), 1).cells().collect::<Pattern>().into();
    let goal = match dice.below(if symmetry.needs_equal_parity() || symmetry == Symmetry::Glide { 1 } else { 4 }) {
        1 => Goal::Completion { known: source, motion, margin: Some(1) },
        2 => Goal::Parent { child: source, generations: dice.pick(&[1, 2]), margin: Some(1) },
        _ => Goal::Periodic { motion, size: Some(size) },
    };
    Some(Problem { rule, goal, symmetry: Some(symmetry), wanted: Wanted::All, shard: None })
}

fn compare_searches(task: &Task, answers: &[Vec<Cell>], dice: &mut Dice, context: &str) {
    let expected = objects(task, answers);
    for method in [Method::Backtracking, Method::Learning] {
        for pin in [Pin::Loose, Pin::Start, Pin::Corner] {
            let layout =
                Layout { sweep: Sweep { view: dice.pick(&Orientation::ALL), is_diagonal: dice.below(2) == 0 }, pin };
            let found = |wanted| search(task, method(layout), wanted, None);
            let all = found(Wanted::All);
            assert_eq!(objects(task, &all), expected, "{layout:?}, {context}");
            if pin == Pin::Loose {
                assert_eq!(BTreeSet::from_iter(all).len(), answers.len(), "{layout:?}, {context}");
            }
            let least = |answers: &[Vec<Cell>]| answers.iter().map(Vec::len).min();
            assert_eq!(least(&found(Wanted::Smallest)), least(answers), "{layout:?}, {context}");
        }
    }
}

/// Each answer is in exactly one shard, whichever search does that.
fn compare_shards(task: &Task, answers: &[Vec<Cell>], context: &str) {
    let layout = Layout { sweep: Sweep { view: Orientation::Identity, is_diagonal: false }, pin: Pin::Loose };
    let methods = [Method::Backtracking(layout), Method::Learning(layout), Method::Backtracking(layout)];
    let of_shard =
        |(index, method)| BTreeSet::from_iter(search(task, method, Wanted::All, Some(Shard { index, count: 3 })));
    let shards: Vec<_> = (0..).zip(methods).flat_map(of_shard).collect();
    assert_eq!(shards.len(), answers.len(), "{context}");
    assert_eq!(BTreeSet::from_iter(shards).len(), answers.len(), "{context}");
}

fn compare_on_random_problems(symmetry: Symmetry) {
    let mut dice = Dice::new(symmetry as u64);
    let mut with_answers = 0;
    while with_answers < PROBLEMS_WITH_ANSWERS {
        let Some(problem) = some_problem(&mut dice, symmetry) else { continue };
        let context = format!("{problem:?}");
        let question = Question::new(&problem, MEMORY).unwrap();
        let area = match problem.goal {
            Goal::Periodic { size, .. } => centered(size.unwrap()),
            _ => question.source.unwrap().grown(1),
        };
        let task = Task::new(&question, area, symmetry).unwrap();
        let answers = every_answer(&task);
        assert!(!question.is_periodic() || !speed_limit::forbids(&question.table, question.motion), "{context}");

        let outcome = solve(&problem, &Resources::default(), &Control::default(), |_| ()).unwrap();
        let expected = objects(&task, &answers);
        assert_eq!(outcome.patterns.len(), expected.len(), "{context}");
        let is_given = |cells: &Vec<Cell>| outcome.patterns.contains(&question.pattern(cells, MEMORY).unwrap());
        assert!(expected.iter().all(is_given), "{context}");
        if !answers.is_empty() {
            with_answers += 1;
            compare_searches(&task, &answers, &mut dice, &context);
            compare_shards(&task, &answers, &context);
        }
    }
}

macro_rules! for_each_symmetry {
    ($($name:ident: $symmetry:ident),*) => {$(
        #[test]
        fn $name() {
            compare_on_random_problems(Symmetry::$symmetry);
        }
    )*};
}

for_each_symmetry!(c1: C1, c2: C2, c4: C4, d2_plus: D2Plus, d2_x: D2X, d4_plus: D4Plus, d4_x: D4X, d8: D8, glide: Glide);
