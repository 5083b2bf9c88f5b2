//! Writes a pattern to a string.

use std::io::{self, Write};

use life_core::{Control, Document, Progress};
use life_io::{FileType, SaveOptions};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::error::{self, Error, Result};
use crate::{config, work};

pub fn of<'py>(py: Python<'py>, document: &Document, file_type: FileType, force: bool) -> Result<Bound<'py, PyString>> {
    if file_type.gzip {
        return Err(Error::argument("format", "gzip is no text; save() writes it to a file"));
    }
    let (options, memory) = (SaveOptions { force, ..file_type.into() }, config::options(py).memory);
    let (bytes, warnings) = work::brief(py, |control| {
        let mut buffer = Buffer { bytes: Vec::new(), memory, control };
        match life_io::write(&mut buffer, "text", document, options) {
            Ok(warnings) => Ok((buffer.bytes, warnings)),
            Err(error) if error.io_kind() == Some(io::ErrorKind::OutOfMemory) => {
                Err(Error::too_large("the text", memory))
            }
            Err(error) => Err(error.into()),
        }
    })?;
    error::warn(py, warnings)?;
    Ok(PyString::from_bytes(py, &bytes)?)
}

/// A `Vec` that fails where that would abort.
struct Buffer<'a> {
    bytes: Vec<u8>,
    memory: u64,
    control: &'a Control<'a>,
}

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.control.check(Progress::Done(0)).map_err(io::Error::other)?;
        // Python's string is a second copy.
        if 2 * (self.bytes.len() + bytes.len()) as u64 > self.memory {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
