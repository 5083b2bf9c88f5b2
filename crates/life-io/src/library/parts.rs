//! The still lifes that circuits are built from: a reflector, eaters and Herschel conduits.
//!
//! Each description ends with its input: another pattern of the library, unturned, and how far to move it.

use super::Behavior::StillLife;
use super::Entry;

const BUCKINGHAM: &str = "Dave Buckingham";

#[rustfmt::skip]
pub(super) const ALL: &[Entry] = &[
    Entry::new("Snark", StillLife,
        "Reflects a glider from south-east to north-east, as often as every 43 generations. \
         Input: glider moved by -11,16.")
        .by("Mike Playle").of(2013).code("xs49_wc9b88gy9o8zg88mlldxooy3321z11074zy5c453")
        .rle("15bo$13b3o$12bo$12b2o7$2b2o$bobo5b2o$bo7b2o$2o2$14bo$10b2obobo$9bobobobo$6bo2bobobobob2o$\
              6b4ob2o2bo2bo$10bo4b2o$8bobo$8b2o!"),
    Entry::new("eater 2", StillLife,
        "From the 1970s; eats gliders on four lanes side by side. Input: glider moved by -8,8.")
        .by(BUCKINGHAM).code("xs19_4aar0rbzx121").rle("2obo$2ob3o$6bo$2ob3o$bobo$bobo$2bo!"),
    Entry::new("eater 3", StillLife,
        "Its loaf turns over as it bites, and is turned back. Input: glider moved by -10,10.")
        .by(BUCKINGHAM).code("xs31_6952gg2u08k8z064k5421zw121")
        .rle("b2o$o2bo2b2o$obo4bo2bo$bo5bobobo$4b2obo2bo$4bo2bo$bo4bo$b5o2$3bo$2bobo$3bo!"),
    Entry::new("eater 4", StillLife,
        "A catalyst that grows back after it is bitten, but eats no glider. Input: R-pentomino moved by -8,-10.")
        .by(BUCKINGHAM).of(1971).code("xs40_y2g8o6pb8oz0ggcaa9o74z320f9")
        .rle("2b2o$2bobo$4bo$4ob2o$o2bobobo$5bobo$5bo2b2o$4b2o4bo$6b5o$6bo4b2o$9b2o2bo$10bob2o$10bo$9b2o!"),
    Entry::new("eater 5", StillLife,
        "A tub with tail and a block, which eat gliders from two directions. Input: glider moved by -6,9.")
        .also(&["tub-with-tail eater", "TWIT"]).code("xs12_08ka23zcc").rle("7b2o$3bo3b2o$2bobo$bobo$bo$2o!"),
    Entry::new("sidesnagger", StillLife,
        "An eater of common objects, which reaches a lane from its side. Input: glider moved by -4,11.")
        .by("Chris Cain").of(2015).code("xs20_ck8x33zy02596x33")
        .rle("6bo$5bobo$4bo2bo3b2o$5b2o4b2o$bo$obo$2o$6b2o$6b2o!"),
    Entry::new("R64", StillLife,
        "A conduit that turns a Herschel right in 64 generations. Input: Herschel moved by -9,-1.")
        .by(BUCKINGHAM).of(1995).code("xs43_rahmkkozca104a6zyk33zyf33wcczyd66")
        .rle("10b2o$10b2o5b2o$17b2o3$15b2o$15b2o$21b2o$21b2o11$3b2ob2o$2bobobobo$2bobo2bo$b2obo$o3b2o$bobo2bobo$\
              2ob2o2b2o!"),
    Entry::new("Fx77", StillLife,
        "A conduit that passes a Herschel on, flipped, in 77 generations. Input: Herschel moved by -8,0.")
        .by(BUCKINGHAM).of(1996).code("xs18_178czzzx33ya6a8o")
        .rle("o$3o$3bo$2b2o11b2o$15b2o15$16b2o$16bobo$18bo$18b2o!"),
    Entry::new("L112", StillLife,
        "A conduit that turns a Herschel left in 112 generations. Input: Herschel moved by -9,-4.")
        .by(BUCKINGHAM).of(1996).code("xs35_w178cwoozzz8e13y8ggw62sgzy5ccy11023")
        .rle("13b2o$13b2o$4b2o$4bo2bo$2o4b2o$bo20b2o$bobo18bo$2b2o16bobo$20b2o11$14b2o$14b2o2b2o$18bobo$20bo$20b2o!"),
    Entry::new("F117", StillLife,
        "A conduit that passes a Herschel on, unturned, in 117 generations. Input: Herschel moved by -10,-6.")
        .by(BUCKINGHAM).of(1996).code("xs31_y132aczzw178czye62sgzc84czy533")
        .rle("22b2o$23bo$10bo11bo$10b3o9b2o$13bo$2o10b2o$bo$bobo$2b2o$25b2o$25b2o8$16b2o$16bo$17b3o$19bo!"),
    Entry::new("L156", StillLife,
        "A conduit that turns a Herschel left in 156 generations. Input: Herschel moved by -12,-9.")
        .by(BUCKINGHAM).of(1996).code("xs49_y164koy0252y3ggozyi32z33yjc871zxkcy1gs26zx11zy88e13")
        .rle("17b2o$17b2o2$8b2obo$8bob2o$26b2o$26bo$24bobo$24b2o2$9bo$9b3o$o11bo$3o8b2o14bo$3bo22bobo$2b2o23bo7$\
              22b2o$22bobo$24bo$15b2o7b2o$15bo$16b3o$18bo!"),
    Entry::new("R190", StillLife,
        "A conduit that turns a Herschel right in 190 generations. Input: Herschel moved by -18,-5.")
        .by(BUCKINGHAM).of(1996).code("xs62_wg8p78czg6r0rqyeoge2z11yio8gzym32aczzy58oy333zy3311y1ckzyb11")
        .rle("9b2o$6b2o2bo$4b3ob2o$3bo$o2b4ob2o$3o3bob2o$3bo$2b2o26b2o$30bo$28bobo$28b2o5$32b2obo$32bob2o2$25b2o$\
              25b2o5$8b2o3b2o$9bo3bo$6b3o5b3o$6bo9bo$16bobo$17b2o!"),
];

