//! RLE, as programs write it and as people post it.

use life_core::{Document, Int, Pattern, Rule};
use life_io::Format;

use crate::support::*;

const HEADER: &str = "x = 3, y = 3, rule = B3/S23\n";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn every_spelling_of_the_data_gives_the_same_cells() {
    for data in [
        "bo$2bo$3o!",
        "bob$bbo$ooo$$!",
        ".A$2.A$3A!",
        "bo$2bo$3o",
        "bo$2bo$3o7!",
        "  bo $\t2b o$\r\n\r\n3\no !",
        "bx$2by$zpo!",
        "BO$2BO$3O!",
        "bo$02bo$\u{a0}3o\u{1a}",
        "bo$\n#C a remark!\n2bo$3o!",
        "bo$2bo$3o! 12o$oo!\nmore words",
    ] {
        assert_eq!(pattern(format!("{HEADER}{data}")), glider(), "{data}");
    }
}

#[test]
fn every_spelling_of_the_header_gives_the_same_rule() {
    for header in [
        "x=3,y=3,rule=B36/S23\n",
        "   X = 3 , Y = 3 , RULE = b36/s23  \r",
        "x = 0, y = 0, rule = 23/36,\n",
        "x = 1, y = 99999999999999999999999, rule = HighLife\n",
        "x = 3, y = 3, h = -1, rule = S23/B36, skip = 10\n",
        "x = 3, y = 3, rule = B36/S23 (HighLife)\n",
        "x = 3, y = 3, rule = B36/S23 ",
        "x = 3, y = 3, r = b36/s23\n",
        "#r 23/36\nx = 3, y = 3\n",
        "#r 23/3\nx = 3, y = 3, rule = B36/S23\n",
        "#P -1 -1\n#R 5 5\n#r 23/36\n",
    ] {
        let document = document(format!("{header}bo$2bo$3o!"));
        assert_eq!((document.snapshot.pattern, document.snapshot.rule), (glider(), rule("B36/S23")), "{header}");
    }
}

#[test]
fn a_rule_may_hold_blanks_and_commas() {
    assert_eq!(document("x = 1, y = 1, rule = Day and Night\no!").snapshot.rule, rule("B3678/S34678"));
    assert_eq!(document("x = 1, y = 1, rule = B3/S23:T30,20\no!").snapshot.rule, rule("B3/S23:T30,20"));
}

#[test]
fn the_header_may_be_missing() {
    assert_eq!(pattern("bo$2bo$3o"), glider());
    assert_eq!(pattern("####\n#C only comments\nbo$\n2bo$3o!"), glider());
    assert_eq!(pattern("bo$2bo$3o! as posted"), glider());
    assert_eq!(pattern("3o!"), picture(&["OOO"]));
    assert_eq!(unmarked("#r LifeHistory\n3C!"), picture(&["OOO"]));
    assert_eq!(pattern("!"), Pattern::default());
    assert_eq!(pattern("b!"), Pattern::default());
}

#[test]
fn a_count_before_a_row_end_skips_rows_and_may_span_lines() {
    assert_eq!(pattern("x = 0, y = 0\no3$1\n0o!"), picture(&["O", "", "", "OOOOOOOOOO"]));
}

#[test]
fn a_count_of_zero_is_refused() {
    assert_refused("x = 2, y = 2\n0bo$o!", "in:2:2: a run count of 0");
}

#[test]
fn a_forum_post_gives_just_its_pattern() {
    for post in [
        "Look, only $5!\nAt x = 3, y = 5 it turns.\nCode: Select all\n\n{}\n\nThanks, Bob\n",
        "x = 3, y = 5 is where it turns:\n[code]{}[/code] boo!",
        "Try this: [code]\n{}\n[/code]",
        "```rle\n{}\n```",
        "!!! 1,2\n...\n{}",
    ] {
        assert_eq!(pattern(post.replace("{}", &format!("{HEADER}bo$2bo$3o!"))), glider(), "{post}");
    }
    assert_eq!(pattern("Ann wrote:\n> x = 3, y = 3\n> bo$2bo$\n> 3o!\nNice."), glider());
    assert_eq!(pattern("```\nx = 3, y = 3\nbo$2bo$3o\n```\nboo"), glider());
    assert_eq!(pattern_with_warning("Here it is\nbo$2bo$3o!\nBye", "above line 2"), glider());
}

#[test]
fn of_two_patterns_the_first_is_read() {
    assert_eq!(pattern_with_warning(&format!("{HEADER}bo$2bo$3o!\n{HEADER}o!"), "#2 on line 3"), glider());
    assert_eq!(pattern_with_warning(&format!("bo$2bo$3o!\n{HEADER}o!"), "#2 on line 2"), glider());
}

#[test]
fn prose_alone_is_refused() {
    for prose in ["Hello, world!", "Buy 2 books & a box.\nToo good.", "Oh.\n...\n", "#C a comment", "Wow\n!!!"] {
        assert_refused(prose, "no pattern format was recognized");
    }
}

