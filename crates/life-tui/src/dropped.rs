//! Tells a file that was dropped on the terminal from other pasted text.

/// Whether each line begins as a full path does, in quotes or not, or as a `file:` address.
pub fn is_path(text: &str) -> bool {
    let begins_as_path = |line: &str| {
        let line = line.trim_start_matches(['\'', '"']);
        let has_drive = line.get(1..3) == Some(":\\");
        let has_root = line.starts_with('/') && !line.starts_with("//");
        has_drive || has_root || line.starts_with("~/") || line.starts_with("file:/")
    };
    let mut lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).peekable();
    lines.peek().is_some() && lines.all(begins_as_path) && text.contains(char::is_alphanumeric)
}

/// The same for a burst of keys, in which `/` may also begin a search of the library.
pub fn is_path_and_not_keys(text: &str) -> bool {
    let is_search = text.starts_with('/') && (text.contains(['\r', '\n', '\t']) || text.matches('/').count() < 2);
    is_path(text) && !is_search
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_told_from_patterns_and_from_searches() {
        for text in ["/a/b.rle", "'/a/my gun.rle' ", r"/a/my\ gun.rle ", "file:///a/b%20c.rle\r\n", r#""C:\a b.rle""#] {
            assert!(is_path(text) && is_path_and_not_keys(text), "{text}");
        }
        for text in ["", "/", "3o!", "// a glider\rbo$2bo$3o!", "/a/b.rle is this:\r3o!", "o/a/b.rle"] {
            assert!(!is_path(text), "{text}");
        }
        for text in ["/glider", "/glider\r /block\r", "/Life/Guns\t"] {
            assert!(!is_path_and_not_keys(text), "{text}");
        }
    }
}
