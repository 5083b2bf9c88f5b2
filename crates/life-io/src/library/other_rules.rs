//! A few patterns in the best-known rules beyond Conway's.

use super::Behavior::{Oscillator, Spaceship};
use super::Entry;

#[rustfmt::skip]
pub(super) const ALL: &[Entry] = &[
    Entry::new("HighLife bomber", Spaceship { period: 48, speed: "c/6 diagonal" },
        "A replicator that pulls a blinker along, and is common in the soups of Nathan Thompson's rule.")
        .under("HighLife").code("xq48_07z8ca7zy1e531"),
    Entry::new("WireWorld clock", Oscillator { period: 10 },
        "In Brian Silverman's WireWorld, an electron circles a loop and sends pulses through a diode.")
        .under("WireWorld").also(&["WireWorld"])
        .code("xp10_e1uz0tz6r6z0d_m1uz0rz6r6z0b").rle(".BA2C6.BA$C4.6CB.6C$.4C6.BA!"),
    Entry::new("Brian's Brain oscillator", Oscillator { period: 3 },
        "Stays in place under Brian Silverman's rule, in which nearly everything flies.")
        .under("Brian's Brain").code("xp3_066_2814").rle(".BA$A2.B$B2.A$.AB!"),
    Entry::new("Brian's Brain butterfly", Spaceship { period: 4, speed: "c/4 diagonal" },
        "Slow and diagonal, under Brian Silverman's rule of ships at the speed of light.")
        .under("Brian's Brain").code("xq4_20a_144").rle("BA$2.B$.ABA!"),
    Entry::new("Star Wars photon", Spaceship { period: 1, speed: "c orthogonal" },
        "The smallest ship in Mirek Wojtowicz's rule, with two rows of dying cells behind it.")
        .under("Star Wars").code("xq1_11_66_22").rle("CBA$CBA!"),
    Entry::new("Star Wars oscillator", Oscillator { period: 5 },
        "A block that throws off sparks, in Mirek Wojtowicz's rule.")
        .under("Star Wars").code("xp5_2e74_9w9").rle("2.B$B2A$.2AB$.B!"),
    Entry::new("Bosco", Oscillator { period: 166 },
        "Runs back and forth, and gave its name to the best-known rule of Larger than Life.")
        .by("Kellie Evans").under("Bosco").code("xp166_gsuvvvuuoz7ffvggpc7")
        .rle("6bo$4b5o$2b5ob2o$b5o3b2o$b4o5bo$4o5b3o$b4o3b3o$b5ob4o$2b8o$3b7o$4b5o!"),
];
