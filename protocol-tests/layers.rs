//! The order of the modules in `lib.rs`, which imports must keep.

use std::fs;
use std::path::Path;

/// The code of a module and of all those within it, without comment lines.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    } else if path.extension().is_some_and(|extension| extension != "rs") {
        return String::new();
    }
    let text = fs::read_to_string(path.with_extension("rs")).unwrap();
    text.lines()
        .filter(|line| !line.trim().starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// The first name of each path from the crate's root, in a group or not.
fn imports(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![path],
    });
    paths
        .filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next())
        .collect()
}

#[test]
fn a_module_imports_only_from_those_listed_before_it() {
    assert_eq!(imports("use crate::a::B;\nuse crate::{c, d::E};"), ["a", "c", "d"]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = code(&root.join("lib.rs"));
    let layers: Vec<_> =
        lib.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
    assert!(layers.contains(&"board") && layers.ends_with(&["cli"]), "{layers:?}");
    for (place, layer) in layers.iter().enumerate() {
        for import in imports(&code(&root.join(layer))) {
            assert!(!layers[place + 1..].contains(&import), "{layer} imports {import}");
        }
    }
}
