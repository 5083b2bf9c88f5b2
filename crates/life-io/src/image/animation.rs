//! Writes a range of generations as a looping GIF.

use std::io::{self, Write};
use std::time::Duration;

use life_core::{Bounds, Control, Int, Pattern, Progress, Resources, Snapshot, Universe};

use super::caption::{self, CaptionBar};
use super::inks::Inks;
use super::layout::{self, Layout};
use super::rasterize::Rasterizer;
use super::{Drawn, Error, Style};

/// Which generations a GIF shows, and how fast.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Animation {
    /// How many frames there are: by default, one seamless loop of an oscillator, spaceship or gun, or else 120.
    pub frames: Option<u64>,
    /// The generations from one frame to the next: by default 1.
    pub step: Option<Int>,
    /// How long a frame shows: by default 0.1 s. A GIF counts in hundredths, and browsers slow down any under two.
    pub delay: Option<Duration>,
}

/// An animation with every choice made.
pub(super) struct Film {
    pub start: Snapshot,
    pub style: Style,
    /// At least 1.
    pub frames: u64,
    pub step: Int,
    pub delay: Duration,
    /// If the film is a seamless loop, what repeats.
    pub cycle: Option<Cycle>,
}

/// After `period` generations all looks the same to a view that has moved by `dx` and `dy` cells.
#[derive(Clone, Copy)]
pub(super) struct Cycle {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Film {
    pub fn write(&self, out: &mut dyn Write, resources: &Resources, control: &Control) -> Result<Drawn, Error> {
        let Snapshot { rule, generation, .. } = &self.start;
        let bounds = if self.style.region.is_some() { None } else { self.bounds(resources, control)? };
        let (layout, inks) = (Layout::new(bounds, &self.style, rule)?, Inks::new(self.style.theme, rule));
        let bar = CaptionBar::for_style(&self.style, &layout, &(generation + &self.step * (self.frames - 1)))?;
        let drawn = layout.drawn(generation, bar);

        let (width, height) = (drawn.width as u16, drawn.height as u16);
        let delay = (self.delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        let mut encoder = gif::Encoder::new(out, width, height, &inks.palette.to_bytes()).map_err(to_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io)?;
        let mut universe = Universe::new(self.start.clone(), resources);
        let mut rasterizer = Rasterizer::new(&layout, &inks);
        for frame in 0..self.frames {
            control.check(Progress::Done(frame))?;
            let pattern = self.advance_to(frame, &mut universe, resources, control)?;
            let mut bitmap = rasterizer.bitmap(&pattern, self.glide(frame, layout.magnification));
            if let Some(bar) = bar {
                bitmap = bar.below(&bitmap, &caption::text(&universe.generation()), &inks);
            }
            let frame = gif::Frame { width, height, delay, buffer: bitmap.pixels().into(), ..gif::Frame::default() };
            encoder.write_frame(&frame).map_err(to_io)?;
        }
        encoder.into_inner().map_err(to_io)?;
        Ok(Drawn { frames: Some(self.frames), is_seamless: self.cycle.is_some(), ..drawn })
    }

    /// The rectangle that holds every frame's cells.
    fn bounds(&self, resources: &Resources, control: &Control) -> Result<Option<Bounds>, life_core::Error> {
        let mut universe = Universe::new(self.start.clone(), resources);
        let mut all = None::<Bounds>;
        for frame in 0..self.frames {
            control.check(Progress::Done(0))?;
            let pattern = self.advance_to(frame, &mut universe, resources, control)?;
            all = layout::extent(&pattern, &self.start.rule).into_iter().chain(all).reduce(|a, b| {
                Bounds::new(a.left.min(b.left), a.right.max(b.right), a.bottom.min(b.bottom), a.top.max(b.top))
            });
        }
        Ok(all)
    }

    /// Brings the universe from the frame before to this one, and gives its cells as the moving view sees them.
    fn advance_to(
        &self,
        frame: u64,
        universe: &mut Universe,
        resources: &Resources,
        control: &Control,
    ) -> Result<Pattern, life_core::Error> {
        if frame > 0 {
            universe.advance(&self.step, control)?;
        }
        let [right, down] = self.travel(frame, 1);
        universe.pattern().translated(&-right, &down, resources.options().memory)
    }

    /// The pixels by which a magnified view has moved right and down, beyond whole cells.
    fn glide(&self, frame: u64, magnification: u32) -> [u32; 2] {
        let rest = |pixels: Int| pixels.div_mod_floor(&magnification.into()).and_then(|(_, rest)| rest.to_u64());
        self.travel(frame, magnification).map(|pixels| rest(pixels).unwrap_or(0) as u32)
    }

    /// How far the view has moved right and down by a frame, in units of `1 / parts` of a cell, rounded down.
    fn travel(&self, frame: u64, parts: u32) -> [Int; 2] {
        let Some(Cycle { period, dx, dy }) = self.cycle else { return Default::default() };
        [dx, -dy].map(|cells| (&self.step * frame * cells * parts).div_mod_floor(&period.into()).unwrap_or_default().0)
    }
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
