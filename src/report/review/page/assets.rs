//! The page's markup, style and script, which are the files in `web/` as they stand.

macro_rules! web {
    ($($path:literal),+) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $path))),+)
    };
}

pub(super) const BODY: &str = web!("review/body.html");
pub(super) const STYLE: &str = web!("ui/board.css", "ui/graph.css", "review/style.css");

/// Each module comes after those that it imports.
const MODULES: &str = web!(
    "ui/dom.js",
    "ui/board.js",
    "ui/graph.js",
    "review/data.js",
    "review/place.js",
    "review/status.js",
    "review/game.js",
    "review/index.js",
    "review/main.js"
);

/// The modules as one, with their imports left out. They then share a scope, so no two may have
/// the same name at their top level, and no import may be renamed.
pub(super) fn script() -> String {
    let mut in_import = false;
    let lines = MODULES.lines().filter(|line| {
        let is_import = in_import || line.starts_with("import ");
        in_import = is_import && !line.ends_with(';');
        !is_import
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}
