//! The editor for one text's translation.

use egui::{Key, KeyboardShortcut, Modifiers, RichText, TextEdit, Ui};
use ledge_engine::{
    project::{Address, PROJECT_FILE},
    schema::Link,
    translation::{Entry, PluralForms, PoFile, placeholder_fault},
};
use ledge_tools::{
    session::{Session, stem},
    translate,
};
use lucide_icons::Icon;

use crate::widgets;

#[derive(Default)]
pub(super) struct State {
    /// The form whose field is to take the keyboard.
    wants_focus: Option<usize>,
    /// The form that is being typed, with the line ends that the catalogue does not keep.
    draft: Option<(usize, String)>,
}

impl State {
    pub fn focused() -> Self {
        Self { wants_focus: Some(0), draft: None }
    }
}

/// Shows the entry at a place in the file. Tells whether the user has finished it with Enter.
pub(super) fn show(
    ui: &mut Ui,
    session: &mut Session,
    state: &mut State,
    code: &str,
    file: &mut PoFile,
    index: usize,
) -> bool {
    let entry = file.entries[index].clone();
    let rule = entry.plural.as_ref().and_then(|_| file.plural_forms(code).ok());
    ui.add_space(4.0);
    for source in [&entry.id].into_iter().chain(&entry.plural) {
        ui.label(RichText::new(source).strong());
    }
    let context = entry.context.iter().map(|context| format!("In the context \"{context}\""));
    let remarks: Vec<_> =
        context.chain([&entry.comments, &entry.notes, &entry.references].into_iter().flatten().cloned()).collect();
    ui.add(egui::Label::new(RichText::new(remarks.join(" · ")).weak().small()).truncate());
    let mut is_finished = false;
    for form in 0..entry.translations.len() {
        let (text, is_entered) = ui.horizontal(|ui| field(ui, state, &entry, form, rule.as_ref())).inner;
        // Enter also accepts a translation that was waiting to be checked.
        if let Some(text) = text.or_else(|| (is_entered && entry.is_fuzzy()).then(|| entry.translations[form].clone()))
            && translate::set_translation(file, &entry, form, &text).is_ok()
        {
            let start: String = entry.id.chars().take(30).collect();
            session.edit(&format!("Translate \"{start}\""), [translate::store(code, file)]);
        }
        if is_entered && form + 1 < entry.translations.len() {
            state.wants_focus = Some(form + 1);
        } else {
            is_finished |= is_entered;
        }
    }
    advice(ui, session, &entry);
    is_finished
}

/// The line under the fields: what is wrong with the translation, or else how to go on.
fn advice(ui: &mut Ui, session: &mut Session, entry: &Entry) {
    let (content, letters) = (session.content().clone(), entry.translations.concat());
    let has_letters = |font: &str| content.fonts(font).missing_letters(&letters).is_empty();
    let warning = if entry.is_fuzzy() {
        "Not in use until it is checked. Enter accepts it.".into()
    } else if let Some(fault) = placeholder_fault(entry) {
        format!("The translation {fault}.")
    } else if has_letters("") {
        ui.weak("Enter: the next text. Shift+Enter: a new line.");
        return;
    } else if let Some(font) = content.assets.paths(Link::Font).into_iter().find(|font| has_letters(font)) {
        if widgets::action(ui, Icon::Type, &format!("Use {} for these letters", stem(font))).clicked() {
            let fonts = content.project.fallback_fonts.iter().map(String::as_str).chain([font]);
            session.set(&Address::file(PROJECT_FILE), "fallback_fonts", Some(fonts.collect()));
        }
        return;
    } else {
        "No font has these letters. Add one in Assets.".to_owned()
    };
    ui.colored_label(ui.visuals().warn_fg_color, widgets::with_icon(Icon::TriangleAlert, &warning));
}

/// One form's field. Gives its text if that was changed, and whether Enter was pressed.
fn field(
    ui: &mut Ui,
    state: &mut State,
    entry: &Entry,
    form: usize,
    rule: Option<&PluralForms>,
) -> (Option<String>, bool) {
    let mut name = String::from("Translation");
    if let Some(rule) = rule {
        let numbers = (0..1000).filter(|n| rule.form_for(*n) == form).take(3).map(|n| n.to_string());
        name = format!("For {}", numbers.collect::<Vec<_>>().join(", "));
        ui.add_sized([110.0, 20.0], egui::Label::new(RichText::new(&name).weak()));
    }
    let draft = state.draft.take_if(|(typed_in, _)| *typed_in == form).map(|(_, text)| text);
    let is_current = |draft: &String| draft.trim_matches('\n') == entry.translations[form].trim_matches('\n');
    let mut text = draft.filter(is_current).unwrap_or_else(|| entry.translations[form].clone());
    let edit = TextEdit::multiline(&mut text)
        .id_salt((&entry.context, &entry.id, form))
        .desired_rows(1)
        .desired_width(ui.available_width())
        .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
    let response = widgets::named(ui.add(edit), &name);
    let is_entered = response.has_focus()
        && ui.input_mut(|input| !input.modifiers.shift && input.consume_key(Modifiers::NONE, Key::Enter));
    if state.wants_focus.take_if(|wanted| *wanted == form).is_some() {
        response.request_focus();
    }
    if response.has_focus() {
        state.draft = Some((form, text.clone()));
    }
    (response.changed().then_some(text), is_entered)
}
