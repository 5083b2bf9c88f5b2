//! Reads and writes one autosave.
//!
//! An autosave is one file, so that replacing it is atomic: a line with the format's version, a line of JSON, and
//! then up to three gzipped saved states, one after another, whose lengths the JSON gives. In version 2 a state may be
//! empty and have its cells follow it, [packed](super::packed_cells).

use std::io::{self, BufRead, Read, Write};

use life_core::{Document, Error, Int, Origin, Session, Snapshot};
use serde::{Deserialize, Serialize};

use super::error::Unreadable;
use super::packed_cells;
use crate::{Expect, FileType, Format, Reader};

const SIGNATURE: &str = "life autosave";
const NEWEST_VERSION: u32 = 2;

/// A pattern of more cells is packed. The text of one with fewer is under a megabyte.
const MOST_CELLS_AS_TEXT: u32 = 20_000;

/// The title in the header only has to fit in a list.
const MOST_TITLE_CHARACTERS: usize = 200;
/// Version 1 had the whole name in the header too: up to 4 MiB, and six times that with JSON's escapes.
const MOST_HEADER_BYTES: u64 = 25 << 20;

#[derive(Serialize, Deserialize)]
pub struct Header {
    /// This and the next two describe the autosave in a list, without the cost of loading it.
    pub title: Option<String>,
    pub generation: String,
    pub population: String,
    /// The lengths of the states, in their order in the file.
    present: u64,
    start: Option<u64>,
    pub edited: Option<u64>,
    /// The length of the packed cells after each of those three, or 0.
    #[serde(default)]
    packed: [u64; 3],
    /// The memory that the largest of the patterns took, so that one far past the limit is refused unread.
    #[serde(default)]
    largest: u64,
}

/// One document as it stands in the file.
#[derive(Default)]
struct Encoded {
    state: Vec<u8>,
    packed: Vec<u8>,
}

pub fn write(out: &mut dyn Write, session: &Session) -> io::Result<()> {
    let earlier = |snapshot: &Option<Snapshot>| snapshot.clone().map(|it| encode(it.into())).transpose();
    let parts = [Some(encode(session.document.clone())?), earlier(&session.start)?, earlier(&session.edited)?];
    let [present, start, edited] = parts.each_ref().map(|part| part.as_ref().map(|part| part.state.len() as u64));
    let Document { snapshot: latest, about, origin, .. } = &session.document;
    let header = Header {
        title: about.title(origin).map(|title| title.chars().take(MOST_TITLE_CHARACTERS).collect()),
        generation: latest.generation.to_string(),
        population: latest.without_overlay().pattern.population().to_string(),
        present: present.unwrap_or(0),
        start,
        edited,
        packed: parts.each_ref().map(|part| part.as_ref().map_or(0, |part| part.packed.len() as u64)),
        largest: session.snapshots().map(|snapshot| snapshot.pattern.bytes()).max().unwrap_or(0),
    };
    let version = if header.packed == [0; 3] { 1 } else { NEWEST_VERSION };
    writeln!(out, "{SIGNATURE} {version}\n{}", serde_json::to_string(&header)?)?;
    parts.iter().flatten().flat_map(|part| [&part.state, &part.packed]).try_for_each(|bytes| out.write_all(bytes))
}

pub fn read_header(input: &mut impl BufRead) -> Result<Header, Unreadable> {
    let mut lines = input.take(MOST_HEADER_BYTES).lines();
    let mut line = || lines.next().and_then(Result::ok).unwrap_or_default();
    match line().strip_prefix(SIGNATURE).and_then(|version| version.trim().parse().ok()) {
        Some(1..=NEWEST_VERSION) => {
            serde_json::from_str(&line()).map_err(|_| Unreadable::Damaged("its header cannot be read".into()))
        }
        Some(version) => Err(Unreadable::FutureVersion(version)),
        None => Err(Unreadable::NotAnAutosave),
    }
}

pub fn read(mut input: impl BufRead, memory: u64) -> Result<Session, Unreadable> {
    let Header { title, present, start, edited, packed, largest, .. } = read_header(&mut input)?;
    // An edited pattern is counted with the one that it was made from, and so at up to twice its size.
    if largest / 2 > memory {
        return Err(Error::OutOfMemory { limit: memory }.into());
    }
    let mut next = |name, length, packed_length| decode(&mut input, name, [length, packed_length], memory);
    let mut session = Session::from(next("the present", present, packed[0])?);
    session.document.origin = Origin { name: title.unwrap_or_default(), ..Origin::default() };
    session.start = start.map(|length| next("the start", length, packed[1])).transpose()?.map(|it| it.snapshot);
    session.edited = edited.map(|length| next("the last edit", length, packed[2])).transpose()?.map(|it| it.snapshot);
    if !session.snapshots().is_sorted_by_key(|state| &state.generation) {
        return Err(Unreadable::Damaged("its states are out of order".into()));
    }
    // Just after an edit the two are equal, and one copy in memory will do.
    if let Some(edited) = session.edited.as_mut().filter(|edited| **edited == session.document.snapshot) {
        *edited = session.document.snapshot.clone();
    }
    Ok(session)
}

