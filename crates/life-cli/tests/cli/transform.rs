//! `life transform` and `life diff`.

use serde_json::{Value, json};

use crate::support::Sandbox;

const STATES: &str = "x = 3, y = 2, rule = /2/4\nABC$A!";

/// The `x,y` lines of a pattern after these steps.
fn cells(sandbox: &Sandbox, args: &str) -> String {
    let state = sandbox.life(&format!("transform {args} --format state")).success();
    state.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join(" ")
}

fn diff(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_str(&sandbox.life(&format!("diff --json {args}")).success()).unwrap()
}

#[test]
fn steps_count_in_the_order_given() {
    let sandbox = Sandbox::new();
    sandbox.write("dot", "3,1");
    for (steps, expected) in [
        ("--rotate 90", "-1,3"),
        ("--rotate -90", "1,-3"),
        ("--flip x --flip y --flip y", "-3,1"),
        ("--rotate 90 --move 10,0", "9,3"),
        ("--move 10,0 --rotate 90 --move -1,-1e3", "-2,-987"),
        ("--move -3,0 --add dot --crop -1,3,1,1 --move 0,1", "0,2 3,2"),
        ("--add o! --crop 1,9,-9,9", "3,1"),
    ] {
        assert_eq!(cells(&sandbox, &format!("dot {steps}")), expected, "{steps}");
    }
    assert_eq!(cells(&sandbox, "3o! --advance 1 --crop 0,5,0,5"), "1,1 1,0");
    sandbox.life("transform --rotate 45").says(2, &["multiple of 90"]);
}

#[test]
fn a_rewind_takes_a_synthesis_back_or_is_refused_even_with_force() {
    let sandbox = Sandbox::new();
    let synthesis = "glider --flip x --move 12,0 --add glider";
    assert_eq!(cells(&sandbox, &format!("{synthesis} --advance 15 --rewind 15")), cells(&sandbox, synthesis));
    assert_eq!(cells(&sandbox, "glider --rewind 4e18"), cells(&sandbox, "glider --move -1e18,1e18"));
    sandbox.life("transform R-pentomino --rewind 1 --force").says(1, &["cannot rewind", "the cells at ("]);
}

#[test]
fn states_and_marks_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", STATES).write("marked.rle", "x = 2, y = 1, rule = LifeHistory\nCD!");
    assert_eq!(cells(&sandbox, "a.rle --rotate 90"), "0,2,3 0,1,2 0,0,1 1,0,1");
    assert_eq!(cells(&sandbox, "marked.rle --move 1,0 --add o!"), "0,0,1 1,0,3 2,0,4");
    assert_eq!(cells(&sandbox, "o! --move 5,0 --add marked.rle"), "0,0 5,0");
}

#[test]
fn cells_that_leave_a_torus_come_in_on_the_other_side() {
    let sandbox = Sandbox::new();
    let rle = |steps| sandbox.life(&format!("transform 3o! --rule Life:T9 {steps}")).success();
    assert_eq!(rle("--move 3,0"), "#CXRLE Pos=-4,0\nx = 9, y = 1, rule = B3/S23:T9,9\no6b2o!\n");
    assert_eq!(rle("--move 3,0 --move 6,9"), rle(""));
}

#[test]
fn a_step_that_drops_cells_or_changes_how_they_evolve_is_refused_unless_forced() {
    let sandbox = Sandbox::new();
    sandbox.write("high.rle", "#r B36/S23\n3o!").write("walled.rle", "#r LifeHistory\n2AF!");
    sandbox.write("seam.rle", "x = 10, y = 10, rule = B3/S23:K10*,10\n4b2o9$4b2o!");
    sandbox
        .write("even.rle", "#r B01245/S0125\n2o$2o!")
        .write("odd.rle", "#CXRLE Pos=9,9 Gen=1\n#r B01245/S0125\n2o$2o!");
    for (args, cause) in [
        ("seam.rle --move 2,0", "not symmetric"),
        ("even.rle --add odd.rle", "background"),
        ("3o! --rule Life:P9 --move 3,0", "fall off the bounded grid: 1"),
        ("3o! --rule B2/S34H --flip x", "not symmetric"),
        ("3o! --rule Life:T10,20 --rotate 90", "not symmetric"),
        ("glider --add high.rle", "B36/S23"),
        ("glider --add walled.rle", "History"),
    ] {
        sandbox.life(&format!("transform {args}")).says(1, &[cause, "--force"]);
        sandbox.life(&format!("transform {args} --force")).success();
    }
    sandbox
        .life("transform glider --rule LifeHistory --move 9,9 --add walled.rle --format cells")
        .says(1, &["boundary"]);
}

#[test]
fn a_crop_or_an_addition_turns_the_name_into_a_comment() {
    let rle = |steps| Sandbox::new().life(&format!("transform block {steps}")).success();
    assert!(rle("--move 10,0 --crop 0,20,-9,9").contains("#N block\n"));
    for steps in ["--move 10,0 --add glider", "--crop 0,0,0,0"] {
        assert!(!rle(steps).contains("#N") && rle(steps).contains("#C Made from block"), "{}", rle(steps));
    }
}

#[test]
fn diff_sees_across_joined_edges() {
    let sandbox = Sandbox::new();
    for (grid, turn) in [("T10,10", "90"), ("T12,9", "180"), ("T0,8", "180"), ("T10+3,10", "180"), ("K10*,10", "0")] {
        let source = format!("r-pentomino --rule B3/S23:{grid}");
        let dx = if grid.starts_with('K') { 0 } else { 5 };
        sandbox.life(&format!("transform {source} --rotate {turn} --move {dx},4 -o b.rle")).success();
        let said = sandbox.life(&format!("diff {source} b.rle --wait 0")).success();
        let steps = said.strip_prefix("the same after ").expect(grid).strip_suffix(" on the first\n").unwrap();
        sandbox.life(&format!("transform {source} {steps} -o c.rle")).success();
        assert_eq!(sandbox.life("diff b.rle c.rle").success(), "the same\n", "{grid} {steps}");
    }
}

