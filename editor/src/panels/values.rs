//! Live values as a tree. Each can be traced to its last change, and most can be changed for the run.

use egui::{Id, Label, Response, RichText, Sense, Ui};
use ledge_engine::{Value, log::Level};
use ledge_tools::{
    live::{Key, Place, describe, parts},
    session::Session,
};
use lucide_icons::Icon;

use crate::{theme, widgets};

/// How many parts of a value are shown at first, and how many more each time that more are asked for.
const PAGE: usize = 50;

/// The text that is being typed in place of a value.
#[derive(Clone, Default)]
struct Typed(String);

/// Shows values under the names that `name` makes of their fields.
pub(super) fn list(ui: &mut Ui, session: &mut Session, values: Vec<(Place, Value)>, name: impl Fn(&str) -> String) {
    paged(ui, values.into_iter(), |ui, (place, value)| tree(ui, session, &name(place.field()), &place, &value));
}

fn paged<T>(ui: &mut Ui, items: impl ExactSizeIterator<Item = T>, mut show: impl FnMut(&mut Ui, T)) {
    let (id, count) = (ui.next_auto_id().with("shown"), items.len());
    let shown = ui.data(|data| data.get_temp(id)).unwrap_or(PAGE);
    items.take(shown).for_each(|item| show(ui, item));
    if count > shown && ui.small_button(format!("Show more of the other {}", count - shown)).clicked() {
        ui.data_mut(|data| data.insert_temp(id, shown + PAGE));
    }
}

/// Shows a value, and its parts once its name has been clicked.
pub(super) fn tree(ui: &mut Ui, session: &mut Session, name: &str, place: &Place, value: &Value) {
    let id = ui.scope_id().with(place);
    let has_parts = parts(value).len() > 0;
    let is_open = has_parts && ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let label = match has_parts {
        true => format!("{name} {}", if is_open { Icon::ChevronDown } else { Icon::ChevronRight }.unicode()),
        false => name.into(),
    };
    let tip = "Its value in the running game. Right-click to see who changed it.";
    let (label, ()) = widgets::row(ui, RichText::new(label).weak(), tip, |ui, _| cell(ui, id, session, place, value));
    let label = widgets::named(label, name);
    menu(&label, id, session, place, value);
    if label.clicked() {
        ui.data_mut(|data| data.insert_temp(id, !is_open));
    }
    if is_open {
        ui.indent(id, |ui| {
            paged(ui, parts(value), |ui, (key, part)| {
                let name = match &key {
                    Key::Field(name) => name.to_string(),
                    Key::Index(index) => format!("[{index}]"),
                };
                tree(ui, session, &name, &place.join(key), &part);
            });
        });
    }
}

/// Shows a value alone, or the field in which it is being changed.
pub(super) fn cell(ui: &mut Ui, id: Id, session: &mut Session, place: &Place, value: &Value) {
    if let Some(Typed(mut text)) = ui.data_mut(|data| data.remove_temp(id)) {
        let field = widgets::focused_text(ui, &mut text, "New value");
        if !field.lost_focus() {
            ui.data_mut(|data| data.insert_temp(id, Typed(text)));
        } else if widgets::is_entered(&field)
            && let Err(error) = session.change_live(place.clone(), &text)
        {
            session.messages.say(Level::Warning, format!("{} stays as it is: {error}.", place.label(session.world())));
        }
        return;
    }
    let text = RichText::new(describe(session.world(), value)).monospace().color(color(ui));
    let response = ui.add(Label::new(text).truncate().selectable(false).sense(Sense::CLICK));
    if response.double_clicked() && place.can_change() {
        begin_typing(ui, id, session, value);
    }
    menu(&response, id, session, place, value);
}

/// The colour of values that belong to the run, and not to the project.
pub(super) fn color(ui: &Ui) -> egui::Color32 {
    if ui.visuals().dark_mode { theme::GREEN } else { egui::Color32::DARK_GREEN }
}

fn begin_typing(ui: &Ui, id: Id, session: &Session, value: &Value) {
    let text = match value {
        Value::Float(number) => format!("{number:?}"),
        Value::Vector(vector) => format!("vec2({:?}, {:?})", vector.x, vector.y),
        Value::Text(text) => format!("{:?}", text.as_str()),
        Value::Bool(_) | Value::Int(_) | Value::Unit => describe(session.world(), value),
        // Its description is rounded and cut short, and must not be taken for it.
        _ => String::new(),
    };
    ui.data_mut(|data| data.insert_temp(id, Typed(text)));
}

fn menu(response: &Response, id: Id, session: &mut Session, place: &Place, value: &Value) {
    response.context_menu(|ui| {
        if widgets::action(ui, Icon::SearchCode, "Who changed this?").clicked() {
            session.find_change(place.clone());
        }
        let change =
            ui.add_enabled_ui(place.can_change(), |ui| widgets::action(ui, Icon::Pencil, "Change for this run"));
        if change.inner.on_disabled_hover_text("Only the game can change this.").clicked() {
            begin_typing(ui, id, session, value);
        }
        if let Value::Object(object) = value
            && session.world().exists(*object)
            && widgets::action(ui, Icon::MousePointer2, "Select the object").clicked()
        {
            let id = session.world().id(*object).to_owned();
            session.select(&id);
        }
    });
}
