//! What people come to the viewer to do.

use std::fs;

use crate::support::{GLIDER, Sandbox};

const POST: &str = "Quite a find, surely?\n\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n\nQuestions welcome.\n";

#[test]
fn a_pattern_runs_pauses_and_is_saved_under_a_new_name() {
    let sandbox = Sandbox::with_samples();
    let mut pty = sandbox.viewer("-s 50 -i configs/gosper_glider_gun --tick 1");
    pty.see("RUNNING").until("a later generation", |pty| !pty.text().contains("generation 0 "));
    pty.send("p").see("PAUSED").send("g1e6\r").see("generation 1,000,000  population 166,713");
    pty.send("g30\r").see("generation 30  population 41");
    pty.send("s").see("Saved saved_states/life-30.state").send("s").see("Saved saved_states/life-30-2.state").quit();
    assert_eq!(sandbox.report("-f saved_states/life-30.state")["population"], 41);
}

#[test]
fn a_collision_is_built_run_rewound_shifted_and_copied() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.viewer("--paused");
    pty.send("n/glider\r P|L ").see("generation 0  population 10");
    pty.send("\t").see("generation 100  population 8");
    pty.send("0").see("generation 0  population 10");
    pty.send("eG6 2\rvG10 -2\rMk \t").see("generation 100  population 0");
    pty.send("uu").see("generation 0  population 10");
    pty.send("G6 2\rvG10 -2\rx").see("generation 0  population 5").send("y").see("Copied 5 cells");
    // "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n" in base64.
    let request = "\x1b]52;c;eCA9IDMsIHkgPSAzLCBydWxlID0gQjMvUzIzCmJvJDJibyQzbyEK";
    assert!(String::from_utf8_lossy(&pty.bytes).contains(request));
    pty.quit();
}

#[test]
fn a_pasted_post_or_apgcode_floats_with_or_without_bracketed_paste() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.viewer("--paused");
    pty.send("n").paste(POST).see("Pasted 5 cells").send(" g1103\r").see("population 116");
    pty.send("n")
        .paste("xs4_33")
        .see("Pasted 4 cells")
        .send(" i")
        .see("block: still life (xs4_33); population 4; bounds 2x2");
    pty.see("D8_4");
    pty.paste("quite wrong").see("Not pasted");
    pty.send("n").see("population 0").send(POST).see("Pasted 5 cells").send(" ").see("population 5").quit();
}

#[test]
fn a_pasted_apgcode_has_the_states_of_the_present_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("photon.rle", "x = 3, y = 2, rule = 345/2/4\nCBA$CBA!\n");
    let mut pty = sandbox.viewer("photon.rle --paused");
    pty.send("n").paste("xp5_2e74_9w9").see("Pasted 12 cells").send(" ").see("population 12").quit();
}

#[test]
fn a_drag_of_the_mouse_draws_a_line() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.viewer("--paused");
    pty.send("ne").see("EDIT").send("\x1b[<0;20;5M\x1b[<32;60;5M\x1b[<0;60;5m").see("population 21").quit();
}

#[test]
fn files_open_by_completion_and_are_replaced_only_on_a_yes() {
    let sandbox = Sandbox::new();
    sandbox
        .write("mine/blinker.cells", "OOO\n")
        .write("mine/broken.rle", "x = 1, y = 1\nob?!")
        .write("old.rle", GLIDER);
    let mut pty = sandbox.viewer("acorn --paused");
    pty.send("omi\tbr\t\r").see("broken.rle:2:3").see("population 7");
    pty.send("o~/mine/bl\t\r").see("Opened").see("population 3");
    pty.send("Snowhere/new.rle\r").see("Not saved").send("Sold.rle\r").see("Replace it?").send("n").see("as it was");
    assert_eq!(sandbox.read("old.rle"), GLIDER);
    pty.send("Sold.rle\r").see("Replace it?").send("y").see("Saved old.rle").quit();
    assert_eq!(sandbox.report("old.rle")["population"], 3);
}

#[test]
fn a_save_just_before_quitting_is_finished() {
    let sandbox = Sandbox::new();
    sandbox.viewer("--paused").send("\r").see("generation 1").send("Slast.rle\r").quit();
    assert_eq!(sandbox.report("last.rle")["generation"], 1);
}

#[test]
fn the_view_is_exported_and_the_census_names_its_objects() {
    let sandbox = Sandbox::new();
    sandbox.write("life-view-1.png", "mine");
    let mut pty = sandbox.viewer("R-pentomino --paused");
    pty.send("E\r").see("Saved life-view-2.png").send(":census\r").see("generation 1103").see("4 beehive");
    assert!(fs::read(sandbox.path("life-view-2.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(sandbox.read("life-view-1.png"), "mine");
}

#[test]
fn an_export_has_the_rule_s_colors() {
    let sandbox = Sandbox::new();
    sandbox.write("wire.rle", "x = 3, y = 1, rule = WireWorld\nABC!\n");
    sandbox.viewer("wire.rle --paused").send("Ewire\r").see("Saved wire.png").quit();
    // The picture has a palette, in which a color is three plain bytes.
    let png = fs::read(sandbox.path("wire.png")).unwrap();
    let colors = "WireWorld".parse::<life_core::Rule>().unwrap().colors();
    assert!(colors[2..].iter().all(|color| png.windows(3).any(|bytes| bytes == color)));
}

#[test]
fn a_piped_pattern_leaves_the_keys_to_the_terminal() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.shell("echo '3o!' | \"$0\" - --paused");
    pty.see("population 3").send("\r").see("generation 1").quit();
}

#[test]
fn a_save_that_fails_just_before_quitting_keeps_the_viewer_open() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.viewer("--paused");
    pty.send("Snowhere/last.rle\rq").see("Not saved").send("\r").see("generation 1").quit();
}

#[test]
fn a_folder_is_browsed_from_its_first_file_that_opens() {
    let sandbox = Sandbox::new();
    sandbox
        .write("mine/a.rle", "x = 1, y = 1\nob?!")
        .write("mine/b.cells", "!Name: Blinker\n!The smallest oscillator.\nOOO\n")
        .write("mine/c.png", "")
        .write("mine/ships/d.rle", GLIDER);
    let mut pty = sandbox.viewer("mine --paused --rule B36/S23");
    pty.see("2/3 Blinker").send("I").see("The smallest oscillator.").send("\r");
    pty.send("}").see("3/3 d.rle").see("population 5  B36/S23").send("}").see("the last file");
    pty.send("{{").see("a.rle:2:3").quit();
}

#[test]
fn the_folders_in_the_settings_are_searched_by_comment() {
    let sandbox = Sandbox::new();
    sandbox.write("life.toml", "pattern_folders = ['mine']").write("mine/x.rle", "#C Quite xyzzy.\nx = 2, y = 1\n2o!");
    let mut pty = sandbox.viewer("--paused --config life.toml");
    pty.send("/xyzzy").see("2 cells, 2 x 1, B3/S23").see("Quite xyzzy.").send("\t").see("population 2").quit();
}

#[test]
fn a_dropped_file_opens_with_or_without_bracketed_paste() {
    let sandbox = Sandbox::new();
    sandbox.write("my blinker.cells", "OOO\n").write("my dot.cells", "O\n");
    let mut pty = sandbox.viewer("--paused");
    pty.paste(&format!("'{}' ", sandbox.path("my blinker.cells").display())).see("population 3");
    pty.send(&format!("file://{}", sandbox.path("my%20dot.cells").display())).see("population 1").quit();
}
