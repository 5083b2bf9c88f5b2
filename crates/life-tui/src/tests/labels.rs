//! The labels of a LifeViewer script, and the rest of it.

use insta::assert_snapshot;
use life_core::Document;

use super::rig::{GLIDER, Rig, document, moved, picture};
use crate::view::Point;

fn glider(comments: &[&str]) -> Document {
    let mut glider = document(moved(&picture(GLIDER), 40, -7));
    glider.about.comments = comments.iter().map(|line| line.to_string()).collect();
    glider
}

fn rig(comments: &[&str]) -> Rig {
    Rig::of(glider(comments), |_| {})
}

/// The cell under the one `@` on screen.
fn cell_of_label(rig: &Rig) -> Option<Point> {
    let (buffer, canvas) = (rig.buffer(), rig.app.regions().canvas);
    let at = canvas.positions().find(|&at| buffer[at].symbol() == "@")?;
    Some(rig.app.view.projection().cell_at((at.x - canvas.x, at.y - canvas.y).into()))
}

#[test]
fn labels_are_drawn_whole_and_none_over_another() {
    let mut rig = rig(&[
        r#"[[ LABEL 1 -6 8 "A glider\nat #G" LABEL 2 -6 8 "covered" ]]"#,
        r#"[[ LABEL 30 2 8 "at the right edge" LABEL -4 9 8 "below" LABEL 1 99 8 "far off" ]]"#,
    ]);
    assert_snapshot!("labels", rig.screen());
    assert!(!rig.keys("\"").screen().contains("glider"));
    assert!(rig.keys("\"").screen().contains("glider"));
}

#[test]
fn a_label_counts_from_the_top_left_and_stays_there_through_a_run_a_save_and_a_resume() {
    let mut rig = rig(&[r#"[[ THEME 4 LABEL -3 1 8 "@" ]]"#]);
    let place = Some(Point::new(37, -6));
    assert_eq!(cell_of_label(&rig), place);
    assert_eq!(cell_of_label(rig.keys("g 8 Enter")), place);
    let saved = rig.keys("S later Enter").host.files.lock().unwrap()["later"].clone();
    assert_eq!(saved.about.comments, [r#"[[ THEME 4 LABEL -5 -1 8 "@" ]]"#]);
    let mut resumed = Rig::of(rig.finish(), |_| {});
    assert_eq!(cell_of_label(&resumed), place);
    assert_eq!(cell_of_label(resumed.keys("r")), place);
}

#[test]
fn a_script_stays_out_of_the_prose_and_in_the_file() {
    let comments = ["It flies. [[ THEME 4", "GPS 10 ]]"];
    let mut rig = rig(&comments);
    let info = rig.keys("I").screen();
    assert!(info.contains("It flies.") && !info.contains("THEME") && !info.contains("GPS"), "{info}");
    assert_eq!(rig.keys("Esc S copy Enter").host.files.lock().unwrap()["copy"].about.comments, comments);
}

#[test]
fn the_text_of_a_label_cannot_command_the_terminal() {
    let screen = rig(&["[[ LABEL 0 -2 8 \"a\x1b[2Jb\u{202e}c\" ]]"]).screen();
    assert!(screen.contains("[2Jb") && !screen.contains(['\x1b', '\u{202e}']), "{screen}");
}

#[test]
fn opening_and_fitting_show_the_labels_that_are_near_and_a_label_off_screen_is_not_drawn() {
    for (right, down) in [(40, 0), (1, -12), (-30, 14)] {
        let mut rig = rig(&[&format!(r#"[[ LABEL {right} {down} 4 "@" LABEL 900 0 4 "far off" ]]"#)]);
        for keys in ["", "G 999,999 Enter f", "t g 4 Enter", "n u"] {
            let cell = cell_of_label(rig.keys(keys)).unwrap();
            // A character may show two rows of cells.
            assert!(cell.x == (40 + right).into() && (cell.y + 5 + down).abs() <= 1.into(), "{}", rig.screen());
        }
        rig.keys("r \" f \"");
        assert_eq!(cell_of_label(&rig), None, "{}", rig.screen());
    }
}

#[test]
fn a_label_that_is_too_long_keeps_its_beginning() {
    let screen = rig(&[&format!(r#"[[ LABEL 0 -2 8 "first {} last" ]]"#, "and ".repeat(40))]).screen();
    assert!(screen.contains("first and") && !screen.contains("last"), "{screen}");
}
