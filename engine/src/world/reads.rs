//! What gameplay depends on, so that the solver can leave out the rest and still miss no route.
//!
//! Nothing is guessed from a script's text. What scripts read is noted as they read it, and what components need is
//! read off each state. A search that learns of more than it assumed begins again.

use super::{Obj, World, store::Part};
use crate::{
    Component,
    components::{
        Animator, AnimatorState, AudioSource, BoxCollider2D, Camera, Checkpoint, DashStyle, Hazard, Health, Keybinds,
        MovementType, Particles, PathMover, Patrol, PlayerController, Properties, Rigidbody2D, SceneExit, Script,
        Sight, SpriteRenderer, Text, Tilemap,
    },
    input::ActionSet,
    script::Callback,
    tiles::Shape,
};

/// The components that only show something.
const COSMETIC: [&str; 6] =
    [AudioSource::NAME, Particles::NAME, SpriteRenderer::NAME, Text::NAME, Animator::NAME, Camera::NAME];

/// The other components that are known to read nothing but what [`Reads`] tells of and the gameplay key holds.
const UNDERSTOOD: [&str; 12] = [
    BoxCollider2D::NAME,
    Checkpoint::NAME,
    Hazard::NAME,
    Health::NAME,
    PathMover::NAME,
    Patrol::NAME,
    PlayerController::NAME,
    Properties::NAME,
    Rigidbody2D::NAME,
    SceneExit::NAME,
    Script::NAME,
    Tilemap::NAME,
];

/// The parts of the input and of the world that can change how a game goes, of those that often cannot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reads {
    /// The actions whose being down matters.
    pub held: ActionSet,
    /// The actions whose going down matters.
    pub pressed: ActionSet,
    /// Whether clips and frames matter.
    pub animation: bool,
    /// Whether the camera's place matters.
    pub camera: bool,
    /// Whether something may read anything at all, such as the tick count or the pointer. Then no two states are
    /// known to be the same.
    pub unknown: bool,
}

impl Reads {
    /// What is in either.
    pub fn with(self, other: Self) -> Self {
        Self {
            held: self.held.with(other.held),
            pressed: self.pressed.with(other.pressed),
            animation: self.animation || other.animation,
            camera: self.camera || other.camera,
            unknown: self.unknown || other.unknown,
        }
    }

    pub(crate) fn add_action(&mut self, action: ActionSet, is_press: bool) {
        let set = if is_press { &mut self.pressed } else { &mut self.held };
        *set = set.with(action);
    }
}

impl World {
    /// Begins to note what gameplay depends on, in this world and its clones.
    pub fn watch_reads(&mut self) {
        self.reads = Some(Reads::default());
    }

    /// What gameplay has depended on since [`Self::watch_reads`], and what the next tick may.
    pub fn reads(&mut self) -> Reads {
        let mut reads = self.reads.unwrap_or_default();
        for object in self.objects() {
            for part in &self.info(object).parts {
                self.add_needs(object, *part, &mut reads);
            }
        }
        self.note_reads(|noted| *noted = reads);
        reads
    }

    /// What the last [`Self::reads`] gave, and what scripts have read since. It costs nothing.
    pub fn noted_reads(&self) -> Reads {
        self.reads.unwrap_or_default()
    }

    #[inline]
    pub(crate) fn note_reads(&mut self, note: impl FnOnce(&mut Reads)) {
        if let Some(reads) = &mut self.reads {
            note(reads);
        }
    }

    /// A script is about to use an object.
    #[inline]
    pub(crate) fn note_read_of(&mut self, object: Obj) {
        if self.reads.is_some() && self.rides_camera(object) {
            self.note_reads(|reads| reads.camera = true);
        }
    }

    /// The view, for gameplay to act on. A shake makes it depend on the tick count.
    pub(crate) fn read_sight(&mut self) -> Sight {
        self.note_reads(|reads| reads.unknown = true);
        self.sight(1.0)
    }

