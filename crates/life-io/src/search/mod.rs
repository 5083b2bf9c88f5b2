//! Soup searches with their files: soups from a stream of RLEs, a haul that is saved and continued, and merges.
//!
//! ```
//! use life_core::Control;
//! use life_io::Reader;
//! use life_io::search::{Input, Job, Origin, Setup};
//!
//! let setup = Setup { origin: Some(Origin::Input), ..Setup::default() };
//! let input = || Input { stream: Box::new(&b"3o! 2o$2o!"[..]), warn: Box::new(drop) };
//! let finished = Job::new(setup, &Reader::new(64 << 20), input)?.run(&Control::default(), |_| {})?;
//! finished.ended?;
//! assert!(finished.haul.objects.keys().eq(["xp2_7", "xs4_33"]));
//! # Ok::<(), life_io::search::Error>(())
//! ```

mod error;
mod input;
mod merge;

use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use life_core::search::{Haul, ParseSymmetryError, Request, Search, SearchError, Settings, Soups, Symmetry};
use life_core::{Control, Rule};

pub use self::error::Error;
pub use self::input::Input;
pub use self::merge::merge;
use crate::Reader;
use crate::source::symmetry_warning;
use crate::store::haul::HaulFile;
pub use crate::store::haul::{Flaw, HaulError, limit_name, load_haul};

/// The time between saves, and so the most that a kill can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// What is left open is as in the haul that is continued, if there is one.
#[derive(Debug, Clone, Default)]
pub struct Setup {
    /// The root, the plan and the limits.
    pub request: Request,
    /// By default that of the first soup of an input, or else Conway's.
    pub rule: Option<Rule>,
    /// By default seeds.
    pub origin: Option<Origin>,
    /// Where the haul is saved. One that is there already is continued.
    pub haul: Option<PathBuf>,
    /// Whether a file that is no haul may be replaced, and a soup may lose states that the rule lacks.
    pub force: bool,
}

/// Where soups come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Seeds, under this symmetry.
    Seeds(Symmetry),
    /// An [`Input`].
    Input,
}

impl FromStr for Origin {
    type Err = ParseSymmetryError;

    /// The name of a symmetry, or `stdin`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case(Settings::STDIN) { Ok(Self::Input) } else { text.parse().map(Self::Seeds) }
    }
}

/// A search that is ready to run, and holds the lock on its haul. It has changed no file yet.
#[derive(Debug)]
pub struct Job {
    /// The search.
    pub search: Search<Error>,
    /// Whether nothing chose the root, so that the user cannot know it.
    pub is_root_random: bool,
    /// What the user should be told.
    pub warnings: Vec<String>,
    file: Option<HaulFile>,
    save_interval: Duration,
}

/// What a search has come to. After a failure, this may be the only record of its work.
#[derive(Debug)]
pub struct Finished {
    /// The soups that were counted.
    pub haul: Haul,
    /// Why not all were, if so.
    pub ended: Result<(), Error>,
    /// Why the last save failed, if it did.
    pub saved: Result<(), Error>,
}

