//! The flags that choose a pattern and its rule, and the pattern that they choose.

pub mod change_rule;
mod lookup;
mod rule_folders;
mod seed;

use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::Resettable;
use clap::{Arg, ArgGroup, Id, ValueHint};
use life_core::search::Symmetry;
use life_core::{Bounds, Cell, Document, Grid, Int, Options, Pattern, Rule};
use life_io::{Expect, Reader};
pub use lookup::{STANDARD_INPUT, UnknownWord, find, is_folder};
pub use seed::{Seed, random_root, symmetry_warning};

use crate::exit::BadUsage;
use crate::{output, settings};

const DEFAULT_SIDE: u64 = 10;
const GLIDER: [Cell; 5] = [Cell::new(1, 2), Cell::new(2, 1), Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0)];

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Source", group = ArgGroup::new("origin"))]
pub struct SourceArgs {
    /// A file in any format, - for standard input, RLE, an apgcode, or a name from the library [default: a glider]
    #[arg(group = "origin", value_hint = ValueHint::FilePath, help_heading = None::<&str>)]
    pattern: Option<PathBuf>,

    /// Read a grid in which # is live and any other character dead
    #[arg(short, long, value_name = "GRID", group = "origin", value_hint = ValueHint::FilePath)]
    initial: Option<PathBuf>,

    /// Read a saved state: one x,y line per live cell
    #[arg(short, long, value_name = "STATE", group = "origin", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Fill the square at random
    #[arg(long, group = "origin")]
    random: bool,

    /// Make --random repeatable, on any machine
    #[arg(long, value_name = "N", requires = "random")]
    seed: Option<u64>,

    /// The soup that Catagolue and `life search` make from this seed
    #[arg(long, value_name = "SEED", group = "origin", allow_hyphen_values = true)]
    soup: Option<String>,

    /// The symmetry of --soup, like C2_4 or D8_1 [default: C1]
    #[arg(long, requires = "soup")]
    symmetry: Option<Symmetry>,

    /// The side of the square about the origin to show, fill or wrap [default: 10]
    #[arg(short, long, value_name = "N", value_parser = parse_side, allow_negative_numbers = true)]
    size: Option<u64>,

    /// Make the square a torus
    #[arg(long)]
    wrap: bool,

    /// A rule to replace the pattern's own, like B36/S23, B3/S23:T40,30, LifeHistory, WireWorld or FILE.rule
    #[arg(long)]
    rule: Option<String>,

    /// Look for rule files in this folder too; may be repeated
    #[arg(long, value_name = "DIR", value_parser = parse_folder, value_hint = ValueHint::DirPath)]
    rules: Vec<PathBuf>,

    /// Go on where that would replace a file, or lose states or a rule
    #[arg(long, help_heading = None::<&str>)]
    force: bool,
}

/// Opens patterns as the flags ask: within the limits, with the folders for rule files, and under `--rule` or `--wrap`.
#[derive(Clone)]
pub struct Loader {
    reader: Reader,
    rule: Option<Rule>,
    torus: Option<Grid>,
}

impl Loader {
    /// A reader that knows the folders and the limits, and leaves each pattern its own rule.
    pub fn reader(&self) -> Reader {
        self.reader.clone()
    }

    /// The same loader under another memory limit.
    pub fn with_memory(&self, bytes: u64) -> Self {
        let mut reader = self.reader();
        reader.memory = bytes;
        Self { reader, ..self.clone() }
    }

    /// The same loader, but one that leaves each pattern its own rule and grid.
    pub fn without_changes(&self) -> Self {
        Self { reader: self.reader(), rule: None, torus: None }
    }

    /// The same loader, but one that reads a pattern that names no rule as having the states of `rule`.
    pub fn assuming(&self, rule: Rule) -> Self {
        let mut reader = self.reader();
        reader.assumed_rule = Some(rule.with_grid(None));
        Self { reader, ..self.clone() }
    }

    /// Opens a file, standard input for `-`, RLE, an apgcode or a name from the library. It prints no warnings.
    pub fn open(&self, pattern: &Path, expect: Expect) -> Result<Document> {
        let mut reader = self.reader();
        reader.assumed_rule = self.rule.clone().or(reader.assumed_rule);
        self.under_rule(lookup::argument(pattern, expect, &reader)?)
    }

