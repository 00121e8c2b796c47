//! The menu that adds a component.

use egui::{Button, PopupCloseBehavior, RichText, Ui};
use ledge_engine::{Component, components::Script, schema::Link};
use ledge_tools::{
    editing::{CopiedComponent, components},
    session::{Session, fields, stem},
};
use lucide_icons::Icon;
use serde_json::{Map, Value, json};

use crate::{
    extensions::Extension,
    widgets::{self, SearchList},
    workspace::Workspace,
};

const WIDTH: f32 = 400.0;

/// A component that can be added.
struct Offer {
    label: String,
    about: String,
    kind: &'static str,
    values: Map<String, Value>,
}

/// The types, and once something is typed the project's scripts, with those that match by name first.
fn offers(session: &Session, query: &str) -> Vec<Offer> {
    let content = session.content();
    let types = content.registry.component_types().iter().map(|kind| Offer {
        label: kind.name.into(),
        about: kind.doc.clone(),
        kind: kind.name,
        values: Map::new(),
    });
    let scripts = content.assets.paths(Link::Script).into_iter().filter(|_| !query.is_empty()).map(|path| Offer {
        label: stem(path).into(),
        about: path.into(),
        kind: Script::NAME,
        values: fields(json!({ "script": path })),
    });
    let is_found = |offer: &Offer| widgets::matches(&format!("{} {}", offer.label, offer.about), query);
    let mut found: Vec<_> = types.chain(scripts).filter(is_found).collect();
    found.sort_by_cached_key(|offer| {
        let label = offer.label.to_lowercase();
        (!label.starts_with(&query.to_lowercase()), !widgets::matches(&label, query), label)
    });
    found
}

pub(super) fn show(ui: &mut Ui, Workspace { session, states, .. }: &mut Workspace) {
    let button = ui.vertical_centered_justified(|ui| widgets::action(ui, Icon::Plus, "Add a component")).inner;
    if let Some(copy) = states.get::<Option<CopiedComponent>>() {
        let label = format!("Paste {}", copy.kind);
        if ui.vertical_centered_justified(|ui| widgets::action(ui, Icon::ClipboardPaste, &label)).inner.clicked() {
            copy.paste(session);
        }
    }
    let list = states.get::<SearchList>();
    if button.clicked() {
        *list = SearchList::default();
    }
    egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(WIDTH);
        list.query_field(ui, "Search components and scripts");
        let found = offers(session, list.query.trim());
        let chosen = list.rows(ui, &found, "No component or script has those words.", |_, offer| {
            let icon = Extension::find(offer.kind).icon.unwrap_or(Icon::Puzzle);
            let about = RichText::new(beginning(&offer.about)).weak();
            (Button::new(widgets::with_icon(icon, &offer.label)).right_text(about), offer.label.clone())
        });
        if let Some(offer) = chosen {
            components::add_component(session, offer.kind, &offer.values);
            ui.close();
        }
    });
}

/// As much of a description as fits beside a name.
fn beginning(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words)),
        None => text.into(),
    }
}
