//! Rules that are given in a comment or a title.

use crate::support::*;

const BODIES: [&str; 6] = ["OOO", "0,0\n1,0", "x,y\n0,0", "3o!", "x = 3, y = 1\n3o!", "xp2_7"];

#[test]
fn a_comment_gives_the_rule_where_the_format_does_not() {
    for body in BODIES {
        for note in ["# rule B36/S23", "#Rule: HighLife", "#C rule = 23/36", "#R B36/S23", "#RB36/S23", "# B36/S23"] {
            let document = document(format!("{note}\n{body}"));
            assert_eq!(document.snapshot.rule.to_string(), "B36/S23", "{note}\n{body}");
            assert_eq!(document.about.comments, [""; 0], "{note}\n{body}");
        }
    }
    for text in [
        "!Name: r\n!Rule: B36/S23\nOOO",
        "Rule: B36/S23\nOOO",
        "Rule,B36/S23\nx,y\n0,0",
        "0,0\n# Rule: HighLife (it has a replicator)",
        "#Life 1.06\n#D Rule: B36/S23.\n0 0",
        "[M2]\n#C Rule: B36/S23\n",
    ] {
        assert_eq!(document(text).snapshot.rule.to_string(), "B36/S23", "{text}");
    }
}

#[test]
fn a_field_for_the_rule_beats_a_comment() {
    assert_eq!(document("#C Rule: Unheard\nx = 1, y = 1, rule = Seeds\no!").snapshot.rule.to_string(), "B2/S");
}

#[test]
fn a_rule_that_is_unknown_or_contradicted_is_refused() {
    for body in BODIES {
        assert_refused(format!("# Rule: Unheard\n{body}"), "in:1:9: rule \"Unheard\"");
    }
    assert_refused("#R Unheard\n0,0", "unknown name");
    assert_refused("!Rule: B36/S23\n!Rule: B2/S\nOOO", "in:2:8: this line gives another rule than line 1");
}

#[test]
fn prose_gives_no_rule() {
    for note in ["! rule of thumb", "! Rules: a cell with two neighbors lives", "! Found 23/3", "! Runs in B3/S23"] {
        assert_eq!(document(format!("{note}\nOOO")).snapshot.rule, life_core::Rule::LIFE, "{note}");
    }
    assert_eq!(pattern_with_warning("! Also seen in B36/S23.\nOOO", "mentions B36/S23,"), picture(&["OOO"]));
}

#[test]
fn a_picture_is_moved_into_a_grid_that_it_fits() {
    assert_eq!(pattern("!Rule: B3/S23:T5,5\n....\n..O\n...O\n.OOO"), glider_at(-1, 1));
}

#[test]
fn a_sentence_or_a_range_of_rules_gives_no_rule() {
    for (note, warnings) in
        [("Rule B36/S23 has this too.", 1), ("Rules: B3/S - B35678/S2345678", 1), ("Rules: see LifeWiki", 0)]
    {
        for text in [format!("!{note}\nOOO"), format!("#C {note}\nx = 3, y = 1\n3o!")] {
            let read = read_as(life_io::Expect::Any, &text).unwrap();
            assert_eq!(
                (read.snapshot.rule.to_string(), read.origin.warnings.len()),
                ("B3/S23".into(), warnings),
                "{text}"
            );
        }
    }
}
