//! The flags of `life search`, and how their values are read.

use std::path::PathBuf;

use clap::ValueHint;
use life_core::Rule;
use life_core::search::{Plan, Request};
use life_io::report::haul::quoted;
use life_io::search::{Origin, Setup};

use crate::resources::ResourceArgs;
use crate::source;
use crate::values::{Shard, count_from};

const EXAMPLES: &str = "\
Examples:
  life search --soups 1e5
  life search --rule HighLife --symmetry D2_+1 -o highlife.haul
  life search --root k_abc --soups 1e9 --shard 3/100 -o 3.haul
  ./collisions | life search -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Take the soups from standard input, as RLEs one after another
    #[arg(value_name = "-", value_parser = parse_dash, conflicts_with = "symmetry")]
    pub stdin: Option<String>,

    /// Any rule, like B36/S23, 345/2/4 or Bosco [default: B3/S23]
    #[arg(long)]
    pub rule: Option<String>,

    /// Look for rule files in this folder too; may be repeated
    #[arg(long, value_name = "DIR", value_parser = source::parse_folder, value_hint = ValueHint::DirPath)]
    pub rules: Vec<PathBuf>,

    /// How a seed becomes a soup: C1, C2_4, D2_+1, D8_1, 8x32 or another of Catagolue's 20 [default: C1]
    #[arg(long)]
    pub symmetry: Option<Origin>,

    /// The seeds are TEXT0, TEXT1, and so on [default: random]
    #[arg(long, value_name = "TEXT", value_parser = parse_root)]
    pub root: Option<String>,

    /// How many soups to run, like 1000, 1,000,000 or 1e9 [default: what the haul still lacks, or else until stopped]
    #[arg(long, value_name = "N", value_parser = count_from(0))]
    pub soups: Option<u64>,

    /// Run only share I, counting from 0, of N equal shares of the soups
    #[arg(long, value_name = "I/N", requires = "soups")]
    pub shard: Option<Shard>,

    /// Save the haul here every few seconds. If it exists, continue it.
    #[arg(short, long, value_name = "HAUL", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    /// Only print the result, where a search without -o would go on to open it in the viewer
    #[arg(long)]
    pub plain: bool,

    /// Replace a file that is no haul, and run soups without the states that the rule lacks
    #[arg(long)]
    pub force: bool,

    /// Only check the flags, and that the haul can be continued with them
    #[arg(long)]
    pub dry_run: bool,

    /// The most generations to wait for a soup to settle [default: 100000]
    #[arg(long, value_name = "GENERATIONS", value_parser = count_from(0), help_heading = "Limits")]
    pub limit: Option<u64>,

    /// Give up a soup that grows past this many live cells [default: 50000]
    #[arg(long, value_name = "CELLS", value_parser = count_from(0), help_heading = "Limits")]
    pub population_limit: Option<u64>,

    #[command(flatten)]
    pub resources: ResourceArgs,
}

impl Args {
    pub fn setup(&self, rule: Option<Rule>) -> Setup {
        let plan = self.soups.and_then(|soups| match self.shard {
            Some(Shard(index, shards)) => Plan::of_shard(soups, index, shards),
            None => Some(Plan::whole(soups)),
        });
        let request = Request {
            root: self.root.clone(),
            plan,
            generations: self.limit,
            population: self.population_limit,
            options: self.resources.options(),
        };
        let origin = if self.stdin.is_some() { Some(Origin::Input) } else { self.symmetry };
        Setup { request, rule, origin, haul: self.output.clone(), force: self.force }
    }

    /// `--rule` and `--rules` as they were given, each after a blank.
    pub fn rule_flags(&self) -> String {
        let rule = self.rule.iter().map(|rule| format!(" --rule {}", quoted(rule)));
        let folders = self.rules.iter().map(|folder| format!(" --rules {}", quoted(&folder.to_string_lossy())));
        rule.chain(folders).collect()
    }
}

fn parse_dash(text: &str) -> Result<String, &'static str> {
    (text == "-")
        .then(|| text.to_owned())
        .ok_or("give a file of RLEs as `- < FILE`, and a haul to continue as `-o HAUL`")
}

fn parse_root(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|c| c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric());
    is_plain.then(|| text.to_owned()).ok_or("expected letters, digits, blanks and ASCII punctuation")
}
