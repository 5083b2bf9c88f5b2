//! One pattern of the library, with what is known about it.

use life_core::{Document, Pattern, Rule};

use super::Behavior;
use crate::Reader;

pub(super) const MIT_GROUP: &str = "Bill Gosper's group at MIT";

/// Ample for any entry.
const MEMORY: u64 = 64 << 20;

/// A pattern of the library.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// Its usual name.
    pub name: &'static str,
    /// Who found it, if that is known.
    pub discoverer: Option<&'static str>,
    /// When it was found, if that is known.
    pub year: Option<u16>,
    /// One line on why it is of interest.
    pub description: &'static str,
    /// The canonical apgcode of a still life, oscillator or spaceship.
    pub apgcode: Option<&'static str>,
    pub(super) behavior: Behavior,
    /// The code under which a soup search counts a gun or puffer.
    pub(super) growth_code: Option<&'static str>,
    aliases: &'static [&'static str],
    rule: &'static str,
    /// RLE without a header, or an apgcode.
    cells: &'static str,
}

impl Entry {
    pub(super) const fn new(name: &'static str, behavior: Behavior, description: &'static str) -> Self {
        Self {
            name,
            behavior,
            discoverer: None,
            year: None,
            description,
            apgcode: None,
            growth_code: None,
            aliases: &[],
            rule: "Life",
            cells: "!",
        }
    }

    pub(super) const fn by(self, discoverer: &'static str) -> Self {
        Self { discoverer: Some(discoverer), ..self }
    }

    pub(super) const fn of(self, year: u16) -> Self {
        Self { year: Some(year), ..self }
    }

    pub(super) const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(super) const fn under(self, rule: &'static str) -> Self {
        Self { rule, ..self }
    }

    /// Gives the cells too, unless [`rle`](Self::rle) follows with a more familiar phase or heading.
    pub(super) const fn code(self, apgcode: &'static str) -> Self {
        Self { apgcode: Some(apgcode), cells: apgcode, ..self }
    }

    pub(super) const fn counted_as(self, growth_code: &'static str) -> Self {
        Self { growth_code: Some(growth_code), ..self }
    }

    pub(super) const fn rle(self, cells: &'static str) -> Self {
        Self { cells, ..self }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    /// `still life`, `oscillator`, `spaceship`, `gun`, `puffer` or `methuselah`.
    pub fn kind(&self) -> &'static str {
        self.behavior.kind()
    }

    /// What it does, such as `spaceship, period 4, c/4 diagonal` or `methuselah, lifespan 5206`.
    pub fn behavior(&self) -> String {
        self.behavior.to_string()
    }

    /// The discoverer and year in words, such as `Bill Gosper, 1970` or `discoverer unknown`.
    pub fn credit(&self) -> String {
        let year = self.year.map(|year| format!(", {year}")).unwrap_or_default();
        format!("{}{year}", self.discoverer.unwrap_or("discoverer unknown"))
    }

    /// The rule under which it behaves so.
    pub fn rule(&self) -> Rule {
        self.rule.parse().expect("every entry is tested")
    }

    /// The cells, centered on the origin.
    pub fn pattern(&self) -> Pattern {
        let reader = Reader { assumed_rule: Some(self.rule()), ..Reader::new(MEMORY) };
        let pattern = reader.parse(self.cells, self.name).expect("every entry is tested").snapshot.pattern;
        let bounds = pattern.bounds().expect("no entry is empty");
        let (dx, dy) = (-&bounds.left - (bounds.width() >> 1), -&bounds.bottom - (bounds.height() >> 1));
        pattern.translated(&dx, &dy, u64::MAX).expect("every entry is small")
    }

    /// The pattern with its name, credit and description, as a file would hold them.
    pub fn document(&self) -> Document {
        let mut document = Document::from(self.pattern());
        document.snapshot.rule = self.rule();
        document.about.name = Some(self.name.into());
        document.about.author = self.discoverer.map(|_| self.credit());
        document.about.comments = vec![self.description.into()];
        document.called(self.name)
    }
}
