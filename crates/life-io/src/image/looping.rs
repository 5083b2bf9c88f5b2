//! Chooses the frames of a GIF: one seamless loop, where the pattern has one.

use std::time::Duration;

use life_core::analysis::{Analyzer, Fate, Limits, Object};
use life_core::{Bounds, Control, Error, Int, Resources, Snapshot, Universe};
use num_integer::Integer;

use super::animation::{Cycle, Film};
use super::{Animation, Scale, Style};

const USUAL_FRAMES: u64 = 120;
const USUAL_DELAY: Duration = Duration::from_millis(100);
/// The search for a loop steps about this many cells in all, and at least [`LEAST_GENERATIONS`].
const CELLS_TO_STEP: u64 = 1 << 28;
const LEAST_GENERATIONS: u64 = 512;
/// The search for a gun takes patterns apart, which is slower, so it goes no further than this.
const GUN_GENERATIONS: u64 = 4096;
const GUN_POPULATION: u64 = 10_000;
/// The cells around a gun in which its ships are shown.
const GUN_MARGIN: u32 = 16;
/// The periods that a gun's ships may take to cross the view.
const MOST_PERIODS_TO_FILL: u32 = 1000;

pub(super) fn plan(
    start: &Snapshot,
    style: &Style,
    animation: &Animation,
    resources: &Resources,
    control: &Control,
) -> Result<Film, Error> {
    let mut film = Film {
        start: start.clone(),
        style: Style { scale: style.scale.or(Some(Scale::ANIMATED)), ..style.clone() },
        frames: animation.frames.unwrap_or(USUAL_FRAMES).max(1),
        step: animation.step.clone().unwrap_or_else(|| 1.into()),
        delay: animation.delay.unwrap_or(USUAL_DELAY),
        cycle: None,
    };
    // A trail of marks does not repeat with the live cells.
    if animation.frames.is_some() || start.rule.overlay().is_some() {
        return Ok(film);
    }
    let search = LoopSearch { resources, control };
    film.cycle = match search.repeating(&mut film.start)? {
        Some(Object { period, dx, dy, .. }) => Some(Cycle { period, dx, dy }),
        None => search.gun(&mut film.start, &mut film.style)?.map(|period| Cycle { period, dx: 0, dy: 0 }),
    };
    film.frames = film.cycle.map_or(film.frames, |cycle| frames_in_loop(cycle.period, &film.step));
    Ok(film)
}

/// The fewest frames, `step` generations apart, that span a whole number of periods.
fn frames_in_loop(period: u64, step: &Int) -> u64 {
    let lag = step.div_mod_floor(&period.into()).and_then(|(_, lag)| lag.to_u64()).unwrap_or(0);
    period / period.gcd(&lag).max(1)
}

struct LoopSearch<'a> {
    resources: &'a Resources,
    control: &'a Control<'a>,
}

impl LoopSearch<'_> {
    /// The pattern as an oscillator or spaceship, if a short search shows it to be one.
    ///
    /// A ship is taken off a torus, so that the view can follow it without a jump at the edge.
    fn repeating(&self, start: &mut Snapshot) -> Result<Option<Object>, Error> {
        let population = start.pattern.population().to_u64().unwrap_or(u64::MAX).max(1);
        let generations = (CELLS_TO_STEP / population).clamp(LEAST_GENERATIONS, Limits::default().generations);
        // With no cells to take apart, only the return of the whole pattern is looked for.
        let Fate::Periodic(object) = self.identify(start, generations, 0)? else { return Ok(None) };
        if object.speed().is_none() || start.rule.grid().is_none() {
            return Ok(Some(object));
        }
        let free = Snapshot { rule: start.rule.with_grid(None), ..start.clone() };
        let is_alike = matches!(self.identify(&free, generations, 0)?, Fate::Periodic(ship) if ship == object);
        if is_alike {
            *start = free;
        }
        Ok(is_alike.then_some(object))
    }

    /// The period of a gun. The view is fixed around it, and it is advanced until its ships have crossed that view.
    fn gun(&self, start: &mut Snapshot, style: &mut Style) -> Result<Option<u64>, Error> {
        let period = match self.identify(start, GUN_GENERATIONS, GUN_POPULATION)? {
            Fate::Emits(gun) if !gun.moves() => gun.motion.period,
            _ => return Ok(None),
        };
        let Some(bounds) = start.pattern.bounds() else { return Ok(None) };
        let margin = style.margin.unwrap_or(if style.region.is_some() { 0 } else { GUN_MARGIN });
        let region = style.region.clone().unwrap_or(bounds);
        let view =
            Bounds::new(&region.left - margin, &region.right + margin, &region.bottom - margin, &region.top + margin);
        let mut universe = Universe::new(start.clone(), self.resources);
        for _ in 0..MOST_PERIODS_TO_FILL {
            let before = universe.snapshot();
            universe.advance(&period.into(), self.control)?;
            if before.pattern.clipped(&view) == universe.pattern().clipped(&view) {
                *start = before;
                (style.region, style.margin) = (Some(view), Some(0));
                return Ok(Some(period));
            }
        }
        Ok(None)
    }

    fn identify(&self, start: &Snapshot, generations: u64, population: u64) -> Result<Fate, Error> {
        let limits = Limits { generations, population };
        Analyzer::new(self.resources, limits).identify(start, self.control)
    }
}
