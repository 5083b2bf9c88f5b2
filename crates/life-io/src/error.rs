//! Why a file could not be read or written, and where in it.

use std::path::PathBuf;
use std::{fmt, io};

use life_core::{Int, QuadtreeError, RuleError, RuleFileError, printable};

use crate::Refusal;
use crate::foreign::Foreign;
use crate::source::SourceFault;
use crate::text::{self, Excerpt};

/// A failure to read or write. It displays as `file:line:column: cause`, with no control characters.
#[derive(Debug)]
pub struct Error {
    /// A rule that was typed is in no file.
    name: Option<String>,
    fault: Fault,
}

impl Error {
    pub(crate) fn new(name: impl fmt::Display, fault: impl Into<Fault>) -> Self {
        Self { name: Some(name.to_string()), fault: fault.into() }
    }

    pub(crate) fn unnamed(cause: Cause) -> Self {
        Self { name: None, fault: cause.into() }
    }

    /// The line of the input on which the fault lies, from 1, if it lies on one.
    pub fn line(&self) -> Option<usize> {
        self.fault.place.map(|(line, _)| line)
    }

    /// The column on that line, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.fault.place.map(|(_, column)| column)
    }

    /// What the operating system reported, if the failure came from there: a missing file or a closed pipe, say.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        match &*self.fault.cause {
            Cause::Io(error) | Cause::PartlyOverwritten { cause: error, .. } => Some(error.kind()),
            Cause::UnreadableRuleFile { cause, .. } => {
                if let Cause::Io(error) = &**cause {
                    Some(error.kind())
                } else {
                    None
                }
            }
            Cause::NoFile { .. } | Cause::NoFolder(_) => Some(io::ErrorKind::NotFound),
            Cause::Source(SourceFault::UnknownWord { .. }) => Some(io::ErrorKind::NotFound),
            _ => None,
        }
    }

    /// Why a save was refused, if [`SaveOptions::force`](crate::SaveOptions::force) would make it.
    pub fn refusal(&self) -> Option<&Refusal> {
        match &*self.fault.cause {
            Cause::Refused(refusal) => Some(refusal),
            _ => None,
        }
    }

    /// The bare word that was to be opened, and the error of its missing file, if it is like no name in the library.
    pub fn unknown_word(&self) -> Option<(&str, &Self)> {
        match &*self.fault.cause {
            Cause::Source(SourceFault::UnknownWord { word, missing_file, names }) if names.is_empty() => {
                Some((word, missing_file))
            }
            _ => None,
        }
    }

    /// Why the pattern could not be built, if that is the failure.
    pub fn core(&self) -> Option<&life_core::Error> {
        if let Cause::Core(error) = &*self.fault.cause { Some(error) } else { None }
    }

    /// Whether the input would load with a higher memory limit.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(*self.fault.cause, Cause::Core(life_core::Error::OutOfMemory { .. }))
    }

    /// Whether a pattern was not written because the format cannot hold one so large, or so far out.
    pub fn is_too_large_for_format(&self) -> bool {
        matches!(
            *self.fault.cause,
            Cause::TooManyCells
                | Cause::TooLargeForGrid { .. }
                | Cause::TooLargeForPlaintext
                | Cause::TooLargeForList
                | Cause::TooFarForFlatFormat
                | Cause::TooLargeToMove
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.fault.place.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
        let name = self.name.as_ref().map(|name| format!("{name}{place}: ")).unwrap_or_default();
        f.write_str(&printable(format_args!("{name}{}", self.fault.cause)))
    }
}

impl std::error::Error for Error {}

/// An [`Error`] that does not know its file's name yet.
#[derive(Debug)]
pub(crate) struct Fault {
    /// Line and column, from 1.
    place: Option<(usize, usize)>,
    cause: Box<Cause>,
}

impl Fault {
    /// A fault at the start of `part`, which is a slice of `whole`.
    #[cold]
    pub(crate) fn at(whole: &str, part: &str, cause: impl Into<Cause>) -> Self {
        Self { place: Some(text::place(whole, part)), cause: Box::new(cause.into()) }
    }
}

impl<C: Into<Cause>> From<C> for Fault {
    fn from(cause: C) -> Self {
        Self { place: None, cause: Box::new(cause.into()) }
    }
}