    /// Reads a pattern in any format, which messages call `name`. It prints no warnings.
    pub fn read(&self, input: impl Read, name: &str) -> Result<Document> {
        let mut reader = self.reader();
        reader.assumed_rule = self.rule.clone().or(reader.assumed_rule);
        self.under_rule(reader.read(input, name, Expect::Any)?)
    }

    /// Puts a pattern under the rule and on the grid that the flags give.
    pub fn under_rule(&self, mut source: Document) -> Result<Document> {
        let mut snapshot = source.snapshot.clone();
        let rule = self.rule.as_ref().unwrap_or(&snapshot.rule).clone();
        let rule = if self.torus.is_some() { rule.try_with_grid(self.torus)? } else { rule };
        if rule != snapshot.rule {
            let warnings =
                change_rule::apply(&mut snapshot, rule, self.reader.memory).context(source.origin.name.clone())?;
            source.origin.warnings.extend(warnings.iter().map(|warning| format!("{}: {warning}", source.origin.name)));
            source.snapshot = snapshot;
        }
        Ok(source)
    }
}

impl SourceArgs {
    /// Whether `--force` overrides the refusals that protect a file or a rule.
    pub fn force(&self) -> bool {
        self.force
    }

    /// Whether `-i`, `-f`, `--random` or `--soup` was given.
    pub fn is_given_by_flag(&self) -> bool {
        self.random || self.soup.is_some() || self.initial.is_some() || self.file.is_some()
    }

    /// The square that a picture shows. There is none for a soup that is free to spread from it.
    pub fn square_to_draw(&self) -> Option<Bounds> {
        self.size.or(self.wrap.then_some(DEFAULT_SIDE)).filter(|_| self.wrap || !self.random).map(Bounds::square)
    }

    /// The word in the place of PATTERN.
    pub fn pattern(&self) -> Option<&Path> {
        self.pattern.as_deref()
    }

    /// That of `--soup`.
    pub fn seed(&self) -> Option<Seed> {
        Some(Seed { text: self.soup.clone()?, symmetry: self.symmetry.unwrap_or_default() })
    }

    /// The one word that follows the source, given the `second` word. See [`free_the_first_word`].
    pub fn word_after_source(&mut self, second: Option<PathBuf>, expected: &str) -> Result<PathBuf, BadUsage> {
        let word = match (self.is_given_by_flag(), second) {
            (false, second) => second,
            (true, None) => self.pattern.take(),
            (true, Some(_)) => None,
        };
        word.ok_or_else(|| BadUsage(format!("expected {expected}")))
    }

    /// Loads the pattern within the memory and threads allowed, and prints any warnings.
    pub fn load(&self, options: &Options) -> Result<Document> {
        self.load_with(&self.loader(options)?)
    }

    /// As [`load`](Self::load), with a loader that the caller keeps.
    pub fn load_with(&self, loader: &Loader) -> Result<Document> {
        let grid = loader.rule.as_ref().and_then(|rule| rule.grid());
        let source = match (self.path(), self.seed()) {
            (Some((path, expect)), _) => loader.open(path, expect)?,
            (_, Some(seed)) => seed.open(loader)?,
            _ if self.random => {
                let soup = self.soup(grid, loader.reader.memory).context("cannot make the soup")?;
                loader.under_rule(soup.called("soup"))?
            }
            _ => {
                let mut glider = Document::from(Pattern::from_iter(GLIDER)).called("glider");
                glider.origin.is_default = true;
                loader.under_rule(glider)?
            }
        };
        source.origin.warnings.iter().for_each(output::warn);
        Ok(source)
    }

    /// The side of the square about the origin that the flags ask for.
    pub fn square(&self, loader: &Loader) -> Option<u64> {
        let grid = loader.rule.as_ref().and_then(Rule::grid);
        let needs_square = self.wrap || (self.random && grid.is_none());
        self.size.or(needs_square.then_some(DEFAULT_SIDE))
    }

    /// The loader for a command that has no other use for the settings, and so goes on if they are damaged.
    pub fn loader(&self, options: &Options) -> Result<Loader> {
        self.loader_with(options, &user_rule_folders())
    }

