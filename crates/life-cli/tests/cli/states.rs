//! Apgcodes and searches under Generations, Larger than Life and rule files.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::search::{counts, parsed};
use crate::support::Sandbox;

const RANGE_2: &str = "R2,C0,M1,S6..10,B7..8,NM";
const RANGE_2_WITH_STATES: &str = "R2,C4,M1,S6..10,B7..8,NM";
const RANGE_FIXTURE: &str = include_str!("../fixtures/version-2-range.haul");
const TRIANGULAR_FIXTURE: &str = include_str!("../fixtures/version-2-triangular.haul");
const WHOLE_TRIANGULAR_FIXTURE: &str = include_str!("../fixtures/version-2-triangular-whole.haul");
const SMALL_SHARD_FIXTURE: &str = include_str!("../fixtures/version-2-small-shard.haul");
const OVERSIZED_SHARD_FIXTURE: &str = include_str!("../fixtures/version-2-oversized-shard.haul");
const VERSION_3_FIXTURE: &str = include_str!("../fixtures/version-3.haul");

/// A rule, an object, the code that lifelib 2.5.6 gives it, and the cells that it reads from that.
const AS_IN_LIFELIB: [[&str; 4]; 13] = [
    ["/2/3", "2A$2B!", "xq1_03_3", "BA$BA!"],
    ["/2/3", ".BA$A2.B$B2.A$.AB!", "xp3_066_2814", "2.B$B2A$.2AB$.B!"],
    ["/2/3", "BA$2.B$.ABA!", "xq4_20a_144", "B$A.A$.2B$2.A!"],
    ["345/2/4", "CBA$CBA!", "xq1_11_66_22", "2A$2B$2C!"],
    ["345/2/4", "2.B$B2A$.2AB$.B!", "xp5_2e74_9w9", "C.AC$3A$.3A$CA.C!"],
    ["345/2/4", "ABC$ABC.ABC$..ABC.A.C$....ABC!", "xq2_1h4g_66oz0343_228z0141", "2A$2B$2CA$2.B$.ACA$.B.B$.C.C$2.B!"],
    ["6/246/6", "EDCBA$EDCBA!", "xq1_11_uu_aa_66", "2A$2B$2C$2D$2E!"],
    ["6/246/6", ".EDCBA$.EDCBA$EDCBA!", "xq1_211_suuz1_kaa_c66", ".2A$A2B$B2C$C2D$D2E$E!"],
    ["23/3/5", "2A$2A!", "xs4_33", "2A$2A!"],
    ["13/24/3H", "A$2B$ABA$4.ABA$5.2B$6.A!", "xp9_3", "A$A!"],
    [RANGE_2_WITH_STATES, "..B$CBABC$AA.AA$A...A$.AAA$.AAA!", "xq5_4erhr4_w4", "2.3A$.2A.A$2AC2.A$.2A.A$2.3A!"],
    [RANGE_2_WITH_STATES, ".AA$AAAA$AAAA$.AA!", "xp4_6ff6", ".2A$4A$4A$.2A!"],
    ["Bosco", "6o$6o$6o$6o$6o$6o!", "xs36_vvvvvvz111111", "6o$6o$6o$6o$6o$6o!"],
];

#[track_caller]
fn cells_of(sandbox: &Sandbox, code: &str, rule: &str) -> String {
    sandbox.life(&format!("run {code} --rule {rule} -n 0 -o out.rle")).success();
    sandbox.read("out.rle").lines().find(|line| line.ends_with('!')).unwrap().to_owned()
}

#[test]
fn codes_with_states_are_lifelibs_both_ways() {
    let sandbox = Sandbox::new();
    for [rule, object, code, cells] in AS_IN_LIFELIB {
        assert_eq!(parsed(&sandbox, &format!("identify {object} --rule {rule}"))["apgcode"], code);
        assert_eq!(cells_of(&sandbox, code, rule), cells);
        let census = parsed(&sandbox, &format!("census {code} --rule {rule} --positions"));
        assert_eq!(census["objects"][0]["apgcode"], code);
        let copy = &census["objects"][0]["copies"][0];
        assert_eq!([&copy["orientation"], &copy["phase"]], [&json!("identity"), &json!(0)], "{code}");
        let search = sandbox.life_with_input(&format!("search - --rule {rule} --json"), object).success();
        assert_eq!(Vec::from_iter(counts(&serde_json::from_str(&search).unwrap())), [(code.to_owned(), 1)]);
    }
}

