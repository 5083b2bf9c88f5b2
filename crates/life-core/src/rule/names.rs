//! The well-known rules that go by a name.

/// The one built-in rule table. It has no other spelling.
pub(super) const WIREWORLD: &str = "WireWorld";

const NAMES: [(&str, &str); 34] = [
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Conway++", "B3/S234c"),
    ("Conway--", "B3/S2-ei3"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Coral", "B3/S45678"),
    ("Day and Night", "B3678/S34678"),
    ("Day & Night", "B3678/S34678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("Gnarl", "B1/S1"),
    ("HighLife", "B36/S23"),
    ("Just Friends", "B2-a/S12"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Seeds", "B2/S"),
    ("tlife", "B3/S2-i34q"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    (WIREWORLD, WIREWORLD),
];

/// The spelling of the rule called `name`, whatever its case and however its words are joined.
pub(super) fn spelling(name: &str) -> Option<&'static str> {
    let name = key(name);
    NAMES.iter().find(|(known, _)| key(known) == name).map(|&(_, spelling)| spelling)
}

/// Whether `name` is one of the rules after von Neumann's that are built into Golly.
pub(super) fn is_von_neumanns(name: &str) -> bool {
    ["jvn29", "nobili32", "hutton32", "jvn32", "modjvn32"].contains(&key(name).as_str())
}

/// The name that `misspelled` is a slip of the hand away from.
pub(super) fn nearest(misspelled: &str) -> Option<&'static str> {
    let misspelled = key(misspelled);
    NAMES
        .iter()
        .filter(|(name, _)| name.len().abs_diff(misspelled.len()) <= name.len())
        .map(|&(name, _)| (strsim::osa_distance(&key(name), &misspelled), name))
        .filter(|&(distance, name)| distance <= name.len() / 4)
        .min()
        .map(|(_, name)| name)
}

/// A single mark between two words only joins them. Any other is part of the name: `Conway--` is not `Conway`.
fn key(name: &str) -> String {
    let name = name.to_lowercase().replace(' ', "");
    let words: Vec<_> = name.split(['-', '_', '\'', '’', '&']).collect();
    if words.contains(&"") { name } else { words.concat() }
}
