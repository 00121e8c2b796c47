//! Fixing an object to the screen without moving it.

use glam::DVec2;
use ledge_engine::project::{Address, Edit};
use serde_json::Value;

use crate::session::{Session, written};

/// Sets the selected objects' screen anchor, or with `None` resets it. Each stays where the camera shows it, and
/// one that is out of sight comes to the middle of the screen.
pub fn set_screen_anchor(session: &mut Session, anchor: Option<&Value>) {
    let addresses: Vec<_> = session.selection.iter().map(|id| session.address(id)).collect();
    let addresses = addresses.into_iter().filter(|address| session.read(address).is_some()).collect::<Vec<_>>();
    let Some(label) = addresses.first().map(|first| session.label_for(first, "screen_anchor")) else { return };
    let set = |address: &Address| Edit::Set(address.clone(), "screen_anchor".into(), anchor.cloned());
    let mut edits: Vec<_> = addresses.iter().map(set).collect();
    // An instance that is reset gets its prefab's anchor, so only the result tells what each object has.
    let mut trial = session.document().clone();
    if trial.apply(edits.clone()).is_ok()
        && let Ok(scene) = trial.content().scene(session.scene_name())
    {
        let (project, sight) = (&session.content().project, session.world().camera_view(1.0));
        let view = project.view_size().as_dvec2();
        for id in &session.selection {
            let Some((old, new)) = session.world().scene().objects.get(id).zip(scene.objects.get(id)) else {
                continue;
            };
            let at = match (old.screen_anchor, new.screen_anchor) {
                _ if old.parent.is_some() || old.screen_anchor == new.screen_anchor => continue,
                (None, _) => {
                    let at = sight.screen_from_world(old.position).round();
                    if at.cmpge(DVec2::ZERO).all() && at.cmple(view).all() { at } else { (view / 2.0).round() }
                }
                (Some(_), None) => sight.world_from_screen(old.position).round(),
                (Some(_), Some(_)) => old.position,
            };
            let position = written(at - new.anchor_point(project));
            edits.push(Edit::Set(session.address(id), "position".into(), Some(position)));
        }
    }
    session.edit(&label, edits);
}
