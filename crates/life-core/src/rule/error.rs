//! Why a rule or a grid is refused.

use super::hensel;
use super::truth_table::{Arrangement, MOORE};

/// Text that is not a rule that can be run, or a grid that cannot be made. The message says what would work.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
// Debug formatting escapes any control characters that a file put in the text.
#[error("rule {text:?}: {problem}")]
pub struct RuleError {
    text: Box<str>,
    problem: Problem,
}

impl RuleError {
    pub(super) fn new(text: &str, problem: Problem) -> Self {
        const QUOTED_CHARS: usize = 120;
        let text = text.trim();
        let text = match text.char_indices().nth(QUOTED_CHARS) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text.to_owned(),
        };
        Self { text: text.into(), problem }
    }

    /// Whether the text looks like a name, and not like a built-in notation with a mistake in it.
    pub fn is_unknown_name(&self) -> bool {
        self.problem.is_unknown_name()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("{0} rules are not supported, except as rule files")]
    Unsupported(&'static str),
    #[error("unknown name; expected a rule like B3/S23, a name like HighLife, or the name of a rule file")]
    UnknownName,
    #[error("unknown name; did you mean {}?", .0.join(" or "))]
    Misspelled(Vec<String>),
    #[error("the name could mean {}; give one of those spellings", .0.join(" or "))]
    Ambiguous(Vec<String>),
    #[error("expected birth and survival counts, like B3/S23")]
    Halves,
    #[error("unexpected {0:?}; expected a neighbor count, as in B3/S23")]
    ExpectedCount(char),
    #[error("a cell cannot have {count} live neighbors; expected counts from 0 to {neighbors}")]
    CountTooHigh { count: u32, neighbors: u32 },
    #[error("unexpected {letter:?} after {count}; {}", expected_letters(*count, *letter, *neighborhood))]
    NoSuchShape { count: u32, letter: char, neighborhood: Arrangement },
    #[error("expected letters after '-', as in B2-a/S12")]
    LoneMinus,
    #[error("non-totalistic letters are not supported with V; expected plain counts, as in B2/S013V, or MAP")]
    LettersWithV,
    #[error("expected 86, 22 or 6 base64 characters after MAP")]
    Map,
    #[error("expected an even number from 0 to 254 in a one-dimensional rule, as in W110")]
    Wolfram,
    #[error("expected a number of states from 2 to 256")]
    States,
    #[error("a Generations rule cannot have B0")]
    GenerationsWithB0,
    #[error("History, Super and Investigator need a two-state base rule of range 1, as in B36/S23History")]
    BaseNotLifeLike,
    #[error("History, Super and Investigator take B0 only together with the highest survival count, such as S8")]
    BaseFlips,
    #[error("expected {0}, as in R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45")]
    Field(&'static str),
    #[error("expected a run of counts after each of b and s, as in r5b34t45s34t58")]
    CatagolueRuns,
    #[error("expected a range from 1 to the limit of {0} for this neighborhood")]
    Range(u32),
    #[error("the counts from {0} to {1} run backward; expected the lower one first")]
    ReversedCounts(u32, u32),
    #[error("expected one of the neighborhoods M N C 2 + X * # B D H A 3 L G @ W after N")]
    Neighborhood,
    #[error("expected {digits} hexadecimal digits {place}")]
    HexDigits { digits: u32, place: &'static str },
    #[error("Larger than Life with B0 and more than two states needs a bounded grid, such as :T100,100")]
    GridNeeded,
    #[error("Larger than Life runs on no bounded grid but a plane or an unshifted torus, as in :P30,20 or :T30,20")]
    GridNotFlat,
    #[error("expected a bounded grid like :P30,20, :T30,20, :T30+5,20, :K30*,20, :C30,20 or :S30")]
    GridSyntax,
    #[error("a Klein bottle has one twisted side, as in :K30*,20, and no other grid takes a '*'")]
    GridTwist,
    #[error("only one side of a finite torus, or a Klein bottle's twisted side, takes a shift, as in :T30+5,20")]
    GridShift,
    #[error("only a plane or a torus can have one side of 0, which is unbounded")]
    GridUnbounded,
    #[error("a sphere has one size, as in :S30")]
    GridNotSquare,
    #[error("past the limit of 2^32 cells in a bounded grid")]
    GridTooLarge,
}

impl Problem {
    pub(super) fn is_unknown_name(&self) -> bool {
        matches!(self, Self::UnknownName | Self::Misspelled(_) | Self::Ambiguous(_))
    }
}

fn expected_letters(count: u32, found: char, neighborhood: Arrangement) -> String {
    match hensel::shapes(count, neighborhood).map(|(letter, _)| letter).collect::<String>() {
        _ if neighborhood == MOORE && "omp".contains(found) => "a hexagonal rule ends in H".to_owned(),
        letters if letters.is_empty() => "that count takes no letters".to_owned(),
        letters => format!("expected a count, or letters from \"{letters}\""),
    }
}
