//! The messages to and from the simulation thread.

use std::sync::Arc;
use std::time::Duration;

use life_core::script::{self, Label, Script};
use life_core::{About, Bounds, Document, Int, Origin, Overlay, Pattern, Rule, Session};

use super::{Edit, Prefetch, Speed};
use crate::notice::Notice;
use crate::view::{Minimap, NeighborCounts, Picture, Point, View};

/// Commands take effect in the order sent, so each comes after every earlier edit. Only a `View` overtakes.
///
/// A `Cancel` ends a jump ahead of it at once, and an `Open`, `Autosave` or `Finish` once the jump has taken a second.
/// The edits and captures between the two then happen at the generation where the jump ended.
pub enum Command {
    /// Draw frames for this view from now on.
    View(View),
    /// A prefetch has ended, and the generation before the present may now be at hand.
    Prefetched,
    Playback(Playback),
    Move(Move),
    Edit(Edit),
    /// What a step back becomes at the first generation: an edit that takes each object back so many.
    RewindObjects(Int),
    /// Pass the document to this function.
    Capture(Box<dyn FnOnce(Document) + Send>),
    Open(Box<Session>),
    /// Give up the jump in progress.
    Cancel,
    /// Autosave now, for a quit that waits to hear how that went.
    Autosave,
    /// Autosave, and end.
    Finish,
}

#[derive(Debug)]
pub enum Playback {
    Run,
    /// Take this speed, run, and stop at this generation.
    RunTo(Int, Speed),
    Pause,
    SetSpeed(Speed),
}

/// A choice of another moment as the present.
#[derive(Debug)]
pub enum Move {
    /// Forward or back. A series of steps in one direction is undone as one.
    Step(Int),
    JumpBy(Int),
    JumpTo(Int),
    /// Back to the pattern as loaded or, if that was empty, as it was first built.
    Reset,
    /// Back to just after the last edit.
    Rewind,
    Undo,
    Redo,
}

pub enum Output {
    Frame(Box<Frame>),
    Notice(Notice),
    /// The run ended by itself.
    Stopped,
    Autosave(Autosave),
    /// To be run on another thread.
    Prefetch(Box<Prefetch>),
}

/// A session to be stored.
pub struct Autosave {
    pub slot: usize,
    pub session: Box<Session>,
    /// Whether it answers a [`Command::Autosave`].
    pub is_awaited: bool,
}

/// The parts of an opened [`Document`] that no edit or move changes.
#[derive(Debug)]
pub struct Metadata {
    pub about: About,
    pub origin: Origin,
    pub script: Script,
    /// The cell that labels count from, if there are any.
    corner: Option<Point>,
}

impl Metadata {
    pub fn of(document: &Document) -> Self {
        let script = Script::of(&document.about.comments);
        let corner = (!script.labels.is_empty()).then(|| top_left(&document.snapshot.pattern));
        Self { about: document.about.clone(), origin: document.origin.clone(), script, corner }
    }

    /// The labels that show, each with its cell.
    pub fn labels_at(&self, generation: &Int) -> impl Iterator<Item = (&Label, Point)> {
        self.script.labels.iter().filter_map(move |label| {
            let (right, down) = label.place_at(generation)?;
            Some((label, self.corner.as_ref()?.shifted(right, -Int::from(down))))
        })
    }

    pub fn label_cells(&self, generation: &Int) -> Arc<[Point]> {
        self.labels_at(generation).map(|(_, cell)| cell).collect()
    }

    /// The notes to save with a later pattern. Its labels count from its own corner, and so stay where they are.
    pub fn about_for(&self, pattern: &Pattern) -> About {
        let mut about = self.about.clone();
        if let Some(old) = &self.corner {
            let new = top_left(pattern);
            script::move_labels(&mut about.comments, &(&old.x - new.x), &(new.y - &old.y));
        }
        about
    }

    pub fn title(&self) -> Option<&str> {
        self.about.title(&self.origin)
    }
}

fn top_left(pattern: &Pattern) -> Point {
    pattern.bounds().map(|bounds| Point::new(bounds.left, bounds.top)).unwrap_or_default()
}

/// One generation, drawn for the screen.
#[derive(Debug, Clone)]
pub struct Frame {
    pub picture: Picture,
    pub minimap: Option<Minimap>,
    /// If the view shows them.
    pub counts: Option<NeighborCounts>,
    /// The marks of an overlay are left out of the population, but not out of the bounds.
    pub population: Int,
    pub bounds: Option<Bounds>,
    /// Roughly where the nearest occupied cells are, when none is on screen.
    pub nearest_cells: Option<Point>,
    pub generation: Int,
    pub rule: Rule,
    /// Tells one opened pattern from another. The first is 0.
    pub pattern_id: usize,
    pub metadata: Arc<Metadata>,
    /// Whether any generation has passed since the last load or edit.
    pub evolved: bool,
    /// How many [`Command::Edit`]s have been applied or refused.
    pub edits: u64,
    /// How many [`Command::Move`]s and opens have been taken. The last has ended unless there is a `jump`.
    pub moves: u64,
    pub jump: Option<JumpProgress>,
    /// How long it took to draw.
    pub cost: Duration,
}

impl Frame {
    /// Whether a run has come to its end. Some of Super's marks go on changing with no live cell left.
    pub fn has_died(&self) -> bool {
        let is_still = self.bounds.is_none() || self.rule.overlay() == Some(Overlay::History);
        self.evolved && self.population.is_zero() && is_still
    }
}

/// A jump or step that is taking long enough to notice.
#[derive(Debug, Clone)]
pub struct JumpProgress {
    pub from: Int,
    pub to: Int,
    pub elapsed: Duration,
    pub memory: u64,
}
