//! Spaceships that have been lifted off the field, because nothing is near them.
//!
//! A lifted ship costs no steps, and may fly past the field's edge. The soup is always exactly the field and these ships:
//! no two lifted ships ever come near each other, and one that any cell of the field could reach is put back first.

use super::field::{Field, ROOM, SLEEP_PERIOD};
use super::orbit::Orbits;
use super::shape::Shape;
use super::track::{CONTACT, Track};
use crate::geometry::Rect;

/// Which ships a scan of the field finds.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    /// The greatest width and height of a ship.
    extent: i64,
    /// The empty space that it needs on every side.
    clearance: i64,
}

impl Scan {
    /// Costs little, and finds nearly all ships.
    pub const QUICK: Self = Self { extent: 12, clearance: 13 };
    /// Also finds large ships, and those that fly in company.
    pub const THOROUGH: Self = Self { extent: 60, clearance: 24 };

    /// A rectangle around the live cells of `start` and all that are near them, unless it gets too large.
    fn isolate(self, field: &Field, start: Rect) -> Option<Rect> {
        let mut rect = field.live_rect_in(start)?;
        while rect.extent() <= self.extent {
            let wider = field.live_rect_in(rect.grown(self.clearance))?;
            if wider == rect {
                return Some(rect);
            }
            rect = wider;
        }
        None
    }
}

struct Ship {
    /// It starts when and where the ship was lifted.
    track: Track,
    /// Nothing on the field can affect it, or be affected by it, in a step that starts before this time.
    safe_until: u64,
}

impl Ship {
    /// A multiple of [`SLEEP_PERIOD`] for which the ship and the cells within `reach` keep apart, even at light speed.
    fn safe_time(&self, field: &Field, reach: Rect) -> u64 {
        let rect = self.track.rect_at(field.time());
        let gap = (rect.distance(reach) - CONTACT).max(0) as u64;
        if gap >= 2 * SLEEP_PERIOD {
            return gap / (2 * SLEEP_PERIOD) * SLEEP_PERIOD;
        }
        let path = rect.joined(self.track.rect_at(field.time() + SLEEP_PERIOD));
        let is_alone = field.live_rect_in(path.grown(SLEEP_PERIOD as i64 - 1 + CONTACT)).is_none();
        if is_alone { SLEEP_PERIOD } else { 0 }
    }
}

/// A ship has to be put back where the field has no room.
pub(super) struct NoRoom;

pub(crate) struct LiftedShips {
    ships: Vec<Ship>,
    /// Those that were put back, each with the time of that.
    returned: Vec<(Track, u64)>,
    pub(super) orbits: Orbits,
    /// The last time at which a ship was lifted or put back.
    changed_at: u64,
    /// The least `safe_until`.
    safe_until: u64,
    candidates: Vec<Rect>,
}

impl LiftedShips {
    pub(super) fn new(orbits: Orbits) -> Self {
        let (ships, returned, candidates) = Default::default();
        Self { ships, returned, orbits, changed_at: 0, safe_until: u64::MAX, candidates }
    }

    pub fn clear(&mut self) {
        self.ships.clear();
        self.returned.clear();
        self.changed_at = 0;
        self.safe_until = u64::MAX;
    }

    pub fn len(&self) -> usize {
        self.ships.len()
    }

    pub fn changed_at(&self) -> u64 {
        self.changed_at
    }

    /// Each ship's shape at an even generation, and its period.
    pub fn shapes(&self) -> impl Iterator<Item = (&Shape, u64)> {
        self.in_flight().map(|ship| (ship.orbit.phase_at(0).0, ship.orbit.period()))
    }

    pub(super) fn in_flight(&self) -> impl Iterator<Item = &Track> {
        self.ships.iter().map(|ship| &ship.track)
    }

    /// The ships that were off the field when an advance began at `time`, and have been put back since.
    pub(super) fn lifted_for_a_while_at(&self, time: u64) -> impl Iterator<Item = &Track> {
        self.returned.iter().filter(move |(ship, until)| (ship.since..=*until).contains(&time)).map(|(ship, _)| ship)
    }

    /// Whether no ship will ever come near `rect`, from `time` on.
    pub fn has_left(&self, rect: Rect, time: u64) -> bool {
        self.in_flight().all(|ship| ship.encounter(time, rect, [0.0; 2]).is_none())
    }

    /// Takes off the field the ships that are alone, unless they are bound to meet one that was taken before.
    ///
    /// What still overlaps `home` stays. It is seldom a ship, and finding that out costs as much as a short soup.
    pub(super) fn lift(&mut self, field: &mut Field, scan: Scan, home: Option<Rect>) {
        let now = field.time();
        field.list_changing(scan.extent + scan.clearance, &mut self.candidates);
        for &candidate in &self.candidates {
            let Some(rect) = scan.isolate(field, candidate) else { continue };
            if home.is_some_and(|home| home.overlaps(rect)) {
                continue;
            }
            let (shape, corner) = field.shape_in(rect);
            let Some(orbit) = self.orbits.of(shape.rows()).filter(|orbit| orbit.moves()) else { continue };
            let track = Track { orbit, since: now, corner };
            if self.in_flight().all(|other| track.encounter_with(now, other).is_none()) {
                field.remove(shape.cells_at(corner), rect);
                self.ships.push(Ship { track, safe_until: now });
                self.changed_at = now;
                self.safe_until = now;
            }
        }
    }

    /// Puts back the ships that something is near. Gives the time up to which the field may then advance.
    pub(super) fn put_back(&mut self, field: &mut Field) -> Result<u64, NoRoom> {
        let now = field.time();
        while self.safe_until <= now {
            let reach = field.reach();
            for ship in self.ships.iter_mut().filter(|ship| ship.safe_until <= now) {
                ship.safe_until = now + ship.safe_time(field, reach);
            }
            if let Some(index) = self.ships.iter().position(|ship| ship.safe_until == now) {
                let ship = self.ships.swap_remove(index).track;
                let (shape, corner) = ship.shape_at(now);
                if !ROOM.encloses(shape.rect_at(corner)) {
                    return Err(NoRoom);
                }
                field.add(shape.states_at(corner), shape.rect_at(corner));
                self.returned.push((ship, now));
                self.changed_at = now;
                // The field has new cells, which the other ships have not allowed for.
                self.ships.iter_mut().for_each(|ship| ship.safe_until = now);
            }
            self.safe_until = self.ships.iter().map(|ship| ship.safe_until).min().unwrap_or(u64::MAX);
        }
        Ok(self.safe_until)
    }
}
