//! Whatever is on screen is saved, or the user is told.

use std::sync::atomic::Ordering;
use std::time::Duration;

use crossterm::event::MouseButton::Left;
use crossterm::event::MouseEventKind::{Down, Drag};
use life_core::{Bounds, Engine, Pattern, Session};

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, evolved, moved, picture};
use crate::view::Point;

/// With its worker too busy to have taken any of the sixty cells that were just drawn.
fn with_a_line_in_the_queue() -> (Rig, Pattern) {
    let mut rig = Rig::new(&[]);
    rig.stalled = true;
    rig.keys("e w").keys(&"l".repeat(59)).wait(5);
    (rig, picture(&[&"O".repeat(60)]))
}

/// In a jump that would never end.
fn jumping() -> Rig {
    let mut rig = Rig::of(document(picture(GLIDER)), |settings| settings.options.engine = Engine::Tiles);
    rig.stalled = true;
    rig.keys("g 1e15 Enter").until_jump_shows();
    rig
}

fn autosaved(rig: &Rig) -> Option<Pattern> {
    rig.host.newest_autosave().map(|session| session.document.snapshot.pattern)
}

#[test]
fn a_save_and_a_quit_come_after_every_earlier_edit() {
    let (mut rig, line) = with_a_line_in_the_queue();
    assert_eq!(rig.keys("S line Enter").finish().document.snapshot.pattern, line);
    assert_eq!(rig.host.files.lock().unwrap()["line"].snapshot.pattern, line);
}

#[test]
fn an_open_comes_after_every_earlier_edit() {
    let (mut rig, line) = with_a_line_in_the_queue();
    assert_eq!(autosaved(rig.keys("n").settle()), Some(line));
}

#[test]
fn esc_drops_no_edit() {
    let (mut rig, line) = with_a_line_in_the_queue();
    assert_eq!(rig.keys("Esc Esc Esc Esc").settle().pattern(), line);
}

#[test]
fn an_edit_behind_a_jump_is_made_where_the_jump_is_given_up() {
    let mut cancelled = jumping();
    assert_eq!(cancelled.keys("G 50,50 Enter e Space Esc").settle().counts().1, 6);
    let mut quit = jumping();
    let Session { document, edited, .. } = quit.keys("G 50,50 Enter e Space").wait(1).finish();
    assert_eq!((document.snapshot.pattern.population(), edited), (6.into(), Some(document.snapshot)));
}

#[test]
fn a_stroke_that_is_under_way_is_in_the_last_autosave() {
    let mut rig = Rig::new(&[]);
    rig.keys("e").mouse(Down(Left), 0, 0).mouse(Drag(Left), 2, 0);
    assert_eq!(rig.finish().document.snapshot.pattern, picture(&["OOO"]));
}

#[test]
fn cells_that_are_being_moved_are_in_every_save_until_they_are_placed() {
    let moving = || {
        let mut rig = Rig::new(GLIDER);
        assert_eq!(rig.keys("a M L").app.picture().state_at(&Point::default()), 0);
        rig
    };
    let glider = Some(picture(GLIDER));
    assert_eq!(Some(moving().pattern()), glider);
    assert_eq!(autosaved(moving().keys("n")), glider);
    assert_eq!(autosaved(moving().wait(2)), glider);
    assert_eq!(Some(moving().finish().document.snapshot.pattern), glider);
    assert_eq!(Some(moving().keys("Esc").pattern()), glider);
    assert_eq!(moving().keys("Space").pattern(), moved(&picture(GLIDER), 8, 0));
    assert_eq!(Some(moving().keys("Space u").pattern()), glider);
    assert_eq!(moving().keys("g 4 Enter").pattern(), evolved(&picture(GLIDER), 4));
}

#[test]
fn no_pattern_is_opened_while_failed_autosaves_fill_their_memory() {
    let soup = Pattern::random(&Bounds::square(512), 1, u64::MAX).unwrap();
    let mut rig = Rig::of(document(soup.clone()), |settings| settings.options.memory = 7 * soup.bytes());
    rig.host.is_disk_full.store(true, Ordering::Relaxed);
    assert!(rig.keys("n e Space").wait(2).keys("n").notice().starts_with("Not opened"), "{}", rig.notice());
    assert_eq!(rig.counts(), (0, 1));
    rig.host.is_disk_full.store(false, Ordering::Relaxed);
    assert_eq!(rig.wait(2).keys("n").counts(), (0, 0));
    assert_eq!(rig.keys("O Down Enter").pattern(), soup);
}

#[test]
fn a_quit_whose_autosave_fails_is_refused_once_for_each_piece_of_work() {
    let mut rig = Rig::new(GLIDER);
    rig.host.is_disk_full.store(true, Ordering::Relaxed);
    let refusal = "Autosave failed: the disk is full. S saves elsewhere; another q quits anyway";
    assert_eq!(rig.keys("e Space q").notice(), refusal);
    assert_eq!(rig.keys("l Space q").notice(), refusal);
    assert!(rig.keys("n q").notice().contains("Earlier work is unsaved too"), "{}", rig.notice());
    assert!(!rig.quit && rig.keys("q").quit);
}

#[test]
fn a_quit_that_has_autosaved_does_not_write_the_same_again() {
    let mut rig = Rig::new(GLIDER);
    assert!(rig.keys("Enter q").quit);
    rig.host.is_disk_full.store(true, Ordering::Relaxed);
    assert_eq!(rig.finish().document.snapshot.pattern, evolved(&picture(GLIDER), 1));
    assert_eq!(rig.notice(), "");
}

