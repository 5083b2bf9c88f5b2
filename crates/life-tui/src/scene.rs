//! The values that the viewer and its host exchange: a universe at rest, and what goes with it.

use life_core::Snapshot;

use crate::Camera;

/// What a file says about its pattern. The viewer shows the name, and hands the rest back when it saves.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct About {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who made or found it.
    pub author: Option<String>,
    /// Free text, one line each.
    pub comments: Vec<String>,
    /// Where the pattern came from, such as the name of its file.
    pub source: Option<String>,
}

impl About {
    /// What the viewer calls the pattern: its name, or else its source.
    pub fn title(&self) -> Option<&str> {
        self.name.as_deref().or(self.source.as_deref())
    }
}

/// What a pattern file holds.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Scene {
    /// The universe.
    pub snapshot: Snapshot,
    /// Its name and notes.
    pub about: About,
    /// Where to look; with none, the viewer fits the pattern.
    pub camera: Option<Camera>,
}

impl Scene {
    /// A scene with no notes and no camera.
    pub fn new(snapshot: Snapshot) -> Self {
        Self { snapshot, ..Self::default() }
    }
}

/// What an autosave holds: a scene, and the earlier states that cannot be computed from it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Session {
    /// The present.
    pub scene: Scene,
    /// The pattern as loaded, which a reset returns to; none if that is the present.
    pub start: Option<Snapshot>,
    /// The result of the last edit; none if nothing was edited. The present evolved from this, or else from `start`.
    pub edited: Option<Snapshot>,
}

impl From<Scene> for Session {
    fn from(scene: Scene) -> Self {
        Self { scene, ..Self::default() }
    }
}
