//! What the viewer tells about a pattern: its notes, the minimap and the census.

use std::time::Duration;

use crossterm::event::MouseButton::Left;
use crossterm::event::MouseEventKind::{Down, ScrollDown};
use insta::assert_snapshot;

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, evolved, moved, picture, rows};
use crate::view::Point;

fn with_notes(comments: impl Iterator<Item = String>) -> Rig {
    let mut document = document(evolved(&picture(R_PENTOMINO), 400));
    document.about.name = Some("R-pentomino, later".into());
    document.about.author = Some("John Conway".into());
    document.origin.name = "r.rle".into();
    document.about.comments = comments.collect();
    Rig::of(document, |settings| settings.tick = Duration::from_millis(500))
}

fn with_numbered_lines() -> Rig {
    with_notes((1..=100).map(|number| format!("Line {number}.")))
}

#[test]
fn the_notes_are_a_dialog_on_a_narrow_screen_and_a_panel_on_a_wide_one() {
    let comments = [
        "Five cells that take over a thousand generations to settle, and that throw out",
        "six gliders on the way.",
        "",
        "\tgeneration  cells",
        "\t      1103    116",
    ];
    let mut rig = with_notes(comments.into_iter().map(String::from));
    assert_snapshot!("info_dialog", rig.keys("I").screen());
    assert_snapshot!("side_panel", rig.keys("Esc").resize(200, 50).keys("I f ] ] %").screen());
}

#[test]
fn the_panel_takes_its_room_from_the_canvas_and_gives_it_back() {
    let mut rig = with_numbered_lines();
    let width = |rig: &mut Rig| rig.app.view.canvas.size.width;
    assert_eq!(width(rig.resize(120, 30).keys("I")), 73);
    assert!(rig.keys("Enter").screen().contains("John Conway"));
    let with_notice = rig.keys("A").screen();
    assert!(with_notice.contains("Theme: dark") && with_notice.contains("PageDown for more"), "{with_notice}");
    assert_eq!(width(rig.resize(119, 30)), 112);
    assert_eq!(width(rig.resize(120, 30).keys("I")), 113);
    assert!(rig.app.frame.minimap.is_none());
}

#[test]
fn long_notes_scroll_to_their_end_and_no_further() {
    let mut rig = with_numbered_lines();
    assert!(rig.keys("I").screen().contains("more"));
    let screen = rig.keys(&["PageDown"; 20].join(" ")).keys("k").screen();
    assert!(screen.contains("Line 99.") && !screen.contains("Line 100."), "{screen}");

    assert!(
        rig.keys("Esc").resize(200, 50).keys("I PageDown PageDown PageDown PageDown").screen().contains("Line 100.")
    );
    assert!(rig.keys("PageUp PageUp PageUp").screen().contains("John Conway"));
    assert!(!rig.mouse_at(ScrollDown, 190, 40).screen().contains("John Conway"));
}

#[test]
fn a_click_on_the_minimap_looks_there() {
    let far = moved(&picture(GLIDER), 5000, 900);
    let mut rig = Rig::of(document(picture(GLIDER).union(&far, u64::MAX).unwrap()), |_| {});
    rig.resize(200, 50).keys("I m ] ] ]");
    let area = rig.app.regions().minimap;
    let (column, row) = rig.app.frame.minimap.as_ref().unwrap().projection.character_of(&Point::new(5000, 900));
    rig.mouse_at(Down(Left), area.x + column as u16, area.y + row as u16);
    assert!(rig.app.view.projection().shows(&far.bounds().unwrap()));
}

#[test]
fn enter_in_a_census_goes_to_an_object_of_that_kind() {
    let mut rig = Rig::new(R_PENTOMINO);
    assert_eq!(rig.keys("C j Enter").counts(), (1103, 116));
    assert!(rig.notice().starts_with("glider 1 of 6, heading north-"));
    assert!(rig.notice().ends_with("at generation 1103; u goes back"));
    assert!(rig.app.view.projection().shows(&rig.app.mark.as_ref().unwrap().bounds));
    assert!(rig.keys("i").notice().starts_with("glider: "));

    assert_eq!(rig.keys("C Enter").notice(), "block 1 of 8: still life (xs4_33)");
    assert_eq!(rows(&rig.keys("M Esc n P Space").pattern()), ["OO", "OO"]);
    assert_eq!(rig.keys("u u u").counts(), (0, 5));
}

#[test]
fn enter_goes_through_the_objects_of_a_kind_until_another_key_is_pressed() {
    let mut rig = Rig::new(R_PENTOMINO);
    rig.keys("C j");
    let cells: Vec<Point> = (0..7).map(|_| rig.keys("Enter").app.cursor.clone()).collect();
    assert!((1..6).all(|index| !cells[..index].contains(&cells[index])) && cells[6] == cells[0]);
    assert!(cells.iter().all(|cell| rig.pattern().contains(&cell.x, &cell.y)));
    assert_eq!(rig.counts(), (1103, 116));
    assert_eq!(rig.keys("Esc Enter").counts().0, 1104);
}

#[test]
fn the_graph_is_empty_where_a_jump_passed() {
    let mut rig = Rig::new(R_PENTOMINO);
    let (buffer, regions) = (rig.keys("g 1200 Enter %").buffer(), rig.app.regions());
    let (columns, lowest_row) = (regions.gutter.width..regions.graph.right(), regions.graph.bottom() - 2);
    let bars: Vec<u16> = columns.clone().filter(|x| buffer[(*x, lowest_row)].symbol() != " ").collect();
    assert_eq!(bars, [columns.start, columns.end - 1]);
}

#[test]
fn a_census_does_not_date_what_has_already_happened() {
    assert!(Rig::new(R_PENTOMINO).keys("g 1200 Enter C").screen().contains("Already settled, with 116 cells"));
    assert_eq!(Rig::new(&["OO"]).keys("g 200 Enter C").notice(), "There are no live cells");
}

#[test]
fn a_census_is_cancelled_when_the_universe_gets_another_future() {
    for (keys, is_kept) in [("e Space", false), ("u", false), ("b", false), ("R B36/S23 Enter", false), ("Enter", true)]
    {
        let mut rig = Rig::new(GLIDER);
        rig.keys("Enter").stalled = true;
        rig.keys("C").keys(keys);
        assert_eq!(rig.settle().screen().contains("Census"), is_kept, "{keys}");
    }
}
