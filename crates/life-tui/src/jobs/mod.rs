//! Work that is too slow for the input thread and is not simulation: files, the clipboard and analysis.

mod analysis;
mod autosave;
mod census;
mod files;
mod protocol;
mod solve;
mod subject;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

pub use autosave::Unsaved;
use life_core::analysis::{Analyzer, Limits};
use life_core::{Bounds, Control, Document, Error, Rule, Snapshot, StepError};
pub use protocol::{
    CaptureJob, Clip, Confirmation, Count, Forecast, Job, JobId, Kind, Mark, Opening, Outcome, Preview, Question,
    Solution, Source, Subject,
};

use self::analysis::Analysis;
use crate::memory::Memory;
use crate::notice::Notice;
use crate::sim::Edit;
use crate::view::{Reshape, Stamp};
use crate::{Host, rewind};

/// The longest that a job may search while keys are held back for it.
const PATIENCE: Duration = Duration::from_secs(2);

/// Runs jobs, on whichever thread calls it.
pub struct JobRunner {
    host: Arc<dyn Host>,
    memory: Memory,
    /// The one cancellable job that the user is waiting for.
    wanted: AtomicU64,
}

impl JobRunner {
    pub fn new(host: Arc<dyn Host>, memory: Memory) -> Self {
        Self { host, memory, wanted: AtomicU64::new(0) }
    }

    pub fn cancel_all_but(&self, id: JobId) {
        self.wanted.store(id, Ordering::Relaxed);
    }

    /// Reports any progress, and then the result.
    pub fn run(&self, job: Job, report: &(dyn Fn(Outcome) + Sync)) {
        let host = &*self.host;
        report(match job {
            Job::Captured(job, document) => self.run_captured(job, *document, report),
            Job::Open { source, opening, id } => files::open(host, source, opening, id),
            Job::Parse { text, rule } => files::parse(host, &text, rule),
            Job::Reshape { stamp, reshape, rule } => self.reshape(&stamp, reshape, &rule),
            Job::FindRule { text, present } => Outcome::Rule(files::find_rule(host, &text, present)),
            Job::Complete(prefix) => Outcome::Completions(host.complete(&prefix)),
            Job::ListLibrary => Outcome::Library(host.library()),
            Job::ListCollection => Outcome::Collection(host.collection().into_iter().map(Into::into).collect()),
            Job::Preview(file) => Outcome::Previewed(file.clone(), files::preview(host, &file)),
            Job::ListAutosaves => Outcome::Autosaves(host.autosaves()),
        });
    }

    fn run_captured(&self, job: CaptureJob, document: Document, report: &(dyn Fn(Outcome) + Sync)) -> Outcome {
        let (host, resources) = (&*self.host, self.memory.for_job());
        match job {
            CaptureJob::Save { target, selection } => files::save(host, document, target, selection),
            CaptureJob::Export { target, region, theme } => files::export(host, &document, target, region, theme),
            CaptureJob::Copy { subject, id } => Outcome::Copied { id, clip: self.copy(subject, document.snapshot) },
            CaptureJob::Rewind(selection) => Outcome::Rewound(self.rewind(&selection, &document.snapshot)),
            CaptureJob::Analyze { question, id } => {
                let is_wanted = &|| self.wanted.load(Ordering::Relaxed) == id;
                let answer = Analysis { host, resources, id, is_wanted, report }.answer(question, document.snapshot);
                answer.unwrap_or_else(|error| Outcome::Failed { id, cause: self.memory.restate(error).to_string() })
            }
        }
    }

    fn copy(&self, subject: Subject, snapshot: Snapshot) -> Clip {
        let resources = self.memory.for_job();
        let failed = |cause| Clip { stamp: None, rle: None, notice: Notice::error(cause) };
        let (analyzer, memory) = (Analyzer::new(&resources, Limits::default()), resources.options().memory);
        match subject.isolate(snapshot, &analyzer, &patience(), memory) {
            Ok(cells) => files::copy(&*self.host, cells, memory),
            Err(Error::OutOfTime { .. }) => failed("No object stands out there; v selects cells".into()),
            Err(error) => failed(self.memory.restate(error).to_string()),
        }
    }

    fn reshape(&self, stamp: &Stamp, reshape: Reshape, rule: &Rule) -> Outcome {
        let resources = self.memory.for_job();
        let reshaped = match reshape {
            Reshape::Turn(turn) => stamp.turned(turn, rule, resources.options().memory).map_err(StepError::Failed),
            Reshape::NextPhase => stamp.in_next_phase(rule, &resources).map_err(StepError::Failed),
            Reshape::PreviousPhase => stamp.in_previous_phase(rule, &resources, &patience()),
        };
        let notice = match &reshaped {
            Ok(_) if matches!(reshape, Reshape::Turn(_)) => None,
            Ok(_) => stamp.loss_under(rule).map(|loss| Notice::warning(format!("{loss}; Esc drops the paste"))),
            Err(error) => Some(rewind::refusal(error, &self.memory)),
        };
        Outcome::Floated(reshaped.ok(), notice)
    }

    /// The edit that takes the selected objects back, and the rectangle around them then.
    fn rewind(&self, selection: &Bounds, whole: &Snapshot) -> Result<(Box<Edit>, Bounds), Notice> {
        let selected = Snapshot { pattern: whole.pattern.clipped(selection), ..whole.clone() };
        let earlier = rewind::earlier(&selected, &1.into(), &self.memory.for_job(), &patience())
            .map_err(|error| rewind::refusal(&error, &self.memory))?;
        let bounds = earlier.pattern.bounds().filter(|_| earlier.pattern != selected.pattern);
        let bounds = bounds.ok_or_else(|| Notice::info("Nothing in the selection moves or oscillates"))?;
        let covered = Snapshot { pattern: whole.pattern.clipped(&bounds), ..whole.clone() }.without_marks().pattern;
        if covered.clipped(selection) != covered {
            return Err(Notice::info("The selection would take in other cells; M picks it up, to go back past them"));
        }
        Ok((Box::new(rewind::replacement(selected, earlier)), bounds))
    }
}

pub fn patience() -> Control<'static> {
    Control::default().with_time_limit(PATIENCE)
}
