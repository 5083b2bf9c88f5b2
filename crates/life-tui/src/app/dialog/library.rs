//! The search of the built-in patterns and the user's own files, or of a gallery, with a preview of the selected one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::key::Key;
use super::search::Search;
use crate::collection::{Collection, File};
use crate::jobs::{Preview, Source};
use crate::ranking::{Keywords, Ranker};
use crate::{Gallery, LibraryEntry, Listing};

/// The search counts the built-in patterns first, and then the files.
pub struct Library {
    built_in: Vec<(LibraryEntry, Keywords)>,
    /// None until the collection has been read for the first time.
    files: Option<Collection>,
    /// If there is one, its entries stand in place of the built-in patterns, and there are no files.
    pub gallery: Option<Arc<Gallery>>,
    pub search: Search,
    /// The file whose preview was last asked for.
    previewed: Option<PathBuf>,
    /// None while that is being read.
    pub preview: Option<Result<Box<Preview>, String>>,
}

#[derive(Clone, Copy)]
pub enum Listed<'a> {
    BuiltIn(&'a LibraryEntry),
    File(&'a File),
}

impl Library {
    pub fn new(entries: Vec<LibraryEntry>) -> Self {
        let with_keywords = |entry: LibraryEntry| {
            let keywords = Keywords::of(&[&entry.name, &entry.kind, &entry.credit, &entry.description]);
            (entry, keywords)
        };
        let built_in = entries.into_iter().map(with_keywords).collect();
        let mut library =
            Self { built_in, files: None, gallery: None, search: Search::default(), previewed: None, preview: None };
        library.rank();
        library
    }

    pub fn of_gallery(gallery: Arc<Gallery>, selected: usize) -> Self {
        let mut library = Self::new(gallery.entries.clone());
        library.files = Some(Collection::default());
        library.gallery = Some(gallery);
        library.search.select(selected);
        library
    }

    pub fn item(&self, index: usize) -> Listed<'_> {
        match self.built_in.get(index) {
            Some((entry, _)) => Listed::BuiltIn(entry),
            None => Listed::File(&self.files()[index - self.built_in.len()]),
        }
    }

    pub fn selection(&self) -> Option<Listed<'_>> {
        self.search.selection().map(|index| self.item(index))
    }

    pub fn is_complete(&self) -> bool {
        self.files.is_some()
    }

    pub fn take_key(&mut self, key: Key) {
        if self.search.take_key(key) {
            self.rank();
        }
    }

    /// The file to ask for a preview of, if another has been selected since the last call.
    pub fn next_to_preview(&mut self) -> Option<PathBuf> {
        let selected = self.selected_path();
        if selected == self.previewed {
            return None;
        }
        self.preview = None;
        self.previewed.clone_from(&selected);
        selected
    }

    pub fn set_preview(&mut self, file: &Path, preview: Result<Box<Preview>, String>) {
        if self.previewed.as_deref() == Some(file) {
            self.preview = Some(preview);
        }
    }

    fn files(&self) -> &[File] {
        self.files.as_deref().unwrap_or_default()
    }

    fn selected_path(&self) -> Option<PathBuf> {
        self.selection()?.path().map(Path::to_owned)
    }

    /// Of two that match in the same way, a built-in pattern comes before a file.
    fn rank(&mut self) {
        let mut ranker = Ranker::new(self.search.query.value());
        let built_in = self.built_in.iter().map(|(entry, keywords)| (entry.name.as_str(), keywords, false));
        let files = self.files.iter().flat_map(|files| files.iter()).map(|file| (file.stem(), &file.keywords, true));
        let rank =
            |(label, keywords, is_file)| ranker.rank(label, keywords).map(|(tier, score)| (tier, is_file, score));
        self.search.set_ranks(built_in.chain(files).map(rank));
    }

    /// A selection that the user has made stays. Until then it goes to the `present` file.
    pub fn set_files(&mut self, files: Collection, present: Option<&Path>) {
        let has_chosen = self.search.selected > 0;
        let is_untouched = !has_chosen && self.search.query.value().is_empty();
        let (index, path) = (self.search.selection(), self.selected_path());
        self.files = Some(files);
        self.rank();
        let index = match if is_untouched { present } else { path.as_deref() } {
            Some(path) => self.files().iter().position(|file| file.path == path).map(|it| it + self.built_in.len()),
            None => index.filter(|_| has_chosen),
        };
        if let Some(index) = index {
            self.search.select(index);
        }
    }

    /// The files that match, at the selected one.
    pub fn listing(&self) -> Listing<Source> {
        self.listing_of(|index| Some(Source::File(self.item(index).path()?.to_owned())))
    }

    /// The entries of the gallery that match, at the selected one. Only an object with cells can be opened alone.
    pub fn entry_listing(&self, wants_alone: bool) -> Result<Listing<Source>, &'static str> {
        let (gallery, selection) = self.gallery.as_ref().zip(self.search.selection()).ok_or("Nothing matches")?;
        let is_alone = wants_alone && gallery.has_soups;
        let entry = |index: usize| {
            let can_open = !is_alone || !gallery.entries[index].document.snapshot.pattern.is_empty();
            can_open.then(|| Source::Entry { gallery: gallery.clone(), index, is_alone })
        };
        entry(selection).ok_or("The haul does not have this object's cells; Enter opens its soup")?;
        Ok(self.listing_of(entry))
    }

    fn listing_of(&self, source: impl Fn(usize) -> Option<Source>) -> Listing<Source> {
        let sources = |matches: &[usize]| -> Arc<[Source]> { matches.iter().copied().filter_map(&source).collect() };
        let Search { matches, selected, .. } = &self.search;
        Listing { items: sources(matches), position: sources(&matches[..*selected]).len() }
    }
}

impl<'a> Listed<'a> {
    pub fn label(self) -> &'a str {
        match self {
            Self::BuiltIn(entry) => &entry.name,
            Self::File(file) => &file.name,
        }
    }

    fn path(self) -> Option<&'a Path> {
        if let Self::File(file) = self { Some(&file.path) } else { None }
    }
}
