//! Finds the texts that scripts show, and the fields and data files that they take texts from.

use ledge_engine::{
    Document,
    files::normalized,
    problem::Problem,
    schema::Link,
    script::{PLURAL_WORDS, SPEAKER, WORDS, WORDS_CONTEXT, source_text},
    translation::Entry,
};
use ledge_script::{Origin, PathPart, Sources, TextUse, text_uses, texts_in};

use super::{Extracted, TranslateError, extract::ShownFields};

/// The most arguments that one of the engine's functions takes.
const MAX_ARGUMENTS: usize = 6;

/// The assignment `me.text = ...`, and the function `me.set(component, field, value)`.
const SETS_TEXT: &str = "text =";
const SETS_FIELD: &str = "set";

struct Scripts<'a>(&'a Document);

impl Sources for Scripts<'_> {
    fn read(&self, path: &str) -> Option<Result<String, String>> {
        let own = self.paths().into_iter().find(|own| normalized(own) == normalized(path))?;
        Some(source_text(own, self.0.asset(own)?).map_err(|problem| problem.cause))
    }

    fn paths(&self) -> Vec<&str> {
        self.0.content().assets.paths(Link::Script)
    }
}

pub(super) fn extract(document: &Document, texts: &mut Extracted) -> Result<ShownFields, TranslateError> {
    let (scripts, library) = (Scripts(document), document.content().registry.game_functions());
    let takes_words = |name: &str| {
        [SETS_TEXT, SETS_FIELD].contains(&name)
            || (0..MAX_ARGUMENTS).any(|at| library.named_by(name, at) == Some(WORDS))
    };
    let mut shown = ShownFields::new();
    for path in scripts.paths() {
        if let Some(Err(problem)) = document.content().assets.script(path) {
            return Err(TranslateError::UnreadableSource(problem.clone()));
        }
        let source = scripts.read(path).and_then(Result::ok).unwrap_or_default();
        let mut reader = UseReader { document, texts, fields: shown.entry(normalized(path)).or_default() };
        for found in text_uses(path, &source, &scripts, &takes_words).unwrap_or_default() {
            reader.read(&found)?;
        }
    }
    Ok(shown)
}

/// Takes the texts from the calls of one script.
struct UseReader<'a> {
    document: &'a Document,
    texts: &'a mut Extracted,
    fields: &'a mut Vec<Vec<PathPart>>,
}

/// The text that an argument is, if it can only be one that is written out.
fn only_text(origins: Option<&Vec<Origin>>) -> Option<String> {
    if let [Origin::Written { text, .. }] = &origins?[..] { Some(text.to_string()) } else { None }
}

/// The texts that an argument can be, of those that are written out.
fn written_texts(origins: &[Origin]) -> impl Iterator<Item = String> {
    origins.iter().filter_map(|it| if let Origin::Written { text, .. } = it { Some(text.to_string()) } else { None })
}

impl UseReader<'_> {
    fn read(&mut self, found: &TextUse) -> Result<(), TranslateError> {
        let registry = &self.document.content().registry;
        let kind_at = |position: usize| registry.game_functions().named_by(&found.name, position);
        let arguments = |kind: &'static str| {
            found.arguments.iter().enumerate().filter(move |(at, _)| kind_at(*at) == Some(kind)).map(|(_, it)| it)
        };
        let words: Vec<_> = match (found.name.as_str(), &found.arguments[..]) {
            (SETS_TEXT, [value]) => vec![value],
            (SETS_FIELD, [component, field, value]) => {
                let (key, name) = (only_text(Some(component)).unwrap_or_default(), only_text(Some(field)));
                let fields = registry.fields_of(key.split('#').next().unwrap_or_default());
                Vec::from_iter(
                    fields.iter().any(|it| it.is_translated && Some(&it.name) == name.as_ref()).then_some(value),
                )
            }
            _ => arguments(WORDS).collect(),
        };
        for origin in arguments(SPEAKER).flatten() {
            self.add(origin, &Entry::default())?;
        }
        let speaker = only_text(arguments(SPEAKER).next()).filter(|name| !name.is_empty());
        let mut template = Entry {
            plural: arguments(PLURAL_WORDS).next().and_then(|origins| written_texts(origins).next()),
            notes: Vec::from_iter(speaker.map(|name| format!("Said by {name}"))),
            ..Entry::default()
        };
        for origins in words {
            for origin in origins {
                match arguments(WORDS_CONTEXT).next() {
                    Some(contexts) => self.add_in_contexts(origin, &template, contexts)?,
                    None => self.add(origin, &template)?,
                }
            }
            // Any further texts are the player's answers.
            template = Entry::default();
        }
        Ok(())
    }

    /// Adds a text once for each context that it can be asked for in.
    fn add_in_contexts(
        &mut self,
        origin: &Origin,
        template: &Entry,
        contexts: &[Origin],
    ) -> Result<(), TranslateError> {
        let are_all_written = !contexts.is_empty() && written_texts(contexts).count() == contexts.len();
        if !are_all_written && let Origin::Written { file, line, .. } = origin {
            let cause = "this text's context is not written in the script, so it cannot be extracted with it; \
                         write it out, as in tr_in(\"door\", \"Open\")";
            self.warn(file, *line, cause);
        }
        written_texts(contexts).try_for_each(|it| self.add(origin, &Entry { context: Some(it), ..template.clone() }))
    }

    fn warn(&mut self, file: &str, line: usize, cause: &str) {
        let warning = Problem::warning(file, format!("line {line}"), cause);
        if !self.texts.warnings.contains(&warning) {
            self.texts.warnings.push(warning);
        }
    }

    fn add(&mut self, origin: &Origin, template: &Entry) -> Result<(), TranslateError> {
        let entry = |text: &str, place: String| Entry { id: text.into(), references: vec![place], ..template.clone() };
        let content = self.document.content();
        match origin {
            Origin::Written { text, file, line } => self.texts.add(entry(text, format!("{file}:{line}"))),
            Origin::This(steps) if !self.fields.contains(steps) => self.fields.push(steps.clone()),
            Origin::Given { function, argument: path, steps }
                if content.registry.game_functions().named_by(function, 0) == Some(Link::Data.noun())
                    && let Some(data) = content.assets.data(path) =>
            {
                let value = data.value().map_err(|problem| TranslateError::UnreadableSource(problem.clone()))?;
                for text in texts_in(value, steps) {
                    self.texts.add(entry(&text, path.to_string()));
                }
            }
            Origin::Joined { file, line } => {
                let cause = "a text that is put together cannot be translated; write it whole, as in \
                             tr(\"Hello, {name}\", #{ name: who })";
                self.warn(file, *line, cause);
            }
            Origin::This(_) | Origin::Given { .. } => {}
        }
        Ok(())
    }
}
