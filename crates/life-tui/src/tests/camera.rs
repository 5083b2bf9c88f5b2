//! The camera that keeps the pattern in view, and the run to where a pattern settles.

use insta::assert_snapshot;
use life_core::{Bounds, Camera};

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, moved, picture};

fn shows_all(rig: &Rig) -> bool {
    rig.app.view.projection().shows(rig.app.frame.bounds.as_ref().unwrap())
}

/// How often the camera moves in so many steps, after each of which all cells must show.
fn camera_moves(rows: &[&str], steps: usize) -> usize {
    let mut rig = Rig::new(rows);
    let mut cameras = vec![rig.app.view.camera.clone()];
    for step in 0..steps {
        assert!(shows_all(rig.keys("Enter")), "step {step}");
        cameras.push(rig.app.view.camera.clone());
    }
    cameras.dedup();
    cameras.len() - 1
}

/// Lets ticks pass until the run ends, and returns the generations that were on screen.
fn run_out(rig: &mut Rig) -> Vec<i64> {
    let mut seen = Vec::new();
    while rig.app.running {
        seen.push(rig.wait(1).counts().0);
    }
    seen
}

#[test]
fn the_pattern_stays_in_view_and_the_camera_seldom_moves() {
    assert_eq!(camera_moves(&["OOOOOOOOOO"], 60), 0);
    assert!(camera_moves(GLIDER, 200) <= 6);
    assert!(camera_moves(R_PENTOMINO, 400) <= 6);
}

#[test]
fn a_pan_or_zoom_takes_the_camera_over_and_t_gives_it_back() {
    for keys in ["l", "]", "[", "m", "l f"] {
        let mut rig = Rig::new(R_PENTOMINO);
        let camera = rig.keys(keys).app.view.camera.clone();
        assert_eq!(rig.keys("g 1500 Enter").app.view.camera, camera, "{keys}");
        assert!(rig.screen().contains("t keeps it all in view"), "{keys}");
        assert!(shows_all(rig.keys("t")) && shows_all(rig.keys("g 9000 Enter")), "{keys}");
    }
}

#[test]
fn other_keys_leave_the_camera_to_itself() {
    for keys in ["t", "f", "e Esc", "v Esc", "M Space", "i", "n / glider Enter Space"] {
        assert!(shows_all(Rig::new(GLIDER).keys(keys).keys("g 1000 Enter")), "{keys}");
    }
}

#[test]
fn the_camera_comes_back_in_for_a_small_pattern_but_not_while_the_user_aims() {
    let mut rig = Rig::new(R_PENTOMINO);
    let start = rig.app.view.camera.clone();
    let far_out = rig.keys("g 1500 Enter").app.view.camera.clone();
    assert_eq!(rig.keys("v r").app.view.camera, far_out);
    assert_eq!(rig.keys("Esc").app.view.camera, start);
}

#[test]
fn a_square_or_a_saved_camera_off_the_pattern_stays_where_it_is() {
    let mut square = Rig::of(document(picture(GLIDER)), |settings| settings.region = Some(Bounds::square(10)));
    assert!(!shows_all(square.keys("g 1000 Enter")));
    for (x, is_tracking) in [(3, true), (500, false)] {
        let (mut saved, camera) = (document(picture(GLIDER)), Camera { x: x.into(), y: 0.into(), zoom: -2 });
        saved.camera = Some(camera.clone());
        let mut rig = Rig::of(saved, |_| {});
        assert_eq!(rig.app.view.camera, (&camera).into());
        assert_eq!(shows_all(rig.keys("g 1000 Enter")), is_tracking);
    }
}

#[test]
fn undo_and_redo_of_an_open_restore_each_pattern_s_camera() {
    let mut rig = Rig::of(document(moved(&picture(GLIDER), 9000, 0)), |_| {});
    let first = rig.with_file("other", R_PENTOMINO, &[]).keys("[ l").app.view.clone();
    let second = rig.keys("o other Enter").app.view.clone();
    assert!(shows_all(&rig));
    assert_eq!(rig.keys("u").app.view, first);
    assert_eq!(rig.keys("Ctrl-r").app.view, second);
    rig.stalled = true;
    assert_eq!(rig.keys("n u").settle().app.view, second);
}

#[test]
fn z_runs_to_where_the_pattern_settles_and_leaves_the_speed_as_it_was() {
    let mut rig = Rig::new(R_PENTOMINO);
    let seen = run_out(rig.keys("z"));
    assert!(seen.len() > 20 && seen.is_sorted(), "{seen:?}");
    assert_eq!(rig.counts(), (1103, 116));
    assert_snapshot!("settled", rig.screen());
    assert!(rig.keys("z").notice().starts_with("Already settled") && !rig.app.running);
    assert_eq!(rig.keys("Space").wait(3600).counts().0, 1104);
    assert_eq!(rig.keys("u u").counts().0, 0);
}

#[test]
fn the_status_line_gives_the_speed_of_that_run_and_the_speed_keys_change_it_alone() {
    let mut rig = Rig::new(R_PENTOMINO);
    assert!(rig.keys("z").screen().contains("  step 16  "), "{}", rig.screen());
    assert!(rig.keys("+ + -").screen().contains("  step 32  "), "{}", rig.screen());
    // Two ticks pass in each wait.
    assert_eq!(run_out(&mut rig)[..2], [16, 16 + 2 * 32]);
    assert_eq!(rig.counts().0, 1103);
    assert!(rig.screen().contains("  tick 3600 s  "), "{}", rig.screen());
}

#[test]
fn a_pause_ends_that_run_and_a_death_does() {
    let mut rig = Rig::new(R_PENTOMINO);
    let (paused_at, _) = rig.keys("z").wait(1).keys("Space").counts();
    assert!((1..1103).contains(&paused_at));
    assert_eq!(rig.keys("Space").wait(3600).counts().0, paused_at + 1);
    let mut doomed = Rig::new(&["O..", ".O.", "..O"]);
    run_out(doomed.keys("z"));
    assert_eq!((doomed.counts(), doomed.notice()), ((2, 0), "Dies at generation 2"));
}
