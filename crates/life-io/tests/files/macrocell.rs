//! Macrocell.

use life_core::{Document, Int, Pattern};
use life_io::Format;

use crate::support::*;

const GLIDER: &str = ".*$..*$***$";

#[test]
fn the_south_east_quarter_begins_one_row_below_the_origin() {
    assert_eq!(pattern(format!("[M2] (by hand)\n{GLIDER}\n4 0 0 0 1")), glider_at(0, -1));
    assert_eq!(pattern(format!("[m2]\r\n  {GLIDER}\r\n\r\n4  1 0 0 0\r\n5 2 0 0 0")), glider_at(-16, 15));
}

#[test]
fn the_root_may_be_a_lone_leaf_or_missing() {
    assert_eq!(pattern(format!("[M2]\n{GLIDER}")), glider_at(-4, 3));
    assert_eq!(pattern("[M2]\n#R B3/S23\n"), Pattern::default());
}

#[test]
fn tags_give_the_rule_generation_and_comments() {
    let document = document("[M2]\n#R 23/36\n#G 12\n#C Name: Nothing\n#C camera shy\n#XYZ\n");
    assert_eq!((document.snapshot.rule, document.snapshot.generation), ("B36/S23".parse().unwrap(), 12.into()));
    assert_eq!(
        (document.about.name.as_deref(), &document.about.comments[..]),
        (Some("Nothing"), &["camera shy".to_owned()][..])
    );
}

#[test]
fn nodes_of_states_may_be_smaller_than_a_leaf() {
    let nodes = "[M2]\n#R LifeHistory\n1 2 1 0 4\n1 0 0 3 0\n1 5 1 2 2\n1 1 0 0 0\n2 1 2 3 4\n";
    assert_eq!(unmarked(nodes), glider_at(-2, 1));
    assert_eq!(unmarked(format!("{nodes}3 0 0 0 5\n4 0 0 6 0")), glider_at(-4, -5));
    assert_eq!(pattern("[M2]\n#R LifeHistory\n1 6 0 0 1").state(&(-1).into(), &0.into()), 6);
    assert_refused("[M2]\n1 0 2 0 0", "in:2:5: '2' is state 2");
}

#[test]
fn a_timeline_gives_its_last_node() {
    let frame = "[M2]\n#FRAMES 1 0 2^0\n**$**$\n4 0 0 0 1\n#FRAME 0 2\n";
    assert_eq!(pattern(format!("{frame}{GLIDER}\n4 0 0 0 3")), glider_at(0, -1));
    assert_eq!(pattern_with_warning(frame, "frame 0"), picture_at(0, -1, &["OO", "OO"]));
}

#[test]
fn a_file_whose_last_node_lacks_another_is_cut_short() {
    assert_refused(format!("[M2]\n{GLIDER}\n4 0 0 0 1\n**$\n4 3 0 0 0"), "node 2 is no part of the last node");
    assert_refused(format!("[M2]\n#FRAMES 1 0 2^0\n*$\n#FRAME 0 1\n**$\n{GLIDER}"), "cut short");
}

#[test]
fn a_bad_node_is_named() {
    for (node, words) in [
        ("4 1 0 0 5", "in:3:1: node 5 is not defined"),
        ("4 2 0 0 0", "node 2 is not defined"),
        ("5 1 0 0 0", "node 1 has level 3"),
        ("4 1 0", "in:3:6: unexpected end of line"),
        ("4 1 0 0 0 0", "in:3:11: unexpected '0'"),
        ("0 0 0 0 0", "a level of 1 or more"),
        ("99999999999 0 0 0 0", "1,024"),
        ("*********$", "in:3:9: unexpected '*'"),
        ("$$$$$$$$*", "in:3:9: unexpected '*'"),
        ("hello", "in:3:1: unexpected 'hello'"),
    ] {
        assert_refused(format!("[M2]\n{GLIDER}\n{node}"), words);
    }
}

#[test]
fn a_tree_is_never_expanded() {
    let document = document(solid_square(70));
    assert_eq!(document.snapshot.pattern.population(), Int::from(1) << 140);
    let text = written(&document, Format::Macrocell);
    assert_eq!((text.lines().count(), pattern(&text)), (70, document.snapshot.pattern));
}

#[test]
fn writing_drops_trailing_dead_cells_and_rows() {
    let text = written(&Document::from(glider_at(0, -1)), Format::Macrocell);
    assert_eq!(text.lines().skip(1).take(2).collect::<Vec<_>>(), ["#R B3/S23", GLIDER]);
}

#[test]
fn a_comment_is_never_taken_for_a_version() {
    let text = written(&document("#C life-state 2\nbo$2bo$3o!"), Format::Macrocell);
    assert_eq!(pattern(text), glider());
}

#[test]
fn a_wrapped_square_is_on_gollys_torus_for_others_and_in_its_own_place_for_us() {
    let text = written(&full_document(), Format::Macrocell);
    assert_eq!(document(&text), full_document());
    assert_eq!(pattern(text.replace("#C life-state 1\n", "")), glider_at(-5, -2));
}

#[test]
fn a_rule_that_golly_cannot_run_from_a_macrocell_gives_a_warning() {
    let warnings = |rule| write(&document(format!("x = 1, y = 1, rule = {rule}\no!")), Format::Macrocell).unwrap().1;
    assert!(warnings("B03/S23")[0].contains("B0 but not S8"));
    assert_eq!(warnings("B03/S238"), [""; 0]);
}
