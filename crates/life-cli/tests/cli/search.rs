//! `life search`, `life merge` and `--soup`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{GLIDER, Sandbox};

const SEARCH: &str = "search --root test --soups 40";
const FIXTURE: &str = include_str!("../fixtures/version-1.haul");
const MERGED_FIXTURE: &str = include_str!("../fixtures/version-1-merged.haul");
const HEXAGONAL_FIXTURE: &str = include_str!("../fixtures/version-1-hexagonal.haul");
const NO_APGCODES_FIXTURE: &str = include_str!("../fixtures/version-1-no-apgcodes.haul");
const RULE_FILE_FIXTURE: &str = include_str!("../fixtures/version-1-rule-file.haul");
const STDIN_FIXTURE: &str = include_str!("../fixtures/version-1-stdin.haul");
const VERSION_2_FIXTURE: &str = include_str!("../fixtures/version-2.haul");

#[track_caller]
pub fn parsed(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_str(&sandbox.life(&format!("{args} --json")).success()).unwrap()
}

pub fn counts(report: &Value) -> impl Iterator<Item = (String, u64)> {
    let count = |object: &Value| (object["apgcode"].as_str().unwrap().to_owned(), object["count"].as_u64().unwrap());
    report["objects"].as_array().unwrap().iter().map(count)
}

#[test]
fn a_search_is_the_sum_of_the_censuses_of_its_seeds() {
    let (sandbox, flags) = (Sandbox::new(), "--symmetry d2_x --rule B3678/S34678");
    let (mut expected, mut lifespans) = (BTreeMap::new(), Vec::new());
    for seed in (0..8).map(|number| format!("test{number}")) {
        let census = parsed(&sandbox, &format!("census --soup {seed} {flags}"));
        counts(&census).for_each(|(code, count)| *expected.entry(code).or_default() += count);
        lifespans.push(json!({"seed": seed, "settled_at": census["settled_at"]}));
    }
    lifespans.sort_by_key(|lifespan| std::cmp::Reverse(lifespan["settled_at"].as_u64()));
    let search = parsed(&sandbox, &format!("search --root test --soups 8 {flags}"));
    assert!(!expected.is_empty());
    assert_eq!(counts(&search).collect::<BTreeMap<_, _>>(), expected);
    assert_eq!(search["longest"], json!(lifespans[..3]));
    assert_eq!([&search["symmetry"], &search["soups"], &search["unsettled"]], [&json!("D2_x"), &json!(8), &json!(0)]);
}

#[test]
fn threads_shards_and_reruns_give_the_same_bytes() {
    let sandbox = Sandbox::new();
    let whole = sandbox.life(&format!("{SEARCH} --threads 1 --json -o whole")).success();
    for index in 0..3 {
        sandbox.life(&format!("{SEARCH} --shard {index}/3 -o {index}")).success();
    }
    assert_eq!(sandbox.life("merge 2 0 1 --json -o merged").success(), whole);
    sandbox.life("search --root test --soups 13 -o continued").success();
    assert_eq!(sandbox.life("search --soups 40 --json -o continued").success(), whole);
    sandbox.life("merge 0 2 -o filled").says(1, &["shard 1/3 of the root test is missing"]);
    assert_eq!(sandbox.life(&format!("{SEARCH} --json -o filled")).success(), whole);
    for haul in ["merged", "continued", "filled"] {
        assert_eq!(sandbox.read(haul), sandbox.read("whole"), "{haul}");
    }
}

