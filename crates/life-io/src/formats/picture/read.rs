//! Turns the rows of a picture into cells, unless they could mean two patterns.

use super::body::Body;
use super::cells::{GAP, Separator};
use super::legend::{Legend, Tally, Unreadable, is_customary, is_faint};
use super::letters;
use super::line::{self, Line};
use crate::error::{Cause, Fault};
use crate::formats::{Reading, life_tags};
use crate::text;
use crate::warning::Concern;

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let body = Body::of(text);
    for comment in body.comments() {
        if !life_tags::read(reading, comment.trim()) {
            reading.add_labeled_comment(line::comment(comment));
        }
    }
    if letters::read(reading, text)? {
        return Ok(());
    }
    let layout = Layout::of(&body)?;
    let survey = Survey::of(&body, &layout);
    let legend = Legend::of(&survey.tally, body.has_plaintext_comment())
        .map_err(|unreadable| explain(reading, &body, &layout, unreadable))?;
    if is_prose(&body, &survey, &legend) {
        return Err(Cause::Unrecognized.into());
    }
    if let Some(row) = survey.unevenly_indented.filter(|_| legend.dead.is_some() && !survey.is_rectangle()) {
        return Err(reading.fault(row.trim_start(), Cause::UnevenIndent));
    }
    let picture = Picture { body, layout, survey, legend };
    picture.check_skipped_text(reading)?;
    picture.check_rows(reading)?;
    picture.check_blank_lines(reading)?;
    picture.draw(reading)
}

/// A word such as "off" is no picture, and neither is a line of dots below some text.
fn is_prose(body: &Body, survey: &Survey, legend: &Legend) -> bool {
    let has_unusual_symbol = !survey.tally.visible().into_iter().all(is_customary);
    let has_title = text::lines(body.above).any(|line| !matches!(Line::of(line), Line::Blank | Line::Comment));
    let is_dots_below_text = legend.live.is_empty() && has_title && !body.has_plaintext_comment();
    survey.rows < 2 && (has_unusual_symbol || is_dots_below_text)
}

/// How a row is cut into cells.
struct Layout {
    separator: Separator,
    /// Whether each row begins with its number, as pandas and R write it.
    has_row_labels: bool,
    /// The bytes of the indentation that all rows share.
    indent: usize,
}

impl Layout {
    fn of(body: &Body) -> Result<Self, Cause> {
        let rows = body.rows().filter(|row| !is_blank(row));
        let labels = rows.clone().map(|row| split_label(row).0);
        let has_row_labels = line::counts_up(labels) && rows.clone().all(|row| !split_label(row).1.is_empty());
        let rows = rows.map(|row| if has_row_labels { split_label(row).1 } else { row });
        let mut separator = Separator::of(rows.clone());
        let indent = match separator {
            Separator::Delimiter(_) => 0,
            _ => rows.clone().map(|row| indentation(row).len()).min().unwrap_or(0),
        };
        // Beside a single symbol, spaces are dead cells, unless they only part the cells of full rows.
        if let Some(symbol) = only_symbol(rows.clone()).filter(|_| separator == Separator::Blanks) {
            let every_second =
                |first| rows.clone().flat_map(move |row| row[indent..].trim_end().chars().skip(first).step_by(2));
            let is_spaced = every_second(1).all(|c| c == GAP);
            let is_full_matrix = (symbol.is_ascii_digit() || is_faint(symbol)) && every_second(0).all(|c| c == symbol);
            match (is_spaced, is_full_matrix) {
                (false, _) => separator = Separator::Nothing,
                (true, false) => return Err(Cause::SpacedCells),
                (true, true) => {}
            }
        }
        Ok(Self { separator, has_row_labels, indent })
    }

    /// The part of a row that holds its cells.
    fn cells<'a>(&self, row: &'a str) -> &'a str {
        let row = if self.has_row_labels { split_label(row).1 } else { row };
        let row = row.get(self.indent..).unwrap_or_default();
        if matches!(self.separator, Separator::Delimiter(_)) { row } else { row.trim_end() }
    }
}

