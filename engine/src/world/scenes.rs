//! The scene manager: entering, switching and restarting scenes, and who crosses between them.

use std::sync::Arc;

use serde::Serialize;

use super::{Event, EventKind, Handle, Motion, Obj, World, pause::HitStop, rooms::Slide};
use crate::{
    components::{BoxCollider2D, Camera, PlayerController},
    content::{ObjectTemplate, SceneTemplate},
    log::Level,
    math::{Fixed, Point, point},
    menu::MenuState,
    physics,
    project::Problem,
};

const FADE_SECS: f64 = 0.15;

/// Where the players are put in a scene that they enter.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub enum Arrival {
    /// On the first spawn cell, or else where the scene has them.
    #[default]
    Start,
    /// At the position of the object with this id.
    Object(Arc<str>),
    /// With their feet at this point.
    Feet(Point),
    /// Where they are, in a room whose coordinates are this much greater.
    Across(Point),
}

/// A scene and the way into it.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Entrance {
    pub scene: Arc<str>,
    pub arrival: Arrival,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Reason {
    Travel,
    Retry,
    /// Nothing crosses that the scene can make anew.
    Restart,
    /// Nothing crosses at all.
    Begin,
    /// The same, to the saved place.
    Continue,
    /// As for travel, but the player has died and comes back to life.
    Revive,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) enum Mode {
    #[default]
    Playing,
    /// Frozen while the picture fades, for this many more ticks.
    Leaving(u32),
    Dead(MenuState),
    /// With the pause menu, unless code has paused the game.
    Paused(Option<MenuState>),
}

/// Which scene is playing, and what is about to happen to it.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Flow {
    pub scene: Arc<str>,
    #[serde(skip)]
    pub template: Arc<SceneTemplate>,
    pub entered_at: u64,
    pub mode: Mode,
    pub next: Option<(Entrance, Reason)>,
    /// Where a retry begins.
    pub respawn: Entrance,
    /// Where the feet of a player were when it came into this scene, if the scene has no player of its own.
    pub came_in: Option<Point>,
    /// Set after crossing an edge, until the player has found a footing that a retry can begin from.
    pub seeks_footing: bool,
    fade_in: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_stop: Option<HitStop>,
    /// Whether the progress is to be saved at the end of this tick.
    #[serde(skip)]
    pub owes_save: bool,
    #[serde(skip)]
    pub slide: Option<Slide>,
    /// The camera that code has switched to.
    #[serde(skip)]
    pub camera: Option<Handle<Camera>>,
    /// The objects that came from other scenes.
    #[serde(skip)]
    pub visitors: Arc<[Obj]>,
    /// The bottom of the level, as last measured.
    #[serde(skip)]
    pub lowest: Option<Fixed>,
}

impl World {
    pub(super) fn opened(mut self, scene: &str) -> Result<Self, Problem> {
        self.enter(&Entrance { scene: scene.into(), arrival: Arrival::Start }, Reason::Restart)?;
        self.deliver_events();
        Ok(self)
    }

    /// The name of the scene that is playing.
    pub fn scene_name(&self) -> &str {
        &self.flow.scene
    }

    /// The scene that is playing, as its file has it.
    pub fn scene(&self) -> &SceneTemplate {
        &self.flow.template
    }

    /// The scene that the game is fading out to.
    pub fn next_scene(&self) -> Option<&str> {
        self.flow
            .next
            .as_ref()
            .filter(|(_, reason)| !matches!(reason, Reason::Retry | Reason::Restart))
            .map(|(entrance, _)| &*entrance.scene)
    }

    /// The number of ticks since this scene was entered.
    pub fn ticks_in_scene(&self) -> u64 {
        self.tick - self.flow.entered_at
    }

    /// Goes to a scene at the end of this tick, or after a fade. An unknown scene logs an error and changes nothing.
    pub fn switch_scene(&mut self, scene: &str, arrival: Arrival, fade: bool) {
        // A player who dies in the doorway does not get through it, but a death may itself lead somewhere.
        if !self.has_died() || self.life.is_delivering {
            self.leave_for(scene, arrival, fade);
        }
    }

    fn has_died(&self) -> bool {
        self.death_screen().is_some() || matches!(self.flow.next, Some((_, Reason::Retry)))
    }

    /// The same, also from the death screen.
    pub(crate) fn leave_for(&mut self, scene: &str, arrival: Arrival, fade: bool) {
        if let Err(problem) = self.content.scene(scene) {
            self.log.push(problem.message());
        } else if self.flow.next.is_none() || self.has_died() {
            let reason = if self.has_died() { Reason::Revive } else { Reason::Travel };
            self.flow.next = Some((Entrance { scene: scene.into(), arrival }, reason));
            self.flow.mode = if fade { Mode::Leaving(self.fade_ticks()) } else { Mode::Playing };
        }
    }

