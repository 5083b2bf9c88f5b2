//! Seeded properties: every format round-trips, and no damage to a file makes a reader panic.

use life_core::{Camera, Cell, Document, Int, Pattern};
use life_io::{Expect, FileType, Format};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proptest::{option, sample};

use crate::support::*;

const FORMATS: [Format; 6] =
    [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::State, Format::Grid];

/// Runs of any length up to `reach`, about the origin.
fn patterns(reach: i64) -> impl Strategy<Value = Pattern> {
    let length = prop_oneof![8 => 1..4i64, 1 => 1..=reach];
    vec((-reach..0, length, -12..12i64), 0..60).prop_map(|runs| {
        runs.into_iter().flat_map(|(x, length, y)| (x..x + length).map(move |x| Cell::new(x, y))).collect()
    })
}

fn documents() -> impl Strategy<Value = Document> {
    let big = || (any::<i32>(), 0..100u32).prop_map(|(value, shift)| Int::from(value) << shift);
    let note = || "[a-z0-9!#$,é][ -~]{0,20}[!-~]";
    let rules = sample::select(vec!["B3/S23", "B2-a/S12", "B03/S23", "B2/S34H", "B3/S23:T700,0", "B3/S23:K701*,50"]);
    let camera = option::of((big(), big(), any::<i32>()).prop_map(|(x, y, zoom)| Camera { x, y, zoom }));
    let notes = (option::of(note()), option::of(note()), vec(note(), 0..3));
    (patterns(300), rules, big(), camera, notes).prop_map(|(pattern, rule, generation, camera, notes)| {
        let mut document = Document::from(pattern);
        (document.snapshot.rule, document.snapshot.generation, document.camera) =
            (rule.parse().unwrap(), generation.abs(), camera);
        (document.about.name, document.about.author, document.about.comments) = notes;
        document
    })
}

/// What is left of a document in a format.
fn held_by(format: Format, mut document: Document) -> Document {
    if !matches!(format, Format::State | Format::Macrocell) {
        document.camera = None;
    }
    if format == Format::Plaintext {
        let (left, top) =
            document.snapshot.pattern.bounds().map(|bounds| (bounds.left, bounds.top)).unwrap_or_default();
        document.snapshot.pattern = document.snapshot.pattern.translated(&-left, &-top, u64::MAX).unwrap();
        (document.snapshot.rule, document.snapshot.generation) = Default::default();
    }
    if format == Format::Life106 { Document::from(document.snapshot.pattern) } else { document }
}

fn samples() -> Vec<Vec<u8>> {
    let written = FORMATS.map(|format| write(&full_document(), format).unwrap().0);
    let read_only = [
        "#Life 1.05\n#D text\n#R 23/3\n#P -1 -1\n.*\n..*\n***\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 8x7\n#WRAP 1\n#L .A$2.A$3A\n",
        "[M2]\n#R LifeHistory\n1 2 1 0 4\n2 1 0 0 1\n3 2 0 0 2\n4 3 0 0 3\n#FRAME 0 4\n",
        "A post\n> [code]x = 3, y = 3, rule = LifeSuper:T9,9\n> BpA$2DC$3E![/code]\n",
        "x = 3, y = 1, rule = Two:T9\nA2B!\n@RULE Two\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1202\n",
        include_str!("fixtures/version-2.state"),
        "#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#L .A$2.aB$3C\n",
        "Glider\n3 3\n# by Guy\n,0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\nThe end\n",
        "+---+\n| █ |\n|  █|\n|███|\n+---+\n",
        "10\n  x   x\n    x\n\n  [x x x]\n",
        "x;y\n\"1.0E+01\";2\n(3, 4)\n",
        "xp30_w33z8kqrqk8zzzy433\n",
    ];
    written.into_iter().chain(read_only.map(Vec::from)).collect()
}

/// A sample with a few pieces cut out, and others put in.
fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let tokens = ["\n", "\r", "#", "$", "!", "-", ",", " ", "é", "0", "4294967296", "9223372036854775807", "\x1b"];
    let piece = prop_oneof![sample::select(tokens.to_vec()).prop_map(Vec::from), vec(any::<u8>(), 0..2)];
    (sample::select(samples()), vec((any::<sample::Index>(), 0..4usize, piece), 1..4)).prop_map(|(mut bytes, edits)| {
        for (index, cut, piece) in edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), piece);
        }
        bytes
    })
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_format_gives_back_all_that_it_holds(original in documents(), gzip: bool) {
        for format in FORMATS.into_iter().filter(|&format| format != Format::Grid) {
            let mut file_type = FileType::from(format);
            file_type.gzip = gzip;
            let (bytes, _) = write(&original, file_type).unwrap();
            prop_assert_eq!(document(bytes), held_by(format, original.clone()), "{:?}", format);
        }
    }

    #[test]
    fn a_grid_gives_back_its_cells(original in patterns(50)) {
        prop_assert_eq!(pattern(written(&Document::from(original.clone()), Format::Grid)), original);
    }

    #[test]
    fn rle_gives_back_long_runs_and_wide_gaps(near in patterns(9_000), shift in 0..60u32) {
        let original = near.union(&near.translated(&(Int::from(3) << shift), &(Int::from(1) << shift), u64::MAX).unwrap(), u64::MAX).unwrap();
        prop_assert_eq!(pattern(written(&Document::from(original.clone()), Format::Rle)), original);
    }

    #[test]
    fn rle_may_be_broken_anywhere(original in patterns(2_000), breaks in vec(any::<sample::Index>(), 0..40)) {
        let text = written(&Document::from(original.clone()), Format::Rle);
        let (head, data) = text.split_once("B3/S23\n").unwrap();
        let mut data = data.to_owned();
        breaks.iter().for_each(|place| data.insert(place.index(data.len()), '\n'));
        prop_assert_eq!(pattern(format!("{head}B3/S23\n{data}")), original);
    }
}

proptest! {
    #![proptest_config(config(4_000))]

    #[test]
    fn a_damaged_file_gives_a_pattern_that_can_be_saved_or_a_clean_message(bytes in damaged()) {
        match read_as(Expect::Any, &bytes) {
            Ok(loaded) => {
                let saved = write(&loaded, Format::Macrocell).unwrap().0;
                prop_assert_eq!(read_as(Expect::Any, saved).unwrap().snapshot.pattern, loaded.snapshot.pattern);
            }
            Err(error) => prop_assert!(["in:", "in #"].iter().any(|name| error.starts_with(name)) && !error.contains(char::is_control), "{}", error),
        }
    }
}
