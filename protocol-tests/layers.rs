//! The structure of each crate's source: layers, circles of imports, and the names of types.
//!
//! Code under `#[cfg(test)]` is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Token, UseTree};

const CRATES: [&str; 6] = [
    "src",
    "crates/core/src",
    "crates/study/src",
    "crates/train/src",
    "crates/python/src",
    "crates/wasm/src",
];

/// A path from the root of a crate.
type ModulePath = Vec<String>;

struct TypeDefinition {
    name: String,
    module: ModulePath,
    /// The `cfg` conditions on it and on the modules around it.
    conditions: Vec<String>,
}

impl TypeDefinition {
    /// Whether no build holds both, as with one type for Unix and its stand-in for other systems.
    fn excludes(&self, other: &TypeDefinition) -> bool {
        let contradicts = |own: &String, theirs: &String| {
            theirs.contains(&format!("not({own})")) || own == "unix" && theirs == "windows"
        };
        self.conditions.iter().any(|own| other.conditions.iter().any(|it| contradicts(own, it)))
    }

    /// `record::Error` and `book::Error` are public paths.
    fn is_public_error(&self) -> bool {
        self.name == "Error" && self.module.first().is_some_and(|it| it == "record" || it == "book")
    }
}

/// What one crate's source holds. A file is known by the path of its module.
#[derive(Default)]
struct Source {
    /// The modules of `lib.rs`, in its order.
    layers: Vec<String>,
    /// For each file, every path that it names, as if that were within the crate.
    paths: BTreeMap<ModulePath, BTreeSet<ModulePath>>,
    types: Vec<TypeDefinition>,
}

impl Source {
    fn of(folder: &str) -> Source {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        Source::parse(&|module| {
            let path = folder.join(if module.is_empty() { "lib" } else { module });
            let text = fs::read_to_string(path.with_extension("rs"));
            text.or_else(|_| fs::read_to_string(path.join("mod.rs"))).expect(module)
        })
    }

    /// `read` gives the text of a module such as `a/b`.
    fn parse(read: &dyn Fn(&str) -> String) -> Source {
        let (source, file, module, conditions) = Default::default();
        let mut walker = Walker { read, source, file, module, conditions };
        walker.enter_file();
        walker.source
    }

    /// The other files that `file` imports from.
    fn imports(&self, file: &ModulePath) -> BTreeSet<&ModulePath> {
        let owner = |path: &ModulePath| self.paths.keys().rfind(|file| path.starts_with(file));
        self.paths[file].iter().filter_map(owner).filter(|&other| other != file).collect()
    }

    fn upward_imports(&self) -> Vec<String> {
        let layer = |file: &ModulePath| self.layers.iter().position(|it| Some(it) == file.first());
        let mut faults = Vec::new();
        for file in self.paths.keys().filter(|file| !file.is_empty()) {
            for other in self.imports(file).into_iter().filter(|other| layer(other) > layer(file)) {
                faults.push(format!("{} imports {}", name(file), name(other)));
            }
        }
        faults
    }

    /// The shortest circle through each file that is on one, found breadth first.
    fn circles(&self) -> Vec<String> {
        let imports = BTreeMap::from_iter(self.paths.keys().map(|file| (file, self.imports(file))));
        let mut circles = BTreeSet::new();
        for &start in imports.keys() {
            let (mut routes, mut seen) = (vec![vec![start]], BTreeSet::new());
            while !routes.is_empty() {
                let mut route = routes.remove(0);
                let next = &imports[route[route.len() - 1]];
                if next.contains(start) {
                    let first = (0..route.len()).min_by_key(|&at| route[at]).unwrap();
                    route.rotate_left(first);
                    circles.insert(Vec::from_iter(route.into_iter().map(name)).join(" -> "));
                    break;
                }
                let new = next.iter().filter(|&&file| seen.insert(file));
                routes.extend(new.map(|&file| [&route[..], &[file]].concat()));
            }
        }
        circles.into_iter().collect()
    }

    fn shared_names(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (at, one) in self.types.iter().enumerate() {
            let clashes = |other: &&TypeDefinition| {
                let is_allowed = one.excludes(other)
                    || other.excludes(one)
                    || (one.is_public_error() && other.is_public_error());
                one.name == other.name && !is_allowed
            };
            if let Some(other) = self.types[..at].iter().find(clashes) {
                let modules = format!("{} and {}", name(&other.module), name(&one.module));
                faults.push(format!("{} is in {modules}", one.name));
            }
        }
        faults
    }
}

fn name(module: &ModulePath) -> String {
    if module.is_empty() { "lib".to_owned() } else { module.join("::") }
}