#[test]
fn cells_that_were_picked_up_show_again_when_a_selection_begins() {
    let mut rig = Rig::new(GLIDER);
    assert_eq!(rig.keys("a M L v").app.picture().state_at(&Point::default()), 1);
}

#[test]
fn turning_and_changing_states_keep_to_the_memory_limit() {
    let mut soup = document(Pattern::random(&Bounds::square(256), 1, u64::MAX).unwrap().map_states(|_| 2));
    soup.snapshot.rule = "LifeHistory".parse().unwrap();
    let limit = 6 * soup.snapshot.pattern.bytes();
    let mut rig = Rig::of(soup, |settings| settings.options.memory = limit);
    for keys in ["X", "T", "y P >"] {
        assert!(rig.keys(keys).notice().contains("does not fit in the memory limit"), "{keys}: {}", rig.notice());
    }
}

#[test]
fn the_last_edit_is_resumed_when_no_checkpoint_of_it_is_left() {
    let soup = Pattern::random(&Bounds::square(200), 1, u64::MAX).unwrap();
    let mut rig = Rig::of(document(soup), |settings| settings.options.memory = 8 << 20);
    let edited = rig.keys("g 10 Enter e Space Esc").pattern();
    for _ in 0..400 {
        rig.keys("Enter").wait(20);
    }
    let mut resumed = Rig::of(rig.finish(), |settings| settings.options.memory = 8 << 20);
    assert_eq!(resumed.keys("0").pattern(), edited);
    assert_eq!(resumed.counts().0, 10);
}

#[test]
fn the_last_edit_outlasts_the_dropping_of_undo_steps() {
    let soup = Pattern::random(&Bounds::square(2048), 1, u64::MAX).unwrap();
    let mut session = Session::from(document(evolved(&picture(GLIDER), 8)));
    session.document.snapshot.generation = 8.into();
    (session.start, session.edited) =
        (Some(document(Pattern::default()).snapshot), Some(document(picture(GLIDER)).snapshot));
    let mut rig = Rig::of(document(soup.clone()), |settings| settings.options.memory = 7 * soup.bytes());
    crate::Host::autosave(&*rig.host, 99, &session).unwrap();
    assert!(rig.keys("O Enter").notice().starts_with("The undo steps were dropped"), "{}", rig.notice());
    assert_eq!(rig.keys("0").pattern(), picture(GLIDER));
}

#[test]
fn a_soup_that_was_never_run_is_autosaved_unasked_and_before_an_open() {
    let mut rig = Rig::new(R_PENTOMINO);
    assert_eq!(autosaved(&rig), None);
    assert_eq!(autosaved(rig.wait(2)), Some(picture(R_PENTOMINO)));
    assert_eq!(autosaved(Rig::new(R_PENTOMINO).keys("n")), Some(picture(R_PENTOMINO)));
}

#[test]
fn a_run_is_autosaved_every_fifteen_seconds_and_a_pattern_that_was_only_opened_is_not() {
    let mut rig = Rig::of(document(Pattern::default()), |settings| settings.tick = Duration::from_secs(1));
    rig.keys("/ glider Tab / block Tab").wait(60);
    assert_eq!(autosaved(&rig), Some(Pattern::default()));
    assert_eq!(autosaved(rig.keys("Space").wait(1).wait(13)), Some(Pattern::default()));
    assert_eq!(autosaved(rig.wait(2)), Some(picture(&["OO", "OO"])));
}

#[test]
fn a_failed_autosave_is_written_once_it_can_be_even_after_an_open() {
    let mut rig = Rig::new(GLIDER);
    rig.host.is_disk_full.store(true, Ordering::Relaxed);
    let edited = rig.keys("e Space").pattern();
    assert_eq!(rig.wait(2).notice(), "Autosave failed: the disk is full; it will be tried again");
    rig.keys("n").host.is_disk_full.store(false, Ordering::Relaxed);
    assert_eq!(rig.wait(2).notice(), "The autosave that failed has now been written");
    assert_eq!(autosaved(&rig), Some(edited));
}

#[test]
fn the_autosave_before_an_open_keeps_the_camera_of_its_own_pattern() {
    let mut rig = Rig::new(GLIDER);
    let camera = rig.keys("L K [").app.view.camera.clone();
    rig.stalled = true;
    assert_eq!(rig.keys("n").settle().host.newest_autosave().unwrap().document.camera, Some(camera.into()));
}

#[test]
fn a_held_save_key_makes_one_save_but_a_step_between_makes_two() {
    let mut rig = Rig::new(GLIDER);
    rig.stalled = true;
    assert_eq!(rig.keys("ssssssss Enter s").settle().host.files.lock().unwrap().len(), 2);
}

#[test]
fn pastes_are_refused_before_they_pass_the_memory_limit() {
    let soup = Pattern::random(&Bounds::square(512), 1, u64::MAX).unwrap();
    let limit = 32 * soup.bytes();
    let mut rig = Rig::of(document(soup), |settings| settings.options.memory = limit);
    rig.keys("y");
    let refused = (1..=16).find(|copy| rig.keys(&format!("G {},0 Enter P Space", 515 * copy)).notice().contains("Not"));
    let expected = format!("Not changed: {}", life_core::Error::OutOfMemory { limit });
    assert_eq!((refused.is_some_and(|copy| copy > 1), rig.notice()), (true, &*expected));
    let Session { document, .. } = rig.finish();
    assert!(document.snapshot.pattern.bytes() < limit / 2);
    assert_eq!(document.snapshot.pattern.population(), rig.app.frame.population);
}
