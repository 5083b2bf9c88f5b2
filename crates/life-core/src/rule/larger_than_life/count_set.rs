//! The counts at which a cell is born, or survives.

/// The first and last count of each run. The runs rise, with a gap between any two.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct CountSet(Vec<(i32, i32)>);

impl CountSet {
    /// The runs may overlap or be empty, and come in any order.
    pub(super) fn new(runs: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let mut runs: Vec<_> = runs.into_iter().filter(|(first, last)| first <= last).collect();
        runs.sort_unstable();
        let mut merged: Vec<(i32, i32)> = Vec::new();
        for (first, last) in runs {
            match merged.last_mut() {
                Some((_, end)) if first <= *end + 1 => *end = last.max(*end),
                _ => merged.push((first, last)),
            }
        }
        Self(merged)
    }

    pub(crate) fn runs(&self) -> &[(i32, i32)] {
        &self.0
    }

    pub(crate) fn contains(&self, count: i32) -> bool {
        self.0.iter().any(|&(first, last)| (first..=last).contains(&count))
    }

    pub(super) fn subtracted_from(&self, total: i32) -> Self {
        Self::new(self.0.iter().map(|&(first, last)| (total - last, total - first)))
    }

    /// The counts from `least` to `greatest` that are not in the set.
    pub(super) fn complement(&self, least: i32, greatest: i32) -> Self {
        let starts = std::iter::once(least).chain(self.0.iter().map(|&(_, last)| least.max(last + 1)));
        let ends = self.0.iter().map(|&(first, _)| greatest.min(first - 1)).chain([greatest]);
        Self::new(starts.zip(ends))
    }
}