    /// `rule_folders` are those of the settings.
    pub fn loader_with(&self, options: &Options, rule_folders: &[PathBuf]) -> Result<Loader> {
        let reader = reader(options, &[&self.rules[..], rule_folders].concat());
        let beside_pattern = self.path().filter(|(path, _)| path.is_file()).map(|(path, _)| reader.beside(path));
        let find = |spelling| {
            let found = find_rule(spelling, beside_pattern.as_ref().unwrap_or(&reader));
            self.enclosed_rule(spelling, &reader).map_or(found, Ok)
        };
        let rule = self.rule.as_deref().map(find).transpose()?;
        Ok(Loader { torus: self.torus(rule.as_ref().and_then(Rule::grid))?, reader, rule })
    }

    /// The file or word that names the pattern, and what the flag before it says that it is.
    fn path(&self) -> Option<(&Path, Expect)> {
        let flags = [(&self.pattern, Expect::Any), (&self.initial, Expect::Grid), (&self.file, Expect::State)];
        flags.into_iter().find_map(|(path, expect)| Some((path.as_deref()?, expect)))
    }

    /// The rule file in the pattern's own file, if `spelling` names it. The file is read for this only if it might.
    fn enclosed_rule(&self, spelling: &str, reader: &Reader) -> Option<Rule> {
        let error = spelling.parse::<Rule>().err()?;
        let (name, grid) = error.rule_file_name()?;
        let (path, expect) = self.path().filter(|(path, _)| path.is_file())?;
        let rule = reader.load(path, expect).ok()?.snapshot.rule.with_grid(None);
        (rule.to_string() == name).then(|| rule.with_grid(grid))
    }

    fn torus(&self, rules_grid: Option<Grid>) -> Result<Option<Grid>, BadUsage> {
        let side = self.size.unwrap_or(DEFAULT_SIDE);
        match (self.wrap, rules_grid) {
            (false, _) => Ok(None),
            (true, Some(grid)) => {
                Err(BadUsage(format!("--wrap and the rule's :{grid} both give a grid; use one of them")))
            }
            (true, None) => Grid::wrapped_square(side).map(Some).map_err(|error| BadUsage(format!("--wrap: {error}"))),
        }
    }

    /// Fills the square, or without `-s` the grid of the rule.
    fn soup(&self, grid: Option<Grid>, memory: u64) -> Result<Document> {
        let square = Bounds::square(self.size.unwrap_or(DEFAULT_SIDE));
        let area = match grid {
            Some(grid) if self.size.is_none() => grid.bounds(&square),
            _ => square,
        };
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut document = Document::from(Pattern::random(&area, seed, memory)?);
        document.about.comments.push(format!(
            "A random {}x{} soup, from the seed {seed}.",
            area.width(),
            area.height()
        ));
        Ok(document)
    }
}

/// For a command that takes a word after its source: when a flag gives the source, the first word is that one.
pub fn free_the_first_word(arg: Arg) -> Arg {
    if arg.get_id() != "pattern" {
        return arg;
    }
    arg.group(Resettable::<Id>::Reset)
        .help("A file in any format, - for standard input, RLE, an apgcode, or a name from the library")
}

/// Damaged settings get a warning, and give none.
pub fn user_rule_folders() -> Vec<PathBuf> {
    settings::user_rule_folders().inspect_err(|error| output::warn(format_args!("{error:#}"))).unwrap_or_default()
}

/// A reader that looks for rule files in these folders, and then in the standard ones.
pub fn reader(options: &Options, rule_folders: &[PathBuf]) -> Reader {
    let mut reader = Reader::new(options.memory);
    reader.threads = options.threads;
    reader.rule_folders = [rule_folders, &rule_folders::standard()].concat();
    reader
}

/// The rule that `--rule` names.
pub fn find_rule(spelling: &str, reader: &Reader) -> Result<Rule> {
    let path = Path::new(spelling);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rule")) {
        return Ok(reader.load_rule(path)?);
    }
    Ok(reader.rule(spelling).map_err(|error| BadUsage(format!("--rule: {error}")))?)
}

pub fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("expected a folder that exists")
}

fn parse_side(text: &str) -> Result<u64, &'static str> {
    let side = Int::parse_count(text).ok().and_then(|side| side.to_u64());
    side.filter(|&side| side > 0).ok_or("expected a whole number from 1 to 2^64 - 1")
}
