//! `life solve`.

use serde_json::{Value, json};

use crate::support::Sandbox;

const STILL_LIFES: &str = "--period 1 --size 4x4 --all";

#[track_caller]
fn solved(sandbox: &Sandbox, args: &str) -> Value {
    let outcome = sandbox.life(&format!("solve --json {args}"));
    outcome.says(0, &[]);
    serde_json::from_str(&outcome.stdout).unwrap()
}

fn each<'a>(report: &'a Value, field: &str) -> Vec<&'a str> {
    report["patterns"].as_array().unwrap().iter().map(|pattern| pattern[field].as_str().unwrap()).collect()
}

#[track_caller]
fn answer(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_str(&sandbox.life(&format!("{args} --json")).success()).unwrap()
}

#[test]
fn a_ship_moves_as_asked_and_has_its_name() {
    let sandbox = Sandbox::new();
    let report = solved(&sandbox, "--period 4 --move -1,-1 --smallest -o ship.rle");
    let ship = json!({"population": 5, "apgcode": "xq4_153", "name": "glider", "rle": sandbox.read("ship.rle")});
    assert_eq!((&report["answer"], &report["patterns"]), (&json!("found"), &json!([ship])));
    assert!(report["exhausted"].is_object() && report["stopped"].is_null(), "{report}");
    let fate = answer(&sandbox, "identify ship.rle");
    assert_eq!([&fate["period"], &fate["dx"], &fate["dy"]], [4, -1, -1]);
}

#[test]
fn a_pipe_and_a_file_get_the_same_rles_whose_codes_are_those_of_identify() {
    let sandbox = Sandbox::new();
    let (piped, report) = (sandbox.life(&format!("solve {STILL_LIFES} -o all.rle.gz")), solved(&sandbox, STILL_LIFES));
    piped.says(0, &["found: 13 patterns", "proved: there is no other in the box 4x4"]);
    assert_eq!(piped.stdout, each(&report, "rle").concat());
    for fates in
        [sandbox.life("identify all.rle.gz --json"), sandbox.life_with_input("identify - --json", &piped.stdout)]
    {
        let code = |line| serde_json::from_str::<Value>(line).unwrap()["apgcode"].clone();
        assert_eq!(fates.success().lines().map(code).collect::<Vec<_>>(), each(&report, "apgcode"));
    }
    assert_eq!(each(&solved(&sandbox, "--period 1 --count 3"), "rle").len(), 3);
}

#[test]
fn a_parent_lies_where_its_child_does_and_takes_its_rule() {
    let sandbox = Sandbox::new();
    sandbox.life("transform r-pentomino --rule HighLife --move 1e20,-7 -o child.rle").says(0, &[]);
    let report = solved(&sandbox, "--parent child.rle -n 2 -o parent.rle");
    assert_eq!((&report["rule"], &report["patterns"][0]["apgcode"]), (&json!("B36/S23"), &Value::Null));
    sandbox.life("transform parent.rle --advance 2 -o later.rle").says(0, &[]);
    assert_eq!(answer(&sandbox, "diff later.rle child.rle")["equal"], true);
}

#[test]
fn cells_that_are_marked_dead_stay_so_under_another_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("corner.rle", "x = 2, y = 2, rule = LifeHistory\n2A$AD!\n");
    assert_eq!(each(&solved(&sandbox, "--known 2o$o! --smallest"), "name"), ["block"]);
    for rule in ["", "--rule B3/S23", "--rule HighLife"] {
        assert_eq!(each(&solved(&sandbox, &format!("--known corner.rle --smallest {rule}")), "name"), ["boat"]);
    }
}

#[test]
fn none_and_unknown_succeed_say_what_is_proved_and_leave_the_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("old.rle", "o!");
    for (args, words) in [
        ("--period 3 --size 4X5", "none: there is no such pattern in the box 4x5\n"),
        ("--period 3 --size 4 --shard 1/2", "in shard 1/2 of the box 4x4\n"),
        ("--period 3 --move 1,1", "none: there is no such pattern, however large the box\n"),
        ("--period 19 --time-limit 0", "unknown: the time limit of 0 s has passed\nruled out: no box yet\n"),
    ] {
        let outcome = sandbox.life(&format!("solve {args} -o old.rle"));
        outcome.says(0, &[words, "nothing is written to old.rle"]);
        assert_eq!((&*outcome.stdout, &*sandbox.read("old.rle")), ("", "o!"));
    }
    let searched = json!({"width": 4, "height": 5, "margin": null, "symmetry": "C2"});
    let expected = json!({
        "answer": "none", "rule": "B3/S23", "patterns": [], "ruled_out": [searched], "exhausted": searched,
        "impossible": false, "stopped": null, "shard": null,
    });
    assert_eq!(solved(&sandbox, "--period 3 --size 4x5 --symmetry c2"), expected);
    assert_eq!(solved(&sandbox, "--period 19 --time-limit 0")["stopped"], "time");
}

