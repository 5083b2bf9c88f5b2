//! Reads and writes saved states: `#` lines, then one `x,y` line per live cell, with y growing upward.

use std::io::Write;

use life_core::{Document, Rule};

use super::coordinates::{self, Columns, Header};
use super::picture::{Line, MOST_SIZE_LINES};
use super::state_tags::{self, StateTags};
use super::writing::{self, Tags};
use super::{Reading, life_tags, rule_note};
use crate::error::{Cause, Fault};
use crate::limits;
use crate::text::{self, Excerpt};
use crate::warning::Concern;

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let is_declared = text.strip_prefix('#').and_then(|comment| state_tags::version(comment.trim_start())).is_some();
    let header = if is_declared {
        let first_row = text::filled_lines(text).find(|line| comment(line).is_none());
        first_row.and_then(|row| Header::find(text::split_at_part(text, row).1))
    } else {
        rule_note::read(reading)?;
        Header::find(text)
    };
    let rows = match &header {
        Some(header) => text::after_part(text, header.line),
        None if is_declared => text,
        None => below_sizes(text),
    };
    let (mut canvas, mut tags) = (reading.canvas(), StateTags::default());
    let (mut first_row, mut has_title) = (None, false);
    let mut extent = Extent::default();
    for line in text::filled_lines(text) {
        let is_above_rows = line.as_ptr() < rows.as_ptr();
        let is_header = is_above_rows && header.is_some() && line.as_bytes().as_ptr_range().end == rows.as_ptr();
        if is_header || first_row.is_none() && text::after("sep=", line).is_some() {
            continue;
        }
        if let Some(comment) = comment(line) {
            if tags.declared || !life_tags::read(reading, line) {
                read_comment(reading, text, &mut tags, comment)?;
            }
            continue;
        }
        if header.is_none() && first_row.is_none() && names_rows_first(line) {
            return Err(reading.unexpected(line, "the header y,x, with y growing upward"));
        }
        if is_above_rows {
            match line.trim_end_matches([',', ';']).trim_matches('"') {
                "" => {}
                title if header.is_some() => reading.add_labeled_comment(title),
                _ => has_title = true,
            }
            continue;
        }
        let unnamed = if tags.has_states { Columns::WITH_STATE } else { Columns::PAIR };
        let columns = header.as_ref().map_or(unnamed, |header| header.columns);
        let (x, y) = match columns.read(line) {
            Ok(cell) => cell,
            Err(_) if coordinates::fields(line).all(str::is_empty) => continue,
            Err(_) if first_row.is_none() && is_title(line) => {
                has_title = true;
                continue;
            }
            Err((part, cause)) => return Err(reading.fault(part, cause)),
        };
        let first_row = *first_row.get_or_insert(line);
        let wide_header = header.as_ref().filter(|header| header.has_unread_columns());
        if let Some(name) = wide_header.and_then(|header| header.doubtful_column(first_row, line)) {
            return Err(reading.fault(line, Cause::DoubtfulColumn(Excerpt::of(name))));
        }
        match columns.state {
            Some(column) => canvas.add_state_run(x, y, 1, read_state(reading, line, column, header.is_some())?)?,
            None => canvas.add_run(x, y, 1)?,
        }
        extent.add(x, y);
    }
    match first_row {
        None if has_title => return Err(Cause::NoCells.into()),
        Some(line) if has_title => reading.warn(Concern::TextAbove(reading.line_of(line))),
        _ => {}
    }
    if let Some(line) = first_row.filter(|_| !tags.declared && header.is_none() && extent.begins_with_size()) {
        reading.warn(Concern::SizeAsCell(reading.line_of(line)));
    }
    if header.is_some_and(|header| header.has_unread_columns()) {
        reading.warn(Concern::OtherColumns);
    }
    reading.document.snapshot.pattern = canvas.build()?;
    tags.lower_torus(&mut reading.document);
    Ok(())
}

/// A line that is typed without its state means state 1. Below a header, it might as well mean a dead cell.
fn read_state(reading: &Reading, line: &str, column: usize, has_header: bool) -> Result<u8, Fault> {
    let field = coordinates::fields(line).nth(column).unwrap_or(&line[line.len()..]);
    match coordinates::state(field) {
        Some(state) => reading.state(state, field),
        None if field.is_empty() && !has_header => Ok(1),
        None => Err(reading.unexpected(field, "a state such as 0 or 1")),
    }
}

/// The first pair of a list, and how far the others reach.
#[derive(Default)]
struct Extent {
    first: Option<(i64, i64)>,
    greatest: Option<(i64, i64)>,
    has_negative: bool,
}

impl Extent {
    fn add(&mut self, x: i64, y: i64) {
        if self.first.is_none() {
            self.first = Some((x, y));
            return;
        }
        self.has_negative |= x < 0 || y < 0;
        self.greatest = Some(self.greatest.map_or((x, y), |(right, top)| (right.max(x), top.max(y))));
    }

    /// A size encloses the other cells. As a cell it would touch none of them, and die at once.
    fn begins_with_size(&self) -> bool {
        let Some(((width, height), (right, top))) = self.first.zip(self.greatest) else { return false };
        let encloses = !self.has_negative && width > right && height > top;
        encloses && (width - 1 > right || height - 1 > top)
    }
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
        read_rule(reading, text, rule)?;
    } else if let Some(name) = note("name") {
        reading.set_name(name);
    } else if let Some(author) = note("author") {
        reading.set_author(author);
    } else if let Some(comment) = note("comment") {
        reading.add_comment(comment);
    } else if !tags.read(reading, fact)? {
        reading.add_comment(comment);
    }
    Ok(())
}

/// A state carries the file of its rule, so one without it is under the built-in WireWorld, whatever lies beside it.
fn read_rule(reading: &mut Reading, text: &str, spelling: &str) -> Result<(), Fault> {
    let enclosed = state_tags::rule_file(text, "#");
    let may_be_built_in = enclosed.is_none() && spelling.len() <= limits::RULE_BYTES;
    match may_be_built_in.then(|| spelling.parse::<Rule>()) {
        Some(Ok(rule)) if rule.to_string() == spelling => {
            reading.document.snapshot.rule = rule;
            reading.has_rule = true;
            Ok(())
        }
        _ => reading.set_rule_or_enclosed(spelling, enclosed),
    }
}

/// The value in `rule B3/S23`, or as people type it, in `rule: B3/S23` and `rule = B3/S23`.
fn labeled<'a>(tag: &str, fact: &'a str) -> Option<&'a str> {
    let after_sign = text::after(tag, fact)?.trim_start().strip_prefix([':', '=']);
    after_sign.map(str::trim).or_else(|| text::tagged(tag, fact))
}

/// Whether a line above the cells is words, rather than a cell with a mistake in it.
fn is_title(line: &str) -> bool {
    let is_number = |field: &str| field.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let mut fields = coordinates::fields(line).filter(|field| !field.is_empty());
    let is_sentence = !line.contains([',', ';', '\t']) && line.starts_with(char::is_alphabetic);
    line.contains(char::is_alphabetic) && (is_sentence && fields.clone().count() > 2 || !fields.any(is_number))
}

/// As a title, the line `row,col` would leave rows to be read as x.
fn names_rows_first(line: &str) -> bool {
    let mut fields = coordinates::fields(line).map(str::to_ascii_lowercase);
    fields.next().is_some_and(|first| first == "row") && fields.next().is_some_and(|second| second.starts_with("col"))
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
