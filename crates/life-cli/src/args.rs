//! The shape of the command line. Each command declares its own flags.

use std::io::{self, Write};

use anyhow::anyhow;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use life_core::{is_printable, printable};

use crate::commands::analysis::{census, find, identify};
use crate::commands::{completions, convert, diff, info, library, plot, render, run, search, show, solve, transform};

const USAGE: &str = "\
life [OPTIONS] [PATTERN]    Open a pattern or a folder in the viewer
       life <COMMAND>";

const EXAMPLES: &str = "\
Examples:
  life                                 Watch a glider; ? lists the keys
  life acorn                           Watch a pattern from the library
  life --random -s 80 --wrap           Watch a soup on an 80x80 torus
  life run acorn -n 5206               Count the cells at generation 5206
  life run gun.rle -n 1e18 -o gun.mc   Jump far ahead and save the result
  life convert gun.rle gun.cells       Change a file's format
  life identify xq4_153                Find out what a pattern does";

/// Conway's Game of Life on an infinite universe, in the terminal
#[derive(Debug, Parser)]
#[command(override_usage = USAGE)]
#[command(name = "life", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub show: show::Args,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Advance a pattern, report on it and optionally save it
    Run(run::Args),
    /// Show a file's name, author, comments, rule, format and size
    Info(info::Args),
    /// Write a pattern in another format
    Convert(convert::Args),
    /// Crop, turn, flip, move, advance and combine patterns
    Transform(transform::Args),
    /// Say whether two patterns are the same, or where they differ
    Diff(diff::Args),
    /// Say what a pattern is: an oscillator, spaceship, gun, puffer or rake, or one that settles
    Identify(identify::Args),
    /// Run a pattern until it settles, and count what is left
    Census(census::Args),
    /// List the copies of an object in a pattern
    Find(find::Args),
    /// Run millions of soups, and count what they leave
    Search(search::Args),
    /// Add up the hauls of several searches
    Merge(search::merge::Args),
    /// Find an oscillator or a spaceship, complete a still life, or find a parent
    Solve(solve::Args),
    /// Draw a pattern as a PNG, an SVG or a looping GIF
    Render(render::Args),
    /// Draw population against generation
    Plot(plot::Args),
    /// List or search the built-in patterns
    Library(library::Args),
    /// Print the completion script for a shell
    Completions(completions::Args),
    /// Print the man page
    Man,
}

/// Parses the command line, or prints help or a usage error and exits.
pub fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| match better_message(&error) {
        Some(message) => Cli::command().error(ErrorKind::UnknownArgument, message).exit(),
        None => exit_with(&error),
    })
}

/// clap quotes arguments as they are, so its message may have to be made printable.
fn exit_with(error: &clap::Error) -> ! {
    let is_safe = std::env::args_os().all(|argument| argument.to_string_lossy().chars().all(is_printable));
    if is_safe || !error.use_stderr() {
        error.exit();
    }
    for line in error.render().to_string().lines() {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
    std::process::exit(error.exit_code())
}

/// What to say where a command was left out or misspelled, and clap would guess at something else.
fn better_message(error: &clap::Error) -> Option<String> {
    let first_word = std::env::args_os().nth(1)?.to_string_lossy().into_owned();
    let (word, advice) = match error.kind() {
        // clap takes any word after PATTERN for a subcommand.
        ErrorKind::ArgumentConflict => (
            error.get(ContextKind::InvalidSubcommand)?.to_string(),
            match nearest_command(&first_word) {
                Some(command) => format!("did you mean `life {command}`?"),
                None => "a command goes before its flags, and a name with blanks goes in quotes".to_owned(),
            },
        ),
        ErrorKind::UnknownArgument if Cli::command().find_subcommand(&first_word).is_none() => {
            let flag = error.get(ContextKind::InvalidArg)?.to_string();
            let advice = format!("it needs a command first, such as `life {}`", command_with(&flag)?);
            (flag, advice)
        }
        _ => return None,
    };
    Some(format!("unexpected argument {word:?}; {advice}"))
}

/// The first command that takes `flag`.
fn command_with(flag: &str) -> Option<String> {
    let is_flag = |arg: &clap::Arg| {
        arg.get_long().is_some_and(|long| flag == format!("--{long}"))
            || arg.get_short().is_some_and(|short| flag == format!("-{short}"))
    };
    let life = Cli::command();
    life.get_subcommands().find(|command| command.get_arguments().any(is_flag)).map(|it| it.get_name().to_owned())
}

/// Rewords the error for a pattern that was not found, if its name looks like a misspelled command.
pub fn with_nearest_command(error: anyhow::Error) -> anyhow::Error {
    let Some((word, missing_file)) = error.downcast_ref().and_then(life_io::Error::unknown_word) else { return error };
    match nearest_command(word) {
        Some(command) => anyhow!("{missing_file} (the nearest command is `life {command}`)"),
        None => error,
    }
}

/// The command that `word` is a slip of the hand away from.
fn nearest_command(word: &str) -> Option<String> {
    let is_near = |name: &&str| strsim::normalized_damerau_levenshtein(name, &word.to_lowercase()) > 0.65;
    Cli::command().get_subcommands().map(clap::Command::get_name).find(is_near).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_of_all_commands_are_consistent() {
        Cli::command().debug_assert();
    }
}
