//! Writes a document to a path or a stream, unless that would lose something.

mod loss;
mod refusal;
mod replace;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::slice;

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::{Control, Document, Progress, Rule, printable};

pub use self::loss::Loss;
pub use self::refusal::Refusal;
pub(crate) use self::replace::{check_answer, check_picture};
use crate::error::Cause;
use crate::format::without_gz;
use crate::formats::{grid, life10x, macrocell, plaintext, rle, state};
use crate::store::atomic;
use crate::{Error, FileType, Format};

const BUFFER_BYTES: usize = 64 << 10;

/// How a document is written.
#[derive(Debug, Clone, Copy, Default)]
pub struct SaveOptions<'a> {
    /// By default a path's extension gives it, and a stream gets RLE. A path that ends in `.gz` is always gzipped.
    pub file_type: Option<FileType>,
    /// Whether to override every [`Refusal`].
    pub force: bool,
    /// The other documents that went into this one. Their files are protected as its own is.
    pub other_inputs: &'a [Document],
}

impl SaveOptions<'_> {
    fn type_of_file(&self, path: &Path) -> Result<FileType, Error> {
        let mut file_type = self.file_type.map_or_else(|| FileType::from_path(path), Ok)?;
        file_type.gzip |= without_gz(&path.to_string_lossy()).1;
        Ok(file_type)
    }

    fn type_of_stream(&self) -> FileType {
        self.file_type.unwrap_or(Format::Rle.into())
    }
}

impl From<FileType> for SaveOptions<'_> {
    fn from(file_type: FileType) -> Self {
        Self { file_type: Some(file_type), ..Self::default() }
    }
}

impl From<Format> for SaveOptions<'_> {
    fn from(format: Format) -> Self {
        FileType::from(format).into()
    }
}

/// Saves a document, as [`write_atomically`](crate::write_atomically) does, and gives the warnings.
///
/// # Errors
/// Among others, with a [`Refusal`], which [`Error::refusal`] gives.
pub fn save(path: &Path, document: &Document, options: SaveOptions) -> Result<Vec<String>, Error> {
    save_until(path, document, options, &Control::default())
}

/// As [`save`]. If `control` stops it, any old file is left whole.
pub fn save_until(
    path: &Path,
    document: &Document,
    options: SaveOptions,
    control: &Control,
) -> Result<Vec<String>, Error> {
    save_all(path, slice::from_ref(document), options, control)
}

/// Saves documents of one rule and origin, one after another. Only RLE can hold several, and none leave the file alone.
pub(crate) fn save_all(
    path: &Path,
    documents: &[Document],
    options: SaveOptions,
    control: &Control,
) -> Result<Vec<String>, Error> {
    let Some(first) = documents.first() else { return Ok(Vec::new()) };
    let file_type = options.type_of_file(path)?;
    let named = |cause| Error::new(path.display(), cause);
    refuse(Some(path), first, file_type.format, options).map_err(named)?;
    atomic::replace(path, |out| encode(&mut Watched(out, control), documents, file_type)).map_err(named)?;
    Ok(warnings(&path.to_string_lossy(), first, file_type.format))
}

/// Fails as [`save`] would for a refusal or a path that cannot be written, and changes nothing.
/// It is for the start of a long run, whose end is to be saved.
pub fn check_save(path: &Path, document: &Document, options: SaveOptions) -> Result<(), Error> {
    let format = options.type_of_file(path)?.format;
    atomic::check_writable(path)?;
    refuse(Some(path), document, format, options).map_err(|cause| Error::new(path.display(), cause))
}

/// Writes a document to a stream, buffered, and gives the warnings. Messages call the stream `name`.
pub fn write(mut out: impl Write, name: &str, document: &Document, options: SaveOptions) -> Result<Vec<String>, Error> {
    let file_type = options.type_of_stream();
    check_write(name, document, options)?;
    encode(&mut out, slice::from_ref(document), file_type).map_err(|cause| Error::new(name, cause))?;
    Ok(warnings(name, document, file_type.format))
}

/// Fails as [`write()`] would for a refusal.
pub fn check_write(name: &str, document: &Document, options: SaveOptions) -> Result<(), Error> {
    refuse(None, document, options.type_of_stream().format, options).map_err(|cause| Error::new(name, cause))
}

/// Saves a state in a new file, and returns its path. It never replaces a file.
///
/// The name is `STEM.state`, or `STEM.mc.gz` where [`Format::for_state`] gives a macrocell. If that is taken, the stem
/// gains `-2`, `-3` and so on.
pub fn save_new_state(folder: &Path, stem: &str, document: &Document) -> Result<PathBuf, Error> {
    let (extension, file_type) = match Format::for_state(&document.snapshot.pattern) {
        Format::State => ("state", Format::State.into()),
        format => ("mc.gz", FileType { format, gzip: true }),
    };
    let path = |attempt| match attempt {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem}-{attempt}.{extension}")),
    };
    atomic::create(path, |out| encode(out, slice::from_ref(document), file_type))
        .map_err(|cause| Error::new(path(1).display(), cause))
}

fn refuse(path: Option<&Path>, document: &Document, format: Format, options: SaveOptions) -> Result<(), Cause> {
    if options.force {
        return Ok(());
    }
    if let Some(loss) = Loss::all(document, format).into_iter().find(Loss::changes_evolution) {
        return Err(Refusal::EvolvesDifferently(loss).into());
    }
    Ok(path.map_or(Ok(()), |path| replace::check_pattern(path, document, format, options.other_inputs))?)
}

fn warnings(name: &str, document: &Document, format: Format) -> Vec<String> {
    let losses = Loss::all(document, format).into_iter().filter_map(|loss| loss.warning(format));
    let for_golly = loss::limit_of_golly(&document.snapshot, format).map(str::to_owned);
    losses.chain(for_golly).map(|warning| printable(format_args!("{name}: {warning}"))).collect()
}

fn encode(out: &mut dyn Write, documents: &[Document], file_type: FileType) -> Result<(), Cause> {
    let write_all = |out: &mut dyn Write| documents.iter().try_for_each(|it| write_text(out, it, file_type.format));
    if !file_type.gzip {
        return write_all(out);
    }
    let mut gzip = GzEncoder::new(out, Compression::new(4));
    write_all(&mut gzip)?;
    Ok(gzip.finish()?.flush()?)
}

fn write_text(out: &mut dyn Write, document: &Document, format: Format) -> Result<(), Cause> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    let mut document = document.clone();
    let snapshot = &mut document.snapshot;
    snapshot.pattern = snapshot.rule.convert_states(&Rule::LIFE, &snapshot.pattern);
    if format.holds_only_cells() {
        *snapshot = snapshot.without_overlay();
    }
    match format {
        Format::Rle => rle::write(&mut out, &document)?,
        Format::Plaintext => plaintext::write(&mut out, &document)?,
        Format::Life106 => life10x::write(&mut out, &document)?,
        Format::Grid => grid::write(&mut out, &document.snapshot.pattern)?,
        Format::Macrocell => macrocell::write(&mut out, &document)?,
        Format::State => state::write(&mut out, &document)?,
    }
    Ok(out.flush()?)
}

/// A stream that fails once its control says to stop.
struct Watched<'a>(&'a mut dyn Write, &'a Control<'a>);

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check(Progress::Done(0)).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
