//! What a format has no place for, and what Golly would not get from it.

use life_core::{About, Bounds, Document, Int, Overlay, Rule, Snapshot};

use crate::formats::grid;
use crate::{Format, limits};

/// A part of a document that a format cannot hold. It displays as a noun: `the generation`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Loss {
    /// Any rule but Conway's on the plane, with its states.
    #[error("the rule {0}")]
    Rule(Box<Rule>),
    /// The cells of History or Super that kill their neighbors.
    #[error("boundary cells (state 6)")]
    Boundary,
    /// The other marks of History or Super.
    #[error("the marks of {0}")]
    Marks(Overlay),
    /// A generation other than 0.
    #[error("the generation")]
    Generation,
    /// Where the pattern lies.
    #[error("the position")]
    Position,
    /// The name, author and comments.
    #[error("the name and comments")]
    Notes,
}

impl Loss {
    pub(super) fn all(document: &Document, format: Format) -> Vec<Self> {
        if !format.holds_only_cells() {
            return Vec::new();
        }
        let Snapshot { pattern, rule, generation } = &document.snapshot;
        let marks = rule.overlay().filter(|_| pattern.highest_state() > 1);
        let has_boundary = marks.is_some() && pattern.state_counts().contains_key(&Overlay::BOUNDARY_STATE);
        let is_moved = pattern.bounds().is_some_and(|bounds| match format {
            Format::Plaintext => !bounds.left.is_zero() || !bounds.top.is_zero(),
            Format::Grid => grid::centered_size(&bounds).is_none(),
            _ => false,
        });
        let loses_notes = format != Format::Plaintext && document.about != About::default();
        let losses = [
            (rule.base() != Rule::LIFE).then(|| Self::Rule(rule.base().into())),
            has_boundary.then_some(Self::Boundary),
            marks.map(Self::Marks),
            (!generation.is_zero()).then_some(Self::Generation),
            is_moved.then_some(Self::Position),
            loses_notes.then_some(Self::Notes),
        ];
        losses.into_iter().flatten().collect()
    }

    pub(super) fn changes_evolution(&self) -> bool {
        matches!(self, Self::Rule(_) | Self::Boundary)
    }

    /// There is none for notes, or for the position in plaintext: nobody expects those to be kept.
    pub(super) fn warning(&self, format: Format) -> Option<String> {
        let is_expected = matches!((self, format), (Self::Notes, _) | (Self::Position, Format::Plaintext));
        (!is_expected).then(|| format!("this format cannot hold {self}; RLE (.rle) can"))
    }
}

/// A warning, if the file is right but lies past a limit of Golly's.
pub(super) fn limit_of_golly(Snapshot { pattern, rule, .. }: &Snapshot, format: Format) -> Option<&'static str> {
    let is_too_far = |Bounds { left, right, bottom, top }| {
        [left, right, bottom, top].iter().any(|edge| edge.abs() > Int::from(limits::GOLLY_REACH))
    };
    let is_too_wide = |bounds: Bounds| bounds.width() > Int::from(limits::GOLLY_COLUMNS);
    match format {
        Format::Rle | Format::Life106 if pattern.bounds().is_some_and(is_too_far) => {
            Some("Golly reads this format only within 10^9 cells of the origin; for Golly, save as macrocell (.mc)")
        }
        Format::Plaintext if pattern.bounds().is_some_and(is_too_wide) => {
            Some("Golly misreads plaintext of 20,000 columns or more; for Golly, save as RLE (.rle)")
        }
        // Only Golly's HashLife reads macrocells. It has range 1, and cannot alternate between two rules.
        Format::Macrocell if rule.is_larger_than_life() => {
            Some("Golly cannot open a macrocell under Larger than Life; for Golly, save as RLE (.rle)")
        }
        Format::Macrocell if rule.at_generation(&0.into()) != rule.at_generation(&1.into()) => {
            Some("Golly cannot open a macrocell under a rule with B0 but not S8; for Golly, save as RLE (.rle)")
        }
        _ if rule.is_refused_by_golly() => Some(
            "Golly 5 refuses Larger than Life with B0 and more than two states, or with M1 and S0, however spelled",
        ),
        _ => None,
    }
}
