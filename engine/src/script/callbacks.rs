//! The functions that the engine calls if a script has them. Types of event add their own.

use ledge_script::Library;

pub(crate) const CALLBACKS_SECTION: &str = "Callbacks";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Callback {
    Fields,
    Start,
    Update,
    TriggerEnter,
    TriggerStay,
    TriggerExit,
    Event,
}

/// The name, parameters and meaning of each [`Callback`], in its order.
pub(super) const CALLBACKS: [(&str, &[&str], &str); 7] = [
    (
        "fields",
        &[],
        "When the file loads. Returns a map of default values, which show in the inspector and are copied to `this`. It cannot use the game.",
    ),
    ("start", &["me"], "Once, when the whole scene is in place, also on an inactive object."),
    ("update", &["me", "dt"], "Each tick, after bodies have moved unless `update_order` says otherwise."),
    ("on_trigger_enter", &["me", "other"], "When a collider of `me` meets one of `other` and either is a trigger."),
    ("on_trigger_stay", &["me", "other"], ""),
    ("on_trigger_exit", &["me", "other"], ""),
    (
        "on_event",
        &["me", "name"],
        "For every other event on `me`: `crushed`, `stuck`, `respawned`, `checkpoint`, `scene_changed`, a frame's event, or one from `emit`.",
    ),
];

impl Callback {
    pub(crate) fn name(self) -> &'static str {
        CALLBACKS[self as usize].0
    }
}

pub(super) fn declare(library: &mut Library) {
    library.section(CALLBACKS_SECTION, "A script defines those that it needs. Writes act at once, and the callbacks that they cause come later in the tick.");
    for (name, parameters, doc) in CALLBACKS {
        library.callback(&format!("{name}({})", parameters.join(", ")), doc);
    }
}
