//! The still lifes that random soups leave most often, the most common first.

use super::Behavior::StillLife;
use super::entry::{Entry, MIT_GROUP};

const CONWAYS_GROUP: &str = "John Conway's group";

#[rustfmt::skip]
pub(super) const ALL: &[Entry] = &[
    Entry::new("block", StillLife, "A square of four cells; soups leave more of these than of anything else.")
        .by("John Conway").of(1969).code("xs4_33"),
    Entry::new("beehive", StillLife, "A ring of six cells, which often forms four at a time.")
        .by(CONWAYS_GROUP).of(1970).code("xs6_696"),
    Entry::new("loaf", StillLife, "Seven cells around a three-cell hollow.")
        .by(CONWAYS_GROUP).of(1970).code("xs7_2596"),
    Entry::new("boat", StillLife, "No other still life has five cells.").by(CONWAYS_GROUP).of(1970).code("xs5_253"),
    Entry::new("ship", StillLife, "A boat with both ends squared off.").by(CONWAYS_GROUP).of(1970).code("xs6_356"),
    Entry::new("tub", StillLife, "Four cells around an empty center.").by(CONWAYS_GROUP).of(1970).code("xs4_252"),
    Entry::new("pond", StillLife, "A ring of eight cells that two gliders can build.")
        .by(CONWAYS_GROUP).of(1970).code("xs8_6996"),
    Entry::new("long boat", StillLife, "A boat stretched by one step along its diagonal.")
        .by(CONWAYS_GROUP).of(1970).code("xs7_25ac"),
    Entry::new("ship-tie", StillLife, "Two ships that touch at their corners.")
        .also(&["half fleet"]).code("xs12_g8o653z11"),
    Entry::new("barge", StillLife, "A tub stretched by one step along its diagonal.")
        .by(CONWAYS_GROUP).of(1970).code("xs6_25a4"),
    Entry::new("half-bakery", StillLife, "Two loaves, back to back.").also(&["bi-loaf"]).code("xs14_g88m952z121"),
    Entry::new("mango", StillLife, "A slanted ring of eight cells; the acorn leaves one.").of(1971).code("xs8_69ic"),
    Entry::new("eater 1", StillLife, "Swallows a glider and mends itself.")
        .by("Bill Gosper").of(1971).also(&["eater", "fishhook"]).code("xs7_178c"),
    Entry::new("long barge", StillLife, "A tub stretched by two steps along its diagonal.")
        .by(CONWAYS_GROUP).of(1970).code("xs8_25ak8"),
    Entry::new("aircraft carrier", StillLife,
        "Two corners of three cells, each keeping the other from becoming a block.")
        .by("John Conway").of(1970).also(&["carrier"]).code("xs6_39c"),
    Entry::new("paperclip", StillLife, "Fourteen cells that look the same upside down.").code("xs14_69bqic"),
    Entry::new("long ship", StillLife, "A ship stretched by one step along its diagonal.")
        .by(CONWAYS_GROUP).of(1970).code("xs8_35ac"),
    Entry::new("integral sign", StillLife, "Nine cells in the shape of the symbol from calculus.")
        .of(1971).also(&["integral"]).code("xs9_31ego"),
    Entry::new("shillelagh", StillLife, "Eight cells, named for an Irish cudgel.")
        .by("Charles Corderman and Hugh Thompson").of(1971).code("xs8_3pm"),
    Entry::new("boat-tie", StillLife, "Two boats that touch at their bows.").of(1972).code("xs10_g8o652z01"),
    Entry::new("snake", StillLife, "Six cells in only two rows.").by(CONWAYS_GROUP).of(1970).code("xs6_bd"),
    Entry::new("big S", StillLife, "Fourteen cells that wind like the letter.")
        .by(MIT_GROUP).of(1971).code("xs14_g88b96z123"),
    Entry::new("bi-pond", StillLife, "Two ponds, corner to corner.").code("xs16_g88m996z1221"),
    Entry::new("trans-boat with tail", StillLife, "A boat with a hook of four cells attached.")
        .of(1971).code("xs9_178ko"),
    Entry::new("boat tie ship", StillLife, "A boat and a ship that touch at a corner.").code("xs11_g8o652z11"),
    Entry::new("hat", StillLife, "Nine cells with a peak and a brim.").of(1971).code("xs9_4aar"),
    Entry::new("very long ship", StillLife, "A ship stretched by two steps along its diagonal.").code("xs10_35ako"),
    Entry::new("very long boat", StillLife, "A boat stretched by two steps along its diagonal.").code("xs9_25ako"),
    Entry::new("tub with tail", StillLife, "With a block beside it, it eats gliders.")
        .by("Charles Corderman and Hugh Thompson").of(1971).code("xs8_178k8"),
    Entry::new("mirrored table", StillLife, "Two tables, neither of them stable alone.")
        .also(&["table on table"]).code("xs12_raar"),
    Entry::new("dead spark coil", StillLife, "A spark coil with nothing flickering in the gap.").code("xs18_rhe0ehr"),
    Entry::new("canoe", StillLife, "A diagonal of cells with a hook at each end.").of(1971).code("xs8_312ko"),
    Entry::new("beehive on dock", StillLife, "A beehive that holds an unstable dock in place.").code("xs16_j1u0696z11"),
    Entry::new("cis-mirrored bun", StillLife, "Two buns that hold each other in place.").code("xs14_6970796"),
    Entry::new("moose antlers", StillLife, "Two eaters that share the tip of a tail.").code("xs15_354cgc453"),
    Entry::new("block on table", StillLife, "A block that holds an unstable table in place.").code("xs10_32qr"),
    Entry::new("block on dock", StillLife, "A block that holds an unstable dock in place.").code("xs14_j1u066z11"),
    Entry::new("scorpion", StillLife, "Sixteen cells with two claws and a tail.").code("xs16_69egmiczx1"),
    Entry::new("beehive with tail", StillLife, "A beehive with a hook of four cells attached.").code("xs10_178kk8"),
    Entry::new("twin hat", StillLife, "Two hats that share a cell of their brims.").code("xs17_2ege1ege2"),
    Entry::new("loop", StillLife, "Ten cells that nearly close a ring.").code("xs10_69ar"),
    Entry::new("long snake", StillLife, "A snake stretched by one step along its diagonal.").code("xs7_3lo"),
    Entry::new("fourteener", StillLife, "Named for its fourteen cells.").code("xs14_69bo8a6"),
    Entry::new("cis-mirrored bookend", StillLife, "Two bookends that hold each other in place.").code("xs14_39e0e93"),
    Entry::new("cis-boat with tail", StillLife, "The rarer way to put a tail on a boat.").code("xs9_178kc"),
    Entry::new("cis-rotated bookend", StillLife, "Two bookends, half a turn apart.").code("xs14_6is079c"),
    Entry::new("elevener", StillLife, "Named for its eleven cells.").code("xs11_g0s453z11"),
    Entry::new("mirrored dock", StillLife, "Two docks, neither of them stable alone.").code("xs20_3lkkl3z32w23"),
    Entry::new("block on cap", StillLife, "A block that holds an unstable cap in place.").code("xs12_330f96"),
    common("trans-loaf with tail", "xs11_ggm952z1"),
    common("cis-shillelagh", "xs10_358gkc"),
    common("trans-mirrored bun", "xs14_69e0eic"),
    common("trans-block on long bookend", "xs12_330fho"),
    common("tub with nine", "xs10_g0s252z11"),
    common("broken snake", "xs10_0drz32"),
    common("trans-bookend and bun", "xs14_39e0eic"),
    common("eater head siamese eater tail", "xs12_178c453"),
    common("block on cover", "xs12_178br"),
    common("cis-boat on dock", "xs15_j1u06a4z11"),
    common("cis-block on long bookend", "xs12_3hu066"),
    common("very long snake", "xs8_31248c"),
    common("boat with long tail", "xs10_3215ac"),
    common("long shillelagh", "xs9_312453"),
    common("beehive at loaf", "xs13_g88m96z121"),
    common("trans-bun and wing", "xs15_259e0eic"),
    common("long integral", "xs10_3542ac"),
    common("tub with long tail", "xs9_25a84c"),
    common("cis-bookend and bun", "xs14_39e0e96"),
    common("hook with tail", "xs8_32qk"),
    common("loaf siamese loaf", "xs11_69lic"),
    common("long canoe", "xs9_g0g853z11"),
    common("eleven loop", "xs11_178jd"),
    common("cis-loaf on table", "xs13_4a960ui"),
    common("cis-loaf with tail", "xs11_178kic"),
    common("symmetric scorpion", "xs16_69bob96"),
    common("claw with tail", "xs10_1784ko"),
    common("bee hat", "xs15_3lkm96z01"),
    common("cis-mirrored dove", "xs18_69is0si96"),
    common("trans-rotated bun", "xs14_g8o0e96z121"),
    common("cis-mirrored wing", "xs16_259e0e952"),
    common("trans-snake on bun", "xs13_69e0mq"),
    common("boat tie eater tail", "xs12_256o8a6"),
    common("snorkel loop", "xs12_2egm93"),
    common("beehive on table", "xs12_6960ui"),
    common("cis-boat on table", "xs11_2530f9"),
    common("trans-barge with tail", "xs10_ggka52z1"),
    common("trans-boat on dock", "xs15_3lk453z121"),
    common("beehive on cap", "xs14_6960uic"),
    common("beehive at beehive", "xs12_o4q552z01"),
    common("long boat tie ship", "xs13_0g8o653z121"),
    common("cis-boat on cap", "xs13_2530f96"),
    common("beehive with hooked tail", "xs12_2egm96"),
    common("trans-boat with nine", "xs11_g0s253z11"),
    common("15-bent-paperclip", "xs15_4a9raic"),
    common("beehive with nine", "xs12_0ggm96z32"),
    common("very long barge", "xs10_g8ka52z01"),
    common("trans-long boat with tail", "xs11_ggka53z1"),
    common("cis-bun and wing", "xs15_259e0e96"),
    common("hungry hat", "xs11_2ege13"),
    common("trans-boat on table", "xs11_2560ui"),
];

const fn common(name: &'static str, apgcode: &'static str) -> Entry {
    Entry::new(name, StillLife, "Among the hundred still lifes that soups leave most often.").code(apgcode)
}
