//! Where a saved game goes on. The author may have moved or removed its place since it was saved.

use std::sync::Arc;

use super::{
    SavedPlace,
    slot::{SaveSlot, restore_variables},
};
use crate::{
    content::{Content, SceneTemplate},
    controls::Input,
    game::{
        danger::DIED,
        flow::{Arrival, Entrance, Reason},
        physics::{Rigidbody2D, STUCK},
        scenes::{Checkpoint, Respawn, complete_transition, due_transition, enter},
    },
    log::Level,
    math::{in_limits, point, vector},
    problem::Problem,
    world::World,
};

/// How long a player is watched falling from a saved point, to learn whether it lands.
const LONGEST_FALL_SECS: f64 = 5.0;

/// A way into the game.
pub(crate) struct Destination {
    entrance: Entrance,
    /// The scene that lends its player, if the entrance's has none.
    player_from: Option<Arc<str>>,
}

/// A scene that is there and is not a screen.
fn level<'a>(content: &'a Content, name: &str) -> Option<&'a SceneTemplate> {
    content.scene(name).ok().map(|scene| &**scene).filter(|scene| !scene.settings.is_screen)
}

/// The scenes that a screen's buttons and scripts lead to.
fn ways_out<'a>(content: &'a Content, screen: &'a SceneTemplate) -> impl Iterator<Item = &'a str> {
    let components = screen.objects.values().flat_map(|object| &object.components);
    let names = components.flat_map(|component| component.leads_to(&content.assets));
    names.filter_map(|name| content.scene_names().find(|scene| **scene == *name))
}

/// The level that a new game begins in: the start scene, or else the first that a screen leads to.
fn first_level(content: &Content) -> Option<&str> {
    let start = content.project.start_scene.as_str();
    let scenes = || std::iter::once(start).chain(content.scene_names());
    let is_screen = |name: &str| content.scene_outline(name).map(|outline| outline.is_screen);
    let screens = scenes().filter(|name| is_screen(name) == Some(true)).filter_map(|name| content.scene(name).ok());
    let led_to = screens.flat_map(|screen| ways_out(content, screen));
    std::iter::once(start).chain(led_to).chain(scenes()).find(|name| is_screen(name) == Some(false))
}

fn saved_place(world: &World) -> Option<&SavedPlace> {
    world.resource::<SaveSlot>().place.as_ref()
}

pub(super) fn continue_if_due(world: &mut World) {
    if due_transition(world) == Some(Reason::Continue) {
        complete_transition(world, |world, entrance| match saved_destination(world) {
            Some(destination) => enter_saved(world, &destination),
            None => enter(world, entrance, Reason::Continue),
        });
    }
}

/// Where a retry would begin, unless that is in a screen.
pub(super) fn place_to_save(world: &World) -> Option<SavedPlace> {
    let Entrance { scene, arrival } = &world.resource::<Respawn>().entrance;
    let template = level(world.content(), scene)?;
    let guest = world.player().filter(|_| !template.has_player());
    let mut place = SavedPlace {
        scene: scene.to_string(),
        entrance: if let Arrival::Object(id) = arrival { Some(id.to_string()) } else { None },
        checkpoint: None,
        feet: if let Arrival::Feet(feet) = arrival { Some(vector(*feet).into()) } else { None },
        player_from: guest.map(|guest| world.home(guest).to_string()),
    };
    let mut checkpoints = world.attached::<Checkpoint>().map(|checkpoint| world.owner(checkpoint));
    let in_use = checkpoints.find(|object| world.respawns_at(world.feet(*object))).map(|it| world.id(it).to_string());
    // The checkpoint may have moved on since it was touched, or lie in the room that the player has just left.
    let saved = saved_place(world).filter(|saved| saved.scene == place.scene && saved.feet == place.feet);
    place.checkpoint = in_use.or_else(|| saved?.checkpoint.clone());
    Some(place)
}

/// The scene that the saved game would go on in: its own, or the first level if that is gone.
pub(super) fn scene_to_continue_in(world: &World) -> Option<&str> {
    let scene = saved_place(world)?.scene.as_str();
    if level(world.content(), scene).is_some() { Some(scene) } else { first_level(world.content()) }
}

