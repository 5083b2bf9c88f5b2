//! `life identify`, `life census` and `life library`.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn answer(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_str(&sandbox.life(&format!("{args} --json")).success()).unwrap()
}

fn count(census: &Value, name: &str) -> Value {
    census["objects"].as_array().unwrap().iter().find(|object| object["name"] == name).unwrap()["count"].clone()
}

#[test]
fn the_default_glider_is_identified_in_full() {
    let expected = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": -1, "speed": "c/4 diagonal", "apgcode": "xq4_153",
        "name": "glider", "min_population": 5, "max_population": 5, "heat": 4.0, "mod": 2, "symmetry": "C1",
        "rules": { "min": "B3/S23", "max": "B3678/S0235678" },
        "bounds": { "left": 0, "right": 2, "bottom": 0, "top": 2 },
    });
    let mut glider = answer(&Sandbox::new(), "identify");
    assert_eq!(glider.as_object_mut().unwrap().remove("isotropic_rules").unwrap()["min"], "B3aijn/S2ae3jnr");
    assert_eq!(glider, expected);
}

#[test]
fn positions_tell_that_an_eater_survived_in_place() {
    let sandbox = Sandbox::new();
    sandbox.write("meal.rle", "#CXRLE Pos=0,0\nx = 10, y = 10\nbo$2bo$3o4$6b2o$6bobo$8bo$8b2o!");
    let census = answer(&sandbox, "census meal.rle --positions");
    assert_eq!((&census["population"], census["objects"].as_array().unwrap().len()), (&json!(7), 1));
    let eater = &census["objects"][0];
    let before = answer(&sandbox, &format!("find {} meal.rle", eater["apgcode"].as_str().unwrap()));
    assert_eq!(eater["copies"], before["matches"]);
    assert_eq!(answer(&sandbox, "census meal.rle")["objects"][0].get("copies"), None);

    let now = answer(&sandbox, "census meal.rle --positions --now");
    assert_eq!(now["objects"][0]["copies"][0]["direction"], "south-east");
    assert_eq!(now["objects"][1]["copies"], before["matches"]);
    let words = sandbox.life("census xq4_153 --positions").success();
    assert!(words.contains(", identity, phase 0, heading "), "{words}");
}

#[test]
fn the_gosper_gun_is_a_gun_of_period_30() {
    let gun = answer(&Sandbox::with_samples(), "identify -i configs/gosper_glider_gun");
    assert_eq!([&gun["kind"], &gun["period"], &gun["name"]], [&json!("gun"), &json!(30), &json!("Gosper glider gun")]);
    assert_eq!(gun["fires"][0]["name"], "glider");
}

#[test]
fn two_guns_that_share_a_lane_have_half_their_period_as_pseudo_period() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "gun.rle",
        "34bo$34b3o$32b2o3bo$31bobob2obo$30bo2bo2bobo$36bob2o$34bobo$22b3o7bobobo$33b2ob2o$21bo2bo$2o19b3o$bo$bobo\
         19b2ob2o$2b2o15b2o2b2obobo12b2o$19b2o2b2o3bo12bo$27b3o9bobo11b2o$23b2o2b3o9b2o12bobo$18bobo2b3o28b3o$18bo\
         bo3b2o29b2o$19bo33bobo$48b2o2bobo$48bobo2bo$49b4o$29b2o19b2o$29b2o3$37b4o$36b5obo$37bo2bobo$5bo35b2o$4bob\
         4o29bobo$3bobob3o26b2o12bo9b2o$2bobo30bob4o10bo8bo$3bo31bo3b2o8b3o6bobo$3b2o13b2o16b2obo18b2o$3b2o13bobo1\
         6b3o$3b2o14b3o$20b2o$18bobo$13b2o2bobo$13bobo2bo$14b4o30b2o$15b2o31b2o$20b2ob2o$21bobo$21bo$18b2obo2bo$19\
         bobob3o$19bob2o3bo$20bo3b2o$21b3o$23bo!",
    );
    let gun = answer(&sandbox, "identify gun.rle");
    assert_eq!([&gun["period"], &gun["pseudo_period"]], [246, 123]);
    assert!(sandbox.life("identify gun.rle").success().contains("pseudo-period 123"));
}

