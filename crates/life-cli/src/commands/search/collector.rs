//! Adds up the batches of a search, shows how it goes, and saves its haul.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use life_io::haul::Haul;

use super::progress::Progress;
use super::setup::Search;

/// The time between saves, and so the most that a kill can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

pub struct Collector<'a> {
    haul: Haul,
    path: Option<&'a Path>,
    progress: Progress,
    next_save: Instant,
}

impl<'a> Collector<'a> {
    pub fn new(search: &Search, haul: Haul, path: Option<&'a Path>) -> Self {
        Self { progress: Progress::start(search, &haul), haul, path, next_save: Instant::now() }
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
            self.haul.save(path)?;
        }
        self.next_save = Instant::now() + SAVE_INTERVAL;
        Ok(())
    }
}