fn is_blank(row: &str) -> bool {
    row.trim_start().is_empty()
}

fn indentation(row: &str) -> &str {
    text::split_while(row, |character| character == ' ' || character == '\t').0
}

/// A row's first field, and what follows the separator after it.
fn split_label(row: &str) -> (&str, &str) {
    let (label, rest) = text::split_while(row.trim_start(), |c| c.is_ascii_digit() || c == '"');
    (label.trim_matches('"'), rest.strip_prefix([' ', '\t', ',', ';', ':']).unwrap_or_default())
}

fn only_symbol<'a>(rows: impl Iterator<Item = &'a str>) -> Option<char> {
    let mut symbols = rows.flat_map(str::chars).filter(|character| !character.is_whitespace());
    let first = symbols.next()?;
    symbols.all(|symbol| symbol == first).then_some(first)
}

/// What one pass over the rows finds.
struct Survey<'a> {
    tally: Tally,
    /// The rows that are not blank lines, and the blank lines between them.
    rows: usize,
    blank_lines: usize,
    /// The cells in the narrowest and the widest row.
    narrowest: usize,
    widest: usize,
    /// Whether a blank line follows each row but the last.
    is_double_spaced: bool,
    /// The first row that is indented differently from the top one.
    unevenly_indented: Option<&'a str>,
}

impl<'a> Survey<'a> {
    fn of(body: &Body<'a>, layout: &Layout) -> Self {
        let mut survey = Self {
            tally: Tally::new(),
            rows: 0,
            blank_lines: 0,
            narrowest: usize::MAX,
            widest: 0,
            is_double_spaced: true,
            unevenly_indented: None,
        };
        let mut top_indentation = None;
        for row in body.rows() {
            if is_blank(row) {
                survey.blank_lines += 1;
                continue;
            }
            survey.is_double_spaced &= survey.blank_lines == survey.rows;
            survey.rows += 1;
            let width = survey.tally.add_row(layout.cells(row), layout.separator);
            survey.narrowest = survey.narrowest.min(width);
            survey.widest = survey.widest.max(width);
            let is_uneven = *top_indentation.get_or_insert(indentation(row)) != indentation(row);
            if is_uneven && !matches!(layout.separator, Separator::Delimiter(_)) {
                survey.unevenly_indented.get_or_insert(row);
            }
        }
        survey
    }

    fn is_rectangle(&self) -> bool {
        self.narrowest >= self.widest
    }
}

fn explain(reading: &Reading, body: &Body, layout: &Layout, unreadable: Unreadable) -> Fault {
    match unreadable {
        Unreadable::UnknownSymbols(_) if body.rows().nth(1).is_none() => Cause::Unrecognized.into(),
        Unreadable::UnknownSymbols(symbols) => Cause::UnknownSymbols(symbols).into(),
        Unreadable::ThirdSymbol { found, others } => {
            let place = body.rows().filter(|row| !is_blank(row)).find_map(|row| {
                let mut place = None;
                layout.separator.for_each_cell(layout.cells(row), |cell, symbol| {
                    place = place.or((symbol == found).then_some(cell));
                });
                place
            });
            let may_be_list =
                found.is_ascii_digit() && reading.highest_state() > 1 && layout.separator != Separator::Nothing;
            let cause = if may_be_list { Cause::UndeclaredStates(found) } else { Cause::ThirdSymbol { found, others } };
            reading.fault(place.unwrap_or(body.above), cause)
        }
    }
}

/// All that is known of a picture before its cells are read.
struct Picture<'a> {
    body: Body<'a>,
    layout: Layout,
    survey: Survey<'a>,
    legend: Legend,
}