#[test]
fn an_oscillator_has_a_rotor_and_a_stator() {
    let pulsar = answer(&Sandbox::new(), "identify pulsar");
    assert_eq!([&pulsar["rotor"], &pulsar["stator"]], [64, 24]);
    assert_eq!(pulsar["strict_volatility"], 64.0 / 88.0);
}

#[test]
fn a_rake_and_a_puffer_say_what_they_send_out() {
    let sandbox = Sandbox::new();
    let rake = answer(&sandbox, "identify space-rake");
    let gliders = json!([{
        "apgcode": "xq4_153", "name": "glider", "count": 1, "kind": "spaceship", "period": 4,
        "directions": { "north-east": 1 },
    }]);
    assert_eq!([&rake["kind"], &rake["speed"], &rake["name"]], ["rake", "c/2 orthogonal", "space rake"]);
    assert_eq!([&rake["period"], &rake["dx"], &rake["dy"]], [20, 10, 0]);
    assert_eq!([&rake["fires"], &rake["leaves"]], [&gliders, &json!([])]);
    let puffer = answer(&sandbox, "identify pufferfish");
    assert_eq!([&puffer["kind"], &puffer["leaves"][0]["name"]], ["puffer", "block"]);
    assert_eq!(answer(&sandbox, "census pufferfish")["puffer_period"], 12);
}

#[test]
fn a_name_is_kept_whichever_limit_is_reached() {
    for (pattern, limit) in
        [("acorn", "--limit 100"), ("acorn", "--time-limit 0"), ("pentadecathlon", "--time-limit 0")]
    {
        let open = answer(&Sandbox::new(), &format!("identify {pattern} {limit}"));
        assert_eq!([&open["kind"], &open["name"]], ["unknown", pattern]);
    }
}

#[test]
fn what_a_pattern_becomes_is_an_identity() {
    let row = answer(&Sandbox::new(), "identify 10o!");
    assert_eq!(
        [&row["kind"], &row["becomes"]["kind"], &row["becomes"]["name"]],
        ["settles", "oscillator", "pentadecathlon"]
    );
}

#[test]
fn a_fuse_that_never_catches_its_puffer_is_reported() {
    // The pi fuse puffer of Dean Hickerson and Al Hensel, 1994.
    let rle = "\
        4bobo$4bobbo5bo$7boo4b4o$9bo5boo$7b4o7bo$6bo4bo3b4o$8bobbo7bo$8bobbo3bobb3o$10bo6b3o$4bob4o8bo$4bo3bo4bob3o$\
        7bo5boobbo$5bobo6b3o$14bo$6b3o7bo$7boo5bobo$6b3o8bo$14bobo$5bobo8bo$5bobbo5bo$8bo5b3o$6bobbo5b3o$8boo5boo$9b\
        obobboo$9boboboo$9bo$6bobboboboo$8boobobboo$6bobbo5boo$9bobobboboo$6bobbobob3obbo$oo4bobbo8bo$oo4bobbobob3ob\
        bo$6bobbobobboboo$9bo5boo$6bobbobobboo$8booboboo$6bobbo$9boboboo$6bobbobobboo$6bobbo5boo$9bobobboboo$3o3bobb\
        obob3obbo$bbo5boo8bo$3o3bobbobob3obbo$9bobobboboo$6bobbo5boo$6bobbobobboo$9boboboo$6bobbo$8booboboo$6bobbobo\
        bboo$9bo5boo$6bobbobobboboo$oo4bobbobob3obbo$oo4bobbo8bo$6bobbobob3obbo$9bobobboboo$6bobbo5boo$8boobobboo$6b\
        obboboboo$9bo$9boboboo$9bobobboo$8boo5boo$6bobbo5b3o$8bo5b3o$5bobbo5bo$5bobo8bo$14bobo$6b3o8bo$7boo5bobo$6b3\
        o7bo$14bo$5bobo6b3o$7bo5boobbo$4bo3bo4bob3o$4bob4o8bo$10bo6b3o$8bobbo3bobb3o$8bobbo7bo$6bo4bo3b4o$7b4o7bo$9b\
        o5boo$7boo4b4o$4bobbo5bo$4bobo!";
    let sandbox = Sandbox::new();
    let row = answer(sandbox.write("fuse.rle", rle), "identify fuse.rle");
    assert_eq!([&row["kind"], &row["speed"], &row["fuse"]], ["puffer", "c/2 orthogonal", "3c/10 orthogonal"]);
}

