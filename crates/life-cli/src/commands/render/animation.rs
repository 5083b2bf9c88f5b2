//! The flags that say which generations a GIF shows, and the search for a seamless loop where they do not.

use std::time::Duration;

use life_core::analysis::{Analyzer, Identity, Limits, Object};
use life_core::{Bounds, Error, Int, Resources, Snapshot, Universe};
use life_io::image::{Animation, Style};

use crate::monitor::Monitor;

const USUAL_FRAMES: u64 = 120;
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

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "GIF")]
pub struct AnimationArgs {
    /// How many frames to draw [default: one seamless loop of an oscillator, spaceship or gun, or else 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,

    /// The generations from one frame to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = Int::parse_count)]
    step: Option<Int>,

    /// How long each frame shows, in milliseconds [default: 100]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(20..=600_000))]
    delay: Option<u64>,
}

impl AnimationArgs {
    /// The animation, and whether it loops seamlessly. To make it loop, `start` and the style's region may be changed.
    pub fn animation(
        &self,
        start: &mut Snapshot,
        style: &mut Style,
        resources: &Resources,
        monitor: &mut Monitor,
    ) -> Result<(Animation, bool), Error> {
        let step = self.step.clone().unwrap_or_else(|| 1.into());
        // A trail of marks does not repeat with the live cells.
        let may_loop = self.frames.is_none() && start.rule.overlay().is_none();
        let looping = if may_loop { LoopSearch { resources, monitor }.find(start, style, &step)? } else { None };
        let is_seamless = looping.is_some();
        let mut animation = looping.unwrap_or_else(|| Animation::new(self.frames.unwrap_or(USUAL_FRAMES), step));
        animation.delay = self.delay.map_or(animation.delay, Duration::from_millis);
        Ok((animation, is_seamless))
    }
}

struct LoopSearch<'a> {
    resources: &'a Resources,
    monitor: &'a mut Monitor,
}

impl LoopSearch<'_> {
    fn find(&mut self, start: &mut Snapshot, style: &mut Style, step: &Int) -> Result<Option<Animation>, Error> {
        match self.repeating(start)? {
            Some(object) => Ok(Some(Animation::looping(&object, step.clone()))),
            None => Ok(self.gun(start, style)?.map(|period| Animation::of_period(period, step.clone()))),
        }
    }

    /// The pattern as an oscillator or spaceship, if a short search shows it to be one.
    ///
    /// A ship is taken off a torus, so that the view can follow it without a jump at the edge.
    fn repeating(&mut self, start: &mut Snapshot) -> Result<Option<Object>, Error> {
        let population = start.pattern.population().to_u64().unwrap_or(u64::MAX).max(1);
        let generations = (CELLS_TO_STEP / population).clamp(LEAST_GENERATIONS, Limits::default().generations);
        // With no cells to take apart, only the return of the whole pattern is looked for.
        let Identity::Periodic(object) = self.identify(start, generations, 0)? else { return Ok(None) };
        if object.speed().is_none() || start.rule.grid().is_none() {
            return Ok(Some(object));
        }
        let free = Snapshot { rule: start.rule.with_grid(None), ..start.clone() };
        let is_alike = matches!(self.identify(&free, generations, 0)?, Identity::Periodic(ship) if ship == object);
        if is_alike {
            *start = free;
        }
        Ok(is_alike.then_some(object))
    }

    /// The period of a gun. The view is fixed around it, and it is advanced until its ships have crossed that view.
    fn gun(&mut self, start: &mut Snapshot, style: &mut Style) -> Result<Option<u64>, Error> {
        let identity = self.identify(start, GUN_GENERATIONS, GUN_POPULATION)?;
        let (Identity::Gun { period, .. }, Some(bounds)) = (identity, start.pattern.bounds()) else { return Ok(None) };
        let margin = style.margin.unwrap_or(if style.region.is_some() { 0 } else { GUN_MARGIN });
        let region = style.region.clone().unwrap_or(bounds);
        let view =
            Bounds::new(&region.left - margin, &region.right + margin, &region.bottom - margin, &region.top + margin);
        let mut universe = Universe::new(start.clone(), self.resources);
        for _ in 0..MOST_PERIODS_TO_FILL {
            let before = universe.snapshot();
            universe.advance(&period.into(), &self.monitor.control())?;
            if before.pattern.clipped(&view) == universe.pattern().clipped(&view) {
                *start = before;
                (style.region, style.margin) = (Some(view), Some(0));
                return Ok(Some(period));
            }
        }
        Ok(None)
    }

    fn identify(&mut self, start: &Snapshot, generations: u64, population: u64) -> Result<Identity, Error> {
        let mut limits = Limits::default();
        (limits.generations, limits.population) = (generations, population);
        Analyzer::new(self.resources, limits).identify(start, &self.monitor.control())
    }
}
