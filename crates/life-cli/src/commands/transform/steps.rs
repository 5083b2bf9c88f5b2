//! The flags of `life transform`, which count in the order in which they are given.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, ValueHint};
use life_core::{Int, Orientation, Step};

use crate::commands::render::parse_region;
use crate::values::parse_move;

#[derive(Debug, Clone)]
pub enum Flag {
    Step(Step),
    /// A step once the pattern has been read.
    Add(PathBuf),
}

/// clap's derive would gather each flag's values apart, and lose their order.
#[derive(Debug)]
pub struct Steps(pub Vec<Flag>);

fn flags() -> [Arg; 7] {
    let flag = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name)
            .long(name)
            .value_name(value)
            .help(help)
            .action(ArgAction::Append)
            .help_heading("Steps, in the order given")
    };
    [
        flag("crop", "LEFT,RIGHT,BOTTOM,TOP", "Keep only these cells, edges included")
            .value_parser(|text: &str| parse_region(text).map(Step::Crop).map(Flag::Step))
            .allow_hyphen_values(true),
        flag(
            "rotate",
            "DEGREES",
            "Turn anticlockwise about the origin, or the center of a bounded grid: 90, 180, 270 or -90",
        )
        .value_parser(|text: &str| parse_rotation(text).map(Flag::Step))
        .allow_negative_numbers(true),
        flag("flip", "x|y", "Turn x into -x, or y into -y").value_parser(|text: &str| parse_flip(text).map(Flag::Step)),
        flag("move", "DX,DY", "Move right and up")
            .value_parser(|text: &str| parse_move(text).map(|(dx, dy)| Flag::Step(Step::Move { dx, dy })))
            .allow_hyphen_values(true),
        flag("advance", "N", "Run for this many generations, like 4, 1e6 or 2^40")
            .value_parser(|text: &str| Int::parse_count(text).map(Step::Advance).map(Flag::Step))
            .allow_negative_numbers(true),
        flag(
            "rewind",
            "N",
            "Take each object back this many generations along its own cycle, if that leads here again",
        )
        .value_parser(|text: &str| Int::parse_count(text).map(Step::Rewind).map(Flag::Step))
        .allow_negative_numbers(true),
        flag("add", "PATTERN", "Put in the cells of another pattern, where they lie")
            .value_parser(|text: &str| Ok::<_, std::convert::Infallible>(Flag::Add(text.into())))
            .value_hint(ValueHint::FilePath),
    ]
}

impl clap::Args for Steps {
    fn augment_args(command: Command) -> Command {
        command.args(flags())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Steps {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut numbered = Vec::new();
        for flag in flags() {
            let id = flag.get_id().as_str();
            let steps = matches.get_many::<Flag>(id).into_iter().flatten().cloned();
            numbered.extend(matches.indices_of(id).into_iter().flatten().zip(steps));
        }
        numbered.sort_by_key(|&(index, _)| index);
        Ok(Self(numbered.into_iter().map(|(_, step)| step).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn parse_rotation(text: &str) -> Result<Step, &'static str> {
    text.trim().parse().ok().and_then(Orientation::of_degrees).map(Step::Orient).ok_or("expected a multiple of 90")
}

fn parse_flip(text: &str) -> Result<Step, &'static str> {
    match text.trim() {
        "x" | "X" => Ok(Step::Orient(Orientation::FlipX)),
        "y" | "Y" => Ok(Step::Orient(Orientation::FlipY)),
        _ => Err("expected x, for left and right, or y, for top and bottom"),
    }
}