#[test]
fn the_name_author_and_comments_are_kept_as_plain_text() {
    let document = document(format!("#N A \x1b[2Jname\n#O Ann\n#c one\n#D  two\n# three\n{HEADER}o!\n#C four"));
    assert_eq!(document.about.name.as_deref(), Some("A \u{fffd}[2Jname"));
    assert_eq!(document.about.author.as_deref(), Some("Ann"));
    assert_eq!(document.about.comments, ["one", " two", "three", "four"]);
}

#[test]
fn text_cannot_change_the_direction_of_what_is_printed_around_it() {
    let document = document("#N a\u{202e}b\u{2067}c\u{200f}d\u{2028}\u{5d0}\no!");
    assert_eq!(document.about.name.as_deref(), Some("a\u{fffd}b\u{fffd}c\u{fffd}d\u{fffd}\u{5d0}"));
    assert!(!error("x = 1, y = 1, rule = \u{202e}efiL\no!").contains('\u{202e}'));
}

#[test]
fn an_extended_line_gives_the_corner_and_generation() {
    let document = document(format!("#CXRLE Pos=-4,7 Gen=1267650600228229401496703205376\n{HEADER}bo$2bo$3o!"));
    assert_eq!((document.snapshot.pattern, document.snapshot.generation), (glider_at(-4, -7), Int::from(1) << 100));
    assert_eq!(pattern(format!("A post:\n#CXRLE Pos = 1, 2\n{HEADER}bo$2bo$3o!")), glider_at(1, -2));
    assert_eq!(pattern_with_warning(&format!("#C\n#CXRLE Pos=1,2\n{HEADER}bo$2bo$3o!"), "#CXRLE"), glider());
    assert_refused(format!("#CXRLE Gen=-1\n{HEADER}o!"), "in:1:12: unexpected '-1'");
}

#[test]
fn odd_states_of_history_and_super_rules_are_live() {
    let history = document("x = 3, y = 3, rule = LifeHistory\nBA$2DC$E2o!").snapshot.without_overlay();
    assert_eq!((history.pattern, history.rule), (glider(), Rule::LIFE));
    let on_torus = document("x = 3, y = 3, rule = B36/S23Super:T9,9\nHp\nA$2XG$3W!").snapshot.without_overlay();
    assert_eq!((on_torus.pattern, on_torus.rule), (glider_at(-1, 1), rule("B36/S23:T9,9")));
    assert_eq!(unmarked("x = 2, y = 1, rule = LifeHistory\nFA!"), picture(&[".O"]));
    assert_refused("x = 1, y = 1, rule = LifeHistory\nG!", "'G' is state 7");
}

#[test]
fn on_a_bounded_grid_the_header_decides_the_place() {
    assert_eq!(pattern("x = 3, y = 3, rule = B3/S23:P8,7\nbo$2bo$3o!"), glider_at(-1, 1));
    assert_eq!(pattern("x = 0, y = 0, rule = B3/S23:P8,7\nbo$2bo$3o!"), glider_at(-4, 3));
    assert_eq!(pattern("x = 30, y = 3, rule = B3/S23:T0,7\nbo$2bo$3o!"), glider_at(-15, 1));
    assert_eq!(pattern("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:P8,7\nbo$2bo$3o!"), glider());
    let too_wide = pattern_with_warning("x = 6, y = 1, rule = B3/S23:T4,4\n6o!", "were dropped: 2");
    assert_eq!(too_wide, picture_at(-2, 2, &["OOOO"]));
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    assert_eq!(error(format!("{HEADER}bo$2?o!")), "in:2:5: unexpected '?'; expected a digit, 'b', 'o', '$' or '!'");
    assert_eq!(error(format!("{HEADER}oBo!")), "in:2:2: 'B' is state 2, but the rule has only states 0 to 1");
    assert_refused(format!("{HEADER}o$\r\n99999999999999999999bo!"), "in:3:20: the run count");
    assert_refused("x = 3, y = 3, rule = B9/S\no!", "in:1:22: rule \"B9/S\": a cell cannot");
    let error = life_io::Reader::new(MEMORY).parse("\nx = 1, y = 1\n2o?", "in").unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(3), Some(3)));
    assert_refused("x = three, y = 3\no!", "expected a header");
    assert_refused("bo$2?o$\n3o!", "in:1:5: unexpected '?'");
}

#[test]
fn an_error_never_repeats_an_escape() {
    for text in ["x = 1, y = 1, rule = \x1b[31m\no!", "x = 1, y = 1\n\x1b!", "x = 1, y = 1\n\u{9b}!"] {
        assert!(!error(text).contains(char::is_control));
    }
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    assert_refused(format!("{HEADER}bo$2bo$3\n"), "in:2:9: the data ends inside a run");
    assert_refused(HEADER, "no cells follow");
    for data in ["bo$2bo", "bo$2bo$\n", &format!("{}$\no$2b", "ob".repeat(34))] {
        assert_refused(format!("{HEADER}{data}"), "no closing '!'");
    }
}

