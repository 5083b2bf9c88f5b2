//! The user's settings: a flag beats `--config`, which beats `life.toml` in the user's config folder.

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use etcetera::BaseStrategy;
use life_core::theme::Theme;
use life_tui::Graphics;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::names::{self, one_of};

const DEFAULT_TICK: Duration = Duration::from_millis(500);
const TICKS: RangeInclusive<u32> = 0..=3_600_000;
const DISPLAY_LIMITS: RangeInclusive<u32> = 1..=1_000_000;
const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Settings {
    pub tick: Duration,
    /// `None` unless the user set it, because only then does it cap the viewer.
    pub display_limit: Option<u32>,
    pub graphics: Graphics,
    /// `None` for the terminal's own colors.
    pub theme: Option<Theme>,
    /// In each list of folders, those of `--config` come first.
    pub rule_folders: Vec<PathBuf>,
    pub pattern_folders: Vec<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Display")]
pub struct SettingsArgs {
    #[command(flatten)]
    flags: Layer,

    /// Read settings from this file, over those in the user's life.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

/// Spelled out as a second `Option`, clap would take it for a flag whose value can be left out.
type ViewerTheme = Option<Theme>;

/// The settings given in one place: by flags, or by a file.
#[derive(Debug, Clone, Default, PartialEq, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Layer {
    /// The wait between generations, in milliseconds [default: 500]
    #[arg(long, value_name = "MS", value_parser = flag(TICKS), allow_negative_numbers = true)]
    #[serde(deserialize_with = "tick")]
    tick: Option<u32>,

    /// The most rows and columns to show [default: 50 as text, all that fit in the viewer]
    #[arg(long, value_name = "N", value_parser = flag(DISPLAY_LIMITS), allow_negative_numbers = true)]
    #[serde(deserialize_with = "display_limit")]
    display_limit: Option<u32>,

    /// How the viewer draws real pixels; auto asks the terminal [default: auto]
    #[arg(long, value_name = "PROTOCOL", value_parser = one_of(names::graphics()), ignore_case = true)]
    #[serde(deserialize_with = "graphics")]
    graphics: Option<Graphics>,

    /// The viewer's colors [default: terminal]
    #[arg(long, value_parser = one_of(names::viewer_themes()), ignore_case = true)]
    #[serde(deserialize_with = "theme")]
    theme: Option<ViewerTheme>,

    /// Its flag is `--rules`, which every command has.
    #[arg(skip)]
    #[serde(deserialize_with = "rule_folders")]
    rule_folders: Vec<PathBuf>,

    #[arg(skip)]
    #[serde(deserialize_with = "pattern_folders")]
    pattern_folders: Vec<PathBuf>,
}

impl SettingsArgs {
    pub fn resolve(&self) -> Result<Settings> {
        let mut layer = self.flags.clone();
        for path in self.config.iter().cloned().chain(user_files()) {
            let below = read(&path)?;
            layer.tick = layer.tick.or(below.tick);
            layer.display_limit = layer.display_limit.or(below.display_limit);
            layer.graphics = layer.graphics.or(below.graphics);
            layer.theme = layer.theme.or(below.theme);
            layer.rule_folders.extend(below.rule_folders);
            layer.pattern_folders.extend(below.pattern_folders);
        }
        let tick = layer.tick.map_or(DEFAULT_TICK, |millis| Duration::from_millis(millis.into()));
        Ok(Settings {
            tick,
            display_limit: layer.display_limit,
            graphics: layer.graphics.unwrap_or_default(),
            theme: layer.theme.flatten(),
            rule_folders: layer.rule_folders,
            pattern_folders: layer.pattern_folders,
        })
    }
}

/// The setting `rule_folders` in the user's own file.
pub fn user_rule_folders() -> Result<Vec<PathBuf>> {
    Ok(SettingsArgs { flags: Layer::default(), config: None }.resolve()?.rule_folders)
}

fn user_files() -> impl Iterator<Item = PathBuf> {
    let folder = etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir());
    let paths = folder.into_iter().flat_map(|folder| [folder.join("life").join("life.toml"), folder.join("life.toml")]);
    paths.filter(|path| path.exists())
}