#[test]
fn soups_that_take_the_slow_path_do_not_depend_on_those_before_them() {
    let sandbox = Sandbox::new();
    let soups = "2b3o$bo2bo$o3bo$o2bo$3o!\n3o!\n2o$2o2000$3o!\n".repeat(2);
    let search = |flags: &str| {
        let args = format!("search - --rule HighLife --soups 6 --json {flags}");
        sandbox.life_with_input(&args, &soups).success()
    };
    let whole = search("--threads 1");
    assert!(whole.contains(r#"{"limit":"spread","count":2,"#), "{whole}");
    for index in 0..3 {
        search(&format!("--shard {index}/3 -o {index}"));
    }
    assert_eq!(sandbox.life("merge 0 1 2 --json").success(), whole);
}

#[test]
fn a_continued_haul_keeps_to_its_soups_and_its_shard() {
    let sandbox = Sandbox::new();
    let shard = |index| sandbox.life(&format!("{SEARCH} --shard {index}/3 --json -o {index}")).success();
    let [_, last] = [0, 2].map(shard);
    assert_eq!(sandbox.life("search --json -o 2").success(), last);
    let merged = sandbox.life("merge 0 2 -o merged");
    assert!(merged.stdout.contains("27 of 40 soups left"), "{merged:?}");
    assert!(sandbox.life("merge merged --json").stdout.contains(r#""soups":27,"missing":13,"#));
    assert_eq!(parsed(&sandbox, "search -o merged"), parsed(&sandbox, SEARCH));
    sandbox.life("search --soups 40 -o 0").says(0, &["the haul is shard 0/3, but --soups without --shard"]);
}

#[cfg(unix)]
#[test]
fn any_signal_saves_the_first_soups_of_a_search() {
    use std::io::{BufRead, BufReader, read_to_string};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::TERM, Signal::USR1] {
        let (sandbox, search) = (Sandbox::new(), "search --root test --rule B34/S34 --population-limit 5000 --json");
        let mut command = sandbox.command(&format!("{search} -o stopped"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut notices, mut warning) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        notices.read_line(&mut warning).unwrap();
        assert!(warning.starts_with("warning: B34/S34 is explosive"), "{warning}");
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        assert!(read_to_string(notices).unwrap().ends_with("to continue: life search -o stopped\n"));
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["limits_reached"][0]["limit"], "population");
        sandbox.life(&format!("{search} --soups {} -o whole", report["soups"])).says(0, &["is explosive"]);
        assert_eq!(sandbox.read("stopped"), sandbox.read("whole"));
    }
}

#[test]
fn even_a_short_search_says_which_limit_its_soups_reach() {
    let sandbox = Sandbox::new();
    for soups in [1, 4] {
        let search = sandbox.life(&format!("search --root test --rule B34/S34 --soups {soups}"));
        search.says(0, &["B34/S34 is explosive", "grew past 50,000 cells"]);
    }
    sandbox.life("search --root test --soups 4 --population-limit 2").says(0, &["rarely settles within the limits"]);
    let hasty = sandbox.life("search --root test --soups 4 --limit 20");
    assert!(hasty.stdout.contains("4 soups had not settled in 20 generations (--limit)"), "{hasty:?}");
    let replicator = sandbox.life_with_input("search - --rule HighLife", "2b3o$bo2bo$o3bo$o2bo$3o!").success();
    assert!(replicator.contains("1 soup spread over 1,300 cells"), "{replicator}");
}

#[test]
fn the_report_fits_80_columns_pictures_only_rare_objects_and_ends_with_its_totals() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.life(SEARCH).success().contains("Rarest"));
    let row_of_blocks = format!("{0}${0}!\n", "2o3b".repeat(10));
    let rare = ["xs14_69bqic", "xs14_g88b96z123", "pulsar", "gosper", "lwss", "mwss", "toad"];
    let rle_of = |name| sandbox.life(&format!("transform {name}")).success();
    let soups = "2o$2o!\n".to_owned() + &row_of_blocks.repeat(2_000) + &rare.map(rle_of).concat();
    let report = sandbox.life_with_input("search - --root test", &soups).success();
    let is_too_long = |line: &&str| line.chars().count() > 80 && !line.contains("life '");
    assert_eq!(report.lines().find(is_too_long), None);
    let (rarest, other_finds) = report.split_once("Rarest").unwrap().1.split_once("Other finds").unwrap();
    assert!(!rarest.contains("block") && other_finds.contains("paperclip, once"), "{report}");
    let gun = rarest.split("\n\n").find(|entry| entry.contains("Gosper glider gun, found once")).unwrap();
    assert!(gun.contains('█'), "{report}");
    assert!(report.ends_with("\nB3/S23, stdin, root test: 2,008 soups left 20,008 objects of 8 kinds\n"), "{report}");
}

#[test]
fn objects_keep_their_names_under_other_rules() {
    let report = parsed(&Sandbox::new(), &format!("{SEARCH} --rule HighLife"));
    let glider = report["objects"].as_array().unwrap().iter().find(|object| object["apgcode"] == "xq4_153");
    assert_eq!(glider.unwrap()["name"], "glider");
}

#[test]
fn a_haul_of_version_1_opens_and_is_continued() {
    let sandbox = Sandbox::new();
    sandbox.write("old", FIXTURE).write("retyped", format!("\u{feff}{}", FIXTURE.replace(",\"", ",\r\n  \"")));
    let search = "search --root test --soups 8 --symmetry C2_4 --limit 900";
    let shard = parsed(&sandbox, &format!("{search} --shard 0/2"));
    for name in ["old", "retyped"] {
        let opened = sandbox.life(&format!("merge {name} --json"));
        opened.says(1, &["shard 1/2 of the root test is missing"]);
        assert_eq!(serde_json::from_str::<Value>(&opened.stdout).unwrap(), shard);
    }
    let [continued, whole] = ["search --soups 8 -o old", search].map(|args| sandbox.life(&format!("{args} --json")));
    assert!(whole.stdout.contains("\"soups\":8"));
    assert_eq!(continued.stdout, whole.stdout);
}

#[test]
fn a_merged_haul_of_version_1_gives_every_field_of_the_json() {
    let sandbox = Sandbox::new();
    sandbox.write("old", MERGED_FIXTURE);
    let engines = "6bo211bo$4bob2o209b2obo$4bobo211bobo$4bo215bo$2bo219bo$obo219bobo!";
    let engine = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
    let expected = json!({
        "rule": "B3/S23", "symmetry": "stdin", "root": null, "roots": ["apart", "stdin_4f10dc5a_"],
        "limits": {"generations": 100_000, "population": 50_000},
        "soups": 3, "missing": 0, "unsettled": 0, "limits_reached": [], "proved_in_parts": {"count": 1, "samples": [engines]},
        "longest": [{"seed": "3o!", "settled_at": 0}, {"seed": "2o$2o!", "settled_at": 0}],
        "objects": [
            {"apgcode": engine, "name": "block-laying switch engine", "count": 2, "samples": [engines]},
            {"apgcode": "xp2_7", "name": "blinker", "count": 1, "samples": ["3o!"]},
            {"apgcode": "xs4_33", "name": "block", "count": 1, "samples": ["2o$2o!"]},
        ],
    });
    assert_eq!(parsed(&sandbox, "merge old -o new"), expected);
    assert_eq!(sandbox.read("new"), MERGED_FIXTURE);
}

#[test]
fn every_kind_of_haul_of_version_1_is_saved_again_byte_for_byte() {
    let sandbox = Sandbox::new();
    for fixture in [FIXTURE, HEXAGONAL_FIXTURE, NO_APGCODES_FIXTURE, RULE_FILE_FIXTURE, STDIN_FIXTURE] {
        sandbox.write("old", fixture).write("new", "").life("merge old -o new");
        assert_eq!(sandbox.read("new"), fixture);
    }
    let continued = sandbox.life_with_input("search --rule HighLife -o old", "3o!\n2o$2o!\n4o!").success();
    assert!(continued.contains(" 3 soups left 3 objects"), "{continued}");
}

#[test]
fn hexagonal_soups_are_mirrored_but_not_those_of_a_haul_of_version_1() {
    let (sandbox, search) = (Sandbox::new(), "search --root test --rule B2/S34H --symmetry D2_x --soups 6");
    let codes = |args: &str| counts(&parsed(&sandbox, args)).collect::<BTreeMap<_, _>>();
    let as_in_apgsearch = ["xp2_142", "xp2_3", "xp4_29"];
    assert!(codes("census --soup k_a0 --rule B2/S34H").keys().eq(as_in_apgsearch));
    assert!(codes("search --root k_a --soups 1 --rule B2/S34H").keys().eq(as_in_apgsearch));

    sandbox.write("old", HEXAGONAL_FIXTURE);
    let shown = sandbox.life("merge old").stdout;
    assert!(shown.contains("72 generations  life --soup test2 --symmetry D2_x_unmirrored --rule B2/S34H"), "{shown}");
    assert_eq!(parsed(&sandbox, "census --soup test2 --symmetry D2_x_unmirrored --rule B2/S34H")["settled_at"], 72);
    sandbox.life(&format!("{search} --shard 1/2 -o new")).success();
    assert_eq!(sandbox.read("new"), VERSION_2_FIXTURE);
    sandbox.life("merge old new").says(1, &["their symmetries differ: D2_x_unmirrored and D2_x"]);
    sandbox.life(&format!("{search} -o old")).says(0, &[]);
    sandbox.life(&format!("{} -o whole", search.replace("D2_x", "D2_x_unmirrored"))).success();
    assert_eq!(sandbox.read("old"), sandbox.read("whole"));
}

#[test]
fn kinds_are_told_apart_under_any_rule_but_not_in_a_haul_of_version_1() {
    let (sandbox, rule) = (Sandbox::new(), "--rule R1,C2,S2-3,B3");
    let block_and_tub = sandbox.life_with_input(&format!("search - {rule}"), "2o8bo$2o7bobo$10bo!").success();
    assert!(block_and_tub.contains("2 objects of 2 kinds"), "{block_and_tub}");
    sandbox.write("old", NO_APGCODES_FIXTURE);
    let continued = parsed(&sandbox, "search --soups 4 -o old");
    assert!(continued["soups"] == 4 && counts(&continued).all(|(code, _)| code.starts_with("ov_")), "{continued}");
    sandbox.life(&format!("search --root other --soups 1 {rule} -o new")).success();
    sandbox.life("merge old new").says(1, &["their ways to tell objects apart differ"]);
}

#[test]
fn a_rule_file_is_known_by_more_than_its_name() {
    let sandbox = Sandbox::new();
    let header = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n";
    for (name, transition) in [("a", "1,0,0,0,0,0\n"), ("b", "1,0,0,0,0,0\r\n\r\n"), ("c", "1,1,0,0,0,0\n")] {
        sandbox.write(&format!("{name}.d/Fade.rule"), format!("{header}{transition}"));
        let rule = format!("--rule Fade --rules {name}.d");
        let report = sandbox.life(&format!("search {rule} --root {name} --soups 1 -o {name}")).success();
        assert!(report.contains(&format!("life --soup {name}0 {rule}\n")), "{report}");
    }
    assert_eq!(parsed(&sandbox, "merge a b")["soups"], 2);
    sandbox.life("merge a c").says(1, &["cannot merge a and c: their files of the rule Fade differ"]);
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        (&FIXTURE[..FIXTURE.len() / 2], "cut short"),
        (&FIXTURE.replacen("\"count\":", "\"count\":1", 1), "checksum"),
        (&FIXTURE.replace("\"version\":1", "\"version\":4"), "update life"),
        (GLIDER, "not a haul"),
    ] {
        sandbox.write("good", FIXTURE).write("bad", text);
        for args in ["merge good bad", "merge good -o bad", "search -o bad"] {
            sandbox.life(args).says(1, &["error: bad: ", cause]);
        }
        assert_eq!(sandbox.read("bad"), text);
    }
    sandbox.life("merge bad").says(1, &["not a haul"]);
    sandbox.life("search --root test --soups 1 -o bad --force").success();
    assert_eq!(parsed(&sandbox, "merge bad")["soups"], 1);
    sandbox.life("run good").says(1, &["this is the haul of a soup search"]);
}

