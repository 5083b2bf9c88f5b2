//! Turns a stream of bytes into text, through gzip where it is compressed, within the limits on size.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use memmap2::MmapMut;

use crate::error::Cause;
use crate::{foreign, limits};

pub(crate) const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER_BYTES: usize = 64 << 10;
/// From this size on, a file's text is worth huge pages, which save most of the page faults.
const LARGE_FILE: u64 = 2 << 20;

/// Decoded text, as UTF-8.
pub(crate) enum Text {
    Small(Vec<u8>),
    Large { pages: MmapMut, length: usize },
}

impl Text {
    pub(crate) fn as_str(&self) -> &str {
        std::str::from_utf8(self.as_bytes()).expect("the decoder writes UTF-8")
    }

    fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Small(bytes) => bytes,
            Self::Large { pages, length } => &pages[..*length],
        }
    }
}

/// All of the input as text. `size` is that of a file, and 0 for a stream.
pub(crate) fn read_text(mut input: impl Read, size: u64, memory: u64) -> Result<Text, Cause> {
    let mut magic = Vec::new();
    input.by_ref().take(foreign::MAGIC_BYTES as u64).read_to_end(&mut magic)?;
    if let Some(format) = foreign::binary_format(&magic) {
        return Err(Cause::Foreign(format));
    }
    let input = magic.as_slice().chain(input);
    if !magic.starts_with(&GZIP_MAGIC) {
        check_size(size, memory)?;
        return decode(input, size, memory);
    }
    decode(GzipMembers::new(input), 0, memory).map_err(|cause| match cause {
        Cause::Io(error) if error.raw_os_error().is_none() => Cause::Gzip(error),
        other => other,
    })
}

/// The bytes of a stream, unpacked if they are gzipped. The caller must limit how many it reads.
///
/// # Errors
/// If the first bytes cannot be read.
pub fn decompressed<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut magic = Vec::new();
    input.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut magic)?;
    let is_gzipped = magic == GZIP_MAGIC;
    let input = io::Cursor::new(magic).chain(input);
    Ok(if is_gzipped { Box::new(BufReader::new(GzipMembers::new(input))) } else { Box::new(BufReader::new(input)) })
}

/// The members of a gzip file, one after another. Tapes and some downloads pad the last with zeros, as gzip allows.
struct GzipMembers<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> GzipMembers<R> {
    fn new(input: R) -> Self {
        Self(Some(GzDecoder::new(BufReader::new(input))))
    }
}

impl<R: Read> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

fn decode(input: impl Read, size: u64, memory: u64) -> Result<Text, Cause> {
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(input.take(if size < LARGE_FILE { u64::MAX } else { size }), vec![0; BUFFER_BYTES])?;
    // Asked for fewer than four bytes at a time, the decoder loses the end of its last character.
    let mut decoder = BufReader::new(decoder);
    let past_limit = memory.min(limits::INPUT_BYTES) + 1;
    let text = if size < LARGE_FILE {
        let mut bytes = Vec::with_capacity(size as usize);
        decoder.take(past_limit).read_to_end(&mut bytes)?;
        Text::Small(bytes)
    } else {
        // A byte that is not UTF-8 becomes three. Pages that are never written cost nothing.
        fill_pages(&mut decoder, past_limit.min(3 * size) as usize)?
    };
    check_size(text.as_bytes().len() as u64, memory)?;
    Ok(text)
}

fn fill_pages(input: &mut impl Read, capacity: usize) -> Result<Text, Cause> {
    let mut pages = MmapMut::map_anon(capacity).or(Err(life_core::Error::MemoryRefused))?;
    let mut length = 0;
    // A kernel without huge pages refuses, which costs only speed.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    while let read @ 1.. = input.read(&mut pages[length..])? {
        length += read;
    }
    Ok(Text::Large { pages, length })
}

pub(crate) fn check_size(bytes: u64, memory: u64) -> Result<(), Cause> {
    if bytes > limits::INPUT_BYTES {
        Err(Cause::InputTooLarge)
    } else if bytes > memory {
        Err(life_core::Error::OutOfMemory { limit: memory }.into())
    } else {
        Ok(())
    }
}