    /// An object's animation, for gameplay to act on.
    pub(crate) fn read_animation(&mut self, object: Obj) -> AnimatorState {
        self.note_reads(|reads| reads.animation = true);
        self.get::<Animator>(object).map(|animator| self.state(animator).clone()).unwrap_or_default()
    }

    /// Whether a camera may be moving the object.
    pub(super) fn rides_camera(&self, object: Obj) -> bool {
        let top = self.lineage(object).last().unwrap_or(object);
        self.get::<Camera>(top).is_some() && self.get::<Rigidbody2D>(top).is_none()
    }

    fn add_needs(&self, object: Obj, part: Part, reads: &mut Reads) {
        let (name, altered) = (self.hooks(part).name(), self.stores.meta(part).altered);
        let slot = part.slot as usize;
        if !COSMETIC.contains(&name) {
            reads.unknown |= !UNDERSTOOD.contains(&name);
            reads.camera |= self.rides_camera(object);
        }
        match name {
            Animator::NAME => {
                let hears = |script| {
                    let state = self.state::<Script>(script);
                    state.listens_for(Callback::AnimationFinished) || state.listens_for(Callback::Event)
                };
                let hits = !self.stores.of::<Animator>().states[slot].hitboxes.is_empty();
                reads.animation |= altered || hits || self.all_on(object).any(hears);
            }
            // What the game has changed once, it may change and change back within a tick.
            Script::NAME => reads.animation |= altered,
            PlayerController::NAME => self.add_controls(&self.stores.controllers.settings[slot], altered, reads),
            _ => {}
        }
    }

    fn add_controls(&self, controller: &PlayerController, altered: bool, reads: &mut Reads) {
        let Keybinds { left, right, up, down, jump, dash, grab } = &controller.keybinds;
        let [left, right, up, down, jump, dash, grab] =
            [left, right, up, down, jump, dash, grab].map(|name| self.content.actions.find(name).unwrap_or_default());
        let jumps = altered || controller.movement_type == MovementType::Platformer;
        let dashes = altered || controller.dash_speed > 0.0;
        let climbs = altered || jumps && controller.wall_climb_speed > 0.0;
        let shapes_jump = controller.low_jump_multiplier != 1.0 || controller.apex_threshold != 0.0;
        let aims = !jumps || climbs || dashes && controller.dash_style == DashStyle::EightWay;
        let uses = [
            (left.with(right), false, true),
            (up.with(down), false, aims || reads.held.has(up) && reads.held.has(down) || self.has_ways_through()),
            (jump, true, jumps),
            (jump, false, altered || jumps && shapes_jump),
            (dash, true, dashes),
            (grab, false, climbs),
        ];
        for (action, is_press, _) in uses.into_iter().filter(|(.., matters)| *matters) {
            reads.add_action(action, is_press);
        }
    }

    /// Whether there is a ladder to climb or a platform to drop through.
    fn has_ways_through(&self) -> bool {
        let colliders = &self.stores.colliders;
        let is_altered = |meta: &super::store::Meta| meta.altered;
        let has_tiles = |map| {
            let layer = Tilemap::layer(self, map);
            let mut cells =
                layer.grid.bounds().chunks().cells().filter_map(|at| layer.grid.chunk(at)).flat_map(|it| it.filled());
            cells.any(|(_, cell)| matches!(layer.tileset.shape(cell), Shape::Ladder | Shape::OneWay))
        };
        colliders.settings.iter().any(|collider| collider.one_way)
            || colliders.metas.iter().chain(self.stores.tilemaps.metas.iter()).any(is_altered)
            || self.stores.tilemaps.metas.iter().any(|meta| meta.is_attached() && self.info(meta.object).rank.is_spawned())
// Other maps are as the scene has them, so one look as it begins is enough.
            || self.ticks_in_scene() == 0 && self.all::<Tilemap>().into_iter().any(has_tiles)
    }
}
