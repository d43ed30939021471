//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use url::Url;

/// The path of a file. One on another host is a UNC path, which Unix spells `//host/share`.
pub(super) fn to_path(uri: &str) -> Option<PathBuf> {
    // Some editors put the host after two more slashes.
    let uri = uri.strip_prefix("file:////").map_or(uri.into(), |unc| format!("file://{unc}"));
    let url = Url::parse(&uri).ok().filter(|url| url.scheme() == "file")?;
    match url.host_str() {
        Some(host) if cfg!(unix) => {
            let below = Url::parse(&format!("file://{}", url.path())).ok()?.to_file_path().ok()?;
            Some(format!("//{host}{}", below.to_str()?).into())
        }
        _ => url.to_file_path().ok(),
    }
}

/// Only an absolute path has a URI.
pub(super) fn from_path(path: &Path) -> Option<String> {
    let url = Url::from_file_path(path).ok()?;
    // A URL's path may hold these four as they are, but a URI's may not.
    let escapes = [('[', "%5B"), (']', "%5D"), ('^', "%5E"), ('|', "%7C")];
    let escape = |uri: String, (mark, escaped)| uri.replace(mark, escaped);
    Some(escapes.into_iter().fold(url.into(), escape))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn any_path_comes_back() {
        assert_eq!(
            from_path(Path::new("/a b/é#?%[😀].puzzle")).unwrap().as_str(),
            "file:///a%20b/%C3%A9%23%3F%25%5B%F0%9F%98%80%5D.puzzle"
        );
        for character in '\u{1}'..='\u{ff}' {
            let path = PathBuf::from(format!("/folder/a{character}b"));
            assert_eq!(from_path(&path).and_then(|uri| to_path(&uri)), Some(path));
        }
    }

    #[test]
    fn a_unc_path_keeps_its_host() {
        for uri in ["file://server/share/a%20b.puzzle", "file:////server/share/a b.puzzle"] {
            assert_eq!(to_path(uri).unwrap().to_str(), Some("//server/share/a b.puzzle"));
        }
        assert_eq!(to_path("file://localhost/a").unwrap().to_str(), Some("/a"));
    }

    #[test]
    fn other_schemes_name_no_file() {
        for uri in ["untitled:one", "untitled:/one", "git:///a.puzzle"] {
            assert_eq!(to_path(uri), None);
        }
    }
}
