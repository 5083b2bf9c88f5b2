//! Adds up the batches of a search, shows how it goes, and saves its haul.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::haul::Haul;
use super::haul_file;
use super::progress::Progress;
use super::setup::Search;

/// The time between saves, and so the most that a kill can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

pub struct Collector<'a> {
    haul: Haul,
    last_saved: Haul,
    path: Option<&'a Path>,
    progress: Progress,
    next_save: Instant,
}

impl<'a> Collector<'a> {
    pub fn new(search: &Search, haul: Haul, path: Option<&'a Path>) -> Self {
        Self {
            progress: Progress::start(search, &haul),
            last_saved: haul.clone(),
            haul,
            path,
            next_save: Instant::now(),
        }
    }

    pub fn haul(&self) -> &Haul {
        &self.haul
    }

    pub fn into_haul(self) -> Haul {
        self.haul
    }

    pub fn add(&mut self, batch: &Haul) -> Result<()> {
        self.progress.announce_finds(&self.haul, batch);
        self.haul.merge(batch)?;
        self.progress.warn_of_limits(&self.haul);
        Ok(())
    }

    /// Does what is due. Breaks once a signal has asked for a stop.
    pub fn poll(&mut self) -> Result<ControlFlow<()>> {
        if Instant::now() >= self.next_save {
            self.save()?;
        }
        Ok(self.progress.poll(&self.haul))
    }

    pub fn save(&mut self) -> Result<()> {
        if let Some(path) = self.path {
            haul_file::save_unless_overtaken(&self.haul, &self.last_saved, path)?;
            self.last_saved.clone_from(&self.haul);
        }
        self.next_save = Instant::now() + SAVE_INTERVAL;
        Ok(())
    }
}

#[cfg(test)]
mod tests {

    use life_core::Rule;
    use life_core::analysis::Limits;
    use life_core::search::{Searcher, Symmetry};

    use super::super::flags::Origin;
    use super::super::haul::{Sample, Settings};
    use super::super::wording::Vocabulary;
    use super::*;

    fn search(origin: Origin) -> Search {
        let (rule, limits) = (Rule::LIFE, Limits::default());
        let settings = Settings::new(&rule, origin.symmetry(), &limits);
        let (vocabulary, empty_haul) = (Vocabulary::new(&settings), Haul::new(settings, "a"));
        Search {
            rule,
            origin,
            root: "a".into(),
            limits,
            options: Default::default(),
            plan: None,
            empty_haul,
            vocabulary,
        }
    }

    /// A haul of soups that die out.
    fn haul(search: &Search, seeds: &[&str]) -> Haul {
        let mut haul = search.empty_haul.clone();
        let outcome = Searcher::new(search.rule.clone(), search.limits, search.options)
            .run(&[], &life_core::Control::default())
            .unwrap();
        for (number, seed) in (0..).zip(seeds) {
            haul.add_soup("a", &Sample::new(number, seed.to_string()), &outcome);
        }
        haul
    }

    #[test]
    fn a_poll_saves_the_haul_once_that_is_due() {
        let (search, file) = (search(Origin::Seeds(Symmetry::default())), tempfile::NamedTempFile::new().unwrap());
        let mut collector = Collector::new(&search, search.empty_haul.clone(), Some(file.path()));
        collector.save().unwrap();
        collector.add(&haul(&search, &["a0"])).unwrap();
        collector.next_save -= SAVE_INTERVAL;
        assert!(collector.poll().unwrap().is_continue());
        assert_eq!(Haul::load(file.path()).unwrap(), haul(&search, &["a0"]));
    }

    #[test]
    fn what_another_process_has_saved_meanwhile_is_not_overwritten() {
        let (search, file) = (search(Origin::Seeds(Symmetry::default())), tempfile::NamedTempFile::new().unwrap());
        let mut collector = Collector::new(&search, search.empty_haul.clone(), Some(file.path()));
        haul(&search, &["a0"]).save(file.path()).unwrap();
        assert!(collector.save().unwrap_err().to_string().contains("another search or merge"));
        assert_eq!(Haul::load(file.path()).unwrap(), haul(&search, &["a0"]));
    }

    #[test]
    fn nor_are_fewer_soups_of_another_input() {
        let (search, file) = (search(Origin::Stdin), tempfile::NamedTempFile::new().unwrap());
        let mut collector = Collector::new(&search, search.empty_haul.clone(), Some(file.path()));
        collector.add(&haul(&search, &["o!", "2o!"])).unwrap();
        haul(&search, &["obo!"]).save(file.path()).unwrap();
        assert!(collector.save().unwrap_err().to_string().contains("another search or merge"));
    }
}
