//! What the script reference says about the word at the cursor.

use ledge_engine::script::Library;

/// The shortest beginning of a word that is completed.
const SHORTEST: usize = 2;

/// The names that begin with a word, the shortest first. A whole name needs none.
pub(super) fn completions<'a>(library: &'a Library, word: &str) -> Vec<&'a str> {
    let mut names: Vec<_> = library.words().filter(|name| word.len() >= SHORTEST && name.starts_with(word)).collect();
    names.sort_by_key(|name| (name.len(), *name));
    names.dedup();
    if names.first() == Some(&word) { Vec::new() } else { names }
}

/// How a name is written and what it means, or else what Tab would make of the part that is `typed`.
pub(super) fn hint(library: &Library, word: &str, typed: &str) -> Option<String> {
    let offers = || Some(completions(library, typed)).filter(|names| word == typed && !names.is_empty());
    library.meaning(word).or_else(|| Some(format!("Tab: {}", offers()?.join("   "))))
}
