//! Where a command writes a pattern: a file, or standard output.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use life_core::{Document, printable};
use life_io::image::ImageFormat;
use life_io::{FileType, SaveOptions};

use crate::exit::BadUsage;
use crate::output;

pub const FORMAT_HELP: &str =
    "rle, mc, cells, lif, state or grid, with or without .gz [default: by the extension; rle on standard output]";

const STANDARD_OUTPUT: &str = "standard output";

pub struct Destination<'a> {
    /// `None` for standard output.
    path: Option<&'a Path>,
    options: SaveOptions<'a>,
}

impl<'a> Destination<'a> {
    /// Makes every check now, on the document as it was loaded, so that no long job ends in a refusal.
    pub fn new(path: &'a Path, input: &Document, options: SaveOptions<'a>) -> Result<Self> {
        if path == Path::new("-") {
            let is_binary = options.file_type.is_some_and(|file_type| file_type.gzip);
            let garbled = "gzip would garble the terminal; redirect the output, or name a file to write";
            ensure!(!is_binary || !io::stdout().is_terminal(), BadUsage(garbled.to_owned()));
            life_io::check_write(STANDARD_OUTPUT, input, options)?;
            return Ok(Self { path: None, options });
        }
        let advice = if ImageFormat::from_path(path).is_some() {
            "; `life render` draws pictures"
        } else {
            ", or give --format"
        };
        let by_extension = || FileType::from_path(path).map_err(|error| BadUsage(format!("{error}{advice}")));
        let file_type = options.file_type.map_or_else(by_extension, Ok)?;
        life_io::check_save(path, input, options)?;
        Ok(Self { path: Some(path), options: SaveOptions { file_type: Some(file_type), ..options } })
    }

    pub fn is_standard_output(&self) -> bool {
        self.path.is_none()
    }

    /// For the end of a run. If that has outgrown the format, it goes into a new file beside this one, and this fails.
    pub fn write_or_rescue(&self, document: &Document) -> Result<()> {
        let Err(error) = self.write(document) else { return Ok(()) };
        let has_outgrown = error.downcast_ref().is_some_and(life_io::Error::is_too_large_for_format);
        let file = self.path.filter(|path| has_outgrown && (path.is_file() || !path.exists()));
        let Some((path, stem)) = file.zip(file.and_then(Path::file_stem)) else { return Err(error) };
        let rescued = life_io::save_new_state(&path.with_file_name(""), &stem.to_string_lossy(), document)?;
        Err(anyhow!("{error}; the result is in {}", rescued.display()))
    }

    pub fn write(&self, document: &Document) -> Result<()> {
        // Opened a second time, /dev/stdout would have its own position in a file, and the report would overwrite it.
        let warnings = match self.path.filter(|&path| path != Path::new("/dev/stdout")) {
            Some(path) => life_io::save(path, document, self.options)?,
            None => life_io::write(io::stdout().lock(), &self.to_string(), document, self.options)?,
        };
        warnings.iter().for_each(output::warn);
        Ok(())
    }
}

impl fmt::Display for Destination<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path {
            Some(path) => f.write_str(&printable(path.display())),
            None => f.write_str(STANDARD_OUTPUT),
        }
    }
}
