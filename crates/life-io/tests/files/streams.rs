//! Encodings, gzip and paths: what happens to bytes before a format's reader sees them.

use std::fs;
use std::io::{ErrorKind, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use life_io::Expect;

use crate::support::*;

const GLIDER: &str = "#C 90°\r\nx = 3, y = 3\r\nbo$2bo$3o!\r\n";

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_byte_order_mark_gives_the_encoding() {
    let marked = format!("\u{feff}{GLIDER}");
    let little_endian = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [little_endian, big_endian, gzip(&marked), marked.into_bytes()] {
        assert_eq!(document(bytes), document(GLIDER));
    }
}

#[test]
fn a_comment_need_not_be_utf_8() {
    let document = document(b"#C 90\xb0\nbo$2bo$3o!");
    assert_eq!((document.snapshot.pattern, document.about.comments), (glider(), vec!["90\u{fffd}".to_owned()]));
}

#[test]
fn the_last_byte_need_not_be_utf_8() {
    for padding in 0..70 {
        let bytes = [b"bo$2bo$3o!\n#C ", &b"-".repeat(padding)[..], b"\xe9"].concat();
        assert_eq!(document(bytes).about.comments, ["-".repeat(padding) + "\u{fffd}"]);
    }
}

#[test]
fn a_large_file_is_read_to_its_end_even_if_its_text_is_larger_still() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, [&[0xb0; 2 << 20][..], b"\n", GLIDER.as_bytes()].concat()).unwrap();
    assert_eq!(life_io::Reader::new(MEMORY).load(file.path(), Expect::Any).unwrap().snapshot.pattern, glider());
    assert!(life_io::Reader::new(3 << 20).load(file.path(), Expect::Any).unwrap_err().is_out_of_memory());
}

#[test]
fn gzip_is_recognized_by_content_even_in_pieces() {
    let members = [gzip(&GLIDER[..25]), gzip(&GLIDER[25..])].concat();
    let trickle = members[..1].chain(&members[1..]);
    assert_eq!(life_io::Reader::new(MEMORY).read(trickle, "in", Expect::Any).unwrap().snapshot.pattern, glider());
}

#[test]
fn damaged_gzip_is_refused() {
    let mut bytes = gzip(GLIDER);
    for length in 2..bytes.len() {
        assert_refused(&bytes[..length], "in: the gzip stream is damaged");
    }
    let checksum = bytes.len() - 8;
    bytes[checksum] ^= 1;
    assert_refused(bytes, "gzip");
}

#[test]
fn an_empty_input_is_refused() {
    for expect in [Expect::Any, Expect::Grid, Expect::State] {
        assert!(read_as(expect, " \n").unwrap_err().contains("empty"));
    }
}

#[test]
fn a_misspelled_path_is_corrected() {
    let folder = tempfile::tempdir().unwrap();
    let glider = folder.path().join("configs").join("glider.rle");
    fs::create_dir(glider.parent().unwrap()).unwrap();
    fs::write(&glider, GLIDER).unwrap();
    let error = |path| life_io::Reader::new(MEMORY).load(&folder.path().join(path), Expect::Any).unwrap_err();
    for path in ["configs/gilder.rle", "configs/glider", "config/glider.rle"] {
        assert!(error(path).to_string().ends_with(&format!("did you mean {}?", glider.display())), "{path}");
    }
    assert!(error("configs/acorn").to_string().ends_with("acorn: no such file"));
    assert_eq!(error("configs/acorn").io_kind(), Some(ErrorKind::NotFound));
}

#[test]
fn gzip_may_be_padded_with_zeros_but_with_nothing_else() {
    assert_eq!(pattern([gzip(GLIDER), vec![0; 20_000]].concat()), glider());
    assert_refused([gzip(GLIDER), b"\0\0 and something more".to_vec()].concat(), "gzip");
}

#[test]
fn any_stream_can_be_unpacked_whether_or_not_it_is_gzipped() {
    for bytes in [b"one two".to_vec(), [gzip("one"), gzip(" two"), vec![0; 3]].concat()] {
        assert_eq!(std::io::read_to_string(life_io::decompressed(&bytes[..]).unwrap()).unwrap(), "one two");
    }
}
