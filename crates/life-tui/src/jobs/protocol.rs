//! The jobs that there are, and what can come of them.

use std::path::PathBuf;
use std::sync::Arc;

use life_core::analysis::Position;
use life_core::theme::Theme;
use life_core::{Bounds, Document, Int, ListedSession, Pattern, Rule, Snapshot};

use crate::collection::{Collection, file_name};
use crate::keymap::Solve;
use crate::notice::Notice;
use crate::sim::Edit;
use crate::view::{Point, Reshape, Stamp, Trajectory};
use crate::{Gallery, HostError, LibraryEntry, Opened, Target};

/// Tells the job that the user is waiting for from those that were cancelled or overtaken.
pub type JobId = u64;

#[derive(Debug)]
pub enum Job {
    Captured(CaptureJob, Box<Document>),
    Open {
        source: Source,
        opening: Opening,
        id: JobId,
    },
    /// Float the pattern in pasted text, over a universe with this rule.
    Parse {
        text: String,
        rule: Rule,
    },
    Reshape {
        stamp: Box<Stamp>,
        reshape: Reshape,
        rule: Rule,
    },
    /// Look up what was typed as a rule, in place of the present one.
    FindRule {
        text: String,
        present: Rule,
    },
    Complete(String),
    ListLibrary,
    ListCollection,
    Preview(PathBuf),
    ListAutosaves,
}

/// A job that needs the universe's cells, and so starts once the simulation has captured them.
#[derive(Debug, Clone)]
pub enum CaptureJob {
    Save { target: Target, selection: Option<Bounds> },
    Export { target: Target, region: Bounds, theme: Theme },
    Copy { subject: Subject, id: JobId },
    Rewind(Bounds),
    Analyze { question: Question, id: JobId },
}

#[derive(Debug, Clone)]
pub enum Source {
    Typed(String),
    File(PathBuf),
    Autosave(PathBuf),
    NextSoup,
    /// An object of a haul opens alone, or else as its soup.
    Entry {
        gallery: Arc<Gallery>,
        index: usize,
        is_alone: bool,
    },
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Self::Typed(text) => text.clone(),
            Self::File(file) => file_name(file),
            Self::Autosave(_) => "the autosave".into(),
            Self::NextSoup => "the next soup".into(),
            Self::Entry { gallery, index, is_alone } => {
                let entry = &gallery.entries[*index];
                let is_in_soup = entry.count.is_some() && !is_alone;
                if is_in_soup { format!("the soup of the {}", entry.name) } else { entry.name.clone() }
            }
        }
    }
}

/// What is to be done with a pattern once it is loaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// It takes the place of the universe, and waits.
    Paused,
    /// It takes the place of the universe, and a run goes on.
    KeepingRun,
    /// The same, as one of the patterns that the user is going through.
    FromListing,
    AsPaste,
}

#[derive(Debug, Clone)]
pub enum Question {
    Identify(Subject),
    Follow(Subject),
    Census(Subject),
    /// When the universe settles.
    Settling,
    Solve(Solve, Bounds),
    /// What the universe would come to after this edit.
    Forecast(Box<Edit>),
}

/// The cells that a question or a copy is about.
#[derive(Debug, Clone)]
pub enum Subject {
    Everything,
    Selection(Bounds),
    /// The object that has a live cell in this dot.
    ObjectAt(Bounds),
}

/// A question for the user: whether to go on in spite of `objection`.
#[derive(Debug)]
pub struct Confirmation {
    pub objection: HostError,
    /// The job that does so.
    pub job: CaptureJob,
}

/// The result of a copy.
#[derive(Debug)]
pub struct Clip {
    /// None if there was nothing to copy.
    pub stamp: Option<Stamp>,
    /// None if it is too long for the terminal's clipboard.
    pub rle: Option<String>,
    pub notice: Notice,
}

#[derive(Debug)]
pub struct Preview {
    pub document: Document,
    pub bounds: Option<Bounds>,
    /// The rule, size and population.
    pub facts: String,
    /// The comments without their scripts.
    pub prose: Vec<String>,
}

