//! Draws frames of a universe at rest or in mid-advance, no more often than is worth it.

use std::time::{Duration, Instant};

use life_core::{Bounds, Camera, Int, Viewport};

use super::drawable::Drawable;
use super::history::Moment;
use super::timeline::EpochFacts;
use super::tones::{Baseline, Tones};
use super::{Clock, Frame, JumpProgress};
use crate::view::{Framing, Minimap, NeighborCounts, Picture, Point, View, Zoom};

/// After a frame, the universe gets this many times as long as the frame took before another is due.
const FRAME_COST_FACTOR: u32 = 4;

/// Caps the frame rate when the tick is shorter than any screen can show.
const LEAST_GAP: Duration = Duration::from_millis(8);
const LEAST_GAP_ON_THE_WAY: Duration = Duration::from_millis(50);

/// What is kept of the last frame. Its population and bounds take time to find, and a pan does not change them.
struct Drawn {
    moment: Moment,
    population: Int,
    bounds: Option<Bounds>,
    /// Whether it was drawn at rest and after the last edit and move, so that only another moment or view calls for a new one.
    is_final: bool,
}

pub struct Frames {
    clock: Clock,
    /// The app's, as last sent. It is never changed here.
    view: View,
    /// Whether the view shows other cells than the last frame did.
    has_view_changed: bool,
    edits: u64,
    moves: u64,
    last: Option<Drawn>,
    tones: Tones,
    /// When the last frame was finished, and how long it took.
    finished: Instant,
    cost: Duration,
}

impl Frames {
    pub fn new(view: View, clock: Clock) -> Self {
        Self {
            view,
            has_view_changed: true,
            edits: 0,
            moves: 0,
            last: None,
            tones: Tones::default(),
            finished: clock(),
            cost: Duration::ZERO,
            clock,
        }
    }

    /// Where the app looks, to be saved with a document.
    pub fn camera(&self) -> Camera {
        self.view.camera.clone().into()
    }

    /// A camera that tracks moves after every frame, to where that frame was drawn. That needs no new one.
    pub fn set_view(&mut self, view: View) {
        if let Some(Drawn { moment, bounds, .. }) = &self.last {
            let projection = |view: &View| view.tracked(&moment.generation, bounds.as_ref()).projection();
            self.has_view_changed |= projection(&view) != projection(&self.view);
            self.has_view_changed |= view.wants_counts != self.view.wants_counts;
        }
        self.has_view_changed |= view.minimap != self.view.minimap;
        self.view = view;
    }

    pub fn count_edit(&mut self) {
        self.edits += 1;
        self.outdate_last();
    }

    pub fn count_move(&mut self) {
        self.moves += 1;
        self.tones.end_run();
        self.outdate_last();
    }

    /// Calls for a new frame if it would tell better than the last which cells are newborn.
    pub fn review_colors(&mut self, baseline: Baseline) {
        if self.tones.would_improve(baseline) {
            self.outdate_last();
        }
    }

    fn outdate_last(&mut self) {
        if let Some(last) = &mut self.last {
            last.is_final = false;
        }
    }

    /// When to draw a universe at rest at `moment`; never, if the last frame shows it.
    pub fn due(&self, moment: &Moment) -> Option<Instant> {
        let is_shown = self.last.as_ref().is_some_and(|last| last.is_final && last.moment == *moment);
        (self.has_view_changed || !is_shown).then(|| self.due_after(LEAST_GAP))
    }

    /// Whether to draw a universe in mid-advance.
    pub fn is_due_on_the_way(&self, now: Instant) -> bool {
        self.due_after(LEAST_GAP_ON_THE_WAY) <= now
    }

    /// A pan or zoom is answered at once.
    fn due_after(&self, least_gap: Duration) -> Instant {
        if self.has_view_changed { self.finished } else { self.finished + least_gap.max(self.cost * FRAME_COST_FACTOR) }
    }

    pub fn draw(
        &mut self,
        cells: &impl Drawable,
        facts: &EpochFacts,
        baseline: Baseline,
        jump: Option<JumpProgress>,
    ) -> Box<Frame> {
        let began = (self.clock)();
        let moment = Moment { epoch: facts.first_moment.epoch, generation: cells.generation() };
        let (population, bounds) = match self.last.take() {
            Some(last) if last.moment == moment => (last.population, last.bounds),
            _ => (cells.live_population(), cells.bounds()),
        };
        let view = self.view.tracked(&moment.generation, bounds.as_ref());
        let projection = view.projection();
        let viewport = projection.viewport.clone();
        let picture = projection.cropped(self.tones.picture(cells, viewport.clone(), &facts.rule, &moment, baseline));
        let count = || NeighborCounts::new(viewport, &facts.rule, |part| cells.draw(part));
        let off_screen = bounds.as_ref().filter(|_| picture.is_blank());
        let frame = Frame {
            nearest_cells: off_screen.map(|bounds| nearest_cells(cells, &view.camera, bounds)),
            picture,
            minimap: Minimap::drawn(&view, bounds.as_ref(), |viewport| cells.draw(viewport)),
            counts: view.shows_counts().then(count).flatten(),
            population: population.clone(),
            bounds: bounds.clone(),
            generation: moment.generation.clone(),
            rule: facts.rule.clone(),
            pattern_id: facts.pattern_id,
            metadata: facts.metadata.clone(),
            evolved: moment != facts.first_moment,
            edits: self.edits,
            moves: self.moves,
            jump,
            cost: (self.clock)() - began,
        };
        self.last = Some(Drawn { moment, population, bounds, is_final: frame.jump.is_none() });
        self.has_view_changed = false;
        self.finished = began + frame.cost;
        self.cost = frame.cost;
        Box::new(frame)
    }
}

/// Finds occupied cells near an empty screen by looking at ever coarser pictures around it.
fn nearest_cells(cells: &impl Drawable, camera: &Framing, bounds: &Bounds) -> Point {
    const RADIUS_BITS: u32 = 5;
    const RADIUS: u32 = 1 << RADIUS_BITS;
    let center = &camera.center;
    let edge = center.clamped(bounds);
    let gap = center.span(&edge);
    let gap_bits = gap.width().max(gap.height()).bits() as u32;
    let finest_scale = gap_bits.saturating_sub(RADIUS_BITS).max(camera.zoom.scale());
    let nearest_dot = (finest_scale..=Zoom::FARTHEST.scale()).step_by(2).find_map(|scale| {
        let (left, top) = ((&center.x >> scale) - RADIUS, (&center.y >> scale) + RADIUS);
        let viewport = Viewport { left, top, scale, width: 2 * RADIUS, height: 2 * RADIUS };
        Picture::drawn(viewport, |viewport| cells.draw(viewport)).nearest(center)
    });
    nearest_dot.map_or(edge, |dot| Point::center_of(&dot).clamped(bounds))
}
