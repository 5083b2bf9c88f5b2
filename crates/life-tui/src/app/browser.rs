//! The user's own patterns: those that the keys for the next and the previous one go through, and those that are listed.

use std::path::Path;
use std::sync::Arc;

use super::dialog::{Dialog, Library};
use crate::collection::Collection;
use crate::jobs::Source;
use crate::{Gallery, Listing, Settings};

#[derive(Default)]
pub struct Browser {
    listing: Option<Listing<Source>>,
    /// Whether the item at the listing's position has been opened.
    is_open: bool,
    /// The listing as it stood when the present pattern was opened.
    pub as_opened: Option<Listing<Source>>,
    /// As it was last read, if it has been.
    pub collection: Option<Collection>,
    /// The latest. It outlasts its listing, because the haul of a search may be nowhere else.
    gallery: Option<Arc<Gallery>>,
}

impl Browser {
    pub fn new(Settings { listing, gallery, .. }: &Settings) -> Self {
        let mut browser = Self { gallery: gallery.clone(), ..Self::default() };
        browser.start(listing.clone(), gallery.as_ref());
        browser.note_opened();
        browser
    }

    pub fn listing(&self) -> Option<&Listing<Source>> {
        self.listing.as_ref()
    }

    pub fn present_file(&self) -> Option<&Path> {
        if let Source::File(file) = self.listing()?.present()? { Some(file) } else { None }
    }

    /// The list of the latest gallery, at the present entry.
    pub fn gallery_list(&self) -> Option<Dialog> {
        let gallery = self.gallery.clone()?;
        let selected = self.present_entry().unwrap_or(gallery.first);
        Some(Dialog::Library(Box::new(Library::of_gallery(gallery, selected))))
    }

    /// The index of the present item, if that is an entry of the latest gallery.
    pub fn present_entry(&self) -> Option<usize> {
        let Source::Entry { gallery, index, .. } = self.listing()?.present()? else { return None };
        Arc::ptr_eq(gallery, self.gallery.as_ref()?).then_some(*index)
    }

    pub fn unopened(&self) -> Option<&Source> {
        self.listing()?.present().filter(|_| !self.is_open)
    }

    /// Its present item counts as not opened until [`note_opened`](Self::note_opened).
    pub fn set_listing(&mut self, listing: Option<Listing<Source>>) {
        self.listing = listing;
        self.is_open = false;
    }

    /// Goes through the files that came with a pattern, or else through its gallery.
    pub fn start(&mut self, files: Option<Listing>, gallery: Option<&Arc<Gallery>>) {
        let files = files.map(|Listing { items, position }| Listing {
            items: items.iter().cloned().map(Source::File).collect(),
            position,
        });
        let entries = |gallery: &Arc<Gallery>| {
            let entry = |index| Source::Entry { gallery: gallery.clone(), index, is_alone: false };
            Listing { items: (0..gallery.entries.len()).map(entry).collect(), position: gallery.first }
        };
        self.set_listing(files.or_else(|| gallery.map(entries)));
    }

    pub fn note_opened(&mut self) {
        self.is_open = true;
        self.as_opened = self.listing.clone();
    }

    /// With none, the earlier one stays.
    pub fn keep(&mut self, gallery: Option<Arc<Gallery>>) {
        self.gallery = gallery.or(self.gallery.take());
    }

    /// Moves before the item is read, so that a held key skips items and a damaged one can be passed.
    pub fn move_by(&mut self, step: isize) -> Result<Source, String> {
        let noun = if self.present_file().is_some() { "file" } else { "pattern" };
        let advice = match self.gallery {
            Some(_) => "That goes through a list: press B, and open one of its patterns first",
            None => "That goes through a folder or a file of several patterns, or the files found with /",
        };
        let listing = self.listing.as_mut().ok_or(advice)?;
        let next = listing.position.checked_add_signed(step).filter(|next| *next < listing.items.len());
        listing.position = next.ok_or(format!("This is the {} {noun}", if step > 0 { "last" } else { "first" }))?;
        self.is_open = false;
        Ok(listing.items[listing.position].clone())
    }
}
