//! What a user should know about a read that succeeded.

use std::fmt;

use life_core::{Int, printable};

/// Each as `file: concern`, with no control characters.
pub(crate) fn all(name: impl fmt::Display, concerns: &[Concern]) -> Vec<String> {
    concerns.iter().map(|concern| printable(format_args!("{name}: {concern}"))).collect()
}

/// A warning that does not know its file's name yet.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Concern {
    #[error("skipped the text above line {0}, where the pattern seems to begin")]
    TextAbove(usize),
    #[error("skipped the text from line {0} on, where the picture seems to end")]
    TextBelow(usize),
    #[error("{live:?} was read as live and {dead:?} as dead; to be sure, write dead cells as '.'")]
    GuessedSymbols { live: char, dead: char },
    #[error("every second column is blank, and was taken to part the cells; if it is dead cells, write them as '.'")]
    SpacedCells,
    #[error("spaces within the rows were read as dead cells")]
    SpacesAsDead,
    #[error("the rows of the matrix differ in length; they were lined up on the left")]
    RaggedMatrix,
    #[error("the two columns were read as a matrix of 0 and 1, since rows repeat; for a list, put the line x,y on top")]
    TwoColumns,
    #[error("blank lines between the rows were skipped; if they are empty rows, write out their dead cells")]
    BlankLinesSkipped,
    #[error("blank lines between the rows were read as empty rows")]
    BlankRows,
    #[error("line {0} was read as a cell, but it may give the size of the grid; if so, remove it")]
    SizeAsCell(usize),
    #[error("no '$' ends a row, so all cells were read as one row, though the header says that there are more")]
    NoRowEnds,
    #[error("states that the rule lacks were read as state 1, as Golly reads them")]
    StatesAsOne,
    #[error("there is no closing '!', and fewer rows than the header says; the file may be cut short")]
    FewerRows,
    #[error("a run count of 0 was read as 1, as Golly reads it")]
    ZeroCount,
    #[error("ignored a #CXRLE line below other comments, as Golly does; move it to the top to have it count")]
    LatePosition,
    #[error("under B0 without S8 there can be no marks, so only the live cells were read")]
    MarksDropped,
    #[error("the file of the rule {0} was not found, so the rule that was asked for is used alone")]
    RuleAssumed(String),
    #[error("live cells outside the bounded grid were dropped: {0}")]
    OutsideGrid(Int),
    #[error("live cells past the first 100 columns and rows were dropped: {0}")]
    PastGridSide(usize),
    #[error("only the columns x and y were read; every row became a live cell")]
    OtherColumns,
    #[error("the grid has no '#', so no cell is live")]
    BlankGrid,
    #[error("every second column holds only {0:?}, and was read as dead cells; if it merely parts cells, remove it")]
    SeparatorColumns(char),
    #[error("a '# rule' line was taken for a comment; put the line '# life-state 1' above it to have it count")]
    RuleInComment,
    #[error("a '#R' line names no rule that is built in or could be found, and was taken for a comment")]
    NoRuleInTag,
    #[error("the file ends with frame {0} of a timeline, which was read; it may not be the one that was on screen")]
    EndsWithFrame(u64),
    #[error("the apgcode says {stated} cells but holds {found}; it may be cut short")]
    WrongPopulation { stated: u64, found: Int },
    #[error("comments past the limit of 4 MiB were dropped")]
    LongComments,
}
