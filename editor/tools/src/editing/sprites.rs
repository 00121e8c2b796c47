//! Makes sprites and clips of images.

use std::{collections::BTreeSet, sync::Arc};

use glam::DVec2;
use ledge_engine::{
    Component,
    components::{Animator, SpriteRenderer},
    math::Anchor,
    project::{Edit, ObjectData},
};
use serde_json::{Value, json};

use super::objects;
use crate::{
    session::{Session, fields, stem, written},
    text::natural_order,
};

/// The clips that a player's controller looks for. Frames whose name ends in one of these make a clip of that name.
const USUAL_CLIPS: [&str; 8] = ["idle", "run", "walk", "jump", "fall", "dash", "wall_slide", "climb"];

fn object(name: &str, components: Value) -> ObjectData {
    ObjectData::read(fields(json!({ "name": name, "components": components }))).unwrap_or_default()
}

/// The size of a region or of a whole image, and the point that it is placed by. That is its feet, so that a prop of any
/// height stands on a row of tiles, or the top-left corner of one that covers much of the view, such as a backdrop.
pub fn size_and_anchor(session: &Session, path: &str, region: Option<[u32; 4]>) -> (DVec2, Anchor) {
    let content = session.content();
    let [.., width, height] = region.or(content.assets.image(path).map(|image| image.whole())).unwrap_or_default();
    let size = DVec2::new(width.into(), height.into());
    let is_large = size.cmpgt(content.project.view_size().as_dvec2() / 2.0).any();
    (size, if is_large { Anchor::TopLeft } else { Anchor::MidBottom })
}

fn sprite(session: &Session, path: &str, region: Option<[u32; 4]>) -> Value {
    let (_, anchor) = size_and_anchor(session, path, region);
    let mut sprite = json!({ "type": SpriteRenderer::NAME, "sprite": path });
    if let Some(region) = region {
        sprite["region"] = json!(region);
    }
    if anchor != Anchor::default() {
        sprite["anchor"] = json!(anchor);
    }
    sprite
}

/// Adds a sprite that shows an image, or a region of it.
pub fn add_sprite(session: &mut Session, path: &str, region: Option<[u32; 4]>, at: DVec2) {
    let name = if region.is_some() { numbered_name(session, stem(path)) } else { stem(path).to_owned() };
    let object = object(&name, json!([sprite(session, path, region)]));
    objects::add(session, "Add sprite", object, at);
}

/// A sheet's name with a number that no object of the scene has after it, since its parts have no names of their own.
fn numbered_name(session: &Session, sheet: &str) -> String {
    let names: BTreeSet<&str> = session.world().scene().objects.values().map(|object| &object.name[..]).collect();
    (1..).map(|number| format!("{sheet} {number}")).find(|name| !names.contains(name.as_str())).unwrap_or_default()
}

/// Adds a sprite for each image, side by side, and selects them all.
pub fn add_row_of_sprites(session: &mut Session, paths: &[String], mut at: DVec2) {
    let (mut edits, mut ids) = (Vec::new(), Vec::new());
    for path in paths {
        let (id, mut object) = (objects::new_id(session), object(stem(path), json!([sprite(session, path, None)])));
        let (size, anchor) = size_and_anchor(session, path, None);
        let to_the_left = anchor.share().x * size.x;
        if !ids.is_empty() {
            at.x += to_the_left;
        }
        object.fields.insert("position".into(), written(at));
        edits.push(Edit::Put(session.scene_file(), id.clone(), Some(Arc::new(object))));
        ids.push(id);
        at.x += size.x - to_the_left;
    }
    if session.edit("Add sprites", edits) {
        session.selection = ids.into_iter().collect();
    }
}

/// A file's name without the number at its end, as in `run_01` or `run (2)`. `None` if it has no number there.
fn without_number(path: &str) -> Option<&str> {
    let numbered = stem(path).trim_end_matches(')');
    let name = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (name != numbered).then(|| name.trim_end_matches(['_', '-', ' ', '.', '(']))
}

/// Whether these are several files whose names differ only in a number at their end.
pub fn are_numbered_frames(paths: &[String]) -> bool {
    let first = paths.first().and_then(|path| without_number(path));
    paths.len() > 1 && first.is_some() && paths.iter().all(|path| without_number(path) == first)
}

/// A clip's name and its frames in the order of their numbers: `hero_run_10.png` follows `hero_run_9.png`, in `run`.
pub fn clip_of(paths: &[String]) -> (String, Vec<String>) {
    let mut frames = paths.to_vec();
    frames.sort_by(|a, b| natural_order(a, b));
    let first = frames.first().map_or("", String::as_str);
    // Frames that are only numbers are named by their folder.
    let own = Some(without_number(first).unwrap_or(stem(first))).filter(|name| !name.is_empty());
    let name = own.or(first.rsplit('/').nth(1)).unwrap_or("clip");
    let ends_in =
        |clip: &&str| name.to_lowercase().strip_suffix(clip).is_some_and(|rest| !rest.ends_with(char::is_alphabetic));
    (USUAL_CLIPS.into_iter().find(ends_in).unwrap_or(name).to_owned(), frames)
}

fn animator(name: &str, frames: &[String]) -> Value {
    json!({ "animations": { name: frames }, "default_animation": name })
}

/// Adds an object that plays some images as a clip.
pub fn add_animated_sprite(session: &mut Session, paths: &[String], at: DVec2) {
    let (name, frames) = clip_of(paths);
    let Some(first) = frames.first() else { return };
    let mut object = object(
        without_number(first).filter(|it| !it.is_empty()).unwrap_or(&name),
        json!([sprite(session, first, None)]),
    );
    object.add_component(Animator::NAME, fields(animator(&name, &frames)));
    objects::add(session, "Add an animated sprite", object, at);
}

/// Gives an object a clip of some images, and an animator and a sprite if it lacks them. No clip that has frames is
/// replaced. Gives the clip's name.
pub fn add_clip(session: &mut Session, id: &str, paths: &[String]) -> Option<String> {
    const LABEL: &str = "Add a clip";
    let (name, frames) = clip_of(paths);
    if session.settings::<SpriteRenderer>(id).is_none() {
        let values = fields(json!({ "sprite": frames.first()? }));
        session.edit(LABEL, super::components::adding_component(session, id, SpriteRenderer::NAME, &values));
    }
    let Some((address, known)) = session.settings::<Animator>(id) else {
        let edit = super::components::adding_component(session, id, Animator::NAME, &fields(animator(&name, &frames)))?;
        return session.edit(LABEL, [edit]).then_some(name);
    };
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    let name = std::iter::once(name.clone()).chain(numbered).find(|name| !known.has(name))?;
    let mut clips = fields(session.value(&address, "animations"));
    clips.insert(name.clone(), json!(frames));
    let mut edits = vec![Edit::Set(address.clone(), "animations".into(), Some(clips.into()))];
    if known.animations.is_empty() {
        edits.push(Edit::Set(address, "default_animation".into(), Some(name.as_str().into())));
    }
    session.edit(LABEL, edits).then_some(name)
}
