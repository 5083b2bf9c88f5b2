//! The camera, and questions about what it sees.

use std::time::Duration;

use crossterm::event::MouseButton::Left;
use crossterm::event::MouseEventKind::{Down, Drag, Moved, ScrollDown, ScrollUp};
use life_core::Int;

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, moved, picture};
use crate::view::Point;

#[test]
fn a_pan_or_zoom_shows_at_once_what_the_simulation_will_draw() {
    let mut rig = Rig::new(R_PENTOMINO);
    rig.stalled = true;
    for key in ["l", "k", "]", "[", "[", "[", "["] {
        let at_once = rig.keys(key).screen();
        assert_eq!(at_once, rig.settle().screen(), "{key}");
        rig.stalled = true;
    }
}

#[test]
fn a_drag_and_the_wheel_keep_the_cell_under_the_pointer() {
    let mut rig = Rig::new(GLIDER);
    rig.mouse(Down(Left), 5, 5).mouse(Drag(Left), -2, 3);
    assert_eq!(rig.app.view.camera.center, Point::new(8, 3));
    let cell = Point::new(0, 6);
    let place = |rig: &Rig| rig.app.view.projection().character_of(&cell);
    let before = place(&rig);
    assert_eq!(place(rig.mouse(ScrollDown, 0, 6)), before);
    assert_eq!(place(rig.mouse(ScrollUp, 0, 6)), before);
}

#[test]
fn zooming_in_from_afar_arrives_at_live_cells() {
    let block = picture(&["OO", "OO"]);
    let mut rig =
        Rig::of(document(block.union(&moved(&block, Int::from(1) << 70, 123_456_789), u64::MAX).unwrap()), |_| {});
    while rig.app.view.camera.zoom.scale() > 0 {
        assert!(!rig.keys("]").app.picture().is_blank());
    }
    assert!(rig.keys("] ]").screen().contains("████"));
}

#[test]
fn a_fit_typed_ahead_of_a_jump_fits_where_it_ends_unless_a_pan_follows() {
    let camera_after = |keys: &str, stalled| {
        let mut rig = Rig::new(R_PENTOMINO);
        rig.stalled = stalled;
        rig.keys(keys).settle().app.view.camera.clone()
    };
    assert_eq!(camera_after("g 900 Enter f", true), camera_after("g 900 Enter f", false));
    assert_eq!(camera_after("g 900 Enter f l", true), camera_after("l", false));
}

#[test]
fn the_arrow_points_to_the_nearest_cells_even_from_between_two_groups() {
    let block = picture(&["OO", "OO"]);
    let mut rig =
        Rig::of(document(moved(&block, -9000, 0).union(&moved(&block, 9000, 9000), u64::MAX).unwrap()), |_| {});
    assert!(rig.keys("m e Esc").screen().contains('←'));
    assert!(rig.keys("G 9000,5000 Enter").screen().contains('↑'));
}

#[test]
fn i_names_the_object_at_the_pointer_or_in_the_selection() {
    let mut rig =
        Rig::of(document(picture(GLIDER).union(&moved(&picture(&["OO", "OO"]), -12, 0), u64::MAX).unwrap()), |_| {});
    assert_eq!(rig.mouse(Moved, 3, 1).keys("i").notice(), "glider: spaceship, period 4, c/4 diagonal (xq4_153)");
    assert_eq!(rig.mouse(Moved, -12, 0).keys("i").notice(), "block: still life (xs4_33)");
    assert_eq!(rig.keys("v l i").notice(), "dies at generation 1");
}

#[test]
fn a_followed_glider_stays_in_the_middle_however_far_it_goes() {
    let mut rig = Rig::new(GLIDER);
    rig.keys("F g 4e9 Enter");
    assert_eq!(rig.app.view.camera.center, Point::new(1_000_000_001, -999_999_999));
    assert_eq!(rig.keys("r").app.view.camera.center, Point::new(1, 1));
}

