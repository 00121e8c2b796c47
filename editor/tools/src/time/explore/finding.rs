//! Something that exploring has found, and marking it as intended.

use glam::DVec2;
use ledge_engine::{
    Content,
    files::scene_path,
    input::Replay,
    project::{Address, Edit},
    settings::{FindingKind, IntendedFinding},
};
use serde_json::{Value, json};

/// The scene setting that holds the marks.
const INTENDED: &str = "intended";

/// How far a trap or an escape may move from its mark and still be the same, in strides.
const MARGIN: f64 = 3.0;

/// A fault in a scene, unless its author wants it so.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What sort of fault it is.
    pub kind: FindingKind,
    /// The scene that it is in.
    pub scene: String,
    /// Where to pin it, in the scene's coordinates.
    pub position: DVec2,
    /// What was found, in a sentence or two.
    pub text: String,
    /// A run whose last tick shows it. What was never reached has none.
    pub replay: Option<Replay>,
    /// The ids of the pickups and exits that were never reached. Those behind one obstacle make one finding.
    pub objects: Vec<String>,
    /// Whether it is a trap from which every input was tried in every state.
    pub is_proved: bool,
    /// The opposite corners of the area in which a mark counts as this finding's.
    pub(super) area: [DVec2; 2],
    /// The script and the line that an error comes from.
    pub(super) site: String,
    /// An error's message without its line, which an edit above it would change.
    pub(super) message: String,
}

impl Finding {
    /// One with no replay, whose area is only its position.
    pub(super) fn new(kind: FindingKind, scene: &str, position: DVec2, text: String) -> Self {
        Self {
            kind,
            scene: scene.into(),
            position,
            text,
            replay: None,
            objects: Vec::new(),
            is_proved: false,
            area: [position; 2],
            site: String::new(),
            message: String::new(),
        }
    }

    /// The same with an area that holds some more points, and a margin for small edits to the level.
    pub(super) fn around(mut self, points: impl IntoIterator<Item = DVec2>, stride: f64) -> Self {
        let [min, max] = points.into_iter().fold(self.area, |[min, max], at| [min.min(at), max.max(at)]);
        self.area = [min - MARGIN * stride, max + MARGIN * stride];
        self
    }

    /// Whether its scene has it marked as intended.
    pub fn is_intended(&self, content: &Content) -> bool {
        let marks = || self.marks(content).iter().filter(|mark| self.is_marked_by(mark));
        marks().next().is_some() && self.objects.iter().all(|id| marks().any(|mark| mark.object == *id))
    }

    /// The edit that marks it as intended, or that takes its marks away.
    pub fn set_intended(&self, content: &Content, is_intended: bool) -> Edit {
        let others = self.marks(content).iter().filter(|mark| !self.is_marked_by(mark));
        let mut marks: Vec<Value> = others.map(|mark| json!(mark)).collect();
        match self.kind {
            _ if !is_intended => {}
            FindingKind::Error => marks.push(json!({ "kind": self.kind, "message": self.message })),
            FindingKind::Unreached => {
                marks.extend(self.objects.iter().map(|id| json!({ "kind": self.kind, "object": id })));
            }
            FindingKind::Trap | FindingKind::Escape => {
                marks.push(json!({ "kind": self.kind, "position": self.position.round().to_array() }));
            }
        }
        let marks = (!marks.is_empty()).then_some(Value::Array(marks));
        Edit::Set(Address::file(&scene_path(&self.scene)), INTENDED.into(), marks)
    }

    fn marks<'a>(&self, content: &'a Content) -> &'a [IntendedFinding] {
        content.scene(&self.scene).map_or(&[], |scene| &scene.settings.intended)
    }

    fn is_marked_by(&self, mark: &IntendedFinding) -> bool {
        let position = DVec2::from(mark.position);
        mark.kind == self.kind
            && match self.kind {
                FindingKind::Error => mark.message == self.message,
                FindingKind::Unreached => self.objects.contains(&mark.object),
                FindingKind::Trap | FindingKind::Escape => position.clamp(self.area[0], self.area[1]) == position,
            }
    }
}

/// A point as a finding's text gives it.
pub(super) fn shown(at: DVec2) -> String {
    format!("({}, {})", at.x.round() as i64, at.y.round() as i64)
}

/// Sorts things into places: two are in one if a chain of steps no longer than `gap` joins them.
pub(super) fn by_place<T>(things: Vec<T>, gap: f64, position: impl Fn(&T) -> DVec2) -> Vec<Vec<T>> {
    let mut places: Vec<Vec<T>> = Vec::new();
    for thing in things {
        let is_near = |place: &mut Vec<T>| place.iter().any(|other| position(other).distance(position(&thing)) <= gap);
        let mut joined: Vec<_> = places.extract_if(.., is_near).flatten().collect();
        joined.push(thing);
        places.push(joined);
    }
    places
}
