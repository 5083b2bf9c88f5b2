//! On boxes so small that every pattern can be tried, each search must give exactly the objects that there are.

use std::collections::BTreeSet;
use std::sync::Mutex;

use life_core::analysis::Motion;
use life_core::{Cell, Control, Orientation, Pattern, Rect, Resources, Rule, Snapshot};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::encode::{Layout, Pin, Sweep};
use crate::finds::Find;
use crate::portfolio::recipes::{Method, Recipe};
use crate::portfolio::{Ending, Orders, Verdict, run_recipes};
use crate::question::Question;
use crate::task::{Task, centered};
use crate::{Answer, Goal, Problem, Shard, Size, Symmetry, Wanted, solve, speed_limit};

const MEMORY: u64 = 1 << 28;
/// Rules with many small oscillators and ships, on three grids.
const RULES: [&str; 10] =
    ["B3/S23", "B2/S", "B2/S0", "B2-a/S12", "B2ce3/S01", "B34/S34", "B2a3/S1e2", "B2/S34H", "B2/S01V", "B1e2i/S0"];

type Objects = BTreeSet<Vec<Cell>>;

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// A listed rule, one with random letters, or a random table with no symmetry.
    fn rule(&mut self) -> Rule {
        let mut letters = |counts: &[&str]| -> String {
            let transitions =
                counts.iter().flat_map(|all| all[1..].chars().map(|letter| format!("{}{letter}", &all[..1])));
            transitions.filter(|_| self.below(3) == 0).collect()
        };
        let isotropic =
            format!("B{}/S{}", letters(&["2ceaikn", "3ceaiknjqry"]), letters(&["1ce", "2ceaikn", "3ceaikn"]));
        let digits = "AAAABBCEIQgwDGMY".chars().collect::<Vec<_>>();
        let table: String = (0..85).map(|place| if place == 0 { 'A' } else { self.pick(&digits) }).collect();
        let listed = self.pick(&RULES).to_owned();
        self.pick(&[listed.clone(), listed, isotropic, format!("MAP{table}A")]).parse().unwrap()
    }

    fn motion(&mut self, symmetry: Symmetry) -> Motion {
        loop {
            let (dx, dy) =
                self.pick(&[(0, 0), (0, 0), (0, 0), (0, 1), (-1, 0), (0, -2), (2, 0), (1, 1), (-1, 1), (2, 1)]);
            let motion = Motion { period: self.pick(&[1, 2, 2, 3, 4, 4, 6]), dx, dy };
            if dx.abs().max(dy.abs()) <= motion.period as i64 && symmetry.orientations(motion).is_some() {
                return motion;
            }
        }
    }

    fn cells(&mut self, area: Rect) -> Snapshot {
        area.cells().filter(|&cell| cell == area.low || self.below(2) == 0).collect::<Pattern>().into()
    }

    fn problem(&mut self, symmetry: Symmetry) -> Problem {
        let sides: &[(u32, u32)] = match symmetry {
            Symmetry::C1 | Symmetry::Glide => &[(3, 3), (2, 5), (4, 3), (3, 4), (5, 2)],
            Symmetry::C2 | Symmetry::D2Plus => &[(4, 4), (5, 3), (4, 5), (3, 4)],
            Symmetry::D2X => &[(4, 4), (3, 5), (3, 3)],
            _ => &[(5, 5), (6, 6), (4, 6)],
        };
        let (width, height) = self.pick(sides);
        let source = self.cells(Rect::sized(Cell::new(5, -7), 2, 1));
        let motion = self.motion(symmetry);
        let goal = match (symmetry, self.below(4)) {
            (Symmetry::C1 | Symmetry::C2 | Symmetry::D2Plus, 0) => {
                Goal::Completion { known: source, motion, margin: Some(1) }
            }
            (Symmetry::C1 | Symmetry::C2 | Symmetry::D2Plus, 1) => {
                Goal::Parent { child: source, generations: self.pick(&[1, 2]), margin: Some(1) }
            }
            _ => Goal::Periodic { motion, size: Some(Size { width, height }) },
        };
        Problem { rule: self.rule(), goal, symmetry: Some(symmetry), wanted: Wanted::All, shard: None }
    }
}

fn area(problem: &Problem, question: &Question) -> Rect {
    match problem.goal {
        Goal::Periodic { size, .. } => centered(size.unwrap()),
        _ => question.source.unwrap().grown(1),
    }
}