/// An object to point out.
#[derive(Debug, Clone)]
pub struct Mark {
    pub bounds: Bounds,
    /// One of its live cells, by which it can be found again.
    pub cell: Point,
}

/// A census, in words.
#[derive(Debug)]
pub struct Count {
    pub summary: String,
    pub kinds: Vec<Kind>,
    pub rule: Rule,
    /// When the objects lie at their positions.
    pub generation: Int,
    /// Whether that holds only if the cells outside the selection keep out of it.
    pub assumes_isolation: bool,
}

/// One kind of object in a census.
#[derive(Debug)]
pub struct Kind {
    pub name: String,
    pub description: String,
    /// There is at least one.
    pub copies: Vec<Position>,
}

#[derive(Debug)]
pub struct Forecast {
    pub text: String,
    /// What is left, if anything changes and then settles.
    pub remains: Option<Snapshot>,
}

/// What the solver has made of a selection.
#[derive(Debug)]
pub struct Solution {
    pub wanted: Solve,
    /// None if it is proved that there is no such pattern.
    pub stamp: Option<Stamp>,
    /// The live cells of the selection, as they were at `generation`.
    pub selected: Stamp,
    pub generation: Int,
}

#[derive(Debug)]
pub enum Outcome {
    Notice(Notice),
    /// A save or an export has ended, well or not.
    Written(Notice),
    /// A save or an export has not been made, and will be if the user agrees.
    Unconfirmed(Confirmation),
    /// How the autosave that a quit waits for went.
    Autosaved(Result<(), String>),
    /// Why autosaves fail, once those that wait have filled their memory; none when that is over.
    AutosavesPiledUp(Option<String>),
    Opened {
        id: JobId,
        opened: Box<Opened>,
        bounds: Option<Bounds>,
        name: String,
        opening: Opening,
    },
    /// The pattern to float, unless there is none.
    Floated(Option<Stamp>, Option<Notice>),
    /// Pasted text held these cells, and perhaps more patterns.
    Parsed(Stamp, Notice, Option<Arc<Gallery>>),
    Copied {
        id: JobId,
        clip: Clip,
    },
    /// The edit that takes a selection back and what to select then, or why there is none.
    Rewound(Result<(Box<Edit>, Bounds), Notice>),
    Rule(Result<Rule, String>),
    Completions(Vec<String>),
    Library(Vec<LibraryEntry>),
    Collection(Collection),
    /// A file, and what is in it or why that cannot be shown.
    Previewed(PathBuf, Result<Box<Preview>, String>),
    Autosaves(Vec<ListedSession>),
    Progress {
        id: JobId,
        generations: u64,
    },
    /// A task has gone on to other work.
    Relabeled {
        id: JobId,
        label: String,
    },
    Solved {
        id: JobId,
        solution: Box<Solution>,
    },
    Failed {
        id: JobId,
        cause: String,
    },
    Identified {
        id: JobId,
        text: String,
        mark: Mark,
        trajectory: Option<Box<Trajectory>>,
    },
    Counted {
        id: JobId,
        count: Count,
    },
    Settles {
        id: JobId,
        /// None if it has settled already, never does, or could not be followed that far.
        generation: Option<Int>,
        summary: String,
    },
    Forecast {
        id: JobId,
        forecast: Forecast,
    },
}

impl Mark {
    pub fn of(pattern: &Pattern) -> Option<Self> {
        let bounds = pattern.bounds()?;
        let top_row = pattern.clipped(&Bounds::new(&bounds.left, &bounds.right, &bounds.top, &bounds.top)).bounds()?;
        Some(Self { cell: Point::new(top_row.left, top_row.top), bounds })
    }

    pub fn at(Position { x, y, form }: &Position) -> Option<Self> {
        let Self { bounds: Bounds { left, right, bottom, top }, cell } = Self::of(&form.cells)?;
        let bounds = Bounds::new(left + x, right + x, bottom + y, top + y);
        Some(Self { bounds, cell: Point::new(cell.x + x, cell.y + y) })
    }
}
