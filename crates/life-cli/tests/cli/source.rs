//! The ways to name a pattern.

use serde_json::json;

use crate::support::{GLIDER, Sandbox};

#[test]
fn a_pattern_is_a_path_an_apgcode_or_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write("glider.rle", GLIDER);
    assert_eq!(sandbox.life_with_input("run -", GLIDER).success(), sandbox.life("run glider.rle").success());
    assert_eq!(sandbox.report("xp15_4r4z4r4")["population"], 12);
}

#[test]
fn rle_may_be_the_argument_itself() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.report("bo$2bo$3o!")["population"], 5);
    assert_eq!(sandbox.report("3o!")["population"], 3);
    for text in ["x = 3, y = 1, rule = B36/S23\n3o!", "#N Blinker\nx=3,y=1,rule=B36/S23 3o!"] {
        let output = sandbox.command("run").arg(text).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains("rule B36/S23"), "{text}");
    }
    sandbox.life("run 3o").says(1, &["no such file"]);
}

#[test]
fn an_existing_file_wins_over_a_code_or_a_name() {
    let sandbox = Sandbox::new();
    for name in ["xs4_33", "acorn"] {
        assert_eq!(sandbox.write(name, GLIDER).report(name)["population"], 5);
    }
}

#[test]
fn a_library_name_works_from_any_folder_even_beside_a_folder_of_that_name() {
    let sandbox = Sandbox::new();
    sandbox.write("acorn/notes.txt", "");
    assert_eq!(sandbox.report("acorn -n 5206")["population"], 633);
}

#[test]
fn a_misspelled_source_is_answered_with_what_would_work() {
    let sandbox = Sandbox::new();
    sandbox.write("guns/gosper.rle", GLIDER);
    for typed in ["guns/gospre.rle", "guns/gosper", "gnus/gosper.rle", "-i guns/gosper.rl", "-f guns/gosper.rl"] {
        sandbox.life(&format!("run {typed}")).says(1, &["did you mean", "gosper.rle"]);
    }
    sandbox.life("run acron").says(1, &["acron", "acorn"]);
    sandbox.life("convrt").says(1, &["`life convert`"]);
    sandbox.life("convrt a b").says(2, &["`life convert`"]);
    sandbox.life("gun").says(1, &["Gosper glider gun"]);
    sandbox.life("Gosper glider gun").says(2, &["quotes"]);
    sandbox.life("run ./acorn").says(1, &["no such file"]);
    sandbox.life("run zzzzzz").says(1, &["zzzzzz", "life library"]);
}

#[test]
fn an_error_in_a_file_names_the_file_and_line() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.rle", "x = 3, y = 1\no?o!").write("ragged", "##\n#\n");
    sandbox.life("run bad.rle").says(1, &["bad.rle:2"]);
    sandbox.life("run -i ragged").says(1, &["ragged:2"]);
}

#[test]
fn the_memory_limit_holds_while_loading() {
    let sandbox = Sandbox::new();
    sandbox.life("convert --random -s 500 soup.rle").success();
    sandbox.life("run soup.rle --memory 10KiB").says(1, &["soup.rle", "--memory"]);
}

#[test]
fn flags_that_contradict_each_other_are_bad_usage() {
    for flags in ["-i a -f b", "a --random", "a -i b", "-s 0", "--seed 1", "--wrap --rule Life:P5", "--wrap -s 70000"] {
        Sandbox::new().life(flags).says(2, &["error"]);
        Sandbox::new().life(&format!("run {flags}")).says(2, &["error"]);
    }
}

#[test]
fn a_soup_fills_its_square_and_a_seed_repeats_it() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.report("--random -s 64")["bounds"], json!({"left": -32, "right": 31, "bottom": -32, "top": 31}));
    let soup = |flags| sandbox.life(&format!("--random {flags}")).success();
    assert_eq!(soup("--seed 7"), soup("--seed 7"));
    assert_ne!(soup("--seed 7"), soup("--seed 8"));
    assert_ne!(soup(""), soup(""));
}

#[test]
fn a_soup_fills_the_grid_of_its_rule() {
    let bounds = json!({"left": -40, "right": 39, "bottom": -19, "top": 20});
    assert_eq!(Sandbox::new().report("--random --seed 1 --rule Life:T80,40")["bounds"], bounds);
}

#[test]
fn wrapping_keeps_the_whole_soup() {
    let sandbox = Sandbox::new();
    let wrapped = sandbox.report("--random --seed 1 --wrap");
    assert_eq!(wrapped["rule"], "B3/S23:T10,10");
    assert_eq!(wrapped["population"], sandbox.report("--random --seed 1")["population"]);
}