#[test]
fn emitters_that_move_apart_are_listed_after_the_fastest() {
    let sandbox = Sandbox::new();
    sandbox.life("transform gosper --move 0,-100 --add space-rake -o both.rle").success();
    let row = answer(&sandbox, "identify both.rle");
    assert_eq!([&row["kind"], &row["others"][0]["kind"]], ["rake", "gun"]);
    let text = sandbox.life("identify both.rle").success();
    assert!(text.contains("north-east\n  also        gun, period 30, fires 1 glider south-east\n"), "{text}");
}

#[test]
fn steady_growth_is_estimated_and_no_higher_limit_advised() {
    let (sandbox, args) = (Sandbox::new(), "identify acorn --rule B2/S --population-limit 30000");
    assert_eq!(answer(&sandbox, args)["growth"], "explosive");
    assert!(sandbox.life(args).success().starts_with("unknown within the limit of 30000 live cells; estimated growth"));
}

#[test]
fn a_pattern_can_be_advanced_first() {
    assert_eq!(answer(&Sandbox::new(), "census r-pentomino -n 2000")["settled_at"], 2000);
}

#[test]
fn an_overlay_is_named_and_its_boundary_cells_act() {
    let sandbox = Sandbox::new();
    sandbox.write("marked.rle", "x = 3, y = 2, rule = LifeHistory\nACE$BDB!");
    let marked = answer(&sandbox, "identify marked.rle");
    assert_eq!([&marked["name"], &marked["overlay"]], ["blinker", "History"]);
    assert_eq!(count(&answer(&sandbox, "census marked.rle"), "blinker"), 1);
    sandbox.write("walled.rle", "x = 3, y = 2, rule = LifeHistory\n2AF$2A!");
    assert_eq!(sandbox.life("census walled.rle").success(), "dies at generation 2\n");
    sandbox.write("beside.rle", "x = 4, y = 2, rule = LifeHistory\n2A.F$2A!");
    let beside = answer(&sandbox, "identify beside.rle");
    assert_eq!([&beside["name"], &beside["symmetry"], &beside["overlay"]], ["block", "D8_4", "History"]);
}

#[test]
fn a_census_of_the_present_counts_the_ash_behind_a_puffer() {
    let census = answer(&Sandbox::new(), "census blinker-puffer --now -n 400");
    assert_eq!([&census["generation"], &count(&census, "blinker")], [400, 50]);
    assert!(census["active"][0]["bounds"]["right"].as_i64().unwrap() < -150, "{census}");
}

#[test]
fn find_gives_the_place_orientation_and_phase_of_each_copy() {
    let sandbox = Sandbox::new();
    let copy = json!({ "x": 1, "y": 1, "orientation": "flip_y", "phase": 0 });
    let found = answer(&sandbox, "find 3o$2bo$bo! -n 4");
    assert_eq!(found, json!({ "count": 1, "period": 4, "matches": [copy] }));
    assert_eq!(sandbox.life("find block glider").success(), "0 copies\n");
    sandbox.life("find 3b! glider").says(1, &["no live cells"]);
}

#[test]
fn a_name_holds_under_another_rule_only_if_the_pattern_does_the_same() {
    let under_high_life = |name| answer(&Sandbox::new(), &format!("identify {name} --rule B36/S23"));
    assert_eq!(under_high_life("xs4_33")["name"], "block");
    assert_eq!(under_high_life("r-pentomino").get("name"), None);
}

