//! Opening and saving.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, evolved, picture};

fn with_files(names: &[&str]) -> Rig {
    let rig = Rig::new(GLIDER);
    rig.host.files.lock().unwrap().extend(names.iter().map(|name| (name.to_string(), document(picture(&["OOO"])))));
    rig
}

fn saved(rig: &Rig, name: &str) -> life_core::Pattern {
    rig.host.files.lock().unwrap()[name].snapshot.pattern.clone()
}

#[test]
fn a_save_holds_the_generation_at_which_it_was_asked_for() {
    let mut rig = Rig::new(GLIDER);
    rig.stalled = true;
    assert_eq!(rig.keys("Tab s Tab").settle().notice(), "Saved life-0.state");
    assert_eq!((saved(&rig, "life-0.state"), rig.counts().0), (evolved(&picture(GLIDER), 100), 200));
}

#[test]
fn a_file_is_replaced_only_after_a_yes() {
    let mut rig = with_files(&["old.rle"]);
    assert!(rig.keys("S old.rle Enter").screen().contains("old.rle exists. Replace it?"));
    assert_eq!(saved(rig.keys("Enter"), "old.rle"), picture(&["OOO"]));
    assert_eq!(saved(rig.keys("S old.rle Enter y"), "old.rle"), picture(GLIDER));
}

#[test]
fn an_input_that_was_not_wholly_read_is_replaced_only_after_a_second_yes() {
    let mut rig = with_files(&["many.rle"]);
    rig.host.files.lock().unwrap().get_mut("many.rle").unwrap().origin.is_partial = true;
    rig.keys("o many.rle Enter Enter");
    assert!(rig.keys("S many.rle Enter y").screen().contains("the rest would be lost. Save anyway?"));
    assert_eq!(saved(rig.keys("n"), "many.rle"), picture(&["OOO"]));
    assert_eq!(saved(rig.keys("S many.rle Enter y y"), "many.rle"), evolved(&picture(&["OOO"]), 1));
}

#[test]
fn a_failed_save_or_load_names_the_cause_and_keeps_the_universe() {
    let mut rig = Rig::new(GLIDER);
    assert_eq!(rig.keys("S full/a.rle Enter").notice(), "Not saved: the disk is full");
    assert_eq!(rig.keys("o nowhere Enter").notice(), "nowhere: no such file");
    assert_eq!(rig.pattern(), picture(GLIDER));
}

#[test]
fn keys_work_during_a_load_and_esc_discards_it() {
    let mut rig = with_files(&["big.rle"]);
    rig.stalled = true;
    assert!(rig.keys("o big.rle Enter ]").screen().contains("8:1"));
    assert_eq!(rig.keys("Esc").settle().pattern(), picture(GLIDER));
}

#[test]
fn tab_fills_in_what_paths_share_and_then_goes_through_them() {
    let mut rig = with_files(&["guns/p30.rle", "guns/p46.rle", "other.rle"]);
    assert!(rig.keys("o g Tab").screen().ends_with("Open: guns/p\n"));
    assert_eq!(rig.keys("Tab Tab Enter").notice(), "Opened guns/p46.rle");
    assert_eq!(rig.pattern(), picture(&["OOO"]));
}

#[test]
fn a_selection_or_the_view_can_be_saved_alone() {
    let mut rig = Rig::new(&["OOO......................................O"]);
    assert_eq!(saved(rig.keys("m ] ] E view Enter"), "view"), picture(&["OOO"]));
    assert_eq!(saved(rig.keys("v l Y part Enter"), "part"), picture(&["OO"]));
}

#[test]
fn opening_another_pattern_autosaves_the_work_on_this_one() {
    let mut rig = Rig::new(GLIDER);
    let edited = rig.keys("e Space Esc").pattern();
    assert_eq!(rig.keys("n").counts(), (0, 0));
    assert_eq!(rig.keys("O Enter").pattern(), edited);
}

#[test]
fn the_next_soup_runs_only_if_the_last_one_did() {
    let mut rig = with_files(&["soup"]);
    assert_eq!(rig.keys("N").pattern(), picture(&["OOO"]));
    assert!(!rig.app.running && rig.keys("Space N").app.running);
    assert!(!rig.keys("o soup Enter").app.running);
}

#[test]
fn alt_with_a_key_edits_words_in_a_prompt_and_is_otherwise_esc_and_that_key() {
    let alt = |key| Event::Key(KeyEvent::new(KeyCode::Char(key), KeyModifiers::ALT));
    let mut rig = Rig::new(GLIDER);
    rig.keys("Enter S guns/p30").input(alt('b')).keys("big/");
    assert!(rig.screen().ends_with("Save as: guns/big/p30\n") && rig.counts().0 == 1, "{}", rig.screen());
    assert!(rig.input(alt('d')).screen().ends_with("Save as: guns/big/\n"));
    assert_eq!(rig.keys("Esc").input(alt('b')).counts().0, 0);
}

#[test]
fn a_quit_waits_for_a_save_and_is_called_off_if_that_fails() {
    let after = |keys: &str| {
        let mut rig = with_files(&["old.rle"]);
        rig.stalled = true;
        assert!(!rig.keys(keys).quit);
        rig.settle();
        rig
    };
    assert!(after("S new.rle Enter q Enter").quit);
    assert!(!after("S new.rle Enter q Esc").quit);
    let rig = after("S old.rle Enter q");
    assert!(!rig.quit && rig.screen().contains("Replace it?"));
    let mut rig = after("S full/a.rle Enter q");
    assert_eq!((rig.quit, rig.notice()), (false, "Not saved: the disk is full"));
    assert!(rig.keys("q").quit);
}

#[test]
fn a_second_q_waits_for_a_save_and_ctrl_c_does_not() {
    let mut rig = Rig::new(GLIDER);
    rig.stalled = true;
    assert!(rig.keys("s q").screen().contains("Quitting once the save is done"));
    assert!(!rig.keys("q").quit);
    assert!(rig.keys("Ctrl-c").quit);
}

#[test]
fn a_quit_is_also_called_off_by_a_failure_that_has_not_been_on_screen() {
    let mut rig = Rig::new(GLIDER);
    rig.stalled = true;
    rig.keys("S full/a.rle Enter");
    while rig.turn() {}
    assert_eq!(rig.keys("q").notice(), "Not saved: the disk is full");
    assert!(!rig.quit && rig.settle().keys("q").quit);
}

#[test]
fn a_quit_ends_the_jump_that_its_save_waits_for() {
    let mut rig = Rig::new(R_PENTOMINO);
    rig.keys("R B2/S Enter").stalled = true;
    assert!(rig.keys("g 1e30 Enter s q").until_jump_shows().settle().quit);
    assert!(rig.host.files.lock().unwrap().contains_key("life-0.state"));
}

#[test]
fn a_failed_save_stays_until_it_has_been_on_screen() {
    let mut rig = Rig::new(GLIDER);
    rig.stalled = true;
    rig.keys("S full/a.rle Enter");
    while rig.turn() {}
    assert_eq!(rig.keys("l A").settle().notice(), "Not saved: the disk is full");
    assert_eq!(rig.keys("l").notice(), "");
}
