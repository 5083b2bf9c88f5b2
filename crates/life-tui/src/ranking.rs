//! Says how well a label and its keywords match what the user has typed.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str, chars};

/// Text in small letters without accents. A plain search of that is quick enough for thousands of files' comments.
#[derive(Debug)]
pub struct Keywords(String);

impl Keywords {
    pub fn of(texts: &[&str]) -> Self {
        Self(folded(&texts.join(" ")))
    }
}

/// The better comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    WholeLabel,
    WordsInLabel,
    WordsInKeywords,
    LettersInLabel,
}

pub type Score = Reverse<u32>;

pub struct Ranker {
    query: String,
    words: Pattern,
    letters: Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl Ranker {
    pub fn new(query: &str) -> Self {
        let pattern = |kind| Pattern::new(query.trim(), CaseMatching::Ignore, Normalization::Smart, kind);
        Self {
            query: folded(query.trim()),
            words: pattern(AtomKind::Substring),
            letters: pattern(AtomKind::Fuzzy),
            matcher: Matcher::new(Config::DEFAULT),
            buffer: Vec::new(),
        }
    }

    /// The keywords should include the label, so that a query can have words of both.
    pub fn rank(&mut self, label: &str, keywords: &Keywords) -> Option<(Tier, Score)> {
        let haystack = Utf32Str::new(label, &mut self.buffer);
        if let Some(score) = self.words.score(haystack, &mut self.matcher) {
            let is_whole = !self.query.is_empty() && label.eq_ignore_ascii_case(&self.query);
            return Some((if is_whole { Tier::WholeLabel } else { Tier::WordsInLabel }, Reverse(score)));
        }
        if self.query.split_whitespace().all(|word| keywords.0.contains(word)) {
            return Some((Tier::WordsInKeywords, Reverse(0)));
        }
        self.letters.score(haystack, &mut self.matcher).map(|score| (Tier::LettersInLabel, Reverse(score)))
    }
}

/// The index of the first line that has a word of the query.
pub fn first_line_with(query: &str, lines: &[String]) -> Option<usize> {
    let query = folded(query);
    lines.iter().map(|line| folded(line)).position(|line| query.split_whitespace().any(|word| line.contains(word)))
}

fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.chars().map(chars::normalize).flat_map(char::to_lowercase).collect()
}