fn read(path: &Path) -> Result<Layer> {
    let name = path.display();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read the settings in {name}"))?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "{name}: past the limit of 1 MiB for a settings file");
    let layer = parse(&bytes);
    let mut layer =
        layer.map_err(|(line, cause)| anyhow!("{name}:{line}: {cause}; write settings like `tick = 500`"))?;
    for folder in layer.rule_folders.iter_mut().chain(&mut layer.pattern_folders) {
        *folder = match folder.strip_prefix("~").ok().zip(etcetera::home_dir().ok()) {
            Some((in_home, home)) => home.join(in_home),
            None => path.with_file_name("").join(&folder),
        };
    }
    Ok(layer)
}

/// Fails with a line number and a cause.
fn parse(bytes: &[u8]) -> Result<Layer, (usize, String)> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace('\u{a0}', " ").replace("\r\n", "\n").replace('\r', "\n");
    let text: String = text.split_inclusive('\n').map(with_usual_spelling).collect();
    toml::from_str(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        (1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(), error.message().to_owned())
    })
}

/// The line with its key in small letters and with underscores. A path keeps its letter case.
fn with_usual_spelling(line: &str) -> String {
    let Some((key, value)) = line.split_once('=') else { return line.to_owned() };
    let key = key.to_lowercase().replace('-', "_");
    match key.trim().trim_matches(['"', '\'']) {
        "tick" | "display_limit" => format!("{key}={}", value.to_lowercase()),
        "graphics" | "theme" => format!("{key}={}", with_quotes(value)),
        "rule_folders" | "pattern_folders" => format!("{key}={value}"),
        _ => line.to_owned(),
    }
}

/// The rest of a line, with quotes around its value if that is a bare word.
fn with_quotes(rest: &str) -> String {
    let word = rest.split('#').next().unwrap_or_default().trim();
    let is_bare = !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphabetic());
    if is_bare { rest.replacen(word, &format!("'{word}'"), 1) } else { rest.to_owned() }
}

fn graphics<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Graphics>, D::Error> {
    names::setting(value, "graphics", names::graphics()).map(Some)
}

fn theme<'de, D: Deserializer<'de>>(value: D) -> Result<Option<ViewerTheme>, D::Error> {
    names::setting(value, "theme", names::viewer_themes()).map(Some)
}

fn rule_folders<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<PathBuf>, D::Error> {
    folders(value, "rule")
}

fn pattern_folders<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<PathBuf>, D::Error> {
    folders(value, "pattern")
}

fn folders<'de, D: Deserializer<'de>>(value: D, kind: &str) -> Result<Vec<PathBuf>, D::Error> {
    let folders = match toml::Value::deserialize(value)? {
        toml::Value::Array(list) => list,
        one => vec![one],
    };
    let paths: Option<_> = folders.iter().map(|folder| folder.as_str().map(PathBuf::from)).collect();
    paths.ok_or_else(|| {
        D::Error::custom(format!("{kind}_folders must be a list of quoted paths, such as ['~/{kind}s']"))
    })
}

fn flag(range: RangeInclusive<u32>) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}

fn tick<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    whole_number(value, "tick", TICKS)
}

fn display_limit<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    whole_number(value, "display_limit", DISPLAY_LIMITS)
}

fn whole_number<'de, D: Deserializer<'de>>(
    value: D,
    name: &str,
    range: RangeInclusive<u32>,
) -> Result<Option<u32>, D::Error> {
    match u32::deserialize(value) {
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(D::Error::custom(format!(
            "{name} must be an unquoted whole number from {} to {}",
            range.start(),
            range.end()
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "# Mine\ntick = 100\ndisplay_limit = 7\n";

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
        let little_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let typed = b"# caf\xe9\r  Tick=\xc2\xa0100\r\rDisplay-Limit\t= 7";
        for bytes in [CLEAN.as_bytes(), marked.as_bytes(), &little_endian, &big_endian, typed] {
            assert_eq!(parse(bytes), Ok(Layer { tick: Some(100), display_limit: Some(7), ..Layer::default() }));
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
        let expected = Layer { graphics: Some(Graphics::Off), theme: Some(Some(Theme::Ember)), ..Layer::default() };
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
