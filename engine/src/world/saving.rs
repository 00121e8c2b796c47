//! The save slot, as the world sees it: saving, going on and beginning anew.

use std::{borrow::Cow, sync::Arc};

use super::{
    Arrival, EventKind, Mode, World,
    scenes::{Entrance, Reason},
    variables::{Memory, Variables},
};
use crate::{
    components::PlayerController,
    input::Actions,
    log::Level,
    math::{in_limits, point, vector},
    progress::{Options, Progress, SavedPlace},
    project::Problem,
    script::Data,
};

/// [`Progress`] in the world's own terms, so that saving shares values and copies none.
#[derive(Clone, Default)]
pub(super) struct Slot {
    place: Option<SavedPlace>,
    variables: Arc<Variables>,
    memory: Arc<Memory>,
    options: Options,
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
        let Slot { place, variables, memory, options } = &*self.slot;
        let mut progress = Progress { place: place.clone(), options: options.clone(), ..Progress::default() };
        progress.variables =
            self.saved_of(variables).map(|(name, value)| (name.to_string(), value.to_json())).collect();
        for ([scene, id, name], value) in memory.iter() {
            let scene = progress.memory.entry(scene.to_string()).or_default();
            scene.entry(id.to_string()).or_default().insert(name.to_string(), value.to_json());
        }
        progress
    }

    fn saved_of<'a>(&self, variables: &'a Variables) -> impl Iterator<Item = (&'a Arc<str>, &'a Data)> {
        let names = || self.content.project.saved_variables.iter().chain(&self.content.project.lasting_variables);
        variables.iter().filter(move |(name, _)| names().any(|saved| **saved == ***name))
    }

    /// Whether the [progress](Self::progress) was saved or changed in the last tick.
    pub fn wants_to_save(&self) -> bool {
        self.saved_at == Some(self.tick)
    }

    /// Saves the variables, what objects remember, and the place where a retry would begin.
    pub fn save_progress(&mut self) {
        let place = self.place_to_save().or_else(|| self.slot.place.clone());
        let slot = Arc::make_mut(&mut self.slot);
        (slot.place, slot.variables, slot.memory) = (place, self.variables.clone(), self.memory.clone());
        self.saved_at = Some(self.tick);
    }

    fn place_to_save(&self) -> Option<SavedPlace> {
        let Entrance { scene, arrival } = &self.flow.respawn;
        let template = self.content.scene(scene).ok().filter(|template| !template.settings.is_screen)?;
        let guest = self.first::<PlayerController>().filter(|_| !super::scenes::has_player(template));
        Some(SavedPlace {
            scene: scene.to_string(),
            entrance: if let Arrival::Object(id) = arrival { Some(id.to_string()) } else { None },
            feet: if let Arrival::Feet(feet) = arrival { Some(vector(*feet).into()) } else { None },
            player_from: guest.map(|guest| self.home(self.owner(guest)).into()),
        })
    }

    /// Saves at the end of this tick, when all that happens in it has.
    pub(super) fn save_soon(&mut self) {
        self.flow.owes_save = self.tick > 0;
    }

    /// Puts a host's stored progress into the slot, before the first scene is built.
    pub(super) fn load_progress(&mut self, progress: &Progress, scene: &str) {
        let mut variables = Variables::new();
        for (name, value) in &progress.variables {
            match self.fitted(name, Data::from_json(value)) {
                Ok(value) => _ = variables.insert(name.as_str().into(), value),
                Err(cause) => self.log(Level::Warning, "saved progress", format!("{cause}, so it is not loaded")),
            }
        }
        let mut memory = Memory::new();
        for (scene, objects) in &progress.memory {
            for (id, (name, value)) in objects.iter().flat_map(|(id, kept)| kept.iter().map(move |kept| (id, kept))) {
                memory.insert([scene, id, name].map(|part| part.as_str().into()), Data::from_json(value));
            }
        }
        let (place, options) = (progress.place.clone(), progress.options.clone());
        self.slot = Arc::new(Slot { place, options, variables: Arc::new(variables), memory: Arc::new(memory) });
        self.restore();
        // A game that opens straight into its first level, and does not resume, is a new one.
        if !self.content.scene(scene).is_ok_and(|scene| scene.settings.is_screen) {
            self.forget_game();
        }
    }

    /// Variables and memory go together, or a coin that has been counted would be there to count again.
    fn forget_game(&mut self) {
        let lasting = &self.content.project.lasting_variables;
        Arc::make_mut(&mut self.variables).retain(|name, _| lasting.iter().any(|kept| **kept == **name));
        self.memory = Arc::default();
    }

    fn restore(&mut self) {
        let saved = self.saved_of(&self.slot.variables).map(|(name, value)| (name.clone(), value.clone())).collect();
        (self.variables, self.memory) = (Arc::new(saved), self.slot.memory.clone());
    }

    /// Whether there is a saved place, in a scene that the game still has.
    pub fn can_continue(&self) -> bool {
        self.slot.place.as_ref().is_some_and(|place| self.content.scene(&place.scene).is_ok())
    }

    fn saved_entrance(&self) -> Option<Entrance> {
        let place = self.slot.place.as_ref().filter(|_| self.can_continue())?;
        let feet = place.feet.map(Into::into).filter(|feet| in_limits(*feet)).map(|feet| Arrival::Feet(point(feet)));
        let arrival = feet.or(place.entrance.as_deref().map(|id| Arrival::Object(id.into()))).unwrap_or_default();
        Some(Entrance { scene: place.scene.as_str().into(), arrival })
    }

    /// Fades to the saved place, with the saved variables and memory. Does nothing if there is none.
    pub fn continue_game(&mut self) {
        if let Some(entrance) = self.saved_entrance() {
            (self.flow.next, self.flow.mode) = (Some((entrance, Reason::Continue)), Mode::Leaving(self.fade_ticks()));
        }
    }

    /// Enters the saved place at once. Tells whether there is one.
    pub(super) fn enter_saved(&mut self) -> Result<bool, Problem> {
        let Some(entrance) = self.saved_entrance() else { return Ok(false) };
        let home = self.slot.place.as_ref().and_then(|place| place.player_from.as_deref()).map(Arc::<str>::from);
        self.restore();
        // Starts are held, so the scene that only lends its player never runs.
        self.holding_starts(|world| match home.filter(|home| world.content.scene(home).is_ok()) {
            Some(scene) => {
                world.enter(&Entrance { scene, arrival: Arrival::Start }, Reason::Begin)?;
                world.enter(&entrance, Reason::Travel)
            }
            None => world.enter(&entrance, Reason::Begin),
        })?;
        Ok(true)
    }

    /// Resets the variables that do not last and forgets what objects remember, at once, and fades to a scene that nobody crosses to.
    pub fn new_game(&mut self, scene: &str) {
        if let Err(problem) = self.content.scene(scene) {
            return self.log.push(problem.message());
        }
        self.forget_game();
        Arc::make_mut(&mut self.slot).place = None;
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
