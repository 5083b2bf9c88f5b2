//! Answers the viewer's requests with `life-io`.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use life_core::analysis::{Fate, Statistics};
use life_core::theme::Theme;
use life_core::{
    Bounds, Control, Document, ListedFile, ListedSession, Pattern, Resources, Rule, Session, Snapshot, budget,
};
use life_io::collection::{self, Collection};
use life_io::image::{Renderer, Style};
use life_io::source::{Seed, Source, gallery};
use life_io::{Autosaves, FileType, Format, Reader, Refusal, SaveOptions, library, typed_path};
use life_tui::{Gallery, Host, HostError, LibraryEntry, Listing, Opened, Target};

/// Keeps each preview to a fraction of a second.
const PREVIEW_MEMORY: u64 = 64 << 20;

/// So that a folder of damaged files is not read to its end before anything shows.
const MOST_FAILURES: usize = 100;

pub struct Files {
    pub autosaves: Autosaves,
    pub reader: Reader,
    /// Puts soups under the rule that the flags give.
    pub loader: Reader,
    pub last_seed: Mutex<Seed>,
    /// The folder on the command line. Its files too are put under the rule that the flags give.
    pub first_folder: Option<PathBuf>,
    pub collection: Mutex<Collection>,
}

impl Files {
    fn open_path(&self, path: &Path) -> Result<Opened, HostError> {
        if Source::from(path).folder().is_none() {
            return self.open_file(path);
        }
        let opened = self.open_listed(collection::files_in(path), path)?;
        locked(&self.collection).put_first(path);
        Ok(opened)
    }

    fn open_listed(&self, files: Vec<PathBuf>, name: &Path) -> Result<Opened, HostError> {
        open_first(files, name, |file| self.load(file, Some(name))).map_err(failed)
    }

    /// `opening` is a folder that is not in the collection yet.
    fn load(&self, file: &Path, opening: Option<&Path>) -> Result<Opened> {
        if Autosaves::is_autosave(file) {
            return Ok(Autosaves::load(file, self.reader.memory)?.into());
        }
        let is_from_command_line = self.first_folder.as_ref().is_some_and(|folder| file.starts_with(folder));
        let mut reader = self.within_collection(if is_from_command_line { &self.loader } else { &self.reader });
        reader.opened_folders.extend(opening.map(Path::to_owned));
        Ok(with_gallery(reader.browse(file)?))
    }

    /// A yes forces the save, so the question also says if the file would evolve differently.
    fn check_for_several(&self, path: &Path, document: &Document) -> Result<(), HostError> {
        let Some(several) = self.reader.several_in(path) else { return Ok(()) };
        let mut loss = format!("{} holds {several}, which would be lost", path.display());
        if let Err(error) = life_io::check_save(path, document, SaveOptions::default())
            && let Some(refusal @ Refusal::EvolvesDifferently(_)) = error.refusal()
        {
            loss += &format!(", and {refusal}");
        }
        Err(HostError::WouldLose { path: path.to_owned(), loss })
    }

    fn within_collection(&self, reader: &Reader) -> Reader {
        locked(&self.collection).folders().fold(reader.clone(), |reader, folder| reader.within(folder))
    }
}

impl Host for Files {
    fn open(&self, typed: &str) -> Result<Opened, HostError> {
        let dropped = Some(typed_path::dropped(typed)).filter(|paths| paths.iter().all(|path| path.is_absolute()));
        match dropped.as_deref() {
            Some([path]) => self.open_path(path),
            Some(files @ [first, ..]) => self.open_listed(files.to_vec(), first),
            _ => self.open_path(&typed_path::expand(typed)),
        }
    }

    fn open_file(&self, file: &Path) -> Result<Opened, HostError> {
        self.load(file, None).map_err(failed)
    }

    fn preview(&self, file: &Path) -> Result<Document, HostError> {
        let mut reader = self.within_collection(&self.reader);
        reader.memory = PREVIEW_MEMORY.min(budget::JOB.of(reader.memory));
        reader.threads = 1;
        reader.open(file).map_err(|error| failed(format_args!("No preview: {error}")))
    }

    fn collection(&self) -> Vec<ListedFile> {
        let collection = locked(&self.collection).clone();
        collection.files()
    }

    fn next_soup(&self) -> Result<Document, HostError> {
        let mut seed = locked(&self.last_seed);
        *seed = seed.next();
        self.loader.open(Source::Soup(seed.clone())).map_err(failed)
    }

    fn parse(&self, text: &str, rule: &Rule) -> Result<Opened, HostError> {
        let mut reader = self.reader.clone();
        if life_io::is_apgcode(text) {
            reader.assumed_rule = Some(rule.base());
        }
        reader.browse_text(text, "pasted text").map(with_gallery).map_err(failed)
    }

    fn rle(&self, cells: Snapshot) -> Result<String, HostError> {
        let mut rle = Vec::new();
        life_io::write(&mut rle, "clipboard", &cells.into(), Format::Rle.into()).map_err(failed)?;
        // The cells were picked up from their place, so a line that gives only the position would be clutter.
        let is_clutter = |line: &str| line.starts_with("#CXRLE") && !line.contains("Gen=");
        Ok(String::from_utf8_lossy(&rle).split_inclusive('\n').filter(|line| !is_clutter(line)).collect())
    }

