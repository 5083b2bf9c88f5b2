//! Hauls, searches and files of several patterns, as lists in the viewer.

use crate::support::{BINARY, Sandbox};

const SEARCH: &str = "search --root demo --soups 20";
const POST: &str =
    "#N First\n3o!\n#N Second\nx = 2, y = 2\n2o$2o!\n[[ LABEL 0 -2 8 \"a label\" ]]\n#N Third\nbo$2bo$3o!\n";

#[test]
fn a_haul_lists_the_notable_first_and_opens_a_soup_or_an_object() {
    let sandbox = Sandbox::new();
    sandbox.life(&format!("{SEARCH} -o demo.haul")).success();
    let mut pty = sandbox.in_terminal([BINARY, "demo.haul"]);
    pty.see("demo.haul: 20 soups, C1, B3/S23").see("xq4_27deee6").send("\r").see("soup demo4");
    pty.send("B").see("open its soup").send("glider\t").see("population 5 ").quit();
}

#[test]
fn a_haul_of_given_soups_opens_those_under_its_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("soups", "x = 3, y = 2, rule = B36/S23\n2o$o!");
    let mut pty = sandbox.shell("\"$0\" search - -o haul <soups >/dev/null && \"$0\" haul");
    pty.see("xs4_33").send("\r").see("population 3 ").see("B36/S23").quit();
}

#[test]
fn an_object_with_states_opens_with_them() {
    let sandbox = Sandbox::new();
    let mut pty =
        sandbox.shell("echo 'x = 2, y = 3, rule = 345/2/4 2A$2B$2C!' | \"$0\" search - -o haul && \"$0\" haul");
    pty.see("open its soup").send("\t").see("1/2 Star Wars photon").send("Smine.rle\r").see("Saved").quit();
    let saved = sandbox.read("mine.rle");
    assert!(saved.contains("rule = 345/2/4") && saved.ends_with("2A$2B$2C!\n"), "{saved}");
}

#[test]
fn saving_a_soup_or_an_object_over_its_haul_tells_what_would_be_lost() {
    let sandbox = Sandbox::new();
    sandbox.life(&format!("{SEARCH} -o haul")).success();
    let haul = sandbox.read("haul");
    for keys in ["\r", "\t"] {
        let mut pty = sandbox.in_terminal([BINARY, "haul"]);
        pty.see("open its soup").send(keys).see("Opened").send("Shaul\r").see("Replace it?");
        pty.send("y").see("y save anyway").send("n").see("Not saved").quit();
        assert_eq!(sandbox.read("haul"), haul);
    }
}

#[test]
fn a_haul_that_would_show_wrongly_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.life(&format!("{SEARCH} -o haul")).success();
    sandbox.write("damaged", sandbox.read("haul").replace("xs4_33", "xs4_34"));
    for (args, cause) in [("haul --rule HighLife", "of the rule B3/S23"), ("damaged", "the haul is damaged")] {
        let mut pty = sandbox.shell(&format!("\"$0\" {args}"));
        assert!(!pty.see(cause).end().success());
    }
}

#[test]
fn a_search_ends_in_its_gallery_unless_it_is_saved_plain_or_in_the_background() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.shell(&format!("\"$0\" {SEARCH}"));
    pty.see("open its soup").send("\r").see("soup demo4").quit();
    pty.see("20 soups left");
    for (rest, last) in [("-o haul", "to browse: life haul"), ("--plain", "20 soups left"), ("& wait", "20 soups left")]
    {
        assert!(sandbox.shell(&format!("\"$0\" {SEARCH} {rest}")).see(last).end().success());
    }
}

#[test]
fn a_search_that_is_stopped_shows_its_gallery_and_a_signal_then_restores_the_terminal() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.in_terminal([BINARY, "search", "--root", "demo"]);
    assert!(!pty.see("kinds").send("\x03").see("open its soup").signal("TERM").end().success());
    pty.assert_restored();
}

#[test]
fn a_file_a_stream_or_a_paste_of_several_patterns_is_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("post", POST);
    for script in ["\"$0\" post", "cat post | \"$0\" -"] {
        let mut pty = sandbox.shell(script);
        pty.see(": 3 patterns").send("}").see("2/3 Second").see("a label").send("}").see("3/3 Third").quit();
    }
    sandbox.viewer("post --nth 3").see("3/3 Third").send("{").see("2/3 Second").quit();
    sandbox.viewer("").paste(POST).see("B lists them").send("Bthird\r").see("1/1 Third").quit();
}

#[test]
fn a_save_over_several_patterns_or_a_haul_says_what_would_be_lost_whatever_is_open() {
    let sandbox = Sandbox::new();
    sandbox.write("post.rle", POST);
    sandbox.write("post.cells", POST);
    sandbox.life(&format!("{SEARCH} -o haul")).success();
    let mut pty = sandbox.viewer("glider --paused --rule HighLife");
    for (file, loss) in [("post.rle", "holds 3 patterns"), ("haul", "holds a haul"), ("post.cells", "and this format")]
    {
        let before = sandbox.read(file);
        pty.send(&format!("S{file}\r")).see("Replace it?").send("y").see(loss).send("n").see("Not saved");
        assert_eq!(sandbox.read(file), before);
    }
    pty.send("Spost.rle\r").see("Replace it?").send("y").see("y save anyway").send("y").see("Saved post.rle").quit();
}

#[test]
fn a_name_that_cannot_be_saved_under_is_refused_without_a_question() {
    let sandbox = Sandbox::new();
    sandbox.write("d.haul", "{}");
    sandbox.viewer("--paused").send("Sd.haul\r").see("Not saved: d.haul").quit();
}
