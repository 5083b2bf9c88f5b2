//! The `life` command: parses the flags, runs one command, and turns its result into an exit code.

#[cfg(unix)]
mod allocator;
mod args;
mod batch;
mod commands;
mod destination;
mod exit;
mod monitor;
mod output;
mod resources;
mod settings;
mod signals;
mod source;
mod values;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::args::{Cli, Command};
use crate::commands::{
    analysis, completions, convert, diff, info, library, man, plot, render, run, search, show, solve, transform,
};

fn main() -> ExitCode {
    exit::finish(dispatch(args::parse()).map_err(args::with_nearest_command))
}

fn dispatch(cli: Cli) -> Result<()> {
    signals::survive_file_size_limit()?;
    #[cfg(unix)]
    allocator::report_instead_of_aborting()?;
    let Some(command) = cli.command else { return show::run(&cli.show) };
    signals::install()?;
    match command {
        Command::Run(args) => run::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Convert(args) => convert::run(args),
        Command::Transform(args) => transform::run(&args),
        Command::Diff(args) => diff::run(args),
        Command::Identify(args) => analysis::identify::run(&args),
        Command::Census(args) => analysis::census::run(&args),
        Command::Find(args) => analysis::find::run(&args),
        Command::Search(args) => search::run(&args),
        Command::Merge(args) => search::merge::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Plot(args) => plot::run(&args),
        Command::Library(args) => library::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Man => man::run(Cli::command()),
    }
}
