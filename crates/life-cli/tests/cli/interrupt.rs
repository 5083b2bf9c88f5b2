//! Progress and Ctrl-C, seen through a pseudo-terminal.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::support::{BINARY, Sandbox};

const SOUP: &str = "--random -s 200 --seed 1 --rule B36/S125678";

/// Presses Ctrl-C once `cue` is on the screen. Returns whether the process died of that, and the last screen.
fn interrupt(sandbox: &Sandbox, args: &str, cue: &str) -> (bool, String) {
    let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 120, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(BINARY);
    command.args(args.split_whitespace());
    command.cwd(sandbox.path(""));
    command.env("TERM", "xterm");
    sandbox.environment().into_iter().for_each(|(variable, folder)| command.env(variable, folder));
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);

    let (mut output, mut keys) = (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
    let (mut terminal, mut buffer, mut pressed) = (vt100::Parser::new(24, 120, 0), [0; 4096], false);
    while let Ok(length @ 1..) = output.read(&mut buffer) {
        terminal.process(&buffer[..length]);
        if !pressed && terminal.screen().contents().contains(cue) {
            keys.write_all(b"\x03").unwrap();
            pressed = true;
        }
    }
    let signal = child.wait().unwrap().signal().map(str::to_owned);
    (signal.is_some_and(|name| name.starts_with("Interrupt")), terminal.screen().contents())
}

#[test]
fn ctrl_c_erases_the_progress_and_saves_the_last_complete_generation() {
    let sandbox = Sandbox::new();
    let (is_interrupted, screen) =
        interrupt(&sandbox, &format!("run {SOUP} -n 1e15 --engine tiles -o last.rle"), "generations/s");
    let saved = sandbox.report("last.rle");
    assert!(is_interrupted, "{screen}");
    assert!(screen.contains(&format!("generation {}, saved in last.rle", saved["generation"])), "{screen}");
    assert!(!screen.contains("generations/s"), "{screen}");
    assert_eq!(saved, sandbox.report(&format!("{SOUP} -n {}", saved["generation"])));
}

#[test]
fn ctrl_c_stops_a_series_of_short_advances() {
    assert!(interrupt(&Sandbox::new(), "run -n 1e15 --every 1", ",5,").0);
}

#[test]
fn ctrl_c_ends_plain_mode() {
    assert!(interrupt(&Sandbox::new(), "--plain", "generation 0").0);
}

#[test]
fn ctrl_c_erases_the_solvers_partial_result_and_says_which_boxes_are_ruled_out() {
    let (is_interrupted, screen) = interrupt(&Sandbox::new(), "solve --period 19", "best partial");
    assert!(is_interrupted && screen.starts_with("unknown: interrupted\nruled out: "), "{screen}");
}

#[test]
fn ctrl_c_prints_and_saves_the_smallest_so_far() {
    let sandbox = Sandbox::new();
    sandbox.life("convert --random -s 6 --seed 1 child.rle").success();
    let (is_interrupted, screen) =
        interrupt(&sandbox, "solve --parent child.rle --margin 9 --smallest -o best.rle", "so far");
    assert!(is_interrupted && screen.contains("stopped: interrupted"), "{screen}");
    assert!(screen.contains(&format!("found: {} cells", sandbox.report("best.rle")["population"])), "{screen}");
    assert_eq!(sandbox.life("transform best.rle --advance 1 -o next.rle").success(), "");
    assert!(sandbox.life("diff next.rle child.rle --json").success().contains(r#""equal":true"#));
}
