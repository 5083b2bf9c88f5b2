//! Puts the parts of a haul into words.

use super::picture;
use crate::library;
use crate::report::finds::Class;
use crate::search::limit_name;
use life_core::Rule;
use life_core::search::{Plan, Sample, Settings, SoupLimit, Symmetry};

/// The width of the narrowest usual terminal.
pub const COLUMNS: usize = 80;

/// Words that depend on a search's settings.
pub struct Vocabulary {
    settings: Settings,
    /// `None` for a rule file, under which nothing has a name.
    rule: Option<Rule>,
    /// What a command needs to get the rule, each flag after a blank.
    pub rule_flags: String,
}

impl Vocabulary {
    /// For a search with these settings.
    pub fn new(settings: &Settings) -> Self {
        let rule = settings.built_in_rule();
        let rule_flags =
            if rule == Some(Rule::LIFE) { String::new() } else { format!(" --rule {}", quoted(&settings.rule)) };
        Self { settings: settings.clone(), rule, rule_flags }
    }

    /// The object's usual name.
    pub fn name(&self, code: &str) -> Option<&'static str> {
        library::name_of_code(code, self.rule.as_ref()?)
    }

    pub(super) fn picture(&self, code: &str) -> Vec<String> {
        picture::of(code, self.name(code), self.rule.as_ref())
    }

    /// Its name, or else what kind of thing it is.
    pub fn label(&self, code: &str) -> String {
        self.name(code).map_or_else(|| kind(code), str::to_owned)
    }

    /// Its name, or else its kind and the start of its code.
    pub fn title(&self, code: &str) -> String {
        self.name(code).map_or_else(|| format!("{} ({})", kind(code), shortened(code, 24)), str::to_owned)
    }

    /// The command that opens a soup.
    pub fn command(&self, sample: &Sample) -> String {
        let seed = quoted(&sample.seed);
        // After a blank, a seed that starts with a dash would be taken for a flag.
        let soup = if sample.seed.starts_with('-') { format!("--soup={seed}") } else { format!("--soup {seed}") };
        let source = match self.settings.symmetry {
            None => seed,
            Some(symmetry) if symmetry == Symmetry::default() => soup,
            Some(symmetry) => format!("{soup} --symmetry {symmetry}"),
        };
        format!("life {source}{}", self.rule_flags)
    }

    /// What the soups did that reached this limit.
    pub fn fate(&self, limit: SoupLimit) -> String {
        match limit {
            SoupLimit::Population => format!("grew past {}", counted(self.settings.population, "cell")),
            SoupLimit::Generations => {
                format!("had not settled in {}", counted(self.settings.generations, "generation"))
            }
            SoupLimit::Spread => "spread over 1,300 cells without settling".to_owned(),
            limit => format!("reached the limit on {}", limit_name(limit)),
        }
    }
}

/// What to do about soups that reached this limit.
pub fn remedy(limit: SoupLimit) -> Option<&'static str> {
    match limit {
        SoupLimit::Population => Some("--population-limit"),
        SoupLimit::Generations => Some("--limit"),
        SoupLimit::Spread => Some("life census waits longer"),
        _ => None,
    }
}

/// What sort of object a code stands for.
pub fn kind(code: &str) -> String {
    match Class::of(code) {
        Class::StillLife(cells) => format!("still life, {}", counted(cells, "cell")),
        Class::Oscillator(period) => format!("oscillator, period {period}"),
        Class::Spaceship(period) => format!("spaceship, period {period}"),
        Class::LinearGrowth(Some(period)) => format!("linear growth, period {period}"),
        Class::LinearGrowth(None) => "linear growth".to_owned(),
    }
}

/// Cut to at most `columns` characters.
pub fn shortened(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        return text.to_owned();
    }
    text.chars().take(columns.saturating_sub(3)).chain("...".chars()).collect()
}

/// As one word of a POSIX shell.
pub fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "_+-./:,".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    life_core::Int::from(number).abbreviated(usize::MAX)
}

/// The count and the noun, in the plural if need be.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `40 of 100 soups`, or `40 soups` if no more are planned.
pub fn soups_so_far(soups: u64, plan: Option<Plan>) -> String {
    match plan.map(|plan| plan.count()) {
        Some(planned) if planned > soups => format!("{} of {}", grouped(soups), counted(planned, "soup")),
        _ => counted(soups, "soup"),
    }
}

/// In the two largest units, or in days.
pub fn duration(seconds: u64) -> String {
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    match (hours, minutes) {
        (0, 0) => format!("{seconds} s"),
        (0, _) => format!("{minutes} min {} s", seconds % 60),
        (..48, _) => format!("{hours} h {} min", minutes % 60),
        _ => counted(hours / 24, "day"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_has_the_flags_that_differ_from_the_defaults() {
        let command = |rule: &str, symmetry: &str, seed: &str| {
            let settings = Settings::new(&rule.parse().unwrap(), symmetry.parse().ok(), 100, 100);
            Vocabulary::new(&settings).command(&Sample::new(7, seed.to_owned()))
        };
        assert_eq!(command("Life", "C1", "k_7"), "life --soup k_7");
        assert_eq!(command("HighLife", "D2_+1", "it's 7"), r"life --soup 'it'\''s 7' --symmetry D2_+1 --rule B36/S23");
        assert_eq!(command("Life", "C1", "-7"), "life --soup=-7");
        assert_eq!(command("Life", "stdin", "bo$2bo$3o!"), "life 'bo$2bo$3o!'");
    }

    #[test]
    fn a_duration_has_at_most_two_units() {
        assert_eq!([59, 60, 7322, 200_000].map(duration), ["59 s", "1 min 0 s", "2 h 2 min", "2 days"]);
    }
}
