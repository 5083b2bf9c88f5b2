//! What is known about a pattern beside its cells. The patterns that are made from it share that.

use std::iter;
use std::path::{self, PathBuf};
use std::sync::{Arc, OnceLock};

use life_core::{About, Document, Origin, Snapshot};

/// A name, an author and comments, then the origin's name and path, and whether that holds more.
pub type Pickled = (Option<String>, Option<String>, Vec<String>, String, Option<PathBuf>, bool);

/// Documents without their cells.
pub struct Notes {
    own: Arc<Document>,
    /// The files of other patterns that went into this one. A save protects them as it does its own.
    others: Vec<Arc<Document>>,
    edited: OnceLock<Arc<Notes>>,
}

impl Notes {
    pub fn new(about: About, origin: Origin) -> Arc<Self> {
        // The working directory may change before a save looks for the file.
        let path = origin.path.map(|path| path::absolute(&path).unwrap_or(path));
        let origin = Origin { path, warnings: Vec::new(), ..origin };
        Self::of(Document { about, origin, ..Document::default() }.into(), Vec::new())
    }

    fn of(own: Arc<Document>, others: Vec<Arc<Document>>) -> Arc<Self> {
        Arc::new(Self { own, others, edited: OnceLock::new() })
    }

    pub fn about(&self) -> &About {
        &self.own.about
    }

    pub fn document(&self, snapshot: Snapshot) -> Document {
        Document { snapshot, about: self.own.about.clone(), camera: None, origin: self.own.origin.clone() }
    }

    pub fn other_inputs(&self) -> Vec<Document> {
        self.others.iter().map(|other| Document::clone(other)).collect()
    }

    /// For a pattern with other cells than the one that these notes name.
    pub fn edited(self: &Arc<Self>) -> Arc<Self> {
        if self.about().name.is_none() && self.about().author.is_none() {
            return Arc::clone(self);
        }
        Arc::clone(self.edited.get_or_init(|| {
            let mut own = Document::clone(&self.own);
            own.about.demote_to_comment();
            Self::of(own.into(), self.others.clone())
        }))
    }

    /// For a pattern that is made from this one and another.
    pub fn joined(self: &Arc<Self>, other: &Self) -> Arc<Self> {
        let is_known = |path: &Option<PathBuf>| path.is_none() || self.inputs().any(|known| known.origin.path == *path);
        let new: Vec<_> = other.inputs().filter(|input| !is_known(&input.origin.path)).cloned().collect();
        let edited = self.edited();
        if new.is_empty() { edited } else { Self::of(Arc::clone(&edited.own), [&self.others[..], &new].concat()) }
    }

    /// For the same pattern once it has been put under another rule, which may have changed its notes.
    pub fn with(&self, about: About) -> Arc<Self> {
        Self::of(Document { about, ..Document::clone(&self.own) }.into(), self.others.clone())
    }

    pub fn pickled(&self) -> Vec<Pickled> {
        let pickled = |input: &Arc<Document>| {
            let Document { about: About { name, author, comments }, origin, .. } = Document::clone(input);
            (name, author, comments, origin.name, origin.path, origin.is_partial)
        };
        self.inputs().map(pickled).collect()
    }

    pub fn unpickled(pickled: Vec<Pickled>) -> Arc<Self> {
        let mut inputs = pickled.into_iter().map(|(name, author, comments, origin, path, is_partial)| {
            let origin = Origin { name: origin, path, is_partial, ..Origin::default() };
            Arc::new(Document { about: About { name, author, comments }, origin, ..Document::default() })
        });
        Self::of(inputs.next().unwrap_or_default(), inputs.collect())
    }

    fn inputs(&self) -> impl Iterator<Item = &Arc<Document>> {
        iter::once(&self.own).chain(&self.others)
    }
}
