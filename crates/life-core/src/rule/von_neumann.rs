//! John von Neumann's automaton of 29 states, and Renato Nobili's and Tim Hutton's variants of it.
//!
//! Signals run along *arrows*, the transmission states, which are ordinary or special. An excited arrow sends a *pulse*
//! to the cell that it points at. A pulse excites an arrow of its own kind and destroys one of the other kind, and a
//! train of pulses builds a new cell on the ground, by way of the sensitized states. Confluent cells join, split and
//! delay signals.
//!
//! | States | Are |
//! |---|---|
//! | 0 | Ground |
//! | 1 to 8 | Sensitized by a pulse; and then after 0, 1, 00, 01, 10, 11 and 000 |
//! | 9 to 24 | Arrows: 9 + direction, + 4 if excited, + 8 if special |
//! | 25 to 28 | Confluent: 25, + 1 if excited in the next generation, + 2 if excited now |
//! | 29 to 31 | Crossings: 28, + 1 if excited horizontally, + 2 if vertically |
//!
//! Where the published accounts are silent, as on pulses that collide, the rules do what Golly's do.

use Kind::{Ordinary, Special};

use super::StateDiagram;
use crate::Cell;

const GROUND: u8 = 0;
const SENSITIZED: u8 = 1;
const FIRST_ARROW: u8 = 9;
const CONFLUENT: u8 = 25;
const FIRST_CROSSING: u8 = 29;

/// What the ground and each sensitized state become: without a pulse, and with one.
const BUILT: [[u8; 2]; 9] = [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];

/// Quarter turns counterclockwise from east.
type Direction = u8;
/// The cell itself, then its neighbor in each direction.
const INPUTS: [(i64, i64); 5] = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum VonNeumann {
    JvN29,
    /// Signals can cross at a confluent cell, and one without outlets stores them.
    Nobili32,
    /// Signals cross too, and a single line of arrows can build a cell and retract, whichever way it points.
    Hutton32,
}

impl VonNeumann {
    pub(super) const ALL: [Self; 3] = [Self::JvN29, Self::Nobili32, Self::Hutton32];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::JvN29 => "JvN29",
            Self::Nobili32 => "Nobili32",
            Self::Hutton32 => "Hutton32",
        }
    }

    pub(super) fn states(self) -> u16 {
        if self == Self::JvN29 { 29 } else { 32 }
    }

    pub(super) fn next_state(self, seen: &dyn Fn(i64, i64) -> u8) -> u8 {
        let [state, neighbors @ ..] = INPUTS.map(|(dx, dy)| seen(dx, dy));
        let around = Around([0, 1, 2, 3].map(|side| Neighbor::of(neighbors[usize::from(side)], side)));
        match (Arrow::of(state), self) {
            (Some(arrow), Self::Hutton32) => huttons_arrow(arrow, neighbors[usize::from(arrow.direction)], around),
            (Some(arrow), _) => next_arrow(arrow, around),
            (None, Self::Hutton32) if state < FIRST_ARROW => huttons_building(state, around),
            (None, _) if state < FIRST_ARROW => BUILT[usize::from(state)][usize::from(around.first_pulse().is_some())],
            (None, _) if around.has(Neighbor::Pulse(Special)) => GROUND,
            (None, Self::JvN29) => next_confluent(state, around),
            (None, Self::Nobili32) => nobilis_confluent(state, around),
            (None, Self::Hutton32) => huttons_confluent(state, around),
        }
    }

    /// Of the states that are the same [`Neighbor`] only the first is tried, which leaves 1 in 200 neighborhoods.
    pub(crate) fn diagram(self) -> StateDiagram {
        let first_alike = |side, state| (0..state).find(|&it| Neighbor::of(it, side) == Neighbor::of(state, side));
        let stand_ins =
            [0, 1, 2, 3].map(|side| (0..32).map(|state| first_alike(side, state).unwrap_or(state)).collect::<Vec<_>>());
        let stand_in = |read: &[u8], state: u8| {
            let Some((&center, earlier_sides)) = read.split_first() else { return state };
            let side = earlier_sides.len();
            let is_ahead = Arrow::of(center).is_some_and(|arrow| usize::from(arrow.direction) == side);
            if self == Self::Hutton32 && is_ahead { state } else { stand_ins[side][usize::from(state)] }
        };
        StateDiagram::sampled(self.states(), &INPUTS, &stand_in, &|seen| self.next_state(seen))
    }
}

