//! Proves that a turn or flip leaves a rule file's transitions as they are.

use super::ring::Reorderings;
use super::table::Table;
use super::{Compiled, RuleFile, Transitions};
use crate::Cell;

/// The most neighborhoods to try one by one.
const MOST_NEIGHBORHOODS: u64 = 1 << 21;

impl RuleFile {
    /// True if a table declares this symmetry, or if the neighborhoods are few enough to try and all have it.
    pub(crate) fn is_proved_symmetric(&self, image: impl Fn(Cell) -> Cell) -> bool {
        let turn = |(x, y)| {
            let Cell { x, y } = image(Cell::new(x, y));
            (x, y)
        };
        if matches!(&self.transitions, Transitions::Table(table, _) if declares(table, turn)) {
            return true;
        }
        let Compiled::Diagram(diagram) = self.compiled() else { return false };
        let mut places: Vec<_> = diagram.inputs.iter().flat_map(|&place| [place, turn(place)]).collect();
        places.sort_unstable();
        places.dedup();
        // A turn of hexagons takes the two other corners out of the block.
        if places.iter().any(|(x, y)| x.abs() > 1 || y.abs() > 1) {
            return false;
        }
        let states = u64::from(diagram.states);
        let count = states.checked_pow(places.len() as u32).filter(|&count| count <= MOST_NEIGHBORHOODS);
        let is_kept = |mut digits: u64| {
            let mut block = [[0; 3]; 3];
            for &(x, y) in &places {
                block[(y + 1) as usize][(x + 1) as usize] = (digits % states) as u8;
                digits /= states;
            }
            let state = |(x, y): (i64, i64)| block[(y + 1) as usize][(x + 1) as usize];
            diagram.next_state(&|x, y| state((x, y))) == diagram.next_state(&|x, y| state(turn((x, y))))
        };
        count.is_some_and(|count| (0..count).all(is_kept))
    }
}

fn declares(table: &Table, turn: impl Fn((i64, i64)) -> (i64, i64)) -> bool {
    let ring = &table.ring.inputs()[1..];
    let order: Option<Vec<_>> = ring.iter().map(|&place| ring.iter().position(|&other| other == turn(place))).collect();
    order.is_some_and(|order| match &table.symmetry {
        Reorderings::All => true,
        Reorderings::Listed(orders) => orders.contains(&order),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Orientation;

    #[test]
    fn a_symmetry_is_declared_or_tried_in_full_and_never_guessed() {
        let turns = |states: u16, symmetries: &str, transitions: &str| {
            let header = format!("@RULE T\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:{symmetries}");
            let file = RuleFile::parse(&format!("{header}\n{transitions}\n"), None).unwrap();
            [Orientation::Rotate90, Orientation::FlipX].map(|turn| file.is_proved_symmetric(|cell| turn.apply(cell)))
        };
        assert_eq!(turns(12, "none", "0,1,2,3,4,5,6,7,8,9"), [false, false]);
        assert_eq!(turns(12, "rotate4", "0,1,2,3,4,5,6,7,8,9"), [true, false]);
        assert_eq!(turns(12, "permute", "0,1,2,3,4,5,6,7,8,9"), [true, true]);
        assert_eq!(turns(2, "none", "0,1,0,0,0,0,0,0,0,1"), [false, true]);
    }
}
