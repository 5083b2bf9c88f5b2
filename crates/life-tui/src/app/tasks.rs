//! The one cancellable job that is wanted: a task that the user waits for, or else the forecast for a floating paste.

use crate::jobs::{Forecast, JobId};
use crate::view::Point;

/// A job that the user is waiting for, and may cancel.
pub struct Task {
    kind: TaskKind,
    pub label: String,
    pub generations: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TaskKind {
    Open,
    /// Input is held back until it ends.
    Paste,
    Identify,
    Census,
    Solve,
}

/// The forecast for one position of the floating paste.
pub struct Trial {
    /// Where the paste is; none once its cells or the universe's have changed.
    at: Option<Point>,
    /// None while it is being worked out.
    pub forecast: Option<Forecast>,
    /// Whether the last forecast had a picture. Its box then stays through a nudge, and does not flicker.
    pub has_picture: bool,
}

#[derive(Default)]
enum Wanted {
    #[default]
    Nothing,
    Task(Task),
    Trial(Box<Trial>),
}

/// Each method that changes what is wanted returns its id. The outcome of any other job is stale.
#[derive(Default)]
pub struct Tasks {
    wanted: Wanted,
    id: JobId,
}

impl Tasks {
    pub fn start(&mut self, kind: TaskKind, label: String) -> JobId {
        self.replace(Wanted::Task(Task { kind, label, generations: 0 }))
    }

    pub fn start_trial(&mut self, at: Point) -> JobId {
        let has_picture = self.trial().is_some_and(|trial| trial.has_picture);
        self.replace(Wanted::Trial(Box::new(Trial { at: Some(at), forecast: None, has_picture })))
    }

    pub fn cancel(&mut self) -> JobId {
        self.replace(Wanted::Nothing)
    }

    fn replace(&mut self, wanted: Wanted) -> JobId {
        self.wanted = wanted;
        self.id += 1;
        self.id
    }

    pub fn task(&self) -> Option<&Task> {
        if let Wanted::Task(task) = &self.wanted { Some(task) } else { None }
    }

    pub fn is_awaiting(&self, kind: TaskKind) -> bool {
        self.task().is_some_and(|task| task.kind == kind)
    }

    pub fn note_progress(&mut self, id: JobId, generations: u64) {
        if let Wanted::Task(task) = &mut self.wanted
            && id == self.id
        {
            task.generations = generations;
        }
    }

    pub fn relabel(&mut self, id: JobId, label: String) {
        if let Wanted::Task(task) = &mut self.wanted
            && id == self.id
        {
            task.label = label;
        }
    }

    /// Ends the task with this id, and says whether the user was still waiting for it.
    pub fn end(&mut self, id: JobId) -> bool {
        let was_awaited = id == self.id && self.task().is_some();
        if was_awaited {
            self.wanted = Wanted::Nothing;
        }
        was_awaited
    }

    pub fn trial(&self) -> Option<&Trial> {
        if let Wanted::Trial(trial) = &self.wanted { Some(trial) } else { None }
    }

    pub fn has_trial_at(&self, cursor: &Point) -> bool {
        self.trial().is_some_and(|trial| trial.at.as_ref() == Some(cursor))
    }

    pub fn outdate_trial(&mut self) {
        if let Wanted::Trial(trial) = &mut self.wanted {
            trial.at = None;
        }
    }

    pub fn note_forecast(&mut self, id: JobId, forecast: Forecast) {
        if let Wanted::Trial(trial) = &mut self.wanted
            && id == self.id
        {
            trial.has_picture = forecast.remains.is_some();
            trial.forecast = Some(forecast);
        }
    }
}
