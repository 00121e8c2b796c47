//! The save slot, as the world sees it: saving, going on and beginning anew.

use std::{borrow::Cow, sync::Arc};

use serde_json::{Map, Value as Json};

use super::{
    Arrival, EventKind, Mode, World,
    scenes::{Entrance, Reason},
    variables::{Memory, Variables},
};
use crate::{
    input::Actions,
    log::Level,
    progress::{Options, Progress, SavedPlace},
    script::Value,
};

/// [`Progress`] in the world's own terms, so that saving shares values and copies none.
#[derive(Clone, Default)]
pub(super) struct Slot {
    place: Option<SavedPlace>,
    variables: Arc<Variables>,
    memory: Arc<Memory>,
    options: Options,
    /// Saved values that fit none of the project's variables. They are kept, since a later update may take them again.
    unused: Arc<Map<String, Json>>,
    /// Set while it holds an older game than the one being played, which opened in a level and has not saved yet.
    holds_older_game: bool,
    games_saved: u64,
    games_erased: u64,
}

impl Slot {
    /// Adds what a tick can read of it. An empty one adds nothing.
    pub fn add_to(&self, hasher: &mut super::Hasher) {
        let volumes = Options::GROUPS.map(|group| self.options.volume(group));
        if self.place.is_some() || !self.variables.is_empty() || !self.memory.is_empty() || volumes != [1.0; 3] {
            hasher.add(&(&self.place, &self.variables, &self.memory, volumes));
        }
    }
}

impl World {
    /// What is saved. A host stores it after each tick in which the world [wants to](Self::wants_to_save).
    pub fn progress(&self) -> Progress {
        let Slot { place, variables, memory, options, unused, .. } = &*self.slot;
        let mut progress = Progress {
            place: place.clone(),
            variables: Map::clone(unused),
            options: options.clone(),
            renames: self.content.project.renamed.len(),
            ..Progress::default()
        };
        progress.variables.extend(
            self.saved_of(variables).map(|(name, value)| (name.to_string(), value.to_json().unwrap_or_default())),
        );
        for ([scene, id, name], value) in memory.iter() {
            let scene = progress.memory.entry(scene.to_string()).or_default();
            scene.entry(id.to_string()).or_default().insert(name.to_string(), value.to_json().unwrap_or_default());
        }
        progress
    }

    /// What a host stores when the player closes the game: what quitting would save.
    pub fn progress_on_close(&self) -> Progress {
        let mut closed = self.clone();
        closed.save_progress();
        let mut progress = closed.progress();
        if !self.slot.holds_older_game {
            return progress;
        }
        // To open the game and close it again must not cost the player the game that is there to continue.
        progress.variables.retain(|name, _| self.content.project.lasting_variables.contains(name));
        let mut older = self.progress();
        older.variables.extend(progress.variables);
        older
    }

    /// How often this run has saved its game. A change of options alone does not count.
    pub fn games_saved(&self) -> u64 {
        self.slot.games_saved
    }

    /// How often this run has erased a saved game to begin another. A host keeps the erased one as a backup.
    pub fn games_erased(&self) -> u64 {
        self.slot.games_erased
    }

    pub(super) fn saved_place(&self) -> Option<&SavedPlace> {
        self.slot.place.as_ref()
    }

    /// Whether a save holds the variable of this name.
    pub(super) fn is_saved(&self, variable: &str) -> bool {
        let project = &self.content.project;
        project.saved_variables.iter().chain(&project.lasting_variables).any(|saved| saved == variable)
    }

