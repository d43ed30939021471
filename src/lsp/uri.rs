//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;

/// The path of a file on this machine.
pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    let host = uri.authority().map_or("", |authority| authority.as_str());
    if !uri.scheme()?.eq_lowercase("file") || !matches!(host, "" | "localhost") {
        return None;
    }
    let path = uri.path().as_estr().decode().into_string().ok()?;
    // A drive's letter comes after a slash: `file:///C:/puzzles`.
    Some(if cfg!(windows) { path.trim_start_matches('/') } else { &path }.into())
}

/// The path must be absolute.
pub(super) fn from_path(path: &Path) -> Uri {
    let mut path = path.to_string_lossy();
    if cfg!(windows) {
        path = path.trim_start_matches(r"\\?\").replace('\\', "/").into();
    }
    let escaped = path.trim_start_matches('/').bytes().map(|byte| {
        match byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        }
    });
    format!("file:///{}", escaped.collect::<String>()).parse().expect("all else was escaped")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn any_path_comes_back() {
        let path = Path::new("/a b/é#?%[😀].puzzle");
        assert_eq!(
            from_path(path).as_str(),
            "file:///a%20b/%C3%A9%23%3F%25%5B%F0%9F%98%80%5D.puzzle"
        );
        assert_eq!(to_path(&from_path(path)).unwrap(), path);
        assert_eq!(to_path(&"untitled:one".parse().unwrap()), None);
    }
}
