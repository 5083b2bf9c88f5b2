//! The flags of `life solve`, and how their values are read.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::ValueHint;
use life_core::{Int, Options};
use life_io::solve::Request;
use life_io::source::Source;
use life_io::{Expect, Reader};
use life_solve::{Size, Symmetry};

use crate::resources::MachineArgs;
use crate::source;
use crate::values::{Shard, count_from, parse_move, parse_seconds};

const EXAMPLES: &str = "\
Examples:
  life solve --period 3
  life solve --period 4 --move 0,1 --symmetry D2_+ | life -
  life solve --period 2 --size 6x6 --all -o all.rle
  life solve --known half.rle --smallest
  life solve --parent hello.rle";

const GOAL: &str = "What to find";
const BOX: &str = "Where to look";
const AMOUNT: &str = "How many";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A still life (1), oscillator or spaceship of just this period [default with --known: 1]
    #[arg(long, value_name = "P", value_parser = count_from(1), allow_negative_numbers = true, help_heading = GOAL)]
    period: Option<u64>,

    /// One that moves so far right and up in a period
    #[arg(long = "move", value_name = "DX,DY", value_parser = parse_shift, allow_hyphen_values = true, help_heading = GOAL)]
    shift: Option<(i64, i64)>,

    /// One that has the live cells of this pattern, and none of its cells in state 4 of LifeHistory
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath, help_heading = GOAL)]
    known: Option<PathBuf>,

    /// A pattern that becomes this one
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath, help_heading = GOAL)]
    parent: Option<PathBuf>,

    /// How many generations the parent takes [default: 1]
    #[arg(short = 'n', long, value_name = "N", value_parser = count_from(1), allow_negative_numbers = true, help_heading = GOAL)]
    generations: Option<u64>,

    /// Of a file that holds several patterns, take this one, counting from 1
    #[arg(long, value_name = "N", help_heading = GOAL)]
    nth: Option<NonZero<usize>>,

    /// A rule of two states and range 1, without B0 [default: the given pattern's, or B3/S23]
    #[arg(long, help_heading = GOAL)]
    pub rule: Option<String>,

    /// The box that holds a whole period, like 12x16 [default: it grows until something is found]
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = BOX)]
    size: Option<Size>,

    /// How far the box reaches past the given pattern [default: it grows]
    #[arg(long, value_name = "M", allow_negative_numbers = true, help_heading = BOX)]
    margin: Option<u32>,

    /// C1, C2, C4, D2_+, D2_x, D4_+, D4_x, D8 or glide, about the box's center [default: C1 in a given box, else each]
    #[arg(long, help_heading = BOX)]
    symmetry: Option<Symmetry>,

    /// Search only part I, counting from 0, of N parts of the box
    #[arg(long, value_name = "I/N", help_heading = BOX)]
    shard: Option<Shard>,

    /// Find this many distinct objects [default: 1]
    #[arg(long, value_name = "N", value_parser = count_from(1), allow_negative_numbers = true, help_heading = AMOUNT)]
    count: Option<u64>,

    /// Find all in the box, or in the first box that has any
    #[arg(long, help_heading = AMOUNT)]
    all: bool,

    /// Go on until the population is proved least
    #[arg(long, help_heading = AMOUNT)]
    pub smallest: bool,

    /// Stop after this many seconds, and keep what was found [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = AMOUNT)]
    pub time_limit: Option<Duration>,

    /// Also save what is found here; several patterns need RLE
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    /// Save even where that would replace the given pattern or an unrelated file, or lose the rule
    #[arg(long)]
    force: bool,

    /// Only check the flags
    #[arg(long)]
    pub dry_run: bool,

    #[command(flatten)]
    pub resources: MachineArgs,
}

impl Args {
    /// Reads the given pattern. It keeps its own rule, since `--rule` may have no state for its marks.
    pub fn request(&self, options: &Options) -> Result<Request> {
        let named = |word: &Path| source::named(word, Expect::Any);
        let (known, child) = (self.known.as_deref().map(named), self.parent.as_deref().map(named));
        let reader = source::reader(options, &source::user_rule_folders());
        let given = known.as_ref().or(child.as_ref()).unwrap_or(&Source::Default);
        let rule = self.rule.as_deref().map(|spelling| source::find_rule(spelling, given, &reader)).transpose()?;
        let reader = Reader { nth: self.nth, assumed_rule: rule.clone(), ..reader };
        let open = |given: Option<Source>| given.map(|given| source::open(given, &reader)).transpose();
        Ok(Request {
            period: self.period,
            shift: self.shift,
            size: self.size,
            known: open(known)?,
            child: open(child)?,
            margin: self.margin,
            generations: self.generations,
            symmetry: self.symmetry,
            rule,
            count: self.count.and_then(NonZero::new),
            all: self.all,
            smallest: self.smallest,
            shard: self.shard.map(|Shard(index, count)| life_solve::Shard { index, count }),
            output: self.output.clone(),
            force: self.force,
        })
    }
}

fn parse_shift(text: &str) -> Result<(i64, i64), &'static str> {
    let (dx, dy) = parse_move(text)?;
    let small = |distance: Int| distance.to_i64().filter(|&distance| i32::try_from(distance).is_ok());
    small(dx).zip(small(dy)).ok_or("no box is large enough for such a move")
}

/// One number gives a square.
fn parse_size(text: &str) -> Result<Size, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = side(width).zip(side(height)).map(|(width, height)| Size { width, height });
    size.ok_or("expected a width and a height of at least 1, like 12x16")
}
