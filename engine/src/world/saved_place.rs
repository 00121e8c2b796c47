//! Where a saved game goes on. The author may have moved or removed its place since it was saved.

use std::sync::Arc;

use super::{
    Arrival, EventKind, World,
    scenes::{Entrance, Reason, has_player},
};
use crate::{
    Content, Input,
    components::{Checkpoint, Menu, PlayerController, Rigidbody2D, Script},
    content::SceneTemplate,
    log::Level,
    math::{in_limits, point, vector},
    menu::MenuAction,
    progress::SavedPlace,
    project::Problem,
    schema::Link,
    script::Mention,
};

/// How long a player is watched falling from a saved point, to learn whether it lands.
const LONGEST_FALL_SECS: f64 = 5.0;

/// A way into the game.
pub(super) struct Destination {
    entrance: Entrance,
    /// The scene that lends its player, if the entrance's has none.
    player_from: Option<Arc<str>>,
}

/// A scene that is there and is not a screen.
fn level<'a>(content: &'a Content, name: &str) -> Option<&'a SceneTemplate> {
    content.scene(name).ok().map(|scene| &**scene).filter(|scene| !scene.settings.is_screen)
}

/// The scenes that a screen's `new_game` buttons and its scripts lead to.
fn ways_out<'a>(content: &'a Content, screen: &'a SceneTemplate) -> Vec<&'a str> {
    let mut scenes = Vec::new();
    for component in screen.objects.values().flat_map(|object| &object.components) {
        if let Some(menu) = component.settings::<Menu>() {
            scenes.extend(menu.items.iter().filter(|item| item.action == MenuAction::NewGame).map(|it| &*it.scene));
        }
        if let Some(Ok(program)) = component.settings::<Script>().and_then(|it| content.assets.script(&it.script)) {
            for (_, mention) in program.mentions() {
                if let Mention::Link(Link::Scene, name) = mention {
                    scenes.extend(content.scene_names().find(|scene| **scene == *name));
                }
            }
        }
    }
    scenes
}

/// The level that a new game begins in: the start scene, or else the first that a screen leads to.
fn first_level(content: &Content) -> Option<&str> {
    let start = content.project.start_scene.as_str();
    let scenes = || std::iter::once(start).chain(content.scene_names());
    let screens = scenes().filter_map(|name| content.scene(name).ok()).filter(|scene| scene.settings.is_screen);
    let led_to = screens.flat_map(|screen| ways_out(content, screen));
    std::iter::once(start).chain(led_to).chain(scenes()).find(|name| level(content, name).is_some())
}

impl World {
    /// Where a retry would begin, unless that is in a screen.
    pub(super) fn place_to_save(&self) -> Option<SavedPlace> {
        let Entrance { scene, arrival } = &self.flow.respawn;
        let template = level(&self.content, scene)?;
        let guest = self.first::<PlayerController>().filter(|_| !has_player(template));
        let mut place = SavedPlace {
            scene: scene.to_string(),
            entrance: if let Arrival::Object(id) = arrival { Some(id.to_string()) } else { None },
            checkpoint: None,
            feet: if let Arrival::Feet(feet) = arrival { Some(vector(*feet).into()) } else { None },
            player_from: guest.map(|guest| self.home(self.owner(guest)).into()),
        };
        let mut checkpoints = self.attached::<Checkpoint>().map(|checkpoint| self.owner(checkpoint));
        let in_use = checkpoints.find(|object| self.respawns_at(self.feet(*object))).map(|it| self.id(it).to_owned());
        // The checkpoint may have moved on since it was touched, or lie in the room that the player has just left.
        let saved = self.saved_place().filter(|saved| saved.scene == place.scene && saved.feet == place.feet);
        place.checkpoint = in_use.or_else(|| saved?.checkpoint.clone());
        Some(place)
    }

    /// The scene that the saved game would go on in: its own, or the first level if that is gone.
    pub(super) fn scene_to_continue_in(&self) -> Option<&str> {
        let scene = self.saved_place()?.scene.as_str();
        if level(&self.content, scene).is_some() { Some(scene) } else { first_level(&self.content) }
    }

