//! Turns the rows of a picture into cells, and warns of what was skipped or guessed.

use super::body::Body;
use super::cells::{GAP, Separator};
use super::legend::{Legend, Tally, Unreadable, is_customary};
use super::letters;
use super::line::{self, Line};
use crate::error::{Cause, Fault};
use crate::formats::{Reading, life_tags};
use crate::text;
use crate::warning::Concern;

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let body = Body::of(text);
    for comment in body.comments() {
        if !life_tags::read(reading, comment.trim())? {
            reading.add_labeled_comment(line::comment(comment));
        }
    }
    if letters::read(reading, text)? {
        return Ok(());
    }
    let layout = Layout::of(&body);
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
    picture.warn_of_skipped_text(reading);
    picture.warn_of_guesses(reading);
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
    fn of(body: &Body) -> Self {
        let rows = body.rows().filter(|row| !is_blank(row));
        let labels = rows.clone().map(|row| split_label(row).0);
        let has_row_labels = line::counts_up(labels) && rows.clone().all(|row| !split_label(row).1.is_empty());
        let rows = rows.map(|row| if has_row_labels { split_label(row).1 } else { row });
        let mut separator = Separator::of(rows.clone());
        let indent = match separator {
            Separator::Delimiter(_) => 0,
            _ => rows.clone().map(|row| indentation(row).len()).min().unwrap_or(0),
        };
        // Beside a single symbol, spaces are dead cells, and may part the cells as well.
        if separator == Separator::Blanks && is_one_symbol(rows.clone()) {
            let is_spaced = rows.clone().all(|row| row[indent..].chars().skip(1).step_by(2).all(|c| c == GAP));
            separator = if is_spaced { Separator::OneSpace } else { Separator::Nothing };
        }
        Self { separator, has_row_labels, indent }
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

fn is_one_symbol<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let mut symbols = rows.flat_map(str::chars).filter(|character| !character.is_whitespace());
    let first = symbols.next();
    symbols.all(|symbol| Some(symbol) == first)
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
        Unreadable::EvenlyMatched(symbols) => Cause::EvenlyMatched(symbols).into(),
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
        self.has_stray_blank_lines() && !self.is_plaintext() && (self.is_double_spaced() || self.is_parted_matrix())
    }

    fn is_double_spaced(&self) -> bool {
        self.survey.is_double_spaced && self.survey.rows > 2
    }

    fn height(&self) -> usize {
        self.survey.rows + if self.skips_blank_lines() { 0 } else { self.survey.blank_lines }
    }

    fn warn_of_skipped_text(&self, reading: &mut Reading) {
        let sides = [self.survey.widest, self.height()];
        let is_size = |line| line::numbers(line).is_some_and(|numbers| numbers.iter().all(|it| sides.contains(it)));
        let is_lost = |line: &str| match Line::of(line) {
            Line::Blank | Line::Markup => false,
            // Above a picture in `#`, what looks like a comment may be a damaged row.
            Line::Comment | Line::CommentSigns(_) => self.is_grid() && line.trim_start().starts_with('#'),
            _ => self.body.is_text(line),
        };
        let Body { above, below, .. } = self.body;
        if text::lines(above).any(|line| is_lost(line) && !is_size(line)) {
            reading.warn(Concern::TextAbove(reading.line_of(&above[above.len()..])));
        }
        if let Some(line) = text::lines(below).find(|line| is_lost(line)) {
            reading.warn(Concern::TextBelow(reading.line_of(line)));
        }
    }

    fn warn_of_guesses(&self, reading: &mut Reading) {
        let (Legend { live, dead, is_guess }, separator) = (&self.legend, self.layout.separator);
        if let (true, [live], Some(dead)) = (is_guess, &live[..], *dead) {
            reading.warn(Concern::GuessedSymbols { live: *live, dead });
        }
        if separator == Separator::OneSpace && !live.is_empty() {
            reading.warn(Concern::SpacedCells);
        }
        if separator == Separator::Nothing && dead.is_some() && self.survey.tally.count(GAP) > 0 {
            reading.warn(Concern::SpacesAsDead);
        }
        if *dead == Some('0') && !self.survey.is_rectangle() {
            reading.warn(Concern::RaggedMatrix);
        }
        let is_delimited = matches!(separator, Separator::Delimiter(_));
        if (self.is_parted_matrix() || is_delimited && live[..] == ['1']) && self.survey.widest == 2 {
            reading.warn(Concern::TwoColumns);
        }
        let has_comments = self.body.has_plaintext_comment();
        if self.skips_blank_lines() {
            reading.warn(Concern::BlankLinesSkipped);
        } else if self.has_stray_blank_lines() && (!self.is_plaintext() || self.is_double_spaced() && !has_comments) {
            reading.warn(Concern::BlankRows);
        }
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
