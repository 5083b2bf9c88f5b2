//! `life render`.

use std::fs;

use crate::support::Sandbox;

#[test]
fn a_png_has_the_size_that_scale_region_and_margin_give() {
    let sandbox = Sandbox::new();
    let said = sandbox.life("render acorn -n 100 -o a.PNG --scale 3 --region -10,9,-5,4 --margin 1").success();
    assert_eq!(said, "a.PNG: generation 100, 66x36 pixels at scale 3\n");
    let file = fs::read(sandbox.path("a.PNG")).unwrap();
    assert_eq!((&file[1..4], &file[16..24]), (&b"PNG"[..], &[0, 0, 0, 66, 0, 0, 0, 36][..]));
}

#[test]
fn the_square_is_drawn_unless_a_region_is_given_or_a_soup_can_leave_it() {
    let sandbox = Sandbox::new();
    let size = |args: &str| sandbox.life(&format!("render {args} -o a.png --scale 1")).success();
    assert!(size("acorn -n 500 -s 20").contains(" 20x20 "));
    assert!(size("glider --wrap").contains(" 10x10 "));
    assert!(size("--random --seed 1 -s 30 --wrap -n 500").contains(" 30x30 "));
    assert!(size("acorn -s 20 --region 0,4,0,2").contains(" 5x3 "));
    assert!(size("--random --seed 1 -s 30 --rule Seeds -n 1 --margin 0").contains(" 32x32 "));
}

#[test]
fn a_very_small_scale_is_reported_as_a_power() {
    let said = Sandbox::new().life("render -o a.png --scale 1/2^300").success();
    assert_eq!(said, "a.png: generation 0, 2x2 pixels at scale 1/2^300\n");
}

#[test]
fn the_themes_differ() {
    let sandbox = Sandbox::new();
    let [dark, light] = ["dark", "light"].map(|theme| {
        sandbox.life(&format!("render -o {theme}.png --theme {theme}")).success();
        fs::read(sandbox.path(&format!("{theme}.png"))).unwrap()
    });
    assert_ne!(dark, light);
}

#[test]
fn a_gif_loops_over_one_period_unless_there_is_none_or_frames_are_given() {
    let sandbox = Sandbox::new();
    for (args, frames) in [
        ("pulsar", "3 frames in a seamless loop,"),
        ("copperhead --step 2", "5 frames in a seamless loop,"),
        ("glider --wrap", "4 frames in a seamless loop,"),
        ("pulsar --frames 7", "7 frames,"),
        ("diehard", "120 frames,"),
    ] {
        let said = sandbox.life(&format!("render {args} -o a.gif --scale 2")).success();
        assert!(said.starts_with(&format!("a.gif: {frames}")), "{args}: {said}");
        assert!(fs::read(sandbox.path("a.gif")).unwrap().starts_with(b"GIF89a"));
    }
}

#[test]
fn a_request_that_cannot_be_met_says_why_and_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", "old");
    sandbox.life("render -o a.jpg").says(2, &["a.jpg", ".png, .svg or .gif"]);
    sandbox.life("render -o a.png --frames 3").says(2, &["need a .gif"]);
    sandbox.life("render -o a.png --scale 1/3").says(2, &["power of two"]);
    sandbox.life("render glider -o a.png --scale 9000").says(1, &["65,535 pixels"]);
    sandbox.life("render -o nowhere/a.png").says(1, &["the folder nowhere does not exist"]);
    assert_eq!(sandbox.read("a.png"), "old");
}

#[test]
fn a_guns_gif_is_one_period_once_its_ships_have_crossed_the_view() {
    let sandbox = Sandbox::new();
    let said = sandbox.life("render gosper -o gun.gif --scale 1 --region -30,30,-30,10").success();
    let (_, rest) = said.split_once("30 frames in a seamless loop from generation ").unwrap();
    let generation: u32 = rest.split(',').next().unwrap().parse().unwrap();
    let picture = |generation: u32| {
        sandbox.life(&format!("render gosper -n {generation} -o a.svg --region -30,30,-30,10")).success();
        sandbox.read("a.svg")
    };
    assert_eq!(picture(generation), picture(generation + 3000));
    assert_ne!(picture(generation), picture(generation - 30));
}

#[test]
fn an_svg_has_the_rules_colors_and_the_generation() {
    let sandbox = Sandbox::new();
    sandbox.life("render brians-brain-oscillator -n 3 --label -o a.svg").success();
    let svg = sandbox.read("a.svg");
    assert!(["#ff0000", "#ffff00", ">generation 3<"].iter().all(|part| svg.contains(part)), "{svg}");
}

#[test]
fn a_plot_follows_the_live_cells() {
    let sandbox = Sandbox::new();
    for rule in ["Life", "LifeHistory"] {
        let said = sandbox.life(&format!("plot diehard -n 130 --rule {rule} -o a.svg")).success();
        assert_eq!(said, "a.svg: 131 samples of generations 0 to 130, population 0 to 40\n");
    }
    assert!(sandbox.read("a.svg").contains(">diehard, B3/S23<"));
    sandbox.life("plot gosper -n 1e18 --log -o a.svg").success();
    assert!(sandbox.read("a.svg").contains(">1e15<"));
    sandbox.life("plot -o a.gif").says(2, &[".png or .svg"]);
}

#[test]
fn a_plot_counts_every_generation_or_says_that_it_samples_and_misses_no_phase() {
    let sandbox = Sandbox::new();
    let said = sandbox.life("plot beacon -n 4094 -o a.svg").success();
    assert_eq!(said, "a.svg: 4095 samples of generations 0 to 4094, population 6 to 8\n");
    assert!(sandbox.read("a.svg").contains(">population<"));
    let said = sandbox.life("plot beacon -n 2^40 -o a.svg").success();
    assert!(said.ends_with("to 1099511627776, population 6 to 8 in those sampled\n"), "{said}");
    assert!(sandbox.read("a.svg").contains(">population (sampled)<"));
}

#[test]
fn a_name_cannot_break_an_svg_or_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "#N <a&b>\u{ffff}\n3o!").life("plot a.rle -n 1 -o a.svg").success();
    assert!(sandbox.read("a.svg").contains(">&lt;a&amp;b&gt;\u{fffd}, B3/S23<"));
    assert!(!sandbox.life("plot -o a.svg --theme \u{202e}").stderr.contains('\u{202e}'));
    for command in ["plot", "render"] {
        assert!(sandbox.life(&format!("{command} a.rle -o \u{202e}b.png")).success().starts_with("\u{fffd}b.png: "));
    }
}