/// The state that a cell shows after a turn or flip: arrows and crossings turn with it.
pub(crate) fn turned_state(state: u8, turn: impl Fn(Cell) -> Cell) -> u8 {
    let offsets = [1, 2, 3, 4].map(|input| Cell::new(INPUTS[input].0, INPUTS[input].1));
    let turned = |direction: Direction| {
        let image = turn(offsets[usize::from(direction)]);
        (0..4).find(|&it: &Direction| offsets[usize::from(it)] == image).expect("the grid is square")
    };
    match (Arrow::of(state), state) {
        (Some(arrow), _) => arrow.kind.arrow(turned(arrow.direction), arrow.is_excited),
        (None, 29 | 30) => FIRST_CROSSING + turned(state - FIRST_CROSSING) % 2,
        _ => state,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Ordinary,
    Special,
}

#[derive(Clone, Copy)]
struct Arrow {
    kind: Kind,
    direction: Direction,
    is_excited: bool,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        (FIRST_ARROW..CONFLUENT).contains(&state).then(|| {
            let bits = state - FIRST_ARROW;
            let kind = if bits & 8 == 0 { Ordinary } else { Special };
            Self { kind, direction: bits & 3, is_excited: bits & 4 != 0 }
        })
    }
}

impl Kind {
    /// The state of an arrow of this kind.
    fn arrow(self, direction: Direction, is_excited: bool) -> u8 {
        FIRST_ARROW + direction % 4 + 4 * u8::from(is_excited) + 8 * u8::from(self == Special)
    }

    fn other(self) -> Self {
        if self == Ordinary { Special } else { Ordinary }
    }
}

/// What a cell is to the cell next to it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Neighbor {
    /// An excited arrow that points at it.
    Pulse(Kind),
    /// Any other arrow that points at it.
    Idle(Kind),
    /// An arrow that points elsewhere.
    Outlet,
    /// A confluent cell or a crossing that is excited toward it.
    Source,
    Inert,
}

impl Neighbor {
    fn of(state: u8, side: Direction) -> Self {
        match Arrow::of(state) {
            Some(arrow) if arrow.direction != opposite(side) => Self::Outlet,
            Some(arrow) if arrow.is_excited => Self::Pulse(arrow.kind),
            Some(arrow) => Self::Idle(arrow.kind),
            None if matches!((state, side), (27 | 28 | 31, _) | (29, 0 | 2) | (30, 1 | 3)) => Self::Source,
            None => Self::Inert,
        }
    }

    fn is_inlet(self, kind: Kind) -> bool {
        self == Self::Pulse(kind) || self == Self::Idle(kind)
    }
}

fn opposite(direction: Direction) -> Direction {
    (direction + 2) % 4
}

/// The neighbor in each direction.
#[derive(Clone, Copy)]
struct Around([Neighbor; 4]);

impl Around {
    fn has(self, neighbor: Neighbor) -> bool {
        self.0.contains(&neighbor)
    }

    fn count(self, counts: impl Fn(Neighbor) -> bool) -> usize {
        self.0.into_iter().filter(|&neighbor| counts(neighbor)).count()
    }

    fn without(mut self, side: Direction) -> Self {
        self.0[usize::from(side)] = Neighbor::Inert;
        self
    }

    /// The kind of a pulse, and the way that it travels. Of several, the one with the lowest direction counts.
    fn first_pulse(self) -> Option<(Kind, Direction)> {
        (0..4).find_map(|direction| match self.0[usize::from(opposite(direction))] {
            Neighbor::Pulse(kind) => Some((kind, direction)),
            _ => None,
        })
    }

    /// An arrow takes no signal from the cell that it points at.
    fn excites(self, arrow: Arrow) -> bool {
        let behind = self.without(arrow.direction);
        behind.has(Neighbor::Pulse(arrow.kind)) || behind.has(Neighbor::Source)
    }

    /// A confluent cell is an AND gate over its ordinary inlets.
    fn excites_confluent(self) -> bool {
        self.has(Neighbor::Pulse(Ordinary)) && !self.has(Neighbor::Idle(Ordinary))
    }

    fn has_two_outlets(self) -> bool {
        self.count(|neighbor| neighbor == Neighbor::Outlet) == 2
    }
}

