//! Finds where one pattern of a text ends and the next begins, without reading any cells.
//!
//! A pattern's *part* of the text has the comments above it, its cells, and any rule file below it. A cut is made only
//! once another pattern has really begun, so whatever follows the last pattern stays with it.

use std::ops::Range;

use memchr::{memchr, memchr2, memchr3, memrchr2};

use crate::detect::{self, Kind};
use crate::formats::picture::Line;
use crate::formats::{apgcode, coordinates, rle};
use crate::text;

/// A long line is judged by this many of its first bytes.
const SAMPLE: usize = 200;

/// Goes through one text, which may grow by whole lines between calls. All places are offsets in that text.
#[derive(Default)]
pub(super) struct Splitter {
    stage: Stage,
    /// Where the present part begins.
    start: usize,
    scanned: usize,
    /// Where the lines begin that belong to the next pattern, if one comes.
    gap: Option<usize>,
    has_pattern: bool,
    /// Whether there has been prose since the last pattern.
    has_prose: bool,
    /// Whether there has been a `!` comment since the last pattern.
    has_title: bool,
    /// Whether the last pattern has an RLE header. The rest of its last line is then a remark.
    has_header: bool,
    /// Whether the last pattern is an apgcode. A line that only begins with one is then meant as another.
    is_code: bool,
    /// Whether the comments directly below the last pattern have ended.
    is_past_footnotes: bool,
    /// Whether those hold a LifeViewer script. They are then that pattern's, unless the next follows without a break.
    has_script: bool,
}

/// What the next line lies in.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Stage {
    /// Above or below a pattern.
    #[default]
    Outside,
    /// An RLE, before its `!`.
    Runs,
    /// A LifeViewer script below a pattern, outside any comment.
    Script,
    /// The tags below a line such as `[M2]`.
    Tags(Kind),
    /// The cells below those.
    Cells,
    /// The rows below a `!` comment.
    Plaintext,
    /// Rows or coordinates that nothing declares. They may turn out to be a sketch above an RLE.
    Sketch,
    /// The free text at the top of a rule file, which may quote patterns.
    RuleNotes,
    RuleSections,
}

/// A line, or a piece of one that ends or follows a `!`, or many lines of cells.
struct Segment<'a> {
    /// Without the blanks around it.
    text: &'a str,
    at: usize,
    starts_line: bool,
}

impl Splitter {
    /// The next part of a text that is complete. Even an empty text has one.
    pub(super) fn next_part(&mut self, text: &str) -> Option<Range<usize>> {
        if self.start > text.len() {
            return None;
        }
        self.next_closed_part(text).or_else(|| {
            let last = self.start..text.len();
            self.start = text.len() + 1;
            Some(last)
        })
    }

    /// The next part, if another pattern has begun below it.
    pub(super) fn next_closed_part(&mut self, text: &str) -> Option<Range<usize>> {
        while self.scanned < text.len() {
            let at = self.scanned;
            self.scanned += self.segment_length(&text[at..]);
            let segment = Segment {
                text: text[at..self.scanned].trim_start_matches('\u{feff}').trim(),
                at,
                starts_line: starts_line(text, at),
            };
            if let Some(cut) = self.take(&segment) {
                let part = self.start..cut;
                self.start = cut;
                return Some(part);
            }
        }
        None
    }

    /// Drops the text of the parts that have been given.
    pub(super) fn drain(&mut self, text: &mut String) {
        text.drain(..self.start);
        self.scanned -= self.start;
        self.gap = self.gap.map(|gap| gap - self.start);
        self.start = 0;
    }

    /// Whether the text so far ends before a pattern, or before the `!` of one.
    pub(super) fn is_unfinished(&self) -> bool {
        !self.has_pattern || self.stage == Stage::Runs
    }

    /// Where the text begins that stands below a finished pattern.
    pub(super) fn text_below(&self) -> Option<usize> {
        self.gap.filter(|_| self.stage == Stage::Outside && self.has_pattern)
    }

    fn segment_length(&self, rest: &str) -> usize {
        let bytes = rest.as_bytes();
        if matches!(self.stage, Stage::Runs | Stage::Cells | Stage::Plaintext | Stage::Sketch) {
            let cells = unmarked_lines(bytes);
            if cells > 0 {
                return cells;
            }
        }
        let first = rest.trim_start_matches([' ', '\t', '\u{feff}']);
        let is_comment = first.starts_with('#') || first.starts_with('!') && self.stage != Stage::Runs;
        let end = if is_comment { memchr2(b'\n', b'\r', bytes) } else { memchr3(b'\n', b'\r', b'!', bytes) };
        match end {
            // A plaintext that lacks its last line end has the next one's comment in that line.
            Some(end @ 1..) if bytes[end] == b'!' && self.is_picture() && is_row(&rest[..end]) => end,
            Some(end) => end + 1,
            None => bytes.len(),
        }
    }

