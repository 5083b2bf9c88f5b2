//! Runs a soup on the field, with its ships lifted off, until what is left there repeats.

use std::sync::Arc;

use super::ash::{Ash, Cluster};
use super::field::{CENTER, Field, LONGEST_ADVANCE, ROOM, SLEEP_PERIOD};
use super::orbit::Orbits;
use super::ships::{LiftedShips, NoRoom, Scan};
use crate::geometry::Rect;
use crate::kernel::Kernel;
use crate::{Control, Error, Progress, StateCell};

/// The generations between comparisons with the past. The common periods divide it, or twice or five times it.
const FINGERPRINT_INTERVAL: u64 = 3 * LONGEST_ADVANCE;
/// The generations between counts of the population, and checks of the control.
const REVIEW_INTERVAL: u64 = 12 * LONGEST_ADVANCE;
/// Whenever the field's reach has grown by this much, a ship that the quick scan misses may be the cause.
const SUSPICIOUS_GROWTH: i64 = 192;
/// More ships than this come from a gun.
const MAX_SHIPS: usize = 512;

/// How a run ends.
pub(crate) enum End {
    /// The soup is the clusters of the ash, which repeat with this period, and the lifted ships.
    Settled {
        period: u64,
        /// It has been so since this generation, if not before.
        since: u64,
    },
    /// It has spread too far, or sent out too many ships.
    Outgrown,
    OverPopulation,
    /// It was not seen to settle within the limit on generations.
    Undecided,
}

pub(crate) struct Runner {
    pub(super) field: Field,
    pub ships: LiftedShips,
    pub(super) ash: Ash,
    pub(super) max_generations: u64,
    max_population: u64,
    /// Whether the rule differs between odd and even generations.
    alternates: bool,
    /// Each with its time. All are from after a ship was last lifted or put back.
    fingerprints: Vec<(u64, u64)>,
}

/// The field seems to have had this period, or one that divides it, since some time.
#[derive(Clone, Copy)]
struct Repetition {
    period: u64,
    since: u64,
}

impl Runner {
    pub fn new(kernel: Arc<Kernel>, max_generations: u64, max_population: u64) -> Self {
        let ships = LiftedShips::new(Orbits::new(Arc::clone(&kernel)));
        let alternates = kernel.alternates();
        let (field, ash) = (Field::new(kernel), Ash::new());
        Self { field, ships, ash, max_generations, max_population, alternates, fingerprints: Vec::new() }
    }

    /// The generation that the last run reached.
    pub fn time(&self) -> u64 {
        self.field.time()
    }

    /// How a run ends depends only on the soup, and never on the soups before it.
    pub fn run(&mut self, soup: &[impl Copy + Into<StateCell>], control: &Control) -> Result<End, Error> {
        self.run_watched(soup, control, |_| ())
    }

    /// The same, showing the field to `watch` before each advance.
    pub(super) fn run_watched(
        &mut self,
        soup: &[impl Copy + Into<StateCell>],
        control: &Control,
        mut watch: impl FnMut(&Field),
    ) -> Result<End, Error> {
        if !self.start(soup) {
            return Ok(End::Undecided);
        }
        let home = self.field.reach();
        let mut suspicious_extent = home.extent() + SUSPICIOUS_GROWTH;
        let mut repetition: Option<Repetition> = None;
        while self.time() + LONGEST_ADVANCE <= self.max_generations {
            watch(&self.field);
            if self.advance().is_err() || self.ships.len() > MAX_SHIPS {
                return Ok(End::Outgrown);
            }
            if self.time().is_multiple_of(REVIEW_INTERVAL) {
                control.check(Progress::Examined(self.time()))?;
                if self.is_over_population() {
                    return Ok(End::OverPopulation);
                }
            }
            self.ships.lift(&mut self.field, Scan::QUICK, Some(home));
            if self.field.reach().extent() >= suspicious_extent {
                self.ships.lift(&mut self.field, Scan::THOROUGH, None);
                suspicious_extent += SUSPICIOUS_GROWTH / 2;
            }
            let still_holds = repetition.is_some_and(|known| known.since > self.ships.changed_at());
            if !still_holds {
                repetition = self.find_repetition();
            }
            if let Some(repetition) = repetition
                && self.ships.has_left(self.field.reach(), self.time())
            {
                return Ok(self.prove(repetition));
            }
        }
        Ok(End::Undecided)
    }

