//! What the solver has found and proved, as JSON and in words.

use life_core::analysis::{Analyzer, Limit, Limits};
use life_core::{Control, Document, Error, Int, Pattern, Resources, Rule, Snapshot};
use life_solve::{Answer, Goal, Outcome, Problem, Scope, Shard, Symmetry, Wanted};
use serde::{Serialize, Serializer};

use super::haul::{counted, picture};
use super::integer;
use crate::{Format, advice, library};

/// A parent has an apgcode only if it repeats within so many generations. Few do, and to look further takes time.
const LONGEST_PERIOD_OF_PARENT: u64 = 30;

/// How a search ended.
#[derive(Debug, Serialize)]
pub struct Solved {
    #[serde(serialize_with = "word")]
    answer: Answer,
    #[serde(serialize_with = "word")]
    rule: Rule,
    /// The least populous first.
    pub patterns: Vec<Solution>,
    ruled_out: Vec<SearchedBox>,
    exhausted: Option<SearchedBox>,
    impossible: bool,
    #[serde(serialize_with = "reason")]
    stopped: Option<Error>,
    #[serde(serialize_with = "shard")]
    shard: Option<Shard>,
    #[serde(skip)]
    wanted: Wanted,
}

/// A pattern that was found. The Slurm recipe relies on the order of the fields.
#[derive(Debug, Serialize)]
pub struct Solution {
    #[serde(serialize_with = "integer")]
    population: Int,
    apgcode: Option<String>,
    name: Option<&'static str>,
    /// With its position, name and rule.
    pub rle: String,
    #[serde(skip)]
    pub(crate) document: Document,
}

#[derive(Debug, Serialize)]
struct SearchedBox {
    width: u32,
    height: u32,
    margin: Option<u32>,
    symmetry: &'static str,
    #[serde(skip)]
    scope: Scope,
}

impl Solved {
    pub(crate) fn new(problem: &Problem, outcome: Outcome, resources: &Resources) -> Self {
        let (answer, rule) = (outcome.answer(), problem.rule.base());
        let max_period = match problem.goal {
            Goal::Periodic { motion, .. } | Goal::Completion { motion, .. } => motion.period,
            Goal::Parent { .. } => LONGEST_PERIOD_OF_PARENT,
        };
        let analyzer = Analyzer::new(resources, Limits::default());
        let named = |pattern| {
            let snapshot = Snapshot { pattern, rule: rule.clone(), ..Snapshot::default() };
            // A pattern is worth more than its code, so a lack of memory for that is no failure.
            let apgcode = analyzer.apgcode_within(&snapshot, max_period, &Control::default()).unwrap_or_default();
            Solution::new(snapshot, apgcode)
        };
        Self {
            answer,
            patterns: outcome.patterns.into_iter().map(named).collect(),
            rule,
            ruled_out: outcome.ruled_out.into_iter().map(SearchedBox::from).collect(),
            exhausted: outcome.exhausted.map(SearchedBox::from),
            impossible: outcome.is_impossible,
            stopped: outcome.stopped,
            shard: problem.shard,
            wanted: problem.wanted,
        }
    }

    /// The answer, and then what is known beside it, each with its label.
    pub fn summary(&self) -> Vec<(&'static str, String)> {
        let stop = self.stopped.map(stop_in_words);
        let exhausted = self.exhausted.as_ref().map(|searched| self.place(searched));
        let lines = match (self.answer, &self.patterns[..]) {
            (Answer::Found, patterns) => {
                let found =
                    if let [only] = patterns { only.title() } else { counted(patterns.len() as u64, "pattern") };
                let claim = if self.wanted == Wanted::Smallest { "none is smaller" } else { "there is no other" };
                let proof = exhausted.map(|place| format!("{claim} in {place}"));
                vec![("found", Some(found)), ("proved", proof), ("stopped", stop)]
            }
            (Answer::None, _) => match exhausted.filter(|_| !self.impossible) {
                Some(place) => vec![("none", Some(format!("there is no such pattern in {place}")))],
                None => vec![("none", Some("there is no such pattern, however large the box".to_owned()))],
            },
            (Answer::Unknown, _) => {
                let boxes: Vec<_> =
                    self.ruled_out.chunk_by(|a, b| a.symmetry == b.symmetry).map(of_one_symmetry).collect();
                let boxes = if boxes.is_empty() { "no box yet".to_owned() } else { boxes.join("; ") };
                vec![("unknown", stop), ("ruled out", Some(boxes))]
            }
        };
        lines.into_iter().filter_map(|(label, words)| Some((label, words?))).collect()
    }

