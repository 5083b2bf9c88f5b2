//! Turns a command's result into a message and an exit code.

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use life_core::Error;
use life_io::advice;
use signal_hook::consts::SIGINT;

use crate::{output, signals};

const FAILED: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Flags that cannot go together, in a way that clap cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadUsage(pub String);

/// Reports any error. If a signal stopped the command, this does not return: the process dies of that signal.
pub fn finish(result: Result<()>) -> ExitCode {
    let Err(error) = result else {
        return signals::deferred().map_or(ExitCode::SUCCESS, |signal| signals::die_of(signal));
    };
    // The viewer reads Ctrl-C itself.
    let is_cancelled = cause(&error) == Some(&Error::Cancelled);
    let signal = signals::deferred().or(is_cancelled.then_some(SIGINT));
    let code = report(if signal.is_some() { "interrupted" } else { "error" }, &error);
    signal.map_or(code, |signal| signals::die_of(signal))
}

fn report(kind: &str, error: &anyhow::Error) -> ExitCode {
    let io_kind = cause(error).map(io::Error::kind).or_else(|| cause::<life_io::Error>(error)?.io_kind());
    if io_kind == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    output::notice(kind, describe(error));
    ExitCode::from(if error.is::<BadUsage>() { BAD_USAGE } else { FAILED })
}

/// The error with its causes, and what to do about a refusal or a lack of memory.
pub fn describe(error: &anyhow::Error) -> String {
    format!("{error:#}{}", error.chain().find_map(advice::for_error).unwrap_or_default())
}

pub fn is_over_memory_limit(error: &anyhow::Error) -> bool {
    matches!(cause(error), Some(Error::OutOfMemory { .. }))
        || cause(error).is_some_and(life_io::Error::is_out_of_memory)
}

fn cause<E: std::error::Error + 'static>(error: &anyhow::Error) -> Option<&E> {
    error.chain().find_map(|cause| cause.downcast_ref())
}
