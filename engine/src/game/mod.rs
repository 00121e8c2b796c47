//! The rules of play, a folder to each subject. A subject holds its components, its share of the state, its events,
//! its steps of the tick and its script functions, and its `register` makes them all known. A game's own Rust does the
//! same through the same [`Registry`].

pub mod animation;
pub mod camera;
pub mod danger;
pub mod data;
pub mod dialogue;
pub mod effects;
pub mod flashes;
pub mod flow;
pub mod footsteps;
pub mod interface;
pub mod language;
pub mod lights;
pub mod menus;
pub mod movement;
pub mod navigation;
pub mod physics;
pub mod properties;
pub mod rooms;
pub mod rumble;
pub mod saves;
pub mod scenes;
pub mod scripting;
pub mod setup;
pub mod shaders;
pub mod sprites;
pub mod text;
pub mod tilemaps;
pub mod timers;
pub mod variables;

use std::sync::LazyLock;

use crate::world::Registry;

impl Registry {
    /// Everything that is built in.
    pub fn standard() -> Self {
        static STANDARD: LazyLock<Registry> = LazyLock::new(register_subjects);
        STANDARD.clone()
    }
}

fn register_subjects() -> Registry {
    // Steps of one stage run in this order: the mode before the pause menu, triggers before room edges before
    // falls, and players are put in place before cameras look for them. The interface is laid out last.
    let subjects = [
        scripting::register,
        flow::register,
        sprites::register,
        animation::register,
        text::register,
        effects::register,
        menus::register,
        tilemaps::register,
        physics::register,
        movement::register,
        footsteps::register,
        rumble::register,
        navigation::register,
        scenes::register,
        rooms::register,
        camera::register,
        danger::register,
        variables::register,
        data::register,
        saves::register,
        timers::register,
        properties::register,
        flashes::register,
        lights::register,
        shaders::register,
        language::register,
        interface::register,
        dialogue::register,
    ];
    subjects.into_iter().fold(Registry::empty(), |registry, register| register(registry)).with_reads_declared()
}
