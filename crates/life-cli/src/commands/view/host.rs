//! Answers the viewer's requests with `life-io`.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use life_core::analysis::Identity;
use life_core::theme::Theme;
use life_core::{Bounds, Document, Origin, Pattern, Rule, Snapshot, budget};
use life_io::image::{self, Style};
use life_io::source::{Seed, Source};
use life_io::{Format, Reader, library};
use life_tui::{Autosave, CollectionEntry, Host, HostError, LibraryEntry, Opened, Scene, Session, Target};

use super::autosaves::{self, Autosaves};
use super::collection::{self, Folder};
use super::{paths, scene};

/// Keeps each preview to a fraction of a second.
const PREVIEW_MEMORY: u64 = 64 << 20;

pub struct Files {
    pub autosaves: Autosaves,
    pub reader: Reader,
    /// Puts soups under the rule that the flags give.
    pub loader: Reader,
    pub last_seed: Mutex<Seed>,
    /// The folder on the command line. Its files too are put under the rule that the flags give.
    pub first_folder: Option<PathBuf>,
    /// Those of the collection. One that the user opens goes first.
    pub folders: Mutex<Vec<Folder>>,
}

impl Files {
    fn open_folder(&self, folder: &Path) -> Result<Opened, HostError> {
        let opened = self.open_first(collection::files_in(folder), folder)?;
        Folder::new(folder).put_first(&mut self.folders());
        Ok(opened)
    }

    fn open_first(&self, files: Vec<PathBuf>, name: &Path) -> Result<Opened, HostError> {
        let (mut opened, listing) =
            collection::open_first(files, name, |file| Ok(self.open_file(file)?)).map_err(failed)?;
        opened.listing = Some(listing);
        Ok(opened)
    }

