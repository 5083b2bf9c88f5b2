//! The jobs that ask what some cells are, and put the answer into words.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_core::analysis::{Analyzer, Fate, Limits, Object};
use life_core::{Bounds, Control, Error, Pattern, Progress, Resources, Rule, Snapshot};

use super::{JobId, Mark, Outcome, Question, Subject};
use crate::Host;
use crate::rules::death;
use crate::view::{Point, Trajectory};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// One question on its way to an answer.
pub struct Analysis<'a> {
    pub host: &'a dyn Host,
    pub resources: Resources,
    pub id: JobId,
    pub is_wanted: &'a (dyn Fn() -> bool + Sync),
    pub report: &'a (dyn Fn(Outcome) + Sync),
}

impl Analysis<'_> {
    pub fn answer(&self, question: Question, snapshot: Snapshot) -> Result<Outcome, Error> {
        if !(self.is_wanted)() {
            return Err(Error::Cancelled);
        }
        match question {
            Question::Identify(subject) => self.identify(self.isolate(subject, snapshot)?, false),
            Question::Follow(subject) => self.identify(self.isolate(subject, snapshot)?, true),
            Question::Census(subject) => {
                let is_whole = matches!(subject, Subject::Everything);
                self.census(self.isolate(subject, snapshot)?, is_whole)
            }
            Question::Settling => self.settling(&snapshot.without_marks()),
            Question::Solve(wanted, selection) => self.solve(wanted, &selection, &snapshot),
            Question::Forecast(edit) => self.forecast(&edit, &snapshot),
        }
    }

    fn identify(&self, snapshot: Snapshot, follow: bool) -> Result<Outcome, Error> {
        let Some(mark) = Mark::of(&snapshot.without_overlay().pattern) else {
            return Ok(Outcome::Failed { id: self.id, cause: "There are no live cells there".into() });
        };
        let fate = self.analyzer().identify(&snapshot, &self.control())?;
        let name = self.host.name(&snapshot.pattern, &snapshot.rule, &fate);
        let mut text = self.describe(name.as_deref(), &fate, &snapshot.rule);
        if !follow {
            text += &self.measures(&snapshot, &mark.bounds, &fate)?;
        }
        let motion = fate.motion().filter(|_| follow);
        if follow && motion.is_none() {
            text = format!("Only what repeats can be followed, not this ({text})");
        }
        let trajectory = motion.map(|motion| Trajectory {
            name: name.unwrap_or_else(|| format!("the {}", fate.kind())),
            start: Point::center_of(&mark.bounds),
            generation: snapshot.generation,
            shift: Point::new(motion.dx, motion.dy),
            period: motion.period.into(),
            grid: snapshot.rule.grid(),
        });
        Ok(Outcome::Identified { id: self.id, text, mark, trajectory: trajectory.map(Box::new) })
    }

    /// `glider: spaceship, period 4, c/4 diagonal (xq4_153)`
    fn describe(&self, name: Option<&str>, fate: &Fate, rule: &Rule) -> String {
        let name = name.map(|name| format!("{name}: ")).unwrap_or_default();
        let behavior = fate.describe(|object| self.name_of(object, rule));
        match fate {
            Fate::Periodic(Object { apgcode: Some(apgcode), .. }) => format!("{name}{behavior} ({apgcode})"),
            Fate::Dies { generation, .. } => format!("{name}{}", death(generation, rule)),
            _ => format!("{name}{behavior}"),
        }
    }

    /// `; population 5; heat 4; mod 2`
    fn measures(&self, snapshot: &Snapshot, bounds: &Bounds, fate: &Fate) -> Result<String, Error> {
        let statistics = match fate {
            Fate::Periodic(object) => self.analyzer().statistics(snapshot, object, &self.control())?,
            _ => None,
        };
        let measures = self.host.measures(fate, Some(bounds), statistics.as_ref());
        Ok(measures.iter().map(|(label, measure)| format!("; {label} {measure}")).collect::<Vec<_>>().concat())
    }

    pub(super) fn name_of(&self, object: &Object, rule: &Rule) -> Option<String> {
        self.host.name(&Pattern::default(), rule, &Fate::Periodic(object.clone()))
    }

    fn isolate(&self, subject: Subject, snapshot: Snapshot) -> Result<Snapshot, Error> {
        subject.isolate(snapshot.without_marks(), &self.analyzer(), &self.control(), self.resources.options().memory)
    }

    pub(super) fn analyzer(&self) -> Analyzer {
        Analyzer::new(&self.resources, Limits::default())
    }

    pub(super) fn control(&self) -> Control<'_> {
        let Self { id, is_wanted, report, .. } = *self;
        let mut reported = Instant::now();
        Control::watched(move |progress| {
            if let Progress::Examined(generations) = progress
                && reported.elapsed() >= PROGRESS_INTERVAL
            {
                reported = Instant::now();
                report(Outcome::Progress { id, generations });
            }
            if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }
}