    fn saved_of<'a>(&self, variables: &'a Variables) -> impl Iterator<Item = (&'a Arc<str>, &'a Value)> {
        variables.iter().filter(move |(name, _)| self.is_saved(name))
    }

    /// Whether the [progress](Self::progress) was saved or changed in the last tick.
    pub fn wants_to_save(&self) -> bool {
        self.saved_at == Some(self.tick)
    }

    /// Saves the variables, what objects remember, and the place where a retry would begin.
    pub fn save_progress(&mut self) {
        self.check_savable();
        let place = self.place_to_save().or_else(|| self.slot.place.clone());
        let slot = Arc::make_mut(&mut self.slot);
        (slot.place, slot.variables, slot.memory) = (place, self.variables.clone(), self.memory.clone());
        slot.games_saved += 1;
        slot.games_erased += u64::from(std::mem::take(&mut slot.holds_older_game));
        self.saved_at = Some(self.tick);
    }

    /// Saves at the end of this tick, when all that happens in it has.
    pub(super) fn save_soon(&mut self) {
        self.flow.owes_save = self.tick > 0;
    }

    /// Puts a host's stored progress into the slot, before the first scene is built.
    pub(super) fn load_progress(&mut self, progress: &Progress, scene: &str) {
        self.reload_progress(progress);
        // A game that opens straight into its first level, and does not resume, is a new one.
        if !self.content.scene(scene).is_ok_and(|scene| scene.settings.is_screen) {
            self.forget_game();
            Arc::make_mut(&mut self.slot).holds_older_game = progress.place.is_some();
        }
    }

    /// Takes on stored progress, with its variables and memory. A host may do so between the ticks of a title screen,
    /// when another copy of the game has saved. A recording would not hold the change.
    pub fn reload_progress(&mut self, progress: &Progress) {
        let mut progress = progress.clone();
        progress.follow_renames(&self.content.project.renamed);
        let (mut variables, mut unused) = (Variables::new(), Map::new());
        for (name, value) in progress.variables {
            match self.fitted(&name, Value::from_json(&value)) {
                Ok(value) => _ = variables.insert(name.into(), value),
                Err(cause) => {
                    self.log(Level::Warning, "saved progress", format!("{cause}, so it is not loaded"));
                    unused.insert(name, value);
                }
            }
        }
        let mut memory = Memory::new();
        for (scene, objects) in &progress.memory {
            for (id, (name, value)) in objects.iter().flat_map(|(id, kept)| kept.iter().map(move |kept| (id, kept))) {
                memory.insert([scene, id, name].map(|part| part.as_str().into()), Value::from_json(value));
            }
        }
        let slot = Arc::make_mut(&mut self.slot);
        (slot.place, slot.options) = (progress.place, progress.options);
        (slot.variables, slot.memory, slot.unused) = (Arc::new(variables), Arc::new(memory), Arc::new(unused));
        let before = self.variables.clone();
        self.restore();
        let unsaved: Vec<_> = before.iter().filter(|(name, _)| !self.is_saved(name)).collect();
        Arc::make_mut(&mut self.variables).extend(unsaved.into_iter().map(|(name, it)| (name.clone(), it.clone())));
    }

    /// Variables and memory go together, or a coin that has been counted would be there to count again.
    fn forget_game(&mut self) {
        let lasting = &self.content.project.lasting_variables;
        Arc::make_mut(&mut self.variables).retain(|name, _| lasting.iter().any(|kept| **kept == **name));
        self.memory = Arc::default();
    }

    /// Goes back to the saved variables and memory.
    pub(super) fn restore(&mut self) {
        let saved = self.saved_of(&self.slot.variables).map(|(name, value)| (name.clone(), value.clone())).collect();
        (self.variables, self.memory) = (Arc::new(saved), self.slot.memory.clone());
        Arc::make_mut(&mut self.slot).holds_older_game = false;
    }

    /// Whether there is a saved game to go on with.
    pub fn can_continue(&self) -> bool {
        self.scene_to_continue_in().is_some()
    }

    /// Fades to the saved place, with the saved variables and memory. Does nothing if there is none.
    pub fn continue_game(&mut self) {
        if let Some(scene) = self.scene_to_continue_in() {
            // The way in is found when the fade ends.
            let entrance = Entrance { scene: scene.into(), arrival: Arrival::Start };
            (self.flow.next, self.flow.mode) = (Some((entrance, Reason::Continue)), Mode::Leaving(self.fade_ticks()));
        }
    }

    /// Resets the variables that do not last and forgets what objects remember, at once, and fades to a scene that nobody crosses to.
    pub fn new_game(&mut self, scene: &str) {
        if let Err(problem) = self.content.scene(scene) {
            return self.log.push(problem.message());
        }
        self.forget_game();
        let slot = Arc::make_mut(&mut self.slot);
        (slot.place, slot.unused, slot.holds_older_game) = (None, Arc::default(), false);
        slot.games_erased += 1;
        self.flow.next = Some((Entrance { scene: scene.into(), arrival: Arrival::Start }, Reason::Begin));
        self.flow.mode = Mode::Leaving(self.fade_ticks());
    }

    /// Saves, and asks the host to end the game.
    pub fn quit(&mut self) {
        self.save_soon();
        self.announce(EventKind::Quit);
    }

    /// What the player has set.
    pub fn options(&self) -> &Options {
        &self.slot.options
    }

    /// Changes and saves what the player has set. Between ticks, a host may do so for [`Options::full_screen`],
    /// which no tick reads.
    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        change(&mut Arc::make_mut(&mut self.slot).options);
        self.saved_at = Some(self.tick);
    }

    /// The project's actions, with the keys that the player has chosen.
    pub fn bindings(&self) -> Cow<'_, Actions> {
        match &self.options().keys {
            keys if keys.is_empty() => Cow::Borrowed(&self.content.actions),
            keys => Cow::Owned(self.content.actions.rebound(keys)),
        }
    }
}
