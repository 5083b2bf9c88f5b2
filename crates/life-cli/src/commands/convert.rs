//! `life convert`: writes a pattern in another format.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueHint;
use life_io::{FileType, SaveOptions};

use crate::destination::{Destination, FORMAT_HELP};
use crate::resources::MemoryArgs;
use crate::source::{self, SourceArgs};

const USAGE: &str = "life convert [OPTIONS] <PATTERN | -i GRID | -f STATE | --random> <OUT>";
const EXAMPLES: &str = "\
Examples:
  life convert gun.rle gun.mc.gz
  life convert acorn - --format cells
  life convert --random -s 64 --seed 1 soup.rle";

#[derive(Debug, clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES, mut_args = source::free_the_first_word)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// The file to write, or - for standard output
    #[arg(value_hint = ValueHint::FilePath, help_heading = None::<&str>)]
    out: Option<PathBuf>,

    #[arg(long, help = FORMAT_HELP, help_heading = "Output")]
    format: Option<FileType>,

    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(Args { mut source, out, format, memory }: Args) -> Result<()> {
    // There is no default source here, or `life convert gun.rle` would replace the gun with a glider.
    let out = source.word_after_source(out, "one source and a file to write, as in `life convert gun.rle gun.mc`")?;
    let document = source.load(&source.reader(&memory.options())?)?;
    let options = SaveOptions { file_type: format, force: source.force(), other_inputs: &[] };
    Destination::new(&out, &document, options)?.write(&document)
}