/// Generation 0 of every answer, in every place.
fn every_answer(task: &Task) -> Vec<Vec<Cell>> {
    let still_maps = || task.maps.iter().filter(|map| map.delay == 0);
    let orbit = |cell: Cell| still_maps().map(|map| map.apply(cell)).chain([cell]).collect::<BTreeSet<Cell>>();
    let orbits: BTreeSet<_> = task.area.cells().map(orbit).collect();
    let pattern = |bits: u32| -> Vec<Cell> {
        orbits
            .iter()
            .enumerate()
            .filter(|(bit, _)| bits >> bit & 1 == 1)
            .flat_map(|(_, orbit)| orbit)
            .copied()
            .collect()
    };
    let is_answer =
        |cells: &Vec<Cell>| task.admits(&task.question.history(cells.iter().copied().collect()), Cell::new(0, 0));
    (0..1 << orbits.len()).map(pattern).filter(is_answer).collect()
}

fn objects(task: &Task, answers: &[Vec<Cell>]) -> Objects {
    answers.iter().map(|cells| Find::checked(task, cells, Wanted::All).cells).collect()
}

/// All that one search, with its forks, gives.
fn search(task: &Task, method: Method, layout: Layout, wanted: Wanted, shard: Option<Shard>) -> Vec<Vec<Cell>> {
    let found = Mutex::new(Vec::new());
    let accept = |cells: &[Cell]| {
        found.lock().unwrap().push(cells.to_vec());
        let most_cells = if wanted == Wanted::Smallest { cells.len() as u32 - 1 } else { u32::MAX };
        Ok(Verdict::More { most_cells })
    };
    let recipe = Recipe { task: task.clone(), is_probe: false, method, layout, share: 1.0, most_members: 3 };
    let orders =
        Orders { wanted, most_cells: u32::MAX, shard, probes: false, allowance: u64::MAX, threads: 1, memory: MEMORY };
    assert_eq!(run_recipes(&[recipe], orders, &accept, |_| Ok(())).unwrap().0, Ending::Exhausted);
    found.into_inner().unwrap()
}

fn compare_searches(task: &Task, answers: &[Vec<Cell>], dice: &mut Dice, context: &str) {
    let expected = objects(task, answers);
    for method in [Method::Backtracking, Method::Learning] {
        for pin in [Pin::Loose, Pin::Start, Pin::Corner] {
            let sweep = Sweep { view: dice.pick(&Orientation::ALL), is_diagonal: dice.below(2) == 0 };
            let layout = Layout { sweep, pin };
            let context = format!("{method:?}, {layout:?}, {context}");
            let found = search(task, method, layout, Wanted::All, None);
            assert_eq!(objects(task, &found), expected, "{context}");
            if pin == Pin::Loose {
                assert_eq!(found.iter().collect::<BTreeSet<_>>().len(), answers.len(), "{context}");
            }
            let least = |answers: &[Vec<Cell>]| answers.iter().map(Vec::len).min();
            assert_eq!(least(&search(task, method, layout, Wanted::Smallest, None)), least(answers), "{context}");
        }
    }
}

fn compare_shards(task: &Task, answers: &[Vec<Cell>], context: &str) {
    let layout = Layout { sweep: Sweep { view: Orientation::Identity, is_diagonal: false }, pin: Pin::Loose };
    let methods = [Method::Backtracking, Method::Learning, Method::Backtracking];
    let of_shard = |(index, method)| {
        let found = search(task, method, layout, Wanted::All, Some(Shard { index, count: 3 }));
        found.into_iter().collect::<BTreeSet<_>>()
    };
    let shards: Vec<_> = (0..).zip(methods).flat_map(of_shard).collect();
    assert_eq!(shards.len(), answers.len(), "{context}");
    assert_eq!(objects(task, &shards), objects(task, answers), "{context}");
}

fn compare_on_random_problems(symmetry: Symmetry) {
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(symmetry as u64));
    let mut with_answers = 0;
    while with_answers < crate::search::knob("N", 8) {
        let problem = dice.problem(symmetry);
        let context = format!("{problem:?}");
        let question = Question::new(&problem, MEMORY).unwrap();
        let outcome = solve(&problem, &Resources::default(), &Control::default(), |_| ()).unwrap();
        let Some(task) = Task::new(&question, area(&problem, &question), symmetry) else {
            assert_eq!(outcome.answer(), Answer::None, "{context}");
            continue;
        };
        let answers = every_answer(&task);
        let placed = |cells: &Vec<Cell>| question.pattern(cells, MEMORY).unwrap();
        let expected: Vec<Pattern> = objects(&task, &answers).iter().map(placed).collect();
        assert_eq!(outcome.patterns.len(), expected.len(), "{context}");
        assert!(expected.iter().all(|pattern| outcome.patterns.contains(pattern)), "{context}");
        if !answers.is_empty() {
            with_answers += 1;
            assert!(!question.is_periodic() || !speed_limit::forbids(&question.table, question.motion), "{context}");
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