#[test]
fn under_a_rule_file_the_layers_are_the_bits_of_the_states() {
    let sandbox = Sandbox::new();
    assert_eq!(parsed(&sandbox, "identify C$C$C! --rule WireWorld")["apgcode"], "xs3_7_7");
    assert_eq!(cells_of(&sandbox, "xp2_5_6", "WireWorld"), "A$B$C!");
    sandbox.write("Stay.rule", "@RULE Stay\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:permute\n");
    assert_eq!(parsed(&sandbox, "identify D$D! --rule Stay.rule")["apgcode"], "xs2_0_0_3");
    assert_eq!(cells_of(&sandbox, "xs2_0_0_3", "Stay.rule"), "D$D!");
    let search = sandbox.life_with_input("search - --rule Stay.rule --json", "2D!").success();
    assert_eq!(serde_json::from_str::<Value>(&search).unwrap()["objects"][0]["samples"], json!(["2D!"]));
    sandbox.life("run xs2_3_0_3 --rule Stay.rule -n 0").says(1, &["no state of Stay"]);
}

#[test]
fn a_code_that_its_rule_cannot_have_is_refused() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("xq1_03_3", "2 layers of states, too many for B3/S23"),
        ("xq1_03_3 --rule LifeHistory", "too many for LifeHistory"),
        ("xq1_11_66_22 --rule /2/3", "3 layers of states, too many for /2/3"),
        ("xq1_3_3 --rule /2/3", "no state of /2/3"),
        ("xq1_1_2_4 --rule 345/2/4", "no state of 345/2/4"),
        ("xq1_1_2_2_2 --rule 345/2/5", "no state of 345/2/5"),
        ("xq1_03_ --rule /2/3", "unexpected end"),
        ("xq1__3 --rule /2/3", "unexpected '_'"),
        ("xs4_03_3 --rule /2/3", "still life but has dying cells"),
    ] {
        sandbox.life(&format!("identify {args}")).says(1, &[cause]);
    }
}

#[test]
fn a_search_is_the_sum_of_its_censuses_whatever_the_threads() {
    let sandbox = Sandbox::new();
    for rule in ["12/34/3", RANGE_2_WITH_STATES] {
        let (mut expected, mut lifespans) = (BTreeMap::new(), Vec::new());
        for seed in (0..8).map(|number| format!("test{number}")) {
            let census = parsed(&sandbox, &format!("census --soup {seed} --rule {rule}"));
            counts(&census).for_each(|(code, count)| *expected.entry(code).or_default() += count);
            lifespans.push(json!({"seed": seed, "settled_at": census["settled_at"]}));
        }
        lifespans.sort_by_key(|lifespan| std::cmp::Reverse(lifespan["settled_at"].as_u64()));
        let search = parsed(&sandbox, &format!("search --root test --soups 8 --rule {rule}"));
        assert_eq!(counts(&search).collect::<BTreeMap<_, _>>(), expected, "{rule}");
        assert_eq!(search["longest"], json!(lifespans[..3]), "{rule}");
        let hauls = [1, 3].map(|threads| {
            let search = format!("search --root test --soups 100 --rule {rule} --threads {threads} -o haul");
            sandbox.write("haul", "").life(&search).success();
            sandbox.read("haul")
        });
        assert_eq!(hauls[0], hauls[1], "{rule}");
    }
}

#[test]
fn a_haul_with_states_is_of_version_3_and_has_pictures() {
    let (sandbox, soups) = (Sandbox::new(), ".A$3A$.A!\n".repeat(2000) + "CBA$CBA!\n");
    sandbox.life_with_input("search - --rule 345/2/4 -o haul", &soups).success();
    assert_eq!(sandbox.read("haul"), VERSION_3_FIXTURE);
    let report = sandbox.life("merge haul").success();
    assert!(["████", "▒▒▒▒", "░░░░", "life 'CBA$CBA!' --rule"].iter().all(|part| report.contains(part)), "{report}");
}

