//! The way to an animator's clips, and their names as choices.

use egui::Ui;
use ledge_engine::components::{AnimMap, Animator};
use ledge_tools::session::{Session, fields};
use lucide_icons::Icon;
use serde_json::json;

use super::{Extension, Inspected};
use crate::{
    widgets::{self, Choices, Form},
    workspace::{Destination, Workspace},
};

pub const EXTENSION: Extension =
    Extension { hidden_fields: &["animations"], prepare_form: offer_clips, buttons, ..Extension::of::<Animator>() };

fn buttons(ui: &mut Ui, workspace: &mut Workspace, _: &Inspected) {
    if widgets::action(ui, Icon::Film, "Edit the animations").clicked() {
        workspace.go_to(Destination::Animation);
    }
}

/// Makes the clips of the object's animator the choices of the fields that name a clip.
pub fn offer_clips(form: &mut Form, session: &Session, inspected: &Inspected) {
    let Some((_, animator)) = session.settings::<Animator>(inspected.id) else { return };
    let mut clips: Choices = vec![(String::new(), "None".into())];
    clips.extend(animator.animations.into_keys().map(|name| (name.clone(), name)));
    let states = fields(json!(AnimMap::default())).into_iter().map(|(state, _)| state);
    let clip_fields = states.chain(["default_animation".into(), "animation".into()]);
    form.choices.extend(clip_fields.map(|field| (field, clips.clone())));
}
