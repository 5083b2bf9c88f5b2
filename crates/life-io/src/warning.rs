//! What a user should know about a read that succeeded.

use std::fmt;

use life_core::{Int, printable};

/// Each as `file: concern`, with no control characters.
pub(crate) fn all(name: impl fmt::Display, concerns: &[Concern]) -> Vec<String> {
    concerns.iter().map(|concern| printable(format_args!("{name}: {concern}"))).collect()
}

/// A warning that does not know its file's name yet. Each is for input that can be taken in two ways, or for a part
/// of it that the format itself leaves out. Any other doubt is an error.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Concern {
    #[error("skipped the text above line {0}, where the pattern seems to begin")]
    TextAbove(usize),
    #[error("skipped the text from line {0} on, where the picture seems to end")]
    TextBelow(usize),
    #[error("blank lines between the rows were skipped; if they are empty rows, write out their dead cells")]
    BlankLinesSkipped,
    #[error("a blank line follows every row, and was read as an empty row, as plaintext defines")]
    BlankRows,
    #[error("line {0} was read as a cell, but it may give the size of the grid; if so, remove it")]
    SizeAsCell(usize),
    #[error("states that the rule lacks were read as state 1, as Golly reads them")]
    StatesAsOne,
    #[error("ignored a #CXRLE line below other comments, as Golly does; move it to the top to have it count")]
    LatePosition,
    #[error("the LifeViewer script would add cells with {0}; as in Golly, it is not run")]
    ScriptAddsCells(String),
    #[error("the file of the rule {0} was not found, so the rule that was asked for is used alone")]
    RuleAssumed(String),
    #[error("a comment mentions {0}, but the file gives no rule, so B3/S23 is used; a line '#R {0}' would give it")]
    RuleMentioned(String),
    #[error("live cells outside the bounded grid were dropped: {0}")]
    OutsideGrid(Int),
    #[error("live cells past the first 100 columns and rows were dropped: {0}")]
    PastGridSide(usize),
    #[error("only the columns x, y and state were read")]
    OtherColumns,
    #[error("the grid has no '#', so no cell is live")]
    BlankGrid,
    #[error("every second column holds only {0:?}, and was read as dead cells; if it merely parts cells, remove it")]
    SeparatorColumns(char),
    #[error("the file ends with frame {0} of a timeline, which was read; it may not be the one that was on screen")]
    EndsWithFrame(u64),
    #[error("comments past the limit of 4 MiB were dropped")]
    LongComments,
}

impl Concern {
    /// Whether the input then holds something that the document does not.
    pub(crate) fn is_loss(&self) -> bool {
        !matches!(self, Self::ScriptAddsCells(_) | Self::RuleMentioned(_))
    }
}