    fn save(&self, document: &Document, target: &Target) -> Result<(PathBuf, Vec<String>), HostError> {
        let path = named(target);
        if let Err(HostError::Exists(path)) = &path {
            // There is nothing to ask about a name that cannot be saved under.
            FileType::from_path(path).map_err(failed)?;
        }
        let Some(path) = path? else {
            let stem = typed_path::stem(&document.snapshot.generation);
            let path = life_io::save_new_state(typed_path::save_folder(), &stem, document).map_err(failed)?;
            return Ok((path, Vec::new()));
        };
        if matches!(target, Target::Replace(_)) {
            self.check_for_several(&path, document)?;
        }
        let save = |force| life_io::save(&path, document, SaveOptions { force, ..SaveOptions::default() });
        let warnings = save(matches!(target, Target::Forced(_))).or_else(|error| match error.refusal() {
            // These only protect the file, which the user has agreed to replace.
            Some(Refusal::DefaultPattern | Refusal::UnrelatedFile) => save(true).map_err(failed),
            Some(_) => Err(HostError::WouldLose { path: path.clone(), loss: error.to_string() }),
            None => Err(failed(error)),
        })?;
        Ok((path, warnings))
    }

    fn save_picture(
        &self,
        cells: &Snapshot,
        region: &Bounds,
        theme: Theme,
        target: &Target,
    ) -> Result<PathBuf, HostError> {
        let style = Style { theme, region: Some(region.clone()), ..Style::default() };
        let (renderer, document) = (Renderer { style, ..Renderer::default() }, cells.clone().into());
        let (resources, control) = (Resources::default(), Control::default());
        let write =
            |path: &Path| renderer.save(path, &document, &resources, &control).map(|_| path.to_owned()).map_err(failed);
        match named(&with_png_extension(target))? {
            Some(path) => write(&path),
            None => {
                let path = typed_path::reserve_picture().map_err(failed)?;
                write(&path).inspect_err(|_| _ = fs::remove_file(&path))
            }
        }
    }

    fn rule(&self, typed: &str) -> Result<Rule, HostError> {
        self.reader.rule_for(&typed_path::expand(typed).to_string_lossy(), &Source::Default).map_err(failed)
    }

    fn complete(&self, prefix: &str) -> Vec<String> {
        typed_path::complete(prefix)
    }

    fn library(&self) -> Vec<LibraryEntry> {
        let entry = |entry: &library::Entry| LibraryEntry {
            name: entry.name.into(),
            kind: entry.behavior(),
            count: None,
            credit: entry.credit(),
            description: entry.description.into(),
            document: entry.document(),
        };
        library::featured_first().map(entry).collect()
    }

    fn name(&self, pattern: &Pattern, rule: &Rule, fate: &Fate) -> Option<String> {
        library::recognize(pattern, rule, fate).map(|entry| entry.name.to_owned())
    }

    fn measures(
        &self,
        fate: &Fate,
        bounds: Option<&Bounds>,
        statistics: Option<&Statistics>,
    ) -> Vec<(&'static str, String)> {
        life_io::report::measures_in_words(fate, bounds, statistics)
    }

    fn autosave(&self, slot: usize, session: &Session) -> Result<(), HostError> {
        self.autosaves.store(slot, session).map_err(failed)
    }

    fn autosaves(&self) -> Vec<ListedSession> {
        self.autosaves.list()
    }
}

/// What a [`Reader`] has browsed, as the viewer takes it.
pub fn with_gallery((document, gallery): (Document, Option<gallery::Gallery>)) -> Opened {
    let entry = |gallery::Entry { name, kind, count, credit, description, picture }| LibraryEntry {
        name,
        kind,
        count,
        credit,
        description,
        document: picture.unwrap_or_default(),
    };
    let gallery = gallery.map(|gallery::Gallery { title, entries, first, contents }| Gallery {
        title,
        entries: entries.into_iter().map(entry).collect(),
        first,
        has_soups: contents.are_soups(),
        open: Box::new(move |index| contents.open(index).map_err(failed)),
    });
    Opened { gallery: gallery.map(Arc::new), ..document.into() }
}

/// Opens the first of `files` that can be opened, with a warning if any cannot. If none can, the error is the first's.
pub fn open_first(files: Vec<PathBuf>, name: &Path, open: impl Fn(&Path) -> Result<Opened>) -> Result<Opened> {
    let mut first_error = None;
    for (position, file) in files.iter().enumerate().take(MOST_FAILURES) {
        match open(file) {
            Ok(mut opened) => {
                let passed_over = first_error.map(|error| format!("passed over {position} of the files: {error:#}"));
                opened.session.document.origin.warnings.extend(passed_over);
                return Ok(Opened { listing: Some(Listing { items: files.into(), position }), ..opened });
            }
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.unwrap_or_else(|| anyhow!("{}: there are no pattern files in this folder", name.display())))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The path to write, if the user named one.
fn named(target: &Target) -> Result<Option<PathBuf>, HostError> {
    let path = match target {
        Target::Unnamed => return Ok(None),
        Target::Replace(path) | Target::Forced(path) => return Ok(Some(path.clone())),
        Target::New(typed) => typed_path::expand(typed),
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
