//! The values of flags and settings: counts, times, moves, shards, and the words that choose among a few things.

use std::str::FromStr;
use std::time::Duration;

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

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let whole = count_from(0)(text).ok().map(Duration::from_secs);
    let fractional = || Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
    whole.or_else(fractional).ok_or("expected a number of seconds, like 30 or 0.5")
}

pub fn parse_move(text: &str) -> Result<(Int, Int), &'static str> {
    let distance = |text| Int::parse_signed_count(text).ok();
    let distances = text.split_once(',').and_then(|(dx, dy)| distance(dx).zip(distance(dy)));
    distances.ok_or("expected two whole numbers, like 10,-4")
}

/// A shard's index, and the number of shards.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shard(pub u32, pub u32);

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse()));
        match numbers {
            Some((Ok(index), Ok(count))) if index < count => Ok(Self(index, count)),
            Some((Ok(_), Ok(count @ 1..))) => Err(format!("shards count from 0, so the last is {}/{count}", count - 1)),
            _ => Err("expected I/N, as in 0/8 for the first of eight shards".to_owned()),
        }
    }
}

/// Parses a flag. Its help and completions list the names.
pub fn one_of<T: Copy + Send + Sync + 'static>(names: Names<T>) -> impl TypedValueParser<Value = T> {
    let listed = PossibleValuesParser::new(names.iter().map(|(name, _)| *name));
    listed.map(move |word| find(&names, &word).expect("only listed names get this far"))
}

pub fn find<T: Copy>(names: &Names<T>, word: &str) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())).map(|&(_, value)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_count_from_zero() {
        assert_eq!("7 / 8".parse(), Ok(Shard(7, 8)));
        assert_eq!("8/8".parse::<Shard>(), Err("shards count from 0, so the last is 7/8".to_owned()));
        assert!(["", "3", "0/0", "-1/8", "1/2/3"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
