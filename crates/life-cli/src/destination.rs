//! Where a command writes a pattern: a file, or standard output.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use life_core::Document;
use life_io::{FileType, Format};

use crate::exit::BadUsage;
use crate::output;

pub const FORMAT_HELP: &str =
    "rle, mc, cells, lif, state or grid, with or without .gz [default: by the extension; rle on standard output]";

pub struct Destination<'a> {
    /// `None` for standard output.
    path: Option<&'a Path>,
    file_type: FileType,
}

impl<'a> Destination<'a> {
    /// Checks what it can now, so that no long job ends in a save that could never have worked.
    pub fn new(path: &'a Path, file_type: Option<FileType>) -> Result<Self> {
        if path == Path::new("-") {
            let file_type = file_type.unwrap_or(Format::Rle.into());
            let binary = "gzip would garble the terminal; redirect the output, or name a file to write";
            ensure!(!file_type.gzip || !io::stdout().is_terminal(), BadUsage(binary.to_owned()));
            return Ok(Self { path: None, file_type });
        }
        let advice = if is_picture(path) { "; `life render` draws pictures" } else { ", or give --format" };
        let by_extension = || FileType::from_path(path).map_err(|error| BadUsage(format!("{error}{advice}")));
        let file_type = file_type.map_or_else(by_extension, Ok)?;
        check_writable(path)?;
        Ok(Self { path: Some(path), file_type })
    }

    pub fn is_standard_output(&self) -> bool {
        self.path.is_none()
    }

    pub fn write(&self, document: &Document) -> Result<()> {
        // Opened a second time, /dev/stdout would have its own position in a file, and the report would overwrite it.
        let warnings = match self.path.filter(|&path| path != Path::new("/dev/stdout")) {
            Some(path) => life_io::save(path, document, Some(self.file_type))?,
            None => life_io::write(io::stdout().lock(), &self.to_string(), document, self.file_type)?,
        };
        warnings.iter().for_each(output::warn);
        Ok(())
    }
}

fn is_picture(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["png", "svg", "gif"].iter().any(|it| extension.eq_ignore_ascii_case(it)))
}

/// Checks that a file can be saved at `path`, by beginning a save and abandoning it.
pub fn check_writable(path: &Path) -> Result<()> {
    let names_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!names_folder, "{}: this is a folder; name a file in it", path.display());
    // To open and close a pipe would end its reader's input.
    if path.exists() && !path.is_file() {
        return Ok(());
    }
    match life_io::write_atomically(path, |_| Err(io::ErrorKind::Interrupted.into())) {
        Err(error) if error.io_kind() != Some(io::ErrorKind::Interrupted) => Err(error.into()),
        _ => Ok(()),
    }
}

impl fmt::Display for Destination<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path {
            Some(path) => path.display().fmt(f),
            None => f.write_str("standard output"),
        }
    }
}
