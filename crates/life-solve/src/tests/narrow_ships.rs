//! In boxes too long for brute force, the search by rows must give the ships that backtracking does.

use life_core::Orientation;
use life_core::analysis::Motion;

use super::{MEMORY, objects, search};
use crate::encode::{Layout, Pin, Sweep};
use crate::portfolio::recipes::Method;
use crate::question::Question;
use crate::rows::Strip;
use crate::task::{Task, centered};
use crate::{Goal, Problem, Size, Symmetry, Wanted};

/// A rule, a period and distance, a symmetry, and the width and the least length that a ship of theirs has.
const SHIPS: [(&str, u64, i64, Symmetry, u32, u32); 6] = [
    ("B2e34iyz/S2-e3-iqy", 2, 1, Symmetry::D2Plus, 6, 4),
    ("B2n34aeqtwyz/S23-cn", 3, 1, Symmetry::D2Plus, 5, 4),
    ("B2e34akrwy/S1c2ekn3-cn", 4, 1, Symmetry::D2Plus, 6, 7),
    ("B34cikr/S1c2-e3-jy", 5, 2, Symmetry::D2Plus, 7, 7),
    ("B2en34aiqz/S1c2eik3-ekn", 3, 1, Symmetry::C1, 4, 5),
    ("B245/S245H", 3, 1, Symmetry::C1, 6, 4),
];

#[test]
fn rows_and_cells_give_the_same_ships() {
    let layout = Layout { sweep: Sweep { view: Orientation::Identity, is_diagonal: false }, pin: Pin::Loose };
    for (rule, period, distance, symmetry, width, least_length) in SHIPS {
        for (dx, dy) in [(0, distance), (0, -distance), (distance, 0), (-distance, 0)] {
            for length in least_length - 1..=least_length + 1 {
                let size = if dx == 0 { Size { width, height: length } } else { Size { width: length, height: width } };
                let goal = Goal::Periodic { motion: Motion { period, dx, dy }, size: Some(size) };
                let problem = Problem { rule: rule.parse().unwrap(), ..goal.into() };
                let question = Question::new(&problem, MEMORY).unwrap();
                let task = Task::new(&question, centered(size), symmetry).unwrap();
                let all = |method| objects(&task, &search(&task, method, Wanted::All, None));
                let expected = all(Method::Backtracking(layout));
                assert_eq!(expected.is_empty(), length < least_length, "{problem:?}");
                assert_eq!(all(Method::Rows(Strip::of(&task).unwrap())), expected, "{problem:?}");
            }
        }
    }
}
