//! Adds up the hauls in some files.

use std::path::{Path, PathBuf};

use life_core::search::{Conflict, Haul};

use super::error::Error;
use crate::store::haul::{HaulFile, load_haul};

/// The sum of the hauls, which is saved to any `output`. [`Haul::missing_soups`] says whether it is complete.
///
/// # Errors
/// Among others, if `output` is anything but a haul whose soups are all in the sum, unless with `force`.
///
/// # Panics
/// If there are no `paths`.
pub fn merge(paths: &[PathBuf], output: Option<&Path>, force: bool) -> Result<Haul, Error> {
    // The output may be an input too, so it is locked before any is read.
    let opened = output.map(|path| HaulFile::open(path, force)).transpose()?;
    let mut total = load_haul(&paths[0])?;
    for (index, path) in paths.iter().enumerate().skip(1) {
        let haul;
        (total, haul) = migrated_if_unlike(total, load_haul(path)?);
        total.merge(&haul).map_err(|conflict| blame(conflict, &paths[..index], path, &haul))?;
    }
    let total = total.migrated();
    if let Some((path, (mut file, old))) = output.zip(opened) {
        if let Some(old) = old.filter(|_| !force) {
            check_nothing_is_lost(path, &old, paths, &total)?;
        }
        file.save(&total)?;
    }
    Ok(total)
}

/// Old hauls that are alike stay so, since only one of the two might migrate.
fn migrated_if_unlike(one: Haul, other: Haul) -> (Haul, Haul) {
    if one.settings == other.settings { (one, other) } else { (one.migrated(), other.migrated()) }
}

/// Names the earlier file that the haul at `path` is in conflict with, which is the first if it has changed since.
fn blame(conflict: Conflict, earlier: &[PathBuf], path: &Path, haul: &Haul) -> Error {
    let found = earlier.iter().find_map(|other| {
        let (theirs, own) = migrated_if_unlike(load_haul(other).ok()?, haul.clone());
        Some((other, theirs.conflict(&own)?))
    });
    let (other, conflict) = found.unwrap_or((&earlier[0], conflict));
    Error::CannotMerge(other.clone(), path.to_owned(), conflict)
}

fn check_nothing_is_lost(path: &Path, old: &Haul, inputs: &[PathBuf], total: &Haul) -> Result<(), Error> {
    let is_merged = |input: &PathBuf| load_haul(input).is_ok_and(|input| input == *old);
    let old = &if total.settings.has_fine_kinds { old.clone().migrated() } else { old.clone() };
    let is_certain = !total.includes(old);
    if !is_certain && (total.can_compare(old) || inputs.iter().any(is_merged)) {
        return Ok(());
    }
    Err(Error::SoupsLost { path: path.to_owned(), is_certain, can_be_merged: total.conflict(old).is_none() })
}
