//! Saves a range of generations as a looping GIF.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use life_core::analysis::Object;
use life_core::{Bounds, Control, Int, Options, Pattern, Progress, Resources, Universe};
use num_integer::Integer;

use super::bitmap::{Bitmap, CaptionBar};
use super::layout::Layout;
use super::paint::Painter;
use super::palette::Palette;
use super::{Error, Saved, Style, caption};
use crate::write_atomically;

/// Which generations a GIF shows, and how fast.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Animation {
    /// How many frames there are; at least one is drawn.
    pub frames: u64,
    /// The generations from one frame to the next.
    pub step: Int,
    /// How long a frame shows. A GIF counts in hundredths of a second, and browsers slow down any under two.
    pub delay: Duration,
    /// The view moves by `dx` and `dy` cells in `period` generations.
    dx: i64,
    dy: i64,
    period: u64,
}

impl Animation {
    /// This many frames, `step` generations apart, with the view held still.
    pub fn new(frames: u64, step: Int) -> Self {
        Self { frames, step, delay: Duration::from_millis(100), dx: 0, dy: 0, period: 1 }
    }

    /// The fewest frames, `step` generations apart, after which the object looks the same. The view moves with a
    /// spaceship, so the last frame leads into the first.
    pub fn looping(object: &Object, step: Int) -> Self {
        let Object { period, dx, dy, .. } = *object;
        Self { dx, dy, period, ..Self::of_period(period, step) }
    }

    /// The fewest frames, `step` generations apart, that span a whole number of periods, with the view held still.
    pub fn of_period(period: u64, step: Int) -> Self {
        let lag = step.div_mod_floor(&period.into()).and_then(|(_, lag)| lag.to_u64()).unwrap_or(0);
        Self::new(period / period.gcd(&lag).max(1), step)
    }

    /// How far the view has moved right and down by a frame, in units of `1 / parts` of a cell, rounded down.
    fn travel(&self, frame: u64, parts: u32) -> [Int; 2] {
        [self.dx, -self.dy]
            .map(|cells| (&self.step * frame * cells * parts).div_mod_floor(&self.period.into()).unwrap_or_default().0)
    }
}

/// Saves an animation that starts with the universe's present generation. The universe itself stays as it is.
///
/// `control` is told how many frames are done. If it stops the work, any old file is left whole.
pub fn save_gif(
    path: &Path,
    start: &Universe,
    options: Options,
    animation: &Animation,
    style: &Style,
    control: &Control,
) -> Result<Saved, Error> {
    let style = &Style { rule: style.rule.clone().or(Some(start.rule().clone())), ..style.clone() };
    let mut recorder = Recorder { start, resources: Resources::new(options), animation, control, written: 0 };
    let bounds = if style.region.is_some() { None } else { recorder.bounds(style)? };
    let layout = Layout::new(bounds, style)?;
    let last_caption = caption(&(start.generation() + &animation.step * animation.frames.saturating_sub(1)));
    let bar = style.generation.as_ref().map(|_| CaptionBar::new(layout.saved().width, &last_caption));
    let saved = bar.map_or(Ok(layout.saved()), |bar| layout.saved().with_caption(bar))?;
    // A failure to advance has to pass through the writer as an I/O error, so the real one is kept aside.
    let mut stopped = None;
    let written = write_atomically(path, |out| {
        recorder.write(out, &layout, style, bar).map_err(|failure| match failure {
            Failure::Encoder(gif::EncodingError::Io(error)) => error,
            Failure::Encoder(error) => io::Error::other(error),
            Failure::Universe(error) => io::Error::other(*stopped.insert(error)),
        })
    });
    stopped.map_or(Ok(()), Err)?;
    written?;
    Ok(saved)
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum Failure {
    Encoder(#[from] gif::EncodingError),
    Universe(#[from] life_core::Error),
}

struct Recorder<'a> {
    start: &'a Universe,
    resources: Resources,
    animation: &'a Animation,
    control: &'a Control<'a>,
    written: u64,
}

impl Recorder<'_> {
    /// The rectangle that holds every frame's cells.
    fn bounds(&mut self, style: &Style) -> Result<Option<Bounds>, life_core::Error> {
        let (mut universe, mut all) = (self.universe_at_start(), None::<Bounds>);
        for frame in 0..self.animation.frames.max(1) {
            let both = style.extent(&self.pattern(&mut universe, frame)?).into_iter().chain(all);
            all = both.reduce(|a, b| {
                Bounds::new(a.left.min(b.left), a.right.max(b.right), a.bottom.min(b.bottom), a.top.max(b.top))
            });
        }
        Ok(all)
    }

    fn write(
        &mut self,
        out: &mut dyn Write,
        layout: &Layout,
        style: &Style,
        bar: Option<CaptionBar>,
    ) -> Result<(), Failure> {
        let cells = layout.saved();
        let width = bar.map_or(cells.width, |bar| bar.width) as u16;
        let height = (cells.height + bar.map_or(0, |bar| bar.height)) as u16;
        let palette = Palette::new(style.theme, style.rule.clone());
        let delay = (self.animation.delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        let mut encoder = gif::Encoder::new(out, width, height, palette.colors.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let (mut universe, mut painter) = (self.universe_at_start(), Painter::new(layout, &palette));
        for frame in 0..self.animation.frames.max(1) {
            let pattern = self.pattern(&mut universe, frame)?;
            // The pattern has been moved by whole cells; the rest of the travel makes a magnified view glide.
            let rest = self.animation.travel(frame, layout.magnification).map(|pixels| {
                pixels.div_mod_floor(&layout.magnification.into()).and_then(|(_, rest)| rest.to_u64()).unwrap_or(0)
                    as u32
            });
            let pixels = painter.paint(&style.shown(&pattern), rest);
            let mut bitmap = Bitmap { width: cells.width, height: cells.height, pixels };
            if let Some(bar) = bar {
                bitmap = bitmap.with_caption(bar, &caption(&universe.generation()));
            }
            let buffer = bitmap.pixels.into();
            encoder.write_frame(&gif::Frame { width, height, delay, buffer, ..gif::Frame::default() })?;
            self.written += 1;
        }
        encoder.into_inner()?;
        Ok(())
    }

    fn universe_at_start(&self) -> Universe {
        Universe::new(self.start.snapshot(), &self.resources)
    }

    /// Brings the universe from the frame before to this one, and gives its cells as the moving view sees them.
    fn pattern(&mut self, universe: &mut Universe, frame: u64) -> Result<Pattern, life_core::Error> {
        self.control.check(Progress::Done(self.written))?;
        if frame > 0 {
            universe.advance(&self.animation.step, self.control)?;
        }
        let [right, down] = self.animation.travel(frame, 1);
        universe.pattern().translated(&-right, &down, self.resources.options().memory)
    }
}
