//! Work is not lost.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use super::Pty;
use crate::support::Sandbox;

#[test]
fn resume_restores_the_pattern_rule_camera_and_reset() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.viewer("acorn --paused");
    pty.send("RB36/S23\rG-7 9\r[").see("2:1  (-7, 9)").send("\t").see("generation 100  population 59");
    // A frame from the jump may already show its last generation, but no cells that have just died.
    let [begin, end] = ["\x1b[?2026h", "\x1b[?2026l"];
    pty.see("˙").until("a whole screen", |pty| pty.count_from(0, begin) == pty.count_from(0, end));
    let lines = |pty: &Pty| pty.text().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let before = lines(&pty);
    pty.signal("HUP").end();
    let mut pty = sandbox.viewer("--resume");
    pty.until("the same screen", |pty| lines(pty) == before);
    pty.send("b").see("generation 99").see("B36/S23").send("r").see("generation 0  population 7  B3/S23").quit();
}

#[test]
fn viewers_at_once_and_afresh_keep_each_other_s_autosaves() {
    let sandbox = Sandbox::new();
    let (mut first, mut second) = (sandbox.viewer("acorn --paused"), sandbox.viewer("diehard --paused"));
    first.send("g77\r").see("generation 77").quit();
    second.send("g55\r").see("generation 55").quit();
    sandbox.viewer("--paused").quit();
    let mut pty = sandbox.viewer("--resume");
    pty.send("O").see("3 found").see("generation 55").send("acorn\r").see("generation 77  population").quit();
}

#[test]
fn an_edit_is_autosaved_unasked_and_outlives_a_kill() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.viewer("--paused");
    pty.send("eL ").see("population 6");
    let deadline = Instant::now() + Duration::from_secs(120);
    while !sandbox.life("--resume").stdout.contains("population 6") {
        assert!(Instant::now() < deadline);
    }
    pty.signal("KILL").end();
    assert!(sandbox.life("--resume").success().starts_with("generation 0, population 6"));
}

#[test]
fn an_autosave_of_the_first_format_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("state/life/old.autosave", include_bytes!("../../fixtures/version-1.autosave"));
    let mut pty = sandbox.viewer("--resume");
    pty.see("acorn").see("generation 30  population 62  B36/S23 (HighLife)  tick 500 ms  2:1  (-7, 9)");
    pty.send("0")
        .see("generation 10  population 30  B36/S23")
        .send("r")
        .see("generation 0  population 7  B3/S23")
        .quit();
}

#[test]
fn an_autosave_with_packed_cells_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("state/life/old.autosave", include_bytes!("../../fixtures/version-2.autosave"));
    let mut pty = sandbox.viewer("--resume");
    pty.see("generation 4  population 25,603")
        .send("0")
        .see("generation 3  population 25,603")
        .send("r")
        .see("generation 0  population 25,600")
        .quit();
}

#[test]
fn an_autosave_that_failed_is_tried_again_unasked() {
    let sandbox = Sandbox::new();
    sandbox.write("state", "a file in the place of the folder");
    let mut pty = sandbox.viewer("--paused");
    pty.send("eL ").see("Autosave failed").send("n").see("population 0");
    fs::remove_file(sandbox.path("state")).unwrap();
    pty.see("has now been written").signal("KILL").end();
    assert!(sandbox.life("--resume").success().starts_with("generation 0, population 6"));
}

#[test]
fn an_autosave_carries_its_states_and_its_rule_file() {
    let sandbox = Sandbox::new();
    let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1\n";
    sandbox.write("rules/Fade.rule", format!("@RULE Fade\n@TABLE\n{table}@NAMES\n2 bright\n"));
    let mut pty = sandbox.viewer("--paused --rules rules");
    pty.send("nRFade\re> ").see("state 2 bright").quit();
    fs::remove_dir_all(sandbox.path("rules")).unwrap();
    let mut pty = sandbox.viewer("--resume --ascii");
    pty.see("Fade").see("BB").send("\r").see("generation 1").see("AA").quit();
}

#[test]
fn resume_is_refused_if_the_newest_autosave_is_too_large_or_damaged() {
    let sandbox = Sandbox::new();
    sandbox.write("state/life/1.autosave", include_bytes!("../../fixtures/version-1.autosave"));
    let newest = include_bytes!("../../fixtures/version-2.autosave");
    sandbox.write("state/life/2.autosave", &newest[..newest.len() - 9]);
    sandbox.life("--resume").says(1, &["cannot resume", "2.autosave", "press O"]);
    sandbox.viewer("--random -s 4000 --paused").quit();
    sandbox.life("--resume --memory 1MiB").says(1, &["cannot resume", "allow more with --memory"]);
}

#[test]
fn a_save_that_would_lose_the_rule_waits_for_a_yes() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "not a pattern");
    let mut pty = sandbox.viewer("--paused --rule B36/S23");
    pty.send("Sa.cells\r").see("cannot hold the rule B36/S23").see("y save anyway").send("n").see("Not saved");
    assert!(!sandbox.path("a.cells").exists());
    pty.send("Sa.cells\r").see("y save anyway").send("y").see("Saved a.cells");
    pty.send("Snotes.txt\r").see("Replace it?").send("y").see("Saved notes.txt").quit();
}

#[test]
fn a_file_of_several_patterns_says_so_and_is_not_replaced_unasked() {
    let sandbox = Sandbox::new();
    let several = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n";
    sandbox.write("two.rle", several);
    sandbox.viewer("two.rle --paused").see("two.rle: 2 patterns").send("\r").see("B for the list").quit();
    let mut pty = sandbox.viewer("--paused");
    pty.send("otwo.rle\r").see("two.rle: 2 patterns").send("\r").see("B for the list");
    pty.send("Stwo.rle\r").see("Replace it?").send("y").see("y save anyway").send("n").see("Not saved").quit();
    assert_eq!(sandbox.read("two.rle"), several);
}

#[test]
fn resume_says_when_there_is_nothing_to_resume() {
    Sandbox::new().life("--resume").says(1, &["there is no autosave in"]);
    Sandbox::new().life("--resume acorn").says(2, &["cannot be used with"]);
}

#[test]
fn a_quit_whose_autosave_fails_stays_open_and_the_next_reports_it() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("state"), "a file in the place of the folder").unwrap();
    let mut pty = sandbox.viewer("--paused");
    pty.send("eL q").see("Autosave failed: cannot create").see("anyway").see("population 6");
    assert_eq!(pty.send("q").end().exit_code(), 1);
    assert!(pty.text().contains("Autosave failed: cannot create"), "{}", pty.text());
}

#[test]
fn edits_that_a_reset_or_a_step_back_took_out_stay_among_the_autosaves() {
    for way_back in ["r", "b"] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.viewer("--paused");
        pty.send("\r").see("generation 1 ").send("eL ").see("population 6");
        pty.send(way_back).see("generation 0  population 5").quit();
        let mut pty = sandbox.viewer("--resume");
        pty.see("generation 0  population 5").send("O").see("generation 1, 6 cells");
    }
}

#[test]
fn a_save_that_holds_up_quitting_is_announced() {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe.rle")).status().unwrap().success());
    let mut pty = sandbox.viewer("--paused");
    pty.send("Spipe.rle\r").see("Replace it?").send("y").see("Saving...").send("q").see("Ctrl-C does not wait");
    pty.send("\x03").see("Ctrl-C gives up");
    assert!(sandbox.read("pipe.rle").ends_with("bo$2bo$3o!\n"));
    assert!(pty.end().success());
}