#[test]
fn hauls_that_do_not_go_together_are_named() {
    let sandbox = Sandbox::new();
    for (name, flags) in [
        ("first", "--root a --soups 12"),
        ("other", "--root b --soups 1"),
        ("longer", "--root a1 --soups 1"),
        ("rule", "--root c --soups 1 --rule DayAndNight"),
        ("symmetry", "--root c --soups 1 --symmetry 8x32"),
        ("limit", "--root c --soups 1 --limit 9000"),
    ] {
        sandbox.life(&format!("search {flags} -o {name}")).success();
    }
    for (name, cause) in [
        ("first", "both count the seed a0"),
        ("longer", "both count the seed a10"),
        ("rule", "their rules differ: B3/S23 and B3678/S34678"),
        ("symmetry", "their symmetries differ: C1 and 8x32"),
        ("limit", "their limits on generations differ"),
    ] {
        sandbox
            .life(&format!("merge first other {name}"))
            .says(1, &[&format!("cannot merge first and {name}: {cause}")]);
    }
    sandbox.life("merge other -o first").says(1, &["first has soups that would be lost"]);
    sandbox.life("search --root b -o first").says(1, &["cannot continue first: its root is a, not b"]);
    sandbox.life("search --symmetry D8_1 -o first").says(1, &["cannot continue first", "symmetries differ"]);
    sandbox.life("search --soups 5 -o first").says(1, &["cannot continue first: it has soups 0 to 11"]);
    let both = parsed(&sandbox, "merge first other -o first");
    assert_eq!([&both["root"], &both["roots"], &both["soups"]], [&Value::Null, &json!(["a", "b"]), &json!(13)]);
}

