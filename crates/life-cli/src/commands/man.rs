//! `life man`: prints one man page that covers every command.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

pub fn run(life: Command) -> Result<()> {
    let mut life = life.disable_help_subcommand(true);
    life.build();
    let out = &mut io::stdout().lock();
    let page = Man::new(life.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for command in life.get_subcommands() {
        write_verbatim(out, &format!("LIFE {}", command.get_name().to_uppercase()), &help_of(command))?;
    }
    write_verbatim(out, "KEYS OF THE VIEWER", &life_tui::key_table())?;
    let examples = life.get_after_help().map(ToString::to_string).unwrap_or_default();
    Ok(write_verbatim(out, "EXAMPLES", examples.trim_start_matches("Examples:\n"))?)
}

/// Narrow enough to fit 80 columns once `man` has indented it.
fn help_of(command: &Command) -> String {
    command.clone().term_width(70).render_long_help().to_string()
}

fn write_verbatim(out: &mut impl Write, heading: &str, text: &str) -> io::Result<()> {
    Roff::new()
        .control("SH", [heading])
        .control("nf", [])
        .text([roman(text.trim_end())])
        .control("fi", [])
        .to_writer(out)
}
