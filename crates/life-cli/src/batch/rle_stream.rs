//! Cuts a stream into the texts of its RLEs, without reading further than it must.
//!
//! An RLE's text is the lines before it, such as comments, its header if it has one, its cells up to the `!`, and a
//! rule file if one follows.

use std::io::{self, BufRead, Read};
use std::mem;

pub struct RleStream<R> {
    reader: R,
    /// The most bytes in one text. A longer one is an error, which ends the stream.
    max_bytes: u64,
    /// A line that was read, and belongs to the next text.
    held_line: Vec<u8>,
    words_below: Vec<u8>,
    is_cut_short: bool,
    is_at_start: bool,
    has_failed: bool,
}

/// How much of an RLE has been read.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    BeforeCells,
    /// Below a header, or a first line of cells.
    InCells,
    AfterCells,
    InRuleFile,
}

enum Line {
    Blank,
    Comment,
    Header,
    RuleFileStart,
    Other,
}

impl Line {
    fn of(text: &[u8]) -> Self {
        match text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii() {
            [] => Self::Blank,
            [b'#', ..] => Self::Comment,
            [b'x' | b'X', rest @ ..] if rest.trim_ascii_start().starts_with(b"=") => Self::Header,
            text if text.starts_with(b"@RULE") => Self::RuleFileStart,
            _ => Self::Other,
        }
    }
}

impl<R: BufRead> RleStream<R> {
    pub fn new(reader: R, max_bytes: u64) -> Self {
        Self {
            reader,
            max_bytes,
            held_line: Vec::new(),
            words_below: Vec::new(),
            is_cut_short: false,
            is_at_start: true,
            has_failed: false,
        }
    }

    /// What stood below the last RLE, once the stream has ended.
    pub fn words_below(&self) -> &[u8] {
        &self.words_below
    }

    /// Whether the stream ended in the last text that it gave, before the `!`.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Whether at least two RLEs are left.
    pub fn has_two(&mut self) -> io::Result<bool> {
        let is_rle = |text: Option<(Vec<u8>, Stage)>| text.is_some_and(|(_, stage)| stage != Stage::BeforeCells);
        Ok(is_rle(self.read_text()?) && is_rle(self.read_text()?))
    }

    /// The next text and how far it got, unless the stream has ended.
    fn read_text(&mut self) -> io::Result<Option<(Vec<u8>, Stage)>> {
        let mut text = Vec::new();
        let mut stage = Stage::BeforeCells;
        loop {
            let mut line = self.read_line(self.max_bytes.saturating_sub(text.len() as u64))?;
            if line.is_empty() {
                self.is_cut_short = matches!(stage, Stage::BeforeCells | Stage::InCells);
                return Ok((!text.is_empty()).then_some((text, stage)));
            }
            stage = match (stage, Line::of(&line)) {
                (Stage::BeforeCells, Line::Header) => Stage::InCells,
                (Stage::BeforeCells, Line::Other) if ends_bare_rle(&line) => self.end_cells(&mut line),
                (Stage::BeforeCells, Line::Other) if is_cells(&line) && line.contains(&b'$') => Stage::InCells,
                (Stage::InCells, Line::Other) if line.contains(&b'!') => self.end_cells(&mut line),
                (Stage::AfterCells, Line::RuleFileStart) => Stage::InRuleFile,
                (Stage::AfterCells, Line::Comment | Line::Other) | (_, Line::Header) => {
                    self.held_line = line;
                    return Ok(Some((text, stage)));
                }
                _ => stage,
            };
            text.extend(line);
        }
    }

    /// Cuts off the line after its `!`, if another RLE follows there.
    fn end_cells(&mut self, line: &mut Vec<u8>) -> Stage {
        let end = before_end_mark(line).map_or(line.len(), |cells| cells.len() + 1);
        if before_end_mark(&line[end..]).is_some_and(is_cells) {
            self.held_line = line.split_off(end);
        }
        Stage::AfterCells
    }

    /// Empty at the end of the stream.
    fn read_line(&mut self, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut line = mem::take(&mut self.held_line);
        if line.is_empty() {
            self.reader.by_ref().take(max_bytes.saturating_add(1)).read_until(b'\n', &mut line)?;
        }
        if line.len() as u64 > max_bytes {
            return Err(io::Error::other("this RLE does not fit in the memory limit"));
        }
        Ok(line)
    }
}

