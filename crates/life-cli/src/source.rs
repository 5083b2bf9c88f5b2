//! The flags that choose a pattern and its rule, and the pattern that they choose.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use clap::builder::Resettable;
use clap::{Arg, ArgGroup, Id, ValueHint};
use life_core::search::Symmetry;
use life_core::{Bounds, Document, Grid, Options, Rule};
use life_io::source::{DEFAULT_SIDE, RuleChange, STANDARD_INPUT, Seed, Source, Wrap, standard_rule_folders};
use life_io::{Expect, Reader};

use crate::exit::BadUsage;
use crate::values::count_from;
use crate::{output, settings};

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

    /// Of a file that holds several patterns, take this one, counting from 1
    #[arg(long, value_name = "N")]
    nth: Option<NonZeroUsize>,

    /// Fill the square at random
    #[arg(long, group = "origin")]
    random: bool,

    /// Make --random repeatable, on any machine
    #[arg(long, value_name = "N", requires = "random")]
    seed: Option<u64>,

    /// The soup that Catagolue and `life search` make from this seed, or the soup at this address of Catagolue
    #[arg(long, value_name = "SEED", group = "origin", allow_hyphen_values = true)]
    soup: Option<String>,

    /// The symmetry of --soup, like C2_4 or D8_1 [default: C1]
    #[arg(long, requires = "soup")]
    symmetry: Option<Symmetry>,

    /// The side of the square about the origin to show, fill or wrap [default: 10]
    #[arg(short, long, value_name = "N", value_parser = count_from(1), allow_negative_numbers = true)]
    size: Option<u64>,

    /// Make the square a torus; without -s, one that is large enough for the pattern
    #[arg(long)]
    wrap: bool,

    /// A rule to replace the pattern's own, like B36/S23, B3/S23:T40,30, LifeHistory, WireWorld or FILE.rule
    #[arg(long)]
    rule: Option<String>,

    /// Look for rule files in this folder too; may be repeated
    #[arg(long, value_name = "DIR", value_parser = parse_folder, value_hint = ValueHint::DirPath)]
    rules: Vec<PathBuf>,

    /// Go on where that would replace a file, or lose cells, states or a rule
    #[arg(long, help_heading = None::<&str>)]
    force: bool,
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
    pub fn square_to_draw(&self, rule: &Rule) -> Option<Bounds> {
        self.square(rule).filter(|_| self.wrap || !self.random).map(Bounds::square)
    }

    /// The source that the flags name.
    pub fn source(&self) -> Result<Source> {
        let paths = [(&self.pattern, Expect::Any), (&self.initial, Expect::Grid), (&self.file, Expect::State)];
        if let Some((path, expect)) = paths.into_iter().find_map(|(path, expect)| Some((path.as_deref()?, expect))) {
            return Ok(named(path, expect));
        }
        Ok(match &self.soup {
            Some(text) => Source::Soup(Seed::parse(text, self.symmetry).map_err(|error| BadUsage(error.to_string()))?),
            None if self.random => Source::Random { side: self.size, seed: self.seed },
            None => Source::Default,
        })
    }

    /// That of `--nth`.
    pub fn nth(&self) -> Option<NonZeroUsize> {
        self.nth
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

    /// Opens the pattern, and prints any warnings.
    pub fn load(&self, reader: &Reader) -> Result<Document> {
        open(self.source()?, &Reader { nth: self.nth, ..reader.clone() })
    }

    /// The side of the square about the origin that the flags ask for, for a pattern that has this rule.
    pub fn square(&self, rule: &Rule) -> Option<u64> {
        match rule.grid() {
            Some(torus) if self.wrap => self.size.or(Some(torus.width())),
            None if self.random => self.size.or(Some(DEFAULT_SIDE)),
            _ => self.size,
        }
    }

    /// The reader for a command that has no other use for the settings, and so goes on if they are damaged.
    pub fn reader(&self, options: &Options) -> Result<Reader> {
        self.reader_with(options, &user_rule_folders())
    }

    /// A reader within the limits, with the folders for rule files, and under `--rule` and `--wrap`.
    pub fn reader_with(&self, options: &Options, users_rule_folders: &[PathBuf]) -> Result<Reader> {
        let reader = reader(options, &[&self.rules[..], users_rule_folders].concat());
        let rule = self.rule.as_deref().map(|spelling| find_rule(spelling, &self.source()?, &reader)).transpose()?;
        let wrap = self.wrap.then(|| self.torus(rule.as_ref().and_then(Rule::grid))).transpose()?;
        Ok(Reader { change: RuleChange { rule, wrap, force: self.force }, ..reader })
    }

    fn torus(&self, rules_grid: Option<Grid>) -> Result<Wrap, BadUsage> {
        if let Some(grid) = rules_grid {
            return Err(BadUsage(format!("--wrap and the rule's :{grid} both give a grid; use one of them")));
        }
        let Some(side) = self.size else { return Ok(Wrap::LargeEnough) };
        Grid::wrapped_square(side).map(Wrap::On).map_err(|error| BadUsage(format!("--wrap: {error}")))
    }
}

/// What a word on the command line names, where `-` is standard input.
pub fn named(word: &Path, expect: Expect) -> Source {
    match expect {
        _ if word == Path::new("-") => Source::StandardInput(expect),
        Expect::Any => Source::from(word),
        _ => Source::File(word.to_owned(), expect),
    }
}

/// Opens a pattern, and prints any warnings.
pub fn open(source: Source, reader: &Reader) -> Result<Document> {
    claim_standard_input(&source)?;
    let document = reader.open(source)?;
    document.origin.warnings.iter().for_each(output::warn);
    Ok(document)
}

/// If the source is standard input, checks that no other was, and says how to end it on a terminal.
pub fn claim_standard_input(source: &Source) -> Result<()> {
    static IS_CLAIMED: AtomicBool = AtomicBool::new(false);
    if matches!(source, Source::StandardInput(_)) {
        let is_claimed = IS_CLAIMED.swap(true, Ordering::Relaxed);
        ensure!(!is_claimed, "{STANDARD_INPUT} can be read only once, and - was given twice");
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            output::notice("keys", format_args!("type or paste a pattern, then {end} on a line of its own"));
        }
    }
    Ok(())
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
    reader.rule_folders = [rule_folders, &standard_rule_folders()].concat();
    reader
}

/// The rule that `--rule` names. A rule file that is given by its path and cannot be read is no slip of usage.
pub fn find_rule(spelling: &str, source: &Source, reader: &Reader) -> Result<Rule> {
    reader.rule_for(spelling, source).map_err(|error| {
        let is_path = spelling.to_lowercase().ends_with(".rule");
        if is_path { error.into() } else { BadUsage(format!("--rule: {error}")).into() }
    })
}

pub fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("expected a folder that exists")
}
