//! Shorthands for the tests.

use life_core::{Cell, Document, Origin, Pattern};
use life_io::{Expect, FileType, Reader, SaveOptions};

pub const MEMORY: u64 = 64 << 20;

/// The pattern of a picture whose top-left character is the cell `(left, top)`.
pub fn picture_at(left: i64, top: i64, rows: &[&str]) -> Pattern {
    let row = |(down, row): (i64, &&str)| -> Vec<Cell> {
        let live = (0..).zip(row.chars()).filter(|&(_, character)| character == 'O');
        live.map(|(column, _)| Cell::new(left + column, top - down)).collect()
    };
    (0..).zip(rows).flat_map(row).collect()
}

pub fn picture(rows: &[&str]) -> Pattern {
    picture_at(0, 0, rows)
}

pub fn glider_at(left: i64, top: i64) -> Pattern {
    picture_at(left, top, &[".O.", "..O", "OOO"])
}

pub fn glider() -> Pattern {
    glider_at(0, 0)
}

pub fn read_as(expect: Expect, bytes: impl AsRef<[u8]>) -> Result<Document, String> {
    Reader::new(MEMORY).read(bytes.as_ref(), "in", expect).map_err(|error| error.to_string())
}

/// What a file stores of the document.
pub fn stored(document: Document) -> Document {
    Document { origin: Origin::default(), ..document }
}

/// The document of an input that must give no warning.
#[track_caller]
pub fn document(bytes: impl AsRef<[u8]>) -> Document {
    let text = String::from_utf8_lossy(bytes.as_ref());
    let document = read_as(Expect::Any, &bytes).unwrap_or_else(|error| panic!("{error} for {text:?}"));
    assert_eq!(document.origin.warnings, [""; 0], "for {text:?}");
    stored(document)
}

#[track_caller]
pub fn pattern(bytes: impl AsRef<[u8]>) -> Pattern {
    document(bytes).snapshot.pattern
}

/// The cells without the marks of an overlay.
#[track_caller]
pub fn unmarked(bytes: impl AsRef<[u8]>) -> Pattern {
    document(bytes).snapshot.without_overlay().pattern
}

/// The pattern of an input that must give one warning, which holds these words.
#[track_caller]
pub fn pattern_with_warning(text: &str, words: &str) -> Pattern {
    let Document { snapshot, origin: Origin { warnings, .. }, .. } = read_as(Expect::Any, text).unwrap();
    assert!(matches!(&warnings[..], [only] if only.contains(words)), "{warnings:?} for {text:?}");
    snapshot.pattern
}

#[track_caller]
pub fn error(bytes: impl AsRef<[u8]>) -> String {
    read_as(Expect::Any, &bytes).expect_err(&String::from_utf8_lossy(bytes.as_ref()))
}

#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    let error = error(bytes);
    assert!(error.contains(words), "{error:?} lacks {words:?}");
}

/// The bytes of a document, and the warnings that writing it by force gives.
pub fn write(document: &Document, file_type: impl Into<FileType>) -> Result<(Vec<u8>, Vec<String>), String> {
    let mut bytes = Vec::new();
    let options = SaveOptions { force: true, ..file_type.into().into() };
    let warnings = life_io::write(&mut bytes, "out", document, options).map_err(|error| error.to_string())?;
    Ok((bytes, warnings))
}

#[track_caller]
pub fn written(document: &Document, file_type: impl Into<FileType>) -> String {
    String::from_utf8(write(document, file_type).unwrap().0).unwrap()
}

/// A glider on the `--wrap` torus of side 10, with every fact that a file can hold.
pub fn full_document() -> Document {
    let mut document = Document::from(glider_at(-5, -3));
    let rule: life_core::Rule = "B36/S23".parse().unwrap();
    document.snapshot.rule = rule.with_grid(Some(life_core::Grid::wrapped_square(10).unwrap()));
    document.snapshot.generation = life_core::Int::from(1) << 70;
    document.about.name = Some("Glider".into());
    document.about.author = Some("Richard K. Guy".into());
    document.about.comments = vec!["The smallest spaceship,".into(), "".into(), "  rule of thumb: c/4".into()];
    document.camera = Some(life_core::Camera { x: life_core::Int::from(-1) << 80, y: 7.into(), zoom: -2 });
    document
}

/// A macrocell of a solid square of side `2^level`.
pub fn solid_square(level: u32) -> String {
    let branch = |level| format!("{level} {0} {0} {0} {0}\n", level - 3);
    format!("[M2]\n{}\n{}", "********$".repeat(8), (4..=level).map(branch).collect::<String>())
}
