//! Draws two states in several tones: newborn, steady and just dead where a dot is a cell, and further out by density.
//!
//! No engine keeps the generation before, and stopping one short of every step would undo what HashLife has learned. So
//! a run compares each picture with the last. At rest only the generation before counts, as soon as it is at hand.

use life_core::theme::Shading;
use life_core::{Int, Pattern, Rule, Viewport};

use super::drawable::Drawable;
use super::history::Moment;
use crate::view::Picture;

/// What the cells can be compared with.
#[derive(Clone, Copy)]
pub enum Baseline<'a> {
    GenerationBefore(&'a Pattern),
    /// The last picture of a run, however many generations ago that was.
    LastPicture,
    /// Nothing, unless the last picture happens to be of the generation before.
    Unknown,
}

/// A picture without tones, at one cell a dot.
struct Seen {
    moment: Moment,
    picture: Picture,
    /// Whether there has been no step or jump since.
    is_of_this_run: bool,
}

/// What a picture was compared with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Compared {
    WithGenerationBefore,
    WithEarlierInRun,
    /// With nothing, or with only part of the generation before.
    NotFully,
}

#[derive(Default)]
pub struct Tones {
    last: Option<(Seen, Compared)>,
    /// The last picture of a moment other than that of `last`.
    earlier: Option<Seen>,
    /// The shading in use, and the scale that it is for.
    shading: Option<(u32, Shading)>,
}

impl Tones {
    pub fn picture(
        &mut self,
        cells: &impl Drawable,
        viewport: Viewport,
        rule: &Rule,
        moment: &Moment,
        baseline: Baseline,
    ) -> Picture {
        if let Some((last, _)) = self.last.take().filter(|(last, _)| last.moment != *moment) {
            self.earlier = Some(last);
        }
        match (rule.states(), viewport.scale) {
            (2, 0) => self.with_changes(Picture::drawn(viewport, |viewport| cells.draw(viewport)), moment, baseline),
            (2, _) => self.shaded(&cells.density(&viewport), viewport),
            _ => Picture::drawn(viewport, |viewport| cells.draw(viewport)),
        }
    }

    /// Whether the last picture should be drawn again with this baseline.
    pub fn would_improve(&self, baseline: Baseline) -> bool {
        self.last.as_ref().is_some_and(|(_, compared)| match baseline {
            Baseline::GenerationBefore(_) => *compared != Compared::WithGenerationBefore,
            Baseline::LastPicture => false,
            Baseline::Unknown => *compared == Compared::WithEarlierInRun,
        })
    }

    pub fn end_run(&mut self) {
        let last = self.last.as_mut().map(|(last, _)| last);
        last.into_iter().chain(&mut self.earlier).for_each(|seen| seen.is_of_this_run = false);
    }

    fn with_changes(&mut self, plain: Picture, moment: &Moment, baseline: Baseline) -> Picture {
        let since = |before: &Picture| plain.clone().since(before);
        let earlier = self.earlier.as_ref().filter(|earlier| earlier.moment.leads_to(moment));
        let adjacent = earlier.filter(|earlier| earlier.moment.clone().later_by(Int::from(1)) == *moment);
        let in_run = earlier.filter(|earlier| earlier.is_of_this_run && earlier.moment != *moment);
        let (picture, compared) = match (baseline, adjacent, in_run) {
            (_, Some(before), _) if before.picture.viewport() == plain.viewport() => {
                (since(&before.picture), Compared::WithGenerationBefore)
            }
            (Baseline::GenerationBefore(pattern), ..) => {
                let before = Picture::drawn(plain.viewport().clone(), |viewport| pattern.draw(viewport));
                (since(&before), Compared::WithGenerationBefore)
            }
            (_, Some(before), _) => (since(&before.picture), Compared::NotFully),
            (Baseline::LastPicture, _, Some(before)) => (since(&before.picture), Compared::WithEarlierInRun),
            _ => (plain.clone(), Compared::NotFully),
        };
        self.last = Some((Seen { moment: moment.clone(), picture: plain, is_of_this_run: true }, compared));
        picture
    }

    fn shaded(&mut self, densities: &[f32], viewport: Viewport) -> Picture {
        let fresh = Shading::of(densities);
        let kept = self.shading.filter(|(scale, shading)| *scale == viewport.scale && are_close(*shading, fresh));
        let (_, shading) = *self.shading.insert(kept.unwrap_or((viewport.scale, fresh)));
        self.earlier = None;
        Picture::shaded(viewport, densities, shading)
    }
}

/// Whether one can stand for the other, which keeps a moving picture from flickering.
fn are_close(old: Shading, new: Shading) -> bool {
    (0.6..1.6).contains(&(old.densest() / new.densest()))
}
