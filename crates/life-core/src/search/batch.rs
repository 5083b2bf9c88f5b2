//! Runs a batch of soups on one thread, and gives their haul.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use super::codes;
use super::haul::{Haul, Lifespan, Sample};
use super::outcome::Outcome;
use super::request::GivenSoup;
use super::searcher::Searcher;
use super::symmetry::Symmetry;
use crate::analysis::{Limit, list};
use crate::{Control, Error, Options, Pattern, StateCell};

/// Where a soup's cells come from.
pub(super) enum Soup {
    Seed(Symmetry),
    Given(GivenSoup),
}

/// What the threads of a search have in common.
pub(super) struct Batches {
    pub root: String,
    /// What each thread may use.
    pub options: Options,
    pub is_mirrored: bool,
    pub empty_haul: Haul,
    /// That of the batches delivered so far, which stay in the haul however the search ends.
    pub lifespan_to_beat: Mutex<Option<Lifespan>>,
}

impl Batches {
    /// The haul of the soups, each with its number.
    pub fn run(&self, searcher: &mut Searcher, soups: Vec<(u64, Soup)>, control: &Control) -> Result<Haul, Error> {
        let mut haul = self.empty_haul.clone();
        let mut settled = Vec::new();
        for (number, soup) in soups {
            let sample = self.sample(number, &soup);
            let mut outcome = match &soup {
                Soup::Given(given) if self.is_too_large_to_list(&given.pattern) => {
                    Outcome::Unsettled(Limit::Population(haul.settings.population))
                }
                Soup::Given(given) => searcher.run(&list(&given.pattern)?, control)?,
                Soup::Seed(symmetry) => searcher.run(&symmetry.cells(&sample.seed, self.is_mirrored), control)?,
            };
            if let Outcome::Settled { codes, .. } = &mut outcome
                && haul.settings.lumps_kinds
            {
                codes.iter_mut().for_each(|code| *code = codes::without_cells(code));
            }
            haul.add_soup(&self.root, &sample, &outcome);
            if let Outcome::Settled { settled_by, .. } = outcome {
                settled.push((settled_by, sample, soup));
            }
        }
        // An exact lifespan is costly, so the likeliest soups go first and rule out the rest.
        settled.sort_by_key(|&(settled_by, ..)| Reverse(settled_by));
        let delivered = self.lifespan_to_beat.lock().unwrap_or_else(PoisonError::into_inner).clone();
        for (settled_by, sample, soup) in settled {
            let rivals = delivered.iter().chain(haul.lifespan_to_beat());
            let needed = rivals.map(|rival| rival.needed_by(&sample)).max().unwrap_or(0);
            if settled_by < needed {
                continue;
            }
            if let Some(settled_at) = searcher.lifespan(&self.cells(&soup, &sample)?, needed..=settled_by, control)? {
                haul.add_lifespan(sample, settled_at);
            }
        }
        Ok(haul)
    }

    /// Notes the haul of the batches delivered so far.
    pub fn must_beat(&self, haul: &Haul) {
        *self.lifespan_to_beat.lock().unwrap_or_else(PoisonError::into_inner) = haul.lifespan_to_beat().cloned();
    }

    fn sample(&self, number: u64, soup: &Soup) -> Sample {
        match soup {
            Soup::Seed(_) => Sample::new(number, format!("{}{number}", self.root)),
            Soup::Given(given) => Sample::new(number, given.text.clone()),
        }
    }

    fn cells(&self, soup: &Soup, sample: &Sample) -> Result<Vec<StateCell>, Error> {
        match soup {
            Soup::Seed(symmetry) => {
                Ok(symmetry.cells(&sample.seed, self.is_mirrored).into_iter().map(Into::into).collect())
            }
            Soup::Given(given) => list(&given.pattern),
        }
    }

    /// A thread's memory holds many times the limit on population, so such a soup is far past that.
    fn is_too_large_to_list(&self, pattern: &Pattern) -> bool {
        pattern.population() > (self.options.memory / size_of::<StateCell>() as u64).into()
    }
}