    /// Where the saved game goes on: at its place, or else at its scene's start, or else at the first level's.
    pub(super) fn saved_destination(&mut self) -> Option<Destination> {
        let place = self.saved_place()?.clone();
        if let Some(arrival) = self.saved_arrival(&place) {
            return Some(self.destination(&place.scene, arrival));
        }
        // A room that is only ever walked into may have no start that a player can stand at.
        let own_start = level(&self.content, &place.scene).map(|_| self.destination(&place.scene, Arrival::Start));
        let destination = own_start
            .filter(|start| self.trial_at(start).is_some_and(Self::player_survives))
            .or_else(|| Some(self.destination(first_level(&self.content)?, Arrival::Start)))?;
        let (old, new) = (&place.scene, &destination.entrance.scene);
        let text = format!("the saved place in {old:?} is gone, so the game goes on at the start of {new:?}");
        self.log(Level::Warning, "saved progress", text);
        Some(destination)
    }

    /// The saved way into the saved scene, if it is still there.
    fn saved_arrival(&self, place: &SavedPlace) -> Option<Arrival> {
        let scene = level(&self.content, &place.scene)?;
        let Some(feet) = place.feet else {
            let Some(id) = place.entrance.as_deref() else { return Some(Arrival::Start) };
            return scene.objects.contains_key(id).then(|| Arrival::Object(id.into()));
        };
        let at_feet = in_limits(feet.into()).then(|| Arrival::Feet(point(feet.into())))?;
        let trial = self.trial_at(&self.destination(&place.scene, at_feet.clone()))?;
        match place.checkpoint.as_deref().and_then(|id| trial.find_id(id)) {
            Some(checkpoint) => Some(Arrival::Feet(trial.feet(checkpoint))),
            None => trial.player_survives().then_some(at_feet),
        }
    }

    fn destination(&self, scene: &str, arrival: Arrival) -> Destination {
        let has_one = |name: &&str| level(&self.content, name).is_some_and(has_player);
        let saved = self.saved_place().and_then(|place| place.player_from.as_deref());
        // A player that a script creates is in no scene's file, so any saved level will do.
        let lender = saved.filter(|name| level(&self.content, name).is_some());
        let lender = lender.or_else(|| first_level(&self.content).filter(has_one)).filter(|name| *name != scene);
        Destination {
            entrance: Entrance { scene: scene.into(), arrival },
            player_from: lender.filter(|_| !has_one(&scene)).map(Arc::from),
        }
    }

    /// Enters a destination at once, with the saved variables and memory.
    pub(super) fn enter_saved(&mut self, destination: &Destination) -> Result<(), Problem> {
        self.restore();
        // Starts are held, so the scene that only lends its player never runs.
        self.holding_starts(|world| match destination.player_from.clone() {
            Some(scene) => {
                world.enter(&Entrance { scene, arrival: Arrival::Start }, Reason::Begin)?;
                world.enter(&destination.entrance, Reason::Travel)
            }
            None => world.enter(&destination.entrance, Reason::Begin),
        })
    }

    /// A copy of the world that has entered a destination.
    fn trial_at(&self, destination: &Destination) -> Option<Self> {
        let mut trial = self.clone();
        trial.enter_saved(destination).ok()?;
        Some(trial)
    }

    /// Plays on with no input, and tells whether the player comes to stand before it dies or is found inside a wall.
    fn player_survives(mut self) -> bool {
        let Some(player) = self.first::<PlayerController>().map(|player| self.owner(player)) else { return true };
        let is_lost = |world: &Self| {
            let mut own = world.events.iter().filter(|event| event.object == Some(player));
            own.any(|event| matches!(event.kind, EventKind::Died | EventKind::Stuck))
        };
        let stands = |world: &Self| {
            let body = world.exists(player).then(|| world.enabled::<Rigidbody2D>(player)).flatten();
            body.map(|body| world.state(body)).is_none_or(|body| body.top_down || body.grounded)
        };
        for _ in 0..self.ticks(LONGEST_FALL_SECS) {
            self.step(Input::default());
            if is_lost(&self) || stands(&self) {
                break;
            }
        }
        !is_lost(&self)
    }
}
