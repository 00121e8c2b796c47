//! Checks that a translation keeps the parts of its source text that the game fills in.

use std::collections::BTreeSet;

use super::Entry;

/// The number in a plural. Many languages have forms that say it in a word, so a form may leave it out.
const COUNT: &str = "{n}";

/// Each `{name}`, `[key=ACTION]` and `[icon=PATH]` in a text.
fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    [("{", '}'), ("[key=", ']'), ("[icon=", ']')].into_iter().flat_map(move |(opening, closing)| {
        text.match_indices(opening).filter_map(move |(start, _)| {
            let whole = &text[start..=start + text[start..].find(closing)?];
            let inside = &whole[opening.len()..whole.len() - 1];
            (!inside.is_empty() && !inside.contains('{')).then_some(whole)
        })
    })
}

/// How the placeholders of an entry's translation differ from its source text's, if they do.
pub fn placeholder_fault(entry: &Entry) -> Option<String> {
    let in_singular: BTreeSet<_> = placeholders(&entry.id).collect();
    let in_plural: BTreeSet<_> = placeholders(entry.plural.as_ref().unwrap_or(&entry.id)).collect();
    let is_needed = |name: &&&str| entry.plural.is_none() || **name != COUNT;
    entry.translations.iter().filter(|form| !form.is_empty()).find_map(|form| {
        let found: BTreeSet<_> = placeholders(form).collect();
        let missing = in_singular.intersection(&in_plural).filter(is_needed).find(|name| !found.contains(**name));
        let is_unknown = |name: &&&str| !in_singular.contains(**name) && !in_plural.contains(**name);
        match (missing, found.iter().filter(is_needed).find(is_unknown)) {
            (Some(missing), Some(unknown)) => Some(format!("has {unknown} in place of {missing}")),
            (Some(missing), None) => Some(format!("lacks {missing}")),
            (None, Some(unknown)) => Some(format!("has {unknown}, which the source text does not")),
            (None, None) => None,
        }
    })
}
