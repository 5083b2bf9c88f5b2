//! The user's own files: those that the keys for the next and the previous one go through, and those that are searched.

use std::path::{Path, PathBuf};

use crate::Listing;
use crate::collection::Collection;

pub struct Browser {
    listing: Option<Listing>,
    /// Whether the file at the listing's position has been opened.
    is_open: bool,
    /// As it was last read, if it has been.
    pub collection: Option<Collection>,
}

impl Browser {
    pub fn new(listing: Option<Listing>) -> Self {
        Self { listing, is_open: true, collection: None }
    }

    pub fn listing(&self) -> Option<&Listing> {
        self.listing.as_ref()
    }

    pub fn present_file(&self) -> Option<&Path> {
        self.listing()?.present()
    }

    pub fn unopened_file(&self) -> Option<&Path> {
        self.present_file().filter(|_| !self.is_open)
    }

    /// Its present file counts as not opened until [`note_opened`](Self::note_opened).
    pub fn set_listing(&mut self, listing: Option<Listing>) {
        self.listing = listing;
        self.is_open = false;
    }

    pub fn note_opened(&mut self) {
        self.is_open = true;
    }

    /// Moves before the file is read, so that a held key skips files and a damaged one can be passed.
    pub fn move_by(&mut self, step: isize) -> Result<PathBuf, &'static str> {
        let listing =
            self.listing.as_mut().ok_or("That goes through a folder opened with o, or the files found with /")?;
        let next = listing.position.checked_add_signed(step).filter(|next| *next < listing.files.len());
        listing.position = next.ok_or(if step > 0 { "This is the last file" } else { "This is the first file" })?;
        self.is_open = false;
        Ok(listing.files[listing.position].clone())
    }
}
