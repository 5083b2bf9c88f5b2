//! The terminal is left as it was found.

use portable_pty::PtySize;
use vt100::Color;

use super::send_signal;
use crate::support::{BINARY, Sandbox};

#[test]
fn quitting_restores_the_terminal() {
    for keys in ["q", "\x03", "g12\x03"] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.viewer("");
        assert!(pty.parser.screen().alternate_screen());
        assert!(pty.send(keys).end().success());
        pty.assert_restored();
    }
}

#[test]
fn a_signal_restores_the_terminal_and_autosaves() {
    for signal in ["TERM", "HUP", "INT"] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.viewer("--paused");
        assert!(!pty.send("\t").see("generation 100").signal(signal).end().success());
        pty.assert_restored();
        assert!(sandbox.life("--resume").success().starts_with("generation 100, population 5"), "{signal}");
    }
}

#[test]
fn ctrl_z_hands_the_terminal_to_the_shell_until_fg() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.shell("\"$0\" --paused; echo in the shell; read line; fg");
    pty.see("q quit").send("\x1a").see("in the shell").assert_restored();
    pty.send("\r").see("q quit").send("\r").see("generation 1").quit();
    pty.assert_restored();
}

#[test]
fn a_stop_from_outside_hands_the_terminal_over_too() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.shell("sh -c 'echo $$ > id; exec \"$0\" --paused' \"$0\"; echo in the shell; read line; fg");
    pty.see("q quit");
    send_signal("TSTP", sandbox.read("id").trim());
    pty.see("in the shell").assert_restored();
    pty.send("\r").see("q quit").send("\r").see("generation 1").quit();
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_continue() {
    Sandbox::new().viewer("--paused").send("\x1a\r").see("generation 1").quit();
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.in_terminal(["sh", "-c", "trap '' HUP INT; exec \"$0\" --paused", BINARY]);
    pty.see("q quit").signal("HUP").signal("INT").send("\r").see("generation 1").quit();
}

#[test]
fn a_limit_on_the_size_of_files_fails_the_save_and_not_the_viewer() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.shell("ulimit -f 1; exec \"$0\" --random --size 100 --paused");
    pty.see("q quit").send("Ssoup.rle\r").see("Not saved").send("q").see("anyway").send("q");
    assert_eq!(pty.end().exit_code(), 1);
    pty.assert_restored();
    assert!(pty.text().contains("Autosave failed"), "{}", pty.text());
}

#[test]
fn a_terminal_that_closes_without_a_signal_ends_the_viewer_with_an_autosave() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.hung_up_on_at("generation 100", "trap '' HUP; exec \"$0\" --paused", "\t");
    assert!(child.wait().unwrap().success());
    assert!(sandbox.life("--resume").success().starts_with("generation 100, population 5"));
}

#[test]
fn the_screen_comes_back_from_any_size() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.viewer("--paused");
    for (cols, rows, sign) in [(1, 1, ""), (12, 2, "g 1  p 5"), (200, 60, "s save")] {
        pty.parser = vt100::Parser::new(60, 200, 0);
        pty.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        pty.send(if cols == 1 { "\r" } else { "" });
        pty.until("a frame", |pty| pty.parser.screen().cursor_position() != (0, 0)).see(sign);
    }
    pty.see("generation 1").quit();
}

#[test]
fn a_terminal_without_a_size_is_taken_for_80_by_24() {
    Sandbox::new().shell("stty rows 0 cols 0; exec \"$0\" --paused").see("q quit").quit();
}

#[test]
fn no_color_and_ascii_are_honored() {
    let sandbox = Sandbox::new();
    let is_plain = |script| {
        let mut pty = sandbox.shell(script);
        let screen = pty.see("q quit").parser.screen().clone();
        pty.quit();
        let colorless = (0..24 * 80).all(|at| screen.cell(at / 80, at % 80).unwrap().fgcolor() == Color::Default);
        (colorless, pty.bytes.is_ascii())
    };
    assert_eq!(is_plain("\"$0\""), (false, false));
    assert_eq!(is_plain("NO_COLOR=1 \"$0\" --ascii"), (true, true));
}

#[test]
fn a_pattern_is_asked_for_when_standard_input_is_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.shell("$0 run -").see("paste a pattern").send("3o!\r\x04").see("population 3");
}

#[test]
fn gzip_is_not_written_to_the_terminal() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.shell("$0 convert acorn - --format rle.gz").see("redirect the output").end().exit_code(), 2);
}
