//! Rules of every family, and random cells for them, for tests.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::Rule;

/// Seeded random choices.
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    /// Mostly 0 and 1, as in a running pattern.
    pub(crate) fn state(&mut self, rule: &Rule) -> u8 {
        let limit = if self.below(3) == 0 { rule.states().into() } else { 2 };
        self.below(limit) as u8
    }
}

/// A cell takes the state of its northern neighbor, or of its western one if that is 0.
const TREE: &str = "@RULE Drift\n@TREE\nnum_states=3\nnum_neighbors=4\nnum_nodes=13\n\
    1 0 0 0\n1 1 1 1\n1 2 2 2\n2 0 0 0\n2 1 1 1\n2 2 2 2\n3 3 3 3\n3 4 4 4\n3 5 5 5\n\
    4 6 7 8\n4 7 7 7\n4 8 8 8\n5 9 10 11";

/// At least one rule for each way of stepping.
pub(crate) fn every_family() -> Vec<Rule> {
    let spellings = [
        "B36/S23",
        "B013/S23",
        "345/2/4",
        "/2/3",
        "2-a3/2ce3/5",
        "12/24/3H",
        "23/3/256",
        "LifeHistory",
        "B2/S34HHistory",
        "AntiLifeHistory",
        "LifeSuper",
        "B2/S013VSuper",
        "LifeInvestigator",
        "WireWorld",
        "R2,C0,M1,S6..11,B7..12,NM",
        "R5,C4,M0,S20..58,B24..45,NM",
        "R2,C3,S2,4,6,B3,5,NL",
        "R2,C0,S0-3,B0-1,5,NN",
        "R2,C0,M1,S8..25,B0..5,NM",
        "R1,C0,S3-8,B4-7,NW241444992",
        "R1,C0,S1-3,B0,4,NW1291018a1",
        "R1,C0,S5-9,B8-11,NW111101111,12",
        "R1,C3,S3-8,B4-7,NW010203048105060708,021L",
        "R2,C0,S2,4,B3,5,N@cfeebf",
        "Hutton32",
    ];
    let table = random_table("Moore", "rotate4", &mut Dice::new(0));
    let files = [Rule::from_rule_file(TREE).unwrap(), table];
    spellings.into_iter().map(|text| text.parse().unwrap()).chain(files).collect()
}

/// Each neighborhood of a table with each of its symmetries.
pub(crate) fn table_kinds() -> impl Iterator<Item = (&'static str, &'static str)> {
    let kinds = [
        ("vonNeumann", "rotate4 rotate4reflect reflect_horizontal"),
        ("Moore", "rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"),
        ("hexagonal", "rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", "reflect"),
    ];
    kinds.into_iter().flat_map(|(neighborhood, symmetries)| {
        symmetries.split(' ').chain(["none", "permute"]).map(move |symmetry| (neighborhood, symmetry))
    })
}

/// A table with wide variables, some of them bound, so that its transitions often match and often overlap.
pub(crate) fn random_table(neighborhood: &str, symmetry: &str, dice: &mut Dice) -> Rule {
    const NAMES: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];
    let states = 3 + dice.below(3);
    let mut text =
        format!("@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighborhood}\nsymmetries:{symmetry}\n");
    for name in NAMES {
        let list: Vec<String> = (0..2 * states).map(|_| dice.below(states).to_string()).collect();
        text += &format!("var {name}={{{}}}\n", list.join(","));
    }
    let inputs = match neighborhood {
        "Moore" => 9,
        "hexagonal" => 7,
        "vonNeumann" => 5,
        _ => 3,
    };
    for _ in 0..6 {
        let mut entries: Vec<String> = (0..inputs).map(|_| NAMES[dice.below(NAMES.len())].to_owned()).collect();
        // One entry that is not 0 keeps empty space empty.
        entries[dice.below(inputs)] = (1 + dice.below(states - 1)).to_string();
        entries.push(if dice.below(2) == 0 {
            entries[dice.below(inputs)].clone()
        } else {
            dice.below(states).to_string()
        });
        text += &(entries.join(",") + "\n");
    }
    Rule::from_rule_file(&text).unwrap()
}