#[test]
fn soups_come_from_standard_input_and_a_rerun_checks_that_they_are_the_same() {
    let sandbox = Sandbox::new();
    let soups = format!("#C Look!\n{GLIDER}\n3o!\r\nx = 2, y = 2\n2o$\no!\n");
    sandbox.life_with_input("search - --soups 2 -o haul", &soups).success();
    sandbox.life_with_input("search -o haul", &soups.replace("3o!\r", "4o!")).says(1, &["its soups are not those"]);
    let report = sandbox.life_with_input("search -o haul --json", &soups).success();
    assert_eq!(report, sandbox.life_with_input("search --symmetry stdin --json", &soups).success());
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["objects"][2], json!({"apgcode": "xs4_33", "name": "block", "count": 1, "samples": ["2o$o!"]}));
}

#[test]
fn a_bad_soup_ends_the_search_and_those_before_it_are_saved() {
    let sandbox = Sandbox::new();
    for (soup, cause) in [
        ("x = 1, y = 1\n2o%!", "unexpected '%'"),
        ("x = 3, y = 1, rule = B36/S23\n3o!", "--rule"),
        ("x = 3, y = 1, rule = Unheard\n3o!", "Unheard"),
        ("x = 3, y = 1, rule = B3/S23:T9,9\n3o!", "--rule"),
        ("O.O\n3o!", "#2: unexpected 'O.O'; expected an RLE"),
    ] {
        sandbox.life_with_input("search - -o haul", &format!("{GLIDER}{soup}")).says(1, &["standard input", cause]);
        assert_eq!(parsed(&sandbox, "merge haul")["soups"], 1);
    }
}

