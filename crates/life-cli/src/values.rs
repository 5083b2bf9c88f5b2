//! The values of flags and settings: counts, and the words that choose among a few things.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::theme::Theme;
use life_core::{Int, ParseIntError};
use life_tui::Graphics;

pub type Names<T> = Vec<(&'static str, T)>;

pub fn themes() -> Names<Theme> {
    Theme::ALL.iter().map(|&theme| (theme.name(), theme)).collect()
}

/// The viewer can also do without a theme.
pub fn viewer_themes() -> Names<Option<Theme>> {
    let themes = themes().into_iter().map(|(name, theme)| (name, Some(theme)));
    [("terminal", None)].into_iter().chain(themes).collect()
}

pub fn graphics() -> Names<Graphics> {
    vec![("auto", Graphics::Auto), ("off", Graphics::Off), ("kitty", Graphics::Kitty), ("sixel", Graphics::Sixel)]
}

/// Parses a count of at least `least` that fits in 64 bits.
pub fn count_from(least: u64) -> impl Fn(&str) -> Result<u64, ParseIntError> + Clone {
    move |text| Int::parse_count_in(text, least..=u64::MAX)
}

/// Parses a flag. Its help and completions list the names.
pub fn one_of<T: Copy + Send + Sync + 'static>(names: Names<T>) -> impl TypedValueParser<Value = T> {
    let listed = PossibleValuesParser::new(names.iter().map(|(name, _)| *name));
    listed.map(move |word| find(&names, &word).expect("only listed names get this far"))
}

pub fn find<T: Copy>(names: &Names<T>, word: &str) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())).map(|&(_, value)| value)
}
