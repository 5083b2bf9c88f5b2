//! The gallery of a haul: its objects by kind and period, and then the soups that stand out.

use std::path::Path;

use life_core::search::{Haul, Sample, Settings, Symmetry, Tally};
use life_core::{Document, Origin, Rule, Snapshot};

use super::{Contents, Entry, Gallery, Kind, short};
use crate::report::finds::by_kind;
use crate::report::haul::{Vocabulary, counted, kind, shortened};
use crate::source::{RuleChange, Seed, Source, SourceFault};
use crate::{Error, Expect, Reader, cells_of_code, library};

/// A soup that was given as cells has its whole RLE for a seed.
const LONGEST_SEED: usize = 40;

pub(super) struct Soups {
    /// For each entry, its soup and a comment on that.
    samples: Vec<(Sample, String)>,
    /// `None` for soups that were given as cells.
    symmetry: Option<Symmetry>,
    /// It puts everything under the haul's rule.
    reader: Reader,
    /// The haul. It holds more than any soup or object, so saving one over it is refused.
    origin: Origin,
}

pub(super) fn gallery(haul: &Haul, name: &str, file: Option<&Path>, reader: &Reader) -> Result<Gallery, Error> {
    let settings = &haul.settings;
    let reader = file.map_or_else(|| reader.clone(), |file| reader.beside(file));
    let change = RuleChange { rule: Some(rule_of(settings, name, &reader)?), ..reader.change.clone() };
    let reader = Reader { change, nth: None, ..reader };
    let origin =
        Origin { name: name.to_owned(), path: file.map(Path::to_owned), is_partial: true, ..Origin::default() };
    let mut soups = Soups { samples: Vec::new(), symmetry: settings.symmetry, reader, origin };
    let (vocabulary, mut entries) = (Vocabulary::new(settings), Vec::new());
    for (code, tally) in by_kind(haul) {
        entries.extend(soups.add_object(code, tally, &vocabulary));
    }
    for lifespan in &haul.longest {
        let age = counted(lifespan.settled_at, "generation");
        entries.push(soups.add_soup(&lifespan.sample, "long-lived soup", &age, &format!("settled after {age}")));
    }
    for (&limit, tally) in &haul.unsettled {
        let fate = vocabulary.fate(limit);
        entries.extend(tally.samples.iter().map(|sample| soups.add_soup(sample, "unsettled soup", &fate, &fate)));
    }
    if entries.is_empty() {
        return Err(Error::new(name, SourceFault::EmptyHaul));
    }
    let searched = counted(haul.soups(), "soup");
    let title = format!("{}: {searched}, {}, {}", short(name), settings.symmetry_name(), settings.rule);
    Ok(Gallery { title, entries, first: 0, contents: Contents(Kind::Haul(soups)) })
}

/// Under any other rule, a soup would not leave what the haul says.
fn rule_of(settings: &Settings, name: &str, reader: &Reader) -> Result<Rule, Error> {
    let rule = match reader.change.rule.clone().or_else(|| settings.built_in_rule()) {
        Some(rule) => rule,
        None => reader.rule(&settings.rule)?,
    };
    let found = Settings::new(&rule, None, 0, 0);
    if found.rule != settings.rule || reader.change.wrap.is_some() {
        return Err(Error::new(name, SourceFault::HaulOfOtherRule(settings.rule.clone())));
    }
    if found.rule_checksum != settings.rule_checksum {
        return Err(Error::new(name, SourceFault::HaulOfOtherRuleFile(settings.rule.clone())));
    }
    Ok(rule)
}

impl Soups {
    pub(super) fn open(&self, index: usize) -> Result<Document, Error> {
        let (Sample { number, seed }, comment) = &self.samples[index];
        let mut soup = match self.symmetry {
            Some(symmetry) => self.reader.open(Source::Soup(Seed { text: seed.clone(), symmetry, rule: None }))?,
            None => self.reader.open_part(seed, &format!("soup {number}"), None, Expect::Rle)?,
        };
        soup.about.comments.push(comment.clone());
        soup.about.name.get_or_insert(soup.origin.name);
        soup.origin = Origin { warnings: soup.origin.warnings, ..self.origin.clone() };
        Ok(soup)
    }

    fn add_object(&mut self, code: &str, tally: &Tally, vocabulary: &Vocabulary) -> Option<Entry> {
        let (sample, name) = (tally.samples.first()?, vocabulary.name(code));
        let comment = format!("It leaves the {} {code}", vocabulary.label(code));
        self.samples.push((sample.clone(), comment));
        let picture = self.object(code, name);
        let description = match (&picture, name) {
            (None, _) => "The haul does not have its cells, so it can be seen only in its soup.",
            (Some(_), Some(_)) => code,
            (Some(_), None) => "",
        };
        Some(Entry {
            name: name.unwrap_or(code).to_owned(),
            kind: kind(code),
            count: Some(tally.count),
            credit: format!("first in soup {}", shortened(&sample.seed, LONGEST_SEED)),
            description: description.to_owned(),
            picture,
        })
    }

    /// The code of a growing or oversized object has no cells, but the library may have them.
    fn object(&self, code: &str, name: Option<&str>) -> Option<Document> {
        let rule = self.reader.change.rule.clone()?;
        let pattern = cells_of_code(code, Some(&rule)).or_else(|| Some(library::by_name(name?)?.pattern()))?;
        let mut object = Document::from(Snapshot { pattern, rule, ..Snapshot::default() });
        object.origin = self.origin.clone();
        object.about.name = Some(name.unwrap_or(code).to_owned());
        Some(object)
    }

    fn add_soup(&mut self, sample: &Sample, name: &str, kind: &str, fate: &str) -> Entry {
        self.samples.push((sample.clone(), format!("It {fate}")));
        Entry {
            name: name.to_owned(),
            kind: kind.to_owned(),
            credit: format!("soup {}", shortened(&sample.seed, LONGEST_SEED)),
            picture: self.open(self.samples.len() - 1).ok(),
            ..Entry::default()
        }
    }
}
