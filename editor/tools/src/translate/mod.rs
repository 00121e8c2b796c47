//! Makes and updates a game's catalogues in `locales/`, for `ledge translate` and the Languages panel.

mod extract;
mod from_scripts;
mod merge;

pub use extract::{Extracted, extract};

use std::fmt;

use ledge_engine::{
    Document,
    files::locale_path,
    problem::Problem,
    project::Edit,
    schema::suggest,
    translation::{Entry, KNOWN_LANGUAGES, PoFile, standard_code},
};

/// A catalogue cannot be made or changed.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum TranslateError {
    #[error("{code:?} is not a language's code, such as fr, ja or pt_BR{hint}")]
    NotACode { code: String, hint: String },
    #[error("{0}; no catalogue is updated until that is fixed, as the texts in that file would count as removed")]
    UnreadableSource(Problem),
    #[error(transparent)]
    UnreadableCatalogue(#[from] Problem),
    #[error("the catalogue no longer has that text")]
    NoSuchText,
}

/// How far a catalogue has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The texts that the game shows translated.
    pub finished: usize,
    /// Those with a translation that has yet to be checked.
    pub fuzzy: usize,
    /// All that the game has.
    pub total: usize,
}

impl Progress {
    /// Counts a file's entries.
    pub fn of(file: &PoFile) -> Self {
        let count = |counts: fn(&Entry) -> bool| file.entries.iter().filter(|it| !it.is_obsolete && counts(it)).count();
        Self {
            finished: count(Entry::is_finished),
            fuzzy: count(|entry| entry.is_fuzzy() && entry.has_translation()),
            total: count(|_| true),
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {} translated", self.finished, self.total)?;
        if self.fuzzy > 0 { write!(f, ", {} to check", self.fuzzy) } else { Ok(()) }
    }
}

/// The code of the catalogue that a user means: one that the project has, however it is spelt, or else a new one.
pub fn catalogue_code(document: &Document, typed: &str) -> Result<String, TranslateError> {
    let standard = standard_code(typed);
    let mut own = document.content().assets.locales().map(|(code, _)| code);
    let own = own.find(|code| *code == typed || standard.is_some() && standard_code(code) == standard);
    own.map(String::from).or(standard).ok_or_else(|| {
        let named =
            KNOWN_LANGUAGES.iter().find(|it| it.english_name.eq_ignore_ascii_case(typed) || it.own_name == typed);
        let hint = named.map(|known| suggest(known.code, [known.code])).unwrap_or_default();
        TranslateError::NotACode { code: typed.into(), hint }
    })
}

/// A language's catalogue with the game's texts as they are now. It is a new one if the project has none.
pub fn updated(document: &Document, code: &str, texts: &Extracted) -> Result<PoFile, TranslateError> {
    let content = document.content();
    let old = content.assets.locale(code).map(|locale| locale.file()).transpose()?.unwrap_or_default();
    Ok(merge::merge(old, &texts.entries, code, &content.project.name)?)
}

/// The edit that makes this a language's catalogue.
pub fn store(code: &str, file: &PoFile) -> Edit {
    Edit::Asset(locale_path(code), Some(file.to_string().as_bytes().into()))
}

/// Sets one form of a text's translation, which then counts as checked.
pub fn set_translation(file: &mut PoFile, source: &Entry, form: usize, text: &str) -> Result<(), TranslateError> {
    let is_same = |entry: &&mut Entry| !entry.is_obsolete && entry.id == source.id && entry.context == source.context;
    let entry = file.entries.iter_mut().find(is_same).ok_or(TranslateError::NoSuchText)?;
    // Gettext's tools refuse a translation that does not begin and end with a line end where its source text does.
    let [start, end] = [entry.id.starts_with('\n'), entry.id.ends_with('\n')].map(|has| if has { "\n" } else { "" });
    let text = text.trim_matches('\n');
    let translation = entry.translations.get_mut(form).ok_or(TranslateError::NoSuchText)?;
    *translation = if text.is_empty() { String::new() } else { format!("{start}{text}{end}") };
    entry.set_fuzzy(false);
    Ok(())
}

/// A catalogue as players get it: only the translations in use, with no comments or names.
pub fn for_players(code: &str, file: &PoFile) -> PoFile {
    let bare = |entry: &Entry| Entry {
        context: entry.context.clone(),
        id: entry.id.clone(),
        plural: entry.plural.clone(),
        translations: entry.translations.clone(),
        ..Entry::default()
    };
    let entries = file.entries.iter().filter(|entry| entry.is_in_use()).map(bare).collect();
    let mut bare_file = PoFile { entries, ..PoFile::default() };
    bare_file.set_field("Plural-Forms", file.plural_rule(code));
    bare_file
}
