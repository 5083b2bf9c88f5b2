//! Makes soups: from a seed as Catagolue does, or at random.

use std::hash::{BuildHasher, RandomState};

use life_core::search::{Symmetry, random_root};
use life_core::{Bounds, Document, Int, Pattern, Rule, Snapshot};
use percent_encoding::percent_decode_str;

use super::{DEFAULT_SIDE, SourceFault};
use crate::{Error, Reader};

/// A soup as Catagolue names it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Seed {
    /// What is hashed.
    pub text: String,
    /// How the hash becomes cells.
    pub symmetry: Symmetry,
    /// The spelling of the rule, if an address gave one.
    pub rule: Option<String>,
}

impl Seed {
    /// Reads a bare seed, or a soup's address on Catagolue, which ends in `/hashsoup/SYMMETRY/SEED/RULE`.
    ///
    /// # Errors
    /// If an address is incomplete, or has another symmetry than the one given.
    pub fn parse(text: &str, symmetry: Option<Symmetry>) -> Result<Self, Error> {
        let path = text.trim().strip_prefix("hashsoup/").or_else(|| Some(text.trim().split_once("/hashsoup/")?.1));
        if path.is_none() && !text.contains("://") {
            return Ok(Self { text: text.to_owned(), symmetry: symmetry.unwrap_or_default(), rule: None });
        }
        let seed = path.and_then(Self::from_path).ok_or_else(|| Error::new(text, SourceFault::BadAddress))?;
        if symmetry.is_some_and(|given| given != seed.symmetry) {
            return Err(Error::new(text, SourceFault::OtherSymmetry(seed.symmetry.to_string())));
        }
        Ok(seed)
    }

    /// Reads `SYMMETRY/SEED/RULE`. Catagolue does without the rule.
    fn from_path(path: &str) -> Option<Self> {
        let path = path.split(['?', '#']).next()?.trim_end_matches('/');
        let mut parts = path.splitn(3, '/').map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned());
        Some(Self { symmetry: parts.next()?.parse().ok()?, text: parts.next()?, rule: parts.next() })
    }

    /// A random root, so that the [next](Self::next) seed is the first of a new search.
    pub fn before_random() -> Self {
        Self { text: random_root(), ..Self::default() }
    }

    /// The seed after this one in its search, whose number is one more. One without a number is taken for a root.
    #[must_use]
    pub fn next(&self) -> Self {
        let digits = &self.text[self.text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        // A search writes no zeros before a number, so those belong to the root.
        let number = &digits[digits.find(|c| c != '0').unwrap_or(digits.len().saturating_sub(1))..];
        let root = &self.text[..self.text.len() - number.len()];
        let next = Int::parse_count(number).map_or_else(|_| Int::default(), |number| number + 1);
        Self { text: format!("{root}{next}"), ..self.clone() }
    }

    pub(super) fn open(&self, reader: &Reader) -> Result<Document, Error> {
        let Self { text, symmetry, .. } = self;
        let rule = match (&reader.change.rule, &self.rule) {
            (Some(given), _) => given.with_grid(None),
            (None, Some(spelling)) => reader.rule(spelling)?,
            (None, None) => Rule::LIFE,
        };
        let shown = text.escape_debug();
        let name = format!("soup {shown}");
        let pattern = Pattern::from_iter(symmetry.soup(text, &rule));
        let mut document = Document::from(Snapshot { pattern, rule, ..Snapshot::default() }).called(&name);
        document.about.name = Some(name);
        document.about.comments.push(format!("The {symmetry} soup of the seed {shown}"));
        document.origin.warnings.extend(symmetry_warning(*symmetry, &document.snapshot.rule));
        reader.change.apply(reader.alone(document)?, reader.memory)
    }
}

pub(super) fn random(side: Option<u64>, seed: Option<u64>, reader: &Reader) -> Result<Document, Error> {
    let square = Bounds::square(side.unwrap_or(DEFAULT_SIDE));
    let area = match reader.change.rule.as_ref().and_then(Rule::grid) {
        Some(grid) if side.is_none() => grid.bounds(&square),
        _ => square,
    };
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let pattern = Pattern::random(&area, seed, reader.memory).map_err(|error| Error::new("soup", error))?;
    let mut document = Document::from(pattern).called("soup");
    document.about.comments.push(format!("A random {}x{} soup, from the seed {seed}.", area.width(), area.height()));
    Ok(document)
}

/// What to say if the rule lacks the symmetry.
pub fn symmetry_warning(symmetry: Symmetry, rule: &Rule) -> Option<String> {
    (!symmetry.is_kept_by(rule)).then(|| format!("{rule} lacks the symmetry {symmetry}, so a soup loses it as it runs"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_seed_has_the_next_number() {
        let next = |text: &str| Seed { text: text.to_owned(), ..Seed::default() }.next().text;
        assert_eq!(
            ["k_a", "k_a0", "k_a99", "k_a0099", "k_a00", ""].map(next),
            ["k_a0", "k_a1", "k_a100", "k_a00100", "k_a01", "0"]
        );
    }

    #[test]
    fn an_address_gives_the_symmetry_the_seed_and_the_rule() {
        let symmetry = "D2_+1".parse().unwrap();
        let seed = Seed { text: "k a7".to_owned(), symmetry, rule: Some("b36s23".to_owned()) };
        for start in ["https://example.org/", "example.org/", "/", ""] {
            for end in ["D2_+1/k%20a7/b36s23", "D2_%2B1/k%20a7/b36s23/?x=1"] {
                assert_eq!(Seed::parse(&format!("{start}hashsoup/{end}"), None).unwrap(), seed);
            }
        }
        assert_eq!(Seed::parse("a/b", Some(symmetry)).unwrap(), Seed { text: "a/b".to_owned(), symmetry, rule: None });
        for bad in ["/hashsoup/C1", "/hashsoup/C7/k/b3s23", "https://example.org/object/xs4_33/b3s23"] {
            assert!(Seed::parse(bad, None).is_err(), "{bad}");
        }
        assert!(Seed::parse("/hashsoup/C1/k/b3s23", Some(symmetry)).is_err());
    }
}
