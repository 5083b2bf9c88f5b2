//! The user's own pattern files, made ready for a search at every key.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_core::ListedFile;

use crate::ranking::Keywords;

pub type Collection = Arc<[File]>;

#[derive(Debug)]
pub struct File {
    pub path: PathBuf,
    pub name: String,
    pub folder: String,
    pub keywords: Keywords,
}

impl File {
    /// The name without its extensions, whose letters would match too many queries.
    pub fn stem(&self) -> &str {
        let name = self.name.trim_end_matches(".gz");
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}

impl From<ListedFile> for File {
    fn from(ListedFile { path, folder, notes }: ListedFile) -> Self {
        let name = file_name(&path);
        Self { keywords: Keywords::of(&[&format!("{folder}/{name}"), &notes]), path, name, folder }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
