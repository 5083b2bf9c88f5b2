//! From a problem to its outcome.

use life_core::{Control, Error, Rect, Resources};

use crate::question::Question;
use crate::session::Session;
use crate::task::{self, Task};
use crate::{Event, Goal, Outcome, Problem, Shard, SolveError, Symmetry, growth, speed_limit};

/// Searches until the problem has all that it wants, or is proved to have no more, or `control` says to stop.
///
/// `control` is checked, and `report` is called, on the calling thread.
///
/// # Errors
/// If the problem is refused, which is before any search.
pub fn solve(
    problem: &Problem,
    resources: &Resources,
    control: &Control,
    mut report: impl FnMut(Event),
) -> Result<Outcome, SolveError> {
    let memory = resources.options().memory;
    let question = Question::new(problem, memory)?;
    let area = fixed_area(problem, &question)?;
    refuse_misfits(problem, &question, area, memory)?;
    let mut session = Session::new(problem, &question, resources, control, &mut report);
    let is_too_fast = question.is_periodic() && speed_limit::forbids(&question.table, question.motion);
    let ended = match area {
        Some(area) => search_box(&mut session, area, is_too_fast),
        None if is_too_fast => {
            session.note_impossible();
            Ok(())
        }
        None => growth::search(&mut session),
    };
    Ok(session.into_outcome(ended.err()))
}

fn search_box(session: &mut Session, area: Rect, is_too_fast: bool) -> Result<(), Error> {
    let symmetry = session.problem.symmetry.unwrap_or(Symmetry::C1);
    let task = if is_too_fast { None } else { Task::new(session.question, area, symmetry) };
    if let Some(task) = task {
        session.search_through(&task)?;
    } else {
        session.note_exhausted(task::scope(session.question, area, symmetry), true);
        session.note_impossible();
    }
    Ok(())
}

fn fixed_area(problem: &Problem, question: &Question) -> Result<Option<Rect>, SolveError> {
    match problem.goal {
        Goal::Periodic { size: Some(size), .. } if size.width == 0 || size.height == 0 => Err(SolveError::EmptyBox),
        Goal::Periodic { size, .. } => Ok(size.map(task::centered)),
        Goal::Completion { margin, .. } | Goal::Parent { margin, .. } => {
            Ok(question.source.zip(margin).map(|(source, margin)| source.grown(margin.into())))
        }
    }
}

/// Refuses a symmetry or a shard that does not suit the rest, and a box that does not suit the memory.
fn refuse_misfits(problem: &Problem, question: &Question, area: Option<Rect>, memory: u64) -> Result<(), SolveError> {
    let symmetry = problem.symmetry.unwrap_or(Symmetry::C1);
    if symmetry == Symmetry::Glide && !question.is_periodic() {
        return Err(SolveError::GlidingParent);
    }
    match problem.shard {
        Some(shard) if shard.index >= shard.count || shard.count > Shard::MOST => return Err(SolveError::Shard(shard)),
        Some(_) if area.is_none() => return Err(SolveError::ShardWithoutBox),
        _ => {}
    }
    let first_area = area.or(question.source).unwrap_or(Rect::around([]));
    let first = Task { question, area: first_area, symmetry, maps: Vec::new(), is_open: false };
    if !first.fits(memory) {
        return Err(SolveError::TooLarge { limit: memory });
    }
    if first.has_center() { Ok(()) } else { Err(SolveError::Parity { symmetry, size: first.scope().size }) }
}
