//! The limits on size, and inputs just below them.

use std::io::{self, Read};

use life_core::Int;
use life_io::{Expect, Format};

use crate::streams::gzip;
use crate::support::*;

#[test]
fn a_file_over_a_gibibyte_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    assert!(
        life_io::Reader::new(u64::MAX)
            .load(file.path(), Expect::Any)
            .unwrap_err()
            .to_string()
            .contains("limit of 1 GiB")
    );
}

#[test]
fn the_text_counts_toward_the_memory_limit() {
    let bomb = gzip(&" ".repeat(1 << 16)).repeat(64);
    let inputs: [Box<dyn Read>; 2] = [Box::new(io::repeat(b' ')), Box::new(&bomb[..])];
    for input in inputs {
        let error = life_io::Reader::new(1 << 20).read(input, "in", Expect::Any).unwrap_err();
        assert!(error.is_out_of_memory());
        assert_eq!(error.to_string(), "in: the pattern does not fit in the memory limit of 1.0 MiB");
    }
}

#[test]
fn the_pattern_counts_toward_the_memory_limit() {
    let scattered: String = (0..20_000i64).map(|i| format!("{},{}\n", i * 1009, i * i * 7919 % 1_000_003)).collect();
    let macrocell = written(&document(&scattered), Format::Macrocell);
    for (text, mebibytes) in [(scattered, 1), (macrocell, 3)] {
        let error = life_io::Reader::new(mebibytes << 20).parse(&text, "in").unwrap_err().to_string();
        assert!(error.ends_with(&format!("memory limit of {mebibytes}.0 MiB")), "{error}");
    }
}

#[test]
fn a_flat_format_holds_up_to_two_to_the_32_cells() {
    assert_eq!(pattern("b4294967295o$o!").population(), Int::from(1) << 32);
    assert_refused("4294967296o$o!", "limit of 2^32 live cells");
    assert_refused("1000000000o$".repeat(1000), "limit of 2^32 live cells");
    assert_refused("90000ob".repeat(50_000), "limit of 2^32 live cells");
    for format in [Format::Rle, Format::Life106] {
        assert!(write(&document(solid_square(17)), format).unwrap_err().contains("limit of 2^32 live cells"));
    }
}

#[test]
fn a_tree_may_be_1024_levels_deep() {
    assert_eq!(pattern(solid_square(1024)).population(), Int::from(1) << 2048);
    assert_refused(solid_square(1025), "1,024");
}

#[test]
fn a_bounded_grid_has_a_limit() {
    assert_refused("#MCell 4\n#BOARD 100000x100000\n#L A", "limit of 2^32 cells");
}

#[test]
fn a_number_has_a_limit() {
    assert_refused(format!("[M2]\n#G {}", "9".repeat(100_001)), "limit of 100,000 digits");
}

#[test]
fn endless_comments_are_dropped() {
    assert_eq!(
        pattern_with_warning(&format!("{}bo$2bo$3o!", format!("#C {}\n", "o".repeat(1 << 20)).repeat(5)), "4 MiB"),
        glider()
    );
}

#[test]
fn moving_a_pattern_into_place_counts_toward_the_memory_limit() {
    let soup = life_core::Pattern::random(&life_core::Bounds::new(0, 1499, -1499, 0), 1, u64::MAX).unwrap();
    let near = written(&life_core::Document::from(soup), Format::Rle);
    let far = format!("#CXRLE Pos=99999999999999999999,1\n{near}");
    let least = |text: &str| {
        (1..100).find(|&steps| life_io::Reader::new((near.len() + (steps << 18)) as u64).parse(text, "in").is_ok())
    };
    assert!(least(&near).unwrap() < least(&far).unwrap());
}