/// Whether the line is the last of an RLE that has no header. A damaged one counts, so that it gets its error.
fn ends_bare_rle(line: &[u8]) -> bool {
    before_end_mark(line).is_some_and(|cells| is_cells(cells) || is_damaged_cells(cells))
}

fn before_end_mark(line: &[u8]) -> Option<&[u8]> {
    line.iter().position(|&byte| byte == b'!').map(|end| &line[..end])
}

fn is_cells(text: &[u8]) -> bool {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii();
    !text.is_empty() && text.iter().all(|byte| b"boBO$0123456789 ".contains(byte))
}

/// One word with a count or the end of a row in it.
fn is_damaged_cells(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    !text.iter().any(u8::is_ascii_whitespace) && text.iter().any(|&byte| byte == b'$' || byte.is_ascii_digit())
}

/// Whether a text has no header and cells on several lines, and so may be RLEs that lack their `!`.
pub fn may_be_several(text: &[u8]) -> bool {
    let lines = || text.split(|&byte| byte == b'\n');
    !lines().any(|line| matches!(Line::of(line), Line::Header)) && lines().any(is_cells)
}

fn has_cells(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').any(|line| is_cells(line) || line.contains(&b'$') && is_damaged_cells(line))
}

impl<R: BufRead> Iterator for RleStream<R> {
    type Item = io::Result<Vec<u8>>;

    /// Words after the last RLE are dropped, as they are after the only one in a file.
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let is_first = mem::replace(&mut self.is_at_start, false);
        match self.read_text() {
            Ok(Some((text, Stage::BeforeCells))) if !is_first && !has_cells(&text) => {
                self.words_below = text;
                None
            }
            Ok(text) => text.map(|(text, _)| Ok(text)),
            Err(error) => {
                self.has_failed = true;
                Some(Err(error))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(stream: &str) -> Vec<String> {
        RleStream::new(stream.as_bytes(), 1000).map(|text| String::from_utf8(text.unwrap()).unwrap()).collect()
    }

    #[test]
    fn each_rle_keeps_the_comments_above_it_and_the_rule_file_below() {
        let parts = [
            "#N Wow!\r\nx = 3, y = 1\r\n#C Really!\r\n3o!\r\n\r\n",
            "Look at this!\nX=1,y=1,rule=Foo\nA!\n@RULE Foo\n# Nice!\n@TABLE\n",
            "x = 2, y = 1\n2o\n",
            "x = 2, y = 2\n2o$\n2o!\n",
            "bo$2bo$\n3o!\n",
        ];
        assert_eq!(texts(&(parts.concat() + "That is all.\n")), parts);
    }

    #[test]
    fn a_damaged_or_unfinished_rle_keeps_its_place() {
        let parts = ["3o!\n", "2o$2q!\n", "Wow!\n2o$2o!\n", "bo$2bo$3o\n"];
        assert_eq!(texts(&parts.concat()), parts);
    }

    #[test]
    fn an_rle_without_a_header_ends_at_its_mark_whatever_follows_on_the_line() {
        let parts = ["3o! blinker\n", "2o$2o!", " 2o$o!\n", "BO$2BO$3O!\n", "OOO!\n", "2o$ 2o\n!\n", "bo$2b?\n"];
        assert_eq!(texts(&parts.concat()), parts);
    }

    #[test]
    fn another_format_is_one_text() {
        let plaintext = "!Name: Block!\n!\nOO\nOO\n";
        assert_eq!(texts(plaintext), [plaintext]);
        assert!(!RleStream::new(plaintext.as_bytes(), 1000).has_two().unwrap());
    }

    #[test]
    fn an_endless_stream_is_read_lazily_and_an_endless_line_is_an_error() {
        let endless = io::BufReader::new("3o!\n2o!\n".as_bytes().chain(io::repeat(b'o')));
        let mut stream = RleStream::new(endless, 1000);
        assert_eq!(stream.next().unwrap().unwrap(), b"3o!\n");
        assert!(stream.any(|text| text.is_err()));
        assert!(stream.next().is_none());
    }
}