#[test]
fn every_frame_of_a_fast_run_shows_the_followed_glider() {
    let mut rig = Rig::of(document(picture(GLIDER)), |settings| settings.tick = Duration::from_millis(16));
    rig.keys("F ++++++++++ Space").stalled = true;
    while rig.counts().0 < 10_000 {
        rig.wait(1).turn();
        assert!(!rig.app.picture().is_blank(), "generation {}", rig.counts().0);
    }
}

#[test]
fn a_gun_is_told_by_what_it_fires_and_a_puffer_is_followed() {
    let gun = [
        "........................O...........",
        "......................O.O...........",
        "............OO......OO............OO",
        "...........O...O....OO............OO",
        "OO........O.....O...OO..............",
        "OO........O...O.OO....O.O...........",
        "..........O.....O.......O...........",
        "...........O...O....................",
        "............OO......................",
    ];
    let mut rig = Rig::new(&gun);
    assert_eq!(rig.keys("a i").notice(), "gun, period 30, fires 1 glider south-east");
    assert_eq!(rig.keys("C").notice(), "Never settles: it is a gun of period 30");
    assert_eq!(rig.keys("z").notice(), "Never settles: it is a gun of period 30");
    assert!(!rig.app.running);

    // Bill Gosper's puffer 2, which flies east at c/2.
    let puffer = "...O.,....O,O...O,.OOOO,,,,O....,.OO..,..O..,..O..,.O...,,,...O.,....O,O...O,.OOOO";
    let mut rig = Rig::new(&puffer.split(',').collect::<Vec<_>>());
    assert!(rig.keys("a F").notice().starts_with("puffer, period 140, c/2 east"), "{}", rig.notice());
    assert_eq!(rig.keys("g 280 Enter").app.view.camera.center, Point::new(142, 9));
}

#[test]
fn a_rake_is_identified_and_followed_without_a_selection() {
    let space_rake = [
        "...........OO.....OOOO",
        ".........OO.OO...O...O",
        ".........OOOO........O",
        "..........OO.....O..O.",
        "......................",
        "........O.............",
        ".......OO........OO...",
        "......O.........O..O..",
        ".......OOOOO....O..O..",
        "........OOOO...OO.OO..",
        "...........O....OO....",
        "......................",
        "......................",
        "......................",
        "..................OOOO",
        "O..O.............O...O",
        "....O................O",
        "O...O............O..O.",
        ".OOOO.................",
    ];
    let mut rig = Rig::new(&space_rake);
    assert_eq!(rig.keys("i").notice(), "rake, period 20, c/2 east, fires 1 glider north-east");
    let start = rig.keys("F").app.view.camera.center.clone();
    assert_eq!(rig.keys("g 200 Enter").app.view.camera.center, Point::new(start.x + 100, start.y));
}

#[test]
fn a_census_says_that_a_pattern_dies() {
    assert_eq!(Rig::new(&["OO"]).keys("C").notice(), "Dies at generation 1");
}

#[test]
fn the_palette_does_what_is_typed() {
    let mut rig = Rig::new(GLIDER);
    rig.keys(": coord Enter -1e14Space7 Enter");
    assert_eq!(rig.app.view.camera.center, Point::new(-100_000_000_000_000_i64, 7));
    assert!(rig.keys(": quit Enter").quit);
}

#[test]
fn a_glider_is_followed_around_a_torus() {
    let mut rig = Rig::new(GLIDER);
    let glider = rig.keys("R B3/S23:T100,100 Enter F g 680 Enter").pattern();
    assert_eq!(rig.app.view.camera.center, Point::center_of(&glider.bounds().unwrap()));
}

#[test]
fn a_speck_on_a_huge_grid_is_fitted_alone() {
    let zoom_on = |rule: &str| {
        let mut document = document(picture(GLIDER));
        document.snapshot.rule = rule.parse().unwrap();
        Rig::of(document, |_| {}).app.view.camera.zoom
    };
    assert_eq!(zoom_on("B3/S23:T2000,2000"), zoom_on("B3/S23"));
    assert!(zoom_on("B3/S23:T60,60") > zoom_on("B3/S23"));
}
