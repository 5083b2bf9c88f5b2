//! Reads and writes saved states: `#` lines, then one `x,y` line per live cell, with y growing upward.

use std::io::Write;

use life_core::{Document, Rule};

use super::canvas::Canvas;
use super::coordinates::{self, Columns};
use super::picture::{Line, MOST_SIZE_LINES};
use super::state_tags::{self, StateTags};
use super::writing::{self, Tags};
use super::{Reading, life_tags};
use crate::error::{Cause, Fault};
use crate::warning::Concern;
use crate::{limits, text};

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let (mut canvas, mut tags) = (reading.canvas(), StateTags::default());
    let (mut columns, mut has_title) = (Columns::PAIR, false);
    let mut first_cell = None;
    // The least and the greatest x and y of all cells but the first.
    let (mut least, mut greatest) = (i64::MAX, (i64::MIN, i64::MIN));
    let is_declared = text.strip_prefix('#').and_then(|comment| state_tags::version(comment.trim_start())).is_some();
    let cells = if is_declared { text } else { below_sizes(text) };
    for line in text::filled_lines(text) {
        if let Some(comment) = comment(line) {
            if tags.declared || !life_tags::read(reading, line)? {
                read_comment(reading, text, &mut tags, comment)?;
            }
            continue;
        }
        if line.as_ptr() < cells.as_ptr() {
            has_title = true;
            continue;
        }
        if tags.has_states {
            read_cell_with_state(reading, &mut canvas, line)?;
            continue;
        }
        match columns.read(line) {
            Ok((x, y)) => {
                canvas.add_run(x, y, 1)?;
                if first_cell.is_none() {
                    first_cell = Some((line, x, y));
                } else {
                    least = least.min(x).min(y);
                    greatest = (greatest.0.max(x), greatest.1.max(y));
                }
            }
            Err(_) if coordinates::fields(line).all(str::is_empty) => {}
            Err((part, cause)) => match Columns::named_by(line).filter(|_| first_cell.is_none()) {
                Some(named) => columns = named,
                None if first_cell.is_none() && is_title(line) => has_title |= text::after("sep=", line).is_none(),
                None => return Err(reading.fault(part, cause)),
            },
        }
    }
    match first_cell {
        None if has_title => return Err(Cause::NoCells.into()),
        Some((line, ..)) if has_title => reading.warn(Concern::TextAbove(reading.line_of(line))),
        _ => {}
    }
    // A size encloses the other cells. As a cell it would touch none of them, and die at once.
    if let Some((line, x, y)) = first_cell.filter(|_| !tags.declared && (0..i64::MAX).contains(&least)) {
        let encloses = x > greatest.0 && y > greatest.1;
        if encloses && (x - 1 > greatest.0 || y - 1 > greatest.1) {
            reading.warn(Concern::SizeAsCell(reading.line_of(line)));
        }
    }
    if columns.has_others() {
        reading.warn(Concern::OtherColumns);
    }
    reading.document.snapshot.pattern = canvas.build()?;
    tags.lower_torus(&mut reading.document);
    Ok(())
}

/// Reads `x,y,state`. A line that is typed without the state means state 1.
fn read_cell_with_state(reading: &Reading, canvas: &mut Canvas, line: &str) -> Result<(), Fault> {
    if coordinates::fields(line).all(str::is_empty) {
        return Ok(());
    }
    let (x, y) = Columns::WITH_STATE.read(line).map_err(|(part, cause)| reading.fault(part, cause))?;
    let state = match coordinates::fields(line).nth(2).filter(|field| !field.is_empty()) {
        Some(field) => {
            reading.state(field.parse().map_err(|_| reading.unexpected(field, "a state such as 2"))?, field)?
        }
        None => 1,
    };
    Ok(canvas.add_state_run(x, y, 1, state)?)
}

