//! Finds a rule by its spelling, or as a file in a list of folders.

use std::fs::File;
use std::path::{Path, PathBuf};

use life_core::{Rule, RuleError, RuleFileError};

use crate::error::Cause;
use crate::{input, limits};

pub(crate) const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];
/// Older versions of Golly kept a rule file's one section in a file of its own, without the section's first line.
const SECTION_FILES: [(&str, &str); 2] = [("table", "@TABLE\n"), ("tree", "@TREE\n")];
const GOLLYS_FOLDER: &str = "share/golly/Rules";
/// Golly's own files of these names hold the built-in rules, in a slower form.
const GOLLYS_COPIES: [&str; 4] = ["Life", "BriansBrain", "StarWars", "WireWorld"];

/// The rule that `spelling` stands for. A notation comes before any file, a file before a built-in name, and an
/// earlier folder before a later.
pub(crate) fn resolve(spelling: &str, folders: &[PathBuf]) -> Result<Rule, Cause> {
    let Some((name, grid)) = Rule::file_name(spelling) else { return Ok(spelling.parse()?) };
    // A loose spelling means what the listed one means, even if that is a file.
    let listed = Rule::listed_name(name).filter(|&listed| listed != name && Rule::file_name(listed).is_some());
    let mut finds = [name].into_iter().chain(listed).map(|name| find(name, &without_copies(name, folders)));
    match finds.find_map(Result::transpose).transpose() {
        Ok(Some(rule)) => Ok(rule.try_with_grid(grid)?),
        Ok(None) => spelling.parse().map_err(|error| not_found(name, folders, error)),
        Err(cause) if matches!(&cause, Cause::InRuleFile { error, .. } if error.lacks_transitions()) => {
            spelling.parse().or(Err(cause))
        }
        Err(cause) => Err(cause),
    }
}

/// Whether the folder has a file of the rule that `spelling` names.
pub(crate) fn is_in(spelling: &str, folder: &Path) -> bool {
    Rule::file_name(spelling).is_some_and(|(name, _)| files_named(name, &[folder.to_owned()]).next().is_some())
}

fn without_copies(name: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
    let is_copy = GOLLYS_COPIES.iter().any(|copy| copy.eq_ignore_ascii_case(name));
    folders.iter().filter(|folder| !(is_copy && folder.ends_with(GOLLYS_FOLDER))).cloned().collect()
}

fn not_found(name: &str, folders: &[PathBuf], error: RuleError) -> Cause {
    if !error.is_unknown_name() {
        return error.into();
    }
    let file = file_name(name, "rule");
    let names = folders.iter().flat_map(|folder| folder.read_dir()).flatten().flatten().map(|it| it.file_name());
    let similar = names.filter(|name| name.eq_ignore_ascii_case(&file)).min().map(|name| name.display().to_string());
    Cause::NoRuleFile { file, folders: folders.to_vec(), error: Box::new(error), similar }
}

/// The rule in the file at `path`, called as the file is.
pub(crate) fn load(path: &Path) -> Result<Rule, Cause> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Rule::from_rule_file_named(&name, &read(path)?).map_err(|error| fault_in(path, error))
}

fn fault_in(path: &Path, error: RuleFileError) -> Cause {
    let added_lines = missing_heading(path).lines().count();
    Cause::InRuleFile { path: path.into(), line: error.line().saturating_sub(added_lines).max(1), error }
}

fn missing_heading(path: &Path) -> &'static str {
    let section = SECTION_FILES.iter().find(|(extension, _)| path.extension().is_some_and(|it| it == *extension));
    section.map_or("", |(_, heading)| heading)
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
                without_transitions.get_or_insert(fault_in(&path, error));
                continue;
            }
            Err(error) => return Err(fault_in(&path, error)),
        };
        let family = name.rsplit_once('-').map(|(family, _)| format!("{family}-shared"));
        if let Some(shared) = family.and_then(|family| files_named(&family, folders).next()) {
            texts.push(read(&shared)?);
        }
        if texts.len() == 1 {
            return Ok(Some(rule));
        }
        let joined = Rule::from_rule_file_named(name, &texts.join("\n"));
        return joined.map(Some).map_err(|error| fault_in(&path, error));
    }
    without_transitions.map_or(Ok(None), Err)
}

fn files_named(name: &str, folders: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let files = EXTENSIONS.map(|extension| file_name(name, extension));
    // A pipe of that name would never end.
    folders.iter().flat_map(move |folder| files.clone().map(|file| folder.join(file))).filter(|path| path.is_file())
}

/// With no separator in it, the name cannot lead out of a folder.
fn file_name(name: &str, extension: &str) -> String {
    format!("{}.{extension}", name.replace(['/', '\\', ':'], "_"))
}

fn read(path: &Path) -> Result<String, Cause> {
    let text =
        File::open(path).map_err(Cause::from).and_then(|file| input::read_text(file, 0, limits::RULE_FILE_BYTES));
    text.map(|text| [missing_heading(path), text.as_str()].concat()).map_err(|cause| {
        let is_too_large = matches!(cause, Cause::Core(life_core::Error::OutOfMemory { .. }));
        let cause = if is_too_large { Cause::RuleFileTooLarge } else { cause };
        Cause::UnreadableRuleFile { path: path.into(), cause: Box::new(cause) }
    })
}