    /// Builds this scene afresh at the end of the tick, persistent objects included. What is remembered stays, and so
    /// does whoever came from another scene and has no twin here.
    pub fn restart_scene(&mut self) {
        let arrival = self.flow.came_in.map_or(Arrival::Start, Arrival::Feet);
        self.flow.next = Some((Entrance { scene: self.flow.scene.clone(), arrival }, Reason::Restart));
    }

    /// Builds the room of the last checkpoint or entrance afresh at the end of the tick, and puts the player there.
    pub fn retry(&mut self) {
        self.flow.next = Some((self.flow.respawn.clone(), Reason::Retry));
    }

    /// Makes a retry begin in this scene, with the player's feet at a point.
    pub fn set_respawn(&mut self, feet: Point) {
        self.flow.respawn = Entrance { scene: self.flow.scene.clone(), arrival: Arrival::Feet(feet) };
        self.flow.seeks_footing = false;
        self.save_soon();
    }

    /// Whether a retry would begin in this scene at this point.
    pub fn respawns_at(&self, feet: Point) -> bool {
        self.flow.respawn.scene == self.flow.scene && self.flow.respawn.arrival == Arrival::Feet(feet)
    }

    pub(super) fn fade_ticks(&self) -> u32 {
        self.ticks(FADE_SECS).max(1)
    }

    /// How much of the picture is faded to black, from 0 to 1.
    pub fn fade(&self) -> f64 {
        let share = |ticks: u32| f64::from(ticks) / f64::from(self.fade_ticks());
        if let Mode::Leaving(left) = self.flow.mode { 1.0 - share(left) } else { share(self.flow.fade_in) }
    }

    pub(super) fn advance_transitions(&mut self) {
        self.flow.fade_in = self.flow.fade_in.saturating_sub(1);
        if let Mode::Leaving(left) = &mut self.flow.mode {
            *left = left.saturating_sub(1);
        }
        self.advance_slide();
    }

    pub(super) fn travel_if_due(&mut self) {
        if matches!(self.flow.mode, Mode::Leaving(1..)) {
            return;
        }
        let Some((entrance, reason)) = self.flow.next.take() else { return };
        let faded = reason == Reason::Retry || self.flow.mode != Mode::Playing;
        (self.flow.mode, self.flow.hit_stop) = (Mode::Playing, None);
        let entered = match (reason == Reason::Continue).then(|| self.saved_destination()).flatten() {
            Some(destination) => self.enter_saved(&destination),
            None => self.enter(&entrance, reason),
        };
        if let Err(problem) = entered {
            return self.log.push(problem.message());
        }
        if matches!(reason, Reason::Travel | Reason::Begin | Reason::Revive) {
            self.save_soon();
        }
        self.flow.fade_in = if faded { self.fade_ticks() } else { 0 };
        let object = self.first::<PlayerController>().map(|player| self.owner(player));
        self.events.push(Event { kind: EventKind::SceneChanged, object, other: None });
        self.deliver_events();
    }

    pub(super) fn enter(&mut self, entrance: &Entrance, reason: Reason) -> Result<(), Problem> {
        let entrance = &Entrance { scene: self.content.scene_spelling(&entrance.scene), ..entrance.clone() };
        let scene = self.content.scene(&entrance.scene)?.clone();
        let across = if let Arrival::Across(offset) = entrance.arrival { Some(offset) } else { None };
        let mut travellers = self.travellers(&scene, across.is_some());
        if reason == Reason::Restart {
            travellers.retain(|object| self.flow.visitors.contains(object) && self.twin(*object, &scene).is_none());
        }
        if reason == Reason::Begin || scene.settings.is_screen {
            travellers.clear();
        }
        let last_scene = self.flow.scene.clone();
        self.flow.slide = across.map(|offset| self.begin_slide(offset, &travellers));
        self.holding_starts(|world| {
            world.leave_behind(&travellers);
            world.sift_chores(|_, _, _| true);
            world.effects.enter_scene(entrance.scene == last_scene);
            let visitors = world.objects().collect();
            let flow = &mut world.flow;
            (flow.scene, flow.template, flow.visitors) = (entrance.scene.clone(), scene.clone(), visitors);
            (flow.entered_at, flow.lowest, flow.camera, flow.seeks_footing) =
                (world.tick, None, None, across.is_some());
            if across.is_none() && reason != Reason::Retry {
                flow.respawn = entrance.clone();
            }
            world.build_around(&scene, &travellers);
            match across {
                Some(offset) => travellers.iter().for_each(|object| _ = world.shift(*object, offset, Motion::Teleport)),
                None => world.place_players(&entrance.arrival, &scene),
            }
            let guest = world.first::<PlayerController>().filter(|_| !has_player(&scene));
            let feet = guest.map(|guest| world.feet(world.owner(guest)));
            if reason != Reason::Retry || entrance.scene != last_scene {
                world.flow.came_in = feet;
            }
            // With no start to go back to, a retry would leave the player where it died, to die again.
            if let Some(feet) = feet.filter(|_| world.flow.respawn.arrival == Arrival::Start && across.is_none()) {
                world.set_respawn(feet);
            }
            if reason != Reason::Travel {
                travellers.iter().for_each(|object| world.revive(*object));
            }
            physics::find_ground(world);
            world.snap_cameras();
        });
        physics::find_ground(self);
        self.snap_cameras();
        self.survey_scenery();
        Ok(())
    }

