//! A haul as tables for a reader. The totals come last, where a terminal still shows them.

use crate::report::finds::{Kind, Ranking};
use life_core::search::{Haul, Tally};

use super::wording::{self, COLUMNS, Vocabulary, counted, grouped, shortened, soups_so_far};

/// More other finds than this are only counted.
const OTHER_FINDS: usize = 20;

/// The whole haul, in lines of up to 80 columns.
pub fn text(haul: &Haul, vocabulary: &Vocabulary) -> String {
    let (tables, ranking) = (Tables { haul, vocabulary }, Ranking::of(haul));
    let sections = [
        section("Commonest", tables.commonest(&ranking.commonest)),
        section("Rarest", tables.pictures(&ranking.rarest)),
        section("Other finds", tables.other_finds(&ranking.other_finds)),
        section("Longest-lived", tables.longest()),
        section("Proved only part by part", tables.proved_in_parts()),
        section("Unsettled", tables.unsettled()),
        Some(tables.totals()),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// Indents the rows under their title, if there are any.
fn section(title: &str, rows: Vec<String>) -> Option<String> {
    let lines: String = rows.iter().map(|row| format!("\n{}", format!("  {row}").trim_end())).collect();
    (!rows.is_empty()).then(|| format!("{title}{lines}"))
}

/// The width of a section's rows.
const ROW: usize = COLUMNS - 2;

struct Tables<'a> {
    haul: &'a Haul,
    vocabulary: &'a Vocabulary,
}

impl Tables<'_> {
    fn commonest(&self, shown: &[Kind]) -> Vec<String> {
        let (objects, rest) = (self.haul.object_count(), self.haul.objects.len() - shown.len());
        let labels: Vec<String> = shown.iter().map(|(code, _)| self.vocabulary.label(code)).collect();
        let width = labels.iter().map(String::len).max().unwrap_or(0);
        let digits = shown.first().map_or(0, |(_, tally)| grouped(tally.count).len());
        let row = |((code, tally), label): (&Kind, &String)| {
            let share = 100.0 * tally.count as f64 / objects as f64;
            let start = format!("{:>digits$}  {share:7.3}%  {label:width$}  ", grouped(tally.count));
            format!("{start}{}", shortened(code, ROW.saturating_sub(start.len())))
        };
        shown.iter().zip(&labels).map(row).chain(left_out(rest, "rarer kind")).collect()
    }

    fn pictures(&self, kinds: &[Kind]) -> Vec<String> {
        let pictures: Vec<_> = kinds.iter().map(|(code, _)| self.vocabulary.picture(code)).collect();
        let captions: Vec<_> = kinds.iter().map(|&kind| self.caption(kind)).collect();
        // Captions stand in one column, beside the pictures that leave them room.
        let widest_caption = captions.iter().map(|caption| width_of(caption)).max().unwrap_or(0);
        let leaves_room = |picture: &[String]| !picture.is_empty() && width_of(picture) + 2 + widest_caption <= ROW;
        let column = pictures.iter().filter(|picture| leaves_room(picture)).map(|picture| width_of(picture)).max();
        let entry = |(picture, caption): (&Vec<String>, &Vec<String>)| match column {
            Some(column) if leaves_room(picture) => side_by_side(picture, column, caption),
            _ => [&caption[..], picture].concat(),
        };
        let blank_line = String::new();
        pictures.iter().zip(&captions).map(entry).collect::<Vec<_>>().join(&blank_line)
    }

    fn caption(&self, (code, tally): Kind) -> Vec<String> {
        let heading = format!("{}, found {}", self.vocabulary.label(code), times(tally.count));
        [heading, shortened(code, 48)].into_iter().chain(self.commands(tally).take(1)).collect()
    }

    fn other_finds(&self, finds: &[Kind]) -> Vec<String> {
        let (shown, rest) = finds.split_at(finds.len().min(OTHER_FINDS));
        let rows = |&(code, tally): &Kind| {
            let title = format!("{}, {}", self.vocabulary.title(code), times(tally.count));
            let command: String = self.commands(tally).take(1).collect();
            let row = format!("{title}: {command}");
            if row.chars().count() <= ROW { vec![row] } else { vec![format!("{title}:"), format!("  {command}")] }
        };
        shown.iter().flat_map(rows).chain(left_out(rest.len(), "more find")).collect()
    }

    fn longest(&self) -> Vec<String> {
        let longest = &self.haul.longest;
        let ages: Vec<String> = longest.iter().map(|lifespan| counted(lifespan.settled_at, "generation")).collect();
        let width = width_of(&ages);
        let commands = longest.iter().map(|lifespan| self.vocabulary.command(&lifespan.sample));
        ages.iter().zip(commands).map(|(age, command)| format!("{age:>width$}  {command}")).collect()
    }

    fn proved_in_parts(&self) -> Vec<String> {
        match &self.haul.proved_in_parts {
            tally if tally.count == 0 => Vec::new(),
            tally => self.soups(tally, "left puffers or guns that each grow if left alone"),
        }
    }

    fn unsettled(&self) -> Vec<String> {
        let rows = |(&limit, tally)| {
            let remedy = wording::remedy(limit).map(|remedy| format!(" ({remedy})")).unwrap_or_default();
            self.soups(tally, &(self.vocabulary.fate(limit) + &remedy))
        };
        self.haul.unsettled.iter().flat_map(rows).collect()
    }

    /// How many soups met this fate, and how to open the first few.
    fn soups(&self, tally: &Tally, fate: &str) -> Vec<String> {
        let commands = self.commands(tally).map(|command| format!("  {command}"));
        [format!("{} {fate}", counted(tally.count, "soup"))].into_iter().chain(commands).collect()
    }

    fn commands(&self, tally: &Tally) -> impl Iterator<Item = String> {
        tally.samples.iter().map(|sample| self.vocabulary.command(sample))
    }

    /// On two lines if one is too short.
    fn totals(&self) -> String {
        let settings = &self.haul.settings;
        let (roots, plan) = match self.haul.roots.keys().collect::<Vec<_>>()[..] {
            [root] => (format!("root {root}"), self.haul.plan(root)),
            ref roots => (counted(roots.len() as u64, "root"), None),
        };
        let search = format!("{}, {}, {roots}:", settings.rule, settings.symmetry_name());
        let objects = counted(self.haul.object_count(), "object");
        let kinds = counted(self.haul.objects.len() as u64, "kind");
        let result = format!("{} left {objects} of {kinds}", soups_so_far(self.haul.soups(), plan));
        let separator = if search.chars().count() + result.len() < COLUMNS { ' ' } else { '\n' };
        format!("{search}{separator}{result}")
    }
}

fn width_of(lines: &[String]) -> usize {
    lines.iter().map(|line| line.chars().count()).max().unwrap_or(0)
}

fn side_by_side(left: &[String], width: usize, right: &[String]) -> Vec<String> {
    let line = |index: usize| {
        let [left, right] = [left, right].map(|lines| lines.get(index).map_or("", String::as_str));
        format!("{left:width$}  {right}")
    };
    (0..left.len().max(right.len())).map(line).collect()
}

fn left_out(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("and {}, which --json lists", counted(count as u64, noun)))
}

fn times(count: u64) -> String {
    if count == 1 { "once".to_owned() } else { counted(count, "time") }
}
