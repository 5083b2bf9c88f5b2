//! A document says whether its input holds more than it does, since only then may it replace that input.

use life_io::Expect;

use crate::support::*;

fn is_partial(text: &str) -> bool {
    read_as(Expect::Any, text).unwrap().origin.is_partial
}

#[test]
fn whatever_is_passed_over_makes_a_document_partial() {
    for text in [
        "Look at this:\nx = 1, y = 1\no!",
        "```\nx = 1, y = 1\no!\n```\nNice.",
        "x = 1, y = 1, rule = Life (mine)\no!",
        "#P 5 5\nx = 1, y = 1\no!",
        "#C \u{1b}\no!",
        "x = 1, y = 1, rule = Life\no!\n@RULE Other\n@TABLE",
        "x = 6, y = 1, rule = B3/S23:T4,4\n6o!",
        "A title\n[M2]\n",
        "[M2]\n#FRAMES 1 0 2^0\n*$\n#FRAME 0 1\n**$",
        "A title\n#Life 1.06\n0 0",
        "#Life 1.06\n0 0\n```\nmore",
        "#MCell 4.20\n#SPEED 20\n#L A",
        "x,y,note\n0,0,first",
        "Glider\n.O\n..O\nOOO",
    ] {
        assert!(is_partial(text), "{text}");
    }
}

#[test]
fn a_file_that_is_read_whole_is_not_partial() {
    for text in [
        "#N Dot\n#C one\nx = 1, y = 1, rule = B3/S23\no!\ntwo\n",
        "x = 1, y = 1, rule = One\no!\n@RULE One\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n",
        "#Life 1.05\n#D one\n# two\n#N\n#P 0 0\n*",
        "!Name: Dot\n!Rule: B2/S\nO",
        "Dot,\nx,y,state\n0,0,1",
        ".#.\n..#\n###",
        include_str!("fixtures/version-1.mc"),
        include_str!("fixtures/version-2.mc"),
        include_str!("fixtures/version-2.state"),
    ] {
        assert!(!is_partial(text), "{text}");
    }
}
