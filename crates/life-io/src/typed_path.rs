//! Paths as the user types them in the viewer, where no shell is there to help.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use life_core::Int;
use percent_encoding::percent_decode_str;

/// Where unnamed saves go, if the working folder has it.
const SAVE_FOLDER: &str = "saved_states";

/// Puts the home folder in the place of a leading `~`.
pub fn expand(typed: &str) -> PathBuf {
    let in_home = Path::new(typed).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
}

/// The paths in the text that a terminal pastes when files are dropped on it: quoted, escaped as for a shell, or as
/// `file:` addresses. Text that names a file as it stands is that file.
pub fn dropped(text: &str) -> Vec<PathBuf> {
    let as_it_stands = |line: &str| Some(expand(line.trim_matches(['"', '\'']))).filter(|path| path.exists());
    let paths_in = |line: &str| match as_it_stands(line) {
        Some(path) => vec![path],
        None if line.starts_with("file:") => line.split_whitespace().map(path_or_address).collect(),
        None => shell_words::split(line).unwrap_or_default().iter().map(|word| path_or_address(word)).collect(),
    };
    text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).flat_map(paths_in).collect()
}

fn path_or_address(word: &str) -> PathBuf {
    let Some(address) = word.strip_prefix("file:") else { return expand(word) };
    // Between the two slashes and the path there may be the name of this machine.
    let path = address.strip_prefix("//").map_or(address, |rest| rest.trim_start_matches(|it| it != '/'));
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { path };
    percent_decode_str(path).decode_utf8_lossy().as_ref().into()
}

/// The paths that begin with `typed`, in order. Folders end with a separator.
///
/// Hidden files are offered only once their dot has been typed.
pub fn complete(typed: &str) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |index| index + 1));
    let entries = fs::read_dir(expand(if folder.is_empty() { "." } else { folder })).into_iter().flatten().flatten();
    let candidate = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let offered = name.starts_with(start) && (!name.starts_with('.') || start.starts_with('.'));
        let mut path = offered.then(|| format!("{folder}{name}"))?;
        path.extend(entry.path().is_dir().then_some(MAIN_SEPARATOR));
        Some(path)
    };
    let mut paths: Vec<String> = entries.filter_map(candidate).collect();
    paths.sort();
    paths
}

/// Where a state goes that the user did not name.
pub fn save_folder() -> &'static Path {
    Path::new(if Path::new(SAVE_FOLDER).is_dir() { SAVE_FOLDER } else { "." })
}

/// The stem of a file that the user did not name.
pub fn stem(generation: &Int) -> String {
    generation.to_u64().map_or_else(|| "life".into(), |generation| format!("life-{generation}"))
}

/// Creates an empty picture file under a name that nothing has, so that no other writer can take it.
pub fn reserve_picture() -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("life-view-{number}.png"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| path),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_dropped_path_is_read_as_each_terminal_writes_it() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("Bill's gun é.rle");
        fs::write(&file, "").unwrap();
        let base = folder.path().display();
        for text in [
            format!("{base}/Bill's gun é.rle"),
            format!("'{base}/Bill'\\''s gun é.rle' "),
            format!("\"{base}/Bill's gun é.rle\""),
            format!(r"{base}/Bill\'s\ gun\ é.rle "),
            format!("file://{base}/Bill%27s%20gun%20%C3%A9.rle\r\n"),
            format!("file://localhost{base}/Bill's%20gun%20%C3%A9.rle"),
        ] {
            assert_eq!(dropped(&text), std::slice::from_ref(&file), "{text}");
        }
        assert_eq!(dropped("'/a/b c' /d\rfile:/e"), ["/a/b c", "/d", "/e"].map(PathBuf::from));
    }

    #[test]
    fn completion_marks_folders_and_hides_dot_files() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("guns")).unwrap();
        for name in ["glider.rle", "acorn.rle", ".gitignore"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let base = format!("{}{MAIN_SEPARATOR}", folder.path().display());
        let found = |start: &str| complete(&format!("{base}{start}")).join(" ").replace(&base, "");
        assert_eq!(found("g"), format!("glider.rle guns{MAIN_SEPARATOR}"));
        assert_eq!(found(""), format!("acorn.rle glider.rle guns{MAIN_SEPARATOR}"));
        assert_eq!(found("."), ".gitignore");
        assert_eq!(found("missing/"), "");
    }
}
