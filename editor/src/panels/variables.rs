//! The game's variables: how they begin, which are saved, and what they are now.

use egui::Ui;
use ledge_engine::{
    project::{Address, Edit, PROJECT_FILE},
    schema::{Field, FieldType},
};
use ledge_tools::{
    live::{Place, Root},
    session::{Session, fields},
};
use lucide_icons::Icon;
use serde_json::Value;

use crate::{
    widgets::{self, Form},
    workspace::Workspace,
};

const HEADINGS: [(&str, &str); 6] = [
    ("Name", "Scripts use game.NAME, and a Text shows {NAME}."),
    ("A new game has", "A number, true or false, a text, or a list in JSON."),
    ("Saved", "Whether it comes back when a saved game is continued or resumed."),
    ("Lasting", "Whether it is saved and also outlives a new game, as a best score does."),
    (
        "Play here starts with",
        "For trying a later room. This is no part of the project, but a test that is saved from the run has it.",
    ),
    ("Now", "Its value in the running game. Right-click it to see who changed it, or to change it."),
];

/// The project's lists of variables' names.
const LISTS: [&str; 2] = ["saved_variables", "lasting_variables"];

const VALUE_WIDTH: f32 = 130.0;

#[derive(Default)]
struct State {
    new_name: String,
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (session, typed) = (&mut workspace.session, &mut workspace.states.get::<State>().new_name);
    let (form, content) = (Form::new(session), session.content().clone());
    ui.horizontal(|ui| {
        let enters = widgets::is_entered(&widgets::text_box(ui, typed, "A new variable", 160.0));
        let name = typed.trim().replace(' ', "_");
        let is_word = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let is_free = is_word && !content.project.variables.contains_key(&name);
        let button = ui.add_enabled_ui(is_free, |ui| widgets::icon_button(ui, Icon::Plus, "Add the variable")).inner;
        if is_free && (button.clicked() || enters) {
            // What objects remember is always saved, and a count of them that was not would come back as 0.
            let saved = listed(session, LISTS[0]).into_iter().chain([name.as_str().into()]).collect();
            declare(session, &name, Some(0.into()));
            session.edit(
                &format!("Set the variable {name}"),
                [Edit::Set(Address::file(PROJECT_FILE), LISTS[0].into(), Some(saved))],
            );
            typed.clear();
        } else if !is_word && !name.is_empty() {
            ui.weak("Use letters from a to z, digits and _, so that scripts can name it.");
        }
    });
    if content.project.variables.is_empty() {
        return widgets::hint(ui, "A variable, such as a score, outlives scenes and deaths. Name one above.");
    }
    super::scrolling().show(ui, |ui| {
        egui::Grid::new("variables").spacing([14.0, 4.0]).show(ui, |ui| {
            HEADINGS.into_iter().for_each(|(heading, tip)| _ = ui.weak(heading).on_hover_text(tip));
            ui.end_row();
            for (name, first) in &content.project.variables {
                row(ui, session, &form, name, first);
                ui.end_row();
            }
        });
    });
}

fn row(ui: &mut Ui, session: &mut Session, form: &Form, name: &str, first: &Value) {
    let edit = |ui: &mut Ui, value: &Value, label: String| {
        let field = Field::plain(name, FieldType::Any, Value::Null);
        let builder = egui::UiBuilder::new().id_salt(&label);
        ui.scope_builder(builder, |ui| {
            ui.set_width(VALUE_WIDTH);
            form.bare_editor(ui, &field, value, &label)
        })
        .inner
    };
    ui.label(name);
    if let Some(new) = edit(ui, first, format!("First value of {name}")) {
        declare(session, name, Some(new));
    }
    for (list, verb) in LISTS.into_iter().zip(["Save", "Keep"]) {
        let mut names = listed(session, list);
        let mut is_in = names.contains(&name.into());
        if widgets::named(ui.add(egui::Checkbox::without_text(&mut is_in)), &format!("{verb} {name}")).changed() {
            names.retain(|other| other != name);
            names.extend(is_in.then(|| name.into()));
            session.set(&Address::file(PROJECT_FILE), list, Some(names.into()));
        }
    }
    match edit(ui, session.test_variables.get(name).unwrap_or(first), format!("Test value of {name}")) {
        Some(value) if value != *first => _ = session.test_variables.insert(name.into(), value),
        Some(_) => _ = session.test_variables.shift_remove(name),
        None => {}
    }
    let now = session.world().variable(name).ok().filter(|_| session.play.is_some()).cloned();
    ui.scope(|ui| {
        ui.set_width(VALUE_WIDTH);
        if let Some(now) = now {
            super::values::cell(
                ui,
                egui::Id::unique(("live variable", name)),
                session,
                &Place::new(Root::Variables, name),
                &now,
            );
        }
    });
    if widgets::icon_button(ui, Icon::Trash2, &format!("Remove {name}")).clicked() {
        declare(session, name, None);
    }
}

fn listed(session: &Session, list: &str) -> Vec<Value> {
    session.value(&Address::file(PROJECT_FILE), list).as_array().cloned().unwrap_or_default()
}

/// Gives a variable its first value, or with `None` removes it.
fn declare(session: &mut Session, name: &str, first: Option<Value>) {
    let set = |field: &str, value: Value| Edit::Set(Address::file(PROJECT_FILE), field.into(), Some(value));
    let mut variables = fields(session.value(&Address::file(PROJECT_FILE), "variables"));
    let without = |list| set(list, listed(session, list).into_iter().filter(|other| other != name).collect());
    let unlisted: Vec<_> = LISTS.into_iter().filter(|_| first.is_none()).map(without).collect();
    match first {
        Some(first) => _ = variables.insert(name.into(), first),
        None => _ = variables.shift_remove(name),
    }
    session.edit(&format!("Set the variable {name}"), unlisted.into_iter().chain([set("variables", variables.into())]));
}
