//! The save slot, as a game uses it: saving, going on, beginning anew, and the player's options.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use super::{
    Options, QUIT, SavedGame, SavedPlace,
    saved_place::{place_to_save, scene_to_continue_in},
};
use crate::{
    controls::Actions,
    game::{
        flow::{self, Arrival, Entrance, Flow, Reason, TransitionStyle},
        scenes::begin_transition,
        variables::{MemoryMap, VariableMap, Variables, is_saved, warn_of_unsavable_values},
    },
    value::Value,
    world::{Event, Resource, StateVisitor, World},
};

/// [`Progress`] in the world's own terms, so that saving shares values and copies none.
#[derive(Clone, Default)]
pub(super) struct SaveSlot {
    pub place: Option<SavedPlace>,
    pub variables: Arc<VariableMap>,
    pub memory: Arc<MemoryMap>,
    /// The number of this slot, unless it is 1.
    pub number: Option<u32>,
    /// The games in the other slots.
    pub others: Arc<BTreeMap<u32, SavedGame>>,
    pub options: Arc<Options>,
    /// Saved values that fit none of the project's variables. They are kept, since a later update may take them again.
    pub unused: Arc<serde_json::Map<String, serde_json::Value>>,
    /// Set while it holds an older game than the one being played, which opened in a level and has not saved yet.
    pub holds_older_game: bool,
    pub games_saved: u64,
    pub games_erased: u64,
    /// The last tick that changed it.
    pub changed_at: Option<u64>,
}

impl Resource for SaveSlot {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        // The rest is for the host, and no tick reads it.
        let Self {
            place,
            variables,
            memory,
            number,
            others,
            options,
            unused: _,
            holds_older_game,
            games_saved: _,
            games_erased: _,
            changed_at: _,
        } = self;
        visitor.cosmetic(&(
            place,
            variables,
            memory,
            number,
            others,
            holds_older_game,
            Options::GROUPS.map(|group| options.volume(group)),
        ));
    }
}

pub(super) fn save_if_due(world: &mut World) {
    if world.resource::<Flow>().is_save_due {
        world.resource_mut::<Flow>().is_save_due = false;
        // The game that is being left must not replace the one that is being continued.
        let is_continuing =
            world.resource::<Flow>().transition.as_ref().is_some_and(|it| it.reason == Reason::Continue);
        if !(is_continuing && world.resource::<SaveSlot>().holds_older_game) {
            world.save_progress();
        }
    }
}

/// Variables and memory go together, or a coin that has been counted would be there to count again.
pub(super) fn forget_game(world: &mut World) {
    let content = world.content().clone();
    let is_lasting = |name: &str| content.project.lasting_variables.iter().any(|lasting| lasting == name);
    let variables = world.resource_mut::<Variables>();
    Arc::make_mut(&mut variables.set).retain(|name, _| is_lasting(name));
    variables.memory = Arc::default();
}

/// Goes back to the saved variables and memory.
pub(super) fn restore_variables(world: &mut World) {
    let slot = world.resource::<SaveSlot>();
    let mut saved = VariableMap::clone(&slot.variables);
    saved.retain(|name, _| is_saved(&world.content().project, name));
    let memory = slot.memory.clone();
    let variables = world.resource_mut::<Variables>();
    variables.set = Arc::new(saved);
    variables.memory = memory;
    world.resource_mut::<SaveSlot>().holds_older_game = false;
}

impl World {
    /// Saves the variables, what objects remember, and the place where a retry would begin.
    pub fn save_progress(&mut self) {
        warn_of_unsavable_values(self);
        let (place, variables, tick) = (place_to_save(self), self.resource::<Variables>().clone(), self.tick());
        let slot = self.resource_mut::<SaveSlot>();
        slot.place = place.or(slot.place.take());
        slot.variables = variables.set;
        slot.memory = variables.memory;
        slot.games_saved += 1;
        slot.games_erased += u64::from(std::mem::take(&mut slot.holds_older_game));
        slot.changed_at = Some(tick);
    }

    /// Whether there is a saved game to go on with.
    pub fn can_continue(&self) -> bool {
        scene_to_continue_in(self).is_some()
    }

    /// Fades to the saved place, with the saved variables and memory. Does nothing if there is none.
    pub fn continue_game(&mut self) {
        if let Some(scene) = scene_to_continue_in(self) {
            // The way in is found when the fade ends.
            let entrance = Entrance { scene: scene.into(), arrival: Arrival::Start };
            begin_transition(self, entrance, Reason::Continue, TransitionStyle::Fade);
        }
    }

    /// Resets the variables that do not last and forgets what objects remember, at once, and fades to a scene.
    /// No object comes along.
    pub fn new_game(&mut self, scene: &str) {
        if let Err(problem) = self.content().scene(scene) {
            return self.log_message(problem.message());
        }
        forget_game(self);
        let slot = self.resource_mut::<SaveSlot>();
        slot.place = None;
        slot.unused = Arc::default();
        slot.holds_older_game = false;
        slot.games_erased += 1;
        begin_transition(
            self,
            Entrance { scene: scene.into(), arrival: Arrival::Start },
            Reason::NewGame,
            TransitionStyle::Fade,
        );
    }

    /// Saves, and asks the host to end the game.
    pub fn quit(&mut self) {
        flow::request_save(self);
        self.emit_event(Event { kind: (&QUIT).into(), object: None, other: None, value: Value::Unit });
    }

    /// What the player has set.
    pub fn options(&self) -> &Options {
        &self.resource::<SaveSlot>().options
    }

    /// Changes and saves what the player has set. Between ticks, a host may do so for [`Options::full_screen`],
    /// which no tick reads.
    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        let tick = self.tick();
        let slot = self.resource_mut::<SaveSlot>();
        change(Arc::make_mut(&mut slot.options));
        slot.changed_at = Some(tick);
    }

    /// The project's actions, with the keys that the player has chosen.
    pub fn bindings(&self) -> Cow<'_, Actions> {
        match &self.options().keys {
            keys if keys.is_empty() => Cow::Borrowed(&self.content().actions),
            keys => Cow::Owned(self.content().actions.rebound(keys)),
        }
    }
}