    fn is_picture(&self) -> bool {
        matches!(self.stage, Stage::Plaintext | Stage::Sketch)
    }

    /// Takes in a segment, and gives the cut if it shows that another pattern has begun.
    fn take(&mut self, segment: &Segment) -> Option<usize> {
        let line = segment.text;
        if self.stage == Stage::Outside && self.has_pattern && segment.starts_line {
            self.note_line_below(line);
        }
        if line.is_empty() {
            return None;
        }
        if self.stage == Stage::RuleNotes {
            self.stage = if line.starts_with('@') { Stage::RuleSections } else { Stage::RuleNotes };
            return None;
        }
        let begins_list =
            matches!(self.stage, Stage::Sketch | Stage::Cells) && line.eq_ignore_ascii_case("# Life 1.06");
        if let Some(kind) = detect::signature(line).or(begins_list.then_some(Kind::Life10x)) {
            return self.take_signature(kind, segment.at);
        }
        // The cells of MCell stand in `#L` lines.
        if line.starts_with('#') && text::tagged("#L", line).is_none() {
            self.gap.get_or_insert(segment.at);
            return None;
        }
        if rle::Header::parse(line).is_some() {
            let last_word = line.rsplit(char::is_whitespace).next().unwrap_or(line);
            let cut = self.begin(if is_closed_runs(last_word) { Stage::Outside } else { Stage::Runs }, segment.at);
            self.has_header = true;
            return cut;
        }
        match self.stage {
            Stage::Outside if self.has_pattern && !self.has_prose && opens_script(line) => self.take_script(line),
            Stage::Script => self.take_script(line),
            Stage::Outside | Stage::RuleSections => return self.take_outside(segment),
            Stage::Plaintext | Stage::Sketch | Stage::Cells if self.is_next_title(line) => {
                self.stage = Stage::Outside;
                self.has_pattern = true;
                self.has_title = true;
                self.gap = Some(segment.at);
                return None;
            }
            Stage::Runs if line.ends_with('!') => self.stage = Stage::Outside,
            Stage::Tags(_) => (self.stage, self.has_pattern) = (Stage::Cells, true),
            _ => {}
        }
        self.gap = None;
        None
    }

    fn note_line_below(&mut self, line: &str) {
        if self.is_past_footnotes || rle::Header::parse(line).is_some() {
            return;
        }
        let heads_a_file = ["#N", "#CXRLE"].iter().any(|tag| text::tagged(tag, line).is_some());
        if line.starts_with('#') && !heads_a_file {
            self.has_script |= line.contains("[[");
            return;
        }
        self.is_past_footnotes = true;
        if self.has_script && !is_runs(line) {
            self.gap = None;
        }
    }

    fn take_script(&mut self, line: &str) {
        let is_closed = line.rfind("]]") > line.rfind("[[");
        self.stage = if is_closed { Stage::Outside } else { Stage::Script };
    }

    fn take_signature(&mut self, kind: Kind, at: usize) -> Option<usize> {
        self.has_pattern |= match self.stage {
            // A pattern with no cells. A tag of another kind belongs to it, as a macrocell has a state's.
            Stage::Tags(present) if present == kind => true,
            Stage::Tags(_) => return None,
            Stage::Sketch => !self.has_prose,
            _ => false,
        };
        // No reader looks above its signature.
        self.gap = None;
        let cut = self.begin(Stage::Tags(kind), at);
        self.has_pattern = false;
        cut
    }

