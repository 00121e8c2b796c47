//! A game's texts in other languages: the gettext catalogues in `locales/`.

mod languages;
mod placeholders;
mod plural;
mod po;
mod wrapping;

pub use languages::{KNOWN_LANGUAGES, KnownLanguage, best_match, known_language, standard_code};
pub use placeholders::placeholder_fault;
pub use plural::{PluralError, PluralForms};
pub use po::{Entry, PoFile};
pub use wrapping::with_whole_tags;

use std::{collections::BTreeSet, sync::OnceLock};

use rustc_hash::FxHashMap;

use crate::{
    files::{locale_path, normalized},
    pack::FileBytes,
    problem::Problem,
};

/// One language's file. It is parsed when it is first asked for, so a player pays only for their own language.
#[derive(Debug)]
pub struct Locale {
    code: String,
    bytes: FileBytes,
    translation: OnceLock<Result<Translation, Problem>>,
    problems: OnceLock<Vec<Problem>>,
}

/// The finished translations of one language, ready to be looked up.
#[derive(Debug)]
pub struct Translation {
    plural_forms: PluralForms,
    /// By source text. One text can have a translation for each of several contexts.
    messages: FxHashMap<String, Vec<Message>>,
    letters: OnceLock<String>,
}

#[derive(Clone, Debug)]
struct Message {
    context: Option<String>,
    forms: Vec<String>,
}

impl Locale {
    pub(crate) fn new(code: &str, bytes: FileBytes) -> Self {
        Self { code: code.into(), bytes, translation: OnceLock::new(), problems: OnceLock::new() }
    }

    /// The path of its file.
    pub fn path(&self) -> String {
        locale_path(&self.code)
    }

    /// All that its file says. This reads the file again.
    pub fn file(&self) -> Result<PoFile, Problem> {
        let bytes = self.bytes.read().map_err(|error| Problem::error(self.path(), "", error.to_string()))?;
        PoFile::parse(&self.path(), &bytes)
    }

    /// Its translations, or why the file cannot be read.
    pub fn translation(&self) -> Result<&Translation, &Problem> {
        self.translation.get_or_init(|| Translation::new(&self.code, self.file()?)).as_ref()
    }

    /// Why the file cannot be read, or else a warning for each translation that does not fit its source text.
    pub fn problems(&self) -> &[Problem] {
        self.problems.get_or_init(|| self.find_problems())
    }

    fn find_problems(&self) -> Vec<Problem> {
        let (translation, file) = match (self.translation().map_err(Problem::clone), self.file()) {
            (Ok(translation), Ok(file)) => (translation, file),
            (Err(problem), _) | (_, Err(problem)) => return vec![problem],
        };
        let forms = translation.plural_forms.count();
        let warning = |entry: &Entry| {
            let found = entry.translations.len();
            let wrong_count = (entry.plural.is_some() && found != forms)
                .then(|| format!("has {found} plural forms, and this language has {forms}"));
            let cause = wrong_count.or_else(|| placeholder_fault(entry))?;
            Some(entry.warning(&self.path(), &cause))
        };
        file.entries.iter().filter(|entry| entry.is_in_use()).filter_map(warning).collect()
    }
}

impl Translation {
    fn new(code: &str, file: PoFile) -> Result<Self, Problem> {
        let plural_forms = file.plural_forms(code)?;
        let mut messages = FxHashMap::<String, Vec<Message>>::default();
        for entry in file.entries.into_iter().filter(Entry::is_in_use) {
            let message = Message { context: entry.context, forms: entry.translations };
            // Some systems' editors store an accent apart from its letter.
            let composed = normalized(&entry.id);
            if composed != entry.id {
                messages.entry(composed).or_default().push(message.clone());
            }
            messages.entry(entry.id).or_default().push(message);
        }
        Ok(Self { plural_forms, messages, letters: OnceLock::new() })
    }

    /// Each letter that its translations have, once.
    pub fn letters(&self) -> &str {
        self.letters.get_or_init(|| {
            let forms = self.messages.values().flatten().flat_map(|message| &message.forms);
            let letters: BTreeSet<char> = forms.flat_map(|form| normalized(form).chars().collect::<Vec<_>>()).collect();
            // Spaces keep an accent from joining the letter that is sorted before it.
            letters.into_iter().flat_map(|letter| [letter, ' ']).collect()
        })
    }

    /// The translation of a text. With a `count`, it is the plural form for that number, and else that for one.
    pub fn get(&self, context: Option<&str>, text: &str, count: Option<u64>) -> Option<&str> {
        let message = self.messages.get(text)?.iter().find(|message| message.context.as_deref() == context)?;
        let form = if message.forms.len() > 1 { self.plural_forms.form_for(count.unwrap_or(1)) } else { 0 };
        message.forms.get(form).map(String::as_str).filter(|form| !form.is_empty())
    }
}
