//! Every share into which the memory limit is divided.
//!
//! The limit is handed down. The viewer takes its shares and gives its universe the rest, an analysis gives a share
//! to each of its universes, and an engine divides whatever its universe was given. Shares under one heading add up to
//! no more than what that owner has.

/// A fraction of some memory, perhaps with a cap.
#[derive(Debug, Clone, Copy)]
pub struct Share {
    numerator: u64,
    denominator: u64,
    cap: u64,
}

impl Share {
    const fn new(numerator: u64, denominator: u64) -> Self {
        Self { numerator, denominator, cap: u64::MAX }
    }

    const fn up_to(self, cap: u64) -> Self {
        Self { cap, ..self }
    }

    /// This share of so many bytes.
    pub fn of(self, bytes: u64) -> u64 {
        (bytes / self.denominator * self.numerator).min(self.cap)
    }
}

// The viewer.

/// The viewer's undo steps and checkpoints.
pub const HISTORY: Share = Share::new(1, 4).up_to(256 << 20);
/// The undo steps, out of [`HISTORY`].
pub const UNDO_STEPS: Share = Share::new(1, 2);
/// An analysis, a change to a floating paste, or the generations for a step back, beside the universe.
pub const JOB: Share = Share::new(1, 4);

// A reader, out of what the file's text leaves.

/// The list of runs that are too long to draw cell by cell.
pub const LONG_RUNS: Share = Share::new(1, 8);
/// The pattern of those runs together with that of the other cells. Their union takes the rest.
pub const PATTERNS_TO_JOIN: Share = Share::new(1, 3);

// A pattern builder.

/// The squares that still take cells, of bits or of states.
pub(crate) const OPEN_SQUARES: Share = Share::new(1, 4);

// An analysis.

/// The fields and caches for small patterns, which an analysis uses before any of the rest.
pub(crate) const FAST_PATH: Share = Share::new(1, 2);
/// Each universe that an analysis runs.
pub(crate) const ANALYSIS_UNIVERSE: Share = Share::new(1, 4);
/// A pattern listed cell by cell, with the tables that take it apart.
pub(crate) const ANALYSIS_CELLS: Share = Share::new(1, 2);
/// All the orbits that an analysis remembers.
pub(crate) const ORBITS: Share = Share::new(1, 4);
/// The list of copies that `find` gives. It remembers no orbits.
pub(crate) const MATCHES: Share = Share::new(1, 4);
/// The phases of one orbit.
pub(crate) const ORBIT_PHASES: Share = Share::new(1, 512);

// The solver.

/// The patterns that it has found.
pub const SOLUTIONS: Share = Share::new(1, 4);
/// Its searches, with all that they have learned.
pub const SOLVER_SEARCHES: Share = Share::new(5, 8);

// The choice of engine.

/// A race ends once either engine is found to have passed this. Larger tiles are also dropped for HashLife's turn.
pub(crate) const RACING_ENGINE: Share = Share::new(1, 16);

// The tile engine.

/// The tiles. The rest is for turning them back into a pattern.
pub(crate) const TILES: Share = Share::new(2, 3);

// The byte engine.

/// The tiles, and one thread's window. The rest is for turning them back into a pattern.
pub(crate) const BYTE_TILES: Share = Share::new(3, 5);
/// The windows of the other threads.
pub(crate) const WINDOW_SCRATCH: Share = Share::new(1, 16);
/// The most that the tiles may take and leave space for copies of the pattern, which detect cycles.
pub(crate) const BYTE_TILES_WITH_COPY: Share = Share::new(1, 4);

// HashLife.

/// The node store and the pattern that it starts from. The rest is for copying a generation out.
pub(crate) const NODE_STORE: Share = Share::new(7, 8);
/// The cells that threads unpack in order to step them, under a rule of long range.
pub(crate) const BASE_CASE: Share = Share::new(1, 16);
/// The nodes that one step may make, within the store, before steps stop getting longer.
pub(crate) const NODES_OF_ONE_STEP: Share = Share::new(1, 6);

// A bounded grid. Two more fifths are for the pattern on its way in or out.

/// Each of the two bitmaps.
pub(crate) const BITMAP: Share = Share::new(1, 5);
/// The scratch space of all threads.
pub(crate) const BAND_SCRATCH: Share = Share::new(1, 5);
/// The largest bitmap that leaves space for a third copy, which detects cycles.
pub(crate) const BITMAP_WITH_COPY: Share = Share::new(1, 8);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_keeps_to_its_cap_and_cannot_overflow() {
        assert_eq!([64 << 20, 4 << 30].map(|bytes| HISTORY.of(bytes)), [16 << 20, 256 << 20]);
        assert_eq!(TILES.of(u64::MAX), u64::MAX / 3 * 2);
    }
}