#[test]
fn an_input_that_was_cut_short_can_be_continued() {
    let (sandbox, soups) = (Sandbox::new(), format!("3o!\n{GLIDER}2o$2o!\n"));
    let whole = sandbox.life_with_input("search - --json", &soups).success();
    for end in soups.find('!').unwrap() + 1..soups.len() {
        sandbox.life_with_input(&format!("search - -o {end}"), &soups[..end]);
        assert_eq!(sandbox.life_with_input(&format!("search --json -o {end}"), &soups).success(), whole, "{end}");
    }
}

#[test]
fn rles_without_their_marks_are_not_joined_in_silence() {
    let search = |soups| Sandbox::new().life_with_input("search -", soups);
    search("3o\n4o\n5o\n").says(1, &["no '$' ends a row"]);
    search("3o$\n4o\n").says(1, &["cut short; an RLE ends with '!'"]);
    search("3o!\n2o$2o\n5o!\n").says(0, &["#2: several lines were read as one soup"]);
    assert_eq!(search("x = 2, y = 2\n2o$\n2o!\n3o!\n").stderr, "");
}

#[test]
fn states_that_the_rule_lacks_need_force() {
    let sandbox = Sandbox::new();
    for (flags, soup) in
        [("--rule Life", "x = 3, y = 1, rule = B2/S/3\nABA!"), ("", "x=3,y=2,rule=LifeHistory\n2AF$2A!")]
    {
        let search = |force| sandbox.life_with_input(&format!("search - {flags} {force}"), soup);
        search("").says(1, &["#1: a search runs B3/S23, which lacks the states of 1 of the cells", "--force"]);
        search("--force").says(0, &["#1: cells in states that B3/S23 lacks were changed: 1"]);
    }
}

