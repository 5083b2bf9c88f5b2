//! The list of a haul's objects or of a post's patterns, and going through them.

use std::sync::Arc;

use insta::assert_snapshot;

use super::host::FOLDER;
use super::rig::{GLIDER, R_PENTOMINO, Rig, document, picture};
use crate::{Gallery, HostError, LibraryEntry};

const BLOCK: &[&str] = &["OO", "OO"];
const BEEHIVE: &[&str] = &[".OO.", "O..O", ".OO."];

fn entry(name: &str, kind: &str, count: Option<u64>, rows: &[&str]) -> LibraryEntry {
    let document = document(picture(rows));
    LibraryEntry { name: name.into(), kind: kind.into(), count, document, ..LibraryEntry::default() }
}

/// The soup of each object is a row of one cell more than its index.
fn haul() -> Gallery {
    let objects = [
        entry("yl4_1_1_abc", "linear growth, period 4", Some(1), &[]),
        entry("glider", "spaceship, period 4", Some(1_207), GLIDER),
        entry("beehive", "still life, 6 cells", Some(2_500), BEEHIVE),
        entry("block", "still life, 4 cells", Some(4_900), BLOCK),
    ];
    Gallery {
        title: "a.haul: 700 soups, C1, B3/S23".into(),
        entries: objects.map(|object| LibraryEntry { credit: "first in soup k_7".into(), ..object }).into(),
        first: 0,
        has_soups: true,
        open: Box::new(|index| Ok(document(picture(&[&"O".repeat(index + 1)])))),
    }
}

fn post() -> Gallery {
    let entries = vec![
        entry("Glider", "5 cells, B3/S23", None, GLIDER),
        entry("pattern 2", "cannot be opened", None, &[]),
        entry("R\x1b[2J", "5 cells, B3/S23", None, R_PENTOMINO),
    ];
    let open = |index| match index {
        0 => Ok(document(picture(GLIDER))),
        1 => Err(HostError::Failed("post #2: damaged".into())),
        _ => Ok(document(picture(R_PENTOMINO))),
    };
    Gallery { title: "post: 3 patterns".into(), entries, first: 0, has_soups: false, open: Box::new(open) }
}

fn opened(gallery: Gallery) -> Rig {
    let mut rig = Rig::new(&[]);
    rig.host.galleries.lock().unwrap().insert("several".into(), Arc::new(gallery));
    rig.keys("o several Enter");
    rig
}

#[test]
fn a_gallery_opens_as_a_list_with_pictures() {
    assert_snapshot!("haul", opened(haul()).keys("Down").screen());
    assert_snapshot!("post", opened(post()).screen());
}

#[test]
fn a_gallery_is_drawn_on_any_screen() {
    for (width, height) in [(1, 1), (12, 4), (20, 6), (50, 7), (300, 90)] {
        assert_eq!(opened(haul()).resize(width, height).keys("PageDown").buffer().area.width, width);
        assert_eq!(opened(haul()).pixels(8, 16).resize(width, height).buffer().area.height, height);
    }
}

#[test]
fn an_object_opens_as_its_soup_or_alone_and_the_next_opens_likewise() {
    assert_eq!(opened(haul()).keys("Down Enter").pattern(), picture(&["OO"]));
    assert_eq!(opened(haul()).keys("Down Enter }").pattern(), picture(&["OOO"]));
    assert_eq!(opened(haul()).keys("Down Tab").pattern(), picture(GLIDER));
    assert_eq!(opened(haul()).keys("still Tab }").pattern(), picture(BLOCK));
    assert_eq!(opened(haul()).keys("Down Tab {").notice(), "This is the first pattern");
    assert!(opened(haul()).keys("Tab").notice().ends_with("Enter opens its soup"));
}

#[test]
fn the_list_comes_back_at_the_present_entry_and_outlasts_other_patterns() {
    let mut rig = opened(haul());
    assert!(rig.keys("Enter } }").screen().starts_with(" PAUSED  3/4  B for the list"));
    assert_eq!(rig.keys("B Tab").pattern(), picture(BEEHIVE));
    assert_eq!(rig.keys("n B block Tab").pattern(), picture(BLOCK));
    assert!(Rig::new(&[]).keys("B").notice().starts_with("That lists a haul"));
}

#[test]
fn the_next_key_goes_through_a_post_and_past_a_damaged_pattern() {
    let mut rig = opened(post());
    assert_eq!(rig.keys("}").notice(), "post #2: damaged");
    assert_eq!(rig.keys("}").pattern(), picture(R_PENTOMINO));
    assert_eq!(rig.keys("}").notice(), "This is the last pattern");
    assert_eq!(rig.keys("{ {").pattern(), picture(GLIDER));
}

#[test]
fn a_post_in_a_folder_does_not_stop_the_way_through_the_files() {
    let mut rig = Rig::new(&[]);
    rig.with_file("/mine/a", BLOCK, &[]).with_file("/mine/b", &[], &[]).with_file("/mine/c", BEEHIVE, &[]);
    rig.host.galleries.lock().unwrap().insert("/mine/b".into(), Arc::new(post()));
    assert_eq!(
        rig.keys("o").keys(FOLDER).keys("Enter }").notice(),
        "Opened b; this is pattern 1 of 3, and B lists them"
    );
    assert_eq!(rig.keys("}").pattern(), picture(BEEHIVE));
}

#[test]
fn undoing_and_redoing_an_open_restore_the_place_in_the_list_and_the_cursor() {
    let mut rig = opened(haul());
    let first = rig.keys("Enter l l").screen();
    let last = rig.keys("} } } u Ctrl-r Esc").screen();
    assert!(last.starts_with(" PAUSED  4/4"), "{last}");
    assert_eq!(rig.keys("u u u Esc").screen(), first);
    assert_eq!(rig.keys("}").pattern(), picture(&["OO"]));
    assert_eq!(rig.keys("n u }").pattern(), picture(&["OOO"]));
}

#[test]
fn home_and_end_go_to_the_ends_of_the_list_unless_there_is_a_query() {
    assert_eq!(opened(haul()).keys("End Tab").pattern(), picture(BLOCK));
    assert_eq!(opened(haul()).keys("End Home Down Tab").pattern(), picture(GLIDER));
    assert_eq!(opened(haul()).keys("till Home s End Tab").pattern(), picture(BEEHIVE));
}

#[test]
fn the_next_key_points_to_a_list_that_is_not_being_gone_through() {
    assert!(opened(post()).keys("Esc n }").notice().contains("press B"));
}
