//! Cuts a stream into the texts of its patterns, without reading further than it must.

use std::io::{self, BufRead, Read};

use super::splitter::{self, Splitter};
use crate::formats::rle;
use crate::text;

/// The patterns of a stream of UTF-8, in any formats. An error is the last item.
pub struct Parts<R> {
    /// `None` once it has ended.
    input: Option<R>,
    most_bytes: u64,
    text: String,
    splitter: Splitter,
}

/// The text of one pattern.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Part {
    /// With the comments above it, and any rule file below it.
    pub text: String,
    /// Whether the stream ended here, before a pattern or before the `!` of an RLE.
    pub is_cut_short: bool,
    /// Where the text begins that follows the last pattern of the stream.
    below: Option<usize>,
}

impl Part {
    /// The first line below the last pattern of the stream that is no comment.
    pub fn words_below(&self) -> Option<&str> {
        text::filled_lines(&self.text[self.below?..]).find(|line| !line.starts_with('#'))
    }

    /// Whether there is no header and cells on several lines, which may be RLEs that lack their `!`.
    pub fn may_be_several(&self) -> bool {
        let lines = || text::filled_lines(&self.text);
        let is_unclosed = |line: &str| !line.ends_with('!') && splitter::is_runs(line);
        lines().any(is_unclosed) && !lines().any(|line| rle::Header::parse(line).is_some())
    }
}

impl<R: BufRead> Parts<R> {
    /// A part of more than `most_bytes` is an error.
    pub fn new(input: R, most_bytes: u64) -> Self {
        Self { input: Some(input), most_bytes, text: String::new(), splitter: Splitter::default() }
    }

    /// Whether another pattern has begun below the part that was given last.
    pub(super) fn has_more(&self) -> bool {
        self.input.is_some()
    }

    fn read_part(&mut self) -> io::Result<Option<Part>> {
        let mut line = Vec::new();
        while let Some(input) = &mut self.input {
            if let Some(range) = self.splitter.next_closed_part(&self.text) {
                return Ok(Some(Part { text: self.text[range].to_owned(), ..Part::default() }));
            }
            self.splitter.drain(&mut self.text);
            let room = self.most_bytes.saturating_sub(self.text.len() as u64);
            line.clear();
            if input.take(room.saturating_add(1)).read_until(b'\n', &mut line)? == 0 {
                self.input = None;
                let (is_cut_short, below) = (self.splitter.is_unfinished(), self.splitter.text_below());
                let last = Part { text: std::mem::take(&mut self.text), is_cut_short, below };
                return Ok(Some(last).filter(|last| !last.text.is_empty()));
            }
            if line.len() as u64 > room {
                return Err(io::Error::other("this pattern does not fit in the memory limit"));
            }
            self.text += &String::from_utf8_lossy(&line);
        }
        Ok(None)
    }
}

impl<R: BufRead> Iterator for Parts<R> {
    type Item = io::Result<Part>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_part().inspect_err(|_| self.input = None).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_is_read_lazily_and_an_endless_line_is_an_error() {
        let endless = io::BufReader::new("3o!\n2o!\n".as_bytes().chain(io::repeat(b'o')));
        let mut parts = Parts::new(endless, 1000);
        assert_eq!(parts.next().unwrap().unwrap().text, "3o!\n");
        assert!(parts.any(|part| part.is_err()));
        assert!(parts.next().is_none());
    }

    #[test]
    fn the_last_part_says_how_the_stream_ended() {
        let last = |text: &str| Parts::new(text.as_bytes(), 1000).last().unwrap().unwrap();
        assert!(last("3o!\n2o$2").is_cut_short && !last("3o!\n2o$2o!").is_cut_short);
        assert_eq!(last("3o!\n2o!\n#C Note\nx = 3\n").words_below(), Some("x = 3"));
    }
}
