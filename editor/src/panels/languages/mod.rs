//! The game's languages: which it has, which one is shown, and each text with its translation.

mod entry;
mod list;

use std::sync::Arc;

use egui::{RichText, Ui};
use ledge_engine::{
    Content,
    problem::Problem,
    project::Edit,
    translation::{KNOWN_LANGUAGES, Locale, PoFile, known_language, standard_code},
};
use ledge_tools::{
    session::Session,
    translate::{self, Progress},
};
use lucide_icons::Icon;

use crate::{widgets, workspace::Workspace};

#[derive(Default)]
struct State {
    /// The catalogue of the language that is shown, with the version that it was read from.
    catalogue: Option<(Arc<Locale>, Result<PoFile, Problem>)>,
    /// What has been typed to find a language to add.
    new_language: String,
    /// Why the last command failed.
    failure: Option<String>,
    list: list::State,
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
    ui.horizontal_wrapped(|ui| {
        choose_language(ui, session);
        add_language(ui, session, state);
        let codes: Vec<String> = session.content().assets.locales().map(|(code, _)| code.into()).collect();
        let button = ui.add_enabled_ui(!codes.is_empty(), |ui| widgets::action(ui, Icon::RefreshCw, "Extract texts"));
        if button.inner.on_hover_text("Finds the game's texts again, and keeps what is translated.").clicked() {
            state.failure = session.extract_texts("Extract texts", &codes).err().map(|error| error.to_string());
        }
    });
    widgets::failure(ui, state.failure.as_ref());
    let code = session.world().language().to_owned();
    let Some(locale) = session.content().assets.locale(&code).cloned() else {
        let hint = match session.content().languages().count() {
            1 => "Add a language, and every text that players read is listed here to translate.",
            _ => {
                "The game is written in this language. Choose another above to translate it, and to see the game in it."
            }
        };
        return widgets::hint(ui, hint);
    };
    state.catalogue.take_if(|(read, _)| !Arc::ptr_eq(read, &locale));
    match &mut state.catalogue.get_or_insert_with(|| (locale.clone(), locale.file())).1 {
        Err(problem) => widgets::failure(ui, Some(&problem.to_string())),
        Ok(file) => {
            ui.horizontal(|ui| {
                list::filters(ui, &mut state.list);
                progress_line(ui, session, &locale, Progress::of(file));
            });
            list::show(ui, session, &mut state.list, &code, file);
        }
    }
}

/// Such as "French (fr)".
fn title(code: &str) -> String {
    known_language(code).map_or(code.into(), |known| format!("{} ({code})", known.english_name))
}

fn choose_language(ui: &mut Ui, session: &mut Session) {
    let (content, current) = (session.content().clone(), session.world().language().to_owned());
    for code in content.languages() {
        let button = ui.selectable_label(code == current, title(code));
        if button.on_hover_text("Shows the scene and the running game in this language.").clicked() {
            _ = session.show_in_language(code);
        }
    }
}

/// The codes of the languages that could be added and that match what has been typed, which may be a code itself.
fn offers(content: &Content, typed: &str) -> Vec<String> {
    let known = KNOWN_LANGUAGES.iter().map(|known| known.code.to_owned());
    let mut codes: Vec<_> = known.filter(|code| widgets::matches(&title(code), typed)).collect();
    let typed_code = standard_code(typed);
    // Enter takes the first, and "es" is also in "Chinese".
    codes.sort_by_key(|code| Some(code) != typed_code.as_ref());
    codes.extend(typed_code.filter(|code| !codes.contains(code)));
    codes.retain(|code| content.assets.locale(code).is_none());
    codes
}

fn add_language(ui: &mut Ui, session: &mut Session, state: &mut State) {
    let button = widgets::action(ui, Icon::Plus, "Add a language");
    let popup = egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let chosen = popup.show(|ui| {
        ui.set_width(240.0);
        let enters = widgets::is_entered(&widgets::focused_text(ui, &mut state.new_language, "A name or a code"));
        let codes = offers(session.content(), &state.new_language);
        let mut chosen = codes.first().filter(|_| enters).cloned();
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for code in codes {
                if widgets::list_item(ui, false, title(&code)).clicked() {
                    chosen = Some(code);
                }
            }
        });
        chosen.inspect(|_| ui.close())
    });
    if let Some(code) = chosen.and_then(|popup| popup.inner) {
        state.new_language.clear();
        let added = translate::catalogue_code(session.document(), &code)
            .and_then(|code| session.extract_texts(&format!("Add {}", title(&code)), &[code]));
        state.failure = added.err().map(|error| error.to_string());
        _ = session.show_in_language(&code);
    }
}

fn progress_line(ui: &mut Ui, session: &mut Session, locale: &Locale, progress: Progress) {
    widgets::from_right(ui, |ui| {
        let path = locale.path();
        if widgets::icon_button(ui, Icon::Trash2, &format!("Remove {path}")).clicked() {
            session.edit(&format!("Remove {path}"), [Edit::Asset(path.clone(), None)]);
        }
        ui.label(RichText::new(path).weak()).on_hover_text("A gettext catalogue, which Poedit opens too.");
        let share = progress.finished as f32 / progress.total.max(1) as f32;
        ui.label(progress.to_string());
        ui.add(egui::ProgressBar::new(share).desired_height(6.0));
    });
}
