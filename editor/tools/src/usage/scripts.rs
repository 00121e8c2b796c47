//! What scripts name, and what they could.
//!
//! A path that is joined together begins with some text of the project's, so that text is noted as a beginning. One that
//! is cut out of another path need not, so a script that cuts texts may name any file of the kinds that it deals with.

use std::collections::{BTreeMap, BTreeSet};

use ledge_engine::{
    Document,
    content::Catalog,
    project::{json, normalized},
    schema::{Field, FieldType, Link},
    script::{Literal, Literals, Usage as LiteralUsage},
};
use ledge_script::{Token, tokens};

use super::{Place, Use, gathering::Gatherer, kind_of};

/// The functions that can make one text out of a part of another. Some are a list's too, which cannot be told here.
const CUTTING: [&str; 10] =
    ["replace", "sub_string", "crop", "truncate", "split", "split_rev", "chars", "to_chars", "remove", "pop"];

#[derive(Default)]
struct Traits {
    /// The kinds of file that it deals with.
    kinds: Vec<Link>,
    /// A line on which it cuts a text.
    cut: Option<usize>,
    /// The paths of the modules that it imports.
    imports: Vec<String>,
}

pub(super) fn gather(document: &Document, gatherer: &mut Gatherer) {
    let registry = &*document.content().registry;
    let mut field_kinds = Vec::new();
    for component in registry.component_types() {
        for field in &component.fields {
            add_kinds(&field.name, field, &mut field_kinds);
        }
    }
    let mut scripts = BTreeMap::new();
    for path in document.content().assets.paths(Link::Script) {
        let text = document.asset(path).and_then(|bytes| json::text(path, bytes).ok()).unwrap_or_default();
        let literals = Literals::read(text, registry.game_functions()).strings;
        for literal in &literals {
            let at = || Use { file: path.into(), place: Place::Line(literal.line), doubt: None };
            gatherer.text(&literal.text, literal.is_part && literal.usage != LiteralUsage::Word, &at);
            match literal.usage {
                LiteralUsage::Link(Link::Scene) => gatherer.scene(&literal.text, &at),
                LiteralUsage::Unknown | LiteralUsage::Compared => {
                    gatherer.scene(&literal.text, &|| Use { doubt: Some("has its name as a word".into()), ..at() });
                }
                _ => {}
            }
        }
        scripts.insert(normalized(path), (path, traits(text, &literals, registry, &field_kinds)));
    }
    for key in scripts.keys() {
        // One may cut a path that another uses.
        let mut together = BTreeSet::from([key]);
        let mut unread = vec![key];
        while let Some((_, script)) = unread.pop().map(|key| &scripts[key]) {
            unread.extend(
                script.imports.iter().filter(|module| scripts.contains_key(*module) && together.insert(module)),
            );
        }
        let together = || together.iter().map(|key| &scripts[*key]);
        let Some((file, line)) = together().find_map(|(path, script)| Some((*path, script.cut?))) else { continue };
        for kind in together().flat_map(|(_, script)| &script.kinds) {
            let doubt = Some(format!("cuts a text, and so may make the path of any {}", kind.noun()));
            gatherer.usage.wildcards.push((Some(*kind), Use { file: file.into(), place: Place::Line(line), doubt }));
        }
    }
    gatherer.usage.wildcards.dedup();
}

/// Adds each kind of file that a component's field or its parts can name, under the field's name.
fn add_kinds<'a>(name: &'a str, field: &Field, kinds: &mut Vec<(&'a str, Link)>) {
    match &field.kind {
        FieldType::Link(link) if link.is_path() => kinds.push((name, *link)),
        FieldType::List(item) | FieldType::Map(item) => add_kinds(name, item, kinds),
        FieldType::Struct(parts) | FieldType::Either(parts) => {
            parts.iter().for_each(|part| add_kinds(name, part, kinds))
        }
        _ => {}
    }
}

fn traits(text: &str, literals: &[Literal], registry: &dyn Catalog, field_kinds: &[(&str, Link)]) -> Traits {
    let mut traits = Traits::default();
    let of_field = |word: &str| field_kinds.iter().filter(|(name, _)| *name == word).map(|it| it.1).collect::<Vec<_>>();
    let tokens = tokens(text);
    let token = |index: usize| tokens.get(index).map(|spanned| &spanned.token);
    for (index, spanned) in tokens.iter().enumerate() {
        let cuts = match &spanned.token {
            Token::Identifier(word) => {
                let arguments = (0..4).filter_map(|argument| registry.game_functions().named_by(word, argument));
                traits.kinds.extend(arguments.filter_map(Link::called).chain(of_field(word)));
                let is_on_object =
                    matches!(token(index.wrapping_sub(2)), Some(Token::Identifier(it)) if it.as_str() == "me");
                let sets_letter = word.as_str() == "set" && matches!(token(index + 4), Some(Token::CharConstant(_)));
                sets_letter || CUTTING.contains(&word.as_str()) && !is_on_object
            }
            // As in `path[0..7]`.
            Token::ExclusiveRange | Token::InclusiveRange => tokens[..index]
                .iter()
                .rev()
                .take_while(|it| it.line == spanned.line)
                .any(|it| it.token == Token::LeftBracket),
            // As in `path[7] = '2'`.
            Token::CharConstant(_) => token(index.wrapping_sub(2)) == Some(&Token::RightBracket),
            _ => false,
        };
        traits.cut = traits.cut.or(cuts.then_some(spanned.line));
    }
    for literal in literals {
        if literal.usage == LiteralUsage::Link(Link::Script) {
            traits.imports.push(normalized(&literal.text));
        } else {
            traits.kinds.extend(kind_of(&literal.text).into_iter().chain(of_field(&literal.text)));
        }
    }
    traits.kinds.retain(|kind| kind.is_path());
    traits.kinds.sort_by_key(|kind| kind.noun());
    traits.kinds.dedup();
    traits
}