impl Job {
    /// `input` is called only if the soups come from one. `reader` finds the files of rules.
    pub fn new(setup: Setup, reader: &Reader, input: impl FnOnce() -> Input) -> Result<Self, Error> {
        let opened = setup.haul.as_ref().map(|path| HaulFile::open(path, setup.force)).transpose()?;
        let (file, saved) = opened.map_or((None, None), |(file, saved)| (Some(file), saved));
        let (rule, soups) = setup.soups(saved.as_ref().map(|haul| &haul.settings), reader, input)?;
        let is_root_random = setup.request.root.is_none() && saved.is_none() && matches!(soups, Soups::Seeds(_));
        let saved_shard = saved.iter().flat_map(|haul| haul.roots.values()).find_map(|it| it.plan?.one_of_several());
        // A shard must still merge with the others, which might not migrate.
        let is_shard = setup.request.plan.map_or(saved_shard, |plan| plan.one_of_several()).is_some();
        let saved = if is_shard { saved } else { saved.map(Haul::migrated) };
        let search = match (Search::new(&rule, &setup.request, soups, saved), setup.haul) {
            (Err(Error::Search(SearchError::Mismatch(mismatch))), Some(path)) => {
                return Err(Error::CannotContinue(path, mismatch));
            }
            (search, _) => search?,
        };
        let symmetry = search.haul().settings.symmetry;
        let mut warnings = Vec::from_iter(symmetry.and_then(|symmetry| symmetry_warning(symmetry, search.rule())));
        if let Some((index, shards)) = saved_shard
            && search.plan().is_some_and(|plan| plan.one_of_several().is_none())
        {
            warnings.push(format!(
                "the haul is shard {index}/{shards}, but --soups without --shard runs every shard's soups"
            ));
        }
        Ok(Self { search, is_root_random, warnings, file, save_interval: SAVE_INTERVAL })
    }

    /// Runs the soups, and saves the haul at the start, every few seconds and at the end. `watch` sees it as it grows.
    ///
    /// # Errors
    /// If the first save fails, before any soup is run.
    pub fn run(self, control: &Control, mut watch: impl FnMut(&Haul)) -> Result<Finished, Error> {
        let Self { search, mut file, save_interval, .. } = self;
        let mut save = |haul: &Haul| file.as_mut().map_or(Ok(()), |file| file.save(haul).map_err(Error::from));
        // This keeps a random root for a rerun, even if this run is killed at once.
        save(search.haul())?;
        let mut last_save = Instant::now();
        let (haul, ended) = search.run(control, |haul| {
            if last_save.elapsed() >= save_interval {
                save(haul)?;
                last_save = Instant::now();
            }
            watch(haul);
            Ok(())
        });
        let saved = save(&haul);
        Ok(Finished { haul, ended, saved })
    }
}

impl Setup {
    fn soups(
        &self,
        saved: Option<&Settings>,
        reader: &Reader,
        input: impl FnOnce() -> Input,
    ) -> Result<(Rule, Soups<Error>), Error> {
        let saved_origin = saved.map(|saved| saved.symmetry.map_or(Origin::Input, Origin::Seeds));
        if self.origin.or(saved_origin) == Some(Origin::Input) {
            let (rule, soups) = input::soups(input(), self.rule.as_ref(), reader, self.force)?;
            return Ok((rule, Soups::Given(soups)));
        }
        let rule = match (&self.rule, saved) {
            (Some(rule), _) => rule.clone(),
            (None, Some(saved)) => {
                let missing = |error| Error::NoRuleOfHaul(self.haul.clone().unwrap_or_default(), error);
                saved.built_in_rule().map_or_else(|| reader.rule(&saved.rule).map_err(missing), Ok)?
            }
            (None, None) => Rule::LIFE,
        };
        let symmetry = if let Some(Origin::Seeds(symmetry)) = self.origin { Some(symmetry) } else { None };
        Ok((rule, Soups::Seeds(symmetry)))
    }
}

#[cfg(test)]
mod tests {
    use life_core::search::Plan;

    use super::*;

    #[test]
    fn the_haul_is_saved_while_the_search_runs() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let request = Request { root: Some("a".to_owned()), plan: Some(Plan::whole(3)), ..Request::default() };
        let setup = Setup { request, haul: Some(file.path().to_owned()), ..Setup::default() };
        let job = Job::new(setup, &Reader::new(1 << 20), || unreachable!("the soups are seeds")).unwrap();
        let mut most_saved = 0;
        let watch = |_: &Haul| most_saved = load_haul(file.path()).unwrap().soups();
        Job { save_interval: Duration::ZERO, ..job }.run(&Control::default(), watch).unwrap().ended.unwrap();
        assert_eq!(most_saved, 3);
    }
}
