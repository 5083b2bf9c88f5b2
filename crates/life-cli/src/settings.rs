//! The user's settings: a flag beats `--config`, which beats `life.toml` in the user's config folder.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use life_core::Int;
use life_core::theme::Theme;
use life_io::settings::{self, Key, Value, add_folders, user_files};
use life_tui::Graphics;

use crate::values::{self, Names, one_of};

const DEFAULT_TICK_MS: u64 = 500;
const TICKS: RangeInclusive<u64> = 0..=3_600_000;
const DISPLAY_LIMITS: RangeInclusive<u64> = 1..=1_000_000;

/// Spelled out as a second `Option`, clap would take it for a flag whose value can be left out.
type ViewerTheme = Option<Theme>;

/// The flags, and after [`with_files`](Self::with_files) the settings files too.
#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Display")]
pub struct Settings {
    /// The wait between generations, in milliseconds [default: 500]
    #[arg(long, value_name = "MS", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| Int::parse_count_in(text, TICKS))]
    tick: Option<u64>,

    /// The most rows and columns to show [default: 50 as text, all that fit in the viewer]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| Int::parse_count_in(text, DISPLAY_LIMITS))]
    display_limit: Option<u64>,

    /// How the viewer draws real pixels; auto asks the terminal [default: auto]
    #[arg(long, value_name = "PROTOCOL", value_parser = one_of(values::graphics()), ignore_case = true)]
    graphics: Option<Graphics>,

    /// The viewer's colors [default: terminal]
    #[arg(long, value_parser = one_of(values::viewer_themes()), ignore_case = true)]
    theme: Option<ViewerTheme>,

    /// Its flag is `--rules`, which every command that takes a rule has.
    #[arg(skip)]
    pub rule_folders: Vec<PathBuf>,

    #[arg(skip)]
    pub pattern_folders: Vec<PathBuf>,

    /// Read settings from this file, over those in the user's life.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Settings {
    /// Fills in what the flags left open from `--config`, and then from the user's own files.
    pub fn with_files(&self) -> Result<Self> {
        let mut settings = self.clone();
        for path in self.config.iter().cloned().chain(user_files()) {
            settings::read(&path, |key, value| settings.take(key, value, &path))?;
        }
        Ok(settings)
    }

    pub fn tick(&self) -> Duration {
        Duration::from_millis(self.tick.unwrap_or(DEFAULT_TICK_MS))
    }

    /// `None` unless the user set it, because only then does it cap the viewer.
    pub fn display_limit(&self) -> Option<u32> {
        self.display_limit.and_then(|limit| limit.try_into().ok())
    }

    pub fn graphics(&self) -> Graphics {
        self.graphics.unwrap_or_default()
    }

    /// `None` for the terminal's own colors.
    pub fn theme(&self) -> Option<Theme> {
        self.theme.flatten()
    }

    /// Takes a value from the file at this path, or says what the value must be.
    fn take(&mut self, key: Key, value: &Value, file: &Path) -> Result<(), String> {
        match key {
            Key::Tick => fill(&mut self.tick, whole_number(value, TICKS)),
            Key::DisplayLimit => fill(&mut self.display_limit, whole_number(value, DISPLAY_LIMITS)),
            Key::Graphics => fill(&mut self.graphics, word(value, &values::graphics())),
            Key::Theme => fill(&mut self.theme, word(value, &values::viewer_themes())),
            Key::RuleFolders => add_folders(&mut self.rule_folders, value, file),
            Key::PatternFolders => add_folders(&mut self.pattern_folders, value, file),
        }
    }
}

/// The setting `rule_folders` in the user's own file.
pub fn user_rule_folders() -> Result<Vec<PathBuf>> {
    Ok(Settings::default().with_files()?.rule_folders)
}

/// The first value that is given wins.
fn fill<T>(setting: &mut Option<T>, value: Result<T, String>) -> Result<(), String> {
    setting.get_or_insert(value?);
    Ok(())
}

fn whole_number(value: &Value, range: RangeInclusive<u64>) -> Result<u64, String> {
    let number = value.as_integer().and_then(|number| u64::try_from(number).ok());
    let expected = || format!("an unquoted whole number from {} to {}", range.start(), range.end());
    number.filter(|number| range.contains(number)).ok_or_else(expected)
}

fn word<T: Copy>(value: &Value, names: &Names<T>) -> Result<T, String> {
    value.as_str().and_then(|word| values::find(names, word)).ok_or_else(|| {
        let quoted: Vec<String> = names.iter().map(|(name, _)| format!("'{name}'")).collect();
        format!("one of {}", quoted.join(", "))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "# Mine\ntick = 100\ndisplay_limit = 7\n";

    fn parse(bytes: &[u8]) -> Result<Settings, (usize, String)> {
        let mut settings = Settings::default();
        settings::parse(bytes, |key, value| settings.take(key, value, Path::new("life.toml"))).map(|()| settings)
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
        let little_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let typed = b"# caf\xe9\r  Tick=\xc2\xa0100\r\rDisplay-Limit\t= 7";
        for bytes in [CLEAN.as_bytes(), marked.as_bytes(), &little_endian, &big_endian, typed] {
            assert_eq!(parse(bytes), Ok(Settings { tick: Some(100), display_limit: Some(7), ..Settings::default() }));
        }
    }

    #[test]
    fn a_misspelled_setting_is_answered_with_the_real_ones() {
        let cause = "unknown field `tik`, expected one of `tick`, `display_limit`, `graphics`, `theme`, \
                     `rule_folders`, `pattern_folders`";
        assert_eq!(parse(b"\ntik = 100"), Err((2, cause.to_owned())));
    }

    #[test]
    fn a_word_may_be_bare_or_in_capitals_and_a_wrong_one_is_answered_with_the_right_ones() {
        let expected =
            Settings { graphics: Some(Graphics::Off), theme: Some(Some(Theme::Ember)), ..Settings::default() };
        for text in ["graphics = 'off'\ntheme = \"ember\"", "Graphics=OFF # slow link\r\nTheme = Ember"] {
            assert_eq!(parse(text.as_bytes()), Ok(expected.clone()));
        }
        for value in ["'iterm'", "true", "1"] {
            let cause = "graphics must be one of 'auto', 'off', 'kitty', 'sixel'";
            assert_eq!(parse(format!("graphics = {value}").as_bytes()), Err((1, cause.to_owned())));
        }
    }

    #[test]
    fn a_bad_value_is_answered_with_the_range() {
        for value in ["0", "-3", "2.5", "\"wide\"", "9999999999"] {
            let cause = "display_limit must be an unquoted whole number from 1 to 1000000";
            assert_eq!(parse(format!("tick = 1\ndisplay_limit = {value}").as_bytes()), Err((2, cause.to_owned())));
        }
    }
}
