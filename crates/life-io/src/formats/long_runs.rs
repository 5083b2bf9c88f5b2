//! Builds a pattern of long runs straight as a quadtree, so that `4000000000o` costs what its few bytes suggest.

use life_core::{Error, Pattern, QuadtreeBuilder, QuadtreeError, Square};

const LEAF_LEVEL: u32 = 3;

/// The live cells `left..=right` of the row `y`.
#[derive(Debug, Clone, Copy)]
pub(super) struct LongRun {
    pub(super) left: i64,
    pub(super) right: i64,
    pub(super) y: i64,
}

pub(super) fn build(runs: &mut [LongRun], memory: u64) -> Result<Pattern, Error> {
    let magnitude = |value: i64| value ^ value >> 63;
    let reach = runs.iter().fold(0, |all, run| all | magnitude(run.left) | magnitude(run.right) | magnitude(run.y));
    let level = (i64::BITS + 1 - reach.leading_zeros()).max(LEAF_LEVEL);
    let corner = -(1 << (level - 1));
    let mut tree = Tree { builder: QuadtreeBuilder::new(memory), squares: 0 };
    match tree.add(runs, level, corner, corner) {
        Ok(_) => Ok(tree.builder.build()),
        Err(QuadtreeError::Limit(error)) => Err(error),
        Err(error) => unreachable!("children are pushed before their parent: {error}"),
    }
}

struct Tree {
    builder: QuadtreeBuilder,
    squares: u32,
}

impl Tree {
    /// Adds the square with this bottom-left corner, given the runs that touch it, and returns its number.
    fn add(&mut self, runs: &mut [LongRun], level: u32, left: i128, bottom: i128) -> Result<u32, QuadtreeError> {
        if runs.is_empty() {
            return Ok(0);
        }
        let square = match level {
            LEAF_LEVEL => leaf(runs, left, bottom),
            _ => {
                let [nw, ne] = self.add_half(runs, level - 1, left, bottom + (1 << (level - 1)))?;
                let [sw, se] = self.add_half(runs, level - 1, left, bottom)?;
                Square::Branch { level, children: [nw, ne, sw, se] }
            }
        };
        self.builder.push(square)?;
        self.squares += 1;
        Ok(self.squares)
    }

    /// Adds two squares side by side. Where no run ends in either, they are the same square.
    fn add_half(
        &mut self,
        runs: &mut [LongRun],
        level: u32,
        left: i128,
        bottom: i128,
    ) -> Result<[u32; 2], QuadtreeError> {
        let (middle, right) = (left + (1 << level), left + (2 << level));
        let rows = bottom..bottom + (1 << level);
        let runs = gather(runs, |run| rows.contains(&run.y.into()));
        let is_uniform = runs.iter().all(|run| i128::from(run.left) <= left && i128::from(run.right) >= right - 1);
        let west = self.add(gather(runs, |run| i128::from(run.left) < middle), level, left, bottom)?;
        if is_uniform {
            return Ok([west, west]);
        }
        Ok([west, self.add(gather(runs, |run| i128::from(run.right) >= middle), level, middle, bottom)?])
    }
}

/// Moves the runs that pass the test to the front, and returns them. Copies would cost memory at every level.
fn gather(runs: &mut [LongRun], test: impl Fn(&LongRun) -> bool) -> &mut [LongRun] {
    let mut count = 0;
    for index in 0..runs.len() {
        if test(&runs[index]) {
            runs.swap(count, index);
            count += 1;
        }
    }
    &mut runs[..count]
}

fn leaf(runs: &[LongRun], left: i128, bottom: i128) -> Square {
    let mut rows = [0; 8];
    for run in runs {
        let (first, last) = ((i128::from(run.left) - left).max(0), (i128::from(run.right) - left).min(7));
        rows[(bottom + 7 - i128::from(run.y)) as usize] |= u8::MAX << first & u8::MAX >> (7 - last);
    }
    Square::Leaf(rows)
}

#[cfg(test)]
mod tests {
    use life_core::Cell;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_tree_holds_the_cells_of_the_runs(
            origin in prop::sample::select(vec![-150, 0, i64::MIN, i64::MAX - 600]),
            runs in prop::collection::vec((0..300i64, 0..300i64, 0..20i64), 0..12),
        ) {
            let place = |(x, extent, y)| LongRun { left: origin + x, right: origin + x + extent, y: origin + y };
            let mut runs: Vec<_> = runs.into_iter().map(place).collect();
            let cells = runs.iter().flat_map(|run| (run.left..=run.right).map(|x| Cell::new(x, run.y)));
            let expected = cells.collect();
            prop_assert_eq!(build(&mut runs, u64::MAX), Ok(expected));
        }
    }
}
