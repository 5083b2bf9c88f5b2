//! What two hauls must have in common to be merged.

use crate::Rule;
use crate::analysis::Isometry;
use crate::search::symmetry::Symmetry;

/// All that decides what becomes of a seed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    /// The rule, as it prints.
    pub rule: String,
    /// The CRC-32 of the words of its file, if it has one. Two rule files may have the same name.
    pub rule_checksum: Option<u32>,
    /// `None` for soups that were given as cells.
    pub symmetry: Option<Symmetry>,
    /// The limit on each soup's generations.
    pub generations: u64,
    /// The limit on each soup's population.
    pub population: u64,
    /// Whether objects count only by period or population, as in a haul of format version 1 under a rule that is not
    /// Life-like.
    pub lumps_kinds: bool,
    /// Whether an object may have an odd period although the background flashes, as in a haul of format version 1.
    pub ignores_background: bool,
    /// Whether objects are told apart more finely than format versions 1 and 2 had it. In those, neighbors under Larger
    /// than Life are one object if they could interact, and all turns and flips of an object are one kind under any
    /// rule that is not Life-like. It is false where that makes no difference.
    pub has_fine_kinds: bool,
}

impl Settings {
    /// In place of the name of a symmetry, for soups that were given as cells. The word is apgsearch's.
    pub const STDIN: &str = "stdin";

    /// The settings of a new search.
    pub fn new(rule: &Rule, symmetry: Option<Symmetry>, generations: u64, population: u64) -> Self {
        let words = rule.rule_file().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let rule_checksum = words.map(|words| crc32fast::hash(words.as_bytes()));
        Self {
            rule: rule.to_string(),
            rule_checksum,
            symmetry,
            generations,
            population,
            lumps_kinds: false,
            ignores_background: false,
            has_fine_kinds: Self::needs_fine_kinds(rule),
        }
    }

    pub(in crate::search) fn needs_fine_kinds(rule: &Rule) -> bool {
        rule.states() > 2 || rule.is_larger_than_life() || !has_all_symmetries(rule)
    }

    /// The rule, unless it needs a file.
    pub fn built_in_rule(&self) -> Option<Rule> {
        self.rule.parse().ok().filter(|_| self.rule_checksum.is_none())
    }

    /// The name of the symmetry, or [`Settings::STDIN`].
    pub fn symmetry_name(&self) -> String {
        self.symmetry.map_or_else(|| Self::STDIN.to_owned(), |symmetry| symmetry.to_string())
    }

    /// The first way in which the two differ, in words.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        if self.rule == other.rule && self.rule_checksum != other.rule_checksum {
            return Some(format!("their files of the rule {} differ", self.rule));
        }
        let codes = |settings: &Self| match settings {
            Self { lumps_kinds: true, .. } => "by size alone".to_owned(),
            Self { has_fine_kinds: true, .. } => "by apgcode".to_owned(),
            _ => "by shape".to_owned(),
        };
        let periods = |settings: &Self| {
            if settings.ignores_background { "without" } else { "with" }.to_owned() + " the background"
        };
        let pairs = [
            ("rules", [self, other].map(|settings| settings.rule.clone())),
            ("ways to tell objects apart", [self, other].map(codes)),
            ("ways to count periods", [self, other].map(periods)),
            ("symmetries", [self, other].map(Self::symmetry_name)),
            ("limits on generations", [self, other].map(|settings| settings.generations.to_string())),
            ("limits on population", [self, other].map(|settings| settings.population.to_string())),
        ];
        let (setting, [own, theirs]) = pairs.into_iter().find(|(_, [own, theirs])| own != theirs)?;
        Some(format!("their {setting} differ: {own} and {theirs}"))
    }
}

/// Whether the rule has all the turns and flips that format versions 1 and 2 took it to have.
pub(super) fn has_all_symmetries(rule: &Rule) -> bool {
    rule.is_life_like() || Isometry::symmetries_of(rule) == Isometry::of_rule(rule)
}