/// Everything that can go wrong, in the words that the user sees.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("no such file{}", nearest.as_ref().map(|path| format!("; did you mean {path}?")).unwrap_or_default())]
    NoFile { nearest: Option<String> },
    #[error("the folder {0} does not exist; create it, or save elsewhere")]
    NoFolder(String),
    #[error("the file is read-only; make it writable, or save under another name")]
    ReadOnly,
    #[error("{cause}; the file may be damaged, and its new contents are in {}", copy.display())]
    PartlyOverwritten { cause: io::Error, copy: PathBuf },
    #[error("the gzip stream is damaged or cut short ({0})")]
    Gzip(io::Error),

    #[error("past the limit of 1 GiB of input, after decompression")]
    InputTooLarge,
    #[error("past the limit of 2^32 live cells in a flat format; only macrocell (.mc) holds more")]
    TooManyCells,
    #[error("past the limit of 100,000 digits in a number")]
    TooManyDigits,
    #[error(transparent)]
    Core(#[from] life_core::Error),

    #[error(transparent)]
    Source(#[from] SourceFault),
    #[error("there is nothing to read: the input is empty")]
    Empty,
    #[error(
        "no pattern format was recognized; expected RLE, macrocell, Life 1.05 or 1.06, MCell, an apgcode, \
         a list of x,y cells or a picture in two symbols, such as '.' and 'O'"
    )]
    Unrecognized,
    #[error(transparent)]
    Foreign(Foreign),
    #[error("unexpected {found:?}; expected a picture in two symbols, and this one has {:?} and {:?}", others[0], others[1])]
    ThirdSymbol { found: char, others: [char; 2] },
    #[error("unexpected {0:?} in a matrix of 0 and 1; a list of x,y,state needs the line '# life-state 2' on top")]
    UndeclaredStates(char),
    #[error("nothing shows which of {:?} and {:?} is the live cell; write dead cells as '.', live ones as 'O'", .0[0], .0[1])]
    UnknownSymbols([char; 2]),
    #[error("every second column is blank, and may be dead cells or only part the cells; write dead cells as '.'")]
    SpacedCells,
    #[error("this row has spaces beside its dead cells; remove them, or write them as {0:?}")]
    SpacesInRow(char),
    #[error("the rows of the matrix differ in length, so a cell may be missing anywhere; write every 0")]
    RaggedMatrix,
    #[error(
        "two columns of 0 and 1 may be a matrix or a list of cells; for a list, put the line x,y on top, \
         and for a matrix, add a column of 0"
    )]
    TwoColumns,
    #[error("this blank line may be an empty row, or part two pictures; remove it, or write out its dead cells")]
    BlankLineInPicture,
    #[error("this text stands between the rows of a picture; remove it, or put '!' before it")]
    TextInPicture,
    #[error("the column {0} may tell which rows count; remove it, or call it 'state' if it says which cells are live")]
    DoubtfulColumn(Excerpt),
    #[error("this line gives another rule than line {0} does; remove one of the two")]
    SecondRule(usize),
    #[error("unexpected {found}; expected {expected}")]
    Unexpected { found: Excerpt, expected: &'static str },
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("{error} (looked for {file} in {}{})", listed(folders), similar.as_ref().map(|it| format!("; there is {it}")).unwrap_or_default())]
    NoRuleFile { error: Box<RuleError>, file: String, folders: Vec<PathBuf>, similar: Option<String> },
    #[error("{}:{}: {}", path.display(), line, error.cause())]
    InRuleFile { path: PathBuf, line: usize, error: RuleFileError },
    #[error("{}: {cause}", path.display())]
    UnreadableRuleFile { path: PathBuf, cause: Box<Cause> },
    #[error("past the limit of 16 MiB for a rule file")]
    RuleFileTooLarge,
    #[error("{}", .0.cause())]
    InEnclosedRuleFile(RuleFileError),
    #[error("the pattern's rule is {wanted}, but the rule file that comes with it is called {found}")]
    OtherRuleEnclosed { wanted: Excerpt, found: Excerpt },
    #[error("{found} is state {state}, but the rule has only states 0 to {highest}")]
    State { found: Excerpt, state: u64, highest: u8 },
    #[error("the run count is too large for 64-bit coordinates")]
    CountTooLarge,
    #[error("the data ends inside a run, after its count; the file looks cut short")]
    EndsInsideRun,
    #[error("the header gives a size, but no cells follow it; the file looks cut short")]
    OnlyHeader,
    #[error(
        "the data stops before its end, and has no closing '!'; the file looks cut short, but if it is whole, add '!'"
    )]
    EndsEarly,
    #[error("no '$' ends a row, so all cells would be in one; put '$' after each row, or 'y = 1' in the header")]
    NoRowEnds,
    #[error("a run count of 0 means 1 to some programs and none to others; remove the count, or the run")]
    ZeroCount,
    #[error(
        "the pattern is empty, and its LifeViewer script would add cells with {0}; scripts are not run, so copy the RLE out of LifeViewer"
    )]
    OnlyScript(String),
    #[error("node {0} is no part of the last node, which is the whole pattern; the file looks cut short")]
    UnusedNode(usize),
    #[error("the apgcode says {stated} cells but holds {found}; it is mistyped or cut short")]
    WrongPopulation { stated: String, found: Int },
    #[error(
        "the apgcode has {layers} layers of states, too many for {rule}; a code does not hold its rule, so --rule must be the one that it is from"
    )]
    TooManyLayers { layers: usize, rule: Box<life_core::Rule> },
    #[error("the layers of the apgcode give a cell no state of {0}; it is mistyped, or needs another --rule")]
    NoSuchLayering(Box<life_core::Rule>),
    #[error("the apgcode is that of a still life but has dying cells; it is mistyped")]
    DyingStillLife,
    #[error("a number is missing; expected two on each line, x and y")]
    MissingNumber,
    #[error("the coordinate {0} does not fit in 64 bits")]
    CoordinateTooLarge(Excerpt),
    #[error("{0} looks rounded by a spreadsheet; write the coordinate with all of its digits")]
    Rounded(Excerpt),
    #[error("found only text; expected one x,y line per live cell, as in 3,-4")]
    NoCells,
    #[error("this row is indented differently from the first; write dead cells as '.', not as spaces")]
    UnevenIndent,
    #[error("this row is {found} columns wide, but the first is {first}; all rows of a grid must be equally wide")]
    UnevenRows { first: usize, found: usize },
    #[error("this is not a '#' grid but a pattern in another format; open it as a plain pattern")]
    NotAGrid,
    #[error("this is not a list of cells but a '#' grid; open it as a grid, or as a plain pattern")]
    NotAState,
    #[error("node {0} is not defined yet; a node may use only those before it")]
    UndefinedNode(u64),
    #[error(transparent)]
    Quadtree(#[from] QuadtreeError),
    #[error(
        "the MCell game {0} cannot be run; only Life, Generations and Larger than Life can, or a rule named by #GOLLY"
    )]
    Game(Excerpt),
    #[error("the apgcode {0} only classifies an object and holds no cells; those that do begin with xs, xp or xq")]
    CodeWithoutCells(Excerpt),
    #[error("this state has format version {0}, and this release reads only versions 1 and 2; update life to open it")]
    FutureVersion(Excerpt),

    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("this is a folder; name a file in it")]
    SaveOverFolder,
    #[error("unknown format; expected rle, mc, cells, lif, state or grid, each with or without .gz")]
    UnknownFormat,
    #[error("the extension names no format; use .rle, .mc, .cells, .lif, .state or .grid, each with or without .gz")]
    UnknownExtension,
    #[error("the pattern is {width}x{height}, and a '#' grid holds at most 100x100; RLE (.rle) holds it")]
    TooLargeForGrid { width: Int, height: Int },
    #[error("as plaintext the pattern would pass the limit of 1 GiB; RLE (.rle) or macrocell (.mc) holds it")]
    TooLargeForPlaintext,
    #[error("as a list of cells the pattern would pass the limit of 1 GiB; macrocell (.mc) holds it")]
    TooLargeForList,
    #[error("the pattern reaches past 64-bit coordinates; only macrocell (.mc) holds it")]
    TooFarForFlatFormat,
    #[error("this format needs the pattern moved, and the copy would take too much memory; save a state or macrocell")]
    TooLargeToMove,
}

fn listed(folders: &[PathBuf]) -> String {
    let names: Vec<_> = folders.iter().map(|folder| folder.display().to_string()).collect();
    if names.is_empty() { "no folder".to_owned() } else { names.join(", ") }
}

impl Cause {
    pub(crate) fn unexpected(found: &str, expected: &'static str) -> Self {
        Self::Unexpected { found: Excerpt::of(found), expected }
    }
}