fn encode(mut document: Document) -> io::Result<Encoded> {
    let mut encoded = Encoded::default();
    if document.snapshot.pattern.population() > Int::from(MOST_CELLS_AS_TEXT) {
        encoded.packed = packed_cells::pack(&std::mem::take(&mut document.snapshot.pattern))?;
    }
    let file_type = FileType { format: Format::for_state(&document.snapshot.pattern), gzip: true };
    crate::write(&mut encoded.state, "autosave", &document, file_type.into()).map_err(io::Error::other)?;
    Ok(encoded)
}

fn decode(
    mut input: impl Read,
    name: &str,
    [length, packed_length]: [u64; 2],
    memory: u64,
) -> Result<Document, Unreadable> {
    let mut state = (&mut input).take(length);
    let mut document = Reader::new(memory).read(&mut state, name, Expect::State)?;
    let is_state_whole = state.limit() == 0;
    let mut packed = input.take(packed_length);
    if is_state_whole && packed_length > 0 {
        document.snapshot.pattern = packed_cells::unpack(&mut packed, memory)?;
    }
    let is_whole = is_state_whole && packed.limit() == 0;
    if is_whole { Ok(document) } else { Err(Unreadable::Damaged(format!("{name} is cut short"))) }
}

#[cfg(test)]
mod tests {
    use life_core::{Bounds, Camera, Grid, Pattern, Rule};

    use super::*;

    const MEMORY: u64 = 64 << 20;

    fn session() -> Session {
        soups(10)
    }

    fn soups(side: u32) -> Session {
        let soup = |seed, generation: u32, rule| Snapshot {
            pattern: Pattern::random(&Bounds::square(side.into()), seed, MEMORY).unwrap(),
            rule,
            generation: generation.into(),
        };
        let wrapped = Rule::LIFE.with_grid(Some(Grid::wrapped_square(side.into()).unwrap()));
        let mut session = Session::from(Document::from(soup(3, 30, wrapped.clone())));
        (session.start, session.edited) = (Some(soup(1, 0, Rule::LIFE)), Some(soup(2, 7, wrapped)));
        session.document.camera = Some(Camera { x: Int::from(1) << 90, y: (-4).into(), zoom: 3 });
        session.document.origin.name = "soup.rle".into();
        session
    }

    fn bytes(session: &Session) -> Vec<u8> {
        let mut bytes = Vec::new();
        write(&mut bytes, session).unwrap();
        bytes
    }

    #[test]
    fn a_session_comes_back_as_it_was() {
        let mut far = session();
        far.document.snapshot.rule = Rule::LIFE;
        far.document.snapshot.pattern =
            far.document.snapshot.pattern.translated(&(Int::from(1) << 90), &0.into(), u64::MAX).unwrap();
        for session in [session(), soups(300), far, Session::default()] {
            assert_eq!(read(&bytes(&session)[..], MEMORY).unwrap(), session);
        }
    }

    #[test]
    fn a_file_that_is_cut_short_anywhere_is_refused() {
        let bytes = bytes(&session());
        for length in 0..bytes.len() {
            assert!(read(&bytes[..length], MEMORY).is_err(), "{length} of {} bytes", bytes.len());
        }
    }

    #[test]
    fn packed_cells_that_are_cut_short_are_refused() {
        let bytes = bytes(&soups(300));
        assert!(bytes.starts_with(b"life autosave 2\n"));
        for length in (0..bytes.len()).rev().step_by(997) {
            assert!(read(&bytes[..length], MEMORY).is_err(), "{length} of {} bytes", bytes.len());
        }
    }

    #[test]
    fn a_soup_is_resumed_under_a_limit_that_its_text_would_pass() {
        assert_eq!(read(&bytes(&soups(1400))[..], 2 << 20).unwrap(), soups(1400));
    }

    #[test]
    fn a_pattern_far_past_the_limit_is_refused_from_the_header_alone() {
        let bytes = bytes(&soups(1400));
        let header: Vec<u8> = bytes.split_inclusive(|byte| *byte == b'\n').take(2).flatten().copied().collect();
        let error = read(&header[..], 100_000).unwrap_err();
        assert_eq!(error.to_string(), Error::OutOfMemory { limit: 100_000 }.to_string());
    }

    #[test]
    fn a_name_of_megabytes_does_not_keep_a_session_from_resuming() {
        let mut named = session();
        named.document.about.name = Some("é".repeat(1 << 20));
        let written = bytes(&named);
        assert!(written.len() < 100_000);
        // As version 1 was first written, with the whole name in its header.
        let (above, below) = written.split_at(r#"life autosave 1 {"title":""#.len());
        for bytes in [&written, &[above, "é".repeat(1 << 20).as_bytes(), below].concat()] {
            assert_eq!(read(&bytes[..], MEMORY).unwrap().document.snapshot, named.document.snapshot);
        }
    }

    #[test]
    fn a_later_format_is_named_as_such() {
        let error = read(&b"life autosave 3\n"[..], MEMORY).unwrap_err();
        assert_eq!(error.to_string(), "it is in format 3, which needs a newer release of life");
    }
}
