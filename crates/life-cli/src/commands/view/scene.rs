//! Converts between a file's document and the viewer's scene.

use std::path::Path;

use life_core::Document;
use life_tui::{Camera, Scene, Session};

/// A new session, whose title is the last part of `source` unless the pattern has a name.
pub fn session(document: Document, source: &str) -> Session {
    let mut scene = from_document(document);
    scene.about.source = Path::new(source).file_name().map(|name| name.display().to_string());
    scene.into()
}

pub fn from_document(document: Document) -> Scene {
    let mut scene = Scene::new(document.snapshot.clone());
    let Document { about: life_core::About { name, author, comments }, camera, .. } = document;
    (scene.about.name, scene.about.author, scene.about.comments) = (name, author, comments);
    scene.camera = camera.map(|camera| Camera::new(camera.x, camera.y, camera.zoom));
    scene
}

pub fn to_document(scene: &Scene) -> Document {
    let Scene { snapshot, about, camera, .. } = scene.clone();
    let mut document = Document::from(snapshot);
    (document.about.name, document.about.author, document.about.comments) = (about.name, about.author, about.comments);
    document.camera = camera.map(|it| life_core::Camera { x: it.x().clone(), y: it.y().clone(), zoom: it.zoom() });
    document
}
