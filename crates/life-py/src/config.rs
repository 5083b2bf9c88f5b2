//! What all calls in this process share: threads, compiled rules, the memory limit and the folders of rule files.

use std::mem;
use std::path::{self, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use life_core::{Engine, Options, Resources};
use life_io::source::standard_rule_folders;
use life_io::{Reader, settings, system};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::error::{self, Error, Result};
use crate::number::Integer;

struct Config {
    resources: Resources,
    rule_folders: Vec<PathBuf>,
}

/// It is locked only under the interpreter's lock, and so never while Python forks.
fn config(_: Python<'_>) -> MutexGuard<'static, Config> {
    static CONFIG: LazyLock<Mutex<Config>> = LazyLock::new(|| {
        Mutex::new(Config { resources: Resources::new(system::options(None, None)), rule_folders: Vec::new() })
    });
    CONFIG.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn resources(py: Python<'_>) -> Resources {
    config(py).resources.clone()
}

pub fn options(py: Python<'_>) -> Options {
    config(py).resources.options()
}

/// A reader within the limits, which looks for rule files where the command line does.
pub fn reader(py: Python<'_>) -> PyResult<Reader> {
    static USUAL_FOLDERS: PyOnceLock<Vec<PathBuf>> = PyOnceLock::new();
    let mut damage = None;
    let usual = USUAL_FOLDERS.get_or_init(py, || {
        let own = settings::user_rule_folders().map_err(|error| damage = Some(error)).unwrap_or_default();
        [own, standard_rule_folders()].concat()
    });
    error::warn(py, damage)?;
    let Options { memory, threads, .. } = options(py);
    let rule_folders = [&config(py).rule_folders[..], usual].concat();
    Ok(Reader { threads, rule_folders, ..Reader::new(memory) })
}

/// Set what later calls in this process may use. What is left out stays as it is.
///
/// `threads` is 0 for one on each core. `memory` is a size such as "2GiB", or a number of bytes. `engine` is "auto",
/// "tiles" or "hashlife". `rules` lists more folders to look for rule files in.
#[pyfunction]
#[pyo3(signature = (*, threads = None, memory = None, engine = None, rules = None))]
pub fn configure(
    py: Python<'_>,
    threads: Option<Integer>,
    memory: Option<&Bound<'_, PyAny>>,
    engine: Option<&str>,
    rules: Option<Vec<PathBuf>>,
) -> Result<()> {
    let old = options(py);
    let threads =
        threads.map_or(Ok(old.threads), |threads| threads.within("threads", 0..=u16::MAX).map(usize::from))?;
    let memory = memory.map_or(Ok(old.memory), bytes)?;
    let engine = engine.map_or(Ok(old.engine), engine_named)?;
    let rules = rules.map(|folders| folders.into_iter().map(existing_folder).collect::<Result<_>>()).transpose()?;

    let mut config = config(py);
    config.resources = Resources::new(Options { engine, ..system::options(Some(memory), Some(threads)) });
    if let Some(folders) = rules {
        config.rule_folders = folders;
    }
    Ok(())
}

/// The child of a fork has none of its parent's threads, so it needs a pool of its own.
#[pyfunction]
pub fn _after_fork(py: Python<'_>) {
    let own = Resources::new(options(py));
    // To drop the old pool would take locks that those threads may have held.
    mem::forget(mem::replace(&mut config(py).resources, own));
}

fn bytes(size: &Bound<'_, PyAny>) -> Result<u64> {
    if !size.is_instance_of::<PyString>() {
        return size.extract::<Integer>()?.within("memory", 1..=u64::MAX);
    }
    system::parse_size(size.extract()?).map_err(|expected| Error::argument("memory", expected))
}

fn engine_named(name: &str) -> Result<Engine> {
    match name.to_ascii_lowercase().as_str() {
        "auto" => Ok(Engine::Auto),
        "tiles" => Ok(Engine::Tiles),
        "hashlife" => Ok(Engine::HashLife),
        _ => Err(Error::argument("engine", "expected auto, tiles or hashlife")),
    }
}

fn existing_folder(folder: PathBuf) -> Result<PathBuf> {
    let missing = || Error::System(std::io::ErrorKind::NotFound, format!("rules: {} is no folder", folder.display()));
    path::absolute(&folder).ok().filter(|folder| folder.is_dir()).ok_or_else(missing)
}
