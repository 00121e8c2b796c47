//! Brings a catalogue up to date with the game's texts, as gettext's `msgmerge` does.

use std::collections::BTreeMap;

use ledge_engine::{
    files::normalized,
    problem::Problem,
    translation::{Entry, PoFile},
};

/// How alike, from 0 to 1, a new text must be to one that has gone for that one's translation to be offered.
const SIMILAR: f64 = 0.7;

/// The most pairs of new and removed texts that are compared.
const MAX_COMPARISONS: usize = 1_000_000;

/// Ends the context of the obsolete entry that keeps a plural's forms. Gettext's tools refuse two entries with one
/// context and text, even if one is obsolete.
const FORMER_PLURAL: &str = "(former plural)";

/// A catalogue's entries by their context and text, each with its place in the file.
type OldEntries = BTreeMap<(Option<String>, String), (usize, Entry)>;

pub(super) fn merge(mut file: PoFile, texts: &[Entry], code: &str, game: &str) -> Result<PoFile, Problem> {
    let forms = file.plural_forms(code)?.count();
    complete_header(&mut file, code, game);
    let mut old = OldEntries::new();
    let (live, obsolete): (Vec<_>, Vec<_>) = file.entries.drain(..).partition(|entry| !entry.is_obsolete);
    for (order, entry) in live.into_iter().chain(obsolete).enumerate() {
        let (_, first): &mut (usize, Entry) = old.entry(key(&entry)).or_insert_with(|| (order, entry.clone()));
        // Merging two versions of a file can leave a text in it twice, with its translation in the obsolete entry.
        if !first.has_translation() && entry.has_translation() {
            (first.plural, first.flags, first.translations) = (entry.plural, entry.flags, entry.translations);
        }
    }
    let matches: Vec<_> = texts.iter().map(|text| take_match(&mut old, text)).collect();
    let mut unused: Vec<_> = old.into_values().collect();
    unused.sort_by_key(|(order, _)| *order);
    // An entry that says nowhere that it is used was written by hand, for a text that cannot be extracted.
    let (by_hand, mut gone): (Vec<_>, Vec<_>) =
        unused.into_iter().map(|(_, entry)| entry).partition(|it| it.references.is_empty() && !it.is_obsolete);
    gone.retain(|entry| entry.has_translation() || !entry.comments.is_empty());
    let just_gone: Vec<_> = gone.iter().filter(|entry| !entry.is_obsolete && entry.has_translation()).collect();
    let compares = matches.iter().filter(|known| known.is_none()).count() * just_gone.len() <= MAX_COMPARISONS;
    for (text, known) in texts.iter().zip(matches) {
        let known = known.or_else(|| compares.then(|| reworded(text, &just_gone)).flatten());
        file.entries.push(carried_over(text, known.unwrap_or_default(), forms));
    }
    file.entries.extend(by_hand);
    let obsolete = |entry| Entry { is_obsolete: true, references: Vec::new(), notes: Vec::new(), ..entry };
    file.entries.extend(gone.into_iter().map(obsolete));
    Ok(file)
}

fn key(entry: &Entry) -> (Option<String>, String) {
    (entry.context.clone(), normalized(&entry.id))
}

/// Takes the entry for a text. The forms of one that is no longer a plural are set aside until it is one again.
fn take_match(old: &mut OldEntries, text: &Entry) -> Option<Entry> {
    let (order, mut entry) = old.remove(&key(text))?;
    let context = Some(format!("{}{FORMER_PLURAL}", text.context.as_deref().unwrap_or_default()));
    let aside = (context.clone(), normalized(&text.id));
    match (&entry.plural, &text.plural) {
        (Some(_), None) if entry.has_translation() => {
            old.insert(aside, (order, Entry { context, is_obsolete: true, ..entry.clone() }));
        }
        (None, Some(_)) => {
            let forms = old.remove(&aside).into_iter().flat_map(|(_, former)| former.translations);
            entry.translations.extend(forms.skip(1));
        }
        _ => {}
    }
    Some(entry)
}

/// Adds the fields that `msgfmt --check` asks for.
fn complete_header(file: &mut PoFile, code: &str, game: &str) {
    let rule = file.plural_rule(code).to_owned();
    let game = game.replace(['\n', '\r'], " ");
    for (name, value) in [
        ("Project-Id-Version", game.as_str()),
        ("PO-Revision-Date", ""),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", code),
        ("MIME-Version", "1.0"),
        ("Content-Transfer-Encoding", "8bit"),
    ] {
        if file.field(name).is_none_or(|old| old.is_empty() && !value.is_empty()) {
            file.set_field(name, value);
        }
    }
    file.set_field("Content-Type", "text/plain; charset=UTF-8");
    file.set_field("Plural-Forms", &rule);
}

/// The entry of the removed text that a new one seems to be a rewording of, marked for the translator to check.
fn reworded(text: &Entry, removed: &[&Entry]) -> Option<Entry> {
    let scored = removed.iter().map(|old| (strsim::sorensen_dice(&old.id, &text.id), *old));
    let (_, nearest) = scored.filter(|(score, _)| *score >= SIMILAR).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let mut entry = nearest.clone();
    entry.mark_as_made_for(&nearest.id);
    Some(entry)
}

/// An extracted text with the translator's work on it.
fn carried_over(text: &Entry, old: Entry, forms: usize) -> Entry {
    let has_other_plural = old.plural != text.plural && old.has_translation();
    let Entry { comments, flags, previous, mut translations, .. } = old;
    // Forms that a plural has too many stay, for `ledge check` to point out.
    let count = if text.plural.is_some() { forms.max(translations.len()) } else { 1 };
    translations.resize(count, String::new());
    let mut entry = Entry { comments, flags, previous, translations, ..text.clone() };
    if has_other_plural {
        entry.set_fuzzy(true);
    }
    entry
}