#[test]
fn the_rule_flag_beats_the_files_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("torus.rle", "x = 3, y = 1, rule = B36/S23:T9,9\n3o!");
    assert_eq!(sandbox.report("torus.rle --rule seeds")["rule"], "B2/S");
    assert_eq!(sandbox.report("torus.rle -s 7 --wrap")["rule"], "B36/S23:T7,7");
    sandbox.life("run --rule B45/S34L").says(2, &["triangular", "not supported"]);
}

#[test]
fn a_pattern_that_sticks_out_of_its_torus_is_centered_or_else_refused() {
    let moved = Sandbox::new().life("run -s 3 --wrap");
    moved.says(0, &["warning", "moved"]);
    assert!(moved.stdout.contains("population 5") && moved.stdout.contains("x -1..1, y -1..1"), "{moved:?}");

    for flags in ["-s 2 --wrap", "--rule Life:P2,9", "--random -s 20 --seed 1 --rule Life:T10"] {
        Sandbox::new().life(&format!("run {flags}")).says(1, &["would drop", "--force"]);
    }
    let clipped = Sandbox::new().life("run -s 2 --wrap --force");
    clipped.says(0, &["warning", "dropped: 4"]);
    assert!(clipped.stdout.contains("population 1"), "{clipped:?}");
}

#[test]
fn the_rule_flag_puts_an_overlay_on_and_takes_it_off() {
    let sandbox = Sandbox::new();
    sandbox.write("marked.rle", "x = 3, y = 1, rule = LifeHistory\nCBA!").write("walled.rle", "#r LifeHistory\n2AF!");
    let converted = |args| sandbox.life(&format!("convert {args} -")).success();
    assert_eq!(converted("marked.rle"), "x = 3, y = 1, rule = LifeHistory\nCBA!\n");
    assert_eq!(converted("marked.rle --rule B3/S23"), "x = 3, y = 1, rule = B3/S23\nobo!\n");
    assert_eq!(converted("marked.rle --rule B36/S23Super"), "x = 3, y = 1, rule = B36/S23Super\nCBA!\n");
    assert!(converted("marked.rle --wrap").ends_with("rule = LifeHistory:T10,10\nCBA!\n"));
    assert_eq!(converted("3o! --rule LifeHistory"), "x = 3, y = 1, rule = LifeHistory\n3A!\n");
    assert!(converted("walled.rle").ends_with("2AF!\n"));
    sandbox.life("convert walled.rle --rule Life -").says(1, &["evolve differently", "--force"]);
}

#[test]
fn states_that_the_new_rule_lacks_become_live_only_by_force() {
    let convert = |args| Sandbox::new().life_with_input(args, "x = 3, y = 1, rule = /2/5\nBCD!");
    convert("convert - --rule /2/3 -").says(1, &["lacks the states of 2", "--force"]);
    let changed = convert("convert - --rule /2/3 --force -");
    changed.says(0, &["were changed: 2"]);
    assert!(changed.stdout.ends_with("B2A!\n"), "{changed:?}");
}

#[test]
fn rule_files_are_found_in_the_stated_order() {
    let sandbox = Sandbox::new();
    sandbox.write("own/a.rle", "x = 1, y = 1, rule = Fade\nA!").write("flag/empty", "");
    sandbox.write("config/life/life.toml", "Rule-Folders = ['Set']");
    sandbox.life("convert own/a.rle --rules flag -").says(1, &["Fade.rule in own, flag, ", "Set, ", "olly"]);
    sandbox.life("convert --rule Fade --random -").says(2, &["--rule", "looked for Fade.rule"]);
    for folder in ["config/life/rules", "config/life/Set", "flag", "own"] {
        let table = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
        sandbox.write(&format!("{folder}/Fade.rule"), format!("@RULE Fade\nFrom {folder}.\n{table}"));
        for args in ["own/a.rle", "own/a.rle --rule Fade:T9"] {
            let text = sandbox.life(&format!("convert {args} --rules flag -")).success();
            assert!(text.contains(&format!("From {folder}.")), "{text}");
        }
    }
    assert!(sandbox.life("convert 3o! --rule flag/Fade.rule -").success().contains("From flag."));
}

#[test]
fn the_rule_flag_takes_a_file_in_the_current_folder_before_a_built_in_name() {
    let sandbox = Sandbox::new();
    sandbox.write("Snake.rule", "@RULE Snake\nMy own.\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n");
    assert!(sandbox.life("convert 3o! --rule Snake -").success().contains("My own."));
}

