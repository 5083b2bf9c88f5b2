//! The file that `-o` names, which is replaced only by a haul that has all of its soups.

use std::path::Path;

use anyhow::{Result, ensure};

use super::haul::Haul;
use crate::exit::BadUsage;

/// Checks that a haul can be saved at `path`, and loads the one that is there. Any other file is an error.
pub fn open(path: &Path) -> Result<Option<Haul>> {
    ensure!(path != Path::new("-"), BadUsage("-o needs a file; --json prints the result".to_owned()));
    life_io::check_writable(path)?;
    load(path)
}

/// Fails if another process has saved soups there that the haul may lack. Unlike a lock, this works across machines.
///
/// `earlier` is the haul as this process last loaded or saved it.
pub fn save_unless_overtaken(haul: &Haul, earlier: &Haul, path: &Path) -> Result<()> {
    let is_included =
        |saved: &Haul| haul.includes(saved) && (haul.can_compare(saved) || earlier.is_of_same_soups(saved));
    let is_overtaken = load(path)?.is_some_and(|saved| !is_included(&saved));
    ensure!(
        !is_overtaken,
        "{}: another search or merge has saved other soups there, so this one stops",
        path.display()
    );
    Ok(haul.save(path)?)
}

fn load(path: &Path) -> Result<Option<Haul>> {
    // An empty file, as `mktemp` makes, has nothing to lose.
    let has_contents = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    has_contents.then(|| Haul::load(path)).transpose()
}
