//! Reads the LifeViewer scripts, `[[ ... ]]`, in a pattern's comments. None is run.
//!
//! A script is words and quoted strings, and may go on over many lines. Of its commands, only those that place a label
//! are understood. In a [`Document`](crate::Document), labels count from the top left of the pattern's bounds, so code
//! that changes those and leaves the cells in place calls [`move_labels`].
//!
//! ```
//! use life_core::script::Script;
//!
//! let script = Script::of(&[r#"A glider. [[ ZOOM 8 LABEL 1 -2 8 "head" ]]"#.to_owned()]);
//! assert_eq!(script.prose, ["A glider."]);
//! assert_eq!(script.labels[0].place_at(&0.into()), Some((1, -2)));
//! ```

use std::ops::{Range, RangeInclusive};

use crate::Int;

const OPEN: &str = "[[";
const CLOSE: &str = "]]";
/// Stands where a script has been taken out. No comment has a control character.
const GAP: char = '\0';

/// A pattern's comments, parted into what people read and what is drawn.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Script {
    /// The comments without their scripts.
    pub prose: Vec<String>,
    /// In the order of the script.
    pub labels: Vec<Label>,
}

/// Text at a place in the universe.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    text: String,
    /// Rightward and downward from the pattern's top left, when it first shows.
    place: [f64; 2],
    /// In cells for each generation.
    velocity: [f64; 2],
    generations: RangeInclusive<f64>,
    /// The words that give its place, in the comments joined by line ends.
    source: [Range<usize>; 2],
}

impl Script {
    /// What is not understood in a script is passed over.
    pub fn of(comments: &[String]) -> Self {
        let text = comments.join("\n");
        let sections = sections(&text);
        if sections.is_empty() {
            return Self { prose: comments.to_vec(), labels: Vec::new() };
        }
        Self { prose: prose(&text, &sections), labels: labels(&text, &sections) }
    }
}

impl Label {
    /// How many cells right of the pattern's top left and below it the label lies, if it shows at this generation.
    pub fn place_at(&self, generation: &Int) -> Option<(i64, i64)> {
        let generation = generation.to_f64();
        let age = (generation - self.generations.start()).min(f64::MAX);
        let along = |axis: usize| (self.place[axis] + self.velocity[axis] * age).round() as i64;
        self.generations.contains(&generation).then(|| (along(0), along(1)))
    }

    /// Its lines, with the generation in place of `#G` and the population in place of `#P`.
    pub fn lines(&self, generation: &str, population: &str) -> Vec<String> {
        let filled = |piece: &str| piece.replace("#G", generation).replace("#P", population);
        let text = self.text.split("##").map(filled).collect::<Vec<_>>().join("#");
        text.split("\\n").map(|line| line.trim().to_owned()).collect()
    }
}

/// The commands and numbers of the scripts in a text.
pub fn unquoted_words(text: &str) -> impl Iterator<Item = &str> {
    let words = sections(text).into_iter().flat_map(|section| section.words);
    words.map(|word| &text[word]).filter(|word| !word.starts_with('"'))
}

/// Adds to the coordinates of every label. All other text stays as it is.
pub fn move_labels(comments: &mut Vec<String>, right: &Int, down: &Int) {
    if right.is_zero() && down.is_zero() {
        return;
    }
    let text = comments.join("\n");
    let labels = labels(&text, &sections(&text));
    if labels.is_empty() {
        return;
    }
    let distances = [right.to_f64(), down.to_f64()];
    let coordinates = labels.into_iter().flat_map(|label| {
        [0, 1].map(|axis| (label.source[axis].clone(), (label.place[axis] + distances[axis]).to_string()))
    });
    *comments = spliced(&text, coordinates).split('\n').map(str::to_owned).collect();
}

/// One `[[ ... ]]`. All ranges are in the whole text.
struct Section {
    whole: Range<usize>,
    /// A string has its quotes.
    words: Vec<Range<usize>>,
}

/// A script that is not closed runs to the end.
fn sections(text: &str) -> Vec<Section> {
    let (mut sections, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(OPEN).map(|offset| at + offset) {
        at = start + OPEN.len();
        // `[[Glider]]` and `[[LWSS]]` are links of the wiki.
        let past_command = text[at..].trim_start_matches(|character: char| character.is_ascii_uppercase());
        if !past_command.starts_with(char::is_whitespace) {
            continue;
        }
        let mut words = Vec::new();
        loop {
            let rest = text[at..].trim_start();
            at = text.len() - rest.len();
            if rest.is_empty() || rest.starts_with(CLOSE) {
                break;
            }
            let end = at + string_length(rest).unwrap_or_else(|| word_length(rest));
            words.push(at..end);
            at = end;
        }
        at = text.len().min(at + CLOSE.len());
        sections.push(Section { whole: start..at, words });
    }
    sections
}

/// With its quotes, if the text begins with a string that ends.
fn string_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('"')?;
    let (end, _) = inside.match_indices('"').find(|&(at, _)| !inside[..at].ends_with('\\'))?;
    Some(end + r#""""#.len())
}

fn word_length(text: &str) -> usize {
    let ends_word = |&(at, character): &(usize, char)| character.is_whitespace() || text[at..].starts_with(CLOSE);
    text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)
}

