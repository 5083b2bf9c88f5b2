//! Settings files and their precedence.

use crate::support::Sandbox;

fn rows_shown(sandbox: &Sandbox, flags: &str) -> usize {
    sandbox.life(&format!("-s 100 {flags}")).success().lines().count() - 1
}

#[test]
fn a_flag_beats_config_which_beats_the_users_file() {
    let sandbox = Sandbox::new();
    assert_eq!(rows_shown(&sandbox, ""), 50);
    sandbox.write("config/life.toml", "display_limit = 40");
    assert_eq!(rows_shown(&sandbox, ""), 40);
    sandbox.write("config/life/life.toml", "display_limit = 30").write("mine.toml", "display_limit = 20");
    assert_eq!(rows_shown(&sandbox, ""), 30);
    assert_eq!(rows_shown(&sandbox, "--config mine.toml"), 20);
    assert_eq!(rows_shown(&sandbox, "--config mine.toml --display-limit 10"), 10);
}

#[test]
fn a_setting_that_config_leaves_out_comes_from_the_users_file() {
    let sandbox = Sandbox::new();
    sandbox.write("config/life/life.toml", "display_limit = 30").write("mine.toml", "tick = 1");
    assert_eq!(rows_shown(&sandbox, "--config mine.toml"), 30);
}

#[test]
fn the_sample_settings_load() {
    assert_eq!(rows_shown(&Sandbox::with_samples(), "--config configs/life.toml"), 50);
}

#[test]
fn bad_settings_are_refused_with_file_and_line() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "tick = 1\ndisplay_limt = 5\n");
    sandbox.life("--config mine.toml").says(1, &["mine.toml:2:", "display_limt", "display_limit"]);
    sandbox.life("--config none.toml").says(1, &["none.toml"]);
    sandbox.life("--display-limit 0").says(2, &["--display-limit"]);
    for tick in ["1s", "0.5", "-1"] {
        sandbox.life(&format!("--tick {tick}")).says(2, &["--tick <MS>", "a whole number from 0 to"]);
    }
}

#[test]
fn an_escape_sequence_in_a_settings_file_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", r#""\u001b[2J" = 1"#);
    sandbox.life("--config mine.toml").says(1, &["\u{fffd}[2J"]);
}
