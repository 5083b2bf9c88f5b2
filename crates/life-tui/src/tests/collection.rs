//! The user's own files: searching them, going through them, and dropping them on the terminal.

use insta::assert_snapshot;

use super::host::FOLDER;
use super::rig::{GLIDER, R_PENTOMINO, Rig, picture, rows};

const EATER: &[&str] = &["OO..", "O.O.", "..O.", "..OO"];

fn rig() -> Rig {
    let mut rig = Rig::new(&[]);
    rig.with_file("/mine/eater.rle", EATER, &["It swallows a spaceship.", "Found by Bill Gosper's group."])
        .with_file("/mine/glider.rle", &["O"], &[])
        .with_file("/mine/r.rle", R_PENTOMINO, &["A méthuselah that sends out six spaceships."]);
    rig
}

#[test]
fn files_are_found_by_name_folder_and_comment_and_pasted_or_opened() {
    assert_eq!(rows(&rig().keys("/ eater Enter Space").pattern()), EATER);
    assert_eq!(rig().keys("/ METHUSELAH Space six Tab").pattern(), picture(R_PENTOMINO));
    assert!(rig().keys("/ mine/").screen().contains(" 3 found "));
    assert_eq!(rows(&rig().keys("/ glider Tab").pattern()), GLIDER);
}

#[test]
fn a_file_has_a_preview() {
    assert_snapshot!("file_preview", rig().keys("/ swallows").screen());
    assert_snapshot!("file_preview_wide", rig().resize(200, 50).keys("/ spaceship Down").screen());
}

#[test]
fn a_preview_begins_at_the_comment_that_was_found_or_says_why_there_is_none() {
    let mut rig = rig();
    rig.with_file("/mine/long.rle", GLIDER, &[&["Much to say."; 30][..], &["The needle."]].concat());
    assert!(rig.keys("/ needle").screen().contains("The needle."));
    rig.host.files.lock().unwrap().remove("/mine/eater.rle");
    assert!(rig.keys("Ctrl-u eater").screen().contains("no such file"));
}

#[test]
fn keys_work_and_the_selection_stays_while_the_collection_is_read_again() {
    let mut rig = rig();
    rig.keys("/ Esc").with_file("/mine/a.rle", GLIDER, &["Another spaceship."]).stalled = true;
    rig.keys("/ spaceship Down Down").settle();
    assert!(rig.screen().contains(" 4 found "));
    assert_eq!(rig.keys("Tab").pattern(), picture(R_PENTOMINO));
}

#[test]
fn the_next_and_previous_keys_go_through_a_folder_and_past_a_damaged_file() {
    let mut rig = rig();
    assert!(rig.keys("}").notice().starts_with("That goes through a folder"));
    assert_snapshot!("browsing", rig.keys("o").keys(FOLDER).keys("Enter").screen());
    assert_eq!(rig.keys("{").notice(), "This is the first file");
    rig.host.files.lock().unwrap().remove("/mine/glider.rle");
    assert_eq!(rig.keys("}").notice(), "/mine/glider.rle: no such file");
    assert!(rig.keys("Space }").app.running);
    assert_eq!(rig.keys("r }").notice(), "This is the last file");
    assert!(rig.keys("/").screen().contains("▸ r.rle"));
    assert_eq!(rig.keys("Esc { {").pattern(), picture(EATER));
    assert!(rig.keys("n").app.browser.listing().is_none());
}

#[test]
fn the_next_key_goes_through_the_files_that_a_search_found() {
    assert_eq!(rig().keys("/ spaceship Down Tab }").pattern(), picture(R_PENTOMINO));
}

#[test]
fn a_dropped_path_opens_unless_a_prompt_asks_for_one() {
    assert_eq!(rig().paste("/mine/r.rle ").pattern(), picture(R_PENTOMINO));
    assert_eq!(rig().keys("/").paste("/mine/r.rle").pattern(), picture(R_PENTOMINO));
    assert!(rig().keys("S").paste("/mine/r.rle").screen().ends_with("Save as: /mine/r.rle\n"));
}

#[test]
fn keys_typed_ahead_of_a_pasted_file_wait_until_it_floats_fails_or_is_cancelled() {
    let after = |keys: &str, is_missing: bool| {
        let mut rig = rig();
        rig.keys("/ eater").stalled = true;
        rig.host.files.lock().unwrap().retain(|_, _| !is_missing);
        rig.keys("Enter").keys(keys);
        rig
    };
    assert_eq!(rows(&after("_ Space", false).settle().pattern()), ["..OO", "..O.", "O.O.", "OO.."]);
    assert!(after("%", true).settle().app.graph.shown);
    let mut cancelled = after("% Esc", false);
    assert!(cancelled.app.graph.shown && !cancelled.settle().screen().contains("PASTE"));
}

#[test]
fn the_title_says_which_listed_file_was_not_opened() {
    let mut rig = rig();
    rig.keys("o").keys(FOLDER).keys("Enter").host.files.lock().unwrap().remove("/mine/glider.rle");
    assert!(rig.keys("}").screen().contains("(2/3 glider.rle was not opened)"));
    assert!(rig.keys("}").screen().starts_with(" PAUSED  3/3"));
}