/// A line that had nothing but script is left out, and so are the blank lines that then begin or end the prose.
fn prose(text: &str, sections: &[Section]) -> Vec<String> {
    let rest = spliced(text, sections.iter().map(|section| (section.whole.clone(), GAP.to_string())));
    let closed_up = |line: &str| {
        if !line.contains(GAP) {
            return Some(line.to_owned());
        }
        let pieces: Vec<&str> = line.split(GAP).map(str::trim).filter(|piece| !piece.is_empty()).collect();
        (!pieces.is_empty()).then(|| pieces.join(" "))
    };
    let mut lines: Vec<String> = rest.split('\n').filter_map(closed_up).skip_while(String::is_empty).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

/// `LABELT` and `LABELTRACK` hold for the labels that follow them, also in later sections.
fn labels(text: &str, sections: &[Section]) -> Vec<Label> {
    const ALWAYS: RangeInclusive<f64> = 0.0..=f64::INFINITY;
    let words: Vec<&Range<usize>> = sections.iter().flat_map(|section| &section.words).collect();
    let word = |index: usize| words.get(index).map_or("", |&word| &text[word.clone()]);
    let pair_after = |index: usize| Some([number(word(index + 1))?, number(word(index + 2))?]);
    let (mut labels, mut generations, mut velocity) = (Vec::new(), ALWAYS, [0.0; 2]);
    for index in 0..words.len() {
        match word(index).to_ascii_uppercase().as_str() {
            "LABELT" => generations = pair_after(index).map_or(ALWAYS, |[first, last]| first..=last),
            "LABELTRACK" => velocity = pair_after(index).unwrap_or_default(),
            // LABEL x y zoom [FIXED] "text". In `COLOR LABEL 255 0 0` the word is no command.
            "LABEL" if !ends_with_color(&words[..index], text) => {
                let is_fixed = word(index + 4).eq_ignore_ascii_case("FIXED");
                let string = unquoted(word(index + 4 + usize::from(is_fixed)));
                if let Some((place, text)) = pair_after(index).zip(string) {
                    let source = [1, 2].map(|offset| words[index + offset].clone());
                    labels.push(Label { text, place, velocity, generations: generations.clone(), source });
                }
            }
            _ => {}
        }
    }
    labels
}

fn ends_with_color(words: &[&Range<usize>], text: &str) -> bool {
    let is_color = |word: &str| word.eq_ignore_ascii_case("COLOR") || word.eq_ignore_ascii_case("COLOUR");
    words.last().is_some_and(|&word| is_color(&text[word.clone()]))
}

/// A decimal, or a fraction such as `-1/4`.
fn number(word: &str) -> Option<f64> {
    let (numerator, denominator) = word.split_once('/').unwrap_or((word, "1"));
    Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?).filter(|number| number.is_finite())
}

fn unquoted(word: &str) -> Option<String> {
    Some(word.strip_prefix('"')?.strip_suffix('"')?.replace("\\\"", "\"").replace('\n', " "))
}

/// The ranges are in order, and do not overlap.
fn spliced(text: &str, replacements: impl Iterator<Item = (Range<usize>, String)>) -> String {
    let (mut result, mut at) = (String::new(), 0);
    for (range, replacement) in replacements {
        result.extend([&text[at..range.start], &replacement]);
        at = range.end;
    }
    result + &text[at..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comments(text: &str) -> Vec<String> {
        text.lines().map(str::to_owned).collect()
    }

    /// The place and lines of each label that shows.
    fn shown(text: &str, generation: u32) -> Vec<String> {
        let describe = |label: &Label| {
            let (x, y) = label.place_at(&generation.into())?;
            Some(format!("{x},{y} {}", label.lines("7", "5").join("|")))
        };
        Script::of(&comments(text)).labels.iter().filter_map(describe).collect()
    }

    #[test]
    fn prose_keeps_all_but_the_scripts() {
        let text = "[[ THEME 2 ]]\n\nA [[ GRID ]] gun.\n\n  See [[Glider]], [[LWSS]].\n\n[[ T 5 \"a ]] b\"\nZOOM 4]]";
        assert_eq!(Script::of(&comments(text)).prose, ["A gun.", "", "  See [[Glider]], [[LWSS]]."]);
    }

    #[test]
    fn a_label_may_be_fixed_quoted_or_spread_over_lines() {
        let text =
            "[[LABEL 1 -2 4 \"a\"]] LABEL 0 0 4 \"prose\" [[ label 2.6 3 -2 FIXED\n\"\\\"b\\\"\nc\\n#G #P ##G\" ]]";
        assert_eq!(shown(text, 0), ["1,-2 a", "3,3 \"b\" c|7 5 #G"]);
    }

    #[test]
    fn what_only_looks_like_a_label_is_none() {
        let scripts = ["COLOR LABEL 255 0 0 \"message\"", "LABEL 1 2 \"a\"", "LABEL 1 NaN 4 \"a\"", "LABEL 1 2 4 \"a"];
        for script in scripts {
            assert_eq!(shown(&format!("[[ {script} ]]"), 0), [""; 0], "{script}");
        }
    }

    #[test]
    fn a_label_shows_in_its_generations_and_moves_at_its_speed() {
        let text = "[[ LABELT 8 20 0 LABELTRACK 1/4 -0.25 ]]\n[[ LABEL 0 0 4 \"ship\" ]]\n\
                    [[ LABELT ALL LABELTRACK FIXED LABEL 5 5 4 \"block\" ]]";
        assert_eq!(shown(text, 20), ["3,-3 ship", "5,5 block"]);
        assert_eq!([shown(text, 7), shown(text, 21)], [["5,5 block"]; 2]);
    }

    #[test]
    fn a_move_changes_only_the_places_of_labels() {
        let mut moved = comments("1 2  [[ X 1  LABEL 1\n2.5 4 \"1 2\" ]]");
        move_labels(&mut moved, &(-1).into(), &10.into());
        assert_eq!(moved, ["1 2  [[ X 1  LABEL 0", "12.5 4 \"1 2\" ]]"]);
    }
}