/// Where the saved game goes on: at its place, or else at its scene's start, or else at the first level's.
pub(crate) fn saved_destination(world: &mut World) -> Option<Destination> {
    let place = saved_place(world)?.clone();
    if let Some(arrival) = saved_arrival(world, &place) {
        return Some(destination(world, &place.scene, arrival));
    }
    // A room that is only ever walked into may have no start that a player can stand at.
    let own_start = level(world.content(), &place.scene).map(|_| destination(world, &place.scene, Arrival::Start));
    let destination = own_start
        .filter(|start| trial_at(world, start).is_some_and(player_survives))
        .or_else(|| Some(destination(world, first_level(world.content())?, Arrival::Start)))?;
    let (old, new) = (&place.scene, &destination.entrance.scene);
    let text = format!("the saved place in {old:?} is gone, so the game goes on at the start of {new:?}");
    world.log(Level::Warning, "saved progress", text);
    Some(destination)
}

/// The saved way into the saved scene, if it is still there.
fn saved_arrival(world: &World, place: &SavedPlace) -> Option<Arrival> {
    let scene = level(world.content(), &place.scene)?;
    let Some(feet) = place.feet else {
        let Some(id) = place.entrance.as_deref() else { return Some(Arrival::Start) };
        return scene.objects.contains_key(id).then(|| Arrival::Object(id.into()));
    };
    let at_feet = in_limits(feet.into()).then(|| Arrival::Feet(point(feet.into())))?;
    let trial = trial_at(world, &destination(world, &place.scene, at_feet.clone()))?;
    match place.checkpoint.as_deref().and_then(|id| trial.find_id(id)) {
        Some(checkpoint) => Some(Arrival::Feet(trial.feet(checkpoint))),
        None => player_survives(trial).then_some(at_feet),
    }
}

fn destination(world: &World, scene: &str, arrival: Arrival) -> Destination {
    let has_one = |name: &&str| level(world.content(), name).is_some_and(SceneTemplate::has_player);
    let saved = saved_place(world).and_then(|place| place.player_from.as_deref());
    // A player that a script creates is in no scene's file, so any saved level will do.
    let lender = saved.filter(|name| level(world.content(), name).is_some());
    let lender = lender.or_else(|| first_level(world.content()).filter(has_one)).filter(|name| *name != scene);
    Destination {
        entrance: Entrance { scene: scene.into(), arrival },
        player_from: lender.filter(|_| !has_one(&scene)).map(Arc::from),
    }
}

/// Enters a destination at once, with the saved variables and memory.
pub(crate) fn enter_saved(world: &mut World, destination: &Destination) -> Result<(), Problem> {
    restore_variables(world);
    // Starts are deferred, so the scene that only lends its player never runs.
    world.deferring_starts(|world| match destination.player_from.clone() {
        Some(scene) => {
            enter(world, &Entrance { scene, arrival: Arrival::Start }, Reason::Continue)?;
            enter(world, &destination.entrance, Reason::Travel)
        }
        None => enter(world, &destination.entrance, Reason::Continue),
    })
}

/// A copy of the world that has entered a destination.
fn trial_at(world: &World, destination: &Destination) -> Option<World> {
    let mut trial = world.clone();
    enter_saved(&mut trial, destination).ok()?;
    Some(trial)
}

/// Plays on with no input, and tells whether the player comes to stand before it dies or is found inside a wall.
fn player_survives(mut world: World) -> bool {
    let Some(player) = world.player() else { return true };
    let is_lost = |world: &World| {
        let mut own = world.events().iter().filter(|event| event.object == Some(player));
        own.any(|event| event.is(&DIED) || event.is(&STUCK))
    };
    let stands = |world: &World| {
        let body = world.exists(player).then(|| world.enabled::<Rigidbody2D>(player)).flatten();
        body.map(|body| world.state(body)).is_none_or(|body| body.top_down || body.grounded)
    };
    for _ in 0..world.ticks(LONGEST_FALL_SECS) {
        world.step(Input::default());
        if is_lost(&world) || stands(&world) {
            break;
        }
    }
    !is_lost(&world)
}