#[test]
fn rows_without_their_ends_are_refused() {
    for text in ["x = 3, y = 3\nbo\n2bo\n3o!", "x = 3, y = 3\nbo2bo3o!", "2bo\nbo\n3o!", "x = 0, y = 0\n2o\n2o!"] {
        assert_refused(text, "no '$' ends a row");
    }
    assert_eq!(pattern("x = 4, y = 1\n2o\n2o!"), picture(&["OOOO"]));
}

#[test]
fn text_below_the_data_becomes_comments() {
    let document = document(format!("{HEADER}bo$2bo$3o! one\n\ntwo\n[[ GPS 10 ]]\n\x1a"));
    assert_eq!(document.about.comments, ["one", "", "two", "[[ GPS 10 ]]"]);
}

#[test]
fn a_comment_of_plaintext_does_not_end_the_data_below_it() {
    let document = document("!Name: Glider\nbo$2bo$3o!");
    assert_eq!((document.snapshot.pattern, document.about.name.as_deref()), (glider(), Some("Glider")));
}

#[test]
fn a_script_that_would_add_cells_is_named() {
    assert_refused("x = 1, y = 1\nb!\n[[ RLE bar 3o! ]]\n[[ PASTE bar 0 0 ]]", "would add cells with PASTE;");
    assert_eq!(pattern_with_warning("#C [[ ZOOM 4\n#C RANDOMIZE ]]\nbo$2bo$3o!", "with RANDOMIZE;"), glider());
    assert_eq!(pattern("#C PASTE it [[ LABEL 0 0 4 \"then PASTE it\" PASTET 5 ]]\nbo$2bo$3o!"), glider());
}

#[test]
fn a_gap_past_32_bits_does_not_wrap() {
    let far = picture_at((1 << 32) + 2, 0, &["O"]);
    assert_eq!(pattern("o4294967297bo!"), picture(&["O"]).union(&far, u64::MAX).unwrap());
    assert_refused("9223372036854775807b2o!", "64-bit");
}

#[test]
fn writing_gives_the_shortest_form() {
    let document = Document::from(picture(&["..OOO", "", "", "O"]));
    assert_eq!(written(&document, Format::Rle), "x = 5, y = 4, rule = B3/S23\n2b3o3$o!\n");
    assert_eq!(written(&Document::default(), Format::Rle), "x = 0, y = 0, rule = B3/S23\n!\n");
}

#[test]
fn writing_puts_the_position_first_and_a_wrapped_square_on_gollys_torus() {
    let expected = "#CXRLE Pos=-5,2 Gen=1180591620717411303424\n#N Glider\n#O Richard K. Guy\n\
                    #C The smallest spaceship,\n#C\n#C   rule of thumb: c/4\n\
                    x = 3, y = 3, rule = B36/S23:T10,10\nbo$2bo$3o!\n";
    assert_eq!(written(&full_document(), Format::Rle), expected);
}

#[test]
fn written_lines_break_between_items_at_70_characters() {
    let text = written(&Document::from(picture(&[&"OOOOOOOOOO.".repeat(60)])), Format::Rle);
    let lines: Vec<_> = text.lines().skip(1).collect();
    assert_eq!(lines.iter().map(|line| line.len()).collect::<Vec<_>>(), [68, 68, 68, 36]);
    assert!(lines.iter().all(|line| line.starts_with("10o")));
}

#[test]
fn a_comment_can_never_become_cells() {
    let mut original = Document::from(glider());
    original.about.comments = vec!["one\n3o!".into(), "é".repeat(5_000)];
    let text = written(&original, Format::Rle);
    assert!(text.lines().all(|line| line.len() < 5_000));
    assert_eq!(pattern(&text), glider());
    assert_eq!(document(&text).about.comments.concat(), original.about.comments.concat().replace('\n', ""));
}

#[test]
fn a_small_pattern_past_64_bits_keeps_its_place() {
    let far = glider().translated(&(Int::from(1) << 200), &(Int::from(-1) << 90), u64::MAX).unwrap();
    let (bytes, warnings) = write(&Document::from(far.clone()), Format::Rle).unwrap();
    assert_eq!(pattern(bytes), far);
    assert!(warnings[0].contains("for Golly, save as macrocell"));
}

#[test]
fn a_rule_in_a_damaged_header_is_never_dropped() {
    for header in [
        "x = 3, y = 3, rul = B36/S23",
        "y = 3, x = 3, rule = B36/S23",
        "Rule=B36/S23",
        "Look: x = 3, y = 3, rule = B36/S23",
    ] {
        assert_refused(format!("{header}\nbo$2bo$3o!"), "expected a header such as");
    }
    assert_eq!(pattern("bo$2bo$3o! As a rule = nothing"), glider());
}