    fn take_outside(&mut self, &Segment { text: line, at, starts_line }: &Segment) -> Option<usize> {
        let may_begin = starts_line || !(self.has_prose || self.has_header);
        // Such as `2o$2?!`, which must get its error. Among prose, `2nd!` is no such thing.
        let is_damaged = is_closed_runs(line) && (line.contains('$') || !self.has_prose);
        if may_begin && (is_runs(line) || is_damaged) {
            return self.begin(if line.ends_with('!') { Stage::Outside } else { Stage::Runs }, at);
        }
        let first_word = line.split([' ', '\t', ',', ';']).next().unwrap_or(line);
        if starts_line && apgcode::is_apgcode(if self.is_code { first_word } else { line }) {
            let cut = self.begin(Stage::Outside, at);
            self.is_code = true;
            return cut;
        }
        if starts_line && self.has_title && Line::of(line) == Line::Row {
            return self.begin(Stage::Plaintext, at);
        }
        if text::tagged("@RULE", line).is_some() {
            (self.stage, self.gap) = (Stage::RuleNotes, None);
        } else if self.stage == Stage::RuleSections || text::is_fence(line) {
            self.gap = None;
        } else if !self.has_pattern && (is_row(line) || coordinates::pair(line).is_ok()) {
            (self.stage, self.gap) = (Stage::Sketch, None);
        } else if starts_line {
            self.gap.get_or_insert(at);
            self.has_title |= is_title(line);
            self.has_prose |= !line.starts_with('!');
        } else {
            self.has_prose = true;
        }
        None
    }

    /// Whether a line among cells heads another plaintext.
    fn is_next_title(&self, line: &str) -> bool {
        let has_label = |label: &&str| text::after(label, line[1..].trim_start()).is_some();
        is_title(line) && (self.stage == Stage::Plaintext || ["Name:", "Author:"].iter().any(has_label))
    }

    /// A pattern begins at `at`, or above it with its comments.
    fn begin(&mut self, stage: Stage, at: usize) -> Option<usize> {
        let cut = self.has_pattern.then_some(self.gap.unwrap_or(at));
        *self = Self { stage, has_pattern: true, start: self.start, scanned: self.scanned, ..Self::default() };
        cut
    }
}

/// The second half of a CRLF begins none.
fn starts_line(text: &str, at: usize) -> bool {
    let (above, rest) = text.split_at(at);
    above.is_empty() || above.ends_with('\n') || above.ends_with('\r') && !rest.starts_with('\n')
}

fn opens_script(line: &str) -> bool {
    line.strip_prefix("[[")
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(|c: char| c == ' ' || c.is_uppercase()))
}

/// The length of the lines at the start that cannot end a pattern or begin one. They are the bulk of a large file.
fn unmarked_lines(bytes: &[u8]) -> usize {
    // In blocks, so that a mark that does not occur is not looked for to the end of the text each time.
    const BLOCK: usize = 4096;
    let mark_in = |block: &[u8]| {
        let common = memchr3(b'!', b'#', b'=', block);
        memchr(b'[', &block[..common.unwrap_or(block.len())]).or(common)
    };
    match bytes.chunks(BLOCK).enumerate().find_map(|(index, block)| Some(index * BLOCK + mark_in(block)?)) {
        Some(mark) => memrchr2(b'\n', b'\r', &bytes[..mark]).map_or(0, |end| end + 1),
        None => bytes.len(),
    }
}

/// Whether a line is two-state RLE without a header. A row of a picture, such as `obo`, is not, and nor is `Bob!`.
pub(super) fn is_runs(line: &str) -> bool {
    let sample = || line.trim_end_matches('!').bytes().take(SAMPLE);
    let is_spelled_in = |letters: &[u8]| {
        let is_allowed = |byte: u8| matches!(byte, b'0'..=b'9' | b'$' | b' ') || letters.contains(&byte);
        sample().all(is_allowed) && sample().any(|byte| letters.contains(&byte))
    };
    let is_marked = line.ends_with('!') || sample().any(|byte| matches!(byte, b'1'..=b'9' | b'$'));
    is_marked && (is_spelled_in(b"bo") || is_spelled_in(b"BO"))
}

/// Whether the text is one word that was meant as RLE, in any states, with its `!`.
fn is_closed_runs(word: &str) -> bool {
    let sample = || word.bytes().take(SAMPLE);
    let has_syntax = sample().any(|byte| byte == b'$' || byte.is_ascii_digit());
    let has_cells = sample().any(|byte| byte.is_ascii_alphabetic());
    let is_word = !sample().any(|byte| byte.is_ascii_whitespace() || b"/@".contains(&byte));
    word.ends_with('!') && (is_word && has_syntax && has_cells || is_runs(word))
}

fn is_row(line: &str) -> bool {
    line.bytes().take(SAMPLE).all(|byte| b".Oo*".contains(&byte))
}

