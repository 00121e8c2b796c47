//! The places that a move of files could not bring up to date.

use std::collections::BTreeSet;

use ledge_engine::{
    Document,
    content::asset_kind,
    project::{Problem, folded},
    schema::Link,
};

use super::{Usage, Use, gathering};
use crate::session::scene_of;

/// A warning for each place that may still mean a file by its old path, once some have moved from that to a new one.
/// Relinking gives its own for scripts, since it knows what their strings are used for.
pub(crate) fn leftovers(document: &Document, moves: &[(String, String)]) -> Vec<Problem> {
    let usage = gathering::gather(document, &moves.iter().map(|(old, _)| old.as_str()).collect());
    let mut found: BTreeSet<_> = moves.iter().flat_map(|(old, new)| of_move(&usage, old, new)).collect();
    found.retain(|(place, _)| asset_kind(&place.file) != Some(Link::Script));
    let unreadable = usage.wildcards.iter().filter(|(kind, _)| kind.is_none());
    found.extend(
        unreadable.map(|(_, place)| (place, "cannot be read, so whatever it names was not updated".to_owned())),
    );
    found.into_iter().map(|(Use { file, place, .. }, cause)| Problem::warning(file, place.to_string(), cause)).collect()
}

/// The places that may mean one moved file, each with what to say of it.
fn of_move<'a>(usage: &'a Usage, old: &str, new: &str) -> Vec<(&'a Use, String)> {
    let (old_key, new_key) = (folded(old), folded(new));
    let mut found = Vec::new();
    // A path is also found at the end of a longer one, and so wherever the new path stands.
    if !new_key.ends_with(&old_key) {
        let sure = usage.paths.get(&old_key).into_iter().flatten().filter(|place| place.doubt.is_none());
        found.extend(sure.map(|place| (place, format!("still has {old:?}, which is now {new:?}"))));
    }
    // A bare word, such as an object's name, is seldom meant as a folder.
    let beginnings = old_key.char_indices().map(|(end, _)| &old_key[..end]);
    for beginning in beginnings.filter(|text| text.contains('/') && !new_key.starts_with(text)) {
        let cause = format!("may build paths from {beginning:?}, and files have moved away from there");
        found.extend(usage.beginnings.get(beginning).into_iter().flatten().map(|place| (place, cause.clone())));
    }
    if let Some((old, new)) = scene_of(old).zip(scene_of(new)) {
        // Fields say what they hold, and have been relinked by that.
        let is_untyped = |place: &&Use| asset_kind(&place.file) == Some(Link::Data) || place.file.ends_with(".rs");
        let places = usage.scenes.get(&folded(old)).into_iter().flatten().filter(is_untyped);
        found.extend(places.map(|place| (place, format!("may mean the scene {old:?}, which is now {new:?}"))));
    }
    found
}
