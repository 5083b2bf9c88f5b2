//! `life search`: runs soups by the million, and counts what they leave. `life merge` adds up such searches.

mod flags;
pub mod merge;
mod progress;

use std::io::{self, BufReader, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use life_core::search::{Haul, Plan, SearchError};
use life_core::{Control, Rule};
use life_io::Reader;
use life_io::report::haul::{self, Vocabulary, quoted, soups_so_far};
use life_io::report::search::HaulJson;
use life_io::search::{Error, Finished, Input, Job};
use life_io::source::Source;
use signal_hook::consts::SIGINT;

pub use self::flags::Args;
use self::progress::Progress;
use super::view;
use crate::exit::BadUsage;
use crate::{output, signals, source};

pub fn run(args: &Args) -> Result<()> {
    check_output(args.output.as_deref())?;
    let rule_folders = [&args.rules[..], &source::user_rule_folders()].concat();
    let reader = source::reader(&args.resources.options(), &rule_folders);
    let find_rule = |spelling| source::find_rule(spelling, &Source::Default, &reader);
    let rule = args.rule.as_deref().map(find_rule).transpose()?;
    let job = Job::new(args.setup(rule), &reader, standard_input).map_err(with_exit_code)?;
    job.warnings.iter().for_each(output::warn);
    if args.dry_run {
        return Ok(());
    }
    if job.is_root_random {
        output::notice("root", job.search.root());
    }
    let (rule, plan) = (job.search.rule().clone(), job.search.plan());
    let vocabulary = vocabulary(args, &rule, job.search.haul());
    signals::install_for_long_job()?;
    let mut progress = Progress::start(job.search.haul(), plan, &vocabulary);
    let is_signaled = || signals::deferred().is_some();
    let Finished { haul, ended, saved } = job.run(&Control::until(is_signaled), |haul| progress.show(haul))?;
    drop(progress);
    let printed = print(&haul, &vocabulary, args.json);
    let was_stopped = ended.is_err() || is_signaled();
    if was_stopped && saved.is_ok() {
        say_how_to_continue(args, &rule, plan, &haul);
    }
    saved?;
    // A signal may have ended the input too, and is what the process will die of.
    ended.or_else(|error| if is_signaled() { Ok(()) } else { Err(error) })?;
    printed?;
    offer_gallery(args, &haul, rule, reader)
}

/// A haul that is saved can wait, so that a script goes on to its next search. Any other can be looked at only now.
fn offer_gallery(args: &Args, haul: &Haul, rule: Rule, mut reader: Reader) -> Result<()> {
    let is_watched = view::has_screen() && view::has_keyboard() && signals::deferred().is_none_or(|it| it == SIGINT);
    if args.plain || args.json || !is_watched || haul.objects.is_empty() {
        return Ok(());
    }
    if let Some(path) = &args.output {
        if signals::deferred().is_none() {
            let flags = if rule.rule_file().is_some() { args.rule_flags() } else { String::new() };
            output::notice("to browse", format_args!("life {}{flags}", quoted(&path.to_string_lossy())));
        }
        return Ok(());
    }
    reader.change.rule = Some(rule);
    signals::hand_over();
    view::show_haul(haul, args.resources.options(), reader)
}

fn check_output(path: Option<&Path>) -> Result<()> {
    ensure!(path != Some(Path::new("-")), BadUsage("-o needs a file; --json prints the result".to_owned()));
    Ok(())
}

fn standard_input() -> Input {
    if io::stdin().is_terminal() {
        output::notice("note", "reading soups from the terminal; end with Ctrl-D");
    }
    Input { stream: Box::new(BufReader::new(io::stdin())), warn: Box::new(output::warn) }
}

fn with_exit_code(error: Error) -> anyhow::Error {
    use SearchError::{BoundedGrid, ShardWithoutRoot};
    match error {
        Error::Search(BoundedGrid(_) | ShardWithoutRoot) => BadUsage(error.to_string()).into(),
        error => error.into(),
    }
}

/// The name of a rule file is not enough to find it again.
fn vocabulary(args: &Args, rule: &Rule, haul: &Haul) -> Vocabulary {
    let mut vocabulary = Vocabulary::new(&haul.settings);
    if rule.rule_file().is_some() {
        if args.rule.is_some() {
            vocabulary.rule_flags.clear();
        }
        vocabulary.rule_flags += &args.rule_flags();
    }
    vocabulary
}

fn print(haul: &Haul, vocabulary: &Vocabulary, as_json: bool) -> io::Result<()> {
    if as_json { output::json(&HaulJson::from(haul)) } else { output::line(haul::text(haul, vocabulary)) }
}

fn say_how_to_continue(args: &Args, rule: &Rule, plan: Option<Plan>, haul: &Haul) {
    let soups = soups_so_far(haul.soups(), plan);
    let Some(path) = &args.output else {
        output::notice("stopped", format_args!("after {soups}, and nothing is saved"));
        return output::notice("note", "with -o HAUL, a search is saved and can be continued");
    };
    output::notice("stopped", format_args!("{} has {soups}", path.display()));
    let mut command = format!("life search -o {}", quoted(&path.to_string_lossy()));
    let is_from_input = haul.settings.symmetry.is_none();
    // A haul holds only the name of a rule file, and does not say whether RLEs had their rules replaced.
    if rule.rule_file().is_some() || is_from_input {
        command += &args.rule_flags();
    }
    output::notice(if is_from_input { "to continue, send the input again to" } else { "to continue" }, command);
}
