//! The patterns that grow forever: guns, puffers and rakes.

use super::Behavior::{Gun, Puffer, Rake};
use super::Entry;

#[rustfmt::skip]
pub(super) const ALL: &[Entry] = &[
    Entry::new("Gosper glider gun", Gun { period: 30 }, "Showed that a finite pattern can grow without end.")
        .by("Bill Gosper").of(1970).also(&["Gosper gun", "Gosper", "glider gun"])
        .counted_as("yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03")
        .rle("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"),
    Entry::new("Simkin glider gun", Gun { period: 120 }, "A Herschel circles among blocks, shedding gliders.")
        .by("Michael Simkin").of(2015).also(&["Simkin gun", "Simkin"])
        .counted_as("yl120_1_5_a8951180f5834d06046b5b3407a1c16a")
        .rle("2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"),
    Entry::new("new gun", Gun { period: 46 }, "Two twin bees shuttles strike gliders off each other.")
        .by("Bill Gosper").of(1971).also(&["new gun 1"])
        .counted_as("yl46_1_5_84f2c43017f3d669c3d66228977aad02")
        .rle("25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b\
            2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!"),
    Entry::new("B-52 bomber", Gun { period: 104 }, "Fires from each of its two barrels in turn.")
        .by("Noam Elkies and David Bell").of(1996).also(&["B-52"])
        .counted_as("yl52_1_5_83523285959ccf7e89d27ff9b6afd8d2")
        .rle("b2o$b2o17bo$19bobo12bobo$20bo12bo$2o7b2o23bo2bo$2obo5b2o23bobobo$3bo23bo7bo2bo$3bo23b2o7b2o$o2bo17b\
            2o5bo$b2o18bo$21b3o$36b2o$36b2o$b2o$o2bo$obobo16bobo4b2o5b2o$bo2bo17b2o4b2o5b2obo$5bo12bo3bo15bo$2bo\
            bo12bobo18bo$18bo16bo2bo$36b2o!"),
    Entry::new("puffer 1", Puffer { period: 128, speed: "c/2 orthogonal" },
        "The first pattern found to move and leave a trail.")
        .by("Bill Gosper").of(1971)
        .counted_as("yl128_1_26_ca608988cdf47a55a0ca90e80c540752")
        .rle("b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$2bo3b2o11b\
            2o3bo!"),
    Entry::new("puffer train", Puffer { period: 140, speed: "c/2 orthogonal" },
        "Its smoke churns for thousands of generations before it repeats.")
        .by("Bill Gosper").also(&["puffer 2"])
        .counted_as("yl70_1_220_bcda2d6374b4e65cf6929b5954a30a44")
        .rle("b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!"),
    Entry::new("blinker puffer 1", Puffer { period: 8, speed: "c/2 orthogonal" }, "Lays a neat row of blinkers.")
        .by("Robert Wainwright").of(1984).also(&["blinker puffer"])
        .counted_as("yl8_1_3_5b4e3057e73f3d3fc97a9d7a9030acc2")
        .rle("3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"),
    Entry::new("space rake", Rake { period: 20, speed: "c/2 orthogonal" }, "A puffer whose whole trail is gliders.")
        .counted_as("yl20_1_5_27adc8ec75c3641b29686def8d9ee345")
        .rle("11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o\
            4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"),
    Entry::new("pufferfish", Puffer { period: 12, speed: "c/2 orthogonal" },
        "Came out of a symmetric soup, and lays blocks in pairs.")
        .by("Richard Schank").of(2014)
        .counted_as("yl12_1_8_c7310da81295b6611e6e4e34a80a5523")
        .rle("3bo7bo$2b3o5b3o$b2o2bo3bo2b2o$3b3o3b3o2$4bo5bo$2bo2bo3bo2bo$o5bobo5bo$2o4bobo4b2o$6bobo$3bobo3bobo$\
            4bo5bo!"),
    Entry::new("block-laying switch engine", Puffer { period: 288, speed: "c/12 diagonal" },
        "Zigzags of blocks, here from Paul Callahan's seed of ten cells.")
        .by("Charles Corderman").of(1971)
        .counted_as("yl144_1_16_afb5f3db909e60548f086e22ee3353ac")
        .rle("6bo$4bob2o$4bobo$4bo$2bo$obo!"),
    Entry::new("glider-producing switch engine", Puffer { period: 384, speed: "c/12 diagonal" },
        "Sends gliders on ahead, here from Doug Petrie's seed.")
        .by("Charles Corderman").of(1971).also(&["time bomb"])
        .counted_as("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326")
        .rle("bo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!"),
    Entry::new("Noah's ark", Puffer { period: 1344, speed: "c/12 diagonal" },
        "Two switch engines leave a menagerie behind them.")
        .by("Charles Corderman").of(1971)
        .counted_as("yl1344_2_1118_c2aaaf958f8f412c06554ab3e40b8749")
        .rle("10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!"),
];
