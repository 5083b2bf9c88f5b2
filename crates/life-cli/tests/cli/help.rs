//! Help, completions and the man page.

use crate::support::Sandbox;

#[test]
fn help_is_grouped_and_ends_with_examples() {
    let help = Sandbox::new().life("--help").success();
    let headings: Vec<_> = help.lines().filter(|line| line.ends_with(':') && !line.starts_with(' ')).collect();
    assert_eq!(headings, ["Commands:", "Arguments:", "Options:", "Source:", "Display:", "Resources:", "Examples:"]);
}

#[test]
fn every_shell_completes_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = Sandbox::new().life(&format!("completions {shell}")).success();
        assert!(script.contains("convert") && script.contains("display-limit"), "{shell}");
    }
}

#[test]
fn the_man_page_covers_the_flags_of_each_command() {
    let page = Sandbox::new().life("man").success();
    assert!(page.contains("KEYS OF THE VIEWER") && page.contains("back to the last edit"), "{page}");
    for phrase in [".TH life 1", r"\-\-plain", "LIFE RUN", r"\-\-every", ".SH EXAMPLES"] {
        assert!(page.contains(phrase), "{phrase}");
    }
}

#[test]
fn a_flag_without_its_command_is_answered_with_the_command() {
    Sandbox::new().life("acorn -n 100").says(2, &["-n", "`life run`"]);
    Sandbox::new().life("acorn --frames=3").says(2, &["--frames", "`life render`"]);
}