#[test]
fn a_pattern_that_vanishes_dies_unless_the_background_lives() {
    let sandbox = Sandbox::new();
    for command in ["census", "identify"] {
        let says = |rule: &str| sandbox.life(&format!("{command} o! --rule {rule}")).success();
        assert!(says("B3/S23").starts_with("dies at generation 1\n"));
        assert!(says("B012345678/S012345678").starts_with("only the background is left at generation 1\n"));
    }
}

#[test]
fn the_census_meets_the_published_values() {
    let sandbox = Sandbox::new();
    for (name, settled_at, population, objects) in [
        ("r-pentomino", 1103, 116, &[("block", 8), ("glider", 6), ("beehive", 4), ("blinker", 4), ("ship", 1)][..]),
        ("acorn", 5206, 633, &[("blinker", 41), ("block", 34), ("beehive", 30), ("glider", 13)]),
        ("lidka", 29055, 1625, &[("glider", 28)]),
        ("diehard", 130, 0, &[]),
    ] {
        let census = answer(&sandbox, &format!("census {name} --time-limit 1000"));
        assert_eq!([&census["settled_at"], &census["population"]], [settled_at, population], "{name}");
        for &(object, expected) in objects {
            assert_eq!(count(&census, object), expected, "{object} from {name}");
        }
    }
}

#[test]
fn an_open_question_names_its_limit_and_the_flag_that_raises_it() {
    let sandbox = Sandbox::new();
    let expected = json!({ "settled_at": null, "population": null, "objects": [], "limit": { "generations": 1000 } });
    assert_eq!(answer(&sandbox, "census acorn --limit 1e3"), expected);
    for (flags, limit) in [
        ("--limit 1,000", "1000 generations; raise it with --limit"),
        ("--population-limit 100", "100 live cells; raise it with --population-limit"),
        ("--time-limit 0", "0 seconds; raise it with --time-limit"),
        ("--time-limit 0.000000001", "0.000000001 seconds; raise it with --time-limit"),
    ] {
        let output = sandbox.life(&format!("identify acorn {flags}")).success();
        assert_eq!(output.lines().next().unwrap(), format!("unknown within the limit of {limit}"));
    }
}

#[test]
fn the_library_is_searched_from_any_folder() {
    let sandbox = Sandbox::new();
    let guns = sandbox.life("library gun").success();
    assert!(guns.starts_with("Gosper glider gun: gun, period 30 (Bill Gosper, 1970)\n"), "{guns}");
    assert!(sandbox.life("library diehard").success().contains("discoverer unknown"));
    assert!(answer(&sandbox, "library")["patterns"].as_array().unwrap().len() >= 60);
    sandbox.life("library zzzzzz").says(1, &["no pattern in the library matches \"zzzzzz\""]);
}

const STAR_WARS_RAKE: &str = "bb$bbbob$oo$oo$bbbob$bb! --rule 345/2/4";

#[test]
fn ships_in_close_file_are_counted_one_by_one() {
    let rake = answer(&Sandbox::new(), &format!("identify {STAR_WARS_RAKE}"));
    let ships = &rake["fires"][0];
    assert_eq!((&rake["kind"], &rake["period"], &ships["count"]), (&json!("rake"), &json!(2), &json!(1)), "{rake}");
}

#[test]
fn an_object_to_find_has_the_states_of_the_patterns_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("two.rle", "x = 3, y = 7, rule = 345/2/4\nCBA$CBA4$CBA$CBA!");
    assert!(sandbox.life("find CBA$CBA! two.rle --max 1").success().starts_with("2 copies; 1 is listed"));
    assert_eq!(answer(&sandbox, "find CBA$CBA! ABC.ABC.ABC$ABC.ABC.ABC! --rule 345/2/4")["count"], 3, "in close file");
}

#[test]
fn an_object_that_lies_across_a_twisted_edge_has_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("klein.rle", "x = 10, y = 10, rule = B3/S23:K10*,10\nb2o9$7b2o!");
    assert_eq!(count(&answer(&sandbox, "census klein.rle"), "block"), 1);
    assert_eq!(answer(&sandbox, "find block klein.rle")["count"], 1);
}
