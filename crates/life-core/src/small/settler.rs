//! Finds the first generation from which a pattern is just the clusters and ships that it ends as.
//!
//! Those are taken back along their tracks. Where their population differs from that of a checkpoint, the pattern had
//! not settled. From the last such checkpoint it is stepped again, and compared with them cell for cell. Once it is
//! equal to them and no ship is yet to pass anything closely, it stays equal.

use std::collections::VecDeque;
use std::sync::Arc;

use super::ash::Cluster;
use super::field::{CENTER, Checkpoint, ROOM};
use super::orbit::Orbit;
use super::runner::{End, Runner};
use super::shape::Shape;
use super::track::Track;
use crate::{Cell, Control, Error, StateCell};

/// Past this, the oldest checkpoints are dropped.
const CHECKPOINT_BYTES: usize = 4 << 20;

/// Works under a rule of two states that is the same at odd and even generations.
pub(crate) struct Settler {
    pub runner: Runner,
    /// What the last pattern ended as: the clusters on the field, and the ships in flight.
    tracks: Vec<Track>,
    /// The cells of the tracks at one time.
    expected: Vec<Cell>,
}

impl Settler {
    pub fn new(runner: Runner) -> Self {
        Self { runner, tracks: Vec::new(), expected: Vec::new() }
    }

    /// The orbit of a shape, if it repeats soon and does not spread far on the way.
    pub fn orbit_of(&mut self, shape: &Shape) -> Option<Arc<Orbit>> {
        self.runner.ships.orbits.of(shape.rows())
    }

    /// The first generation at which cells near the origin have settled, if that can be shown within `generations`.
    pub fn settle(
        &mut self,
        cells: &[impl Copy + Into<StateCell>],
        generations: u64,
        control: &Control,
    ) -> Result<Option<u64>, Error> {
        self.runner.max_generations = generations;
        let (mut checkpoints, mut bytes) = (VecDeque::new(), 0);
        let end = self.runner.run_watched(cells, control, |field| {
            let checkpoint = field.checkpoint();
            bytes += checkpoint.bytes();
            checkpoints.push_back(checkpoint);
            while bytes > CHECKPOINT_BYTES {
                bytes -= checkpoints.pop_front().map_or(0, |oldest| oldest.bytes());
            }
        })?;
        let has_tracks = matches!(end, End::Settled { .. }) && self.find_tracks().is_some();
        Ok(if has_tracks { self.first_settled_time(&checkpoints) } else { None })
    }

    /// What the last pattern settled into, as it is at `time`: each shape with its corner and period.
    pub fn shapes_at(&self, time: u64) -> impl Iterator<Item = (&Shape, Cell, u64)> {
        self.tracks.iter().map(move |track| {
            let (shape, corner) = track.shape_at(time);
            (shape, corner.shifted(-CENTER.x, -CENTER.y), track.orbit.period())
        })
    }

    /// Fails if a cluster is too large, or too slow, to have an orbit.
    fn find_tracks(&mut self) -> Option<()> {
        let Runner { field, ships, ash, .. } = &mut self.runner;
        self.tracks.clear();
        self.tracks.extend(ships.in_flight().cloned());
        let add_track = |cluster: Cluster| -> Result<(), ()> {
            let Cluster::Small { rows, corner } = cluster else { return Err(()) };
            let orbit = ships.orbits.of(rows).ok_or(())?;
            self.tracks.push(Track { orbit, since: field.time(), corner });
            Ok(())
        };
        ash.try_for_each_cluster(add_track).ok()
    }

    fn first_settled_time(&mut self, checkpoints: &VecDeque<Checkpoint>) -> Option<u64> {
        let end = self.runner.time();
        let start = self.go_back(checkpoints)?;
        let last_encounter = self.last_encounter(start);
        let mut settled_at = start;
        for time in start..=end + 1 {
            if !self.runner.field.has_room() {
                return None;
            }
            if !self.is_as_expected(start) {
                settled_at = time + 1;
            } else if last_encounter.is_none_or(|last| time > last) {
                return Some(settled_at);
            }
            self.runner.field.step();
        }
        None
    }

    /// Returns the field to the last checkpoint at which the pattern had clearly not settled, or else to the start.
    /// Gives the time of that.
    fn go_back(&mut self, checkpoints: &VecDeque<Checkpoint>) -> Option<u64> {
        let Runner { field, ships, .. } = &mut self.runner;
        let is_unsettled = |checkpoint: &&Checkpoint| {
            let time = checkpoint.time();
            let lifted = population_at(ships.lifted_for_a_while_at(time), time);
            time == 0 || checkpoint.population() + lifted != population_at(on_field_at(&self.tracks, time), time)
        };
        let checkpoint = checkpoints.iter().rfind(is_unsettled)?;
        field.restore(checkpoint);
        for ship in ships.lifted_for_a_while_at(checkpoint.time()) {
            let (shape, corner) = ship.shape_at(checkpoint.time());
            field.add(shape.cells_at(corner), shape.rect_at(corner));
        }
        Some(checkpoint.time())
    }

    /// No ship is near anything else after this time. There is none if that holds from `start` on.
    fn last_encounter(&self, start: u64) -> Option<u64> {
        let ships = on_field_at(&self.tracks, start).filter(|track| track.orbit.moves());
        let last_of = |ship: &Track| {
            let others = self.tracks.iter().filter(|other| other.orbit.velocity() != ship.orbit.velocity());
            let ends = others.filter_map(|other| Some(ship.encounter_with(start, other)?.end().ceil() as u64));
            // It was lifted because it was alone.
            Some(start.saturating_add(ends.max()?).min(ship.since))
        };
        ships.filter_map(last_of).max()
    }

    /// Whether the field, which went back to `start`, holds the cells of the tracks and no others.
    fn is_as_expected(&mut self, start: u64) -> bool {
        let field = &mut self.runner.field;
        if field.population() != population_at(on_field_at(&self.tracks, start), field.time()) {
            return false;
        }
        self.expected.clear();
        for track in on_field_at(&self.tracks, start) {
            let (shape, corner) = track.shape_at(field.time());
            if !ROOM.encloses(shape.rect_at(corner)) {
                return false;
            }
            self.expected.extend(shape.cells_at(corner));
        }
        field.has_each_once(&self.expected)
    }
}

/// Leaves out the ships that had been lifted for good by `time`.
fn on_field_at(tracks: &[Track], time: u64) -> impl Iterator<Item = &Track> {
    tracks.iter().filter(move |track| track.since > time)
}

fn population_at<'a>(tracks: impl Iterator<Item = &'a Track>, time: u64) -> u64 {
    tracks.map(|track| track.shape_at(time).0.population()).sum()
}
