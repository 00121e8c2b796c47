//! The functions that the engine calls if a script has them.

use ledge_script::Library;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Callback {
    Fields,
    Start,
    Update,
    TriggerEnter,
    TriggerStay,
    TriggerExit,
    Collision,
    Jump,
    Land,
    Dash,
    Hurt,
    Death,
    Stomp,
    AnimationFinished,
    TweenFinished,
    Message,
    Event,
}

/// The name, parameters and meaning of each [`Callback`], in its order.
pub(super) const CALLBACKS: [(&str, &[&str], &str); 17] = [
    (
        "fields",
        &[],
        "When the file loads. Gives a map of values that begin in `this` and show in the inspector. It cannot reach the game.",
    ),
    ("start", &["me"], "Once, when the whole scene is in place, also on an inactive object."),
    ("update", &["me", "dt"], "Each tick, after bodies have moved unless `update_order` says otherwise."),
    ("on_trigger_enter", &["me", "other"], "When a collider of `me` meets one of `other` and either is a trigger."),
    ("on_trigger_stay", &["me", "other"], ""),
    ("on_trigger_exit", &["me", "other"], ""),
    (
        "on_collision",
        &["me", "other", "normal"],
        "On both sides, when a solid begins to stop a body. `other` is `()` for a tile. `normal` points from `other` to `me`, so it is `vec2(0, -1)` on landing.",
    ),
    ("on_jump", &["me"], "On a player."),
    ("on_land", &["me"], ""),
    ("on_dash", &["me"], ""),
    ("on_hurt", &["me", "other"], "`other` is the cause, or `()` for a tile or a fall."),
    ("on_death", &["me", "other"], ""),
    ("on_stomp", &["me", "other"], "On the enemy that the player `other` came down on."),
    ("on_animation_finished", &["me"], "When a clip that does not loop has ended."),
    ("on_tween_finished", &["me", "property"], "When a tween has reached its value."),
    (
        "on_message",
        &["me", "name", "value"],
        "For `send` and `broadcast`. A menu's `script` button sends `\"menu\"` and its label.",
    ),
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
    library.section("Callbacks", "A script defines those that it needs. Writes act at once, and the callbacks that they cause come later in the tick.");
    for (name, parameters, doc) in CALLBACKS {
        library.callback(&format!("{name}({})", parameters.join(", ")), doc);
    }
}
