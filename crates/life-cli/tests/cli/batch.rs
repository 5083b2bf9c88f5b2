//! Commands that take many files, a folder or a stream of RLEs.

use std::fs::File;

use serde_json::Value;

use crate::support::{GLIDER, Outcome, Sandbox};

const BLOCK: &str = "x = 2, y = 2\n2o$2o!\n";

/// Each line's `file`, with its `name` or else whether it has an `error`.
fn summary(outcome: &Outcome) -> Vec<String> {
    let line = |text| {
        let line: Value = serde_json::from_str(text).unwrap();
        let what = line["name"].as_str().unwrap_or(if line["error"].is_string() { "error" } else { "nameless" });
        format!("{} {what}", line["file"].as_str().unwrap().replace('\\', "/"))
    };
    outcome.stdout.lines().map(line).collect()
}

#[test]
fn a_folder_is_read_by_name_at_any_depth_and_a_bad_file_stops_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("all/b.rle", "x = 1, y = 1\n3?!").write("all/c.rle", GLIDER).write("all/a/z.rle", BLOCK);
    sandbox.write("all/.git/config", "hidden").write("all/Mine.rule", "@RULE Mine");
    let outcome = sandbox.life("identify all blinker missing.rle --json");
    let expected = ["all/a/z.rle block", "all/b.rle error", "all/c.rle glider", "blinker blinker", "missing.rle error"];
    assert_eq!(summary(&outcome), expected);
    outcome.says(1, &["2 of 5 patterns failed"]);
    let text = sandbox.life("census all");
    assert!(text.stdout.contains("c.rle: settles at generation 0 with population 5\n  1  glider"), "{text:?}");
    text.says(1, &["b.rle:2:"]);
}

#[test]
fn the_order_does_not_depend_on_which_answer_is_ready_first() {
    let names = ["r-pentomino", "block", "blinker", "diehard", "beehive", "glider"];
    let outcome = Sandbox::new().life(&format!("identify --json {}", names.join(" ")));
    assert_eq!(summary(&outcome).join(",").to_lowercase(), names.map(|name| format!("{name} {name}")).join(","));
}

#[test]
fn standard_input_is_a_stream_only_if_it_holds_several_rles() {
    let sandbox = Sandbox::new();
    let stream = sandbox.life_with_input("identify - --json", &format!("{GLIDER}#C Next\n{BLOCK}3o!\n"));
    assert_eq!(summary(&stream), ["standard input #1 glider", "standard input #2 block", "standard input #3 blinker"]);
    for single in [GLIDER, "!Name: glider\n.O\n..O\nOOO\n"] {
        let answer: Value =
            serde_json::from_str(&sandbox.life_with_input("identify - --json", single).success()).unwrap();
        assert_eq!((answer["name"].as_str(), answer.get("file")), (Some("glider"), None));
    }
}

#[test]
fn an_empty_folder_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("none/.keep", "").life("identify none").says(1, &["no files"]);
}

#[test]
#[cfg(unix)]
fn an_endless_stream_ends_with_its_reader() {
    let outcome = Outcome::of(Sandbox::new().script("yes '3o!' 2>/dev/null | life identify - | head -n 1"), "");
    assert_eq!(outcome.success(), "standard input #1: oscillator, period 2\n");
}

#[test]
fn a_damaged_rle_in_a_stream_gets_its_line() {
    let stream = Sandbox::new().life_with_input("identify - --json", "3o!\n2o$2?!\n2o$2o!\n");
    assert_eq!(summary(&stream), ["standard input #1 blinker", "standard input #2 error", "standard input #3 block"]);
    assert_eq!(stream.code, Some(1));
}

#[test]
fn answers_do_not_depend_on_how_many_threads_share_the_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("blocks.rle", format!("x = 4000, y = 2\n{0}${0}!", "2o2b".repeat(1000)));
    let census =
        |threads| sandbox.life(&format!("census blocks.rle block --now --memory 4MiB --threads {threads}")).success();
    assert!(census(1).contains("1000  block"));
    assert_eq!(census(1), census(2));
}

#[test]
fn advancing_counts_against_the_time_limit() {
    let outcome = Sandbox::new().life("census acorn --rule B2/S -n 1e9 --time-limit 0");
    outcome.says(1, &["-n reached only generation", "--time-limit"]);
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_nowhere_gets_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.rle", BLOCK);
    std::os::unix::fs::symlink("gone.rle", sandbox.path("all/b.rle")).unwrap();
    assert_eq!(summary(&sandbox.life("identify all --json")), ["all/a.rle block", "all/b.rle error"]);
}

#[test]
fn a_folder_without_a_command_needs_a_terminal() {
    Sandbox::new().write("all/a.rle", BLOCK).life("all").says(1, &["needs a terminal", "life info"]);
}

#[test]
fn a_file_of_several_patterns_gets_an_answer_for_each() {
    let sandbox = Sandbox::new();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for text in [b"3o!\n2o$2o!\n".to_vec(), b"xp2_7\r\nxs4_33".to_vec(), utf16("\u{feff}3o!\r\nx = 2, y = 2\r\n2o$2o!")]
    {
        sandbox.write("two", &text);
        assert_eq!(summary(&sandbox.life("identify two --json")), ["two #1 blinker", "two #2 block"]);
        let among_others = sandbox.life("identify glider two --json");
        assert_eq!(summary(&among_others), ["glider glider", "two #1 blinker", "two #2 block"]);
        let piped = sandbox.command("identify - --json").stdin(File::open(sandbox.path("two")).unwrap()).output();
        assert_eq!(String::from_utf8(piped.unwrap().stdout).unwrap().matches("standard input #").count(), 2);
        assert!(sandbox.life("identify two --nth 2").success().starts_with("still life"));
    }
}

#[test]
fn a_rule_file_at_the_top_of_a_folder_serves_the_patterns_below_it() {
    let sandbox = Sandbox::new();
    sandbox.write("all/Stay.table", "n_states:2\nneighborhood:Moore\nsymmetries:none\n");
    sandbox.write("all/ships/dot.rle", "x = 1, y = 1, rule = Stay\no!");
    for args in ["info all", "info all --rule Stay"] {
        assert!(sandbox.life(args).success().contains("Stay"), "{args}");
    }
    sandbox.life("info all/ships/dot.rle").says(1, &["Stay.rule"]);
}
