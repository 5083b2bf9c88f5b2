//! The soup that `--soup` names.

use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use life_core::search::Symmetry;
use life_core::{Document, Int, Pattern, Rule};

use super::Loader;

/// A soup as Catagolue names it.
#[derive(Debug, Clone, PartialEq)]
pub struct Seed {
    pub text: String,
    pub symmetry: Symmetry,
}

impl Seed {
    /// A random root, so that the [next](Self::next) seed is the first of a new search.
    pub fn before_random() -> Self {
        Self { text: random_root(), symmetry: Symmetry::default() }
    }

    /// The seed after this one in its search, whose number is one more. One without a number is taken for a root.
    pub fn next(&self) -> Self {
        let digits = &self.text[self.text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        // A search writes no zeros before a number, so those belong to the root.
        let number = &digits[digits.find(|c| c != '0').unwrap_or(digits.len().saturating_sub(1))..];
        let root = &self.text[..self.text.len() - number.len()];
        let next = Int::parse_count(number).map_or_else(|_| Int::default(), |number| number + 1);
        Self { text: format!("{root}{next}"), symmetry: self.symmetry }
    }

    /// The soup, under the rule that the flags give. It prints no warnings.
    pub fn open(&self, loader: &Loader) -> Result<Document> {
        let Self { text, symmetry } = self;
        let shown = text.escape_debug();
        let cells = symmetry.soup(text, loader.rule.as_ref().unwrap_or(&Rule::LIFE));
        let mut document = Document::from(Pattern::from_iter(cells));
        document.about.name = Some(format!("soup {shown}"));
        document.about.comments.push(format!("The {symmetry} soup of the seed {shown}"));
        let mut source = loader.under_rule(document.called(&format!("soup {shown}")))?;
        source.origin.warnings.extend(symmetry_warning(*symmetry, &source.snapshot.rule));
        Ok(source)
    }
}

/// What to say if the rule lacks the symmetry.
pub fn symmetry_warning(symmetry: Symmetry, rule: &Rule) -> Option<String> {
    (!symmetry.is_kept_by(rule)).then(|| format!("{rule} lacks the symmetry {symmetry}, so a soup loses it as it runs"))
}

/// Twelve letters, so that it is plain where a seed's number starts. None can be taken for a digit.
pub fn random_root() -> String {
    const LETTERS: &[u8] = b"abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ";
    let random = RandomState::new();
    (0..12).map(|place| char::from(LETTERS[(random.hash_one(place) % LETTERS.len() as u64) as usize])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_seed_has_the_next_number() {
        let next = |text: &str| Seed { text: text.to_owned(), symmetry: Symmetry::default() }.next().text;
        assert_eq!(
            ["k_a", "k_a0", "k_a99", "k_a0099", "k_a00", ""].map(next),
            ["k_a0", "k_a1", "k_a100", "k_a00100", "k_a01", "0"]
        );
    }
}