#[test]
fn a_soup_counts_what_its_census_does_at_any_generation_and_place_and_so_does_its_sample() {
    let sandbox = Sandbox::new();
    let objects = |args: &str, soup: &str| {
        let report: Value = serde_json::from_str(&sandbox.life_with_input(args, soup).success()).unwrap();
        let count: u64 = report["objects"].as_array().unwrap().iter().map(|it| it["count"].as_u64().unwrap()).sum();
        (count, report)
    };
    for (rule, cells, places) in [
        ("B013/S2", "2o$2o!", ["Gen=0", "Gen=1"]),
        ("R1,C2,S2-3,B0,3,NM", "2o$2o!", ["Gen=2", "Gen=3"]),
        ("R1,C2,S1-2,B9,NL", "obobo!", ["Pos=4,0", "Pos=3,0"]),
    ] {
        for place in places {
            let soup = format!("#CXRLE {place}\nx = 5, y = 2, rule = {rule}\n{cells}");
            let (count, search) = objects("search - --json", &soup);
            assert_eq!(count, objects("census - --json", &soup).0, "{soup}");
            let sample = search["longest"][0]["seed"].as_str().unwrap();
            assert_eq!(count, objects(&format!("census {sample} --rule {rule} --json"), "").0, "{soup}");
        }
    }
    assert_eq!(objects("search - --json", "#CXRLE Gen=1\nx = 2, y = 2, rule = B013/S2\n2o$2o!").0, 0);
}

#[test]
fn a_second_search_or_merge_on_one_haul_is_refused() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    sandbox.life("search --root test --soups 1 -o other").success();
    let mut command = sandbox.command("search - -o haul");
    let mut first = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // Its warning of the first soup shows that it has begun.
    first.stdin.as_mut().unwrap().write_all(b"2o$\n2o!\n3o!\n").unwrap();
    BufReader::new(first.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    for args in ["search --root test --soups 1 -o haul", "merge other -o ./haul --force"] {
        sandbox.life(args).says(1, &["haul: another search or merge is saving there"]);
    }
    assert!(first.wait().unwrap().success());
    assert_eq!(parsed(&sandbox, "merge haul")["soups"], 2);
}

#[test]
fn marks_in_a_soup_are_not_live_cells() {
    let report =
        Sandbox::new().life_with_input("search - --json", "x = 5, y = 1, rule = LifeHistory\nBACAD!").success();
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["objects"][0]["samples"], json!(["3o!"]));
}

#[test]
fn a_merge_does_not_replace_other_soups_from_standard_input() {
    let sandbox = Sandbox::new();
    for (name, soups) in [("old", "3o!\n4o!"), ("as_long", "3o!\n5o!"), ("longer", "3o!\n5o!\n6o!"), ("other", "7o!")] {
        sandbox.life_with_input(&format!("search - -o {name}"), soups).success();
    }
    sandbox.life("merge as_long -o old").says(1, &["old has soups that would be lost"]);
    sandbox.life("merge longer -o old").says(1, &["old has soups that may be lost"]);
    sandbox.life("merge old other -o old").success();
}

#[test]
fn an_input_with_too_few_soups_is_reported_and_saved_and_then_fails() {
    let sandbox = Sandbox::new();
    let search = sandbox.life_with_input("search - --soups 5 -o haul", "3o!");
    search.says(1, &["the input ended after 1 of 5 soups"]);
    assert!(search.stdout.contains("1 of 5 soups left 1 object"), "{search:?}");
    let merge = sandbox.life("merge haul");
    merge.says(1, &["has only 1 of its 5 soups", "lacks 4 soups"]);
    assert_eq!(merge.stdout, search.stdout);
}

#[test]
fn a_soup_that_names_no_rule_has_that_of_the_first() {
    let report = Sandbox::new().life_with_input("search -", "x = 3, y = 1, rule = HighLife\n3o!\n2o$2o!").success();
    assert!(report.contains("B36/S23, stdin") && report.contains(" 2 soups left"), "{report}");
}

#[test]
fn a_gzipped_haul_stays_gzipped() {
    let sandbox = Sandbox::new();
    sandbox.life("search --root test --soups 2 -o haul.gz").success();
    assert_eq!(parsed(&sandbox, "search --soups 40 -o haul.gz"), parsed(&sandbox, SEARCH));
    assert!(std::fs::read(sandbox.path("haul.gz")).unwrap().starts_with(b"\x1f\x8b"));
}

