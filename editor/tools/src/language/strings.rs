//! What a string can name, going by the function that it is given to.

use std::collections::BTreeSet;

use ledge_engine::{
    Content, Document,
    content::ObjectTemplate,
    game::timers::{easing_names, tween_property_names},
    project::{FileKind, scene_path},
    schema::{Field, FieldType, Link},
    script::{Kinds, OBJECT_NAME},
};

use super::{Script, Symbol, SymbolKind, kinds::Inference, script::Call, symbols::game_variables};

/// The kinds of file that a script can name.
const FILE_LINKS: [Link; 7] =
    [Link::Prefab, Link::Sound, Link::Image, Link::Script, Link::Font, Link::Tileset, Link::Data];

/// All that the string at a token could be.
pub(super) fn symbols(document: &Document, inference: &Inference, string: usize) -> Vec<Symbol> {
    let script = inference.script;
    let as_argument = script.call_around(string).and_then(|call| arguments(document, inference, &call));
    as_argument.unwrap_or_else(|| match (script.before(string, 2), script.before(string, 1)) {
        (_, "import") => links(document, Link::Script),
        ("clip", "==" | "!=") => clips(document),
        _ if script.string(string).is_some_and(|text| text.contains('/')) => {
            FILE_LINKS.into_iter().flat_map(|link| links(document, link)).collect()
        }
        _ => Vec::new(),
    })
}

/// What the last argument of a call can be, if it is one of the library's that names something.
fn arguments(document: &Document, inference: &Inference, call: &Call) -> Option<Vec<Symbol>> {
    let (script, content) = (inference.script, document.content());
    let function = script.word(call.name);
    // A map has `get`, `set` and `remove` too.
    if script.follows_dot(call.name) && !inference.owner_of(call.name).overlaps(Kinds::OBJECT) {
        return None;
    }
    let argument = |position: usize| script.string(*call.arguments.get(position)?);
    let position = call.arguments.len() - 1;
    let library = content.registry.script_library();
    if position == 2 && library.named_by(function, 1) == Some("field") {
        let field = fields(content, argument(0)?).iter().find(|field| Some(&*field.name) == argument(1))?;
        return match &field.kind {
            FieldType::Link(link) => Some(links(document, *link)),
            FieldType::Choice(words) => Some(names(words.iter().map(String::as_str), &field.name)),
            _ => None,
        };
    }
    let items = inference.library.iter().filter(|item| item.name == function);
    let parameter = items.filter_map(|item| item.parameters().nth(position)).next();
    Some(match library.named_by(function, position).or(parameter.filter(|name| matches!(*name, "tag" | "easing")))? {
        "clip" => clips(document),
        "component" => components(content),
        "field" => fields(content, argument(0)?).iter().map(|field| field_symbol(&field.name, field)).collect(),
        "function" => functions(document, script, script.before(call.name, 2) == "me"),
        "property" => properties(content),
        "easing" => names(easing_names(), "easing"),
        "tag" => names(objects(document).flat_map(|object| &object.tags).map(|tag| &**tag), "tag"),
        OBJECT_NAME => names(objects(document).map(|object| &*object.name), "object"),
        noun => links(document, Link::called(noun)?),
    })
}

/// Symbols for words, in the order of the alphabet and each once.
fn names<'a>(words: impl Iterator<Item = &'a str>, noun: &str) -> Vec<Symbol> {
    let words: BTreeSet<_> = words.filter(|word| !word.is_empty()).collect();
    words.into_iter().map(|word| Symbol::new(word, SymbolKind::Name, format!("{noun} {word:?}"))).collect()
}

/// Those of every scene and prefab.
fn objects(document: &Document) -> impl Iterator<Item = &ObjectTemplate> {
    let content = document.content();
    let scenes = content.scene_names().chain(document.paths(FileKind::Prefab));
    scenes.filter_map(|name| content.scene(name).ok()).flat_map(|scene| scene.objects.values()).map(|object| &**object)
}

fn clips(document: &Document) -> Vec<Symbol> {
    names(objects(document).flat_map(|object| &object.components).flat_map(|component| component.clips()), "clip")
}

fn components(content: &Content) -> Vec<Symbol> {
    let types = content.registry.component_types().iter();
    types.map(|it| Symbol::new(it.name, SymbolKind::Name, it.name).with_doc(&it.doc)).collect()
}

/// The fields of a component, which is named by its type or by a key such as `Health#2`.
fn fields<'a>(content: &'a Content, key: &str) -> &'a [Field] {
    content.registry.find(key.split('#').next().unwrap_or(key)).map_or(&[], |component| &component.fields)
}

fn field_symbol(name: &str, field: &Field) -> Symbol {
    Symbol::new(name, SymbolKind::Property, format!("{name}: {}", field.kind.describe())).with_doc(&field.doc)
}

/// What a tween can change.
fn properties(content: &Content) -> Vec<Symbol> {
    let mut symbols = names(tween_property_names(), "property");
    for component in content.registry.component_types() {
        let can_blend =
            |it: &&Field| matches!(it.kind, FieldType::Number(_) | FieldType::Numbers(..) | FieldType::Color);
        let fields = component.fields.iter().filter(can_blend);
        symbols.extend(fields.map(|field| field_symbol(&format!("{}.{}", component.name, field.name), field)));
    }
    symbols
}

/// The script's functions, and unless they are for `me`, those of every other script.
fn functions(document: &Document, script: &Script, is_for_me: bool) -> Vec<Symbol> {
    let mut symbols: Vec<_> = script.function_symbols().collect();
    let paths = document.content().assets.paths(Link::Script);
    for path in paths.into_iter().filter(|path| !is_for_me && *path != script.path()) {
        symbols.extend(Script::of(document, path).iter().flat_map(Script::function_symbols));
    }
    symbols
}

fn links(document: &Document, link: Link) -> Vec<Symbol> {
    let content = document.content();
    let file = |name: &str, path: &str| Symbol::new(name, SymbolKind::File, path).at(path, 0..0);
    match link {
        Link::Prefab => document.paths(FileKind::Prefab).map(|path| file(path, path)).collect(),
        Link::Scene => content.scene_names().map(|name| file(name, &scene_path(name))).collect(),
        Link::Action => names(content.actions.names(), "action"),
        Link::Object => names(objects(document).map(|object| &*object.id), "object"),
        Link::Variable => game_variables(document),
        _ => content.assets.paths(link).into_iter().map(|path| file(path, path)).collect(),
    }
}
