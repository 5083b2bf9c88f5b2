//! Why a save that could be made is not.

use super::Loss;

/// What a save would lose. The command line overrides it with `--force`, and the viewer asks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The file would not run as the document does.
    #[error("this format cannot hold {0}, so the file would evolve differently; save as RLE (.rle)")]
    EvolvesDifferently(Loss),
    /// The file is an input, and holds more than was read.
    #[error("this input holds more than the pattern that was read, and the rest would be lost; choose another name")]
    PartlyRead,
    /// The file is an input, and something that was read from it would not be written back.
    #[error("replacing this input would lose {0}; choose another name")]
    PartlyWritten(Loss),
    /// The file is the input, and a picture of it is to be saved.
    #[error("the picture would replace the pattern that it shows; choose another name")]
    PictureOverInput,
    /// The file is the pattern that a solver was given, and its answer is to be saved.
    #[error("the answer would replace the pattern that was given; choose another name")]
    AnswerOverInput,
    /// No source was given, most likely by mistake.
    #[error("no pattern was given, and the default glider replaces no file; name the pattern to start from")]
    DefaultPattern,
    /// The file holds no state, and its name does not say that it holds what is to be saved.
    #[error("the file exists, and neither its name nor its contents show that it may be replaced; choose another name")]
    UnrelatedFile,
}
