//! The saves that are refused because they would lose something.

use crate::support::{GLIDER, Sandbox};

/// Checks that the command is refused and leaves the file as it is, and that `--force` overrides that.
#[track_caller]
fn assert_protected(name: &str, contents: &str, args: &str, cause: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(name, contents).life(args).says(1, &[name, cause, "--force"]);
    assert_eq!(sandbox.read(name), contents, "{args}");
    sandbox.life(&format!("{args} --force")).says(0, &[]);
    assert_ne!(std::fs::read(sandbox.path(name)).unwrap(), contents.as_bytes(), "{args}");
}

#[test]
fn an_input_is_replaced_only_if_all_that_it_holds_is_written() {
    assert_protected("a.txt", &GLIDER.repeat(2), "convert a.txt a.txt --format rle", "the rest would be lost");
    assert_protected("a.rle", &GLIDER.repeat(2), "transform block --add a.rle -o a.rle", "the rest would be lost");
    let described = "#Life 1.05\n#D Found in a dream\n#P 0 0\n***\n";
    assert_protected("a.lif", described, "convert a.lif ./a.lif", "comments");
    assert_protected("a", "#CXRLE Pos=0,0 Gen=7\n3o!", "convert a a --format cells", "the generation");
    assert_protected("a", "#r LifeHistory\n3AD!", "convert a a --format lif", "the marks");

    let sandbox = Sandbox::new();
    sandbox.write("a.cells", "!Name: Blinker\nOOO\n").life("run a.cells -n 1 -o a.cells").says(0, &[]);
    assert_eq!(sandbox.read("a.cells"), "!Name: Blinker\nO\nO\nO\n");
}

#[cfg(unix)]
#[test]
fn an_input_is_known_through_links_and_standard_input() {
    for script in [
        "ln -s a.lif b.lif; life convert a.lif b.lif",
        "ln a.lif b.lif; life convert b.lif a.lif",
        "life convert - a.lif < a.lif",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.lif", "#Life 1.06\n#D A note\n0 0\n");
        crate::support::Outcome::of(sandbox.script(script), "").says(1, &["this input"]);
        assert!(sandbox.read("a.lif").contains("A note"), "{script}");
    }
}

#[test]
fn the_default_glider_replaces_no_file() {
    assert_protected("gun.rle", GLIDER, "run -n 100 -o gun.rle", "default glider");
    assert_protected("gun.rle", GLIDER, "transform --flip x -o gun.rle", "default glider");
    assert_protected("gun.rle", "3o!", "transform --add gun.rle -o gun.rle", "default glider");
    Sandbox::new().life("run -n 100 -o new.rle").success();
}

#[test]
fn an_added_pattern_is_an_input_too() {
    assert_protected("b.rle", "#C A note\n3o!", "transform glider --add b.rle -o b.rle", "comments");
}

#[test]
fn a_picture_replaces_neither_its_input_nor_anything_with_the_default_glider() {
    assert_protected("a.svg", GLIDER, "render a.svg -o a.svg", "the pattern that it shows");
    assert_protected("a.png", "old", "render -o a.png", "default glider");
    assert_protected("a.png", "old", "plot -n 4 -o a.png", "default glider");
}

#[test]
fn a_name_that_does_not_say_pattern_replaces_only_a_state_an_empty_file_or_the_input() {
    for (name, contents) in [
        ("notes.txt", "thesis\n"),
        ("Makefile", "# To do\n"),
        ("sales.CSV", "year,sales\n2001,5\n"),
        ("haul", "{\"version\":1}\n"),
    ] {
        assert_protected(name, contents, &format!("run glider -o {name}"), "the file exists");
    }
    assert_protected("main.c", "int x;\n", "convert glider main.c --format rle", "the file exists");

    for (contents, source) in [("", "glider"), ("1,2\n-3,4\n", "glider"), ("# life-state 1\n", "glider"), (GLIDER, "a")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("a", contents).life(&format!("run {source} -o a")).success();
        assert_eq!(sandbox.report("a")["population"], 5);
    }
}

#[test]
fn a_file_that_would_evolve_differently_is_refused_before_any_run() {
    let sandbox = Sandbox::new();
    sandbox.write("walled.rle", "#r LifeHistory\n2AF$2A!");
    for (args, cause) in [
        ("run --random -s 200 --rule B36/S125678 -n 1e15 -o a.cells", "B36/S125678"),
        ("convert glider - --wrap --format lif", ":T10,10"),
        ("convert walled.rle a.grid", "boundary"),
    ] {
        let outcome = sandbox.life(args);
        outcome.says(1, &[cause, "evolve differently", "--force"]);
        assert_eq!(outcome.stdout, "");
    }
    assert!(!sandbox.path("a.cells").exists());
    sandbox.life("convert glider --rule HighLife a.cells --force").says(0, &["warning", "B36/S23"]);
}

#[cfg(unix)]
#[test]
fn a_signal_during_a_save_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    // A solid square of side 2^13 is quick to read, and slow to list.
    let branches: String = (4..=13).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let sandbox = Sandbox::new();
        sandbox.write("in.mc", format!("[M2]\n{}\n{branches}", "********$".repeat(8))).write("out/a.lif", "old");
        let files = || sandbox.path("out").read_dir().unwrap().flatten();
        let mut child = sandbox.command("convert in.mc out/a.lif").spawn().unwrap();
        while !files().any(|file| file.metadata().is_ok_and(|file| file.len() > 3)) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!((files().count(), sandbox.read("out/a.lif")), (1, "old".to_owned()));
    }
}

#[test]
fn a_comment_that_names_a_rule_does_not_become_the_rule_of_a_plaintext() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "#C Rule: B36/S23\nx = 3, y = 1, rule = B3/S23\n3o!");
    sandbox.life("convert in.rle out.cells").success();
    assert!(sandbox.life("run out.cells").stdout.contains("rule B3/S23,"));
}

#[test]
fn an_input_is_not_replaced_without_its_marks() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "x = 6, y = 1, rule = LifeHistory\n3A2.D!");
    sandbox.life("convert in.rle in.rle --rule B3/S23").says(1, &["--force"]);
}

#[test]
fn a_run_that_outgrows_its_format_is_kept_in_a_new_file() {
    let sandbox = Sandbox::new();
    sandbox.write("far.mc.gz", "taken");
    sandbox.life("run gosper -n 1e18 -o far.state").says(1, &["the result is in far-2.mc.gz"]);
    assert_eq!(sandbox.report("far-2.mc.gz")["population"], 166_666_666_666_666_713_u64);
    assert!(!sandbox.path("far.state").exists());
}