impl Picture<'_> {
    /// A picture in `#` is centered on the origin, as a grid is.
    fn is_grid(&self) -> bool {
        self.legend.live == ['#']
    }

    /// A spreadsheet's empty row is no row of such a matrix, which spells out its zeros.
    fn is_parted_matrix(&self) -> bool {
        self.legend.dead == Some('0') && self.layout.separator != Separator::Nothing
    }

    /// Plaintext says what a blank line means: an empty row.
    fn is_plaintext(&self) -> bool {
        self.layout.separator == Separator::Nothing && self.legend.live.iter().all(|&symbol| "Oo*".contains(symbol))
    }

    /// Whether the blank lines stand between full rows, which spell out their dead cells.
    fn has_stray_blank_lines(&self) -> bool {
        let is_full = self.survey.is_rectangle() && self.legend.dead.is_some();
        self.survey.blank_lines > 0 && (is_full || self.is_parted_matrix())
    }

    fn skips_blank_lines(&self) -> bool {
        let is_one_matrix = || self.is_parted_matrix() && !self.has_equal_blocks();
        self.has_stray_blank_lines() && !self.is_plaintext() && (self.is_double_spaced() || is_one_matrix())
    }

    /// Whether blank lines cut the rows into blocks of one height, as they do between generations.
    fn has_equal_blocks(&self) -> bool {
        let blanks: Vec<_> = self.body.rows().map(is_blank).collect();
        let mut heights = blanks.split(|&is_blank| is_blank).map(<[bool]>::len).filter(|&height| height > 0);
        heights.next().is_some_and(|first| first > 1 && heights.all(|height| height == first))
    }

    fn is_double_spaced(&self) -> bool {
        self.survey.is_double_spaced && self.survey.rows > 2
    }

    fn height(&self) -> usize {
        self.survey.rows + if self.skips_blank_lines() { 0 } else { self.survey.blank_lines }
    }

    fn check_skipped_text(&self, reading: &mut Reading) -> Result<(), Fault> {
        let sides = [self.survey.widest, self.height()];
        let is_size = |line| line::numbers(line).is_some_and(|numbers| numbers.iter().all(|it| sides.contains(it)));
        let rule_note = reading.rule_note;
        let is_lost = |line: &str| match Line::of(line) {
            Line::Blank | Line::Markup => false,
            // Above a picture in `#`, what looks like a comment may be a damaged row.
            Line::Comment | Line::CommentSigns(_) => self.is_grid() && line.trim_start().starts_with('#'),
            _ => self.body.is_text(line) && rule_note != Some(line.trim()),
        };
        let Body { above, below, .. } = self.body;
        let mut skipped = text::filled_lines(above).chain(text::filled_lines(below));
        if let Some(fault) = skipped.find_map(|line| self.damage_in(reading, line)) {
            return Err(fault);
        }
        if text::lines(above).any(|line| is_lost(line) && !is_size(line)) {
            reading.warn(Concern::TextAbove(reading.line_of(&above[above.len()..])));
        }
        if let Some(line) = text::lines(below).find(|line| is_lost(line)) {
            let is_row = |line: &str| Line::of(line) == Line::Row && line.contains(&self.legend.live[..]);
            if text::lines(below).any(is_row) {
                return Err(reading.fault(line, Cause::TextInPicture));
            }
            reading.warn(Concern::TextBelow(reading.line_of(line)));
        }
        Ok(())
    }

    /// The mistake in a line that reads like a word, such as `.THCC.`, but has its dead cells as a row does.
    fn damage_in(&self, reading: &Reading, line: &str) -> Option<Fault> {
        let dead = self.legend.dead.filter(|&dead| is_faint(dead))?;
        let is_word = matches!(Line::of(line), Line::Words | Line::Other) && !line.contains(char::is_whitespace);
        let is_full_width = line.contains(dead) && line.chars().count() == self.survey.widest;
        let is_row = is_word && self.body.is_text(line) && (line.starts_with(dead) || is_full_width);
        let (start, found) = line.char_indices().find(|&(_, c)| c != dead && !self.legend.live.contains(&c))?;
        let others = [dead, *self.legend.live.first()?];
        is_row.then(|| reading.fault(&line[start..], Cause::ThirdSymbol { found, others }))
    }

    fn check_rows(&self, reading: &Reading) -> Result<(), Fault> {
        let (Legend { live, dead }, separator) = (&self.legend, self.layout.separator);
        if let Some(dead) = dead.filter(|_| separator == Separator::Nothing && self.survey.tally.count(GAP) > 0) {
            let row = self.body.rows().find(|row| self.layout.cells(row).contains(char::is_whitespace));
            return Err(reading.fault(row.unwrap_or(self.body.above), Cause::SpacesInRow(dead)));
        }
        if *dead == Some('0') && !self.survey.is_rectangle() {
            return Err(Cause::RaggedMatrix.into());
        }
        let has_only_ones = separator != Separator::Nothing && live[..] == ['1'] && dead.is_none();
        if (self.is_parted_matrix() || has_only_ones) && self.survey.widest == 2 {
            return Err(Cause::TwoColumns.into());
        }
        Ok(())
    }

    fn check_blank_lines(&self, reading: &mut Reading) -> Result<(), Fault> {
        if !self.has_stray_blank_lines() {
            return Ok(());
        }
        if self.skips_blank_lines() {
            reading.warn(Concern::BlankLinesSkipped);
        } else if !self.is_plaintext() {
            return Err(reading.fault(self.body.blank_line().unwrap_or(self.body.above), Cause::BlankLineInPicture));
        } else if self.is_double_spaced() && !self.body.has_plaintext_comment() {
            reading.warn(Concern::BlankRows);
        }
        Ok(())
    }

    /// Where the first cell of the top row lies.
    fn corner(&self) -> (i64, i64) {
        let Body { above, below, .. } = self.body;
        if !self.is_grid() {
            // Below plaintext's comments, an empty line is an empty row.
            let lines = text::lines(above).skip_while(|line| is_blank(line));
            let is_commented = lines.clone().all(|line| is_blank(line) || line.trim_start().starts_with(['!', '#']));
            return (0, if is_commented { -(lines.filter(|line| is_blank(line)).count() as i64) } else { 0 });
        }
        // Spaces are cells of a grid, so indentation counts, and so does a blank line of full width.
        let is_unparted = self.layout.separator == Separator::Nothing;
        let indent = if is_unparted { self.layout.indent } else { 0 };
        let width = match self.legend.dead {
            None if is_unparted => self.body.rows().map(|row| row.chars().count()).max().unwrap_or(0),
            _ => indent + self.survey.widest,
        };
        let blank_rows = |text| text::lines(text).filter(|line| is_blank(line) && line.len() == width).count();
        let (blank_above, blank_below) = (blank_rows(above), blank_rows(below));
        let height = blank_above + self.height() + blank_below;
        (indent as i64 - width as i64 / 2, height.div_ceil(2) as i64 - 1 - blank_above as i64)
    }

    fn draw(&self, reading: &mut Reading) -> Result<(), Fault> {
        let (left, top) = self.corner();
        let skips_blank_lines = self.skips_blank_lines();
        let has_only_separators = |row: &str| self.is_parted_matrix() && row.chars().all(|c| ",; \t".contains(c));
        let rows = self.body.rows().filter(|row| !(skips_blank_lines && is_blank(row) || has_only_separators(row)));
        let (mut canvas, mut words) = (reading.canvas(), Vec::<u64>::new());
        for (row, y) in rows.zip((i64::MIN..=top).rev()).filter(|(row, _)| !is_blank(row)) {
            let cells = self.layout.cells(row);
            words.resize(cells.len() / 64 + 1, 0);
            self.legend.set_live_bits(cells, self.layout.separator, &mut words);
            for (bits, x) in words.drain(..).zip((left..).step_by(64)) {
                canvas.add_bits(x, y, bits)?;
            }
        }
        reading.document.snapshot.pattern = canvas.build()?;
        Ok(())
    }
}
