//! A host that keeps its files in memory, and writes patterns as pictures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use life_core::analysis::{Fate, Statistics};
use life_core::theme::Theme;
use life_core::{Bounds, Document, ListedFile, ListedSession, Pattern, Rule, RuleError, Session, Snapshot};

use super::rig::{GLIDER, document, picture, rows};
use crate::{Gallery, Host, HostError, LibraryEntry, Listing, Opened, Target};

/// The files whose names begin like this are the collection.
pub const FOLDER: &str = "/mine/";

/// The host's one rule file, in which each cell counts down.
pub const FADE: &str = "@RULE Fade
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var n={0,1,2}
var e={n}
var s={n}
var w={n}
2,n,e,s,w,1
1,n,e,s,w,0
@NAMES
2 bright
@COLORS
0 255 255 255
1 255 255 200
2 0 0 255
";

#[derive(Default)]
pub struct FakeHost {
    pub files: Mutex<BTreeMap<String, Document>>,
    pub galleries: Mutex<BTreeMap<String, Arc<Gallery>>>,
    /// By slot, the oldest first.
    autosaves: Mutex<Vec<(usize, Session)>>,
    pub is_disk_full: AtomicBool,
    gate: Option<Gate>,
}

/// Each open says that it has started, and then waits to be released.
struct Gate {
    started: Sender<String>,
    released: Mutex<Receiver<()>>,
}

impl FakeHost {
    pub fn with_slow_opens(started: Sender<String>, released: Receiver<()>) -> Self {
        Self { gate: Some(Gate { started, released: Mutex::new(released) }), ..Self::default() }
    }

    pub fn newest_autosave(&self) -> Option<Session> {
        self.autosaves.lock().unwrap().last().map(|(_, session)| session.clone())
    }
}

fn autosave_path(slot: usize) -> PathBuf {
    format!("{slot}.autosave").into()
}

impl Host for FakeHost {
    fn open(&self, source: &str) -> Result<Opened, HostError> {
        if let Some(gate) = &self.gate {
            gate.started.send(source.into()).unwrap();
            gate.released.lock().unwrap().recv().unwrap();
        }
        if source == FOLDER {
            let files: Vec<PathBuf> = self.collection().into_iter().map(|entry| entry.path).collect();
            let first = self.open_file(&files[0])?;
            return Ok(Opened { listing: Some(Listing { items: files.into(), position: 0 }), ..first });
        }
        self.open_file(Path::new(source))
    }

    fn open_file(&self, file: &Path) -> Result<Opened, HostError> {
        if let Some(gallery) = self.galleries.lock().unwrap().get(&file.display().to_string()) {
            return Ok(Opened { gallery: Some(gallery.clone()), ..(gallery.open)(gallery.first)?.into() });
        }
        match self.autosaves.lock().unwrap().iter().find(|(slot, _)| autosave_path(*slot) == file) {
            Some((_, session)) => Ok(session.clone().into()),
            None => self.preview(file).map(Opened::from),
        }
    }

    fn preview(&self, file: &Path) -> Result<Document, HostError> {
        let name = file.display().to_string();
        self.files.lock().unwrap().get(&name).cloned().ok_or(HostError::Failed(format!("{name}: no such file")))
    }

    fn parse(&self, text: &str, _: &Rule) -> Result<Opened, HostError> {
        let is_picture = text.chars().all(|character| ".O23456789\r".contains(character));
        let rows: Vec<&str> = text.split('\r').collect();
        is_picture.then(|| document(picture(&rows)).into()).ok_or(HostError::Failed("no pattern in it".into()))
    }

    fn rle(&self, cells: Snapshot) -> Result<String, HostError> {
        Ok(rows(&cells.pattern).join("$"))
    }

    fn save(&self, document: &Document, target: &Target) -> Result<(PathBuf, Vec<String>), HostError> {
        let mut files = self.files.lock().unwrap();
        let name = match target {
            Target::Unnamed => format!("life-{}.state", files.len()),
            Target::New(name) if name.starts_with("full/") => return Err(HostError::Failed("the disk is full".into())),
            Target::New(name) if files.contains_key(name) => return Err(HostError::Exists(name.into())),
            Target::New(name) => name.clone(),
            Target::Replace(path) if document.origin.is_partial => {
                return Err(HostError::WouldLose { path: path.clone(), loss: "the rest would be lost".into() });
            }
            Target::Replace(path) | Target::Forced(path) => path.display().to_string(),
        };
        files.insert(name.clone(), document.clone());
        Ok((name.into(), Vec::new()))
    }

    fn save_picture(&self, cells: &Snapshot, region: &Bounds, _: Theme, target: &Target) -> Result<PathBuf, HostError> {
        self.save(&document(cells.pattern.clipped(region)), target).map(|(path, _)| path)
    }

    fn rule(&self, typed: &str) -> Result<Rule, HostError> {
        match typed {
            "Fade" => Ok(Rule::from_rule_file(FADE).unwrap()),
            _ => typed.parse().map_err(|error: RuleError| HostError::Failed(error.to_string())),
        }
    }

    fn next_soup(&self) -> Result<Document, HostError> {
        self.preview(Path::new("soup"))
    }

    fn complete(&self, prefix: &str) -> Vec<String> {
        self.files.lock().unwrap().keys().filter(|name| name.starts_with(prefix)).cloned().collect()
    }

    fn library(&self) -> Vec<LibraryEntry> {
        let entry = |name: &str, kind: &str, rows: &[&str]| LibraryEntry {
            name: name.into(),
            kind: kind.into(),
            count: None,
            credit: "discoverer unknown".into(),
            description: format!("The {name} is here to be searched for, and to be seen in the preview."),
            document: document(picture(rows)),
        };
        vec![
            entry("block", "still life", &["OO", "OO"]),
            entry("blinker", "oscillator, period 2", &["OOO"]),
            entry("glider", "spaceship, period 4", GLIDER),
        ]
    }

    fn collection(&self) -> Vec<ListedFile> {
        let entry = |(name, document): (&String, &Document)| ListedFile {
            path: name.into(),
            folder: "mine".into(),
            notes: document.about.comments.join("\n"),
        };
        self.files.lock().unwrap().iter().filter(|(name, _)| name.starts_with(FOLDER)).map(entry).collect()
    }

    fn name(&self, _: &Pattern, _: &Rule, fate: &Fate) -> Option<String> {
        let Fate::Periodic(object) = fate else { return None };
        let names = [("xq4_153", "glider"), ("xs4_33", "block"), ("xp2_7", "blinker")];
        names.iter().find(|(apgcode, _)| object.apgcode.as_deref() == Some(apgcode)).map(|(_, name)| name.to_string())
    }

    fn measures(&self, _: &Fate, _: Option<&Bounds>, _: Option<&Statistics>) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn autosave(&self, slot: usize, session: &Session) -> Result<(), HostError> {
        if self.is_disk_full.load(Ordering::Relaxed) {
            return Err(HostError::Failed("the disk is full".into()));
        }
        let mut autosaves = self.autosaves.lock().unwrap();
        autosaves.retain(|(stored, _)| *stored != slot);
        autosaves.push((slot, session.clone()));
        Ok(())
    }

    fn autosaves(&self) -> Vec<ListedSession> {
        let describe = |(slot, session): &(usize, Session)| ListedSession {
            path: autosave_path(*slot),
            title: session.document.about.title(&session.document.origin).map(str::to_owned),
            generation: session.document.snapshot.generation.clone(),
            population: session.document.snapshot.pattern.population(),
            age: Duration::from_secs(300),
        };
        self.autosaves.lock().unwrap().iter().rev().map(describe).collect()
    }
}