fn next_arrow(arrow: Arrow, around: Around) -> u8 {
    let is_destroyed = around.has(Neighbor::Pulse(arrow.kind.other()));
    if is_destroyed { GROUND } else { arrow.kind.arrow(arrow.direction, around.excites(arrow)) }
}

fn next_confluent(state: u8, around: Around) -> u8 {
    let was_due = matches!(state, 26 | 28);
    CONFLUENT + 2 * u8::from(was_due) + u8::from(around.excites_confluent())
}

/// Each axis passes on its own pulse, without a delay.
fn next_crossing(Around([east, north, west, south]): Around) -> u8 {
    let has_pulse = |axis: [Neighbor; 2]| u8::from(axis.contains(&Neighbor::Pulse(Ordinary)));
    match has_pulse([east, west]) + 2 * has_pulse([north, south]) {
        0 => CONFLUENT,
        axes => FIRST_CROSSING - 1 + axes,
    }
}

fn nobilis_confluent(state: u8, around: Around) -> u8 {
    let Around([east, north, west, south]) = around;
    let has_inlet = |axis: [Neighbor; 2]| axis.iter().any(|neighbor| neighbor.is_inlet(Ordinary));
    let is_crossing = around.has_two_outlets() && has_inlet([east, west]) && has_inlet([north, south]);
    let stores = state < FIRST_CROSSING && !around.has(Neighbor::Outlet) && !around.excites_confluent();
    if is_crossing {
        next_crossing(around)
    } else if stores {
        state
    } else {
        next_confluent(state, around)
    }
}

fn huttons_confluent(state: u8, around: Around) -> u8 {
    let inlets = around.count(|neighbor| neighbor.is_inlet(Ordinary) || neighbor.is_inlet(Special));
    let is_crossing = state >= FIRST_CROSSING || state == CONFLUENT && inlets == 2 && around.has_two_outlets();
    if is_crossing { next_crossing(around) } else { next_confluent(state, around) }
}

/// The arrow that builds sends a 1 as an ordinary pulse and a 0 as a special one, so the cell always knows its
/// direction, and a new arrow is turned from that.
fn huttons_building(state: u8, around: Around) -> u8 {
    let is_one = around.has(Neighbor::Pulse(Ordinary));
    let Some((first_kind, direction)) = around.first_pulse() else {
        // The arrow is gone.
        return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(state)];
    };
    let turned = |kind: Kind, quarter_turns| kind.arrow(direction + quarter_turns, false);
    match (state, is_one) {
        (GROUND | 8, false) => turned(Ordinary, 0),
        (8, true) => turned(Ordinary, 1),
        (4, true) => turned(Ordinary, 2),
        (5, false) => turned(Ordinary, 3),
        // The state 4 above the first pulse's: a special arrow, unless pulses of both kinds collide.
        (5, true) => first_kind.arrow(direction, true) + 4,
        (6, false) => turned(Special, 1),
        (6, true) => turned(Special, 2),
        (7, false) => turned(Special, 3),
        _ => BUILT[usize::from(state)][usize::from(is_one)],
    }
}

/// The end of an ordinary line turns special to send a 0. A signal that comes as the cell `ahead` is finished retracts it.
fn huttons_arrow(arrow: Arrow, ahead: u8, around: Around) -> u8 {
    let Arrow { kind, direction, is_excited } = arrow;
    let behind = around.without(direction);
    let has_signal = around.excites(arrow);
    let awaits_zero = behind.has(Neighbor::Idle(Ordinary));
    let awaits_one = behind.has(Neighbor::Pulse(Ordinary));
    match (kind, is_excited, ahead) {
        (Ordinary, ..) if around.has(Neighbor::Pulse(Special)) => GROUND,
        (Ordinary, true, 0..=3) if !has_signal => Special.arrow(direction, true),
        (Ordinary, true, 7) if has_signal => SENSITIZED,
        (Ordinary, true, 7) => GROUND,
        (Ordinary, true, 4) | (Ordinary, false, 5) | (Ordinary, _, 8 | 17..=20) if has_signal => GROUND,
        (Special, true, GROUND) => Special.arrow(direction, behind.has(Neighbor::Pulse(Special))),
        (Special, true, 1..=4) if awaits_one => Ordinary.arrow(direction, true),
        (Special, true, 1..=4) if awaits_zero => Special.arrow(direction, true),
        (Special, true, 5..=8) if awaits_zero && !awaits_one => Ordinary.arrow(direction, false),
        _ => next_arrow(arrow, around),
    }
}