fn is_title(line: &str) -> bool {
    line.starts_with('!') && line.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::super::Parts;
    use super::*;

    /// Checks a whole text and a stream alike, with each kind of line end.
    #[track_caller]
    fn assert_parts(parts: &[&str]) {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = parts.concat().replace('\n', line_end);
            let expected: Vec<_> = parts.iter().map(|part| part.replace('\n', line_end)).collect();
            let mut splitter = Splitter::default();
            let whole: Vec<_> = std::iter::from_fn(|| Some(&text[splitter.next_part(&text)?])).collect();
            assert_eq!(whole, expected);
            let streamed: Vec<_> = Parts::new(text.as_bytes(), 1000).map(|part| part.unwrap().text).collect();
            assert_eq!(streamed, expected);
        }
    }

    #[test]
    fn each_rle_keeps_the_comments_above_it_and_the_rule_file_below() {
        assert_parts(&[
            "#N Wow!\nx = 3, y = 1\n#C Really!\n3o!\n\n",
            "Look at this!\nX=1,y=1,rule=Foo\nA!\n@RULE Foo\nTry\nx = 1, y = 1\nA!\n@TABLE\n# Nice!\n0,1\n",
            "#N Unclosed\nx = 2, y = 1\n2o\n",
            "#N Remarked\nx = 2, y = 2 (new!)\n2o$\n2o!",
            "x = 3, y = 1, rule = /2/3 3A!\n",
            "bo$2bo$\n3o!\nThat is all.\n",
        ]);
    }

    #[test]
    fn a_script_below_a_pattern_stays_with_it() {
        assert_parts(&[
            "x = 3, y = 1\n3o!\n#C [[ ZOOM 4\n#C GRID ]]\n\n",
            "x = 3, y = 1\n3o!\n#C [[ GRID ]]\n",
            "Another:\nx = 3, y = 1\n3o!\n\n[[ LABEL 0 0 4 \"Wow!\"\nRLE bar\n2o$2o!\n]]\n[[ GRID ]]\n",
            "#C Next\nx = 3, y = 1\n3o!\n#C [[ GRID ]]\n",
            "#N Named\nx = 3, y = 1\n3o!\n",
            "#C [[ GRID ]]\nx = 3, y = 1\n3o!\n",
        ]);
    }

    #[test]
    fn a_damaged_or_unfinished_rle_keeps_its_place() {
        assert_parts(&["3o!\n", "2o$2q!\n", "Wow!\n2o$2o!\n", "bo$2bo$3o\n"]);
    }

    #[test]
    fn an_rle_without_a_header_ends_at_its_mark_whatever_follows_on_the_line() {
        assert_parts(&["3o! blinker\n", "2o$2o!", " 2o$o!\n", "BO$2BO$3O!\n", "OOO!\n", "2o$ 2o\n!\n", "2A$B!\n"]);
    }

    #[test]
    fn files_of_any_formats_may_be_joined() {
        assert_parts(&[
            ".O\nOO\n",
            "!Name: Block!\n!\nOO\nOO",
            "! blinker.cells\nXXX\n",
            "# life-state 1\n# rule B3/S23\n",
            "# life-state 1\n# rule B36/S23\n0,1\n",
            "\u{feff}#Life 1.06\n0 0\n",
            "#Life 1.05\n#P 0 0\n**\n#P 5 5\n*\n",
            "[M2] (life)\n# life-state 1\n.*$\n",
            "#MCell 4.20\n#L 3A\n",
            "#N Next\nx = 1, y = 1\no!\n",
            "xs4_33\n",
            "xp2_7\n",
        ]);
    }

    #[test]
    fn a_list_needs_no_exact_signature() {
        assert_parts(&["# Life 1.06\n0 0\n", "# Life 1.06\n1 1\n", "# Life 1.06\n2 2\n"]);
    }

    #[test]
    fn an_empty_text_has_one_part_and_an_empty_stream_none() {
        assert_eq!(Splitter::default().next_part(""), Some(0..0));
        assert!(Parts::new(&b""[..], 1000).next().is_none());
    }

    #[test]
    fn what_stands_around_one_pattern_is_no_other() {
        assert_parts(&["Hi Bob!\nBob!\nMy 2nd!\n2nd!\n...\n.O.\nB3/S23!\nx = 3, y = 1\n3o!\nOr 12o$oo!\n#C End\nOO\n"]);
        assert_parts(&["! A ship\n2k@!\n! in dblife\n.O\n3h@!\n"]);
        assert_parts(&["!Name: Block\nOO\nOO\n!Found early.\n"]);
        assert_parts(&["@RULE Foo\n@TABLE\n0,1\nx = 1, y = 1, rule = Foo\nA!\n"]);
    }
}