    /// The objects that cross to a scene with their children: the persistent ones, and the players if they walk
    /// across an edge or the scene has none of its own.
    fn travellers(&self, scene: &SceneTemplate, walking: bool) -> Vec<Obj> {
        let players_cross = walking || !has_player(scene);
        let crosses = |object: Obj| {
            self.info(object).persistent || players_cross && self.get::<PlayerController>(object).is_some()
        };
        self.objects().filter(|object| crosses(*object) && !self.lineage(*object).skip(1).any(crosses)).collect()
    }

    fn leave_behind(&mut self, travellers: &[Obj]) {
        for object in travellers {
            let transform = self.transform(*object);
            self.link(*object, None);
            self.retransform(*object, transform, Motion::Teleport);
        }
        let crossing: rustc_hash::FxHashSet<_> = travellers.iter().collect();
        let staying = self.objects().filter(|object| self.parent(*object).is_none() && !crossing.contains(object));
        staying.collect::<Vec<_>>().into_iter().for_each(|object| self.destroy(object));
        let ids = self.objects().map(|object| (self.info(object).rank.id.clone(), object)).collect();
        Arc::make_mut(&mut self.directory).ids = ids;
    }

    /// Builds a scene but for the travellers' twins, whose ids come to mean the travellers.
    fn build_around(&mut self, scene: &SceneTemplate, travellers: &[Obj]) {
        for traveller in
            travellers.iter().filter(|object| !scene.objects.contains_key(self.id(**object))).collect::<Vec<_>>()
        {
            let mut free = scene.objects.values().filter(|twin| self.find_id(&twin.id).is_none());
            let player = self.get::<PlayerController>(*traveller).is_some();
            let namesake = scene
                .objects
                .values()
                .find(|twin| *twin.name == *self.name(*traveller) && self.find_id(&twin.id).is_none());
            if let Some(twin) = namesake.or_else(|| free.find(|twin| player && is_player(twin))) {
                Arc::make_mut(&mut self.directory).ids.insert(twin.id.clone(), *traveller);
            }
        }
        let is_replaced = |object: &ObjectTemplate| {
            let mut lineage =
                std::iter::successors(Some(object), |object| Some(scene.objects.get(object.parent.as_ref()?)?));
            !travellers.is_empty() && lineage.any(|object| self.find_id(&object.id).is_some())
        };
        let fresh: Vec<_> =
            scene.objects.values().map(|object| &**object).filter(|object| !is_replaced(object)).collect();
        self.build(fresh.into_iter());
    }

    pub(super) fn place_players(&mut self, arrival: &Arrival, scene: &SceneTemplate) {
        let marker = match arrival {
            Arrival::Object(id) => self.find_id(id).map(|marker| self.transform(marker).position).or_else(|| {
                self.log(
                    Level::Error,
                    "scenes",
                    format!("the scene {:?} has no object {id:?} to arrive at", self.flow.scene),
                );
                None
            }),
            _ => None,
        };
        let feet = if let Arrival::Feet(feet) = arrival { Some(*feet) } else { self.physics.spawn_point(self) };
        let players: Vec<_> = self.all::<PlayerController>().into_iter().map(|player| self.owner(player)).collect();
        for (index, player) in players.into_iter().enumerate() {
            let position = self.transform(player).position;
            // One spawn cell is one player's start, but a retry or an exit takes them all.
            let feet = feet.filter(|_| index == 0 || *arrival != Arrival::Start);
            let standing = feet.map(|feet| position + feet - self.feet(player));
            let authored = || self.twin(player, scene).filter(|twin| twin.parent.is_none());
            if let Some(goal) = marker.or(standing).or_else(|| authored().map(|twin| point(twin.position))) {
                self.shift(player, goal - position, Motion::Teleport);
            }
        }
    }

    /// The object of a scene that an object is, or has replaced.
    fn twin<'a>(&self, object: Obj, scene: &'a SceneTemplate) -> Option<&'a ObjectTemplate> {
        let replaced = || scene.objects.values().find(|twin| self.find_id(&twin.id) == Some(object));
        scene.objects.get(self.id(object)).or_else(replaced).map(|twin| &**twin)
    }

    /// The middle of the bottom of an object's collider, or else its position.
    pub fn feet(&self, object: Obj) -> Point {
        let collider = BoxCollider2D::main(self, object);
        collider.map_or(self.transform(object).position, |collider| BoxCollider2D::rect(self, collider).feet())
    }
}

pub(super) fn has_player(scene: &SceneTemplate) -> bool {
    scene.objects.values().any(|object| is_player(object))
}

fn is_player(object: &ObjectTemplate) -> bool {
    object.components.iter().any(|component| component.settings::<PlayerController>().is_some())
}
