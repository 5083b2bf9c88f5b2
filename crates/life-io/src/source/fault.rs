//! Why a source gives no pattern, although nothing in it is damaged.

use life_core::{Grid, Int, Rule};

use crate::Error;
use crate::store::haul::Flaw;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SourceFault {
    #[error("{missing_file} ({})", library_advice(names))]
    UnknownWord { word: String, missing_file: Error, names: Vec<&'static str> },
    #[error("there is no pattern #{nth}; the last is #{count}")]
    NoSuchPattern { nth: usize, count: usize },
    #[error(
        "the pattern is {size}, so the grid {grid} would drop {cells} of its cells; \
         give a larger grid or -s, or add --force"
    )]
    CellsOutside { size: String, grid: Box<Grid>, cells: Int },
    #[error(
        "{rule} lacks the states of {cells} of the cells, so the pattern would evolve differently; \
         add --force to change them"
    )]
    StatesLacking { rule: Box<Rule>, cells: Int },
    #[error("expected an address that ends in /hashsoup/SYMMETRY/SEED/RULE, with a symmetry such as C1 or D8_1")]
    BadAddress,
    #[error("the address has the symmetry {0}; leave out --symmetry")]
    OtherSymmetry(String),
    #[error(transparent)]
    Haul(Flaw),
    #[error("the haul has no objects yet; `life search -o` continues it")]
    EmptyHaul,
    #[error("the haul is of the rule {0}; leave out --rule and --wrap")]
    HaulOfOtherRule(String),
    #[error("the haul was searched with another file of the rule {0}; give that one with --rule")]
    HaulOfOtherRuleFile(String),
}

fn library_advice(names: &[&str]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("{name:?}")).collect();
    if names.is_empty() {
        "`life library` lists the built-in patterns".to_owned()
    } else {
        format!("the library has {}", quoted.join(", "))
    }
}
