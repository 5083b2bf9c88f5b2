//! Recognizes files that are no pattern files, so that the message can say what they are.

use crate::text;

/// How many bytes [`binary_format`] needs.
pub(crate) const MAGIC_BYTES: usize = 8;

/// A kind of file that is not read. The message says what to do with it.
#[derive(Debug, Clone, Copy, thiserror::Error)]
pub(crate) enum Foreign {
    #[error("this is a zip archive, or a spreadsheet (.xlsx, .ods); unpack the pattern, or save the sheet as CSV")]
    Zip,
    #[error("this is compressed with {0}, and only gzip is read; unpack it first")]
    Compressed(&'static str),
    #[error("this is a {0} image, and only text is read; get the pattern as RLE")]
    Image(&'static str),
    #[error("this is {0}; save the cells as plain text, such as CSV")]
    Document(&'static str),
    #[error("this is JSON, which has no agreed way to hold a pattern; write one x,y per line, or rows of 0 and 1")]
    Json,
    #[error(
        "this is the haul of a soup search; the viewer opens it, `life merge` prints it, and `life search -o` continues it"
    )]
    Haul,
    #[error("this is XML or HTML, perhaps a web page that shows the pattern; download the raw file")]
    Markup,
    #[error("this is a Git LFS pointer, which stands in for the file; fetch that with `git lfs pull`")]
    LfsPointer,
}

/// What the first bytes of a file show it to be.
pub(crate) fn binary_format(start: &[u8]) -> Option<Foreign> {
    Some(match start {
        [b'P', b'K', 3 | 5 | 7, 4 | 6 | 8, ..] => Foreign::Zip,
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', ..] => Foreign::Compressed("bzip2"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Foreign::Compressed("xz"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Foreign::Compressed("zstd"),
        [b'7', b'z', 0xbc, 0xaf, ..] => Foreign::Compressed("7-Zip"),
        [b'R', b'a', b'r', b'!', 0x1a, ..] => Foreign::Compressed("RAR"),
        [0x89, b'P', b'N', b'G', ..] => Foreign::Image("PNG"),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Foreign::Image("GIF"),
        [0xff, 0xd8, 0xff, ..] => Foreign::Image("JPEG"),
        [b'B', b'M', _, _, _, _, 0, 0] => Foreign::Image("BMP"),
        [b'%', b'P', b'D', b'F', b'-', ..] => Foreign::Document("a PDF"),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Foreign::Document("NumPy's binary format (.npy)"),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Foreign::Document("an Excel or Word file"),
        _ => return None,
    })
}

/// The general-purpose format that a text is in.
pub(crate) fn text_format(text: &str) -> Option<Foreign> {
    let first_line = text::filled_lines(text).next()?;
    let mut start = text::filled_lines(text).flat_map(str::chars).filter(|character| !character.is_whitespace());
    match (start.next()?, start.next()?) {
        ('{', '"') if first_line.starts_with(r#"{"format":"life haul""#) => Some(Foreign::Haul),
        ('{', '"' | '}') | ('[', '{' | '"') => Some(Foreign::Json),
        // NumPy prints a matrix in nested brackets too, but without commas.
        ('[', '[') if text.contains(',') => Some(Foreign::Json),
        ('<', '?' | '!' | 'h') => Some(Foreign::Markup),
        ('{', '\\') => Some(Foreign::Document("rich text (RTF)")),
        _ => text::after("version https://git-lfs", first_line).map(|_| Foreign::LfsPointer),
    }
}
