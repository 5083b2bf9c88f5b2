//! Reads a stream of RLEs as the soups of a search.

use std::io::BufRead;
use std::iter;

use life_core::search::{GivenSoup, GivenSoups};
use life_core::{Control, Document, Int, Options, Pattern, Resources, Rule, Snapshot, Universe};

use super::error::Error;
use crate::formats::rle;
use crate::source::{Part, Parts, STANDARD_INPUT};
use crate::text::Excerpt;
use crate::{Expect, Format, Reader};

/// The most memory for one soup's text and cells.
const SOUP_BYTES: u64 = 16 << 20;

/// RLEs one after another, and what gets the warnings about them, perhaps on another thread.
pub struct Input {
    /// The text.
    pub stream: Box<dyn BufRead + Send>,
    /// Gets each warning.
    pub warn: Box<dyn Fn(String) + Send>,
}

/// Waits for the first soup, and gives its rule, which the others must have, unless `rule` replaces them all.
pub(super) fn soups(
    input: Input,
    rule: Option<&Rule>,
    reader: &Reader,
    force: bool,
) -> Result<(Rule, GivenSoups<Error>), Error> {
    let mut soups = SoupReader {
        parts: Parts::new(input.stream, SOUP_BYTES),
        warn: input.warn,
        reader: Reader { memory: SOUP_BYTES, assumed_rule: rule.cloned(), ..reader.clone() },
        is_rule_given: rule.is_some(),
        force,
        count: 0,
        has_warned_of_joining: false,
    };
    let first = soups.read()?.ok_or(Error::NoSoups)?;
    let rule = soups.reader.assumed_rule.clone().unwrap_or_default();
    Ok((rule, Box::new(iter::once(Ok(first)).chain(iter::from_fn(move || soups.read().transpose())))))
}

struct SoupReader {
    parts: Parts<Box<dyn BufRead + Send>>,
    warn: Box<dyn Fn(String) + Send>,
    /// It assumes the rule of the search, once that is known.
    reader: Reader,
    is_rule_given: bool,
    force: bool,
    count: u64,
    has_warned_of_joining: bool,
}

impl SoupReader {
    fn read(&mut self) -> Result<Option<GivenSoup>, Error> {
        let Some(part) = self.parts.next() else { return Ok(None) };
        self.count += 1;
        let name = format!("{STANDARD_INPUT} #{}", self.count);
        let part = part.map_err(|error| crate::Error::new(&name, error))?;
        let document = self.parse(&part.text, &name)?;
        // Ctrl-C ends the program that writes the soups too, and at any byte.
        if part.is_cut_short {
            return Err(Error::CutShort(name));
        }
        self.warn_of_text(&part, &name);
        document.origin.warnings.into_iter().for_each(&self.warn);
        let soup = self.under_rule_of_search(&document.snapshot, &name)?;
        let rule = soup.rule.clone();
        let soup = at_even_generation(soup).and_then(in_corner).map_err(|error| crate::Error::new(&name, error))?;
        Ok(Some(GivenSoup { text: one_line(&soup, rule)?, pattern: soup }))
    }

    /// The first soup's rule stands in for one that is left out, but never for another whose file is missing.
    fn parse(&self, text: &str, name: &str) -> Result<Document, crate::Error> {
        let text = text.trim_start_matches('\u{feff}');
        let names_another = |own: &Rule| rle::missing_rule_name(text).is_some_and(|named| named != own.to_string());
        if !self.is_rule_given && self.reader.assumed_rule.as_ref().is_some_and(names_another) {
            return Reader { assumed_rule: None, ..self.reader.clone() }.parse_as(text, name, Expect::Rle);
        }
        self.reader.parse_as(text, name, Expect::Rle)
    }

    fn warn_of_text(&mut self, part: &Part, name: &str) {
        if !self.has_warned_of_joining && part.may_be_several() {
            self.has_warned_of_joining = true;
            (self.warn)(format!("{name}: several lines were read as one soup, since only '!' ends an RLE"));
        }
        if let Some(words) = part.words_below() {
            (self.warn)(format!("{STANDARD_INPUT}: skipped {} at the end, which is no RLE", Excerpt::of(words)));
        }
    }

    fn under_rule_of_search(&mut self, soup: &Snapshot, name: &str) -> Result<Snapshot, Error> {
        let own = soup.rule.base();
        let rule = self.reader.assumed_rule.get_or_insert_with(|| own.clone()).base();
        if !self.is_rule_given && own != rule {
            return Err(Error::OtherRule(name.to_owned(), own.into(), rule.into()));
        }
        let lacking = soup.losses_under(&rule).states;
        if !lacking.is_zero() {
            if !self.force {
                return Err(Error::StatesLacking(name.to_owned(), rule.into(), lacking));
            }
            (self.warn)(format!("{name}: cells in states that {rule} lacks were changed: {lacking}"));
        }
        Ok(soup.under(&rule))
    }
}

/// A search starts every soup at generation 0, which is the same as any other unless the background flashes.
fn at_even_generation(soup: Snapshot) -> Result<Snapshot, life_core::Error> {
    let is_as_at_start = |generation: &Int| soup.rule.at_generation(generation) == soup.rule.at_generation(&0.into());
    if soup.generation.is_zero() || is_as_at_start(&soup.generation) {
        return Ok(soup);
    }
    let resources = Resources::new(Options { threads: 1, memory: SOUP_BYTES, ..Options::default() });
    let mut universe = Universe::new(soup, &resources);
    universe.advance(&1.into(), &Control::default())?;
    Ok(universe.snapshot())
}

/// The cells where an RLE without a header puts them. Triangles go a row lower if they would else turn over.
fn in_corner(Snapshot { pattern, rule, .. }: Snapshot) -> Result<Pattern, life_core::Error> {
    let Some(bounds) = pattern.bounds().filter(|it| !it.left.is_zero() || !it.top.is_zero()) else {
        return Ok(pattern);
    };
    let would_turn_over = rule.is_triangular() && (&bounds.left + &bounds.top).is_odd();
    pattern.translated(&-&bounds.left, &(-&bounds.top - Int::from(u64::from(would_turn_over))), SOUP_BYTES)
}

/// An RLE of one line and without a header, which `life` takes in place of a file's name.
fn one_line(pattern: &Pattern, rule: Rule) -> Result<String, crate::Error> {
    let mut rle = Vec::new();
    let mut document = Document::from(pattern.clone());
    if rule.states() > 2 {
        document.snapshot.rule = rule;
    }
    crate::write(&mut rle, STANDARD_INPUT, &document, Format::Rle.into())?;
    let empty_row = pattern.bounds().filter(|bounds| !bounds.top.is_zero()).map(|_| "$");
    let rle = String::from_utf8_lossy(&rle);
    let mut line: String =
        empty_row.into_iter().chain(rle.lines().skip_while(|it| it.starts_with('#')).skip(1)).collect();
    // A rule file may follow the cells.
    line.truncate(line.find('!').map_or(line.len(), |end| end + 1));
    Ok(line)
}
