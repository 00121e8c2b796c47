//! Asks what is meant by images that were dropped in the level.

use egui::Ui;
use glam::DVec2;
use ledge_tools::{editing::sprites, session::Id};

use super::buttons;
use crate::{
    widgets::RegionPicker,
    workspace::{Dialog, EditorWindow},
};

/// Asks which part of a sheet to place.
pub struct PlacePart {
    pub path: String,
    pub at: DVec2,
}

impl Dialog for PlacePart {
    fn title(&self) -> &str {
        "Place a part of the sheet"
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(session) = editor.workspace_mut().map(|workspace| &mut workspace.session) else { return false };
        let content = session.content().clone();
        let Some(image) = content.assets.image(&self.path) else { return false };
        ui.weak(
            "Click a cell, or drag over several. To place many, double-click the sheet in Assets and drag them out.",
        );
        let size = [ui.available_width(), (ui.ctx().content_rect().height() - 200.0).clamp(150.0, 380.0)];
        let region = RegionPicker { content: &content, image, region: None, can_drag_out: false }.show(ui, size.into());
        // Enter also ends the typing of a cell's size.
        let pressed =
            buttons(ui, &["Place all of it", "Cancel"]).filter(|_| !ui.input(|it| it.key_pressed(egui::Key::Enter)));
        if region.is_some() || pressed == Some(0) {
            sprites::add_sprite(session, &self.path, region, self.at);
        }
        region.is_none() && pressed.is_none()
    }
}

/// Asks whether numbered images are the frames of a clip, since a pack's props are often numbered too.
pub struct PlaceFrames {
    pub paths: Vec<String>,
    pub at: DVec2,
    /// The object that they were dropped on.
    pub object: Option<Id>,
}

impl Dialog for PlaceFrames {
    fn title(&self) -> &str {
        "Place numbered images"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(session) = editor.workspace_mut().map(|workspace| &mut workspace.session) else { return false };
        let (clip, frames) = sprites::clip_of(&self.paths);
        ui.label(format!("These {} images can be the frames of a clip, “{clip}”.", frames.len()));
        let owner = self.object.as_ref().and_then(|id| session.world().scene().objects.get(id)).cloned();
        let to_owner = owner.as_ref().map(|object| format!("A clip for {:.16}", object.name));
        let mut labels = vec!["One animated object", "A sprite for each"];
        labels.extend(to_owner.as_deref());
        labels.push("Cancel");
        let pressed = buttons(ui, &labels);
        match (pressed, owner) {
            (Some(0), _) => sprites::add_animated_sprite(session, &self.paths, self.at),
            (Some(1), _) => sprites::add_row_of_sprites(session, &frames, self.at),
            (Some(2), Some(object)) => {
                sprites::add_clip(session, &object.id, &self.paths);
                session.select(&object.id);
            }
            _ => {}
        }
        pressed.is_none()
    }

    fn width(&self) -> f32 {
        540.0
    }
}
