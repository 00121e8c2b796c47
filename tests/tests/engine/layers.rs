//! The code's own shape: within each crate, and among the engine's subjects, no module depends on itself.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use ledge_engine::{Registry, content::Catalog};
use ledge_tests::repository;
use walkdir::WalkDir;

/// For each module, the others that it uses.
type Uses = BTreeMap<String, BTreeSet<String>>;

/// The code of a crate by module, without comments. Each subject under `game` is a module of its own.
fn modules(source: &Path) -> BTreeMap<String, String> {
    let mut modules = BTreeMap::<String, String>::new();
    for file in WalkDir::new(source).into_iter().flatten().filter(|file| file.path().extension() == Some("rs".as_ref()))
    {
        let path = file.path().strip_prefix(source).unwrap().with_extension("");
        let parts: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).collect();
        let module = if parts[0] == "game" && parts[1] != "mod" { parts[..2].join("::") } else { parts[0].into() };
        let text = fs::read_to_string(file.path()).unwrap();
        let code = text.lines().map(|line| line.split("//").next().unwrap_or_default());
        modules.entry(module).or_default().extend(code.flat_map(|line| [line, "\n"]));
    }
    modules
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Adds each whole path in the tree of names that `text` begins with, and gives the text after it.
fn read_paths<'a>(prefix: &str, text: &'a str, paths: &mut Vec<String>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while let Some(next) = rest.trim_start().chars().next().filter(|next| *next != '}') {
            rest = if is_word(next) { read_paths(prefix, rest, paths) } else { &rest.trim_start()[1..] };
        }
        return &rest.trim_start()[1..];
    }
    let (word, rest) = text.split_at(text.find(|letter| !is_word(letter)).unwrap_or(text.len()));
    match rest.strip_prefix("::") {
        Some(rest) => read_paths(&format!("{prefix}{word}::"), rest, paths),
        None => {
            paths.push(format!("{prefix}{word}::"));
            rest
        }
    }
}

/// The paths that follow `start` in some code, each ending in `::`.
fn paths_after(start: &str, code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for (at, _) in code.match_indices(start) {
        read_paths("", &code[at + start.len()..], &mut paths);
    }
    paths
}

/// The methods that some code gives `World`. To call one is to use that code, though no path says so.
fn world_methods(code: &str) -> impl Iterator<Item = &str> {
    let blocks = code.split("\nimpl World {").skip(1).map(|block| block.split("\n}").next().unwrap_or_default());
    blocks.flat_map(|block| block.split(" fn ").skip(1)).filter_map(|function| function.split(['(', '<']).next())
}

fn uses(modules: &BTreeMap<String, String>) -> Uses {
    let re_exported = paths_after("pub use ", modules.get("lib").map_or("", String::as_str));
    let mut uses = Uses::new();
    for (user, code) in modules.iter().filter(|(name, _)| !["lib", "main", "game"].contains(&name.as_str())) {
        let mut paths = paths_after("crate::", code);
        for path in &mut paths {
            let name = format!("::{}::", path.split("::").next().unwrap_or_default());
            *path = re_exported.iter().find(|whole| whole.ends_with(&name)).unwrap_or(path).clone();
        }
        let receivers: &[&str] = if code.contains("impl World {") { &["world", "self"] } else { &["world"] };
        let calls = |method: &str| receivers.iter().any(|receiver| code.contains(&format!("{receiver}.{method}(")));
        let is_used = |(name, code): &(&String, &String)| {
            paths.iter().any(|path| path.starts_with(&format!("{name}::"))) || world_methods(code).any(calls)
        };
        let used = modules.iter().filter(|(name, _)| *name != user).filter(is_used);
        uses.insert(user.clone(), used.map(|(name, _)| name.clone()).collect());
    }
    uses
}

/// All that a module uses, directly or through others.
fn reach<'a>(uses: &'a Uses, module: &'a str) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut next = vec![module];
    while let Some(module) = next.pop() {
        next.extend(uses.get(module).into_iter().flatten().map(String::as_str).filter(|used| reached.insert(*used)));
    }
    reached
}

/// The modules that lie in a circle, each with the ones that lead back to it.
fn circles(uses: &Uses) -> Vec<String> {
    let leads_back = |module: &String| -> Vec<_> {
        uses[module].iter().filter(|it| reach(uses, it).contains(module.as_str())).collect()
    };
    let in_circles = uses.keys().filter(|module| !leads_back(module).is_empty());
    in_circles.map(|module| format!("{module} -> {:?}", leads_back(module))).collect()
}

fn engine() -> BTreeMap<String, String> {
    modules(&repository().join("engine/src"))
}

#[test]
fn no_crate_has_a_circle_of_modules() {
    for source in ["engine/src", "engine/script/src", "editor/src", "editor/tools/src", "runtime/src"] {
        let modules = modules(&repository().join(source));
        assert!(modules.len() > 3, "{source} was not read");
        assert_eq!(circles(&uses(&modules)), [""; 0], "in {source}");
    }
}

#[test]
fn a_circle_through_a_method_of_the_world_is_found() {
    let modules = [
        ("world", "\nimpl World {\n    fn step(&mut self) { self.die() }\n}"),
        ("death", "use crate::{log, world::{Obj, World}};\nimpl World {\n    fn die(&mut self) {}\n}"),
    ];
    let modules = modules.map(|(name, code)| (name.into(), code.into())).into();
    assert_eq!(circles(&uses(&modules)), [r#"death -> ["world"]"#, r#"world -> ["death"]"#]);
}

#[test]
fn documents_collision_tiles_input_and_the_draw_list_do_not_know_the_world() {
    let uses = uses(&engine());
    for module in ["project", "content", "collision", "tiles", "controls", "draw"] {
        assert!(!reach(&uses, module).contains("world"), "{module} uses the world");
    }
    assert!(reach(&uses, "game::danger").contains("world"));
}

#[test]
fn the_world_names_no_built_in_component() {
    let world = &engine()["world"];
    let words: BTreeSet<_> = world.split(|letter| !is_word(letter)).collect();
    for component in Registry::standard().component_types() {
        assert!(!words.contains(component.name), "the world names {}", component.name);
    }
}
