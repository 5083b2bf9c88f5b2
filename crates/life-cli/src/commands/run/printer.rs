//! Prints what `life run` says about a generation.

use std::io;

use life_core::{Bounds, Rule, Universe, printable};
use life_io::report::Generation;

use crate::output;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Prose,
    Csv,
    Json,
}

/// Prints a series of generations of one universe.
pub struct Printer {
    style: Style,
    last: Option<Generation>,
}

impl Printer {
    pub fn new(style: Style) -> Self {
        Self { style, last: None }
    }

    pub fn print(&mut self, universe: &Universe) -> io::Result<()> {
        let measures = match &mut self.last {
            Some(last) => {
                last.update(universe);
                last
            }
            None if self.style == Style::Csv => {
                output::line("generation,population,left,right,bottom,top")?;
                self.last.insert(Generation { states: None, ..Generation::of(universe) })
            }
            None => self.last.insert(Generation::of(universe)),
        };
        match self.style {
            Style::Prose => print_prose(measures, universe.rule()),
            Style::Csv => print_csv(measures),
            Style::Json => output::json(measures),
        }
    }
}

fn print_prose(measures: &Generation, rule: &Rule) -> io::Result<()> {
    let Generation { generation, population, rule: base_rule, bounds, overlay, states } = measures;
    let bounds = bounds.as_ref().map_or("no live cells".to_owned(), |it| format!("bounds {}", output::extent(it)));
    output::line(format_args!("generation {generation}, population {population}"))?;
    output::line(format_args!("rule {base_rule}, {bounds}"))?;
    if overlay.is_some() {
        output::line(format_args!("with the marks of {rule}:"))?;
    }
    for (&state, count) in states.iter().flatten() {
        let name = rule.state_name(state).map(|name| format!(" ({})", printable(name)));
        output::line(format_args!("  state {state}{}: {count}", name.unwrap_or_default()))?;
    }
    Ok(())
}

fn print_csv(Generation { generation, population, bounds, .. }: &Generation) -> io::Result<()> {
    output::line(match bounds {
        Some(Bounds { left, right, bottom, top }) => format!("{generation},{population},{left},{right},{bottom},{top}"),
        None => format!("{generation},{population},,,,"),
    })
}
