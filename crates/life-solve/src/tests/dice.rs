//! Seeded choices for the tests.

use life_core::Rule;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// Rules with many small oscillators and ships, on three grids.
const LISTED: [&str; 8] = ["B3/S23", "B2/S", "B2/S0", "B2-a/S12", "B2ce3/S01", "B34/S34", "B2/S34H", "B2/S01V"];

pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// A listed rule, one with random letters, or a random table with no symmetry.
    pub fn rule(&mut self) -> Rule {
        let text = match self.below(4) {
            0 => self.pick(&LISTED).to_owned(),
            1 => {
                let digits: Vec<char> = "AAAABBCEIQgwDGMY".chars().collect();
                format!("MAPA{}A", (0..84).map(|_| self.pick(&digits)).collect::<String>())
            }
            _ => {
                let births = self.letters(&["2ceaikn", "3ceaiknjqry"]);
                format!("B{births}/S{}", self.letters(&["1ce", "2ceaikn", "3ceaiknjqry"]))
            }
        };
        text.parse().unwrap()
    }

    /// About half of the letters of each count.
    fn letters(&mut self, counts: &[&str]) -> String {
        let all = counts.iter().flat_map(|count| count[1..].chars().map(|letter| format!("{}{letter}", &count[..1])));
        all.filter(|_| self.below(2) == 0).collect()
    }
}