#[cfg(unix)]
#[test]
fn the_slurm_script_merges_its_shards_and_fails_if_one_is_missing_or_of_another_search() {
    let sandbox = Sandbox::new();
    let submit = |tasks, rule| sandbox.slurm(&format!("out 3 --root test --soups 40 --rule {rule}"), tasks);
    submit("0 2", "Life").success();
    let log = sandbox.read("log");
    assert!(log.starts_with("error: shard 1/3 of the root test is missing\n") && log.ends_with("\n1\n"), "{log}");
    assert!(sandbox.read("out/all.json").contains(r#""missing":13,"#));
    submit("0 1 2", "Life").success();
    assert_eq!(sandbox.read("log"), "0\n");
    submit("0 1 2", "HighLife").says(1, &["cannot continue out/shard-0.haul", "their rules differ"]);
    assert_eq!(sandbox.read("out/all.json"), sandbox.life(&format!("{SEARCH} --json")).success());
}

#[test]
fn no_line_of_the_input_is_passed_over_in_silence() {
    let search = Sandbox::new().life_with_input("search -", "3o! a blinker\n2o$2o! 2o$o!\noops\n");
    search.says(0, &["skipped 'oops'"]);
    assert!(search.stdout.contains(" 3 soups left 3 objects"), "{search:?}");
}

#[test]
fn of_soups_that_live_equally_long_the_first_are_the_longest_lived() {
    let turns = ["3o$o!", "o$3o!", "2bo$3o!", "3o$2bo!", "2o$o$o!", "o$o$2o!"];
    let report = Sandbox::new().life_with_input("search - --json", &(turns.join("\n") + "\n").repeat(10)).success();
    let expected: Vec<Value> = turns[..3].iter().map(|seed| json!({"seed": seed, "settled_at": 3})).collect();
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["longest"], json!(expected));
}

#[test]
fn a_shard_that_is_filled_in_wins_its_ties_with_later_soups() {
    let (sandbox, search) = (Sandbox::new(), "search --root test --rule B/S --soups 12");
    sandbox.life(&format!("{search} --shard 1/2 -o haul")).success();
    let filled = sandbox.life(&format!("{search} --json -o haul"));
    let expected = ["test0", "test1", "test2"].map(|seed| json!({"seed": seed, "settled_at": 1}));
    assert_eq!(serde_json::from_str::<Value>(&filled.stdout).unwrap()["longest"], json!(expected));
}

#[test]
fn a_random_root_is_printed_and_kept() {
    let sandbox = Sandbox::new();
    let first = sandbox.life("search --soups 1 -o haul");
    assert_eq!(
        first.stderr,
        format!("root: {}\n", parsed(&sandbox, "search --soups 2 -o haul")["root"].as_str().unwrap())
    );
}

#[test]
fn flags_that_cannot_work_say_why() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("search --soups 9 --shard 0/2", "--shard needs --root"),
        ("search --root a --shard 0/2", "--soups"),
        ("search soups.rle", "`- < FILE`"),
        ("search --symmetry D3", "D4_+2"),
        ("search --rule B3/S23:T20,20", "infinite plane"),
        ("run --symmetry C2_1", "--soup"),
    ] {
        sandbox.life(args).says(2, &[cause]);
    }
    sandbox.life("search --root a --memory 50MiB").says(1, &["a search needs 84 MiB"]);
    for args in ["search --root a --soups 1", "run --soup a0"] {
        sandbox.life(&format!("{args} --rule B2/S34H --symmetry C4_1")).says(0, &["B2/S34H lacks the symmetry C4_1"]);
    }
}

#[test]
fn a_haul_that_took_a_flashing_block_for_a_still_life_opens_and_is_not_mixed_with_new_counts() {
    let sandbox = Sandbox::new();
    sandbox.write("old.haul", include_bytes!("../fixtures/version-1-flashing.haul"));
    assert!(sandbox.life("merge old.haul --json").success().contains("xs4_33"));
    sandbox.life("search --rule B01245/S0125 --root a --soups 80 -o old.haul").says(1, &["ways to count periods"]);
}
