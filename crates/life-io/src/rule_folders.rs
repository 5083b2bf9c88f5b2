//! Finds a rule by its spelling, or else as a file `Name.rule` in a list of folders.

use std::fs::File;
use std::path::{Path, PathBuf};

use life_core::{Rule, RuleError};

use crate::error::Cause;
use crate::{input, limits};

/// The rule that `spelling` stands for. A built-in rule comes before any file, and an earlier folder before a later.
pub(crate) fn resolve(spelling: &str, folders: &[PathBuf]) -> Result<Rule, Cause> {
    let error = match spelling.parse() {
        Ok(rule) => return Ok(rule),
        Err(error) => error,
    };
    let Some((name, grid)) = RuleError::rule_file_name(&error) else { return Err(error.into()) };
    match find(name, folders)? {
        Some(rule) => Ok(rule.try_with_grid(grid)?),
        None if error.is_unknown_name() => {
            let file = file_name(name);
            let names =
                folders.iter().flat_map(|folder| folder.read_dir()).flatten().flatten().map(|it| it.file_name());
            let similar =
                names.filter(|name| name.eq_ignore_ascii_case(&file)).min().map(|name| name.display().to_string());
            Err(Cause::NoRuleFile { file, folders: folders.to_vec(), error: Box::new(error), similar })
        }
        None => Err(error.into()),
    }
}

/// The rule in the file at `path`, called as the file is.
pub(crate) fn load(path: &Path) -> Result<Rule, Cause> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Rule::from_rule_file_named(&name, &read(path)?).map_err(|error| Cause::InRuleFile { path: path.into(), error })
}

/// A file without transitions lends its colors and names to a later one, and so does `Family-shared.rule` to every
/// `Family-Member.rule`. The core takes the first of two like sections, so to lend is to join the texts.
fn find(name: &str, folders: &[PathBuf]) -> Result<Option<Rule>, Cause> {
    let (mut texts, mut without_transitions) = (Vec::new(), None);
    for path in files_named(name, folders) {
        texts.push(read(&path)?);
        let rule = match Rule::from_rule_file_named(name, &texts[texts.len() - 1]) {
            Ok(rule) => rule,
            Err(error) if error.lacks_transitions() => {
                without_transitions.get_or_insert(Cause::InRuleFile { path, error });
                continue;
            }
            Err(error) => return Err(Cause::InRuleFile { path, error }),
        };
        let family = name.rsplit_once('-').map(|(family, _)| format!("{family}-shared"));
        if let Some(shared) = family.and_then(|family| files_named(&family, folders).next()) {
            texts.push(read(&shared)?);
        }
        if texts.len() == 1 {
            return Ok(Some(rule));
        }
        let joined = Rule::from_rule_file_named(name, &texts.join("\n"));
        return joined.map(Some).map_err(|error| Cause::InRuleFile { path, error });
    }
    without_transitions.map_or(Ok(None), Err)
}

fn files_named(name: &str, folders: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let file = file_name(name);
    // A pipe of that name would never end.
    folders.iter().map(move |folder| folder.join(&file)).filter(|path| path.is_file())
}

/// With no separator in it, the name cannot lead out of a folder.
fn file_name(name: &str) -> String {
    format!("{}.rule", name.replace(['/', '\\', ':'], "_"))
}

fn read(path: &Path) -> Result<String, Cause> {
    let text =
        File::open(path).map_err(Cause::from).and_then(|file| input::read_text(file, 0, limits::RULE_FILE_BYTES));
    text.map(|text| text.as_str().to_owned()).map_err(|cause| {
        let is_too_large = matches!(cause, Cause::Core(life_core::Error::OutOfMemory { .. }));
        let cause = if is_too_large { Cause::RuleFileTooLarge } else { cause };
        Cause::UnreadableRuleFile { path: path.into(), cause: Box::new(cause) }
    })
}
