//! `life solve`: finds still lifes, oscillators, spaceships and parents.

mod flags;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use life_core::{Control, Pattern, Resources};
use life_io::report::haul::duration;
use life_io::report::solve::{Solved, in_brief, picture};
use life_io::solve::{Error, Job};
use life_solve::{Event, Scope, SolveError};

pub use self::flags::Args;
use crate::exit::BadUsage;
use crate::monitor::Monitor;
use crate::{output, signals};

pub fn run(args: &Args) -> Result<()> {
    let is_to_stream = args.output.as_deref() == Some(Path::new("-"));
    ensure!(!is_to_stream, BadUsage("-o needs a file; a pipe gets RLE without it".to_owned()));
    let resources = Resources::new(args.resources.options());
    let refused = |error| with_exit_code(error, args);
    let job = Job::new(&args.request(&resources.options())?).map_err(refused)?;
    if args.dry_run {
        return job.check(&resources).map_err(refused);
    }
    signals::install_for_long_job()?;
    // It also holds back a signal until the patterns are saved and printed.
    let mut monitor = Monitor::start();
    let (started, mut found) = (Instant::now(), 0);
    let show = |event: Event| match event {
        Event::Trying { scope, partial } => _ = monitor.poll(|| status(scope, partial, started.elapsed(), found)),
        Event::Found(pattern) if args.smallest => monitor.notice("so far", in_brief(pattern)),
        Event::Found(_) => found += 1,
    };
    let control = Control::until(|| signals::deferred().is_some());
    let control = control.with_time_limit(args.time_limit.unwrap_or(Duration::MAX));
    let solved = job.run(&resources, &control, show).map_err(refused)?;
    monitor.erase();
    // Each is done even if the other fails.
    let (saved, printed) = (job.save(&solved), print(&solved, args.json));
    saved?.iter().for_each(output::warn);
    if let Some(path) = args.output.as_ref().filter(|_| solved.patterns.is_empty() && !args.json) {
        output::notice("note", format_args!("nothing is written to {}", path.display()));
    }
    Ok(printed?)
}

/// The best partial result, above a line about the search.
fn status(scope: Scope, partial: &Pattern, time: Duration, found: u64) -> String {
    let mut lines = picture(partial, output::screen_size().0.into());
    let found = if found > 0 { format!(", {found} found") } else { String::new() };
    lines.push(format!("trying {scope}, {}{found}; best partial: {}", duration(time.as_secs()), in_brief(partial)));
    lines.join("\n")
}

fn print(solved: &Solved, as_json: bool) -> io::Result<()> {
    if as_json {
        return output::json(solved);
    }
    if io::stdout().is_terminal() {
        return output::line(solved.text(output::screen_size().0.into()));
    }
    let mut out = BufWriter::new(io::stdout().lock());
    solved.patterns.iter().try_for_each(|solution| out.write_all(solution.rle.as_bytes()))?;
    out.flush()?;
    solved.summary().into_iter().for_each(|(label, words)| output::notice(label, words));
    Ok(())
}

fn with_exit_code(error: Error, args: &Args) -> anyhow::Error {
    use SolveError::{EmptySource, Rule, State, TooLarge};
    match error {
        Error::File(error) => error.into(),
        Error::Solve(error @ (EmptySource | State(_) | TooLarge { .. })) => error.into(),
        Error::Solve(error @ Rule { .. }) if args.rule.is_none() => error.into(),
        Error::Solve(_) | Error::Usage(_) => BadUsage(error.to_string()).into(),
    }
}
