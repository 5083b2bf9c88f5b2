//! A count, with the first few soups that added to it.

/// How many soups a [`Tally`] keeps.
const SAMPLES: usize = 5;

/// One soup. Soups sort by number, and then by seed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    /// The number that follows the root.
    pub number: u64,
    /// The root and the number, or the text of a soup that was given as cells.
    pub seed: String,
}

impl Sample {
    /// The soup with this number and seed.
    pub fn new(number: u64, seed: String) -> Self {
        Self { number, seed }
    }

    /// Summed over soups that were given as cells, this tells whether they come again when a search is continued.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(format!("{} {}", self.number, self.seed).as_bytes())
    }
}

/// How often something occurred, and in which soups first.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    /// The occurrences.
    pub count: u64,
    /// The lowest few soups, in order.
    pub samples: Vec<Sample>,
}

impl Tally {
    pub(super) fn add_soup(&mut self, sample: &Sample) {
        self.count = self.count.saturating_add(1);
        self.keep_if_low(sample);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        other.samples.iter().for_each(|sample| self.keep_if_low(sample));
    }

    fn keep_if_low(&mut self, sample: &Sample) {
        // Nearly every soup ends here.
        if self.samples.get(SAMPLES - 1).is_some_and(|last| last.number < sample.number) {
            return;
        }
        if let Err(place) = self.samples.binary_search(sample) {
            self.samples.insert(place, sample.clone());
            self.samples.truncate(SAMPLES);
        }
    }
}
