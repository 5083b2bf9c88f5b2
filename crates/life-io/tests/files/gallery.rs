//! The gallery of a text of several patterns, and the labels in one.

use life_io::Reader;

const POST: &str = "\
It began with this:
[code]
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!
#C [[ LABEL 1 -2 8 \"first\" ]]
[/code]
x = 2, y = 2
2o$2?!
#N Blinker
#C It blinks. [[ GPS 2 ]]
x = 3, y = 1, rule = B36/S23
3o!
";

fn reader() -> Reader {
    Reader::new(64 << 20)
}

#[test]
fn each_pattern_of_a_post_is_listed_and_opens_with_its_own_script() {
    let (first, gallery) = reader().browse_text(POST, "post").unwrap();
    let gallery = gallery.unwrap();
    let listed: Vec<_> = gallery.entries.iter().map(|entry| [&entry.name, &entry.kind]).collect();
    assert_eq!(
        listed,
        [["pattern 1", "5 cells, B3/S23"], ["pattern 2", "cannot be opened"], ["Blinker", "3 cells, B36/S23"]]
    );
    assert_eq!([0, 2].map(|index| &gallery.entries[index].description), ["It began with this:", "It blinks."]);
    assert_eq!(first.about.comments, ["[[ LABEL 1 -2 8 \"first\" ]]"]);
    assert!(first.origin.is_partial && first.origin.warnings.is_empty());
    assert!(gallery.contents.open(1).unwrap_err().to_string().starts_with("post #2:"));
    assert_eq!(gallery.contents.open(2).unwrap().about.comments, ["It blinks. [[ GPS 2 ]]"]);
}

#[test]
fn a_damaged_pattern_is_passed_over_unless_it_was_asked_for() {
    let text = "2o$2?!\n3o!\n";
    let (second, gallery) = reader().browse_text(text, "post").unwrap();
    assert_eq!((second.snapshot.pattern.population(), gallery.unwrap().first), (3.into(), 1));
    assert!(second.origin.warnings[0].starts_with("passed over 1 of the patterns: post #1:"));
    assert!(Reader { nth: 1.try_into().ok(), ..reader() }.browse_text(text, "post").is_err());
}

#[test]
fn one_pattern_has_no_gallery() {
    let (glider, gallery) = reader().browse_text("bo$2bo$3o!", "post").unwrap();
    assert!(glider.snapshot.pattern.population() == 5.into() && gallery.is_none());
}

#[test]
fn a_label_keeps_its_place_when_the_margin_of_an_rle_is_dropped() {
    let text = "#CXRLE Pos=7,-9\n#C [[ LABEL 3 0 8 \"above\" ]]\nx = 4, y = 3\n2$3bo!";
    assert_eq!(reader().parse(text, "post").unwrap().about.comments, ["[[ LABEL 0 -2 8 \"above\" ]]"]);
}