#[test]
fn flags_that_make_no_sense_together_are_bad_usage() {
    for (args, cause) in [
        ("", "--period, --known or --parent"),
        ("--move 0,1", "--period, --known or --parent"),
        ("--known block --parent block", "either"),
        ("--parent block --period 2", "--generations"),
        ("--known block -n 2", "only --parent"),
        ("--known block --size 9x9", "--margin, not --size"),
        ("--period 2 --margin 3", "give --size"),
        ("--period 2 --all --smallest", "only one of"),
        ("--period 2 --count 2 --all", "only one of"),
        ("--period 0", "--period"),
        ("--period 2 --size 0x3", "at least 1"),
        ("--period 2 --move 1e30,0", "such a move"),
        ("--period 2 --symmetry D2_+1", "parity"),
        ("--period 2 --size 4x5 --symmetry C4", "both odd or both even"),
        ("--period 2 --shard 0/2", "size or margin"),
        ("--period 2 --rule B3/S23:T9,9", "bounded grid"),
        ("--period 2 --rule 345/2/4 --dry-run", "has 4 states"),
        ("--period 2 -o -", "needs a file"),
    ] {
        Sandbox::new().life(&format!("solve {args}")).says(2, &[cause]);
    }
}

#[test]
fn a_file_that_would_lose_something_is_refused_before_an_endless_search() {
    let sandbox = Sandbox::new();
    sandbox.write("half.rle", "2o$o!").write("notes.txt", "my notes");
    for (args, code, cause) in [
        ("--count 2 -o two.cells", 2, "only RLE"),
        ("--rule HighLife -o one.cells", 1, "the rule B36/S23"),
        ("-o missing/one.rle", 1, "missing"),
        ("-o notes.txt", 1, "--force"),
        ("--known half.rle -o half.rle", 1, "the pattern that was given"),
        ("--size 100000x100000", 1, "memory"),
    ] {
        sandbox.life(&format!("solve --period 19 {args}")).says(code, &[cause]);
    }
    assert_eq!([sandbox.read("half.rle"), sandbox.read("notes.txt")], ["2o$o!", "my notes"]);
}

#[cfg(unix)]
#[test]
fn the_slurm_script_says_none_only_when_every_shard_has() {
    let sandbox = Sandbox::new();
    let submit = |tasks| {
        sandbox.slurm("out 3 solve --period 3 --size 5x5", tasks).success();
        serde_json::from_str::<Value>(&sandbox.read("out/solved.json")).unwrap()
    };
    assert_eq!(submit("0 2"), json!({"answer": "unknown", "patterns": [], "unfinished": [1]}));
    assert_eq!(sandbox.read("log"), "error: these shards are missing or unfinished: 1\n1\n");
    assert_eq!(submit("0 1"), json!({"answer": "none", "patterns": [], "unfinished": []}));
    assert_eq!(sandbox.read("out/shard-0.jsonl").lines().count(), 1);
    sandbox.slurm("out 3 solve --period 2 --size 5x5", "0").says(1, &["use a new folder"]);
    sandbox.slurm("stopped 1 solve --period 3 --size 5x5 --time-limit 0", "0").success();
    assert!(sandbox.read("stopped/solved.json").contains("unknown"));
}

#[cfg(unix)]
#[test]
fn the_slurm_script_gathers_each_object_once() {
    use std::collections::BTreeSet;

    let sandbox = Sandbox::new();
    sandbox.slurm(&format!("out 3 solve {STILL_LIFES}"), "0 1 2").success();
    let (gathered, whole) =
        (serde_json::from_str(&sandbox.read("out/solved.json")).unwrap(), solved(&sandbox, STILL_LIFES));
    let [found, expected] = [&gathered, &whole].map(|report| each(report, "rle"));
    assert_eq!(sandbox.read("out/solved.rle"), found.concat());
    assert_eq!((found.len(), BTreeSet::from_iter(&found)), (expected.len(), BTreeSet::from_iter(&expected)));
}
