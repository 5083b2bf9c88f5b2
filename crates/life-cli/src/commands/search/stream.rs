//! The soups on standard input. A thread reads them, so that a stalled input holds up no stop.

use std::io::{self, BufReader, IsTerminal, Stdin};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use life_core::{Cell, Document, Pattern, Rule};
use life_io::source::Parts;
use life_io::{Expect, Format, Reader};

use super::haul::Sample;
use super::wording::shortened;
use crate::output;

pub const NAME: &str = "standard input";
/// How many soups are read ahead of the search.
const READ_AHEAD: usize = 4096;
/// The longest that a worker waits for input before it looks whether to stop.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// The most memory for one soup's text and cells.
const SOUP_BYTES: u64 = 16 << 20;

/// Gives each soup as an RLE of one line, without a header, which `life` takes in place of a file's name.
pub struct Stream {
    rule: Rule,
    root: String,
    /// What has been received, and comes before the rest.
    held: Option<Result<String>>,
    rest: Receiver<Result<String>>,
}

impl Stream {
    /// Waits for the first soup. The others must have its rule, unless `given_rule` replaces them all.
    pub fn open(given_rule: Option<Rule>, mut reader: Reader) -> Result<Self> {
        reader.assumed_rule = given_rule.clone();
        reader.memory = SOUP_BYTES;
        if io::stdin().is_terminal() {
            output::notice("note", "reading soups from the terminal; end with Ctrl-D");
        }
        let texts = Parts::new(BufReader::new(io::stdin()), SOUP_BYTES);
        let mut input = Input { texts, reader, given_rule, count: 0, has_warned_of_joining: false };
        let (first, rule) = input.read()?.with_context(|| format!("{NAME} has no soups; expected RLEs"))?;
        let first = Sample::new(0, first);
        let (sender, rest) = mpsc::sync_channel(READ_AHEAD);
        let first_rule = rule.clone();
        thread::Builder::new().spawn(move || {
            if let Err(error) = input.send_all(first_rule, &sender) {
                // Nobody listens once the search has stopped.
                _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { rule, root: format!("stdin_{:08x}_", first.checksum()), held: Some(Ok(first.seed)), rest })
    }

    pub fn rule(&self) -> Rule {
        self.rule.clone()
    }

    /// Made from the first soup, so that the same input gets the same root and other inputs get others.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// Up to `most` soups that have come, or come in a moment. `None` at the end. An error waits for the soups before it.
    pub fn take_ready(&mut self, most: u64) -> Result<Option<Vec<String>>> {
        let first = match self.held.take().map_or_else(|| self.rest.recv_timeout(LONGEST_WAIT), Ok) {
            Ok(soup) => soup?,
            Err(RecvTimeoutError::Timeout) => return Ok(Some(Vec::new())),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
        };
        let mut soups = vec![first];
        for soup in self.rest.try_iter().take(most as usize - 1) {
            match soup {
                Ok(soup) => soups.push(soup),
                error => self.held = Some(error),
            }
        }
        Ok(Some(soups))
    }
}

/// Waits for each soup. An error is the last item.
impl Iterator for Stream {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.held.take().or_else(|| self.rest.recv().ok())
    }
}

struct Input {
    texts: Parts<BufReader<Stdin>>,
    reader: Reader,
    given_rule: Option<Rule>,
    /// How many RLEs have been read.
    count: u64,
    has_warned_of_joining: bool,
}

impl Input {
    fn name_of_last(&self) -> String {
        format!("{NAME} #{}", self.count)
    }

    /// The next soup, and its rule without any overlay.
    fn read(&mut self) -> Result<Option<(String, Rule)>> {
        let Some(part) = self.texts.next() else { return Ok(None) };
        self.count += 1;
        let name = self.name_of_last();
        let part = part.context(name.clone())?;
        let loaded = self.reader.read(part.text.as_bytes(), &name, Expect::Rle)?;
        // Ctrl-C ends the program that writes the soups too, and at any byte.
        ensure!(!part.is_cut_short, "{name} is cut short; an RLE ends with '!'");
        if !self.has_warned_of_joining && part.may_be_several() {
            self.has_warned_of_joining = true;
            output::warn(format_args!("{name}: several lines were read as one soup, since only '!' ends an RLE"));
        }
        loaded.origin.warnings.iter().for_each(output::warn);
        if let Some(line) = part.words_below() {
            output::warn(format_args!("{NAME}: skipped '{}' at the end, which is no RLE", shortened(line, 20)));
        }
        let soup = loaded.snapshot;
        let rule = self.given_rule.as_ref().unwrap_or(&soup.rule).base();
        let changed = soup.losses_under(&rule).states;
        if !changed.is_zero() {
            output::warn(format_args!("{name}: cells in states that {rule} lacks were given state 1: {changed}"));
        }
        Ok(Some((one_line(rule.convert_states(&soup.rule, &soup.pattern))?, rule)))
    }

    fn send_all(&mut self, first_rule: Rule, sender: &SyncSender<Result<String>>) -> Result<()> {
        self.reader.assumed_rule = Some(first_rule.clone());
        while let Some((soup, rule)) = self.read()? {
            if rule != first_rule {
                bail!("{} has the rule {rule}, and the first {first_rule}; choose with --rule", self.name_of_last());
            }
            sender.send(Ok(soup))?;
        }
        Ok(())
    }
}

fn one_line(pattern: Pattern) -> Result<String> {
    let mut rle = Vec::new();
    life_io::write(&mut rle, NAME, &Document::from(pattern), Format::Rle.into())?;
    Ok(String::from_utf8(rle)?.lines().filter(|line| !line.starts_with(['#', 'x'])).collect())
}

/// The live cells of a soup that a stream has given.
pub fn cells(soup: &str) -> Result<Vec<Cell>> {
    Ok(life_io::Reader::new(SOUP_BYTES).parse(soup, NAME)?.snapshot.pattern.cells()?.collect())
}
