//! The soups that a search still has to run: from seeds, or from a stream.

use std::ops::Range;

use anyhow::{Result, ensure};
use life_core::Cell;

use super::flags::Origin;
use super::haul::Sample;
use super::stream::{self, Stream};

/// The live cells of a soup.
pub fn cells(origin: Origin, sample: &Sample) -> Result<Vec<Cell>> {
    match origin {
        Origin::Seeds(symmetry) => Ok(symmetry.soup(&sample.seed, &life_core::Rule::LIFE)),
        Origin::Stdin => stream::cells(&sample.seed),
    }
}

pub struct Soups {
    /// The numbers that are left, the last range first.
    numbers: Vec<Range<u64>>,
    stream: Option<Stream>,
}

impl Soups {
    /// The seeds of `numbers`, but for the ranges within it that are `done`.
    pub fn from_seeds(numbers: Range<u64>, done: &[Range<u64>]) -> Self {
        let starts = [numbers.start].into_iter().chain(done.iter().map(|range| range.end));
        let ends = done.iter().map(|range| range.start).chain([numbers.end]);
        let mut gaps: Vec<_> = starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect();
        gaps.reverse();
        Self { numbers: gaps, stream: None }
    }

    /// The same for a stream. Reads past the soups of earlier shards, and those that are done, which must have this `checksum`.
    pub fn from_stream(mut stream: Stream, numbers: Range<u64>, done: &[Range<u64>], checksum: u32) -> Result<Self> {
        ensure!(done.iter().all(|range| range.start == numbers.start), "it has gaps; run the missing shards instead");
        let first_to_run = done.first().map_or(numbers.start, |range| range.end);
        let mut sum = 0_u32;
        for (number, soup) in (0..first_to_run).zip(&mut stream) {
            let sample = Sample::new(number, soup?);
            if numbers.contains(&number) {
                sum = sum.wrapping_add(sample.checksum());
            }
        }
        ensure!(sum == checksum, "its soups are not those that {} starts with", stream::NAME);
        Ok(Self { stream: Some(stream), ..Self::from_seeds(numbers, done) })
    }

    /// Up to `most` soups, which may be none while the input stalls. `None` at the end.
    pub fn take(&mut self, root: &str, most: u64) -> Result<Option<Vec<Sample>>> {
        let Some(range) = self.numbers.last_mut() else { return Ok(None) };
        let count = most.min(range.end - range.start);
        let seeds = match &mut self.stream {
            None => Some((range.start..range.start + count).map(|number| format!("{root}{number}")).collect()),
            Some(stream) => stream.take_ready(count)?,
        };
        let Some(seeds) = seeds else { return Ok(None) };
        let samples: Vec<Sample> = range.clone().zip(seeds).map(|(number, seed)| Sample::new(number, seed)).collect();
        range.start += samples.len() as u64;
        self.numbers.pop_if(|range| range.is_empty());
        Ok(Some(samples))
    }
}
