//! No folder imports a later one, in the order of the table in `docs/architecture.md`, and `report`
//! imports nothing that reads a spec. The command imports only what is public.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn no_folder_imports_a_later_one() {
    let page = include_str!("../../docs/architecture.md");
    let table = page.lines().skip_while(|line| !line.starts_with("| folder")).skip(2);
    let rows = table.take_while(|line| line.starts_with('|'));
    let folders = Vec::from_iter(rows.map(|row| row.split('`').nth(1).unwrap()));
    let name = |folder: &str| Path::new(folder).file_stem().unwrap().to_owned();
    let mut faults = Vec::new();
    for file in ["solvers/src", "src"].iter().flat_map(|top| files(&Path::new(ROOT).join(top))) {
        let path = file.strip_prefix(ROOT).unwrap();
        let Some(own) = folders.iter().position(|folder| path.starts_with(folder)) else {
            let is_root = path.ends_with("src/lib.rs") || path.ends_with("src/main.rs");
            assert!(is_root, "the table has no row for {path:?}");
            continue;
        };
        for module in imports(&fs::read_to_string(&file).unwrap()) {
            let is_later = folders[own + 1..].iter().any(|later| name(later) == module);
            let is_front_end = matches!(module, "source" | "syntax" | "check");
            let is_private = path.starts_with("src/cli") && module != "cli";
            if is_later || is_private || is_front_end && path.starts_with("src/report") {
                faults.push(format!("{path:?} imports `{module}`"));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

/// `fastrand` draws these otherwise on 32 bits, so a browser would print other cards and nets.
#[test]
fn tile_and_fold_draw_indices_as_a_browser_does() {
    let kinds = ["tile", "fold"].map(|kind| Path::new(ROOT).join("solvers/src/solve").join(kind));
    for file in kinds.iter().flat_map(|folder| files(folder)) {
        let is_test = file.strip_prefix(ROOT).unwrap().to_string_lossy().contains("test");
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("mod tests {").next().unwrap();
        let draws = [".usize(", ".isize(", ".shuffle(", ".choice(", ".choose_multiple("];
        let differs = code.contains("fastrand") && draws.iter().any(|draw| code.contains(draw));
        assert!(is_test || !differs, "{file:?} needs `solve::random::Rng`");
    }
}

#[test]
fn imports_are_read_in_every_form() {
    let text =
        "use crate::a::X;\nuse crate::{\n    b::{self, Y},\n    c,\n};\nfn f(_: crate::d::Z) {}";
    assert_eq!(imports(text), ["a", "b", "c", "d"]);
}

/// The first name of each path that starts at `crate`.
fn imports(text: &str) -> Vec<&str> {
    let mut paths = Vec::new();
    for (at, start) in text.match_indices("crate::") {
        let rest = &text[at + start.len()..];
        let Some(group) = rest.strip_prefix('{') else {
            paths.push(rest);
            continue;
        };
        let mut depth = 0;
        for part in group.split(';').next().unwrap().split(',') {
            paths.extend((depth == 0).then(|| part.trim_start()));
            depth += part.matches('{').count() as i32 - part.matches('}').count() as i32;
        }
    }
    let is_gap = |character: char| !character.is_alphanumeric() && character != '_';
    paths
        .iter()
        .filter_map(|path| path.split(is_gap).next())
        .filter(|name| !name.is_empty())
        .collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}
