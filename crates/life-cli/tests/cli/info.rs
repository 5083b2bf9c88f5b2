//! `life info`.

use serde_json::{Value, json};

use crate::support::{GLIDER, Sandbox};

const MARKED: &str = "#CXRLE Pos=1,0 Gen=7\n#N Pair\n#O Ann\n#C one\n#C two\nx = 4, y = 1, rule = LifeHistory\nAC2B!";

#[test]
fn a_file_is_described_by_its_text_and_its_live_cells() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", MARKED);
    let expected = "Pair
  author      Ann
  format      RLE
  rule        B3/S23 with History
  generation  7
  population  2
  states      1: 1, 2: 2, 3: 1
  bounds      2x1 at x 1..2, y 0..0
  comments    one
              two
";
    assert_eq!(sandbox.life("info a.rle").success(), expected);
    let expected = json!({
        "name": "Pair", "author": "Ann", "comments": ["one", "two"], "format": "RLE", "rule": "B3/S23",
        "rule_name": "Life",
        "overlay": "History", "generation": 7, "population": 2, "width": 2, "height": 1,
        "bounds": {"left": 1, "right": 2, "bottom": 0, "top": 0}, "states": {"1": 1, "2": 2, "3": 1},
    });
    assert_eq!(serde_json::from_str::<Value>(&sandbox.life("info a.rle --json").success()).unwrap(), expected);
}

#[test]
fn a_folder_gets_a_line_for_each_file_and_a_bad_one_stops_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.rle", GLIDER).write("all/b.rle", "x = 1, y = 1\n?").write("all/c.txt", ".X\nX.");
    let outcome = sandbox.life("info all --json");
    outcome.says(1, &["1 of 3"]);
    let lines: Vec<Value> = outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(json!([lines[0]["format"], lines[1]["format"], lines[2]["format"]]), json!(["RLE", null, "plaintext"]));
    assert!(lines[1]["error"].as_str().unwrap().contains("b.rle:2:1"));
}