#[test]
fn diff_turns_a_pattern_only_as_its_rule_allows() {
    let sandbox = Sandbox::new();
    assert_eq!(diff(&sandbox, "3o! o$o$o! --rule B2/S34H --wait 0")["orientation"], "swap_xy");
    assert_eq!(diff(&sandbox, "o$bo! bo$o! --rule B2/S34H --wait 0")["congruent"], false);
}

#[test]
fn under_b0_equal_cells_at_an_odd_and_an_even_generation_differ() {
    let sandbox = Sandbox::new();
    for generation in [0, 1, 2] {
        sandbox.write(&format!("{generation}.rle"), format!("#CXRLE Pos=0,0 Gen={generation}\n#r B03/S23\n2o$2o!"));
    }
    let odd = diff(&sandbox, "0.rle 1.rle --wait 0");
    assert_eq!(json!([odd["equal"], odd["congruent"]]), json!([false, false]));
    assert_eq!(diff(&sandbox, "0.rle 2.rle")["equal"], true);
}

#[test]
fn a_huge_pattern_is_neither_expanded_to_be_turned_nor_to_be_compared() {
    let sandbox = Sandbox::new();
    sandbox.life("transform gosper --advance 1e18 -o a.mc").success();
    sandbox.life("transform a.mc --rotate 270 --move 5,2^70 -o b.mc").success();
    let said = sandbox.life("diff a.mc b.mc").success();
    assert_eq!(said, "the same after --rotate 270 --move 5,1180591620717411303424 on the first\n");
}

#[test]
fn what_diff_finds_is_what_transform_does() {
    let sandbox = Sandbox::new();
    for turn in ["0", "90", "180", "270"] {
        for flip in ["", "--flip x"] {
            sandbox
                .life(&format!("transform acorn --advance 7 --rotate {turn} {flip} --move 3,-40 -o b.rle"))
                .success();
            let said = sandbox.life("diff acorn b.rle").success();
            let steps = said.strip_prefix("the same after ").unwrap().strip_suffix(" on the first\n").unwrap();
            sandbox.life(&format!("transform acorn {steps} -o c.rle")).success();
            assert_eq!(sandbox.life("diff b.rle c.rle").success(), "the same\n", "{steps}");
        }
    }
}

#[test]
fn either_pattern_may_be_the_one_to_wait_and_the_wait_has_a_limit() {
    let sandbox = Sandbox::new();
    sandbox.life("transform acorn --advance 7 --flip y --move 1,2 -o later.rle").success();
    let found = diff(&sandbox, "later.rle acorn");
    let how = ["equal", "congruent", "wait", "orientation", "dx", "dy"].map(|field| found[field].clone());
    assert_eq!(json!(how), json!([false, true, -7, "flip_y", -1, 2]));
    assert_eq!(diff(&sandbox, "later.rle acorn --wait 6")["congruent"], false);
}

#[test]
fn cells_that_differ_are_counted_and_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", STATES).write("b.rle", STATES.replace("ABC$A", "AC$A.A"));
    let said = sandbox.life("diff a.rle b.rle --wait 0").success();
    let lines: Vec<_> = said.lines().collect();
    assert_eq!(lines[1], "cells that differ: 1 only in the first, 1 only in the second, 1 in another state");
    assert_eq!(lines[3..], ["......", "......", ".o*-..", ".o.+..", "......", "......"]);
    assert_eq!(diff(&sandbox, "a.rle b.rle")["bounds"], json!({"left": 1, "right": 2, "bottom": -1, "top": 0}));
}

#[test]
fn marks_count_only_if_both_patterns_have_them() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "#r LifeHistory\n2AB$2A!").write("b.rle", "#r LifeHistory\n2A$2A!");
    assert_eq!(diff(&sandbox, "a.rle 2o$2o!")["equal"], true);
    assert_eq!(diff(&sandbox, "a.rle b.rle")["only_first"], 1);
    sandbox.life("diff a.rle").says(2, &["two patterns"]);
}

#[cfg(unix)]
#[test]
fn a_shell_script_finds_the_well_known_collisions_of_two_gliders() {
    use crate::support::Outcome;

    let script = "for aim in '90 0' '180 12'; do set -- $aim
        for lane in $(seq -6 6); do for phase in $(seq 0 7); do
          life transform glider --advance $phase --rotate $1 --move $(($2 + lane)),-12 --add glider
        done; done
      done | life census -";
    let found = Outcome::of(Sandbox::new().script(script), "").success();
    for object in ["block", "blinker", "beehive", "boat", "loaf", "pond", "eater"] {
        assert!(found.contains(object), "no {object} in {found}");
    }
}

#[test]
fn on_a_bounded_grid_a_flip_is_about_its_center() {
    assert_eq!(cells(&Sandbox::new(), "3o$o! --rule B3/S23:P10,10 --move -5,0 --flip x"), "2,0 3,0 4,0 4,-1");
}

#[test]
fn added_cells_have_the_states_of_the_patterns_rule() {
    assert!(Sandbox::new().life_with_input("transform - --add $AC!", STATES).success().ends_with("ABC$AC!\n"));
}

#[test]
fn standard_input_is_read_only_once() {
    Sandbox::new().life_with_input("transform - --add -", STATES).says(1, &["only once"]);
}

#[test]
fn a_wait_is_written_like_any_count() {
    assert_eq!(diff(&Sandbox::new(), "glider glider --wait 1e18")["wait_limit"], 10_u64.pow(18));
}
