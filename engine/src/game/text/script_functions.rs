//! Texts, for scripts.

use ledge_script::Library;

use super::Text;
use crate::world::{Obj, World};

pub(super) fn declare(library: &mut Library) {
    library
        .section("Looks", "")
        .getter("me.text", "What its Text says.", |world: &mut World, me: Obj| {
            world.get::<Text>(me).map(|text| ledge_script::Text::from(&*world.settings(text).text)).unwrap_or_default()
        })
        .setter(|world: &mut World, me: Obj, words: &str| {
            world.require(me).map(|text| world.change(text, |text: &mut Text| text.text = words.into()))
        })
        .costs(20);
}
