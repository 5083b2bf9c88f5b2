//! The search without a box. Each symmetry has its series of boxes, and all get the same work, more in each round.

mod series;

use life_core::{Error, Rect};

use self::series::Series;
use crate::portfolio::Ending;
use crate::session::Session;
use crate::task::Task;
use crate::{Symmetry, Wanted};

/// The work that each series gets in the first round: a few milliseconds' worth.
const FIRST_ALLOWANCE: u64 = 1 << 17;
/// How many times as much it gets in the next. A box that was left unfinished starts afresh then.
const ALLOWANCE_GROWTH: u64 = 3;
/// The most boxes that a try at a roomier one skips.
const MOST_LEAD: u32 = 3;
/// How many cells a box must have to spare, for the best pattern in it to count as the smallest.
const ROOM: i64 = 2;

pub(crate) fn search(session: &mut Session) -> Result<(), Error> {
    // Which box is the first to hold something must not depend on the threads, so `All` tries no symmetries.
    let symmetry = session.problem.symmetry.or((session.problem.wanted == Wanted::All).then_some(Symmetry::C1));
    let mut all_series = Series::all(session.question, symmetry);
    if all_series.is_empty() {
        session.note_impossible();
        return Ok(());
    }
    let mut open_task = Task::open(session.question, symmetry).filter(|task| task.fits(session.memory));
    let mut allowance = FIRST_ALLOWANCE;
    loop {
        all_series.retain(|series| series.task(series.next).fits(session.memory));
        if all_series.is_empty() {
            return Err(Error::OutOfMemory { limit: session.memory });
        }
        for series in &mut all_series {
            if advance(session, series, allowance)? == Ending::Enough {
                return if session.problem.wanted == Wanted::Smallest { shrink(session) } else { Ok(()) };
            }
        }
        match open_task.as_ref().map(|task| session.search_open(task, allowance)).transpose()? {
            Some(Ending::Exhausted) => break,
            Some(Ending::Enough) => open_task = None,
            Some(Ending::OutOfWork) | None => {}
        }
        allowance = allowance.saturating_mul(ALLOWANCE_GROWTH);
    }
    session.note_impossible();
    Ok(())
}

/// Searches the boxes of a series in turn, and then a roomier one, in which an answer can be far easier to find.
fn advance(session: &mut Session, series: &mut Series, allowance: u64) -> Result<Ending, Error> {
    if session.problem.wanted == Wanted::All {
        let ending = session.search_through(&series.task(series.next))?;
        series.next += 1;
        return Ok(if session.latest_envelope().is_some() { Ending::Enough } else { ending });
    }
    let mut left = allowance;
    let mut ending = Ending::Exhausted;
    while ending == Ending::Exhausted && left > 0 {
        ending = try_box(session, series, 0, &mut left)?;
    }
    // A ship is found front first, for which a wider box is only more work.
    if ending == Ending::OutOfWork && !session.question.moves() {
        let lead = 1 + allowance.ilog(ALLOWANCE_GROWTH) % MOST_LEAD;
        return try_box(session, series, lead, &mut { allowance });
    }
    Ok(ending)
}

/// Searches the box that is `lead` after the series' next.
fn try_box(session: &mut Session, series: &mut Series, lead: u32, allowance: &mut u64) -> Result<Ending, Error> {
    let task = series.task(series.next + lead);
    if !task.fits(session.memory) {
        return Ok(Ending::OutOfWork);
    }
    let ending = session.search_within(&task, allowance)?;
    if ending == Ending::Exhausted {
        series.next += lead + 1;
    }
    Ok(ending)
}

/// Searches for a better answer, in each parity of the symmetry that is required.
fn shrink(session: &mut Session) -> Result<(), Error> {
    let symmetry = session.problem.symmetry.unwrap_or(Symmetry::C1);
    Series::all(session.question, Some(symmetry)).into_iter().try_for_each(|series| shrink_in(session, series))
}

/// Searches box after box, up to one with room around the best.
fn shrink_in(session: &mut Session, mut series: Series) -> Result<(), Error> {
    loop {
        let task = series.task(series.next);
        if !task.fits(session.memory) {
            return Err(Error::OutOfMemory { limit: session.memory });
        }
        session.search_through(&task)?;
        if session.latest_envelope().is_none_or(|envelope| has_room(&task, envelope)) {
            return Ok(());
        }
        series.next += 1;
    }
}

/// Whether the box is clearly larger than this envelope of a pattern.
fn has_room(task: &Task, envelope: Rect) -> bool {
    if task.question.source.is_some() {
        return task.area.encloses(envelope.grown(ROOM));
    }
    let corner = task.area.low.shifted(-envelope.low.x, -envelope.low.y);
    task.area.contains(envelope.high.shifted(corner.x + ROOM, corner.y + ROOM))
}