fn word(ident: &syn::Ident) -> String {
    ident.to_string().trim_start_matches("r#").to_owned()
}

struct Walker<'a> {
    read: &'a dyn Fn(&str) -> String,
    source: Source,
    file: ModulePath,
    /// The file's module, or one that is written inside it.
    module: ModulePath,
    conditions: Vec<String>,
}

impl Walker<'_> {
    fn enter_file(&mut self) {
        let outer = std::mem::replace(&mut self.file, self.module.clone());
        self.source.paths.entry(self.file.clone()).or_default();
        self.visit_file(&syn::parse_file(&(self.read)(&self.module.join("/"))).unwrap());
        self.file = outer;
    }

    /// A path into another crate lands on this file itself, and so counts for nothing.
    fn add_path(&mut self, segments: &[String]) {
        let mut path = self.module.clone();
        for segment in segments {
            match segment.as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                "self" => {}
                _ => path.push(segment.clone()),
            }
        }
        self.source.paths.get_mut(&self.file).unwrap().insert(path);
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |ident| [prefix, &[word(ident)]].concat();
        match tree {
            UseTree::Path(it) => self.add_tree(&with(&it.ident), &it.tree),
            UseTree::Name(it) => self.add_path(&with(&it.ident)),
            UseTree::Rename(it) => self.add_path(&with(&it.ident)),
            UseTree::Glob(_) => self.add_path(prefix),
            UseTree::Group(it) => it.items.iter().for_each(|tree| self.add_tree(prefix, tree)),
        }
    }
}

fn condition(attribute: &Attribute) -> Option<String> {
    let list = attribute.meta.require_list().ok().filter(|list| list.path.is_ident("cfg"))?;
    Some(list.tokens.to_string().replace(' ', ""))
}

impl Visit<'_> for Walker<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, type_name) = match item {
            Item::Struct(it) => (&it.attrs, Some(&it.ident)),
            Item::Enum(it) => (&it.attrs, Some(&it.ident)),
            Item::Union(it) => (&it.attrs, Some(&it.ident)),
            Item::Trait(it) => (&it.attrs, Some(&it.ident)),
            Item::Type(it) => (&it.attrs, Some(&it.ident)),
            Item::Mod(it) => (&it.attrs, None),
            Item::Use(it) => (&it.attrs, None),
            Item::Fn(it) => (&it.attrs, None),
            Item::Impl(it) => (&it.attrs, None),
            _ => return visit::visit_item(self, item),
        };
        let outer = self.conditions.len();
        self.conditions.extend(attributes.iter().filter_map(condition));
        if !self.conditions.iter().any(|it| it == "test" || it.starts_with("all(test,")) {
            self.source.types.extend(type_name.map(|name| TypeDefinition {
                name: word(name),
                module: self.module.clone(),
                conditions: self.conditions.clone(),
            }));
            visit::visit_item(self, item);
        }
        self.conditions.truncate(outer);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if self.module.is_empty() {
            self.source.layers.push(word(&item.ident));
        }
        self.module.push(word(&item.ident));
        match item.content {
            Some(_) => visit::visit_item_mod(self, item),
            None => self.enter_file(),
        }
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone word is a variable or a name in scope, even if a module is called the same.
        if path.segments.len() > 1 {
            self.add_path(&Vec::from_iter(path.segments.iter().map(|it| word(&it.ident))));
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }

    /// `pub(in crate::a)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn assert_none(check: fn(&Source) -> Vec<String>) {
    let of_crate = |folder| {
        check(&Source::of(folder)).into_iter().map(move |fault| format!("\n{folder}: {fault}"))
    };
    let faults: String = CRATES.into_iter().flat_map(of_crate).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_module_imports_only_from_those_listed_before_it() {
    assert_none(Source::upward_imports);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_none(Source::circles);
}

#[test]
fn no_two_types_in_a_crate_share_a_name() {
    assert_none(Source::shared_names);
}

#[test]
fn each_kind_of_fault_is_found() {
    let source = Source::parse(&|module| {
        String::from(match module {
            "" => "mod low; mod high;",
            "low" => "mod a; mod b; pub use a::A; #[cfg(test)] mod tests { struct A; }",
            "low/a" => "use super::{b::B}; pub struct A; #[cfg(unix)] struct Pipe;",
            "low/b" => "use super::A; fn f() { dbg!(crate::high::g()); } pub struct B;",
            _ => "pub(in crate::low) enum B {} #[cfg(not(unix))] struct Pipe;",
        })
    });
    assert_eq!(source.upward_imports(), ["low::b imports high"]);
    assert_eq!(source.circles(), ["low -> low::a -> low::b"]);
    assert_eq!(source.shared_names(), ["B is in low::b and high"]);
}