#[test]
fn the_rule_flag_may_name_the_rule_inside_the_file() {
    let sandbox = Sandbox::new();
    let file = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
    sandbox.write("a.rle", format!("x = 1, y = 1, rule = Fade\no!\n{file}"));
    assert_eq!(sandbox.report("a.rle --rule Fade:T20")["rule"], "Fade:T20,20");
    sandbox.life("run a.rle --rule Fad:T20").says(2, &["Fad.rule"]);
}

#[test]
fn without_a_size_the_torus_holds_the_whole_pattern() {
    let sandbox = Sandbox::new();
    let gun = sandbox.report("gosper --wrap");
    assert_eq!((&gun["rule"], &gun["population"]), (&json!("B3/S23:T72,72"), &json!(36)));
    assert_eq!(sandbox.report("pulsar --wrap -n 300")["population"], sandbox.report("pulsar")["population"]);
}

#[test]
fn an_address_of_catagolue_gives_the_symmetry_the_seed_and_the_rule() {
    let sandbox = Sandbox::new();
    let soup = sandbox.report("--soup https://example.org/hashsoup/D8_1/k_example17/b36s23");
    assert_eq!(soup, sandbox.report("--soup k_example17 --symmetry D8_1 --rule B36/S23"));
    assert_eq!(soup["population"], 436);
    sandbox.life("run --soup /hashsoup/C9/k/b3s23").says(2, &["SYMMETRY/SEED/RULE"]);
}

#[test]
fn under_another_rule_the_name_and_author_become_a_comment() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "#N Mine\n#O Me\nx = 3, y = 1, rule = B3/S23\n3o!");
    let converted = |flags| sandbox.life(&format!("convert a.rle {flags} -")).success();
    assert!(converted("--rule B36/S23").starts_with("#C Made from Mine, by Me\nx"));
    for flags in ["--rule Life", "--rule LifeHistory", "--wrap"] {
        assert!(converted(flags).contains("#N Mine\n#O Me\n"), "{flags}");
    }
}

#[test]
fn a_command_for_one_pattern_names_the_others_and_nth_picks_one() {
    let sandbox = Sandbox::new();
    for format in ["rle", "mc", "cells", "lif", "state"] {
        let text = |name| sandbox.life(&format!("convert {name} --format {format} -")).stdout;
        sandbox.write("joined", text("glider") + &text("block") + &text("beehive"));
        let first = sandbox.life("run joined");
        first.says(0, &["first of 3 patterns", "--nth", "#2", "#3"]);
        assert!(first.stdout.contains("population 5"), "{first:?}");
        assert_eq!([2, 3].map(|nth| sandbox.report(&format!("joined --nth {nth}"))["population"].clone()), [4, 6]);
        sandbox.life("run joined --nth 4").says(1, &["no pattern #4"]);
        sandbox.life("convert joined joined --nth 2 --format rle").says(1, &["--force"]);
    }
    sandbox.life("run block --nth 2").says(1, &["no pattern #2"]);
}

#[test]
fn the_patterns_of_a_post_share_its_rule_file() {
    let sandbox = Sandbox::new();
    let rule = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
    let patterns = "x = 1, y = 1, rule = Fade\no!\nAnd:\nx = 2, y = 1, rule = Fade\n2o!\n";
    for post in [format!("{rule}{patterns}"), format!("{patterns}{rule}")] {
        sandbox.write("post", post);
        assert_eq!([1, 2].map(|nth| sandbox.report(&format!("post --nth {nth}"))["rule"].clone()), ["Fade"; 2]);
        assert_eq!(sandbox.life("info post").success().matches("Fade").count(), 2);
    }
}

#[test]
fn an_rle_that_is_cut_within_its_last_row_is_refused() {
    let sandbox = Sandbox::new();
    for cut in ["2o2b", "2o2bo"] {
        sandbox.write("acorn.rle", format!("x = 7, y = 3\nbo$3bo${cut}"));
        sandbox.life("run acorn.rle").says(1, &["acorn.rle"]);
    }
    assert_eq!(sandbox.write("acorn.rle", "x = 7, y = 3\nbo$3bo$2o2b3o").report("acorn.rle")["population"], 7);
}

#[test]
fn a_list_of_codes_loses_no_line() {
    let sandbox = Sandbox::new();
    let answers = sandbox.write("codes.txt", "xq4_153\nxs4_33 block\nxp2_7\n").life("identify codes.txt --json");
    assert_eq!(answers.stdout.lines().count(), 3, "{}", answers.stdout);
}

#[test]
fn rows_are_not_read_as_x() {
    Sandbox::new().write("cells.csv", "Row,Column\n0,1\n1,2\n2,5\n").life("run cells.csv").says(1, &["y,x"]);
}
