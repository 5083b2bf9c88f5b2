//! Keeps a forecast of what the universe would come to if the floating paste were placed where it is.

use super::{App, Effect};
use crate::jobs::{Forecast, JobId, Question, SceneJob};
use crate::view::Point;

/// One position of the paste.
pub struct Trial {
    id: JobId,
    /// Where the paste is; none once its cells or the universe's have changed.
    at: Option<Point>,
    /// None while it is being worked out.
    pub forecast: Option<Forecast>,
    /// Whether the last forecast had a picture. Its box then stays through a nudge, and does not flicker.
    pub has_picture: bool,
}

impl App {
    /// Asks for a forecast if there is none for the paste as it is, and cancels one that is no longer wanted.
    pub(super) fn reconcile_forecast(&mut self) {
        // A task that the user asked for has the same thread and the same share of memory.
        let is_at_rest = self.task.is_none() && !self.running && self.frame.jump.is_none();
        let Some(edit) = self.placement().filter(|_| is_at_rest) else {
            if self.trial.is_some() {
                self.set_task(None);
            }
            return;
        };
        if self.trial.as_ref().is_some_and(|trial| trial.at.as_ref() == Some(&self.cursor)) {
            return;
        }
        let has_picture = self.trial.as_ref().is_some_and(|trial| trial.has_picture);
        let id = self.set_task(None);
        self.trial = Some(Trial { id, at: Some(self.cursor.clone()), forecast: None, has_picture });
        self.effects.push(Effect::SceneJob(SceneJob::Analyze { question: Question::Forecast(Box::new(edit)), id }));
    }

    pub(super) fn outdate_forecast(&mut self) {
        if let Some(trial) = &mut self.trial {
            trial.at = None;
        }
    }

    pub(super) fn on_forecast(&mut self, id: JobId, forecast: Forecast) {
        if let Some(trial) = self.trial.as_mut().filter(|trial| trial.id == id) {
            trial.has_picture = forecast.remains.is_some();
            trial.forecast = Some(forecast);
        }
    }
}
