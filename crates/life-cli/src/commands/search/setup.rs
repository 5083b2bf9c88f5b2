//! Works out a search from its flags. What they leave open is as in the haul that is continued, if there is one.

use anyhow::{Context, Result, bail, ensure};
use life_core::Rule;
use life_core::analysis::Limits;
use life_core::search::Symmetry;
use life_io::Reader;

use life_io::source::{Source, random_root, symmetry_warning};

use super::flags::{Args, Origin, Shard};
use super::haul::{Haul, Plan, Settings};
use super::soups::Soups;
use super::stream::Stream;
use super::wording::Vocabulary;
use super::workers;
use crate::exit::BadUsage;
use crate::{output, source};

const DEFAULT_GENERATIONS: u64 = 100_000;
const DEFAULT_POPULATION: u64 = 50_000;

pub struct Search {
    pub rule: Rule,
    pub origin: Origin,
    pub root: String,
    pub limits: Limits,
    pub options: life_core::Options,
    /// `None` if it runs until it is stopped, or its input ends.
    pub plan: Option<Plan>,
    /// Each batch starts from a copy.
    pub empty_haul: Haul,
    pub vocabulary: Vocabulary,
}

pub struct Setup<'a> {
    pub args: &'a Args,
    pub saved: Option<&'a Haul>,
}

impl Setup<'_> {
    /// The search, and the soups that it still has to run.
    pub fn resolve(&self) -> Result<(Search, Soups)> {
        let origin = self.origin()?;
        let rule_folders = [&self.args.rules[..], &source::user_rule_folders()].concat();
        let reader = source::reader(&self.args.resources.options(), &rule_folders);
        let given_rule = self
            .args
            .rule
            .as_ref()
            .map(|spelling| source::find_rule(spelling, &Source::Default, &reader))
            .transpose()?;
        let (rule, stream) = match origin {
            Origin::Seeds(_) => (given_rule.map_or_else(|| self.default_rule(&reader), Ok)?, None),
            Origin::Stdin => {
                let stream = Stream::open(given_rule, reader)?;
                (stream.rule(), Some(stream))
            }
        };
        let rule = searchable(rule)?;
        if let Some(warning) = origin.symmetry().and_then(|symmetry| symmetry_warning(symmetry, &rule)) {
            output::warn(warning);
        }
        let root = self.root(stream.as_ref())?;
        let limits = self.limits();
        let empty_haul = Haul::new(Settings::new(&rule, origin.symmetry(), &limits), &root);
        let vocabulary = self.vocabulary(&rule, empty_haul.settings());
        let options = workers::options(self.args.resources.options(), limits.population);
        let search = Search { rule, origin, plan: self.plan(&root), root, limits, options, empty_haul, vocabulary };
        let haul = self.saved.unwrap_or(&search.empty_haul);
        let soups = soups_left(&search, haul, stream).with_context(|| self.cannot_continue())?;
        self.warn_if_shard_is_left(&search);
        Ok((search, soups))
    }

    fn warn_if_shard_is_left(&self, search: &Search) {
        let saved_shard = self.saved.and_then(|haul| haul.plan(&search.root)?.shard());
        if let Some((index, shards)) = saved_shard
            && search.plan.is_some_and(|plan| plan.shard().is_none())
        {
            output::warn(format_args!(
                "the haul is shard {index}/{shards}, but --soups without --shard runs every shard's soups"
            ));
        }
    }

    fn cannot_continue(&self) -> String {
        match self.saved.and(self.args.output.as_ref()) {
            Some(path) => format!("cannot continue {}", path.display()),
            None => "cannot start".to_owned(),
        }
    }

    fn origin(&self) -> Result<Origin> {
        Ok(match (self.args.symmetry, self.saved) {
            _ if self.args.stdin.is_some() => Origin::Stdin,
            (Some(origin), _) => origin,
            (None, Some(haul)) => haul.settings().symmetry.parse().with_context(|| self.cannot_continue())?,
            (None, None) => Origin::Seeds(Symmetry::default()),
        })
    }

    fn default_rule(&self, reader: &Reader) -> Result<Rule> {
        match self.saved {
            Some(haul) => reader.rule(&haul.settings().rule).with_context(|| self.cannot_continue()),
            None => Ok(Rule::LIFE),
        }
    }

    fn root(&self, stream: Option<&Stream>) -> Result<String, BadUsage> {
        let saved_root = self.saved.and_then(|haul| haul.roots().next());
        if let Some(root) = self.args.root.as_deref().or(saved_root).or(stream.map(Stream::root)) {
            return Ok(root.to_owned());
        }
        if self.args.shard.is_some() {
            return Err(BadUsage("--shard needs --root, the same for every shard".to_owned()));
        }
        let root = random_root();
        output::notice("root", &root);
        Ok(root)
    }

    fn limits(&self) -> Limits {
        let saved = self.saved.map(Haul::settings);
        let mut limits = Limits::default();
        limits.generations = self.args.limit.or(saved.map(|it| it.generations)).unwrap_or(DEFAULT_GENERATIONS);
        limits.population = self.args.population_limit.or(saved.map(|it| it.population)).unwrap_or(DEFAULT_POPULATION);
        limits
    }

    /// The name of a rule file is not enough to find it again.
    fn vocabulary(&self, rule: &Rule, settings: &Settings) -> Vocabulary {
        let mut vocabulary = Vocabulary::new(settings);
        if rule.rule_file().is_some() {
            if self.args.rule.is_some() {
                vocabulary.rule_flags.clear();
            }
            vocabulary.rule_flags += &self.args.rule_flags();
        }
        vocabulary
    }

    fn plan(&self, root: &str) -> Option<Plan> {
        match (self.args.soups, self.args.shard) {
            (Some(soups), Some(Shard(index, shards))) => Plan::of_shard(soups, index, shards),
            (Some(soups), None) => Some(Plan::whole(soups)),
            (None, _) => self.saved?.plan(root),
        }
    }
}

/// Those of the search that the haul lacks, if it is a haul of this search.
fn soups_left(search: &Search, haul: &Haul, stream: Option<Stream>) -> Result<Soups> {
    if let Some(conflict) = haul.conflict(&search.empty_haul) {
        bail!("it is another search than this, and {conflict}");
    }
    let roots: Vec<&str> = haul.roots().collect();
    ensure!(roots.len() == 1, "it was merged from several roots");
    ensure!(roots[0] == search.root, "its root is {}, not {}", roots[0], search.root);
    let numbers = search.plan.map_or(0..u64::MAX, |plan| plan.numbers());
    let done = haul.numbers(&search.root);
    if let Some(outside) = done.iter().find(|range| range.start < numbers.start || range.end > numbers.end) {
        bail!("it has soups {} to {}, which --soups and --shard leave out", outside.start, outside.end - 1);
    }
    match stream {
        Some(stream) => Soups::from_stream(stream, numbers, done, haul.input_checksum(&search.root)),
        None => Ok(Soups::from_seeds(numbers, done)),
    }
}

/// The rule without any overlay, if soups can be searched under it.
fn searchable(rule: Rule) -> Result<Rule, BadUsage> {
    match rule.base() {
        rule if rule.states() > 2 => Err(BadUsage(format!(
            "a search needs a rule of 2 states, and this one, {rule}, has {} states",
            rule.states()
        ))),
        rule if rule.grid().is_some() => {
            Err(BadUsage(format!("soups are searched on the infinite plane; use --rule {}", rule.with_grid(None))))
        }
        rule => Ok(rule),
    }
}
