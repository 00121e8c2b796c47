//! Asks for a key by having it pressed.

use egui::{Event, Ui};
use ledge_engine::input::Key;
use ledge_tools::editing::bindings;

use crate::{
    widgets,
    workspace::{Dialog, EditorWindow},
};

/// Adds a key to an action, or replaces one of its keys.
pub struct AskKey {
    pub(crate) action: String,
    pub(crate) replaces: Option<String>,
    /// The last key pressed that a game cannot have.
    pub(crate) refused: Option<egui::Key>,
}

impl Dialog for AskKey {
    fn title(&self) -> &str {
        "Press a key"
    }

    /// Escape is a key like any other here.
    fn can_be_dismissed(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let instead = self.replaces.as_ref().map(|old| format!(", in place of {old}")).unwrap_or_default();
        ui.label(format!("The next key that you press drives {}{instead}.", self.action));
        let pressed = |event: &Event| match event {
            Event::Key { key, physical_key, pressed: true, .. } => Some(physical_key.unwrap_or(*key)),
            _ => None,
        };
        let pressed = ui.input(|input| input.events.iter().find_map(pressed));
        let mut key = pressed.and_then(|key| Key::parse(key.name()));
        self.refused = pressed.filter(|_| key.is_none()).or(self.refused);
        if let Some(refused) = self.refused {
            ui.colored_label(ui.visuals().warn_fg_color, format!("A game cannot use the key {}.", refused.name()));
        }
        ui.weak("Or choose a pad's button, by its place:");
        ui.horizontal_wrapped(|ui| {
            for button in Key::names().filter_map(Key::parse).filter(|key| key.is_on_pad()) {
                if widgets::named(ui.button(&button.name()[3..]), button.name()).clicked() {
                    key = Some(button);
                }
            }
        });
        ui.weak("Or one of the mouse:");
        ui.horizontal_wrapped(|ui| {
            for button in Key::names().filter_map(Key::parse).filter(|key| key.is_on_mouse()) {
                if ui.button(button.name()).clicked() {
                    key = Some(button);
                }
            }
        });
        let (cancels, removes) = widgets::from_right(ui, |ui| {
            (ui.button("Cancel").clicked(), self.replaces.is_some() && ui.button("Remove the key").clicked())
        });
        if let Some(workspace) = editor.workspace_mut().filter(|_| key.is_some() || removes) {
            bindings::replace_key(&mut workspace.session, &self.action, self.replaces.as_deref(), key);
        }
        key.is_none() && !removes && !cancels
    }
}