#[cfg(test)]
mod tests {
    use life_core::Orientation::{self, FlipY, Identity, Rotate90, Rotate270};
    use life_core::{Control, Pattern, Resources, Snapshot, Universe};

    use crate::library::by_name;

    fn placed(name: &str, orientation: Orientation, (dx, dy): (i32, i32)) -> Pattern {
        let turned = by_name(name).unwrap().pattern().oriented(orientation, u64::MAX).unwrap();
        turned.translated(&dx.into(), &dy.into(), u64::MAX).unwrap()
    }

    /// Where the description says that it goes.
    fn input_of(name: &str) -> Pattern {
        let (_, input) = by_name(name).unwrap().description.split_once("Input: ").unwrap();
        let (input, offset) = input.trim_end_matches('.').split_once(" moved by ").unwrap();
        let (dx, dy) = offset.split_once(',').unwrap();
        placed(input, Identity, (dx.parse().unwrap(), dy.parse().unwrap()))
    }

    /// What there is beside the part after these generations, if the part is whole then.
    fn output(name: &str, input: &Pattern, generations: u32) -> Option<Pattern> {
        let part = by_name(name).unwrap().pattern();
        let mut universe = Universe::new(part.union(input, u64::MAX).unwrap().into(), &Resources::default());
        universe.advance(&generations.into(), &Control::default()).unwrap();
        let is_whole = part.difference(&universe.pattern(), u64::MAX).unwrap().is_empty();
        is_whole.then(|| universe.pattern().difference(&part, u64::MAX).unwrap())
    }

    #[test]
    fn the_snark_reflects_gliders_that_are_43_generations_apart_and_no_fewer() {
        let first = input_of("Snark");
        assert_eq!(output("Snark", &first, 100), Some(placed("glider", FlipY, (13, 9))));
        let reflects_both = |gap: u32| {
            let second = Snapshot::from(first.clone()).rewound(&gap.into(), &Resources::default(), &Control::default());
            let both = first.union(&second.unwrap().pattern, u64::MAX).unwrap();
            output("Snark", &both, 200).is_some_and(|gliders| gliders.population() == 10.into())
        };
        assert_eq!([42, 43, 44].map(reflects_both), [false, true, true]);
    }

    #[test]
    fn an_eater_leaves_nothing_of_its_glider() {
        for (name, generations) in [("eater 2", 16), ("eater 3", 19), ("eater 5", 24), ("sidesnagger", 39)] {
            let is_eaten = |generations| output(name, &input_of(name), generations) == Some(Pattern::default());
            assert_eq!([generations - 1, generations].map(is_eaten), [false, true], "{name}");
        }
    }

    #[test]
    fn eater_4_grows_back() {
        let is_whole = |generations| output("eater 4", &input_of("eater 4"), generations).is_some();
        assert_eq!([50, 51, 57, 58, 1000].map(is_whole), [true, false, false, true, true]);
    }

    #[test]
    fn a_conduit_delivers_its_herschel_when_its_name_says() {
        for (name, generations, orientation, place) in [
            ("R64", 64, Rotate270, (3, -11)),
            ("Fx77", 77, FlipY, (17, 6)),
            ("L112", 112, Rotate90, (2, 28)),
            ("F117", 117, Identity, (30, 0)),
            ("L156", 156, Rotate90, (4, 31)),
            ("R190", 190, Rotate270, (7, -22)),
        ] {
            let herschel = placed("Herschel", orientation, place);
            let around = herschel.bounds().unwrap();
            assert_eq!(output(name, &input_of(name), generations).unwrap().clipped(&around), herschel, "{name}");
        }
    }
}
