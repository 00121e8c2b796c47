//! Asks what a new script is called and begins as.

use egui::Ui;
use ledge_tools::{
    editing::{
        files,
        scripts::{self, SCRIPT_TEMPLATES},
    },
    session::Session,
};

use super::buttons;
use crate::{
    widgets::{self, failure},
    workspace::{Destination, Dialog, EditorWindow},
};

/// Makes a script from a template, and opens it.
pub struct NewScript {
    name: String,
    template: &'static str,
    attaches: bool,
    failure: Option<String>,
}

impl NewScript {
    /// A dialog that suggests the name of the selected object.
    pub fn new(session: &Session) -> Self {
        let object = session.selected().next().map(|object| session.world().name(object).to_lowercase());
        let name = files::free_name(
            session,
            "scripts",
            &object.map_or("script".into(), |name| name.replace(' ', "_")),
            "rhai",
        );
        Self { name, template: SCRIPT_TEMPLATES[0].1, attaches: !session.selection.is_empty(), failure: None }
    }
}

impl Dialog for NewScript {
    fn title(&self) -> &str {
        "New script"
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(workspace) = editor.workspace_mut() else { return false };
        widgets::focused_text(ui, &mut self.name, "New name");
        ui.horizontal(|ui| {
            ui.label("Begin as");
            SCRIPT_TEMPLATES
                .into_iter()
                .for_each(|(name, text)| _ = ui.selectable_value(&mut self.template, text, name));
        });
        egui::Frame::new().fill(ui.visuals().extreme_bg_color).inner_margin(8).corner_radius(4).show(ui, |ui| {
            ui.set_min_size([ui.available_width(), 250.0].into());
            ui.label(widgets::highlighted(ui, self.template));
        });
        if !workspace.session.selection.is_empty() {
            ui.checkbox(&mut self.attaches, "Run it on the selection");
        }
        failure(ui, self.failure.as_ref());
        let pressed = buttons(ui, &["Create", "Cancel"]);
        if pressed == Some(0) {
            match scripts::add_script(&mut workspace.session, self.name.trim(), self.template, self.attaches) {
                Ok(path) => workspace.go_to(Destination::Script { path, fault: None }),
                Err(error) => {
                    self.failure = Some(format!("{error:#}"));
                    return true;
                }
            }
        }
        pressed.is_none()
    }
}