    /// Whether a quick check proves that the soup has settled by `time`, with no period over `period`. False says nothing.
    pub fn has_settled_by(&mut self, soup: &[impl Copy + Into<StateCell>], time: u64, period: u64) -> bool {
        // Ships are known by their shapes at even generations.
        let time = if self.alternates { time / 2 * 2 } else { time };
        let mut has_room = self.start(soup);
        while has_room && self.time() + SLEEP_PERIOD <= time {
            self.field.advance(SLEEP_PERIOD);
            has_room = self.field.has_room();
        }
        self.field.wake_all();
        while has_room && self.time() < time {
            self.field.step();
            has_room = self.field.has_room();
        }
        if !has_room {
            return false;
        }
        self.ships.lift(&mut self.field, Scan::QUICK, None);
        matches!(self.prove(Repetition { period, since: time }), End::Settled { .. })
    }

    /// Hands over each cluster of the soup that has just settled, with its states.
    pub fn try_for_each_cluster<E>(
        &mut self,
        mut visit: impl FnMut(Cluster<StateCell>) -> Result<(), E>,
    ) -> Result<(), E> {
        let field = &self.field;
        self.ash.try_for_each_cluster(|cluster| match cluster {
            Cluster::Small { rows, corner } if field.states() == 2 => visit(Cluster::Small { rows, corner }),
            Cluster::Small { rows, corner } => {
                visit(Cluster::Small { rows: field.with_states(rows, corner).rows(), corner })
            }
            Cluster::Rest(cells) => {
                visit(Cluster::Rest(cells.into_iter().map(|cell| field.with_state(cell)).collect()))
            }
        })
    }

    /// Leaves nothing but the soup, at generation 0. False if there is no room for it.
    fn start(&mut self, soup: &[impl Copy + Into<StateCell>]) -> bool {
        self.field.clear();
        self.ships.clear();
        self.fingerprints.clear();
        let rect = Rect::around(soup.iter().map(|&cell| cell.into().place));
        if !ROOM.shifted(-CENTER.x, -CENTER.y).encloses(rect) {
            return false;
        }
        let cells = soup.iter().map(|&cell| cell.into().shifted(CENTER.x, CENTER.y));
        self.field.add(cells, rect.shifted(CENTER.x, CENTER.y));
        self.field.has_room()
    }

    fn advance(&mut self) -> Result<(), NoRoom> {
        let end = self.time() + LONGEST_ADVANCE;
        while self.time() < end {
            let safe_until = self.ships.put_back(&mut self.field)?;
            self.field.advance(safe_until.min(end) - self.time());
        }
        if self.field.has_room() { Ok(()) } else { Err(NoRoom) }
    }

    /// The cells are counted only if their rectangle could hold too many.
    fn is_over_population(&self) -> bool {
        let Rect { low, high } = self.field.reach();
        let area = (high.x - low.x + 1) * (high.y - low.y + 1);
        area as u64 > self.max_population && self.field.population() > self.max_population
    }

    fn find_repetition(&mut self) -> Option<Repetition> {
        let now = self.time();
        if self.field.is_asleep() {
            return Some(Repetition { period: SLEEP_PERIOD, since: now });
        }
        if !now.is_multiple_of(FINGERPRINT_INTERVAL) {
            return None;
        }
        if self.fingerprints.first().is_some_and(|&(_, time)| time <= self.ships.changed_at()) {
            self.fingerprints.clear();
        }
        let fingerprint = self.field.fingerprint();
        let earlier = self.fingerprints.iter().find(|(earlier, _)| *earlier == fingerprint);
        let repetition = earlier.map(|&(_, time)| Repetition { period: now - time, since: now });
        self.fingerprints.push((fingerprint, now));
        repetition
    }

    /// The soup has settled if the field repeats, and the ships never again come near a cell of any phase.
    fn prove(&mut self, Repetition { period, since }: Repetition) -> End {
        let now = self.time();
        match self.ash.find_period(&mut self.field, period) {
            Some(period) if self.ash.rect().is_none_or(|rect| self.ships.has_left(rect, now)) => {
                End::Settled { period, since }
            }
            _ => End::Undecided,
        }
    }
}