    /// Each pattern as RLE below its picture, if that fits in so many columns, and then the summary.
    pub fn text(&self, columns: u32) -> String {
        let mut lines = Vec::new();
        for solution in &self.patterns {
            lines.extend(picture(&solution.document.snapshot.pattern, columns));
            lines.push(solution.rle.clone());
        }
        lines.extend(self.summary().into_iter().map(|(label, words)| format!("{label}: {words}")));
        lines.join("\n")
    }

    fn place(&self, SearchedBox { scope, .. }: &SearchedBox) -> String {
        let shard = self.shard.map(|Shard { index, count }| format!("shard {index}/{count} of "));
        let margin = scope.margin.map(|margin| format!(" (margin {margin})"));
        format!("{}the box {scope}{}", shard.unwrap_or_default(), margin.unwrap_or_default())
    }
}

impl Solution {
    fn new(snapshot: Snapshot, apgcode: Option<String>) -> Self {
        let name = apgcode.as_deref().and_then(|code| library::name_of_code(code, &snapshot.rule));
        let mut document = Document::from(snapshot);
        document.about.name = name.map(str::to_owned);
        Self { population: document.snapshot.pattern.population(), apgcode, name, rle: rle(&document), document }
    }

    fn title(&self) -> String {
        let parts = [self.name.map(str::to_owned), Some(cells(&self.document.snapshot.pattern)), self.apgcode.clone()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl From<Scope> for SearchedBox {
    fn from(scope @ Scope { size, margin, symmetry }: Scope) -> Self {
        Self { width: size.width, height: size.height, margin, symmetry: symmetry.name(), scope }
    }
}

/// Two rows of cells to a line. There are no lines if a side is longer than `max_side`.
pub fn picture(pattern: &Pattern, max_side: u32) -> Vec<String> {
    let lines = picture::draw(pattern, max_side).unwrap_or_default();
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// The population and the cells of a pattern, on one line.
pub fn in_brief(pattern: &Pattern) -> String {
    let rle = rle(&pattern.clone().into());
    let runs: String = rle.lines().skip_while(|line| line.starts_with(['#', 'x'])).collect();
    format!("{}, {runs}", cells(pattern))
}

/// Such as `5x6`, or `C2 in 3x4, 4x4`.
fn of_one_symmetry(boxes: &[SearchedBox]) -> String {
    let sizes = boxes.iter().map(|searched| searched.scope.size.to_string()).collect::<Vec<_>>().join(", ");
    match boxes[0].scope.symmetry {
        Symmetry::C1 => sizes,
        symmetry => format!("{symmetry} in {sizes}"),
    }
}

fn cells(pattern: &Pattern) -> String {
    counted(pattern.population().to_u64().unwrap_or(u64::MAX), "cell")
}

fn rle(document: &Document) -> String {
    let mut text = Vec::new();
    crate::write(&mut text, "answer", document, Format::Rle.into()).expect("RLE holds whatever fits in a box");
    String::from_utf8_lossy(&text).into_owned()
}

fn stop_in_words(stop: Error) -> String {
    let advice = advice::for_error(&stop).unwrap_or_default();
    match stop {
        Error::Cancelled => "interrupted".to_owned(),
        Error::OutOfMemory { limit } => format!("the search reached {}{advice}", Limit::Memory(limit)),
        _ => format!("{stop}{advice}"),
    }
}

fn word<S: Serializer>(value: &impl std::fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn reason<S: Serializer>(stopped: &Option<Error>, serializer: S) -> Result<S::Ok, S::Error> {
    let word = |stop| match stop {
        Error::Cancelled => "interrupted",
        Error::OutOfTime { .. } => "time",
        Error::OutOfMemory { .. } | Error::MemoryRefused => "memory",
        Error::ThreadRefused => "threads",
        Error::OutOfRange | Error::TooDeep => "extent",
    };
    stopped.map(word).serialize(serializer)
}

fn shard<S: Serializer>(shard: &Option<Shard>, serializer: S) -> Result<S::Ok, S::Error> {
    shard.map(|Shard { index, count }| [index, count]).serialize(serializer)
}