/// The text below the lines on top that give a size or a count: lone numbers, or numbers that end with the count of
/// the lines below them.
fn below_sizes(text: &str) -> &str {
    let lines = text::filled_lines(text).filter(|line| comment(line).is_none()).skip_while(|line| is_title(line));
    let is_sizes = |line: &&str| matches!(Line::of(line), Line::Numbers(_));
    let mut cells = text;
    let mut is_all_lone = true;
    for (index, line) in lines.clone().take(MOST_SIZE_LINES).take_while(is_sizes).enumerate() {
        let numbers: Vec<_> = coordinates::fields(line).collect();
        is_all_lone &= numbers.len() == 1;
        let counts_cells =
            || numbers.last().and_then(|last| last.parse().ok()) == Some(lines.clone().count() - index - 1);
        if is_all_lone || numbers.len() != 2 && counts_cells() {
            cells = text::split_at_part(text, &line[line.len()..]).1;
        }
    }
    cells
}

/// The text of a `#` line. A spreadsheet's `#N/A,3` is a damaged cell, and no comment.
fn comment(line: &str) -> Option<&str> {
    let comment = line.trim_start_matches('"').strip_prefix('#').or_else(|| line.strip_prefix("//"))?;
    let code = coordinates::fields(comment).next().unwrap_or_default();
    let is_error_code = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"].contains(&code);
    (!is_error_code).then_some(comment)
}

fn read_comment(reading: &mut Reading, text: &str, tags: &mut StateTags, comment: &str) -> Result<(), Fault> {
    // A spreadsheet pads every line to two columns, and quotes those that hold a comma.
    let fact = comment.trim_start().trim_end_matches([',', ';', '"']);
    let value = |tag| labeled(tag, fact).filter(|_| tags.declared);
    let note = |tag| value(tag).and(text::after(tag, comment.trim_start())).map(|note| note.trim_start_matches(':'));
    if let Some(generation) = value("generation") {
        reading.set_generation(generation)?;
    } else if let Some(rule) = value("rule") {
        reading.set_rule_or_enclosed(rule, state_tags::rule_file(text, "#"))?;
    } else if let Some(name) = note("name") {
        reading.set_name(name);
    } else if let Some(author) = note("author") {
        reading.set_author(author);
    } else if let Some(comment) = note("comment") {
        reading.add_comment(comment);
    } else if !tags.read(reading, fact)? {
        if labeled("rule", fact).is_some_and(names_another_rule) {
            reading.warn(Concern::RuleInComment);
        }
        reading.add_comment(comment);
    }
    Ok(())
}

/// The value in `rule B3/S23`, or as people type it, in `rule: B3/S23` and `rule = B3/S23`.
fn labeled<'a>(tag: &str, fact: &'a str) -> Option<&'a str> {
    let after_sign = text::after(tag, fact)?.trim_start().strip_prefix([':', '=']);
    after_sign.map(str::trim).or_else(|| text::tagged(tag, fact))
}

fn names_another_rule(name: &str) -> bool {
    name.len() <= limits::RULE_BYTES && name.parse().is_ok_and(|rule: Rule| rule != Rule::LIFE)
}

/// Whether a line above the cells is words, rather than a cell with a mistake in it.
fn is_title(line: &str) -> bool {
    let is_number = |field: &str| field.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let mut fields = coordinates::fields(line).filter(|field| !field.is_empty());
    let is_sentence = !line.contains([',', ';', '\t']) && line.starts_with(char::is_alphabetic);
    line.contains(char::is_alphabetic) && (is_sentence && fields.clone().count() > 2 || !fields.any(is_number))
}

pub(crate) fn write(out: &mut impl Write, document: &Document) -> Result<(), Cause> {
    let runs = writing::flat_state_runs(&document.snapshot.pattern)?;
    let has_states = state_tags::needs_version_2(document);
    writing::check_list_size(&document.snapshot.pattern, if has_states { ",255".len() } else { 0 })?;
    state_tags::write_signature(out, "#", document)?;
    writeln!(out, "# generation {}\n# rule {}", document.snapshot.generation, document.snapshot.rule)?;
    state_tags::write(out, "#", document)?;
    writing::write_notes(out, document, Tags { name: "# name ", author: "# author ", comment: "# comment " })?;
    for (run, state) in runs {
        let end = if has_states { format!("{},{state}", run.y) } else { run.y.to_string() };
        writing::columns(&run).try_for_each(|x| writeln!(out, "{x},{end}"))?;
    }
    Ok(())
}