#[test]
fn a_haul_of_version_2_under_larger_than_life_is_migrated_to_what_a_new_search_counts() {
    let (sandbox, search) = (Sandbox::new(), format!("search --root test --soups 16 --rule {RANGE_2}"));
    sandbox.life(&format!("{search} -o whole")).success();
    sandbox.life(&format!("{search} --shard 1/2 -o new")).success();
    sandbox.write("old", RANGE_FIXTURE).life("merge old new -o merged").success();
    sandbox.life("search --soups 16 -o old").says(0, &[]);
    assert_eq!([sandbox.read("merged"), sandbox.read("old")], [sandbox.read("whole"), sandbox.read("whole")]);
}

#[test]
fn a_haul_that_cannot_be_migrated_goes_on_as_it_began_and_merges_only_with_its_like() {
    let sandbox = Sandbox::new();
    sandbox.life("search --root test --soups 4 --shard 1/2 --rule R1,C2,S2-3,B4,NL -o new").success();
    sandbox.write("old", TRIANGULAR_FIXTURE).life("merge old new").says(1, &["ways to tell objects apart differ"]);
    sandbox.life("search --soups 4 -o old").says(0, &[]);
    assert_eq!(sandbox.read("old"), WHOLE_TRIANGULAR_FIXTURE);
}

#[test]
fn old_shards_merge_although_only_one_can_be_migrated() {
    let sandbox = Sandbox::new();
    sandbox.write("small", SMALL_SHARD_FIXTURE).write("oversized", OVERSIZED_SHARD_FIXTURE);
    let expected = [("ov_s399", 1), ("xs1_1", 1), ("xs2_3", 1), ("xs2_h", 1)].map(|(code, n)| (code.to_owned(), n));
    for files in ["small oversized", "oversized small"] {
        assert_eq!(
            counts(&parsed(&sandbox, &format!("merge {files}"))).collect::<BTreeMap<_, _>>(),
            expected.clone().into()
        );
    }
    sandbox.life("merge small oversized small").says(1, &["both count the seed"]);
    sandbox.life("merge small oversized -o small").success();

    sandbox.write("shard", RANGE_FIXTURE).life("search --soups 16 --shard 0/2 -o shard").says(0, &[]);
    assert_eq!(sandbox.read("shard"), RANGE_FIXTURE);
}

#[test]
fn a_loose_name_or_a_remark_never_leads_to_another_rule() {
    let sandbox = Sandbox::new();
    let file = "@RULE Snake\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:permute\n";
    let rule = |name: &str, text: &str| parsed(sandbox.write(name, text), &format!("info {name}"))["rule"].clone();
    let pattern = "x = 1, y = 1, rule = snake\no!\n";
    assert_eq!(rule("a.rle", pattern), "03467/25/6");
    assert_eq!(rule("a.rle", &format!("{pattern}{file}")), "Snake");
    sandbox.write("Snake.rule", file);
    assert_eq!(rule("a.rle", pattern), "Snake");
    let noted = |note| rule("a.cells", &format!("!Rule: {note}\n.O\n"));
    assert_eq!(noted("Snowflakes (MCell) (new)"), noted("Snowflakes (MCell)"));
}

#[test]
fn von_neumanns_arrows_turn_with_the_cells_for_a_symmetry() {
    let sandbox = Sandbox::new();
    let symmetry = |cells| parsed(&sandbox, &format!("identify {cells} --rule JvN29"))["symmetry"].clone();
    assert_eq!(["2I$2I!", "LK$IJ!", "IK$!", "pA$!"].map(symmetry), ["D2_+2", "C4_4", "D4_+2", "D8_1"]);
}

#[test]
fn a_rule_file_too_large_to_test_for_symmetries_still_gives_codes() {
    // A tree of 30 states under which nothing changes.
    let states: String = (0..30).map(|state| format!(" {state}")).collect();
    let branches: String = (2..=5).map(|level| format!("{level}{}\n", format!(" {}", level - 2).repeat(30))).collect();
    let nodes = format!("1{states}\n{branches}");
    let sandbox = Sandbox::new();
    sandbox.write("Stay.rule", format!("@RULE Stay\n@TREE\nnum_states=30\nnum_neighbors=4\nnum_nodes=5\n{nodes}"));
    assert_eq!(parsed(&sandbox, "identify AB$A! --rule Stay.rule")["apgcode"], "xs3_3_01");
}
