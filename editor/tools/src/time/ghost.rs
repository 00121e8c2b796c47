//! An object's past, and the future that the recorded inputs would give it.

use std::{sync::Arc, time::Instant};

use glam::DVec2;
use ledge_engine::{Content, Obj, World, draw::DrawList, math::vector, playtest};

use super::{History, Mark, Path, Walk, marks::marks_of};

/// How far a trail reaches to each side of the cursor.
const REACH_SECS: f64 = 10.0;

/// How far a future goes on after the last input, to show where the last jump lands.
const COAST_SECS: f64 = 2.0;

/// How far to each side of the cursor a trail has poses.
const POSE_SECS: f64 = 3.0;

/// Drawing a pose looks at every object, so a trail has as many as make up this number of objects.
const POSED_OBJECTS: usize = 4000;

/// The world at moments that are far enough apart to tell an object's pictures apart.
#[derive(Default)]
pub struct Poses {
    /// In the order of their ticks.
    pub worlds: Vec<World>,
    last_place: Option<DVec2>,
}

impl Poses {
    /// Keeps the world if the object has moved clear of its last pose, and all poses stay within so many objects.
    pub(super) fn offer(&mut self, world: &World, object: Obj, max_objects: usize) {
        let bounds = playtest::bounds(world, object);
        let (at, gap) = (vector(bounds.center()), vector(bounds.size()).max_element().max(12.0) * 1.25);
        let has_room = (self.worlds.len() + 1) * world.objects().len() <= max_objects;
        if has_room && self.last_place.get_or_insert(at).distance(at) >= gap {
            self.last_place = Some(at);
            self.worlds.push(world.clone());
        }
    }
}

/// Adds to a frame a faint picture of one object of another world, with its children.
pub fn add_pose(list: &mut DrawList, pose: &World, object: Option<Obj>, opacity: f64) {
    let is_part = |other| pose.lineage(other).any(|above| Some(above) == object);
    list.add_faint(pose, DVec2::ZERO, |other| if is_part(other) { opacity } else { 0.0 });
}

/// An object's way over a stretch of ticks.
pub struct Trail {
    /// Where it goes.
    pub path: Path,
    /// Its poses near the cursor.
    pub poses: Poses,
    /// What happens on the way.
    pub marks: Vec<Mark>,
    walk: Walk,
}

impl Trail {
    fn new(walk: Walk) -> Self {
        Self { path: Path::default(), poses: Poses::default(), marks: Vec::new(), walk }
    }

    fn work(&mut self, history: &History, id: &str, deadline: Instant) -> bool {
        self.walk.go(history, deadline, |world| {
            self.marks.extend(marks_of(world, &[]));
            let Some(object) = world.find_id(id).filter(|object| world.is_active(*object)) else { return };
            self.path.push(world, object);
            if world.tick().abs_diff(history.cursor()) <= world.ticks(POSE_SECS).into() {
                self.poses.offer(world, object, POSED_OBJECTS);
            }
        })
    }
}

/// The trails of one object about the cursor. Call [`Self::follow`] and [`Self::work`] in each frame.
pub struct Ghost {
    /// The object's id.
    pub id: String,
    /// What led up to the cursor.
    pub past: Trail,
    /// What the recorded inputs give from here, with every edit made so far.
    pub future: Trail,
    /// What they gave before the edits, if there have been any.
    pub former: Option<Trail>,
    /// The history's revision, cursor and end that this is for.
    moment: [u64; 3],
    content: Arc<Content>,
}

fn moment(history: &History) -> [u64; 3] {
    [history.revision(), history.cursor(), history.end()]
}

fn horizon(history: &History) -> u64 {
    let ticks = |seconds| u64::from(history.world().ticks(seconds));
    (history.cursor() + ticks(REACH_SECS)).min(history.end() + ticks(COAST_SECS))
}

impl Ghost {
    /// Trails that have yet to be worked out.
    pub fn new(history: &History, content: &Arc<Content>, id: &str) -> Self {
        let first = history.cursor().saturating_sub(history.world().ticks(REACH_SECS).into());
        let mut ghost = Self {
            id: id.into(),
            past: Trail::new(history.as_it_happened(first, history.cursor())),
            future: Trail::new(history.future(content, horizon(history))),
            former: None,
            moment: moment(history),
            content: content.clone(),
        };
        ghost.compare(history);
        ghost
    }

    fn compare(&mut self, history: &History) {
        if self.former.is_none() && history.departs(&self.content) {
            self.former = Some(Trail::new(history.as_it_happened(history.cursor(), horizon(history))));
        }
    }

    /// Throws away whatever a seek, an edit or another selection has made untrue.
    pub fn follow(&mut self, history: &History, content: &Arc<Content>, id: &str) {
        if self.moment != moment(history) || self.id != id {
            *self = Self::new(history, content, id);
        } else if !Arc::ptr_eq(&self.content, content) {
            (self.future, self.content) = (Trail::new(history.future(content, horizon(history))), content.clone());
            self.compare(history);
        }
    }

    /// Works on the future alone, which is all that an edit changes.
    pub fn work_on_future(&mut self, history: &History, deadline: Instant) -> bool {
        self.future.work(history, &self.id, deadline)
    }

    /// Works on the trails until a deadline, the future first. Tells whether they are complete.
    pub fn work(&mut self, history: &History, deadline: Instant) -> bool {
        self.work_on_future(history, deadline)
            && self.former.iter_mut().chain([&mut self.past]).all(|trail| trail.work(history, &self.id, deadline))
    }
}
