//! Lists the files in a folder that may hold patterns.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{Error, rule_folders};

/// The files at any depth, by name, or why one cannot be reached. Hidden ones and rule files are left out.
pub(crate) fn files_in(folder: &Path) -> impl Iterator<Item = (PathBuf, Option<Error>)> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let failed = |path: PathBuf, error: std::io::Error| (path.clone(), Some(Error::new(path.display(), error)));
    let file = move |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => match entry.path().metadata() {
            Ok(metadata) => (metadata.is_file() && !is_rule_file(entry.path())).then(|| (entry.into_path(), None)),
            Err(error) => Some(failed(entry.into_path(), error)),
        },
        Err(error) => Some(failed(error.path().unwrap_or(folder).to_owned(), error.into_io_error()?)),
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    walk.into_iter().filter_entry(is_visible).filter_map(file)
}

pub(super) fn is_rule_file(path: &Path) -> bool {
    path.extension().is_some_and(|found| rule_folders::EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
