//! Soups on a terminal: a search as it runs, and the viewer's key for the next one.

use crate::support::{BINARY, Sandbox};

#[test]
fn one_key_shows_the_soup_of_the_next_seed() {
    Sandbox::new().viewer("--soup test9 --paused").see("soup test9").send("N").see("soup test10").quit();
}

#[test]
fn a_stopped_search_says_how_to_go_on_and_then_shows_its_status_again() {
    let sandbox = Sandbox::new();
    sandbox.life("search --root test --soups 5 -o haul").success();
    let mut first = sandbox.in_terminal([BINARY, "search", "--soups", "1e9", "-o", "haul"]);
    first.see("continuing: after 5 of 1,000,000,000 soups").see(" left, ").send("\x03").end();
    let screen = first.text();
    let last: Vec<&str> = screen.trim_end().lines().rev().take(4).collect();
    assert_eq!(last[0], "to continue: life search -o haul");
    assert!(last[1].starts_with("stopped: haul has ") && last[1].ends_with(" of 1,000,000,000 soups"), "{screen}");
    assert!(last[2].contains(" of 1,000,000,000 soups left "), "{screen}");
    let mut second = sandbox.in_terminal([BINARY, "search", "-o", "haul"]);
    second.see("of 1,000,000,000 soups, ").see(" left, ").send("\x03").end();
}

#[test]
fn a_find_is_announced_within_80_columns_and_is_in_the_report() {
    let sandbox = Sandbox::new();
    // The ship is new after 2,000 soups, and its command is too long to share a line with its name.
    let ship = "3b2o$bo4bo$o$o5bo$6o7$2o18b2o18b2o$2o18b2o18b2o!";
    sandbox.write("soups", "2o$2o!\n".repeat(2_000) + ship);
    let mut pty = sandbox.shell("\"$0\" search - <soups >report");
    assert!(pty.end().success());
    pty.see(&format!("found: heavyweight spaceship\n open: life '{ship}'"));
    assert!(sandbox.read("report").contains("heavyweight spaceship, found once"));
}
