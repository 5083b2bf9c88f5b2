//! The oscillators, by period.

use super::Behavior::Oscillator;
use super::entry::{Entry, MIT_GROUP};

#[rustfmt::skip]
pub(super) const ALL: &[Entry] = &[
    Entry::new("blinker", Oscillator { period: 2 }, "A row of three that turns into a column and back.")
        .by("John Conway").of(1969).code("xp2_7").rle("3o!"),
    Entry::new("toad", Oscillator { period: 2 }, "Two offset rows of three that seem to pant.")
        .by("Simon Norton").of(1970).code("xp2_7e").rle("b3o$3o!"),
    Entry::new("beacon", Oscillator { period: 2 }, "Two blocks whose touching corners flash.")
        .by("John Conway").of(1970).code("xp2_318c").rle("2o$o$3bo$2b2o!"),
    Entry::new("clock", Oscillator { period: 2 }, "Six cells that seem to tick back and forth.")
        .by("Simon Norton").of(1970).code("xp2_2a54").rle("2bo$obo$bobo$bo!"),
    Entry::new("bipole", Oscillator { period: 2 }, "The shortest of the barber poles.")
        .by(MIT_GROUP).of(1970).code("xp2_31ago").rle("2o$obo2$2bobo$3b2o!"),
    Entry::new("spark coil", Oscillator { period: 2 }, "Two cells flicker in the gap between two halves.")
        .of(1971).code("xp2_rhewehr").rle("2o4b2o$obo2bobo$2bo2bo$obo2bobo$2o4b2o!"),
    Entry::new("tripole", Oscillator { period: 2 }, "The barber pole of length three.").code("xp2_g0k053z11"),
    Entry::new("quadpole", Oscillator { period: 2 }, "The barber pole of length four.").code("xp2_0g0k053z32"),
    Entry::new("quadpole tie ship", Oscillator { period: 2 }, "A quadpole and a ship that touch at a corner.")
        .code("xp2_31a08zy0123cko"),
    Entry::new("great on-off", Oscillator { period: 2 }, "Two cells flash as in a beacon, inside a larger casing.")
        .code("xp2_g8gid1e8z1226"),
    Entry::new("trans-beacon on table", Oscillator { period: 2 }, "A beacon that holds an unstable table in place.")
        .code("xp2_wbq23z32"),
    Entry::new("cis-beacon on table", Oscillator { period: 2 }, "The other way for a beacon to hold a table.")
        .code("xp2_318c0f9"),
    Entry::new("cis-beacon on dock", Oscillator { period: 2 }, "A beacon that holds an unstable dock in place.")
        .code("xp2_j1u062goz11"),
    Entry::new("test tube baby", Oscillator { period: 2 }, "Two cells flicker inside an open tube.")
        .code("xp2_31egge13"),
    Entry::new("pulsar", Oscillator { period: 3 }, "Large and symmetric, yet common in soups.")
        .by("John Conway").of(1970).code("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401")
        .rle("2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"),
    Entry::new("caterer", Oscillator { period: 3 }, "Serves up one loose cell in each period.")
        .by("Dean Hickerson").of(1989).code("xp3_4hh186z07").rle("2bo$o3b4o$o3bo$o$3bo$b2o!"),
    Entry::new("jam", Oscillator { period: 3 }, "A loaf with a small stir beside it.")
        .by("Achim Flammenkamp").of(1988).code("xp3_695qc8zx33").rle("3b2o$2bo2bo$o2bobo$o3bo$o$3bo$b2o!"),
    Entry::new("mold", Oscillator { period: 4 }, "Grows on a loaf, and fits in a square of six.")
        .by("Achim Flammenkamp").of(1988).code("xp4_37bkic").rle("3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"),
    Entry::new("mazing", Oscillator { period: 4 }, "Has only twelve cells at its smallest.")
        .by("Dave Buckingham").of(1973).code("xp4_ssj3744zw3").rle("3b2o$bobo$o5bo$bo3b2o2$3bobo$4bo!"),
    Entry::new("Achim's p4", Oscillator { period: 4 }, "A compact form of one that Dave Buckingham found in 1976.")
        .by("Achim Flammenkamp").of(1988).also(&["cloverleaf"]).code("xp4_8eh5e0e5he8z178a707a871"),
    Entry::new("pinwheel", Oscillator { period: 4 }, "Three cells turn inside a box that four blocks hold shut.")
        .by("Simon Norton").of(1970).code("xp4_gg0g88bbgz11078c9a7066zy033")
        .rle("6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!"),
    Entry::new("octagon 2", Oscillator { period: 5 }, "The first of its period to be found.")
        .by("Sol Goodman and Arthur Taber").of(1971).also(&["octagon II"]).code("xp5_idiidiz01w1")
        .rle("3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"),
    Entry::new("fumarole", Oscillator { period: 5 }, "Puffs out a pair of cells like a volcanic vent.")
        .by("Dean Hickerson").of(1989).code("xp5_3pmwmp3zx11").rle("3b2o$bo4bo$bo4bo$bo4bo$2bo2bo$obo2bobo$2o4b2o!"),
    Entry::new("unix", Oscillator { period: 6 }, "Two blocks gnaw at a long barge that keeps growing back.")
        .by("Dave Buckingham").of(1976).code("xp6_ccb7w66z066").rle("b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!"),
    Entry::new("burloaferimeter", Oscillator { period: 7 }, "All of its motion is shut inside a stable casing.")
        .by("Dave Buckingham").of(1972).code("xp7_0g88b5oz1255kk3033zy011")
        .rle("4b2o$5bo$4bo$3bob3o$3bobo2bo$2obo3bobo$2obo4bo$4b4o2$4b2o$4b2o!"),
    Entry::new("figure eight", Oscillator { period: 8 }, "Starts as two squares of nine cells, corner to corner.")
        .by("Simon Norton").of(1970).also(&["figure 8"]).code("xp8_gk2gb3z11").rle("3o$3o$3o$3b3o$3b3o$3b3o!"),
    Entry::new("Kok's galaxy", Oscillator { period: 8 }, "Four bars swirl about an empty center.")
        .by("Jan Kok").of(1971).also(&["galaxy"]).code("xp8_4b23021eaz57840c4d2")
        .rle("6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"),
    Entry::new("blocker", Oscillator { period: 8 }, "Throws off sparks that larger machines put to use.")
        .by("Robert Wainwright").code("xp8_g3jgz1ut").rle("6bobo$5bo$2o2bo4bo$2obo2bob2o$4b2o!"),
    Entry::new("Coe's p8", Oscillator { period: 8 }, "Has as few as 17 cells, and turns up in soups.")
        .by("Tim Coe").of(1997).code("xp8_wgovnz234z33"),
    Entry::new("tumbler", Oscillator { period: 14 }, "Turns itself upside down halfway through each period.")
        .by("George Collins").of(1970).code("xp14_j9d0d9j").rle("bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
    Entry::new("pentadecathlon", Oscillator { period: 15 }, "What a row of ten cells turns into.")
        .by("John Conway").of(1970).code("xp15_4r4z4r4").rle("2bo4bo$2ob4ob2o$2bo4bo!"),
    Entry::new("Achim's p16", Oscillator { period: 16 }, "Looks the same after a quarter turn.")
        .by("Achim Flammenkamp").of(1994).code("xp16_g8cgx7964z1110gy08kkczw1347y01")
        .rle("7b2o$7bobo$2bo4bob2o$b2o5bo$o2bo$3o2$10b3o$9bo2bo$4bo5b2o$2b2obo4bo$3bobo$4b2o!"),
    Entry::new("queen bee shuttle", Oscillator { period: 30 },
        "Goes to and fro, laying beehives that two blocks clear away.")
        .by("Bill Gosper").of(1970).code("xp30_w33z8kqrqk8zzzw33")
        .rle("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"),
    Entry::new("trans-queen bee shuttle", Oscillator { period: 30 }, "The queen bee shuttle with one block a row over.")
        .by("Bill Gosper").of(1970).code("xp30_w33z8kqrqk8zzzx33"),
    Entry::new("twin bees shuttle", Oscillator { period: 46 }, "Two B-heptominoes go to and fro between blocks.")
        .by("Bill Gosper").of(1971).code("xp46_66w33y133w66zzzx3547x7453zzy033")
        .rle("b2o$b2o2$15bo$2o13b2o8b2o$2o14b2o7b2o$11b2o2b2o4$11b2o2b2o$2o14b2o$2o13b2o$15bo2$b2o$b2o!"),
];