    fn folders(&self) -> MutexGuard<'_, Vec<Folder>> {
        self.folders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for Files {
    fn open(&self, typed: &str) -> Result<Opened, HostError> {
        let dropped = Some(paths::dropped(typed)).filter(|paths| paths.iter().all(|path| path.is_absolute()));
        let path = match dropped.as_deref() {
            Some([path]) => path.clone(),
            Some(files @ [first, ..]) => return self.open_first(files.to_vec(), first),
            _ => paths::expand(typed),
        };
        if Source::from(&path).folder().is_some() { self.open_folder(&path) } else { self.open_file(&path) }
    }

    fn open_file(&self, file: &Path) -> Result<Opened, HostError> {
        if autosaves::is_autosave(file) {
            return self.resume(file);
        }
        let source = match &self.first_folder {
            Some(folder) if file.starts_with(folder) => self.loader.open(file),
            _ => self.reader.open(file),
        };
        source.map(opened).map_err(failed)
    }

    fn preview(&self, file: &Path) -> Result<Opened, HostError> {
        let mut reader = self.reader.clone();
        reader.memory = PREVIEW_MEMORY.min(budget::JOB.of(reader.memory));
        reader.threads = 1;
        reader.open(file).map(opened).map_err(|error| failed(format!("No preview: {error}")))
    }

    fn collection(&self) -> Vec<CollectionEntry> {
        let folders = self.folders().clone();
        collection::entries(folders.iter())
    }

    fn next_soup(&self) -> Result<Opened, HostError> {
        let mut seed = self.last_seed.lock().unwrap_or_else(PoisonError::into_inner);
        *seed = seed.next();
        self.loader.open(Source::Soup(seed.clone())).map(opened).map_err(failed)
    }

    fn parse(&self, text: &str) -> Result<Opened, HostError> {
        let loaded = self.reader.parse(text, "pasted text").map_err(failed)?;
        let warnings = loaded.origin.warnings.clone();
        Ok(Opened::new(scene::from_document(loaded).into(), warnings))
    }

    fn rle(&self, scene: &Scene) -> Result<String, HostError> {
        let mut rle = Vec::new();
        life_io::write(&mut rle, "clipboard", &scene::to_document(scene), Format::Rle.into()).map_err(failed)?;
        // The cells were picked up from their place, so a line that gives the position would only be clutter.
        Ok(String::from_utf8_lossy(&rle).split_inclusive('\n').filter(|line| !line.starts_with("#CXRLE")).collect())
    }

    fn save(&self, scene: &Scene, target: &Target) -> Result<(PathBuf, Vec<String>), HostError> {
        let document = scene::to_document(scene);
        let Some(path) = named(target)? else {
            let path =
                life_io::save_new_state(paths::save_folder(), &paths::stem(&document.snapshot.generation), &document);
            return Ok((path.map_err(failed)?, Vec::new()));
        };
        let warnings = life_io::save(&path, &document, life_io::SaveOptions { force: true, ..Default::default() })
            .map_err(failed)?;
        Ok((path, warnings))
    }

    fn export(&self, pattern: &Pattern, region: &Bounds, target: &Target) -> Result<PathBuf, HostError> {
        self.export_snapshot(
            &Snapshot { pattern: pattern.clone(), ..Snapshot::default() },
            region,
            Theme::default(),
            target,
        )
    }

    fn export_snapshot(
        &self,
        snapshot: &Snapshot,
        region: &Bounds,
        theme: Theme,
        target: &Target,
    ) -> Result<PathBuf, HostError> {
        let pattern = &snapshot.pattern;
        let style =
            Style { theme, rule: Some(snapshot.rule.clone()), region: Some(region.clone()), ..Style::default() };
        let write = |path: &Path| image::save_png(path, pattern, &style).map(|_| path.to_owned()).map_err(failed);
        match named(&with_png_extension(target))? {
            Some(path) => write(&path),
            None => {
                let path = paths::reserve_picture().map_err(failed)?;
                write(&path).inspect_err(|_| _ = fs::remove_file(&path))
            }
        }
    }

    fn rule(&self, typed: &str) -> Result<Rule, HostError> {
        let path = paths::expand(typed);
        let is_rule_file = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rule"));
        if is_rule_file { self.reader.load_rule(&path) } else { self.reader.rule(typed) }.map_err(failed)
    }

    fn complete(&self, prefix: &str) -> Vec<String> {
        paths::complete(prefix)
    }

    fn library(&self) -> Vec<LibraryEntry> {
        let entry = |entry: &library::Entry| {
            let mut listed = LibraryEntry::default();
            (listed.name, listed.kind, listed.credit) = (entry.name.into(), entry.behavior(), entry.credit());
            (listed.description, listed.scene) = (entry.description.into(), scene::from_document(entry.document()));
            listed
        };
        library::all().map(entry).collect()
    }

    fn name(&self, pattern: &Pattern, rule: &Rule, identity: &Identity) -> Option<String> {
        let name = match identity {
            Identity::Periodic(object) => library::name_of_code(object.apgcode.as_deref()?, rule),
            _ => library::recognize(pattern, rule, identity).map(|entry| entry.name),
        };
        name.map(str::to_owned)
    }

    fn autosave(&self, slot: usize, session: &Session) -> Result<(), HostError> {
        self.autosaves.store(slot, session).map_err(failed)
    }

    fn autosaves(&self) -> Vec<Autosave> {
        self.autosaves.list()
    }

    fn resume(&self, autosave: &Path) -> Result<Opened, HostError> {
        let session = autosaves::load(autosave, self.reader.memory).map_err(failed)?;
        Ok(Opened::new(session, Vec::new()))
    }
}

fn opened(document: Document) -> Opened {
    let Origin { name, warnings, .. } = document.origin.clone();
    Opened::new(scene::session(document, &name), warnings)
}

/// The path to write, if the user named one.
fn named(target: &Target) -> Result<Option<PathBuf>, HostError> {
    let path = match target {
        Target::Unnamed => return Ok(None),
        Target::Replace(path) => return Ok(Some(path.clone())),
        Target::New(typed) => paths::expand(typed),
    };
    match fs::symlink_metadata(&path) {
        Ok(_) if path.is_dir() => Err(failed(format!("{} is a folder; name a file in it", path.display()))),
        Ok(_) => Err(HostError::Exists(path)),
        Err(_) => Ok(Some(path)),
    }
}

fn with_png_extension(target: &Target) -> Target {
    match target {
        Target::New(typed) if !typed.to_lowercase().ends_with(".png") => Target::New(format!("{typed}.png")),
        _ => target.clone(),
    }
}

/// The alternate form includes an error's causes.
fn failed(error: impl Display) -> HostError {
    HostError::Failed(format!("{error:#}"))
}
